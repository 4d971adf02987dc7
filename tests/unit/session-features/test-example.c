/* Finding an example, and sketching it. */
#include "session/files/example.h"
#include "suite.h"

#define EXAMPLE                                                                                    \
  "title: Tête-à-tête\nnote: Au cœur de l’arène.\ngame: tron\nplayer 1: flood-fill\n"       \
  "player 2: minimax\n" OPEN_BOARD

static void test_a_search_ignores_case_and_accents(void) {
  g_autoptr(PlyScenario) example = ply_test_scenario(EXAMPLE);
  const char *found[] = {"",      "  ",   "TETE a",     "ARÈNE",     "l'arene",
                         "coeur", "trón", "flood fill", "fill  tron"};
  const char *missed[] = {"snake", "minimax", "tron snake", "<b>"};
  for (gsize i = 0; i < G_N_ELEMENTS(found); i++)
    g_assert_true(ply_example_matches(example, found[i]));
  for (gsize i = 0; i < G_N_ELEMENTS(missed); i++)
    g_assert_false(ply_example_matches(example, missed[i]));
}

static int count_shapes(const PlyScene *scene, PlyShapeKind kind) {
  int count = 0;
  for (guint i = 0; i < scene->shapes->len; i++)
    count += ply_scene_shape(scene, i)->kind == kind;
  return count;
}

static void test_a_sketch_has_the_overlay_but_no_text(void) {
  g_autoptr(PlyScenario) example = ply_test_scenario(EXAMPLE);
  g_autoptr(PlyScene) bare = ply_example_sketch(example);
  g_autoptr(PlyScene) whole = ply_example_sketch_decision(example, NULL);
  g_assert_cmpint(count_shapes(bare, PLY_SHAPE_HEAD), ==, 2);
  /* Of the 24 cells, the trails take 4. */
  g_assert_cmpint(count_shapes(whole, PLY_SHAPE_CELL) - count_shapes(bare, PLY_SHAPE_CELL), >=, 20);
  g_assert_cmpint(count_shapes(whole, PLY_SHAPE_BADGE) + count_shapes(whole, PLY_SHAPE_NUMBER), ==,
                  0);
}

void add_example_tests(void) {
  g_test_add_func("/example/search", test_a_search_ignores_case_and_accents);
  g_test_add_func("/example/sketch", test_a_sketch_has_the_overlay_but_no_text);
}
