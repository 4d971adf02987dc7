/* The watched player's blunders, the costliest first. The one on the board opens to give its
 * reason, unless the verdict does. */
#include "app/blame/blunder-row.h"
#include "app/kit/panel.h"
#include "app/suite/test-dialog.h"
#include "session/findings.h"
#include "session/playback/try-again.h"

#define PAGE_ROWS 8

G_DECLARE_FINAL_TYPE(PlyBlunderList, ply_blunder_list, PLY, BLUNDER_LIST, PlyPanel)

struct _PlyBlunderList {
  PlyPanel parent;
  PlyBlunder *current;         /* on the board; may be NULL */
  guint first;                 /* the rank of the top row */
  GtkWidget *slots[PAGE_ROWS]; /* each holds a row, and one of them the details too */

  GtkBox *rows;
  GtkWidget *details, *close;
  GtkButton *more;
  GtkLabel *heading, *reason, *unsettled;
};

G_DEFINE_FINAL_TYPE(PlyBlunderList, ply_blunder_list, PLY_TYPE_PANEL)

/* What is on screen */

static gboolean has_verdict(PlySession *session) {
  const PlyBlame *blame = ply_findings_of(session)->blame;
  return blame != NULL && blame->seat == ply_session_get_seat(session);
}

static void open_row(PlyBlunderList *self, GtkWidget *slot) {
  g_autoptr(GtkWidget) details = g_object_ref(self->details);
  gtk_label_set_label(self->reason, self->current->diagnosis.reason);
  if (gtk_widget_get_parent(details) == slot)
    return;
  gtk_box_remove(GTK_BOX(gtk_widget_get_parent(details)), details);
  gtk_box_append(GTK_BOX(slot), details);
}

static void show_rows(PlyBlunderList *self, const GPtrArray *blunders) {
  for (guint i = 0; i < PAGE_ROWS; i++) {
    GtkWidget *slot = self->slots[i];
    const PlyBlunder *blunder =
        self->first + i < blunders->len ? g_ptr_array_index(blunders, self->first + i) : NULL;
    gtk_widget_set_visible(slot, blunder != NULL);
    if (blunder == NULL)
      continue;
    ply_blunder_row_show(PLY_BLUNDER_ROW(gtk_widget_get_first_child(slot)), blunder);
    ply_widget_set_style(slot, "current", blunder == self->current);
    if (blunder == self->current)
      open_row(self, slot);
  }
  gtk_widget_set_visible(self->details, self->current != NULL &&
                                            !ply_findings_is_at_verdict(ply_panel_session(self)));
}

/* The button leads to the next page, and from the last one back to the first. */
static void show_more(PlyBlunderList *self, const GPtrArray *blunders) {
  guint next = self->first + PAGE_ROWS < blunders->len ? self->first + PAGE_ROWS : 0;
  gtk_widget_set_visible(GTK_WIDGET(self->more), blunders->len > PAGE_ROWS);
  if (blunders->len <= PAGE_ROWS)
    return;
  gtk_button_set_label(self->more, next > 0 ? _("Smaller Blunders") : _("Back to the Costliest"));
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self->more), "i",
                                   ply_blunder_tick(g_ptr_array_index(blunders, next)));
}

static void show_counts(PlyBlunderList *self, PlySession *session, guint count) {
  const PlyReview *review = ply_findings_of(session)->review;
  guint n = review && review->seat == ply_session_get_seat(session) ? review->n_unsettled : 0;
  g_autofree char *heading =
      g_strdup_printf(ngettext("%u blunder", "%u blunders, the costliest first", count), count);
  g_autofree char *unsettled =
      g_strdup_printf(ngettext("%u move is not settled.", "%u moves are not settled.", n), n);
  gtk_label_set_label(self->heading, count > 0 ? heading : _("No blunder was found"));
  ply_label_show(self->unsettled, n > 0 ? unsettled : NULL);
}

static void enable_actions(PlyBlunderList *self, PlySession *session) {
  const PlyBlunder *blunder = self->current;
  ply_action_enable(self, "next-mistake", ply_session_get_game(session)->judge != NULL);
  ply_action_enable(self, "try-again", blunder != NULL);
  ply_action_enable(self, "save-verdict", blunder != NULL);
  ply_action_enable(self, "try-in-person",
                    blunder != NULL && !ply_session_get_watched_player(session)->agent->is_human);
  ply_action_enable(self, "refutation",
                    blunder != NULL && ply_line_length(&blunder->refutation, blunder->seat) > 0);
  ply_action_set_state(self, "refutation",
                       g_variant_new_boolean(ply_findings_of(session)->shows_refutation));
}

