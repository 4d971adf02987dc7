#include "suite.h"

#include "bots/bot.h"

char *load_data(const char *name) {
  const char *source = g_getenv("PLYGLASS_SOURCE_DIR");
  g_autofree char *path =
      g_build_filename(source ? source : ".", "tests/unit/battlesnake/data", name, NULL);
  char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  return text;
}

json_object *parse_json(const char *text) {
  g_autoptr(GError) error = NULL;
  json_object *root = ply_json_parse(text, strlen(text), &error);
  g_assert_no_error(error);
  return root;
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  ply_bots_register();
  add_rules_tests();
  add_position_tests();
  add_import_tests();
  add_address_tests();
  add_judge_tests();
  return g_test_run();
}
