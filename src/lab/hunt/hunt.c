#include "lab/hunt/hunt.h"

#include "base/parallel.h"
#include "bots/protocol/request.h"

/* Estimates only choose where to start, so they get this share of the budget. */
#define ESTIMATE_SHARE 20

typedef struct {
  PlyHuntOutcome outcome;
  PlyHuntTest *test;
  char *problem;
} HuntGame;

typedef struct {
  const PlyHuntPlan *plan;
  HuntGame *games;
  gint n_done;
} HuntRun;

PlyHuntTest *ply_hunt_test_new(const PlyMatch *match, int seat, PlyHuntBasis basis) {
  PlyHuntTest *test = g_new(PlyHuntTest, 1);
  *test = (PlyHuntTest){ply_match_copy(match),
                        seat,
                        basis,
                        PLY_NO_MOVE,
                        {PLY_EXPECT_MOVE, seat},
                        .seed = match->chance.seed,
                        .tick = match->state->tick};
  return test;
}

void ply_hunt_test_free(PlyHuntTest *test) {
  ply_match_free(test->match);
  ply_judgement_clear(&test->judgement);
  ply_diagnosis_clear(&test->diagnosis);
  g_free(test->grounds);
  g_free(test->file);
  g_free(test);
}

static gboolean estimate(PlyBlame *blame, const PlyTimeline *timeline,
                         const PlyBlameOptions *options, GError **error) {
  PlyBlameOptions share = {options->budget / ESTIMATE_SHARE, options->cancellable};
  return blame->forecast != NULL || ply_blame_estimate(blame, timeline, &share, error);
}

static PlyHuntTest *test_loss(const PlyHuntPlan *plan, PlyBlame *blame, const PlyTimeline *timeline,
                              const PlyBlameOptions *options, PlyHuntOutcome *outcome,
                              GError **error) {
  gboolean is_open = blame->result == PLY_BLAME_UNDECIDED;
  PlyHuntTest *test = NULL;
  *outcome = is_open ? PLY_HUNT_UNPROVEN : PLY_HUNT_BLAMELESS;
  if (is_open && !estimate(blame, timeline, options, error))
    return NULL;
  /* A test must be fair: the position alone has to show that the move loses. */
  if (blame->result == PLY_BLAME_MISTAKE && !blame->needs_foresight)
    test = ply_shrink(blame, options, outcome, error);
  if (test != NULL || *error != NULL || !plan->keeps_estimates ||
      !estimate(blame, timeline, options, error))
    return test;
  return ply_test_estimate(blame, options, error);
}

static PlyHuntTest *test_ending(const PlyHuntPlan *plan, const PlyTimeline *timeline,
                                GCancellable *cancellable, PlyHuntOutcome *outcome,
                                GError **error) {
  PlyOutcome result = ply_timeline_end(timeline)->state->players[plan->series.seat].outcome;
  *outcome = result == PLY_STALLED ? PLY_HUNT_STALLED : PLY_HUNT_NOT_LOST;
  if (result != PLY_LOST && !(result == PLY_STALLED && plan->keeps_stalls))
    return NULL;
  PlyBlameOptions options = {plan->options.budget, cancellable};
  g_autoptr(PlyBlame) blame = ply_blame_prove(timeline, plan->series.seat, &options, error);
  if (blame == NULL)
    return NULL;
  return result == PLY_LOST ? test_loss(plan, blame, timeline, &options, outcome, error)
                            : ply_test_stall(blame, &options);
}

/* A bot that fails at once is not running at all, which needs no test to show. */
static PlyHuntTest *test_failure(const PlyTimeline *timeline, int seat, GCancellable *cancellable) {
  const GArray *failures = ply_timeline_failures(timeline);
  const PlyFailure *failure = failures->len > 0 ? &g_array_index(failures, PlyFailure, 0) : NULL;
  if (failure == NULL || failure->seat != seat || failure->tick == ply_timeline_first(timeline))
    return NULL;
  g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, failure->tick);
  return ply_test_failure(match, seat, cancellable);
}

/* The first default move, if the bot gives no valid answer there again. */
static PlyHuntTest *test_lapse(const PlyTimeline *timeline, int seat, GCancellable *cancellable) {
  if (!ply_protocol_find_web(ply_timeline_end(timeline)->state->game))
    return NULL;
  g_autoptr(PlyMatch) at = ply_timeline_seek(timeline, 0);
  do {
    g_autofree char *lapse = ply_lapse_at(timeline, at, seat);
    if (lapse != NULL)
      return ply_test_failure(at, seat, cancellable);
  } while (ply_timeline_replay(timeline, at));
  return NULL;
}

static gboolean play(const PlyHuntPlan *plan, guint index, GCancellable *cancellable,
                     HuntGame *result, GError **error) {
  const PlySeries *series = &plan->series;
  g_autoptr(PlySeriesGame) game = ply_series_play(series, index, cancellable, error);
  if (game == NULL)
    return FALSE;
  g_autoptr(GError) problem = NULL;
  g_autoptr(PlyHuntTest) failure = test_failure(game->timeline, series->seat, cancellable);
  if (!game->is_forfeited)
    result->test = test_lapse(game->timeline, series->seat, cancellable);
  if (!game->is_forfeited && result->test == NULL)
    result->test = test_ending(plan, game->timeline, cancellable, &result->outcome, &problem);
  if (problem != NULL && !ply_series_game_forfeit(game, problem))
    return ply_fail_with(error, g_steal_pointer(&problem));
  if (game->is_forfeited)
    result->outcome = PLY_HUNT_FORFEITED;
  else
    ply_series_game_finish(game, cancellable);
  result->problem = g_steal_pointer(&game->problem);
  if (result->test == NULL)
    result->test = g_steal_pointer(&failure);
  if (result->test == NULL)
    return TRUE;
  result->outcome = PLY_HUNT_KEPT;
  /* So that the game's processes end with it. */
  for (int seat = 0; seat < series->start->state->n_players; seat++)
    if (result->test->match->players[seat]->agent->is_external)
      ply_match_set_player(result->test->match, seat, series->start->players[seat]);
  return TRUE;
}

