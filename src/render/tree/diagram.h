/* A search tree laid out from left to right, with what is folded, selected and highlighted.
 * A widget keeps one of these and a camera, and passes its events on. */
#pragma once

#include "model/trace/moment.h"
#include "render/palette.h"

/* The colour of the line that is compared with the chosen one. */
#define PLY_RIVAL_ROLE ply_role_region(1)

/* Below this zoom, nodes have no labels. */
#define PLY_LEAST_LEGIBLE_SCALE 0.6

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
/* In ticks, folded or not. */
guint ply_diagram_depth(const PlyDiagram *diagram);
/* What it holds on top of the tree. */
gsize ply_diagram_bytes(const PlyDiagram *diagram);

/* Folding. Nodes move when it changes: see ply_camera_pin(). */

gboolean ply_diagram_has_children(const PlyDiagram *diagram, guint32 node);
gboolean ply_diagram_is_folded(const PlyDiagram *diagram, guint32 node);
gboolean ply_diagram_is_shown(const PlyDiagram *diagram, guint32 node);
void ply_diagram_set_folded(PlyDiagram *diagram, guint32 node, gboolean folded);
void ply_diagram_unfold_all(PlyDiagram *diagram);
/* Opens the first `levels` levels and folds the rest. */
void ply_diagram_unfold_levels(PlyDiagram *diagram, guint levels);
void ply_diagram_fold_to_best(PlyDiagram *diagram);
/* Collisions go too. The root's children, the best line and the selection always stay. */
void ply_diagram_hide_dead_ends(PlyDiagram *diagram, gboolean hide);
/* Unfolds whatever hides the node. */
void ply_diagram_reveal(PlyDiagram *diagram, guint32 node);

/* Shows the tree as it stood at a step, with that step's node revealed, or whole for NULL.
 * The moment is borrowed until the next call. */
void ply_diagram_set_moment(PlyDiagram *diagram, const PlyMoment *moment);

/* Marks. PLY_NO_NODE and PLY_NO_MOVE clear them. */

/* Reveals the node, and marks it and its path. */
void ply_diagram_select(PlyDiagram *diagram, guint32 node);
guint32 ply_diagram_selected(const PlyDiagram *diagram);
/* Marks the nodes that reach a cell, and the folds that hide one. Returns how many reach it.
 * A negative `x` clears the marks. */
guint32 ply_diagram_highlight_cell(PlyDiagram *diagram, int x, int y);
/* "Why not this move?": opens and marks the best line that starts with it, and hides whatever
 * branches off that line or the chosen one, so that they lie side by side. Returns its last node,
 * or PLY_NO_NODE if the root has no such child. */
guint32 ply_diagram_compare(PlyDiagram *diagram, PlyMove move);

typedef enum {
  PLY_TOWARD_PARENT,
  PLY_TOWARD_BEST_CHILD, /* folded or not: selecting it unfolds */
  PLY_TOWARD_PREVIOUS,   /* the shown node above, in the same column */
  PLY_TOWARD_NEXT,
  PLY_TOWARD_LINE_END, /* by best children, as far as they go */
} PlyTreeDirection;

/* PLY_NO_NODE if there is none. */
guint32 ply_diagram_neighbour(const PlyDiagram *diagram, guint32 node, PlyTreeDirection toward);

/* A node in words, for a tooltip or a screen reader. */
char *ply_diagram_describe(const PlyDiagram *diagram, guint32 node);

/* The nodes that no fold hides, in Graphviz's language. `title` may be NULL. */
char *ply_diagram_to_dot(const PlyDiagram *diagram, const char *title);

/* Which part of a diagram a picture shows. Set `width`, `height` and `look`, then call
 * ply_camera_home(). Zooming out squeezes the rows more than the columns, since trees are far
 * taller than they are deep. */
typedef struct {
  double width, height;
  PlyLook look;
  double zoom; /* 1 is the usual size */
  double x, y; /* where the diagram lies, in pixels */
} PlyCamera;

/* All that is shown, however small that makes it. */
void ply_camera_fit(PlyCamera *camera, const PlyDiagram *diagram);
/* Fits if the labels stay legible; otherwise shows the start of the best line. */
void ply_camera_home(PlyCamera *camera, const PlyDiagram *diagram);
/* These two never lose the diagram from sight. The pixel x,y stays still in a zoom. */
void ply_camera_pan(PlyCamera *camera, const PlyDiagram *diagram, double dx, double dy);
void ply_camera_zoom(PlyCamera *camera, const PlyDiagram *diagram, double factor, double x,
                     double y);
/* Pans no more than it takes to bring a shown node into view. */
void ply_camera_show(PlyCamera *camera, const PlyDiagram *diagram, guint32 node);
/* Pans so that a node is back at `place`, the rectangle that it had before a fold. */
void ply_camera_pin(PlyCamera *camera, const PlyDiagram *diagram, guint32 node,
                    const cairo_rectangle_t *place);

/* Does not paint the background. Its cost follows the picture's size, not the tree's. */
void ply_diagram_draw(cairo_t *cr, const PlyDiagram *diagram, const PlyCamera *camera);

/* The size of picture that holds all that is shown at a zoom of 1. */
void ply_diagram_natural_size(const PlyDiagram *diagram, const PlyLook *look, double *width,
                              double *height);

/* In pixels. FALSE if the node is not shown. */
gboolean ply_diagram_node_rectangle(const PlyDiagram *diagram, const PlyCamera *camera,
                                    guint32 node, cairo_rectangle_t *rectangle);

/* The node at a pixel, or PLY_NO_NODE. `on_count`, which may be NULL, tells whether the pixel is
 * on the "+N" of a folded node. */
guint32 ply_diagram_node_at(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y,
                            gboolean *on_count);

/* A small map of all that is unfolded, with a frame around what the camera sees. */
void ply_diagram_draw_overview(cairo_t *cr, const PlyDiagram *diagram, const PlyCamera *camera,
                               double width, double height);
/* Centres the camera on the pixel x,y of an overview of that size. */
void ply_camera_look_at_overview(PlyCamera *camera, const PlyDiagram *diagram, double width,
                                 double height, double x, double y);
/* Whether an overview would add nothing. */
gboolean ply_camera_sees_all(const PlyCamera *camera, const PlyDiagram *diagram);
