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
typedef guint64 PackedBody;

/* A body with an apple, or with NO_CELL for any apple; the top bit says that it is a sure win. */
typedef guint64 BodyEntry;
#define WINS ((BodyEntry)1 << 63)

/* A cell fits its bits, a set of cells a guint32, and the longest body with its apple an entry. */
G_STATIC_ASSERT(NO_CELL == (1 << CELL_BITS) - 1 && MAX_CELLS <= NO_CELL && NO_CELL < 32);
G_STATIC_ASSERT(2 * CELL_BITS + 2 * (MAX_CELLS - 1) + 1 <= 63);

typedef struct {
  BodyEntry *entries; /* open addressing; 0 is empty */
  int bits;
  guint count;
} BodySet;

typedef struct {
  guint8 next[MAX_CELLS][4];
  guint32 floor; /* the cells that are not walls */
  gboolean has_solid_tail;
  BodySet known;
  PlyEffort *effort;
} SnakeSolver;

static BodySet set_new(int bits) {
  return (BodySet){g_new0(BodyEntry, (gsize)1 << bits), bits};
}

static BodyEntry *set_find(const BodySet *set, BodyEntry key) {
  gsize mask = ((gsize)1 << set->bits) - 1;
  gsize index = key * 0x9E3779B97F4A7C15U >> (64 - set->bits);
  while (set->entries[index] != 0 && (set->entries[index] & ~WINS) != key)
    index = (index + 1) & mask;
  return &set->entries[index];
}

/* FALSE if it was there already. */
static gboolean set_add(BodySet *set, BodyEntry entry) {
  if (set->count >> (set->bits - 1) != 0) {
    BodySet larger = set_new(set->bits + 1);
    for (gsize i = 0; i < (gsize)1 << set->bits; i++)
      if (set->entries[i] != 0)
        *set_find(&larger, set->entries[i] & ~WINS) = set->entries[i];
    g_free(set->entries);
    set->entries = larger.entries;
    set->bits++;
  }
  BodyEntry *slot = set_find(set, entry & ~WINS);
  if (*slot != 0)
    return FALSE;
  *slot = entry;
  set->count++;
  return TRUE;
}

static BodyEntry entry_of(PackedBody body, int apple) {
  return body << CELL_BITS | (BodyEntry)apple;
}

/* The cells that it covers, and in `tail` the last of them. */
static guint32 cover(const SnakeSolver *solver, PackedBody body, int *tail) {
  int cell = (int)(body & NO_CELL);
  guint32 cells = 1U << cell;
  for (body >>= CELL_BITS; body > 1; body >>= 2) {
    cell = solver->next[cell][body & 3];
    cells |= 1U << cell;
  }
  *tail = cell;
  return cells;
}

/* The body after each move, or 0 where that is fatal. */
static void list_steps(const SnakeSolver *solver, PackedBody body, int apple, PackedBody steps[4]) {
  int tail = 0;
  guint32 open = solver->floor & ~cover(solver, body, &tail);
  PackedBody links = body >> CELL_BITS;
  PackedBody end = (PackedBody)1 << (63 - __builtin_clzll(links));
  if (!solver->has_solid_tail && end > 4)
    open |= 1U << tail;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int head = solver->next[body & NO_CELL][move];
    PackedBody longer = links << 2 | ply_move_turn(move, 2);
    PackedBody moved = head == apple ? longer : (longer & (end - 1)) | end;
    steps[move] = open >> head & 1 ? moved << CELL_BITS | (PackedBody)head : 0;
  }
  solver->effort->spent += NODES_PER_BODY;
}

static gboolean must_stop(const SnakeSolver *solver) {
  return ply_effort_is_over(solver->effort) || solver->known.count >> (MAX_KNOWN_BITS - 2) != 0;
}

static PlyProspect recall(const SnakeSolver *solver, PackedBody body, int apple) {
  BodyEntry entry = *set_find(&solver->known, entry_of(body, apple));
  if (entry == 0)
    return PLY_UNKNOWN;
  return entry & WINS ? PLY_SAVES : PLY_LOSES;
}

static PlyProspect learn(SnakeSolver *solver, PackedBody body, int apple, PlyProspect prospect) {
  if (prospect != PLY_UNKNOWN)
    set_add(&solver->known, entry_of(body, apple) | (prospect == PLY_SAVES ? WINS : 0));
  return prospect;
}

static PlyProspect solve_apple(SnakeSolver *solver, PackedBody body, int apple);

