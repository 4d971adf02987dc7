#include "app/teach/choice-list.h"

#include "app/teach/text-blocks.h"
#include "teach/lesson/text/choices.h"

struct _PlyChoiceList {
  GtkBox parent;
  GArray *choices; /* NULL unless they are still to be revealed */
  GtkCheckButton *buttons[PLY_MAX_CHOICES];
};

G_DEFINE_FINAL_TYPE(PlyChoiceList, ply_choice_list, GTK_TYPE_BOX)

static const PlyTextChoice *choice_at(PlyChoiceList *self, guint index) {
  return &g_array_index(self->choices, PlyTextChoice, index);
}

static GtkWidget *new_margin_label(const char *text, const char *style) {
  GtkWidget *label =
      g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "yalign", 0.0, NULL);
  gtk_widget_add_css_class(label, style);
  return label;
}

static GtkWidget *new_wording(const PlyTextChoice *choice, guint index, gboolean explains) {
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0));
  GtkBox *words =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "hexpand", TRUE, NULL);
  gtk_box_append(words, ply_markup_label_new(choice->markup, NULL));
  if (explains && *choice->explanation != '\0')
    gtk_box_append(words, ply_markup_label_new(choice->explanation, "explanation"));
  gtk_box_append(row, new_margin_label((char[]){(char)('A' + index), '\0'}, "letter"));
  gtk_box_append(row, GTK_WIDGET(words));
  return GTK_WIDGET(row);
}

static void add_button(PlyChoiceList *self, guint index, gboolean takes_several) {
  g_autofree char *words = ply_markup_to_text(choice_at(self, index)->markup);
  g_autofree char *name = g_strdup_printf("%c. %s", 'A' + index, words);
  GtkCheckButton *button = g_object_new(GTK_TYPE_CHECK_BUTTON, "child",
                                        new_wording(choice_at(self, index), index, FALSE), NULL);
  if (!takes_several && index > 0)
    gtk_check_button_set_group(button, self->buttons[0]);
  gtk_widget_add_css_class(GTK_WIDGET(button), "choice");
  ply_widget_set_name(button, name);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(button));
  self->buttons[index] = button;
}

void ply_choice_list_ask(PlyChoiceList *self, const GArray *choices) {
  g_clear_pointer(&self->choices, g_array_unref);
  ply_box_remove_all(GTK_BOX(self));
  gtk_widget_set_visible(GTK_WIDGET(self), choices != NULL);
  if (choices == NULL)
    return;
  self->choices = g_array_ref((GArray *)choices);
  gboolean takes_several = __builtin_popcount(ply_choices_right_set(choices)) > 1;
  if (takes_several)
    gtk_box_append(GTK_BOX(self), ply_label_new(_("Pick all that are right."), "explanation"));
  for (guint i = 0; i < choices->len; i++)
    add_button(self, i, takes_several);
}

static void add_marked(PlyChoiceList *self, guint index, gboolean is_picked) {
  const PlyTextChoice *choice = choice_at(self, index);
  GtkWidget *row = new_wording(choice, index, TRUE);
  GtkWidget *mark = new_margin_label(choice->is_right ? "✓" : "✕", "mark");
  ply_widget_set_name(mark, choice->is_right ? _("A right choice") : _("A wrong choice"));
  gtk_box_prepend(GTK_BOX(row), mark);
  gtk_widget_add_css_class(row, "choice");
  gtk_widget_add_css_class(row, choice->is_right ? "is-right" : "is-wrong");
  ply_widget_set_style(row, "is-picked", is_picked);
  gtk_box_append(GTK_BOX(self), row);
}

void ply_choice_list_reveal(PlyChoiceList *self) {
  if (self->choices == NULL)
    return;
  guint picked = 0;
  for (guint i = 0; i < self->choices->len; i++)
    picked |= (guint)gtk_check_button_get_active(self->buttons[i]) << i;
  ply_box_remove_all(GTK_BOX(self));
  for (guint i = 0; i < self->choices->len; i++)
    add_marked(self, i, (picked & 1U << i) != 0);
  g_autofree char *text = ply_choices_verdict(self->choices, picked);
  GtkWidget *verdict = ply_label_new(text, "verdict");
  if (picked != 0)
    gtk_widget_add_css_class(verdict,
                             picked == ply_choices_right_set(self->choices) ? "success" : "error");
  gtk_box_append(GTK_BOX(self), verdict);
  g_clear_pointer(&self->choices, g_array_unref);
}

gboolean ply_choice_list_pick(PlyChoiceList *self, guint index) {
  if (self->choices == NULL || index >= self->choices->len)
    return FALSE;
  gtk_check_button_set_active(self->buttons[index],
                              !gtk_check_button_get_active(self->buttons[index]));
  return TRUE;
}

static void ply_choice_list_finalize(GObject *object) {
  g_clear_pointer(&PLY_CHOICE_LIST(object)->choices, g_array_unref);
  G_OBJECT_CLASS(ply_choice_list_parent_class)->finalize(object);
}

static void ply_choice_list_class_init(PlyChoiceListClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_choice_list_finalize;
}

static void ply_choice_list_init(PlyChoiceList *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, NULL);
}
