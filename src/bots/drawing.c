/* The shapes in a reply. */
#include "bots/reply.h"

#include "core/text.h"

#include <math.h>

/* Regions are told apart only this far: there are no more colours, or options. */
#define MAX_KNOWN_REGIONS 8

typedef struct {
  PlyReply *reply;
  JsonObject *object;
  const char *kind; /* the member that holds the geometry */
  PlyLayer layer;
  PlyShape shape;
  gboolean has_role;
  guint first; /* the earliest of its shapes in the trace */
} Drawing;

static const char *const ROLES[PLY_N_ROLES + 1] = {
    "neutral", "ink",     "wall",    "prize",   "chosen",  "danger",  "safe",    "focus",  "solo",
    "player1", "player2", "player3", "player4", "region1", "region2", "region3", "region4"};

static gboolean read_numbers(JsonNode *node, guint count, double *numbers, GError **error) {
  JsonArray *list = node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
  gboolean is_right = ply_json_count(list) == count;
  for (guint i = 0; i < count; i++) {
    numbers[i] = 0;
    is_right =
        is_right && ply_json_to_number(json_array_get_element(list, i), "", &numbers[i], NULL);
  }
  static const char *const forms[] = {"[x, y]", "[x, y, value]", "[x, y, width, height]"};
  return is_right || ply_fail(error, _("Write it as numbers, like this: %s."), forms[count - 2]);
}

/* A grid's places are its cells. A court's are its points, those on the far edges too. */
static gboolean check_place(const PlyState *state, double x, double y, GError **error) {
  int last_x = state->width - state->game->is_grid, last_y = state->height - state->game->is_grid;
  if (x >= 0 && y >= 0 && x <= last_x && y <= last_y)
    return TRUE;
  g_autoptr(GString) place = g_string_new(NULL);
  ply_json_write_number(place, x);
  ply_json_write_number(g_string_append_c(place, ','), y);
  return ply_fail(error, _("%s is off the board. Keep x from 0 to %d, and y from 0 to %d."),
                  place->str, last_x, last_y);
}

gboolean ply_reply_read_cell(PlyReply *reply, JsonNode *node, guint count, double *numbers,
                             GError **error) {
  if (!reply->state->game->is_grid)
    return ply_fail(error, _("This game has no cells. Draw zones, paths and labels."));
  if (!read_numbers(node, count, numbers, error))
    return FALSE;
  if (numbers[0] != floor(numbers[0]) || numbers[1] != floor(numbers[1]))
    return ply_fail(error, _("A cell’s x and y must be whole numbers."));
  return check_place(reply->state, numbers[0], numbers[1], error);
}

static gboolean read_point(const PlyState *state, JsonNode *node, PlyPoint *point, GError **error) {
  double place[2], centre = state->game->is_grid ? 0.5 : 0;
  if (!read_numbers(node, 2, place, error) || !check_place(state, place[0], place[1], error))
    return FALSE;
  *point = (PlyPoint){(float)(place[0] + centre), (float)(place[1] + centre)};
  return TRUE;
}

static void put(Drawing *drawing, PlyShapeKind kind, double x, double y) {
  drawing->shape.kind = kind;
  drawing->shape.x = (float)x;
  drawing->shape.y = (float)y;
  drawing->layer.role = drawing->shape.role;
  guint drawn = ply_trace_draw(drawing->reply->trace, &drawing->layer, &drawing->shape);
  drawing->first = MIN(drawing->first, drawn);
}

/* The cells listed, `count` doubles each. */
static GArray *read_cells(Drawing *drawing, guint count, GError **error) {
  JsonArray *list = NULL;
  if (!PLY_JSON_GET(list, drawing->object, drawing->kind, &list, error))
    return NULL;
  g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(double));
  for (guint i = 0; i < ply_json_count(list); i++) {
    double cell[3];
    if (!ply_reply_read_cell(drawing->reply, json_array_get_element(list, i), count, cell, error)) {
      ply_json_blame(drawing->kind, i, error);
      return NULL;
    }
    g_array_append_vals(cells, cell, count);
  }
  return g_steal_pointer(&cells);
}

static void put_cells(Drawing *drawing, const GArray *cells) {
  for (guint i = 0; i < cells->len; i += 2)
    put(drawing, PLY_SHAPE_CELL, g_array_index(cells, double, i),
        g_array_index(cells, double, i + 1));
}

static gboolean draw_cells(Drawing *drawing, GError **error) {
  g_autoptr(GArray) cells = read_cells(drawing, 2, error);
  if (cells)
    put_cells(drawing, cells);
  return cells != NULL;
}

/* FALSE if these very cells have not been drawn on this layer before. Either way, gives their
 * rank among regions. */
