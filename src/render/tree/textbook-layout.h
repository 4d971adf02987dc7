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
} PlyTextbook;

PlyTextbook ply_textbook_lay_out(const PlyDiagram *diagram, const PlyCamera *camera);
void ply_textbook_clear(PlyTextbook *textbook);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyTextbook, ply_textbook_clear)

static inline PlyPlace *ply_textbook_place(const PlyTextbook *textbook, guint index) {
  return &g_array_index(textbook->places, PlyPlace, index);
}

/* In a game with an opponent, a node that has children is a triangle. */
static inline gboolean ply_slot_is_triangle(const PlyDiagram *diagram, guint32 slot) {
  return diagram->has_opponent && !ply_slot_is_leaf(diagram, slot);
}
