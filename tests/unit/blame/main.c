#include "suite.h"

PlyScenario *play_out(const char *text) {
  PlyScenario *scenario = ply_test_scenario(text);
  PlyTimeline *timeline = ply_scenario_main_line(scenario);
  while (!ply_state_is_over(ply_timeline_end(timeline)->state))
    g_assert_true(ply_timeline_play(timeline, NULL, NULL));
  return scenario;
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  add_blunder_tests();
  add_proof_tests();
  add_suite_tests();
  add_verdict_tests();
  return g_test_run();
}
