#include "model/audit/choice.h"

#include <math.h>

static guint32 find_played(const PlySurvey *survey) {
  guint32 played = 0;
  PLY_FOR_SURVEYED (child, survey, 0) {
    if (ply_survey_node(survey, child)->move == survey->decision->turn.move)
      played = child;
  }
  return played;
}

/* A search by playouts usually plays the move that it has tried most. */
static gboolean is_most_visited(const PlySurvey *survey, guint32 played) {
  const PlyTree *tree = survey->tree;
  int visits = ply_tree_find_column(tree, "visits");
  if (visits < 0 || played == 0 || isnan(ply_tree_value(tree, played, visits)) ||
      tree->backup == PLY_BACKUP_BEST)
    return FALSE;
  PLY_FOR_SURVEYED (child, survey, 0) {
    if (ply_tree_value(tree, child, visits) > ply_tree_value(tree, played, visits))
      return FALSE;
  }
  return TRUE;
}

static gboolean was_cut(const PlySurvey *survey, guint32 node) {
  gboolean is_cut = survey->facts[node].untried != 0 && !survey->is_partial;
  PLY_FOR_SURVEYED (child, survey, node) {
    is_cut |= (ply_survey_node(survey, child)->flags & PLY_NODE_PRUNED) != 0;
  }
  return is_cut && ply_survey_node(survey, node)->flags & PLY_NODE_UPPER;
}

/* Where the tree has no score for the move played, the reply's own may. */
static void check_options(const PlySurvey *survey, guint32 played, GArray *problems) {
  const PlyDecision *decision = survey->decision;
  const PlyOption *chosen = ply_decision_option(decision, decision->turn.move);
  const PlyOption *top =
      ply_decision_option(decision, ply_decision_first_of(decision, ply_decision_top(decision)));
  if (chosen != NULL && top != NULL && !chosen->fatal && top->score > chosen->score)
    ply_problems_add(problems, (PlyProblem){played, PLY_FLAW_OUTSCORED, top->move,
                                            (float)chosen->score, (float)top->score});
}

void ply_audit_choice(const PlySurvey *survey, const PlyWorth options[PLY_N_MOVES],
                      GArray *problems) {
  guint32 played = find_played(survey);
  if (ply_survey_chooser(survey, 0) != survey->tree->seat || is_most_visited(survey, played))
    return;
  PlyWorth ours = options[survey->decision->turn.move];
  if (played == 0 || isnan(ours.held)) {
    check_options(survey, played, problems);
    return;
  }
  PlyProblem worst = {played, PLY_FLAW_OUTSCORED, PLY_NO_MOVE, ours.held, -INFINITY};
  gboolean is_lost = ours.held < 0 && ours.held == survey->lowest;
  gboolean is_beaten = FALSE, is_sure = is_lost || !was_cut(survey, played);
  guint32 tied = 0;
  PLY_FOR_SURVEYED (child, survey, 0) {
    const PlyNode *node = ply_survey_node(survey, child);
    PlyWorth theirs = options[node->move];
    if (ply_node_is_doomed(node) || node->flags & (PLY_NODE_PRUNED | PLY_NODE_UPPER))
      continue;
    is_beaten |= theirs.due > ours.due;
    tied = theirs.held == ours.held && child < played ? child : tied;
    if (theirs.held > worst.due) {
      worst.move = node->move;
      worst.due = theirs.held;
    }
  }
  if (is_beaten && worst.due > ours.held)
    ply_problems_add(problems, worst);
  else if (!is_sure && tied != 0)
    ply_problems_add(problems,
                     (PlyProblem){played, PLY_FLAW_ONLY_BOUND, ply_survey_node(survey, tied)->move,
                                  ours.held, ours.held});
}
