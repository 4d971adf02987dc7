/* Seeded Snake positions and games for property tests and benchmarks. */
#pragma once

#include "games/snake/snake.h"
#include "support/support.h"

/* A playable board of sides 2 to `max_side`, with some walls, either tail and any length. */
PlyMatch *snake_random_match(guint64 seed, int max_side);

PlyMatch *snake_standard_match(int width, int height, const char *rules, const char *player,
                               guint64 seed);

/* Asserts that `player` cannot decide here, for a reason that matches the glob `pattern`. */
void snake_assert_cannot_play(PlyMatch *match, const char *player, const char *pattern);

/* Asserts that the next decision's sentence matches the glob `pattern`. */
void snake_assert_says(const char *scenario, const char *pattern);

/* `rows` is the picture as a scenario holds it. */
void snake_assert_board(const PlyState *state, const char *rows);
