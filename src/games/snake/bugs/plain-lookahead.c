#include "games/snake/bugs/plain-lookahead.h"

#define MAX_STEPS 200000

typedef struct {
  const PlyGrid *grid;
  const PlyLookaheadStyle *style;
  int *cells;     /* the body from its tail, and then the path being tried */
  guint8 *pieces; /* by cell: how many pieces of the snake lie on it */
  int room;       /* the length that fills the board */
  gboolean is_tail_open;
  guint32 n_steps, n_collisions;
} Search;

typedef struct {
  int tail, head; /* indices into `cells` */
  int apple;
  int tick;
} Snake;

typedef struct {
  int lived;
  double score;
} Value;

static int length_of(Snake snake) {
  return snake.head - snake.tail + 1;
}

static gboolean is_open(const Search *search, Snake snake, int cell) {
  PlyBodyModel model = search->style->body;
  if (model >= PLY_BODY_LINGERS ? !ply_grid_is_free(search->grid, cell)
                                : search->grid->cells[cell] == PLY_CELL_WALL)
    return FALSE;
  if (model == PLY_BODY_HEAD_ONLY)
    return TRUE;
  if (length_of(snake) > 1 && cell == search->cells[snake.head - 1])
    return FALSE;
  gboolean is_leaving = search->is_tail_open && cell == search->cells[snake.tail];
  return model == PLY_BODY_FROZEN || search->pieces[cell] == is_leaving;
}

/* The cells that the head may enter. Returns how many. */
static int list_exits(const Search *search, Snake snake, int exits[4]) {
  int count = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    exits[count] = ply_grid_next(search->grid, search->cells[snake.head], move);
    count += is_open(search, snake, exits[count]);
  }
  return count;
}

static Value better(const Search *search, Value a, Value b) {
  PlyDeadEnds dead_ends = search->style->dead_ends;
  if (dead_ends == PLY_DEAD_ENDS_KEPT || dead_ends == PLY_DEAD_ENDS_KEPT_BELOW_ROOT ||
      a.lived == b.lived)
    return (Value){MAX(a.lived, b.lived), MAX(a.score, b.score)};
  return a.lived > b.lived ? a : b;
}

static double score_step(const PlyLookaheadStyle *style, int tick, gboolean ate, int n_exits) {
  int weight = style->weighs_freedom ? n_exits : 1;
  if (!ate)
    return weight;
  return n_exits > 0 || style->eats_blindly ? 100.0 * weight / tick : 0;
}

/* The best path that goes on into `cell`, from one that scores `before`. */
static Value explore(Search *search, Snake snake, int cell, double before) {
  const PlyLookaheadStyle *style = search->style;
  gboolean ate = cell == snake.apple;
  int dropped = search->cells[snake.tail];
  gboolean drops = ate ? style->never_grows : style->body != PLY_BODY_STRETCHES;
  snake =
      (Snake){snake.tail + drops, snake.head + 1, ate ? PLY_NO_CELL : snake.apple, snake.tick + 1};
  search->cells[snake.head] = cell;
  search->pieces[cell]++;
  search->pieces[dropped] -= drops;
  search->n_steps++;

  int exits[4];
  gboolean is_full = ate && length_of(snake) == search->room;
  gboolean is_last = is_full || snake.tick == style->depth;
  gboolean needs_exits = !is_full && (!is_last || ate || style->weighs_freedom);
  int n_exits = needs_exits ? list_exits(search, snake, exits) : 3;
  double score = score_step(style, snake.tick, ate, n_exits);
  Value own = {is_full ? style->depth : snake.tick, MAX(before, score)}, best = own;
  if (!is_last && search->n_steps <= MAX_STEPS) {
    search->n_collisions += MAX((length_of(snake) == 1 ? 4 : 3) - n_exits, 0);
    for (int i = 0; i < n_exits; i++)
      best = better(search, best, explore(search, snake, exits[i], own.score));
  }
  search->pieces[dropped] += drops;
  search->pieces[cell]--;
  return best;
}

static Snake lay_body(Search *search) {
  const PlyGrid *grid = search->grid;
  const PlyBody *body = ply_snake_body(grid);
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
    search->room += grid->cells[cell] != PLY_CELL_WALL;
  for (int i = 0; i < body->length; i++) {
    search->cells[i] = i == 0 ? body->tail : ply_grid_follow(grid, search->cells[i - 1]);
    search->pieces[search->cells[i]] = 1;
  }
  return (Snake){0, body->length - 1, grid->apple};
}

/* With or without the root, and with all the collisions, those below the root, or none. */
static void give_counts(const Search *search, int n_fatal, PlyBugAnswer *answer) {
  const guint32 counts[] = {search->n_steps + search->n_collisions + n_fatal,
                            search->n_steps + search->n_collisions, search->n_steps};
  for (guint i = 0; i < 2 * G_N_ELEMENTS(counts); i++) {
    guint32 count = counts[i / 2] + i % 2;
    answer->counts[answer->n_counts++] = (PlyNodeRange){count, count};
  }
}

void ply_lookahead_answer(const PlyGrid *grid, const PlyLookaheadStyle *style,
                          PlyBugAnswer *answer) {
  g_autofree int *cells = g_new(int, ply_snake_body(grid)->length + style->depth);
  g_autofree guint8 *pieces = g_malloc0(ply_grid_n_cells(grid));
  Search search = {grid, style, cells, pieces,
                   .is_tail_open = !style->blocks_tail && !ply_snake_has_solid_tail(grid)};
  Snake snake = lay_body(&search);
  PlyMoveSet safe = ply_state_safe_moves(&grid->state, 0);
  Value values[4] = {{0}};
  int longest = 0, n_fatal = length_of(snake) == 1 ? 4 : 3;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int cell = ply_grid_target(grid, 0, move);
    if (!ply_moves_have(safe, move) || (style->doubts_safe && !is_open(&search, snake, cell)))
      continue;
    values[move] = explore(&search, snake, cell, 0);
    longest = MAX(longest, values[move].lived);
    n_fatal--;
  }
  if (search.n_steps > MAX_STEPS)
    return;
  gboolean compares_lives = style->dead_ends == PLY_DEAD_ENDS_DROPPED ||
                            style->dead_ends == PLY_DEAD_ENDS_KEPT_BELOW_ROOT;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_moves_have(safe, move))
      answer->scores[move] =
          compares_lives && values[move].lived < longest ? 0 : values[move].score;
  answer->moves = ply_answer_top(answer, safe);
  give_counts(&search, n_fatal, answer);
}
