/* The object that /start, /move and /end carry. */
#include "games/battlesnake/api/api.h"
#include "games/battlesnake/rules.h"

/* Writing. */

static gboolean needs_escaping(const char *text) {
  while (g_ascii_isprint(*text) && *text != '"' && *text != '\\')
    text++;
  return *text != '\0';
}

/* A request has many texts, and few of them are worth json-c's time. */
static void write_text(GString *json, const char *before, const char *text) {
  if (text == NULL || !needs_escaping(text)) {
    ply_wire_write_word(json, before, text != NULL ? text : "");
    return;
  }
  g_autoptr(json_object) value = ply_json_new_text(text);
  g_string_append(g_string_append(json, before), ply_json_line(value));
}

static void write_cell(GString *json, PlyCoord cell) {
  ply_wire_write_int(json, json->str[json->len - 1] == '}' ? ",{\"x\":" : "{\"x\":", cell.x);
  ply_wire_write_int(json, ",\"y\":", cell.y);
  g_string_append_c(json, '}');
}

/* Bots' libraries may insist on the members that the engine still sends but no longer uses. */
static void write_game(const PlyBattle *battle, const PlyWebTerms *terms, GString *json) {
  const PlyState *state = &battle->state;
  const PlyChoice *rulesets = state->rules.specs[PLY_BATTLE_RULESET].choices;
  write_text(json, "{\"game\":{\"id\":", terms->game_id);
  ply_wire_write_word(json, ",\"ruleset\":{\"name\":", rulesets[ply_battle_ruleset(battle)].name);
  ply_wire_write_int(json, ",\"version\":\"plyglass\",\"settings\":{\"foodSpawnChance\":",
                     ply_state_rule(state, PLY_BATTLE_FOOD_CHANCE));
  ply_wire_write_int(json, ",\"minimumFood\":", ply_state_rule(state, PLY_BATTLE_MINIMUM_FOOD));
  ply_wire_write_int(json,
                     ",\"hazardDamagePerTurn\":", ply_state_rule(state, PLY_BATTLE_HAZARD_DAMAGE));
  ply_wire_write_int(
      json, ",\"hazardMap\":\"\",\"hazardMapAuthor\":\"\",\"royale\":{\"shrinkEveryNTurns\":",
      ply_state_rule(state, PLY_BATTLE_SHRINK_EVERY));
  g_string_append(json, "},\"squad\":{\"allowBodyCollisions\":false,\"sharedElimination\":false,"
                        "\"sharedHealth\":false,\"sharedLength\":false}}}");
  write_text(json, ",\"map\":", battle->map != NULL ? battle->map : "standard");
  ply_wire_write_int(json, ",\"timeout\":", terms->timeout_ms);
  g_string_append(json, ",\"source\":\"\"}");
}

/* A bot finds itself by its id, so one that is missing or shared is replaced. */
static void write_names(const PlyBattle *battle, int seat, GString *json) {
  const PlyBattlesnake *snake = &battle->snakes[seat];
  gboolean is_own = snake->id != NULL;
  char fallback[] = "snake-0";
  fallback[strlen("snake-")] = (char)('1' + seat);
  for (int other = 0; other < seat; other++)
    is_own &= battle->snakes[other].id != snake->id;
  write_text(json, "{\"id\":", is_own ? snake->id : fallback);
  write_text(json, ",\"name\":", snake->name != NULL ? snake->name : fallback);
}

static void write_snake(const PlyBattle *battle, int seat, const PlyWebTerms *terms,
                        GString *json) {
  const PlyBattlesnake *snake = &battle->snakes[seat];
  write_names(battle, seat, json);
  ply_wire_write_int(json, ",\"latency\":\"", terms->latencies_ms[seat]);
  ply_wire_write_int(json, "\",\"health\":", snake->health);
  g_string_append(json, ",\"body\":[");
  for (int i = 0; i < snake->length; i++)
    write_cell(json, ply_battle_body(battle, seat)[i]);
  write_cell(g_string_append(json, "],\"head\":"), ply_battle_head(battle, seat));
  ply_wire_write_int(json, ",\"length\":", snake->length);
  write_text(json, ",\"shout\":", terms->shouts[seat]);
  g_string_append(json, ",\"squad\":\"\",\"customizations\":{\"color\":\"#888888\","
                        "\"head\":\"default\",\"tail\":\"default\"}}");
}

