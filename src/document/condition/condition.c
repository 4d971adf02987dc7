/* An unknown value is NAN, and so is any term that it could still change. So a result other than
 * NAN from the state alone is final, and the player need not be asked to decide. */
#include "document/condition/condition-private.h"

#include "model/audit/audit.h"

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

static double slack_of(const PlyTerm *terms, int index) {
  return terms[index].kind == PLY_TERM_NEGATE ? slack_of(terms, terms[index].left)
                                              : terms[index].slack;
}

static double evaluate_pair(const PlyTerm *terms, const PlyTerm *term, const double *values) {
  double left = values[term->left], right = values[term->right];
  gboolean compares = term->kind >= PLY_TERM_EQUAL && term->kind <= PLY_TERM_AT_LEAST;
  if (compares && fabs(left - right) < slack_of(terms, term->left) + slack_of(terms, term->right))
    left = right;
  return combine(term->kind, left, right);
}

static double evaluate_term(const PlyTerm *terms, const PlyTerm *term, const double *values,
                            PlyLookupFunc look_up, gconstpointer data) {
  switch (term->kind) {
  case PLY_TERM_NUMBER:
    return term->number;
  case PLY_TERM_NAME:
    return look_up(data, term->name);
  case PLY_TERM_NOT:
    return isnan(values[term->left]) ? NAN : (double)(values[term->left] == 0);
  case PLY_TERM_NEGATE:
    return -values[term->left];
  default:
    return evaluate_pair(terms, term, values);
  }
}

static double evaluate_with(const PlyCondition *condition, PlyLookupFunc look_up,
                            gconstpointer data) {
  double values[PLY_MAX_TERMS];
  double value = NAN;
  for (int i = 0; i < condition->n_terms; i++)
    value = values[i] =
        evaluate_term(condition->terms, &condition->terms[i], values, look_up, data);
  return value;
}

gboolean ply_condition_holds(const PlyCondition *condition, PlyLookupFunc look_up,
                             gconstpointer data) {
  return is_true(evaluate_with(condition, look_up, data));
}

static double look_up_fact(gconstpointer facts, const char *name) {
  return ply_facts_get(facts, name);
}

static double evaluate(const PlyCondition *condition, const PlyFacts *facts) {
  return evaluate_with(condition, look_up_fact, facts);
}

void ply_condition_free(PlyCondition *condition) {
  for (int i = 0; condition && i < condition->n_terms; i++)
    g_free(condition->terms[i].name);
  g_free(condition);
}

PlyNeeds ply_condition_needs(const PlyCondition *condition) {
  return condition->needs;
}

typedef struct {
  const PlyCondition *condition;
  PlyFacts facts;
  GArray *steps;
  gboolean has_held;
} ConditionTest;

/* A step is about the nodes that it touches, and a whole decision about all of them. */
static gboolean holds_at_a_node(const ConditionTest *test) {
  PlyFacts facts = test->facts;
  const PlyTree *tree = facts.moment ? ply_trace_get_tree(facts.moment->trace) : NULL;
  if (!tree || tree->n_columns == 0)
    return FALSE;
  gboolean is_whole = facts.moment->step == PLY_STEP_END;
  for (guint i = 0; i < (is_whole ? ply_tree_size(tree) : facts.moment->touched->len); i++) {
    facts.node = is_whole ? i : g_array_index(facts.moment->touched, guint32, i);
    if (is_true(evaluate(test->condition, &facts)))
      return TRUE;
  }
  return FALSE;
}

static gboolean test_step(ConditionTest *test, guint step) {
  if (is_true(evaluate(test->condition, &test->facts)) || holds_at_a_node(test)) {
    test->has_held = TRUE;
    if (test->steps)
      g_array_append_val(test->steps, step);
  }
  return test->has_held;
}

static gboolean visit_step(const PlyMoment *moment, gpointer data) {
  ConditionTest *test = data;
  test->facts.moment = moment;
  return !test_step(test, moment->step) || test->steps;
}

static gboolean test_steps(ConditionTest *test, const PlyTrace *trace) {
  const PlyTree *tree = ply_trace_get_tree(trace);
  ply_trace_foreach_step(trace, visit_step, test);
  /* A bot may list nodes that belong to no step. */
  if (test->has_held || (ply_trace_count_steps(trace) > 0 && (!tree || tree->n_columns == 0)))
    return test->has_held;
  g_autoptr(PlyMoment) end = ply_moment_new(trace, PLY_STEP_END);
  test->facts.moment = end;
  return test_step(test, PLY_STEP_END);
}

gboolean ply_condition_test(const PlyCondition *condition, const PlyMatch *match, int seat,
                            const PlyTurn *recorded, GArray *steps, GCancellable *cancellable,
                            GError **error) {
  ConditionTest test = {condition, {match->state, seat}, steps};
  gboolean decides =
      ply_state_is_playing(match->state, seat) && !match->players[seat]->agent->is_human;
  if (condition->needs == PLY_NEEDS_STATE || !decides || !isnan(evaluate(condition, &test.facts)))
    return test_step(&test, PLY_STEP_END);

  g_autoptr(PlyTrace) trace = condition->needs >= PLY_NEEDS_AUDIT ? ply_trace_new(seat) : NULL;
  g_auto(PlyDecision) decision = {0};
  if (!ply_match_decide(match, seat, recorded, trace, cancellable, &decision, error))
    return FALSE;
  if (trace)
    ply_audit(trace, match->state, &decision);
  test.facts.decision = &decision;
  test.facts.audited = trace;
  if (!trace || !isnan(evaluate(condition, &test.facts)))
    return test_step(&test, PLY_STEP_END);
  return test_steps(&test, trace);
}
