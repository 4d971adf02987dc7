#include "lab/hunt/hunt.h"

#include "base/parallel.h"
#include "lab/players.h"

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

/* Each game has its own bot processes, and nobody at the keyboard. */
static PlyMatch *start_match(const PlyHuntPlan *plan, guint index, GError **error) {
  g_autoptr(PlyMatch) match = ply_match_copy(plan->start);
  const PlyGame *game = match->state->game;
  match->chance.seed += index;
  if (plan->is_standard) {
    PlySetup setup = ply_setup_of(match->state);
    PlyState *state = ply_state_start(&setup, match->chance.seed, error);
    if (state == NULL)
      return NULL;
    g_free(match->state);
    match->state = state;
  }
  for (int seat = 0; seat < match->state->n_players; seat++) {
    g_autoptr(PlyPlayer) unattended = ply_player_unattended(match->players[seat], game, seat);
    g_autoptr(PlyPlayer) player = ply_player_spawn(unattended, FALSE, error);
    if (player == NULL)
      return NULL;
    ply_match_set_player(match, seat, player);
  }
  return g_steal_pointer(&match);
}

static const PlyChoice no_move = {"no-move", N_("Gives no move")};

/* NULL unless a new process fails here too. A test of it accepts every move that is not fatal. */
static PlyHuntTest *find_failure(const PlyMatch *match, int seat, GCancellable *cancellable) {
  g_auto(PlyDecision) decision = {0};
  g_autoptr(GError) failure = NULL;
  ply_match_decide_move(match, seat, cancellable, &decision, &failure);
  if (!g_error_matches(failure, PLY_ERROR, PLY_ERROR_AGENT))
    return NULL;
  PlyHuntTest *test = g_new(PlyHuntTest, 1);
  *test = (PlyHuntTest){ply_match_copy(match),
                        seat,
                        PLY_NO_MOVE,
                        .diagnosis = {&no_move, .reason = g_strdup(failure->message)},
                        .seed = match->chance.seed,
                        .tick = match->state->tick};
  return test;
}

static void note_problem(HuntGame *game, const PlyMatch *match, const GError *failure) {
  if (game->problem == NULL)
    game->problem =
        g_strdup_printf(_("At tick %u of the game with seed %lu: %s"), match->state->tick,
                        (unsigned long)match->chance.seed, failure->message);
}

/* A bot that fails where every move is fatal has lost already, so one is played for it. */
static gboolean play_out(PlyTimeline *timeline, int seat, GCancellable *cancellable, HuntGame *game,
                         GError **error) {
  const PlyMatch *end = ply_timeline_end(timeline);
  while (ply_state_is_playing(end->state, seat) && ply_timeline_play(timeline, cancellable, error))
    continue;
  if (!g_error_matches(*error, PLY_ERROR, PLY_ERROR_AGENT))
    return *error == NULL;
  note_problem(game, end, *error);
  /* One that fails at once is not running at all, which needs no test to show. */
  if (end->state->tick == ply_timeline_first(timeline) ||
      ply_timeline_find_failure(timeline, end->state->tick, seat) == NULL)
    return FALSE;
  game->test = find_failure(end, seat, cancellable);
  if (ply_state_safe_moves(end->state, seat) != 0)
    return FALSE;
  g_clear_error(error);
  g_auto(PlyTick) tick = {0};
  tick.turns[seat].move = (PlyMove)g_bit_nth_lsf(ply_state_options(end->state, seat), -1);
  if (!ply_timeline_decide(timeline, 1U << seat, cancellable, &tick, error))
    return FALSE;
  ply_timeline_append(timeline, &tick);
  return TRUE;
}

static gboolean find_mistake(const PlyHuntPlan *plan, const PlyTimeline *timeline,
                             GCancellable *cancellable, HuntGame *game, GError **error) {
  PlyOutcome result = ply_timeline_end(timeline)->state->players[plan->seat].outcome;
  game->outcome = result == PLY_STALLED ? PLY_HUNT_STALLED : PLY_HUNT_NOT_LOST;
  if (result != PLY_LOST)
    return TRUE;
  PlyBlameOptions options = {plan->options.budget, cancellable};
  g_autoptr(PlyBlame) blame = ply_blame_prove(timeline, plan->seat, &options, error);
  if (blame == NULL)
    return FALSE;
  gboolean is_open = blame->result == PLY_BLAME_UNDECIDED || !blame->is_exact;
  game->outcome = is_open ? PLY_HUNT_UNPROVEN : PLY_HUNT_BLAMELESS;
  /* A test must be fair: the position alone has to show that the move loses. */
  if (blame->result != PLY_BLAME_MISTAKE || blame->needs_foresight)
    return TRUE;
  PlyHuntTest *test = ply_shrink(blame, &options, &game->outcome, error);
  if (test != NULL) {
    g_clear_pointer(&game->test, ply_hunt_test_free);
    game->test = test;
  }
  return *error == NULL;
}

