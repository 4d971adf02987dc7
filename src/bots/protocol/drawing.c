#include "bots/protocol/drawing.h"

#include "base/text.h"

#include <math.h>

/* Regions are told apart only this far: there are no more colours, or options. */
#define MAX_KNOWN_REGIONS 8

/* Past this many cells, a heat map's numbers are not compared with their neighbours. */
#define MAX_COMPARED_CELLS 10000

typedef struct {
  PlyReply *reply;
  PlyPart object;
  PlyPart geometry; /* the member that gives its kind */
  PlyLayer layer;
  PlyShape shape;
  gboolean has_role;
  guint first; /* the earliest of its shapes in the trace */
} DrawItem;

typedef struct {
  guint drawn, step;
} Badge;

/* In the order of PlyRole. */
static const char *const ROLES[] = {
    "neutral", "ink",     "wall",    "prize",   "chosen",  "danger",  "safe",    "focus",
    "solo",    "player1", "player2", "player3", "player4", "player5", "player6", "player7",
    "player8", "region1", "region2", "region3", "region4", NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(ROLES) == PLY_N_ROLES + 1 && PLY_ROLE_PLAYER == 9);

static void put(DrawItem *item, PlyShapeKind kind, double x, double y) {
  item->shape.kind = kind;
  item->shape.x = (float)x;
  item->shape.y = (float)y;
  item->layer.role = item->shape.role;
  guint drawn = ply_trace_draw(item->reply->trace, &item->layer, &item->shape);
  item->first = MIN(item->first, drawn);
}

/* Those of the cells listed that are right, `count` doubles each. */
static GArray *read_cells(DrawItem *item, guint count) {
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(double));
  double cell[3];
  for (guint i = 0, length = ply_part_count(item->geometry); i < length; i++)
    if (ply_reply_cell(item->reply, ply_part_item(&item->geometry, i), count, cell))
      g_array_append_vals(cells, cell, count);
  return cells;
}

static void put_cells(DrawItem *item, const GArray *cells) {
  for (guint i = 0; i < cells->len; i += 2)
    put(item, PLY_SHAPE_CELL, g_array_index(cells, double, i), g_array_index(cells, double, i + 1));
}

static void draw_cells(DrawItem *item) {
  g_autoptr(GArray) cells = read_cells(item, 2);
  put_cells(item, cells);
}

/* FALSE if these very cells have not been drawn on this layer before. Either way, gives their
 * rank among regions. */
static gboolean find_region(DrawItem *item, const GArray *cells, guint *rank) {
  PlyReply *reply = item->reply;
  *rank = reply->regions->len;
  if (*rank == MAX_KNOWN_REGIONS || !reply->state->game->is_grid)
    return FALSE;
  gsize width = (gsize)reply->state->width + 2, area = width * ((gsize)reply->state->height + 2);
  GByteArray *key = g_byte_array_new_take(g_malloc0(area), area);
  for (guint i = 0; i < cells->len; i += 2)
    key->data[(gsize)(g_array_index(cells, double, i + 1) + 1) * width +
              (gsize)(g_array_index(cells, double, i) + 1)] = 1;
  g_byte_array_append(key, (const guint8 *)item->layer.id, (guint)strlen(item->layer.id));
  g_autoptr(GBytes) region = g_byte_array_free_to_bytes(key);
  if (g_ptr_array_find_with_equal_func(reply->regions, region, g_bytes_equal, rank))
    return TRUE;
  g_ptr_array_add(reply->regions, g_steal_pointer(&region));
  return FALSE;
}

/* Options that share a region show one region, in one colour. */
static void draw_region(DrawItem *item) {
  g_autoptr(GArray) cells = read_cells(item, 2);
  PlyPart option = ply_part_member(&item->object, "option");
  PlyMove move = ply_reply_move(item->reply, option, ply_part_text(option));
  guint rank;
  gboolean is_drawn = find_region(item, cells, &rank);
  if (!item->has_role)
    item->shape.role = ply_role_region((int)rank);
  PlyDecision *decision = item->reply->decision;
  for (int i = 0; i < decision->n_options; i++)
    if (decision->options[i].move == move)
      decision->options[i].role = item->shape.role;
  item->reply->picks_colours |= item->has_role;
  if (is_drawn)
    return;
  put_cells(item, cells);
  guint span[] = {item->first, cells->len / 2};
  g_array_append_vals(item->reply->tinted, span, G_N_ELEMENTS(span));
}

void ply_reply_colour_choice(PlyReply *reply) {
  if (reply->picks_colours)
    return;
  PlyRole former = ply_decision_colour_choice(reply->decision);
  for (guint i = 0; i < reply->tinted->len; i += 2)
    ply_trace_swap_roles(reply->trace, g_array_index(reply->tinted, guint, i),
                         g_array_index(reply->tinted, guint, i + 1), former, PLY_ROLE_REGION);
}

static gpointer key_of(double x, double y) {
  return GUINT_TO_POINTER((guint)(guint16)(int)x << 16 | (guint16)(int)y);
}

