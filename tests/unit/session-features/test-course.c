/* Going through a lesson. */
#include "session/course/course.h"
#include "session/course/syllabus.h"
#include "suite.h"

#define G_SETTINGS_ENABLE_BACKEND
#include <gio/gsettingsbackend.h>
#include <math.h>

/* Player 1 has 6 cells to its left and 9 to its right. Player 2 can only go up. */
#define ASK                                                                                        \
  "# Rooms\n\n## Which way?\n\n```scenario\ngame: tron\nplayer 1: flood-fill\nboard:\n"            \
  ". . v . . . # .\n. . v . . . # 2\n. . 1 . . . # ^\n```\n\n```ask\nguess: move\n```\n\n"
#define SHOW(words)                                                                                \
  "## The other\n\n```show\nseat: 2\npanels: time\nbeside: random\n```\n\n" words "\n\n"
#define TASK                                                                                       \
  "## Move on\n\n```task\n// Play one tick.\nholds: tick = 1\n```\n\n```solution\ntick: 1\n```\n"
#define LESSON ASK SHOW("One cell.") TASK

typedef struct {
  PlySession *session;
  GSettings *settings;
  PlyCourse *course;
  GFile *file;
  char *error;
  int n_shown, n_closed;
  const PlyAgent *beside;
} Fixture;

static void on_step_shown(Fixture *fixture, const PlyStaging *staging) {
  *(staging != NULL ? &fixture->n_shown : &fixture->n_closed) += 1;
  fixture->beside = staging != NULL && staging->beside != NULL ? staging->beside->agent : NULL;
}

static void on_lesson_read(Fixture *fixture, GFile *file, const char *error) {
  g_free(fixture->error);
  fixture->error = g_strdup(error);
}

static GSettings *new_settings(void) {
  g_autofree char *folder = g_build_filename(g_getenv("PLYGLASS_BUILD_DIR"), "data", NULL);
  g_autoptr(GSettingsSchemaSource) source =
      g_settings_schema_source_new_from_directory(folder, NULL, TRUE, NULL);
  g_autoptr(GSettingsSchema) schema = g_settings_schema_source_lookup(source, PLY_APP_ID, FALSE);
  g_autoptr(GSettingsBackend) memory = g_memory_settings_backend_new();
  return g_settings_new_full(schema, memory, NULL);
}

static void write_lesson(Fixture *fixture, const char *text) {
  g_assert_true(g_file_set_contents(g_file_peek_path(fixture->file), text, -1, NULL));
}

static void set_up(Fixture *fixture, gconstpointer data) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  fixture->session = open_session("game: snake\n");
  fixture->settings = new_settings();
  fixture->course = ply_course_new(fixture->session, fixture->settings);
  fixture->file = g_file_new_build_filename(folder, "rooms.md", NULL);
  write_lesson(fixture, LESSON);
  g_signal_connect_swapped(fixture->course, "step-shown", G_CALLBACK(on_step_shown), fixture);
  g_signal_connect_swapped(fixture->course, "lesson-read", G_CALLBACK(on_lesson_read), fixture);
}

static void tear_down(Fixture *fixture, gconstpointer data) {
  g_autoptr(GFile) folder = g_file_get_parent(fixture->file);
  settle(fixture->session);
  g_assert_finalize_object(fixture->course);
  close_session(fixture->session);
  g_assert_true(g_file_delete(fixture->file, NULL, NULL) && g_file_delete(folder, NULL, NULL));
  g_object_unref(fixture->file);
  g_object_unref(fixture->settings);
  g_free(fixture->error);
}

static void read_lesson(Fixture *fixture, GFile *file) {
  ply_course_read(fixture->course, file);
  settle(fixture->session);
}

static void enter(Fixture *fixture, GFile *file) {
  read_lesson(fixture, file);
  g_assert_cmpstr(fixture->error, ==, NULL);
  ply_course_enter(fixture->course);
  settle(fixture->session);
}

static void go(Fixture *fixture, guint index) {
  ply_course_go(fixture->course, index, PLY_STEP_OPEN);
  settle(fixture->session);
}

