#include "app/suite/test-dialog.h"

#include "app/suite/marking-group.h"
#include "app/suite/suites.h"
#include "session/suite/new-test.h"

#include <math.h>

struct _PlyTestDialog {
  PlyDialog parent;
  PlyScenario *test;
  const PlyMatch *match; /* the test's */
  int seat;
  PlyMove chosen;                      /* PLY_NO_MOVE if the player gave no decision */
  GtkCheckButton *checks[PLY_N_MOVES]; /* by move */

  GtkEditable *name;
  PlyMarkingGroup *marking;
  AdwPreferencesGroup *moves;
  GtkLabel *verdict;
};

G_DEFINE_FINAL_TYPE(PlyTestDialog, ply_test_dialog, PLY_TYPE_DIALOG)

static PlyMoveSet ticked_moves(PlyTestDialog *self) {
  PlyMoveSet moves = 0;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (self->checks[move] != NULL && gtk_check_button_get_active(self->checks[move]))
      moves |= PLY_MOVE_BIT(move);
  return moves;
}

static char *word_verdict(PlyTestDialog *self, PlyMoveSet moves) {
  if (self->match->players[self->seat]->agent->is_human)
    return g_strdup(_("A person plays here. The test will be taken by the game’s default agent, "
                      "or by the player that you check it with."));
  if (self->chosen == PLY_NO_MOVE)
    return NULL;
  return g_strdup_printf(ply_moves_have(moves, self->chosen)
                             ? _("The player passes this test now: it plays %s %s.")
                             : _("The player fails this test now: it plays %s %s."),
                         ply_move_arrow(self->chosen), ply_move_label(self->chosen));
}

static void show_verdict(PlyTestDialog *self) {
  PlyMoveSet moves = ticked_moves(self);
  g_autofree char *verdict = word_verdict(self, moves);
  ply_dialog_set_ready(self, moves != 0);
  ply_label_show(self->verdict, moves == 0 ? _("Tick at least one move.") : verdict);
}

/* The dialog stays until the file is written, so a failure loses nothing. */
static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyTestDialog *self = PLY_TEST_DIALOG(dialog);
  PlyScenario *test = ply_scenario_copy(self->test);
  g_autofree char *title = ply_text_trim(gtk_editable_get_text(self->name));
  g_free(test->title);
  test->title = *title != '\0' ? g_steal_pointer(&title) : NULL;
  g_array_index(test->expectations, PlyExpectation, 0).moves = ticked_moves(self);
  ply_marking_group_apply(self->marking, test);
  ply_suites_save_test(self, test, NULL, (GSourceOnceFunc)gtk_window_close);
  return FALSE;
}

static void ply_test_dialog_finalize(GObject *object) {
  ply_scenario_free(PLY_TEST_DIALOG(object)->test);
  G_OBJECT_CLASS(ply_test_dialog_parent_class)->finalize(object);
}

static void ply_test_dialog_class_init(PlyTestDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_test_dialog_finalize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  g_type_ensure(PLY_TYPE_MARKING_GROUP);
  PLY_SET_TEMPLATE(class, "test-dialog.ui", PlyTestDialog, name, marking, moves, verdict);
}

static void ply_test_dialog_init(PlyTestDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

/* `option` is NULL if the player gave no decision. */
static void add_move(PlyTestDialog *self, PlyMove move, const PlyOption *option, gboolean ticked) {
  const PlyState *state = self->match->state;
  g_autofree char *title = g_strconcat(ply_move_arrow(move), " ", ply_move_label(move), NULL);
  g_autofree char *number = option && !isnan(option->score) ? ply_text_score(option->score) : NULL;
  g_autofree char *score = number ? g_strconcat(option->is_bound ? "≤ " : "", number, NULL) : NULL;
  GtkWidget *check =
      g_object_new(GTK_TYPE_CHECK_BUTTON, "active", ticked, "valign", GTK_ALIGN_CENTER, NULL);
  AdwActionRow *row =
      g_object_new(ADW_TYPE_ACTION_ROW, "title", title, "activatable-widget", check, NULL);
  gboolean is_fatal = state->game->is_fatal(state, self->seat, move);
  self->checks[move] = GTK_CHECK_BUTTON(check);
  g_signal_connect_swapped(check, "toggled", G_CALLBACK(show_verdict), self);
  adw_action_row_add_prefix(row, check);
  GtkWidget *label = gtk_label_new(is_fatal ? _("fatal") : score);
  gtk_widget_add_css_class(label, is_fatal ? "error" : "numeric");
  adw_action_row_add_suffix(row, label);
  adw_preferences_group_add(self->moves, GTK_WIDGET(row));
}

static void list_moves(PlyTestDialog *self, const PlyDecision *decision, PlyMoveSet accepted) {
  PlyMove moves[PLY_N_MOVES];
  const PlyState *state = self->match->state;
  int count = state->game->options(state, self->seat, moves);
  self->chosen = decision != NULL ? decision->turn.move : PLY_NO_MOVE;
  for (int i = 0; i < count; i++)
    add_move(self, moves[i], decision != NULL ? ply_decision_option(decision, moves[i]) : NULL,
             ply_moves_have(accepted, moves[i]));
  show_verdict(self);
}

void ply_test_dialog_present(PlyContext *context, PlyMoveSet accepted, const char *title,
                             const char *note) {
  ply_playback_pause(ply_playback_of(context->session));
  const PlyExplanation *explanation = ply_session_get_explanation(context->session);
  PlyTestDialog *self = g_object_new(PLY_TYPE_TEST_DIALOG, NULL);
  self->test = ply_new_test_of_position(context->session, accepted, title, note);
  self->match = ply_scenario_end(self->test);
  const PlyExpectation *offer = &g_array_index(self->test->expectations, PlyExpectation, 0);
  self->seat = offer->seat;
  g_autofree char *help =
      g_strdup_printf(_("The test passes if player %d plays any of them."), self->seat + 1);
  gtk_editable_set_text(self->name, self->test->title);
  ply_marking_group_show(self->marking, self->test);
  adw_preferences_group_set_description(self->moves, help);
  list_moves(self, explanation != NULL ? &explanation->decision : NULL, offer->moves);
  ply_dialog_present(self, context);
  gtk_widget_grab_focus(GTK_WIDGET(self->name));
}
