/* Why a move in Snake loses, in words that can be checked on the board. */
#include "games/grid/longest-path.h"
#include "games/grid/mistakes.h"
#include "games/snake/judge/judge.h"

static const PlyChoice greed = {"greed", N_("Eats a deadly apple")};
static const PlyChoice shut_in = {"shut-in", N_("Loses its tail")};
static const PlyChoice gamble = {"gamble", N_("Gambles on the apples")};

static void diagnose_luck(const PlyMistake *mistake, PlyDiagnosis *diagnosis) {
  const PlyState *state = mistake->match->state;
  g_autoptr(PlyMatch) next = ply_timeline_seek(mistake->timeline, state->tick + 1);
  const PlyGrid *grid = ply_grid_of(next->state);
  PlyPoint apple = ply_grid_centre(grid, grid->apple);
  diagnosis->reason = g_strdup_printf(
      _("%s was safe with the apple in sight, but the next one fell at %d,%d, and then no move "
        "saved."),
      ply_move_label(mistake->played), ply_grid_x(grid, grid->apple),
      ply_grid_y(grid, grid->apple));
  ply_scene_add(
      diagnosis->marks, NULL,
      &(PlyShape){PLY_SHAPE_PRIZE, PLY_ROLE_PRIZE, .style = PLY_STYLE_GHOST, apple.x, apple.y});
}

static void diagnose_trap(const PlyMistake *mistake, gboolean eats, PlyDiagnosis *diagnosis) {
  const PlyGrid *grid = ply_grid_of(mistake->match->state);
  PlyEffort effort = {0};
  g_autoptr(PlyLongestPath) maze = ply_longest_path_new(grid, &effort);
  int target = ply_grid_target(grid, 0, mistake->played);
  int room = ply_longest_path_count_room(maze, target);
  diagnosis->kind = eats ? &greed : &shut_in;
  diagnosis->reason = g_strdup_printf(
      eats ? ngettext("%s eats the apple, but its room of %d cell runs out before the tail opens a "
                      "way; %s gets back to the tail.",
                      "%s eats the apple, but every path through its %d cells ends before the tail "
                      "opens a way; %s gets back to the tail.",
                      room)
           : ngettext("%s leads into %d cell, which runs out before the tail opens a way; %s gets "
                      "back to the tail.",
                      "%s leads into %d cells, where every path ends before the tail opens a way; "
                      "%s gets back to the tail.",
                      room),
      ply_move_label(mistake->played), room, ply_move_phrase(mistake->saving));
  ply_longest_path_mark_room(maze, grid, target, PLY_ROLE_DANGER, diagnosis->marks);
}

void ply_snake_diagnose(const PlyMistake *mistake, PlyDiagnosis *diagnosis) {
  const PlyGrid *grid = ply_grid_of(mistake->match->state);
  gboolean eats = ply_grid_target(grid, 0, mistake->played) == grid->apple;
  if (mistake->saving == PLY_NO_MOVE || ply_grid_diagnose_crash(mistake, diagnosis))
    return;
  if (mistake->saving == mistake->played) {
    diagnose_luck(mistake, diagnosis);
  } else if (mistake->is_gamble) {
    diagnosis->kind = &gamble;
    diagnosis->reason = g_strdup_printf(
        _("%s leaves the game to the apples, and they fell badly; %s wins wherever they fall."),
        ply_move_label(mistake->played), ply_move_phrase(mistake->saving));
  } else if (eats || !ply_grid_diagnose_pocket(mistake, diagnosis)) {
    diagnose_trap(mistake, eats, diagnosis);
  }
}
