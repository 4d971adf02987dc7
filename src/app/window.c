#include "app/window.h"

#include "app/arena/arena-window.h"
#include "app/blame/hunt-dialog.h"
#include "app/blame/verdict-card.h"
#include "app/board/layer-bar.h"
#include "app/board/note-label.h"
#include "app/bot/bot-comparison.h"
#include "app/bot/bot-panel.h"
#include "app/compare/beside-panel.h"
#include "app/compare/compare-window.h"
#include "app/decision/decision-card.h"
#include "app/edit/edit-bar.h"
#include "app/edit/exchange.h"
#include "app/figure/figure-dialog.h"
#include "app/files/example-list.h"
#include "app/files/file-watch.h"
#include "app/files/files.h"
#include "app/files/recovery.h"
#include "app/grade/class-actions.h"
#include "app/kit/recent.h"
#include "app/kit/settings.h"
#include "app/kit/toast.h"
#include "app/play/play-bar.h"
#include "app/players/player-panel.h"
#include "app/session-actions.h"
#include "app/shortcuts.h"
#include "app/status.h"
#include "app/stepping/algorithm-panel.h"
#include "app/stepping/step-bar.h"
#include "app/suite/expectations-panel.h"
#include "app/suite/suite-page.h"
#include "app/suite/suites.h"
#include "app/teach/course.h"
#include "app/teach/lesson-list.h"
#include "app/teach/lesson-pane.h"
#include "app/teach/predict-card.h"
#include "app/teach/presenter.h"
#include "app/time/breakpoint-list.h"
#include "app/time/time-bar.h"
#include "app/tree/selection-card.h"
#include "app/tree/tree-panel.h"

/* In a narrower window the sidebar slides over the board. */
#define WIDTH_FOR_SIDEBAR 1240

struct _PlyWindow {
  AdwApplicationWindow parent;
  PlySession *session;
  guint folding;

  AdwWindowTitle *title;
  AdwSplitButton *open_button;
  AdwFlap *flap;
  GtkStack *sidebar;
  AdwToastOverlay *toasts;
  PlyBoardView *board;
  GtkWidget *inspector;
  GMenu *position_menu;
};

G_DEFINE_FINAL_TYPE(PlyWindow, ply_window, ADW_TYPE_APPLICATION_WINDOW)

/* The classes that the template names. */
static void ensure_panel_types(void) {
  g_type_ensure(PLY_TYPE_ALGORITHM_PANEL);
  g_type_ensure(PLY_TYPE_BESIDE_PANEL);
  g_type_ensure(PLY_TYPE_BOARD_VIEW);
  g_type_ensure(PLY_TYPE_BOT_COMPARISON);
  g_type_ensure(PLY_TYPE_BOT_PANEL);
  g_type_ensure(PLY_TYPE_BREAKPOINT_LIST);
  g_type_ensure(PLY_TYPE_DECISION_CARD);
  g_type_ensure(PLY_TYPE_EDIT_BAR);
  g_type_ensure(PLY_TYPE_EXAMPLE_LIST);
  g_type_ensure(PLY_TYPE_EXPECTATIONS_PANEL);
  g_type_ensure(PLY_TYPE_LAYER_BAR);
  g_type_ensure(PLY_TYPE_LESSON_LIST);
  g_type_ensure(PLY_TYPE_LESSON_PANE);
  g_type_ensure(PLY_TYPE_NOTE_LABEL);
  g_type_ensure(PLY_TYPE_PLAYER_PANEL);
  g_type_ensure(PLY_TYPE_PREDICT_CARD);
  g_type_ensure(PLY_TYPE_PRESENTER);
  g_type_ensure(PLY_TYPE_PLAY_BAR);
  g_type_ensure(PLY_TYPE_SELECTION_CARD);
  g_type_ensure(PLY_TYPE_STEP_BAR);
  g_type_ensure(PLY_TYPE_SUITE_PAGE);
  g_type_ensure(PLY_TYPE_TIME_BAR);
  g_type_ensure(PLY_TYPE_TREE_PANEL);
  g_type_ensure(PLY_TYPE_VERDICT_CARD);
}

/* The actions that belong to no panel. */
static void add_actions(PlyWindow *self) {
  ply_file_watch_add(self);
  ply_exchange_add_actions(self, self->position_menu);
  ply_arena_add_actions(self);
  ply_compare_add_actions(self);
  ply_figure_add_actions(self);
  ply_course_add_actions(self);
  ply_class_actions_add(self);
  ply_hunt_add_actions(self);
  ply_suites_add_actions(self);
  ply_files_add_actions(self);
  ply_session_actions_add(self);
  ply_shortcuts_add(self);
  ply_status_add(self);
}

