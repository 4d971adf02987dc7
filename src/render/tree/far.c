#include "render/tree/far.h"

#define BAND 2
#define SKIP 6 /* bands */
#define MAX_SAMPLES 6
#define MAX_EXTRA 8

typedef enum {
  BAND_NODE = 1 << 0,
  BAND_PLAIN = 1 << 1,
  BAND_FATAL = 1 << 2,
  BAND_PRIZE = 1 << 3,
  BAND_REACHES = 1 << 4,
  BAND_OPEN = 1 << 5,  /* an edge leaves the node */
  BAND_TRUNK = 1 << 6, /* edges run up or down through the band, to the next level */
} BandFlags;
G_STATIC_ASSERT(BAND_TRUNK <= G_MAXUINT8);

typedef struct {
  const PlyPen *pen;
  const PlyDiagram *diagram;
  const PlyTransform *transform;
  int count;
  guint8 *flags;
} Bands;

/* For a row that is out of view, this is -1 or the count. */
static int band_of(const Bands *bands, double row) {
  double band = floor((ply_transform_y(bands->transform, row) - bands->transform->view.y) / BAND);
  return (int)CLAMP(band, -1, bands->count);
}

static double row_above(const Bands *bands, int band) {
  return ply_transform_row(bands->transform, bands->transform->view.y + band * BAND);
}

static void mark(Bands *bands, int first, int last, BandFlags flags) {
  for (int band = MAX(first, 0); band <= MIN(last, bands->count - 1); band++)
    bands->flags[band] |= flags;
}

/* Returns whether the slot has children in sight. */
static gboolean mark_trunk(Bands *bands, guint32 slot) {
  const PlyDiagram *diagram = bands->diagram;
  if (!ply_slot_is_open(diagram, slot) || !ply_slot_has_children(diagram, slot))
    return FALSE;
  guint32 first = diagram->slots[slot].first_child, end = diagram->slots[slot + 1].first_child;
  while (first < end && !ply_slot_has(diagram, first, PLY_SLOT_SHOWN))
    first++;
  if (first == end)
    return FALSE;
  mark(bands, band_of(bands, diagram->slots[first].row),
       band_of(bands, diagram->slots[end - 1].row), BAND_TRUNK);
  return TRUE;
}

/* Bands show as collisions only if the few nodes that are sampled from them all collide. */
static void mark_bands(Bands *bands, guint32 from, guint32 end, int first, int last) {
  const PlyDiagram *diagram = bands->diagram;
  guint32 slot = from;
  for (guint32 next = from + 1; next < MIN(end, from + MAX_SAMPLES); next++)
    if ((ply_slot_marks(diagram, slot) & PLY_NODE_FATAL) &&
        ply_slot_has(diagram, next, PLY_SLOT_SHOWN))
      slot = next;
  guint marks = ply_slot_marks(diagram, slot);
  gboolean is_open = mark_trunk(bands, slot);
  /* A pruned node is a gap, so that the work saved shows from afar. */
  guint bar = marks & PLY_NODE_PRUNED ? 0 : marks & PLY_NODE_FATAL ? BAND_FATAL : BAND_PLAIN;
  mark(bands, first, last, (is_open ? BAND_OPEN | BAND_TRUNK : 0) | BAND_NODE | bar);
  if (marks & PLY_NODE_PRIZE)
    mark(bands, first, first, BAND_PRIZE);
}

/* One highlighted node among thousands must still show, so these are not sampled. */
static void mark_highlights(Bands *bands, guint32 from, guint32 end) {
  const PlyDiagram *diagram = bands->diagram;
  for (guint32 slot = from; slot < end; slot++)
    if (ply_slot_has(diagram, slot, PLY_SLOT_REACHES) &&
        ply_slot_has(diagram, slot, PLY_SLOT_SHOWN)) {
      int band = band_of(bands, diagram->slots[slot].row);
      mark(bands, band, band, BAND_REACHES);
    }
}

/* Guesses from `density`, in slots a row, which slot lies SKIP bands further on. If the guess is
 * right, the bands between are evenly filled and need no search; if not, this is PLY_NO_SLOT. */
static guint32 skip_ahead(const Bands *bands, guint32 slot, guint32 end, int band, double density) {
  const PlyDiagram *diagram = bands->diagram;
  double target = (row_above(bands, band + SKIP) + row_above(bands, band + SKIP + 1)) / 2;
  double length = density * (target - diagram->slots[slot].row);
  if (length < SKIP * MAX_SAMPLES || length >= end - slot)
    return PLY_NO_SLOT;
  guint32 guess = slot + (guint32)length;
  gboolean is_right = ply_slot_has(diagram, guess, PLY_SLOT_SHOWN) &&
                      ABS(band_of(bands, diagram->slots[guess].row) - band - SKIP) <= 1;
  return is_right ? guess : PLY_NO_SLOT;
}

