#include "suite.h"

#define HEADER "type octile\nheight 3\nwidth 5\nmap\n"

static void assert_reads(const char *text, const char *expected) {
  g_autoptr(PlyMatch) match = ply_test_match(text);
  g_autofree char *picture = picture_of(match->state);
  g_assert_true(match->state->game == &ply_maze_game);
  g_assert_cmpstr(picture, ==, expected);
}

static void test_scenario(void) {
  g_autoptr(PlyMatch) match =
      ply_test_match("game: maze\nground: 6\nplayer 1: script moves=LR\nboard:\n.1*");
  ply_test_play(match, 2);
  g_assert_cmpint(match->state->players[0].score, ==, 1 + 6);
  ply_test_refused("game: maze\nboard:\n. *", "*:2: the maze has no walker*");
  ply_test_refused("game: maze\nboard:\n1 *\n1 .", "*:4: 1 is on the board twice*");
  ply_test_refused("game: maze\nboard:\n1 0 *", "*:3: “0” is not a cell; use . for plain ground*");
  ply_test_refused("game: maze\nground: #\nboard:\n1 *", "*:2: the ground under the walker*");
  ply_test_refused("game: maze\nground: 3", "*:2: draw the board*");
}

static void test_berkeley(void) {
  assert_reads("%%%%%%\n%P oG%\n%.% .%\n%%%%%%\n", "######/#1...#/#*#.*#/######");
  assert_reads("\r\n  %%%% \r\n  %.P%\r\n  %%%%\r\n\r\n", "####/#*1#/####");
  assert_reads("%%%%\n%P.%\n%%%%%\n", "####/#1*#/####");
  ply_test_refused("%%%%\n%P .%\n%%%%\n", "*:2: this row’s width is 5 and the map’s is 4*");
  assert_reads("%P1.%", "#1.*#");
  ply_test_refused("%%%%\n%P.%\n%%%\n", "*:3: this row’s width is 3 and the map’s is 4*");
  ply_test_refused("%%%%\n%PP%\n%%%%\n", "*:2: P is on the board twice*");
  ply_test_refused("%%%%\n% .%\n%%%%\n", "*:1: this layout has no start*");
}

static void test_movingai(void) {
  /* The region on the right is the larger, and 2,2 is the farthest in it from 2,0. */
  assert_reads(HEADER ".@.GS\n.TWO.\n@@...\n", ".#1../.###./##*..");
  assert_reads("type octile\r\nwidth 2\r\nheight 1\r\nmap\r\n..", "1*");
  assert_reads("height 1\nwidth 3\nmap\n..T\n", "1*#");
  ply_test_refused(HEADER ".....\n.....\n", "*:6: the map’s height is given as 3, but it is 2*");
  ply_test_refused(HEADER ".....\n....\n.....", "*:6: this row’s width is 4*");
  ply_test_refused(HEADER ".@.@.\n@@@@@\n.@@@@", "*no two free cells side by side*");
  ply_test_refused("type octile\nheight 1024\nwidth 1024\nmap\n",
                   "*the limit is 512 cells a side*");
  ply_test_refused("type octile\nheight x\nwidth 2\nmap\n..", "*:1: a MovingAI map begins with*");
  ply_test_refused("type octile\n", "*:1: a MovingAI map begins with*");
}

/* Cells past 255 need the whole of a node's x and y, and the trace must keep room for the path. */
static void test_largest_map(void) {
  g_autoptr(GString) text = g_string_new("type octile\nheight 512\nwidth 512\nmap\n");
  g_autofree char *row = g_strnfill(512, '.');
  for (int y = 0; y < 512; y++)
    g_string_append_printf(text, "%s\n", row);
  g_autoptr(PlyMatch) match = ply_test_match(text->str);
  ply_test_seat(match, 0, "a-star ties=least-h");
  g_autoptr(PlyExplanation) why = ply_test_explain(match, 0);
  const PlyTree *tree = ply_trace_get_tree(why->trace);
  const PlyNode *last = ply_tree_node(tree, ply_tree_size(tree) - 1);
  g_assert_cmpuint(why->decision.nodes, ==, 511 + 511 + 1);
  g_assert_cmpuint(last->x + last->y, >, 1000);
}

void add_file_tests(void) {
  g_test_add_func("/maze/files/scenario", test_scenario);
  g_test_add_func("/maze/files/berkeley", test_berkeley);
  g_test_add_func("/maze/files/movingai", test_movingai);
  g_test_add_func("/maze/files/largest-map", test_largest_map);
}
