#include "games/maze/agents/search/heuristic.h"

#include <math.h>

/* Of a column's goals only the nearest counts, so a maze may have any number of them. */
typedef struct {
  int x;
  gint16 rows_away[PLY_MAZE_MAX_SIDE]; /* by row: from the column's nearest goal */
} GoalColumn;

struct PlyHeuristic {
  const PlyGrid *maze;
  PlyMetric metric;
  int n_columns;
  GoalColumn columns[];
};

static void measure(const PlyGrid *maze, GoalColumn *column) {
  int away = PLY_MAZE_MAX_SIDE;
  for (int y = 0; y < maze->state.height; y++) {
    away = ply_maze_is_goal(maze, ply_grid_index(maze, column->x, y)) ? 0 : away + 1;
    column->rows_away[y] = (gint16)away;
  }
  for (int y = maze->state.height - 1; y-- > 0;)
    column->rows_away[y] = (gint16)MIN(column->rows_away[y], column->rows_away[y + 1] + 1);
}

PlyHeuristic *ply_heuristic_new(const PlyGrid *maze, PlyMetric metric) {
  guint8 has_goal[PLY_MAZE_MAX_SIDE] = {0};
  int count = 0;
  const PlyCell *end = maze->cells + ply_grid_n_cells(maze);
  for (const PlyCell *goal = maze->cells;
       metric != PLY_ZERO && (goal = memchr(goal, PLY_CELL_GOAL, (gsize)(end - goal))); goal++) {
    int x = ply_grid_x(maze, (int)(goal - maze->cells));
    count += !has_goal[x];
    has_goal[x] = TRUE;
  }
  PlyHeuristic *heuristic = g_malloc(sizeof *heuristic + (gsize)count * sizeof(GoalColumn));
  *heuristic = (PlyHeuristic){maze, metric};
  for (int x = 0; x < maze->state.width; x++)
    if (has_goal[x]) {
      GoalColumn *column = &heuristic->columns[heuristic->n_columns++];
      column->x = x;
      measure(maze, column);
    }
  return heuristic;
}

float ply_heuristic_estimate(const PlyHeuristic *heuristic, int cell) {
  int x = ply_grid_x(heuristic->maze, cell), y = ply_grid_y(heuristic->maze, cell);
  int least = heuristic->n_columns > 0 ? G_MAXINT : 0;
  for (int i = 0; i < heuristic->n_columns; i++) {
    int dx = ABS(heuristic->columns[i].x - x), dy = heuristic->columns[i].rows_away[y];
    least = MIN(least, heuristic->metric == PLY_MANHATTAN ? dx + dy : dx * dx + dy * dy);
  }
  return heuristic->metric == PLY_MANHATTAN ? (float)least : sqrtf((float)least);
}