static void show_title(PlyWindow *self) {
  const PlyState *state = ply_session_get_match(self->session)->state;
  g_autofree char *name = ply_session_dup_title(self->session);
  g_autofree char *title =
      g_strconcat(ply_session_is_modified(self->session) ? "• " : "", name, NULL);
  g_autoptr(GString) subtitle = g_string_new(NULL);
  /* TRANSLATORS: as in "Snake 6×6 · seed 7". */
  g_string_printf(subtitle, _("%s %d×%d · seed %llu"), _(state->game->label), state->width,
                  state->height,
                  (unsigned long long)ply_session_get_match(self->session)->chance.seed);
  if (ply_session_get_file(self->session) != NULL) {
    g_autofree char *file = ply_file_display_name(ply_session_get_file(self->session));
    g_string_append_printf(subtitle, " · %s", file);
  }
  adw_window_title_set_title(self->title, title);
  adw_window_title_set_subtitle(self->title, subtitle->str);
  if (g_strcmp0(gtk_window_get_title(GTK_WINDOW(self)), title) != 0)
    gtk_window_set_title(GTK_WINDOW(self), title);
}

static void on_changed(PlyWindow *self, PlyChanges changes) {
  if (changes & PLY_CHANGED_FILE)
    show_title(self);
  /* An offer to undo is about the last edit only. */
  if (changes & PLY_CHANGED_DOCUMENT)
    ply_toast_dismiss(self->toasts);
  if (changes & PLY_CHANGED_OPENED)
    ply_window_reset_view(self);
}

void ply_window_offer(PlyWindow *self, const char *text, const char *button, const char *action) {
  ply_toast_show(self->toasts, text, button, action);
}

static void on_notice(PlyWindow *self, const char *text, gboolean is_undoable) {
  ply_window_offer(self, text, is_undoable ? _("_Undo") : NULL, is_undoable ? "win.undo" : NULL);
}

static gboolean fold_to_suit(gpointer data) {
  PlyWindow *self = data;
  int width = gtk_widget_get_width(GTK_WIDGET(self));
  self->folding = 0;
  adw_flap_set_fold_policy(self->flap, width < WIDTH_FOR_SIDEBAR ? ADW_FLAP_FOLD_POLICY_ALWAYS
                                                                 : ADW_FLAP_FOLD_POLICY_AUTO);
  return G_SOURCE_REMOVE;
}

static void ply_window_size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  PlyWindow *self = PLY_WINDOW(widget);
  GTK_WIDGET_CLASS(ply_window_parent_class)->size_allocate(widget, width, height, baseline);
  if (self->folding == 0)
    self->folding = g_idle_add(fold_to_suit, self);
}

static void store_layout(PlyWindow *self) {
  int width = 0;
  int height = 0;
  gtk_window_get_default_size(GTK_WINDOW(self), &width, &height);
  g_settings_set_int(ply_settings(), "window-width", width);
  g_settings_set_int(ply_settings(), "window-height", height);
  g_settings_set_boolean(ply_settings(), "window-maximized",
                         gtk_window_is_maximized(GTK_WINDOW(self)));
  g_settings_set_string(ply_settings(), "sidebar-page",
                        gtk_stack_get_visible_child_name(self->sidebar));
  if (!adw_flap_get_folded(self->flap))
    g_settings_set_boolean(ply_settings(), "sidebar-visible", adw_flap_get_reveal_flap(self->flap));
}

static void restore_sidebar(PlyWindow *self, int width) {
  g_autofree char *page = g_settings_get_string(ply_settings(), "sidebar-page");
  if (gtk_stack_get_child_by_name(self->sidebar, page) != NULL)
    gtk_stack_set_visible_child_name(self->sidebar, page);
  if (width < WIDTH_FOR_SIDEBAR)
    adw_flap_set_fold_policy(self->flap, ADW_FLAP_FOLD_POLICY_ALWAYS);
  else
    adw_flap_set_reveal_flap(self->flap, g_settings_get_boolean(ply_settings(), "sidebar-visible"));
}

static void close_now(PlyWindow *self, gpointer data) {
  store_layout(self);
  ply_playback_pause(ply_playback_of(self->session));
  ply_session_cancel_thinking(self->session);
  gtk_window_destroy(GTK_WINDOW(self));
}

