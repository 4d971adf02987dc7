/* Which part of a diagram a picture shows, and in which form. */
#pragma once

#include "render/pen.h"
#include "render/tree/diagram.h"

/* Below this many pixels to a unit, the smallest type would be under 9 pixels. */
#define PLY_LEAST_LEGIBLE_SCALE 0.8

/* Set `width`, `height` and `look`, then call ply_camera_home(). */
typedef struct {
  double width, height;
  PlyLook look;
  PlyTreeForm form;  /* never PLY_FORM_AUTO */
  gboolean is_whole; /* a textbook's tree shows every node, folded or not */
  double scale;      /* pixels to a unit. A profile always fills the picture, and ignores these. */
  double x, y;       /* where the diagram's origin lies, in pixels */
} PlyCamera;

typedef enum {
  PLY_PART_NODE,
  PLY_PART_FOLD,  /* its "+N" */
  PLY_PART_CRUMB, /* its place in a profile's way back to the root */
} PlyNodePart;

typedef struct {
  guint32 node; /* or PLY_NO_NODE */
  PlyNodePart part;
} PlyTreeHit;

#define PLY_NO_HIT ((PlyTreeHit){PLY_NO_NODE})

/* What each form does. All places are in pixels. */
typedef struct {
  /* Of all that it would draw. */
  PlyBox (*extent)(const PlyDiagram *diagram, const PlyCamera *camera);
  /* FALSE if it leaves the node out. */
  gboolean (*locate)(const PlyDiagram *diagram, const PlyCamera *camera, guint32 slot, PlyBox *box);
  PlyTreeHit (*hit)(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y);
  void (*draw)(PlyPen *pen, const PlyDiagram *diagram, const PlyCamera *camera);
} PlyFormClass;

extern const PlyFormClass ply_textbook_form, ply_profile_form, ply_best_line_form;
/* In place of the textbook form, for a search over a board that is shown whole. */
extern const PlyFormClass ply_graph_search_form;
