/* plyglass-cli blame: where a recorded game was lost. */
#include "cli/input.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"
#include "lab/blame/review.h"

#include <math.h>

static char *describe_option(const PlyBlame *blame, PlyMove move) {
  PlyRuling ruling = blame->judgement.rulings[move];
  double points =
      ply_forecast_move_points(blame->forecast, blame->match->state->tick, blame->seat, move);
  if (ruling.is_proven || isnan(points))
    return ply_ruling_detail(ruling);
  g_autofree char *percent = ply_points_format(points);
  return g_strdup_printf(_("Expected points: %s"), percent);
}

static void append_rulings(GString *out, const PlyBlame *blame) {
  PlyMoveSet options = ply_state_options(blame->match->state, blame->seat);
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    g_autofree char *detail = describe_option(blame, move);
    if (move == blame->played || ply_moves_have(options, move))
      ply_text_table_add(rows, move == blame->played ? _("played") : "", ply_move_label(move),
                         detail, NULL);
  }
  ply_append_table(out, rows, "lll");
  g_string_append_c(out, '\n');
}

static void append_line(GString *out, const PlyLine *line, const char *title) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    g_autofree char *moves = ply_line_format(line, seat);
    if (*moves != '\0')
      /* TRANSLATORS: For example, "Proving line, player 1: 3R2D". */
      ply_append_printf_line(out, _("%s, player %d: %s"), title, seat + 1, moves);
  }
}

static void append_lines(GString *out, const PlyBlame *blame) {
  const char *title = blame->is_exact ? _("Proving line") : _("Better line");
  append_line(out, &blame->judgement.line, blame->result == PLY_BLAME_STALLED ? _("Loop") : title);
  if (blame->blunder != NULL && !blame->blunder->is_fatal)
    append_line(out, &blame->blunder->refutation, _("Refutation"));
}

static void append_blunders(GString *out, const PlyBlame *blame) {
  g_autoptr(GPtrArray) blunders = ply_forecast_list_blunders(blame->forecast, blame->seat);
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  ply_text_table_add(rows, _("Tick"), _("Played"), _("Better"), _("Expected points"), "", "", NULL);
  for (guint i = 0; i < blunders->len; i++) {
    const PlyBlunder *blunder = blunders->pdata[i];
    g_autofree char *tick = g_strdup_printf("%u", ply_blunder_tick(blunder));
    g_autofree char *better = ply_moves_phrase(blunder->better);
    g_autofree char *drop = ply_blunder_format_drop(blunder);
    ply_text_table_add(rows, tick, ply_move_phrase(blunder->played), better, drop,
                       ply_blunder_certainty(blunder), _(blunder->diagnosis.kind->label), NULL);
  }
  if (blunders->len == 0)
    return;
  ply_append_printf_line(out, "\n%s", _("Blunders, the costliest first:"));
  ply_append_table(out, rows, "rlllll");
}

static void append_review(GString *out, const PlyReview *review) {
  guint proven = 0;
  for (guint i = 0; i < review->mistakes->len; i++)
    proven += ply_review_at(review, g_array_index(review->mistakes, guint32, i))->is_proven_mistake;
  guint estimated = review->mistakes->len - proven;
  g_string_append_c(out, '\n');
  if (review->mistakes->len == 0)
    ply_append_line(out, _("No move was found to give up a game that could be saved."));
  if (proven > 0)
    ply_append_printf_line(out,
                           ngettext("%u move gave up a game that could be saved.",
                                    "%u moves gave up a game that could be saved.", proven),
                           proven);
  if (estimated > 0)
    ply_append_printf_line(out,
                           ngettext("%u move seems to give up a game that could be saved.",
                                    "%u moves seem to give up a game that could be saved.",
                                    estimated),
                           estimated);
  if (review->n_unsettled > 0)
    ply_append_printf_line(
        out, ngettext("%u move is not settled.", "%u moves are not settled.", review->n_unsettled),
        review->n_unsettled);
}

