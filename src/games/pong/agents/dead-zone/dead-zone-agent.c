/* `dead-zone` as an agent: what it reads from the court, its parameters and its table. */
#include "games/pong/agents/dead-zone/dead-zone.h"
#include "games/pong/agents/steering.h"

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  const PlyCourt *court = ply_court(request->state);
  PlyParamValue zone = request->params->values[PLY_DEAD_ZONE_FRACTION];
  gboolean mirrored = request->seat == 0;
  PlyDeadZone view = {
      .request = request,
      .dx = mirrored ? -court->ball.dx : court->ball.dx,
      .progress = mirrored ? ply_court_max_ball_x(court) - court->ball.x : court->ball.x,
      .boundary = (int)((gint64)court->state.width * zone.number / zone.denominator),
      .ball_centre = ply_court_ball_centre(court),
      .paddle_centre = ply_court_paddle_centre(court, request->seat),
      .tolerance = ply_request_param(request, PLY_DEAD_ZONE_TOLERANCE),
      .paddle = court->paddles[request->seat],
      .bottom = ply_court_max_paddle(court),
  };

  decision->turn.move = ply_dead_zone_choose(&view);
  if (request->trace)
    ply_pong_show_move(request, decision->turn.move);
  return TRUE;
}

static const PlyParamSpec params[] = {
    {"zone", N_("Dead zone"), N_("The far part of the court, where the paddle does not react"),
     PLY_PARAM_FRACTION, "1/3"},
    {"tolerance", N_("Tolerance"),
     N_("The paddle stays while the ball is this many pixels from its centre, or fewer; 0 turns "
        "that off"),
     PLY_PARAM_INT, "0", 0, PLY_COURT_MAX_SIDE},
    {NULL},
};

static const char *const code[] = {
    N_("if the ball is moving away: stay"),
    N_("if the ball is still in the dead zone: stay"),
    N_("if there is a tolerance and the centres are within it: stay"),
    N_("if the ball’s centre is below the paddle’s:"),
    N_("    stay if the paddle is at the bottom, else go down"),
    N_("otherwise: stay if the paddle is at the top, else go up"),
    NULL,
};

static const char *const variables[] = {N_("progress"), N_("boundary"), N_("ball_centre"),
                                        N_("paddle_centre"), NULL};

const PlyAgent ply_dead_zone_agent = {
    .name = "dead-zone",
    .label = N_("Dead zone"),
    .summary =
        N_("Chases the ball’s height, but only once the ball has left the far part of the court."),
    .params = params,
    .code = code,
    .variables = variables,
    .decide = decide,
};
