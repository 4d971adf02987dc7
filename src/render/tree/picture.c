#include "render/tree/picture.h"

#include "render/tree/profile-layout.h"
#include "render/tree/textbook-layout.h"

#define PADDING 8.0
#define MAX_ZOOM 3.0
/* A search by playouts has a few long lines, but most of its iterations stay near the root. */
#define USUAL_PLAYOUT_LEVELS 4
#define PROFILE_WIDTH 960.0
/* A node of a profile is in view once it has room for its move. */
#define LEAST_PROFILE_WIDTH 16.0

/* Folds are no help in such a tree, so it is shown whole even where that takes scrolling. */
static gboolean is_small_graph_search(const PlyDiagram *diagram) {
  return diagram->tree->is_map && diagram->n_slots <= PLY_MAX_TEXTBOOK_NODES;
}

static const PlyFormClass *class_of(const PlyCamera *camera, const PlyDiagram *diagram) {
  if (camera->form == PLY_FORM_TEXTBOOK && is_small_graph_search(diagram))
    return &ply_graph_search_form;
  return camera->form == PLY_FORM_TEXTBOOK  ? &ply_textbook_form
         : camera->form == PLY_FORM_PROFILE ? &ply_profile_form
                                            : &ply_best_line_form;
}

/* A presentation's large type may shrink further than the usual, but stays larger. */
static double least_scale(const PlyCamera *camera) {
  return PLY_LEAST_LEGIBLE_SCALE * sqrt(ply_look_scale(&camera->look));
}

static double fitting_scale(PlyCamera camera, const PlyDiagram *diagram) {
  double width = camera.width, height = camera.height;
  camera.scale = 1;
  camera.height = 0; /* as tight as it goes */
  PlyBox extent = class_of(&camera, diagram)->extent(diagram, &camera);
  return MIN(width / extent.width, height / extent.height);
}

static gboolean fits_whole(PlyCamera camera, const PlyDiagram *diagram) {
  camera.form = PLY_FORM_TEXTBOOK;
  camera.is_whole = TRUE;
  return is_small_graph_search(diagram) || (diagram->n_slots <= PLY_MAX_TEXTBOOK_NODES &&
                                            fitting_scale(camera, diagram) >= least_scale(&camera));
}

PlyBox ply_diagram_line_size(const PlyDiagram *diagram, const PlyCamera *camera) {
  double levels = ply_diagram_has_playouts(diagram) ? MIN(diagram->n_levels, USUAL_PLAYOUT_LEVELS)
                  : diagram->has_opponent           ? (double)diagram->n_levels
                                                    : INFINITY;
  levels *= least_scale(camera);
  return (PlyBox){0, 0, 105 * levels, 68 * levels};
}

static gboolean fits_a_line(const PlyCamera *camera, const PlyDiagram *diagram, double breadth) {
  PlyBox line = ply_diagram_line_size(diagram, camera);
  return camera->width >= breadth * line.width && camera->height >= line.height;
}

static PlyTreeForm choose_form(const PlyCamera *camera, const PlyDiagram *diagram) {
  PlyTreeForm wish = diagram->options.form;
  if (wish == PLY_FORM_TEXTBOOK && diagram->n_shown > PLY_MAX_TEXTBOOK_NODES && !diagram->moment)
    return PLY_FORM_PROFILE;
  if (wish != PLY_FORM_AUTO)
    return wish;
  if (fits_whole(*camera, diagram))
    return PLY_FORM_TEXTBOOK;
  if (diagram->moment)
    return fits_a_line(camera, diagram, 1) ? PLY_FORM_TEXTBOOK : PLY_FORM_BEST_LINE;
  if (ply_slot_has(diagram, 0, PLY_SLOT_COMPARED))
    return PLY_FORM_BEST_LINE;
  if (diagram->options.shows_all)
    return PLY_FORM_PROFILE;
  if (ply_tree_is_excerpt(diagram->tree))
    return PLY_FORM_BEST_LINE;
  /* A finished line has its siblings on both sides. */
  return diagram->n_slots <= PLY_MAX_TEXTBOOK_NODES && fits_a_line(camera, diagram, 1.6)
             ? PLY_FORM_TEXTBOOK
             : PLY_FORM_PROFILE;
}

