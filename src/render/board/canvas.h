/* One drawing of one scene: what the parts of the board renderer share. */
#pragma once

#include "render/board/board.h"
#include "render/pen.h"

/* The apple or the piece of body on a cell. */
typedef struct {
  guint8 role;  /* PlyRole */
  guint8 parts; /* PlyMoveSet: the sides that it reaches, and PLY_STAY for the middle */
} PlyCover;

typedef struct {
  PlyPen pen;
  const PlyScene *scene;
  PlyViewport viewport;
  PlyBox board;                         /* in pixels */
  double type_size;                     /* of a badge; other sizes follow from it */
  double line_width;                    /* of a thin line */
  GPtrArray *shapes[PLY_N_SHAPE_KINDS]; /* those that are shown */
  int columns, rows;                    /* 0 on a court */
  guint32 *grounds;                     /* the colour of each cell, as 0xRRGGBB */
  PlyCover *covers;                     /* by cell */
} PlyCanvas;

/* `cr` may be NULL, to measure. */
PlyCanvas ply_canvas_new(cairo_t *cr, const PlyScene *scene, const PlyLook *look,
                         const PlyViewport *viewport, const PlyLayerToggles *toggles);
void ply_canvas_clear(PlyCanvas *canvas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyCanvas, ply_canvas_clear)

static inline PlyPoint ply_canvas_point(const PlyCanvas *canvas, float x, float y) {
  return ply_viewport_to_pixels(&canvas->viewport, (PlyPoint){x, y});
}

/* An index into `grounds`, or -1 off the grid. */
static inline int ply_canvas_cell(const PlyCanvas *canvas, float x, float y) {
  if (x < 0 || y < 0 || x >= (float)canvas->columns || y >= (float)canvas->rows)
    return -1;
  return (int)y * canvas->columns + (int)x;
}

double ply_shape_opacity(const PlyShape *shape);
/* Sets the source to a colour, as faint as the shape asks. */
void ply_canvas_use(const PlyCanvas *canvas, const PlyShape *shape, PlyColour colour);

/* cells.c: the empty board and its PLY_SHAPE_CELLs. */
void ply_canvas_draw_cells(PlyCanvas *canvas);

/* rim.c: the PLY_SHAPE_CELLs that are just off the board, and the middle of such a cell. */
void ply_canvas_draw_rim(PlyCanvas *canvas);
gboolean ply_canvas_rim_centre(const PlyCanvas *canvas, const PlyShape *shape, PlyPoint *centre);

/* numbers.c: the last in each place, unless it is under one of the PlyLabels. */
void ply_canvas_draw_numbers(PlyCanvas *canvas, const GArray *labels);

/* lines.c */
void ply_canvas_draw_body(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_path(PlyCanvas *canvas, const PlyShape *shape);

/* pieces.c */
void ply_canvas_draw_handle_line(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_zone(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_block(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_apple(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_head(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_cross(PlyCanvas *canvas, const PlyShape *shape);
/* The pixels that a zone, block, apple, head or cross takes. */
PlyBox ply_canvas_piece_box(const PlyCanvas *canvas, const PlyShape *shape);
