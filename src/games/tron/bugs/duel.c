#include "games/tron/bugs/duel.h"

#include "games/tron/agents/voronoi/voronoi.h"
#include "games/tron/bugs/habits.h"

#define WIN 1000000
#define MAX_TICKS_TRIED 300000

G_STATIC_ASSERT(WIN / 2 > PLY_GRID_MAX_AREA);

/* One board, on which moves are made and taken back. */
typedef struct {
  PlyDuelStyle style;
  PlyGrid *grid;
  PlyVoronoi *voronoi;
  int me, them;
  gboolean is_counting; /* and so has no need to evaluate */
  gboolean was_cut;     /* my latest turn */
  guint32 n_mine, n_ticks, n_evaluated, n_decided, n_stuck;
} Duel;

static double my_turn(Duel *duel, int plies, double alpha, double beta);

static double flip(const Duel *duel, PlyFlips where, double value) {
  return duel->style.flips & where ? -value : value;
}

static double evaluate(Duel *duel, PlyMoveSet steps) {
  duel->n_evaluated++;
  if (duel->style.is_blind || duel->is_counting)
    return 1;
  PlyVoronoiCounts counts = ply_voronoi_search_fast(duel->voronoi, duel->grid, duel->me, steps);
  return flip(duel, PLY_FLIPS_EVALUATION, ply_voronoi_score(counts));
}

static double outcome(Duel *duel, gboolean i_die, gboolean they_die, int plies) {
  duel->n_decided++;
  return flip(duel, i_die ? PLY_FLIPS_LOSS : PLY_FLIPS_WIN,
              (they_die - i_die) * (WIN + (duel->style.has_flat_wins ? 0 : plies)));
}

static gboolean is_fatal(const Duel *duel, int seat, PlyMove move) {
  return !ply_grid_is_free(duel->grid, ply_grid_target(duel->grid, seat, move));
}

typedef struct {
  int count;
  PlyMove moves[4];
  gboolean is_stuck;
  gboolean are_safe; /* when they were listed, so the bot does not look again */
} Moves;

/* A player with no safe move has its first. */
static Moves list_moves(Duel *duel, int seat, int order, gboolean only_safe) {
  Moves list;
  int n_safe = 0;
  PlyMove heading = duel->grid->bodies[seat].heading;
  gboolean may_reverse = duel->style.tries_reverse && !only_safe && heading != PLY_NO_MOVE &&
                         is_fatal(duel, seat, ply_move_turn(heading, 2));
  list.count = ply_list_moves_in_order(order, may_reverse ? PLY_NO_MOVE : heading, list.moves);
  for (int i = 0; only_safe && i < list.count; i++)
    if (!is_fatal(duel, seat, list.moves[i]))
      list.moves[n_safe++] = list.moves[i];
  list.are_safe = n_safe > 0 && duel->style.tries_only_safe && !duel->style.looks_again;
  list.count = only_safe ? MAX(n_safe, 1) : list.count;
  list.is_stuck = only_safe && n_safe == 0;
  duel->n_stuck += list.is_stuck;
  return list;
}

static PlyBody advance(Duel *duel, int seat, PlyMove move) {
  PlyBody *body = &duel->grid->bodies[seat], before = *body;
  body->head = ply_grid_next(duel->grid, body->head, move);
  body->heading = move;
  duel->grid->cells[body->head] = PLY_CELL_WALL;
  return before;
}

static void take_back(Duel *duel, int seat, PlyBody before) {
  duel->grid->cells[duel->grid->bodies[seat].head] = PLY_CELL_FREE;
  duel->grid->bodies[seat] = before;
}

/* Fills the cell of a move again, if the bot forgets it on any of these occasions. */
static void leak(Duel *duel, int seat, PlyMove move, PlyLeaks occasions) {
  if (occasions & (seat == duel->me ? duel->style.my_leaks : duel->style.their_leaks))
    duel->grid->cells[ply_grid_target(duel->grid, seat, move)] = PLY_CELL_WALL;
}

