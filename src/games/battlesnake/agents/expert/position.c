#include "games/battlesnake/agents/expert/position.h"

static void lay_square(PlyTerrain *terrain, PlyBattlePosition *position, int cell) {
  const PlyBattle *battle = terrain->battle;
  PlySquare *square = &terrain->squares[cell];
  square->at = ply_battle_coord(battle, cell);
  square->damage =
      battle->tiles[cell].hazards * ply_state_rule(&battle->state, PLY_BATTLE_HAZARD_DAMAGE);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    PlyCoord next = ply_battle_step(battle, square->at, move);
    gboolean is_inside = ply_battle_contains(battle, next.x, next.y);
    square->next[move] = is_inside ? ply_battle_index(battle, next) : terrain->nowhere;
    if (!is_inside)
      ply_cells_add(terrain->rim, cell);
  }
  if (battle->tiles[cell].has_food)
    ply_cells_add(position->food, cell);
  if (battle->tiles[cell].has_food || square->damage < PLY_FULL_HEALTH - 1)
    ply_cells_add(terrain->passable, cell);
  terrain->n_harmless += square->damage <= 0;
  if (square->damage > 0) {
    ply_cells_add(terrain->harmful, cell);
    terrain->damage = MIN(terrain->damage > 0 ? terrain->damage : G_MAXINT, square->damage);
  }
  if (square->at.x == 0)
    ply_cells_add(terrain->first_column, cell);
  if (square->at.x == terrain->width - 1)
    ply_cells_add(terrain->last_column, cell);
}

/* Where a body that was edited by hand covers a cell twice, the piece that leaves first is nowhere.
 */
static void lay_snake(PlyTerrain *terrain, PlyBattlePosition *position, int seat) {
  const PlyBattle *battle = terrain->battle;
  int snake = terrain->n_snakes++, length = battle->snakes[seat].length;
  int stacked = ply_battle_count_stacked(battle, seat), head = length - stacked - 1;
  guint16 *trail = terrain->trails[snake] = g_new(guint16, head + 1 + PLY_BATTLE_MAX_DEPTH);
  for (int i = 0; i <= head; i++) {
    int cell = ply_battle_index(battle, ply_battle_body(battle, seat)[i]);
    trail[head - i] = i > 0 && ply_cells_have(position->bodies, cell) ? terrain->nowhere : cell;
    ply_cells_add(position->bodies, cell);
  }
  terrain->seats[snake] = seat;
  position->alive |= 1U << snake;
  position->snakes[snake] =
      (PlyStretch){trail[head], 0, head, stacked, length, (gint16)battle->snakes[seat].health};
}

PlyTerrain *ply_terrain_new(const PlyBattle *battle, int seat, PlyBattlePosition *position) {
  int area = ply_battle_area(battle);
  PlyTerrain *terrain = g_new(PlyTerrain, 1);
  *terrain = (PlyTerrain){battle,
                          battle->state.width,
                          battle->state.height,
                          .n_words = MAX(2, area / 64 + 1),
                          .nowhere = area,
                          .wraps = ply_battle_wraps(battle),
                          .constricts = ply_battle_constricts(battle),
                          .is_solo = ply_battle_is_solo(battle),
                          .squares = g_new0(PlySquare, area + 1)};
  *position = (PlyBattlePosition){0};
  terrain->squares[area].damage = PLY_FULL_HEALTH; /* so leaving the board needs no test */
  for (int cell = 0; cell < area; cell++)
    lay_square(terrain, position, cell);
  for (int i = 0; i < battle->state.n_players; i++)
    if (ply_battle_is_alive(battle, (seat + i) % battle->state.n_players))
      lay_snake(terrain, position, (seat + i) % battle->state.n_players);
  return terrain;
}

void ply_terrain_free(PlyTerrain *terrain) {
  for (int snake = 0; snake < terrain->n_snakes; snake++)
    g_free(terrain->trails[snake]);
  g_free(terrain->squares);
  g_free(terrain);
}

/* Two words hold the usual board, and are copied with no call. */
static inline void copy_cells(const PlyTerrain *terrain, guint64 *to, const guint64 *from) {
  memcpy(to, from, 2 * sizeof *to);
  if (terrain->n_words > 2)
    memcpy(to, from, terrain->n_words * sizeof *to);
}

static inline int health_after(const PlyTerrain *terrain, const PlyBattlePosition *position,
                               int health, guint cell) {
  int left = CLAMP(health - 1 - terrain->squares[cell].damage, 0, PLY_FULL_HEALTH);
  return ply_cells_have(position->food, cell) ? PLY_FULL_HEALTH : left;
}

/* All but its head, whose cell may be another's, unless its own tail lies there too. */
static void remove_body(const PlyTerrain *terrain, guint snake, const PlyStretch *stretch,
                        guint64 *bodies) {
  int end = stretch->head + (stretch->tail == stretch->head && stretch->stacked > 0);
  for (int i = stretch->tail; i < end; i++)
    ply_cells_remove(bodies, terrain->trails[snake][i]);
}

