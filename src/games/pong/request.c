/* Pong in a bot's request. */
#include "games/pong/pong.h"
#include "model/wire.h"

static void write_request(const PlyState *state, GString *json) {
  const PlyCourt *court = ply_court(state);
  ply_wire_write_pair(json, ",\"ball\":", court->ball.x, court->ball.y);
  ply_wire_write_pair(json, ",\"velocity\":", court->ball.dx, court->ball.dy);
  ply_wire_write_pair(json, ",\"paddles\":", court->paddles[0], court->paddles[1]);
  ply_wire_write_int(json, ",\"margin\":", PLY_COURT_MARGIN);
  ply_wire_write_int(json, ",\"rally\":", court->rally);
}

static gboolean read_request(json_object *request, GString *scenario, GError **error) {
  int ball[2], velocity[2], paddles[2];
  if (!ply_wire_get_pair(request, "ball", ball, error) ||
      !ply_wire_get_pair(request, "velocity", velocity, error) ||
      !ply_wire_get_pair(request, "paddles", paddles, error))
    return FALSE;
  g_string_append_printf(scenario, "ball: %d,%d\nvelocity: %d,%d\npaddle 1: %d\npaddle 2: %d\n",
                         ball[0], ball[1], velocity[0], velocity[1], paddles[0], paddles[1]);
  ply_wire_copy_count(request, "rally", scenario);
  return TRUE;
}

const PlyWire ply_pong_wire = {.write = write_request, .read = read_request};
