/* A search tree with what is folded, selected and found in it. picture.h draws it. */
#pragma once

#include "model/trace/moment.h"
#include "render/palette.h"
#include "render/tree/options.h"

/* The colour of the line that is compared with the chosen one. */
#define PLY_RIVAL_ROLE ply_role_region(1)

typedef struct PlyDiagram PlyDiagram;

/* Borrows the tree. At first the best line is open, and whatever branches off it is folded. */
PlyDiagram *ply_diagram_new(const PlyTree *tree);
/* With the same folds and marks. It borrows the same tree and moment. */
PlyDiagram *ply_diagram_copy(const PlyDiagram *diagram);
void ply_diagram_free(PlyDiagram *diagram);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyDiagram, ply_diagram_free)

const PlyTree *ply_diagram_tree(const PlyDiagram *diagram);
/* The nodes that exist at the moment, and those of them that no fold hides; both count the root. */
guint32 ply_diagram_count(const PlyDiagram *diagram);
guint32 ply_diagram_count_shown(const PlyDiagram *diagram);
/* What it holds on top of the tree. */
gsize ply_diagram_bytes(const PlyDiagram *diagram);

PlyTreeOptions ply_diagram_options(const PlyDiagram *diagram);
void ply_diagram_set_options(PlyDiagram *diagram, PlyTreeOptions options);

/* The node whose subtree fills a profile: at first the root. Nothing descends to a leaf. */
guint32 ply_diagram_top(const PlyDiagram *diagram);
void ply_diagram_descend(PlyDiagram *diagram, guint32 node);

/* Folding. Nodes move when it changes: see ply_camera_pin(). */

gboolean ply_diagram_has_children(const PlyDiagram *diagram, guint32 node);
gboolean ply_diagram_is_folded(const PlyDiagram *diagram, guint32 node);
gboolean ply_diagram_is_shown(const PlyDiagram *diagram, guint32 node);
void ply_diagram_set_folded(PlyDiagram *diagram, guint32 node, gboolean folded);
void ply_diagram_unfold_all(PlyDiagram *diagram);
/* Opens the first `levels` levels and folds the rest. */
void ply_diagram_unfold_levels(PlyDiagram *diagram, guint levels);
void ply_diagram_fold_to_best(PlyDiagram *diagram);
/* Unfolds whatever hides the node. */
void ply_diagram_reveal(PlyDiagram *diagram, guint32 node);

/* Shows the tree as it stood at a step, with that step's node revealed, or whole for NULL.
 * The moment is borrowed until the next call. */
void ply_diagram_set_moment(PlyDiagram *diagram, const PlyMoment *moment);

/* Marks. PLY_NO_NODE and PLY_NO_MOVE clear them. */

/* Reveals the node, and marks it and its path. */
void ply_diagram_select(PlyDiagram *diagram, guint32 node);
guint32 ply_diagram_selected(const PlyDiagram *diagram);
/* A node as it stands at the moment. */
typedef struct {
  guint32 id;
  guint depth, tick; /* from the root, in moves and in ticks */
  guint32 work;      /* the nodes searched from it, itself included */
  gboolean is_leaf;
} PlyNodeFacts;

/* Marks the nodes that pass the test, and the folds that hide one. Returns how many pass. A NULL
 * `test` clears the marks. */
typedef gboolean (*PlyNodeTest)(const PlyNodeFacts *node, gpointer data);
guint32 ply_diagram_find(PlyDiagram *diagram, PlyNodeTest test, gpointer data);

/* The next or previous of those in the order of the search, going round. PLY_NO_NODE if none. */
guint32 ply_diagram_next_found(const PlyDiagram *diagram, guint32 from, gboolean forwards);

/* "Why not this move?": opens and marks the best line that starts with it, and hides whatever
 * branches off that line or the chosen one, so that they lie side by side. Returns its last node,
 * or PLY_NO_NODE if the root has no such child. */
guint32 ply_diagram_compare(PlyDiagram *diagram, PlyMove move);

typedef enum {
  PLY_TOWARD_PARENT,
  PLY_TOWARD_BEST_CHILD, /* folded or not: selecting it unfolds */
  PLY_TOWARD_PREVIOUS,   /* the shown node above, in the same column */
  PLY_TOWARD_NEXT,
  PLY_TOWARD_LEFT, /* the same, folded or not */
  PLY_TOWARD_RIGHT,
  PLY_TOWARD_LINE_END, /* by best children, as far as they go */
} PlyTreeDirection;

/* PLY_NO_NODE if there is none. */
guint32 ply_diagram_neighbour(const PlyDiagram *diagram, guint32 node, PlyTreeDirection toward);

/* A node in words, for a tooltip or a screen reader. */
char *ply_diagram_describe(const PlyDiagram *diagram, guint32 node);

/* The nodes that no fold hides, in Graphviz's language. `title` may be NULL. */
char *ply_diagram_to_dot(const PlyDiagram *diagram, const char *title);
