#include "games/grid/maze.h"

#include "games/grid/shapes.h"

#define NO_WAY (G_MININT / 2)

/* A cell on the stack of the search for cut cells, with the part of its chamber found so far. A
 * chamber is a set of cells that no single cell splits. Colours are those of a chessboard. */
struct PlyChamber {
  int cell;
  int next_move;
  guint32 earliest; /* the earliest visit that this part touches */
  int counts[2];    /* of its cells, by colour */
  int beyond[2];    /* the most moves left after leaving it from a cell of each colour */
  int onward;       /* the most moves in the chambers that hang from this very cell */
};

/* A cell of the path being tried, with the ways on from it, best first. */
struct PlyFork {
  int cell;
  guint8 moves[4];
  guint8 count, next;
};

PlyMaze *ply_maze_new(const PlyGrid *grid, PlyEffort *effort) {
  int n_cells = ply_grid_n_cells(grid);
  PlyMaze *maze = g_new(PlyMaze, 1);
  *maze = (PlyMaze){.blocked = g_malloc(n_cells),
                    .n_cells = n_cells,
                    .offsets = {-grid->stride, 1, grid->stride, -1},
                    .effort = effort,
                    .queue = g_new(int, n_cells),
                    .path = g_malloc(n_cells),
                    .visits = g_new0(guint32, n_cells),
                    .chambers = g_new(PlyChamber, n_cells),
                    .forks = g_new(PlyFork, n_cells)};
  for (int cell = 0; cell < n_cells; cell++)
    maze->blocked[cell] = !ply_grid_is_free(grid, cell);
  effort->spent += n_cells;
  return maze;
}

void ply_maze_free(PlyMaze *maze) {
  g_free(maze->blocked);
  g_free(maze->queue);
  g_free(maze->path);
  g_free(maze->visits);
  g_free(maze->chambers);
  g_free(maze->forks);
  g_free(maze);
}

int ply_maze_spread(PlyMaze *maze, const int *heads, int n_heads, int *distances) {
  const guint8 *blocked = maze->blocked;
  int *queue = maze->queue;
  int stride = maze->offsets[PLY_DOWN];
  int count = 0;
  for (int cell = maze->n_cells - 1; cell >= 0; cell--)
    distances[cell] = PLY_MAZE_FAR;
  for (; count < n_heads; count++)
    distances[queue[count] = heads[count]] = 0;
  for (int front = 0; front < count; front++) {
    int cell = queue[front], distance = distances[cell] + 1;
    const int around[] = {cell - stride, cell + 1, cell + stride, cell - 1};
    for (int i = 0; i < 4; i++)
      if (!blocked[around[i]] && distances[around[i]] == PLY_MAZE_FAR)
        distances[queue[count++] = around[i]] = distance;
  }
  maze->effort->spent += count + maze->n_cells / 16;
  return count;
}

int ply_maze_count_exits(const PlyMaze *maze, int cell) {
  const guint8 *at = maze->blocked + cell;
  int stride = maze->offsets[PLY_DOWN];
  return 4 - at[-stride] - at[1] - at[stride] - at[-1];
}

gboolean ply_maze_may_split(const PlyMaze *maze, int cell) {
  const guint8 *at = maze->blocked + cell;
  int groups = ply_maze_count_exits(maze, cell);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int ahead = maze->offsets[move], aside = maze->offsets[ply_move_turn(move, 1)];
    groups -= !(at[ahead] | at[aside] | at[ahead + aside]);
  }
  return groups > 1;
}

/* A path changes colour at each move, so the scarcer colour limits it. */
static int cross_chamber(const PlyChamber *chamber, int door_colour) {
  int same = chamber->counts[door_colour], other = chamber->counts[!door_colour];
  int ending_on_other = MIN(2 * other - 1, 2 * same + 1) + chamber->beyond[!door_colour];
  int ending_on_same = 2 * MIN(other, same) + chamber->beyond[door_colour];
  return MAX(ending_on_other, ending_on_same);
}

static void leave_cell(const PlyMaze *maze, PlyChamber *part, int colour) {
  PlyChamber *parent = part - 1;
  part->counts[colour]++;
  part->beyond[colour] = MAX(part->beyond[colour], part->onward);
  if (part->earliest >= maze->visits[parent->cell]) {
    int moves = cross_chamber(part, !colour);
    parent->onward = MAX(parent->onward, moves);
    return;
  }
  parent->earliest = MIN(parent->earliest, part->earliest);
  for (int i = 0; i < 2; i++) {
    parent->counts[i] += part->counts[i];
    parent->beyond[i] = MAX(parent->beyond[i], part->beyond[i]);
  }
}

