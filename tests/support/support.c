#include "support/support.h"

#include "document/format/scenario-io.h"
#include "games/registry.h"

#include <glib/gstdio.h>
#include <math.h>
#include <time.h>

#define BENCH_ROUNDS 5
#define BENCH_ROUND_SECONDS 0.1

void ply_test_init(int *argc, char ***argv) {
  g_test_init(argc, argv, NULL);
  ply_games_register();
}

void ply_test_remove_folder(const char *path) {
  g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
  for (const char *name; folder != NULL && (name = g_dir_read_name(folder)) != NULL;) {
    g_autofree char *inner = g_build_filename(path, name, NULL);
    ply_test_remove_folder(inner);
  }
  g_remove(path);
}

PlyScenario *ply_test_scenario(const char *text) {
  g_autoptr(GError) error = NULL;
  PlyScenario *scenario = ply_scenario_read(text, strlen(text), "test", &error);
  g_assert_no_error(error);
  return scenario;
}

PlyMatch *ply_test_match(const char *text) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario(text);
  return ply_match_copy(ply_timeline_end(ply_scenario_main_line(scenario)));
}

void ply_test_assert_matches(const char *text, const char *pattern) {
  if (!g_pattern_match_simple(pattern, text))
    g_error("“%s” does not match “%s”", text, pattern);
}

void ply_test_refused(const char *text, const char *pattern) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyScenario) scenario = ply_scenario_read(text, strlen(text), "test", &error);
  if (scenario)
    g_error("This was read, instead of refused with “%s”:\n%s", pattern, text);
  ply_test_assert_matches(error->message, pattern);
}

void ply_test_seat(PlyMatch *match, int seat, const char *player) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyPlayer) parsed = ply_player_parse(match->state->game, player, &error);
  g_assert_no_error(error);
  ply_match_set_player(match, seat, parsed);
}

PlyDecision ply_test_decide(const PlyMatch *match, int seat) {
  g_autoptr(GError) error = NULL;
  PlyDecision decision = {0};
  ply_match_decide(match, seat, NULL, NULL, NULL, &decision, &error);
  g_assert_no_error(error);
  return decision;
}

PlyExplanation *ply_test_explain(const PlyMatch *match, int seat) {
  g_autoptr(GError) error = NULL;
  PlyExplanation *explanation = ply_explanation_new(match, seat, NULL, NULL, &error);
  g_assert_no_error(error);
  return explanation;
}

void ply_test_assert_same_decision(const PlyDecision *a, const PlyDecision *b) {
  g_assert_cmpint(a->turn.move, ==, b->turn.move);
  g_assert_cmpmem(&a->turn.memory, sizeof(PlyMemory), &b->turn.memory, sizeof(PlyMemory));
  g_assert_cmpuint(a->turn.effort, ==, b->turn.effort);
  g_assert_cmpuint(a->nodes, ==, b->nodes);
  g_assert_cmpint(a->n_options, ==, b->n_options);
  for (int i = 0; i < a->n_options; i++) {
    /* By their bytes, so that having no score is equal to itself. */
    g_assert_cmpmem(&a->options[i].score, sizeof(double), &b->options[i].score, sizeof(double));
  }
}

int ply_test_count_flagged(const PlyTree *tree, PlyNodeFlags flags) {
  int count = 0;
  for (guint32 node = 1; tree && node < ply_tree_size(tree); node++)
    count += (ply_tree_node(tree, node)->flags & flags) != 0;
  return count;
}

double ply_test_score(const PlyDecision *decision, PlyMove move) {
  const PlyOption *option = ply_decision_option(decision, move);
  g_assert_nonnull(option);
  return option->score;
}

gboolean ply_test_step(PlyMatch *match, GCancellable *cancellable, GError **error) {
  g_auto(PlyTick) tick = {0};
  if (!ply_match_decide_all(match, 0, cancellable, &tick, error))
    return FALSE;
  ply_match_apply(match, &tick);
  return TRUE;
}

void ply_test_play(PlyMatch *match, guint ticks) {
  for (guint i = 0; i < ticks && !ply_state_is_over(match->state); i++) {
    g_autoptr(GError) error = NULL;
    ply_test_step(match, NULL, &error);
    g_assert_no_error(error);
  }
}

double ply_bench_read_clock(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double time_calls(clockid_t clock, void (*work)(gpointer data), gpointer data,
                         guint64 calls) {
  double start = ply_bench_read_clock(clock);
  for (guint64 i = 0; i < calls; i++)
    work(data);
  return ply_bench_read_clock(clock) - start;
}

double ply_bench_seconds_by(clockid_t clock, void (*work)(gpointer data), gpointer data) {
  guint64 calls = 1;
  double best;
  while ((best = time_calls(clock, work, data, calls)) < BENCH_ROUND_SECONDS)
    calls *= 2;
  for (int i = 1; i < BENCH_ROUNDS; i++)
    best = fmin(best, time_calls(clock, work, data, calls));
  return best / (double)calls;
}

double ply_bench_seconds(void (*work)(gpointer data), gpointer data) {
  return ply_bench_seconds_by(CLOCK_PROCESS_CPUTIME_ID, work, data);
}
