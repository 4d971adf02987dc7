#include "session/suite/test-file.h"

#include "base/file.h"
#include "base/text.h"
#include "document/format/scenario-io.h"
#include "lab/players.h"

#define MAX_TITLE_CHARACTERS 200

G_DEFINE_FINAL_TYPE(PlyTestFile, ply_test_file, G_TYPE_OBJECT)

static guint changed_signal;

struct PlyTestFileResult {
  PlyTestFile *test; /* borrowed */
  PlyCheckStatus status;
  char *title, *detail;
};

const char *ply_seat_tested_player(PlyScenario *test, const PlyGame *game, PlyPlayer *player) {
  if (test->expectations->len == 0)
    return _("It expects nothing.");
  if (player != NULL && game != ply_scenario_game(test))
    return _("It is about another game.");
  if (player != NULL)
    ply_timeline_set_player(ply_scenario_main_line(test), ply_scenario_default_seat(test), player);
  return NULL;
}

static PlyCheckStatus judge(const PlyScenario *test, GCancellable *cancellable, char **detail) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyCheckResult) report = ply_run_test(test, cancellable, &error);
  if (report == NULL) {
    *detail = ply_sentence_of(error->message);
    return PLY_CHECK_ERROR;
  }
  for (guint i = 0; i < report->verdicts->len; i++) {
    const PlyVerdict *verdict = &g_array_index(report->verdicts, PlyVerdict, i);
    if (!verdict->passed) {
      *detail = g_strdup(verdict->actual);
      return PLY_CHECK_FAILED;
    }
  }
  *detail = ply_describe_stand_in(ply_scenario_end(test));
  return PLY_CHECK_PASSED;
}

PlyTestFileResult *ply_test_file_run(PlyTestFile *self, const PlyGame *game, PlyPlayer *player,
                                     GCancellable *cancellable) {
  g_autofree char *name = ply_file_display_name(self->file);
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyScenario) test = ply_scenario_load(self->file, name, cancellable, &error);
  PlyTestFileResult *result = g_new(PlyTestFileResult, 1);
  if (test == NULL) {
    *result = (PlyTestFileResult){self, PLY_CHECK_ERROR, NULL, g_strdup(error->message)};
    return result;
  }
  /* As on the command line, each test has a new process, which no other test or game has used. */
  g_autoptr(PlyPlayer) own = player != NULL ? ply_player_spawn(player, FALSE, NULL) : NULL;
  g_autofree char *reason = g_strdup(ply_seat_tested_player(test, game, own));
  PlyCheckStatus status = reason != NULL ? PLY_CHECK_SKIPPED : judge(test, cancellable, &reason);
  GString *detail = g_string_new(reason);
  ply_scenario_add_notice_to(test, detail);
  *result = (PlyTestFileResult){self, status, g_strdup(test->title), g_string_free(detail, FALSE)};
  return result;
}

void ply_test_file_result_record(PlyTestFileResult *result) {
  PlyTestFile *self = result->test;
  const char *title = result->title;
  g_autofree char *line = ply_text_one_line(title != NULL && *title != '\0' ? title : self->name);
  g_free(self->title);
  self->title = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MAX_TITLE_CHARACTERS));
  g_free(self->detail);
  self->detail = *result->detail != '\0' ? g_utf8_make_valid(result->detail, -1) : NULL;
  self->status = result->status;
  self->is_due = FALSE;
  g_signal_emit(self, changed_signal, 0);
}

void ply_test_file_result_free(gpointer data) {
  PlyTestFileResult *result = data;
  g_free(result->title);
  g_free(result->detail);
  g_free(result);
}

void ply_test_file_make_due(PlyTestFile *self) {
  g_clear_pointer(&self->detail, g_free);
  self->status = PLY_CHECK_NOT_RUN;
  self->is_due = TRUE;
  g_signal_emit(self, changed_signal, 0);
}

static void ply_test_file_finalize(GObject *object) {
  PlyTestFile *self = PLY_TEST_FILE(object);
  g_object_unref(self->file);
  g_free(self->name);
  g_free(self->stamp);
  g_free(self->title);
  g_free(self->detail);
  G_OBJECT_CLASS(ply_test_file_parent_class)->finalize(object);
}

static void ply_test_file_class_init(PlyTestFileClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_test_file_finalize;
  changed_signal = PLY_SIGNAL_NEW(class, "changed", 0);
}

static void ply_test_file_init(PlyTestFile *self) {
  self->status = PLY_CHECK_NOT_RUN;
}

PlyTestFile *ply_test_file_new(GFile *file, GFile *folder) {
  PlyTestFile *self = g_object_new(PLY_TYPE_TEST_FILE, NULL);
  g_autofree char *path = g_file_get_relative_path(folder, file);
  self->file = g_object_ref(file);
  self->name = g_filename_display_name(path);
  self->title = g_strdup(self->name);
  return self;
}
