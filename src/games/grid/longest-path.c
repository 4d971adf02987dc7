#include "games/grid/longest-path.h"

#include "games/grid/shapes.h"

#define NO_WAY (G_MININT / 2)
G_STATIC_ASSERT(NO_WAY + 2 * PLY_GRID_MAX_AREA < 0);

/* A way's rank is one number, in which a move more outweighs the rest together. */
enum { RANK_MOVE = 16, RANK_EXIT = 2, RANK_SPLIT = 7 };
G_STATIC_ASSERT(4 * RANK_EXIT + RANK_SPLIT < RANK_MOVE);

/* A cell on the stack of the search for cut cells, with the part of its chamber found so far. A
 * chamber is a set of cells that no single cell splits. Colours are those of a chessboard. */
struct PlyBoundFrame {
  int cell;
  int next_move;
  guint32 earliest; /* the earliest visit that this part touches */
  int counts[2];    /* of its cells, by colour */
  int beyond[2];    /* the most moves left after leaving it from a cell of each colour */
  int onward;       /* the most moves in the chambers that hang from this very cell */
};

/* A cell of the path being tried, with the ways on from it, best first. */
struct PlyFillFrame {
  int cell;
  guint8 moves[4];
  guint8 count, next;
};

PlyLongestPath *ply_longest_path_new(const PlyGrid *grid, PlyEffort *effort) {
  int n_cells = ply_grid_n_cells(grid);
  PlyLongestPath *paths = g_new(PlyLongestPath, 1);
  *paths = (PlyLongestPath){.blocked = g_malloc(n_cells),
                            .n_cells = n_cells,
                            .offsets = {-grid->stride, 1, grid->stride, -1},
                            .effort = effort,
                            .queue = g_new(int, n_cells),
                            .path = g_malloc(n_cells),
                            .visits = g_new0(guint32, n_cells),
                            .bound_stack = g_new(PlyBoundFrame, n_cells),
                            .fill_stack = g_new(PlyFillFrame, n_cells)};
  for (int cell = 0; cell < n_cells; cell++)
    paths->blocked[cell] = !ply_grid_is_free(grid, cell);
  effort->spent += n_cells;
  return paths;
}

void ply_longest_path_free(PlyLongestPath *paths) {
  g_free(paths->blocked);
  g_free(paths->queue);
  g_free(paths->path);
  g_free(paths->visits);
  g_free(paths->bound_stack);
  g_free(paths->fill_stack);
  g_free(paths);
}

int ply_longest_path_spread(PlyLongestPath *paths, const int *heads, int n_heads, int *distances) {
  const guint8 *blocked = paths->blocked;
  int *queue = paths->queue;
  int stride = paths->offsets[PLY_DOWN];
  int count = 0;
  for (int cell = paths->n_cells - 1; cell >= 0; cell--)
    distances[cell] = PLY_LONGEST_PATH_FAR;
  for (; count < n_heads; count++)
    distances[queue[count] = heads[count]] = 0;
  for (int front = 0; front < count; front++) {
    int cell = queue[front], distance = distances[cell] + 1;
    const int around[] = {cell - stride, cell + 1, cell + stride, cell - 1};
    for (int i = 0; i < 4; i++)
      if (!blocked[around[i]] && distances[around[i]] == PLY_LONGEST_PATH_FAR)
        distances[queue[count++] = around[i]] = distance;
  }
  paths->effort->spent += count + paths->n_cells / 16;
  return count;
}

int ply_longest_path_count_exits(const PlyLongestPath *paths, int cell) {
  const guint8 *at = paths->blocked + cell;
  int stride = paths->offsets[PLY_DOWN];
  return 4 - at[-stride] - at[1] - at[stride] - at[-1];
}

gboolean ply_longest_path_may_split(const PlyLongestPath *paths, int cell) {
  const guint8 *at = paths->blocked + cell;
  int groups = ply_longest_path_count_exits(paths, cell);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int ahead = paths->offsets[move], aside = paths->offsets[ply_move_turn(move, 1)];
    groups -= !(at[ahead] | at[aside] | at[ahead + aside]);
  }
  return groups > 1;
}

/* A path changes colour at each move, so the scarcer colour limits it. */
static int cross_chamber(const PlyBoundFrame *chamber, int door_colour) {
  int same = chamber->counts[door_colour], other = chamber->counts[!door_colour];
  int ending_on_other = MIN(2 * other - 1, 2 * same + 1) + chamber->beyond[!door_colour];
  int ending_on_same = 2 * MIN(other, same) + chamber->beyond[door_colour];
  return MAX(ending_on_other, ending_on_same);
}

