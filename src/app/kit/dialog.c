#include "app/kit/dialog.h"

#include "app/kit/choosers.h"

typedef struct {
  GtkButton *verb;
  AdwBin *form;
  GtkLabel *error;
} PlyDialogPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(PlyDialog, ply_dialog, ADW_TYPE_WINDOW)

enum { PROPERTY_VERB = 1, PROPERTY_FORM };

static PlyDialogPrivate *parts_of(gpointer dialog) {
  return ply_dialog_get_instance_private(dialog);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  if (id == PROPERTY_VERB)
    gtk_button_set_label(parts_of(object)->verb, g_value_get_string(value));
  else
    adw_bin_set_child(parts_of(object)->form, g_value_get_object(value));
}

static void on_verb(PlyDialog *self) {
  g_autoptr(GError) error = NULL;
  if (PLY_DIALOG_GET_CLASS(self)->confirm(self, &error))
    gtk_window_close(GTK_WINDOW(self));
  else
    ply_dialog_show_error(self, error != NULL ? error->message : NULL);
}

static gboolean keeps_return(GtkWidget *focus) {
  return GTK_IS_TEXT_VIEW(focus) || (GTK_IS_BUTTON(focus) && !GTK_IS_TOGGLE_BUTTON(focus));
}

/* Left to GTK, Return would do nothing in a spin button, and flip a toggle or open a list. */
static gboolean on_key_pressed(PlyDialog *self, guint key, guint code, GdkModifierType modifiers) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(self));
  GtkWidget *verb = GTK_WIDGET(parts_of(self)->verb);
  if ((key != GDK_KEY_Return && key != GDK_KEY_KP_Enter && key != GDK_KEY_ISO_Enter) ||
      (keeps_return(focus) && !(modifiers & GDK_CONTROL_MASK)))
    return GDK_EVENT_PROPAGATE;
  /* An entry must first take in what was typed. */
  if (GTK_IS_TEXT(focus)) {
    gtk_text_set_activates_default(GTK_TEXT(focus), TRUE);
    return GDK_EVENT_PROPAGATE;
  }
  if (gtk_widget_is_sensitive(verb))
    gtk_widget_activate(verb);
  return GDK_EVENT_STOP;
}

/* The controller does not hear the keys of a popover. */
static void accept_on_return(PlyDialog *self) {
  GtkEventController *keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key_pressed), self);
  gtk_widget_add_controller(GTK_WIDGET(self), keys);
}

static void ply_dialog_class_init(PlyDialogClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->set_property = set_property;
  g_object_class_install_property(object_class, PROPERTY_VERB,
                                  g_param_spec_string("verb", NULL, NULL, NULL, G_PARAM_WRITABLE));
  g_object_class_install_property(
      object_class, PROPERTY_FORM,
      g_param_spec_object("form", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
  gtk_widget_class_add_binding_action(GTK_WIDGET_CLASS(class), GDK_KEY_Escape, 0, "window.close",
                                      NULL);
}

static GtkWidget *new_header(PlyDialog *self) {
  GtkWidget *header = g_object_new(ADW_TYPE_HEADER_BAR, "show-start-title-buttons", FALSE,
                                   "show-end-title-buttons", FALSE, NULL);
  GtkWidget *cancel = gtk_button_new_with_mnemonic(_("_Cancel"));
  GtkWidget *verb = gtk_button_new_with_mnemonic("");
  gtk_actionable_set_action_name(GTK_ACTIONABLE(cancel), "window.close");
  gtk_widget_add_css_class(verb, "suggested-action");
  g_signal_connect_swapped(verb, "clicked", G_CALLBACK(on_verb), self);
  adw_header_bar_pack_start(ADW_HEADER_BAR(header), cancel);
  adw_header_bar_pack_end(ADW_HEADER_BAR(header), verb);
  parts_of(self)->verb = GTK_BUTTON(verb);
  return header;
}

static void ply_dialog_init(PlyDialog *self) {
  PlyDialogPrivate *parts = parts_of(self);
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  parts->form = g_object_new(ADW_TYPE_BIN, "margin-start", 18, "margin-end", 18, "margin-top", 18,
                             "margin-bottom", 18, NULL);
  parts->error = GTK_LABEL(ply_label_new("", "error"));
  g_object_set(parts->error, "visible", FALSE, "max-width-chars", 30, "margin-start", 18,
               "margin-end", 18, "margin-bottom", 18, NULL);
  gtk_box_append(box, new_header(self));
  gtk_box_append(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", parts->form,
                                   "hscrollbar-policy", GTK_POLICY_NEVER, "max-content-height", 590,
                                   "propagate-natural-height", TRUE, NULL));
  gtk_box_append(box, GTK_WIDGET(parts->error));
  g_object_set(self, "content", box, "modal", TRUE, "resizable", FALSE, "default-width", 480,
               "default-widget", parts->verb, NULL);
  accept_on_return(self);
}

void ply_dialog_present(gpointer dialog, gpointer parent) {
  ply_attach(dialog, parent);
  /* GTK would start on Cancel. */
  if (!gtk_widget_grab_focus(GTK_WIDGET(parts_of(dialog)->verb)))
    gtk_widget_child_focus(GTK_WIDGET(parts_of(dialog)->form), GTK_DIR_TAB_FORWARD);
  gtk_window_present(dialog);
}

void ply_dialog_set_ready(gpointer dialog, gboolean ready) {
  gtk_widget_set_sensitive(GTK_WIDGET(parts_of(dialog)->verb), ready);
}

void ply_dialog_show_error(gpointer dialog, const char *message) {
  g_autofree char *sentence = message != NULL ? ply_sentence_of(message) : NULL;
  ply_label_show(parts_of(dialog)->error, sentence);
}