static gboolean ply_window_close_request(GtkWindow *window) {
  ply_files_guard(PLY_WINDOW(window), close_now, NULL, NULL);
  return GDK_EVENT_STOP;
}

static void ply_window_dispose(GObject *object) {
  PlyWindow *self = PLY_WINDOW(object);
  g_clear_handle_id(&self->folding, g_source_remove);
  g_signal_handlers_disconnect_by_data(self->session, self);
  G_OBJECT_CLASS(ply_window_parent_class)->dispose(object);
}

static void ply_window_finalize(GObject *object) {
  g_object_unref(PLY_WINDOW(object)->session);
  G_OBJECT_CLASS(ply_window_parent_class)->finalize(object);
}

static void ply_window_class_init(PlyWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->dispose = ply_window_dispose;
  G_OBJECT_CLASS(class)->finalize = ply_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ply_window_close_request;
  widget_class->size_allocate = ply_window_size_allocate;
  ensure_panel_types();
  gtk_widget_class_set_template_from_resource(widget_class, PLY_RESOURCE("window.ui"));
  gtk_widget_class_bind_template_child(widget_class, PlyWindow, title);
  gtk_widget_class_bind_template_child(widget_class, PlyWindow, open_button);
  gtk_widget_class_bind_template_child(widget_class, PlyWindow, flap);
  gtk_widget_class_bind_template_child(widget_class, PlyWindow, sidebar);
  gtk_widget_class_bind_template_child(widget_class, PlyWindow, toasts);
  gtk_widget_class_bind_template_child(widget_class, PlyWindow, board);
  gtk_widget_class_bind_template_child(widget_class, PlyWindow, inspector);
  gtk_widget_class_bind_template_child(widget_class, PlyWindow, position_menu);
}

static void ply_window_init(PlyWindow *self) {
  self->session = ply_session_new(ply_example_load_first());
  gtk_widget_init_template(GTK_WIDGET(self));
  add_actions(self);
  g_autoptr(GPropertyAction) sidebar = g_property_action_new("sidebar", self->flap, "reveal-flap");
  g_action_map_add_action(G_ACTION_MAP(self), G_ACTION(sidebar));
  ply_recovery_watch(self);
  adw_split_button_set_menu_model(self->open_button, ply_recent_menu());
  ply_widget_set_name(gtk_widget_get_last_child(GTK_WIDGET(self->open_button)), _("Recent Files"));
  g_signal_connect_swapped(self->session, "changed", G_CALLBACK(on_changed), self);
  g_signal_connect_swapped(self->session, "notice", G_CALLBACK(on_notice), self);
  show_title(self);
}

PlyWindow *ply_window_new(GtkApplication *application) {
  int width = g_settings_get_int(ply_settings(), "window-width");
  PlyWindow *self =
      g_object_new(PLY_TYPE_WINDOW, "application", application, "default-width", width,
                   "default-height", g_settings_get_int(ply_settings(), "window-height"),
                   "maximized", g_settings_get_boolean(ply_settings(), "window-maximized"), NULL);
  restore_sidebar(self, width);
  ply_window_return_to_board(self);
  return self;
}

PlyWindow *ply_window_of(gpointer widget) {
  GtkWindow *window = (GtkWindow *)gtk_widget_get_root(widget);
  while (window != NULL && !PLY_IS_WINDOW(window))
    window = gtk_window_get_transient_for(window);
  return (PlyWindow *)window;
}

PlySession *ply_window_get_session(PlyWindow *self) {
  return self->session;
}

PlyBoardView *ply_window_get_board(PlyWindow *self) {
  return self->board;
}

void ply_window_show_sidebar(PlyWindow *self, const char *page) {
  gtk_stack_set_visible_child_name(self->sidebar, page);
  adw_flap_set_reveal_flap(self->flap, TRUE);
}

void ply_window_return_to_board(PlyWindow *self) {
  if (adw_flap_get_folded(self->flap))
    adw_flap_set_reveal_flap(self->flap, FALSE);
  gtk_widget_grab_focus(ply_board_view_get_area(self->board));
}

void ply_window_reset_view(PlyWindow *self) {
  g_action_group_change_action_state(G_ACTION_GROUP(self), "edit-board",
                                     g_variant_new_boolean(FALSE));
  ply_window_return_to_board(self);
  ply_widget_scroll_into_view(self->inspector);
}
