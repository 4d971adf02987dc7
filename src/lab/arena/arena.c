#include "lab/arena/arena-private.h"

#include "base/parallel.h"
#include "bots/bot.h"
#include "document/format/scenario-io.h"
#include "lab/arena/pairing.h"

#define MAX_SPOOL_BYTES ((guint64)1 << 30)

static void clear_lineup(gpointer data) {
  PlyLineup *lineup = data;
  for (int side = 0; side < PLY_MAX_PLAYERS; side++)
    g_clear_pointer(&lineup->players[side], ply_player_unref);
}

static void clear_arena(gpointer data) {
  PlyArena *arena = data;
  g_array_unref(arena->lineups);
  ply_spool_free(arena->spool);
  g_ptr_array_unref(arena->starts);
  g_clear_pointer(&arena->results, ply_results_free);
  g_free(arena->positions);
  g_hash_table_unref(arena->seen);
  g_mutex_clear(&arena->lock);
}

/* Shards are dealt whole batches, so each gets its share of the slow rows. */
static guint count_shard(const PlyResults *plan) {
  guint size = ply_results_batch_size(plan);
  return (plan->n_planned / size + plan->n_shards - plan->shard) / plan->n_shards * size;
}

PlyArena *ply_arena_new(const PlyArenaPlan *plan, GError **error) {
  g_autoptr(PlyArena) arena = g_atomic_rc_box_new0(PlyArena);
  g_mutex_init(&arena->lock);
  arena->opening = plan->opening;
  arena->n_jobs = plan->n_jobs;
  arena->keep = plan->keep;
  arena->progress = plan->progress;
  arena->lineups = ply_array_new(sizeof(PlyLineup), clear_lineup);
  arena->starts = g_ptr_array_new_with_free_func((GDestroyNotify)ply_scenario_free);
  arena->spool = ply_spool_new(MAX_SPOOL_BYTES);
  arena->seen = ply_game_record_set_new(g_free);
  if (!ply_arena_lay_out(arena, plan, error))
    return NULL;
  arena->positions = g_new0(guint, arena->results->n_planned);
  arena->n_wanted = count_shard(arena->results);
  return g_steal_pointer(&arena);
}

PlyArena *ply_arena_ref(PlyArena *arena) {
  return g_atomic_rc_box_acquire(arena);
}

void ply_arena_unref(PlyArena *arena) {
  g_atomic_rc_box_release_full(arena, clear_arena);
}

guint ply_arena_count_total(PlyArena *arena) {
  g_mutex_lock(&arena->lock);
  guint total = arena->n_wanted;
  g_mutex_unlock(&arena->lock);
  return total;
}

static guint index_of_job(const PlyArena *arena, guint job) {
  guint size = ply_results_batch_size(arena->results);
  return (job / size * arena->results->n_shards + arena->results->shard - 1) * size + job % size;
}

guint ply_arena_count_done(PlyArena *arena) {
  g_mutex_lock(&arena->lock);
  guint done = ply_sprt_is_set(arena->results->sprt) ? arena->n_tested : arena->results->games->len;
  g_mutex_unlock(&arena->lock);
  return done;
}

/* FALSE for a game that is not finished. */
static gboolean find_fingerprint(PlyArena *arena, guint index, guint64 *fingerprint) {
  g_mutex_lock(&arena->lock);
  guint position = index < arena->results->n_planned ? arena->positions[index] : 0;
  if (position > 0)
    *fingerprint = ply_results_game(arena->results, position - 1)->fingerprint;
  g_mutex_unlock(&arena->lock);
  return position > 0;
}

/* What cannot be kept is played again when it is asked for. */
static void keep(PlyArena *arena, const PlyGameRecord *record, const PlyScenario *recording) {
  if (arena->keep == PLY_KEEP_LOST && record->sides[0].outcome != PLY_LOST)
    return;
  g_autofree char *text = ply_scenario_write(recording, NULL, NULL);
  if (text)
    ply_spool_put(arena->spool, record->index, text);
}

/* FALSE if the next batch is not finished yet. */
static gboolean test_next_batch(PlyArena *arena) {
  const PlyResults *results = arena->results;
  guint size = ply_results_batch_size(results);
  const guint *positions = &arena->positions[arena->n_tested];
  if (positions[0] == 0 || positions[size - 1] == 0)
    return FALSE;
  PlyArenaTrial trial = {ply_results_game(results, positions[0] - 1),
                         ply_results_game(results, positions[size - 1] - 1)};
  gboolean is_new = g_hash_table_add(arena->seen, g_memdup2(trial.first, sizeof *trial.first));
  is_new |= g_hash_table_add(arena->seen, g_memdup2(trial.second, sizeof *trial.second));
  arena->tested.counts[ply_trial_quarters(trial, results->game)] += is_new;
  arena->n_tested += size;
  if (ply_sprt_choose(results->sprt, &arena->tested) != PLY_SPRT_GO_ON)
    arena->n_wanted = arena->n_tested;
  return TRUE;
}

