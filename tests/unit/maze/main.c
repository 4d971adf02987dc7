#include "suite.h"

#include "games/grid/picture.h"

char *picture_of(const PlyState *state) {
  const PlyGrid *maze = ply_grid_of(state);
  GString *text = g_string_new(NULL);
  for (int y = 0; y < state->height; y++) {
    g_string_append(text, y > 0 ? "/" : "");
    for (int x = 0; x < state->width; x++)
      g_string_append_c(text, ply_grid_mark(maze, ply_grid_index(maze, x, y)));
  }
  return g_string_free(text, FALSE);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  add_file_tests();
  add_learning_tests();
  add_rule_tests();
  add_search_tests();
  return g_test_run();
}
