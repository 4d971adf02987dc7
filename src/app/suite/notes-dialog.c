#include "app/suite/notes-dialog.h"

#include "app/suite/marking-group.h"

struct _PlyNotesDialog {
  PlyDialog parent;
  GtkEditable *name;
  PlyMarkingGroup *marking;
  GtkTextBuffer *notes;
};

G_DEFINE_FINAL_TYPE(PlyNotesDialog, ply_notes_dialog, PLY_TYPE_DIALOG)

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyNotesDialog *self = PLY_NOTES_DIALOG(dialog);
  PlySession *session = ply_context_of(self)->session;
  g_autofree char *title = ply_text_trim(gtk_editable_get_text(self->name));
  g_autofree char *typed = NULL;
  g_object_get(self->notes, "text", &typed, NULL);
  g_autofree char *notes = ply_text_trim(typed);
  g_auto(GStrv) lines = g_strsplit(notes, "\n", -1);
  PlyScenario *scenario = ply_session_begin_edit(session, NULL);
  g_free(scenario->title);
  scenario->title = *title != '\0' ? g_steal_pointer(&title) : NULL;
  g_ptr_array_set_size(scenario->notes, 0);
  for (char **line = lines; *line != NULL; line++)
    g_ptr_array_add(scenario->notes, ply_text_trim(*line));
  ply_marking_group_apply(self->marking, scenario);
  ply_session_end_edit(session, PLY_CHANGED_MARKS);
  return TRUE;
}

static void ply_notes_dialog_class_init(PlyNotesDialogClass *class) {
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  g_type_ensure(PLY_TYPE_MARKING_GROUP);
  PLY_SET_TEMPLATE(class, "notes-dialog.ui", PlyNotesDialog, name, marking, notes);
}

static void ply_notes_dialog_init(PlyNotesDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

void ply_notes_dialog_present(PlyContext *context) {
  const PlyScenario *scenario = ply_session_get_scenario(context->session);
  PlyNotesDialog *self = g_object_new(PLY_TYPE_NOTES_DIALOG, NULL);
  g_autoptr(GString) notes = g_string_new(NULL);
  for (guint i = 0; i < scenario->notes->len; i++)
    g_string_append_printf(notes, "%s%s", i > 0 ? "\n" : "", (char *)scenario->notes->pdata[i]);
  gtk_editable_set_text(self->name, scenario->title != NULL ? scenario->title : "");
  gtk_text_buffer_set_text(self->notes, notes->str, -1);
  ply_marking_group_show(self->marking, scenario);
  gtk_widget_set_visible(GTK_WIDGET(self->marking), scenario->expectations->len > 0);
  ply_dialog_present(self, context);
  gtk_widget_grab_focus(GTK_WIDGET(self->name));
}
