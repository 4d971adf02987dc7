/* Each step of a turn is finished for every snake before the next step begins. */
#include "games/battlesnake/rules.h"

#include "games/battlesnake/spawn.h"

static gboolean is_on_board(const PlyBattle *battle, PlyCoord cell) {
  return ply_battle_contains(battle, cell.x, cell.y);
}

static gboolean is_in_hazard(const PlyBattle *battle, PlyCoord cell) {
  return is_on_board(battle, cell) && ply_battle_tile(battle, cell)->hazards > 0 &&
         !ply_battle_tile(battle, cell)->has_food;
}

int ply_battle_health_after(const PlyBattle *battle, int health, PlyCoord cell) {
  PlyTile tile = is_on_board(battle, cell) ? *ply_battle_tile(battle, cell) : (PlyTile){0};
  int damage = tile.hazards * ply_state_rule(&battle->state, PLY_BATTLE_HAZARD_DAMAGE);
  return tile.has_food ? PLY_FULL_HEALTH : CLAMP(health - 1 - damage, 0, PLY_FULL_HEALTH);
}

static void slither(PlyBattle *battle, int seat, PlyMove move) {
  PlyCoord *body = ply_battle_body(battle, seat);
  PlyCoord head = ply_battle_step(battle, body[0], move);
  memmove(body + 1, body, (battle->snakes[seat].length - 1) * sizeof *body);
  body[0] = head;
  battle->snakes[seat].health = ply_battle_health_after(battle, battle->snakes[seat].health, head);
}

static void grow(PlyBattle *battle, int seat) {
  ply_battle_append(battle, seat, ply_battle_body(battle, seat)[battle->snakes[seat].length - 1]);
}

static void eat(PlyBattle *battle, int seat) {
  PlyCoord head = ply_battle_head(battle, seat);
  if (!is_on_board(battle, head) || !ply_battle_tile(battle, head)->has_food)
    return;
  grow(battle, seat);
  battle->state.players[seat].events |= PLY_BATTLE_MEAL;
  battle->state.players[seat].score++;
}

/* The deaths that take no other snake. Those who die so are harmless on the same turn. */
static int lone_cause(const PlyBattle *battle, int seat) {
  PlyCoord head = ply_battle_head(battle, seat);
  if (battle->snakes[seat].health == 0)
    return is_in_hazard(battle, head) ? PLY_DIED_OF_HAZARD : PLY_DIED_OF_HUNGER;
  return is_on_board(battle, head) ? 0 : PLY_DIED_OF_WALL;
}

/* Whether `cell` is among a body's entries from `first` up to, but not including, `end`. */
static gboolean covers(const PlyBattle *battle, int seat, int first, int end, PlyCoord cell) {
  const PlyCoord *body = ply_battle_body(battle, seat);
  for (int i = first; i < end; i++)
    if (ply_coord_equal(body[i], cell))
      return TRUE;
  return FALSE;
}

static gboolean hits(const PlyBattle *battle, int seat, int other, int cause) {
  PlyCoord head = ply_battle_head(battle, seat);
  int length = battle->snakes[other].length;
  if ((other == seat) != (cause == PLY_DIED_OF_OWN_BODY))
    return FALSE;
  if (cause == PLY_DIED_OF_HEAD)
    return length >= battle->snakes[seat].length && covers(battle, other, 0, 1, head);
  return covers(battle, other, 1, length, head);
}

static int collision_cause(const PlyBattle *battle, int seat) {
  for (int cause = PLY_DIED_OF_OWN_BODY; cause <= PLY_DIED_OF_HEAD; cause++)
    for (int other = 0; other < battle->state.n_players; other++)
      if (ply_battle_is_alive(battle, other) && hits(battle, seat, other, cause))
        return cause;
  return 0;
}

/* Judges all on the same position, and only then takes the dead out. */
static void eliminate(PlyBattle *battle, const PlyMove moves[],
                      int (*find_cause)(const PlyBattle *battle, int seat)) {
  int causes[PLY_MAX_PLAYERS] = {0};
  for (int seat = 0; seat < battle->state.n_players; seat++)
    if (moves[seat] != PLY_NO_MOVE && ply_battle_is_alive(battle, seat))
      causes[seat] = find_cause(battle, seat);
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    PlyStatus *status = &battle->state.players[seat];
    if (causes[seat] == 0)
      continue;
    status->outcome = PLY_LOST;
    status->cause = causes[seat];
    status->events |= PLY_BATTLE_DEATH;
  }
}

