/* The tree as a profile: width is work, and colour is score. The plot is cut into columns, and a
 * node is drawn only if it holds the middle of one. So the cost follows the picture's size, and the
 * smallest nodes are a fair sample. */
#include "base/text.h"
#include "render/tree/profile-layout.h"
#include "render/tree/style.h"
#include "render/tree/text.h"

/* Columns are 2 pixels wide, or as much more as it takes to have no more than this. */
#define MAX_COLUMNS 640
#define LEAST_MARK_WIDTH 4.0
#define TYPE_SIZE 12.0
#define SMALL_TYPE_SIZE 11.0
/* The colours from the lowest score to the highest. The middle one is an even game. */
#define N_SHADES 17

typedef struct {
  PlyPen *pen;
  const PlyDiagram *diagram;
  PlyProfile profile;
  double column;
  PlyColour shades[N_SHADES];
} Plot;

/* Against an opponent, each side's good scores wear its colour. */
static void mix_shades(Plot *plot) {
  const PlyDiagram *diagram = plot->diagram;
  PlyTheme theme = plot->pen->theme;
  gboolean has_sides = diagram->has_opponent && theme != PLY_THEME_PRINT;
  guint rival = 1;
  while (has_sides && !diagram->levels[rival].is_opponents)
    rival++;
  for (int i = 0; i < N_SHADES; i++) {
    double share = has_sides ? 2.0 * i / (N_SHADES - 1) - 1 : (i + 1.0) / N_SHADES;
    PlyRole role = ply_slot_role(diagram, share < 0 ? diagram->levels[rival].first : 0);
    PlyColour tint = ply_palette_tint(theme, role, fabs(share));
    plot->shades[i] =
        share == 0 ? ply_palette_tint(theme, PLY_ROLE_NEUTRAL, 0.1)
                   : ply_colour_mix(tint, ply_palette_fill(theme, role), 0.45 * share * share);
  }
}

/* From 0 to 1. Against an opponent 0 is the middle, unless the scores look like rates of winning.
 */
static double share_of(const PlyDiagram *diagram, double score) {
  double low = diagram->low, high = diagram->high;
  if (diagram->has_opponent && (low < 0 || high > 1))
    return score == 0
               ? 0.5
               : 0.5 + copysign(MAX(fabs(score) / MAX(fabs(high), fabs(low)), 0.13), score) / 2;
  return high > low ? (score - low) / (high - low) : score < low ? 0 : score > high ? 1 : 0.5;
}

static PlyColour shade_of(const Plot *plot, double score) {
  double share = share_of(plot->diagram, score);
  return plot->shades[lround(CLAMP(share, 0, 1) * (N_SHADES - 1))];
}

static PlyColour own_colour(const Plot *plot, guint32 slot) {
  const PlyDiagram *diagram = plot->diagram;
  PlyTheme theme = plot->pen->theme;
  guint marks = ply_slot_marks(diagram, slot);
  double score = ply_slot_score(diagram, slot);
  if (marks & PLY_NODE_BEST)
    return ply_palette_fill(theme, PLY_ROLE_CHOSEN);
  if (ply_slot_has(diagram, slot, PLY_SLOT_COMPARED))
    return ply_palette_fill(theme, PLY_RIVAL_ROLE);
  if (marks & (PLY_NODE_FATAL | PLY_NODE_DEAD_END) && (!diagram->has_opponent || isnan(score)))
    return ply_palette_tint(theme, PLY_ROLE_DANGER, marks & PLY_NODE_FATAL ? 0.7 : 0.3);
  if (ply_diagram_has_playouts(diagram) &&
      ply_slot_node(diagram, slot)->seat != diagram->tree->seat)
    score = 1 - score;
  return isnan(score) ? ply_palette_tone(theme, PLY_TONE_BOARD) : shade_of(plot, score);
}

