/* The sidebar's page of tests. It shows the folder that the setting `tests-folder` names. */
#include "app/files/files.h"
#include "app/kit/choosers.h"
#include "app/kit/panel.h"
#include "app/kit/settings.h"
#include "app/suite/status-mark.h"
#include "app/suite/suites.h"
#include "base/file.h"
#include "bots/bot.h"
#include "session/files/disk.h"
#include "session/suite/suite.h"

G_DECLARE_FINAL_TYPE(PlySuitePage, ply_suite_page, PLY, SUITE_PAGE, PlyPanel)

struct _PlySuitePage {
  PlyPanel parent;
  PlySuite *suite;
  gboolean is_awake; /* nothing is run until the page has been seen */
  GtkFilter *filter;
  GPtrArray *rows; /* the GtkListItems that show a test */
  GFile *open_file;

  GtkStack *pages;
  GtkLabel *folder, *player, *summary;
  GtkButton *run;
  GtkCheckButton *seated;
  GtkToggleButton *failures;
  GtkProgressBar *progress;
  GtkListView *list;
};

G_DEFINE_FINAL_TYPE(PlySuitePage, ply_suite_page, PLY_TYPE_PANEL)

/* Rows. */

static void set_up_row(PlySuitePage *self, GtkListItem *item) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(grid), "test-row");
  gtk_grid_attach(grid, ply_status_mark_new(), 0, 0, 1, 1);
  for (int line = 0; line < 2; line++) {
    GtkWidget *label = ply_label_new("", line > 0 ? "caption" : NULL);
    g_object_set(label, "hexpand", TRUE, "max-width-chars", 10, "ellipsize", PANGO_ELLIPSIZE_END,
                 "lines", line > 0 ? 4 : 2, NULL);
    gtk_grid_attach(grid, label, 1, line, 1, 1);
  }
  gtk_list_item_set_child(item, GTK_WIDGET(grid));
}

static void show_row(GtkListItem *item) {
  const PlyTestFile *test = gtk_list_item_get_item(item);
  GtkGrid *grid = GTK_GRID(gtk_list_item_get_child(item));
  g_autofree char *tooltip = g_strjoin("\n", test->name, test->detail, NULL);
  g_autofree char *detail = ply_abridge(test->detail); /* the tooltip has the whole */
  ply_status_mark_show(gtk_grid_get_child_at(grid, 0, 0), test->status, test->title);
  ply_label_show(GTK_LABEL(gtk_grid_get_child_at(grid, 1, 0)), test->title);
  ply_label_show(GTK_LABEL(gtk_grid_get_child_at(grid, 1, 1)), detail);
  gtk_widget_set_tooltip_text(GTK_WIDGET(grid), tooltip);
}

static void mark_if_open(gpointer item, gpointer data) {
  const PlySuitePage *self = data;
  const PlyTestFile *test = gtk_list_item_get_item(item);
  ply_widget_set_style(gtk_list_item_get_child(item), "open",
                       self->open_file != NULL && g_file_equal(test->file, self->open_file));
}

static void bind_row(PlySuitePage *self, GtkListItem *item) {
  g_signal_connect_swapped(gtk_list_item_get_item(item), "changed", G_CALLBACK(show_row), item);
  g_ptr_array_add(self->rows, item);
  show_row(item);
  mark_if_open(item, self);
}

static void unbind_row(PlySuitePage *self, GtkListItem *item) {
  g_signal_handlers_disconnect_by_data(gtk_list_item_get_item(item), item);
  g_ptr_array_remove_fast(self->rows, item);
}

/* A test opens at the position that is judged, with the player that took it. */
static void on_read(PlyTransfer *transfer, gpointer data) {
  PlySuitePage *self = data;
  PlyScenario *test = g_steal_pointer(&transfer->scenario);
  if (test == NULL) {
    /* Which says what is wrong with it. */
    ply_files_open(ply_context_of(self), transfer->file);
    return;
  }
  ply_seat_tested_player(test, self->suite->game, self->suite->player);
  if (test->expectations->len > 0) {
    test->branch = 0;
    test->tick = -1;
  }
  ply_files_show_read(ply_context_of(self), test, transfer->file, transfer->stamp);
}

