/* What the files of `lookahead` share. lookahead.c is the algorithm, lookahead-deep.c its fast
 * path, and lookahead-trace.c and lookahead-reason.c tell what it does. */
#pragma once

#include "games/snake/agents/agents.h"
#include "games/snake/make-unmake.h"

#define PLY_LOOKAHEAD_MAX_DEPTH 40

/* The lines of the pseudo-code. */
typedef enum {
  PLY_LOOKAHEAD_TICK,
  PLY_LOOKAHEAD_PATH,
  PLY_LOOKAHEAD_ADVANCE,
  PLY_LOOKAHEAD_COLLIDE,
  PLY_LOOKAHEAD_EAT,
  PLY_LOOKAHEAD_OTHERWISE,
  PLY_LOOKAHEAD_KEEP,
  PLY_LOOKAHEAD_RISE,
  PLY_LOOKAHEAD_PLAY,
} PlyLookaheadLine;

/* What a path is worth. */
typedef struct {
  double score; /* the best of its steps */
  int lived;    /* ticks; the whole depth for a path that fills the board */
} PlyWorth;

/* A path is its last step and the path before that. Paths are numbered as the trace's nodes. */
typedef struct {
  PlyWorth best; /* its own worth at first, then that of the best path that continues it */
  guint32 parent;
  guint8 move, option; /* its last and first PlyMove */
  guint8 tick;
  guint8 is_open; /* it can go on: it neither collides nor fills the board */
} PlyPath;

typedef struct {
  const PlyRequest *request;
  PlyTrace *trace;
  int depth;
  gboolean keeps_dead_ends, weighs_freedom;
  int threads;
  PlySnake *snake;
  GArray *paths;    /* PlyPath, breadth first; the first is the empty path */
  guint32 frontier; /* the first of the longest paths listed */
  int longest;      /* the ticks that the longest-lived path lives */
  guint64 nodes;
  guint8 *explored; /* by cell, when traced: whether some path has reached it */
  guint shown;      /* 1 + the drawing of the path being tried, or 0 */
} PlyLookahead;

static inline PlyPath *ply_lookahead_path(const PlyLookahead *search, guint32 path) {
  return &g_array_index(search->paths, PlyPath, path);
}

/* What the step that `walk` has just taken scores. */
static inline double ply_lookahead_score_step(const PlyLookahead *search, const PlySnake *snake) {
  if (!ply_snake_just_ate(snake))
    return search->weighs_freedom ? ply_snake_count_safe(snake) : 1;
  int moves_left = ply_snake_is_full(snake) ? 3 : ply_snake_count_safe(snake);
  return 100.0 * (search->weighs_freedom ? moves_left : moves_left > 0) / snake->tick;
}

/* What a path that was worth `before` is worth after that step. */
static inline PlyWorth ply_lookahead_extend(const PlyLookahead *search, const PlySnake *snake,
                                            PlyWorth before) {
  double score = ply_lookahead_score_step(search, snake);
  return (PlyWorth){MAX(before.score, score),
                    ply_snake_is_full(snake) ? search->depth : snake->tick};
}

static inline gboolean ply_lookahead_prefers(const PlyLookahead *search, PlyWorth a, PlyWorth b) {
  if (a.score != b.score && (search->keeps_dead_ends || a.lived == b.lived))
    return a.score > b.score;
  return a.lived > b.lived;
}

static inline gboolean ply_lookahead_counts(const PlyLookahead *search, PlyWorth worth) {
  return search->keeps_dead_ends || worth.lived == search->longest;
}

static inline double ply_lookahead_score(const PlyLookahead *search, PlyWorth worth) {
  return ply_lookahead_counts(search, worth) ? worth.score : 0;
}

/* Puts `walk` at the end of an open path. */
void ply_lookahead_follow(const PlyLookahead *search, PlySnake *snake, guint32 path);

/* Searches on from each open path of the frontier, down to the full depth, and leaves in that path
 * the worth of its best continuation. It lists no path, so it needs no memory. */
gboolean ply_lookahead_finish(PlyLookahead *search, GError **error);

/* The worth of the best way to go on from where `walk` is, having been worth `worth` so far. */
PlyWorth ply_lookahead_best_from(const PlyLookahead *search, PlySnake *snake, PlyWorth worth);

/* The best path that starts with one option. */
typedef struct {
  PlyWorth worth;
  int length;
  int meal; /* the tick at which it eats, or 0 */
  gboolean fills_board;
  PlyMove moves[PLY_LOOKAHEAD_MAX_DEPTH];
  guint32 paths[PLY_LOOKAHEAD_MAX_DEPTH]; /* PLY_NO_NODE beyond the frontier */
} PlyBestLine;

PlyBestLine ply_lookahead_line(const PlyLookahead *search, PlyMove option);

/* These need a trace. */
void ply_lookahead_tell_tick(PlyLookahead *search, int tick);
void ply_lookahead_tell_path(PlyLookahead *search, guint32 path);
void ply_lookahead_tell_step(PlyLookahead *search, guint32 path, gboolean collides);
void ply_lookahead_tell_scores(PlyLookahead *search);
void ply_lookahead_tell_choice(PlyLookahead *search, const PlyDecision *decision);
void ply_lookahead_explain(const PlyLookahead *search, const PlyDecision *decision,
                           gboolean draws_ties);
