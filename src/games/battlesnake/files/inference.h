/* The moves that lead from one recorded turn to the next. A survivor's is the step between its two
 * heads. A snake that just vanishes may have made any move that gives the same next turn. */
#pragma once

#include "games/battlesnake/files/record.h"

typedef struct {
  PlyMove moves[PLY_MAX_PLAYERS];
  /* For a move that is not in the file: those that fit, and the causes of death that they give, as
   * a bit for each. Otherwise 0. */
  PlyMoveSet fitting[PLY_MAX_PLAYERS];
  guint causes[PLY_MAX_PLAYERS];
} PlyInference;

/* The seat in `other` of a snake of `battle`, or PLY_NO_SEAT. */
int ply_battle_find_again(const PlyBattle *battle, int seat, const PlyBattle *other);

/* From `now` to the record's turn `next`. One past its last stands for the end that its result
 * or its obituary tells of. It fails if no moves would do, and names what does not fit. */
gboolean ply_infer_moves(const PlyBattle *now, const PlySavedGame *record, guint next,
                         PlyInference *inference, GError **error);

/* The seat that the result names, or PLY_NO_SEAT. */
int ply_record_find_winner(const PlySavedGame *record, const PlyBattle *battle);

/* For a sentence: its name, or else its number. */
char *ply_battle_name(const PlyBattle *battle, int seat);
