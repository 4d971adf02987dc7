#include "app/board/board-view.h"

#include "app/board/board-view-private.h"
#include "app/kit/pointer.h"
#include "render/board/map.h"

G_DEFINE_FINAL_TYPE(PlyBoardView, ply_board_view, PLY_TYPE_PANEL)

GtkWidget *ply_board_view_get_area(PlyBoardView *self) {
  return self->area;
}

static PlyViewport shift_by_place(PlyBoardView *self, PlyViewport viewport, int sign) {
  graphene_rect_t place;
  if (gtk_widget_compute_bounds(self->area, GTK_WIDGET(gtk_widget_get_root(self->area)), &place)) {
    viewport.x += sign * (double)place.origin.x;
    viewport.y += sign * (double)place.origin.y;
  }
  return viewport;
}

void ply_board_view_hold(PlyBoardView *self, gboolean is_held) {
  if (is_held)
    self->held = shift_by_place(self, ply_board_view_get_viewport(self), 1);
  self->is_held = is_held;
  gtk_widget_queue_draw(self->area);
}

PlyViewport ply_board_view_get_viewport(PlyBoardView *self) {
  if (self->is_held)
    return shift_by_place(self, self->held, -1);
  PlyLook look = ply_look_of(self);
  PlyBoardCamera camera = ply_session_get_camera(ply_board_view_camera_session(self));
  return ply_board_camera_view(&camera, ply_session_get_scene(ply_panel_session(self)), &look,
                               gtk_widget_get_width(self->area), gtk_widget_get_height(self->area));
}

gboolean ply_board_view_shows(PlyBoardView *self, double x, double y) {
  PlyViewport viewport = ply_board_view_get_viewport(self);
  return ply_box_holds(ply_viewport_bounds(&viewport), x, y) &&
         !ply_map_is_at(ply_session_get_scene(ply_panel_session(self)), &viewport, x, y);
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlyBoardView *self = data;
  PlySession *session = ply_panel_session(self);
  PlyLook look = ply_look_of(self);
  PlyViewport viewport = ply_board_view_get_viewport(self);
  self->illegible = ply_board_draw(cr, ply_session_get_scene(session), &look, &viewport,
                                   ply_session_get_layers(session));
  ply_board_notes_refresh(self);
}

static const PlyShape *handle_at(PlyBoardView *self, double x, double y) {
  PlySession *session = ply_panel_session(self);
  PlyLook look = ply_look_of(self);
  PlyViewport viewport = ply_board_view_get_viewport(self);
  return ply_board_handle_at(ply_session_get_scene(session), &look, &viewport,
                             ply_session_get_layers(session), x, y);
}

static void on_motion(PlyBoardView *self, double x, double y) {
  gboolean on_handle = self->handle.param != NULL || handle_at(self, x, y) != NULL;
  const char *cursor = self->is_panning ? "grabbing" : on_handle ? "ew-resize" : NULL;
  gtk_widget_set_cursor_from_name(self->area, cursor);
  /* GTK repeats the last motion after each layout, which must not undo what a key has selected. */
  if (self->pointer.x == (float)x && self->pointer.y == (float)y)
    return;
  self->pointer = (PlyPoint){(float)x, (float)y};
  self->has_pointer = TRUE;
  ply_board_notes_refresh(self);
}

static void on_leave(PlyBoardView *self) {
  self->has_pointer = FALSE;
  ply_board_notes_refresh(self);
}

static void pick_cell(PlyBoardView *self, double x, double y) {
  PlySession *session = ply_panel_session(self);
  const PlyScene *scene = ply_session_get_scene(session);
  PlyViewport viewport = ply_board_view_get_viewport(self);
  PlyPoint place = ply_viewport_to_board(&viewport, x, y);
  PlySelection former = ply_session_get_selection(session);
  PlySelection selection = PLY_NO_SELECTION;
  selection.x = (int)floorf(place.x);
  selection.y = (int)floorf(place.y);
  gboolean is_inside =
      place.x >= 0 && place.y >= 0 && place.x < scene->width && place.y < scene->height;
  gboolean is_same = former.has_cell && former.x == selection.x && former.y == selection.y;
  selection.has_cell = scene->is_grid && is_inside && ply_board_view_shows(self, x, y) && !is_same;
  ply_session_select(session, selection);
}

static void on_drag_begin(PlyBoardView *self, double x, double y) {
  const PlyShape *handle = handle_at(self, x, y);
  gtk_widget_grab_focus(self->area);
  self->is_panning = FALSE;
  if (handle == NULL)
    return;
  self->handle = *handle;
  self->handle.param = g_intern_string(handle->param);
}