static double play_tick(Duel *duel, PlyMove mine, PlyMove theirs, int plies, double alpha,
                        double beta) {
  PlyBody my_body = advance(duel, duel->me, mine), their_body = advance(duel, duel->them, theirs);
  double value = plies == 2 ? evaluate(duel, PLY_DIRECTIONS)
                            : flip(duel, PLY_FLIPS_MY_TURN, my_turn(duel, plies - 2, alpha, beta));
  take_back(duel, duel->them, their_body);
  take_back(duel, duel->me, my_body);
  return value;
}

static double score_half_tick(Duel *duel, PlyMove mine) {
  if (is_fatal(duel, duel->me, mine))
    return outcome(duel, TRUE, FALSE, 0);
  if (duel->style.half_tick == PLY_HALF_TICK_RACED)
    return evaluate(duel, PLY_MOVE_BIT(mine));
  PlyBody before = advance(duel, duel->me, mine);
  double value = evaluate(duel, PLY_DIRECTIONS);
  take_back(duel, duel->me, before);
  return value;
}

/* Keeps the best of a node's values, and says whether to cut the rest. */
static gboolean keep(const Duel *duel, gboolean is_mine, double value, double *best, double *alpha,
                     double *beta) {
  const PlyDuelStyle *style = &duel->style;
  gboolean maximises = is_mine ? !style->i_minimise : style->they_maximise;
  *best = isnan(*best) ? value : maximises ? MAX(*best, value) : MIN(*best, value);
  if (style->cuts != PLY_CUTS_NONE && (style->keeps_bounds ? is_mine : maximises))
    *alpha = MAX(*alpha, *best);
  else if (style->cuts != PLY_CUTS_NONE)
    *beta = MIN(*beta, *best);
  return *alpha >= *beta || duel->n_ticks > MAX_TICKS_TRIED;
}

static double their_turn(Duel *duel, PlyMove mine, gboolean is_safe, int plies, double alpha,
                         double beta) {
  const PlyDuelStyle *style = &duel->style;
  duel->n_mine++;
  if (plies == 1)
    return score_half_tick(duel, mine);
  int my_cell = ply_grid_target(duel->grid, duel->me, mine);
  gboolean was_fatal = !is_safe && is_fatal(duel, duel->me, mine);
  Moves list = list_moves(duel, duel->them, style->order, style->tries_only_safe);
  PlyLeaks tick = plies == style->plies ? PLY_LEAKS_FIRST_TICK : PLY_LEAKS_LATER_TICKS;
  double best = NAN;
  gboolean is_cut = FALSE;
  for (int i = 0; i < list.count && !is_cut; i++) {
    PlyMove theirs = list.moves[i];
    gboolean meet = !list.is_stuck && ply_grid_target(duel->grid, duel->them, theirs) == my_cell;
    gboolean i_die =
        meet || (style->moves_first || is_safe ? was_fatal : is_fatal(duel, duel->me, mine));
    gboolean they_die = meet || (!list.are_safe && is_fatal(duel, duel->them, theirs));
    duel->n_ticks++;
    duel->was_cut = FALSE;
    double value = i_die || they_die ? outcome(duel, i_die, they_die, plies)
                                     : play_tick(duel, mine, theirs, plies, alpha, beta);
    is_cut = keep(duel, FALSE, flip(duel, PLY_FLIPS_REPLY, value), &best, &alpha, &beta);
    PlyLeaks occasions = i_die || they_die ? PLY_LEAKS_CRASH
                                           : tick | (is_cut ? PLY_LEAKS_CUT_REPLIES : 0) |
                                                 (duel->was_cut ? PLY_LEAKS_CUT_BELOW : 0);
    leak(duel, duel->me, mine, occasions);
    leak(duel, duel->them, theirs, occasions);
  }
  if (style->moves_first)
    leak(duel, duel->me, mine, tick | (is_cut ? PLY_LEAKS_CUT_REPLIES : 0));
  return best;
}

