/* One player against a flood. The flood is everywhere that the enemies could be by now, so a wall
 * that can be built without touching it can be built whatever they do. If the wall and the room
 * behind it outlast all that is left to them, the position is settled without trying their moves.
 */
#include "games/tron/judge/judge.h"

#define MAX_WALL 96
/* The cells of wall that are tried before giving up. */
#define MAX_TRIES 300
#define TRIES_PER_BOUND 4

typedef struct {
  PlyRace *race;
  const int *enemies;
  int n_enemies;
  int lead; /* by how many ticks it must outlast them */
  int cells[MAX_WALL + 1];
  guint8 moves[MAX_WALL];
  int length;
  int tries;
} Wall;

typedef struct {
  PlyBits edge; /* the cells that it reached last */
  PlyBits dry;  /* those that it has not reached, and that are not wall */
  int size;
} Flood;

typedef struct {
  PlyMove move;
  int margin;
} Way;

/* Whether the wall so far, and then the room behind it, outlast all that is left to the enemies. */
static gboolean is_sealed(const Wall *wall) {
  PlyRace *race = wall->race;
  PlyLongestPath *paths = race->paths;
  int head = wall->cells[wall->length];
  guint32 start = paths->clock;
  int needed = 0, doors[4], n_doors = 0, length = 0;
  for (int i = 0; i < wall->n_enemies; i++) {
    int most = ply_longest_path_bound(paths, wall->enemies[i]);
    needed = MAX(needed, most + wall->lead - wall->length);
  }
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = head + paths->offsets[move];
    if (!paths->blocked[next] && paths->visits[next] > start)
      paths->blocked[doors[n_doors++] = next] = TRUE;
  }
  if (needed > 0 && ply_longest_path_bound(paths, head) >= needed)
    length = ply_longest_path_fill(paths, head, 0, needed, G_MAXUINT32);
  while (n_doors > 0)
    paths->blocked[doors[--n_doors]] = FALSE;
  if (length >= needed)
    ply_race_keep_path(race, wall->moves, wall->length, length);
  return length >= needed;
}

static void rise(const PlyBitboard *board, const Flood *from, Flood *to) {
  PlySeam seam;
  ply_seam_init(&seam, board->pitch);
  for (int i = 0; i < board->n_blocks; i++) {
    to->edge.blocks[i] =
        PLY_BESIDE(from->edge.blocks, i, board->n_blocks, seam) & from->dry.blocks[i];
    to->dry.blocks[i] = from->dry.blocks[i] & ~to->edge.blocks[i];
  }
  to->size = from->size + ply_bits_count(board, &to->edge);
}

/* What the builder would have to spare if it went to `bit` and kept all that it reaches first. */
static int weigh(const Wall *wall, const Flood *flood, int bit) {
  PlyBitboard *board = &wall->race->board;
  PlyBits mine, theirs;
  ply_bits_clear(board, &mine);
  ply_bits_add(&mine, bit);
  for (int i = 0; i < board->n_blocks; i++) {
    theirs.blocks[i] = flood->edge.blocks[i];
    board->free.blocks[i] = flood->edge.blocks[i] | flood->dry.blocks[i];
  }
  wall->race->paths->effort->spent += (guint64)PLY_NODES_PER_RACE * board->n_blocks;
  if (!ply_bitboard_race(board, &mine, &theirs))
    return G_MININT;
  for (int i = 0; i < board->n_blocks; i++) {
    mine.blocks[i] &= ~theirs.blocks[i];
    theirs.blocks[i] &= flood->dry.blocks[i];
  }
  return wall->length + ply_bits_count(board, &mine) - flood->size -
         ply_bits_count(board, &theirs) - wall->lead;
}

/* Those that keep it ahead, best first. Returns how many. */
static int list_ways(const Wall *wall, const Flood *flood, Way ways[4]) {
  const PlyRace *race = wall->race;
  int count = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = wall->cells[wall->length] + race->paths->offsets[move];
    if (race->paths->blocked[next] || !ply_bits_have(&flood->dry, race->bits[next]))
      continue;
    Way way = {move, weigh(wall, flood, race->bits[next])};
    if (way.margin < 0)
      continue;
    int place = count++;
    for (; place > 0 && ways[place - 1].margin < way.margin; place--)
      ways[place] = ways[place - 1];
    ways[place] = way;
  }
  return count;
}

/* Whether a way on leads to enough room that the flood can never reach. It spares most bounds. */
static gboolean has_refuge(const Wall *wall, const Flood *flood) {
  const PlyRace *race = wall->race;
  PlyBitboard *board = &wall->race->board;
  PlyBits wet = flood->edge, none;
  ply_bits_clear(board, &none);
  for (int i = 0; i < board->n_blocks; i++)
    board->free.blocks[i] = flood->edge.blocks[i] | flood->dry.blocks[i];
  race->paths->effort->spent += (guint64)PLY_NODES_PER_RACE * board->n_blocks;
  if (!ply_bitboard_race(board, &wet, &none))
    return FALSE;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = wall->cells[wall->length] + race->paths->offsets[move];
    if (race->paths->blocked[next] || !ply_bits_have(&flood->dry, race->bits[next]) ||
        ply_bits_have(&wet, race->bits[next]))
      continue;
    for (int i = 0; i < board->n_blocks; i++)
      wet.blocks[i] &= flood->dry.blocks[i];
    int more = ply_bits_count(board, &wet);
    return wall->length + ply_bits_count(board, &flood->dry) - more >= flood->size + more;
  }
  return FALSE;
}

static gboolean build(Wall *wall, const Flood *before) {
  PlyRace *race = wall->race;
  Flood flood;
  Way ways[4];
  rise(&race->board, before, &flood);
  gboolean has_ebbed = flood.size == before->size;
  if ((has_ebbed || ply_longest_path_may_split(race->paths, wall->cells[wall->length])) &&
      has_refuge(wall, &flood)) {
    wall->tries += TRIES_PER_BOUND;
    if (is_sealed(wall))
      return TRUE;
  }
  int count = has_ebbed || wall->length == MAX_WALL ? 0 : list_ways(wall, &flood, ways);
  gboolean sealed = FALSE;
  for (int i = 0; i < count && !sealed && wall->tries++ < MAX_TRIES; i++) {
    int next = wall->cells[wall->length] + race->paths->offsets[ways[i].move];
    wall->moves[wall->length++] = ways[i].move;
    wall->cells[wall->length] = next;
    race->paths->blocked[next] = TRUE;
    ply_bits_flip(&flood.dry, race->bits[next]);
    sealed = build(wall, &flood);
    ply_bits_flip(&flood.dry, race->bits[next]);
    race->paths->blocked[next] = FALSE;
    wall->length--;
  }
  return sealed;
}

gboolean ply_race_can_wall_off(PlyRace *race, int head, const int *enemies, int n_enemies,
                               int lead) {
  if (race->bits == NULL)
    return FALSE;
  Flood flood = {.dry = race->free};
  for (int i = 0; i < n_enemies; i++)
    ply_bits_add(&flood.edge, race->bits[enemies[i]]);
  return build(&(Wall){race, enemies, n_enemies, lead, {head}}, &flood);
}
