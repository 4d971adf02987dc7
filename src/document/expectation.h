/* What a scenario expects of a player, and how that is written. */
#pragma once

#include "model/game.h"

typedef enum {
  /* About the next decision. */
  PLY_EXPECT_MOVE,
  PLY_EXPECT_AVOID,
  PLY_EXPECT_SCORE,
  PLY_EXPECT_NODES,
  PLY_EXPECT_BEHAVIOUR, /* and about others like it, which a diagnosis asks for */
  /* About play from here. */
  PLY_EXPECT_SURVIVE,
  PLY_EXPECT_GOAL_IN_TIME, /* a goal of the game's that has a deadline */
  PLY_EXPECT_COST,         /* of a win, in a game whose score is a cost */
  PLY_EXPECT_WIN,
  PLY_EXPECT_LOSE,
  PLY_EXPECT_DRAW,
  PLY_EXPECT_GOAL, /* any other */
  PLY_N_EXPECT_KINDS,
} PlyExpectKind;

typedef struct {
  PlyExpectKind kind;
  int seat;
  PlyMoveSet moves; /* move, avoid; the one move of score */
  double score;
  int ticks;             /* see ply_expectation_has_ticks() */
  int line;              /* in its file, or 0 */
  const PlyGoal *goal;   /* of those two kinds; otherwise NULL */
  int nodes;             /* the most */
  int cost;              /* the most */
  const char *algorithm; /* "agent name=value …", interned */
} PlyExpectation;

static inline gboolean ply_expectation_is_about_decision(const PlyExpectation *expectation) {
  return expectation->kind <= PLY_EXPECT_BEHAVIOUR;
}

static inline gboolean ply_expectation_has_moves(const PlyExpectation *expectation) {
  return expectation->kind <= PLY_EXPECT_SCORE;
}

/* The one move of a score expectation. */
static inline PlyMove ply_expectation_move(const PlyExpectation *expectation) {
  return (PlyMove)g_bit_nth_lsf(expectation->moves, -1);
}

static inline gboolean ply_expectation_has_ticks(const PlyExpectation *expectation) {
  return expectation->kind == PLY_EXPECT_SURVIVE || expectation->kind == PLY_EXPECT_GOAL_IN_TIME;
}

/* A blank PlyExpectation of each kind and goal that the game has. */
GArray *ply_expectations_list(const PlyGame *game);

/* Of its kind or goal, in a menu: "Survives for a time". */
const char *ply_expectation_label(const PlyExpectation *expectation);

/* As files hold it: "move left or up". Parsing leaves `seat` and `line` as they are. */
gboolean ply_expectation_parse(PlyExpectation *expectation, const PlyGame *game, const char *text,
                               GError **error);
char *ply_expectation_format(const PlyExpectation *expectation);

/* For people: "Player 1 survives 30 ticks". */
char *ply_expectation_describe(const PlyExpectation *expectation);
