/* The territories of the expert and of its rivals together, and what can be counted in them. */
#pragma once

#include "games/tron/agents/expert/position.h"

enum { PLY_SIDE_MINE, PLY_SIDE_THEIRS };

typedef struct {
  int cells;
  int edges; /* pairs of neighbours, both in the territory */
  int front; /* cells beside a free one that is not in it */
} PlyLand;

typedef struct {
  PlyLand lands[2];
  gboolean is_apart;  /* no rival can reach a cell that the expert can */
  PlyBits reached[2]; /* with the ties; only on a board with a bitboard */
} PlyDivision;

void ply_divide(PlyPosition *position, PlyDivision *division);

/* ply_survey_hold() within one side's territory, in the position that was divided last. */
int ply_division_hold(PlyPosition *position, const PlyDivision *division, int side, int head);

/* The same work by bitboard. The second marks the free cells around a side's territory. */
void ply_divide_by_bits(const PlyPosition *position, PlyDivision *division);
void ply_division_mark_by_bits(PlyPosition *position, const PlyDivision *division, int side,
                               int head, guint32 mark);

/* And by ribbon. The first gives FALSE in a maze that outlasts the ribbon's patience. */
gboolean ply_divide_by_ribbon(const PlyPosition *position, PlyDivision *division);
void ply_division_mark_by_ribbon(PlyPosition *position, int side, int head, guint32 mark);
