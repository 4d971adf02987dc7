/* Harmless differences between programs, which come to matter once they have a bug. */
#pragma once

#include "model/move.h"

/* Reads a variant's number as digits, each of which makes one choice among `count`. */
static inline int ply_variant_take(int *variant, int count) {
  int choice = *variant % count;
  *variant /= count;
  return choice;
}

/* The orders in which programs try moves. The first is that of the options. */
#define PLY_N_MOVE_ORDERS 6

/* Lists every move but the reverse of `heading`, which may be PLY_NO_MOVE. */
static inline int ply_list_moves_in_order(int order, PlyMove heading, PlyMove moves[4]) {
  static const PlyMove fixed[PLY_N_MOVE_ORDERS][4] = {
      {PLY_UP, PLY_RIGHT, PLY_DOWN, PLY_LEFT}, {PLY_UP, PLY_RIGHT, PLY_DOWN, PLY_LEFT},
      {PLY_UP, PLY_DOWN, PLY_LEFT, PLY_RIGHT}, {PLY_LEFT, PLY_RIGHT, PLY_UP, PLY_DOWN},
      {PLY_RIGHT, PLY_LEFT, PLY_DOWN, PLY_UP}, {PLY_DOWN, PLY_UP, PLY_RIGHT, PLY_LEFT}};
  static const int turns[] = {0, -1, 1, 2};
  int count = 0;
  for (int i = 0; i < 4; i++) {
    gboolean is_relative = order == 0 && heading != PLY_NO_MOVE;
    PlyMove move = is_relative ? ply_move_turn(heading, turns[i]) : fixed[order][i];
    if (heading == PLY_NO_MOVE || move != ply_move_turn(heading, 2))
      moves[count++] = move;
  }
  return count;
}
