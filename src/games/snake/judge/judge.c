/* Snake's judge. The first time that the head enters a cell where the snake has been, its track
 * closes into a ring at least as long as itself, which it can follow for ever. So a move saves if
 * some path through fresh cells meets the old track after the tail has left it, or fills the board:
 * a finite search, with no depth cut-off. */
#include "games/snake/judge/judge.h"

#include "games/grid/likeness.h"
#include "games/grid/longest-path.h"
#include "games/snake/make-unmake.h"

typedef struct {
  PlySnake *snake;
  PlyLongestPath *maze; /* blocks the walls and all of the track */
  int *distances;
  guint8 *detour;
  int deepest;
} Escape;

static gboolean is_track(const Escape *escape, int cell) {
  return escape->maze->blocked[cell] && escape->snake->entered[cell] != PLY_SNAKE_WALL;
}

static gboolean may_play(const PlySnake *snake, PlyMove move) {
  return !ply_snake_collides(snake, move) &&
         (snake->now.length == 1 || move != ply_move_turn(snake->now.heading, 2));
}

/* Takes a shortest way to `cell` and then `exit`. An apple on the way may spoil it. */
static gboolean dash(Escape *escape, int cell, PlyMove exit) {
  PlySnake *snake = escape->snake;
  int length = escape->distances[cell], start = snake->tick;
  escape->detour[length] = exit;
  for (int left = length; left > 0; left--) {
    PlyMove move = PLY_UP;
    while (escape->distances[cell - snake->offsets[move]] != left - 1)
      move++;
    escape->detour[left - 1] = move;
    cell -= snake->offsets[move];
  }
  for (int i = 0; i <= length && may_play(snake, escape->detour[i]); i++)
    ply_snake_make_move(snake, escape->detour[i]);
  escape->maze->effort->spent += length;
  if (snake->tick > start + length)
    return TRUE;
  while (snake->tick > start)
    ply_snake_unmake_move(snake);
  return FALSE;
}

/* Saved if the track can be met by a shortest way; lost if no path lasts until any of it opens. */
static PlyProspect look_around(Escape *escape) {
  PlySnake *snake = escape->snake;
  PlyLongestPath *maze = escape->maze;
  int count = ply_longest_path_spread(maze, &snake->now.head, 1, escape->distances);
  int oldest = PLY_NO_CELL;
  for (int i = 0; i < count; i++) {
    int cell = maze->queue[i];
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = cell + snake->offsets[move];
      if (!is_track(escape, next))
        continue;
      if (ply_snake_is_open(snake, next, escape->distances[cell] + 1) && dash(escape, cell, move))
        return PLY_SAVES;
      if (i > 0 && (oldest == PLY_NO_CELL || snake->entered[next] < snake->entered[oldest]))
        oldest = next;
    }
  }
  if (oldest == PLY_NO_CELL)
    return PLY_LOSES;
  gboolean may_win = snake->now.apple != PLY_NO_CELL && snake->now.length + 1 == snake->room;
  int most = ply_longest_path_bound(maze, snake->now.head);
  return may_win || ply_snake_is_open(snake, oldest, most + 1) ? PLY_UNKNOWN : PLY_LOSES;
}

static PlyProspect try_move(Escape *escape, PlyMove move);

/* Cells with few exits first: that wastes the least room while the tail moves on. */
static PlyProspect try_moves(Escape *escape) {
  for (int exits = 0; exits < 4; exits++) {
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_snake_target(escape->snake, move);
      if (escape->maze->blocked[next] || ply_longest_path_count_exits(escape->maze, next) != exits)
        continue;
      PlyProspect prospect = try_move(escape, move);
      if (prospect != PLY_LOSES)
        return prospect;
    }
  }
  return PLY_LOSES;
}

