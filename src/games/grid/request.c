#include "games/grid/request.h"

#include "games/grid/picture.h"

/* Makes room for `most` bytes, which are then written straight in and closed with finish(). */
static char *reserve(GString *json, gsize most) {
  gsize length = json->len;
  return g_string_set_size(json, length + most)->str + length;
}

static void finish(GString *json, const char *end) {
  g_string_truncate(json, (gsize)(end - json->str));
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
  char *at = reserve(json, strlen("[255,255],") * (gsize)body->length);
  for (int i = body->length; i-- > 0;) {
    *at++ = '[';
    at = ply_wire_put_digits(at, (guint)ply_grid_x(grid, pieces[i]));
    *at++ = ',';
    at = ply_wire_put_digits(at, (guint)ply_grid_y(grid, pieces[i]));
    *at++ = ']';
    *at++ = i > 0 ? ',' : ']';
  }
  finish(json, at);
}

/* Only a lone head needs its heading said. */
static void read_heading(GVariant *player, int seat, GString *scenario) {
  g_autoptr(GVariant) neck = ply_wire_get_item(player, "body", 1, G_VARIANT_TYPE_ANY);
  const char *heading;
  if (!neck && g_variant_lookup(player, "heading", "&s", &heading) && !strchr(heading, '\n'))
    g_string_append_printf(scenario, "heading %d: %s\n", seat + 1, heading);
}

gboolean ply_grid_read_request(GVariant *request, GString *scenario, GError **error) {
  g_string_append(scenario, "board:\n");
  for (gsize y = 0;; y++) {
    g_autoptr(GVariant) row = ply_wire_get_item(request, "board", y, G_VARIANT_TYPE_STRING);
    if (!row && y > 0)
      break;
    if (!row || strpbrk(g_variant_get_string(row, NULL), ":/\n"))
      return ply_fail(error, _("“board” must be a list of rows, such as [\".>1\",\"...\"]."));
    g_string_append_printf(scenario, "%s\n", g_variant_get_string(row, NULL));
  }
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    g_autoptr(GVariant) player =
        ply_wire_get_item(request, "players", (gsize)seat, G_VARIANT_TYPE_VARDICT);
    if (player)
      read_heading(player, seat, scenario);
  }
  return TRUE;
}
