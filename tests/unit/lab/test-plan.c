/* From paths and choices to an arena, and to the command that plays the same games. */
#include "lab-tests.h"

#include "bots/bot.h"
#include "lab/arena/command.h"
#include "lab/players.h"

#include <glib/gstdio.h>
#include <signal.h>

#define TRON "game: tron\nsize: 7x7\n"
#define MAP "7 5\n#######\n#     #\n#1   2#\n#     #\n#######\n"

static void put_file(const char *folder, const char *name, const char *text) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void remove_folder(const char *folder) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; (name = g_dir_read_name(dir));) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_unlink(path);
  }
  g_rmdir(folder);
}

/* With `random` in the first seat, and nobody named for the second. */
static PlyArenaPlan *new_plan(const char *path) {
  PlyArenaPlan *plan = ply_arena_plan_new();
  plan->start = (PlyArenaBoard){g_strdup("start"), ply_test_scenario(TRON "player 2: human")};
  plan->seed = 40;
  plan->n_games = 3;
  g_ptr_array_add(plan->players,
                  ply_player_parse(ply_scenario_game(plan->start.scenario), "random", NULL));
  if (path)
    g_ptr_array_add(plan->paths, g_strdup(path));
  return plan;
}

static void test_without_paths_the_start_is_the_board(void) {
  g_autoptr(PlyArenaPlan) plan = new_plan(NULL);
  plan->swap = TRUE;
  g_assert_true(ply_arena_plan_read_boards(plan, NULL, NULL));
  g_assert_cmpuint(plan->boards->len, ==, 1);
  g_assert_cmpstr(ply_arena_plan_board(plan, 0)->name, ==, "start");
  g_autofree char *command = ply_arena_plan_command(plan);
  g_assert_cmpstr(command, ==,
                  "plyglass-cli arena --game tron --size 7x7 --player 1=random "
                  "--player 2=flood-fill --games 3 --swap --seed 40");
}

static void test_a_folder_stands_for_its_scenarios_or_else_its_maps(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autoptr(PlyArenaPlan) none = new_plan(folder);
  g_autoptr(GError) error = NULL;
  g_assert_false(ply_arena_plan_read_boards(none, NULL, &error));
  ply_test_assert_matches(error->message, "*no scenario and no map");
  g_clear_error(&error);

  put_file(folder, "b.txt", MAP);
  put_file(folder, "a.MAP", MAP);
  put_file(folder, "notes.md", "");
  g_autoptr(PlyArenaPlan) maps = new_plan(folder);
  g_assert_true(ply_arena_plan_read_boards(maps, NULL, NULL));
  g_assert_cmpuint(maps->boards->len, ==, 2);
  g_assert_cmpstr(ply_arena_plan_board(maps, 0)->name, ==, "a.MAP");
  const PlyMatch *match =
      ply_timeline_end(ply_scenario_main_line(ply_arena_plan_board(maps, 1)->scenario));
  g_assert_cmpuint(match->chance.seed, ==, 40);
  g_assert_cmpstr(match->players[0]->agent->name, ==, "random");

  put_file(folder, "c.scenario", "game: snake");
  g_autoptr(PlyArenaPlan) other = new_plan(folder);
  g_assert_false(ply_arena_plan_read_boards(other, NULL, &error));
  ply_test_assert_matches(error->message, "*c.scenario is a game of Snake*");
  remove_folder(folder);
}

static void test_stand_ins(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TRON "player 1: human\nplayer 2: bot");
  const PlyGame *game = match->state->game;
  for (int seat = 0; seat < 2; seat++) {
    g_autoptr(PlyPlayer) player = ply_player_unattended(match->players[seat], game, seat);
    g_assert_cmpstr(player->agent->name, ==, "flood-fill");
  }
  g_autoptr(PlyPlayer) bot = ply_bot_new(game, &(PlyBotSpec){"true"}, NULL);
  g_autoptr(PlyPlayer) same = ply_player_unattended(bot, game, 0);
  g_assert_true(same == bot);
}

/* Each process of the bot leaves a file that is named for it. */
static void test_each_game_has_a_process_that_ends_with_it(void) {
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  g_autoptr(PlyMatch) match = ply_test_match(TRON);
  PlyBotSpec spec = {"sh -c ': >$$; while read x; do echo up; done'", folder, .name = "Climber"};
  g_autoptr(PlyPlayer) bot = ply_bot_new(match->state->game, &spec, NULL);
  g_autoptr(PlyArena) arena = ply_test_arena(TRON, bot, (PlyArenaPlan){.n_games = 4}, NULL);
  g_assert_true(ply_arena_run(arena, NULL, NULL));
  g_autoptr(PlyResults) results = ply_arena_results(arena);
  g_assert_cmpstr(ply_results_row(results, 0)->names[0], ==, "Climber");
  g_assert_cmpuint(ply_results_tally(results, 0, 0, 0).forfeits, ==, 0);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  int count = 0;
  for (const char *pid; (pid = g_dir_read_name(dir)); count++)
    g_assert_cmpint(kill((pid_t)g_ascii_strtoll(pid, NULL, 10), 0), ==, -1);
  g_assert_cmpint(count, ==, 4);
  remove_folder(folder);
}

static void test_a_game_costs_only_its_sides(void) {
  g_autoptr(PlyResults) one =
      ply_test_results("game: snake\nsize: 3x2", (PlyArenaPlan){.n_games = 2});
  g_autoptr(PlyResults) two = ply_test_results(TRON, (PlyArenaPlan){.n_games = 2});
  g_assert_cmpuint(g_array_get_element_size(one->games), <=, 72);
  g_assert_cmpuint(g_array_get_element_size(two->games), <=, 96);
}

void ply_add_plan_tests(void) {
  g_test_add_func("/lab/plan/start", test_without_paths_the_start_is_the_board);
  g_test_add_func("/lab/plan/folder", test_a_folder_stands_for_its_scenarios_or_else_its_maps);
  g_test_add_func("/lab/plan/stand-ins", test_stand_ins);
  g_test_add_func("/lab/plan/processes", test_each_game_has_a_process_that_ends_with_it);
  g_test_add_func("/lab/plan/memory", test_a_game_costs_only_its_sides);
}