static double my_turn(Duel *duel, int plies, double alpha, double beta) {
  Moves list = list_moves(duel, duel->me, duel->style.order, duel->style.tries_only_safe);
  double best = NAN;
  gboolean is_cut = FALSE;
  for (int i = 0; i < list.count && !is_cut; i++) {
    double value = their_turn(duel, list.moves[i], list.are_safe, plies, alpha, beta);
    is_cut = keep(duel, TRUE, flip(duel, PLY_FLIPS_MY_MOVE, value), &best, &alpha, &beta);
    leak(duel, duel->me, list.moves[i], is_cut ? PLY_LEAKS_CUT_MOVES : 0);
  }
  duel->was_cut = is_cut;
  return best;
}

static void score_options(Duel *duel, const PlyState *root, PlyBugAnswer *answer) {
  const PlyDuelStyle *style = &duel->style;
  Moves list = list_moves(duel, duel->me, style->root_order, !style->tries_fatal_options);
  double alpha = -INFINITY;
  for (int i = 0; i < list.count; i++) {
    if (style->copies_root)
      memcpy(duel->grid, root, root->size);
    double value = their_turn(duel, list.moves[i], list.are_safe, style->plies, alpha, INFINITY);
    value = flip(duel, PLY_FLIPS_OPTION, value);
    /* A bot that would play a move which only its bound ties has another mistake than a leak. */
    if (i > 0 && value <= alpha && (style->my_leaks || style->their_leaks))
      continue;
    alpha = style->cuts == PLY_CUTS_SHARED ? MAX(alpha, value) : alpha;
    answer->scores[list.moves[i]] = fabs(value) > WIN / 2.0 ? value * INFINITY : value;
  }
}

static int find_opponent(const PlyState *state, int me) {
  int them = PLY_NO_SEAT, count = 0;
  for (int seat = 0; seat < state->n_players; seat++) {
    if (seat != me && ply_state_is_playing(state, seat)) {
      them = seat;
      count++;
    }
  }
  return count == 1 ? them : PLY_NO_SEAT;
}

static gboolean search(Duel *duel, const PlyBugQuestion *question, PlyBugAnswer *answer) {
  duel->me = question->seat;
  duel->them = find_opponent(question->state, question->seat);
  if (duel->them == PLY_NO_SEAT)
    return FALSE;
  g_autoptr(PlyGrid) grid = duel->grid = (PlyGrid *)ply_state_copy(question->state);
  g_autoptr(PlyVoronoi) voronoi = duel->voronoi = ply_voronoi_new(grid);
  score_options(duel, question->state, answer);
  return duel->n_ticks <= MAX_TICKS_TRIED;
}

void ply_duel_answer(const PlyBugQuestion *question, PlyDuelStyle style, PlyBugAnswer *answer) {
  if (!search(&(Duel){style}, question, answer))
    return;
  PlyMoveSet top = ply_answer_top(answer, PLY_DIRECTIONS);
  /* When all is lost, a move that loses at once is as good as any. */
  answer->moves = answer->scores[g_bit_nth_lsf(top, -1)] == -INFINITY ? PLY_DIRECTIONS : top;
}

void ply_duel_count(const PlyBugQuestion *question, PlyDuelStyle style, PlyBugAnswer *answer) {
  Duel duel = {style, .is_counting = TRUE};
  PlyBugAnswer unused;
  duel.style.cuts = PLY_CUTS_NONE;
  if (!search(&duel, question, &unused))
    return;
  guint32 n_leaves = duel.n_evaluated + duel.n_decided, n_moves = duel.n_mine + duel.n_ticks;
  const guint32 ways[] = {n_moves, duel.n_ticks, n_leaves, n_moves - n_leaves, duel.n_evaluated};
  /* The root may count. Where a player is stuck, a bot may try no move, or every one. */
  for (gsize i = 0; i < 2 * G_N_ELEMENTS(ways); i++) {
    guint32 count = ways[i / 2] + i % 2, slack = 4 * duel.n_stuck;
    answer->counts[answer->n_counts++] = (PlyNodeRange){count - MIN(count, slack), count + slack};
  }
}
