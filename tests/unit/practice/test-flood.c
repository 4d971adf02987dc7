/* Floods, on boards worked by hand. */
#include "suite.h"

/* Going up leads to 2 cells, and going down to 5. Straight on is a wall. */
#define ROOMS                                                                                      \
  "game: tron\nboard:\n"                                                                           \
  "# . . # 2\n"                                                                                    \
  "> > 1 # .\n"                                                                                    \
  "# . . # #\n"                                                                                    \
  "# . . . #\n"

static int count_numbers(const PlyPractice *practice) {
  g_autoptr(PlyScene) scene = ply_practice_describe(practice);
  int count = 0;
  for (guint i = 0; i < scene->shapes->len; i++)
    count += ply_scene_shape(scene, i)->kind == PLY_SHAPE_NUMBER;
  return count;
}

static void test_rings_in_any_order(void) {
  g_autoptr(PlyPractice) practice = practise(ROOMS "player 1: flood-fill\n");
  g_assert_cmpint(practice->kind, ==, PLY_PRACTICE_FLOOD);
  g_assert_cmpint(count_numbers(practice), ==, 1);
  g_assert_cmpint(answer_cell(practice, 1, 0, 1), ==, PLY_MARK_RIGHT);
  ply_practice_answer(practice, 3);
  assert_mistake(practice, "Going up, the flood covers 2 cells.");
  g_assert_cmpint(ply_practice_answer(practice, 2), ==, PLY_MARK_RIGHT);
  answer_cell(practice, 3, 3, 1);
  assert_mistake(practice, "3,3 is first reached from 2,3, in ring 1, so it is in ring 2.");
  answer_cell(practice, 4, 1, 3);
  assert_mistake(practice, "The flood never reaches 4,1.");
  const int rings[][3] = {{3, 3, 2}, {1, 2, 1}, {1, 3, 2}, {2, 3, 1}};
  for (int i = 0; i < 4; i++)
    g_assert_cmpint(answer_cell(practice, rings[i][0], rings[i][1], rings[i][2]), ==,
                    PLY_MARK_RIGHT);
  g_assert_cmpint(count_numbers(practice), ==, 5);
  ply_practice_answer(practice, 5);
  g_assert_true(ply_practice_is_done(practice));
  while (practice->answers->len > 0)
    ply_practice_undo(practice);
  g_assert_cmpint(count_numbers(practice), ==, 1);
}

/* Each head is first to the two cells nearest to it, and the middle one is tied. */
static void test_territories(void) {
  g_autoptr(PlyPractice) practice =
      practise("game: tron\nplayer 1: voronoi\nboard:\n> 1 . . . . . 2 <\n");
  answer_cell(practice, 4, 0, 3);
  answer_cell(practice, 3, 0, 2);
  answer_cell(practice, 5, 0, 2);
  ply_practice_answer(practice, 2);
  assert_mistake(practice, "Going right scores 2 − 2 = 0.");
}

static void test_one_room_is_flooded_once(void) {
  g_autoptr(PlyPractice) practice =
      practise("game: tron\nplayer 1: flood-fill\nboard:\n# . . #\n> 1 . #\n# # # 2\n");
  while (!ply_practice_is_done(practice))
    ply_practice_show(practice);
  g_assert_cmpuint(practice->n_shown, ==, 2 + 1 + 1);
}

/* As the Python starter does. */
static void test_bot_that_only_counts(void) {
  g_autoptr(PlyPractice) practice =
      practise_bot(ROOMS, "{'move':'up','scores':{'up':2},"
                          "'steps':[{'option':'up','draw':[{'cells':[[1,0],[2,0]]}]}]}");
  g_assert_cmpint(count_numbers(practice), ==, 0);
  g_assert_cmpint(ply_practice_answer(practice, 2), ==, PLY_MARK_RIGHT);
  g_assert_true(ply_practice_is_done(practice));
}

void add_flood_tests(void) {
  g_test_add_func("/flood/rings-in-any-order", test_rings_in_any_order);
  g_test_add_func("/flood/territories", test_territories);
  g_test_add_func("/flood/one-room-is-flooded-once", test_one_room_is_flooded_once);
  g_test_add_func("/flood/bot-that-only-counts", test_bot_that_only_counts);
}