/* While some nodes are found, the others fade. */
static PlyColour colour_of(const Plot *plot, guint32 slot) {
  PlyColour colour = own_colour(plot, slot);
  if (!plot->diagram->has_found)
    return colour;
  if (ply_slot_has(plot->diagram, slot, PLY_SLOT_FOUND))
    return ply_palette_fill(plot->pen->theme, PLY_ROLE_INK);
  return ply_colour_mix(colour, ply_palette_tone(plot->pen->theme, PLY_TONE_PAPER), 0.55);
}

static char *count_nodes(guint32 work) {
  return g_strdup_printf(ngettext("%'u node", "%'u nodes", work), work);
}

/* All that can be said of it, from the most telling to the least. */
static GPtrArray *list_words(const PlyDiagram *diagram, guint32 slot, gboolean is_wide) {
  GPtrArray *words = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  g_ptr_array_add(words, ply_slot_label(diagram, slot));
  if (!is_wide)
    return words;
  char *values = ply_slot_values_text(diagram, slot, "  ");
  if (!diagram->moment && diagram->slots[slot].work > 1)
    g_ptr_array_add(words, count_nodes(diagram->slots[slot].work));
  if (values)
    g_ptr_array_add(words, values);
  if (ply_slot_note(diagram, slot))
    g_ptr_array_add(words, g_strdup(ply_slot_note(diagram, slot)));
  return words;
}

static gboolean show_if_it_fits(const Plot *plot, const char *text, PlyBox box, gboolean is_bold) {
  PlyTextStyle type = {TYPE_SIZE * plot->profile.scale, is_bold, .max_lines = -1,
                       .alignment = PANGO_ALIGN_CENTER};
  PlyBox size = ply_pen_set(plot->pen, text, type);
  if (size.width > box.width - 3 || size.height > box.height + 2)
    return FALSE;
  ply_pen_show(plot->pen, box.x + box.width / 2, box.y + box.height / 2, 0.5, 0.5);
  return TRUE;
}

/* The first word has a line to itself; if it is the only one, its move has. */
static char *on_two_lines(const GPtrArray *words) {
  g_autofree char *rest = g_strjoinv("   ", (char **)words->pdata + 1);
  if (*rest != '\0')
    return g_strconcat(words->pdata[0], "\n", rest, NULL);
  GString *label = g_string_new(words->pdata[0]);
  g_string_replace(label, " ", "\n", 1);
  return g_string_free(label, FALSE);
}

/* As much as fits, down to the move alone. */
static void draw_label(const Plot *plot, guint32 slot, PlyBox box, PlyColour ground) {
  double scale = plot->profile.scale;
  gboolean is_bold = (ply_slot_marks(plot->diagram, slot) & PLY_NODE_BEST) != 0;
  g_autoptr(GPtrArray) words = list_words(plot->diagram, slot, box.width > 48 * scale);
  ply_colour_use(plot->pen->cr, ply_colour_on(ground));
  for (; words->len > 0; g_ptr_array_set_size(words, (int)words->len - 1)) {
    g_autofree char *line = g_strjoinv("   ", (char **)words->pdata);
    g_autofree char *lines = box.height > 30 * scale ? on_two_lines(words) : NULL;
    if (show_if_it_fits(plot, line, box, is_bold) ||
        (lines && show_if_it_fits(plot, lines, box, is_bold)))
      return;
  }
  show_if_it_fits(plot, ply_move_arrow(ply_slot_node(plot->diagram, slot)->move), box, is_bold);
}

static void fill_box(const Plot *plot, PlyBox box, PlyColour colour) {
  ply_colour_use(plot->pen->cr, colour);
  cairo_rectangle(plot->pen->cr, box.x, box.y, box.width, box.height);
  ply_ink_fill(plot->pen->cr);
}

static double snap(const Plot *plot, double x) {
  return plot->column * round(x / plot->column);
}

