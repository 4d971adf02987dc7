/* One drawing of one scene: what the parts of the board renderer share. */
#pragma once

#include "render/board/viewport.h"

/* The apple or the piece of body on a cell. */
typedef struct {
  guint8 role;  /* PlyRole */
  guint8 parts; /* PlyMoveSet: the sides that it reaches, and PLY_STAY for the middle */
} PlyOccupant;
G_STATIC_ASSERT(PLY_N_ROLES <= G_MAXUINT8 && PLY_MOVE_BIT(PLY_STAY) <= G_MAXUINT8);

/* How the PLY_SHAPE_VALUEs of one sort are written: those of whole cells, or those of quarters. */
typedef struct {
  double size; /* 0 if they are not */
  int decimals;
} PlyValueType;

/* What a cell bears: a bit for each side that has a value, as in a PlyMoveSet, and these. */
enum {
  PLY_BEARS_ARROW = 1 << PLY_N_MOVES,
  PLY_BEARS_SEVERAL_ARROWS = PLY_BEARS_ARROW << 1,
  PLY_BEARS_NUMBER = PLY_BEARS_ARROW << 2,
};
G_STATIC_ASSERT(PLY_BEARS_NUMBER <= G_MAXUINT8);

typedef struct {
  PlyPen pen;
  const PlyScene *scene;
  PlyViewport viewport;
  PlyBox board;                         /* in pixels */
  double type_size;                     /* of a badge; other sizes follow from it */
  double line_width;                    /* of a thin line */
  PlyBox in_view;                       /* in board units */
  GPtrArray *shapes[PLY_N_SHAPE_KINDS]; /* those that are shown; cells and numbers, if in view */
  GArray *walls;                        /* PlyPoint: all of them, for the map of a zoomed board */
  int left, top, columns, rows;         /* the cells in view; 0 on a court */
  guint32 *backgrounds;                 /* the colour of each of those, as 0xRRGGBB */
  PlyOccupant *occupants;               /* of each of those */
  guint8 *bears;                        /* likewise; NULL until a cell bears anything */
  float lowest, highest;                /* of all values, in view or not; −1 and 1 at least */
  PlyValueType value_types[2];          /* of whole cells, and of quarters */
  double number_sizes[2];               /* in the middle of a cell, and by its edges */
  gboolean has_small_cells;             /* too small to hold their badges */
  PlyLayerSet illegible;                /* the layers that had to leave something out */
} PlyCanvas;

/* `cr` may be NULL, to measure. */
PlyCanvas ply_canvas_new(cairo_t *cr, const PlyScene *scene, const PlyLook *look,
                         const PlyViewport *viewport, const PlyLayerToggles *toggles);
void ply_canvas_clear(PlyCanvas *canvas);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyCanvas, ply_canvas_clear)

static inline PlyPoint ply_canvas_point(const PlyCanvas *canvas, float x, float y) {
  return ply_viewport_to_pixels(&canvas->viewport, (PlyPoint){x, y});
}

/* An index into `backgrounds`, or -1 off the grid or out of view. */
static inline int ply_canvas_cell(const PlyCanvas *canvas, float x, float y) {
  x -= (float)canvas->left;
  y -= (float)canvas->top;
  if (x < 0 || y < 0 || x >= (float)canvas->columns || y >= (float)canvas->rows)
    return -1;
  return (int)y * canvas->columns + (int)x;
}

static inline guint ply_canvas_bears(const PlyCanvas *canvas, const PlyShape *shape) {
  int cell = canvas->bears ? ply_canvas_cell(canvas, shape->x, shape->y) : -1;
  return cell >= 0 ? canvas->bears[cell] : 0;
}

void ply_canvas_mark_borne(PlyCanvas *canvas, const PlyShape *shape, guint bit);

/* Whether values are written on this shape's cell, so that it moves into a corner. A flag makes way
 * for a number too. */
static inline gboolean ply_canvas_is_written_on(const PlyCanvas *canvas, const PlyShape *shape) {
  guint sides = ply_canvas_bears(canvas, shape);
  return ((sides & PLY_BEARS_NUMBER) && (shape->style & PLY_STYLE_FLAG)) ||
         (ply_moves_have(sides, PLY_STAY) && canvas->value_types[FALSE].size > 0) ||
         ((sides & PLY_DIRECTIONS) && canvas->value_types[TRUE].size > 0);
}

static inline PlyColour ply_canvas_value_tint(const PlyCanvas *canvas, float value) {
  return ply_palette_diverge(canvas->pen.theme,
                             value / (value < 0 ? -canvas->lowest : canvas->highest));
}

/* What two boxes share. It has no width or no height if they do not meet. */
static inline PlyBox ply_box_within(PlyBox box, PlyBox bounds) {
  double x = MAX(box.x, bounds.x), y = MAX(box.y, bounds.y);
  return (PlyBox){x, y, MAX(MIN(box.x + box.width, bounds.x + bounds.width) - x, 0),
                  MAX(MIN(box.y + box.height, bounds.y + bounds.height) - y, 0)};
}

/* The pixels that a zone, block, apple, head or cross takes; and the radius of the last three. */
PlyBox ply_canvas_piece_box(const PlyCanvas *canvas, const PlyShape *shape);
double ply_canvas_piece_radius(const PlyCanvas *canvas, const PlyShape *shape);

/* The pixels of a cell just off a grid, where a bot looked one step past the edge. The margin may
 * be narrower than a cell, so only the part next to the board shows. FALSE for any other cell. */
gboolean ply_canvas_rim_box(const PlyCanvas *canvas, const PlyShape *shape, PlyBox *box);

double ply_shape_opacity(const PlyShape *shape);
/* These set the source to a colour, or to the shape's own, as faint as the shape asks. */
void ply_canvas_use(const PlyCanvas *canvas, const PlyShape *shape, PlyColour colour);
void ply_canvas_use_fill(const PlyCanvas *canvas, const PlyShape *shape);

/* The files that include this one draw a kind of shape each, and none of them calls another. */

/* cells.c: the empty board and its PLY_SHAPE_CELLs. */
void ply_canvas_draw_cells(PlyCanvas *canvas);

/* numbers.c. Sifting keeps the last number in each place, if it can be read. Drawing leaves out
 * those that are under one of the PlyLabels. */
void ply_canvas_sift_numbers(PlyCanvas *canvas);
void ply_canvas_draw_numbers(PlyCanvas *canvas, const GArray *labels);
/* The side of a cell in which every number of a scene can be `size` pixels high. */
double ply_numbers_cell_side(const PlyScene *scene, double size);

/* values.c. Sifting settles how values are written, which numbers.c then does. */
void ply_canvas_sift_values(PlyCanvas *canvas);
void ply_canvas_draw_arrow(PlyCanvas *canvas, const PlyShape *shape);
/* As ply_numbers_cell_side(). */
double ply_values_cell_side(const PlyScene *scene, double size);

/* lines.c */
void ply_canvas_draw_body(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_path(PlyCanvas *canvas, const PlyShape *shape);

/* pieces.c */
void ply_canvas_draw_handle_line(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_zone(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_block(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_prize(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_head(PlyCanvas *canvas, const PlyShape *shape);
void ply_canvas_draw_cross(PlyCanvas *canvas, const PlyShape *shape);
