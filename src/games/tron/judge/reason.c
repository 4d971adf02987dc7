/* Why a move in Tron loses, in words that can be checked on the board. */
#include "games/grid/mistakes.h"
#include "games/grid/shapes.h"
#include "games/tron/judge/judge.h"

static const PlyChoice waste = {"waste", N_("Wastes its own room")};
static const PlyChoice ground = {"ground", N_("Gives up ground")};
static const PlyChoice cornered = {"cornered", N_("Gets cornered")};
static const PlyChoice draw = {"draw", N_("Allows a head-on draw")};
static const PlyChoice collision = {"collision", N_("Risks a collision")};

static void diagnose_waste(const PlyMistake *mistake, PlyLongestPath *paths,
                           PlyDiagnosis *diagnosis) {
  const PlyGrid *grid = ply_grid_of(mistake->match->state);
  const char *played = ply_move_label(mistake->played), *saving = ply_move_phrase(mistake->saving);
  int most =
      1 + ply_longest_path_bound(paths, ply_grid_target(grid, mistake->seat, mistake->played));
  int shown = (int)ply_line_length(mistake->line, mistake->seat);
  diagnosis->kind = &waste;
  if (mistake->is_estimate)
    diagnosis->reason = g_strdup_printf(
        _("%s seems to leave cells that can no longer all be filled; %s wastes fewer."), played,
        saving);
  else if (most < shown)
    diagnosis->reason = g_strdup_printf(
        ngettext("%s leaves room for %d move at most; %s leaves room for %d, which is enough.",
                 "%s leaves room for %d moves at most; %s leaves room for %d, which is enough.",
                 most),
        played, most, saving, shown);
  else
    diagnosis->reason = g_strdup_printf(
        _("%s leaves cells that can no longer all be filled; %s wastes fewer."), played, saving);
}

/* The reply that leaves the player the least ground. FALSE if one kills it outright. */
static gboolean find_worst(PlyJudgeBoard *board, PlyMove move, PlyVoronoiSummary *worst,
                           PlyJointMove *reply) {
  PlyJointMove replies[PLY_MAX_REPLIES];
  PlyHeads before = board->heads;
  *worst = (PlyVoronoiSummary){.mine = G_MAXINT};
  for (int i = ply_judge_board_list_replies(board, move, replies) - 1; i >= 0; i--) {
    PlyProspect ending = ply_judge_board_play(board, replies[i]);
    PlyVoronoiSummary voronoi = ending == PLY_UNKNOWN ? ply_judge_board_voronoi(board) : *worst;
    ply_judge_board_undo(board, before);
    if (ending == PLY_LOSES)
      return FALSE;
    if (voronoi.mine - voronoi.theirs < worst->mine - worst->theirs) {
      *worst = voronoi;
      *reply = replies[i];
    }
  }
  return TRUE;
}

/* The cell of the saving move is left clear, so that it is not taken for a danger. */
static void mark_ground(PlyJudgeBoard *board, const PlyMistake *mistake, PlyJointMove reply,
                        PlyScene *scene) {
  const PlyGrid *grid = ply_grid_of(mistake->match->state);
  int spared = ply_grid_target(grid, mistake->seat, mistake->saving);
  ply_judge_board_play(board, reply);
  ply_judge_board_distances(board);
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++) {
    PlyShape shape = ply_grid_shape(grid, cell, PLY_SHAPE_CELL, PLY_ROLE_DANGER);
    shape.style = PLY_STYLE_HATCHED;
    if (cell != spared && board->mine[cell] > 0 && board->mine[cell] < board->theirs[cell])
      ply_scene_add(scene, NULL, &shape);
  }
}

static PlyVoronoiSummary count_ground(const PlyState *state, int seat) {
  PlyEffort effort = {0};
  g_autoptr(PlyJudgeBoard) board = ply_judge_board_new(ply_grid_of(state), seat, &effort);
  return ply_judge_board_voronoi(board);
}

