/* A Battlesnake position. As in its API, 0,0 is the bottom left cell, and up is y + 1. */
#pragma once

#include "model/game.h"

#define PLY_BATTLE_MAX_SIDE 50
#define PLY_BATTLE_MAX_AREA (PLY_BATTLE_MAX_SIDE * PLY_BATTLE_MAX_SIDE)
#define PLY_BATTLE_MAX_LAYERS G_MAXUINT8
#define PLY_BATTLE_MAX_NAME 64 /* in characters; also of an id or a map */
#define PLY_FULL_HEALTH 100

typedef struct {
  gint8 x, y;
} PlyCoord;
G_STATIC_ASSERT(PLY_BATTLE_MAX_SIDE < G_MAXINT8);

typedef struct {
  guint8 has_food;
  guint8 hazards; /* layers */
} PlyTile;

typedef struct {
  int health;
  int length;            /* with the repeats of a stacked tail; 0 for one that is long gone */
  const char *name, *id; /* interned, or NULL */
} PlyBattlesnake;

typedef struct {
  PlyState state;
  const char *map; /* interned; NULL for the standard one */
  PlyBattlesnake snakes[PLY_MAX_PLAYERS];
  PlyTile tiles[]; /* row by row, and after them each snake's body */
} PlyBattle;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyBattle, g_free)

enum {
  PLY_BATTLE_RULESET,
  PLY_BATTLE_FOOD_CHANCE,
  PLY_BATTLE_MINIMUM_FOOD,
  PLY_BATTLE_HAZARD_DAMAGE,
  PLY_BATTLE_SHRINK_EVERY,
};

typedef enum {
  PLY_RULESET_STANDARD,
  PLY_RULESET_SOLO,
  PLY_RULESET_ROYALE,
  PLY_RULESET_WRAPPED,
  PLY_RULESET_CONSTRICTOR,
  PLY_RULESET_WRAPPED_CONSTRICTOR,
  PLY_N_RULESETS,
} PlyRuleset;

extern const PlyGame ply_battlesnake_game;

static inline const PlyBattle *ply_battle_of(const PlyState *state) {
  return (const PlyBattle *)state;
}

static inline PlyRuleset ply_battle_ruleset(const PlyBattle *battle) {
  return (PlyRuleset)ply_state_rule(&battle->state, PLY_BATTLE_RULESET);
}

static inline gboolean ply_battle_wraps(const PlyBattle *battle) {
  PlyRuleset ruleset = ply_battle_ruleset(battle);
  return ruleset == PLY_RULESET_WRAPPED || ruleset == PLY_RULESET_WRAPPED_CONSTRICTOR;
}

/* Snakes grow on every turn, and never starve. */
static inline gboolean ply_battle_constricts(const PlyBattle *battle) {
  return ply_battle_ruleset(battle) >= PLY_RULESET_CONSTRICTOR;
}

/* The game goes on until no snake lives. */
static inline gboolean ply_battle_is_solo(const PlyBattle *battle) {
  return battle->state.n_players == 1 || ply_battle_ruleset(battle) == PLY_RULESET_SOLO;
}

/* A winner is alive too. Every cell of a living snake is on the board. */
static inline gboolean ply_battle_is_alive(const PlyBattle *battle, int seat) {
  return battle->state.players[seat].outcome <= PLY_WON;
}
G_STATIC_ASSERT(PLY_RUNNING == 0 && PLY_WON == 1);

/* Cells. */

static inline gboolean ply_coord_equal(PlyCoord a, PlyCoord b) {
  return a.x == b.x && a.y == b.y;
}

static inline int ply_battle_area(const PlyBattle *battle) {
  return battle->state.width * battle->state.height;
}

static inline gboolean ply_battle_contains(const PlyBattle *battle, int x, int y) {
  return x >= 0 && y >= 0 && x < battle->state.width && y < battle->state.height;
}

static inline int ply_battle_index(const PlyBattle *battle, PlyCoord cell) {
  return cell.y * battle->state.width + cell.x;
}

