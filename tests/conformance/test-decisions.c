#include "suite.h"

#include "model/audit/audit.h"

#include <math.h>

typedef void (*PositionFunc)(const PlyMatch *match, int seat, PlyRng *rng);

/* Visits a few positions of each sample, among them the last decision, where options run out. */
static void foreach_position(const Subject *subject, gboolean timed, PositionFunc visit) {
  PlyRng rng = {1};

  for (int sample = 0; sample < N_SAMPLES; sample++) {
    g_autoptr(PlyMatch) start = sample_match(subject, sample, timed);
    g_autoptr(PlyTimeline) timeline = play_out(start);
    int last = MAX((int)ply_timeline_last(timeline) - 1, 0);

    for (int tick = last; tick >= 0; tick -= 1 + last / 5) {
      g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, tick);

      for (int seat = 0; seat < match->state->n_players; seat++)
        if (ply_state_is_playing(match->state, seat))
          visit(match, seat, &rng);
    }
  }
}

static void assert_plays_its_best(const PlyDecision *decision) {
  const PlyOption *played = ply_decision_option(decision, decision->turn.move);

  if (played && !isnan(played->score))
    g_assert_true(ply_moves_have(ply_decision_top(decision), played->move));
}

static void check_move_set(const PlyState *state, int seat, const PlyDecision *decision) {
  PlyMoveSet options = 0;

  if (!state->game->move_set)
    return;
  for (int i = 0; i < decision->n_options; i++)
    options |= PLY_MOVE_BIT(decision->options[i].move);
  g_assert_cmpuint(state->game->move_set(state, seat, FALSE), ==, options);
  g_assert_cmpuint(state->game->move_set(state, seat, TRUE), ==, ply_decision_safe(decision));
}

static gboolean check_step(const PlyMoment *moment, gpointer data) {
  const PlyAgent *agent = data;

  g_assert_cmpint(moment->line, >=, 0);
  g_assert_cmpint(moment->line, <, ply_trace_get_code(moment->trace)->len);
  for (guint i = 0; i < moment->variables->len; i++) {
    const char *name = g_array_index(moment->variables, PlyVariable, i).name;

    if (!agent->variables || !g_strv_contains(agent->variables, name))
      g_error("%s does not declare its variable %s", agent->name, name);
  }
  return TRUE;
}

static void check_tree(const PlyTree *tree, const PlyState *root, PlyRng *rng) {
  for (guint32 node = 1; node < ply_tree_size(tree); node++) {
    g_assert_cmpuint(ply_tree_node(tree, node)->parent, <, node);
    g_assert_cmpint(ply_tree_node(tree, node)->seat, <, root->n_players);
    g_assert_true(ply_moves_have(root->game->moves, ply_tree_node(tree, node)->move));
  }

  const PlyProblem *problem = ply_tree_problem_from(tree, 0);
  if (problem)
    g_error("The audit accuses node %u: %s", problem->node, ply_problem_describe(problem));
  g_assert_true(tree->is_backup_known || tree->is_map);

  g_autoptr(PlyState) future = ply_tree_future(tree, ply_rng_below(rng, ply_tree_size(tree)), root);
  g_autoptr(PlyScene) scene = ply_state_describe(future, tree->seat);
  assert_drawable(scene);
}

static void check_pictures(const PlyExplanation *explanation, PlyRng *rng) {
  guint step = ply_rng_below(rng, ply_trace_count_steps(explanation->trace));
  g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
  g_autoptr(PlyScene) midway = ply_explanation_describe(explanation, moment);
  g_autoptr(PlyScene) whole = ply_explanation_describe(explanation, NULL);

  assert_drawable(midway);
  assert_drawable(whole);
}

static void check_trace(const PlyMatch *match, int seat, PlyRng *rng) {
  g_auto(PlyDecision) untraced = {0};

  if (!try_decide(match, seat, NULL, NULL, &untraced))
    return;
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, seat);
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  const char *reason = ply_trace_get_reason(explanation->trace);

  ply_test_assert_same_decision(&untraced, &explanation->decision);
  assert_plays_its_best(&untraced);
  check_move_set(match->state, seat, &untraced);
  g_assert_true(reason && *reason && g_utf8_validate(reason, -1, NULL));
  /* Wherever a reason is shown, the move stands before it already. */
  g_assert_false(g_str_has_prefix(reason, ply_move_headline(untraced.turn.move)));
  ply_trace_foreach_step(explanation->trace, check_step, (gpointer)match->players[seat]->agent);
  if (tree)
    check_tree(tree, match->state, rng);
  check_pictures(explanation, rng);
}

void test_trace_changes_nothing(gconstpointer data) {
  foreach_position(data, FALSE, check_trace);
}

/* The parent of a living node gets a score that is worse than any for the player who chooses there.
 */
static void check_planted_score(const PlyMatch *match, int seat, PlyRng *rng) {
  g_autoptr(PlyTrace) trace = ply_trace_new(seat);
  g_auto(PlyDecision) decision = {0};
  const PlyTree *tree =
      try_decide(match, seat, NULL, trace, &decision) ? ply_trace_get_tree(trace) : NULL;

  if (!tree || !tree->is_backup_known || tree->backup == PLY_BACKUP_PLAYOUTS)
    return;
  const PlyNode *child = ply_tree_node(tree, between(rng, 1, (int)ply_tree_size(tree) - 1));
  if (isnan(child->score) || child->flags & (PLY_NODE_FATAL | PLY_NODE_DEAD_END))
    return;
  ply_trace_rescore(trace, child->parent, child->seat == seat ? -1e9 : 1e9);
  ply_audit(trace, match->state, &decision);
  g_assert_cmpuint(tree->problems->len, ==, 1);
  g_assert_cmpuint(ply_tree_problem_from(tree, 0)->node, ==, child->parent);
  g_assert_cmpstr(ply_problem_name(ply_tree_problem_from(tree, 0)), ==, "wrong-backup");
}

void test_audit_finds_planted_score(gconstpointer data) {
  foreach_position(data, FALSE, check_planted_score);
}

/* Tracing slows a search, so a budget in time would buy less the second time. */
static void check_recorded(const PlyMatch *match, int seat, PlyRng *rng) {
  g_autoptr(PlyTrace) trace = ply_trace_new(seat);
  g_auto(PlyDecision) first = {0};
  g_auto(PlyDecision) again = {0};

  if (!try_decide(match, seat, NULL, NULL, &first))
    return;
  g_assert_true(try_decide(match, seat, &first.turn, trace, &again));
  ply_test_assert_same_decision(&first, &again);
}

void test_recorded_turn_repeats(gconstpointer data) {
  foreach_position(data, TRUE, check_recorded);
}

static void check_memory(const PlyMatch *match, int seat, PlyRng *rng) {
  static const gint32 values[] = {G_MININT32, -1, 0, 1, 2, 7, 1000, G_MAXINT32};
  g_autoptr(PlyMatch) confused = ply_match_copy(match);

  for (int slot = 0; slot < PLY_MEMORY_SLOTS; slot++)
    confused->memory[seat].slots[slot] = values[ply_rng_below(rng, G_N_ELEMENTS(values))];
  check_trace(confused, seat, rng);
}

void test_any_memory_is_safe(gconstpointer data) {
  foreach_position(data, FALSE, check_memory);
}