/* From a cell's key to its three numbers. */
static GHashTable *index_heat(const GArray *cells) {
  GHashTable *index = g_hash_table_new(NULL, NULL);
  for (guint i = 0; cells->len <= 3 * MAX_COMPARED_CELLS && i < cells->len; i += 3) {
    double *cell = &g_array_index(cells, double, i);
    g_hash_table_insert(index, key_of(cell[0], cell[1]), cell);
  }
  return index;
}

/* With the digits that tell it from the cells beside it. One decimal does for those far from it. */
static char *write_heat(GHashTable *index, const double *cell) {
  static const int sides[][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
  double close[1 + G_N_ELEMENTS(sides)] = {cell[2]};
  int count = 1;
  for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
    const double *other =
        g_hash_table_lookup(index, key_of(cell[0] + sides[i][0], cell[1] + sides[i][1]));
    if (other && other[2] != cell[2] && fabs(other[2] - cell[2]) <= 0.1)
      close[count++] = other[2];
  }
  return count > 1 ? ply_text_score_among(cell[2], close, count) : ply_text_score(cell[2]);
}

/* The scale spans the finite values, so that one unreachable cell does not flatten it. */
static void draw_heat(DrawItem *item) {
  g_autoptr(GArray) cells = read_cells(item, 3);
  double low = INFINITY, high = -INFINITY;
  for (guint i = 2; i < cells->len; i += 3) {
    double half = g_array_index(cells, double, i) / 2; /* so that no span overflows */
    low = isfinite(half) ? fmin(low, half) : low;
    high = isfinite(half) ? fmax(high, half) : high;
  }
  gboolean has_numbers = ply_json_is_true(ply_json_member(item->object.json, "numbers"));
  g_autoptr(GHashTable) index = has_numbers && item->reply->trace ? index_heat(cells) : NULL;
  for (guint i = 0; i < cells->len; i += 3) {
    const double *cell = &g_array_index(cells, double, i);
    double share = high > low ? (cell[2] / 2 - low) / (high - low) : cell[2] > -INFINITY;
    item->shape.strength = (float)(0.1 + 0.9 * CLAMP(share, 0, 1));
    item->shape.text = NULL;
    put(item, PLY_SHAPE_CELL, cell[0], cell[1]);
    if (index) {
      g_autofree char *number = write_heat(index, cell);
      item->shape.text = number;
      put(item, PLY_SHAPE_NUMBER, cell[0], cell[1]);
    }
  }
}

static void put_line(DrawItem *item, const PlyPoint *points, guint count) {
  item->shape.points = points;
  item->shape.n_points = count;
  if (count > 1)
    put(item, PLY_SHAPE_PATH, 0, 0);
}

/* The line breaks at a point that is left out, since joining its neighbours would mislead. */
static void draw_path(DrawItem *item) {
  guint length = ply_part_count(item->geometry), count = 0;
  g_autofree PlyPoint *points = g_new(PlyPoint, length);
  for (guint i = 0; i < length; i++) {
    if (ply_reply_point(item->reply, ply_part_item(&item->geometry, i), &points[count])) {
      count++;
    } else {
      put_line(item, points, count);
      count = 0;
    }
  }
  put_line(item, points, count);
}

/* It takes the place of one that an earlier step drew there, on the same layer. */
static void put_badge(DrawItem *item, PlyPoint at) {
  PlyReply *reply = item->reply;
  put(item, PLY_SHAPE_BADGE, at.x, at.y);
  if (!reply->trace || !reply->badges)
    return;
  char *place = g_strdup_printf("%a %a %s", at.x, at.y, item->layer.id);
  Badge badge = {item->first, ply_trace_count_steps(reply->trace)};
  const Badge *former = g_hash_table_lookup(reply->badges, place);
  if (former && former->step < badge.step)
    ply_trace_erase(reply->trace, former->drawn);
  g_hash_table_insert(reply->badges, place, g_memdup2(&badge, sizeof badge));
}

static void draw_label(DrawItem *item) {
  const PlyState *state = item->reply->state;
  double value = ply_json_number(item->geometry.json);
  g_autofree char *number = isnan(value) ? NULL : ply_text_score(value);
  PlyPoint at;
  item->shape.text = number ? number : ply_reply_text(item->reply, item->geometry);
  if (!ply_reply_point(item->reply, ply_part_member(&item->object, "at"), &at) || !item->shape.text)
    return;
  glong longest = fabs(value) < 1 ? (glong)strlen("-0.566") : 4;
  if (state->game->is_grid && g_utf8_strlen(item->shape.text, -1) <= longest)
    put(item, PLY_SHAPE_NUMBER, floorf(at.x), floorf(at.y));
  else
    put_badge(item, at);
}