static void show(PlyBlunderList *self, PlySession *session) {
  const PlyFindings *findings = ply_findings_of(session);
  g_autoptr(GPtrArray) blunders = ply_findings_list_blunders(session);
  guint rank = self->first < blunders->len ? self->first : 0;
  g_clear_pointer(&self->current, ply_blunder_unref);
  self->current = ply_findings_find_blunder(session);
  g_ptr_array_find(blunders, self->current, &rank);
  self->first = rank - rank % PAGE_ROWS;
  gtk_widget_set_visible(GTK_WIDGET(self), findings->forecast != NULL || blunders->len > 0);
  gtk_widget_set_visible(self->close, !has_verdict(session));
  show_rows(self, blunders);
  show_more(self, blunders);
  show_counts(self, session, blunders->len);
  enable_actions(self, session);
}

/* Actions */

static void next_blunder(GSimpleAction *action, GVariant *target, gpointer self) {
  if (ply_findings_go_to_next_blunder(ply_panel_session(self)))
    ply_bring_forward(self);
  else
    ply_session_notice(ply_panel_session(self), "%s",
                       _("No blunder is marked. Review Game looks for them."));
}

static void show_refutation(GSimpleAction *action, GVariant *is_shown, gpointer self) {
  ply_findings_show_refutation(ply_panel_session(self), g_variant_get_boolean(is_shown));
}

static void try_again(GSimpleAction *action, GVariant *target, gpointer self) {
  g_autoptr(PlyBlunder) blunder = ply_blunder_ref(PLY_BLUNDER_LIST(self)->current);
  g_autoptr(GError) error = NULL;
  gboolean is_in_person = g_str_equal(g_action_get_name(G_ACTION(action)), "try-in-person");
  if (!(is_in_person ? ply_try_in_person : ply_try_again)(ply_panel_session(self), blunder, &error))
    ply_session_notice(ply_panel_session(self), "%s", error->message);
}

static void save_as_test(GSimpleAction *action, GVariant *target, gpointer self) {
  PlySession *session = ply_panel_session(self);
  const PlyFindings *findings = ply_findings_of(session);
  const PlyBlunder *blunder = PLY_BLUNDER_LIST(self)->current;
  const char *kind = _(blunder->diagnosis.kind->label);
  gboolean is_verdict = ply_findings_is_at_verdict(session);
  gboolean is_estimate = !blunder->is_proven && !blunder->is_fatal;
  g_autofree char *title = g_strdup_printf(is_estimate ? _("%s (estimate)") : "%s", kind);
  g_autofree char *certainty = g_strconcat(ply_blunder_certainty(blunder), ".", NULL);
  g_autofree char *note = g_strjoin(" ", blunder->diagnosis.reason, certainty,
                                    is_verdict ? findings->warning : NULL, NULL);
  ply_test_dialog_present(ply_context_of(self), blunder->better, title, note);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"next-mistake", next_blunder}, {"refutation", NULL, NULL, "false", show_refutation},
      {"try-again", try_again},       {"try-in-person", try_again},
      {"save-verdict", save_as_test},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyBlunderList *self = PLY_BLUNDER_LIST(panel);
  g_autoptr(PlyBlunder) former = self->current != NULL ? ply_blunder_ref(self->current) : NULL;
  if (changes & (PLY_CHANGED_FINDINGS | PLY_CHANGED_PLAYERS | PLY_CHANGED_SELECTION))
    show(self, session);
  if (self->current != former && gtk_widget_get_visible(self->details))
    ply_widget_scroll_into_view(gtk_widget_get_parent(self->details));
}

static void ply_blunder_list_finalize(GObject *object) {
  g_clear_pointer(&PLY_BLUNDER_LIST(object)->current, ply_blunder_unref);
  G_OBJECT_CLASS(ply_blunder_list_parent_class)->finalize(object);
}

static void ply_blunder_list_class_init(PlyBlunderListClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_blunder_list_finalize;
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_DECISION;
  PLY_SET_TEMPLATE(class, "blunder-list.ui", PlyBlunderList, rows, details, close, more, heading,
                   reason, unsettled);
}

static void ply_blunder_list_init(PlyBlunderList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (guint i = 0; i < PAGE_ROWS; i++) {
    self->slots[i] = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(self->slots[i]), g_object_new(PLY_TYPE_BLUNDER_ROW, NULL));
    gtk_box_append(self->rows, self->slots[i]);
  }
}
