#include "games/grid/mistakes.h"

#include "games/grid/longest-path.h"

static const PlyChoice crash = {"crash", N_("Crashes with a way open")};
static const PlyChoice pocket = {"pocket", N_("Enters a pocket")};

gboolean ply_grid_diagnose_crash(const PlyMistake *mistake, PlyDiagnosis *diagnosis) {
  const PlyState *state = mistake->match->state;
  if (!state->game->is_fatal(state, mistake->seat, mistake->played))
    return FALSE;
  diagnosis->kind = &crash;
  diagnosis->reason =
      g_strdup_printf(_("%s crashes at once; %s was open."), ply_move_label(mistake->played),
                      ply_move_phrase(mistake->saving));
  return TRUE;
}

gboolean ply_grid_diagnose_pocket(const PlyMistake *mistake, PlyDiagnosis *diagnosis) {
  const PlyGrid *grid = ply_grid_of(mistake->match->state);
  PlyEffort effort = {0};
  g_autoptr(PlyLongestPath) paths = ply_longest_path_new(grid, &effort);
  int entered = ply_grid_target(grid, mistake->seat, mistake->played);
  int spurned = ply_grid_target(grid, mistake->seat, mistake->saving);
  int small = ply_longest_path_count_room(paths, entered),
      large = ply_longest_path_count_room(paths, spurned);
  if (small == 0 || small >= large)
    return FALSE;
  diagnosis->kind = &pocket;
  diagnosis->reason = g_strdup_printf(
      ngettext("%s enters a pocket of %d cell; %s keeps %d.",
               "%s enters a pocket of %d cells; %s keeps %d.", small),
      ply_move_label(mistake->played), small, ply_move_phrase(mistake->saving), large);
  ply_longest_path_mark_room(paths, grid, entered, PLY_ROLE_DANGER, diagnosis->marks);
  ply_longest_path_mark_room(paths, grid, spurned, PLY_ROLE_SAFE, diagnosis->marks);
  return TRUE;
}

char *ply_grid_word_lost_ground(const PlyMistake *mistake, int ticks, int mine, int theirs,
                                int better_mine, int better_theirs) {
  return g_strdup_printf(
      ngettext("%s gives up ground: %d tick on, it is first to %d cells and the other side to %d. "
               "Going %s leads to %d against %d.",
               "%s gives up ground: %d ticks on, it is first to %d cells and the other side to %d. "
               "Going %s leads to %d against %d.",
               ticks),
      ply_move_label(mistake->played), ticks, mine, theirs, ply_move_phrase(mistake->saving),
      better_mine, better_theirs);
}
