/* The scenario's notes, above the board. */
#include "app/kit/panel.h"
#include "base/text.h"

#define MAX_CHARACTERS 1000

G_DECLARE_FINAL_TYPE(PlyNoteLabel, ply_note_label, PLY, NOTE_LABEL, PlyPanel)

struct _PlyNoteLabel {
  PlyPanel parent;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(PlyNoteLabel, ply_note_label, PLY_TYPE_PANEL)

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyNoteLabel *self = PLY_NOTE_LABEL(panel);
  const GPtrArray *notes = ply_session_get_scenario(session)->notes;
  if (!(changes & (PLY_CHANGED_DOCUMENT | PLY_CHANGED_MARKS)))
    return;
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < notes->len && text->len < MAX_CHARACTERS; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? " " : "", (char *)g_ptr_array_index(notes, i));
  g_autofree char *line = ply_text_one_line(g_string_truncate(text, 4 * MAX_CHARACTERS)->str);
  ply_label_show(self->label, line);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->label), line);
}

static void ply_note_label_class_init(PlyNoteLabelClass *class) {
  PLY_PANEL_CLASS(class)->changed = changed;
}

static void ply_note_label_init(PlyNoteLabel *self) {
  self->label = GTK_LABEL(ply_label_new("", "note"));
  gtk_label_set_ellipsize(self->label, PANGO_ELLIPSIZE_END);
  gtk_label_set_lines(self->label, 3);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->label));
}
