/* Follows one cycle through every cell. A body that lies in the cycle's order, tail first, has only
 * free cells between its head and its tail, so the head may skip any of those. */
#include "games/snake/agents/hamilton/hamilton.h"

#include "games/snake/make-unmake.h"

static PlyMove roomiest_move(const PlyGrid *grid, const PlyDecision *decision);

void ply_hamilton_choose(const PlyRequest *request, gboolean takes_shortcuts,
                         PlyDecision *decision) {
  const PlyGrid *grid = ply_grid_of(request->state);
  const PlyBody *body = ply_snake_body(grid);
  int to_apple = ply_hamilton_to_apple(grid);
  int to_tail = ply_hamilton_distance(grid, body->head, body->tail);

  PlyMove aim = PLY_NO_MOVE; /* aim for the cycle's next cell */
  for (int i = 0; i < decision->n_options && aim == PLY_NO_MOVE; i++)
    if (!decision->options[i].fatal && ply_hamilton_jump(grid, decision->options[i].move) == 1)
      aim = decision->options[i].move;
  ply_hamilton_trace_next(request, aim);

  for (int i = 0; takes_shortcuts && i < decision->n_options; i++) { /* for each option */
    PlyMove move = decision->options[i].move;
    int jump = decision->options[i].fatal ? 0 : ply_hamilton_jump(grid, move);
    if (jump <= 1)
      continue;
    ply_hamilton_trace_option(request, PLY_HAMILTON_OPTION, move, aim);
    if (jump > to_apple) { /* if it skips the apple: no */
      ply_hamilton_trace_option(request, PLY_HAMILTON_APPLE, move, aim);
    } else if (to_tail - jump <= body->length + PLY_HAMILTON_SPARE_CELLS) { /* nears the tail: no */
      ply_hamilton_trace_option(request, PLY_HAMILTON_TAIL, move, aim);
    } else if ((aim == PLY_NO_MOVE || jump > ply_hamilton_jump(grid, aim)) &&
               ply_hamilton_is_in_order(grid)) { /* if it skips the most: aim for it */
      ply_hamilton_trace_option(request, PLY_HAMILTON_CUT, move, aim);
      aim = move;
    }
  }

  /* if that is fatal: seek room; play it */
  decision->turn.move = aim != PLY_NO_MOVE ? aim : roomiest_move(grid, decision);
  ply_hamilton_trace_play(request, decision, aim);
}

/* The cycle runs right along the top row, then zigzags back by rows or by columns, whichever are
 * even in number. */
static int place_of(const PlyGrid *grid, int cell) {
  int width = grid->state.width, height = grid->state.height;
  int x = ply_grid_x(grid, cell), y = ply_grid_y(grid, cell);
  if (y == 0)
    return x;
  if (height % 2 == 1)
    return width + (width - 1 - x) * (height - 1) + (x % 2 ? y - 1 : height - 1 - y);
  if (x == 0)
    return ply_snake_area(grid) - y;
  return width + (y - 1) * (width - 1) + (y % 2 ? width - 1 - x : x - 1);
}

int ply_hamilton_distance(const PlyGrid *grid, int from, int to) {
  int moves = place_of(grid, to) - place_of(grid, from);
  return moves > 0 ? moves : moves + ply_snake_area(grid);
}

gboolean ply_hamilton_is_in_order(const PlyGrid *grid) {
  const PlyBody *body = ply_snake_body(grid);
  int span = 0;
  for (int piece = body->tail; piece != body->head; piece = ply_grid_follow(grid, piece))
    span += ply_hamilton_distance(grid, piece, ply_grid_follow(grid, piece));
  return span < ply_snake_area(grid);
}

static PlyMove roomiest_move(const PlyGrid *grid, const PlyDecision *decision) {
  g_autoptr(PlySnake) snake = ply_snake_new(grid);
  PlyMove best = decision->options[0].move;
  for (int i = 1; i < decision->n_options; i++)
    if (ply_snake_count_room(snake, decision->options[i].move) > ply_snake_count_room(snake, best))
      best = decision->options[i].move;
  return best;
}
