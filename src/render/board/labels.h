/* The words on a board: captions of zones, texts, badges and the grips of handles. */
#pragma once

#include "render/board/canvas.h"

typedef struct {
  const PlyShape *shape;
  PlyTextStyle type;
  PlyBox box;
  PlyPoint anchor; /* the pixel that it is about */
} PlyLabel;

/* PlyLabels that lie inside the picture and clear of each other, and as far as they can of the
 * pieces too. One for which there is no room is left out, and its layer noted as illegible. */
GArray *ply_labels_place(PlyCanvas *canvas);
gboolean ply_labels_meet(const GArray *labels, PlyBox box);

/* The line from a badge that was moved to what it is about. */
void ply_label_draw_leader(const PlyCanvas *canvas, const PlyLabel *label);
void ply_label_draw(PlyCanvas *canvas, const PlyLabel *label);
