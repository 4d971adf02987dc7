/* What to diagnose, as the window and the command line fill it in. */
#pragma once

#include "base/progress.h"
#include "model/bug.h"
#include "model/match.h"

/* Everything is borrowed. */
typedef struct {
  const PlyGame *game;
  PlyPlayer *bot;
  PlyPlayer *reference; /* what it is meant to be: an agent that has a list of bugs */
  GPtrArray *matches;   /* PlyMatch: the user's own positions, to ask about too; may be NULL */
  int seat;             /* in those */
  guint64 seed;
  PlyProgress progress;
} PlyDiagnosisPlan;
