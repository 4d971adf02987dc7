#include "boards.h"

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  add_flood_tests();
  add_player_tests();
  add_expert_tests();
  return g_test_run();
}
