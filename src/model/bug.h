/* The mistakes that people make when they write an agent's algorithm, each as a wrong reference
 * that answers as such a bot would. lab/diagnose/ compares a bot with them.
 *
 * A variant is ruled out by a move that it would not play, or by scores in another order than its
 * own. Among those that are left, one that gives the bot's scores on some scale, its very scores,
 * its count of nodes or its steps in every position is preferred to one that does not. If none
 * does, the bot has a way to score or count of its own, which is no fault. */
#pragma once

#include "model/player.h"

#include <math.h>

#define PLY_MAX_COUNTS 16

/* How many nodes it may report, ends included, since ties may break any way. */
typedef struct {
  guint32 least, most;
} PlyNodeRange;

/* What an algorithm might reply. It arrives with no move, no score and no count. */
typedef struct {
  /* Every move that it might play, however ties break. Left empty, it says that the position does
   * not suit or is too much work. If a right variant says so, the bot is not asked. */
  PlyMoveSet moves;
  double scores[PLY_N_MOVES]; /* by move; NAN for none; infinite for a win or loss of any size */
  gboolean may_crash;
  /* One for each way to count nodes, in the same order in every position. */
  int n_counts;
  PlyNodeRange counts[PLY_MAX_COUNTS];
} PlyBugAnswer;

typedef struct {
  const PlyState *state;
  int seat;
  const PlyParams *params;       /* the reference agent's */
  const PlyBugAnswer *reference; /* of the first right variant; NULL while that is being asked */
  const PlyBugList *list;        /* for a function that serves several */
  gconstpointer data;            /* of the bug that is being asked */
} PlyBugQuestion;

typedef struct {
  const char *cause; /* for scripts: "depth-short" */
  /* Marked with N_(). One sentence: what the bot does, and what to look for in its code. */
  const char *sentence;
  /* `variant` is below `n_variants`. It must be quick, since it is asked hundreds of times. */
  void (*answer)(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer);
  int n_variants; /* the ways in which people write it; 0 means 1 */
  /* Whether a variant is a mistake at all under these parameters, and not another cause's very
   * behaviour. NULL if each always is. */
  gboolean (*applies)(const PlyParams *params, int variant);
  /* Whether it could look at these cells in this order: the `focus` of each of the bot's steps.
   * May be NULL. */
  gboolean (*allows_steps)(const PlyBugQuestion *question, int variant, const PlyPoint *cells,
                           guint n_cells);
  /* It plays the right moves, so it is dropped as soon as neither its counts nor its steps fit. */
  gboolean shows_only_in_work;
  gconstpointer data; /* for its functions */
  /* Another cause that comes to this very search under the parameters to which this entry applies,
   * so that no answer could tell them apart. The sentence gives both. May be NULL. */
  const char *twin;
  /* It has too many variants to try on every bot, so it waits until nothing else explains one. */
  gboolean is_last_resort;
} PlyBug;

/* All that is known about the ways to write one agent. A cause may have several entries. */
struct PlyBugList {
  const char *agent;
  const char *assumed; /* "name=value …": what is meant unless the user says; may be NULL */
  PlyBug right;        /* the variants that are no fault; it has no cause and no sentence */
  const PlyBug *bugs;  /* ends with an empty entry */
  /* The moves that the right search might play with any evaluation. It has a sentence but no
   * cause. Its `answer` may be NULL. */
  PlyBug own_evaluation;
  gboolean has_bounds; /* a right bot's score may be only a bound, save for the move it plays */

  /* A position at random, and the seat to ask. `size` is below `n_sizes`, and 0 is the smallest.
   * The bot gets about 120, spread evenly over the sizes. Dull ones are sifted out later. */
  PlyState *(*position)(const PlyGame *game, const PlyParams *params, int size, PlyRng *rng,
                        int *seat);
  int n_sizes;
};

/* NULL, with an error that names those that have one, if that agent has no list. */
const PlyBugList *ply_bug_list_find(const PlyGame *game, const char *agent, GError **error);

/* "agent name=value …", with what its list assumes in place of the agent's own defaults. */
PlyPlayer *ply_diagnosis_parse_reference(const PlyGame *game, const char *text, GError **error);
char *ply_diagnosis_format_reference(const PlyGame *game, const PlyPlayer *reference);

/* Those of `among` that score highest. */
static inline PlyMoveSet ply_answer_top(const PlyBugAnswer *answer, PlyMoveSet among) {
  PlyMoveSet top = 0;
  double best = -INFINITY;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    if (!ply_moves_have(among, move) || !(answer->scores[move] >= best))
      continue;
    top = (answer->scores[move] > best ? 0 : top) | PLY_MOVE_BIT(move);
    best = answer->scores[move];
  }
  return top;
}
