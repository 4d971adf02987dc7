/* The flood is written once, for `n` words. It is compiled again for the two words of the usual
 * board, which then stay in registers. */
#include "games/battlesnake/agents/expert/territory.h"

#include "games/common/kernel.h"

/* NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared here. */
#define EACH_WORD(i, n) _Pragma("GCC unroll 2") for (int i = 0; (i) < (n); (i)++)

PLY_KERNEL int count_common(int n, const guint64 *a, const guint64 *b) {
  int count = 0;
  EACH_WORD (i, n)
    count += __builtin_popcountll(a[i] & b[i]);
  return count;
}

/* With two words, a choice of word would send them to memory. */
PLY_KERNEL void add_cell(int n, guint64 *set, guint cell) {
  if (n > 2) {
    ply_cells_add(set, cell);
    return;
  }
  EACH_WORD (i, n)
    set[i] |= (guint64)(cell / 64 == (guint)i) << cell % 64;
}

/* Word `i` of the set, moved up or down by 1 to 63 bits. */
PLY_KERNEL guint64 raised(const guint64 *set, int i, int bits) {
  return set[i] << bits | (i > 0 ? set[i - 1] >> (64 - bits) : 0);
}

PLY_KERNEL guint64 lowered(int n, const guint64 *set, int i, int bits) {
  return set[i] >> bits | (i + 1 < n ? set[i + 1] << (64 - bits) : 0);
}

/* Adds the neighbours across the edges. */
PLY_KERNEL void wrap(int n, const PlyTerrain *terrain, const guint64 *set, guint64 *beside) {
  int width = terrain->width, top = terrain->nowhere - width;
  guint64 row = ((guint64)1 << width) - 1, bottom_row = set[0] & row, top_row = 0;
  EACH_WORD (i, n) {
    beside[i] |= (raised(set, i, width - 1) & terrain->last_column[i]) |
                 (lowered(n, set, i, width - 1) & terrain->first_column[i]);
    int offset = top - 64 * i;
    if (offset <= -64 || offset >= 64)
      continue;
    beside[i] |= offset >= 0 ? bottom_row << offset : bottom_row >> -offset;
    top_row |= offset >= 0 ? set[i] >> offset : set[i] << -offset;
  }
  beside[0] |= top_row & row;
}

/* The cells of `open` that are next to one of `set`. */
PLY_KERNEL void spread(int n, int width, gboolean wraps, const PlyTerrain *terrain,
                       const guint64 *set, const guint64 *open, guint64 *beside) {
  EACH_WORD (i, n)
    beside[i] = (raised(set, i, 1) & ~terrain->first_column[i]) |
                (lowered(n, set, i, 1) & ~terrain->last_column[i]) | raised(set, i, width) |
                lowered(n, set, i, width);
  if (wraps)
    wrap(n, terrain, set, beside);
  EACH_WORD (i, n)
    beside[i] &= open[i] & terrain->passable[i];
}

/* Opens the cells that tails leave at this tick. */
PLY_KERNEL void melt(int n, const PlyTerrain *terrain, const PlyBattlePosition *position,
                     guint alive, int ring, guint64 *open) {
  PLY_EACH_SNAKE (snake, alive) {
    const PlyStretch *stretch = &position->snakes[snake];
    guint piece = ring - 1 - stretch->stacked;
    if (piece <= (guint)(stretch->head - stretch->tail))
      add_cell(n, open, terrain->trails[snake][stretch->tail + piece]);
  }
}

/* The steps through hazards that the healthiest of `snakes` can take. */
PLY_KERNEL int count_stamina(const PlyTerrain *terrain, const PlyBattlePosition *position,
                             guint snakes) {
  int health = 1;
  PLY_EACH_SNAKE (snake, snakes)
    health = MAX(health, position->snakes[snake].health);
  return terrain->constricts ? PLY_BATTLE_MAX_AREA : (health - 1) / (terrain->damage + 1);
}

PLY_KERNEL void shun_hazards(int n, const PlyTerrain *terrain, const PlyBattlePosition *position,
                             guint64 *set) {
  EACH_WORD (i, n)
    set[i] &= ~terrain->harmful[i] | position->food[i];
}

PLY_KERNEL void take_stock(int n, const PlyTerrain *terrain, const PlyBattlePosition *position,
                           const guint64 *cells, PlyHolding *side) {
  side->cells = count_common(n, cells, cells);
  side->melted = count_common(n, cells, position->bodies);
  side->rim = count_common(n, cells, terrain->rim);
  side->harmful = count_common(n, cells, terrain->harmful);
  side->food = count_common(n, cells, position->food);
}

