/* Draws a diagram in the form that suits it, and moves the camera over it. Type is never too small
 * to read: what does not fit is panned to, or drawn in another form. */
#pragma once

#include "render/tree/camera.h"

/* Whether ply_camera_home() would now choose another form. */
gboolean ply_camera_is_outdated(const PlyCamera *camera, const PlyDiagram *diagram);

/* Chooses the form, and fits as much as stays legible, starting from the root. */
void ply_camera_home(PlyCamera *camera, const PlyDiagram *diagram);

/* The same in the form that the camera has. FALSE if some of it lies out of view. */
gboolean ply_camera_fit(PlyCamera *camera, const PlyDiagram *diagram);

/* These two never lose the diagram from sight. The pixel x,y stays still in a zoom. */
void ply_camera_pan(PlyCamera *camera, const PlyDiagram *diagram, double dx, double dy);
void ply_camera_zoom(PlyCamera *camera, const PlyDiagram *diagram, double factor, double x,
                     double y);

/* Pans, or in a profile descends or climbs, no more than it takes to bring a node into view. */
void ply_camera_show(PlyCamera *camera, PlyDiagram *diagram, guint32 node);

/* Pans so that a node is back at `place`, the box that it had before a fold. */
void ply_camera_pin(PlyCamera *camera, const PlyDiagram *diagram, guint32 node,
                    const PlyBox *place);

/* Does not paint the background. Its cost follows the picture's size, not the tree's. */
void ply_diagram_draw(cairo_t *cr, const PlyDiagram *diagram, const PlyCamera *camera);

/* The size of picture that suits the camera's form, at the usual size of type. */
PlyBox ply_diagram_natural_size(const PlyDiagram *diagram, const PlyCamera *camera);
/* The room in which stepping shows a textbook: one line down to a leaf, with the siblings along it.
 * It is infinite for a tree with no opponent, which is too wide for that. */
PlyBox ply_diagram_line_size(const PlyDiagram *diagram, const PlyCamera *camera);

/* In pixels. FALSE if the node is not drawn. */
gboolean ply_diagram_locate(const PlyDiagram *diagram, const PlyCamera *camera, guint32 node,
                            PlyBox *box);
PlyTreeHit ply_diagram_hit(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y);
