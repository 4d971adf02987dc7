#include "model/audit/audit.h"

#include "model/audit/means.h"
#include "model/audit/minimax.h"
#include "model/audit/moves.h"

/* Another reading of a tree explains it if it leaves this many times fewer problems. */
#define EXPLAINS 4

static int compare_problems(gconstpointer a, gconstpointer b) {
  const PlyProblem *one = a, *other = b;
  if (one->node != other->node)
    return one->node < other->node ? -1 : 1;
  return (int)one->flaw - (int)other->flaw;
}

/* "mean" says nothing of which nodes take one, so the tree is read in the way that suits it best.
 */
static GArray *audit_means(const PlySurvey *survey) {
  if (survey->tree->backup == PLY_BACKUP_PLAYOUTS)
    return ply_audit_means(survey, PLY_MEAN_OF_WINS);
  gboolean has_visits = ply_tree_find_column(survey->tree, "visits") >= 0;
  PlyMeanKind last = has_visits ? PLY_MEAN_OF_NEGATED : PLY_MEAN_OF_ALL;
  GArray *fewest = ply_audit_means(survey, PLY_MEAN_OF_OTHERS);
  for (PlyMeanKind kind = PLY_MEAN_OF_ALL; kind <= last && fewest->len > 0; kind++) {
    GArray *problems = ply_audit_means(survey, kind);
    gboolean is_better = problems->len < fewest->len;
    g_array_unref(is_better ? fewest : problems);
    fewest = is_better ? problems : fewest;
  }
  return fewest;
}

static gboolean is_negamax(const PlySurvey *survey, guint n_problems) {
  for (PlyScoreSide side = PLY_SCORED_FOR_CHOOSER; side <= PLY_SCORED_FOR_MOVER; side++) {
    g_autoptr(GArray) problems = ply_audit_minimax(survey, side);
    if (EXPLAINS * problems->len < n_problems)
      return TRUE;
  }
  return FALSE;
}

static gboolean has_opponent(const PlyTree *tree) {
  for (guint32 node = 1; node < ply_tree_size(tree); node++)
    if (ply_tree_node(tree, node)->seat != tree->seat)
      return TRUE;
  return FALSE;
}

/* One sentence for a tree that is sent in the wrong way, which puts most of its nodes at fault. */
static const char *find_advice(const PlySurvey *survey, const GArray *problems) {
  gboolean has_wrong_score = FALSE;
  for (guint i = 0; i < problems->len; i++)
    has_wrong_score |=
        ply_problem_kind(&g_array_index(problems, PlyProblem, i)) == PLY_WRONG_BACKUP;
  if (survey->tree->backup != PLY_BACKUP_BEST || survey->state->n_players == 1 || !has_wrong_score)
    return NULL;
  if (!has_opponent(survey->tree))
    return _("Every move in this tree is the bot’s own, so give the opponent’s nodes their "
             "“player”.");
  if (is_negamax(survey, problems->len))
    return _("The scores change sign at each level: if the search is negamax, send every score as "
             "the bot itself sees it, by negating those that are the opponent’s.");
  return NULL;
}

/* One alone could be chance, as when a node takes the wrong one of 5 and −5. */
static gboolean are_signs_flipped(const GArray *problems) {
  guint flipped = 0;
  for (guint i = 0; i < problems->len; i++) {
    const PlyProblem *problem = &g_array_index(problems, PlyProblem, i);
    if (ply_problem_kind(problem) != PLY_WRONG_BACKUP)
      continue;
    if (problem->held != -problem->due)
      return FALSE;
    flipped++;
  }
  return flipped > 1;
}

static void keep_first_wrong_score(GArray *problems) {
  g_array_sort(problems, compare_problems);
  guint first = 0;
  while (ply_problem_kind(&g_array_index(problems, PlyProblem, first)) != PLY_WRONG_BACKUP)
    first++;
  g_array_remove_range(problems, 0, first);
  g_array_set_size(problems, 1);
}

void ply_audit(PlyTrace *trace, const PlyState *state, const PlyDecision *decision) {
  const PlyTree *tree = ply_trace_get_tree(trace);
  if (tree == NULL || !tree->is_backup_known)
    return;
  g_auto(PlySurvey) survey = ply_survey_new(trace, state, decision);
  g_autoptr(GArray) illegal = ply_audit_moves(&survey);
  GArray *problems = tree->backup == PLY_BACKUP_BEST || tree->backup == PLY_BACKUP_MAX
                         ? ply_audit_minimax(&survey, PLY_SCORED_FOR_ROOT)
                         : audit_means(&survey);
  const char *advice = find_advice(&survey, problems);
  if (advice != NULL)
    keep_first_wrong_score(problems);
  else
    g_array_append_vals(problems, illegal->data, illegal->len);
  if (advice == NULL && are_signs_flipped(problems))
    advice = _("Each wrong score in this tree is the right one with its sign flipped, so look for "
               "a stray minus where the search returns a score.");
  g_array_sort(problems, compare_problems);
  ply_trace_tree_problems(trace, problems, advice);
}

char *ply_audit_summary(const PlyTree *tree) {
  guint count = tree != NULL ? tree->problems->len : 0;
  if (count == 0)
    return NULL;
  return g_strdup_printf(ngettext("The tree has %'u problem.", "The tree has %'u problems.", count),
                         count);
}
