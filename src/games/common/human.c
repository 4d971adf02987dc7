/* A person. The window supplies the keys; this is what happens when none is pressed. */
#include "games/common/common.h"

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  if (request->recorded != NULL) {
    decision->turn.move = request->recorded->move;
    ply_trace_reason(request->trace, _("A person played this move."));
    return TRUE;
  }
  decision->turn.move = ply_decision_first_of(decision, PLY_MOVE_BIT(PLY_STAY));
  if (request->state->game->waits_for_keys)
    ply_trace_reason(request->trace,
                     _("The game waits for your key. Next Tick would play this move."));
  else
    ply_trace_reason(request->trace, _("This is what happens if no key is pressed."));
  return TRUE;
}

const PlyAgent ply_human_agent = {
    .name = "human",
    .label = N_("Human"),
    .summary = N_("You, with the arrow keys or W A S D"),
    .is_human = TRUE,
    .decide = decide,
};