void ply_api_write_tiles(const PlyBattle *battle, void (*write)(GString *json, PlyCoord cell),
                         GString *json) {
  g_string_append(json, ",\"food\":[");
  for (int i = 0; i < ply_battle_area(battle); i++)
    if (battle->tiles[i].has_food)
      write(json, ply_battle_coord(battle, i));
  g_string_append(json, "],\"hazards\":[");
  for (int i = 0; i < ply_battle_area(battle); i++)
    for (int layer = 0; layer < battle->tiles[i].hazards; layer++)
      write(json, ply_battle_coord(battle, i));
  g_string_append_c(json, ']');
}

static void write_board(const PlyBattle *battle, const PlyWebTerms *terms, GString *json) {
  ply_wire_write_int(json, ",\"board\":{\"height\":", battle->state.height);
  ply_wire_write_int(json, ",\"width\":", battle->state.width);
  g_string_append(json, ",\"snakes\":[");
  for (int seat = 0; seat < battle->state.n_players; seat++)
    if (ply_battle_is_alive(battle, seat))
      write_snake(battle, seat, terms,
                  g_string_append(json, json->str[json->len - 1] == '}' ? "," : ""));
  ply_api_write_tiles(battle, write_cell, g_string_append_c(json, ']'));
  g_string_append_c(json, '}');
}

static void write_request(const PlyState *state, int seat, const PlyWebTerms *terms,
                          GString *json) {
  write_game(ply_battle_of(state), terms, json);
  ply_wire_write_int(json, ",\"turn\":", (int)state->tick);
  write_board(ply_battle_of(state), terms, json);
  write_snake(ply_battle_of(state), seat, terms, g_string_append(json, ",\"you\":"));
  g_string_append_c(json, '}');
}

/* Whatever it ate, all but its tail has moved up by one. */
static gboolean has_crawled(const PlyBattle *before, const PlyBattle *now, int seat) {
  int length = before->snakes[seat].length, growth = now->snakes[seat].length - length;
  return ply_battle_is_alive(before, seat) && growth >= 0 && growth <= 2 &&
         now->snakes[seat].id == before->snakes[seat].id &&
         memcmp(ply_battle_body(now, seat) + 1, ply_battle_body(before, seat),
                (gsize)(length - 1) * sizeof(PlyCoord)) == 0;
}

static gboolean follows(const PlyState *before, const PlyState *now) {
  gboolean is_next = now->tick == before->tick + 1 && now->n_players == before->n_players &&
                     now->width == before->width && now->height == before->height &&
                     ply_params_equal(&now->rules, &before->rules);
  for (int seat = 0; is_next && seat < now->n_players; seat++)
    is_next = !ply_battle_is_alive(ply_battle_of(now), seat) ||
              has_crawled(ply_battle_of(before), ply_battle_of(now), seat);
  return is_next;
}

/* Reading. */

PlyBattle *ply_api_read_request(json_object *request, PlyApiGame *game, GString *notice,
                                GError **error) {
  json_object *board = ply_api_member(request, "board");
  guint32 tick = 0;
  if (board == NULL)
    return ply_fail_null(error, _("A request needs a “board”."));
  if (!ply_api_read_turn(request, &tick, error) ||
      !ply_api_read_game(ply_api_member(request, "game"), game, notice, error) ||
      !ply_api_read_size(board, game, error))
    return NULL;
  PlyBattle *battle = ply_api_read_board(game, board, notice, error);
  if (battle != NULL)
    battle->state.tick = tick;
  return battle;
}

static PlyState *read_request(json_object *request, int *seat, PlyWebTerms *terms, GError **error) {
  PlyApiGame game = ply_api_game_defaults();
  PlyBattle *battle = ply_api_read_request(request, &game, NULL, error);
  if (battle == NULL)
    return NULL;
  *seat = ply_api_find_seat(battle, ply_api_member(request, "you"));
  *terms = (PlyWebTerms){ply_json_text(ply_api_member(ply_api_member(request, "game"), "id")),
                         game.timeout_ms};
  return &battle->state;
}

static const PlyWebProtocol web = {PLY_API_TIMEOUT_MS, write_request, read_request,
                                   ply_battle_default_move, follows};

const PlyProtocol ply_api_protocol = {.name = "battlesnake", .web = &web};
