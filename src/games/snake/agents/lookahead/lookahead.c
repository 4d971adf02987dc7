/* Tries every path for some ticks, and plays the first move of the best one that stays alive.
 * The ticks that nobody watches are left to lookahead-fast.c, which finds the same values. */
#include "games/snake/agents/lookahead/lookahead.h"

/* Breadth first: each tick makes every living path one move longer, in every way. */
void ply_lookahead_explore(PlyLookahead *search) {
  PlySnake *snake = search->snake;
  for (int tick = 1; tick <= search->depth && ply_lookahead_may_go_on(search); tick++) {
    ply_lookahead_trace_tick(search, tick);
    for (guint32 parent; ply_lookahead_take_path(search, tick, &parent);) { /* for each path */
      ply_lookahead_trace_path(search, parent);
      PlyMove moves[4];
      for (int i = 0, count = ply_snake_options(snake, moves); i < count; i++) { /* for each move */
        PlyLookaheadPath *path = ply_lookahead_add_path(search, parent, moves[i]);
        if (ply_snake_collides(snake, moves[i])) { /* if it collides: score 0, end it */
          ply_lookahead_trace_collision(search, path);
          continue;
        }
        ply_snake_make_move(snake, moves[i]); /* advance head and tail */
        path->value = ply_lookahead_evaluate(search, snake, path->value);
        ply_lookahead_trace_move(search, path);
        ply_snake_unmake_move(snake);
      }
    }
  }
}

/* A path scores the best of its steps. */
PlyLookaheadValue ply_lookahead_evaluate(const PlyLookahead *search, const PlySnake *snake,
                                         PlyLookaheadValue before) {
  int weight = search->weighs_freedom ? ply_lookahead_moves_left(snake) : 1;
  double score;
  if (ply_snake_just_ate(snake)) /* if it eats: score 100 / tick, or 0 if it is then trapped */
    score = ply_lookahead_moves_left(snake) > 0 ? 100.0 * weight / snake->tick : 0;
  else /* otherwise: score 1 */
    score = weight;
  return (PlyLookaheadValue){.score = MAX(before.score, score),
                             .lived = ply_snake_is_full(snake) ? search->depth : snake->tick};
}

/* Keep the paths that live longest: a higher score only counts between equally long lives. */
gboolean ply_lookahead_is_better(const PlyLookahead *search, PlyLookaheadValue a,
                                 PlyLookaheadValue b) {
  if (a.score != b.score && (a.lived == b.lived || search->keeps_dead_ends))
    return a.score > b.score;
  return a.lived > b.lived;
}

/* Raise the best scores to the root, deepest first, and play the best path's first move. */
void ply_lookahead_choose(PlyLookahead *search, PlyDecision *decision) {
  PlyLookaheadPath *paths = ply_lookahead_path(search, 0);
  for (guint32 i = search->paths->len - 1; i > 0; i--)
    if (ply_lookahead_is_better(search, paths[i].value, paths[paths[i].parent].value))
      paths[paths[i].parent].value = paths[i].value;
  ply_lookahead_trace_scores(search);
  for (int i = 0; i < decision->n_options; i++) /* the root's children are the options */
    decision->options[i].score = ply_lookahead_score(search, paths[1 + i].value);
  decision->turn.move = ply_lookahead_break_tie(search, decision, ply_decision_top(decision));
  ply_lookahead_trace_choice(search, decision);
}
