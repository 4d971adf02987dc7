/* Settles a position without playing it out: one side has a path that nothing can stop, and it is
 * longer than any that the other side could have. */
#include "games/tron/judge/judge.h"

/* How long a player that is alone can last. */
typedef struct {
  int head;
  int least, most;
} Span;

void ply_race_keep_path(PlyRace *race, const guint8 *wall, int wall_length, int length) {
  g_byte_array_set_size(race->path, 0);
  g_byte_array_append(race->path, wall, wall_length);
  g_byte_array_append(race->path, race->paths->path, length);
}

/* Asks whether it can last `goal`, and narrows the span. FALSE if the search gave up. */
static gboolean narrow(PlyRace *race, Span *span, int goal, int enough, guint64 nodes) {
  if (goal > span->most || (goal > 0 && goal <= span->least))
    return FALSE;
  int length = ply_longest_path_fill(race->paths, span->head, goal, enough, nodes);
  if (length == PLY_FILL_IMPOSSIBLE)
    span->most = goal - 1;
  if (length > span->least) {
    span->least = length;
    if (span->head == race->heads.cells[race->seat])
      ply_race_keep_path(race, NULL, 0, length);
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
  Span theirs = {rival, 0, ply_longest_path_bound(race->paths, rival)};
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
  int rivals[PLY_GRID_MAX_PLAYERS];
  int head = race->heads.cells[race->seat];
  Span mine = {head, 0, ply_longest_path_bound(race->paths, head)};
  PlyProspect prospect = PLY_SAVES;
  for (int i = ply_race_list_rivals(race, rivals) - 1; i >= 0 && prospect != PLY_LOSES; i--) {
    PlyProspect against_one = outlast(race, &mine, rivals[i], nodes);
    if (against_one != PLY_SAVES)
      prospect = against_one;
  }
  return prospect;
}

PlyProspect ply_race_bound(PlyRace *race, PlySurvey survey, guint64 nodes) {
  int rivals[PLY_GRID_MAX_PLAYERS];
  int n_rivals = ply_race_list_rivals(race, rivals);
  int head = race->heads.cells[race->seat];
  g_byte_array_set_size(race->path, 0);
  if (!survey.is_shared)
    return bound_apart(race, nodes);
  if (survey.mine >= survey.theirs && ply_race_can_wall_off(race, head, rivals, n_rivals, 0))
    return PLY_SAVES;
  for (int i = 0; i < n_rivals && survey.theirs > survey.mine; i++)
    if (ply_race_can_wall_off(race, rivals[i], &head, 1, 1))
      return PLY_LOSES;
  return PLY_UNKNOWN;
}
