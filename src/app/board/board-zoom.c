/* Moves a board's camera: the wheel, a pinch, the map, the keys and the buttons. */
#include "app/board/board-view-private.h"
#include "app/kit/pointer.h"
#include "render/board/map.h"

#define KEY_STEP 1.5
#define WHEEL_STEP 1.25
#define PAN_SHARE 0.25 /* of the view, for one press of a key */

typedef struct {
  const PlyScene *scene;
  PlyViewport viewport;
  PlyBoardCamera camera;
  double unit;
} BoardShot;

static BoardShot shot_of(PlyBoardView *self) {
  BoardShot shot = {ply_session_get_scene(ply_panel_session(self)),
                    ply_board_view_get_viewport(self),
                    ply_session_get_camera(ply_board_view_camera_session(self))};
  shot.unit = ply_board_camera_unit(&shot.camera, &shot.viewport, shot.scene);
  return shot;
}

static void set_camera(PlyBoardView *self, PlyBoardCamera camera) {
  if (!self->is_held)
    ply_session_set_camera(ply_board_view_camera_session(self), camera);
}

static void aim(PlyBoardView *self, double unit, PlyPoint centre, gboolean follows) {
  BoardShot shot = shot_of(self);
  PlyBoardCamera camera = ply_board_camera_at(&shot.viewport, shot.scene, unit, centre);
  camera.follows = follows && camera.width > 0;
  set_camera(self, camera);
}

static void pan(PlyBoardView *self, double dx, double dy) {
  BoardShot shot = shot_of(self);
  ply_board_camera_pan(&shot.camera, &shot.viewport, dx, dy);
  set_camera(self, shot.camera);
}

static void zoom_about(PlyBoardView *self, double factor, double x, double y) {
  BoardShot shot = shot_of(self);
  set_camera(self, ply_board_camera_zoom(&shot.viewport, shot.scene, shot.unit * factor, x, y));
}

/* From the whole board, it makes for the selected cell, or else follows the head. */
static void zoom_by(PlyBoardView *self, double factor) {
  BoardShot shot = shot_of(self);
  PlySelection selection = ply_session_get_selection(ply_panel_session(self));
  if (shot.viewport.is_zoomed)
    aim(self, shot.unit * factor, shot.camera.centre, shot.camera.follows);
  else
    aim(self, shot.unit * factor, (PlyPoint){selection.x + 0.5F, selection.y + 0.5F},
        !selection.has_cell);
}

static void zoom_in(PlyBoardView *self) {
  zoom_by(self, KEY_STEP);
}

static void zoom_out(PlyBoardView *self) {
  zoom_by(self, 1 / KEY_STEP);
}

static void fit(PlyBoardView *self) {
  set_camera(self, (PlyBoardCamera){0});
}

void ply_board_zoom_close_up(PlyBoardView *view) {
  BoardShot shot = shot_of(view);
  PlyLook look = ply_look_of(view);
  double legible = shot.scene->is_grid ? ply_board_legible_unit(shot.scene, &look) : 0;
  aim(view, legible > 1.05 * shot.unit ? legible : KEY_STEP * shot.unit, shot.camera.centre, TRUE);
}

static void toggle_following(PlyBoardView *self) {
  BoardShot shot = shot_of(self);
  shot.camera.follows = !shot.camera.follows;
  if (shot.viewport.is_zoomed)
    set_camera(self, shot.camera);
  else
    ply_board_zoom_close_up(self);
}

void ply_board_view_reveal(PlyBoardView *self, PlyPoint point) {
  BoardShot shot = shot_of(self);
  if (ply_board_camera_reveal(&shot.camera, &shot.viewport, shot.scene, point))
    set_camera(self, shot.camera);
}

void ply_board_zoom_drag(PlyBoardView *view, double dx, double dy) {
  PlyPoint whole = {roundf((float)dx), roundf((float)dy)};
  pan(view, whole.x - view->panned.x, whole.y - view->panned.y);
  view->panned = whole;
}

