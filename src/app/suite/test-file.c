#include "app/suite/test-file.h"

#include "app/files/files.h"
#include "app/kit/context.h"
#include "app/kit/recent.h"
#include "base/file.h"
#include "base/text.h"
#include "bots/bot.h"
#include "document/check.h"
#include "document/format/scenario-io.h"

#define MAX_TITLE_CHARACTERS 200

G_DEFINE_FINAL_TYPE(PlyTestFile, ply_test_file, G_TYPE_OBJECT)

static guint changed_signal;

PlyCandidate ply_candidate_copy(PlyCandidate candidate) {
  if (candidate.player != NULL)
    ply_player_ref(candidate.player);
  return candidate;
}

void ply_candidate_clear(PlyCandidate *candidate) {
  g_clear_pointer(&candidate->player, ply_player_unref);
}

typedef struct {
  PlyTestFile *test; /* a worker reads only its `file` */
  PlyCandidate candidate;
  PlyScenario *scenario;
  PlyGrade grade;
  char *detail;
  char *stamp; /* of a file that is to be opened */
} Sitting;

static Sitting *new_sitting(PlyTestFile *test, PlyCandidate candidate) {
  Sitting *sitting = g_new(Sitting, 1);
  *sitting = (Sitting){g_object_ref(test), ply_candidate_copy(candidate)};
  return sitting;
}

static void free_sitting(gpointer data) {
  Sitting *sitting = data;
  g_object_unref(sitting->test);
  ply_candidate_clear(&sitting->candidate);
  ply_scenario_free(sitting->scenario);
  g_free(sitting->detail);
  g_free(sitting->stamp);
  g_free(sitting);
}

static void conclude(Sitting *sitting, PlyGrade grade, char *detail) {
  sitting->grade = grade;
  sitting->detail = detail;
}

static void load(gpointer data, GCancellable *cancellable) {
  Sitting *sitting = data;
  g_autofree char *name = ply_file_display_name(sitting->test->file);
  g_autoptr(GError) error = NULL;
  PlyScenario *scenario = ply_scenario_load(sitting->test->file, name, cancellable, &error);
  sitting->scenario = scenario;
  if (scenario == NULL)
    conclude(sitting, PLY_GRADE_ERROR, g_strdup(error->message));
  else if (scenario->expectations->len == 0)
    conclude(sitting, PLY_GRADE_SKIPPED, g_strdup(_("It expects nothing.")));
  else if (sitting->candidate.player && sitting->candidate.game != ply_scenario_game(scenario))
    conclude(sitting, PLY_GRADE_SKIPPED, g_strdup(_("It is about another game.")));
  else if (sitting->candidate.player != NULL)
    ply_timeline_set_player(ply_scenario_main_line(scenario), ply_scenario_default_seat(scenario),
                            sitting->candidate.player);
}

static char *describe_failure(const PlyCheckResult *report) {
  const PlyVerdict *verdict = &g_array_index(report->verdicts, PlyVerdict, 0);
  while (verdict->passed)
    verdict++;
  return g_strdup(verdict->actual);
}

/* As on the command line, each test has a new process, which no other test or game has used. */
static void renew_bot(PlyCandidate *candidate) {
  const PlyBotSpec *spec = ply_bot_get_spec(candidate->player);
  if (spec == NULL)
    return;
  PlyBotSpec own = *spec;
  own.is_unwatched = TRUE;
  PlyPlayer *bot = ply_bot_new(candidate->game, &own, NULL);
  ply_player_unref(candidate->player);
  candidate->player = bot;
}

static void judge(gpointer data, GCancellable *cancellable) {
  Sitting *sitting = data;
  renew_bot(&sitting->candidate);
  load(sitting, cancellable);
  if (sitting->grade != PLY_GRADE_NONE)
    return;
  const PlyMatch *match = ply_timeline_end(ply_scenario_main_line(sitting->scenario));
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyCheckResult) report = NULL;
  if (ply_grade_check_players(match, sitting->scenario->expectations, &error))
    report = ply_check_scenario(sitting->scenario, cancellable, &error);
  if (report != NULL)
    ply_check_result_finish(report, cancellable);
  if (report == NULL)
    conclude(sitting, PLY_GRADE_ERROR, ply_sentence_of(error->message));
  else if (ply_check_result_passed(report))
    conclude(sitting, PLY_GRADE_PASSED, ply_grade_describe_people(match));
  else
    conclude(sitting, PLY_GRADE_FAILED, describe_failure(report));
}

static void on_judged(gpointer widget, gpointer data) {
  Sitting *sitting = data;
  PlyTestFile *self = sitting->test;
  const char *title = sitting->scenario != NULL ? sitting->scenario->title : NULL;
  g_autofree char *line = ply_text_one_line(title != NULL && *title != '\0' ? title : self->name);
  g_free(self->title);
  self->title = g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MAX_TITLE_CHARACTERS));
  g_autoptr(GString) detail = g_string_new(sitting->detail);
  if (sitting->scenario != NULL)
    ply_scenario_add_notice_to(sitting->scenario, detail);
  g_free(self->detail);
  self->detail = detail->len > 0 ? g_utf8_make_valid(detail->str, -1) : NULL;
  self->grade = sitting->grade;
  g_signal_emit(self, changed_signal, 0);
}

void ply_test_file_run(PlyTestFile *self, gpointer widget, PlyCandidate candidate) {
  static const PlyJobKind kind = {judge, on_judged, free_sitting};
  self->is_due = FALSE;
  ply_context_start_job(widget, &kind, new_sitting(self, candidate), &self->running);
}

static void load_to_open(gpointer data, GCancellable *cancellable) {
  Sitting *sitting = data;
  sitting->stamp = ply_file_stamp(sitting->test->file);
  load(sitting, cancellable);
}

static void on_loaded(gpointer widget, gpointer data) {
  Sitting *sitting = data;
  PlyScenario *scenario = g_steal_pointer(&sitting->scenario);
  if (scenario == NULL) {
    /* Which says what is wrong with it. */
    ply_files_open(ply_context_of(widget), sitting->test->file);
    return;
  }
  if (scenario->expectations->len > 0) {
    scenario->branch = 0;
    scenario->tick = -1;
  }
  ply_files_show_read(ply_context_of(widget), scenario, sitting->test->file, sitting->stamp);
}

void ply_test_file_open(PlyTestFile *self, gpointer widget, PlyCandidate candidate) {
  static const PlyJobKind kind = {load_to_open, on_loaded, free_sitting};
  ply_context_start_job(widget, &kind, new_sitting(self, candidate), NULL);
}

void ply_test_file_forget_result(PlyTestFile *self) {
  ply_job_cancel(&self->running);
  g_clear_pointer(&self->detail, g_free);
  self->grade = PLY_GRADE_NONE;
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
  changed_signal = g_signal_new("changed", PLY_TYPE_TEST_FILE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void ply_test_file_init(PlyTestFile *self) {
}

PlyTestFile *ply_test_file_new(GFile *file, GFile *folder) {
  PlyTestFile *self = g_object_new(PLY_TYPE_TEST_FILE, NULL);
  g_autofree char *path = g_file_get_relative_path(folder, file);
  self->file = g_object_ref(file);
  self->name = g_filename_display_name(path);
  self->title = g_strdup(self->name);
  return self;
}