static void on_drag_update(PlyBoardView *self, double dx, double dy, GtkGestureDrag *drag) {
  double start_x = 0;
  if (self->handle.param == NULL && hypot(dx, dy) > PLY_LEAST_DRAG)
    self->is_panning |= ply_board_view_get_viewport(self).is_zoomed;
  if (self->is_panning)
    ply_board_zoom_drag(self, dx, dy);
  if (self->handle.param == NULL || dx == 0 ||
      !gtk_gesture_drag_get_start_point(drag, &start_x, NULL))
    return;
  PlyViewport viewport = ply_board_view_get_viewport(self);
  g_autofree char *fraction =
      ply_fraction_near(ply_board_handle_value(&self->handle, &viewport, start_x + dx));
  ply_session_set_param(ply_panel_session(self), self->handle.param, fraction, NULL);
}

static void on_drag_end(PlyBoardView *self, double dx, double dy, GtkGestureDrag *drag) {
  double x = 0, y = 0;
  if (self->handle.param == NULL && !self->is_panning &&
      gtk_gesture_drag_get_start_point(drag, &x, &y))
    pick_cell(self, x, y);
  self->is_panning = FALSE;
  self->handle.param = NULL;
  ply_session_close_edit(ply_panel_session(self));
}

static void on_decorate(PlyBoardView *self, PlyScene *scene) {
  PlySelection selection = ply_session_get_selection(ply_panel_session(self));
  if (selection.has_cell)
    ply_scene_add(scene, NULL,
                  &(PlyShape){PLY_SHAPE_CELL, PLY_ROLE_FOCUS,
                              .style = PLY_STYLE_OUTLINE | PLY_STYLE_STRONG, (float)selection.x,
                              (float)selection.y});
}

static void attached(PlyPanel *panel, PlySession *session) {
  g_signal_connect_swapped(session, "decorate", G_CALLBACK(on_decorate), panel);
  if (ply_panel_context(panel) != NULL)
    ply_board_zoom_add_actions(PLY_BOARD_VIEW(panel));
}

static void on_realize(PlyBoardView *self) {
  ply_follow(self->area, ply_board_view_camera_session(self), "camera-moved",
             G_CALLBACK(gtk_widget_queue_draw));
}

/* A cell that a key has selected comes into view, and is read out in place of the pointer's. */
static void follow_selection(PlyBoardView *self, PlySelection selection) {
  PlyViewport viewport = ply_board_view_get_viewport(self);
  PlyPoint pointed = ply_viewport_to_board(&viewport, self->pointer.x, self->pointer.y);
  if (self->has_pointer && (int)floorf(pointed.x) == selection.x &&
      (int)floorf(pointed.y) == selection.y)
    return;
  self->has_pointer = FALSE;
  ply_board_view_reveal(self, (PlyPoint){selection.x + 0.5F, selection.y + 0.5F});
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyBoardView *self = PLY_BOARD_VIEW(panel);
  if (changes & PLY_CHANGED_SCENE)
    gtk_widget_queue_draw(self->area);
  if ((changes & PLY_CHANGED_SELECTION) && ply_session_get_selection(session).has_cell)
    follow_selection(self, ply_session_get_selection(session));
  if (changes & PLY_CHANGED_POSITION) {
    g_autofree char *text = ply_state_readout(ply_session_get_match(session)->state);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                   text, -1);
  }
}

static void ply_board_view_class_init(PlyBoardViewClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_board_view_init(PlyBoardView *self) {
  self->area = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_IMG, draw, self);
  g_object_set(self->area, "focusable", TRUE, "hexpand", TRUE, "vexpand", TRUE, "width-request",
               240, "height-request", 180, NULL);
  ply_widget_set_name(self->area, _("Board"));
  self->overlay = g_object_new(GTK_TYPE_OVERLAY, "child", self->area, NULL);
  adw_bin_set_child(ADW_BIN(self), self->overlay);
  ply_board_zoom_init(self);
  ply_board_notes_init(self);
  g_signal_connect(self, "realize", G_CALLBACK(on_realize), NULL);

  GtkEventController *motion = ply_widget_listen(self->area, gtk_event_controller_motion_new(),
                                                 "motion", G_CALLBACK(on_motion), self);
  g_signal_connect_swapped(motion, "leave", G_CALLBACK(on_leave), self);
  GtkGesture *drag = ply_widget_listen(self->area, gtk_gesture_drag_new(), "drag-begin",
                                       G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);
  g_signal_connect_swapped(drag, "drag-end", G_CALLBACK(on_drag_end), self);
}
