/* The shapes in a reply. */
#include "bots/protocol/reply.h"

#include "base/text.h"

#include <math.h>

/* Regions are told apart only this far: there are no more colours, or options. */
#define MAX_KNOWN_REGIONS 8

/* How far off a court a point may lie, as a share of its side. Off a grid, it is one cell. */
#define COURT_RIM 0.1

typedef struct {
  PlyReply *reply;
  PlyPart object;
  PlyPart geometry; /* the member that gives its kind */
  PlyLayer layer;
  PlyShape shape;
  gboolean has_role;
  guint first; /* the earliest of its shapes in the trace */
} Drawing;

typedef struct {
  guint drawn, step;
} Badge;

static const char *const ROLES[] = {
    "neutral", "ink",     "wall",    "prize",   "chosen",  "danger",  "safe",    "focus",
    "solo",    "player1", "player2", "player3", "player4", "player5", "player6", "player7",
    "player8", "region1", "region2", "region3", "region4", NULL};
G_STATIC_ASSERT(G_N_ELEMENTS(ROLES) == PLY_N_ROLES + 1);

static gboolean read_numbers(PlyPart part, guint count, double *numbers) {
  static const char *const forms[] = {"[x, y]", "[x, y, value]", "[x, y, width, height]"};
  gboolean is_right = ply_json_count(part.json) == count;
  for (guint i = 0; i < count; i++) {
    numbers[i] = ply_json_number(ply_json_item(part.json, i));
    is_right = is_right && !isnan(numbers[i]);
  }
  return is_right ||
         ply_part_drop(part, _("Write it as numbers, like this: %s."), forms[count - 2]);
}

static double rim_of(const PlyState *state, int side) {
  return state->game->is_grid ? 1 : COURT_RIM * side;
}

/* A grid's places are its cells. A court's are its points, those on the far edges too. A search
 * often looks one step past the edge, so that much is drawn. */
static gboolean check_place(const PlyState *state, PlyPart part, double x, double y) {
  int last_x = state->width - state->game->is_grid, last_y = state->height - state->game->is_grid;
  double rim_x = rim_of(state, state->width), rim_y = rim_of(state, state->height);
  if (x >= -rim_x && y >= -rim_y && x <= last_x + rim_x && y <= last_y + rim_y)
    return TRUE;
  char across[G_ASCII_DTOSTR_BUF_SIZE], down[G_ASCII_DTOSTR_BUF_SIZE];
  return ply_part_drop(part,
                       _("%s,%s is far off the board. Keep x from 0 to %d, and y from 0 to %d."),
                       g_ascii_formatd(across, sizeof across, "%g", x),
                       g_ascii_formatd(down, sizeof down, "%g", y), last_x, last_y);
}

gboolean ply_reply_cell(PlyReply *reply, PlyPart part, guint count, double *numbers) {
  if (!reply->state->game->is_grid)
    return ply_part_drop(part, _("This game has no cells. Draw zones, paths and labels."));
  if (!read_numbers(part, count, numbers))
    return FALSE;
  if (numbers[0] != floor(numbers[0]) || numbers[1] != floor(numbers[1]))
    return ply_part_drop(part, _("A cell’s x and y must be whole numbers."));
  return check_place(reply->state, part, numbers[0], numbers[1]);
}

