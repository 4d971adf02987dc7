/* What the tests of timelines, scenarios, checks and conditions share. */
#pragma once

#include "document/format/scenario-io.h"
#include "support/support.h"

void add_check_tests(void);
void add_condition_tests(void);
void add_file_tests(void);
void add_pasting_tests(void);
void add_reading_tests(void);
void add_timeline_tests(void);
void add_writing_tests(void);

/* Position, seed, players and memory. */
void assert_same_match(const PlyMatch *a, const PlyMatch *b);

char *write_scenario(const PlyScenario *scenario);

/* Does one thing that a user might: mostly plays a tick, but also changes a player, the seed or
 * the draws to come, or forces a move. `plain` is then given the same treatment, without the
 * timeline. TRUE if a tick was played, and then `tick` holds it. */
gboolean do_something(PlyTimeline *timeline, PlyMatch *plain, PlyRng *rng, PlyTick *tick);

/* Games that last, for do_something(). The list ends with NULL. */
extern const char *const long_games[];