static void test_reading_changes_nothing(Fixture *fixture, gconstpointer data) {
  read_lesson(fixture, fixture->file);
  g_assert_null(fixture->error);
  write_lesson(fixture, ASK "## Next\n\n```show\nsaet: 2\n```\n");
  read_lesson(fixture, fixture->file);
  ply_test_assert_matches(fixture->error, "rooms.md:*did you mean seat*");
  g_assert_null(fixture->course->lesson);
  g_assert_cmpstr(ply_session_get_game(fixture->session)->name, ==, "snake");
}

static void test_a_question_conceals(Fixture *fixture, gconstpointer data) {
  enter(fixture, fixture->file);
  g_assert_cmpstr(ply_session_get_scenario(fixture->session)->title, ==, "Rooms");
  g_assert_true(ply_course_is_waiting(fixture->course));
  g_assert_null(ply_session_get_explanation(fixture->session));

  const PlyCorrectAnswer *answer = &fixture->course->prepared->answer;
  g_autofree char *right = ply_guess_verdict((PlyGuess){PLY_RIGHT, NAN}, answer);
  g_autofree char *wrong = ply_guess_verdict((PlyGuess){PLY_LEFT, NAN}, answer);
  g_autofree char *none = ply_guess_verdict((PlyGuess){PLY_NO_MOVE, NAN}, answer);
  g_assert_cmpstr(right, ==, "✓ Well done! Answer: right.");
  g_assert_cmpstr(wrong, ==, "✕ Not quite. Answer: right.");
  g_assert_cmpstr(none, ==, "Answer: right.");

  ply_course_reveal(fixture->course);
  settle(fixture->session);
  g_assert_false(ply_course_is_waiting(fixture->course));
  g_assert_cmpint(ply_session_get_explanation(fixture->session)->decision.turn.move, ==, PLY_RIGHT);
}

static void test_steps_are_announced(Fixture *fixture, gconstpointer data) {
  enter(fixture, fixture->file);
  go(fixture, 1);
  g_assert_cmpint(fixture->n_shown, ==, 2);
  g_assert_cmpstr(fixture->beside->name, ==, "random");
  g_assert_cmpint(ply_session_get_seat(fixture->session), ==, 1);
  g_assert_cmpint(ply_course_presented_panels(fixture->course), ==, PLY_SHOW_TIME);
  g_assert_true(ply_course_has_scratch_board(fixture->course));
  ply_session_mark_saved(fixture->session, fixture->file, 0);
  g_assert_false(ply_course_has_scratch_board(fixture->course));
}

static void test_another_document_closes_it(Fixture *fixture, gconstpointer data) {
  enter(fixture, fixture->file);
  ply_session_open(fixture->session, ply_test_scenario("game: tron\n"), NULL, PLY_OPEN_FILE);
  g_assert_null(fixture->course->lesson);
  g_assert_cmpint(fixture->n_closed, ==, 1);
  g_assert_false(ply_session_is_concealed(fixture->session));
  g_assert_false(ply_course_has_scratch_board(fixture->course));
  g_assert_cmpint(ply_course_presented_panels(fixture->course), ==,
                  PLY_SHOW_DECISION | PLY_SHOW_TREE | PLY_SHOW_CURVE);
}

static void test_a_task_and_the_progress(Fixture *fixture, gconstpointer data) {
  PlyCourse *course = fixture->course;
  enter(fixture, fixture->file);
  go(fixture, 2);
  ply_course_close(course);
  enter(fixture, fixture->file);
  g_assert_cmpuint(course->index, ==, 2);
  g_assert_false(ply_course_has_next(course));

  ply_course_check_task(course);
  settle(fixture->session);
  g_assert_cmpstr(course->feedback, ==, "Play one tick.");
  g_assert_false(ply_lesson_progress_get(fixture->settings, course->id).is_done);
  play_ticks(fixture->session, 1);
  ply_course_check_task(course);
  settle(fixture->session);
  g_assert_cmpint(course->state, ==, PLY_STEP_SOLVED);

  enter(fixture, fixture->file);
  g_assert_cmpuint(course->index, ==, 0);
  g_assert_true(ply_lesson_progress_get(fixture->settings, course->id).is_done);
}

