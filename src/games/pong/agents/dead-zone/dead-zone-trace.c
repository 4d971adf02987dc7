/* Shows the rule of `dead-zone` as steps and shapes, and puts its move into words. */
#include "base/text.h"
#include "games/pong/agents/dead-zone/dead-zone.h"
#include "games/pong/agents/steering.h"
#include "games/pong/scene.h"

#include <math.h>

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

static void show_zone(const PlyDeadZone *view) {
  const PlyRequest *request = view->request;
  int seat = request->seat;
  PlyLayer layer = zone_layer(seat), centres = centres_layer(seat);
  float width = request->state->width;
  float edge = seat == 0 ? width - view->boundary : view->boundary;
  gboolean holds_caption = view->boundary >= 0.3F * width;
  gboolean tracks = view->dx > 0 && view->progress >= view->boundary;
  g_autofree char *fraction = ply_params_format_value(request->params, PLY_DEAD_ZONE_FRACTION);
  g_autofree char *caption = g_strdup_printf(
      tracks ? _("Dead zone\nplayer %d tracks") : _("Dead zone\nplayer %d waits"), seat + 1);

  ply_trace_declare(request->trace, &layer);
  ply_trace_declare(request->trace, &centres); /* listed even if the rule ends before it */
  ply_trace_draw(request->trace, &layer,
                 &(PlyShape){.kind = PLY_SHAPE_ZONE,
                             .role = layer.role,
                             .style = PLY_STYLE_HATCHED,
                             .x = seat == 0 ? edge : 0,
                             .width = view->boundary,
                             .height = request->state->height,
                             .text = holds_caption ? caption : NULL});
  PlyPoint at = {edge, 0.94F * request->state->height};
  PlyShape label = ply_shape_label(PLY_SHAPE_TEXT, layer.role, PLY_STYLE_AIMED | PLY_STYLE_STRONG,
                                   seat == 0 ? PLY_LEFT : PLY_RIGHT, at, caption);
  if (!holds_caption)
    ply_trace_draw(request->trace, &layer, &label);
  ply_trace_draw(request->trace, &layer,
                 &(PlyShape){.kind = PLY_SHAPE_HANDLE,
                             .role = layer.role,
                             .x = edge,
                             .y = seat == 0 ? width : 0,
                             .width = seat == 0 ? -width : width,
                             .text = fraction,
                             .param = request->params->specs[PLY_DEAD_ZONE_FRACTION].name});
}

static char *describe_gap(double gap) {
  g_autofree char *pixels = ply_text_score(fabs(gap));

  if (gap == 0)
    return g_strdup(C_("ball and paddle", "level"));
  return g_strdup_printf(gap > 0 ? _("%s px below") : _("%s px above"), pixels);
}

static void show_centres(const PlyDeadZone *view) {
  const PlyRequest *request = view->request;
  const PlyCourt *court = ply_court(request->state);
  PlyTrace *trace = request->trace;
  PlyLayer layer = centres_layer(request->seat);
  PlyPoint paddle = ply_pong_locate(request->state, request->seat, PLY_NO_MOVE);
  float x = court->ball.x + ply_court_ball_size(court) / 2.0F;
  PlyPoint corner[] = {{x, view->ball_centre}, {x, paddle.y}, paddle};
  /* The label keeps off the zone's boundary where it can. */
  gboolean ahead = view->progress - view->boundary < court->state.width / 3 &&
                   view->progress < court->state.width * 3 / 5;
  gboolean on_right = ahead == (request->seat == 1);
  g_autofree char *gap = describe_gap(view->ball_centre - view->paddle_centre);

  ply_trace_value(trace, "ball_centre", view->ball_centre);
  ply_trace_value(trace, "paddle_centre", view->paddle_centre);
  if (view->tolerance > 0) {
    float top = MAX(paddle.y - view->tolerance, 0);
    float bottom = MIN(paddle.y + view->tolerance, court->state.height);

    ply_trace_draw(trace, &layer,
                   &(PlyShape){.kind = PLY_SHAPE_ZONE,
                               .role = layer.role,
                               .x = MIN(x, paddle.x),
                               .y = top,
                               .width = fabsf(paddle.x - x),
                               .height = bottom - top});
  }
  PlyShape path = ply_shape_path(layer.role, PLY_STYLE_DASHED, 0, corner, G_N_ELEMENTS(corner));
  ply_trace_draw(trace, &layer, &path);
  PlyPoint at = {court->ball.x + (on_right ? ply_court_ball_size(court) : 0),
                 (view->ball_centre + paddle.y) / 2};
  PlyShape label = ply_shape_label(PLY_SHAPE_BADGE, layer.role, PLY_STYLE_AIMED,
                                   on_right ? PLY_RIGHT : PLY_LEFT, at, gap);
  ply_trace_draw(trace, &layer, &label);
}