PLY_KERNEL void flood(int n, int width, gboolean wraps, gboolean has_hazards, guint alive,
                      const PlyTerrain *terrain, const PlyBattlePosition *position, int lead,
                      PlyTerritory *territory) {
  PlyCellSet open, mine, theirs, my_ring, their_ring;
  PlyHolding me = {0}, them = {0};
  guint64 i_yield = lead < 0 ? G_MAXUINT64 : 0, they_yield = lead > 0 ? G_MAXUINT64 : 0;
  int my_stamina = count_stamina(terrain, position, 1),
      their_stamina = count_stamina(terrain, position, alive & ~1U);
  int full_stamina = (PLY_FULL_HEALTH - 1) / (terrain->damage + 1);
  int horizon = terrain->constricts ? 0 : PLY_TERRITORY_HORIZON;
  EACH_WORD (i, n) {
    open[i] = ~position->bodies[i];
    mine[i] = theirs[i] = 0;
  }
  add_cell(n, mine, position->snakes[0].cell);
  PLY_EACH_SNAKE (snake, alive & ~1U)
    add_cell(n, theirs, position->snakes[snake].cell);
  for (int ring = 1;; ring++) {
    if (ring <= horizon)
      melt(n, terrain, position, alive, ring, open);
    spread(n, width, wraps, terrain, mine, open, my_ring);
    spread(n, width, wraps, terrain, theirs, open, their_ring);
    if (has_hazards && ring > my_stamina + (me.food_ring + 1 < ring ? full_stamina : 0))
      shun_hazards(n, terrain, position, my_ring);
    if (has_hazards && ring > their_stamina + (them.food_ring + 1 < ring ? full_stamina : 0))
      shun_hazards(n, terrain, position, their_ring);
    guint64 grown = 0, my_food = 0, their_food = 0;
    EACH_WORD (i, n) {
      guint64 a = me.trapped_for ? 0 : my_ring[i], b = them.trapped_for ? 0 : their_ring[i];
      mine[i] |= a & ~(b & i_yield);
      theirs[i] |= b & ~(a & they_yield);
      open[i] &= ~(a | b);
      grown |= a | b;
      my_food |= mine[i] & position->food[i];
      their_food |= theirs[i] & position->food[i];
    }
    me.food_ring += my_food == 0;
    them.food_ring += their_food == 0;
    if (ring >= horizon && grown == 0)
      break;
    int n_mine = count_common(n, mine, mine), n_theirs = count_common(n, theirs, theirs);

    if (G_UNLIKELY(n_mine <= ring) && ring <= horizon && !me.trapped_for)
      me.trapped_for = horizon + 1 - ring;
    if (G_UNLIKELY(n_theirs <= ring) && ring <= horizon && !them.trapped_for && alive > 1)
      them.trapped_for = horizon + 1 - ring;
  }
  take_stock(n, terrain, position, mine, &me);
  take_stock(n, terrain, position, theirs, &them);
  me.food_ring = me.food > 0 ? me.food_ring + 1 : 0;
  them.food_ring = them.food > 0 ? them.food_ring + 1 : 0;
  territory->sides[PLY_MINE] = me;
  territory->sides[PLY_THEIRS] = them;
  EACH_WORD (i, n) {
    territory->cells[PLY_MINE][i] = mine[i];
    territory->cells[PLY_THEIRS][i] = theirs[i];
  }
}

PLY_KERNEL void find(const PlyTerrain *terrain, const PlyBattlePosition *position, int lead,
                     PlyTerritory *territory) {
  int width = terrain->width;
  guint alive = position->alive;
  if (terrain->n_words > 2)
    flood(terrain->n_words, width, terrain->wraps, terrain->damage > 0, alive, terrain, position,
          lead, territory);
  else if (width == 11 && !terrain->wraps && terrain->damage == 0 &&
           alive == 3) /* the usual duel */
    flood(2, 11, FALSE, FALSE, 3, terrain, position, lead, territory);
  else
    flood(2, width, terrain->wraps, terrain->damage > 0, alive, terrain, position, lead, territory);
}

PLY_FOR_AVX2 static void find_with_avx2(const PlyTerrain *terrain,
                                        const PlyBattlePosition *position, int lead,
                                        PlyTerritory *territory) {
  find(terrain, position, lead, territory);
}

void ply_territory_find(const PlyTerrain *terrain, const PlyBattlePosition *position, int lead,
                        PlyTerritory *territory) {
  if (PLY_CPU_HAS_AVX2())
    find_with_avx2(terrain, position, lead, territory);
  else
    find(terrain, position, lead, territory);
}
