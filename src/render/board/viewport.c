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

typedef struct {
  double left, top, right, bottom;
} BoardMargins;

/* In type sizes: room for a grid's coordinates and roster, and for words beside a court. */
static BoardMargins margins_of(const PlyScene *scene, PlyRosterPlace roster) {
  int digits = scene->height > 100 ? 3 : scene->height > 10 ? 2 : 1;
  int rows = (scene->surround.n_players + PLY_ROSTER_COLUMNS - 1) / PLY_ROSTER_COLUMNS;
  BoardMargins grid = {0.9 + 0.52 * digits, 1.6, 0.6, 0.6};
  if (roster == PLY_ROSTER_BESIDE)
    grid.right += PLY_ROSTER_WIDTH;
  else
    grid.bottom += rows * PLY_ROSTER_ROW_HEIGHT;
  return scene->is_grid ? grid : (BoardMargins){6.4, 1.7, 6.4, 1.7};
}

double ply_whole_unit(const PlyScene *scene, double unit) {
  return scene->is_grid && unit >= 6 ? floor(unit + 0.001) : unit;
}

/* Text grows with the picture, but shrinks where it would leave the board too little room. */
static double type_size_for(const PlyScene *scene, const PlyLook *look, double width,
                            double height) {
  double side = MIN(width, height), scale = ply_look_scale(look);
  double type = USUAL_TYPE_SIZE * MAX(scale * CLAMP(side / 520, 0.9, 1.1), side / 680);
  double most = scene->is_grid ? MIN(width / 17, height / 15) : MIN(width / 29, height / 12);
  if (scene->surround.n_players > 2)
    most = MIN(most, MAX(width / 32, PLY_LEAST_NUMBER_SIZE / 0.8));
  return MAX(MIN(type, most), 2);
}

static PlyViewport fit(const PlyScene *scene, const PlyLook *look, double width, double height,
                       PlyRosterPlace roster) {
  BoardMargins margins = margins_of(scene, roster);
  double type = type_size_for(scene, look, width, height);
  /* Words that find no room beside a court move onto it. */
  if (!scene->is_grid)
    margins.left = margins.right = MIN(margins.left, 0.15 * width / type);
  PlyBox room = {margins.left * type, margins.top * type,
                 width - (margins.left + margins.right) * type,
                 height - (margins.top + margins.bottom) * type};
  double unit = MIN(room.width / scene->width, room.height / scene->height);
  unit = MAX(ply_whole_unit(scene, scene->is_grid ? MIN(unit, 11 * type) : unit), 0.001);
  PlyPoint corner =
      scene->is_grid ? (PlyPoint){roundf((float)room.x), roundf((float)room.y)} : (PlyPoint){0, 0};
  return (PlyViewport){
      .x = round(room.x + (room.width - scene->width * unit) / 2),
      .y = round(room.y + (room.height - scene->height * unit) / 2),
      .unit = unit,
      .width = width,
      .height = height,
      .type_size = type,
      .least_number_size = PLY_LEAST_NUMBER_SIZE,
      .window = {corner.x, corner.y, MAX(width - corner.x, 1), MAX(height - corner.y, 1)},
      .roster = roster,
  };
}

/* A roster goes where it leaves the board larger. */
PlyViewport ply_viewport_fit(const PlyScene *scene, const PlyLook *look, double width,
                             double height) {
  PlyViewport under = fit(scene, look, width, height, PLY_ROSTER_UNDER);
  PlyViewport beside = fit(scene, look, width, height, PLY_ROSTER_BESIDE);
  double column = scene->surround.n_players * PLY_ROSTER_ROW_HEIGHT * beside.type_size;
  return beside.unit > under.unit && beside.y + column <= height ? beside : under;
}

void ply_board_natural_size(const PlyScene *scene, const PlyLook *look, double *width,
                            double *height) {
  double longest = MAX(scene->width, scene->height), scale = ply_look_scale(look);
  double unit = scene->is_grid ? CLAMP(floor(600 / longest), 4, 72) : 540 / longest;
  BoardMargins margins = margins_of(scene, PLY_ROSTER_UNDER);
  double type = USUAL_TYPE_SIZE * MAX(1.1 * scale, longest * unit / 600);
  *width = ceil(scene->width * unit + (margins.left + margins.right) * type);
  *height = ceil(scene->height * unit + (margins.top + margins.bottom) * type);
}