static gboolean must_starve(const PlyTerrain *terrain, const PlyBattlePosition *position,
                            const PlyStretch *snake) {
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (health_after(terrain, position, snake->health, terrain->squares[snake->cell].next[move]) >
        0)
      return FALSE;
  return TRUE;
}

static inline guint list_moves(const PlyTerrain *terrain, const PlyBattlePosition *position,
                               const PlyStretch *snake, const guint64 *in_the_way) {
  guint moves = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    guint cell = terrain->squares[snake->cell].next[move];
    guint lives = ply_cells_have(position->food, cell)
                      ? snake->length > 1
                      : snake->health - 1 > terrain->squares[cell].damage;
    moves |= (lives & !ply_cells_have(in_the_way, cell)) << move;
  }
  return moves;
}

void ply_terrain_list_moves(const PlyTerrain *terrain, const PlyBattlePosition *position,
                            guint8 safe[PLY_MAX_PLAYERS]) {

  PlyCellSet in_the_way;
  copy_cells(terrain, in_the_way, position->bodies);
  PLY_EACH_SNAKE (snake, position->alive) {
    const PlyStretch *stretch = &position->snakes[snake];
    if (stretch->stacked == 0)
      ply_cells_remove(in_the_way, terrain->trails[snake][stretch->tail]);
    if (stretch->health == 1 && must_starve(terrain, position, stretch)) {
      remove_body(terrain, snake, stretch, in_the_way);
      ply_cells_remove(in_the_way, stretch->cell);
    }
  }
  PLY_EACH_SNAKE (snake, position->alive)
    safe[snake] = list_moves(terrain, position, &position->snakes[snake], in_the_way);
}

/* The head is not yet among the bodies. A snake that dies here is harmless at once. */
static inline void slither(const PlyTerrain *terrain, const PlyBattlePosition *before, guint snake,
                           PlyMove move, PlyBattlePosition *after) {
  PlyStretch stretch = before->snakes[snake];
  guint16 *trail = terrain->trails[snake];
  trail[++stretch.head] = stretch.cell = terrain->squares[stretch.cell].next[move];
  if (stretch.stacked > 0)
    stretch.stacked--;
  else
    ply_cells_remove(after->bodies, trail[stretch.tail++]);
  stretch.health = (gint16)health_after(terrain, before, stretch.health, stretch.cell);
  if (ply_cells_have(before->food, stretch.cell)) {
    ply_cells_remove(after->food, stretch.cell);
    stretch.stacked++;
    stretch.length++;
    if (stretch.tail == stretch.head) /* a lone head lands on its own new tail */
      ply_cells_add(after->bodies, stretch.cell);
  }
  after->snakes[snake] = stretch;
  if (G_UNLIKELY(stretch.health == 0)) {
    after->alive &= ~(1U << snake);
    remove_body(terrain, snake, &after->snakes[snake], after->bodies);
  }
}

static inline gboolean loses_head_to_head(const PlyBattlePosition *position, guint snake) {
  const PlyStretch *snakes = position->snakes;
  PLY_EACH_SNAKE (other, position->alive & ~(1U << snake))
    if (snakes[other].cell == snakes[snake].cell && snakes[other].length >= snakes[snake].length)
      return TRUE;
  return FALSE;
}

static inline void collide(const PlyTerrain *terrain, PlyBattlePosition *position) {
  guint dead = 0;
  PLY_EACH_SNAKE (snake, position->alive) {
    if (ply_cells_have(position->bodies, position->snakes[snake].cell))
      dead |= 1U << snake;
    else if (loses_head_to_head(position, snake))
      position->met_heads |= 1U << snake;
  }
  dead |= position->met_heads;
  position->alive &= ~dead;
  PLY_EACH_SNAKE (snake, dead)
    remove_body(terrain, snake, &position->snakes[snake], position->bodies);
  PLY_EACH_SNAKE (snake, position->alive)
    ply_cells_add(position->bodies, position->snakes[snake].cell);
}

static void constrict(const PlyTerrain *terrain, PlyBattlePosition *position) {
  memset(position->food, 0, terrain->n_words * sizeof *position->food);
  PLY_EACH_SNAKE (snake, position->alive) {
    PlyStretch *stretch = &position->snakes[snake];
    stretch->health = PLY_FULL_HEALTH;
    stretch->length += stretch->stacked == 0;
    stretch->stacked = MAX(stretch->stacked, 1);
  }
}

void ply_terrain_play(const PlyTerrain *terrain, const PlyBattlePosition *before,
                      const guint8 moves[PLY_MAX_PLAYERS], PlyBattlePosition *after) {
  after->alive = before->alive;
  after->met_heads = 0;
  copy_cells(terrain, after->bodies, before->bodies);
  copy_cells(terrain, after->food, before->food);
  PLY_EACH_SNAKE (snake, before->alive)
    slither(terrain, before, snake, moves[snake], after);
  collide(terrain, after);
  if (terrain->constricts)
    constrict(terrain, after);
}
