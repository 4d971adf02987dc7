/* The tools for editing the board, which show while the context is "editing". The mouse and the
 * arrows then draw on the board. */
#include "app/board/board-view.h"
#include "app/edit/setup-dialog.h"
#include "app/kit/arrow-keys.h"
#include "app/kit/panel.h"
#include "session/edit/brush.h"

#include <math.h>

/* Where there are no cells, the cursor crosses the board's shorter side in this many steps. */
#define CURSOR_STEPS 30
/* A board that has fewer pixels of height is too small to draw on. */
#define ROOMY_HEIGHT 400
/* In a shorter window it becomes so, should an edit bring a tree. */
#define ROOMY_WINDOW_HEIGHT 800

G_DECLARE_FINAL_TYPE(PlyEditBar, ply_edit_bar, PLY, EDIT_BAR, PlyPanel)

struct _PlyEditBar {
  PlyPanel parent;
  const PlyGame *game; /* whose tools are listed */
  PlyBrush brush;
  PlyPoint cursor;
  gboolean shows_cursor, is_dragging;
  GtkWidget *seat_buttons[PLY_MAX_PLAYERS];

  GtkBox *tools, *seats;
  GtkLabel *hint;
};

G_DEFINE_FINAL_TYPE(PlyEditBar, ply_edit_bar, PLY_TYPE_PANEL)

static const PlyState *state_of(PlyEditBar *self) {
  return ply_session_get_match(ply_panel_session(self))->state;
}

static PlyBoardView *board_of(PlyEditBar *self) {
  return ply_panel_context(self)->board;
}

static gboolean is_editing(PlyEditBar *self) {
  return ply_panel_context(self)->is_editing;
}

/* The tools. */

/* `refusal` is NULL for the tool's help. */
static void show_hint(PlyEditBar *self, const GError *refusal) {
  const char *help = _(self->game->editor->tools[self->brush.tool].help);
  g_autofree char *sentence = ply_sentence_of(refusal != NULL ? refusal->message : help);
  const char *advice =
      ply_scenario_is_unplayed(ply_session_get_scenario(ply_panel_session(self)))
          ? _("Keys: arrows move, Space applies, Shift+arrows draw.")
          : _("An edit drops the recording and starts from this board. It can be undone.");
  g_autofree char *text = g_strjoin("\n", sentence, refusal != NULL ? NULL : advice, NULL);
  gtk_label_set_label(self->hint, text);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->hint), text);
  ply_widget_set_style(self->hint, "error", refusal != NULL);
  ply_widget_set_style(self->hint, "caption", refusal == NULL);
}

static void show_seats(PlyEditBar *self) {
  int n_players = state_of(self)->n_players;
  int count = MIN(n_players + 1, self->game->max_players);
  self->brush.seat = MIN(self->brush.seat, count - 1);
  gtk_widget_set_visible(GTK_WIDGET(self->seats),
                         count > 1 && self->game->editor->tools[self->brush.tool].seated);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    GtkWidget *button = self->seat_buttons[seat];
    GtkWidget *label = gtk_widget_get_last_child(gtk_button_get_child(GTK_BUTTON(button)));
    g_autofree char *number = g_strdup_printf("%d", seat + 1);
    g_autofree char *name =
        g_strdup_printf(seat < n_players ? _("Draw Player %d") : _("Add Player %d"), seat + 1);
    gtk_label_set_label(GTK_LABEL(label), seat < n_players ? number : "+");
    gtk_widget_set_tooltip_text(button, name);
    ply_widget_set_name(button, name);
    gtk_widget_set_visible(button, seat < count);
  }
  ply_action_set_state(self, "edit-seat", g_variant_new_int32(self->brush.seat + 1));
}

static void set_tool(PlyEditBar *self, int tool) {
  ply_brush_lift(&self->brush);
  self->brush.tool = tool;
  ply_action_set_state(self, "tool", g_variant_new_string(self->game->editor->tools[tool].name));
  show_seats(self);
  show_hint(self, NULL);
}

