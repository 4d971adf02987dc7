/* Conditions over named values, for breakpoints, `run --until` and plots:
 * `death`, `length >= 10 and options < 2`, `x = 3 and y = 4`, `line = 5`. */
#pragma once

#include "model/explanation.h"

/* How much must be worked out before a name has a value. */
typedef enum {
  PLY_NEEDS_STATE,    /* tick, length, death */
  PLY_NEEDS_DECISION, /* tie, nodes */
  PLY_NEEDS_STEPS,    /* line, and an agent's variables */
} PlyNeeds;

/* Where names get their values. What is NULL leaves its names unknown, and a comparison with an
 * unknown value never holds. */
typedef struct {
  const PlyState *state;
  int seat;
  const PlyDecision *decision;
  const PlyMoment *moment;
} PlyFacts;

typedef struct {
  const char *name;
  const char *help; /* translated */
  PlyNeeds needs;
  gboolean is_event; /* it is 1 or 0, and reads well alone */
} PlyName;

/* The PlyNames that a condition may use about this player; about any, when `agent` is NULL. */
GArray *ply_names_list(const PlyGame *game, const PlyAgent *agent);

/* NAN when it is unknown. */
double ply_facts_get(const PlyFacts *facts, const char *name);

typedef struct PlyCondition PlyCondition;

/* With an external `agent`, whose variables nobody knows ahead, any name is accepted. */
PlyCondition *ply_condition_parse(const char *text, const PlyGame *game, const PlyAgent *agent,
                                  GError **error);
void ply_condition_free(PlyCondition *condition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyCondition, ply_condition_free)

PlyNeeds ply_condition_needs(const PlyCondition *condition);
gboolean ply_condition_holds(const PlyCondition *condition, const PlyFacts *facts);

/* Whether it holds at `match`, deciding and tracing only if it must; `recorded` may be NULL.
 * `steps`, unless NULL, gets the guint steps at which it holds, or PLY_STEP_END alone for a
 * condition that is not about steps. FALSE with `error` set if the player could not decide. */
gboolean ply_condition_test(const PlyCondition *condition, const PlyMatch *match, int seat,
                            const PlyTurn *recorded, GArray *steps, GCancellable *cancellable,
                            GError **error);
