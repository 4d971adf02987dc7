#include "app/dialog.h"

#include "app/choosers.h"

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
}

void ply_dialog_present(gpointer dialog, gpointer parent) {
  ply_attach(dialog, parent);
  gtk_window_present(dialog);
}

void ply_dialog_set_ready(gpointer dialog, gboolean ready) {
  gtk_widget_set_sensitive(GTK_WIDGET(parts_of(dialog)->verb), ready);
}

void ply_dialog_show_error(gpointer dialog, const char *message) {
  g_autofree char *sentence = message != NULL ? ply_sentence_of(message) : NULL;
  ply_label_show(parts_of(dialog)->error, sentence);
}
