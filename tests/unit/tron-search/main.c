#include "boards.h"

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  add_rule_tests();
  add_flood_fill_tests();
  add_bitboard_tests();
  add_voronoi_tests();
  add_minimax_tests();
  add_alpha_beta_tests();
  add_expectimax_tests();
  add_mcts_tests();
  add_chamber_tests();
  add_expert_tests();
  return g_test_run();
}