static PlyBox box_at(const Plot *plot, double left, double width, guint row) {
  const PlyProfile *profile = &plot->profile;
  width = snap(plot, left + width) - snap(plot, left);
  return (PlyBox){snap(plot, left), profile->plot.y + row * profile->row_height,
                  width - (width >= MAX(6, 2 * plot->column)), profile->row_height - 1};
}

/* One node among thousands must still show if it was found. */
static void draw_first_found(const Plot *plot, guint32 slot, double left, guint row) {
  const PlyDiagram *diagram = plot->diagram;
  if (row == plot->profile.n_rows)
    return;
  if (ply_slot_has(diagram, slot, PLY_SLOT_FOUND))
    fill_box(plot, box_at(plot, left - plot->column, plot->column, row), colour_of(plot, slot));
  PLY_FOR_ALL_CHILDREN (child, diagram, slot) {
    if (ply_slot_has(diagram, child, PLY_SLOT_FOUND | PLY_SLOT_FOUND_BELOW)) {
      draw_first_found(plot, child, left, row + 1);
      break;
    }
  }
}

static void draw_children(const Plot *plot, guint32 slot, double left, guint row) {
  const PlyDiagram *diagram = plot->diagram;
  left = ply_profile_indent(&plot->profile, left);
  PLY_FOR_ALL_CHILDREN (child, diagram, slot) {
    double width = ply_profile_width(&plot->profile, child);
    PlyBox box = box_at(plot, left, width, row);
    if (box.width > 0 && ply_profile_shows(diagram, child)) {
      PlyColour colour = colour_of(plot, child);
      fill_box(plot, box, colour);
      if (box.width >= 15 * plot->profile.scale)
        draw_label(plot, child, box, colour);
      if (row + 1 < plot->profile.n_rows)
        draw_children(plot, child, left, row + 1);
    } else if (ply_slot_has(diagram, child, PLY_SLOT_FOUND | PLY_SLOT_FOUND_BELOW)) {
      draw_first_found(plot, child, left, row);
    }
    left += width;
  }
}

/* Of the nodes that are narrower than a mark, it marks one line in each such width, from `free_x`.
 */
static void draw_alarms(const Plot *plot, guint32 slot, double left, guint row, double *free_x) {
  const PlyProfile *profile = &plot->profile;
  double radius = MIN(6.5 * profile->scale, profile->row_height / 2);
  left = ply_profile_indent(profile, left);
  PLY_FOR_ALL_CHILDREN (child, plot->diagram, slot) {
    double width = ply_profile_width(profile, child);
    PlyAlarm alarm = ply_slot_alarm(plot->diagram, child);
    gboolean is_narrow = width < 2.5 * radius, is_last = row + 1 >= profile->n_rows;
    if (alarm != PLY_ALARM_NONE && (!is_narrow || left >= *free_x)) {
      ply_node_draw_alarm(plot->pen, alarm, is_last, left + MIN(width / 2, 1.3 * radius),
                          profile->plot.y + row * profile->row_height + radius, radius);
      if (!is_last)
        draw_alarms(plot, child, left, row + 1, free_x);
      *free_x = is_narrow ? left + 2.5 * radius : *free_x;
    }
    left += width;
  }
}

static void draw_all_alarms(const Plot *plot) {
  const PlyProfile *profile = &plot->profile;
  PlyBox crumb = profile->crumbs[profile->n_crumbs - 1].box;
  double free_x = -INFINITY;
  ply_node_draw_alarm(plot->pen, ply_slot_alarm(plot->diagram, profile->top), FALSE,
                      crumb.x + crumb.width, crumb.y + 3 * profile->scale, 6.5 * profile->scale);
  draw_alarms(plot, profile->top, profile->plot.x - profile->unit / 2, 0, &free_x);
}

static PlyBox widen(PlyBox box) {
  double width = MAX(box.width, LEAST_MARK_WIDTH);
  return (PlyBox){round(box.x + (box.width - width) / 2), box.y, round(width), box.height - 1};
}

