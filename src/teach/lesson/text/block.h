/* A lesson's text, as a flat list of blocks that a window, a page or a web page can lay out.
 * Their markup is Pango's, with no tags but <i>, <b>, <s>, <tt>, <sub> and <sup>. */
#pragma once

#include "teach/lesson/text/picture.h"

typedef enum {
  PLY_TEXT_PARAGRAPH, /* a list's item too */
  PLY_TEXT_CODE,
  PLY_TEXT_FORMULA, /* on a line of its own */
  PLY_TEXT_RULE,
  PLY_TEXT_TABLE,
  PLY_TEXT_PICTURE, /* its markup is its description */
  PLY_TEXT_CHOICES,
} PlyTextKind;

typedef struct {
  char *markup;
  char *explanation; /* markup; may be empty */
  gboolean is_right;
} PlyTextChoice;

typedef struct {
  PlyTextKind kind;
  int indent;   /* how many lists it is in */
  char *bullet; /* "•" or "3." if it begins an item, or else NULL */
  gboolean is_quoted;
  char *markup; /* empty for a rule, a table and choices */

  GPtrArray *cells; /* a table's markup, row by row; the first row is its header */
  char *alignments; /* 'l', 'c' or 'r' for each column */
  PlyTextPicture *picture;
  GArray *choices; /* PlyTextChoice */
} PlyTextBlock;

GArray *ply_text_blocks_new(void);

static inline const PlyTextBlock *ply_text_block(const GArray *blocks, guint index) {
  return &g_array_index(blocks, PlyTextBlock, index);
}

/* Markup as a screen reader or a terminal should have it: "O(b^d)". */
char *ply_markup_to_text(const char *markup);
