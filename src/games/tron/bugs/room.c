/* The mistakes of flood-fill and voronoi. Both score a move by the distances from its cell, and
 * voronoi compares those with the distances from the opponents. */
#include "games/tron/bugs/bugs.h"
#include "games/tron/bugs/habits.h"
#include "games/tron/bugs/positions.h"

/* What becomes of an opponent's head that a bot takes to be on a free cell. */
typedef enum { HEAD_IS_THEIRS, HEAD_IS_FILLED, HEAD_IS_RACED_FOR, N_HEADS } Head;

/* The board as a bot believes it to be. A distance is 0 where the search has not been. */
typedef struct {
  PlyGrid *grid;
  int seat;
  gboolean is_contested;
  int *mine, *theirs, *queue;
  Head head;
} Survey;

enum { AT_HEAD = 1, ONE_STEP }; /* distances */

/* What a bot does when it takes the cell of a move to be blocked. */
typedef enum { START_ANYWAY, START_UNCOUNTED, START_SCORES_ZERO, START_IS_FATAL, N_STARTS } Start;

static Survey survey_of(const PlyBugQuestion *question) {
  PlyGrid *grid = (PlyGrid *)ply_state_copy(question->state);
  gsize n_cells = ply_grid_n_cells(grid);
  int *memory = g_new0(int, 3 * n_cells);
  return (Survey){grid,   question->seat,   question->list == &ply_voronoi_bugs,
                  memory, memory + n_cells, memory + 2 * n_cells};
}

static void clear_survey(Survey *survey) {
  g_free(survey->grid);
  g_free(survey->mine);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Survey, clear_survey)

static void forget(const Survey *survey, int *distances) {
  memset(distances, 0, ply_grid_n_cells(survey->grid) * sizeof *distances);
}

/* Breadth first from the `count` cells in the queue. Returns how many it has then held. */
static int spread(const Survey *survey, int *distances, int count) {
  const PlyGrid *grid = survey->grid;
  const int steps[] = {-grid->stride, 1, grid->stride, -1};
  guint n_cells = ply_grid_n_cells(grid); /* a confused bot may start on the border */
  for (int front = 0; front < count; front++) {
    for (int i = 0, cell = survey->queue[front]; i < 4; i++) {
      int next = cell + steps[i];
      if ((guint)next < n_cells && grid->cells[next] == PLY_CELL_FREE && distances[next] == 0) {
        distances[next] = distances[cell] + 1;
        survey->queue[count++] = next;
      }
    }
  }
  return count;
}

static int count_exits(const PlyGrid *grid, int cell) {
  int count = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    count += ply_grid_is_free(grid, ply_grid_next(grid, cell, move));
  return count;
}

static void spread_theirs(const Survey *survey) {
  const PlyGrid *grid = survey->grid;
  int count = 0;
  forget(survey, survey->theirs);
  for (int seat = 0; survey->is_contested && seat < grid->state.n_players; seat++)
    if (seat != survey->seat && ply_state_is_playing(&grid->state, seat))
      survey->queue[count++] = grid->bodies[seat].head;
  for (int i = 0; i < count; i++)
    survey->theirs[survey->queue[i]] = AT_HEAD;
  spread(survey, survey->theirs, count);
  for (int i = 0; i < count; i++) {
    int head = survey->queue[i];
    if (survey->head == HEAD_IS_FILLED)
      survey->grid->cells[head] = PLY_CELL_WALL;
    else if (survey->head == HEAD_IS_RACED_FOR)
      survey->theirs[head] =
          ply_grid_is_free(grid, head) && count_exits(grid, head) > 0 ? ONE_STEP + 1 : 0;
  }
}

/* Goes on from whatever distances are there. Returns the number of cells that it visits. */
static int spread_mine(const Survey *survey, int start) {
  survey->mine[start] = ONE_STEP;
  survey->queue[0] = start;
  return spread(survey, survey->mine, 1);
}

static int tally(const Survey *survey) {
  int score = 0;
  for (int cell = ply_grid_n_cells(survey->grid) - 1; cell >= 0; cell--) {
    guint mine = survey->mine[cell] - 1, theirs = survey->theirs[cell] - 1; /* none is farthest */
    if (ply_grid_is_free(survey->grid, cell) || survey->mine[cell] == ONE_STEP)
      score += (mine < theirs) - (theirs < mine);
  }
  return score;
}

static gboolean is_inside(const PlyGrid *grid, int cell) {
  return ply_grid_contains(grid, ply_grid_x(grid, cell), ply_grid_y(grid, cell));
}

static int score_from(const Survey *survey, int start) {
  forget(survey, survey->mine);
  int count = spread_mine(survey, start);
  return survey->is_contested ? tally(survey) : count;
}

static PlyMoveSet safe_moves(const PlyBugQuestion *question) {
  return ply_state_safe_moves(question->state, question->seat);
}

static PlyMoveSet options_of(const PlyBugQuestion *question) {
  return question->state->game->move_set(question->state, question->seat, FALSE);
}

