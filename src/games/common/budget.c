#include "games/common/budget.h"

#define NODES_PER_CHECK 32

PlyBudget ply_budget_start(const PlyRequest *request, PlyParamValue allowed, int cost) {
  PlyBudget budget = {.request = request,
                      .limit = PLY_BUDGET_MAX_NODES,
                      .check_every = MAX(1, NODES_PER_CHECK / cost),
                      .clock = g_get_monotonic_time};
  if (!allowed.milliseconds)
    budget.limit = allowed.number / cost;
  else if (request->recorded && request->recorded->effort > 0)
    budget.limit = MIN(request->recorded->effort, budget.limit);
  else
    budget.deadline = budget.clock() + allowed.number * G_TIME_SPAN_MILLISECOND;
  return budget;
}

void ply_budget_check(PlyBudget *budget) {
  if (budget->is_spent) {
    budget->nodes--; /* asked for on the way out, and refused */
    return;
  }
  if (budget->deadline && budget->is_binding && budget->clock() >= budget->deadline)
    budget->limit = budget->nodes;
  budget->is_spent = (budget->is_binding && budget->nodes >= budget->limit) ||
                     !ply_request_may_go_on(budget->request, budget->nodes, &budget->error);
  budget->next_check = MIN(budget->nodes + budget->check_every, budget->limit);
}