static PlyProspect solve_any_apple(SnakeSolver *solver, PackedBody body) {
  int tail = 0;
  PlyProspect prospect = recall(solver, body, NO_CELL);
  if (prospect != PLY_UNKNOWN)
    return prospect;
  prospect = PLY_SAVES;
  for (guint32 free = solver->floor & ~cover(solver, body, &tail);
       free != 0 && prospect == PLY_SAVES; free &= free - 1)
    prospect = solve_apple(solver, body, __builtin_ctz(free));
  return learn(solver, body, NO_CELL, prospect);
}

/* What one step settles by itself. A body that must still be searched from joins `queue`. */
static PlyProspect visit(SnakeSolver *solver, PackedBody step, int apple, BodySet *seen,
                         GArray *queue) {
  if ((int)(step & NO_CELL) == apple)
    return solve_any_apple(solver, step);
  PlyProspect known = recall(solver, step, apple);
  if (known == PLY_UNKNOWN && set_add(seen, step))
    g_array_append_val(queue, step);
  return known == PLY_SAVES ? PLY_SAVES : PLY_LOSES;
}

/* Breadth first through the bodies of this length. If none leads to a win, they are all lost. */
static PlyProspect solve_apple(SnakeSolver *solver, PackedBody body, int apple) {
  g_autoptr(GArray) queue = g_array_sized_new(FALSE, FALSE, sizeof(PackedBody), 32);
  BodySet seen = set_new(6);
  PlyProspect prospect = visit(solver, body, apple, &seen, queue);
  for (guint front = 0; front < queue->len && prospect == PLY_LOSES; front++) {
    PackedBody steps[4];
    list_steps(solver, g_array_index(queue, PackedBody, front), apple, steps);
    if (must_stop(solver))
      prospect = PLY_UNKNOWN;
    for (int i = 0; i < 4 && prospect == PLY_LOSES; i++)
      if (steps[i] != 0)
        prospect = visit(solver, steps[i], apple, &seen, queue);
  }
  g_free(seen.entries);
  for (guint i = 0; i < queue->len && (i == 0 || prospect == PLY_LOSES); i++)
    learn(solver, g_array_index(queue, PackedBody, i), apple, prospect);
  return prospect;
}

static int number_of(const PlyGrid *grid, int cell) {
  return ply_grid_y(grid, cell) * grid->state.width + ply_grid_x(grid, cell);
}

static void rule(gpointer data, const PlyCase *question, PlyJudgement *judgement) {
  SnakeSolver *solver = data;
  const PlyGrid *grid = ply_grid_of(question->state);
  const PlyBody *snake = ply_snake_body(grid);
  int apple = number_of(grid, grid->apple);
  PackedBody links = 1, steps[4];
  for (int piece = snake->tail; piece != snake->head; piece = ply_grid_follow(grid, piece))
    links = links << 2 | ply_move_turn(grid->cells[piece] & 3, 2);
  solver->effort = question->effort;
  list_steps(solver, links << CELL_BITS | (PackedBody)number_of(grid, snake->head), apple, steps);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_moves_have(question->moves, move))
      judgement->rulings[move] =
          ply_ruling_proven(steps[move] != 0 ? solve_apple(solver, steps[move], apple) : PLY_LOSES);
}

/* Under apples=safe the worst apple cannot fall, so "no sure win" would be claiming too much. */
static gpointer open_solver(const PlyState *state) {
  const PlyGrid *grid = ply_grid_of(state);
  if (state->width * state->height > MAX_CELLS ||
      ply_state_rule(state, PLY_SNAKE_APPLES) != PLY_APPLES_RANDOM)
    return NULL;
  SnakeSolver *solver = g_new0(SnakeSolver, 1);
  solver->has_solid_tail = ply_snake_has_solid_tail(grid);
  solver->known = set_new(10);
  for (int number = 0; number < state->width * state->height; number++) {
    int cell = ply_grid_index(grid, number % state->width, number / state->width);
    solver->floor |= (guint32)(grid->cells[cell] != PLY_CELL_WALL) << number;
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_grid_next(grid, cell, move);
      solver->next[number][move] =
          grid->cells[next] == PLY_CELL_WALL ? NO_CELL : number_of(grid, next);
    }
  }
  return solver;
}

static void close_solver(gpointer data) {
  SnakeSolver *solver = data;
  g_free(solver->known.entries);
  g_free(solver);
}

const PlySolver ply_snake_solver = {open_solver, rule, close_solver};
