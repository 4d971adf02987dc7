/* Q-learning: try moves, and nudge the value of each towards what came of it. It never reads the
 * chances of a slip, or where a move leads: it only sees what happens. */
#include "games/maze/agents/q-learning/q-learning.h"

enum { EPISODES, RATE, EPSILON, STEADY };

typedef struct {
  PlySolution *solution;
  PlyValueMap *map;
  PlyRng rng;
  double rate;
} Learner;

static PlyMove any_of(PlyMoveSet moves, PlyRng *rng) {
  for (int skipped = ply_rng_below(rng, ply_moves_count(moves)); skipped > 0; skipped--)
    moves &= moves - 1;
  return ply_first_move(moves);
}

/* Makes one ε-greedy move and learns from it. Returns where it led. */
static int try_move(Learner *learner, int cell, double *total) {
  PlySolution *solution = learner->solution;
  const PlyMdp *mdp = solution->mdp;
  PlyParamValue epsilon = solution->params.values[EPSILON];
  PlyExperience tried = {cell, .rate = learner->rate};
  tried.explores = ply_rng_below(&learner->rng, epsilon.denominator) < epsilon.number;
  tried.move =
      any_of(tried.explores ? PLY_DIRECTIONS : ply_best_moves(solution->q[cell], 0), &learner->rng);

  tried.way = ply_maze_veer(mdp->maze, tried.move, &learner->rng);
  int next = ply_maze_result(mdp->maze, cell, tried.way), prize = ply_mdp_prize(mdp, next);
  tried.reward = ply_mdp_reward(mdp, cell, tried.way);
  tried.future = prize != 0 ? prize : ply_best_value(solution->q[next]);

  double *q = &solution->q[cell][tried.move];
  tried.former = *q;
  *q += tried.rate * (tried.reward + mdp->discount * tried.future - *q);

  *total += tried.reward + prize;
  solution->updates++;
  if (learner->map != NULL)
    ply_q_learning_show_move(learner->map, solution, &tried);
  return next;
}

/* It starts anywhere, so that every cell gets its turn. Returns where it ended. */
static int play_episode(Learner *learner, double *total) {
  const PlyMdp *mdp = learner->solution->mdp;
  int cell = ply_mdp_state(mdp, ply_rng_below(&learner->rng, (int)mdp->states->len));
  if (learner->map != NULL)
    ply_q_learning_show_start(learner->map, cell, learner->rate);
  for (int left = ply_longest_episode(mdp); left > 0 && !ply_mdp_prize(mdp, cell); left--)
    cell = try_move(learner, cell, total);
  return cell;
}

/* At a constant rate the values would jump at every slip, and never converge. */
static double rate_of(const PlyParams *params, int episode) {
  return ply_param_value_real(params->values[RATE]) *
         MIN(1, (double)params->values[STEADY].number / episode);
}

static void plot_mean(GArray *curve, const double *totals, int count) {
  double mean = 0;
  for (int i = 0; i < count; i++)
    mean += totals[i] / count;
  g_array_append_val(curve, mean);
}

static gboolean solve(PlySolution *solution, PlyValueMap *map, GCancellable *cancellable,
                      GError **error) {
  const PlyMdp *mdp = solution->mdp;
  Learner learner = {solution, map, {solution->seed}};
  double totals[PLY_CURVE_EPISODES] = {0}; /* of the latest episodes, in a ring */
  for (int episode = 1; episode <= solution->params.values[EPISODES].number; episode++) {
    if (g_cancellable_set_error_if_cancelled(cancellable, error))
      return FALSE;
    double total = 0;
    learner.rate = rate_of(&solution->params, episode);
    int end = play_episode(&learner, &total);
    totals[(episode - 1) % PLY_CURVE_EPISODES] = total;
    plot_mean(solution->curve, totals, MIN(episode, PLY_CURVE_EPISODES));
    if (map != NULL && !ply_q_learning_show_end(map, solution, end, total))
      return TRUE;
  }
  for (guint i = 0; i < mdp->states->len; i++)
    solution->policy[ply_mdp_state(mdp, i)] = ply_best_moves(solution->q[ply_mdp_state(mdp, i)], 0);
  return TRUE;
}

/* It remembers the seed of its episodes, so that every tick of a walk learns the same values. */
static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  gint32 *seed = &decision->turn.memory.slots[0];
  if (*seed == 0)
    *seed = 1 + ply_rng_below(&request->rng, G_MAXINT32);
  g_autoptr(PlySolution) solution = ply_solution_find(request, solve, (guint32)*seed, error);
  if (solution == NULL)
    return FALSE;
  ply_solution_decide(solution, request, decision);
  return request->trace == NULL || ply_q_learning_explain(solution, request, decision, error);
}

static const PlyParamSpec params[] = {
    [EPISODES] = {"episodes", N_("Episodes"),
                  N_("How many trials it learns from. Each starts on a random cell"), PLY_PARAM_INT,
                  "10000", 1, 100000},
    [RATE] = {"rate", N_("Learning rate"), N_("α: how far a value moves towards each new estimate"),
              PLY_PARAM_REAL, "0.5", 0, 1},
    [EPSILON] = {"epsilon", N_("Exploration"),
                 N_("ε: the chance that a move of a trial is taken at random"), PLY_PARAM_REAL,
                 "0.3", 0, 1},
    [STEADY] =
        {"steady", N_("Steady episodes"),
         N_("How many episodes have the full rate. After twice as many it has halved, and so on"),
         PLY_PARAM_INT, "100", 1, 100000},
    PLY_MDP_PARAMS,
    {0},
};

const PlyAgent ply_q_learning_agent = {
    .name = "q-learning",
    .label = N_("Q-learning"),
    .summary = N_("Learns what every move is worth by trial and error, without knowing the rules"),
    .params = params,
    .code = ply_q_learning_code,
    .variables = ply_q_learning_variables,
    .draws_values = TRUE,
    .decide = decide,
};
