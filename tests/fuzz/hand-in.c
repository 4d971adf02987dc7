/* A class's archive: it is unpacked, and each of its submissions is tidied. */
#include "fuzz/fuzz.h"

#include "lab/hand-in/class.h"
#include "lab/hand-in/tidy.h"

#define QUOTA ((PlyQuota){1, 50, 8})

static GPtrArray *recipes;

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  g_setenv("GIO_USE_VFS", "local", TRUE);
  recipes = ply_recipes_new((const char *[]){"python3 {}/bot.py", "{}/a/run {}/b.sh", NULL},
                            (const char *[]){"javac {}/Bot.java", "cc {}/*.c", NULL}, NULL);
  return 0;
}

static void tidy(const PlyHandIn *hand_in, const char *scratch) {
  g_autofree char *folder = g_build_filename(scratch, "tidy", NULL);
  g_autoptr(GPtrArray) remarks = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GError) error = NULL;
  PlyTidying tidying = {recipes, QUOTA, .remarks = remarks};
  g_assert_true(g_utf8_validate(hand_in->student, -1, NULL));
  g_assert_true(*hand_in->name != '.' && !strchr(hand_in->name, '/'));
  const PlyRecipe *recipe = ply_hand_in_copy(hand_in, folder, &tidying.quota, &error)
                                ? ply_tidy(folder, &tidying, NULL, &error)
                                : NULL;
  g_assert_true(recipe ? !error && ply_recipe_fits(recipe, folder) : error != NULL);
  for (guint i = 0; i < remarks->len; i++)
    g_assert_true(g_utf8_validate(remarks->pdata[i], -1, NULL));
  ply_folder_remove(folder);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(PlyScratch) scratch = ply_scratch_new(NULL);
  g_autofree char *path = g_build_filename(scratch, "class.zip", NULL);
  g_autofree char *unpacked = g_build_filename(scratch, "unpacked", NULL);
  g_file_set_contents_full(path, (const char *)data, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600,
                           NULL);
  g_autoptr(GPtrArray) loose = g_ptr_array_new_with_free_func(g_free);
  PlyClassSpec spec = {path, (const char *[]){NULL}, unpacked, QUOTA};
  g_autoptr(GPtrArray) hand_ins = ply_class_read(&spec, loose, NULL, NULL);
  for (guint i = 0; hand_ins && i < hand_ins->len; i++)
    tidy(hand_ins->pdata[i], scratch);
  ply_folder_remove(unpacked);
  g_autoptr(GPtrArray) left = ply_folder_list(scratch, NULL);
  g_assert_cmpuint(left->len, ==, 1);
  return 0;
}
