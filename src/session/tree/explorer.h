/* The diagram of the decision on screen, kept at the session's step and selection. One serves the
 * tree, the board and the inspector. It catches up when it is asked, so it costs nothing unseen. */
#pragma once

#include "model/node-scene.h"
#include "render/tree/diagram.h"
#include "session/session.h"

typedef struct {
  /* NULL when there is no tree, and while a worker lays a large one out. That ends with a
   * PLY_CHANGED_SELECTION. */
  PlyDiagram *diagram;
  guint generation;    /* it changes with the diagram */
  guint32 n_found;     /* the nodes that reach the selected cell, or else meet the condition */
  const char *problem; /* what is wrong with that condition, or NULL */
  guint32 rival_end;   /* the last node of the rival's best line, or PLY_NO_NODE */
} PlyExploration;

/* What it gives holds until the session next changes. */
PlyExploration ply_explore(PlySession *session);

PlyTreeForm ply_explorer_form(PlySession *session);

/* These choices hold from one tree to the next. Each emits PLY_CHANGED_SELECTION. */

void ply_explorer_set_form(PlySession *session, PlyTreeForm form);
void ply_explorer_show_all(PlySession *session, gboolean shows_all);
void ply_explorer_hide_dead_ends(PlySession *session, gboolean hide);
/* `value` is the name of one for PLY_ORDER_BY_VALUE. A tree that lacks it stays as searched. */
void ply_explorer_sort(PlySession *session, int order, const char *value);
void ply_explorer_show_value(PlySession *session, const char *name, gboolean is_shown);
/* An empty condition finds nothing. */
void ply_explorer_find(PlySession *session, const char *condition);

/* The tree of the decision on screen, or NULL. */
const PlyTree *ply_session_tree(PlySession *session);

/* The root's child that plays `move`, then its best line to the end. PLY_NO_NODE if it has none. */
guint32 ply_line_end_of(const PlyDiagram *diagram, PlyMove move);