gboolean ply_camera_is_outdated(const PlyCamera *camera, const PlyDiagram *diagram) {
  return camera->form != choose_form(camera, diagram);
}

void ply_camera_home(PlyCamera *camera, const PlyDiagram *diagram) {
  camera->form = choose_form(camera, diagram);
  camera->is_whole = camera->form == PLY_FORM_TEXTBOOK && fits_whole(*camera, diagram);
  ply_camera_fit(camera, diagram);
}

/* Where a stretch should start: in the middle if it fits, or else with `root` as near the middle as
 * leaves no blank. */
static double frame(double start, double length, double root, double room) {
  double slack = room - length;
  return slack >= 0 ? slack / 2 : CLAMP(room / 2 - (root - start), slack, 0);
}

static double middle_of_best_line(const PlyCamera *camera, const PlyDiagram *diagram) {
  double left = INFINITY, right = -INFINITY;
  PlyBox box;
  for (guint32 slot = 0; slot < diagram->n_slots; slot++)
    if ((slot == 0 ||
         (diagram->moment == NULL && (ply_slot_marks(diagram, slot) & PLY_NODE_BEST))) &&
        class_of(camera, diagram)->locate(diagram, camera, slot, &box)) {
      left = MIN(left, box.x);
      right = MAX(right, box.x);
    }
  return (left + right) / 2;
}

gboolean ply_camera_fit(PlyCamera *camera, const PlyDiagram *diagram) {
  if (camera->form == PLY_FORM_PROFILE)
    return TRUE;
  double most = ply_look_scale(&camera->look) * (camera->form == PLY_FORM_TEXTBOOK ? 1.25 : 1);
  double fitting = fitting_scale(*camera, diagram), least = least_scale(camera);
  camera->scale = fitting >= least ? MIN(fitting, MAX(most, least)) : 1.1 * least;
  camera->x = camera->y = 0;
  PlyBox extent = class_of(camera, diagram)->extent(diagram, camera), root = {0};
  class_of(camera, diagram)->locate(diagram, camera, 0, &root);
  if (class_of(camera, diagram) == &ply_graph_search_form)
    root.x = middle_of_best_line(camera, diagram);
  camera->x = frame(extent.x, extent.width, root.x + root.width / 2, camera->width) - extent.x;
  camera->y = frame(extent.y, extent.height, root.y + root.height / 2, camera->height) - extent.y;
  return fitting >= least;
}

PlyBox ply_diagram_natural_size(const PlyDiagram *diagram, const PlyCamera *camera) {
  double scale = ply_look_scale(&camera->look);
  if (camera->form == PLY_FORM_PROFILE)
    return (PlyBox){0, 0, PROFILE_WIDTH * scale,
                    ply_profile_natural_height(diagram, &camera->look)};
  PlyCamera usual = {.look = camera->look, camera->form, camera->is_whole, scale};
  PlyBox extent = class_of(&usual, diagram)->extent(diagram, &usual);
  double airing = camera->form == PLY_FORM_TEXTBOOK ? 1.2 : 1;
  return (PlyBox){0, 0, ceil(extent.width + PADDING), ceil(airing * extent.height + PADDING)};
}

/* How far to move a stretch for some of it to lie between 0 and `room`. */
static double shift_into(double start, double length, double room) {
  double kept = MIN(length, room / 2);
  return MAX(kept - (start + length), 0) + MIN(room - kept - start, 0);
}

void ply_camera_pan(PlyCamera *camera, const PlyDiagram *diagram, double dx, double dy) {
  camera->x += dx;
  camera->y += dy;
  PlyBox extent = class_of(camera, diagram)->extent(diagram, camera);
  camera->x += shift_into(extent.x, extent.width, camera->width);
  camera->y += shift_into(extent.y, extent.height, camera->height);
}

void ply_camera_zoom(PlyCamera *camera, const PlyDiagram *diagram, double factor, double x,
                     double y) {
  double before = camera->scale;
  if (camera->form == PLY_FORM_PROFILE)
    return;
  camera->scale =
      CLAMP(before * factor, least_scale(camera), MAX_ZOOM * ply_look_scale(&camera->look));
  double shrink = 1 - camera->scale / before;
  ply_camera_pan(camera, diagram, (x - camera->x) * shrink, (y - camera->y) * shrink);
}

