#include "unit/document/document.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

typedef struct {
  char *folder, *former;
} Scratch;

static void enter_scratch(Scratch *scratch, gconstpointer data) {
  *scratch = (Scratch){g_dir_make_tmp("plyglass-XXXXXX", NULL), g_get_current_dir()};
  g_assert_no_errno(g_chdir(scratch->folder));
}

static void remove_tree(const char *path) {
  g_autoptr(GDir) dir =
      g_file_test(path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open(path, 0, NULL);
  for (const char *name; dir && (name = g_dir_read_name(dir));) {
    g_autofree char *child = g_build_filename(path, name, NULL);
    remove_tree(child);
  }
  g_assert_no_errno(g_remove(path));
}

static void leave_scratch(Scratch *scratch, gconstpointer data) {
  g_assert_no_errno(g_chdir(scratch->former));
  remove_tree(scratch->folder);
  g_free(scratch->folder);
  g_free(scratch->former);
}

static gboolean save(const char *path, const char *text) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autoptr(GError) error = NULL;
  gboolean is_saved = ply_file_save(file, text, strlen(text), &error);
  g_assert_true(is_saved || strstr(error->message, path));
  return is_saved;
}

static void assert_holds(const char *path, const char *expected) {
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_assert_cmpstr(text, ==, expected);
}

static void test_links_and_permissions(Scratch *scratch, gconstpointer data) {
  g_assert_no_errno(g_mkdir("folder", 0700));
  g_assert_no_errno(symlink("../real", "folder/link"));
  g_assert_true(save("folder/link", "one"));
  g_assert_no_errno(g_chmod("real", 0640));
  g_assert_true(save("folder/link", "two"));

  GStatBuf status;
  g_assert_no_errno(g_stat("real", &status));
  g_assert_cmpint(status.st_mode & 0777, ==, 0640);
  g_assert_true(g_file_test("folder/link", G_FILE_TEST_IS_SYMLINK));
  assert_holds("real", "two");

  g_assert_no_errno(symlink("loop", "loop"));
  g_assert_false(save("loop", "text"));
  g_assert_false(save("folder", "text"));
  g_assert_false(save("missing/file", "text"));
}

static void test_full_disk(Scratch *scratch, gconstpointer data) {
  g_assert_true(save("file", "old"));
  struct rlimit former;
  g_assert_no_errno(getrlimit(RLIMIT_FSIZE, &former));
  signal(SIGXFSZ, SIG_IGN);
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &(struct rlimit){5, former.rlim_max}));
  gboolean is_saved = save("file", "too long to fit");
  g_assert_no_errno(setrlimit(RLIMIT_FSIZE, &former));
  g_assert_false(is_saved);
  assert_holds("file", "old");

  g_autoptr(GDir) dir = g_dir_open(".", 0, NULL);
  g_assert_cmpstr(g_dir_read_name(dir), ==, "file");
  g_assert_null(g_dir_read_name(dir));
}

static void test_pipes_and_descriptors(Scratch *scratch, gconstpointer data) {
  char text[8] = {0};
  g_assert_no_errno(mkfifo("pipe", 0600));
  int pipe = g_open("pipe", O_RDONLY | O_NONBLOCK, 0);
  g_assert_true(save("pipe", "text"));
  g_assert_cmpint(read(pipe, text, sizeof text - 1), ==, 4);
  g_assert_cmpstr(text, ==, "text");
  close(pipe);

  /* As /dev/stdout is, when the output goes to a file. */
  int descriptor = g_open("log", O_WRONLY | O_CREAT, 0600);
  g_autofree char *name = g_strdup_printf("/dev/fd/%d", descriptor);
  g_assert_no_errno(symlink(name, "output"));
  g_assert_cmpint(write(descriptor, "one ", 4), ==, 4);
  g_assert_true(save("output", "two "));
  g_assert_cmpint(write(descriptor, "three", 5), ==, 5);
  close(descriptor);
  assert_holds("log", "one two three");
}

static void test_save_then_load(Scratch *scratch, gconstpointer data) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: pong\ntitle: Kept");
  g_autoptr(GFile) file = g_file_new_for_path("file");
  g_assert_true(ply_scenario_save(scenario, file, NULL, NULL));
  g_autoptr(PlyScenario) loaded = ply_scenario_load(file, "file", NULL, NULL);
  g_assert_cmpstr(loaded->title, ==, "Kept");

  g_autoptr(GError) error = NULL;
  g_assert_no_errno(truncate("file", PLY_MAX_FILE_BYTES + 1));
  g_assert_null(ply_scenario_load(file, "file", NULL, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_LIMIT);
}

static void test_finding(Scratch *scratch, gconstpointer data) {
  g_assert_no_errno(g_mkdir("more", 0700));
  g_assert_no_errno(symlink("..", "more/loop"));
  const char *const names[] = {"test-10.scenario", "Test-9.SCENARIO", "more/a.scenario",
                               "notes.txt", ".#lock.scenario"};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
    g_assert_true(save(names[i], ""));
  g_autoptr(GPtrArray) paths = ply_scenario_find_files(".", NULL);
  g_ptr_array_add(paths, NULL);
  g_autofree char *all = g_strjoinv(" ", (char **)paths->pdata);
  g_assert_cmpstr(all, ==, "./more/a.scenario ./Test-9.SCENARIO ./test-10.scenario");
}

static void test_file_names(void) {
  const char *const names[][2] = {{"Two rooms", "two-rooms.scenario"},
                                  {" ../L’été: 2?", "l-été-2.scenario"},
                                  {"?!", "untitled.scenario"},
                                  {NULL, "untitled.scenario"}};
  for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
    g_autofree char *name = ply_scenario_file_name(names[i][0]);
    g_assert_cmpstr(name, ==, names[i][1]);
  }
}

static void add_in_scratch(const char *path, void (*test)(Scratch *, gconstpointer)) {
  g_test_add(path, Scratch, NULL, enter_scratch, test, leave_scratch);
}

void add_file_tests(void) {
  add_in_scratch("/files/links-and-permissions", test_links_and_permissions);
  add_in_scratch("/files/full-disk", test_full_disk);
  add_in_scratch("/files/pipes-and-descriptors", test_pipes_and_descriptors);
  add_in_scratch("/files/save-then-load", test_save_then_load);
  add_in_scratch("/files/finding", test_finding);
  g_test_add_func("/files/names", test_file_names);
}
