#include "app/window.h"

#include "app/arena/arena-window.h"
#include "app/assignment/assignment-dialog.h"
#include "app/blame/hunt-dialog.h"
#include "app/compare/compare-window.h"
#include "app/edit/exchange.h"
#include "app/figure/figure-dialog.h"
#include "app/files/example-list.h"
#include "app/files/files.h"
#include "app/grade/grading-window.h"
#include "app/gradescope/autograder-dialog.h"
#include "app/kit/recent.h"
#include "app/kit/settings.h"
#include "app/practice/practice-window.h"
#include "app/practice/worksheet-dialog.h"
#include "app/session-actions.h"
#include "app/shortcuts.h"
#include "app/stage/stage.h"
#include "app/status.h"
#include "app/suite/suites.h"
#include "app/teach/course-actions.h"
#include "session/files/autosave.h"

/* In a narrower window the sidebar slides over the board. */
#define WIDTH_FOR_SIDEBAR 1240
/* In a narrower one it makes way for a lesson, and for the user's own game. */
#define WIDTH_FOR_ALL 1500

G_DECLARE_FINAL_TYPE(PlyWindow, ply_window, PLY, WINDOW, AdwApplicationWindow)

struct _PlyWindow {
  AdwApplicationWindow parent;
  PlyContext *context;
  PlySession *session; /* the context's */
  guint folding;
  gboolean has_made_way; /* the sidebar is closed, though not by the user */

  AdwWindowTitle *title;
  AdwSplitButton *open_button;
  AdwFlap *flap;
  GtkStack *sidebar;
  AdwToastOverlay *toasts;
  PlyStage *stage;
  GMenu *position_menu;
};

G_DEFINE_FINAL_TYPE(PlyWindow, ply_window, ADW_TYPE_APPLICATION_WINDOW)

/* The actions that belong to no panel. */
static void add_actions(PlyContext *context, GMenu *position_menu) {
  g_autoptr(GPropertyAction) sidebar =
      g_property_action_new("sidebar", context->flap, "reveal-flap");
  g_action_map_add_action(G_ACTION_MAP(context->window), G_ACTION(sidebar));
  ply_exchange_add_actions(context, position_menu);
  ply_arena_add_actions(context);
  ply_compare_add_actions(context);
  ply_figure_add_actions(context);
  ply_course_add_actions(context);
  ply_practice_add_actions(context);
  ply_worksheet_add_actions(context);
  ply_assignment_add_actions(context);
  ply_grading_add_actions(context);
  ply_autograder_add_actions(context);
  ply_hunt_add_actions(context);
  ply_suites_add_actions(context);
  ply_files_add_actions(context);
  ply_session_actions_add(context);
  ply_shortcuts_add(context);
  ply_status_add(context);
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
  const PlyLessonStep *step = ply_course_step(self->context->course);
  if (step != NULL && step->is_slide)
    g_string_truncate(subtitle, 0);
  adw_window_title_set_title(self->title, title);
  adw_window_title_set_subtitle(self->title, subtitle->str);
  if (g_strcmp0(gtk_window_get_title(GTK_WINDOW(self)), title) != 0)
    gtk_window_set_title(GTK_WINDOW(self), title);
}

/* Tests and mistakes stay, since one goes back and forth between them and the board. */
static void make_way(PlyWindow *self) {
  const char *page = gtk_stack_get_visible_child_name(self->sidebar);
  gboolean is_browsing =
      self->context->course->lesson == NULL && ply_session_is_example(self->session);
  int width = 0;
  g_object_get(self, "default-width", &width, NULL);
  gboolean is_at_hand = g_str_equal(page, "tests") || g_str_equal(page, "mistakes");
  if (is_browsing || is_at_hand || !adw_flap_get_reveal_flap(self->flap) ||
      MAX(width, gtk_widget_get_width(GTK_WIDGET(self))) >= WIDTH_FOR_ALL)
    return;
  adw_flap_set_reveal_flap(self->flap, FALSE);
  self->has_made_way = TRUE;
}

static void on_sidebar_toggled(PlyWindow *self) {
  self->has_made_way = FALSE;
}

