/* The audit of a large tree, against the traced search that made it. */
#include "model/audit/audit.h"
#include "support/support.h"

#define MAX_RATIO 1.0

static void search(gpointer match) {
  g_autoptr(PlyTrace) trace = ply_trace_new(0);
  g_auto(PlyDecision) decision = {0};
  g_assert_true(ply_match_decide(match, 0, NULL, trace, NULL, &decision, NULL));
}

static void audit(gpointer data) {
  PlyExplanation *explanation = data;
  ply_audit(explanation->trace, explanation->match->state, &explanation->decision);
}

static gboolean measure(const char *label, const char *scenario) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  double searching = ply_bench_seconds(search, match);
  double auditing = ply_bench_seconds(audit, explanation);
  g_print("%-10s %8u nodes: audit %4.0f ms, %.2f times the search (at most %.1f)\n", label,
          ply_tree_size(ply_trace_get_tree(explanation->trace)), 1e3 * auditing,
          auditing / searching, MAX_RATIO);
  return auditing <= MAX_RATIO * searching;
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  gboolean is_quick =
      measure("minimax", "game: tron\nsize: 15x15\nplayer 1: minimax depth=6 prune=off");
  is_quick &= measure("expectimax", "game: tron\nsize: 15x15\nplayer 1: expectimax depth=6");
  return is_quick ? 0 : 1;
}
