/* How a scene is shown: where its board lies in a picture, and which layers are on. */
#pragma once

#include "render/pen.h"

/* In pixels. A number that would have to be smaller is left out, and its layer says so. */
#define PLY_LEAST_NUMBER_SIZE 9.0

#define PLY_ROSTER_COLUMNS 4
/* In type sizes: an entry's height, and its width beside the board. */
#define PLY_ROSTER_ROW_HEIGHT 3.0
#define PLY_ROSTER_WIDTH 12.0

/* Where there is room for a scene's roster. */
typedef enum { PLY_ROSTER_NOWHERE, PLY_ROSTER_UNDER, PLY_ROSTER_BESIDE } PlyRosterPlace;

/* Where a board lies in a picture. It depends on the board's size, never on what is on it, so
 * the board keeps still from tick to tick. */
typedef struct {
  double x, y;          /* the pixel of the board's top left corner */
  double unit;          /* pixels to a board unit */
  double width, height; /* of the whole picture */
  double type_size;     /* of a badge, in pixels */
  double least_number_size;
  PlyBox window;      /* the picture, less the room for a grid's coordinates */
  gboolean is_zoomed; /* the board is then cut to `window`: see camera.h */
  PlyRosterPlace roster;
} PlyViewport;

PlyViewport ply_viewport_fit(const PlyScene *scene, const PlyLook *look, double width,
                             double height);

/* Whole pixels to a cell keep the gaps even. */
double ply_whole_unit(const PlyScene *scene, double unit);

/* The pixels that the board and its labels may take. */
static inline PlyBox ply_viewport_bounds(const PlyViewport *viewport) {
  return viewport->is_zoomed ? viewport->window : (PlyBox){0, 0, viewport->width, viewport->height};
}

/* The size of picture that suits a board, margins included. */
void ply_board_natural_size(const PlyScene *scene, const PlyLook *look, double *width,
                            double *height);

static inline PlyPoint ply_viewport_to_board(const PlyViewport *viewport, double x, double y) {
  return (PlyPoint){(float)((x - viewport->x) / viewport->unit),
                    (float)((y - viewport->y) / viewport->unit)};
}

static inline PlyPoint ply_viewport_to_pixels(const PlyViewport *viewport, PlyPoint point) {
  return (PlyPoint){(float)(viewport->x + point.x * viewport->unit),
                    (float)(viewport->y + point.y * viewport->unit)};
}

/* A bit for each value of a shape's `layer`. */
typedef guint64 PlyLayerSet;
#define PLY_LAYER_BIT(layer) ((PlyLayerSet)1 << (layer))
G_STATIC_ASSERT(PLY_MAX_LAYERS < 64);

/* The layers that the user has turned on or off, by id. The others, and all of them where the
 * toggles are NULL, are as the scene declares them. */
typedef struct PlyLayerToggles PlyLayerToggles;

PlyLayerToggles *ply_layer_toggles_new(void);
void ply_layer_toggles_free(PlyLayerToggles *toggles);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyLayerToggles, ply_layer_toggles_free)

void ply_layer_toggles_set(PlyLayerToggles *toggles, const char *id, gboolean shown);
/* A NULL layer is always shown. */
gboolean ply_layer_is_shown(const PlyLayer *layer, const PlyLayerToggles *toggles);