static void on_activated(PlySuitePage *self, guint position) {
  g_autoptr(PlyTestFile) test =
      g_list_model_get_item(G_LIST_MODEL(gtk_list_view_get_model(self->list)), position);
  ply_session_read(ply_panel_session(self), test->file, on_read, self);
}

static gboolean is_listed(gpointer item, gpointer data) {
  const PlySuitePage *self = data;
  PlyCheckStatus status = PLY_TEST_FILE(item)->status;
  return !gtk_toggle_button_get_active(self->failures) || status == PLY_CHECK_FAILED ||
         status == PLY_CHECK_ERROR;
}

static void refilter(PlySuitePage *self) {
  gtk_filter_changed(self->filter, GTK_FILTER_CHANGE_DIFFERENT);
}

/* The summary. */

static const char *count_format(PlyCheckStatus status, guint count) {
  switch (status) {
  case PLY_CHECK_PASSED:
    return ngettext("%u passed", "%u passed", count);
  case PLY_CHECK_FAILED:
    return ngettext("%u failed", "%u failed", count);
  case PLY_CHECK_ERROR:
    return ngettext("%u error", "%u errors", count);
  case PLY_CHECK_SKIPPED:
    return ngettext("%u skipped", "%u skipped", count);
  default:
    return ngettext("%u not run", "%u not run", count);
  }
}

static char *summarise(const PlySuiteTally *tally) {
  if (tally->total == 0)
    return g_strdup(tally->is_busy ? _("Looking for tests…") : _("No tests in this folder yet"));
  if (tally->is_busy)
    return g_strdup_printf(_("Running: %u of %u"), tally->total - tally->counts[PLY_CHECK_NOT_RUN],
                           tally->total);
  GString *text = g_string_new(NULL);
  for (PlyCheckStatus status = 0; status < PLY_N_CHECK_STATUSES; status++) {
    guint count = tally->counts[status];
    if (count > 0 && text->len > 0)
      g_string_append(text, ", ");
    if (count > 0)
      g_string_append_printf(text, count_format(status, count), count);
  }
  return g_string_free(text, FALSE);
}

static void show_tally(PlySuitePage *self) {
  PlySuiteTally tally = ply_suite_tally(self->suite);
  g_autofree char *summary = summarise(&tally);
  const char *verb = tally.is_busy ? _("Stop the Tests") : _("Run All Tests");
  gtk_label_set_label(self->summary, self->suite->error != NULL ? self->suite->error : summary);
  gtk_button_set_icon_name(self->run, tally.is_busy ? "media-playback-stop-symbolic"
                                                    : "view-refresh-symbolic");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->run), verb);
  ply_widget_set_name(self->run, verb);
  gtk_progress_bar_set_fraction(self->progress,
                                1 - (double)tally.counts[PLY_CHECK_NOT_RUN] / MAX(tally.total, 1));
  gtk_widget_set_opacity(GTK_WIDGET(self->progress), tally.is_busy);
  if (gtk_toggle_button_get_active(self->failures))
    refilter(self);
}

/* The folder and the player. */

static void follow_folder(PlySuitePage *self) {
  g_autoptr(GFile) folder = ply_suites_dup_folder();
  gtk_stack_set_visible_child_name(self->pages, folder != NULL ? "tests" : "empty");
  if (folder != NULL) {
    g_autofree char *name = ply_file_display_name(folder);
    g_autofree char *path = g_file_get_parse_name(folder);
    gtk_label_set_label(self->folder, name);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->folder), path);
  }
  if (self->is_awake)
    ply_suite_set_folder(self->suite, folder);
}

static void wake(PlySuitePage *self) {
  self->is_awake = TRUE;
  follow_folder(self);
}

