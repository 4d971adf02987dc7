/* Tron's rules again, on a board that can be played and taken back. */
#include "games/tron/judge/judge.h"

PlyJudgeBoard *ply_judge_board_new(const PlyGrid *grid, int seat, PlyEffort *effort) {
  PlyJudgeBoard *board = g_new(PlyJudgeBoard, 1);
  *board = (PlyJudgeBoard){.paths = ply_longest_path_new(grid, effort),
                           .seat = seat,
                           .mine = g_new(int, ply_grid_n_cells(grid)),
                           .theirs = g_new(int, ply_grid_n_cells(grid)),
                           .path = g_byte_array_new()};
  for (int i = 0; i < PLY_GRID_MAX_PLAYERS; i++) {
    gboolean is_in = i < grid->state.n_players && ply_state_is_playing(&grid->state, i);
    board->heads.cells[i] = is_in ? grid->bodies[i].head : PLY_NO_CELL;
  }
  if (!ply_bitboard_load(&board->bitboard, grid))
    return board;
  board->free = board->bitboard.free;
  board->bits = g_new0(int, ply_grid_n_cells(grid));
  for (int y = 0; y < grid->state.height; y++)
    for (int cell = ply_grid_index(grid, 0, y), x = 0; x < grid->state.width; x++, cell++)
      board->bits[cell] = ply_bitboard_bit(&board->bitboard, grid, cell);
  return board;
}

void ply_judge_board_free(PlyJudgeBoard *board) {
  ply_longest_path_free(board->paths);
  g_free(board->bits);
  g_free(board->mine);
  g_free(board->theirs);
  g_byte_array_unref(board->path);
  g_free(board);
}

int ply_judge_board_list_rivals(const PlyJudgeBoard *board, int cells[PLY_GRID_MAX_PLAYERS]) {
  int count = 0;
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (seat != board->seat && board->heads.cells[seat] != PLY_NO_CELL)
      cells[count++] = board->heads.cells[seat];
  return count;
}

/* All crashes are alike, so one stands for them. It can only help a rival that has an ally. */
static int list_moves(const PlyJudgeBoard *board, int head, gboolean has_ally, guint8 moves[4]) {
  int count = 0;
  PlyMove crash = PLY_NO_MOVE;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    if (board->paths->blocked[head + board->paths->offsets[move]])
      crash = move;
    else
      moves[count++] = move;
  }
  if (crash != PLY_NO_MOVE && (has_ally || count == 0))
    moves[count++] = crash;
  return count;
}

int ply_judge_board_list_replies(const PlyJudgeBoard *board, PlyMove move,
                                 PlyJointMove replies[PLY_MAX_REPLIES]) {
  int rivals[PLY_GRID_MAX_PLAYERS];
  gboolean has_ally = ply_judge_board_list_rivals(board, rivals) > 1;
  int count = 1;
  memset(replies, PLY_NO_MOVE, sizeof *replies);
  replies[0].moves[board->seat] = move;
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++) {
    guint8 moves[4];
    if (seat == board->seat || board->heads.cells[seat] == PLY_NO_CELL)
      continue;
    int n_moves = list_moves(board, board->heads.cells[seat], has_ally, moves);
    for (int i = count * n_moves - 1; i >= 0; i--) {
      replies[i] = replies[i % count];
      replies[i].moves[seat] = moves[i / count];
    }
    count *= n_moves;
  }
  return count;
}

static void flip(PlyJudgeBoard *board, int cell) {
  board->paths->blocked[cell] ^= 1;
  if (board->bits != NULL)
    ply_bits_flip(&board->free, board->bits[cell]);
}

