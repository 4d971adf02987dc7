/* Runs a fuzz target over the files of its corpus, as an ordinary test. */
#include "fuzz/fuzz.h"

#include <glib.h>

static void replay(gconstpointer path) {
  g_autofree char *bytes = NULL;
  gsize length = 0;
  g_assert_true(g_file_get_contents(path, &bytes, &length, NULL));
  LLVMFuzzerTestOneInput((const uint8_t *)bytes, length);
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  LLVMFuzzerInitialize(&argc, &argv);
  g_assert_cmpint(argc, ==, 2);
  g_autoptr(GDir) corpus = g_dir_open(argv[1], 0, NULL);
  g_assert_nonnull(corpus);
  for (const char *name; (name = g_dir_read_name(corpus));) {
    g_autofree char *test = g_strconcat("/corpus/", name, NULL);
    g_test_add_data_func_full(test, g_build_filename(argv[1], name, NULL), replay, g_free);
  }
  return g_test_run();
}
