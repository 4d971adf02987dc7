#include "games/battlesnake/position.h"

/* Without the repeats of a stacked tail. */
static int count_pieces(const PlyBattle *battle, int seat) {
  return battle->snakes[seat].length - ply_battle_count_stacked(battle, seat);
}

/* Leaves the marks as they were, unless the body is an unbroken line over cells that are free. */
static gboolean mark_snake(const PlyBattle *battle, int seat, char *marks) {
  const PlyCoord *body = ply_battle_body(battle, seat);
  g_autofree char *draft = g_memdup2(marks, ply_battle_area(battle));
  for (int i = 0; i < count_pieces(battle, seat); i++) {
    PlyMove move = i > 0 ? ply_battle_move_between(battle, body[i], body[i - 1]) : PLY_UP;
    char *mark = &draft[ply_battle_index(battle, body[i])];
    if (move == PLY_NO_MOVE || *mark != '.')
      return FALSE;
    *mark = (char)(i > 0 ? PLY_BATTLE_ARROWS[move] : '1' + seat);
  }
  memcpy(marks, draft, ply_battle_area(battle));
  return TRUE;
}

/* Those that lie under a body are listed instead. */
static void mark_food(const PlyBattle *battle, char *marks, GString *hidden) {
  for (int i = 0; i < ply_battle_area(battle); i++) {
    PlyCoord cell = ply_battle_coord(battle, i);
    if (battle->tiles[i].has_food && marks[i] == '.')
      marks[i] = '*';
    else if (battle->tiles[i].has_food)
      g_string_append_printf(hidden, " %d,%d", cell.x, cell.y);
  }
}

static void write_board(const PlyBattle *battle, const char *marks, GString *out) {
  int width = battle->state.width;
  g_string_append(out, "board:\n");
  for (int y = battle->state.height; y-- > 0;)
    for (int x = 0; x < width; x++)
      g_string_append_printf(out, "%c%c", marks[y * width + x], x + 1 < width ? ' ' : '\n');
}

static void write_hazards(const PlyBattle *battle, GString *out) {
  int width = battle->state.width, most = 0;
  for (int i = 0; i < ply_battle_area(battle); i++)
    most = MAX(most, battle->tiles[i].hazards);
  if (most == 0)
    return;
  g_string_append(out, "hazards:\n");
  for (int y = battle->state.height; y-- > 0;) {
    for (int x = 0; x < width; x++) {
      int layers = battle->tiles[y * width + x].hazards;
      g_string_append_printf(out, layers > 0 ? "%d" : ".", layers);
      g_string_append_c(out, x + 1 < width ? ' ' : '\n');
    }
  }
}

static void write_snake(const PlyBattle *battle, int seat, gboolean is_drawn, GString *out) {
  const PlyBattlesnake *snake = &battle->snakes[seat];
  const PlyCoord *body = ply_battle_body(battle, seat);
  if (snake->name != NULL)
    g_string_append_printf(out, "snake %d: %s\n", seat + 1, snake->name);
  if (snake->id != NULL)
    g_string_append_printf(out, "id %d: %s\n", seat + 1, snake->id);
  if (!ply_battle_is_alive(battle, seat))
    return;
  g_string_append_printf(out, "health %d: %d\n", seat + 1, snake->health);
  if (!is_drawn) {
    g_string_append_printf(out, "body %d:", seat + 1);
    for (int i = 0; i < count_pieces(battle, seat); i++)
      g_string_append_printf(out, " %d,%d", body[i].x, body[i].y);
    g_string_append_c(out, '\n');
  }
  if (ply_battle_count_stacked(battle, seat) > 0)
    g_string_append_printf(out, "stacked %d: %d\n", seat + 1,
                           ply_battle_count_stacked(battle, seat));
}

void ply_battle_write(const PlyState *state, GString *out) {
  const PlyBattle *battle = ply_battle_of(state);
  g_autofree char *marks = g_strnfill(ply_battle_area(battle), '.');
  g_autoptr(GString) hidden_food = g_string_new(NULL);
  gboolean is_drawn[PLY_MAX_PLAYERS] = {0};
  for (int seat = 0; seat < state->n_players; seat++)
    is_drawn[seat] = ply_battle_is_alive(battle, seat) && mark_snake(battle, seat, marks);
  mark_food(battle, marks, hidden_food);
  if (battle->map != NULL)
    g_string_append_printf(out, "map: %s\n", battle->map);
  write_board(battle, marks, out);
  write_hazards(battle, out);
  if (hidden_food->len > 0)
    g_string_append_printf(out, "food:%s\n", hidden_food->str);
  for (int seat = 0; seat < state->n_players; seat++)
    write_snake(battle, seat, is_drawn[seat], out);
}
