/* Many seeded games on all cores. Plan on one thread, run on any, and watch from any other:
 *
 *   PlyArena *arena = ply_arena_new(plan, error);
 *   ply_arena_run(arena, cancellable, error);          // on a worker
 *   PlyResults *so_far = ply_arena_results(arena);     // at any time
 *   ply_arena_recording(arena, ply_results_game(so_far, n)->index, cancellable, error);
 */
#pragma once

#include "lab/arena/plan.h"
#include "lab/arena/results.h"

typedef struct PlyArena PlyArena;

/* The plan is not needed afterwards. */
PlyArena *ply_arena_new(const PlyArenaPlan *plan, GError **error);
PlyArena *ply_arena_ref(PlyArena *arena);
void ply_arena_unref(PlyArena *arena);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyArena, ply_arena_unref)

/* A player that cannot decide (PLY_ERROR_AGENT) forfeits that game. Any other error, or
 * cancelling, stops the run and keeps the finished games; running again plays the rest. One thread
 * at a time may run an arena, while any may call the functions below. */
gboolean ply_arena_run(PlyArena *arena, GCancellable *cancellable, GError **error);

/* Plays again each distinct game of `results` that side 1 lost, this time with its bots' drawings,
 * and keeps that recording if it is the very same game. No result changes. */
gboolean ply_arena_draw_lost(PlyArena *arena, const PlyResults *results, GCancellable *cancellable,
                             GError **error);

/* Of this shard. Once a sequential test decides, the total falls to the games that it took. */
guint ply_arena_count_done(PlyArena *arena);
guint ply_arena_count_total(PlyArena *arena);

/* A copy of the results so far. */
PlyResults *ply_arena_results(PlyArena *arena);

/* Exactly the finished game with this index, opening at side 1's seat. A game that was not kept is
 * played again, which may take long, and is refused if it then goes another way. */
PlyScenario *ply_arena_recording(PlyArena *arena, guint index, GCancellable *cancellable,
                                 GError **error);

/* One tick of a random opening that decides nothing. FALSE if none is found. */
gboolean ply_arena_draw_opening(const PlyMatch *match, guint64 seed, PlyTick *tick);
