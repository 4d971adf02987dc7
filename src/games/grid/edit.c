#include "games/grid/edit.h"

int ply_stroke_cell(const PlyGrid *grid, const PlyStroke *stroke, guint point) {
  int x = CLAMP((int)stroke->points[point].x, 0, grid->state.width - 1);
  int y = CLAMP((int)stroke->points[point].y, 0, grid->state.height - 1);
  return ply_grid_index(grid, x, y);
}

static gboolean refuse_taken(const PlyGrid *grid, int cell, GError **error) {
  int x = ply_grid_x(grid, cell);
  int y = ply_grid_y(grid, cell);
  int owner = ply_cell_owner(grid->cells[cell]);
  if (owner != PLY_NO_SEAT)
    return ply_fail(error, _("Player %d is on %d,%d, and a cell holds one thing."), owner + 1, x,
                    y);
  if (cell == grid->apple)
    return ply_fail(error, _("The apple is on %d,%d; move it first."), x, y);
  return ply_fail(error, _("There is a wall on %d,%d; erase it first."), x, y);
}

gboolean ply_grid_paint_walls(PlyGrid *grid, const PlyStroke *stroke, GError **error) {
  for (guint i = 0; i < stroke->n_points; i++) {
    int cell = ply_stroke_cell(grid, stroke, i);
    if (cell == grid->apple || ply_cell_owner(grid->cells[cell]) != PLY_NO_SEAT)
      return refuse_taken(grid, cell, error);
    grid->cells[cell] = PLY_CELL_WALL;
  }
  return TRUE;
}

static void remove_body(PlyGrid *grid, int seat) {
  while (grid->bodies[seat].length > 1)
    ply_grid_drop_tail(grid, seat);
  if (grid->bodies[seat].length == 1)
    grid->cells[grid->bodies[seat].head] = PLY_CELL_FREE;
  grid->bodies[seat] = (PlyBody){PLY_NO_CELL, PLY_NO_CELL, 0, PLY_NO_MOVE};
}

gboolean ply_grid_erase(PlyGrid *grid, const PlyStroke *stroke, GError **error) {
  for (guint i = 0; i < stroke->n_points; i++) {
    int cell = ply_stroke_cell(grid, stroke, i);
    int seat = ply_cell_owner(grid->cells[cell]);
    if (seat == PLY_NO_SEAT) {
      grid->cells[cell] = PLY_CELL_FREE;
    } else if (cell != grid->bodies[seat].head) {
      while (!ply_grid_is_free(grid, cell))
        ply_grid_drop_tail(grid, seat);
    } else if (seat == grid->state.n_players - 1 && seat >= grid->state.game->min_players) {
      remove_body(grid, seat);
      grid->state.n_players--;
    } else {
      return ply_fail(error, _("Player %d needs its head; draw it elsewhere to move it."),
                      seat + 1);
    }
  }
  return TRUE;
}

/* The cells of the body as it will be, tail first. */
static GArray *plan_body(const PlyGrid *grid, const PlyStroke *stroke) {
  const PlyBody *body = &grid->bodies[stroke->seat];
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(int));
  if (ply_stroke_cell(grid, stroke, 0) == body->head)
    for (int piece = body->tail; piece != body->head; piece = ply_grid_follow(grid, piece))
      g_array_append_val(cells, piece);
  for (guint i = 0; i < stroke->n_points; i++) {
    int cell = ply_stroke_cell(grid, stroke, i);
    if (cells->len >= 2 && cell == g_array_index(cells, int, cells->len - 2))
      g_array_set_size(cells, cells->len - 1);
    else if (cells->len == 0 || cell != g_array_index(cells, int, cells->len - 1))
      g_array_append_val(cells, cell);
  }
  return cells;
}

gboolean ply_grid_draw_body(PlyGrid *grid, const PlyStroke *stroke, GError **error) {
  int seat = stroke->seat;
  if (seat > grid->state.n_players || seat >= grid->state.game->max_players)
    return ply_fail(error, _("There is no player %d to draw."), seat + 1);
  g_autoptr(GArray) cells = plan_body(grid, stroke);
  remove_body(grid, seat);
  grid->state.n_players = MAX(grid->state.n_players, seat + 1);
  for (guint i = 0; i < cells->len; i++) {
    int cell = g_array_index(cells, int, i);
    if (!ply_grid_is_free(grid, cell))
      return refuse_taken(grid, cell, error);
    if (cell == grid->apple)
      grid->apple = PLY_NO_CELL;
    PlyMove move = ply_grid_move_between(grid, grid->bodies[seat].head, cell);
    if (i == 0)
      ply_grid_place_head(grid, seat, cell, PLY_NO_MOVE);
    else if (move != PLY_NO_MOVE)
      ply_grid_grow(grid, seat, move);
    else
      return ply_fail(error, _("Each piece must touch the one before it."));
  }
  return TRUE;
}

/* PLY_NO_CELL if it falls off. */
static int same_cell(const PlyGrid *from, int cell, const PlyGrid *to) {
  int x = ply_grid_x(from, cell);
  int y = ply_grid_y(from, cell);
  gboolean on_both = ply_grid_contains(from, x, y) && ply_grid_contains(to, x, y);
  return on_both ? ply_grid_index(to, x, y) : PLY_NO_CELL;
}

PlyGrid *ply_grid_reshape(const PlyGrid *grid, const PlySetup *setup, GError **error) {
  if (!ply_setup_validate(setup, error))
    return NULL;
  g_autoptr(PlyGrid) result = ply_grid_new(setup);
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++) {
    int kept = same_cell(grid, cell, result);
    int owner = ply_cell_owner(grid->cells[cell]);
    if (kept != PLY_NO_CELL)
      result->cells[kept] = grid->cells[cell];
    else if (owner != PLY_NO_SEAT)
      return ply_fail_null(error, _("Player %d is on %d,%d, outside that size; move it first."),
                           owner + 1, ply_grid_x(grid, cell), ply_grid_y(grid, cell));
  }
  for (int seat = 0; seat < grid->state.n_players; seat++) {
    const PlyBody *body = &grid->bodies[seat];
    result->bodies[seat] =
        (PlyBody){same_cell(grid, body->head, result), same_cell(grid, body->tail, result),
                  body->length, body->heading};
    result->state.players[seat] = grid->state.players[seat];
  }
  result->apple = grid->apple != PLY_NO_CELL ? same_cell(grid, grid->apple, result) : PLY_NO_CELL;
  result->counter = grid->counter;
  result->state.n_players = grid->state.n_players;
  result->state.tick = grid->state.tick;
  return g_steal_pointer(&result);
}
