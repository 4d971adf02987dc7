#include "app/suite/expectation-dialog.h"

#include "app/kit/params-form.h"
#include "app/suite/test-dialog.h"
#include "model/bug.h"
#include "model/catalog.h"
#include "session/suite/live-check.h"

#include <math.h>

#define USUAL_TICKS 20
#define USUAL_COST 20

struct _PlyExpectationDialog {
  PlyDialog parent;
  guint index;
  const PlyGame *game;
  GArray *blanks;                        /* PlyExpectation, by place in the list */
  GtkToggleButton *toggles[PLY_N_MOVES]; /* by move */

  GtkDropDown *kind, *algorithm;
  PlyParamsForm *params;
  GtkSpinButton *player, *ticks, *nodes, *cost;
  GtkEditable *score;
  GtkBox *moves;
  GtkWidget *player_row, *moves_row, *ticks_row, *nodes_row, *score_row, *cost_row, *algorithm_row;
  GtkWidget *elsewhere, *save_as_test;
  GtkLabel *place;
};

G_DEFINE_FINAL_TYPE(PlyExpectationDialog, ply_expectation_dialog, PLY_TYPE_DIALOG)

static const PlyExpectation *chosen_blank(PlyExpectationDialog *self) {
  return &g_array_index(self->blanks, PlyExpectation, gtk_drop_down_get_selected(self->kind));
}

static void show_kind(PlyExpectationDialog *self) {
  const PlyExpectation *blank = chosen_blank(self);
  gtk_widget_set_visible(self->moves_row, ply_expectation_has_moves(blank));
  gtk_widget_set_visible(self->nodes_row, blank->kind == PLY_EXPECT_NODES);
  gtk_widget_set_visible(self->cost_row, blank->kind == PLY_EXPECT_COST);
  gtk_widget_set_visible(self->algorithm_row, blank->kind == PLY_EXPECT_BEHAVIOUR);
  gtk_widget_set_visible(self->score_row, blank->kind == PLY_EXPECT_SCORE);
  gtk_widget_set_visible(self->ticks_row, ply_expectation_has_ticks(blank));
  ply_dialog_show_error(self, NULL);
}

/* A score is about one move. */
static void on_move_toggled(PlyExpectationDialog *self, GtkToggleButton *toggle) {
  if (chosen_blank(self)->kind != PLY_EXPECT_SCORE || !gtk_toggle_button_get_active(toggle))
    return;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (self->toggles[move] != NULL && self->toggles[move] != toggle)
      gtk_toggle_button_set_active(self->toggles[move], FALSE);
}

static gboolean read_score(PlyExpectationDialog *self, double *score, GError **error) {
  g_autofree char *text = g_strdelimit(ply_text_trim(gtk_editable_get_text(self->score)), ",", '.');
  return (ply_text_to_number(text, score) && isfinite(*score)) ||
         ply_fail(error, _("The score must be a number, such as 85 or 33.3."));
}

/* With the parameters that a file need not give. */
static PlyPlayer *usual_reference(PlyExpectationDialog *self) {
  const PlyBugList *list = self->game->bug_lists[gtk_drop_down_get_selected(self->algorithm)];
  return ply_diagnosis_parse_reference(self->game, list->agent, NULL);
}

static void show_usual_params(PlyExpectationDialog *self) {
  g_autoptr(PlyPlayer) usual = usual_reference(self);
  ply_params_form_set(self->params, &usual->params);
}

static const char *read_algorithm(PlyExpectationDialog *self) {
  g_autoptr(PlyPlayer) usual = usual_reference(self);
  g_autoptr(PlyPlayer) chosen = ply_player_new(usual->agent, ply_params_form_get(self->params));
  g_autofree char *text = ply_diagnosis_format_reference(self->game, chosen);
  return g_intern_string(text);
}