static char *name_player(const PlyPlayer *player) {
  return ply_player_format_as(player, ply_player_label(player));
}

static void show_player(PlySuitePage *self) {
  g_autofree char *name = self->suite->player != NULL ? name_player(self->suite->player) : NULL;
  gtk_label_set_label(self->player, name != NULL ? name : _("Each file’s own players"));
  gtk_check_button_set_active(self->seated, name != NULL);
}

static void on_seated_toggled(PlySuitePage *self) {
  ply_suite_test_seated(self->suite, gtk_check_button_get_active(self->seated));
}

static void on_folder_chosen(GFile *folder, gpointer self) {
  if (folder == NULL)
    return;
  ply_suites_set_folder(folder);
  ply_show_sidebar(self, "tests");
}

static void open_folder(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlySuitePage *self = data;
  ply_choose(
      ply_context_of(self),
      &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Open a Folder of Tests"), .folder = self->suite->folder},
      on_folder_chosen, self);
}

static void run_tests(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlySuitePage *self = data;
  ply_show_sidebar(self, "tests");
  ply_suite_run_all(self->suite);
}

static void on_run_clicked(PlySuitePage *self) {
  if (ply_suite_tally(self->suite).is_busy)
    ply_suite_stop(self->suite);
  else
    ply_suite_run_all(self->suite);
}

static void make_list(PlySuitePage *self) {
  self->filter = GTK_FILTER(gtk_custom_filter_new(is_listed, self, NULL));
  GtkFilterListModel *listed =
      gtk_filter_list_model_new(G_LIST_MODEL(g_object_ref(self->suite->store)), self->filter);
  g_autoptr(GtkNoSelection) model = gtk_no_selection_new(G_LIST_MODEL(listed));
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect_swapped(factory, "setup", G_CALLBACK(set_up_row), self);
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(bind_row), self);
  g_signal_connect_swapped(factory, "unbind", G_CALLBACK(unbind_row), self);
  g_object_set(self->list, "factory", factory, "model", model, NULL);
  g_object_unref(factory);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {{"open-tests", open_folder}, {"run-tests", run_tests}};
  PlySuitePage *self = PLY_SUITE_PAGE(panel);
  g_autoptr(GPropertyAction) seated = g_property_action_new("test-seated", self->seated, "active");
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  g_action_map_add_action(G_ACTION_MAP(ply_context_of(self)->window), G_ACTION(seated));
  ply_follow(self, ply_settings(), "changed::" PLY_TESTS_FOLDER_KEY, G_CALLBACK(follow_folder));
  self->suite = ply_suite_of(session);
  ply_follow(self, self->suite, "changed", G_CALLBACK(show_tally));
  ply_follow(self, self->suite, "changed", G_CALLBACK(show_player));
  make_list(self);
  show_player(self);
  follow_folder(self);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlySuitePage *self = PLY_SUITE_PAGE(panel);
  if (changes & PLY_CHANGED_FILE && g_set_object(&self->open_file, ply_session_get_file(session)))
    g_ptr_array_foreach(self->rows, mark_if_open, self);
}

static void ply_suite_page_finalize(GObject *object) {
  PlySuitePage *self = PLY_SUITE_PAGE(object);
  g_clear_object(&self->open_file);
  g_ptr_array_unref(self->rows);
  G_OBJECT_CLASS(ply_suite_page_parent_class)->finalize(object);
}

static void ply_suite_page_class_init(PlySuitePageClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_suite_page_finalize;
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "suite-page.ui", PlySuitePage, pages, folder, player, summary, run,
                   seated, failures, progress, list);
  PLY_BIND_CALLBACKS(class, on_run_clicked, on_activated, on_seated_toggled, refilter);
}

static void ply_suite_page_init(PlySuitePage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->rows = g_ptr_array_new();
  g_signal_connect(self, "map", G_CALLBACK(wake), NULL);
}