static inline PlyCoord ply_battle_coord(const PlyBattle *battle, int index) {
  return (PlyCoord){(gint8)(index % battle->state.width), (gint8)(index / battle->state.width)};
}

static inline PlyTile *ply_battle_tile(const PlyBattle *battle, PlyCoord cell) {
  return (PlyTile *)&battle->tiles[ply_battle_index(battle, cell)];
}

/* It is off the board if the move leaves a board that does not wrap. */
static inline PlyCoord ply_battle_step(const PlyBattle *battle, PlyCoord from, PlyMove move) {
  int x = from.x + ply_move_dx(move), y = from.y - ply_move_dy(move);
  if (ply_battle_wraps(battle)) {
    x = (x + battle->state.width) % battle->state.width;
    y = (y + battle->state.height) % battle->state.height;
  }
  return (PlyCoord){(gint8)x, (gint8)y};
}

/* PLY_NO_MOVE unless the cells are neighbours. */
PlyMove ply_battle_move_between(const PlyBattle *battle, PlyCoord from, PlyCoord to);

/* "3,4", which must be on the board. */
gboolean ply_battle_parse_cell(const PlyBattle *battle, const char *text, PlyCoord *cell,
                               GError **error);

/* Snakes. */

/* Enough for a snake that fills the board and has more growth owed than play can give it. */
static inline int ply_battle_max_length(const PlyBattle *battle) {
  return ply_battle_area(battle) + 32;
}

/* Head first. Equal cells at its end are a stacked tail: growth that is still owed. A snake that
 * has just died is frozen after its fatal move, so its head may be off the board. */
static inline PlyCoord *ply_battle_body(const PlyBattle *battle, int seat) {
  return (PlyCoord *)&battle->tiles[ply_battle_area(battle)] +
         (gsize)seat * ply_battle_max_length(battle);
}

static inline PlyCoord ply_battle_head(const PlyBattle *battle, int seat) {
  return ply_battle_body(battle, seat)[0];
}

/* Empty, with snakes of full health and no length. */
PlyBattle *ply_battle_new(const PlySetup *setup);

/* Lengthens a snake at its tail, unless it is as long as can be. */
void ply_battle_append(PlyBattle *battle, int seat, PlyCoord cell);

/* How many entries repeat the tail's cell. */
int ply_battle_count_stacked(const PlyBattle *battle, int seat);

/* The move that brought the head where it is; PLY_NO_MOVE for a snake that has not moved yet. */
PlyMove ply_battle_heading(const PlyBattle *battle, int seat);

/* The living snake that covers the cell, or PLY_NO_SEAT. */
int ply_battle_owner(const PlyBattle *battle, PlyCoord cell);

int ply_battle_count_food(const PlyBattle *battle);

/* A user's text as a name, an id or a map: on one line, cut to the limit, and NULL if blank. */
const char *ply_battle_intern(const char *text);

void ply_battle_set_map(PlyBattle *battle, const char *name);

/* Where a cell is in a scene or a trace, whose y runs downwards. */

static inline PlyPoint ply_battle_corner(const PlyBattle *battle, PlyCoord cell) {
  return (PlyPoint){cell.x, (float)(battle->state.height - 1 - cell.y)};
}

static inline PlyPoint ply_battle_centre(const PlyBattle *battle, PlyCoord cell) {
  PlyPoint corner = ply_battle_corner(battle, cell);
  return (PlyPoint){corner.x + 0.5F, corner.y + 0.5F};
}

/* A PLY_SHAPE_CELL or PLY_SHAPE_NUMBER. */
static inline PlyShape ply_battle_shape(const PlyBattle *battle, PlyCoord cell, PlyShapeKind kind,
                                        PlyRole role) {
  PlyPoint corner = ply_battle_corner(battle, cell);
  return (PlyShape){.kind = kind, .role = role, .x = corner.x, .y = corner.y};
}
