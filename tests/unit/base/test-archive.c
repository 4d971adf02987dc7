/* Writing archives, as Python's own readers find them. Reading is in cli/test_hand_ins.py. */
#include "base/archive.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define LIST_ZIP                                                                                   \
  "import sys, zipfile\nz = zipfile.ZipFile(sys.argv[1])\n"                                        \
  "for i in z.infolist(): print(ascii(i.filename), oct(i.external_attr >> 16), z.read(i))"
#define LIST_TAR                                                                                   \
  "import sys, tarfile\n"                                                                          \
  "for i in tarfile.open(sys.argv[1], 'r:gz'): print(ascii(i.name), oct(i.mode), i.size, "         \
  "i.linkname)"

static void assert_packed(const char *name, const char *top, const char *lister,
                          const char *expected) {
  g_autoptr(PlyScratch) source = ply_scratch_new(NULL);
  g_autoptr(PlyScratch) output = ply_scratch_new(NULL);
  g_autofree char *path = g_build_filename(output, name, NULL);
  g_assert_true(g_chdir(source) == 0 && g_mkdir("d", 0700) == 0 && symlink("run", "to") == 0);
  g_file_set_contents_full("d/é", "ab", -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
  g_file_set_contents_full("run", "", -1, G_FILE_SET_CONTENTS_NONE, 0700, NULL);
  g_assert_true(g_chdir("/") == 0 && ply_archive_write(path, source, top, NULL));
  g_autofree char *listed = NULL;
  g_spawn_sync(NULL, (char *[]){"python3", "-Xutf8", "-c", (char *)lister, path, NULL}, NULL,
               G_SPAWN_SEARCH_PATH, NULL, NULL, &listed, NULL, NULL, NULL);
  g_assert_cmpstr(listed, ==, expected);
}

static void test_zip(void) {
  assert_packed("a.ZIP", NULL, LIST_ZIP,
                "'d/' 0o40755 b''\n'd/\\xe9' 0o100644 b'ab'\n'run' 0o100755 b''\n"
                "'to' 0o120755 b'run'\n");
}

static void test_tarball(void) {
  assert_packed("a.tar.gz", "t", LIST_TAR,
                "'t' 0o755 0 \n't/d' 0o755 0 \n't/d/\\xe9' 0o644 2 \n't/run' 0o755 0 \n"
                "'t/to' 0o755 0 run\n");
}

int main(int argc, char **argv) {
  g_test_init(&argc, &argv, NULL);
  g_test_add_func("/archive/zip", test_zip);
  g_test_add_func("/archive/tarball", test_tarball);
  return g_test_run();
}
