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
  guint generation;   /* it changes with the diagram */
  guint32 n_reaching; /* the nodes that reach the selected cell */
  guint32 rival_end;  /* the last node of the rival's best line, or PLY_NO_NODE */
} PlyExploration;

/* What it gives holds until the session next changes. */
PlyExploration ply_explore(PlySession *session);

void ply_explorer_hide_dead_ends(PlySession *session, gboolean hide);

/* The tree of the decision on screen, or NULL. */
const PlyTree *ply_session_tree(PlySession *session);

/* The root's child that plays `move`, then its best line to the end. PLY_NO_NODE if it has none. */
guint32 ply_line_end_of(const PlyDiagram *diagram, PlyMove move);