static gboolean read_point(const PlyState *state, PlyPart part, PlyPoint *point) {
  double place[2], centre = state->game->is_grid ? 0.5 : 0;
  if (!read_numbers(part, 2, place) || !check_place(state, part, place[0], place[1]))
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

/* Those of the cells listed that are right, `count` doubles each. */
static GArray *read_cells(Drawing *drawing, guint count) {
  GArray *cells = g_array_new(FALSE, FALSE, sizeof(double));
  double cell[3];
  for (guint i = 0, length = ply_part_count(drawing->geometry); i < length; i++)
    if (ply_reply_cell(drawing->reply, ply_part_item(&drawing->geometry, i), count, cell))
      g_array_append_vals(cells, cell, count);
  return cells;
}

static void put_cells(Drawing *drawing, const GArray *cells) {
  for (guint i = 0; i < cells->len; i += 2)
    put(drawing, PLY_SHAPE_CELL, g_array_index(cells, double, i),
        g_array_index(cells, double, i + 1));
}

static void draw_cells(Drawing *drawing) {
  g_autoptr(GArray) cells = read_cells(drawing, 2);
  put_cells(drawing, cells);
}

/* FALSE if these very cells have not been drawn on this layer before. Either way, gives their
 * rank among regions. */
static gboolean find_region(Drawing *drawing, const GArray *cells, guint *rank) {
  PlyReply *reply = drawing->reply;
  *rank = reply->regions->len;
  if (*rank == MAX_KNOWN_REGIONS || !reply->state->game->is_grid)
    return FALSE;
  gsize width = (gsize)reply->state->width + 2, area = width * ((gsize)reply->state->height + 2);
  GByteArray *key = g_byte_array_new_take(g_malloc0(area), area);
  for (guint i = 0; i < cells->len; i += 2)
    key->data[(gsize)(g_array_index(cells, double, i + 1) + 1) * width +
              (gsize)(g_array_index(cells, double, i) + 1)] = 1;
  g_byte_array_append(key, (const guint8 *)drawing->layer.id, (guint)strlen(drawing->layer.id));
  g_autoptr(GBytes) region = g_byte_array_free_to_bytes(key);
  if (g_ptr_array_find_with_equal_func(reply->regions, region, g_bytes_equal, rank))
    return TRUE;
  g_ptr_array_add(reply->regions, g_steal_pointer(&region));
  return FALSE;
}

/* Options that share a region show one region, in one colour. */
static void draw_region(Drawing *drawing) {
  g_autoptr(GArray) cells = read_cells(drawing, 2);
  PlyMove move = ply_reply_move(drawing->reply, ply_part_member(&drawing->object, "option"));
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
    return;
  put_cells(drawing, cells);
  guint span[] = {drawing->first, cells->len / 2};
  g_array_append_vals(drawing->reply->tinted, span, G_N_ELEMENTS(span));
}

void ply_reply_colour_choice(PlyReply *reply) {
  if (reply->picks_colours)
    return;
  PlyRole former = ply_decision_colour_choice(reply->decision);
  for (guint i = 0; i < reply->tinted->len; i += 2)
    ply_trace_swap_roles(reply->trace, g_array_index(reply->tinted, guint, i),
                         g_array_index(reply->tinted, guint, i + 1), former, PLY_ROLE_REGION);
}

/* The scale spans the finite values, so that one unreachable cell does not flatten it. */
static void draw_heat(Drawing *drawing) {
  g_autoptr(GArray) cells = read_cells(drawing, 3);
  double low = INFINITY, high = -INFINITY;
  for (guint i = 2; i < cells->len; i += 3) {
    double half = g_array_index(cells, double, i) / 2; /* so that no span overflows */
    low = isfinite(half) ? fmin(low, half) : low;
    high = isfinite(half) ? fmax(high, half) : high;
  }
  gboolean has_numbers = ply_json_is_true(ply_json_member(drawing->object.json, "numbers"));
  for (guint i = 0; i < cells->len; i += 3) {
    const double *cell = &g_array_index(cells, double, i);
    double share = high > low ? (cell[2] / 2 - low) / (high - low) : cell[2] > -INFINITY;
    drawing->shape.strength = (float)(0.1 + 0.9 * CLAMP(share, 0, 1));
    drawing->shape.text = NULL;
    put(drawing, PLY_SHAPE_CELL, cell[0], cell[1]);
    if (has_numbers && drawing->reply->trace) {
      g_autofree char *number = ply_text_score(cell[2]);
      drawing->shape.text = number;
      put(drawing, PLY_SHAPE_NUMBER, cell[0], cell[1]);
    }
  }
}

static void put_line(Drawing *drawing, const PlyPoint *points, guint count) {
  drawing->shape.points = points;
  drawing->shape.n_points = count;
  if (count > 1)
    put(drawing, PLY_SHAPE_PATH, 0, 0);
}

/* The line breaks at a point that is left out, since joining its neighbours would mislead. */
static void draw_path(Drawing *drawing) {
  guint length = ply_part_count(drawing->geometry), count = 0;
  g_autofree PlyPoint *points = g_new(PlyPoint, length);
  for (guint i = 0; i < length; i++) {
    if (read_point(drawing->reply->state, ply_part_item(&drawing->geometry, i), &points[count])) {
      count++;
    } else {
      put_line(drawing, points, count);
      count = 0;
    }
  }
  put_line(drawing, points, count);
}

/* It takes the place of one that an earlier step drew there, on the same layer. */
static void put_badge(Drawing *drawing, PlyPoint at) {
  PlyReply *reply = drawing->reply;
  put(drawing, PLY_SHAPE_BADGE, at.x, at.y);
  if (!reply->trace)
    return;
  char *place = g_strdup_printf("%a %a %s", at.x, at.y, drawing->layer.id);
  Badge badge = {drawing->first, ply_trace_count_steps(reply->trace)};
  const Badge *former = g_hash_table_lookup(reply->badges, place);
  if (former && former->step < badge.step)
    ply_trace_erase(reply->trace, former->drawn);
  g_hash_table_insert(reply->badges, place, g_memdup2(&badge, sizeof badge));
}

static void draw_label(Drawing *drawing) {
  const PlyState *state = drawing->reply->state;
  double value = ply_json_number(drawing->geometry.json);
  g_autofree char *number = isnan(value) ? NULL : ply_text_score(value);
  PlyPoint at;
  drawing->shape.text = number ? number : ply_reply_text(drawing->reply, drawing->geometry);
  if (!read_point(state, ply_part_member(&drawing->object, "at"), &at) || !drawing->shape.text)
    return;
  if (state->game->is_grid && g_utf8_strlen(drawing->shape.text, -1) <= 4)
    put(drawing, PLY_SHAPE_NUMBER, floorf(at.x), floorf(at.y));
  else
    put_badge(drawing, at);
}

/* One that overhangs the board is drawn as far as it lies on it. */
static void draw_zone(Drawing *drawing) {
  const PlyState *state = drawing->reply->state;
  double box[4];
  if (!read_numbers(drawing->geometry, 4, box) || box[2] == 0 || box[3] == 0)
    return;
  double left = fmax(box[0], 0), right = MIN(box[0] + box[2], state->width);
  double top = fmax(box[1], 0), bottom = MIN(box[1] + box[3], state->height);
  if (!(left < right && top < bottom)) {
    ply_part_drop(drawing->geometry, _("It covers none of the board, which is %d by %d."),
                  state->width, state->height);
    return;
  }
  drawing->shape.text = ply_reply_text(drawing->reply, ply_part_member(&drawing->object, "text"));
  drawing->shape.width = (float)(right - left);
  drawing->shape.height = (float)(bottom - top);
  put(drawing, PLY_SHAPE_ZONE, left, top);
}

static const struct {
  const char *name;
  void (*draw)(Drawing *drawing);
  PlyRole role;
} KINDS[] = {
    {"cells", draw_cells, PLY_ROLE_FOCUS}, {"region", draw_region, PLY_ROLE_REGION},
    {"heat", draw_heat, PLY_ROLE_REGION},  {"path", draw_path, PLY_ROLE_CHOSEN},
    {"label", draw_label, PLY_ROLE_INK},   {"zone", draw_zone, PLY_ROLE_NEUTRAL},
};

static void read_look(Drawing *drawing) {
  static const struct {
    const char *name;
    PlyStyle style;
  } styles[] = {{"solid", PLY_STYLE_SOLID},
                {"outline", PLY_STYLE_OUTLINE},
                {"hatched", PLY_STYLE_HATCHED},
                {"dashed", PLY_STYLE_DASHED},
                {"arrow", PLY_STYLE_ARROW}};
  for (gsize i = 0; i < G_N_ELEMENTS(styles); i++)
    if (ply_json_is_true(ply_json_member(drawing->object.json, styles[i].name)))
      drawing->shape.style |= styles[i].style;

  PlyPart part = ply_part_member(&drawing->object, "role");
  const char *name = ply_reply_text(drawing->reply, part);
  for (int role = 0; name && role < PLY_N_ROLES; role++) {
    if (g_ascii_strcasecmp(name, ROLES[role]) == 0) {
      drawing->shape.role = (guint8)role;
      drawing->has_role = TRUE;
    }
  }
  g_autoptr(GError) error = NULL;
  if (name && !drawing->has_role &&
      !ply_fail_unknown(&error, _("There is no role “%s”"), name, ROLES))
    ply_part_drop(part, "%s", error->message);
}

static gboolean read_layer(Drawing *drawing) {
  PlyReply *reply = drawing->reply;
  PlyLayer *layer = &drawing->layer;
  const char *label = ply_reply_text(reply, ply_part_member(&drawing->object, "layer"));
  layer->label = label ? label : drawing->geometry.name;
  layer->help = ply_reply_text(reply, ply_part_member(&reply->legends, layer->label));
  g_autofree char *id = g_strconcat("bot-", layer->label, NULL); /* never one of the game's */
  layer->id = g_string_chunk_insert_const(reply->texts, id);
  if (g_ptr_array_find(reply->layers, layer->id, NULL))
    return TRUE;
  if (reply->layers->len == PLY_MAX_REPLY_LAYERS)
    return ply_part_drop(drawing->object,
                         _("A reply may name %d layers at most. Put several shapes on one."),
                         PLY_MAX_REPLY_LAYERS);
  g_ptr_array_add(reply->layers, (gpointer)layer->id);
  return TRUE;
}

static void draw(PlyReply *reply, PlyPart object) {
  Drawing drawing = {reply, object, .first = G_MAXUINT, .shape.direction = PLY_NO_MOVE};
  for (gsize i = 0; i < G_N_ELEMENTS(KINDS); i++) {
    drawing.geometry = ply_part_member(&drawing.object, KINDS[i].name);
    if (!drawing.geometry.json)
      continue;
    drawing.shape.role = KINDS[i].role;
    read_look(&drawing);
    if (read_layer(&drawing))
      KINDS[i].draw(&drawing);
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
