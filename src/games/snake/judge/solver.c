/* Solves a small board against the worst apples. A body is a sure win if, wherever the apple falls,
 * it can be eaten in a way that leaves a longer body that is a sure win too. */
#include "games/snake/judge/judge.h"

#define MAX_CELLS 25
#define CELL_BITS 5
#define NO_CELL 31
/* A look-up costs about as much as this many cells of a flood. */
#define NODES_PER_BODY 8
#define MAX_KNOWN_BITS 24

/* The head's cell in the low bits; above it, two bits for the way from each piece back to the next,
 * and then a 1 that marks the end. */
typedef guint64 Body;

/* A body with an apple, or with NO_CELL for any apple; the top bit says that it is a sure win. */
typedef guint64 Entry;
#define WINS ((Entry)1 << 63)

typedef struct {
  Entry *entries; /* open addressing; 0 is empty */
  int bits;
  guint count;
} Table;

typedef struct {
  guint8 next[MAX_CELLS][4];
  guint32 floor; /* the cells that are not walls */
  gboolean has_solid_tail;
  Table known;
  PlyEffort *effort;
} Solution;

static Table table_new(int bits) {
  return (Table){g_new0(Entry, (gsize)1 << bits), bits};
}

static Entry *table_find(const Table *table, Entry key) {
  gsize mask = ((gsize)1 << table->bits) - 1;
  gsize index = key * 0x9E3779B97F4A7C15U >> (64 - table->bits);
  while (table->entries[index] != 0 && (table->entries[index] & ~WINS) != key)
    index = (index + 1) & mask;
  return &table->entries[index];
}

/* FALSE if it was there already. */
static gboolean table_add(Table *table, Entry entry) {
  if (table->count >> (table->bits - 1) != 0) {
    Table larger = table_new(table->bits + 1);
    for (gsize i = 0; i < (gsize)1 << table->bits; i++)
      if (table->entries[i] != 0)
        *table_find(&larger, table->entries[i] & ~WINS) = table->entries[i];
    g_free(table->entries);
    table->entries = larger.entries;
    table->bits++;
  }
  Entry *slot = table_find(table, entry & ~WINS);
  if (*slot != 0)
    return FALSE;
  *slot = entry;
  table->count++;
  return TRUE;
}

static Entry entry_of(Body body, int apple) {
  return body << CELL_BITS | (Entry)apple;
}

/* The cells that it covers, and in `tail` the last of them. */
static guint32 cover(const Solution *solution, Body body, int *tail) {
  int cell = (int)(body & NO_CELL);
  guint32 cells = 1U << cell;
  for (body >>= CELL_BITS; body > 1; body >>= 2) {
    cell = solution->next[cell][body & 3];
    cells |= 1U << cell;
  }
  *tail = cell;
  return cells;
}

/* The body after each move, or 0 where that is fatal. */
static void list_steps(const Solution *solution, Body body, int apple, Body steps[4]) {
  int tail = 0;
  guint32 open = solution->floor & ~cover(solution, body, &tail);
  Body links = body >> CELL_BITS;
  Body end = (Body)1 << (63 - __builtin_clzll(links));
  if (!solution->has_solid_tail && end > 4)
    open |= 1U << tail;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int head = solution->next[body & NO_CELL][move];
    Body longer = links << 2 | ply_move_turn(move, 2);
    Body moved = head == apple ? longer : (longer & (end - 1)) | end;
    steps[move] = open >> head & 1 ? moved << CELL_BITS | (Body)head : 0;
  }
  solution->effort->spent += NODES_PER_BODY;
}

static gboolean must_stop(const Solution *solution) {
  return ply_effort_is_over(solution->effort) || solution->known.count >> (MAX_KNOWN_BITS - 2) != 0;
}

static PlyProspect recall(const Solution *solution, Body body, int apple) {
  Entry entry = *table_find(&solution->known, entry_of(body, apple));
  if (entry == 0)
    return PLY_UNKNOWN;
  return entry & WINS ? PLY_SAVES : PLY_LOSES;
}

static PlyProspect learn(Solution *solution, Body body, int apple, PlyProspect prospect) {
  if (prospect != PLY_UNKNOWN)
    table_add(&solution->known, entry_of(body, apple) | (prospect == PLY_SAVES ? WINS : 0));
  return prospect;
}

static PlyProspect solve_apple(Solution *solution, Body body, int apple);