static void print_text(const PlyBlame *blame, const PlyReview *review) {
  g_autofree char *player = ply_player_format(blame->match->players[blame->seat]);
  g_autofree char *headline = ply_blame_headline(blame);
  g_autofree char *reason = ply_blame_reason(blame);
  g_autofree char *remark = ply_blame_remark(blame);
  g_autofree char *certainty = ply_blame_certainty(blame);
  g_autofree char *proof = ply_blame_proof(blame);
  g_autoptr(GString) out = g_string_new(NULL);
  g_string_printf(out, _("Player %d (%s): %s"), blame->seat + 1, player, headline);
  g_string_append(out, "\n\n");
  if (blame->played != PLY_NO_MOVE || blame->loop_length > 0) {
    ply_state_write(blame->match->state, out);
    g_string_append_c(out, '\n');
  }
  if (blame->played != PLY_NO_MOVE)
    append_rulings(out, blame);
  ply_append_line(out, reason);
  ply_append_line(out, remark);
  append_lines(out, blame);
  if (certainty)
    g_string_append_printf(out, "%s.%c", certainty, proof ? ' ' : '\n');
  ply_append_line(out, proof);
  append_blunders(out, blame);
  if (review)
    append_review(out, review);
  ply_print("%s", out->str);
}

static void set_moves(json_object *object, const char *key, PlyMoveSet moves) {
  json_object *array = ply_json_add_array(object, key);
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(moves, move))
      ply_json_add_text(array, ply_move_name(move));
}

static void set_rulings(json_object *root, const PlyBlame *blame) {
  json_object *array = ply_json_add_array(root, "options");
  for (PlyMove move = 0; move < PLY_N_MOVES && blame->played != PLY_NO_MOVE; move++) {
    PlyRuling ruling = blame->judgement.rulings[move];
    if (!ply_moves_have(ply_state_options(blame->match->state, blame->seat), move))
      continue;
    json_object *option = ply_json_add_object(array);
    ply_json_set_move(option, "move", move);
    ply_json_set_text(option, "prospect", ply_prospect_name(ruling.prospect));
    ply_json_set_boolean(option, "proven", ruling.is_proven);
  }
}

static void set_review(json_object *root, const PlyReview *review) {
  ply_json_set_number(root, "unsettled", review->n_unsettled);
  json_object *array = ply_json_add_array(root, "mistakes");
  for (guint i = 0; i < review->mistakes->len; i++) {
    guint32 tick = g_array_index(review->mistakes, guint32, i);
    const PlyTickReview *at = ply_review_at(review, tick);
    json_object *mistake = ply_json_add_object(array);
    ply_json_set_number(mistake, "tick", tick);
    ply_json_set_move(mistake, "played", at->played);
    set_moves(mistake, "saving", at->saving);
    ply_json_set_boolean(mistake, "proven", at->is_proven_mistake);
  }
}

static double round_points(double points) {
  return round(points * 1e4) / 1e4;
}

static void set_line(json_object *object, const char *key, const PlyLine *line, int n_players) {
  json_object *array = ply_json_add_array(object, key);
  for (int seat = 0; seat < n_players; seat++) {
    g_autofree char *moves = ply_line_format(line, seat);
    ply_json_add_text(array, moves);
  }
}

static void set_blunders(json_object *root, const PlyBlame *blame) {
  g_autoptr(GPtrArray) blunders = ply_forecast_list_blunders(blame->forecast, blame->seat);
  json_object *array = ply_json_add_array(root, "blunders");
  for (guint i = 0; i < blunders->len; i++) {
    const PlyBlunder *blunder = blunders->pdata[i];
    json_object *object = ply_json_add_object(array);
    ply_json_set_number(object, "tick", ply_blunder_tick(blunder));
    ply_json_set_move(object, "played", blunder->played);
    set_moves(object, "better", blunder->better);
    ply_json_set_boolean(object, "fatal", blunder->is_fatal);
    ply_json_set_number(object, "before", round_points(blunder->before));
    ply_json_set_number(object, "after", round_points(blunder->after));
    ply_json_set_boolean(object, "proven", blunder->is_proven);
    ply_json_set_text(object, "kind", blunder->diagnosis.kind->name);
    ply_json_set_text(object, "reason", blunder->diagnosis.reason);
    set_line(object, "line", &blunder->judgement.line, blunder->match->state->n_players);
    set_line(object, "refutation", &blunder->refutation, blunder->match->state->n_players);
  }
}

static void set_points(json_object *root, PlyForecast *forecast, const PlyTimeline *timeline) {
  json_object *seats = ply_json_add_array(root, "points");
  for (int seat = 0; seat < ply_timeline_end(timeline)->state->n_players; seat++) {
    json_object *array = json_object_new_array();
    json_object_array_add(seats, array);
    for (guint32 tick = ply_timeline_first(timeline); tick <= ply_timeline_last(timeline); tick++)
      json_object_array_add(
          array, ply_json_new_number(round_points(ply_forecast_points(forecast, tick, seat))));
  }
}

