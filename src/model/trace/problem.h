/* Something that an audit has found wrong at a node of a search tree, and the words for it. */
#pragma once

#include "model/move.h"

typedef enum {
  PLY_WRONG_BACKUP,
  PLY_UNSOUND_CUT,
  PLY_ILLEGAL_MOVE,
  PLY_NOT_BEST,
  PLY_N_PROBLEM_KINDS,
} PlyProblemKind;

/* The ways to go wrong, and what each keeps in a problem. */
typedef enum {
  PLY_FLAW_NOT_HIGHEST, /* the node has `held`, and should have `due` */
  PLY_FLAW_NOT_LOWEST,
  PLY_FLAW_NOT_MEAN,
  PLY_FLAW_NOT_WEIGHTED_MEAN,
  PLY_FLAW_MAX_CUT, /* it skips `move` at `held`, short of the bound `due` */
  PLY_FLAW_MIN_CUT,
  PLY_FLAW_OUTLIVES,    /* `move` puts a player out, who moves again below it */
  PLY_FLAW_NO_LOSS,     /* `move` is fatal, and scores `held` as if it were not */
  PLY_FLAW_ALREADY_OUT, /* `move` is made by a player who was out before the search began */
  PLY_FLAW_OUTSCORED,   /* the move played scores `held`, and `move` scores `due` */
  PLY_FLAW_ONLY_BOUND,  /* the same, where the two are equal but `held` is an upper bound */
} PlyFlaw;

typedef struct {
  guint32 node;
  PlyFlaw flaw;
  PlyMove move;
  float held, due;
  gboolean is_left_out; /* of a cut: the tree lacks `move`, where it might have flagged it */
} PlyProblem;

PlyProblemKind ply_problem_kind(const PlyProblem *problem);

/* For JSON, "wrong-backup", and for people, "Wrong score". */
const char *ply_problem_name(const PlyProblem *problem);
const char *ply_problem_label(const PlyProblem *problem);

/* What the node should hold, and why. */
char *ply_problem_describe(const PlyProblem *problem);
