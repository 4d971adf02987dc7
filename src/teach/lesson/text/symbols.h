/* The signs that a formula may have, by their names in TeX. */
#pragma once

#include "base/base.h"

/* What a sign is to its neighbours, which settles the space between them. */
typedef enum {
  PLY_SIGN_OPENING,
  PLY_SIGN_OPERAND,
  PLY_SIGN_CLOSING,
  PLY_SIGN_FUNCTION,
  PLY_SIGN_OPERATOR,
  PLY_SIGN_RELATION,
  PLY_SIGN_COMMA,
  PLY_SIGN_SPACE,
} PlySignKind;

/* The markup for a command such as "\alpha", or for a character that has a meaning; or NULL. */
char *ply_symbol_find(const char *name, PlySignKind *kind);