/* `role` is PLY_N_ROLES for no swatch. */
static GtkWidget *new_toggle(PlyRole role, const char *text, const char *action, GVariant *target) {
  GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 5));
  if (role != PLY_N_ROLES)
    gtk_box_append(content, ply_swatch_new(role));
  gtk_box_append(content, gtk_label_new(text));
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "focus-on-click",
                                   FALSE, "action-target", target, "action-name", action, NULL);
  gtk_widget_add_css_class(button, "tool");
  ply_widget_set_name(button, text);
  return button;
}

static void list_tools(PlyEditBar *self) {
  self->game = state_of(self)->game;
  ply_box_remove_all(self->tools);
  ply_action_enable(self, "edit-board", self->game->editor != NULL);
  ply_action_enable(self, "edit-setup", self->game->editor != NULL);
  if (self->game->editor == NULL)
    return;
  for (const PlyTool *tool = self->game->editor->tools; tool->name != NULL; tool++) {
    GtkWidget *button = new_toggle(tool->seated ? PLY_N_ROLES : tool->role, _(tool->label),
                                   "win.tool", g_variant_new_string(tool->name));
    gtk_widget_set_tooltip_text(button, _(tool->help));
    gtk_box_append(self->tools, button);
  }
  set_tool(self, 0);
}

/* The cursor, which the mouse and the keys share. */

static PlyPoint snap(const PlyState *state, PlyPoint point) {
  point.x = CLAMP(point.x, 0, (float)state->width - 0.5F);
  point.y = CLAMP(point.y, 0, (float)state->height - 0.5F);
  return state->game->is_grid ? (PlyPoint){floorf(point.x) + 0.5F, floorf(point.y) + 0.5F} : point;
}

static float cursor_step(const PlyState *state) {
  int step = state->game->is_grid ? 1 : MIN(state->width, state->height) / CURSOR_STEPS;
  return (float)MAX(step, 1);
}

/* A refusal stays on show until the next stroke. */
static void draw_at_cursor(PlyEditBar *self) {
  g_autoptr(GError) refusal = NULL;
  gboolean is_first = self->brush.before == NULL;
  if (!ply_brush_move_to(&self->brush, self->cursor, &refusal) || is_first)
    show_hint(self, refusal);
}

static void show_cursor(PlyEditBar *self, gboolean shown) {
  self->shows_cursor = shown;
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_SCENE);
}

static void on_decorate(PlyEditBar *self, PlyScene *scene) {
  if (!is_editing(self) || !self->shows_cursor)
    return;
  /* A path, since that is drawn over the pieces. */
  float half = cursor_step(state_of(self)) / 2, x = self->cursor.x, y = self->cursor.y;
  PlyPoint square[] = {{x, y - half},        {x + half, y - half}, {x + half, y + half},
                       {x - half, y + half}, {x - half, y - half}, {x, y - half}};
  ply_scene_add(scene, NULL,
                &(PlyShape){PLY_SHAPE_PATH, scene->is_grid ? PLY_ROLE_INK : PLY_ROLE_FOCUS,
                            .n_points = G_N_ELEMENTS(square), .points = square});
}

/* A stroke that leaves the view of a zoomed board stops at its edge. */
static PlyPoint to_board(PlyEditBar *self, double x, double y) {
  PlyViewport viewport = ply_board_view_get_viewport(board_of(self));
  if (viewport.is_zoomed) {
    x = CLAMP(x, viewport.window.x, viewport.width - 1);
    y = CLAMP(y, viewport.window.y, viewport.height - 1);
  }
  return ply_viewport_to_board(&viewport, x, y);
}

static void on_drag_begin(PlyEditBar *self, double x, double y, GtkGesture *drag) {
  gtk_gesture_set_state(drag,
                        is_editing(self) ? GTK_EVENT_SEQUENCE_CLAIMED : GTK_EVENT_SEQUENCE_DENIED);
  const PlyState *state = state_of(self);
  PlyPoint point = to_board(self, x, y);
  if (!is_editing(self) || point.x < 0 || point.y < 0 || point.x >= (float)state->width ||
      point.y >= (float)state->height || !ply_board_view_shows(board_of(self), x, y))
    return;
  gtk_widget_grab_focus(ply_panel_context(self)->board_area);
  ply_brush_lift(&self->brush);
  self->is_dragging = TRUE;
  ply_board_view_hold(board_of(self), TRUE);
  self->cursor = snap(state, point);
  show_cursor(self, FALSE);
  draw_at_cursor(self);
}