gboolean ply_diagram_locate(const PlyDiagram *diagram, const PlyCamera *camera, guint32 node,
                            PlyBox *box) {
  guint32 slot = ply_slot_of(diagram, node);
  return slot != PLY_NO_SLOT && class_of(camera, diagram)->locate(diagram, camera, slot, box);
}

static gboolean is_plain_to_see(const PlyDiagram *diagram, const PlyCamera *camera, guint32 node) {
  PlyBox box;
  return ply_diagram_locate(diagram, camera, node, &box) && box.width >= LEAST_PROFILE_WIDTH;
}

/* From the root down, to the first ancestor from which it can be seen. */
static void descend_toward(const PlyCamera *camera, PlyDiagram *diagram, guint32 node) {
  if (node >= diagram->n_nodes || is_plain_to_see(diagram, camera, node))
    return;
  g_autoptr(GArray) path = ply_tree_path(diagram->tree, node);
  guint reach = (guint)MAX(camera->height / 16, 2); /* no more levels than this can fit */
  diagram->top_node = 0;
  for (guint i = path->len - MIN(path->len, reach);
       i + 1 < path->len && !is_plain_to_see(diagram, camera, node); i++)
    ply_diagram_descend(diagram, g_array_index(path, guint32, i));
}

static gboolean holds_all(const PlyCamera *camera, const PlyDiagram *diagram) {
  PlyBox extent = ply_box_grow(class_of(camera, diagram)->extent(diagram, camera), -1);
  return extent.x >= 0 && extent.y >= 0 && extent.x + extent.width <= camera->width &&
         extent.y + extent.height <= camera->height;
}

/* With room for its values and its "+N", and clear of the levels' names. */
static void pan_to(PlyCamera *camera, const PlyDiagram *diagram, guint32 node) {
  PlyBox box;
  if (!ply_diagram_locate(diagram, camera, node, &box) || holds_all(camera, diagram))
    return;
  box = ply_box_grow(box, PADDING);
  double right = box.x + box.width + 36 * camera->scale;
  double top = box.y - (camera->form == PLY_FORM_BEST_LINE ? 24 * camera->scale : 0);
  double left = box.x - (camera->form == PLY_FORM_TEXTBOOK ? 32 * camera->scale : 0);
  camera->x += MAX(-left, MIN(camera->width - right, 0));
  camera->y += MAX(-top, MIN(camera->height - box.y - box.height, 0));
}

/* A step is about its node's family too. The last to be shown wins if there is no room for all. */
static void show_family(PlyCamera *camera, const PlyDiagram *diagram, guint32 node) {
  guint32 slot = ply_slot_of(diagram, node);
  if (slot == PLY_NO_SLOT || slot == 0)
    return;
  pan_to(camera, diagram, 0);
  pan_to(camera, diagram,
         diagram->slots[diagram->slots[ply_slot_parent(diagram, slot)].first_child].node);
  guint32 newest = diagram->n_nodes - 1;
  if (ply_tree_node(diagram->tree, newest)->parent == node)
    pan_to(camera, diagram, newest);
}

void ply_camera_show(PlyCamera *camera, PlyDiagram *diagram, guint32 node) {
  if (camera->form == PLY_FORM_PROFILE) {
    descend_toward(camera, diagram, node);
    return;
  }
  if (diagram->moment != NULL && node == diagram->current)
    show_family(camera, diagram, node);
  pan_to(camera, diagram, node);
}

void ply_camera_pin(PlyCamera *camera, const PlyDiagram *diagram, guint32 node,
                    const PlyBox *place) {
  PlyBox box;
  if (!ply_diagram_locate(diagram, camera, node, &box))
    return;
  camera->x += place->x - box.x;
  camera->y += place->y - box.y;
}

PlyTreeHit ply_diagram_hit(const PlyDiagram *diagram, const PlyCamera *camera, double x, double y) {
  return class_of(camera, diagram)->hit(diagram, camera, x, y);
}

void ply_diagram_draw(cairo_t *cr, const PlyDiagram *diagram, const PlyCamera *camera) {
  g_auto(PlyPen) pen = ply_pen_new(cr, &camera->look);
  ply_drawing_begin(cr, camera->width, camera->height);
  class_of(camera, diagram)->draw(&pen, diagram, camera);
  cairo_restore(cr);
}
