/* What the parts of an audit share: the tree with each node's children, and what is known so far.
 */
#pragma once

#include "model/agent.h"

/* The parts recurse, and a bot's line may be of any length. */
#define PLY_MAX_AUDIT_DEPTH 1000

/* What the rules say of one node. */
typedef struct {
  guint8 untried : 5;  /* PlyMoveSet: the safe moves for which it has no child */
  guint8 is_known : 1; /* the rules were asked for those */
  guint8 is_end : 1;   /* the game is won or lost there, with the tree's highest or lowest score */
  guint8 is_blamed : 1;
} PlyNodeRules;

typedef struct {
  const PlyTree *tree;
  const PlyState *state;
  const PlyDecision *decision;
  gboolean is_partial;                 /* the search had nodes that the tree lacks */
  guint32 *first_child, *next_sibling; /* by node; 0 for none */
  PlyNodeRules *facts;                 /* by node */
  float lowest, highest;               /* of all the scores */
} PlySurvey;

PlySurvey ply_survey_new(const PlyTrace *trace, const PlyState *state, const PlyDecision *decision);
void ply_survey_clear(PlySurvey *survey);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlySurvey, ply_survey_clear)

#define PLY_FOR_SURVEYED(child, survey, node)                                                      \
  for (guint32 child = (survey)->first_child[node]; (child) != 0;                                  \
       (child) = (survey)->next_sibling[child])

static inline const PlyNode *ply_survey_node(const PlySurvey *survey, guint32 node) {
  return ply_tree_node(survey->tree, node);
}

/* Who chooses at a node; PLY_NO_SEAT at a leaf, or if its children do not agree. */
int ply_survey_chooser(const PlySurvey *survey, guint32 node);

/* Whether the search may have seen children of this node that the tree lacks. */
static inline gboolean ply_survey_may_lack(const PlySurvey *survey, guint32 node) {
  return survey->is_partial && (!survey->facts[node].is_known || survey->facts[node].untried != 0);
}

/* A fatal move or a dead end, whose score a search may count or ignore. */
static inline gboolean ply_node_is_doomed(const PlyNode *node) {
  return (node->flags & (PLY_NODE_FATAL | PLY_NODE_DEAD_END)) != 0;
}

static inline GArray *ply_problems_new(void) {
  return g_array_new(FALSE, FALSE, sizeof(PlyProblem));
}

static inline void ply_problems_add(GArray *problems, PlyProblem problem) {
  g_array_append_val(problems, problem);
}