static void on_changed(PlyWindow *self, PlyChanges changes) {
  if (changes & (PLY_CHANGED_FILE | PLY_CHANGED_TEACHING))
    show_title(self);
  /* An offer to undo is about the last edit only. */
  if (changes & PLY_CHANGED_DOCUMENT)
    ply_toast_dismiss(&self->context->toasts);
  if (changes & PLY_CHANGED_OPENED) {
    ply_reset_view(self);
    make_way(self);
  }
}

static void on_notice(PlyWindow *self, const char *text, PlyOffer offer) {
  const char *buttons[] = {[PLY_OFFER_UNDO] = _("_Undo"), [PLY_OFFER_RELOAD] = _("_Reload")};
  const char *actions[] = {[PLY_OFFER_UNDO] = "win.undo", [PLY_OFFER_RELOAD] = "win.reload"};
  ply_toast_show(&self->context->toasts, text, buttons[offer], actions[offer]);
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
  if (!adw_flap_get_folded(self->flap) && !self->has_made_way)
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

static void close_now(PlyContext *context, gpointer self) {
  store_layout(self);
  gtk_window_destroy(context->window);
}

static gboolean ply_window_close_request(GtkWindow *window) {
  ply_files_guard(PLY_WINDOW(window)->context, close_now, window, NULL);
  return GDK_EVENT_STOP;
}

static void ply_window_dispose(GObject *object) {
  PlyWindow *self = PLY_WINDOW(object);
  g_clear_handle_id(&self->folding, g_source_remove);
  g_signal_handlers_disconnect_by_data(self->session, self);
  G_OBJECT_CLASS(ply_window_parent_class)->dispose(object);
}

static void ply_window_finalize(GObject *object) {
  g_object_unref(PLY_WINDOW(object)->context);
  G_OBJECT_CLASS(ply_window_parent_class)->finalize(object);
}

static void ply_window_class_init(PlyWindowClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_window_dispose;
  G_OBJECT_CLASS(class)->finalize = ply_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ply_window_close_request;
  GTK_WIDGET_CLASS(class)->size_allocate = ply_window_size_allocate;
  PLY_SET_TEMPLATE(class, "window.ui", PlyWindow, title, open_button, flap, sidebar, toasts, stage,
                   position_menu);
}

static void fill_context(PlyWindow *self, PlyContext *context) {
  context->flap = self->flap;
  context->sidebar = self->sidebar;
  context->toasts.overlay = self->toasts;
  context->board = ply_stage_get_board(self->stage);
  context->board_area = ply_board_view_get_area(context->board);
}

/* The context comes first, since each panel looks for it as the template is built. */
static void ply_window_init(PlyWindow *self) {
  self->session = ply_session_new(ply_example_load_first());
  self->context = ply_context_new(GTK_WINDOW(self), self->session);
  gtk_widget_init_template(GTK_WIDGET(self));
  fill_context(self, self->context);
  add_actions(self->context, self->position_menu);
  ply_autosave_start(self->session);
  adw_split_button_set_menu_model(self->open_button, ply_recent_menu());
  ply_widget_set_name(gtk_widget_get_last_child(GTK_WIDGET(self->open_button)), _("Recent Files"));
  g_signal_connect_swapped(self->session, "changed", G_CALLBACK(on_changed), self);
  g_signal_connect_swapped(self->session, "notice", G_CALLBACK(on_notice), self);
  ply_follow(self, self->flap, "notify::reveal-flap", G_CALLBACK(on_sidebar_toggled));
  show_title(self);
}

PlyContext *ply_window_open(GtkApplication *application) {
  int width = g_settings_get_int(ply_settings(), "window-width");
  PlyWindow *self =
      g_object_new(ply_window_get_type(), "application", application, "default-width", width,
                   "default-height", g_settings_get_int(ply_settings(), "window-height"),
                   "maximized", g_settings_get_boolean(ply_settings(), "window-maximized"), NULL);
  restore_sidebar(self, width);
  ply_return_to_board(self);
  gtk_window_present(GTK_WINDOW(self));
  return self->context;
}