/* Scores each move from its cell in `starts`. */
static void choose(const Survey *survey, const PlyBugQuestion *question, const int starts[4],
                   Start blocked, PlyBugAnswer *answer) {
  PlyMoveSet tried = blocked == START_IS_FATAL ? PLY_DIRECTIONS : safe_moves(question);
  spread_theirs(survey);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    if (!ply_moves_have(tried, move))
      continue;
    if (blocked == START_ANYWAY || ply_grid_is_free(survey->grid, starts[move]))
      answer->scores[move] = score_from(survey, starts[move]);
    else if (blocked == START_UNCOUNTED)
      answer->scores[move] = score_from(survey, starts[move]) - 1;
    else if (blocked == START_SCORES_ZERO)
      answer->scores[move] = 0;
  }
  PlyMoveSet among_options = ply_answer_top(answer, options_of(question));
  answer->moves = among_options ? among_options | ply_answer_top(answer, tried) : PLY_DIRECTIONS;
}

static void choose_from_head(const Survey *survey, const PlyBugQuestion *question, Start blocked,
                             PlyBugAnswer *answer) {
  int starts[4];
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    starts[move] = ply_grid_target(survey->grid, survey->seat, move);
  choose(survey, question, starts, blocked, answer);
}

static void answer_rightly(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  g_auto(Survey) survey = survey_of(question);
  choose_from_head(&survey, question, START_ANYWAY, answer);
}

/* A bot that scores a fatal move 0, and then ranks it with the rest. */
static PlyMoveSet top_with_fatal(const PlyBugQuestion *question, PlyBugAnswer answer) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    answer.scores[move] = isnan(answer.scores[move]) ? 0 : answer.scores[move];
  return ply_answer_top(&answer, options_of(question));
}

/* The first cell is never counted, or it is not marked, so that a neighbour finds it again. */
static void omit_start(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  gboolean is_found_again = ply_variant_take(&variant, 2), ranks_fatal = variant;
  g_auto(Survey) survey = survey_of(question);
  spread_theirs(&survey);
  *answer = *question->reference;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int start = ply_grid_target(survey.grid, survey.seat, move);
    if (!isnan(answer->scores[move]) && survey.theirs[start] != ONE_STEP)
      answer->scores[move] -= !is_found_again || count_exits(survey.grid, start) == 0;
  }
  answer->moves = ranks_fatal ? top_with_fatal(question, *answer)
                              : ply_answer_top(answer, safe_moves(question));
}

static void ignore_opponent(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  gboolean sees_head = ply_variant_take(&variant, 2), trusts_itself = ply_variant_take(&variant, 2);
  gboolean sees_only_itself = variant;
  g_auto(Survey) survey = survey_of(question);
  PlyGrid *grid = survey.grid;
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++) {
    int owner = ply_cell_owner(grid->cells[cell]);
    if (owner == PLY_NO_SEAT
            ? sees_only_itself && is_inside(grid, cell)
            : owner != survey.seat && !(sees_head && cell == grid->bodies[owner].head))
      grid->cells[cell] = PLY_CELL_FREE;
  }
  choose_from_head(&survey, question, trusts_itself ? START_IS_FATAL : START_ANYWAY, answer);
}

/* What a bot keeps from one option to the next. */
typedef enum {
  KEEPS_ALL_MARKS, /* so nobody goes where anybody has been */
  KEEPS_MY_MARKS,
  KEEPS_DISTANCES, /* and counts them all again */
  KEEPS_OWNERS,    /* likewise, and it goes into no cell that they have claimed */
  N_LEFTOVERS,
} Leftover;

static int score_with_leftovers(const Survey *survey, int start, Leftover leftover,
                                gboolean checks_start) {
  gboolean is_skipped =
      checks_start && (survey->mine[start] || !ply_grid_is_free(survey->grid, start));
  if (!is_skipped)
    spread_mine(survey, start);
  int score = tally(survey);
  for (int cell = 0; leftover == KEEPS_OWNERS && cell < ply_grid_n_cells(survey->grid); cell++)
    if (survey->theirs[cell] && !survey->mine[cell])
      survey->mine[cell] = survey->theirs[cell] + 1;
  if (leftover >= KEEPS_DISTANCES)
    return score;
  for (int cell = 0; cell < ply_grid_n_cells(survey->grid); cell++)
    if (survey->mine[cell] || (leftover == KEEPS_ALL_MARKS && survey->theirs[cell]))
      survey->grid->cells[cell] = PLY_CELL_WALL;
  forget(survey, survey->mine);
  if (leftover == KEEPS_ALL_MARKS)
    spread_theirs(survey);
  return score;
}

static void share_visited(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  int order = ply_variant_take(&variant, PLY_N_MOVE_ORDERS);
  gboolean checks_start = ply_variant_take(&variant, 2);
  g_auto(Survey) survey = survey_of(question);
  PlyMove moves[4];
  PlyMoveSet safe = safe_moves(question);
  int n_moves = ply_list_moves_in_order(order, survey.grid->bodies[survey.seat].heading, moves);
  spread_theirs(&survey);
  for (int i = 0; i < n_moves; i++)
    if (ply_moves_have(safe, moves[i]))
      answer->scores[moves[i]] = score_with_leftovers(
          &survey, ply_grid_target(survey.grid, survey.seat, moves[i]), variant, checks_start);
  answer->moves = ply_answer_top(answer, safe);
}

