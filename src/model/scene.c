#include "model/scene.h"

PlyScene *ply_scene_new(float width, float height, gboolean is_grid) {
  PlyScene *scene = g_new(PlyScene, 1);
  *scene = (PlyScene){
      .width = width,
      .height = height,
      .is_grid = is_grid,
      .shapes = g_array_new(FALSE, FALSE, sizeof(PlyShape)),
      .layers = g_array_new(FALSE, FALSE, sizeof(PlyLayer)),
      .strings = g_string_chunk_new(1024),
      .point_lists = g_ptr_array_new_with_free_func(g_free),
  };
  return scene;
}

void ply_scene_free(PlyScene *scene) {
  g_array_unref(scene->shapes);
  g_array_unref(scene->layers);
  g_string_chunk_free(scene->strings);
  g_ptr_array_unref(scene->point_lists);
  g_free(scene);
}

static const char *keep(PlyScene *scene, const char *text) {
  return text != NULL ? g_string_chunk_insert(scene->strings, text) : NULL;
}

/* To gettext, the empty string stands for the catalogue's header. */
static const char *keep_translated(PlyScene *scene, const char *text) {
  return keep(scene, text != NULL && *text != '\0' ? _(text) : text);
}

guint ply_scene_declare(PlyScene *scene, const PlyLayer *layer) {
  for (guint i = 0; i < scene->layers->len; i++)
    if (g_str_equal(g_array_index(scene->layers, PlyLayer, i).id, layer->id))
      return i + 1;
  if (scene->layers->len == PLY_MAX_LAYERS)
    return 0;
  PlyLayer copy = {keep(scene, layer->id), keep_translated(scene, layer->label),
                   keep_translated(scene, layer->help), layer->role, layer->hidden};
  g_array_append_val(scene->layers, copy);
  return scene->layers->len;
}

void ply_scene_add(PlyScene *scene, const PlyLayer *layer, const PlyShape *shape) {
  PlyShape copy = *shape;
  copy.layer = layer != NULL ? (guint8)ply_scene_declare(scene, layer) : 0;
  copy.text = keep(scene, shape->text);
  copy.param = keep(scene, shape->param);
  if (shape->n_points > 0) {
    copy.points = g_memdup2(shape->points, shape->n_points * sizeof(PlyPoint));
    g_ptr_array_add(scene->point_lists, (gpointer)copy.points);
  }
  g_array_append_val(scene->shapes, copy);
}

const PlyLayer *ply_scene_layer_of(const PlyScene *scene, const PlyShape *shape) {
  return shape->layer > 0 ? &g_array_index(scene->layers, PlyLayer, shape->layer - 1) : NULL;
}