/* The best line shows all the way down, however thin it gets. */
static void draw_best_line(const Plot *plot, const PlyCamera *camera) {
  const PlyDiagram *diagram = plot->diagram;
  guint32 slot = plot->profile.top;
  PlyBox box;
  while ((slot = ply_slot_best_child(diagram, slot)) != PLY_NO_SLOT &&
         (ply_slot_marks(diagram, slot) & PLY_NODE_BEST) &&
         ply_profile_locate(diagram, camera, slot, &box))
    if (box.width < LEAST_MARK_WIDTH)
      fill_box(plot, widen(box), colour_of(plot, slot));
}

static void draw_ring(const Plot *plot, const PlyCamera *camera, guint32 node, PlyRole role) {
  guint32 slot = ply_slot_of(plot->diagram, node);
  PlyBox box;
  if (slot == PLY_NO_SLOT || !ply_profile_locate(plot->diagram, camera, slot, &box))
    return;
  ply_path_rounded(plot->pen->cr, widen(box), 3);
  ply_pen_use_tone(plot->pen, PLY_TONE_PAPER);
  cairo_set_line_width(plot->pen->cr, 4.5 * plot->profile.scale);
  ply_ink_stroke_preserve(plot->pen->cr);
  ply_pen_use_fill(plot->pen, role);
  ply_path_stroke(plot->pen->cr, 2.2 * plot->profile.scale);
}

/* Returns its width. */
static double show_small(const Plot *plot, const char *text, double x, double y, double x_share) {
  PlyBox size =
      ply_pen_set(plot->pen, text, (PlyTextStyle){.size = SMALL_TYPE_SIZE * plot->profile.scale});
  ply_pen_use_tone(plot->pen, PLY_TONE_MUTED);
  ply_pen_show(plot->pen, x, y, x_share, 0.5);
  return size.width;
}

static void draw_level_names(const Plot *plot) {
  const PlyProfile *profile = &plot->profile;
  for (guint row = 0; row < MIN(profile->n_rows, profile->n_levels); row++) {
    guint level = profile->top_level + 1 + row;
    const char *side = ply_side_name(ply_level_side(plot->diagram, level));
    g_autofree char *name =
        g_strdup_printf("+%u %s", plot->diagram->levels[level].tick, side ? side : "");
    show_small(plot, name, 8 * profile->scale, profile->plot.y + (row + 0.5) * profile->row_height,
               0);
  }
}

static void draw_crumbs(const Plot *plot) {
  const PlyProfile *profile = &plot->profile;
  PlyPen *pen = plot->pen;
  PlyBox box = {0};
  for (int i = 0; i < profile->n_crumbs; i++) {
    guint32 slot = profile->crumbs[i].slot;
    PlyColour fill = i == 0 ? ply_palette_tone(pen->theme, PLY_TONE_BOARD)
                            : ply_palette_fill(pen->theme, ply_slot_role(plot->diagram, slot));
    box = profile->crumbs[i].box;
    if (i > 0)
      show_small(plot, i == 1 && profile->skips_crumbs ? "…" : "›", box.x - 6.5 * profile->scale,
                 box.y + box.height / 2, 0.5);
    ply_path_rounded(pen->cr, box, 6 * profile->scale);
    ply_colour_use(pen->cr, fill);
    ply_ink_fill(pen->cr);
    ply_colour_use(pen->cr, ply_colour_on(fill));
    show_if_it_fits(plot,
                    i == 0 ? _("Root") : ply_move_arrow(ply_slot_node(plot->diagram, slot)->move),
                    box, TRUE);
  }
}

