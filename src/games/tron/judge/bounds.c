/* Settles a position without playing it out: one side has a path that nothing can stop, and it is
 * longer than any that the other side could have. */
#include "games/tron/judge/judge.h"

/* How long a player that is alone can last. */
typedef struct {
  int head;
  int least, most;
} Bounds;

void ply_judge_board_keep_path(PlyJudgeBoard *board, const guint8 *start, int start_length,
                               int length) {
  g_byte_array_set_size(board->path, 0);
  g_byte_array_append(board->path, start, start_length);
  g_byte_array_append(board->path, board->paths->path, length);
}

/* Asks whether it can last `goal`, and narrows the bounds. FALSE if the search gave up. */
static gboolean narrow(PlyJudgeBoard *board, Bounds *bounds, int goal, int enough, guint64 nodes) {
  if (goal > bounds->most || (goal > 0 && goal <= bounds->least))
    return FALSE;
  int length = ply_longest_path_fill(board->paths, bounds->head, goal, enough, nodes);
  if (length == PLY_FILL_IMPOSSIBLE)
    bounds->most = goal - 1;
  if (length > bounds->least) {
    bounds->least = length;
    if (bounds->head == board->heads.cells[board->seat])
      ply_judge_board_keep_path(board, NULL, 0, length);
  }
  return length != PLY_FILL_GAVE_UP;
}

static PlyProspect compare(const Bounds *mine, const Bounds *theirs) {
  if (mine->least >= theirs->most)
    return PLY_SAVES;
  return theirs->least > mine->most ? PLY_LOSES : PLY_UNKNOWN;
}

/* Whoever is behind tries to catch up; should that be too hard to tell, the other pulls away. */
static gboolean narrow_either(PlyJudgeBoard *board, Bounds *mine, Bounds *theirs, guint64 nodes) {
  if (mine->least < theirs->least)
    return narrow(board, mine, theirs->least, theirs->most, nodes) ||
           narrow(board, theirs, theirs->least + 1, mine->most + 1, nodes);
  return narrow(board, theirs, mine->least + 1, mine->most + 1, nodes) ||
         narrow(board, mine, mine->least + 1, theirs->most, nodes);
}

static PlyProspect outlast(PlyJudgeBoard *board, Bounds *mine, int rival, guint64 nodes) {
  Bounds theirs = {rival, 0, ply_longest_path_bound(board->paths, rival)};
  if (mine->most >= theirs.most)
    narrow(board, mine, 0, theirs.most, nodes);
  if (compare(mine, &theirs) == PLY_UNKNOWN)
    narrow(board, &theirs, 0, mine->most + 1, nodes);
  while (compare(mine, &theirs) == PLY_UNKNOWN && narrow_either(board, mine, &theirs, nodes / 2))
    continue;
  return compare(mine, &theirs);
}

/* Any rival can crash to leave an ally the room, so each is measured as if it were alone. */
static PlyProspect bound_apart(PlyJudgeBoard *board, guint64 nodes) {
  int rivals[PLY_GRID_MAX_PLAYERS];
  int head = board->heads.cells[board->seat];
  Bounds mine = {head, 0, ply_longest_path_bound(board->paths, head)};
  PlyProspect prospect = PLY_SAVES;
  for (int i = ply_judge_board_list_rivals(board, rivals) - 1; i >= 0 && prospect != PLY_LOSES;
       i--) {
    PlyProspect against_one = outlast(board, &mine, rivals[i], nodes);
    if (against_one != PLY_SAVES)
      prospect = against_one;
  }
  return prospect;
}

PlyProspect ply_judge_board_bound(PlyJudgeBoard *board, PlyVoronoiSummary voronoi, guint64 nodes) {
  int rivals[PLY_GRID_MAX_PLAYERS];
  int n_rivals = ply_judge_board_list_rivals(board, rivals);
  int head = board->heads.cells[board->seat];
  g_byte_array_set_size(board->path, 0);
  if (!voronoi.is_shared)
    return bound_apart(board, nodes);
  if (voronoi.mine >= voronoi.theirs &&
      ply_judge_board_can_separate(board, head, rivals, n_rivals, 0))
    return PLY_SAVES;
  for (int i = 0; i < n_rivals && voronoi.theirs > voronoi.mine; i++)
    if (ply_judge_board_can_separate(board, rivals[i], &head, 1, 1))
      return PLY_LOSES;
  return PLY_UNKNOWN;
}
