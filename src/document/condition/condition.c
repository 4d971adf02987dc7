/* An unknown value is NAN, and stays so through every term that it could still change. So a
 * condition that is settled by the state alone shows it, and no decision is asked for. */
#include "document/condition/terms.h"

#include <math.h>

static gboolean is_true(double value) {
  return !isnan(value) && value != 0;
}

static double combine(PlyTermKind kind, double left, double right) {
  if (kind == PLY_TERM_OR && (is_true(left) || is_true(right)))
    return 1;
  if (kind == PLY_TERM_AND && (left == 0 || right == 0))
    return 0;
  if (isnan(left) || isnan(right))
    return NAN;
  switch (kind) {
  case PLY_TERM_EQUAL:
    return left == right;
  case PLY_TERM_DIFFERENT:
    return left != right;
  case PLY_TERM_LESS:
    return left < right;
  case PLY_TERM_AT_MOST:
    return left <= right;
  case PLY_TERM_MORE:
    return left > right;
  case PLY_TERM_AT_LEAST:
    return left >= right;
  case PLY_TERM_ADD:
    return left + right;
  case PLY_TERM_SUBTRACT:
    return left - right;
  case PLY_TERM_MULTIPLY:
    return left * right;
  case PLY_TERM_DIVIDE:
    return right == 0 ? NAN : left / right;
  default:
    return kind == PLY_TERM_AND;
  }
}

static double evaluate_term(const PlyTerm *term, const double *values, const PlyFacts *facts) {
  switch (term->kind) {
  case PLY_TERM_NUMBER:
    return term->number;
  case PLY_TERM_NAME:
    return ply_facts_get(facts, term->name);
  case PLY_TERM_NOT:
    return isnan(values[term->left]) ? NAN : (double)(values[term->left] == 0);
  case PLY_TERM_NEGATE:
    return -values[term->left];
  default:
    return combine(term->kind, values[term->left], values[term->right]);
  }
}

static double evaluate(const PlyCondition *condition, const PlyFacts *facts) {
  double values[PLY_MAX_TERMS];
  double value = NAN;
  for (int i = 0; i < condition->n_terms; i++)
    value = values[i] = evaluate_term(&condition->terms[i], values, facts);
  return value;
}

PlyNeeds ply_condition_needs(const PlyCondition *condition) {
  return condition->needs;
}

gboolean ply_condition_holds(const PlyCondition *condition, const PlyFacts *facts) {
  return is_true(evaluate(condition, facts));
}

typedef struct {
  const PlyCondition *condition;
  PlyFacts facts;
  GArray *steps;
  gboolean has_held;
} Search;

static gboolean test_step(Search *search, guint step) {
  if (ply_condition_holds(search->condition, &search->facts)) {
    search->has_held = TRUE;
    if (search->steps)
      g_array_append_val(search->steps, step);
  }
  return search->has_held;
}

static gboolean visit_step(const PlyMoment *moment, gpointer data) {
  Search *search = data;
  search->facts.moment = moment;
  return !test_step(search, moment->step) || search->steps;
}

static gboolean test_steps(Search *search, const PlyTrace *trace) {
  if (ply_trace_count_steps(trace) > 0) {
    ply_trace_foreach_step(trace, visit_step, search);
    return search->has_held;
  }
  g_autoptr(PlyMoment) end = ply_moment_new(trace, PLY_STEP_END);
  search->facts.moment = end;
  return test_step(search, PLY_STEP_END);
}

gboolean ply_condition_test(const PlyCondition *condition, const PlyMatch *match, int seat,
                            const PlyTurn *recorded, GArray *steps, GCancellable *cancellable,
                            GError **error) {
  Search search = {condition, {match->state, seat}, steps};
  gboolean decides =
      ply_state_is_playing(match->state, seat) && !match->players[seat]->agent->is_human;
  if (condition->needs == PLY_NEEDS_STATE || !decides || !isnan(evaluate(condition, &search.facts)))
    return test_step(&search, PLY_STEP_END);

  g_autoptr(PlyTrace) trace = condition->needs == PLY_NEEDS_STEPS ? ply_trace_new(seat) : NULL;
  g_auto(PlyDecision) decision = {0};
  if (!ply_match_decide(match, seat, recorded, trace, cancellable, &decision, error))
    return FALSE;
  search.facts.decision = &decision;
  if (!trace || !isnan(evaluate(condition, &search.facts)))
    return test_step(&search, PLY_STEP_END);
  return test_steps(&search, trace);
}