/* One that overhangs the board is drawn as far as it lies on it. */
static void draw_zone(DrawItem *item) {
  const PlyState *state = item->reply->state;
  double box[4];
  if (!ply_reply_numbers(item->geometry, 4, box) || box[2] == 0 || box[3] == 0)
    return;
  box[1] = ply_reply_top(item->reply, box[1], box[3]);
  double left = fmax(box[0], 0), right = MIN(box[0] + box[2], state->width);
  double top = fmax(box[1], 0), bottom = MIN(box[1] + box[3], state->height);
  if (!(left < right && top < bottom)) {
    ply_part_drop(item->geometry, _("It covers none of the board, which is %d by %d."),
                  state->width, state->height);
    return;
  }
  item->shape.text = ply_reply_text(item->reply, ply_part_member(&item->object, "text"));
  item->shape.width = (float)(right - left);
  item->shape.height = (float)(bottom - top);
  put(item, PLY_SHAPE_ZONE, left, top);
}

static const struct {
  const char *name;
  void (*draw)(DrawItem *item);
  PlyRole role;
} KINDS[] = {
    {"cells", draw_cells, PLY_ROLE_FOCUS}, {"region", draw_region, PLY_ROLE_REGION},
    {"heat", draw_heat, PLY_ROLE_REGION},  {"path", draw_path, PLY_ROLE_CHOSEN},
    {"label", draw_label, PLY_ROLE_INK},   {"zone", draw_zone, PLY_ROLE_NEUTRAL},
};

static void read_style(DrawItem *item) {
  static const struct {
    const char *name;
    PlyStyle style;
  } styles[] = {{"solid", PLY_STYLE_SOLID},
                {"outline", PLY_STYLE_OUTLINE},
                {"hatched", PLY_STYLE_HATCHED},
                {"dashed", PLY_STYLE_DASHED},
                {"arrow", PLY_STYLE_ARROW}};
  for (gsize i = 0; i < G_N_ELEMENTS(styles); i++)
    if (ply_json_is_true(ply_json_member(item->object.json, styles[i].name)))
      item->shape.style |= styles[i].style;

  PlyPart part = ply_part_member(&item->object, "role");
  const char *name = ply_reply_text(item->reply, part);
  int role = ply_part_choose(part, name, ROLES, _("There is no role “%s”"));
  item->has_role = role >= 0;
  if (item->has_role)
    item->shape.role = (guint8)role;
}

static gboolean read_layer(DrawItem *item) {
  PlyReply *reply = item->reply;
  PlyLayer *layer = &item->layer;
  const char *label = ply_reply_text(reply, ply_part_member(&item->object, "layer"));
  layer->label = label ? label : item->geometry.name;
  layer->help = ply_reply_text(reply, ply_part_member(&reply->legends, layer->label));
  g_autofree char *id = g_strconcat("bot-", layer->label, NULL); /* never one of the game's */
  layer->id = g_string_chunk_insert_const(reply->texts, id);
  if (g_ptr_array_find(reply->layers, layer->id, NULL))
    return TRUE;
  if (reply->layers->len == PLY_MAX_REPLY_LAYERS)
    return ply_part_drop(item->object,
                         _("A reply may name %d layers at most. Put several shapes on one."),
                         PLY_MAX_REPLY_LAYERS);
  g_ptr_array_add(reply->layers, (gpointer)layer->id);
  return TRUE;
}

static void draw(PlyReply *reply, PlyPart object) {
  DrawItem item = {reply, object, .first = G_MAXUINT, .shape.direction = PLY_NO_MOVE};
  for (gsize i = 0; i < G_N_ELEMENTS(KINDS); i++) {
    item.geometry = ply_part_member(&item.object, KINDS[i].name);
    if (!item.geometry.json)
      continue;
    item.shape.role = KINDS[i].role;
    read_style(&item);
    if (read_layer(&item))
      KINDS[i].draw(&item);
    return;
  }
  ply_part_drop(object, _("A shape needs one of “cells”, “region”, “heat”, “path”, “label” and "
                          "“zone”."));
}

void ply_reply_draw(PlyReply *reply, const PlyPart *owner) {
  PlyPart shapes = ply_part_member(owner, "draw");
  for (guint i = 0, count = ply_part_count(shapes); i < count; i++)
    if (ply_part_is_object(ply_part_item(&shapes, i)))
      draw(reply, ply_part_item(&shapes, i));
}

void ply_reply_draw_for(PlyReply *reply, const PlyPart *owner, guint32 node) {
  if (!ply_json_member(owner->json, "draw"))
    return;
  g_autoptr(GPtrArray) regions = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
  g_autoptr(GArray) tinted = g_array_new(FALSE, FALSE, sizeof(guint));
  PlyDecision no_options = {0};
  PlyReply apart = {.state = reply->state,
                    .seat = reply->seat,
                    .trace = node != PLY_NO_NODE ? reply->trace : NULL,
                    .decision = &no_options,
                    .legends = reply->legends,
                    .texts = reply->texts,
                    .layers = reply->node_layers,
                    .regions = regions,
                    .tinted = tinted};
  ply_trace_draw_for(apart.trace, node);
  ply_reply_draw(&apart, owner);
  ply_trace_draw_for(apart.trace, PLY_NO_NODE);
}