/* If it saves, the snake is left at the end of the line. */
static PlyProspect try_move(Escape *escape, PlyMove move) {
  PlySnake *snake = escape->snake;
  int cell = ply_snake_target(snake, move);
  if (!may_play(snake, move))
    return PLY_LOSES;
  ply_snake_make_move(snake, move);
  if (escape->maze->blocked[cell] || ply_snake_is_full(snake))
    return PLY_SAVES;
  escape->deepest = MAX(escape->deepest, snake->tick);
  escape->maze->blocked[cell] = TRUE;
  PlyProspect prospect = look_around(escape);
  if (prospect == PLY_UNKNOWN && !ply_effort_is_over(escape->maze->effort))
    prospect = try_moves(escape);
  escape->maze->blocked[cell] = FALSE;
  if (prospect != PLY_SAVES)
    ply_snake_unmake_move(snake);
  return prospect;
}

static void rule_on(Escape *escape, PlyMove move, PlyJudgement *judgement) {
  PlySnake *snake = escape->snake;
  escape->deepest = 0;
  PlyProspect prospect = try_move(escape, move);
  judgement->rulings[move] = ply_ruling_proven(prospect);
  if (prospect == PLY_UNKNOWN)
    judgement->rulings[move].depth = MIN(escape->deepest, G_MAXUINT16);
  if (prospect == PLY_SAVES && ply_line_length(&judgement->line, 0) == 0)
    for (int tick = 1; tick <= snake->tick; tick++)
      ply_line_add(&judgement->line, 0,
                   tick < snake->tick ? snake->past[tick].heading : snake->now.heading);
  ply_snake_rewind(snake);
}

static void rule(const PlyCase *question, PlyJudgement *judgement) {
  const PlyGrid *grid = ply_grid_of(question->state);
  PlyEffort *effort = question->effort;
  g_autoptr(PlySnake) snake = ply_snake_new(grid);
  g_autoptr(PlyLongestPath) maze = ply_longest_path_new(grid, effort);
  g_autofree int *distances = g_new(int, maze->n_cells);
  g_autofree guint8 *detour = g_malloc(maze->n_cells);
  Escape escape = {snake, maze, distances, detour};
  guint64 limit = effort->limit;
  int n_left = ply_moves_count(question->moves);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    if (!ply_moves_have(question->moves, move))
      continue;
    effort->limit = effort->spent + (limit - MIN(limit, effort->spent)) / n_left--;
    rule_on(&escape, move, judgement);
  }
  effort->limit = limit;
}

/* A snake that can reach its tail is taken to win, as the strongest agents do. */
static void estimate(const PlyState *state, PlyEffort *effort, PlyEstimates *estimates) {
  ply_estimate_by_proof(state, 0, effort, 1, 0, &estimates->seats[0]);
}

static void portray(const PlyState *state, int seat, int symmetry, GByteArray *portrait) {
  ply_grid_portray(ply_grid_of(state), seat, symmetry, TRUE, portrait);
}

static PlyState *cut(const PlyState *state, int seat, int index) {
  const PlyGrid *grid = ply_grid_of(state);
  g_autoptr(PlyGrid) smaller = NULL;
  if (index < state->width + state->height) {
    smaller = ply_grid_remove_line(grid, index, PLY_CELL_FREE);
  } else if (ply_snake_body(grid)->length > 2) {
    smaller = (PlyGrid *)ply_state_copy(state);
    ply_grid_drop_tail(smaller, 0);
  }
  return smaller != NULL && ply_snake_body(smaller)->length > 1
             ? (PlyState *)g_steal_pointer(&smaller)
             : NULL;
}

const PlyJudge ply_snake_judge = {
    .standard = N_("A move saves if, with only the apple on the board, some line after it wins or "
                   "lives until the head can follow the tail."),
    .rule = rule,
    .diagnose = ply_snake_diagnose,
    .estimate = estimate,
    .solver = &ply_snake_solver,
    .n_symmetries = PLY_GRID_SYMMETRIES,
    .portray = portray,
    .count_cuts = ply_grid_count_cuts,
    .cut = cut,
};
