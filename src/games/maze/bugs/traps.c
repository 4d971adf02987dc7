/* Mazes in which a mistake shows at the first move. Rough ground tempts a search that misjudges
 * costs, walls tempt one that trusts h, and open ground gives many ways to one cell. */
#include "games/grid/scatter.h"
#include "games/maze/bugs/bugs.h"
#include "games/maze/rules.h"

#define DRAWINGS_FROM 2 /* the first size that is as large as a drawing */
#define DRAWING_ODDS 3

static const struct {
  int width, height;
} sizes[PLY_MAZE_N_TRAP_SIZES] = {{3, 2}, {3, 3}, {4, 3}, {5, 3}, {5, 4}, {6, 5}};

typedef struct {
  int walls, rough; /* of every 100 cells */
  int dearest;
  gboolean has_marsh, has_moat;
} Ground;

static const Ground grounds[] = {
    {5},
    {25, 10, 9},
    {5, 60, 9},
    {5, 80, 4},
    {0, .has_marsh = TRUE},
    {10, 10, 3, .has_marsh = TRUE},
    {0, 40, 2, .has_moat = TRUE},
};

static void lay_ground(PlyGrid *maze, const Ground *ground, PlyRng *rng) {
  for (int cell = 0; cell < ply_grid_n_cells(maze); cell++) {
    if (!ply_grid_is_free(maze, cell))
      continue;
    int lot = ply_rng_below(rng, 100) - ground->walls;
    if (lot < 0)
      maze->cells[cell] = PLY_CELL_WALL;
    else if (lot < ground->rough)
      maze->cells[cell] = (PlyCell)(2 + ply_rng_below(rng, ground->dearest - 1));
  }
}

static int count_exits(const PlyGrid *maze, int cell) {
  int count = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    count += ply_maze_is_open(maze, ply_grid_next(maze, cell, move));
  return count;
}

/* Rough ground across every straight way, which costs a little more than going round. A search
 * that trusts h too much goes through it. */
static void lay_marsh(PlyGrid *maze, int start, int goal, PlyRng *rng) {
  int length = ply_grid_distance(maze, start, goal), away = 1 + ply_rng_below(rng, length - 1);
  PlyCell cost = (PlyCell)(4 + ply_rng_below(rng, 2));
  for (int cell = 0; cell < ply_grid_n_cells(maze); cell++)
    if (!ply_maze_is_wall(maze, cell) && ply_grid_distance(maze, start, cell) == away &&
        ply_grid_distance(maze, cell, goal) == length - away)
      maze->cells[cell] = cost;
}

/* Dear ground all round the goal. A search exhausts the rest first, stale entries and all. */
static void lay_moat(PlyGrid *maze, int goal, PlyRng *rng) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int cell = ply_grid_next(maze, goal, move);
    if (!ply_maze_is_wall(maze, cell))
      maze->cells[cell] = (PlyCell)(6 + ply_rng_below(rng, 4));
  }
}

static PlyState *draw_at_random(const PlyGame *game, int size, PlyRng *rng) {
  g_autoptr(PlyGrid) empty = ply_grid_new_sized(game, sizes[size].width, sizes[size].height);
  const Ground *ground = &grounds[ply_rng_below(rng, G_N_ELEMENTS(grounds))];
  for (;;) {
    int start = ply_grid_draw_free_cell(empty, rng), goal = ply_grid_draw_free_cell(empty, rng);
    if (ply_grid_distance(empty, start, goal) < MAX(2, empty->state.width - 3))
      continue;
    g_autoptr(PlyGrid) maze = (PlyGrid *)ply_state_copy(&empty->state);
    lay_ground(maze, ground, rng);
    if (ground->has_marsh)
      lay_marsh(maze, start, goal, rng);
    if (ground->has_moat)
      lay_moat(maze, goal, rng);
    maze->cells[start] = PLY_CELL_FREE;
    maze->cells[goal] = PLY_CELL_GOAL;
    ply_maze_place_walker(maze, start);
    if (ply_maze_has_way_out(maze) && count_exits(maze, start) > 1)
      return (PlyState *)g_steal_pointer(&maze);
  }
}

/* Traps that chance seldom lays. */
static const char *const drawings[][5] = {
    /* The first way found to a cell is not the cheapest. */
    {"13#*", "2...", "2.4."},
    /* The entry that a cheaper way replaces has its turn before the goal. */
    {".7*8", "2272", "..21"},
    {"12.9*", "...#9"},
    /* Going round saves only 1, which the least weight on h hides. */
    {"1..6*", ".###.", "....."},
    /* It saves so much that only a search blind to costs goes straight. */
    {"199*", "...."},
    /* The way that looks nearest is the longer. */
    {"#....", "*#.#.", "...#1", "....."},
    {".1..#", ".##..", ".###.", "..*.."},
    /* It leads into a room with no other door. */
    {".....", ".###.", "1..#*", "#..##"},
};

static PlyState *copy_drawing(const PlyGame *game, const char *const *rows, PlyRng *rng) {
  PlySymmetry symmetry = ply_symmetry_draw(rng);
  PlyGrid *maze = ply_symmetry_new_grid(symmetry, game, (int)strlen(rows[0]),
                                        (int)g_strv_length((char **)rows));
  const char *marks = PLY_GROUND_MARKS;
  int start = 0;
  for (int y = 0; rows[y]; y++)
    for (int x = 0; rows[y][x]; x++) {
      int cell = ply_symmetry_cell(symmetry, maze, x, y);
      if (rows[y][x] == '1')
        start = cell;
      else
        maze->cells[cell] = (PlyCell)(strchr(marks, rows[y][x]) - marks);
    }
  ply_maze_place_walker(maze, start);
  return &maze->state;
}

PlyState *ply_maze_draw_trap(const PlyGame *game, const PlyParams *params, int size, PlyRng *rng,
                             int *seat) {
  *seat = 0;
  if (size >= DRAWINGS_FROM && ply_rng_below(rng, DRAWING_ODDS) == 0)
    return copy_drawing(game, drawings[ply_rng_below(rng, G_N_ELEMENTS(drawings))], rng);
  return draw_at_random(game, size, rng);
}
