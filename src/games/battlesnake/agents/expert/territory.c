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

/* One side's flood. */
typedef struct {
  guint64 *cells, *ring; /* a structure that held these sets would not stay in registers */
  int stamina;           /* the steps through hazards that its healthiest snake can take */
  int foodless;          /* the rings before it had any food */
  int trapped_for;
} Side;

PLY_KERNEL void start_side(int n, const PlyTerrain *terrain, const PlyBattlePosition *position,
                           guint snakes, Side *side) {
  int health = 1;
  EACH_WORD (i, n)
    side->cells[i] = 0;
  PLY_EACH_SNAKE (snake, snakes) {
    add_cell(n, side->cells, position->snakes[snake].cell);
    health = MAX(health, position->snakes[snake].health);
  }
  side->stamina = terrain->constricts ? PLY_BATTLE_MAX_AREA : (health - 1) / (terrain->damage + 1);
}

/* Takes out of its new ring the hazards that it has no health left for. */
PLY_KERNEL void shun_hazards(int n, const PlyTerrain *terrain, const PlyBattlePosition *position,
                             int ring, Side *side) {
  int refill = side->foodless + 1 < ring ? (PLY_FULL_HEALTH - 1) / (terrain->damage + 1) : 0;
  if (ring > side->stamina + refill)
    EACH_WORD (i, n)
      side->ring[i] &= ~terrain->harmful[i] | position->food[i];
}

/* Gives each side its new ring, and the longer one any overlap. FALSE if both were empty. */
PLY_KERNEL gboolean share_out(int n, int lead, Side *me, Side *them, guint64 *open) {
  guint64 i_yield = lead < 0 ? G_MAXUINT64 : 0, they_yield = lead > 0 ? G_MAXUINT64 : 0, grown = 0;
  EACH_WORD (i, n) {
    guint64 mine = me->trapped_for ? 0 : me->ring[i],
            theirs = them->trapped_for ? 0 : them->ring[i];
    me->cells[i] |= mine & ~(theirs & i_yield);
    them->cells[i] |= theirs & ~(mine & they_yield);
    open[i] &= ~(mine | theirs);
    grown |= mine | theirs;
  }
  return grown != 0;
}

PLY_KERNEL void end_ring(int n, const PlyBattlePosition *position, int ring, int horizon,
                         Side *side) {
  guint64 food = 0;
  EACH_WORD (i, n)
    food |= side->cells[i] & position->food[i];
  side->foodless += food == 0;
  if (G_UNLIKELY(count_common(n, side->cells, side->cells) <= ring) && ring <= horizon &&
      side->trapped_for == 0)
    side->trapped_for = horizon + 1 - ring;
}

PLY_KERNEL PlyHolding take_stock(int n, const PlyTerrain *terrain,
                                 const PlyBattlePosition *position, const Side *side,
                                 guint64 *cells) {
  int food = count_common(n, side->cells, position->food);
  EACH_WORD (i, n)
    cells[i] = side->cells[i];
  return (PlyHolding){.cells = count_common(n, side->cells, side->cells),
                      .melted = count_common(n, side->cells, position->bodies),
                      .rim = count_common(n, side->cells, terrain->rim),
                      .harmful = count_common(n, side->cells, terrain->harmful),
                      .food = food,
                      .food_ring = food > 0 ? side->foodless + 1 : 0,
                      .trapped_for = side->trapped_for};
}

/* The first five repeat what the terrain and the position say, so that they can be constants. */
PLY_KERNEL void flood(int n, int width, gboolean wraps, gboolean has_hazards, guint alive,
                      const PlyTerrain *terrain, const PlyBattlePosition *position, int lead,
                      PlyBattleTerritory *territory) {
  int horizon = terrain->constricts ? 0 : PLY_TERRITORY_HORIZON;
  PlyCellSet open, mine, theirs, my_ring, their_ring;
  Side me = {mine, my_ring}, them = {theirs, their_ring};
  start_side(n, terrain, position, 1, &me);
  start_side(n, terrain, position, alive & ~1U, &them);
  EACH_WORD (i, n)
    open[i] = ~position->bodies[i];
  for (int ring = 1;; ring++) {
    if (ring <= horizon)
      melt(n, terrain, position, alive, ring, open);
    spread(n, width, wraps, terrain, me.cells, open, me.ring);
    spread(n, width, wraps, terrain, them.cells, open, them.ring);
    if (has_hazards) {
      shun_hazards(n, terrain, position, ring, &me);
      shun_hazards(n, terrain, position, ring, &them);
    }
    if (!share_out(n, lead, &me, &them, open) && ring >= horizon)
      break;
    end_ring(n, position, ring, horizon, &me);
    end_ring(n, position, ring, horizon, &them);
  }
  territory->sides[PLY_MINE] = take_stock(n, terrain, position, &me, territory->cells[PLY_MINE]);
  territory->sides[PLY_THEIRS] =
      take_stock(n, terrain, position, &them, territory->cells[PLY_THEIRS]);
}

PLY_KERNEL void find(const PlyTerrain *terrain, const PlyBattlePosition *position, int lead,
                     PlyBattleTerritory *territory) {
  int width = terrain->width;
  guint alive = position->alive;
  gboolean wraps = terrain->wraps, has_hazards = terrain->damage > 0;
  if (terrain->n_words > 2)
    flood(terrain->n_words, width, wraps, has_hazards, alive, terrain, position, lead, territory);
  else if (width == 11 && !wraps && !has_hazards && alive == 3) /* the usual duel */
    flood(2, 11, FALSE, FALSE, 3, terrain, position, lead, territory);
  else
    flood(2, width, wraps, has_hazards, alive, terrain, position, lead, territory);
}

PLY_FOR_AVX2 static void find_with_avx2(const PlyTerrain *terrain,
                                        const PlyBattlePosition *position, int lead,
                                        PlyBattleTerritory *territory) {
  find(terrain, position, lead, territory);
}

void ply_territory_find(const PlyTerrain *terrain, const PlyBattlePosition *position, int lead,
                        PlyBattleTerritory *territory) {
  if (PLY_CPU_HAS_AVX2())
    find_with_avx2(terrain, position, lead, territory);
  else
    find(terrain, position, lead, territory);
}
