#include "suite.h"

#include "bots/watcher.h"

#include <glib/gstdio.h>

#define LONGER_THAN_QUIET_MS 500

static void count(gpointer calls) {
  ++*(int *)calls;
}

static void put(const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname(path);
  g_mkdir_with_parents(parent, 0700);
  g_assert_true(g_file_set_contents(path, "text", -1, NULL));
}

static void run_until(const int *calls, int expected) {
  while (*calls < expected)
    g_main_context_iteration(NULL, TRUE);
}

static void test_only_code_counts(void) {
  const char *names[] = {
      "bot",      "out.txt", ".bot.py", "tests/a.scenario", "lib/deep/search.py", "tests",
      "lib/deep", "lib",     ""};
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  for (int i = 0; i < 5; i++)
    put(folder, names[i]);
  int calls = 0, waits = 0;
  PlyBotWatcher *watcher =
      ply_bot_watcher_new(&(PlyBotSpec){"./bot out.txt", folder}, count, &calls);

  for (int i = 1; i < 4; i++)
    put(folder, names[i]);
  g_timeout_add_once(LONGER_THAN_QUIET_MS, count, &waits);
  run_until(&waits, 1);
  g_assert_cmpint(calls, ==, 0);
  put(folder, "bot");
  run_until(&calls, 1);
  put(folder, "lib/deep/search.py");
  run_until(&calls, 2);

  ply_bot_watcher_free(watcher);
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *path = g_build_filename(folder, names[i], NULL);
    g_assert_cmpint(g_remove(path), ==, 0);
  }
}

void add_watcher_tests(void) {
  g_test_add_func("/bots/watcher/only-code-counts", test_only_code_counts);
}
