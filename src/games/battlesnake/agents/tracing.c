#include "games/battlesnake/agents/tracing.h"

const char *ply_battle_tie_rule(const PlyRequest *request, const PlyDecision *decision) {
  if (ply_battle_heading(ply_battle_of(request->state), request->seat) == PLY_NO_MOVE)
    return _("The order up, left, right, down breaks it.");
  return decision->turn.move == decision->options[0].move
             ? _("Keeping straight comes first.")
             : _("The left turn comes before the right turn.");
}

gboolean ply_battle_explain_no_lead(const PlyRequest *request, const PlyDecision *decision) {
  if (ply_decision_explain_no_choice(decision, request->trace))
    return TRUE;
  if (ply_moves_count(ply_decision_ties(decision)) == 1)
    return FALSE;
  g_autofree char *tied = ply_moves_phrase(ply_decision_ties(decision));
  g_autofree char *score =
      ply_decision_score_text(decision, ply_decision_option(decision, decision->turn.move)->score);
  g_autofree char *tie = g_strdup_printf(_("A tie: a score of %s going %s."), score, tied);
  ply_trace_reason(request->trace, "%s %s", tie, ply_battle_tie_rule(request, decision));
  return TRUE;
}

static PlyShape shape_on(const PlyFlood *flood, int cell, PlyShapeKind kind) {
  return ply_battle_shape(flood->battle, ply_battle_coord(flood->battle, cell), kind, PLY_ROLE_INK);
}

void ply_flood_trace_owner(PlyTrace *trace, const PlyFlood *flood, int cell) {
  ply_trace_owners(trace, shape_on(flood, cell, PLY_SHAPE_CELL), flood->cells[cell].owners);
}

void ply_flood_trace_arrival(PlyTrace *trace, const PlyFlood *flood, int cell) {
  g_autofree char *text = g_strdup_printf("%d", flood->cells[cell].ring);
  PlyShape number = shape_on(flood, cell, PLY_SHAPE_NUMBER);
  number.text = text;
  ply_trace_draw(trace, &ply_arrivals_layer, &number);
}

void ply_flood_trace_afresh(PlyTrace *trace, const PlyDecision *decision, int line,
                            PlyMove option) {
  ply_trace_step_about(trace, line, option, -1);
  for (guint shape = 0; shape < decision->nodes; shape++)
    ply_trace_erase(trace, shape);
}
