/* When to stop searching. A budget in time comes down to a count of nodes, its effort, and a search
 * that is given that effort stops at the very same node. */
#pragma once

#include "model/agent.h"

#define PLY_BUDGET_MAX_NODES 100000000
G_STATIC_ASSERT(PLY_BUDGET_MAX_NODES < G_MAXUINT32); /* an effort has 32 bits */

typedef struct {
  const PlyRequest *request;
  guint64 nodes, limit;
  guint64 next_check, check_every;
  gint64 (*clock)(void); /* in microseconds */
  gint64 deadline;       /* by that clock, or 0 */
  gboolean is_binding;   /* FALSE until the search has some answer to give */
  gboolean is_spent;
  GError *error; /* set, with `is_spent`, if the request was cancelled */
} PlyBudget;

/* A node counts as `cost` of those allowed, so that a budget is about as quick on any board. */
PlyBudget ply_budget_start(const PlyRequest *request, PlyParamValue allowed, int cost);
void ply_budget_check(PlyBudget *budget);

/* Counts a node. FALSE once the search must stop. */
static inline gboolean ply_budget_spend(PlyBudget *budget) {
  if (++budget->nodes >= budget->next_check)
    ply_budget_check(budget);
  return !budget->is_spent;
}

/* The limit that would have ended this search as it ended. */
static inline guint32 ply_budget_effort(const PlyBudget *budget) {
  return (guint32)(budget->is_spent ? budget->limit : budget->nodes + 1);
}
