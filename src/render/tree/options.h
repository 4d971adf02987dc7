/* How the user wants a tree drawn. */
#pragma once

#include <glib.h>

#define PLY_MAX_TEXTBOOK_NODES 400

typedef enum {
  PLY_FORM_AUTO,
  PLY_FORM_TEXTBOOK,  /* from the top down, with every node legible */
  PLY_FORM_PROFILE,   /* width is work, and colour is score */
  PLY_FORM_BEST_LINE, /* from left to right, with the other lines folded */
} PlyTreeForm;

/* As commands and actions spell them, in that order, and then NULL. */
extern const char *const ply_tree_form_names[];

/* Of siblings. */
enum { PLY_ORDER_AS_SEARCHED, PLY_ORDER_BY_SCORE, PLY_ORDER_BY_WORK, PLY_ORDER_BY_VALUE };

/* All zeros is the usual. */
typedef struct {
  PlyTreeForm form;
  int order;           /* for a named value, PLY_ORDER_BY_VALUE plus its column */
  guint hidden_values; /* a bit for each column */
  /* Collisions go too. The root's children, the best line and the selection always stay. */
  gboolean hides_dead_ends;
  gboolean shows_all; /* an automatic form may fold nothing away */
} PlyTreeOptions;