static PlyChamber enter_cell(PlyMaze *maze, int cell) {
  maze->visits[cell] = ++maze->clock;
  return (PlyChamber){.cell = cell, .earliest = maze->clock, .beyond = {NO_WAY, NO_WAY}};
}

/* A path that leaves a chamber by a cut cell never comes back, so it crosses one chain of them. */
int ply_maze_bound(PlyMaze *maze, int head) {
  guint32 start = maze->clock;
  guint8 was_blocked = maze->blocked[head];
  PlyChamber *top = maze->chambers;
  maze->blocked[head] = FALSE;
  *top = enter_cell(maze, head);
  while (top > maze->chambers || top->next_move < 4) {
    if (top->next_move == 4) {
      leave_cell(maze, top, (int)(top - maze->chambers) & 1);
      top--;
      continue;
    }
    int next = top->cell + maze->offsets[top->next_move++];
    if (maze->blocked[next])
      continue;
    if (maze->visits[next] > start)
      top->earliest = MIN(top->earliest, maze->visits[next]);
    else
      *++top = enter_cell(maze, next);
  }
  maze->blocked[head] = was_blocked;
  maze->effort->spent += 2 * (guint64)(maze->clock - start);
  return top->onward;
}

/* Hugs the walls, since that leaves the rest in one piece. Where it matters, the bound ranks the
 * ways first, and drops those that cannot give `needed` moves. */
static void list_ways(PlyMaze *maze, PlyFork *fork, int needed, gboolean is_careful) {
  int ranks[4];
  gboolean weighs = ply_maze_count_exits(maze, fork->cell) > 1 &&
                    (is_careful || ply_maze_may_split(maze, fork->cell));
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = fork->cell + maze->offsets[move];
    if (maze->blocked[next])
      continue;
    int most = weighs ? 1 + ply_maze_bound(maze, next) : 0;
    if (weighs && most < needed)
      continue;
    int rank =
        16 * most - 2 * ply_maze_count_exits(maze, next) - 7 * ply_maze_may_split(maze, next);
    int place = fork->count++;
    for (; place > 0 && ranks[place - 1] < rank; place--) {
      ranks[place] = ranks[place - 1];
      fork->moves[place] = fork->moves[place - 1];
    }
    ranks[place] = rank;
    fork->moves[place] = move;
  }
  maze->effort->spent += 4;
}

int ply_maze_fill(PlyMaze *maze, int head, int least, int enough, guint64 nodes) {
  guint64 limit = maze->effort->spent + nodes;
  gboolean has_failed = FALSE;
  int length = 0, result = PLY_FILL_IMPOSSIBLE;
  maze->forks[0] = (PlyFork){head};
  list_ways(maze, maze->forks, least, FALSE);
  while (length > 0 || least == 0 || maze->forks[0].next < maze->forks[0].count) {
    PlyFork *fork = &maze->forks[length];
    gboolean is_stuck = fork->next == fork->count;
    gboolean is_late = maze->effort->spent > limit || ply_effort_is_over(maze->effort);
    if (length >= enough || is_late || (is_stuck && length >= least)) {
      result = length >= least ? length : PLY_FILL_GAVE_UP;
      break;
    }
    if (is_stuck) {
      has_failed = TRUE;
      maze->blocked[maze->forks[length--].cell] = FALSE;
      continue;
    }
    maze->path[length++] = fork->moves[fork->next];
    fork[1] = (PlyFork){fork->cell + maze->offsets[fork->moves[fork->next++]]};
    maze->blocked[fork[1].cell] = TRUE;
    list_ways(maze, fork + 1, least - length, has_failed);
  }
  for (; length > 0; length--)
    maze->blocked[maze->forks[length].cell] = FALSE;
  return result;
}

int ply_maze_count_room(PlyMaze *maze, int cell) {
  g_autofree int *distances = g_new(int, maze->n_cells);
  return maze->blocked[cell] ? 0 : ply_maze_spread(maze, &cell, 1, distances);
}

void ply_maze_mark_room(PlyMaze *maze, const PlyGrid *grid, int cell, PlyRole role,
                        PlyScene *scene) {
  for (int i = ply_maze_count_room(maze, cell) - 1; i >= 0; i--) {
    PlyShape shape = ply_grid_shape(grid, maze->queue[i], PLY_SHAPE_CELL, role);
    shape.style = role == PLY_ROLE_DANGER ? PLY_STYLE_HATCHED : 0;
    ply_scene_add(scene, NULL, &shape);
  }
}