static gboolean read_form(PlyExpectationDialog *self, PlyExpectation *expectation, GError **error) {
  *expectation = *chosen_blank(self);
  expectation->seat = ply_spin_get(self->player) - 1;
  if (ply_expectation_has_ticks(expectation))
    expectation->ticks = ply_spin_get(self->ticks);
  if (expectation->kind == PLY_EXPECT_NODES)
    expectation->nodes = ply_spin_get(self->nodes);
  if (expectation->kind == PLY_EXPECT_COST)
    expectation->cost = ply_spin_get(self->cost);
  if (expectation->kind == PLY_EXPECT_BEHAVIOUR) {
    if (!ply_params_form_commit(self->params))
      return FALSE;
    expectation->algorithm = read_algorithm(self);
  }
  if (!ply_expectation_has_moves(expectation))
    return TRUE;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (self->toggles[move] != NULL && gtk_toggle_button_get_active(self->toggles[move]))
      expectation->moves |= PLY_MOVE_BIT(move);
  if (expectation->kind != PLY_EXPECT_SCORE)
    return expectation->moves != 0 || ply_fail(error, _("Choose at least one move."));
  if (ply_moves_count(expectation->moves) != 1)
    return ply_fail(error, _("Choose the one move that gets this score."));
  return read_score(self, &expectation->score, error);
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyExpectationDialog *self = PLY_EXPECTATION_DIALOG(dialog);
  PlySession *session = ply_context_of(self)->session;
  PlyExpectation expectation;
  if (!read_form(self, &expectation, error))
    return FALSE;
  GArray *expectations = ply_session_begin_edit(session, NULL)->expectations;
  if (self->index < expectations->len)
    g_array_index(expectations, PlyExpectation, self->index) = expectation;
  else
    g_array_append_val(expectations, expectation);
  ply_session_end_edit(session, PLY_CHANGED_EXPECTATIONS);
  return TRUE;
}

static void on_save_as_test(PlyExpectationDialog *self) {
  PlyContext *context = ply_context_of(self);
  gtk_window_close(GTK_WINDOW(self));
  ply_test_dialog_present(context, 0, NULL, NULL);
}

static void ply_expectation_dialog_finalize(GObject *object) {
  g_array_unref(PLY_EXPECTATION_DIALOG(object)->blanks);
  G_OBJECT_CLASS(ply_expectation_dialog_parent_class)->finalize(object);
}

static void ply_expectation_dialog_class_init(PlyExpectationDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_expectation_dialog_finalize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  g_type_ensure(PLY_TYPE_PARAMS_FORM);
  PLY_SET_TEMPLATE(class, "expectation-dialog.ui", PlyExpectationDialog, kind, player, ticks, nodes,
                   score, moves, player_row, moves_row, ticks_row, nodes_row, score_row, elsewhere,
                   place, save_as_test, cost, cost_row, algorithm, algorithm_row, params);
  PLY_BIND_CALLBACKS(class, on_save_as_test);
}

static void ply_expectation_dialog_init(PlyExpectationDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ply_widget_set_name(self->kind, _("Expectation"));
  ply_widget_set_name(self->algorithm, _("Algorithm"));
}

static void list_kinds(PlyExpectationDialog *self, const PlyGame *game,
                       const PlyExpectation *chosen) {
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  guint selected = 0;
  self->blanks = ply_expectations_list(game);
  for (guint i = 0; i < self->blanks->len; i++) {
    const PlyExpectation *blank = &g_array_index(self->blanks, PlyExpectation, i);
    selected = blank->kind == chosen->kind && blank->goal == chosen->goal ? i : selected;
    gtk_string_list_append(labels, ply_expectation_label(blank));
  }
  gtk_drop_down_set_model(self->kind, G_LIST_MODEL(labels));
  gtk_drop_down_set_selected(self->kind, selected);
  ply_follow(self, self->kind, "notify::selected", G_CALLBACK(show_kind));
  show_kind(self);
}

/* `text` may name an algorithm that cannot be diagnosed. */
static void list_algorithms(PlyExpectationDialog *self, const char *text) {
  const PlyBugList *const *lists = self->game->bug_lists;
  g_autoptr(GtkStringList) labels = gtk_string_list_new(NULL);
  g_autoptr(PlyPlayer) chosen = ply_diagnosis_parse_reference(self->game, text, NULL);
  guint selected = 0;
  for (guint i = 0; lists[i] != NULL; i++) {
    const PlyAgent *agent = ply_catalog_find_agent(self->game, lists[i]->agent, NULL);
    selected = chosen != NULL && chosen->agent == agent ? i : selected;
    gtk_string_list_append(labels, _(agent->label));
  }
  gtk_drop_down_set_model(self->algorithm, G_LIST_MODEL(labels));
  gtk_drop_down_set_selected(self->algorithm, selected);
  ply_follow(self, self->algorithm, "notify::selected", G_CALLBACK(show_usual_params));
  if (chosen != NULL)
    ply_params_form_set(self->params, &chosen->params);
  else
    show_usual_params(self);
}