static gboolean on_scroll(PlyBoardView *self, double dx, double dy,
                          GtkEventControllerScroll *scroll) {
  PlyScroll asked = ply_scroll_read(scroll, dx, dy);
  if (asked.notches != 0)
    zoom_about(self, pow(WHEEL_STEP, asked.notches), self->pointer.x, self->pointer.y);
  else
    pan(self, asked.dx, asked.dy);
  return GDK_EVENT_STOP;
}

static void on_pinch_begin(PlyBoardView *self) {
  self->pinch = 1;
  self->is_panning = TRUE;
}

static void on_pinch_end(PlyBoardView *self) {
  self->is_panning = FALSE;
}

static void on_pinch(PlyBoardView *self, double scale, GtkGesture *pinch) {
  double x = self->pointer.x, y = self->pointer.y;
  gtk_gesture_get_bounding_box_center(pinch, &x, &y);
  zoom_about(self, scale / self->pinch, x, y);
  self->pinch = scale;
}

static gboolean is_middle(GtkGesture *drag) {
  return gtk_gesture_single_get_current_button(GTK_GESTURE_SINGLE(drag)) == GDK_BUTTON_MIDDLE;
}

static void on_steer_update(PlyBoardView *self, double dx, double dy, GtkGesture *drag) {
  BoardShot shot = shot_of(self);
  double x = 0, y = 0;
  if (is_middle(drag))
    ply_board_zoom_drag(self, dx, dy);
  else if (shot.viewport.is_zoomed &&
           gtk_gesture_drag_get_start_point(GTK_GESTURE_DRAG(drag), &x, &y))
    aim(self, shot.unit, ply_map_to_board(shot.scene, &shot.viewport, x + dx, y + dy), FALSE);
}

/* The map and the middle button come before the editor's brush. */
static void on_steer_begin(PlyBoardView *self, double x, double y, GtkGesture *drag) {
  BoardShot shot = shot_of(self);
  gboolean steers = (is_middle(drag) || ply_map_is_at(shot.scene, &shot.viewport, x, y)) &&
                    gtk_widget_pick(self->overlay, x, y, GTK_PICK_DEFAULT) == self->area;
  gtk_gesture_set_state(drag, steers ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  self->panned = (PlyPoint){0};
  if (steers)
    on_steer_update(self, 0, 0, drag);
}

/* A zoomed board shows more or fewer cells, rather than cells of another size. */
static void on_resize(PlyBoardView *self) {
  if (ply_panel_context(self) == NULL || self->is_held)
    return;
  BoardShot shot = shot_of(self);
  PlyViewport former = {.window = self->window, .is_zoomed = TRUE};
  self->window = shot.viewport.window;
  if (shot.camera.width > 0 && former.window.width > 0)
    aim(self, ply_board_camera_unit(&shot.camera, &former, shot.scene), shot.camera.centre,
        shot.camera.follows);
}

static void add_control(PlyBoardView *self, const char *icon, const char *label,
                        void (*perform)(PlyBoardView *)) {
  GtkWidget *button = ply_icon_button_new(icon, label);
  gtk_widget_set_focus_on_click(button, FALSE);
  gtk_widget_add_css_class(button, "small");
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(perform), self);
  gtk_box_append(GTK_BOX(self->controls), button);
}

