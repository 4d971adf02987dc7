/* A position in the form that the search wants. Sets of cells are bitboards, in which a cell's bit
 * is its ply_battle_index(). A snake is a stretch of its trail: the list of the cells that its head
 * has been in. A move only appends to that, so to play a tick is to copy a few words. */
#pragma once

#include "games/battlesnake/agents/agents.h"

#define PLY_BATTLE_MAX_DEPTH 60 /* in ticks */
/* With a bit to spare, for the cell that is nowhere. */
#define PLY_BATTLE_MAX_WORDS (PLY_BATTLE_MAX_AREA / 64 + 1)

typedef guint64 PlyCellSet[PLY_BATTLE_MAX_WORDS];

static inline gboolean ply_cells_have(const guint64 *set, guint cell) {
  return (set[cell / 64] >> cell % 64 & 1) != 0;
}

static inline void ply_cells_add(guint64 *set, guint cell) {
  set[cell / 64] |= (guint64)1 << cell % 64;
}

static inline void ply_cells_remove(guint64 *set, guint cell) {
  set[cell / 64] &= ~((guint64)1 << cell % 64);
}

typedef struct {
  guint16 next[4]; /* by move */
  int damage;
  PlyCoord at;
} PlySquare;

/* What a search does not change, and the trails. Snake 0 is the one that searches, and the other
 * living ones follow in the order of their seats. */
typedef struct {
  const PlyBattle *battle;
  int width, height, n_words;
  int nowhere; /* one past the last cell: where a move off the board leads */
  gboolean wraps, constricts, is_solo;
  int n_harmless; /* cells */
  int damage;     /* the least that any harmful cell does, or 0 */
  PlySquare *squares;
  PlyCellSet passable; /* all but the hazards that kill at once */
  PlyCellSet harmful, rim, first_column, last_column;
  int n_snakes;
  int seats[PLY_MAX_PLAYERS];
  guint16 *trails[PLY_MAX_PLAYERS];
} PlyTerrain;

typedef struct {
  guint16 cell;       /* the head's */
  guint16 tail, head; /* places in its trail */
  guint16 stacked;    /* the ticks for which its tail will stay */
  guint16 length;
  gint16 health;
} PlyStretch;

typedef struct {
  guint alive;     /* a bit for each snake */
  guint met_heads; /* those that have just died in a head-to-head */
  PlyStretch snakes[PLY_MAX_PLAYERS];
  PlyCellSet bodies, food;
} PlyBattlePosition;

/* Runs its body for each set bit of `snakes`. */
#define PLY_EACH_SNAKE(snake, snakes)                                                              \
  for (guint left_##snake = (snakes), snake;                                                       \
       left_##snake != 0 && ((snake) = __builtin_ctz(left_##snake), TRUE);                         \
       left_##snake &= left_##snake - 1)

/* Fills in `position` too. The terrain borrows `battle`. */
PlyTerrain *ply_terrain_new(const PlyBattle *battle, int seat, PlyBattlePosition *position);
void ply_terrain_free(PlyTerrain *terrain);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyTerrain, ply_terrain_free)

/* The moves that ply_battle_is_fatal() would let through, by snake. */
void ply_terrain_list_moves(const PlyTerrain *terrain, const PlyBattlePosition *position,
                            guint8 safe[PLY_MAX_PLAYERS]);

/* Plays a tick as ply_battle_advance() does, with nothing drawn. It overwrites the trails beyond
 * `before`, and so spoils any other position that came of it. */
void ply_terrain_play(const PlyTerrain *terrain, const PlyBattlePosition *before,
                      const guint8 moves[PLY_MAX_PLAYERS], PlyBattlePosition *after);
