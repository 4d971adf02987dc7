#include "games/pong/scene.h"

#include <math.h>

#define PADDLE_WIDTH 4.0F
/* A steep ball can bounce thousands of times, which no picture could show. */
#define MAX_PATH_POINTS 64

static const PlyLayer path_layer = {
    "path", N_("Path ahead"),
    N_("Where the ball will go. It ends in a cross if the paddle cannot get there in time."),
    PLY_ROLE_INK};
static const PlyLayer reach_layer = {"reach", N_("Reach"),
                                     N_("What the paddle can still cover before the ball arrives."),
                                     PLY_ROLE_SAFE};

/* Marks grow with the court, so that they look the same on any. */
static float pen_width(const PlyCourt *court) {
  return MAX(court->state.width, court->state.height) / 192.0F;
}

PlyShape ply_pong_paddle_shape(const PlyCourt *court, int seat, int y) {
  return (PlyShape){.kind = PLY_SHAPE_BLOCK,
                    .role = ply_role_player(seat),
                    .x = seat == 0 ? PLY_COURT_MARGIN - PADDLE_WIDTH
                                   : court->state.width - PLY_COURT_MARGIN,
                    .y = y,
                    .width = PADDLE_WIDTH,
                    .height = ply_court_paddle_height(court)};
}

static PlyShape ball_shape(const PlyCourt *court, int x, int y) {
  float size = ply_court_ball_size(court);

  return (PlyShape){
      .kind = PLY_SHAPE_BLOCK, .role = PLY_ROLE_INK, .x = x, .y = y, .width = size, .height = size};
}

static PlyPoint centre_of(PlyShape block) {
  return (PlyPoint){block.x + block.width / 2, block.y + block.height / 2};
}

PlyPoint ply_pong_locate(const PlyState *state, int seat, PlyMove move) {
  const PlyCourt *court = ply_court(state);

  return centre_of(
      ply_pong_paddle_shape(court, seat, ply_court_paddle_after(court, seat, move, 1)));
}

static void describe_score(const PlyCourt *court, PlyScene *scene) {
  const PlyState *state = &court->state;
  g_autofree char *text =
      g_strdup_printf("%d : %d", state->players[0].score, state->players[1].score);
  float size = MIN(state->width, state->height) / 16.0F;

  ply_scene_add(scene, NULL,
                &(PlyShape){.kind = PLY_SHAPE_TEXT,
                            .role = PLY_ROLE_NEUTRAL,
                            .style = PLY_STYLE_STRONG,
                            .x = state->width / 2.0F,
                            .y = 1.4F * size,
                            .height = size,
                            .text = text});
}

/* The centre of the ball now, at each bounce, and at `end` if the list has room for it. */
static guint list_bounces(const PlyCourt *court, PlyPoint end, PlyPoint points[MAX_PATH_POINTS]) {
  PlyBall ball = court->ball;
  float half = ply_court_ball_size(court) / 2.0F;
  float top = half, bottom = court->state.height - half;
  guint count = 0;

  points[count++] = centre_of(ball_shape(court, ball.x, ball.y));
  for (int dy = ball.dy; dy != 0 && count < MAX_PATH_POINTS; dy = -dy) {
    PlyPoint from = points[count - 1];
    float wall = dy > 0 ? bottom : top;
    float x = from.x + (wall - from.y) / dy * ball.dx;

    if ((end.x - x) * ball.dx <= 0)
      break;
    points[count++] = (PlyPoint){x, wall};
  }
  if (count < MAX_PATH_POINTS)
    points[count++] = end;
  return count;
}

static void describe_outline(PlyShape block, PlyScene *scene) {
  float left = block.x, top = block.y, right = left + block.width, bottom = top + block.height;
  PlyPoint corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}, {left, top}};

  PlyShape path = ply_shape_path(block.role, 0, 0, corners, G_N_ELEMENTS(corners));
  ply_scene_add(scene, &path_layer, &path);
}