static gboolean find_region(Drawing *drawing, const GArray *cells, guint *rank) {
  PlyReply *reply = drawing->reply;
  *rank = reply->regions->len;
  if (*rank == MAX_KNOWN_REGIONS)
    return FALSE;
  gsize width = (gsize)reply->state->width, area = width * (gsize)reply->state->height;
  GByteArray *key = g_byte_array_new_take(g_malloc0(area), area);
  for (guint i = 0; i < cells->len; i += 2)
    key->data[(gsize)g_array_index(cells, double, i + 1) * width +
              (gsize)g_array_index(cells, double, i)] = 1;
  g_byte_array_append(key, (const guint8 *)drawing->layer.id, (guint)strlen(drawing->layer.id));
  g_autoptr(GBytes) region = g_byte_array_free_to_bytes(key);
  if (g_ptr_array_find_with_equal_func(reply->regions, region, g_bytes_equal, rank))
    return TRUE;
  g_ptr_array_add(reply->regions, g_steal_pointer(&region));
  return FALSE;
}

/* Options that share a region show one region, in one colour. */
static gboolean draw_region(Drawing *drawing, GError **error) {
  PlyMove move = PLY_NO_MOVE;
  g_autoptr(GArray) cells = read_cells(drawing, 2, error);
  if (!cells || !ply_reply_get_move(drawing->reply, drawing->object, "option", &move, error))
    return FALSE;
  guint rank;
  gboolean is_drawn = find_region(drawing, cells, &rank);
  if (!drawing->has_role)
    drawing->shape.role = ply_role_region((int)rank);
  PlyDecision *decision = drawing->reply->decision;
  for (int i = 0; i < decision->n_options; i++)
    if (decision->options[i].move == move)
      decision->options[i].role = drawing->shape.role;
  drawing->reply->picks_colours |= drawing->has_role;
  if (is_drawn)
    return TRUE;
  put_cells(drawing, cells);
  guint span[] = {drawing->first, cells->len / 2};
  g_array_append_vals(drawing->reply->tinted, span, G_N_ELEMENTS(span));
  return TRUE;
}

void ply_reply_colour_choice(PlyReply *reply) {
  if (reply->picks_colours)
    return;
  PlyRole former = ply_decision_colour_choice(reply->decision);
  for (guint i = 0; i < reply->tinted->len; i += 2)
    ply_trace_swap_roles(reply->trace, g_array_index(reply->tinted, guint, i),
                         g_array_index(reply->tinted, guint, i + 1), former, PLY_ROLE_REGION);
}

static gboolean draw_heat(Drawing *drawing, GError **error) {
  g_autoptr(GArray) cells = read_cells(drawing, 3, error);
  if (!cells)
    return FALSE;
  double low = INFINITY, high = -INFINITY;
  for (guint i = 2; i < cells->len; i += 3) {
    low = fmin(low, g_array_index(cells, double, i) / 2); /* halved, so that no span overflows */
    high = fmax(high, g_array_index(cells, double, i) / 2);
  }
  gboolean has_numbers = ply_json_is_true(ply_json_member(drawing->object, "numbers"));
  for (guint i = 0; i < cells->len; i += 3) {
    const double *cell = &g_array_index(cells, double, i);
    drawing->shape.strength =
        high > low ? (float)(0.1 + 0.9 * (cell[2] / 2 - low) / (high - low)) : 1;
    drawing->shape.text = NULL;
    put(drawing, PLY_SHAPE_CELL, cell[0], cell[1]);
    if (has_numbers && drawing->reply->trace) {
      g_autofree char *number = ply_text_score(cell[2]);
      drawing->shape.text = number;
      put(drawing, PLY_SHAPE_NUMBER, cell[0], cell[1]);
    }
  }
  return TRUE;
}

static gboolean draw_path(Drawing *drawing, GError **error) {
  JsonArray *list = NULL;
  if (!PLY_JSON_GET(list, drawing->object, "path", &list, error))
    return FALSE;
  guint count = ply_json_count(list);
  g_autofree PlyPoint *points = g_new(PlyPoint, count);
  for (guint i = 0; i < count; i++)
    if (!read_point(drawing->reply->state, json_array_get_element(list, i), &points[i], error))
      return ply_json_blame("path", i, error);
  drawing->shape.points = points;
  drawing->shape.n_points = count;
  if (count > 1)
    put(drawing, PLY_SHAPE_PATH, 0, 0);
  return TRUE;
}

static gboolean draw_label(Drawing *drawing, GError **error) {
  const PlyState *state = drawing->reply->state;
  JsonNode *label = ply_json_member(drawing->object, "label");
  g_autofree char *number = NULL;
  double value;
  PlyPoint at;
  if (ply_json_to_number(label, "label", &value, NULL))
    drawing->shape.text = number = ply_text_score(value);
  else if (!ply_reply_get_text(drawing->reply, drawing->object, "label", &drawing->shape.text,
                               error))
    return FALSE;
  if (!read_point(state, ply_json_member(drawing->object, "at"), &at, error)) {
    g_prefix_error(error, "at: ");
    return FALSE;
  }
  if (!drawing->shape.text)
    return TRUE;
  if (state->game->is_grid && g_utf8_strlen(drawing->shape.text, -1) <= 4)
    put(drawing, PLY_SHAPE_NUMBER, floorf(at.x), floorf(at.y));
  else
    put(drawing, PLY_SHAPE_BADGE, at.x, at.y);
  return TRUE;
}

