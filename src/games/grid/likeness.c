#include "games/grid/likeness.h"

static guint8 portray_cell(const PlyGrid *grid, int cell, int seat, gboolean bodies_move) {
  int owner = ply_cell_owner(grid->cells[cell]);
  if (ply_grid_is_free(grid, cell))
    return cell == grid->apple ? '*' : '.';
  if (owner == PLY_NO_SEAT)
    return '#';
  if (cell == grid->bodies[owner].head && grid->state.players[owner].outcome != PLY_LOST)
    return owner == seat ? '1' : '2';
  return bodies_move ? 'o' : '#';
}

/* The symmetry's three bits mirror left and right, mirror top and bottom, and swap the axes. */
G_STATIC_ASSERT(PLY_GRID_SYMMETRIES == 1 << 3);
int ply_symmetry_place(const PlyState *state, int x, int y, int symmetry) {
  x = symmetry & 1 ? state->width - 1 - x : x;
  y = symmetry & 2 ? state->height - 1 - y : y;
  return symmetry & 4 ? x * state->height + y : y * state->width + x;
}

static guint32 place_of(const PlyGrid *grid, int cell, int symmetry) {
  return ply_symmetry_place(&grid->state, ply_grid_x(grid, cell), ply_grid_y(grid, cell), symmetry);
}

void ply_grid_portray(const PlyGrid *grid, int seat, int symmetry, gboolean bodies_move,
                      GByteArray *portrait) {
  guint32 width = symmetry & 4 ? grid->state.height : grid->state.width;
  g_byte_array_append(portrait, (const guint8 *)&width, sizeof width);
  guint start = portrait->len;
  g_byte_array_set_size(portrait, start + grid->state.width * grid->state.height);
  for (int y = 0; y < grid->state.height; y++) {
    for (int x = 0; x < grid->state.width; x++) {
      int cell = ply_grid_index(grid, x, y);
      portrait->data[start + place_of(grid, cell, symmetry)] =
          portray_cell(grid, cell, seat, bodies_move);
    }
  }
  const PlyBody *body = &grid->bodies[seat];
  for (int piece = body->tail; bodies_move && piece != body->head;
       piece = ply_grid_follow(grid, piece)) {
    guint32 place = place_of(grid, piece, symmetry);
    g_byte_array_append(portrait, (const guint8 *)&place, sizeof place);
  }
}

int ply_grid_count_cuts(const PlyState *state) {
  return state->width + state->height + 1;
}

/* Where a cell goes when a line is taken out; columns are numbered before rows. */
static int shift(const PlyGrid *from, const PlyGrid *to, int line, int cell) {
  int x = ply_grid_x(from, cell), y = ply_grid_y(from, cell);
  int row = line - from->state.width;
  if (row < 0)
    return x == line ? PLY_NO_CELL : ply_grid_index(to, x - (x > line), y);
  return y == row ? PLY_NO_CELL : ply_grid_index(to, x, y - (y > row));
}

static void carry_body(const PlyGrid *from, PlyGrid *to, int line, int seat) {
  const PlyBody *body = &from->bodies[seat];
  g_autofree int *pieces = g_new(int, body->length);
  int count = 0;
  for (int i = 0, piece = body->tail; i < body->length; i++, piece = ply_grid_follow(from, piece)) {
    int cell = shift(from, to, line, piece);
    if (cell == PLY_NO_CELL)
      continue;
    if (count > 0 && ply_grid_move_between(to, pieces[count - 1], cell) == PLY_NO_MOVE)
      count = 0;
    pieces[count++] = cell;
  }
  if (count > 0)
    ply_grid_place_head(to, seat, pieces[0], PLY_NO_MOVE);
  for (int i = 1; i < count; i++)
    ply_grid_grow(to, seat, ply_grid_move_between(to, pieces[i - 1], pieces[i]));
}

PlyGrid *ply_grid_remove_line(const PlyGrid *grid, int line, PlyCell rubble) {
  PlySetup setup = ply_setup_of(&grid->state);
  int *side = line < setup.width ? &setup.width : &setup.height;
  if (--*side == 0)
    return NULL;
  g_autoptr(PlyGrid) smaller = ply_grid_new(&setup);
  for (int y = 0; y < grid->state.height; y++) {
    for (int x = 0; x < grid->state.width; x++) {
      int cell = ply_grid_index(grid, x, y), target = shift(grid, smaller, line, cell);
      if (target != PLY_NO_CELL)
        smaller->cells[target] = grid->cells[cell] & PLY_CELL_PIECE ? rubble : grid->cells[cell];
      if (cell == grid->apple && target == PLY_NO_CELL)
        return NULL;
      if (cell == grid->apple)
        smaller->apple = target;
    }
  }
  for (int seat = 0; seat < setup.n_players; seat++) {
    if (shift(grid, smaller, line, grid->bodies[seat].head) == PLY_NO_CELL)
      return NULL;
    carry_body(grid, smaller, line, seat);
    smaller->state.players[seat] = grid->state.players[seat];
  }
  smaller->state.tick = grid->state.tick;
  return g_steal_pointer(&smaller);
}
