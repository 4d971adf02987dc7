/* Checks what a lesson claims, as one test. */
#include "teach/lesson/lesson.h"
#include "base/text.h"
#include "cli/commands/check/results.h"
#include "cli/output.h"

static void append_misses(PlyTestResult *test, const GArray *misses, GString *out) {
  for (guint i = 0; i < misses->len; i++) {
    const PlyFailedClaim *miss = &g_array_index(misses, PlyFailedClaim, i);
    ply_test_result_add_failure(test, miss->line, miss->claim, miss->actual, out);
  }
}

static void append_unchecked(const PlyTestResult *test, const PlyLessonStep *step, GString *out) {
  g_autoptr(GArray) numbers = ply_lesson_step_numbers(step, TRUE);
  for (guint i = 0; i < numbers->len; i++) {
    g_string_append_printf(out, "%s:%d: ", test->path, step->line);
    ply_append_printf_line(out, _("This step states the number %.10g, which nothing checks."),
                           g_array_index(numbers, double, i));
  }
}

static void append_flaws(const PlyTestResult *test, const GArray *flaws, GString *out) {
  for (guint i = 0; i < flaws->len; i++) {
    const PlyTextFlaw *flaw = &g_array_index(flaws, PlyTextFlaw, i);
    g_autofree char *sentence = ply_sentence_of(flaw->message);
    g_string_append_printf(out, "%s:%d: %s\n", test->path, flaw->line, sentence);
  }
}

gboolean ply_test_result_check_lesson(PlyTestResult *test, const char *path,
                                      GCancellable *cancellable, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(PlyLesson) lesson = ply_lesson_load(file, test->path, cancellable, error);
  g_autoptr(GString) out = g_string_new(NULL);
  if (!lesson)
    return FALSE;
  if (lesson->notice)
    ply_notice_once("%s", lesson->notice);
  test->title = g_strdup(lesson->title);
  for (guint i = 0; i < lesson->steps->len; i++) {
    g_autoptr(GArray) misses = ply_lesson_check_step(lesson, i, cancellable, error);
    if (!misses)
      return FALSE;
    append_misses(test, misses, out);
    const PlyLessonStep *step = ply_lesson_step(lesson, i);
    if (lesson->version == 1) /* or else they are among the misses */
      append_flaws(test, step->flaws, out);
    if (step->scenario != NULL) /* or else nothing could check them */
      append_unchecked(test, step, out);
  }
  test->details = out->len > 0 ? g_strdup(out->str) : NULL;
  return TRUE;
}
