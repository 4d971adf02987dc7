/* The pointer and the keys in the tree. */
#include "app/kit/arrow-keys.h"
#include "app/kit/pointer.h"
#include "app/tree/tree-view-private.h"

static void on_drag_begin(PlyTreeView *self) {
  self->dragged = (PlyPoint){0, 0};
  self->is_dragging = FALSE;
}

static void on_drag_update(PlyTreeView *self, double dx, double dy) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  self->is_dragging |= hypot(dx, dy) >= PLY_LEAST_DRAG;
  if (diagram == NULL || !self->is_dragging || self->camera.form == PLY_FORM_PROFILE)
    return;
  ply_camera_pan(&self->camera, diagram, dx - self->dragged.x, dy - self->dragged.y);
  self->dragged = (PlyPoint){(float)dx, (float)dy};
  ply_tree_view_steered(self);
}

static PlyTreeHit hit_at(PlyTreeView *self, double x, double y) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  return diagram != NULL ? ply_diagram_hit(diagram, &self->camera, x, y) : PLY_NO_HIT;
}

/* With less under it, a node is better seen among its siblings. */
static gboolean has_grandchildren(const PlyDiagram *diagram, guint32 node) {
  return ply_diagram_has_children(diagram,
                                  ply_diagram_neighbour(diagram, node, PLY_TOWARD_BEST_CHILD));
}

static void on_released(PlyTreeView *self, int n_presses, double x, double y) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  PlyTreeHit hit = hit_at(self, x, y);
  if (diagram == NULL || self->is_dragging)
    return;
  gboolean is_profile = self->camera.form == PLY_FORM_PROFILE;
  if (is_profile && (hit.part == PLY_PART_CRUMB || has_grandchildren(diagram, hit.node)))
    ply_tree_view_descend(self, hit.node);
  else if (!is_profile && (hit.part == PLY_PART_FOLD ||
                           (n_presses % 2 == 0 && hit.node == ply_diagram_selected(diagram))))
    ply_tree_view_toggle_fold(self, hit.node);
  else
    ply_tree_view_select(self, hit.node);
  if (ply_diagram_selected(diagram) != PLY_NO_NODE)
    gtk_widget_grab_focus(self->area);
}

static void on_motion(PlyTreeView *self, double x, double y) {
  gboolean on_node = hit_at(self, x, y).node != PLY_NO_NODE;
  const char *elsewhere = self->camera.form == PLY_FORM_PROFILE ? NULL : "grab";
  self->pointer = (PlyPoint){(float)x, (float)y};
  gtk_widget_set_cursor_from_name(self->area, on_node ? "pointer" : elsewhere);
}

static gboolean on_tooltip(PlyTreeView *self, int x, int y, gboolean by_key, GtkTooltip *tooltip) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  guint32 node = by_key ? PLY_NO_NODE : hit_at(self, x, y).node;
  if (node == PLY_NO_NODE)
    return FALSE;
  g_autofree char *words = ply_diagram_describe(diagram, node);
  gtk_tooltip_set_text(tooltip, words);
  return TRUE;
}

static gboolean on_scroll(PlyTreeView *self, double dx, double dy,
                          GtkEventControllerScroll *scroll) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  PlyScroll asked = ply_scroll_read(scroll, dx, dy);
  if (diagram == NULL)
    return GDK_EVENT_PROPAGATE;
  if (asked.notches != 0)
    ply_tree_view_zoom(self, pow(PLY_ZOOM_STEP, asked.notches), self->pointer.x, self->pointer.y);
  ply_camera_pan(&self->camera, diagram, asked.dx, asked.dy);
  ply_tree_view_steered(self);
  return GDK_EVENT_STOP;
}

static void on_pinch_begin(PlyTreeView *self) {
  self->pinch = 1;
}

static void on_pinch(PlyTreeView *self, double scale, GtkGesture *gesture) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  double x = 0;
  double y = 0;
  if (diagram == NULL || scale <= 0 || !gtk_gesture_get_bounding_box_center(gesture, &x, &y))
    return;
  ply_tree_view_zoom(self, scale / self->pinch, x, y);
  self->pinch = scale;
}

static guint32 node_for_key(PlyTreeView *self, const PlyDiagram *diagram, guint32 from, guint key) {
  static const PlyTreeDirection across[] = {PLY_TOWARD_PREVIOUS, PLY_TOWARD_BEST_CHILD,
                                            PLY_TOWARD_NEXT, PLY_TOWARD_PARENT};
  static const PlyTreeDirection down[] = {PLY_TOWARD_PARENT, PLY_TOWARD_RIGHT,
                                          PLY_TOWARD_BEST_CHILD, PLY_TOWARD_LEFT};
  PlyMove arrow = ply_move_of_arrow_key(key);
  if (arrow != PLY_NO_MOVE)
    return ply_diagram_neighbour(diagram, from,
                                 (self->camera.form == PLY_FORM_BEST_LINE ? across : down)[arrow]);
  if (key == GDK_KEY_End)
    return ply_diagram_neighbour(diagram, from, PLY_TOWARD_LINE_END);
  return key == GDK_KEY_Home ? 0 : PLY_NO_NODE;
}

static const char *action_for_key(guint key) {
  switch (gdk_keyval_to_unicode(key)) {
  case '+':
  case '=':
    return "win.tree-zoom-in";
  case '-':
    return "win.tree-zoom-out";
  case '0':
    return "win.tree-fit";
  case '*':
    return "win.tree-whole";
  case '/':
    return "win.tree-fold";
  default:
    return NULL;
  }
}

static gboolean on_key(PlyTreeView *self, guint key) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  if (diagram == NULL)
    return GDK_EVENT_PROPAGATE;
  guint32 selected = ply_diagram_selected(diagram);
  if (key >= GDK_KEY_Home && key <= GDK_KEY_End) {
    guint32 next = selected != PLY_NO_NODE ? node_for_key(self, diagram, selected, key) : 0;
    if (next != PLY_NO_NODE)
      ply_tree_view_select(self, next);
  } else if (key == GDK_KEY_space || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter) {
    ply_tree_view_toggle_fold(self, selected);
  } else if (action_for_key(key) != NULL) {
    gtk_widget_activate_action(self->area, action_for_key(key), NULL);
  } else {
    return GDK_EVENT_PROPAGATE;
  }
  return GDK_EVENT_STOP;
}

void ply_tree_view_add_input(PlyTreeView *self) {
  GtkGesture *drag = ply_widget_listen(self->area, gtk_gesture_drag_new(), "drag-begin",
                                       G_CALLBACK(on_drag_begin), self);
  GtkGesture *pinch = ply_widget_listen(self->area, gtk_gesture_zoom_new(), "begin",
                                        G_CALLBACK(on_pinch_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), self);
  ply_widget_listen(self->area, gtk_gesture_click_new(), "released", G_CALLBACK(on_released), self);
  ply_widget_listen(self->area, gtk_event_controller_motion_new(), "motion", G_CALLBACK(on_motion),
                    self);
  ply_widget_listen(self->area,
                    gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                    "scroll", G_CALLBACK(on_scroll), self);
  ply_widget_listen(self->area, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key),
                    self);
  gtk_widget_set_has_tooltip(self->area, TRUE);
  g_signal_connect_swapped(self->area, "query-tooltip", G_CALLBACK(on_tooltip), self);
}
