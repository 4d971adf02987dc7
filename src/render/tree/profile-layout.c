#include "render/tree/profile-layout.h"

#include "render/tree/text.h"

/* In units of type. */
#define MARGIN 8.0
#define CRUMB_HEIGHT 22.0
#define CRUMB_WIDTH 26.0
#define ROOT_CRUMB_WIDTH 56.0
#define CRUMB_GAP 13.0
#define SUMMARY_WIDTH 150.0
#define HEADER_HEIGHT 32.0
#define FOOTER_HEIGHT 26.0
#define LEAST_ROW_HEIGHT 16.0
#define USUAL_ROW_HEIGHT 30.0
#define MOST_ROW_HEIGHT 76.0
#define MAX_NATURAL_ROWS 40

static guint count_levels_under(const PlyDiagram *diagram, guint32 slot) {
  guint count = 0;
  for (guint32 from = slot, end = slot + 1; count < PLY_MAX_LEVELS; count++) {
    from = diagram->slots[from].first_child;
    end = diagram->slots[end].first_child;
    if (from == end)
      break;
  }
  return count;
}

static guint32 top_of(const PlyDiagram *diagram) {
  return ply_slot_of(diagram, ply_diagram_top(diagram));
}

double ply_profile_natural_height(const PlyDiagram *diagram, const PlyLook *look) {
  guint rows = MIN(count_levels_under(diagram, top_of(diagram)), MAX_NATURAL_ROWS);
  return (HEADER_HEIGHT + FOOTER_HEIGHT + USUAL_ROW_HEIGHT * rows) * ply_look_scale(look);
}

static void lay_out_crumbs(PlyProfile *profile, double width) {
  double scale = profile->scale, step = (CRUMB_WIDTH + CRUMB_GAP) * scale;
  double x = (MARGIN + ROOT_CRUMB_WIDTH + CRUMB_GAP) * scale;
  int room = CLAMP((int)((width - x - SUMMARY_WIDTH * scale) / step), 2, PLY_MAX_CRUMBS - 1);
  int count = MIN((int)profile->top_level, room);
  profile->skips_crumbs = count < (int)profile->top_level;
  profile->n_crumbs = count + 1;
  profile->crumbs[0] =
      (PlyCrumb){0, {MARGIN * scale, 4 * scale, ROOT_CRUMB_WIDTH * scale, CRUMB_HEIGHT * scale}};
  guint32 slot = profile->top;
  for (int i = count; i > 0; i--, slot = ply_slot_parent(profile->diagram, slot))
    profile->crumbs[i] = (PlyCrumb){
        slot, {x + (i - 1) * step, 4 * scale, CRUMB_WIDTH * scale, CRUMB_HEIGHT * scale}};
}

PlyProfile ply_profile_lay_out(const PlyDiagram *diagram, const PlyCamera *camera) {
  PlyProfile profile = {diagram, top_of(diagram)};
  profile.top_level = ply_slot_level(diagram, profile.top);
  profile.n_levels =
      MIN(count_levels_under(diagram, profile.top), diagram->n_levels - 1 - profile.top_level);
  /* Large type gives way before levels do. */
  double least = HEADER_HEIGHT + FOOTER_HEIGHT + LEAST_ROW_HEIGHT * profile.n_levels;
  double scale = profile.scale =
      CLAMP(MIN(camera->height / least, camera->width / 440), MIN(ply_look_scale(&camera->look), 1),
            ply_look_scale(&camera->look));
  double gutter = round(MAX(ply_side_room(diagram) + 28, 34) * scale);
  double room = MAX(camera->height - (HEADER_HEIGHT + FOOTER_HEIGHT) * scale, 1);
  profile.row_height = floor(
      CLAMP(room / MAX(profile.n_levels, 1), LEAST_ROW_HEIGHT * scale, MOST_ROW_HEIGHT * scale));
  profile.n_rows = CLAMP((guint)(room / profile.row_height), 1, MAX(profile.n_levels, 1));
  profile.plot = (PlyBox){gutter, round(HEADER_HEIGHT * scale),
                          MAX(floor(camera->width - gutter - MARGIN * scale), 1),
                          profile.n_rows * profile.row_height};
  profile.unit = profile.plot.width / MAX(diagram->slots[profile.top].work - 1, 1);
  lay_out_crumbs(&profile, camera->width);
  return profile;
}

/* The left of its box. NAN unless it lies under the top. */
static double left_of(const PlyProfile *profile, guint32 slot) {
  const PlyDiagram *diagram = profile->diagram;
  double x = profile->plot.x - profile->unit / 2;
  for (; slot > profile->top; slot = ply_slot_parent(diagram, slot)) {
    guint32 first = diagram->slots[ply_slot_parent(diagram, slot)].first_child;
    x = ply_profile_indent(profile, x);
    for (guint32 elder = first; elder < slot; elder++)
      x += ply_profile_width(profile, elder);
  }
  return slot == profile->top ? x : NAN;
}

gboolean ply_profile_locate(const PlyDiagram *diagram, const PlyCamera *camera, guint32 slot,
                            PlyBox *box) {
  PlyProfile profile = ply_profile_lay_out(diagram, camera);
  double x = left_of(&profile, slot);
  guint row = ply_slot_level(diagram, slot) - profile.top_level - 1;
  if (slot == profile.top)
    *box = profile.crumbs[profile.n_crumbs - 1].box;
  else if (isnan(x) || row >= profile.n_rows)
    return FALSE;
  else
    *box = (PlyBox){x, profile.plot.y + row * profile.row_height, ply_profile_width(&profile, slot),
                    profile.row_height};
  return TRUE;
}

/* The child whose box holds `x`, or PLY_NO_SLOT. `left` goes from the parent's to that child's. */
static guint32 child_at(const PlyProfile *profile, guint32 slot, double x, double *left) {
  *left = ply_profile_indent(profile, *left);
  PLY_FOR_ALL_CHILDREN (child, profile->diagram, slot) {
    if (x >= *left && x < *left + ply_profile_width(profile, child))
      return ply_profile_shows(profile->diagram, child) ? child : PLY_NO_SLOT;
    *left += ply_profile_width(profile, child);
  }
  return PLY_NO_SLOT;
}

PlyTreeHit ply_profile_hit(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y) {
  PlyProfile profile = ply_profile_lay_out(diagram, camera);
  for (int i = 0; i < profile.n_crumbs; i++)
    if (ply_box_holds(ply_box_grow(profile.crumbs[i].box, 3), x, y))
      return (PlyTreeHit){diagram->slots[profile.crumbs[i].slot].node, PLY_PART_CRUMB};
  if (!ply_box_holds(profile.plot, x, y))
    return PLY_NO_HIT;
  guint32 slot = profile.top;
  double left = left_of(&profile, slot);
  for (int row = (int)((y - profile.plot.y) / profile.row_height); row >= 0; row--)
    if ((slot = child_at(&profile, slot, x, &left)) == PLY_NO_SLOT)
      return PLY_NO_HIT;
  return (PlyTreeHit){diagram->slots[slot].node};
}