static void leave_cell(const PlyLongestPath *paths, PlyBoundFrame *part, int colour) {
  PlyBoundFrame *parent = part - 1;
  part->counts[colour]++;
  part->beyond[colour] = MAX(part->beyond[colour], part->onward);
  if (part->earliest >= paths->visits[parent->cell]) {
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

static PlyBoundFrame enter_cell(PlyLongestPath *paths, int cell) {
  paths->visits[cell] = ++paths->clock;
  return (PlyBoundFrame){.cell = cell, .earliest = paths->clock, .beyond = {NO_WAY, NO_WAY}};
}

/* A path that leaves a chamber by a cut cell never comes back, so it crosses one chain of them. */
int ply_longest_path_bound(PlyLongestPath *paths, int head) {
  guint32 start = paths->clock;
  guint8 was_blocked = paths->blocked[head];
  PlyBoundFrame *top = paths->bound_stack;
  paths->blocked[head] = FALSE;
  *top = enter_cell(paths, head);
  while (top > paths->bound_stack || top->next_move < 4) {
    if (top->next_move == 4) {
      leave_cell(paths, top, (int)(top - paths->bound_stack) & 1);
      top--;
      continue;
    }
    int next = top->cell + paths->offsets[top->next_move++];
    if (paths->blocked[next])
      continue;
    if (paths->visits[next] > start)
      top->earliest = MIN(top->earliest, paths->visits[next]);
    else
      *++top = enter_cell(paths, next);
  }
  paths->blocked[head] = was_blocked;
  paths->effort->spent += 2 * (guint64)(paths->clock - start);
  return top->onward;
}

/* Hugs the walls, since that leaves the rest in one piece. Where it matters, the bound ranks the
 * ways first, and drops those that cannot give `needed` moves. */
static void list_ways(PlyLongestPath *paths, PlyFillFrame *frame, int needed, gboolean is_careful) {
  int ranks[4];
  gboolean weighs = ply_longest_path_count_exits(paths, frame->cell) > 1 &&
                    (is_careful || ply_longest_path_may_split(paths, frame->cell));
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = frame->cell + paths->offsets[move];
    if (paths->blocked[next])
      continue;
    int most = weighs ? 1 + ply_longest_path_bound(paths, next) : 0;
    if (weighs && most < needed)
      continue;
    int rank = RANK_MOVE * most - RANK_EXIT * ply_longest_path_count_exits(paths, next) -
               RANK_SPLIT * ply_longest_path_may_split(paths, next);
    int place = frame->count++;
    for (; place > 0 && ranks[place - 1] < rank; place--) {
      ranks[place] = ranks[place - 1];
      frame->moves[place] = frame->moves[place - 1];
    }
    ranks[place] = rank;
    frame->moves[place] = move;
  }
  paths->effort->spent += 4;
}

int ply_longest_path_fill(PlyLongestPath *paths, int head, int least, int enough, guint64 nodes) {
  guint64 limit = paths->effort->spent + nodes;
  gboolean has_failed = FALSE;
  int length = 0, result = PLY_FILL_IMPOSSIBLE;
  paths->fill_stack[0] = (PlyFillFrame){head};
  list_ways(paths, paths->fill_stack, least, FALSE);
  while (length > 0 || least == 0 || paths->fill_stack[0].next < paths->fill_stack[0].count) {
    PlyFillFrame *frame = &paths->fill_stack[length];
    gboolean is_stuck = frame->next == frame->count;
    gboolean is_late = paths->effort->spent > limit || ply_effort_is_over(paths->effort);
    if (length >= enough || is_late || (is_stuck && length >= least)) {
      result = length >= least ? length : PLY_FILL_GAVE_UP;
      break;
    }
    if (is_stuck) {
      has_failed = TRUE;
      paths->blocked[paths->fill_stack[length--].cell] = FALSE;
      continue;
    }
    paths->path[length++] = frame->moves[frame->next];
    frame[1] = (PlyFillFrame){frame->cell + paths->offsets[frame->moves[frame->next++]]};
    paths->blocked[frame[1].cell] = TRUE;
    list_ways(paths, frame + 1, least - length, has_failed);
  }
  for (; length > 0; length--)
    paths->blocked[paths->fill_stack[length].cell] = FALSE;
  return result;
}

int ply_longest_path_count_room(PlyLongestPath *paths, int cell) {
  g_autofree int *distances = g_new(int, paths->n_cells);
  return paths->blocked[cell] ? 0 : ply_longest_path_spread(paths, &cell, 1, distances);
}

void ply_longest_path_mark_room(PlyLongestPath *paths, const PlyGrid *grid, int cell, PlyRole role,
                                PlyScene *scene) {
  for (int i = ply_longest_path_count_room(paths, cell) - 1; i >= 0; i--) {
    PlyShape shape = ply_grid_shape(grid, paths->queue[i], PLY_SHAPE_CELL, role);
    shape.style = role == PLY_ROLE_DANGER ? PLY_STYLE_HATCHED : 0;
    ply_scene_add(scene, NULL, &shape);
  }
}