static void add_game(PlyArena *arena, const PlyGameRecord *record) {
  g_mutex_lock(&arena->lock);
  ply_results_add_game(arena->results, record);
  arena->positions[record->index] = arena->results->games->len;
  for (gboolean goes_on = ply_sprt_is_set(arena->results->sprt); goes_on;)
    goes_on = arena->n_tested < arena->n_wanted && test_next_batch(arena);
  g_mutex_unlock(&arena->lock);
}

static gboolean play_job(guint job, GCancellable *cancellable, gpointer data, GError **error) {
  PlyArena *arena = data;
  guint index = index_of_job(arena, job);
  if (job >= ply_arena_count_total(arena) || find_fingerprint(arena, index, &(guint64){0}))
    return TRUE;
  g_autoptr(PlyScenario) recording = NULL;
  g_autoptr(PlyGameRecord) record = ply_arena_play(arena, index, arena->keep ? &recording : NULL,
                                                   arena->keep == PLY_KEEP_ALL, cancellable, error);
  if (!record)
    return FALSE;
  if (recording)
    keep(arena, record, recording);
  add_game(arena, record);
  ply_progress_report(arena->progress, ply_arena_count_done(arena), ply_arena_count_total(arena));
  return TRUE;
}

gboolean ply_arena_run(PlyArena *arena, GCancellable *cancellable, GError **error) {
  return ply_parallel_for(ply_arena_count_total(arena), arena->n_jobs, play_job, arena, cancellable,
                          error);
}

static gboolean has_drawing_bot(const PlyArena *arena, const PlyGameRecord *game) {
  const PlyLineup *lineup = ply_arena_lineup(arena, game->row, game->board);
  for (int side = 0; side < game->n_sides; side++)
    if (ply_bot_can_draw(lineup->players[side]))
      return TRUE;
  return FALSE;
}

typedef struct {
  PlyArena *arena;
  const PlyResults *results;
} LostGames;

static gboolean draw_job(guint job, GCancellable *cancellable, gpointer data, GError **error) {
  const LostGames *lost = data;
  const PlyGameRecord *game = ply_results_game(lost->results, job);
  if (game->sides[0].outcome != PLY_LOST || game->is_repeat || !has_drawing_bot(lost->arena, game))
    return TRUE;
  g_autoptr(PlyScenario) recording = NULL;
  g_autoptr(PlyGameRecord) again =
      ply_arena_play(lost->arena, game->index, &recording, TRUE, cancellable, error);
  if (again && again->fingerprint == game->fingerprint)
    keep(lost->arena, game, recording);
  return again != NULL;
}

gboolean ply_arena_draw_lost(PlyArena *arena, const PlyResults *results, GCancellable *cancellable,
                             GError **error) {
  return ply_parallel_for(results->games->len, arena->n_jobs, draw_job,
                          &(LostGames){arena, results}, cancellable, error);
}

PlyResults *ply_arena_results(PlyArena *arena) {
  PlyResults *results = ply_results_copy_plan(arena->results);
  g_mutex_lock(&arena->lock);
  if (!ply_sprt_is_set(results->sprt))
    ply_results_add_games(results, arena->results);
  for (guint index = 0; index < arena->n_tested; index++)
    ply_results_add_game(results, ply_results_game(arena->results, arena->positions[index] - 1));
  g_mutex_unlock(&arena->lock);
  ply_results_settle(results);
  return results;
}

PlyScenario *ply_arena_recording(PlyArena *arena, guint index, GCancellable *cancellable,
                                 GError **error) {
  guint64 fingerprint = 0;
  if (!find_fingerprint(arena, index, &fingerprint))
    return ply_fail_null(error, _("game %u has not been played"), index + 1);
  g_autofree char *text = ply_spool_get(arena->spool, index);
  if (text)
    return ply_scenario_read(text, strlen(text), "arena", error);
  g_autoptr(PlyScenario) recording = NULL;
  g_autoptr(PlyGameRecord) again =
      ply_arena_play(arena, index, &recording, arena->keep == PLY_KEEP_ALL, cancellable, error);
  if (again && again->fingerprint != fingerprint)
    return ply_fail_null(
        error,
        _("game %u was not kept, and went another way when it was played again, as a bot or a "
          "budget in time may"),
        index + 1);
  return g_steal_pointer(&recording);
}
