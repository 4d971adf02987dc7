/* Voronoi's pseudo-code, steps, drawings and sentences. */
#include "games/battlesnake/agents/tracing.h"
#include "games/battlesnake/agents/voronoi/voronoi.h"

enum { LINE_OPTION, LINE_FATAL, LINE_START, LINE_RING, LINE_SCORE, LINE_CHOOSE };
const char *const ply_battle_voronoi_code[] = {
    N_("for each option"),
    N_("  if it is fatal: score 0, skip it"),
    N_("  I step there; the others, anywhere"),
    N_("  spread; first, then longest, owns"),
    N_("  score mine − theirs, + 10 if I eat"),
    N_("play the highest; first if tied"),
    NULL,
};
G_STATIC_ASSERT(PLY_MEAL_CELLS == 10);
const char *const ply_battle_voronoi_variables[] = {N_("ring"), N_("mine"), N_("theirs"),
                                                    N_("tied"), NULL};

static void trace_claims(PlyTrace *trace, PlyClaims claims) {
  ply_trace_value(trace, "mine", claims.mine);
  ply_trace_value(trace, "theirs", claims.theirs);
  ply_trace_value(trace, "tied", claims.tied);
}

/* The queue lists the cells ring by ring, so the flood can be traced once it is over. */
static PlyClaims trace_rings(const PlyFlood *flood, const PlyRequest *request, PlyMove option) {
  PlyTrace *trace = request->trace;
  PlyClaims claims = {0};
  for (int i = 0, ring = 1; i < flood->n_reached; ring++) {
    ply_trace_step_about(trace, ring == 1 ? LINE_START : LINE_RING, option, ring);
    for (; i < flood->n_reached && flood->cells[flood->queue[i]].ring == ring; i++) {
      ply_flood_trace_owner(trace, flood, flood->queue[i]);
      ply_claims_add(&claims, flood->cells[flood->queue[i]].owners, request->seat);
    }
    ply_trace_value(trace, "ring", ring);
    trace_claims(trace, claims);
    ply_trace_score(trace, option, claims.mine - claims.theirs);
  }
  return claims;
}

void ply_battle_voronoi_trace_option(const PlyFlood *flood, const PlyRequest *request,
                                     const PlyDecision *decision, const PlyOption *option) {
  PlyTrace *trace = request->trace;
  if (trace == NULL)
    return;
  ply_trace_declare(trace, &ply_territories_layer);
  ply_trace_declare(trace, &ply_front_layer);
  ply_trace_declare(trace, &ply_arrivals_layer);
  ply_flood_trace_afresh(trace, decision, option->fatal ? LINE_FATAL : LINE_OPTION, option->move);
  if (option->fatal)
    return;
  PlyClaims claims = trace_rings(flood, request, option->move);
  int score = (int)option->score;
  ply_trace_step(trace, LINE_SCORE);
  ply_trace_remark(trace, "%d − %d + %d = %d", claims.mine, claims.theirs,
                   score - (claims.mine - claims.theirs), score);
  ply_trace_score(trace, option->move, score);
}

static void explain_lead(PlyTrace *trace, const PlyDecision *decision, PlyClaims claims) {
  const PlyOption *next = ply_decision_runner_up(decision);
  int score = (int)ply_decision_option(decision, decision->turn.move)->score;
  ply_trace_reason(
      trace,
      score > claims.mine - claims.theirs
          ? ngettext("That way it eats, is first to %d cell and beaten to %d: a score of %d, "
                     "against %d going %s.",
                     "That way it eats, is first to %d cells and beaten to %d: a score of %d, "
                     "against %d going %s.",
                     claims.mine)
          : ngettext("That way it is first to %d cell and beaten to %d: a score of %d, against %d "
                     "going %s.",
                     "That way it is first to %d cells and beaten to %d: a score of %d, against %d "
                     "going %s.",
                     claims.mine),
      claims.mine, claims.theirs, score, (int)next->score, ply_move_phrase(next->move));
}

void ply_battle_voronoi_trace_choice(PlyFlood *flood, const PlyRequest *request,
                                     const PlyDecision *decision) {
  PlyTrace *trace = request->trace;
  if (trace == NULL)
    return;
  ply_flood_trace_afresh(trace, decision, LINE_CHOOSE, PLY_NO_MOVE);
  PlyClaims claims = ply_claims_find(flood, ply_battle_of(request->state), request->seat,
                                     PLY_MOVE_BIT(decision->turn.move));
  for (int i = 0; i < flood->n_reached; i++) {
    ply_flood_trace_owner(trace, flood, flood->queue[i]);
    ply_flood_trace_arrival(trace, flood, flood->queue[i]);
  }
  trace_claims(trace, claims);
  if (!ply_battle_explain_no_lead(request, decision))
    explain_lead(trace, decision, claims);
}