static gboolean run_game(guint index, GCancellable *cancellable, gpointer data, GError **error) {
  HuntRun *run = data;
  if (!play(run->plan, index, cancellable, &run->games[index], error))
    return FALSE;
  int done = g_atomic_int_add(&run->n_done, 1) + 1;
  ply_progress_report(run->plan->options.progress, done, run->plan->series.n_games);
  return TRUE;
}

static int compare_tests(gconstpointer first, gconstpointer second) {
  const PlyHuntTest *a = *(const PlyHuntTest *const *)first,
                    *b = *(const PlyHuntTest *const *)second;
  const PlyState *one = a->match->state, *other = b->match->state;
  if (a->basis != b->basis)
    return (int)a->basis - (int)b->basis;
  int by_kind = strcmp(a->diagnosis.kind->name, b->diagnosis.kind->name);
  return by_kind != 0 ? by_kind : one->width * one->height - other->width * other->height;
}

static void drop_surplus(PlyHunt *hunt, int per_kind) {
  g_ptr_array_sort(hunt->tests, compare_tests);
  for (guint i = hunt->tests->len; i-- > (guint)per_kind;) {
    const PlyHuntTest *test = hunt->tests->pdata[i], *earlier = hunt->tests->pdata[i - per_kind];
    if (test->diagnosis.kind != earlier->diagnosis.kind || test->basis != earlier->basis)
      continue;
    g_ptr_array_remove_index(hunt->tests, i);
    hunt->counts[PLY_HUNT_KEPT]--;
    hunt->counts[PLY_HUNT_SURPLUS]++;
  }
}

/* Empties `games`. */
static PlyHunt *collect(const PlyHuntPlan *plan, HuntGame *games) {
  PlyHunt *hunt = g_new0(PlyHunt, 1);
  g_autoptr(GHashTable) seen =
      g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
  g_autofree char *first_problem = NULL;
  hunt->tests = g_ptr_array_new_with_free_func((GDestroyNotify)ply_hunt_test_free);
  for (HuntGame *game = games; game < games + plan->series.n_games; game++) {
    g_autoptr(PlyHuntTest) test = game->test;
    g_autofree char *problem = game->problem;
    if (problem != NULL && hunt->n_failures++ == 0)
      first_problem = g_steal_pointer(&problem);
    if (test != NULL && !g_hash_table_add(seen, ply_state_identify(test->match->state, test->seat)))
      game->outcome = PLY_HUNT_DUPLICATE;
    else if (test != NULL)
      g_ptr_array_add(hunt->tests, g_steal_pointer(&test));
    hunt->counts[game->outcome]++;
  }
  if (first_problem != NULL)
    hunt->problem = ply_series_describe_problems(hunt->n_failures, first_problem);
  drop_surplus(hunt, plan->per_kind);
  return hunt;
}

PlyHunt *ply_hunt(const PlyHuntPlan *plan, GError **error) {
  if (!ply_series_check(&plan->series, error))
    return NULL;
  g_autofree HuntGame *games = g_new0(HuntGame, plan->series.n_games);
  gboolean is_whole = ply_parallel_for(plan->series.n_games, plan->n_jobs, run_game,
                                       &(HuntRun){plan, games}, plan->options.cancellable, error);
  g_autoptr(PlyHunt) hunt = collect(plan, games);
  if (!is_whole)
    return NULL;
  if (hunt->counts[PLY_HUNT_FORFEITED] == (guint)plan->series.n_games) {
    g_set_error_literal(error, PLY_ERROR, PLY_ERROR_AGENT, hunt->problem);
    return NULL;
  }
  return ply_hunt_write(hunt, plan->folder, error) ? g_steal_pointer(&hunt) : NULL;
}

void ply_hunt_free(PlyHunt *hunt) {
  g_ptr_array_unref(hunt->tests);
  g_free(hunt->problem);
  g_free(hunt);
}

const char *ply_hunt_basis_name(PlyHuntBasis basis) {
  static const char *const names[] = {"proven", "estimate", "stall", "failure"};
  return names[basis];
}

const PlyChoice ply_hunt_outcomes[PLY_N_HUNT_OUTCOMES] = {
    {"not_lost", N_("Not lost")},
    {"stalled", N_("Stalled")},
    {"forfeited", N_("Ended by a player that could not decide")},
    {"blameless", N_("Lost with no losing move to blame")},
    {"unproven", N_("Lost, but no mistake was proven")},
    {"flaky", N_("Lost by a mistake that does not reproduce")},
    {"duplicates", N_("Lost by a mistake that has a test already")},
    {"surplus", N_("Lost by a kind of mistake that has enough tests")},
    {"written", N_("Turned into a test")},
};
