/* The snakes, food and hazards of one turn. */
#include "games/battlesnake/api/api.h"
#include "games/battlesnake/position.h"

gboolean ply_api_to_cell(json_object *value, int *x, int *y) {
  gboolean is_pair = ply_json_count(value) == 2;
  return ply_api_to_int(is_pair ? ply_json_item(value, 0) : ply_api_member(value, "x"), x) &&
         ply_api_to_int(is_pair ? ply_json_item(value, 1) : ply_api_member(value, "y"), y);
}

static gboolean check_list(json_object *list, const char *name, GError **error) {
  if (ply_api_member(list, "data") != NULL)
    return ply_fail(error, _("This is the API of 2018, in which y points down. Only the API of "
                             "2020 and later can be read."));
  return list == NULL || json_object_is_type(list, json_type_array) ||
         ply_fail(error, _("“%s” must be a list, in square brackets."), name);
}

static gboolean read_cell(json_object *list, guint index, const char *name, int *x, int *y,
                          GError **error) {
  return ply_api_to_cell(ply_json_item(list, index), x, y) ||
         ply_fail(error, _("Item %u of “%s” must be a cell, such as {\"x\":1,\"y\":2}."), index + 1,
                  name);
}

/* One map keeps hazards off the board for its own use, so those are passed over in silence. */
static gboolean read_tiles(PlyBattle *battle, json_object *board, gboolean is_food, GString *notice,
                           GError **error) {
  const char *name = is_food ? "food" : "hazards";
  json_object *list = ply_api_member(board, name);
  int x = 0, y = 0;
  if (!check_list(list, name, error))
    return FALSE;
  for (guint i = 0; i < ply_json_count(list); i++) {
    if (!read_cell(list, i, name, &x, &y, error))
      return FALSE;
    PlyTile *tile = ply_battle_contains(battle, x, y)
                        ? ply_battle_tile(battle, (PlyCoord){(gint8)x, (gint8)y})
                        : NULL;
    if (tile != NULL && is_food)
      tile->has_food = TRUE;
    else if (tile != NULL)
      tile->hazards = MIN(tile->hazards + 1, PLY_BATTLE_MAX_LAYERS);
    else if (is_food)
      ply_api_notice(notice, _("Food that is off the board was left out."));
  }
  return TRUE;
}

/* A piece that is off the board is stacked on the one before, so that the snake keeps its length.
 */
static gboolean read_body(PlyBattle *battle, int seat, json_object *list, GString *notice,
                          GError **error) {
  int x = 0, y = 0;
  if (!check_list(list, "body", error))
    return FALSE;
  if ((int)ply_json_count(list) > ply_battle_max_length(battle))
    return ply_fail(error, _("Its body has %u cells, which is too many for this board."),
                    ply_json_count(list));
  for (guint i = 0; i < ply_json_count(list); i++) {
    if (!read_cell(list, i, "body", &x, &y, error))
      return FALSE;
    PlyCoord cell = {(gint8)CLAMP(x, -1, battle->state.width),
                     (gint8)CLAMP(y, -1, battle->state.height)};
    if (i > 0 && !ply_battle_contains(battle, x, y)) {
      cell = ply_battle_body(battle, seat)[i - 1];
      ply_api_notice(notice,
                     _("Snake %d has pieces off the board, which now lie on the last "
                       "piece before them."),
                     seat + 1);
    }
    ply_battle_append(battle, seat, cell);
  }
  return TRUE;
}

/* 0 for one that is not known, as some have been renamed. */
static int find_cause(const char *name) {
  const PlyChoice *causes = ply_battlesnake_game.causes;
  if (g_strcmp0(name, "self-collision") == 0)
    name = "snake-self-collision";
  for (int i = 0; name != NULL && causes[i].name != NULL; i++)
    if (g_str_equal(causes[i].name, name))
      return i + 1;
  return 0;
}

static void read_death(PlyBattle *battle, int seat, json_object *snake) {
  json_object *death = ply_api_member(snake, "death");
  PlyCoord head = ply_battle_head(battle, seat);
  if (!json_object_is_type(death, json_type_object) && battle->snakes[seat].health > 0 &&
      ply_battle_contains(battle, head.x, head.y))
    return;
  battle->state.players[seat].outcome = PLY_LOST;
  battle->state.players[seat].cause = find_cause(ply_json_text(ply_api_member(death, "cause")));
}