static gboolean draw_zone(Drawing *drawing, GError **error) {
  const PlyState *state = drawing->reply->state;
  double box[4];
  if (!read_numbers(ply_json_member(drawing->object, "zone"), 4, box, error) ||
      !ply_reply_get_text(drawing->reply, drawing->object, "text", &drawing->shape.text, error))
    return FALSE;
  if (box[0] < 0 || box[1] < 0 || box[2] < 0 || box[3] < 0 || box[0] + box[2] > state->width ||
      box[1] + box[3] > state->height)
    return ply_fail(error, _("The zone is off the board. Keep it within %d by %d."), state->width,
                    state->height);
  drawing->shape.width = (float)box[2];
  drawing->shape.height = (float)box[3];
  if (box[2] > 0 && box[3] > 0)
    put(drawing, PLY_SHAPE_ZONE, box[0], box[1]);
  return TRUE;
}

static const struct {
  const char *name;
  gboolean (*draw)(Drawing *drawing, GError **error);
  PlyRole role;
} KINDS[] = {
    {"cells", draw_cells, PLY_ROLE_FOCUS}, {"region", draw_region, PLY_ROLE_REGION},
    {"heat", draw_heat, PLY_ROLE_REGION},  {"path", draw_path, PLY_ROLE_CHOSEN},
    {"label", draw_label, PLY_ROLE_INK},   {"zone", draw_zone, PLY_ROLE_NEUTRAL},
};

static gboolean read_look(Drawing *drawing, GError **error) {
  static const struct {
    const char *name;
    PlyStyle style;
  } styles[] = {{"solid", PLY_STYLE_SOLID},
                {"outline", PLY_STYLE_OUTLINE},
                {"hatched", PLY_STYLE_HATCHED},
                {"dashed", PLY_STYLE_DASHED},
                {"arrow", PLY_STYLE_ARROW}};
  for (gsize i = 0; i < G_N_ELEMENTS(styles); i++)
    if (ply_json_is_true(ply_json_member(drawing->object, styles[i].name)))
      drawing->shape.style |= styles[i].style;

  const char *name = NULL;
  if (!ply_reply_get_text(drawing->reply, drawing->object, "role", &name, error))
    return FALSE;
  for (int role = 0; name && role < PLY_N_ROLES; role++) {
    if (g_ascii_strcasecmp(name, ROLES[role]) == 0) {
      drawing->shape.role = (guint8)role;
      drawing->has_role = TRUE;
    }
  }
  return !name || drawing->has_role ||
         ply_fail_unknown(error, _("Unknown role “%s”."), name, ROLES);
}

static gboolean read_layer(Drawing *drawing, GError **error) {
  PlyReply *reply = drawing->reply;
  PlyLayer *layer = &drawing->layer;
  layer->label = drawing->kind;
  if (!ply_reply_get_text(reply, drawing->object, "layer", &layer->label, error) ||
      (reply->legends &&
       !ply_reply_get_text(reply, reply->legends, layer->label, &layer->help, error)))
    return FALSE;
  g_autofree char *id = g_strconcat("bot-", layer->label, NULL); /* never one of the game's */
  layer->id = g_string_chunk_insert_const(reply->texts, id);
  if (!g_ptr_array_find(reply->layers, layer->id, NULL))
    g_ptr_array_add(reply->layers, (gpointer)layer->id);
  return reply->layers->len <= PLY_MAX_REPLY_LAYERS ||
         ply_fail(error, _("A reply may name %d layers at most. Put several shapes on one."),
                  PLY_MAX_REPLY_LAYERS);
}

static gboolean draw(PlyReply *reply, JsonNode *node, GError **error) {
  Drawing drawing = {.reply = reply, .first = G_MAXUINT, .shape.direction = PLY_NO_MOVE};
  if (!ply_json_to_object(node, "shape", &drawing.object, error))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS(KINDS); i++) {
    if (ply_json_member(drawing.object, KINDS[i].name)) {
      drawing.kind = KINDS[i].name;
      drawing.shape.role = KINDS[i].role;
      return read_layer(&drawing, error) && read_look(&drawing, error) &&
             KINDS[i].draw(&drawing, error);
    }
  }
  return ply_fail(error, _("A shape needs one of “cells”, “region”, “heat”, “path”, “label” and "
                           "“zone”."));
}

gboolean ply_reply_draw(PlyReply *reply, JsonObject *owner, GError **error) {
  JsonArray *shapes = NULL;
  if (!PLY_JSON_GET(list, owner, "draw", &shapes, error))
    return FALSE;
  for (guint i = 0; i < ply_json_count(shapes); i++)
    if (!draw(reply, json_array_get_element(shapes, i), error))
      return ply_json_blame("draw", i, error);
  return TRUE;
}