/* The harm shows only some ticks later, so the reason compares the ends of the two lines. */
static void diagnose_outlook(const PlyMistake *mistake, PlyDiagnosis *diagnosis) {
  const char *played = ply_move_label(mistake->played), *saving = ply_move_phrase(mistake->saving);
  g_autoptr(PlyState) worse = ply_state_copy(mistake->match->state);
  g_autoptr(PlyState) better = ply_state_copy(mistake->match->state);
  int seat = mistake->seat, ticks = ply_line_play(mistake->refutation, seat, worse);
  ply_line_play(mistake->line, seat, better);
  if (worse->players[seat].outcome == PLY_DRAWN) {
    diagnosis->kind = &draw;
    diagnosis->reason = g_strdup_printf(
        _("%s lets the other side force a draw; %s keeps better chances."), played, saving);
    return;
  }
  diagnosis->kind = &cornered;
  if (!ply_state_is_playing(worse, seat) || ply_state_safe_moves(worse, seat) == 0) {
    diagnosis->reason =
        g_strdup_printf(_("%s lets the other side shut it in; %s does not."), played, saving);
    return;
  }
  PlyVoronoiSummary bad = count_ground(worse, seat);
  PlyVoronoiSummary good = ply_state_is_playing(better, seat) ? count_ground(better, seat) : bad;
  if (good.mine - good.theirs > bad.mine - bad.theirs) {
    diagnosis->kind = &ground;
    diagnosis->reason =
        ply_grid_word_lost_ground(mistake, ticks, bad.mine, bad.theirs, good.mine, good.theirs);
  } else {
    diagnosis->reason = g_strdup_printf(
        _("%s leaves it ground that is harder to fill than going %s does."), played, saving);
  }
}

static void diagnose_contest(const PlyMistake *mistake, PlyJudgeBoard *board,
                             PlyDiagnosis *diagnosis) {
  const char *played = ply_move_label(mistake->played), *saving = ply_move_phrase(mistake->saving);
  PlyVoronoiSummary bad, good;
  PlyJointMove reply = {0}, other;
  if (!find_worst(board, mistake->played, &bad, &reply)) {
    diagnosis->kind = &collision;
    diagnosis->reason = g_strdup_printf(
        _("%s can be met head-on while a third player lives; %s cannot."), played, saving);
  } else if (find_worst(board, mistake->saving, &good, &other) && good.mine != G_MAXINT &&
             bad.mine < bad.theirs && bad.mine < good.mine) {
    diagnosis->kind = &ground;
    diagnosis->reason = g_strdup_printf(
        ngettext("%s gives up ground: it then reaches %d cell first, against %d for the other "
                 "side; %s keeps %d against %d.",
                 "%s gives up ground: it then reaches %d cells first, against %d for the other "
                 "side; %s keeps %d against %d.",
                 bad.mine),
        played, bad.mine, bad.theirs, saving, good.mine, good.theirs);
    if (good.mine < good.theirs)
      diagnosis->remark = g_strdup(_("The better move is behind too, but a side cannot always "
                                     "fill all the cells that it reaches first."));
    mark_ground(board, mistake, reply, diagnosis->marks);
  } else if (mistake->is_estimate) {
    diagnose_outlook(mistake, diagnosis);
  } else {
    diagnosis->kind = &cornered;
    diagnosis->reason = g_strdup_printf(
        _("%s lets the other side force it into the shorter path; %s does not."), played, saving);
  }
}

void ply_tron_diagnose(const PlyMistake *mistake, PlyDiagnosis *diagnosis) {
  if (mistake->saving == PLY_NO_MOVE || ply_grid_diagnose_crash(mistake, diagnosis) ||
      ply_grid_diagnose_pocket(mistake, diagnosis))
    return;
  PlyEffort effort = {0};
  g_autoptr(PlyJudgeBoard) board =
      ply_judge_board_new(ply_grid_of(mistake->match->state), mistake->seat, &effort);
  if (!ply_judge_board_voronoi(board).is_shared)
    diagnose_waste(mistake, board->paths, diagnosis);
  else
    diagnose_contest(mistake, board, diagnosis);
}
