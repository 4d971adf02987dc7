/* Lessons. What is refused is given a line; what is read is sound markup, and can be checked. */
#include "fuzz/fuzz.h"

#include "bots/bot.h"
#include "games/registry.h"
#include "teach/lesson/lesson.h"

#include <pango/pango.h>

/* A lesson may rightly ask for a long search, which would only slow the fuzzer. */
#define PATIENCE_US 20000

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  ply_games_register();
  ply_bots_register();
  return 0;
}

static void assert_is_located(const GError *error) {
  if (!g_str_has_prefix(error->message, "input:") || !g_utf8_validate(error->message, -1, NULL))
    g_error("A refusal with no line, or that is not text: %s", error->message);
}

static void assert_is_markup(const char *markup) {
  g_autoptr(GError) error = NULL;
  pango_parse_markup(markup, -1, 0, NULL, NULL, NULL, &error);
  g_assert_no_error(error);
}

static void assert_is_text(const GArray *blocks) {
  for (guint i = 0; i < blocks->len; i++) {
    const PlyTextBlock *block = ply_text_block(blocks, i);
    assert_is_markup(block->markup);
    if (block->cells != NULL)
      g_assert_cmpuint(block->cells->len % strlen(block->alignments), ==, 0);
    for (guint j = 0; block->cells != NULL && j < block->cells->len; j++)
      assert_is_markup(block->cells->pdata[j]);
    for (guint j = 0; block->choices != NULL && j < block->choices->len; j++) {
      assert_is_markup(g_array_index(block->choices, PlyTextChoice, j).markup);
      assert_is_markup(g_array_index(block->choices, PlyTextChoice, j).explanation);
    }
  }
}

typedef struct {
  GAsyncQueue *done;
  GCancellable *cancellable;
} Watch;

static gpointer cancel_in_time(gpointer data) {
  Watch *watch = data;
  if (g_async_queue_timeout_pop(watch->done, PATIENCE_US) == NULL)
    g_cancellable_cancel(watch->cancellable);
  return NULL;
}

static void check_step(const PlyLesson *lesson, guint index, GCancellable *cancellable) {
  const PlyLessonStep *step = ply_lesson_step(lesson, index);
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) misses = ply_lesson_check_step(lesson, index, cancellable, &error);
  if (misses == NULL)
    assert_is_located(error);
  assert_is_markup(step->heading);
  assert_is_text(step->before.blocks);
  assert_is_text(step->after.blocks);
  g_array_unref(ply_lesson_step_numbers(step, TRUE));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyLesson) lesson = ply_lesson_read(data, size, "input", &error);
  if (lesson == NULL) {
    assert_is_located(error);
    return 0;
  }
  g_autoptr(GAsyncQueue) done = g_async_queue_new();
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  Watch watch = {done, cancellable};
  GThread *watcher = g_thread_new("watcher", cancel_in_time, &watch);
  assert_is_text(lesson->summary);
  for (guint i = 0; i < lesson->steps->len; i++)
    check_step(lesson, i, cancellable);
  g_async_queue_push(done, &watch);
  g_thread_join(watcher);
  return 0;
}
