/* The board that Tron, Snake and the maze share: one array of cells inside a border of wall, so
 * that a collision, with the edge too, is one read. */
#pragma once

#include "model/game.h"

#define PLY_GRID_MAX_SIDE 256
#define PLY_GRID_MAX_AREA (PLY_GRID_MAX_SIDE * PLY_GRID_MAX_SIDE)
#define PLY_GRID_MAX_PLAYERS 4
G_STATIC_ASSERT(PLY_GRID_MAX_PLAYERS <= PLY_MAX_PLAYERS);

/* A cell is ground, or a player's piece with the direction of the next piece towards its head. A
 * body is thus a linked list that costs no memory of its own. From 2 to 9 it is rough ground of
 * that cost. */
typedef guint8 PlyCell;
enum {
  PLY_CELL_FREE = 0,
  PLY_CELL_WALL = 1,
  PLY_CELL_GOAL = 10,
  PLY_CELL_PIT,
  PLY_CELL_PIECE = 0x80
};

/* In a picture, indexed by PlyCell. */
#define PLY_GROUND_MARKS ".#23456789*!"

/* A piece holds its seat in two bits. */
G_STATIC_ASSERT(PLY_GRID_MAX_PLAYERS <= 1 << 2);
G_STATIC_ASSERT(PLY_CELL_PIECE >= 1 << 4 && PLY_CELL_PIECE <= G_MAXUINT8);

#define PLY_NO_CELL (-1)

typedef struct {
  int head, tail; /* cell indices; the same for a lone head */
  int length;
  PlyMove heading; /* PLY_NO_MOVE when there is none */
} PlyBody;

typedef struct {
  PlyState state;
  int stride; /* width + 2 */
  PlyBody bodies[PLY_GRID_MAX_PLAYERS];
  int apple;   /* a free cell, or PLY_NO_CELL */
  int counter; /* the game's own: Tron's cells left to fill, Snake's ticks without an apple */
  PlyCell cells[];
} PlyGrid;

/* Why a player died. A grid game's table of causes starts with PLY_GRID_CAUSES. */
enum { PLY_CAUSE_EDGE = 1, PLY_CAUSE_WALL, PLY_CAUSE_REVERSED, PLY_N_GRID_CAUSES };
#define PLY_GRID_CAUSES                                                                            \
  {"edge", N_("left the board")}, {"wall", N_("hit a wall")}, {                                    \
    "reversed", N_("turned back on itself")                                                        \
  }

/* A grid game's table of events starts with PLY_GRID_EVENTS. */
enum { PLY_EVENT_DEATH = 1 << 0 };
#define PLY_GRID_EVENTS                                                                            \
  { "death", N_("The player has just died"), PLY_ROLE_DANGER }

static inline const PlyGrid *ply_grid_of(const PlyState *state) {
  return (const PlyGrid *)state;
}

static inline int ply_grid_index(const PlyGrid *grid, int x, int y) {
  return (y + 1) * grid->stride + x + 1;
}

static inline int ply_grid_x(const PlyGrid *grid, int cell) {
  return cell % grid->stride - 1;
}

static inline int ply_grid_y(const PlyGrid *grid, int cell) {
  return cell / grid->stride - 1;
}

/* The length of `cells`, border included. */
static inline int ply_grid_n_cells(const PlyGrid *grid) {
  return grid->stride * (grid->state.height + 2);
}

static inline gboolean ply_grid_contains(const PlyGrid *grid, int x, int y) {
  return x >= 0 && y >= 0 && x < grid->state.width && y < grid->state.height;
}

static inline int ply_grid_next(const PlyGrid *grid, int cell, PlyMove move) {
  return cell + ply_move_dx(move) + ply_move_dy(move) * grid->stride;
}

/* In moves, were nothing in the way. */
static inline int ply_grid_distance(const PlyGrid *grid, int from, int to) {
  return ABS(ply_grid_x(grid, from) - ply_grid_x(grid, to)) +
         ABS(ply_grid_y(grid, from) - ply_grid_y(grid, to));
}

static inline int ply_grid_target(const PlyGrid *grid, int seat, PlyMove move) {
  return ply_grid_next(grid, grid->bodies[seat].head, move);
}

static inline gboolean ply_grid_is_free(const PlyGrid *grid, int cell) {
  return grid->cells[cell] == PLY_CELL_FREE;
}

static inline PlyCell ply_cell_piece(int seat, PlyMove towards_head) {
  return (PlyCell)(PLY_CELL_PIECE | seat << 2 | towards_head);
}

/* PLY_NO_SEAT for a free cell or a wall. */
static inline int ply_cell_owner(PlyCell cell) {
  return cell & PLY_CELL_PIECE ? (cell >> 2) & 3 : PLY_NO_SEAT;
}

/* The next piece towards the head, from any piece but the head. */
static inline int ply_grid_follow(const PlyGrid *grid, int piece) {
  return ply_grid_next(grid, piece, (PlyMove)(grid->cells[piece] & 3));
}

static inline PlyPoint ply_grid_centre(const PlyGrid *grid, int cell) {
  return (PlyPoint){(float)ply_grid_x(grid, cell) + 0.5F, (float)ply_grid_y(grid, cell) + 0.5F};
}

/* Empty, with no head placed yet. */
PlyGrid *ply_grid_new(const PlySetup *setup);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyGrid, g_free)

void ply_grid_place_head(PlyGrid *grid, int seat, int cell, PlyMove heading);
void ply_grid_grow(PlyGrid *grid, int seat, PlyMove move);
void ply_grid_drop_tail(PlyGrid *grid, int seat);
int ply_grid_count_free(const PlyGrid *grid);
/* PLY_NO_MOVE unless the cells are neighbours. */
PlyMove ply_grid_move_between(const PlyGrid *grid, int from, int to);

/* One of the grid's causes if `move` meets it, else 0. */
int ply_grid_crash_cause(const PlyGrid *grid, int seat, PlyMove move);

/* For a game's table. */
int ply_grid_options(const PlyState *state, int seat, PlyMove moves[PLY_N_MOVES]);
PlyPoint ply_grid_locate(const PlyState *state, int seat, PlyMove move);
double ply_grid_watch_length(const PlyState *state, int seat);
double ply_grid_watch_free(const PlyState *state, int seat);
