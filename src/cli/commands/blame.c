/* plyglass-cli blame: where a recorded game was lost. */
#include "cli/input.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"
#include "lab/blame/review.h"

#include <math.h>

static void append_rulings(GString *out, const PlyBlame *blame) {
  PlyMoveSet options = ply_state_options(blame->match->state, blame->seat);
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    g_autofree char *detail = ply_ruling_detail(blame->judgement.rulings[move]);
    if (move == blame->played || ply_moves_have(options, move))
      ply_text_table_add(rows, move == blame->played ? _("played") : "", ply_move_label(move),
                         detail, NULL);
  }
  ply_append_table(out, rows, "lll");
  g_string_append_c(out, '\n');
}

static void append_moves(GString *out, const PlyBlame *blame) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    g_autofree char *moves = ply_line_format(&blame->judgement.line, seat);
    if (*moves != '\0')
      ply_append_printf_line(out,
                             blame->result == PLY_BLAME_STALLED ? _("Loop of player %d: %s")
                                                                : _("Proving line, player %d: %s"),
                             seat + 1, moves);
  }
}

static void append_review(GString *out, const PlyReview *review) {
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  ply_text_table_add(rows, _("Tick"), _("Played"), _("Saving"), "", NULL);
  for (guint i = 0; i < review->mistakes->len; i++) {
    guint32 tick = g_array_index(review->mistakes, guint32, i);
    const PlyTickReview *at = ply_review_at(review, tick);
    g_autofree char *number = g_strdup_printf("%u", tick);
    g_autofree char *saving = ply_moves_phrase(at->saving);
    ply_text_table_add(rows, number, ply_move_phrase(at->played), saving,
                       at->is_proven_mistake ? _("Proven") : _("Estimated"), NULL);
  }
  g_string_append_c(out, '\n');
  if (review->mistakes->len > 0)
    ply_append_table(out, rows, "rlll");
  else
    ply_append_line(out, _("No mistake was found."));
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
  append_moves(out, blame);
  if (certainty)
    g_string_append_printf(out, "%s.%c", certainty, proof ? ' ' : '\n');
  ply_append_line(out, proof);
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

static void print_json(const PlyBlame *blame, const PlyReview *review) {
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
  json_object *line = ply_json_add_array(root, "line");
  for (int seat = 0; seat < blame->match->state->n_players; seat++) {
    g_autofree char *moves = ply_line_format(&blame->judgement.line, seat);
    ply_json_add_text(line, moves);
  }
  ply_json_set_number(root, "loop", blame->loop_length > 0 ? (double)blame->loop_length : NAN);
  if (blame->is_solved)
    set_moves(root, "sure", blame->sure);
  ply_json_set_number(root, "nodes", (double)blame->nodes);
  if (review)
    set_review(root, review);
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
      PLY_OPTION_FLAG("review", &reviews, N_("Also list every mistake of the game")),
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
  PlyBlameOptions search = {budget, ply_call_cancellable(call), {show_progress, &percent}};
  g_autoptr(PlyBlame) blame = ply_blame(timeline, seat, &search, error);
  g_autoptr(PlyReview) review =
      blame && reviews ? ply_review(timeline, seat, &search, error) : NULL;
  if (!blame || (reviews && !review))
    return FALSE;
  (json ? print_json : print_text)(blame, review);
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
