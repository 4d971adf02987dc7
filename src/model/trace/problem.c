#include "model/trace/problem.h"

#include "base/text.h"

#include <math.h>

static const struct {
  const char *name, *label;
} kinds[PLY_N_PROBLEM_KINDS] = {
    [PLY_WRONG_BACKUP] = {"wrong-backup", N_("Wrong score")},
    [PLY_UNSOUND_CUT] = {"unsound-cut", N_("Unsound cut")},
    [PLY_ILLEGAL_MOVE] = {"illegal-move", N_("Illegal move")},
    [PLY_NOT_BEST] = {"not-best", N_("Not the best move")},
};

PlyProblemKind ply_problem_kind(const PlyProblem *problem) {
  return problem->flaw < PLY_FLAW_MAX_CUT     ? PLY_WRONG_BACKUP
         : problem->flaw < PLY_FLAW_OUTLIVES  ? PLY_UNSOUND_CUT
         : problem->flaw < PLY_FLAW_OUTSCORED ? PLY_ILLEGAL_MOVE
                                              : PLY_NOT_BEST;
}

const char *ply_problem_name(const PlyProblem *problem) {
  return kinds[ply_problem_kind(problem)].name;
}

const char *ply_problem_label(const PlyProblem *problem) {
  return _(kinds[ply_problem_kind(problem)].label);
}

static char *describe_cut(const PlyProblem *problem, const char *held, const char *bound) {
  const char *move = ply_move_phrase(problem->move);
  g_autofree char *cut = g_strdup_printf(
      problem->flaw == PLY_FLAW_MAX_CUT
          ? _("A MAX node may skip moves only once its score has risen to β, which is %s here. It "
              "has reached %s, and skips “%s”.")
          : _("A MIN node may skip moves only once its score has fallen to α, which is %s here. It "
              "has reached %s, and skips “%s”."),
      bound, held, move);
  if (!problem->is_left_out)
    return g_steal_pointer(&cut);
  return g_strconcat(cut, " ", _("That move is safe, but the tree does not have it."), NULL);
}

char *ply_problem_describe(const PlyProblem *problem) {
  g_autofree char *held = ply_text_typeset(ply_text_score_beside(problem->held, problem->due));
  g_autofree char *due = ply_text_typeset(ply_text_score_beside(problem->due, problem->held));
  const char *move = ply_move_phrase(problem->move);
  switch (problem->flaw) {
  case PLY_FLAW_NOT_HIGHEST:
    return g_strdup_printf(
        _("A MAX node takes the highest score below it, which is %s, but it holds %s."), due, held);
  case PLY_FLAW_NOT_LOWEST:
    return g_strdup_printf(
        _("A MIN node takes the lowest score below it, which is %s, but it holds %s."), due, held);
  case PLY_FLAW_NOT_MEAN:
    return g_strdup_printf(
        _("This node takes the mean of the scores below it, which is %s, but it holds %s."), due,
        held);
  case PLY_FLAW_NOT_WEIGHTED_MEAN:
    return g_strdup_printf(_("This node takes the weighted mean of the scores below it, which is "
                             "%s, but it holds %s."),
                           due, held);
  case PLY_FLAW_MAX_CUT:
  case PLY_FLAW_MIN_CUT:
    return describe_cut(problem, held, due);
  case PLY_FLAW_OUTLIVES:
    return g_strdup_printf(
        _("Going %s ends in a collision here, but the player who collides moves again below it."),
        move);
  case PLY_FLAW_NO_LOSS:
    return g_strdup_printf(_("Going %s is fatal here, but it scores %s as if it were safe. Leave "
                             "it out, or score it as a loss."),
                           move, held);
  case PLY_FLAW_ALREADY_OUT:
    return g_strdup_printf(_("A player who is out of the game goes %s here."), move);
  case PLY_FLAW_OUTSCORED:
    return g_strdup_printf(_("The move played scores %s, but going %s scores %s."), held, move,
                           due);
  case PLY_FLAW_ONLY_BOUND:
    return g_strdup_printf(_("The move played scores %s at most, since its search was cut, but "
                             "going %s is sure of %s. Let only a higher score replace the best."),
                           held, move, due);
  }
  g_return_val_if_reached(NULL);
}
