#include "support/support.h"
#include "unit/snake-search/suites.h"

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  add_lookahead_tests();
  add_shortest_way_tests();
  add_cycle_tests();
  return g_test_run();
}
