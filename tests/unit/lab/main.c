#include "lab-tests.h"

#include "bots/bot.h"

PlyArena *ply_test_arena(const char *text, PlyPlayer *first, PlyArenaPlan plan, GError **error) {
  PlyScenario *scenario = ply_test_scenario(text);
  if (first)
    ply_timeline_set_player(ply_scenario_main_line(scenario), 0, first);
  g_autoptr(PlyArenaPlan) owner = ply_arena_plan_new();
  ply_arena_plan_add_board(owner, "board", scenario);
  plan.boards = owner->boards;
  plan.entrants = plan.entrants ? plan.entrants : owner->entrants;
  return ply_arena_new(&plan, error);
}

PlyResults *ply_test_results(const char *text, PlyArenaPlan plan) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyArena) arena = ply_test_arena(text, NULL, plan, &error);
  g_assert_no_error(error);
  ply_arena_run(arena, NULL, &error);
  g_assert_no_error(error);
  return ply_arena_results(arena);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  ply_bots_register();
  ply_add_arena_tests();
  ply_add_diagnosis_tests();
  ply_add_plan_tests();
  ply_add_recording_tests();
  ply_add_shard_tests();
  ply_add_statistics_tests();
  ply_add_tool_tests();
  return g_test_run();
}
