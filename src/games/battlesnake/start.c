#include "games/battlesnake/start.h"

#include "games/battlesnake/spawn.h"

static void shuffle(PlyCoord *cells, int count, PlyRng *rng) {
  for (int i = count - 1; i > 0; i--) {
    int other = ply_rng_below(rng, i + 1);
    PlyCoord cell = cells[i];
    cells[i] = cells[other];
    cells[other] = cell;
  }
}

static void place_snakes(PlyBattle *battle, const PlyCoord *starts) {
  for (int seat = 0; seat < battle->state.n_players; seat++)
    for (int i = 0; i < PLY_BATTLE_START_LENGTH; i++)
      ply_battle_append(battle, seat, starts[seat]);
}

/* On a diagonal neighbour that lies away from the centre, and not in a corner of the board. */
static void place_first_meal(PlyBattle *battle, PlyCoord head, PlyRng *rng) {
  int last = battle->state.width - 1, middle = last / 2, count = 0;
  PlyCoord cells[4];
  for (int i = 0; i < 4; i++) {
    PlyCoord cell = {(gint8)(head.x + (i & 1 ? 1 : -1)), (gint8)(head.y + (i & 2 ? 1 : -1))};
    gboolean is_outward =
        (cell.x - head.x) * (head.x - middle) > 0 || (cell.y - head.y) * (head.y - middle) > 0;
    gboolean is_corner = cell.x % last == 0 && cell.y % last == 0;
    if (is_outward && !is_corner && !ply_battle_tile(battle, cell)->has_food)
      cells[count++] = cell;
  }
  if (count > 0)
    ply_battle_tile(battle, cells[ply_rng_below(rng, count)])->has_food = TRUE;
}

static void start_on_fixed_cells(PlyBattle *battle, PlyRng *rng) {
  gint8 middle = (gint8)((battle->state.width - 1) / 2), far = (gint8)(battle->state.width - 2);
  PlyCoord corners[] = {{1, 1}, {1, far}, {far, 1}, {far, far}};
  PlyCoord sides[] = {{1, middle}, {middle, 1}, {middle, far}, {far, middle}};
  PlyCoord starts[PLY_MAX_PLAYERS];
  gboolean begins_in_corners = ply_rng_below(rng, 2);
  shuffle(corners, 4, rng);
  shuffle(sides, 4, rng);
  for (int i = 0; i < PLY_MAX_PLAYERS; i++)
    starts[i] = ((i < 4) == begins_in_corners ? corners : sides)[i % 4];
  place_snakes(battle, starts);
  gboolean is_crowded = battle->state.width < 11 && battle->state.n_players > 4;
  for (int seat = 0; !is_crowded && seat < battle->state.n_players; seat++)
    place_first_meal(battle, starts[seat], rng);
  ply_battle_tile(battle, (PlyCoord){middle, middle})->has_food = TRUE;
}

/* All start on one colour of the chessboard, so that any two heads can meet. */
static gboolean start_anywhere(PlyBattle *battle, PlyRng *rng, GError **error) {
  const PlyState *state = &battle->state;
  PlyCoord centre = {(gint8)((state->width - 1) / 2), (gint8)((state->height - 1) / 2)};
  PlyCoord starts[PLY_BATTLE_MAX_AREA];
  int count = 0;
  for (int i = 0; i < ply_battle_area(battle); i++) {
    PlyCoord cell = ply_battle_coord(battle, i);
    if ((cell.x + cell.y) % 2 == 0 && !ply_coord_equal(cell, centre))
      starts[count++] = cell;
  }
  if (count < state->n_players)
    return ply_fail(error, _("%dx%d is too small for %d snakes to start on"), state->width,
                    state->height, state->n_players);
  shuffle(starts, count, rng);
  place_snakes(battle, starts);
  for (int seat = 0; seat < state->n_players; seat++)
    ply_battle_drop_food(battle, rng);
  return TRUE;
}

PlyState *ply_battle_start(const PlySetup *setup, PlyRng *rng, GError **error) {
  g_autoptr(PlyBattle) battle = ply_battle_new(setup);
  if (setup->width == setup->height && setup->width >= 7)
    start_on_fixed_cells(battle, rng);
  else if (!start_anywhere(battle, rng, error))
    return NULL;
  return (PlyState *)g_steal_pointer(&battle);
}