static void clear_eaten_food(PlyBattle *battle) {
  for (int seat = 0; seat < battle->state.n_players; seat++)
    if (battle->state.players[seat].events & PLY_BATTLE_MEAL)
      ply_battle_tile(battle, ply_battle_head(battle, seat))->has_food = FALSE;
}

static void constrict(PlyBattle *battle) {
  for (int i = 0; i < ply_battle_area(battle); i++)
    battle->tiles[i].has_food = FALSE;
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    battle->snakes[seat].health = PLY_FULL_HEALTH;
    if (battle->snakes[seat].length > 0 && ply_battle_count_stacked(battle, seat) == 0)
      grow(battle, seat);
  }
}

static void name_winner(PlyState *state) {
  int alive = ply_state_count_playing(state);
  for (int seat = 0; alive < 2 && seat < state->n_players; seat++) {
    PlyStatus *status = &state->players[seat];
    if (status->outcome == PLY_RUNNING)
      status->outcome = PLY_WON;
    else if (alive == 0 && status->events & PLY_BATTLE_DEATH)
      status->outcome = PLY_DRAWN;
  }
}

void ply_battle_advance(PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], PlyChance *chance) {
  PlyBattle *battle = (PlyBattle *)state;
  for (int seat = 0; seat < state->n_players; seat++) {
    if (moves[seat] == PLY_NO_MOVE)
      continue;
    slither(battle, seat, moves[seat]);
    eat(battle, seat);
  }
  eliminate(battle, moves, lone_cause);
  clear_eaten_food(battle);
  eliminate(battle, moves, collision_cause);
  if (ply_battle_constricts(battle))
    constrict(battle);
  if (chance != NULL)
    ply_battle_spawn(battle, chance);
  if (!ply_battle_is_solo(battle))
    name_winner(state);
}

/* Of several, it is the longest, and then the first. */
int ply_battle_killer(const PlyBattle *battle, int seat) {
  const PlyStatus *players = battle->state.players;
  int killer = PLY_NO_SEAT;
  if (!(players[seat].events & PLY_BATTLE_DEATH) || players[seat].cause < PLY_DIED_OF_OWN_BODY)
    return killer;
  for (int other = 0; other < battle->state.n_players; other++) {
    gboolean has_collided =
        players[other].events & PLY_BATTLE_DEATH && players[other].cause >= PLY_DIED_OF_OWN_BODY;
    if ((ply_battle_is_alive(battle, other) || has_collided) &&
        hits(battle, seat, other, players[seat].cause) &&
        (killer == PLY_NO_SEAT || battle->snakes[other].length > battle->snakes[killer].length))
      killer = other;
  }
  return killer;
}

PlyMove ply_battle_default_move(const PlyState *state, int seat) {
  PlyMove heading = ply_battle_heading(ply_battle_of(state), seat);
  return heading != PLY_NO_MOVE ? heading : PLY_UP;
}

int ply_battle_options(const PlyState *state, int seat, PlyMove moves[PLY_N_MOVES]) {
  const PlyBattle *battle = ply_battle_of(state);
  PlyMove ahead = ply_battle_default_move(state, seat);
  moves[0] = ahead;
  moves[1] = ply_move_turn(ahead, -1);
  moves[2] = ply_move_turn(ahead, 1);
  moves[3] = ply_move_turn(ahead, 2);
  gboolean has_neck =
      battle->snakes[seat].length > 2 && ply_battle_heading(battle, seat) != PLY_NO_MOVE;
  return has_neck ? 3 : 4;
}

static gboolean is_about_to_starve(const PlyBattle *battle, int seat) {
  int health = battle->snakes[seat].health;
  for (PlyMove move = PLY_UP; health == 1 && move <= PLY_LEFT; move++) {
    PlyCoord cell = ply_battle_step(battle, ply_battle_head(battle, seat), move);
    health = MAX(health, 2 * ply_battle_health_after(battle, health, cell));
  }
  return health == 1;
}

gboolean ply_battle_is_fatal(const PlyState *state, int seat, PlyMove move) {
  const PlyBattle *battle = ply_battle_of(state);
  PlyCoord cell = ply_battle_step(battle, ply_battle_head(battle, seat), move);
  if (!is_on_board(battle, cell) ||
      ply_battle_health_after(battle, battle->snakes[seat].health, cell) == 0)
    return TRUE;
  for (int other = 0; other < state->n_players; other++)
    if (ply_battle_is_alive(battle, other) &&
        covers(battle, other, 0, battle->snakes[other].length - 1, cell) &&
        !is_about_to_starve(battle, other))
      return TRUE;
  /* A lone head that eats lands on its own new tail. */
  return battle->snakes[seat].length == 1 && ply_battle_tile(battle, cell)->has_food;
}
