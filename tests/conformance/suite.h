/* One suite that every game and agent in the catalog passes. It knows none of them by name. */
#pragma once

#include "support/support.h"

typedef struct {
  const PlyGame *game;
  const PlyAgent *agent;
} Subject;

/* Samples are small games made from a seed. Sample 0 has the default rules and parameters. */
#define N_SAMPLES 6

int between(PlyRng *rng, int min, int max);
PlySetup sample_setup(const PlyGame *game, int sample);

/* The subject sits in every seat. A budget is in nodes, unless `timed`. */
PlyMatch *sample_match(const Subject *subject, int sample, gboolean timed);

/* Plays until the end, a limit on ticks, or a board that the agent refuses. */
PlyTimeline *play_out(const PlyMatch *start);

/* FALSE if the agent refuses the board, which it must explain. Any other error fails the test. */
gboolean try_decide(const PlyMatch *match, int seat, const PlyTurn *recorded, PlyTrace *trace,
                    PlyDecision *decision);

/* The match written as a scenario and read back. */
PlyMatch *save_and_reopen(const PlyMatch *match);
PlyScenario *reopen_scenario(const PlyScenario *scenario);

void assert_same_position(const PlyMatch *a, const PlyMatch *b);
void assert_drawable(const PlyScene *scene);

/* Each takes a Subject. */
void test_replays_from_seed(gconstpointer data);
void test_saved_position_continues(gconstpointer data);
void test_recording_reopens(gconstpointer data);
void test_trace_changes_nothing(gconstpointer data);
void test_recorded_turn_repeats(gconstpointer data);
void test_audit_finds_planted_score(gconstpointer data);
void test_any_memory_is_safe(gconstpointer data);
void test_plays_edited_boards(gconstpointer data);

/* Takes a PlyGame. */
void test_edits_can_be_saved(gconstpointer data);

/* Frees `data` when the suite ends. */
gconstpointer keep(gpointer data);

void add_example_tests(void);