static PlyProspect solve_any_apple(Solution *solution, Body body) {
  int tail = 0;
  PlyProspect prospect = recall(solution, body, NO_CELL);
  if (prospect != PLY_UNKNOWN)
    return prospect;
  prospect = PLY_SAVES;
  for (guint32 free = solution->floor & ~cover(solution, body, &tail);
       free != 0 && prospect == PLY_SAVES; free &= free - 1)
    prospect = solve_apple(solution, body, __builtin_ctz(free));
  return learn(solution, body, NO_CELL, prospect);
}

/* What one step settles by itself. A body that must still be searched from joins `queue`. */
static PlyProspect visit(Solution *solution, Body step, int apple, Table *seen, GArray *queue) {
  if ((int)(step & NO_CELL) == apple)
    return solve_any_apple(solution, step);
  PlyProspect known = recall(solution, step, apple);
  if (known == PLY_UNKNOWN && table_add(seen, step))
    g_array_append_val(queue, step);
  return known == PLY_SAVES ? PLY_SAVES : PLY_LOSES;
}

/* Breadth first through the bodies of this length. If none leads to a win, they are all lost. */
static PlyProspect solve_apple(Solution *solution, Body body, int apple) {
  g_autoptr(GArray) queue = g_array_sized_new(FALSE, FALSE, sizeof(Body), 32);
  Table seen = table_new(6);
  PlyProspect prospect = visit(solution, body, apple, &seen, queue);
  for (guint front = 0; front < queue->len && prospect == PLY_LOSES; front++) {
    Body steps[4];
    list_steps(solution, g_array_index(queue, Body, front), apple, steps);
    if (must_stop(solution))
      prospect = PLY_UNKNOWN;
    for (int i = 0; i < 4 && prospect == PLY_LOSES; i++)
      if (steps[i] != 0)
        prospect = visit(solution, steps[i], apple, &seen, queue);
  }
  g_free(seen.entries);
  for (guint i = 0; i < queue->len && (i == 0 || prospect == PLY_LOSES); i++)
    learn(solution, g_array_index(queue, Body, i), apple, prospect);
  return prospect;
}

static int number_of(const PlyGrid *grid, int cell) {
  return ply_grid_y(grid, cell) * grid->state.width + ply_grid_x(grid, cell);
}

static void rule(gpointer data, const PlyCase *question, PlyJudgement *judgement) {
  Solution *solution = data;
  const PlyGrid *grid = ply_grid_of(question->state);
  const PlyBody *snake = ply_snake_body(grid);
  int apple = number_of(grid, grid->apple);
  Body links = 1, steps[4];
  for (int piece = snake->tail; piece != snake->head; piece = ply_grid_follow(grid, piece))
    links = links << 2 | ply_move_turn(grid->cells[piece] & 3, 2);
  solution->effort = question->effort;
  list_steps(solution, links << CELL_BITS | (Body)number_of(grid, snake->head), apple, steps);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_moves_have(question->moves, move))
      judgement->rulings[move] = ply_ruling_proven(
          steps[move] != 0 ? solve_apple(solution, steps[move], apple) : PLY_LOSES);
}

/* Under apples=safe the worst apple cannot fall, so "no sure win" would be claiming too much. */
static gpointer open_solution(const PlyState *state) {
  const PlyGrid *grid = ply_grid_of(state);
  if (state->width * state->height > MAX_CELLS ||
      ply_state_rule(state, PLY_SNAKE_APPLES) != PLY_APPLES_RANDOM)
    return NULL;
  Solution *solution = g_new0(Solution, 1);
  solution->has_solid_tail = ply_snake_has_solid_tail(grid);
  solution->known = table_new(10);
  for (int number = 0; number < state->width * state->height; number++) {
    int cell = ply_grid_index(grid, number % state->width, number / state->width);
    solution->floor |= (guint32)(grid->cells[cell] != PLY_CELL_WALL) << number;
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_grid_next(grid, cell, move);
      solution->next[number][move] =
          grid->cells[next] == PLY_CELL_WALL ? NO_CELL : number_of(grid, next);
    }
  }
  return solution;
}

static void close_solution(gpointer data) {
  Solution *solution = data;
  g_free(solution->known.entries);
  g_free(solution);
}

const PlySolver ply_snake_solver = {open_solution, rule, close_solution};