static void list_moves(PlyExpectationDialog *self, const PlyGame *game, PlyMoveSet chosen) {
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    if (!ply_moves_have(game->moves, move))
      continue;
    g_autofree char *label = g_strconcat(ply_move_arrow(move), " ", ply_move_label(move), NULL);
    self->toggles[move] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", label, "active",
                                       ply_moves_have(chosen, move), NULL);
    g_signal_connect_swapped(self->toggles[move], "toggled", G_CALLBACK(on_move_toggled), self);
    gtk_box_append(self->moves, GTK_WIDGET(self->toggles[move]));
  }
}

/* A new one starts from what the watched player does now. */
static PlyExpectation suggest(PlySession *session, int n_players) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  PlyExpectation expectation = {PLY_EXPECT_MOVE, MIN(ply_session_get_seat(session), n_players - 1)};
  if (explanation == NULL || !ply_session_is_at_judged_position(session))
    return expectation;
  const PlyOption *option =
      ply_decision_option(&explanation->decision, explanation->decision.turn.move);
  expectation.moves = PLY_MOVE_BIT(explanation->decision.turn.move);
  expectation.score = option != NULL && isfinite(option->score) ? option->score : 0;
  expectation.nodes = (int)MIN(explanation->decision.nodes, G_MAXINT);
  return expectation;
}

static void show_score(PlyExpectationDialog *self, double score) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(text, sizeof text, "%.15g", round(score * 1000) / 1000);
  gtk_editable_set_text(self->score, text);
}

void ply_expectation_dialog_present(PlyContext *context, guint index) {
  PlySession *session = context->session;
  ply_playback_pause(ply_playback_of(session));
  const PlyScenario *scenario = ply_session_get_scenario(session);
  const PlyState *state = ply_scenario_end(scenario)->state;
  gboolean is_new = index >= scenario->expectations->len;
  PlyExpectation shown = is_new ? suggest(session, state->n_players)
                                : g_array_index(scenario->expectations, PlyExpectation, index);
  PlyExpectationDialog *self = g_object_new(PLY_TYPE_EXPECTATION_DIALOG, NULL);
  g_autofree char *place =
      g_strdup_printf(_("Expectations are about tick %u, where the main line ends. To test the "
                        "position on screen, save it as a test of its own."),
                      state->tick);
  self->index = index;
  self->game = state->game;
  g_object_set(self, "title", is_new ? _("Add Expectation") : _("Edit Expectation"), "verb",
               is_new ? _("_Add") : _("_Apply"), NULL);
  gtk_label_set_label(self->place, place);
  gtk_widget_set_visible(self->elsewhere, !ply_session_is_at_judged_position(session));
  gtk_widget_set_sensitive(
      self->save_as_test,
      ply_state_is_playing(ply_session_get_match(session)->state, ply_session_get_seat(session)));
  gtk_widget_set_visible(self->player_row, state->n_players > 1);
  ply_spin_set(self->player, shown.seat + 1, 1, state->n_players);
  ply_spin_set(self->ticks, shown.ticks > 0 ? shown.ticks : USUAL_TICKS, 1, PLY_MAX_TICKS);
  ply_spin_set(self->nodes, MAX(shown.nodes, 1), 1, G_MAXINT);
  ply_spin_set(self->cost, shown.cost > 0 ? shown.cost : USUAL_COST, 0, G_MAXINT);
  show_score(self, shown.score);
  g_autofree char *player = ply_player_format(ply_scenario_end(scenario)->players[shown.seat]);
  if (state->game->bug_lists != NULL)
    list_algorithms(self, shown.algorithm != NULL ? shown.algorithm : player);
  list_kinds(self, state->game, &shown);
  list_moves(self, state->game, shown.moves);
  ply_dialog_present(self, context);
  gtk_widget_grab_focus(GTK_WIDGET(self->kind));
}
