#include "app/grade/grading-form.h"

#include "app/grade/form-lists.h"
#include "app/kit/choosers.h"
#include "app/kit/settings.h"
#include "base/text.h"
#include "model/catalog.h"

struct _PlyGradingForm {
  AdwBin parent;
  GtkEditable *tests, *submissions, *opponents, *board, *seed, *exposed;
  GtkWidget *board_box;
  GtkDropDown *protocol;
  GtkTextBuffer *commands, *builds, *variables;
  GtkExpander *programs, *expander;
  GtkSpinButton *games, *timeout, *memory, *build_seconds;
  GtkCheckButton *regrade, *no_sandbox;
};

G_DEFINE_FINAL_TYPE(PlyGradingForm, ply_grading_form, ADW_TYPE_BIN)

static void on_chosen(GFile *file, gpointer entry) {
  g_autofree char *name = file != NULL ? g_file_get_parse_name(file) : NULL;
  if (name != NULL)
    gtk_editable_set_text(entry, name);
}

static void on_browse(GtkWidget *entry) {
  ply_choose(gtk_widget_get_root(entry), &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Choose a Folder")},
             on_chosen, entry);
}

static void on_browse_zip(GtkWidget *entry) {
  ply_choose(gtk_widget_get_root(entry),
             &(PlyChoosing){PLY_CHOOSE_OPEN, _("Choose a Zip of Submissions"),
                            .filter = _("Archives"),
                            .suffixes = (const char *[]){"zip", "tar", "gz", "tgz", "7z", NULL}},
             on_chosen, entry);
}

/* Both at once would leave no room for the results. */
static void on_unfolded(PlyGradingForm *self, GParamSpec *property, GtkExpander *expander) {
  if (gtk_expander_get_expanded(expander))
    gtk_expander_set_expanded(expander == self->programs ? self->expander : self->programs, FALSE);
}

/* Commands from before there were builds may do their own building, so they get none. */
static void settle_builds(void) {
  g_autoptr(GVariant) commands = g_settings_get_user_value(ply_settings(), "grading-commands");
  g_autoptr(GVariant) builds = g_settings_get_user_value(ply_settings(), "grading-builds");
  g_autofree char *usual = g_settings_get_string(ply_settings(), "grading-builds");
  if (builds == NULL)
    g_settings_set_string(ply_settings(), "grading-builds", commands == NULL ? usual : "");
}

static void on_restore(PlyGradingForm *self) {
  g_settings_reset(ply_settings(), "grading-commands");
  g_settings_reset(ply_settings(), "grading-builds");
  settle_builds();
}

static void on_browse_board(GtkWidget *entry) {
  ply_choose_board(gtk_widget_get_root(entry), _("Choose a Board"), on_chosen, entry);
}

/* It understands "~". NULL for an empty text. */
static char *path_of(const char *text) {
  g_autoptr(GFile) file = *text != '\0' ? g_file_parse_name(text) : NULL;
  return file != NULL ? g_file_get_path(file) : NULL;
}

static GStrv split_paths(const char *text, const char *separators) {
  g_auto(GStrv) typed = ply_form_split(text, separators);
  g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
  for (char **each = typed; *each != NULL; each++) {
    g_autofree char *path = path_of(*each);
    if (path != NULL)
      g_strv_builder_add(paths, path);
  }
  return g_strv_builder_end(paths);
}

/* The same two folders find their earlier results again. */
static char *results_of(const char *tests, const char *submissions) {
  g_autofree char *both = g_strconcat(tests, "\n", submissions, NULL);
  g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, both, -1);
  return g_build_filename(g_get_user_cache_dir(), "plyglass", "grading", digest, NULL);
}

static const char *chosen_protocol(PlyGradingForm *self) {
  return gtk_string_object_get_string(gtk_drop_down_get_selected_item(self->protocol));
}

static gboolean read_games(PlyGradingForm *self, PlyGradeSpec *spec, GError **error) {
  spec->n_games = gtk_spin_button_get_value_as_int(self->games);
  if (spec->n_games == 0)
    return TRUE;
  spec->opponents = ply_form_split(gtk_editable_get_text(self->opponents), ",");
  spec->boards = split_paths(gtk_editable_get_text(self->board), "\n");
  return ply_text_to_seed(gtk_editable_get_text(self->seed), &spec->seed, error);
}