static void describe_path(const PlyCourt *court, PlyImpact impact, PlyScene *scene) {
  PlyShape arrival =
      ball_shape(court, ply_court_contact_x(court, ply_court_receiver(court)), impact.y);
  PlyPoint end = centre_of(arrival), points[MAX_PATH_POINTS];
  guint count = list_bounces(court, end, points);

  PlyShape path = ply_shape_path(PLY_ROLE_INK, PLY_STYLE_DASHED, 0, points, count);
  ply_scene_add(scene, &path_layer, &path);
  if (ply_court_is_too_far(court, impact))
    ply_scene_add(
        scene, &path_layer,
        &(PlyShape){.kind = PLY_SHAPE_CROSS, .role = PLY_ROLE_DANGER, .x = end.x, .y = end.y});
  else
    describe_outline(arrival, scene);
}

/* A stretch of the player's side, just off the court so that it never hides the paddle. */
static void describe_stretch(const PlyCourt *court, int seat, int from, int to, PlyRole role,
                             PlyScene *scene) {
  float width = (role == PLY_ROLE_SAFE ? 2.0F : 1.0F) * pen_width(court);
  float x = seat == 0 ? -width / 2 : court->state.width + width / 2;
  PlyPoint ends[] = {{x, from}, {x, to}};

  PlyShape path = ply_shape_path(role, 0, width, ends, 2);
  if (from < to)
    ply_scene_add(scene, &reach_layer, &path);
}

static void label_stretch(const PlyCourt *court, int seat, float y, PlyRole role, const char *text,
                          PlyScene *scene) {
  float bar = 2 * pen_width(court);

  PlyPoint at = {seat == 0 ? -bar : court->state.width + bar, y};
  PlyShape label = ply_shape_label(PLY_SHAPE_TEXT, role, PLY_STYLE_AIMED | PLY_STYLE_STRONG,
                                   seat == 0 ? PLY_LEFT : PLY_RIGHT, at, text);
  ply_scene_add(scene, &reach_layer, &label);
}

/* One label, level with the impact, gives the verdict; a second names the other colour. */
static void describe_reach(const PlyCourt *court, int seat, PlyImpact impact, PlyScene *scene) {
  int height = court->state.height;
  int top = ply_court_paddle_after(court, seat, PLY_UP, impact.ticks);
  int bottom =
      ply_court_paddle_after(court, seat, PLY_DOWN, impact.ticks) + ply_court_paddle_height(court);
  float arrival = impact.y + ply_court_ball_size(court) / 2.0F, middle = (top + bottom) / 2.0F;

  describe_stretch(court, seat, 0, top, PLY_ROLE_DANGER, scene);
  describe_stretch(court, seat, bottom, height, PLY_ROLE_DANGER, scene);
  describe_stretch(court, seat, top, bottom, PLY_ROLE_SAFE, scene);
  if (!ply_court_is_too_far(court, impact)) {
    label_stretch(court, seat, arrival, PLY_ROLE_SAFE, _("in reach"), scene);
    return;
  }
  label_stretch(court, seat, arrival, PLY_ROLE_DANGER, _("too far"), scene);
  if (fabsf(middle - arrival) > 14 * pen_width(court))
    label_stretch(court, seat, middle, PLY_ROLE_SAFE, _("in reach"), scene);
}

void ply_pong_describe(const PlyState *state, int seat, PlyScene *scene) {
  const PlyCourt *court = ply_court(state);
  PlyShape ball = ball_shape(court, court->ball.x, court->ball.y);
  PlyImpact impact;

  describe_score(court, scene);
  for (int owner = 0; owner < 2; owner++) {
    PlyShape paddle = ply_pong_paddle_shape(court, owner, court->paddles[owner]);
    ply_scene_add(scene, NULL, &paddle);
  }
  ply_scene_add(scene, NULL, &ball);
  if (seat == PLY_NO_SEAT)
    return;

  ply_scene_declare(scene, &path_layer);
  ply_scene_declare(scene, &reach_layer);
  if (ply_state_is_over(state) || !ply_court_impact(court, &impact))
    return;
  describe_path(court, impact, scene);
  if (ply_court_receiver(court) == seat)
    describe_reach(court, seat, impact, scene);
}
