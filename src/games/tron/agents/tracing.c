#include "games/tron/agents/tracing.h"

const char *ply_tron_tie_rule(const PlyRequest *request, const PlyDecision *decision) {
  if (ply_grid_of(request->state)->bodies[request->seat].heading == PLY_NO_MOVE)
    return _("The order up, right, down, left breaks it.");
  return decision->turn.move == decision->options[0].move
             ? _("Keeping straight comes first.")
             : _("The left turn comes before the right turn.");
}

void ply_tron_explain_tie(const PlyRequest *request, const PlyDecision *decision, const char *tie) {
  ply_trace_reason(request->trace, "%s %s", tie, ply_tron_tie_rule(request, decision));
}
