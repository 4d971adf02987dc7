/* The classic opponent: it chases the ball's height, but only once the ball is near enough. */
#include "games/pong/agents/steering.h"
#include "games/pong/scene.h"

#include "base/text.h"

#include <math.h>

enum { PARAM_ZONE, PARAM_TOLERANCE };

static const PlyParamSpec params[] = {
    {"zone", N_("Dead zone"), N_("The far part of the court, where the paddle does not react"),
     PLY_PARAM_FRACTION, "1/3"},
    {"tolerance", N_("Tolerance"),
     N_("The paddle stays while the ball is this many pixels from its centre, or fewer; 0 turns "
        "that off"),
     PLY_PARAM_INT, "0", 0, PLY_COURT_MAX_SIDE},
    {NULL},
};

/* The line on which the rule ends is also the reason for its move. */
typedef enum { LINE_LEAVING, LINE_ZONE, LINE_TOLERANCE, LINE_BELOW, LINE_DOWN, LINE_UP } Line;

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

/* Both layers take the colour of the player that they are about. */
static PlyLayer zone_layer(int seat) {
  return (PlyLayer){
      "dead-zone", N_("Dead zone"),
      N_("The paddle ignores a ball in the hatched part. Drag the boundary to change it."),
      ply_role_player(seat)};
}

static PlyLayer centres_layer(int seat) {
  return (PlyLayer){"centres", N_("Centres"),
                    N_("The two heights that the paddle compares: the ball’s and its own."),
                    ply_role_player(seat)};
}

/* The court as either player sees it: the ball comes from 0, and `dx` is positive towards it. */
typedef struct {
  int dx, progress, boundary;
  double ball_centre, paddle_centre;
  int tolerance;
  int paddle, bottom;
} View;

static View look(const PlyRequest *request) {
  const PlyCourt *court = ply_court(request->state);
  PlyParamValue zone = request->params->values[PARAM_ZONE];
  gboolean mirrored = request->seat == 0;

  return (View){
      .dx = mirrored ? -court->ball.dx : court->ball.dx,
      .progress = mirrored ? ply_court_max_ball_x(court) - court->ball.x : court->ball.x,
      .boundary = (int)((gint64)court->state.width * zone.number / zone.denominator),
      .ball_centre = ply_court_ball_centre(court),
      .paddle_centre = ply_court_paddle_centre(court, request->seat),
      .tolerance = ply_request_param(request, PARAM_TOLERANCE),
      .paddle = court->paddles[request->seat],
      .bottom = ply_court_max_paddle(court),
  };
}

/* Drawings */

static void show_zone(const PlyRequest *request, View view) {
  int seat = request->seat;
  PlyLayer layer = zone_layer(seat);
  float width = request->state->width;
  float edge = seat == 0 ? width - view.boundary : view.boundary;
  gboolean holds_caption = view.boundary >= 0.3F * width;
  gboolean tracks = view.dx > 0 && view.progress >= view.boundary;
  g_autofree char *fraction = ply_params_format_value(request->params, PARAM_ZONE);
  g_autofree char *caption = g_strdup_printf(
      tracks ? _("Dead zone\nplayer %d tracks") : _("Dead zone\nplayer %d waits"), seat + 1);

  ply_trace_draw(request->trace, &layer,
                 &(PlyShape){.kind = PLY_SHAPE_ZONE,
                             .role = layer.role,
                             .style = PLY_STYLE_HATCHED,
                             .x = seat == 0 ? edge : 0,
                             .width = view.boundary,
                             .height = request->state->height,
                             .text = holds_caption ? caption : NULL});
  if (!holds_caption)
    ply_trace_draw(request->trace, &layer,
                   &(PlyShape){.kind = PLY_SHAPE_TEXT,
                               .role = layer.role,
                               .style = PLY_STYLE_AIMED | PLY_STYLE_STRONG,
                               .direction = seat == 0 ? PLY_LEFT : PLY_RIGHT,
                               .x = edge,
                               .y = 0.94F * request->state->height,
                               .text = caption});
  ply_trace_draw(request->trace, &layer,
                 &(PlyShape){.kind = PLY_SHAPE_HANDLE,
                             .role = layer.role,
                             .x = edge,
                             .y = seat == 0 ? width : 0,
                             .width = seat == 0 ? -width : width,
                             .text = fraction,
                             .param = params[PARAM_ZONE].name});
}

static char *describe_gap(double gap) {
  g_autofree char *pixels = ply_text_score(fabs(gap));

  if (gap == 0)
    return g_strdup(C_("ball and paddle", "level"));
  return g_strdup_printf(gap > 0 ? _("%s px below") : _("%s px above"), pixels);
}

