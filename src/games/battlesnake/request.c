/* Battlesnake in a request of Plyglass's own protocol. */
#include "games/battlesnake/api/api.h"
#include "games/battlesnake/battlesnake.h"

static void write_cell(GString *json, PlyCoord cell) {
  ply_wire_write_pair(json, json->str[json->len - 1] == '[' ? "" : ",", cell.x, cell.y);
}

static void write_request(const PlyState *state, GString *json) {
  ply_api_write_tiles(ply_battle_of(state), write_cell, json);
}

static void write_player(const PlyState *state, int seat, GString *json) {
  const PlyBattle *battle = ply_battle_of(state);
  gboolean is_alive = ply_battle_is_alive(battle, seat);
  ply_wire_write_int(json, ",\"health\":", is_alive ? battle->snakes[seat].health : 0);
  g_string_append(json, ",\"body\":[");
  for (int i = 0; is_alive && i < battle->snakes[seat].length; i++)
    write_cell(json, ply_battle_body(battle, seat)[i]);
  g_string_append_c(json, ']');
}

/* The API's reader takes a cell as a pair too, and `players` for its list of snakes. */
static gboolean read_request(json_object *request, GString *scenario, GError **error) {
  PlyApiGame game = ply_api_game_defaults();
  g_autoptr(PlyBattle) battle = ply_api_read_size(request, &game, error)
                                    ? ply_api_read_board(&game, request, NULL, error)
                                    : NULL;
  if (battle != NULL)
    ply_api_write_position(battle, scenario);
  return battle != NULL;
}

static const PlyProtocol *const protocols[] = {&ply_api_protocol, NULL};

const PlyWire ply_battle_wire = {write_request, write_player, read_request, protocols};