static void print_json(const PlyBlame *blame, const PlyReview *review,
                       const PlyTimeline *timeline) {
  const PlyDiagnosis *diagnosis = &blame->diagnosis;
  gboolean has_move = blame->result <= PLY_BLAME_UNLUCKY;
  gboolean is_estimate = blame->result <= PLY_BLAME_ALREADY_LOST && !blame->is_exact;
  g_autofree char *reason = ply_blame_reason(blame);
  g_autofree char *remark = ply_blame_remark(blame);
  g_autoptr(json_object) root = json_object_new_object();
  ply_json_set_text(root, "result", ply_blame_result_name(blame->result));
  ply_json_set_number(root, "seat", blame->seat + 1);
  ply_json_set_number(root, "tick",
                      has_move || blame->loop_length > 0 ? (double)blame->match->state->tick : NAN);
  ply_json_set_move(root, "played", has_move ? blame->played : PLY_NO_MOVE);
  set_moves(root, "saving", has_move ? blame->saving : 0);
  ply_json_set_boolean(root, "proven", ply_blame_is_proven(blame));
  ply_json_set_number(root, "depth", is_estimate ? (double)blame->depth : NAN);
  ply_json_set_number(root, "lost_from",
                      blame->result <= PLY_BLAME_UNDECIDED ? (double)blame->proven_from : NAN);
  ply_json_set_text(root, "kind", diagnosis->kind ? diagnosis->kind->name : NULL);
  ply_json_set_text(root, "cause", diagnosis->cause ? diagnosis->cause->name : NULL);
  ply_json_set_text(root, "reason", reason);
  ply_json_set_text(root, "remark", remark);
  set_rulings(root, blame);
  set_line(root, "line", &blame->judgement.line, blame->match->state->n_players);
  ply_json_set_number(root, "loop", blame->loop_length > 0 ? (double)blame->loop_length : NAN);
  if (blame->is_solved)
    set_moves(root, "sure", blame->sure);
  ply_json_set_number(root, "nodes", (double)blame->nodes);
  set_blunders(root, blame);
  if (review) {
    set_review(root, review);
    set_points(root, review->forecast, timeline);
  }
  ply_print_json(root);
}

static void show_progress(gpointer data, guint64 done, guint64 total) {
  int *shown = data, percent = (int)(100 * done / total);
  if (percent != *shown)
    ply_progress_report(ply_print_progress(_("Judging: %d%%")), percent, 100);
  *shown = percent;
}

static gboolean run(PlyCall *call, GError **error) {
  PlyInput input = {0};
  char *budget_text = NULL;
  gboolean json = FALSE, reviews = FALSE;
  const GOptionEntry options[] = {
      PLY_OPTION("budget", 0, &budget_text, N_("Search at most N nodes for a verdict"), "N"),
      PLY_OPTION_FLAG("review", &reviews, N_("Also try to prove every move of the game")),
      PLY_OPTION_FLAG("json", &json, N_("Print JSON")),
      {NULL}};
  ply_call_add_options(call, options);
  ply_input_add_options(&input, call, PLY_INPUT_GAME | PLY_INPUT_SEAT);
  int budget = PLY_BLAME_BUDGET, seat = 0, percent = 0;
  if (!ply_call_parse(call, 0, 1, error) ||
      !ply_option_to_int("--budget", budget_text, 1, PLY_BLAME_MAX_BUDGET, &budget, error))
    return FALSE;
  g_autoptr(PlyScenario) scenario = ply_input_load(&input, call->arguments[0], error);
  if (!scenario || !ply_input_seat(&input, scenario, &seat, error))
    return FALSE;
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  PlyPhase phase = {{show_progress, &percent}, 0, 3, reviews ? 4 : 3};
  PlyBlameOptions search = {budget, ply_call_cancellable(call), ply_phase_progress(&phase)};
  g_autoptr(PlyBlame) blame = ply_blame(timeline, seat, &search, error);
  if (!blame)
    return FALSE;
  phase = (PlyPhase){phase.whole, 3, 4, 4};
  search.forecast = blame->forecast;
  g_autoptr(PlyReview) review = reviews ? ply_review(timeline, seat, &search, error) : NULL;
  if (reviews && !review)
    return FALSE;
  if (json)
    print_json(blame, review, timeline);
  else
    print_text(blame, review);
  return TRUE;
}

const PlyCommand ply_blame_command = {
    .name = "blame",
    .arguments = N_("FILE"),
    .summary = N_("Find the tick at which a recorded game was lost"),
    .examples = "plyglass-cli blame lost.scenario\n"
                "plyglass-cli blame lost.scenario --seat 2 --review --json",
    .run = run,
};
