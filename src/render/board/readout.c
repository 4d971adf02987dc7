#include "render/board/readout.h"

#include "base/text.h"

/* What one layer has on the cell. */
typedef struct {
  const PlyShape *area, *line, *label;  /* the last of each */
  const char *numbers[PLY_STAY + 1];    /* by side */
  const PlyShape *values[PLY_STAY + 1]; /* likewise */
  PlyMoveSet arrows;
  guint regions; /* a bit for each that the layer uses, on any cell */
} LayerReading;

static gboolean is_player(PlyRole role) {
  return role >= PLY_ROLE_PLAYER && role < PLY_ROLE_REGION;
}

static gboolean is_region(PlyRole role) {
  return role >= PLY_ROLE_REGION && role < PLY_N_ROLES;
}

static gboolean passes_through(const PlyShape *shape, PlyPoint centre) {
  for (guint i = 0; i < shape->n_points; i++) {
    PlyPoint from = shape->points[i - (i > 0)], to = shape->points[i];
    float dx = to.x - from.x, dy = to.y - from.y, length = dx * dx + dy * dy;
    float share = length > 0 ? ((centre.x - from.x) * dx + (centre.y - from.y) * dy) / length : 0;
    share = CLAMP(share, 0, 1);
    if (fabsf(from.x + share * dx - centre.x) < 0.45F &&
        fabsf(from.y + share * dy - centre.y) < 0.45F)
      return TRUE;
  }
  return FALSE;
}

static gboolean is_on(const PlyShape *shape, PlyPoint cell) {
  PlyPoint centre = {cell.x + 0.5F, cell.y + 0.5F};
  switch (shape->kind) {
  case PLY_SHAPE_BODY:
  case PLY_SHAPE_PATH:
    return passes_through(shape, centre);
  case PLY_SHAPE_ZONE:
  case PLY_SHAPE_BLOCK:
    return ply_box_holds((PlyBox){shape->x, shape->y, shape->width, shape->height}, centre.x,
                         centre.y);
  default:
    return shape->x >= cell.x && shape->x < cell.x + 1 && shape->y >= cell.y &&
           shape->y < cell.y + 1;
  }
}

static void note(LayerReading *reading, const PlyShape *shape) {
  if (shape->kind == PLY_SHAPE_NUMBER)
    reading->numbers[shape->style & PLY_STYLE_AIMED ? MIN(shape->direction, PLY_STAY) : PLY_STAY] =
        shape->text;
  else if (shape->kind == PLY_SHAPE_VALUE)
    reading->values[shape->direction] = shape;
  else if (shape->kind == PLY_SHAPE_ARROW)
    reading->arrows |= PLY_MOVE_BIT(shape->direction);
  else if (shape->kind == PLY_SHAPE_BADGE || shape->kind == PLY_SHAPE_TEXT)
    reading->label = shape;
  else if (shape->kind == PLY_SHAPE_PATH || shape->kind == PLY_SHAPE_BODY)
    reading->line = shape;
  else
    reading->area = shape;
}

/* NULL for a mark that is no part of the game, such as the outline of the selected cell. */
static char *name_piece(const PlyShape *shape) {
  int player = is_player(shape->role) ? shape->role - PLY_ROLE_PLAYER + 1 : 0;
  if (shape->text && (shape->kind == PLY_SHAPE_BODY || shape->kind == PLY_SHAPE_PRIZE))
    return g_strdup(shape->text);
  switch (shape->style & PLY_STYLE_GHOST ? PLY_N_SHAPE_KINDS : shape->kind) {
  case PLY_SHAPE_CELL:
    return g_strdup(shape->role == PLY_ROLE_WALL && !shape->text ? _("Wall") : shape->text);
  case PLY_SHAPE_BODY:
    return player ? g_strdup_printf(_("Trail of player %d"), player) : g_strdup(_("Body"));
  case PLY_SHAPE_HEAD:
    return player ? g_strdup_printf(_("Head of player %d"), player) : g_strdup(_("Head"));
  case PLY_SHAPE_PRIZE:
    return shape->style & PLY_STYLE_FLAG ? NULL : g_strdup(_("Apple"));
  default:
    return NULL;
  }
}

static void add_numbers(GStrvBuilder *values, const LayerReading *reading) {
  int count = 0;
  for (PlyMove side = PLY_UP; side <= PLY_STAY; side++)
    count += reading->numbers[side] != NULL;
  if (reading->numbers[PLY_STAY])
    g_strv_builder_add(values, reading->numbers[PLY_STAY]);
  for (PlyMove side = PLY_UP; side < PLY_STAY; side++) {
    if (!reading->numbers[side])
      continue;
    /* Its place is named only to tell it from another. */
    if (count == 1) {
      g_strv_builder_add(values, reading->numbers[side]);
      continue;
    }
    g_autofree char *value = g_strdup_printf(side == PLY_UP      ? _("%s above")
                                             : side == PLY_DOWN  ? _("%s below")
                                             : side == PLY_RIGHT ? _("%s on the right")
                                                                 : _("%s on the left"),
                                             reading->numbers[side]);
    g_strv_builder_add(values, value);
  }
}

