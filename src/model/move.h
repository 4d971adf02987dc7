/* The moves that games choose theirs from, and their names. */
#pragma once

#include "base/base.h"

/* The directions run clockwise, so that turning is arithmetic. */
typedef enum { PLY_UP, PLY_RIGHT, PLY_DOWN, PLY_LEFT, PLY_STAY, PLY_NO_MOVE } PlyMove;
#define PLY_N_MOVES 5

/* A direction is packed into two bits, and a set of moves into a byte. */
G_STATIC_ASSERT(PLY_UP == 0 && PLY_LEFT == 3 && PLY_N_MOVES == PLY_NO_MOVE && PLY_N_MOVES <= 8);

typedef guint PlyMoveSet;
#define PLY_MOVE_BIT(move) (1U << (move))
#define PLY_DIRECTIONS 0xFU

static inline gboolean ply_moves_have(PlyMoveSet moves, PlyMove move) {
  return (moves & PLY_MOVE_BIT(move)) != 0;
}

static inline int ply_moves_count(PlyMoveSet moves) {
  return __builtin_popcount(moves);
}

/* Gives every seat PLY_NO_MOVE. */
static inline void ply_moves_clear(PlyMove moves[PLY_MAX_PLAYERS]) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    moves[seat] = PLY_NO_MOVE;
}

static inline PlyMove ply_move_turn(PlyMove direction, int quarter_turns_right) {
  return (PlyMove)((direction + quarter_turns_right) & 3);
}

static inline int ply_move_dx(PlyMove move) {
  return (move == PLY_RIGHT) - (move == PLY_LEFT);
}

static inline int ply_move_dy(PlyMove move) {
  return (move == PLY_DOWN) - (move == PLY_UP);
}

/* For files and protocols: "left", 'L'. */
const char *ply_move_name(PlyMove move);
char ply_move_letter(PlyMove move);

/* For people: "←"; "Left" alone; "left" inside a sentence; "Goes left". */
const char *ply_move_arrow(PlyMove move);
const char *ply_move_label(PlyMove move);
const char *ply_move_phrase(PlyMove move);
const char *ply_move_headline(PlyMove move);

/* "up or left", with `word` for each move; and the same inside a sentence. */
char *ply_moves_list(PlyMoveSet moves, const char *(*word)(PlyMove));
char *ply_moves_phrase(PlyMoveSet moves);

/* PLY_NO_MOVE for any other letter. */
PlyMove ply_move_from_letter(char letter);
gboolean ply_move_parse(const char *name, PlyMoveSet allowed, PlyMove *move, GError **error);

/* Appends moves written as letters with optional counts ("3R2D"), up to `limit` in all. */
gboolean ply_moves_parse(const char *letters, PlyMoveSet allowed, guint limit, GByteArray *moves,
                         GError **error);
