/* Tron's judge: a proof, where the budget allows. */
#include "games/tron/judge/judge.h"

#include "games/grid/likeness.h"

#define SLICE_NODES 20000

/* The moves take turns, so that a hard one does not starve an easy one. */
static void prove(PlyJudgeBoard *board, PlyMoveSet moves, PlyJudgement *judgement) {
  PlyProof *proofs[PLY_N_MOVES] = {NULL};
  for (PlyMoveSet busy = moves; busy != 0;) {
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      if (!ply_moves_have(busy, move))
        continue;
      if (proofs[move] == NULL)
        proofs[move] = ply_proof_new(board, move);
      if (!ply_proof_advance(proofs[move], SLICE_NODES))
        busy &= ~PLY_MOVE_BIT(move);
    }
  }
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    if (proofs[move] == NULL)
      continue;
    PlyProspect prospect = ply_proof_get_prospect(proofs[move]);
    judgement->rulings[move] = ply_ruling_proven(prospect);
    if (prospect == PLY_SAVES && ply_line_length(&judgement->line, board->seat) == 0)
      ply_proof_get_line(proofs[move], &judgement->line);
    ply_proof_free(proofs[move]);
  }
}

/* A lone player must fill every cell that it owes. */
static void rule_alone(const PlyCase *question, PlyLongestPath *paths, PlyJudgement *judgement) {
  const PlyGrid *grid = ply_grid_of(question->state);
  int owed = grid->counter - 1, n_left = ply_moves_count(question->moves);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    if (!ply_moves_have(question->moves, move))
      continue;
    const PlyEffort *effort = question->effort;
    guint64 nodes = (effort->limit - MIN(effort->limit, effort->spent)) / n_left--;
    int target = ply_grid_target(grid, 0, move), length = PLY_FILL_IMPOSSIBLE;
    if (!paths->blocked[target] && ply_longest_path_bound(paths, target) >= owed) {
      paths->blocked[target] = TRUE;
      length = ply_longest_path_fill(paths, target, owed, owed, nodes);
      paths->blocked[target] = FALSE;
    }
    if (length != PLY_FILL_GAVE_UP)
      judgement->rulings[move] = ply_ruling_proven(length >= 0 ? PLY_SAVES : PLY_LOSES);
    if (length < 0 || ply_line_length(&judgement->line, 0) > 0)
      continue;
    ply_line_add(&judgement->line, 0, move);
    g_byte_array_append(judgement->line.moves[0], paths->path, length);
  }
}

static void rule(const PlyCase *question, PlyJudgement *judgement) {
  g_autoptr(PlyJudgeBoard) board =
      ply_judge_board_new(ply_grid_of(question->state), question->seat, question->effort);
  if (question->state->n_players == 1)
    rule_alone(question, board->paths, judgement);
  else
    prove(board, question->moves, judgement);
}

static void portray(const PlyState *state, int seat, int symmetry, GByteArray *portrait) {
  ply_grid_portray(ply_grid_of(state), seat, symmetry, FALSE, portrait);
}

/* Walls up the cells that nobody can reach, which hides what does not matter. */
static PlyGrid *wall_up(const PlyGrid *grid, int seat) {
  PlyEffort effort = {0};
  g_autoptr(PlyJudgeBoard) board = ply_judge_board_new(grid, seat, &effort);
  g_autoptr(PlyGrid) plainer = (PlyGrid *)ply_state_copy(&grid->state);
  ply_judge_board_distances(board);
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
    if (ply_grid_is_free(grid, cell) &&
        MIN(board->mine[cell], board->theirs[cell]) == PLY_LONGEST_PATH_FAR)
      plainer->cells[cell] = PLY_CELL_WALL;
  return ply_grid_count_free(plainer) < ply_grid_count_free(grid) ? g_steal_pointer(&plainer)
                                                                  : NULL;
}

static PlyState *cut(const PlyState *state, int seat, int index) {
  const PlyGrid *grid = ply_grid_of(state);
  PlyGrid *smaller =
      index == 0 ? wall_up(grid, seat) : ply_grid_remove_line(grid, index - 1, PLY_CELL_WALL);
  if (smaller != NULL)
    ply_tron_set_goal(smaller, ply_tron_count_room(smaller, 0));
  return (PlyState *)smaller;
}

const PlyJudge ply_tron_judge = {
    .standard = N_("A move saves if it keeps at least a draw against every reply, even from an "
                   "opponent that knows the move. A lone player must fill its room."),
    .rule = rule,
    .diagnose = ply_tron_diagnose,
    .estimate = ply_tron_estimate,
    .n_symmetries = PLY_GRID_SYMMETRIES,
    .portray = portray,
    .count_cuts = ply_grid_count_cuts,
    .cut = cut,
};
