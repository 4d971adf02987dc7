/* Settles a position without playing it out: one side has a path that nothing can stop, and it is
 * longer than any that the other side could have. */
#include "games/tron/judge.h"

#define MAX_WALL 64
#define MAX_DOORS 3

/* How long a player that is alone can last. */
typedef struct {
  int head;
  int least, most;
} Span;

static void keep_path(PlyRace *race, const guint8 *wall, int wall_length, int length) {
  g_byte_array_set_size(race->path, 0);
  g_byte_array_append(race->path, wall, wall_length);
  g_byte_array_append(race->path, race->maze->path, length);
}

/* Asks whether it can last `goal`, and narrows the span. FALSE if the search gave up. */
static gboolean narrow(PlyRace *race, Span *span, int goal, int enough, guint64 nodes) {
  if (goal > span->most || (goal > 0 && goal <= span->least))
    return FALSE;
  int length = ply_maze_fill(race->maze, span->head, goal, enough, nodes);
  if (length == PLY_FILL_IMPOSSIBLE)
    span->most = goal - 1;
  if (length > span->least) {
    span->least = length;
    if (span->head == race->heads.cells[race->seat])
      keep_path(race, NULL, 0, length);
  }
  return length != PLY_FILL_GAVE_UP;
}

static PlyProspect compare(const Span *mine, const Span *theirs) {
  if (mine->least >= theirs->most)
    return PLY_SAVES;
  return theirs->least > mine->most ? PLY_LOSES : PLY_UNKNOWN;
}

/* Whoever is behind tries to catch up; should that be too hard to tell, the other pulls away. */
static gboolean narrow_either(PlyRace *race, Span *mine, Span *theirs, guint64 nodes) {
  if (mine->least < theirs->least)
    return narrow(race, mine, theirs->least, theirs->most, nodes) ||
           narrow(race, theirs, theirs->least + 1, mine->most + 1, nodes);
  return narrow(race, theirs, mine->least + 1, mine->most + 1, nodes) ||
         narrow(race, mine, mine->least + 1, theirs->most, nodes);
}

static PlyProspect outlast(PlyRace *race, Span *mine, int rival, guint64 nodes) {
  Span theirs = {rival, 0, ply_maze_bound(race->maze, rival)};
  if (mine->most >= theirs.most)
    narrow(race, mine, 0, theirs.most, nodes);
  if (compare(mine, &theirs) == PLY_UNKNOWN)
    narrow(race, &theirs, 0, mine->most + 1, nodes);
  while (compare(mine, &theirs) == PLY_UNKNOWN && narrow_either(race, mine, &theirs, nodes / 2))
    continue;
  return compare(mine, &theirs);
}

/* Any rival can crash to leave an ally the room, so each is measured as if it were alone. */
static PlyProspect bound_apart(PlyRace *race, guint64 nodes) {
  int rivals[PLY_MAX_PLAYERS];
  int head = race->heads.cells[race->seat];
  Span mine = {head, 0, ply_maze_bound(race->maze, head)};
  PlyProspect prospect = PLY_SAVES;
  for (int i = ply_race_list_rivals(race, rivals) - 1; i >= 0 && prospect != PLY_LOSES; i--) {
    PlyProspect against_one = outlast(race, &mine, rivals[i], nodes);
    if (against_one != PLY_SAVES)
      prospect = against_one;
  }
  return prospect;
}

/* A player builds a wall through cells that it reaches before any enemy could. */
typedef struct {
  const int *enemies;
  int n_enemies;
  const int *distances; /* from the enemies */
  int lead;             /* by how many ticks it must outlast them */
  int cells[MAX_WALL + 1];
  guint8 moves[MAX_WALL];
  int length;
} Wall;

/* Whether the wall so far, and then the room behind it, outlast all that is left to the enemies. */
static gboolean is_sealed(PlyRace *race, const Wall *wall) {
  PlyMaze *maze = race->maze;
  int head = wall->cells[wall->length];
  guint32 start = maze->clock;
  int needed = 0, doors[4], n_doors = 0, length = 0;
  for (int i = 0; i < wall->n_enemies; i++) {
    int most = ply_maze_bound(maze, wall->enemies[i]);
    needed = MAX(needed, most + wall->lead - wall->length);
  }
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = head + maze->offsets[move];
    if (!maze->blocked[next] && maze->visits[next] > start)
      maze->blocked[doors[n_doors++] = next] = TRUE;
  }
  if (needed > 0 && ply_maze_bound(maze, head) >= needed)
    length = ply_maze_fill(maze, head, 0, needed, G_MAXUINT32);
  while (n_doors > 0)
    maze->blocked[doors[--n_doors]] = FALSE;
  if (length >= needed)
    keep_path(race, wall->moves, wall->length, length);
  return length >= needed;
}

/* As close to the enemies as is safe. `hand` breaks ties, to the right (1) or to the left (-1). */
static gboolean extend(PlyMaze *maze, Wall *wall, int hand) {
  int head = wall->cells[wall->length], nearest = PLY_MAZE_FAR;
  PlyMove heading =
      wall->length > 0 ? wall->moves[wall->length - 1] : (hand > 0 ? PLY_LEFT : PLY_UP);
  for (int turn = 1; turn > -3 && wall->length < MAX_WALL; turn--) {
    PlyMove move = ply_move_turn(heading, hand * turn);
    int next = head + maze->offsets[move], distance = wall->distances[next];
    if (!maze->blocked[next] && distance > wall->length + 1 && distance < nearest) {
      nearest = distance;
      wall->moves[wall->length] = move;
      wall->cells[wall->length + 1] = next;
    }
  }
  if (nearest == PLY_MAZE_FAR)
    return FALSE;
  maze->blocked[wall->cells[++wall->length]] = TRUE;
  maze->effort->spent += 4;
  return TRUE;
}

static gboolean can_wall_off(PlyRace *race, Wall *wall) {
  PlyMaze *maze = race->maze;
  gboolean sealed = ply_maze_may_split(maze, wall->cells[0]) && is_sealed(race, wall);
  for (int hand = -1; hand <= 1 && !sealed; hand += 2) {
    for (int tries = 0; tries < MAX_DOORS && !sealed && extend(maze, wall, hand);) {
      if (ply_maze_may_split(maze, wall->cells[wall->length])) {
        sealed = is_sealed(race, wall);
        tries++;
      }
    }
    for (; wall->length > 0; wall->length--)
      maze->blocked[wall->cells[wall->length]] = FALSE;
  }
  return sealed;
}

PlyProspect ply_race_bound(PlyRace *race, PlySurvey survey, guint64 nodes) {
  int rivals[PLY_MAX_PLAYERS];
  int n_rivals = ply_race_list_rivals(race, rivals);
  int head = race->heads.cells[race->seat];
  g_byte_array_set_size(race->path, 0);
  if (survey.shared == 0)
    return bound_apart(race, nodes);
  if (survey.mine >= survey.theirs &&
      can_wall_off(race, &(Wall){rivals, n_rivals, race->theirs, 0, {head}}))
    return PLY_SAVES;
  for (int i = 0; i < n_rivals && survey.theirs > survey.mine; i++)
    if (can_wall_off(race, &(Wall){&head, 1, race->mine, 1, {rivals[i]}}))
      return PLY_LOSES;
  return PLY_UNKNOWN;
}
