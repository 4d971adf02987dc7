/* Editing a Battlesnake board. */
#include "games/battlesnake/battlesnake.h"
#include "games/battlesnake/start.h"

enum { TOOL_SNAKE, TOOL_FOOD, TOOL_HAZARD, TOOL_ERASE };

static const PlyTool tools[] = {
    [TOOL_SNAKE] = {"snake", N_("Body"),
                    N_("Drag from tail to head, or from the head to lengthen the snake"),
                    .seated = TRUE},
    [TOOL_FOOD] = {"food", N_("Food"), N_("Click or drag to put food on free cells"),
                   PLY_ROLE_PRIZE},
    [TOOL_HAZARD] = {"hazard", N_("Hazard"), N_("Click or drag to add a layer of hazard"),
                     PLY_ROLE_WALL},
    [TOOL_ERASE] = {"erase", N_("Erase"),
                    N_("Clears a snake from there to its tail, or else food, or else hazards"),
                    PLY_ROLE_NEUTRAL},
    {0},
};

static PlyCoord cell_of(const PlyBattle *battle, const PlyStroke *stroke, guint point) {
  PlyPoint at = stroke->points[point];
  return (PlyCoord){(gint8)at.x, (gint8)ply_state_row(&battle->state, (int)at.y)};
}

static gboolean copy_snake(const PlyBattle *from, PlyBattle *to, int seat, GError **error) {
  to->snakes[seat] = from->snakes[seat];
  to->snakes[seat].length = 0;
  to->state.players[seat].score = from->state.players[seat].score;
  for (int i = 0; ply_battle_is_alive(from, seat) && i < from->snakes[seat].length; i++) {
    PlyCoord cell = ply_battle_body(from, seat)[i];
    if (!ply_battle_contains(to, cell.x, cell.y))
      return ply_fail(error, _("Snake %d would not fit on that board. Move it first."), seat + 1);
    ply_battle_append(to, seat, cell);
  }
  return TRUE;
}

/* The same pieces, in which the dead have no length. Food and hazards may fall off the board. */
static PlyBattle *copy_onto(const PlyBattle *battle, const PlySetup *setup, GError **error) {
  g_autoptr(PlyBattle) copy = ply_setup_validate(setup, error) ? ply_battle_new(setup) : NULL;
  if (copy == NULL)
    return NULL;
  copy->state.tick = battle->state.tick;
  copy->map = battle->map;
  for (int i = 0; i < ply_battle_area(copy); i++) {
    PlyCoord cell = ply_battle_coord(copy, i);
    if (ply_battle_contains(battle, cell.x, cell.y))
      copy->tiles[i] = *ply_battle_tile(battle, cell);
  }
  for (int seat = 0; seat < MIN(setup->n_players, battle->state.n_players); seat++)
    if (!copy_snake(battle, copy, seat, error))
      return NULL;
  return g_steal_pointer(&copy);
}

/* A seat with no snake is dropped if it is the last, and is otherwise out, so that the others keep
 * their numbers. */
static PlyState *make_playable(const PlyBattle *battle, GError **error) {
  PlySetup setup = ply_setup_of(&battle->state);
  while (setup.n_players > 0 && battle->snakes[setup.n_players - 1].length == 0)
    setup.n_players--;
  if (setup.n_players == 0)
    return ply_fail_null(error, _("A board needs one snake at least."));
  PlyBattle *copy = copy_onto(battle, &setup, error);
  for (int seat = 0; copy != NULL && seat < setup.n_players; seat++)
    if (copy->snakes[seat].length == 0)
      copy->state.players[seat].outcome = PLY_LOST;
  return (PlyState *)copy;
}

/* Going back over the last piece takes that piece back. */
static gboolean extend(PlyBattle *battle, int seat, PlyCoord cell, GError **error) {
  PlyCoord *body = ply_battle_body(battle, seat);
  int *length = &battle->snakes[seat].length;
  if (*length > 1 && ply_coord_equal(body[1], cell)) {
    memmove(body, body + 1, --*length * sizeof *body);
    return TRUE;
  }
  if (ply_battle_owner(battle, cell) != PLY_NO_SEAT || *length == ply_battle_max_length(battle))
    return ply_fail(error, _("A snake is in the way."));
  if (*length > 0 && ply_battle_move_between(battle, body[0], cell) == PLY_NO_MOVE)
    return ply_fail(error, _("Each piece must be next to the one before."));
  memmove(body + 1, body, (*length)++ * sizeof *body);
  body[0] = cell;
  ply_battle_tile(battle, cell)->has_food = FALSE;
  return TRUE;
}