static void drag_to(PlyEditBar *self, double x, double y) {
  PlyPoint point = snap(state_of(self), to_board(self, x, y));
  if (point.x == self->cursor.x && point.y == self->cursor.y)
    return;
  self->cursor = point;
  draw_at_cursor(self);
}

/* The motions of one frame come as one event. Without its history, corners would be cut. */
static void on_drag_update(PlyEditBar *self, double dx, double dy, GtkGestureDrag *drag) {
  GdkEvent *event = gtk_event_controller_get_current_event(GTK_EVENT_CONTROLLER(drag));
  double x = 0, y = 0, event_x = 0, event_y = 0;
  guint count = 0;
  if (!self->is_dragging || !gtk_gesture_drag_get_start_point(drag, &x, &y))
    return;
  g_autofree GdkTimeCoord *history = NULL;
  if (event != NULL && gdk_event_get_event_type(event) == GDK_MOTION_NOTIFY &&
      gdk_event_get_position(event, &event_x, &event_y))
    history = gdk_event_get_history(event, &count);
  for (guint i = 0; history != NULL && i < count; i++)
    drag_to(self, x + dx + history[i].axes[GDK_AXIS_X] - event_x,
            y + dy + history[i].axes[GDK_AXIS_Y] - event_y);
  drag_to(self, x + dx, y + dy);
}

static void end_stroke(PlyEditBar *self) {
  if (self->is_dragging && ply_context_of(self) != NULL)
    ply_board_view_hold(board_of(self), FALSE);
  self->is_dragging = FALSE;
  ply_brush_lift(&self->brush);
}

static void move_cursor(PlyEditBar *self, PlyMove move, gboolean draws) {
  float step = cursor_step(state_of(self));
  if (!draws)
    end_stroke(self);
  else if (self->brush.before == NULL)
    draw_at_cursor(self);
  self->cursor = snap(state_of(self), (PlyPoint){self->cursor.x + step * (float)ply_move_dx(move),
                                                 self->cursor.y + step * (float)ply_move_dy(move)});
  if (draws)
    draw_at_cursor(self);
}

static gboolean on_key_pressed(PlyEditBar *self, guint key, guint code, GdkModifierType modifiers) {
  PlyMove move = ply_move_of_arrow_key(key);
  gboolean applies = key == GDK_KEY_space || key == GDK_KEY_Return || key == GDK_KEY_KP_Enter;
  /* Pressing Shift anew starts another stroke. */
  if (key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R || applies)
    end_stroke(self);
  if (!is_editing(self) || (move == PLY_NO_MOVE && !applies))
    return GDK_EVENT_PROPAGATE;
  if (applies) {
    draw_at_cursor(self);
    end_stroke(self);
  } else {
    move_cursor(self, move, (modifiers & GDK_SHIFT_MASK) != 0);
  }
  show_cursor(self, TRUE);
  ply_board_view_reveal(board_of(self), self->cursor);
  return GDK_EVENT_STOP;
}

/* The mode. */

static void leave(PlyEditBar *self) {
  g_object_set(ply_panel_context(self), "editing", FALSE, NULL);
}

static void start_editing(PlyEditBar *self, PlyContext *context) {
  ply_playback_pause(ply_playback_of(context->session));
  self->brush.seat = ply_session_get_seat(context->session);
  self->cursor =
      snap(state_of(self), self->game->locate(state_of(self), self->brush.seat, PLY_NO_MOVE));
  set_tool(self, self->brush.tool);
  ply_session_select(context->session, PLY_NO_SELECTION);
  ply_return_to_board(self);
}

static void follow_mode(PlyEditBar *self) {
  PlyContext *context = ply_panel_context(self);
  end_stroke(self);
  if (context->is_editing && self->game->editor != NULL)
    start_editing(self, context);
  else if (context->is_editing)
    leave(self);
  gtk_widget_set_visible(GTK_WIDGET(self), context->is_editing);
  ply_widget_set_style(context->board_area, PLY_TAKES_ARROWS, context->is_editing);
  show_cursor(self, FALSE);
}