static void add_values(GStrvBuilder *values, const LayerReading *reading) {
  for (PlyMove side = PLY_UP; side <= PLY_STAY; side++) {
    if (!reading->values[side])
      continue;
    g_autofree char *number =
        ply_text_typeset(g_strdup_printf("%.3f", reading->values[side]->strength));
    g_autofree char *aimed = g_strconcat(ply_move_arrow(side), "\u00a0", number, NULL);
    g_strv_builder_add(values, side == PLY_STAY ? number : aimed);
  }
  g_autofree char *moves = reading->arrows ? ply_moves_phrase(reading->arrows) : NULL;
  if (moves)
    g_strv_builder_add(values, moves);
}

/* A region is worth naming only where the layer has another. */
static char *name_owner(const LayerReading *reading) {
  const PlyShape *shape = reading->area ? reading->area : reading->line;
  if (shape && is_player(shape->role))
    return g_strdup_printf(_("player %d"), shape->role - PLY_ROLE_PLAYER + 1);
  if (shape && is_region(shape->role) && __builtin_popcount(reading->regions) > 1)
    return g_strdup_printf(_("region %d"), shape->role - PLY_ROLE_REGION + 1);
  return NULL;
}

/* Empty where the layer has nothing. */
static char *list_values(const LayerReading *reading) {
  g_autoptr(GStrvBuilder) values = g_strv_builder_new();
  g_autofree char *owner = name_owner(reading);
  if (owner)
    g_strv_builder_add(values, owner);
  if (reading->line)
    g_strv_builder_add(values, _("on the path"));
  if (reading->area && reading->area->kind == PLY_SHAPE_ZONE && reading->area->text)
    g_strv_builder_add(values, reading->area->text);
  add_numbers(values, reading);
  add_values(values, reading);
  if (reading->label && reading->label->text)
    g_strv_builder_add(values, reading->label->text);
  g_auto(GStrv) list = g_strv_builder_end(values);
  return !*list && reading->area ? g_strdup(_("yes")) : g_strjoinv(", ", list);
}

char *ply_cell_readout(const PlyScene *scene, int x, int y, const char *separator) {
  if (!scene->is_grid || x < 0 || y < 0 || x >= (int)scene->width || y >= (int)scene->height)
    return NULL;
  LayerReading readings[PLY_MAX_LAYERS + 1] = {0};
  g_autofree char *piece = NULL; /* the last, which lies on top */
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind == PLY_SHAPE_CELL && is_region(shape->role))
      readings[shape->layer].regions |= 1U << (shape->role - PLY_ROLE_REGION);
    if (!is_on(shape, (PlyPoint){(float)x, (float)y}))
      continue;
    note(&readings[shape->layer], shape);
    char *name = shape->layer == 0 ? name_piece(shape) : NULL;
    if (name) {
      g_free(piece);
      piece = name;
    }
  }

  GString *text = g_string_new(NULL);
  g_string_printf(text, "%d,%d", x, ply_scene_row(scene, y));
  if (piece)
    g_string_append_printf(text, "%s%s", separator, piece);
  if (readings[0].numbers[PLY_STAY])
    g_string_append_printf(text, "%s%s", separator, readings[0].numbers[PLY_STAY]);
  for (guint i = 0; i < scene->layers->len; i++) {
    g_autofree char *values = list_values(&readings[i + 1]);
    if (*values == '\0')
      continue;
    g_string_append(text, separator);
    g_string_append_printf(text, C_("a layer, then its value", "%s: %s"),
                           g_array_index(scene->layers, PlyLayer, i).label, values);
  }
  return g_string_free(text, FALSE);
}

char *ply_illegible_notice(const PlyScene *scene, PlyLayerSet layers) {
  g_autoptr(GString) names = g_string_new(NULL);
  for (guint i = 0; i <= scene->layers->len; i++)
    if (layers & PLY_LAYER_BIT(i))
      g_string_append_printf(names, "%s%s", names->len > 0 ? ", " : "",
                             i > 0 ? g_array_index(scene->layers, PlyLayer, i - 1).label
                                   : _("Labels"));
  return names->len > 0 ? g_strdup_printf(_("Too small to read: %s"), names->str) : NULL;
}
