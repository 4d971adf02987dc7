/* What the world draws at random. It lies outside the state, so that no search
 * can foresee a draw. A game draws at most once a tick. */
#pragma once

#include "base/rng.h"

/* Two numbers whose meaning is the game's. */
typedef struct {
  gint32 first, second;
} PlyDraw;

/* For a game whose draws are not written "x,y". Such a draw's `first` is its tick. It has a line of
 * its own in a file, and elsewhere a semicolon parts it from the next. */
typedef struct {
  gboolean (*parse)(const char *text, PlyDraw *draw, GError **error);
  char *(*format)(PlyDraw draw);
  const char *help; /* marked with N_() */
} PlyDrawSyntax;

typedef struct {
  guint64 seed;
  GBytes *script; /* the PlyDraws that come before the seed takes over; may be NULL */
  guint used;     /* draws made so far */
  PlyDraw last;
} PlyChance;

/* The draw that the script holds next, if any. A game may find that it no longer fits. */
gboolean ply_chance_scripted(const PlyChance *chance, PlyDraw *draw);

PlyRng ply_chance_rng(const PlyChance *chance, guint32 tick);

/* Notes the draw that the game made, scripted or not. */
void ply_chance_commit(PlyChance *chance, PlyDraw draw);

/* The scripted draws still to come. */
GBytes *ply_chance_coming(const PlyChance *chance);

/* `syntax` is NULL for "x,y x,y …". */
char *ply_draw_format(const PlyDrawSyntax *syntax, PlyDraw draw);
char *ply_draws_format(const PlyDrawSyntax *syntax, GBytes *draws);
