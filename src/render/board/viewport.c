#include "render/board/viewport.h"

#include <math.h>

#define USUAL_TYPE_SIZE 13.0

struct PlyLayerToggles {
  GHashTable *shown; /* id → gboolean */
};

PlyLayerToggles *ply_layer_toggles_new(void) {
  PlyLayerToggles *toggles = g_new(PlyLayerToggles, 1);
  toggles->shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  return toggles;
}

void ply_layer_toggles_free(PlyLayerToggles *toggles) {
  if (toggles)
    g_hash_table_unref(toggles->shown);
  g_free(toggles);
}

void ply_layer_toggles_set(PlyLayerToggles *toggles, const char *id, gboolean shown) {
  g_hash_table_insert(toggles->shown, g_strdup(id), GINT_TO_POINTER(shown != FALSE));
}

gboolean ply_layer_is_shown(const PlyLayer *layer, const PlyLayerToggles *toggles) {
  gpointer shown;
  if (layer && toggles && g_hash_table_lookup_extended(toggles->shown, layer->id, NULL, &shown))
    return GPOINTER_TO_INT(shown);
  return !layer || !layer->hidden;
}

/* In type sizes: room for a badge off any edge of a grid, and for words beside a court. */
static PlyPoint margins_of(const PlyScene *scene) {
  return scene->is_grid ? (PlyPoint){3.7F, 2.1F} : (PlyPoint){6.4F, 1.7F};
}

PlyViewport ply_viewport_fit(const PlyScene *scene, const PlyLook *look, double width,
                             double height) {
  /* Text grows with the picture, but shrinks where its margins would leave the board too little
   * room. */
  PlyPoint margins = margins_of(scene);
  double side = MIN(width, height), scale = ply_look_scale(look);
  double type = USUAL_TYPE_SIZE * MAX(scale * CLAMP(side / 520, 0.9, 1.1), side / 680);
  type = MAX(MIN(type, MIN(0.22 * width / margins.x, 0.14 * height / margins.y)), 2);

  /* Words that find no room beside a court move onto it. */
  double across = scene->is_grid ? margins.x * type : MIN(margins.x * type, 0.15 * width);
  double unit =
      MIN((width - 2 * across) / scene->width, (height - 2 * margins.y * type) / scene->height);
  if (scene->is_grid && unit >= 6)
    unit = floor(MIN(unit, 11 * type) + 0.001); /* whole pixels keep the gaps even */
  unit = MAX(unit, 0.001);
  return (PlyViewport){.x = round((width - scene->width * unit) / 2),
                       .y = round((height - scene->height * unit) / 2),
                       .unit = unit,
                       .width = width,
                       .height = height,
                       .type_size = type};
}

void ply_board_natural_size(const PlyScene *scene, const PlyLook *look, double *width,
                            double *height) {
  double longest = MAX(scene->width, scene->height), scale = ply_look_scale(look);
  double unit = scene->is_grid ? CLAMP(floor(600 / longest), 4, 72) : 540 / longest;
  PlyPoint margins = margins_of(scene);
  double type = USUAL_TYPE_SIZE * MAX(1.1 * scale, longest * unit / 600);
  *width = ceil(scene->width * unit + 2 * margins.x * type);
  *height = ceil(scene->height * unit + 2 * margins.y * type);
}
