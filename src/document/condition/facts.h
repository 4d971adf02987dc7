/* The names that conditions use, and where their values come from. */
#pragma once

#include "model/explanation.h"

/* How much must be worked out before a name has a value. */
typedef enum {
  PLY_NEEDS_STATE,    /* tick, length, death */
  PLY_NEEDS_DECISION, /* tie, nodes */
  PLY_NEEDS_AUDIT,    /* unsound */
  PLY_NEEDS_STEPS,    /* line, and an agent's variables */
} PlyNeeds;

/* Where names get their values. What is NULL leaves its names unknown, and a comparison with an
 * unknown value never holds. */
typedef struct {
  const PlyState *state;
  int seat;
  const PlyDecision *decision;
  const PlyMoment *moment;
  guint32 node; /* whose named values stand in for variables that there are not; 0 for none */
  const PlyTrace *audited;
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