void ply_board_zoom_init(PlyBoardView *view) {
  view->controls = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "halign",
                                GTK_ALIGN_END, "valign", GTK_ALIGN_START, "visible", FALSE, NULL);
  gtk_widget_add_css_class(view->controls, "board-controls");
  add_control(view, "list-add-symbolic", _("Zoom In on the Board"), zoom_in);
  add_control(view, "list-remove-symbolic", _("Zoom Out of the Board"), zoom_out);
  add_control(view, "zoom-fit-best-symbolic", _("Show the Whole Board"), fit);
  gtk_overlay_add_overlay(GTK_OVERLAY(view->overlay), view->controls);

  GtkGesture *steer = ply_widget_listen(view->overlay, gtk_gesture_drag_new(), "drag-begin",
                                        G_CALLBACK(on_steer_begin), view);
  gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(steer), 0);
  gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(steer), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped(steer, "drag-update", G_CALLBACK(on_steer_update), view);
  GtkGesture *pinch = ply_widget_listen(view->area, gtk_gesture_zoom_new(), "begin",
                                        G_CALLBACK(on_pinch_begin), view);
  g_signal_connect_swapped(pinch, "end", G_CALLBACK(on_pinch_end), view);
  g_signal_connect_swapped(pinch, "scale-changed", G_CALLBACK(on_pinch), view);
  ply_widget_listen(view->area,
                    gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES),
                    "scroll", G_CALLBACK(on_scroll), view);
  g_signal_connect_swapped(view->area, "resize", G_CALLBACK(on_resize), view);
}

/* The window hears these last, so the tree and the entries keep them while they have the focus. */
static gboolean on_window_key(PlyBoardView *self, guint key) {
  gunichar letter = gdk_keyval_to_unicode(key);
  if (!gtk_widget_get_mapped(self->area) || letter == 0 || letter > '=' ||
      strchr("+=-0", (int)letter) == NULL)
    return GDK_EVENT_PROPAGATE;
  (letter == '0' ? fit : letter == '-' ? zoom_out : zoom_in)(self);
  return GDK_EVENT_STOP;
}

static void on_pan(GSimpleAction *action, GVariant *letter, gpointer self) {
  PlyMove move = ply_move_from_letter(*g_variant_get_string(letter, NULL));
  PlyBox window = ply_board_view_get_viewport(self).window;
  double step = round(PAN_SHARE * MIN(window.width, window.height));
  if (move != PLY_NO_MOVE)
    pan(self, -step * ply_move_dx(move), -step * ply_move_dy(move));
}

static void on_follow(GSimpleAction *action, GVariant *parameter, gpointer self) {
  toggle_following(self);
}

static void show_following(PlyBoardView *self) {
  gboolean follows = ply_session_get_camera(ply_panel_session(self)).follows;
  ply_action_set_state(self, "board-follow", g_variant_new_boolean(follows));
}

static void on_changed(PlyBoardView *self, PlyChanges changes) {
  if (changes & PLY_CHANGED_OPENED)
    show_following(self);
}

void ply_board_zoom_add_actions(PlyBoardView *view) {
  static const GActionEntry entries[] = {{"board-pan", on_pan, "s"},
                                         {"board-follow", on_follow, NULL, "false"}};
  static const PlyAction actions[] = {{"board-close-up", G_CALLBACK(ply_board_zoom_close_up)}};
  ply_actions_add(view, entries, G_N_ELEMENTS(entries));
  ply_actions_add_simple(view, actions, G_N_ELEMENTS(actions), view);
  ply_follow(view, ply_panel_session(view), "camera-moved", G_CALLBACK(show_following));
  ply_follow(view, ply_panel_session(view), "changed", G_CALLBACK(on_changed));

  GtkEventController *keys = gtk_event_controller_key_new();
  ply_follow(view, keys, "key-pressed", G_CALLBACK(on_window_key));
  gtk_widget_add_controller(GTK_WIDGET(ply_panel_context(view)->window), keys);

  GtkWidget *follow =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "icon-name", "find-location-symbolic", "tooltip-text",
                   _("Follow the Head"), "has-frame", FALSE, "focus-on-click", FALSE, "action-name",
                   "win.board-follow", NULL);
  gtk_widget_add_css_class(follow, "small");
  ply_widget_set_name(follow, _("Follow the Head"));
  gtk_box_append(GTK_BOX(view->controls), follow);
}
