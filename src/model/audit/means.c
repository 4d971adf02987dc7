#include "model/audit/means.h"

#include "model/audit/choice.h"

#include <math.h>

/* Of the largest score in a sum, since a float has about seven digits. */
#define PRECISION 1e-5

typedef struct {
  const PlySurvey *survey;
  PlyMeanKind kind;
  int visits, weights; /* columns, or -1 */
  double rounding;
  double least, most; /* that one playout can score */
  float *dues;        /* by node: see PlyWorth */
} Means;

typedef struct {
  double total, weight, highest, largest;
} Sum;

/* The step to which the bot has rounded all of its scores, or 0. */
static double find_rounding(const PlySurvey *survey) {
  double scale = 10, largest = fmaxf(-survey->lowest, survey->highest);
  for (guint32 node = 0; node < ply_tree_size(survey->tree) && scale <= 1e4; node++) {
    float score = ply_survey_node(survey, node)->score;
    while (isfinite(score) && scale <= 1e4 && (float)(round(score * scale) / scale) != score)
      scale *= 10;
  }
  return scale <= 1e4 && largest * scale >= 20 ? 1 / scale : 0;
}

static gboolean changes_side(const Means *means, guint32 node, int chooser) {
  return means->kind >= PLY_MEAN_OF_WINS && chooser != ply_survey_node(means->survey, node)->seat;
}

static Sum add_children(const Means *means, guint32 node, gboolean as_due, gboolean with_doomed) {
  const PlySurvey *survey = means->survey;
  Sum sum = {.highest = -INFINITY};
  PLY_FOR_SURVEYED (index, survey, node) {
    const PlyNode *child = ply_survey_node(survey, index);
    double score = as_due || isnan(child->score) ? means->dues[index] : child->score;
    double weight = means->weights < 0 ? NAN : ply_tree_value(survey->tree, index, means->weights);
    if (weight == 0 || child->flags & PLY_NODE_PRUNED ||
        (ply_node_is_doomed(child) && (!with_doomed || isnan(score))))
      continue;
    if (changes_side(means, node, child->seat))
      score = (means->kind == PLY_MEAN_OF_WINS) - score;
    sum.total += (isnan(weight) ? 1 : weight) * score;
    sum.weight += isnan(weight) ? 1 : weight;
    sum.highest = isnan(score) || isnan(sum.highest) ? NAN : fmax(sum.highest, score);
    sum.largest = fmax(sum.largest, fabs(score));
  }
  return sum;
}

static gboolean takes_highest(const Means *means, guint32 node) {
  return means->kind == PLY_MEAN_OF_OTHERS &&
         ply_survey_chooser(means->survey, node) == means->survey->tree->seat;
}

/* NAN if it cannot be known. */
static double due_of(const Means *means, guint32 node, Sum sum) {
  return sum.weight == 0 ? NAN : takes_highest(means, node) ? sum.highest : sum.total / sum.weight;
}

/* The visits that a node has beyond its children's are playouts whose results nobody has kept. */
static gboolean is_mean(const Means *means, guint32 node, Sum sum, double held) {
  double visits =
      means->visits < 0 ? NAN : ply_tree_value(means->survey->tree, node, means->visits);
  double extra = visits > sum.weight ? visits - sum.weight : 0;
  double low = sum.total + (extra > 0 ? extra * means->least : 0);
  double high = sum.total + (extra > 0 ? extra * means->most : 0);
  double slack = PRECISION * fmax(sum.largest, means->kind == PLY_MEAN_OF_WINS) + means->rounding;
  if (held == sum.total / sum.weight || isnan(low + high))
    return TRUE;
  return isfinite(slack) && held >= low / (sum.weight + extra) - slack &&
         held <= high / (sum.weight + extra) + slack;
}

/* A root may hold its best option's score, or be on either side, whatever the other nodes do. */
static gboolean follows(const Means *means, guint32 node, gboolean as_due) {
  double held = ply_survey_node(means->survey, node)->score;
  for (int with_doomed = 0; with_doomed < 2; with_doomed++) {
    Sum sum = add_children(means, node, as_due, with_doomed);
    gboolean is_highest = held == sum.highest || fabs(held - sum.highest) <= PRECISION * fabs(held);
    if (isnan(due_of(means, node, sum)) ||
        (takes_highest(means, node) ? is_highest : is_mean(means, node, sum, held)))
      return TRUE;
    if (node == 0 && means->kind != PLY_MEAN_OF_OTHERS &&
        (is_highest || (means->kind >= PLY_MEAN_OF_WINS &&
                        is_mean(means, node, sum, (means->kind == PLY_MEAN_OF_WINS) - held))))
      return TRUE;
  }
  return FALSE;
}

/* Among three players or more, one's result says nothing of another's. */
static gboolean can_check(const Means *means, guint32 node) {
  const PlySurvey *survey = means->survey;
  int chooser = ply_survey_chooser(survey, node);
  return chooser != PLY_NO_SEAT && (means->visits >= 0 || !ply_survey_may_lack(survey, node)) &&
         !(ply_survey_node(survey, node)->flags & (PLY_NODE_UPPER | PLY_NODE_LOWER)) &&
         !(changes_side(means, node, chooser) && survey->state->n_players > 2);
}

static void check_node(Means *means, guint32 node, GArray *problems) {
  float held = means->dues[node] = ply_survey_node(means->survey, node)->score;
  if (!can_check(means, node) || (!isnan(held) && follows(means, node, TRUE)))
    return;
  means->dues[node] = (float)due_of(means, node, add_children(means, node, TRUE, TRUE));
  if (isnan(held) || follows(means, node, FALSE))
    return;
  PlyFlaw flaw = takes_highest(means, node) ? PLY_FLAW_NOT_HIGHEST
                 : means->weights >= 0      ? PLY_FLAW_NOT_WEIGHTED_MEAN
                                            : PLY_FLAW_NOT_MEAN;
  Sum sum = add_children(means, node, FALSE, flaw != PLY_FLAW_NOT_HIGHEST);
  ply_problems_add(problems,
                   (PlyProblem){node, flaw, PLY_NO_MOVE, held, (float)due_of(means, node, sum)});
}

static void check_choice(const Means *means, GArray *problems) {
  PlyWorth options[PLY_N_MOVES] = {0};
  PLY_FOR_SURVEYED (child, means->survey, 0) {
    const PlyNode *node = ply_survey_node(means->survey, child);
    options[node->move] =
        (PlyWorth){isnan(node->score) ? means->dues[child] : node->score, means->dues[child]};
  }
  ply_audit_choice(means->survey, options, problems);
}

/* From the last node back, so that each comes after its children. */
GArray *ply_audit_means(const PlySurvey *survey, PlyMeanKind kind) {
  const PlyTree *tree = survey->tree;
  g_autofree float *dues = g_new(float, ply_tree_size(tree));
  int visits = ply_tree_find_column(tree, "visits");
  double spread = survey->highest - survey->lowest;
  gboolean is_fraction = survey->lowest >= -1 && survey->highest <= 1;
  Means means = {survey,
                 kind,
                 visits,
                 .weights = visits >= 0 ? visits : ply_tree_find_column(tree, "probability"),
                 .rounding = find_rounding(survey),
                 .least = !is_fraction               ? survey->lowest - spread
                          : kind == PLY_MEAN_OF_WINS ? 0
                                                     : -1,
                 .most = is_fraction ? 1 : survey->highest + spread,
                 dues};
  GArray *problems = ply_problems_new();
  for (guint32 node = ply_tree_size(tree); node-- > 0;)
    check_node(&means, node, problems);
  check_choice(&means, problems);
  return problems;
}