static void edit_lesson(Fixture *fixture, const char *text) {
  write_lesson(fixture, text);
  while (fixture->course->work == NULL)
    g_main_context_iteration(NULL, TRUE);
  settle(fixture->session);
}

static void test_it_follows_its_file(Fixture *fixture, gconstpointer data) {
  PlyCourse *course = fixture->course;
  enter(fixture, fixture->file);
  go(fixture, 1);
  play_ticks(fixture->session, 1);

  edit_lesson(fixture, ASK "## New\n\n" SHOW("A single cell."));
  g_assert_cmpuint(course->index, ==, 2);
  ply_test_assert_matches(ply_course_step(course)->prose->str, "*A single cell.*");
  g_assert_cmpuint(ply_session_get_tick(fixture->session), ==, 1);

  edit_lesson(fixture, ASK SHOW("```check\nexpct: win\n```"));
  ply_test_assert_matches(course->mistake, "rooms.md:*");
  g_assert_cmpuint(course->lesson->steps->len, ==, 3);

  edit_lesson(fixture, ASK SHOW("```check\nexpect: move left\n```"));
  ply_test_assert_matches(course->mistake, "rooms.md:*: Expected: expect: move left\n*");
  g_assert_cmpuint(ply_session_get_tick(fixture->session), ==, 0);
}

static void test_our_lessons_follow_each_other(Fixture *fixture, gconstpointer data) {
  g_autoptr(GFile) file = ply_syllabus_file("02-flood-fill.md");
  enter(fixture, file);
  go(fixture, fixture->course->lesson->steps->len - 1);
  g_assert_true(ply_course_has_next(fixture->course));
  g_autofree char *next = ply_syllabus_next(fixture->course->id);
  g_assert_cmpstr(next, ==, "03-voronoi.md");

  enter(fixture, fixture->file);
  g_assert_cmpuint(ply_lesson_progress_get(fixture->settings, "02-flood-fill.md").step, ==, 4);
}

static void test_each_lesson_is_in_one_unit(Fixture *fixture, gconstpointer data) {
  g_autofree char *folder =
      g_build_filename(g_getenv("PLYGLASS_SOURCE_DIR"), "data/lessons/en", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(dir)) != NULL;) {
    int count = 0;
    for (const PlyCourseUnit *unit = ply_syllabus_units(); unit->title != NULL; unit++)
      for (const char *const *lesson = unit->lessons; *lesson != NULL; lesson++)
        count += g_str_equal(*lesson, name);
    g_test_message("%s", name);
    g_assert_cmpint(count, ==, 1);
  }
  for (const PlyCourseUnit *unit = ply_syllabus_units(); unit->title != NULL; unit++)
    for (const char *const *lesson = unit->lessons; *lesson != NULL; lesson++) {
      g_autoptr(GFile) file = ply_syllabus_file(*lesson);
      g_assert_true(g_file_query_exists(file, NULL));
    }
  g_autofree char *next = ply_syllabus_next("08-hamiltonian-cycles.md");
  g_assert_cmpstr(next, ==, "04-minimax.md");
  g_assert_null(ply_syllabus_next("19-battlesnake.md"));
}

static void add(const char *path, void (*test)(Fixture *, gconstpointer)) {
  g_test_add(path, Fixture, NULL, set_up, test, tear_down);
}

void add_course_tests(void) {
  add("/course/each-lesson-is-in-one-unit", test_each_lesson_is_in_one_unit);
  add("/course/reading-changes-nothing", test_reading_changes_nothing);
  add("/course/a-question-conceals", test_a_question_conceals);
  add("/course/steps-are-announced", test_steps_are_announced);
  add("/course/another-document-closes-it", test_another_document_closes_it);
  add("/course/a-task-and-the-progress", test_a_task_and_the_progress);
  add("/course/it-follows-its-file", test_it_follows_its_file);
  add("/course/our-lessons-follow-each-other", test_our_lessons_follow_each_other);
}
