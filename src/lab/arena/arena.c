#include "lab/arena/arena-private.h"

#include "base/parallel.h"
#include "bots/bot.h"
#include "document/format/scenario-io.h"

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
  g_mutex_clear(&arena->lock);
}

PlyArena *ply_arena_new(const PlyArenaPlan *plan, GError **error) {
  g_autoptr(PlyArena) arena = g_atomic_rc_box_new0(PlyArena);
  g_mutex_init(&arena->lock);
  arena->swap = plan->swap;
  arena->opening = plan->opening;
  arena->n_jobs = plan->n_jobs;
  arena->keep = plan->keep;
  arena->progress = plan->progress;
  arena->lineups = ply_array_new(sizeof(PlyLineup), clear_lineup);
  arena->starts = g_ptr_array_new_with_free_func((GDestroyNotify)ply_scenario_free);
  arena->spool = ply_spool_new(MAX_SPOOL_BYTES);
  if (!ply_arena_lay_out(arena, plan, error))
    return NULL;
  arena->positions = g_new0(guint, arena->results->n_planned);
  return g_steal_pointer(&arena);
}

PlyArena *ply_arena_ref(PlyArena *arena) {
  return g_atomic_rc_box_acquire(arena);
}

void ply_arena_unref(PlyArena *arena) {
  g_atomic_rc_box_release_full(arena, clear_arena);
}

/* Shards are dealt whole batches: one seed on one board, for every row and both seatings. So each
 * gets its share of the slow rows. */
static guint batch_size(const PlyArena *arena) {
  return arena->results->rows->len * (arena->swap ? 2 : 1);
}

guint ply_arena_count_total(const PlyArena *arena) {
  const PlyResults *plan = arena->results;
  guint batches = plan->n_planned / batch_size(arena);
  return (batches + plan->n_shards - plan->shard) / plan->n_shards * batch_size(arena);
}

static guint index_of_job(const PlyArena *arena, guint job) {
  guint size = batch_size(arena);
  return (job / size * arena->results->n_shards + arena->results->shard - 1) * size + job % size;
}

guint ply_arena_count_done(PlyArena *arena) {
  g_mutex_lock(&arena->lock);
  guint done = arena->results->games->len;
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

static gboolean play_job(guint job, GCancellable *cancellable, gpointer data, GError **error) {
  PlyArena *arena = data;
  guint index = index_of_job(arena, job);
  if (find_fingerprint(arena, index, &(guint64){0}))
    return TRUE;
  g_autoptr(PlyScenario) recording = NULL;
  g_autoptr(PlyGameRecord) record = ply_arena_play(arena, index, arena->keep ? &recording : NULL,
                                                   arena->keep == PLY_KEEP_ALL, cancellable, error);
  if (!record)
    return FALSE;
  if (recording)
    keep(arena, record, recording);
  g_mutex_lock(&arena->lock);
  ply_results_add_game(arena->results, record);
  guint done = arena->positions[index] = arena->results->games->len;
  g_mutex_unlock(&arena->lock);
  ply_progress_report(arena->progress, done, ply_arena_count_total(arena));
  return TRUE;
}

gboolean ply_arena_run(PlyArena *arena, GCancellable *cancellable, GError **error) {
  return ply_parallel_for(ply_arena_count_total(arena), arena->n_jobs, play_job, arena, cancellable,
                          error);
}

static gboolean has_drawing_bot(const PlyArena *arena, const PlyGameRecord *game) {
  const PlyLineup *lineup = ply_arena_lineup(arena, game->row, game->board);
  for (int side = 0; side < game->n_sides; side++) {
    const PlyBotSpec *bot = ply_bot_get_spec(lineup->players[side]);
    if (bot && (!bot->protocol || g_str_equal(bot->protocol, PLY_BOT_JSON)))
      return TRUE;
  }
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
  ply_results_add_games(results, arena->results);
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