PlyGradeSpec *ply_grading_form_read(PlyGradingForm *self, GError **error) {
  g_autofree char *tests = path_of(gtk_editable_get_text(self->tests));
  g_autofree char *submissions = path_of(gtk_editable_get_text(self->submissions));
  if (tests == NULL || submissions == NULL) {
    ply_fail(error, "%s", _("Choose the folder of tests, and the zip or folder of submissions."));
    return NULL;
  }
  PlyGradeSpec *spec = g_new(PlyGradeSpec, 1);
  *spec = (PlyGradeSpec){.tests = g_strdup(tests),
                         .submissions = g_strdup(submissions),
                         .results = results_of(tests, submissions),
                         .commands = ply_form_lines(self->commands),
                         .builds = ply_form_lines(self->builds),
                         .variables = ply_form_lines(self->variables),
                         .protocol = g_strdup(chosen_protocol(self)),
                         .sandbox = {.limits = PLY_SANDBOX_LIMITS,
                                     .exposed = (const char *const *)split_paths(
                                         gtk_editable_get_text(self->exposed), ":"),
                                     .is_off = gtk_check_button_get_active(self->no_sandbox)},
                         .forgets = gtk_check_button_get_active(self->regrade)};
  spec->sandbox.limits.timeout_ms = ply_bot_usual_timeout(spec->protocol);
  if (!read_games(self, spec, error)) {
    ply_grading_form_free_spec(spec);
    return NULL;
  }
  spec->sandbox.limits.timeout_ms = gtk_spin_button_get_value_as_int(self->timeout);
  spec->sandbox.limits.memory_mib = gtk_spin_button_get_value_as_int(self->memory);
  spec->build_seconds = gtk_spin_button_get_value_as_int(self->build_seconds);
  gtk_check_button_set_active(self->regrade, FALSE);
  return spec;
}

void ply_grading_form_free_spec(PlyGradeSpec *spec) {
  g_free(spec->tests);
  g_free(spec->submissions);
  g_free(spec->results);
  g_free(spec->protocol);
  g_strfreev(spec->commands);
  g_strfreev(spec->builds);
  g_strfreev(spec->variables);
  g_strfreev(spec->boards);
  g_strfreev(spec->opponents);
  g_strfreev((char **)spec->sandbox.exposed);
  g_free(spec);
}

static void ply_grading_form_class_init(PlyGradingFormClass *class) {
  PLY_SET_TEMPLATE(class, "grading-form.ui", PlyGradingForm, tests, submissions, opponents, board,
                   board_box, seed, protocol, exposed, commands, builds, variables, programs,
                   expander, games, timeout, memory, regrade, no_sandbox, build_seconds);
  PLY_BIND_CALLBACKS(class, on_browse, on_browse_zip, on_browse_board, on_unfolded, on_restore);
}

static void remember(const char *key, gpointer object, const char *property) {
  g_settings_bind(ply_settings(), key, object, property, G_SETTINGS_BIND_NO_SENSITIVITY);
}

static void offer_series(PlyGradingForm *self) {
  gboolean has_games = gtk_spin_button_get_value_as_int(self->games) > 0;
  gtk_widget_set_sensitive(GTK_WIDGET(self->opponents), has_games);
  gtk_widget_set_sensitive(GTK_WIDGET(self->seed), has_games);
  gtk_widget_set_sensitive(self->board_box, has_games);
}

static void remember_protocol(PlyGradingForm *self) {
  g_settings_set_string(ply_settings(), "grading-protocol", chosen_protocol(self));
}

/* Those of every game, since only the tests will tell which is played. */
static void offer_protocols(PlyGradingForm *self) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++) {
    g_auto(GStrv) own = ply_bot_protocols(*game);
    for (char **name = own; *name != NULL; name++)
      if (!g_ptr_array_find_with_equal_func(names, *name, g_str_equal, NULL))
        g_ptr_array_add(names, g_strdup(*name));
  }
  g_autoptr(GtkStringList) list = gtk_string_list_new((const char *const *)names->pdata);
  g_autofree char *last = g_settings_get_string(ply_settings(), "grading-protocol");
  guint index = 0;
  gtk_drop_down_set_model(self->protocol, G_LIST_MODEL(list));
  if (g_ptr_array_find_with_equal_func(names, last, g_str_equal, &index))
    gtk_drop_down_set_selected(self->protocol, index);
  g_signal_connect_swapped(self->protocol, "notify::selected", G_CALLBACK(remember_protocol), self);
}

static void ply_grading_form_init(PlyGradingForm *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  settle_builds();
  remember("grading-tests", self->tests, "text");
  remember("grading-submissions", self->submissions, "text");
  remember("grading-commands", self->commands, "text");
  remember("grading-builds", self->builds, "text");
  remember("grading-variables", self->variables, "text");
  remember("grading-opponents", self->opponents, "text");
  remember("grading-board", self->board, "text");
  remember("grading-seed", self->seed, "text");
  remember("grading-exposed", self->exposed, "text");
  remember("grading-games", self->games, "value");
  remember("grading-timeout", self->timeout, "value");
  remember("grading-build-seconds", self->build_seconds, "value");
  remember("grading-memory", self->memory, "value");
  g_signal_connect_swapped(self->games, "value-changed", G_CALLBACK(offer_series), self);
  offer_series(self);
  offer_protocols(self);
}