/* What a bot reads with x and y exchanged. */
typedef enum {
  SWAPS_BOARD,
  SWAPS_HEADS,
  SWAPS_MY_HEAD,
  SWAPS_THEIR_HEADS,
  SWAPS_STEP,
  SWAPS_START,
  N_SWAPS
} Swap;

static int mirror(const PlyGrid *grid, int cell) {
  return ply_grid_index(grid, ply_grid_y(grid, cell), ply_grid_x(grid, cell));
}

static void swap_axes(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  Swap swap = ply_variant_take(&variant, N_SWAPS);
  const PlyGrid *real = ply_grid_of(question->state);
  if (real->state.width != real->state.height && swap != SWAPS_STEP) {
    answer->moves = PLY_DIRECTIONS;
    answer->may_crash = TRUE;
    return;
  }
  g_auto(Survey) survey = survey_of(question);
  PlyGrid *grid = survey.grid;
  survey.head = ply_variant_take(&variant, N_HEADS);
  if (swap == SWAPS_THEIR_HEADS && !survey.is_contested) /* that would be no mistake */
    swap = SWAPS_HEADS;
  for (int cell = 0; swap == SWAPS_BOARD && cell < ply_grid_n_cells(grid); cell++)
    grid->cells[cell] = real->cells[mirror(real, cell)];
  for (int seat = 0; seat < grid->state.n_players; seat++)
    if (swap == SWAPS_HEADS || swap == (seat == survey.seat ? SWAPS_MY_HEAD : SWAPS_THEIR_HEADS))
      grid->bodies[seat].head = mirror(real, real->bodies[seat].head);
  int starts[4];
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    starts[move] = ply_grid_target(grid, survey.seat, swap == SWAPS_STEP ? PLY_LEFT - move : move);
    starts[move] = swap == SWAPS_START ? mirror(grid, starts[move]) : starts[move];
  }
  choose(&survey, question, starts, variant, answer);
}

/* With width and height exchanged it stays within a square, or reads past the end of the board. */
static void swap_sides(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  g_auto(Survey) survey = survey_of(question);
  PlyGrid *grid = survey.grid;
  int side = MIN(grid->state.width, grid->state.height);
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
    if (MAX(ply_grid_x(grid, cell), ply_grid_y(grid, cell)) >= side)
      grid->cells[cell] = PLY_CELL_WALL;
  choose_from_head(&survey, question, variant, answer);
  answer->may_crash = grid->state.width != grid->state.height;
}

static void pick_lowest(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  PlyBugAnswer negated = *answer = *question->reference;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    negated.scores[move] = -negated.scores[move];
  answer->moves =
      variant ? top_with_fatal(question, negated) : ply_answer_top(&negated, safe_moves(question));
}

static const PlyBug bugs[] = {
    {"omits-start",
     N_("The bot leaves out the cell that a move enters, so it counts one cell too few: look at "
        "how its search treats the first cell."),
     omit_start, 4},
    {"ignores-opponent",
     N_("The bot’s search goes through the opponent’s trail: look at how it decides that a cell "
        "is free."),
     ignore_opponent, 8},
    {"shared-visited",
     N_("The cells that the bot visits for one move are still marked for the next: make a new "
        "set of visited cells for each move."),
     share_visited, PLY_N_MOVE_ORDERS * 2 * N_LEFTOVERS},
    {"swapped-axes",
     N_("The bot mixes up x and y: a cell is [x, y], but the board is a list of rows, so look for "
        "board[x][y] where it should be board[y][x]."),
     swap_axes, N_SWAPS *N_HEADS *N_STARTS},
    {"swapped-axes",
     N_("The bot mixes up the width and the height, which shows only on a board that is not "
        "square: look at how it tests the edges."),
     swap_sides, N_STARTS},
    {"picks-lowest",
     N_("The bot plays the worst move instead of the best: look for a min that should be a max, "
        "or a comparison or a subtraction that is the wrong way round."),
     pick_lowest, 2},
    {NULL},
};

static const int sides[] = {3, 4, 5, 6, 7, 9, 12, 16, 20, 25};

/* The smallest are square, where exchanged axes give a wrong answer and not a crash. */
static PlyState *position(const PlyGame *game, const PlyParams *params, int size, PlyRng *rng,
                          int *seat) {
  return ply_tron_draw_position(game, sides[size], size > 2, rng, seat);
}

const PlyBugList ply_flood_fill_bugs = {
    .agent = "flood-fill",
    .right = {.answer = answer_rightly},
    .bugs = bugs,
    .position = position,
    .n_sizes = G_N_ELEMENTS(sides),
};

const PlyBugList ply_voronoi_bugs = {
    .agent = "voronoi",
    .right = {.answer = answer_rightly},
    .bugs = bugs,
    .position = position,
    .n_sizes = G_N_ELEMENTS(sides),
};
