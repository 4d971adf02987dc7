#include "games/battlesnake/battle.h"

#include "base/text.h"

PlyBattle *ply_battle_new(const PlySetup *setup) {
  PlyBattle sized = {.state = {.width = setup->width, .height = setup->height}};
  gsize size = sizeof sized + sizeof(PlyTile) * ply_battle_area(&sized) +
               sizeof(PlyCoord) * setup->n_players * ply_battle_max_length(&sized);
  PlyBattle *battle = ply_state_alloc(setup, size);
  for (int seat = 0; seat < setup->n_players; seat++)
    battle->snakes[seat].health = PLY_FULL_HEALTH;
  return battle;
}

PlyMove ply_battle_move_between(const PlyBattle *battle, PlyCoord from, PlyCoord to) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (ply_coord_equal(ply_battle_step(battle, from, move), to))
      return move;
  return PLY_NO_MOVE;
}

void ply_battle_append(PlyBattle *battle, int seat, PlyCoord cell) {
  if (battle->snakes[seat].length < ply_battle_max_length(battle))
    ply_battle_body(battle, seat)[battle->snakes[seat].length++] = cell;
}

gboolean ply_battle_parse_cell(const PlyBattle *battle, const char *text, PlyCoord *cell,
                               GError **error) {
  int x = 0, y = 0;
  if (!ply_text_to_pair(text, &x, &y, error))
    return FALSE;
  *cell = (PlyCoord){(gint8)x, (gint8)y};
  return ply_battle_contains(battle, x, y) ||
         ply_fail(error, _("%d,%d is outside the board, which runs from 0,0 to %d,%d"), x, y,
                  battle->state.width - 1, battle->state.height - 1);
}

int ply_battle_count_stacked(const PlyBattle *battle, int seat) {
  const PlyCoord *body = ply_battle_body(battle, seat);
  int last = battle->snakes[seat].length - 1, count = 0;
  while (count < last && ply_coord_equal(body[last - count - 1], body[last]))
    count++;
  return count;
}

PlyMove ply_battle_heading(const PlyBattle *battle, int seat) {
  const PlyCoord *body = ply_battle_body(battle, seat);
  return battle->snakes[seat].length < 2 ? PLY_NO_MOVE
                                         : ply_battle_move_between(battle, body[1], body[0]);
}

int ply_battle_owner(const PlyBattle *battle, PlyCoord cell) {
  for (int seat = 0; seat < battle->state.n_players; seat++)
    for (int i = 0; ply_battle_is_alive(battle, seat) && i < battle->snakes[seat].length; i++)
      if (ply_coord_equal(ply_battle_body(battle, seat)[i], cell))
        return seat;
  return PLY_NO_SEAT;
}

int ply_battle_count_food(const PlyBattle *battle) {
  int count = 0;
  for (int i = 0; i < ply_battle_area(battle); i++)
    count += battle->tiles[i].has_food;
  return count;
}

const char *ply_battle_intern(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);
  g_autofree char *line = ply_text_one_line(valid);
  g_autofree char *cut =
      g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), PLY_BATTLE_MAX_NAME));
  g_autofree char *trimmed = ply_text_trim(cut);
  return *trimmed != '\0' ? g_intern_string(trimmed) : NULL;
}

void ply_battle_set_map(PlyBattle *battle, const char *name) {
  battle->map = g_strcmp0(name, "standard") != 0 ? ply_battle_intern(name) : NULL;
}
