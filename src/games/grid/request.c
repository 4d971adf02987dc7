#include "games/grid/request.h"

#include "games/grid/picture.h"

/* Makes room for `most` bytes, which are then written straight in. */
static char *reserve(GString *json, gsize most) {
  gsize length = json->len;
  return g_string_set_size(json, length + most)->str + length;
}

void ply_grid_write_request(const PlyState *state, GString *json) {
  const PlyGrid *grid = ply_grid_of(state);
  g_string_append(json, ",\"board\":[");
  char *at = reserve(json, (gsize)(state->width + 3) * (gsize)state->height);
  for (int y = 0; y < state->height; y++) {
    *at++ = '"';
    for (int cell = ply_grid_index(grid, 0, y), end = cell + state->width; cell < end; cell++)
      *at++ = ply_grid_mark(grid, cell);
    *at++ = '"';
    *at++ = y + 1 < state->height ? ',' : ']';
  }
}

void ply_grid_write_request_player(const PlyState *state, int seat, GString *json) {
  const PlyGrid *grid = ply_grid_of(state);
  const PlyBody *body = &grid->bodies[seat];
  ply_wire_write_word(
      json, ",\"heading\":", body->heading == PLY_NO_MOVE ? NULL : ply_move_name(body->heading));
  g_autofree int *pieces = g_new(int, body->length);
  pieces[0] = body->tail;
  for (int i = 1; i < body->length; i++)
    pieces[i] = ply_grid_follow(grid, pieces[i - 1]);

  g_string_append(json, ",\"body\":[");
  char *at = reserve(json, strlen("[999,999],") * (gsize)body->length);
  for (int i = body->length; i-- > 0;) {
    *at++ = '[';
    at = ply_wire_put_digits(at, (guint)ply_grid_x(grid, pieces[i]));
    *at++ = ',';
    at = ply_wire_put_digits(at, (guint)ply_grid_y(grid, pieces[i]));
    *at++ = ']';
    *at++ = i > 0 ? ',' : ']';
  }
  g_string_truncate(json, (gsize)(at - json->str));
}

/* Only a lone head needs its heading said. */
static void read_heading(json_object *player, int seat, GString *scenario) {
  const char *heading = ply_json_text(ply_json_member(player, "heading"));
  if (heading && !strchr(heading, '\n') && ply_json_count(ply_json_member(player, "body")) < 2)
    g_string_append_printf(scenario, "heading %d: %s\n", seat + 1, heading);
}

gboolean ply_grid_read_request(json_object *request, GString *scenario, GError **error) {
  json_object *rows = ply_json_member(request, "board");
  g_string_append(scenario, "board:\n");
  for (guint y = 0; y < MAX(ply_json_count(rows), 1); y++) {
    const char *row = ply_json_text(ply_json_item(rows, y));
    if (!row || strpbrk(row, ":/\n"))
      return ply_fail(error, _("“board” must be a list of rows, such as [\".>1\",\"...\"]."));
    g_string_append_printf(scenario, "%s\n", row);
  }
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    read_heading(ply_json_item(ply_json_member(request, "players"), (gsize)seat), seat, scenario);
  return TRUE;
}
