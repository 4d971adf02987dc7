/* Can a player cut itself off from its enemies with the larger room? A flood fill from their heads
 * covers everywhere that they could be by now, so a trail that never touches it can be taken
 * whatever they do. If that trail and the room behind it outlast all that is left to them, the
 * position is settled without trying their moves. */
#include "games/tron/judge/judge.h"

#define MAX_TRAIL 96
/* The cells of trail that are tried before giving up. */
#define MAX_TRIES 300
#define TRIES_PER_BOUND 4

typedef struct {
  PlyJudgeBoard *board;
  const int *enemies;
  int n_enemies;
  int lead; /* by how many ticks it must outlast them */
  int cells[MAX_TRAIL + 1];
  guint8 moves[MAX_TRAIL];
  int length;
  int tries;
} Trail;

typedef struct {
  PlyBits frontier;  /* the cells that it reached last */
  PlyBits unreached; /* those that it has not reached, and that are not on the trail */
  int size;
} Flood;

typedef struct {
  PlyMove move;
  int margin;
} Step;

/* Whether the trail so far, and then the room behind it, outlast all that is left to the enemies.
 */
static gboolean outlasts(const Trail *trail) {
  PlyJudgeBoard *board = trail->board;
  PlyLongestPath *paths = board->paths;
  int head = trail->cells[trail->length];
  guint32 start = paths->clock;
  int needed = 0, shared[4], n_shared = 0, length = 0;
  for (int i = 0; i < trail->n_enemies; i++) {
    int most = ply_longest_path_bound(paths, trail->enemies[i]);
    needed = MAX(needed, most + trail->lead - trail->length);
  }
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = head + paths->offsets[move];
    if (!paths->blocked[next] && paths->visits[next] > start)
      paths->blocked[shared[n_shared++] = next] = TRUE;
  }
  if (needed > 0 && ply_longest_path_bound(paths, head) >= needed)
    length = ply_longest_path_fill(paths, head, 0, needed, G_MAXUINT32);
  while (n_shared > 0)
    paths->blocked[shared[--n_shared]] = FALSE;
  if (length >= needed)
    ply_judge_board_keep_path(board, trail->moves, trail->length, length);
  return length >= needed;
}

static void spread(const PlyBitboard *bitboard, const Flood *from, Flood *to) {
  PlyWraparound wrap;
  ply_wraparound_init(&wrap, bitboard->pitch);
  for (int i = 0; i < bitboard->n_blocks; i++) {
    to->frontier.blocks[i] =
        PLY_BESIDE(from->frontier.blocks, i, bitboard->n_blocks, wrap) & from->unreached.blocks[i];
    to->unreached.blocks[i] = from->unreached.blocks[i] & ~to->frontier.blocks[i];
  }
  to->size = from->size + ply_bits_count(bitboard, &to->frontier);
}

/* What the player would have to spare if it went to `bit` and kept all that it reaches first. */
static int margin_after(const Trail *trail, const Flood *flood, int bit) {
  PlyBitboard *bitboard = &trail->board->bitboard;
  PlyBits mine, theirs;
  ply_bits_clear(bitboard, &mine);
  ply_bits_add(&mine, bit);
  for (int i = 0; i < bitboard->n_blocks; i++) {
    theirs.blocks[i] = flood->frontier.blocks[i];
    bitboard->free.blocks[i] = flood->frontier.blocks[i] | flood->unreached.blocks[i];
  }
  trail->board->paths->effort->spent += (guint64)PLY_NODES_PER_BLOCK * bitboard->n_blocks;
  if (!ply_bitboard_voronoi(bitboard, &mine, &theirs))
    return G_MININT;
  for (int i = 0; i < bitboard->n_blocks; i++) {
    mine.blocks[i] &= ~theirs.blocks[i];
    theirs.blocks[i] &= flood->unreached.blocks[i];
  }
  return trail->length + ply_bits_count(bitboard, &mine) - flood->size -
         ply_bits_count(bitboard, &theirs) - trail->lead;
}

