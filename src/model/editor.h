/* How a game's board is edited. An edit makes a new state or is refused with the reason, so a
 * board that is being edited can always be played. */
#pragma once

#include "model/game.h"

typedef struct {
  const char *name;
  const char *label, *help; /* marked with N_() */
  PlyRole role;             /* of its swatch, unless it is `seated` */
  gboolean seated;          /* it edits one player's piece */
} PlyTool;

/* One press, drag and release, as far as it has got. A click has one point. On a grid the points
 * are the centres of cells on the board; there are gaps where cells were refused. */
typedef struct {
  int tool; /* an index into `tools` */
  int seat; /* may be one past the last player, to add a player where the game allows it */
  const PlyPoint *points;
  guint n_points;
} PlyStroke;

#define PLY_MAX_TRAITS 2

/* A number that each player's piece has, such as its health. */
typedef struct {
  const char *label; /* marked with N_() */
  int min, max;
} PlyTrait;

/* What a piece has that cannot be drawn. */
typedef struct {
  const char *name; /* may be NULL */
  int traits[PLY_MAX_TRAITS];
} PlyPiece;

struct PlyEditor {
  const PlyTool *tools; /* ends with an empty entry */
  /* `state` is the board as it was before the stroke began. */
  PlyState *(*apply)(const PlyState *state, const PlyStroke *stroke, GError **error);
  /* The same pieces under another size or other rules. */
  PlyState *(*reshape)(const PlyState *state, const PlySetup *setup, GError **error);

  const PlyTrait *traits; /* ends with an empty entry; NULL in a game without the next two */
  /* FALSE for a player that has no piece on the board, though it still has its name. */
  gboolean (*get_piece)(const PlyState *state, int seat, PlyPiece *piece);
  void (*set_piece)(PlyState *state, int seat, const PlyPiece *piece);
};

/* A player's own name, or NULL. */
const char *ply_state_name(const PlyState *state, int seat);

/* The one player that has this name, in any letter case. */
gboolean ply_state_find_seat(const PlyState *state, const char *name, int *seat, GError **error);