/* An id may have been typed as a number. */
static const char *read_label(json_object *snake, const char *name) {
  json_object *value = ply_api_member(snake, name);
  return ply_battle_intern(json_object_is_type(value, json_type_int) ? ply_json_line(value)
                                                                     : ply_json_text(value));
}

static gboolean read_snake(PlyBattle *battle, int seat, json_object *object, GString *notice,
                           GError **error) {
  PlyBattlesnake *snake = &battle->snakes[seat];
  snake->name = read_label(object, "name");
  snake->id = read_label(object, "id");
  if (!read_body(battle, seat, ply_api_member(object, "body"), notice, error))
    return FALSE;
  gboolean has_health = ply_api_to_int(ply_api_member(object, "health"), &snake->health);
  if (snake->length == 0 && snake->health > 0)
    return ply_fail(error, _("It needs a “body” of one cell at least."));
  if (!has_health || snake->health > PLY_FULL_HEALTH)
    return ply_fail(error, _("“%s” must be a whole number from %d to %d."), "health", 0,
                    PLY_FULL_HEALTH);
  read_death(battle, seat, object);
  return TRUE;
}

static json_object *find_snakes(json_object *board, GError **error) {
  json_object *snakes = ply_api_member(board, "snakes");
  if (snakes == NULL)
    snakes = ply_json_member(board, "players");
  if (snakes == NULL)
    return ply_fail_null(error, _("The board needs a list of “snakes”."));
  if (ply_json_count(snakes) > PLY_MAX_PLAYERS)
    return ply_fail_null(error, _("The board has %u snakes, and the limit is %d."),
                         ply_json_count(snakes), PLY_MAX_PLAYERS);
  return check_list(snakes, "snakes", error) ? snakes : NULL;
}

PlyBattle *ply_api_read_board(const PlyApiGame *game, json_object *board, GString *notice,
                              GError **error) {
  json_object *snakes = find_snakes(board, error);
  if (snakes == NULL)
    return NULL;
  PlySetup setup = game->setup;
  setup.n_players = (int)ply_json_count(snakes);
  g_autoptr(PlyBattle) battle = ply_battle_new(&setup);
  ply_battle_set_map(battle, game->map);
  for (int seat = 0; seat < setup.n_players; seat++) {
    if (!read_snake(battle, seat, ply_json_item(snakes, seat), notice, error)) {
      g_prefix_error(error, _("Snake %d: "), seat + 1);
      return NULL;
    }
  }
  if (!read_tiles(battle, board, TRUE, notice, error) ||
      !read_tiles(battle, board, FALSE, notice, error))
    return NULL;
  return g_steal_pointer(&battle);
}

int ply_api_find_seat(const PlyBattle *battle, json_object *snake) {
  const char *id = json_object_is_type(snake, json_type_string)
                       ? ply_battle_intern(ply_json_text(snake))
                       : read_label(snake, "id");
  const char *name = read_label(snake, "name");
  int x = -1, y = -1, best = PLY_NO_SEAT, most = 0;
  ply_api_to_cell(ply_json_item(ply_api_member(snake, "body"), 0), &x, &y);
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    const PlyBattlesnake *other = &battle->snakes[seat];
    PlyCoord head = ply_battle_head(battle, seat);
    gboolean has_name = name != NULL && name == other->name, has_head = head.x == x && head.y == y;
    /* Under another id, one of those alone could be a namesake, or the snake that killed it. */
    gboolean differs = id != NULL && other->id != NULL && id != other->id;
    int likeness = differs ? has_name && has_head
                           : 4 * (id != NULL && id == other->id) + 2 * has_head + has_name;
    if (likeness > most) {
      most = likeness;
      best = seat;
    }
  }
  return best;
}

void ply_api_write_position(const PlyBattle *battle, GString *scenario) {
  ply_battle_write(&battle->state, scenario);
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    int cause = battle->state.players[seat].cause;
    if (!ply_battle_is_alive(battle, seat))
      g_string_append_printf(scenario, "ended %d: lost %s\n", seat + 1,
                             cause != 0 ? battle->state.game->causes[cause - 1].name : "");
  }
}
