#include "games/common/common.h"

#include "model/player.h"

enum { PARAM_MOVES };
static const PlyParamSpec params[] = {
    {"moves", N_("Moves"), N_("The letters U R D L S, played in a loop"), PLY_PARAM_MOVES, "U"},
    {NULL},
};

static const char *const code[] = {N_("play letter number tick mod length"), NULL};
static const char *const variables[] = {N_("letter"), NULL};

/* The place in the script follows from the tick, so a saved position needs no memory. */
static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  const char *letters = request->params->values[PARAM_MOVES].text;
  int length = (int)strlen(letters);
  int place = (int)(request->state->tick % length);
  decision->turn.move = ply_move_from_letter(letters[place]);
  if (!ply_moves_have(request->state->game->moves, decision->turn.move))
    return ply_params_suit(request->params, request->state->game, error);
  if (request->trace == NULL)
    return TRUE;
  ply_trace_step(request->trace, 0);
  ply_trace_value(request->trace, "letter", place + 1);
  ply_trace_reason(request->trace, _("Its script says so: letter %d of %d is %c."), place + 1,
                   length, letters[place]);
  return TRUE;
}

const PlyAgent ply_script_agent = {
    .name = "script",
    .label = N_("Script"),
    .summary = N_("A fixed list of moves, whatever the board"),
    .params = params,
    .code = code,
    .variables = variables,
    .decide = decide,
};
