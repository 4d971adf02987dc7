/* The diagnosis, on players made of Tron's own wrong references and on its other agents. With
 * -m thorough it tries every variant. */
#include "lab-tests.h"

#include "lab/diagnose/diagnose.h"
#include "lab/diagnose/probe.h"
#include "model/catalog.h"

static const PlyGame *tron(void) {
  return ply_catalog_find_game("tron", NULL);
}

static PlyBugReport *diagnose(PlyPlayer *bot, PlyPlayer *reference) {
  g_autoptr(GError) error = NULL;
  PlyBugReport *report =
      ply_diagnose(&(PlyDiagnosisPlan){tron(), bot, reference, .seed = 5}, NULL, &error);
  g_assert_no_error(error);
  return report;
}

static void test_right_variant_is_the_agent(gconstpointer meant) {
  g_autoptr(PlyPlayer) agent = ply_diagnosis_parse_reference(tron(), meant, NULL);
  const PlyBugList *list = ply_bug_list_find(tron(), agent->agent->name, NULL);
  PlyRng rng = {1};
  for (int i = 0, seat; i < 200; i++) {
    PlyState *state = list->position(tron(), &agent->params, i % list->n_sizes, &rng, &seat);
    g_autoptr(PlyProbe) probe = ply_probe_new(ply_match_new(state, 1), seat, list, &agent->params);
    if (!probe)
      continue;
    ply_match_set_player(probe->match, seat, agent);
    g_auto(PlyDecision) decision = ply_test_decide(probe->match, seat);
    g_assert_cmpuint(ply_decision_ties(&decision) & ~probe->right_moves, ==, 0);
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      if (isfinite(probe->reference.scores[move]))
        g_assert_cmpfloat(probe->reference.scores[move], ==, ply_test_score(&decision, move));
  }
}

typedef struct {
  const PlyBugList *list;
  const PlyParams *params;
  const PlyBug *bug;
  int variant;
} Impostor;

/* It tells only its move, which is the first that its variant might play. */
static gboolean play_variant(PlyRequest *request, PlyDecision *decision, GError **error) {
  const Impostor *self = request->data;
  g_autoptr(PlyProbe) probe = ply_probe_new(ply_match_new(ply_state_copy(request->state), 1),
                                            request->seat, self->list, self->params);
  PlyBugQuestion question = ply_probe_question(probe, self->list, self->params);
  PlyMoveSet moves = ply_bug_answer(self->bug, self->variant, &question).moves;
  PlyMoveSet options = question.state->game->move_set(question.state, question.seat, FALSE);
  moves = moves & probe->safe ? moves & probe->safe : moves;
  decision->turn.move =
      moves & options ? ply_decision_first_of(decision, moves) : (PlyMove)g_bit_nth_lsf(moves, -1);
  return TRUE;
}

static void test_no_variant_is_misnamed(gconstpointer meant) {
  static const PlyAgent agent = {.name = "impostor", .decide = play_variant};
  g_autoptr(PlyPlayer) reference = ply_diagnosis_parse_reference(tron(), meant, NULL);
  Impostor impostor = {ply_bug_list_find(tron(), reference->agent->name, NULL), &reference->params};
  g_autoptr(PlyPlayer) bot = ply_player_new_full(&agent, NULL, &impostor, NULL);
  for (impostor.bug = impostor.list->bugs; impostor.bug->cause; impostor.bug++) {
    const PlyBug *bug = impostor.bug;
    int stride = g_test_thorough() ? 1 : MAX(bug->n_variants * 2 / 3, 1);
    for (impostor.variant = 0; impostor.variant < bug->n_variants; impostor.variant += stride) {
      if (bug->applies && !bug->applies(impostor.params, impostor.variant))
        continue;
      g_autoptr(PlyBugReport) report = diagnose(bot, reference);
      if (!report->cause)
        g_test_message("%s %d: %s %s", bug->cause, impostor.variant, report->reason,
                       report->evidence);
      else if (!g_str_equal(report->cause, bug->cause))
        g_test_fail_printf("%s %d is named %s", bug->cause, impostor.variant, report->cause);
    }
  }
}

static void test_another_algorithm_gets_no_name(void) {
  static const char *const pairs[][2] = {
      {"flood-fill", "voronoi"},         {"voronoi", "flood-fill"},
      {"flood-fill", "minimax depth=2"}, {"expectimax depth=1", "alpha-beta depth=1"},
      {"random", "alpha-beta depth=2"},  {"script moves=U", "minimax depth=2"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(pairs); i++) {
    g_autoptr(PlyPlayer) bot = ply_player_parse(tron(), pairs[i][0], NULL);
    g_autoptr(PlyPlayer) reference = ply_diagnosis_parse_reference(tron(), pairs[i][1], NULL);
    g_autoptr(PlyBugReport) report = diagnose(bot, reference);
    g_assert_false(report->agrees);
    g_assert_cmpstr(report->cause, ==, NULL);
  }
}

static void test_cancelled(void) {
  g_autoptr(PlyPlayer) player = ply_player_parse(tron(), "voronoi", NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) error = NULL;
  g_cancellable_cancel(cancellable);
  g_assert_null(ply_diagnose(&(PlyDiagnosisPlan){tron(), player, player}, cancellable, &error));
  g_assert_error(error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

void ply_add_diagnosis_tests(void) {
  static const char *const meant[] = {"flood-fill", "voronoi", "minimax depth=1 prune=on",
                                      "minimax depth=2 prune=on", "minimax depth=3 prune=on"};
  for (gsize i = 0; i < G_N_ELEMENTS(meant); i++) {
    g_autofree char *right = g_strdup_printf("/diagnose/right/%zu", i);
    g_autofree char *wrong = g_strdup_printf("/diagnose/wrong/%zu", i);
    g_test_add_data_func(right, meant[i], test_right_variant_is_the_agent);
    if (i < 4 || g_test_thorough())
      g_test_add_data_func(wrong, meant[i], test_no_variant_is_misnamed);
  }
  g_test_add_func("/diagnose/another-algorithm", test_another_algorithm_gets_no_name);
  g_test_add_func("/diagnose/cancelled", test_cancelled);
}
