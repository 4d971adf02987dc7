/* Where the boxes of a profile lie. Each row is a level, and every node that was searched takes the
 * same width, so a box is as wide as the work done from it. */
#pragma once

#include "render/tree/camera.h"
#include "render/tree/slots.h"

#define PLY_MAX_CRUMBS 24

typedef struct {
  guint32 slot;
  PlyBox box;
} PlyCrumb;

typedef struct {
  const PlyDiagram *diagram;
  guint32 top; /* the slot whose children fill the first row */
  guint top_level;
  guint n_levels, n_rows; /* under it, and those of them that fit */
  double scale;           /* of type */
  PlyBox plot;
  double row_height;
  double unit; /* the pixels of one node's work */
  /* The root, then the last nodes on the way to the top. */
  int n_crumbs;
  PlyCrumb crumbs[PLY_MAX_CRUMBS];
  gboolean skips_crumbs;
} PlyProfile;

PlyProfile ply_profile_lay_out(const PlyDiagram *diagram, const PlyCamera *camera);

/* The height at which all its levels have room. */
double ply_profile_natural_height(const PlyDiagram *diagram, const PlyLook *look);

static inline double ply_profile_width(const PlyProfile *profile, guint32 slot) {
  return profile->unit * profile->diagram->slots[slot].work;
}

/* A hidden dead end leaves a blank, since its work was done all the same. */
static inline gboolean ply_profile_shows(const PlyDiagram *diagram, guint32 slot) {
  return ply_slot_exists(diagram, slot) &&
         !(diagram->options.hides_dead_ends && slot >= diagram->slots[1].first_child &&
           !ply_slot_has(diagram, slot, PLY_SLOT_SELECTED) &&
           ply_marks_are_hidden(diagram, ply_slot_marks(diagram, slot)));
}

/* A node's children leave its own share of the width free, half on each side. */
static inline double ply_profile_indent(const PlyProfile *profile, double x) {
  return x + profile->unit / 2;
}

/* As in a PlyFormClass. */
gboolean ply_profile_locate(const PlyDiagram *diagram, const PlyCamera *camera, guint32 slot,
                            PlyBox *box);
PlyTreeHit ply_profile_hit(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y);