/* Those that keep it ahead, best first. Returns how many. */
static int list_steps(const Trail *trail, const Flood *flood, Step steps[4]) {
  const PlyJudgeBoard *board = trail->board;
  int count = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = trail->cells[trail->length] + board->paths->offsets[move];
    if (board->paths->blocked[next] || !ply_bits_have(&flood->unreached, board->bits[next]))
      continue;
    Step step = {move, margin_after(trail, flood, board->bits[next])};
    if (step.margin < 0)
      continue;
    int place = count++;
    for (; place > 0 && steps[place - 1].margin < step.margin; place--)
      steps[place] = steps[place - 1];
    steps[place] = step;
  }
  return count;
}

/* Whether a way on leads to enough room that the flood can never reach. It spares most bounds. */
static gboolean has_safe_room(const Trail *trail, const Flood *flood) {
  const PlyJudgeBoard *board = trail->board;
  PlyBitboard *bitboard = &trail->board->bitboard;
  PlyBits reachable = flood->frontier, none;
  ply_bits_clear(bitboard, &none);
  for (int i = 0; i < bitboard->n_blocks; i++)
    bitboard->free.blocks[i] = flood->frontier.blocks[i] | flood->unreached.blocks[i];
  board->paths->effort->spent += (guint64)PLY_NODES_PER_BLOCK * bitboard->n_blocks;
  if (!ply_bitboard_voronoi(bitboard, &reachable, &none))
    return FALSE;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = trail->cells[trail->length] + board->paths->offsets[move];
    if (board->paths->blocked[next] || !ply_bits_have(&flood->unreached, board->bits[next]) ||
        ply_bits_have(&reachable, board->bits[next]))
      continue;
    for (int i = 0; i < bitboard->n_blocks; i++)
      reachable.blocks[i] &= flood->unreached.blocks[i];
    int more = ply_bits_count(bitboard, &reachable);
    return trail->length + ply_bits_count(bitboard, &flood->unreached) - more >= flood->size + more;
  }
  return FALSE;
}

static gboolean extend(Trail *trail, const Flood *before) {
  PlyJudgeBoard *board = trail->board;
  Flood flood;
  Step steps[4];
  spread(&board->bitboard, before, &flood);
  gboolean has_stopped = flood.size == before->size;
  if ((has_stopped || ply_longest_path_may_split(board->paths, trail->cells[trail->length])) &&
      has_safe_room(trail, &flood)) {
    trail->tries += TRIES_PER_BOUND;
    if (outlasts(trail))
      return TRUE;
  }
  int count = has_stopped || trail->length == MAX_TRAIL ? 0 : list_steps(trail, &flood, steps);
  gboolean is_found = FALSE;
  for (int i = 0; i < count && !is_found && trail->tries++ < MAX_TRIES; i++) {
    int next = trail->cells[trail->length] + board->paths->offsets[steps[i].move];
    trail->moves[trail->length++] = steps[i].move;
    trail->cells[trail->length] = next;
    board->paths->blocked[next] = TRUE;
    ply_bits_flip(&flood.unreached, board->bits[next]);
    is_found = extend(trail, &flood);
    ply_bits_flip(&flood.unreached, board->bits[next]);
    board->paths->blocked[next] = FALSE;
    trail->length--;
  }
  return is_found;
}

gboolean ply_judge_board_can_separate(PlyJudgeBoard *board, int head, const int *enemies,
                                      int n_enemies, int lead) {
  if (board->bits == NULL)
    return FALSE;
  Flood flood = {.unreached = board->free};
  for (int i = 0; i < n_enemies; i++)
    ply_bits_add(&flood.frontier, board->bits[enemies[i]]);
  return extend(&(Trail){board, enemies, n_enemies, lead, {head}}, &flood);
}