static void show_centres(const PlyRequest *request, View view) {
  const PlyCourt *court = ply_court(request->state);
  PlyTrace *trace = request->trace;
  PlyLayer layer = centres_layer(request->seat);
  PlyPoint paddle = ply_pong_locate(request->state, request->seat, PLY_NO_MOVE);
  float x = court->ball.x + ply_court_ball_size(court) / 2.0F;
  PlyPoint corner[] = {{x, view.ball_centre}, {x, paddle.y}, paddle};
  /* The label keeps off the zone's boundary where it can. */
  gboolean ahead = view.progress - view.boundary < court->state.width / 3 &&
                   view.progress < court->state.width * 3 / 5;
  gboolean on_right = ahead == (request->seat == 1);
  g_autofree char *gap = describe_gap(view.ball_centre - view.paddle_centre);

  ply_trace_value(trace, "ball_centre", view.ball_centre);
  ply_trace_value(trace, "paddle_centre", view.paddle_centre);
  if (view.tolerance > 0) {
    float top = MAX(paddle.y - view.tolerance, 0);
    float bottom = MIN(paddle.y + view.tolerance, court->state.height);

    ply_trace_draw(trace, &layer,
                   &(PlyShape){.kind = PLY_SHAPE_ZONE,
                               .role = layer.role,
                               .x = MIN(x, paddle.x),
                               .y = top,
                               .width = fabsf(paddle.x - x),
                               .height = bottom - top});
  }
  ply_trace_draw(trace, &layer,
                 &(PlyShape){.kind = PLY_SHAPE_PATH,
                             .role = layer.role,
                             .style = PLY_STYLE_DASHED,
                             .points = corner,
                             .n_points = G_N_ELEMENTS(corner)});
  ply_trace_draw(trace, &layer,
                 &(PlyShape){.kind = PLY_SHAPE_BADGE,
                             .role = layer.role,
                             .style = PLY_STYLE_AIMED,
                             .direction = on_right ? PLY_RIGHT : PLY_LEFT,
                             .x = court->ball.x + (on_right ? ply_court_ball_size(court) : 0),
                             .y = (view.ball_centre + paddle.y) / 2,
                             .text = gap});
}

/* The rule */

static Line follow_rule(const PlyRequest *request, View view, PlyMove *move) {
  PlyTrace *trace = request->trace;
  double gap = fabs(view.ball_centre - view.paddle_centre);

  *move = PLY_STAY;
  gboolean leaving = ply_pong_is_leaving(request, LINE_LEAVING);
  if (trace)
    show_zone(request, view);
  if (leaving)
    return LINE_LEAVING;

  gboolean far = ply_pong_test(trace, LINE_ZONE, view.progress < view.boundary, "%d < %d",
                               view.progress, view.boundary);
  ply_trace_value(trace, "progress", view.progress);
  ply_trace_value(trace, "boundary", view.boundary);
  if (far)
    return LINE_ZONE;

  gboolean close = view.tolerance > 0 && gap <= view.tolerance;
  if (view.tolerance > 0)
    ply_pong_test(trace, LINE_TOLERANCE, close, "%g ≤ %d", gap, view.tolerance);
  else
    ply_pong_test(trace, LINE_TOLERANCE, close, "tolerance > 0");
  if (trace)
    show_centres(request, view);
  if (close)
    return LINE_TOLERANCE;

  if (ply_pong_test(trace, LINE_BELOW, view.ball_centre > view.paddle_centre, "%g > %g",
                    view.ball_centre, view.paddle_centre)) {
    if (!ply_pong_test(trace, LINE_DOWN, view.paddle == view.bottom, "paddle = %d ≥ %d",
                       view.paddle, view.bottom))
      *move = PLY_DOWN;
    return LINE_DOWN;
  }
  if (!ply_pong_test(trace, LINE_UP, view.paddle == 0, "paddle = %d ≤ 0", view.paddle))
    *move = PLY_UP;
  return LINE_UP;
}

static void explain(PlyTrace *trace, View view, Line line, PlyMove move) {
  g_autofree char *gap = ply_text_score(fabs(view.ball_centre - view.paddle_centre));

  if (line == LINE_LEAVING)
    ply_trace_reason(trace, _("The ball is moving away."));
  else if (line == LINE_ZONE)
    ply_trace_reason(trace, _("The ball is in the dead zone for another %d px."),
                     view.boundary - view.progress);
  else if (line == LINE_TOLERANCE)
    ply_trace_reason(trace, _("The centres are %s px apart, within the tolerance of %d."), gap,
                     view.tolerance);
  else if (line == LINE_DOWN && move == PLY_STAY)
    ply_trace_reason(trace, _("The ball’s centre is lower, but the paddle is at the bottom."));
  else if (line == LINE_DOWN)
    ply_trace_reason(trace, _("The ball’s centre is %s px below the paddle’s."), gap);
  else if (move == PLY_STAY)
    ply_trace_reason(trace, _("The ball’s centre is no lower, but the paddle is at the top."));
  else if (view.ball_centre == view.paddle_centre)
    ply_trace_reason(trace, _("The centres are level, and the rule breaks that tie upwards."));
  else
    ply_trace_reason(trace, _("The ball’s centre is %s px above the paddle’s."), gap);
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  View view = look(request);
  PlyLayer layers[] = {zone_layer(request->seat), centres_layer(request->seat)};

  ply_trace_declare(request->trace, &layers[0]);
  ply_trace_declare(request->trace, &layers[1]);
  Line line = follow_rule(request, view, &decision->turn.move);

  if (request->trace) {
    ply_pong_show_move(request, decision->turn.move);
    explain(request->trace, view, line, decision->turn.move);
  }
  return TRUE;
}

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
