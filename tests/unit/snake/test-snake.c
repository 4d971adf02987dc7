#include "support/support.h"
#include "unit/snake/suites.h"

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  add_rule_tests();
  add_apple_tests();
  add_editing_tests();
  return g_test_run();
}
