/* Random boards, and slow but obvious answers about them. */
#pragma once

#include "games/tron/agents/voronoi/voronoi.h"
#include "games/tron/tron.h"
#include "support/support.h"

#define UNREACHED G_MAXINT

/* Where the textbook's figures are counted. */
#define SLIDE_BOARD                                                                                \
  "game: tron\n"                                                                                   \
  "board:\n"                                                                                       \
  ". . . . . . . . .\n"                                                                            \
  ". . . . . . . . .\n"                                                                            \
  "> > 1 . . . . . .\n"                                                                            \
  ". . . . . . . . .\n"                                                                            \
  ". . . . . . 2 < <\n"                                                                            \
  ". . . . . . . . .\n"                                                                            \
  ". . . . . . . . .\n"

/* The heads stand on different cells, and have no heading. The board needs a cell for each. */
PlyMatch *random_match(PlyRng *rng, int width, int height, int n_players, int percent_walls);

/* By cell: the ticks that `seat` needs if it sets off by one of `moves`, or UNREACHED. */
int *plain_distances(const PlyGrid *grid, int seat, PlyMoveSet moves);
PlyVoronoiCounts plain_counts(const PlyGrid *grid, int seat, PlyMoveSet moves);

/* Minimax with nothing skipped, over the rules themselves. */
int plain_minimax(const PlyState *state, int seat, PlyMove move, int depth);

/* The longest trail on from `cell`, by trying them all. It puts `grid` back as it was. */
int plain_longest(PlyGrid *grid, int cell);

/* With a score for each option, and in the same colours. */
void assert_same_decision(const PlyDecision *a, const PlyDecision *b);

/* Asserts that tracing changes nothing, and returns the traced decision. */
PlyExplanation *explain_checked(const PlyMatch *match, int seat);

/* The same, after seating a player written with printf's format. */
PlyExplanation *explain_as(PlyMatch *match, int seat, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Every score in the pruned tree is that of the full one, or is marked as the bound that it is. */
void check_bounds(const PlyTree *pruned, const PlyTree *full);

/* The shapes that the finished decision leaves on a layer, in one role or, for -1, in any. */
int count_shapes(const PlyExplanation *explanation, const char *layer, int role);

void add_rule_tests(void);
void add_flood_fill_tests(void);
void add_bitboard_tests(void);
void add_voronoi_tests(void);
void add_minimax_tests(void);
void add_alpha_beta_tests(void);
void add_expectimax_tests(void);
void add_mcts_tests(void);
void add_chamber_tests(void);
void add_expert_tests(void);