PlyProspect ply_judge_board_play(PlyJudgeBoard *board, PlyJointMove joint) {
  PlyLongestPath *paths = board->paths;
  PlyHeads targets = board->heads;
  int n_rivals = 0;
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (targets.cells[seat] != PLY_NO_CELL)
      targets.cells[seat] += paths->offsets[joint.moves[seat]];
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++) {
    int target = targets.cells[seat];
    gboolean lives = target != PLY_NO_CELL && !paths->blocked[target];
    for (int other = 0; lives && other < PLY_GRID_MAX_PLAYERS; other++)
      lives = other == seat || targets.cells[other] != target;
    board->heads.cells[seat] = lives ? target : PLY_NO_CELL;
    if (lives)
      flip(board, target);
    n_rivals += lives && seat != board->seat;
  }
  paths->effort->spent += 4;
  if (n_rivals == 0)
    return PLY_SAVES;
  return board->heads.cells[board->seat] == PLY_NO_CELL ? PLY_LOSES : PLY_UNKNOWN;
}

void ply_judge_board_undo(PlyJudgeBoard *board, PlyHeads before) {
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (board->heads.cells[seat] != PLY_NO_CELL)
      flip(board, board->heads.cells[seat]);
  board->heads = before;
}

PlyVoronoiSummary ply_judge_board_distances(PlyJudgeBoard *board) {
  PlyLongestPath *paths = board->paths;
  int rivals[PLY_GRID_MAX_PLAYERS];
  int n_rivals = ply_judge_board_list_rivals(board, rivals);
  PlyVoronoiSummary voronoi = {
      .theirs = ply_longest_path_spread(paths, rivals, n_rivals, board->theirs) - n_rivals};
  int count = ply_longest_path_spread(paths, &board->heads.cells[board->seat], 1, board->mine);
  for (int i = 1; i < count; i++) {
    int mine = board->mine[paths->queue[i]], theirs = board->theirs[paths->queue[i]];
    gboolean is_shared = theirs != PLY_LONGEST_PATH_FAR;
    voronoi.mine += mine < theirs;
    voronoi.theirs -= is_shared && mine <= theirs;
    voronoi.is_shared |= is_shared;
    voronoi.front += ABS(theirs - mine) <= 1;
  }
  return voronoi;
}

static void seed(const PlyJudgeBoard *board, const int *heads, int n_heads, PlyBits *bits) {
  ply_bits_clear(&board->bitboard, bits);
  for (int i = 0; i < n_heads; i++)
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      if (!board->paths->blocked[heads[i] + board->paths->offsets[move]])
        ply_bits_add(bits, board->bits[heads[i] + board->paths->offsets[move]]);
}

PlyVoronoiSummary ply_judge_board_voronoi(PlyJudgeBoard *board) {
  PlyBitboard *bitboard = &board->bitboard;
  PlyBits mine, theirs, front;
  PlyWraparound wrap;
  int rivals[PLY_GRID_MAX_PLAYERS];
  if (board->bits == NULL)
    return ply_judge_board_distances(board);
  seed(board, rivals, ply_judge_board_list_rivals(board, rivals), &theirs);
  seed(board, &board->heads.cells[board->seat], 1, &mine);
  memcpy(&bitboard->free, &board->free, bitboard->n_blocks * sizeof(PlyBlock));
  board->paths->effort->spent += (guint64)2 * PLY_NODES_PER_BLOCK * bitboard->n_blocks;
  if (!ply_bitboard_voronoi(bitboard, &mine, &theirs))
    return ply_judge_board_distances(board);
  ply_wraparound_init(&wrap, bitboard->pitch);
  for (int i = 0; i < bitboard->n_blocks; i++)
    front.blocks[i] = mine.blocks[i] &
                      (theirs.blocks[i] | PLY_BESIDE(theirs.blocks, i, bitboard->n_blocks, wrap));
  for (int i = 0; i < bitboard->n_blocks; i++) {
    PlyBlock ties = mine.blocks[i] & theirs.blocks[i];
    mine.blocks[i] &= ~ties;
    theirs.blocks[i] &= ~ties;
  }
  int width = ply_bits_count(bitboard, &front);
  return (PlyVoronoiSummary){ply_bits_count(bitboard, &mine), ply_bits_count(bitboard, &theirs),
                             width, width > 0};
}
