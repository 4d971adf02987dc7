#include "picture.h"

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  add_palette_tests();
  add_value_tests();
  add_board_tests();
  add_zoom_tests();
  add_diagram_tests();
  add_form_tests();
  add_chart_tests();
  add_export_tests();
  return g_test_run();
}
