/* Every wrong reference that the diagnosis knows loses points in the assignment for its algorithm.
 */
#include "lab/diagnose/diagnose.h"
#include "lab/diagnose/probe.h"
#include "lab/suite/run.h"
#include "support/support.h"
#include "teach/assignment/shipped.h"

typedef struct {
  PlyPlayer *reference;
  const PlyBugList *list;
  const PlyBug *bug;
  int variant;
  gboolean has_erred;
} Impostor;

/* It has the benefit of every doubt: wherever its variant allows, it answers as the reference. */
static gboolean impersonate(PlyRequest *request, PlyDecision *decision, GError **error) {
  Impostor *self = request->data;
  const PlyParams *params = &self->reference->params;
  g_autoptr(PlyMatch) match = ply_match_new(ply_state_copy(request->state), 1);
  ply_match_set_player(match, request->seat, self->reference);
  g_auto(PlyDecision) right = ply_test_decide(match, request->seat);
  decision->turn.move = right.turn.move;
  decision->nodes = right.nodes;
  memcpy(decision->options, right.options, sizeof right.options);
  g_autoptr(PlyProbe) probe =
      ply_probe_new(g_steal_pointer(&match), request->seat, self->list, params);
  if (!probe)
    return TRUE;
  PlyBugQuestion question = ply_probe_question(probe, self->list, params);
  PlyBugAnswer answer = ply_bug_answer(self->bug, self->variant, &question);
  if (answer.moves && !ply_moves_have(answer.moves, right.turn.move))
    decision->turn.move = (PlyMove)g_bit_nth_lsf(answer.moves, -1);
  if (answer.n_counts > 0)
    decision->nodes = CLAMP(right.nodes, answer.counts[0].least, answer.counts[0].most);
  for (PlyOption *option = decision->options; option < decision->options + right.n_options;
       option++)
    if (!isnan(answer.scores[option->move]) &&
        answer.scores[option->move] != probe->reference.scores[option->move])
      option->score = answer.scores[option->move];
  PlyMove move = right.turn.move;
  self->has_erred |= !ply_moves_have(probe->right_moves, decision->turn.move) ||
                     decision->nodes > right.nodes ||
                     islessgreater(ply_test_score(decision, move), ply_test_score(&right, move));
  return TRUE;
}

static const char *algorithm_of(const PlyScenario *test) {
  return g_array_index(test->expectations, PlyExpectation, 0).algorithm;
}

static gboolean passes_all(const GArray *tests, PlyPlayer *player, gboolean are_diagnoses) {
  for (guint i = 0; i < tests->len; i++) {
    const PlyScenario *test = ply_test_list_get(tests, i)->scenario;
    if ((algorithm_of(test) != NULL) != are_diagnoses)
      continue;
    g_autoptr(PlyMatch) match = ply_match_copy(ply_scenario_end(test));
    ply_match_set_player(match, ply_scenario_default_seat(test), player);
    g_autoptr(PlyCheckResult) result = ply_run_expectations(match, test->expectations, NULL, NULL);
    if (!ply_check_result_passed(result))
      return FALSE;
  }
  return TRUE;
}

static gboolean gets_full_marks(const GArray *tests, PlyPlayer *player) {
  return passes_all(tests, player, FALSE) && passes_all(tests, player, TRUE);
}

static PlyPlayer *find_reference(const GArray *tests, const PlyBugList **list) {
  for (guint i = 0;; i++) {
    const PlyScenario *test = ply_test_list_get(tests, i)->scenario;
    if (!algorithm_of(test))
      continue;
    const PlyGame *game = ply_scenario_game(test);
    PlyPlayer *reference = ply_diagnosis_parse_reference(game, algorithm_of(test), NULL);
    *list = ply_bug_list_find(game, reference->agent->name, NULL);
    return reference;
  }
}

static void test_wrong_references(gconstpointer name) {
  static const PlyAgent agent = {.name = "impostor", .decide = impersonate};
  g_autoptr(PlyTranslation) english = ply_translation_open("en", NULL);
  g_autoptr(GArray) tests = ply_shipped_tests(name, english);
  Impostor impostor = {0};
  g_autoptr(PlyPlayer) reference = impostor.reference = find_reference(tests, &impostor.list);
  g_autoptr(PlyPlayer) bot = ply_player_new_full(&agent, NULL, &impostor, NULL);
  impostor.bug = &impostor.list->right;
  g_assert_true(gets_full_marks(tests, bot));
  for (const PlyBug *bug = impostor.bug = impostor.list->bugs; bug->cause; bug = ++impostor.bug) {
    int stride = bug->is_last_resort && !g_test_thorough() ? 101 : 1;
    for (impostor.variant = 0; impostor.variant < MAX(bug->n_variants, 1);
         impostor.variant += stride) {
      if (bug->applies && !bug->applies(&reference->params, impostor.variant))
        continue;
      /* Some show only in their steps, and some leave marks where no search looks. */
      impostor.has_erred = FALSE;
      if (gets_full_marks(tests, bot) && impostor.has_erred)
        g_test_fail_printf("%s, variant %d, gets full marks", bug->cause, impostor.variant);
    }
  }
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  g_auto(GStrv) names = ply_shipped_names();
  for (char **name = names; *name; name++) {
    g_autofree char *path = g_strconcat("/assignments/", *name, NULL);
    g_test_add_data_func(path, *name, test_wrong_references);
  }
  return g_test_run();
}