/* The last line that the rule reaches is the reason for its move. */
static void explain(const PlyDeadZone *view, PlyDeadZoneLine line, gboolean holds) {
  PlyTrace *trace = view->request->trace;
  g_autofree char *gap = ply_text_score(fabs(view->ball_centre - view->paddle_centre));

  if (line == PLY_DEAD_ZONE_LEAVING)
    ply_trace_reason(trace, _("The ball is moving away."));
  else if (line == PLY_DEAD_ZONE_FAR)
    ply_trace_reason(trace, _("The ball is in the dead zone for another %d px."),
                     view->boundary - view->progress);
  else if (line == PLY_DEAD_ZONE_LEVEL)
    ply_trace_reason(trace, _("The centres are %s px apart, within the tolerance of %d."), gap,
                     view->tolerance);
  else if (line == PLY_DEAD_ZONE_AT_BOTTOM && holds)
    ply_trace_reason(trace, _("The ball’s centre is lower, but the paddle is at the bottom."));
  else if (line == PLY_DEAD_ZONE_AT_BOTTOM)
    ply_trace_reason(trace, _("The ball’s centre is %s px below the paddle’s."), gap);
  else if (holds)
    ply_trace_reason(trace, _("The ball’s centre is no lower, but the paddle is at the top."));
  else if (view->ball_centre == view->paddle_centre)
    ply_trace_reason(trace, _("The centres are level, and the rule breaks that tie upwards."));
  else
    ply_trace_reason(trace, _("The ball’s centre is %s px above the paddle’s."), gap);
}

void ply_dead_zone_trace(const PlyDeadZone *view, PlyDeadZoneLine line, gboolean holds) {
  PlyTrace *trace = view->request->trace;
  double gap = fabs(view->ball_centre - view->paddle_centre);

  switch (line) {
  case PLY_DEAD_ZONE_LEAVING:
    ply_pong_is_leaving(view->request, line);
    show_zone(view);
    break;
  case PLY_DEAD_ZONE_FAR:
    ply_pong_test(trace, line, holds, "%d < %d", view->progress, view->boundary);
    ply_trace_value(trace, "progress", view->progress);
    ply_trace_value(trace, "boundary", view->boundary);
    break;
  case PLY_DEAD_ZONE_LEVEL:
    if (view->tolerance > 0)
      ply_pong_test(trace, line, holds, "%g ≤ %d", gap, view->tolerance);
    else
      ply_pong_test(trace, line, holds, "tolerance > 0");
    show_centres(view);
    break;
  case PLY_DEAD_ZONE_BELOW:
    ply_pong_test(trace, line, holds, "%g > %g", view->ball_centre, view->paddle_centre);
    return;
  case PLY_DEAD_ZONE_AT_BOTTOM:
    ply_pong_test(trace, line, holds, "paddle = %d ≥ %d", view->paddle, view->bottom);
    break;
  case PLY_DEAD_ZONE_AT_TOP:
    ply_pong_test(trace, line, holds, "paddle = %d ≤ 0", view->paddle);
    break;
  }
  if (holds || line >= PLY_DEAD_ZONE_AT_BOTTOM)
    explain(view, line, holds);
}
