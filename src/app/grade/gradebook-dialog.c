#include "app/grade/gradebook-dialog.h"

#include "app/kit/choosers.h"
#include "app/kit/dialog.h"
#include "base/file.h"
#include "teach/marks/filling.h"

G_DECLARE_FINAL_TYPE(PlyGradebookDialog, ply_gradebook_dialog, PLY, GRADEBOOK_DIALOG, PlyDialog)

struct _PlyGradebookDialog {
  PlyDialog parent;
  GFile *file;
  PlyGradebook *book;
  GArray *marks;
  PlyFilling *filling; /* NULL until a column is chosen that will do */
  PlyToasts *toasts;

  GtkBox *choice, *lists;
  GtkDropDown *column;
};

G_DEFINE_FINAL_TYPE(PlyGradebookDialog, ply_gradebook_dialog, PLY_TYPE_DIALOG)

static void add_list(PlyGradebookDialog *self, PlyFillingList list) {
  const GPtrArray *people = self->filling->people[list];
  if (people->len == 0)
    return;
  g_autofree char *title = g_strdup_printf(_("%s: %u"), ply_filling_list_title(list), people->len);
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i < people->len; i++)
    g_string_append_printf(names, "%s%s", i > 0 ? "\n" : "", (const char *)people->pdata[i]);
  GtkWidget *heading = ply_label_new(title, "heading"), *text = ply_label_new(names->str, NULL);
  gtk_widget_set_margin_top(heading, 10);
  gtk_label_set_selectable(GTK_LABEL(text), TRUE);
  gtk_box_append(self->lists, heading);
  gtk_box_append(self->lists, text);
}

/* The list's first item only asks for a choice. */
static void fill(PlyGradebookDialog *self) {
  guint chosen = gtk_drop_down_get_selected(self->column);
  g_autoptr(GError) error = NULL;
  g_clear_pointer(&self->filling, ply_filling_free);
  ply_box_remove_all(self->lists);
  if (chosen > 0)
    self->filling = ply_gradebook_fill(
        self->book, &g_array_index(self->book->columns, PlyGradebookColumn, chosen - 1),
        self->marks, &error);
  if (error != NULL)
    gtk_box_append(self->lists, ply_label_new(error->message, "error"));
  ply_dialog_show_error(self, NULL);
  ply_dialog_set_ready(self, self->filling != NULL);
  if (self->book->notice != NULL)
    gtk_box_append(self->lists, ply_label_new(self->book->notice, "caption"));
  if (self->filling == NULL)
    return;
  gtk_box_append(self->lists, ply_label_new(self->filling->summary, NULL));
  for (PlyFillingList list = 0; list < PLY_N_FILLING_LISTS; list++)
    add_list(self, list);
}

static void offer_columns(PlyGradebookDialog *self) {
  const GArray *columns = self->book->columns;
  g_autofree const char **titles = g_new0(const char *, columns->len + 2);
  titles[0] = _("Choose the assignment");
  for (guint i = 0; i < columns->len; i++)
    titles[i + 1] = g_array_index(columns, PlyGradebookColumn, i).title;
  self->column = ply_drop_down_new(_("Column"));
  ply_drop_down_fill(self->column, titles, columns->len == 1);
  gtk_box_append(self->choice, GTK_WIDGET(self->column));
  gtk_widget_set_visible(GTK_WIDGET(self->choice), columns->len > 1);
  g_signal_connect_swapped(self->column, "notify::selected", G_CALLBACK(fill), self);
  fill(self);
}

static void on_chosen(GFile *copy, gpointer data) {
  PlyGradebookDialog *self = data;
  g_autoptr(GError) error = NULL;
  if (copy == NULL || gtk_window_get_transient_for(GTK_WINDOW(self)) == NULL)
    return;
  GBytes *bytes = self->filling->bytes;
  if (!ply_gradebook_check_copy(self->file, copy, &error) ||
      !ply_file_save(copy, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &error)) {
    ply_dialog_show_error(self, error->message);
    return;
  }
  g_autofree char *name = ply_file_display_name(copy);
  g_autofree char *text = g_strdup_printf(_("The marks are in “%s”, ready to upload."), name);
  ply_toast_show(self->toasts, text, NULL, NULL);
  gtk_window_close(GTK_WINDOW(self));
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyGradebookDialog *self = PLY_GRADEBOOK_DIALOG(dialog);
  g_autoptr(GFile) folder = g_file_get_parent(self->file);
  g_autofree char *stem = g_strdup(self->book->source);
  if (g_str_has_suffix(stem, ".csv"))
    *strrchr(stem, '.') = '\0';
  g_autofree char *name = g_strdup_printf(_("%s-filled.csv"), stem);
  ply_choose(self,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save the Gradebook’s Copy"), name, folder, "CSV",
                            (const char *[]){"csv", NULL}},
             on_chosen, self);
  return FALSE;
}

static void ply_gradebook_dialog_finalize(GObject *object) {
  PlyGradebookDialog *self = PLY_GRADEBOOK_DIALOG(object);
  g_clear_object(&self->file);
  g_clear_pointer(&self->book, ply_gradebook_free);
  g_clear_pointer(&self->marks, g_array_unref);
  g_clear_pointer(&self->filling, ply_filling_free);
  G_OBJECT_CLASS(ply_gradebook_dialog_parent_class)->finalize(object);
}

static void ply_gradebook_dialog_class_init(PlyGradebookDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_gradebook_dialog_finalize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "gradebook-dialog.ui", PlyGradebookDialog, choice, lists);
}

static void ply_gradebook_dialog_init(PlyGradebookDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void ply_gradebook_dialog_present(GtkWindow *parent, GFile *file, const PlyGrading *grading,
                                  PlyToasts *toasts) {
  g_autoptr(GError) error = NULL;
  PlyGradebook *book = ply_gradebook_load(file, &error);
  if (book == NULL) {
    ply_alert(parent, _("This Gradebook Cannot Be Filled In"), error->message);
    return;
  }
  PlyGradebookDialog *self = g_object_new(ply_gradebook_dialog_get_type(), NULL);
  self->file = g_object_ref(file);
  self->book = book;
  self->marks = ply_grading_list_marks(grading);
  self->toasts = toasts;
  offer_columns(self);
  ply_dialog_present(self, parent);
}