static void mark_level(Bands *bands, guint level) {
  const PlyDiagram *diagram = bands->diagram;
  guint32 first = diagram->levels[level].first, end = diagram->levels[level + 1].first;
  guint32 top = ply_slot_below(diagram, first, end, row_above(bands, 0)), slot = top;
  memset(bands->flags, 0, bands->count);

  /* The nodes just out of view, above and below, may have edges that cross it. */
  if (top > first && isfinite(diagram->slots[top - 1].row))
    mark_trunk(bands, ply_slot_below(diagram, first, top, diagram->slots[top - 1].row - 0.25));
  double density = 0;
  for (int band = -1; slot < end && band < bands->count;) {
    double row = diagram->slots[slot].row;
    band = band_of(bands, row);
    guint32 next = skip_ahead(bands, slot, end, band, density);
    int last = next == PLY_NO_SLOT ? band : band_of(bands, diagram->slots[next].row) - 1;
    if (next == PLY_NO_SLOT)
      next = ply_slot_below(diagram, slot, end, MAX(row, row_above(bands, band + 1)));
    mark_bands(bands, slot, next, band, last);
    density = next < end ? (next - slot) / (diagram->slots[next].row - row) : 0;
    slot = next;
  }
  if (diagram->has_highlight)
    mark_highlights(bands, top, slot);
}

/* Fills a rectangle for each run of bands with a flag, taller or shorter by `extra` pixels. */
static void fill_runs(const Bands *bands, BandFlags flag, double left, double right, int extra) {
  cairo_t *cr = bands->pen->cr;
  double x = round(left), width = MAX(round(right) - x, 1), top = floor(bands->transform->view.y);
  int above = extra / 2;
  for (int band = 0; band < bands->count; band++) {
    int first = band;
    while (band < bands->count && (bands->flags[band] & flag))
      band++;
    if (band > first)
      cairo_rectangle(cr, x, top + first * BAND - above, width, (band - first) * BAND + extra);
  }
  cairo_fill(cr);
}

/* A line for each band with a flag, but only a few for a long run, which would be a grey slab. */
static void draw_edges(const Bands *bands, BandFlags flag, double left, double right) {
  cairo_t *cr = bands->pen->cr;
  double x = round(left), width = MAX(round(right) - x, 1), top = floor(bands->transform->view.y);
  for (int band = 0, run = 0; band < bands->count; band++) {
    run = bands->flags[band] & flag ? run + 1 : 0;
    if (run % (2 * SKIP) == 1)
      cairo_rectangle(cr, x, top + band * BAND, width, 1);
  }
  cairo_fill(cr);
}

static void draw_level(const Bands *bands, guint level) {
  const PlyPen *pen = bands->pen;
  PlyBox box = ply_transform_box(bands->transform, level, 0);
  double right = box.x + box.width, elbow = ply_transform_elbow(bands->transform, level + 1);
  int extra = (int)CLAMP(box.height - BAND - 1, 0, MAX_EXTRA);

  ply_pen_use_tone(pen, PLY_TONE_RULE);
  draw_edges(bands, BAND_OPEN, right, elbow);
  fill_runs(bands, BAND_TRUNK, elbow, elbow, -1);
  if (level == 0)
    return;
  draw_edges(bands, BAND_NODE, ply_transform_elbow(bands->transform, level), box.x);
  ply_colour_use(pen->cr, ply_palette_tint(pen->theme, PLY_ROLE_DANGER, 1));
  fill_runs(bands, BAND_FATAL, box.x, box.x + 0.45 * box.width, extra);
  ply_colour_use(pen->cr, ply_colour_mix(ply_palette_tone(pen->theme, PLY_TONE_RULE),
                                         ply_palette_fill(pen->theme, PLY_ROLE_NEUTRAL), 0.4));
  fill_runs(bands, BAND_PLAIN, box.x, right, extra);
  ply_pen_use_fill(pen, PLY_ROLE_PRIZE);
  fill_runs(bands, BAND_PRIZE, right - 0.15 * box.width, right, extra + 1);
  ply_pen_use_fill(pen, PLY_HIGHLIGHT_ROLE);
  fill_runs(bands, BAND_REACHES, box.x - 2, right + 2, extra + 2);
}

void ply_diagram_draw_far(const PlyPen *pen, const PlyDiagram *diagram,
                          const PlyTransform *transform) {
  PlyTransform wider = *transform;
  wider.view.y -= MAX_EXTRA;
  int count = (int)MAX(ceil((transform->view.height + 2 * MAX_EXTRA) / BAND), 1);
  g_autofree guint8 *flags = g_malloc(count);
  Bands bands = {pen, diagram, &wider, count, flags};
  for (guint level = 0; level < diagram->n_shown_levels; level++)
    if (ply_transform_sees_level(transform, level)) {
      mark_level(&bands, level);
      draw_level(&bands, level);
    }
}
