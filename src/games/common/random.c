#include "games/common/common.h"

enum { LINE_LIST, LINE_DRAW };
static const char *const code[] = {N_("list the moves that are not fatal"),
                                   N_("draw one of them by the seed"), NULL};
static const char *const variables[] = {N_("safe"), NULL};

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyMoveSet safe = ply_decision_safe(decision);
  ply_trace_step(request->trace, LINE_LIST);
  ply_trace_value(request->trace, "safe", ply_moves_count(safe));
  ply_trace_step(request->trace, LINE_DRAW);
  decision->turn.move = ply_decision_any_of(decision, safe, &request->rng);
  ply_trace_remark(request->trace, "%s", ply_move_arrow(decision->turn.move));
  if (request->trace != NULL && !ply_decision_explain_no_choice(decision, request->trace))
    ply_trace_reason(request->trace, _("The seed drew it among %d safe moves."),
                     ply_moves_count(safe));
  return TRUE;
}

const PlyAgent ply_random_agent = {
    .name = "random",
    .label = N_("Random"),
    .summary = N_("Any move that is not fatal at once"),
    .code = code,
    .variables = variables,
    .decide = decide,
};
