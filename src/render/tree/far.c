/* The tree from afar. Each level is cut into bands two pixels high, and a search finds one node to
 * stand for each band, so the work follows the picture's height whatever the tree's size. Only
 * rectangles on whole pixels are drawn, which cairo fills many times faster than curves. */
#include "render/tree/slots.h"

#define BAND 2
#define LEAP 6 /* bands */
#define MAX_SAMPLES 6
#define MAX_SWELL 8

typedef enum {
  BAND_NODE = 1 << 0,
  BAND_PLAIN = 1 << 1,
  BAND_FATAL = 1 << 2,
  BAND_PRIZE = 1 << 3,
  BAND_REACHES = 1 << 4,
  BAND_OPEN = 1 << 5,  /* an edge leaves the node */
  BAND_SPINE = 1 << 6, /* edges run up or down through the band, to the next level */
} BandFlags;

typedef struct {
  const PlyPen *pen;
  const PlyDiagram *diagram;
  const PlyLens *lens;
  int n_bands;
  guint8 *bands;
} Survey;

/* Just off either end, for a row that is out of view. */
static int band_of(const Survey *survey, double row) {
  double band = floor((ply_lens_y(survey->lens, row) - survey->lens->view.y) / BAND);
  return (int)CLAMP(band, -1, survey->n_bands);
}

static double row_above(const Survey *survey, int band) {
  return ply_lens_row(survey->lens, survey->lens->view.y + band * BAND);
}

static void mark(Survey *survey, int first, int last, BandFlags flags) {
  for (int band = MAX(first, 0); band <= MIN(last, survey->n_bands - 1); band++)
    survey->bands[band] |= flags;
}

/* Returns whether the slot has children in sight. */
static gboolean mark_spine(Survey *survey, guint32 slot) {
  const PlyDiagram *diagram = survey->diagram;
  if (!ply_slot_is_open(diagram, slot) || !ply_slot_has_children(diagram, slot))
    return FALSE;
  guint32 first = diagram->slots[slot].first_child, end = diagram->slots[slot + 1].first_child;
  while (first < end && !ply_slot_has(diagram, first, PLY_SLOT_SHOWN))
    first++;
  if (first == end)
    return FALSE;
  mark(survey, band_of(survey, diagram->slots[first].row),
       band_of(survey, diagram->slots[end - 1].row), BAND_SPINE);
  return TRUE;
}

/* Bands show as collisions only if the few nodes that are sampled from them all collide. */
static void mark_bands(Survey *survey, guint32 from, guint32 end, int first, int last) {
  const PlyDiagram *diagram = survey->diagram;
  guint32 slot = from;
  for (guint32 next = from + 1; next < MIN(end, from + MAX_SAMPLES); next++)
    if ((ply_slot_marks(diagram, slot) & PLY_NODE_FATAL) &&
        ply_slot_has(diagram, next, PLY_SLOT_SHOWN))
      slot = next;
  guint marks = ply_slot_marks(diagram, slot);
  gboolean is_open = mark_spine(survey, slot);
  /* A pruned node is a gap, so that the work saved shows from afar. */
  guint bar = marks & PLY_NODE_PRUNED ? 0 : marks & PLY_NODE_FATAL ? BAND_FATAL : BAND_PLAIN;
  mark(survey, first, last, (is_open ? BAND_OPEN | BAND_SPINE : 0) | BAND_NODE | bar);
  if (marks & PLY_NODE_PRIZE)
    mark(survey, first, first, BAND_PRIZE);
}

/* One highlighted node among thousands must still show, so these are not sampled. */
static void mark_highlights(Survey *survey, guint32 from, guint32 end) {
  const PlyDiagram *diagram = survey->diagram;
  for (guint32 slot = from; slot < end; slot++)
    if (ply_slot_has(diagram, slot, PLY_SLOT_REACHES) &&
        ply_slot_has(diagram, slot, PLY_SLOT_SHOWN)) {
      int band = band_of(survey, diagram->slots[slot].row);
      mark(survey, band, band, BAND_REACHES);
    }
}

/* Guesses from `density`, in slots a row, which slot lies some bands further on. If the guess is
 * right, the bands between are an even crowd and need no search; if not, this is PLY_NO_SLOT. */
static guint32 leap(const Survey *survey, guint32 slot, guint32 end, int band, double density) {
  const PlyDiagram *diagram = survey->diagram;
  double target = (row_above(survey, band + LEAP) + row_above(survey, band + LEAP + 1)) / 2;
  double length = density * (target - diagram->slots[slot].row);
  if (length < LEAP * MAX_SAMPLES || length >= end - slot)
    return PLY_NO_SLOT;
  guint32 guess = slot + (guint32)length;
  gboolean is_right = ply_slot_has(diagram, guess, PLY_SLOT_SHOWN) &&
                      ABS(band_of(survey, diagram->slots[guess].row) - band - LEAP) <= 1;
  return is_right ? guess : PLY_NO_SLOT;
}

