#include "model/audit/survey.h"

#include <math.h>

G_STATIC_ASSERT(PLY_N_MOVES <= 5 && sizeof(PlyNodeRules) == 1);

/* Iterative deepening and null windows search a move again, and only the last search counts. */
static gboolean is_searched_again(const PlySurvey *survey, const PlyNode *node) {
  if (survey->tree->backup != PLY_BACKUP_BEST)
    return FALSE;
  PLY_FOR_SURVEYED (later, survey, node->parent) {
    if (ply_survey_node(survey, later)->move == node->move &&
        ply_survey_node(survey, later)->seat == node->seat)
      return TRUE;
  }
  return FALSE;
}

PlySurvey ply_survey_new(const PlyTrace *trace, const PlyState *state,
                         const PlyDecision *decision) {
  const PlyTree *tree = ply_trace_get_tree(trace);
  guint32 size = ply_tree_size(tree);
  PlySurvey survey = {tree,
                      state,
                      decision,
                      .is_partial = ply_trace_is_cut_short(trace) || decision->nodes > size,
                      .first_child = g_new0(guint32, size),
                      .next_sibling = g_new0(guint32, size),
                      .facts = g_new0(PlyNodeRules, size),
                      .lowest = INFINITY,
                      .highest = -INFINITY};
  for (guint32 index = size - 1; index > 0; index--) {
    const PlyNode *node = ply_tree_node(tree, index);
    if (is_searched_again(&survey, node))
      continue;
    survey.next_sibling[index] = survey.first_child[node->parent];
    survey.first_child[node->parent] = index;
    survey.lowest = node->score < survey.lowest ? node->score : survey.lowest;
    survey.highest = node->score > survey.highest ? node->score : survey.highest;
  }
  return survey;
}

void ply_survey_clear(PlySurvey *survey) {
  g_free(survey->first_child);
  g_free(survey->next_sibling);
  g_free(survey->facts);
}

int ply_survey_chooser(const PlySurvey *survey, guint32 node) {
  int seat = PLY_NO_SEAT;
  PLY_FOR_SURVEYED (child, survey, node) {
    if (seat != PLY_NO_SEAT && seat != ply_survey_node(survey, child)->seat)
      return PLY_NO_SEAT;
    seat = ply_survey_node(survey, child)->seat;
  }
  return seat;
}