static gboolean play(const PlyHuntPlan *plan, guint index, GCancellable *cancellable,
                     HuntGame *game, GError **error) {
  g_autoptr(PlyMatch) start = start_match(plan, index, error);
  if (start == NULL)
    return FALSE;
  g_autoptr(PlyTimeline) timeline = ply_timeline_new(start);
  g_autoptr(GError) problem = NULL;
  if (play_out(timeline, plan->seat, cancellable, game, &problem))
    find_mistake(plan, timeline, cancellable, game, &problem);
  if (problem != NULL && !g_error_matches(problem, PLY_ERROR, PLY_ERROR_AGENT))
    return ply_fail_with(error, g_steal_pointer(&problem));
  if (problem != NULL)
    game->outcome = PLY_HUNT_FORFEITED;
  if (problem != NULL || !ply_timeline_finish(timeline, cancellable, &problem))
    note_problem(game, ply_timeline_end(timeline), problem);
  if (game->test == NULL)
    return TRUE;
  game->outcome = PLY_HUNT_KEPT;
  /* So that the game's processes end with it. */
  for (int seat = 0; seat < start->state->n_players; seat++)
    if (start->players[seat]->agent->is_external)
      ply_match_set_player(game->test->match, seat, plan->start->players[seat]);
  return TRUE;
}

static gboolean run_game(guint index, GCancellable *cancellable, gpointer data, GError **error) {
  HuntRun *run = data;
  if (!play(run->plan, index, cancellable, &run->games[index], error))
    return FALSE;
  int done = g_atomic_int_add(&run->n_done, 1) + 1;
  ply_progress_report(run->plan->options.progress, done, run->plan->n_games);
  return TRUE;
}

static int compare_tests(gconstpointer first, gconstpointer second) {
  const PlyHuntTest *a = *(const PlyHuntTest *const *)first,
                    *b = *(const PlyHuntTest *const *)second;
  const PlyState *one = a->match->state, *other = b->match->state;
  int by_kind = strcmp(a->diagnosis.kind->name, b->diagnosis.kind->name);
  return by_kind != 0 ? by_kind : one->width * one->height - other->width * other->height;
}

static void drop_surplus(PlyHunt *hunt, int per_kind) {
  g_ptr_array_sort(hunt->tests, compare_tests);
  for (guint i = hunt->tests->len; i-- > (guint)per_kind;) {
    const PlyHuntTest *test = hunt->tests->pdata[i], *earlier = hunt->tests->pdata[i - per_kind];
    if (test->diagnosis.kind != earlier->diagnosis.kind)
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
  for (HuntGame *game = games; game < games + plan->n_games; game++) {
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
    hunt->problem =
        g_strdup_printf(ngettext("A player could not decide in %u game. %s",
                                 "A player could not decide in %u games. %s", hunt->n_failures),
                        hunt->n_failures, first_problem);
  drop_surplus(hunt, plan->per_kind);
  return hunt;
}

PlyHunt *ply_hunt(const PlyHuntPlan *plan, GError **error) {
  if (!ply_game_require_judge(plan->start->state->game, error))
    return NULL;
  if (!ply_state_is_playing(plan->start->state, plan->seat))
    return ply_fail_null(error, _("player %d is out from the start, so there is no game to play"),
                         plan->seat + 1);
  g_autofree HuntGame *games = g_new0(HuntGame, plan->n_games);
  gboolean is_whole = ply_parallel_for(plan->n_games, plan->n_jobs, run_game,
                                       &(HuntRun){plan, games}, plan->options.cancellable, error);
  g_autoptr(PlyHunt) hunt = collect(plan, games);
  if (!is_whole)
    return NULL;
  if (hunt->counts[PLY_HUNT_FORFEITED] == (guint)plan->n_games) {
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
