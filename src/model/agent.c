#include "model/agent.h"

#include "base/text.h"

#include <math.h>

gboolean ply_request_may_go_on(const PlyRequest *request, guint64 nodes, GError **error) {
  if (g_cancellable_set_error_if_cancelled(request->cancellable, error))
    return FALSE;
  if (nodes <= PLY_MAX_NODES)
    return TRUE;
  return ply_fail_as(error, PLY_ERROR_LIMIT,
                     _("the search stopped at its limit of %d million positions; lower its depth"),
                     PLY_MAX_NODES / 1000000);
}

void ply_decision_clear(PlyDecision *decision) {
  g_clear_pointer(&decision->turn.output, g_bytes_unref);
}

const PlyOption *ply_decision_option(const PlyDecision *decision, PlyMove move) {
  for (int i = 0; i < decision->n_options; i++)
    if (decision->options[i].move == move)
      return &decision->options[i];
  return NULL;
}

int ply_option_compare(const PlyOption *a, const PlyOption *b) {
  if (a->fatal || b->fatal)
    return !!b->fatal - !!a->fatal;
  if (isnan(a->score) || isnan(b->score))
    return !!isnan(b->score) - !!isnan(a->score);
  if (a->score == b->score)
    return !!b->is_bound - !!a->is_bound;
  return a->score > b->score ? 1 : -1;
}

static PlyMoveSet ranking_with(const PlyDecision *decision, const PlyOption *option) {
  PlyMoveSet moves = 0;
  for (int i = 0; i < decision->n_options; i++)
    if (ply_option_compare(&decision->options[i], option) == 0)
      moves |= PLY_MOVE_BIT(decision->options[i].move);
  return moves;
}

/* The best option, among those that rank below `ceiling` unless that is NULL. */
static const PlyOption *best_below(const PlyDecision *decision, const PlyOption *ceiling) {
  const PlyOption *best = NULL;
  for (int i = 0; i < decision->n_options; i++) {
    const PlyOption *option = &decision->options[i];
    if ((ceiling == NULL || ply_option_compare(option, ceiling) < 0) &&
        (best == NULL || ply_option_compare(option, best) > 0))
      best = option;
  }
  return best;
}

PlyMoveSet ply_decision_top(const PlyDecision *decision) {
  return ranking_with(decision, best_below(decision, NULL));
}

static PlyMove nth_of(const PlyDecision *decision, PlyMoveSet moves, int skipped) {
  for (int i = 0; i < decision->n_options; i++)
    if (ply_moves_have(moves, decision->options[i].move) && skipped-- == 0)
      return decision->options[i].move;
  return decision->options[0].move;
}

PlyMove ply_decision_first_of(const PlyDecision *decision, PlyMoveSet moves) {
  return nth_of(decision, moves, 0);
}

PlyMove ply_decision_any_of(const PlyDecision *decision, PlyMoveSet moves, PlyRng *rng) {
  return nth_of(decision, moves, ply_rng_below(rng, ply_moves_count(moves)));
}

PlyMoveSet ply_decision_ties(const PlyDecision *decision) {
  const PlyOption *played = ply_decision_option(decision, decision->turn.move);
  if (played == NULL || isnan(played->score))
    return PLY_MOVE_BIT(decision->turn.move) | decision->as_good;
  return ranking_with(decision, played);
}

PlyMoveSet ply_decision_safe(const PlyDecision *decision) {
  PlyMoveSet safe = 0;
  for (int i = 0; i < decision->n_options; i++)
    if (!decision->options[i].fatal)
      safe |= PLY_MOVE_BIT(decision->options[i].move);
  return safe;
}

gboolean ply_decision_is_real_choice(const PlyDecision *decision) {
  PlyMoveSet safe = ply_decision_safe(decision);
  if (ply_moves_count(safe) < 2)
    return FALSE;
  return isnan(best_below(decision, NULL)->score) || ply_decision_top(decision) != safe;
}

char *ply_decision_score_text(const PlyDecision *decision, double score) {
  double scores[PLY_N_MOVES];
  for (int i = 0; i < decision->n_options; i++)
    scores[i] = decision->options[i].score;
  return ply_text_score_among(score, scores, decision->n_options);
}

char *ply_option_score_text(const PlyDecision *decision, const PlyOption *option) {
  g_autofree char *score = ply_decision_score_text(decision, option->score);
  return g_strconcat(option->is_bound ? "≤ " : "", score, NULL);
}

const PlyOption *ply_decision_runner_up(const PlyDecision *decision) {
  const PlyOption *played = ply_decision_option(decision, decision->turn.move);
  return played != NULL ? best_below(decision, played) : NULL;
}

gboolean ply_decision_explain_no_choice(const PlyDecision *decision, PlyTrace *trace) {
  PlyMoveSet safe = ply_decision_safe(decision);
  if (safe == 0)
    ply_trace_reason(trace, _("Every move is fatal."));
  else if (safe == PLY_MOVE_BIT(decision->turn.move))
    ply_trace_reason(trace, _("It has no choice: every other move is fatal."));
  else
    return FALSE;
  return TRUE;
}

PlyRole ply_decision_colour_choice(PlyDecision *decision) {
  const PlyOption *chosen = ply_decision_option(decision, decision->turn.move);
  if (chosen == NULL || chosen->role < PLY_ROLE_REGION)
    return PLY_ROLE_REGION;
  PlyRole former = chosen->role;
  for (int i = 0; i < decision->n_options; i++)
    decision->options[i].role = ply_role_swap(decision->options[i].role, former, PLY_ROLE_REGION);
  return former;
}
