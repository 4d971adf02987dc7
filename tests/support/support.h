/* What the C tests and benchmarks share. Anything that goes wrong here fails the test. */
#pragma once

#include "document/scenario.h"
#include "model/explanation.h"

/* Starts GLib's test framework, and fills the catalog. */
void ply_test_init(int *argc, char ***argv);

#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration(NULL, TRUE)

/* With all that it holds. */
void ply_test_remove_folder(const char *path);

/* From the text of a scenario, so that a test about a board shows the board. */
PlyScenario *ply_test_scenario(const char *text);

/* The position after the scenario's recorded moves. */
PlyMatch *ply_test_match(const char *text);

/* Asserts that the text is refused with a message that matches the glob `pattern`. */
void ply_test_refused(const char *text, const char *pattern);

void ply_test_assert_matches(const char *text, const char *pattern);

/* Seats "agent name=value …". */
void ply_test_seat(PlyMatch *match, int seat, const char *player);

/* The next decision, untraced and traced. */
PlyDecision ply_test_decide(const PlyMatch *match, int seat);
PlyExplanation *ply_test_explain(const PlyMatch *match, int seat);

/* In all but a bot's output. */
void ply_test_assert_same_decision(const PlyDecision *a, const PlyDecision *b);

/* The nodes below the root that have any of `flags`. `tree` may be NULL. */
int ply_test_count_flagged(const PlyTree *tree, PlyNodeFlags flags);

/* The score of an option, which must exist. */
double ply_test_score(const PlyDecision *decision, PlyMove move);

/* Decides and applies one tick. */
gboolean ply_test_step(PlyMatch *match, GCancellable *cancellable, GError **error);

/* Plays until the game is over, or for `ticks` at most. */
void ply_test_play(PlyMatch *match, guint ticks);

/* Calls `work` over and over, and gives the best of several rounds in CPU seconds a call. */
double ply_bench_seconds(void (*work)(gpointer data), gpointer data);
/* Processor time cannot show what threads gain. */
double ply_bench_seconds_by(clockid_t clock, void (*work)(gpointer data), gpointer data);
double ply_bench_read_clock(clockid_t clock);
