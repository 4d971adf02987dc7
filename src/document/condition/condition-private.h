/* A parsed condition: its terms in the order that they are worked out, the whole coming last. */
#pragma once

#include "document/condition/condition.h"

#define PLY_MAX_TERMS 200

typedef enum {
  PLY_TERM_NUMBER,
  PLY_TERM_NAME,
  PLY_TERM_NOT,
  PLY_TERM_NEGATE,
  PLY_TERM_OR,
  PLY_TERM_AND,
  PLY_TERM_EQUAL,
  PLY_TERM_DIFFERENT,
  PLY_TERM_LESS,
  PLY_TERM_AT_MOST,
  PLY_TERM_MORE,
  PLY_TERM_AT_LEAST,
  PLY_TERM_ADD,
  PLY_TERM_SUBTRACT,
  PLY_TERM_MULTIPLY,
  PLY_TERM_DIVIDE,
} PlyTermKind;

typedef struct {
  PlyTermKind kind;
  int left, right; /* earlier terms */
  double number;
  char *name;
  double slack; /* a value this near to the number is compared as if it were the number */
} PlyTerm;

struct PlyCondition {
  PlyNeeds needs;
  int n_terms;
  PlyTerm terms[PLY_MAX_TERMS];
};
