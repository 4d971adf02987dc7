/* What the files of `lookahead` share. Read lookahead.c first: it is the whole algorithm. */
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
  PLY_LOOKAHEAD_RAISE,
  PLY_LOOKAHEAD_PLAY,
} PlyLookaheadLine;

typedef struct {
  double score; /* the best of a path's steps */
  int lived;    /* ticks; the whole depth for a path that fills the board */
} PlyLookaheadValue;

/* A path is its last step and the path before that. Paths are numbered as the trace's nodes. */
typedef struct {
  PlyLookaheadValue value; /* its own at first, then that of the best path that continues it */
  guint32 parent;
  guint8 move, option; /* its last and first PlyMove */
  guint8 tick;
} PlyLookaheadPath;

G_STATIC_ASSERT(PLY_NO_MOVE <= G_MAXUINT8 && PLY_LOOKAHEAD_MAX_DEPTH <= G_MAXUINT8);

typedef struct {
  const PlyRequest *request;
  PlyTrace *trace;
  int depth;
  gboolean draws_ties, keeps_dead_ends, weighs_freedom;
  int threads;
  PlySnake *snake;
  GArray *paths;      /* PlyLookaheadPath, breadth first; the first is the root, with no move */
  guint32 frontier;   /* the paths from this one on are still to be made longer */
  guint enough_paths; /* with more than these, ply_lookahead_finish() takes over */
  guint64 nodes;
  guint8 *explored; /* by cell, when traced: whether some path has reached it */
  guint shown;      /* the drawing of the path being tried */
} PlyLookahead;

/* The algorithm: lookahead.c. To evaluate, `snake` has just moved on from a path worth `before`. */

void ply_lookahead_explore(PlyLookahead *search);
PlyLookaheadValue ply_lookahead_evaluate(const PlyLookahead *search, const PlySnake *snake,
                                         PlyLookaheadValue before);
gboolean ply_lookahead_is_better(const PlyLookahead *search, PlyLookaheadValue a,
                                 PlyLookaheadValue b);
void ply_lookahead_choose(PlyLookahead *search, PlyDecision *decision);

/* The list of paths. */

static inline PlyLookaheadPath *ply_lookahead_path(const PlyLookahead *search, guint32 path) {
  return &g_array_index(search->paths, PlyLookaheadPath, path);
}

/* Of a path short of the depth: its last move has neither collided nor filled the board. */
static inline gboolean ply_lookahead_is_open(const PlyLookaheadPath *path) {
  return path->value.lived == path->tick;
}

/* Whether the paths of one more tick are to be listed. */
static inline gboolean ply_lookahead_may_go_on(const PlyLookahead *search) {
  return search->frontier < search->paths->len && search->paths->len <= search->enough_paths &&
         !g_cancellable_is_cancelled(search->request->cancellable);
}

/* Puts `snake` at the end of an open path. */
static inline void ply_lookahead_follow(const PlyLookahead *search, PlySnake *snake, guint32 path) {
  if (path == 0) {
    ply_snake_rewind(snake);
    return;
  }
  ply_lookahead_follow(search, snake, ply_lookahead_path(search, path)->parent);
  ply_snake_make_move(snake, ply_lookahead_path(search, path)->move);
}

/* Takes the next open path that is shorter than `tick` off the frontier, and follows it. */
static inline gboolean ply_lookahead_take_path(PlyLookahead *search, int tick, guint32 *path) {
  do {
    *path = search->frontier;
    if (*path == search->paths->len || ply_lookahead_path(search, *path)->tick == tick ||
        (*path % 1024 == 1023 && g_cancellable_is_cancelled(search->request->cancellable)))
      return FALSE;
    search->frontier++;
  } while (!ply_lookahead_is_open(ply_lookahead_path(search, *path)));
  ply_lookahead_follow(search, search->snake, *path);
  return TRUE;
}

/* Lists the path that is `parent` and then `move`. It starts with its parent's value. */
static inline PlyLookaheadPath *ply_lookahead_add_path(PlyLookahead *search, guint32 parent,
                                                       PlyMove move) {
  const PlyLookaheadPath *before = ply_lookahead_path(search, parent);
  PlyLookaheadPath path = {before->value, parent, move, parent ? before->option : move,
                           before->tick + 1};
  g_array_append_val(search->paths, path);
  search->nodes++;
  return ply_lookahead_path(search, search->paths->len - 1);
}

/* Scores. */

/* The safe moves. A full board is won, so it counts as having all three. */
static inline int ply_lookahead_moves_left(const PlySnake *snake) {
  return ply_snake_is_full(snake) ? 3 : ply_snake_count_safe(snake);
}

/* The ticks that the best path lives, once the scores are raised. */
static inline int ply_lookahead_longest(const PlyLookahead *search) {
  return ply_lookahead_path(search, 0)->value.lived;
}

static inline gboolean ply_lookahead_counts(const PlyLookahead *search, PlyLookaheadValue value) {
  return search->keeps_dead_ends || value.lived == ply_lookahead_longest(search);
}

static inline double ply_lookahead_score(const PlyLookahead *search, PlyLookaheadValue value) {
  return ply_lookahead_counts(search, value) ? value.score : 0;
}

static inline PlyMove ply_lookahead_break_tie(const PlyLookahead *search,
                                              const PlyDecision *decision, PlyMoveSet tied) {
  PlyRng rng = search->request->rng;
  return search->draws_ties ? ply_decision_any_of(decision, tied, &rng)
                            : ply_decision_first_of(decision, tied);
}

/* The fast path: lookahead-fast.c. */

/* Searches on from each open path of the frontier, down to the full depth, and leaves in that path
 * the value of its best continuation. It lists no path, so it needs no memory. */
gboolean ply_lookahead_finish(PlyLookahead *search, GError **error);

/* The value of the best way to go on from where `snake` is, on a path worth `value` so far. */
PlyLookaheadValue ply_lookahead_best_from(const PlyLookahead *search, PlySnake *snake,
                                          PlyLookaheadValue value);

/* The steps: lookahead-trace.c. With no trace they do nothing. */

void ply_lookahead_trace_tick(PlyLookahead *search, int tick);
void ply_lookahead_trace_path(PlyLookahead *search, guint32 path);
void ply_lookahead_trace_collision(PlyLookahead *search, const PlyLookaheadPath *path);
void ply_lookahead_trace_move(PlyLookahead *search, const PlyLookaheadPath *path);
void ply_lookahead_trace_scores(PlyLookahead *search);
void ply_lookahead_trace_choice(PlyLookahead *search, const PlyDecision *decision);

char *ply_lookahead_explain_node(const PlyNodeQuery *query, PlyTrace *trace);
