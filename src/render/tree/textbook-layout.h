/* Where the nodes of a textbook's tree lie. Leaves stand side by side, and a parent over the middle
 * of its children. Nodes that are yet to come have their places too, so nothing moves in a step. */
#pragma once

#include "render/tree/camera.h"
#include "render/tree/slots.h"

/* In units. */
#define PLY_TEXTBOOK_TYPE 13.0
#define PLY_TEXTBOOK_SMALL_TYPE 11.5

typedef struct {
  guint32 slot;
  guint level;
  int parent;         /* among the places; -1 for the root */
  gboolean is_folded; /* it has children, and they have no places */
  PlyBox box;         /* in pixels */
} PlyPlace;

typedef struct {
  GArray *places; /* PlyPlace, each before its children */
  PlyBox extent;
  gboolean is_stacked; /* its levels are centred rows, whose edges run under the nodes */
} PlyTextbook;

PlyTextbook ply_textbook_lay_out(const PlyDiagram *diagram, const PlyCamera *camera);
void ply_textbook_clear(PlyTextbook *textbook);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyTextbook, ply_textbook_clear)

static inline PlyPlace *ply_textbook_place(const PlyTextbook *textbook, guint index) {
  return &g_array_index(textbook->places, PlyPlace, index);
}

typedef enum {
  PLY_OUTLINE_BOX,
  PLY_OUTLINE_TRIANGLE,
  PLY_OUTLINE_CIRCLE,
  PLY_N_OUTLINES
} PlyOutline;

/* MAX and MIN are triangles. Chance is a circle, and so is every node of a search by playouts. */
static inline PlyOutline ply_slot_outline(const PlyDiagram *diagram, guint32 slot) {
  PlyNodeSide side = ply_slot_side(diagram, slot);
  if (side == PLY_SIDE_CHANCE || ply_diagram_has_playouts(diagram))
    return PLY_OUTLINE_CIRCLE;
  return side == PLY_SIDE_NONE ? PLY_OUTLINE_BOX : PLY_OUTLINE_TRIANGLE;
}

/* What a node holds: its score, or its wins over its visits on two lines. NULL if nothing. */
char *ply_textbook_label(const PlyDiagram *diagram, guint32 slot);