/* After the crumbs: the top's score, and its share of the work. */
static void draw_summary(const Plot *plot) {
  const PlyProfile *profile = &plot->profile;
  const PlyDiagram *diagram = plot->diagram;
  PlyBox last = profile->crumbs[profile->n_crumbs - 1].box;
  double x = last.x + last.width + 9 * profile->scale;
  g_autofree char *score = ply_slot_score_text(diagram, profile->top);
  g_autofree char *share =
      ply_text_score(100.0 * diagram->slots[profile->top].work / (diagram->slots[0].work - 1));
  g_autoptr(GString) text = g_string_new(NULL);
  if (score)
    g_string_printf(text, _("Score: %s."), score);
  if (profile->top != 0 && !diagram->moment)
    g_string_append_printf(g_string_append(text, score ? " " : ""), _("%s%% of the work."), share);
  ply_pen_set(plot->pen, text->str,
              (PlyTextStyle){.size = TYPE_SIZE * profile->scale,
                             .room = MAX(profile->plot.x + profile->plot.width - x, 1)});
  ply_pen_use_text(plot->pen, PLY_ROLE_INK);
  ply_pen_show(plot->pen, x, last.y + last.height / 2, 0, 0.5);
}

/* The scale of colours, from `x` leftwards. Returns where it begins. */
static double draw_scale(const Plot *plot, double x, double y) {
  const PlyDiagram *diagram = plot->diagram;
  double scale = plot->profile.scale, step = round(4 * scale);
  g_autofree char *high = ply_text_typeset(ply_text_score_beside(diagram->high, diagram->low));
  g_autofree char *low = ply_text_typeset(ply_text_score_beside(diagram->low, diagram->high));
  x = round(x - show_small(plot, high, x, y, 1) - 4);
  for (int i = N_SHADES - 1; i >= 0; i--) {
    double score = diagram->low + (double)(diagram->high - diagram->low) * i / (N_SHADES - 1);
    x -= step;
    fill_box(plot, (PlyBox){x, round(y - 5 * scale), step, round(10 * scale)},
             shade_of(plot, score));
  }
  return x - 4 - show_small(plot, low, x - 4, y, 1);
}

static void draw_footer(const Plot *plot) {
  const PlyProfile *profile = &plot->profile;
  double y = profile->plot.y + profile->plot.height + 13 * profile->scale;
  double left = 8 * profile->scale, right = profile->plot.x + profile->plot.width;
  guint hidden = profile->n_levels - MIN(profile->n_rows, profile->n_levels);
  g_autofree char *more = g_strdup_printf(
      ngettext("%u more level lies below", "%u more levels lie below", hidden), hidden);
  if (plot->diagram->high > plot->diagram->low)
    right = draw_scale(plot, right, y) - 8;
  ply_pen_set(
      plot->pen, hidden > 0 ? more : _("Width is work, colour is score"),
      (PlyTextStyle){.size = SMALL_TYPE_SIZE * profile->scale, .room = MAX(right - left, 1)});
  ply_pen_use_tone(plot->pen, PLY_TONE_MUTED);
  ply_pen_show(plot->pen, left, y, 0, 0.5);
}

static void draw(PlyPen *pen, const PlyDiagram *diagram, const PlyCamera *camera) {
  Plot plot = {pen, diagram, ply_profile_lay_out(diagram, camera)};
  plot.column = MAX(ceil(plot.profile.plot.width / MAX_COLUMNS), 2);
  mix_shades(&plot);
  draw_crumbs(&plot);
  draw_summary(&plot);
  draw_level_names(&plot);
  draw_children(&plot, plot.profile.top, plot.profile.plot.x - plot.profile.unit / 2, 0);
  draw_best_line(&plot, camera);
  draw_footer(&plot);
  draw_ring(&plot, camera, diagram->selected, PLY_ROLE_INK);
  draw_ring(&plot, camera, diagram->current, PLY_ROLE_FOCUS);
  draw_all_alarms(&plot);
}

static PlyBox extent(const PlyDiagram *diagram, const PlyCamera *camera) {
  return (PlyBox){0, 0, camera->width, camera->height};
}

const PlyFormClass ply_profile_form = {extent, ply_profile_locate, ply_profile_hit, draw};