static void survey_level(Survey *survey, guint level) {
  const PlyDiagram *diagram = survey->diagram;
  guint32 first = diagram->levels[level].first, end = diagram->levels[level + 1].first;
  guint32 top = ply_slot_below(diagram, first, end, row_above(survey, 0)), slot = top;
  memset(survey->bands, 0, survey->n_bands);

  /* The nodes just out of view, above and below, may have edges that cross it. */
  if (top > first && isfinite(diagram->slots[top - 1].row))
    mark_spine(survey, ply_slot_below(diagram, first, top, diagram->slots[top - 1].row - 0.25));
  double density = 0;
  for (int band = -1; slot < end && band < survey->n_bands;) {
    double row = diagram->slots[slot].row;
    band = band_of(survey, row);
    guint32 next = leap(survey, slot, end, band, density);
    int last = next == PLY_NO_SLOT ? band : band_of(survey, diagram->slots[next].row) - 1;
    if (next == PLY_NO_SLOT)
      next = ply_slot_below(diagram, slot, end, MAX(row, row_above(survey, band + 1)));
    mark_bands(survey, slot, next, band, last);
    density = next < end ? (next - slot) / (diagram->slots[next].row - row) : 0;
    slot = next;
  }
  if (diagram->has_highlight)
    mark_highlights(survey, top, slot);
}

/* Fills a rectangle for each run of bands with a flag, taller or shorter by `swell` pixels. */
static void fill_runs(const Survey *survey, BandFlags flag, double left, double right, int swell) {
  cairo_t *cr = survey->pen->cr;
  double x = round(left), width = MAX(round(right) - x, 1), top = floor(survey->lens->view.y);
  int above = swell / 2;
  for (int band = 0; band < survey->n_bands; band++) {
    int first = band;
    while (band < survey->n_bands && (survey->bands[band] & flag))
      band++;
    if (band > first)
      cairo_rectangle(cr, x, top + first * BAND - above, width, (band - first) * BAND + swell);
  }
  cairo_fill(cr);
}

/* A line for each band with a flag, but only a few for a long run, which would be a grey slab. */
static void rule_edges(const Survey *survey, BandFlags flag, double left, double right) {
  cairo_t *cr = survey->pen->cr;
  double x = round(left), width = MAX(round(right) - x, 1), top = floor(survey->lens->view.y);
  for (int band = 0, run = 0; band < survey->n_bands; band++) {
    run = survey->bands[band] & flag ? run + 1 : 0;
    if (run % (2 * LEAP) == 1)
      cairo_rectangle(cr, x, top + band * BAND, width, 1);
  }
  cairo_fill(cr);
}

static void draw_level(const Survey *survey, guint level) {
  const PlyPen *pen = survey->pen;
  PlyBox box = ply_lens_box(survey->lens, level, 0);
  double right = box.x + box.width, elbow = ply_lens_elbow(survey->lens, level + 1);
  int swell = (int)CLAMP(box.height - BAND - 1, 0, MAX_SWELL);

  ply_pen_use_tone(pen, PLY_TONE_RULE);
  rule_edges(survey, BAND_OPEN, right, elbow);
  fill_runs(survey, BAND_SPINE, elbow, elbow, -1);
  if (level == 0)
    return;
  rule_edges(survey, BAND_NODE, ply_lens_elbow(survey->lens, level), box.x);
  ply_colour_use(pen->cr, ply_palette_tint(pen->theme, PLY_ROLE_DANGER, 1));
  fill_runs(survey, BAND_FATAL, box.x, box.x + 0.45 * box.width, swell);
  ply_colour_use(pen->cr, ply_colour_mix(ply_palette_tone(pen->theme, PLY_TONE_RULE),
                                         ply_palette_fill(pen->theme, PLY_ROLE_NEUTRAL), 0.4));
  fill_runs(survey, BAND_PLAIN, box.x, right, swell);
  ply_pen_use_fill(pen, PLY_ROLE_PRIZE);
  fill_runs(survey, BAND_PRIZE, right - 0.15 * box.width, right, swell + 1);
  ply_pen_use_fill(pen, PLY_HIGHLIGHT_ROLE);
  fill_runs(survey, BAND_REACHES, box.x - 2, right + 2, swell + 2);
}

void ply_diagram_draw_far(const PlyPen *pen, const PlyDiagram *diagram, const PlyLens *lens) {
  PlyLens wider = *lens;
  wider.view.y -= MAX_SWELL;
  int n_bands = (int)MAX(ceil((lens->view.height + 2 * MAX_SWELL) / BAND), 1);
  g_autofree guint8 *bands = g_malloc(n_bands);
  Survey survey = {pen, diagram, &wider, n_bands, bands};
  for (guint level = 0; level < diagram->n_shown_levels; level++)
    if (ply_lens_sees_level(lens, level)) {
      survey_level(&survey, level);
      draw_level(&survey, level);
    }
}