/* A click gives a snake as it starts a game, with all its length on one cell. */
static gboolean draw_snake(PlyBattle *battle, const PlyStroke *stroke, GError **error) {
  int seat = stroke->seat;
  PlyBattlesnake *snake = &battle->snakes[seat];
  gboolean goes_on = snake->length > 0 &&
                     ply_coord_equal(ply_battle_head(battle, seat), cell_of(battle, stroke, 0));
  snake->health = snake->length > 0 ? snake->health : PLY_FULL_HEALTH;
  snake->length = goes_on ? snake->length : 0;
  for (guint i = goes_on; i < stroke->n_points; i++)
    if (!extend(battle, seat, cell_of(battle, stroke, i), error))
      return FALSE;
  gboolean is_click = !goes_on && snake->length == 1;
  while (is_click && snake->length < PLY_BATTLE_START_LENGTH)
    ply_battle_append(battle, seat, ply_battle_head(battle, seat));
  return TRUE;
}

static void cut_snake(PlyBattle *battle, int seat, PlyCoord cell) {
  int length = 0;
  while (!ply_coord_equal(ply_battle_body(battle, seat)[length], cell))
    length++;
  battle->snakes[seat].length = length;
}

/* `before` makes a stroke change each cell once, however often it crosses it. */
static void paint(PlyBattle *battle, const PlyBattle *before, int tool, PlyCoord cell) {
  PlyTile *tile = ply_battle_tile(battle, cell), former = *ply_battle_tile(before, cell);
  int owner = ply_battle_owner(battle, cell);
  if (tool == TOOL_FOOD)
    tile->has_food |= owner == PLY_NO_SEAT;
  else if (tool == TOOL_HAZARD)
    tile->hazards = MIN(former.hazards + 1, PLY_BATTLE_MAX_LAYERS);
  else if (owner != PLY_NO_SEAT)
    cut_snake(battle, owner, cell);
  else if (former.has_food)
    tile->has_food = FALSE;
  else if (ply_battle_owner(before, cell) == PLY_NO_SEAT)
    tile->hazards = 0;
}

static PlyState *apply(const PlyState *state, const PlyStroke *stroke, GError **error) {
  PlySetup setup = ply_setup_of(state);
  if (stroke->tool == TOOL_SNAKE)
    setup.n_players = MAX(setup.n_players, stroke->seat + 1);
  g_autoptr(PlyBattle) battle = copy_onto(ply_battle_of(state), &setup, error);
  if (battle == NULL || (stroke->tool == TOOL_SNAKE && !draw_snake(battle, stroke, error)))
    return NULL;
  for (guint i = 0; stroke->tool != TOOL_SNAKE && i < stroke->n_points; i++)
    paint(battle, ply_battle_of(state), stroke->tool, cell_of(battle, stroke, i));
  return make_playable(battle, error);
}

static PlyState *reshape(const PlyState *state, const PlySetup *setup, GError **error) {
  g_autoptr(PlyBattle) battle = copy_onto(ply_battle_of(state), setup, error);
  return battle != NULL ? make_playable(battle, error) : NULL;
}

enum { TRAIT_HEALTH, TRAIT_STACKED };

static const PlyTrait traits[] = {
    [TRAIT_HEALTH] = {N_("Health"), 1, PLY_FULL_HEALTH},
    [TRAIT_STACKED] = {N_("Growth owed"), 0, 20},
    {0},
};

static gboolean get_piece(const PlyState *state, int seat, PlyPiece *piece) {
  const PlyBattle *battle = ply_battle_of(state);
  *piece = (PlyPiece){battle->snakes[seat].name,
                      {battle->snakes[seat].health, ply_battle_count_stacked(battle, seat)}};
  return ply_battle_is_alive(battle, seat);
}

static void set_piece(PlyState *state, int seat, const PlyPiece *piece) {
  PlyBattle *battle = (PlyBattle *)state;
  PlyBattlesnake *snake = &battle->snakes[seat];
  snake->name = ply_battle_intern(piece->name);
  snake->health = piece->traits[TRAIT_HEALTH];
  snake->length -= ply_battle_count_stacked(battle, seat);
  for (int i = 0; i < piece->traits[TRAIT_STACKED]; i++)
    ply_battle_append(battle, seat, ply_battle_body(battle, seat)[snake->length - 1]);
}

const PlyEditor ply_battle_editor = {tools, apply, reshape, traits, get_piece, set_piece};