static void choose_tool(GSimpleAction *action, GVariant *name, gpointer data) {
  PlyEditBar *self = data;
  for (int i = 0; self->game->editor != NULL && self->game->editor->tools[i].name != NULL; i++)
    if (g_str_equal(self->game->editor->tools[i].name, g_variant_get_string(name, NULL)))
      set_tool(self, i);
}

static void choose_seat(GSimpleAction *action, GVariant *number, gpointer data) {
  PlyEditBar *self = data;
  self->brush.seat = MAX(g_variant_get_int32(number), 1) - 1;
  if (self->game->editor != NULL)
    set_tool(self, self->brush.tool);
}

static void edit_setup(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ply_setup_dialog_present(ply_context_of(self));
}

static gboolean on_window_key(PlyEditBar *self, guint key) {
  if (key != GDK_KEY_Escape || !is_editing(self) ||
      ply_session_is_thinking(ply_panel_session(self)) ||
      ply_context_focus_is_in(ply_panel_context(self), GTK_TYPE_POPOVER))
    return GDK_EVENT_PROPAGATE;
  leave(self);
  return GDK_EVENT_STOP;
}

/* By then the window has its board. */
static void on_window_realized(PlyEditBar *self) {
  GtkWidget *area = ply_panel_context(self)->board_area;
  GtkEventController *drag = ply_widget_listen(area, gtk_gesture_drag_new(), "drag-begin",
                                               G_CALLBACK(on_drag_begin), self);
  GtkEventController *keys = ply_widget_listen(area, gtk_event_controller_key_new(), "key-pressed",
                                               G_CALLBACK(on_key_pressed), self);
  ply_follow(self, drag, "drag-update", G_CALLBACK(on_drag_update));
  ply_follow(self, drag, "drag-end", G_CALLBACK(end_stroke));
  gtk_event_controller_set_propagation_phase(drag, GTK_PHASE_CAPTURE);
  gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"tool", choose_tool, "s", "''"},
      {"edit-seat", choose_seat, "i", "1"},
      {"edit-setup", edit_setup},
  };
  PlyContext *context = ply_panel_context(panel);
  PLY_EDIT_BAR(panel)->brush.session = session;
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  g_signal_connect_swapped(session, "decorate", G_CALLBACK(on_decorate), panel);
  ply_follow(panel, context, "notify::editing", G_CALLBACK(follow_mode));
  ply_follow(panel, context->window, "realize", G_CALLBACK(on_window_realized));
  /* Escape ends a presentation first. */
  g_signal_connect_object(context->keys, "key-pressed", G_CALLBACK(on_window_key), panel,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyEditBar *self = PLY_EDIT_BAR(panel);
  if (self->game != ply_session_get_game(session))
    list_tools(self);
  if (self->game->editor == NULL)
    leave(self);
  if (!is_editing(self))
    return;
  if (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_PLAYERS) && !self->brush.is_applying) {
    end_stroke(self);
    self->cursor = snap(state_of(self), self->cursor);
    show_hint(self, NULL);
  }
  if (changes & PLY_CHANGED_DOCUMENT)
    show_seats(self);
  if (ply_playback_get_motion(ply_playback_of(session)) != PLY_PAUSED)
    leave(self);
}

static void ply_edit_bar_finalize(GObject *object) {
  end_stroke(PLY_EDIT_BAR(object));
  G_OBJECT_CLASS(ply_edit_bar_parent_class)->finalize(object);
}

static void ply_edit_bar_class_init(PlyEditBarClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_edit_bar_finalize;
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "edit-bar.ui", PlyEditBar, tools, seats, hint);
}

static void ply_edit_bar_init(PlyEditBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    self->seat_buttons[seat] =
        new_toggle(ply_role_player(seat), "", "win.edit-seat", g_variant_new_int32(seat + 1));
    gtk_box_append(self->seats, self->seat_buttons[seat]);
  }
}
