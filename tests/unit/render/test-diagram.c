#include "picture.h"

static guint32 add(PlyTree *tree, PlyNode node) {
  g_array_append_val(tree->nodes, node);
  return ply_tree_size(tree) - 1;
}

/* root ┬ 1 ↑ 3 ┬ 3 ↑ 8
 *      │       └ 4 ↓ 3 (reaches 2,5)
 *      └ 2 → 5 ┬ 5 ↑ 5 (best, as is 2)
 *              ├ 6 ↓ ≥9 (a dead end)
 *              └ 7 ← pruned */
static PlyTree *minimax_tree(void) {
  PlyTree *tree = ply_tree_new(0);
  add(tree, (PlyNode){0, NAN, 3, .move = PLY_UP});
  add(tree, (PlyNode){0, NAN, 5, .move = PLY_RIGHT, .flags = PLY_NODE_BEST});
  add(tree, (PlyNode){1, 8, 8, .move = PLY_UP, .seat = 1});
  add(tree, (PlyNode){1, 3, 3, 2, 5, PLY_DOWN, 1, PLY_NODE_PLACED});
  add(tree, (PlyNode){2, 5, 5, .move = PLY_UP, .seat = 1, .flags = PLY_NODE_BEST});
  add(tree, (PlyNode){2, 9, 9, 2, 5, PLY_DOWN, 1, PLY_NODE_LOWER | PLY_NODE_DEAD_END});
  add(tree, (PlyNode){2, NAN, NAN, .move = PLY_LEFT, .seat = 1, .flags = PLY_NODE_PRUNED});
  return tree;
}

static void assert_shown(const PlyDiagram *diagram, const char *expected) {
  g_autoptr(GString) shown = g_string_new(NULL);
  for (guint32 node = 0; node < ply_tree_size(ply_diagram_tree(diagram)); node++)
    if (ply_diagram_is_shown(diagram, node))
      g_string_append_printf(shown, "%u", node);
  g_assert_cmpstr(shown->str, ==, expected);
  g_assert_cmpuint(ply_diagram_count_shown(diagram), ==, shown->len);
}

static void test_folding(void) {
  g_autoptr(PlyTree) tree = minimax_tree();
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  assert_shown(diagram, "012567");
  g_assert_true(ply_diagram_is_folded(diagram, 1));
  g_assert_false(ply_diagram_is_folded(diagram, 5));
  ply_diagram_set_folded(diagram, 2, TRUE);
  assert_shown(diagram, "012");
  ply_diagram_reveal(diagram, 4);
  assert_shown(diagram, "01234");
  ply_diagram_unfold_all(diagram);
  assert_shown(diagram, "01234567");
  ply_diagram_set_options(diagram, (PlyTreeOptions){.hides_dead_ends = TRUE});
  assert_shown(diagram, "0123457");
  ply_diagram_select(diagram, 6);
  assert_shown(diagram, "01234567");
  ply_diagram_unfold_levels(diagram, 1);
  assert_shown(diagram, "012");
}

static void test_neighbours(void) {
  g_autoptr(PlyTree) tree = minimax_tree();
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  g_assert_cmpuint(ply_diagram_neighbour(diagram, 0, PLY_TOWARD_LINE_END), ==, 5);
  g_assert_cmpuint(ply_diagram_neighbour(diagram, 0, PLY_TOWARD_PARENT), ==, PLY_NO_NODE);
  g_assert_cmpuint(ply_diagram_neighbour(diagram, 0, PLY_TOWARD_PREVIOUS), ==, PLY_NO_NODE);
  g_assert_cmpuint(ply_diagram_neighbour(diagram, 7, PLY_TOWARD_PARENT), ==, 2);
  g_assert_cmpuint(ply_diagram_neighbour(diagram, 7, PLY_TOWARD_NEXT), ==, PLY_NO_NODE);
  g_assert_cmpuint(ply_diagram_neighbour(diagram, 5, PLY_TOWARD_PREVIOUS), ==, PLY_NO_NODE);
  /* The opponent picks the lowest score. */
  g_assert_cmpuint(ply_diagram_compare(diagram, PLY_UP), ==, 4);
  g_assert_cmpuint(ply_diagram_neighbour(diagram, 5, PLY_TOWARD_PREVIOUS), ==, 4);
  assert_shown(diagram, "01245");
  g_assert_cmpuint(ply_diagram_compare(diagram, PLY_LEFT), ==, PLY_NO_NODE);
  assert_shown(diagram, "01234567");
}

static void assert_described(const PlyDiagram *diagram, guint32 node, const char *expected) {
  g_autofree char *text = ply_diagram_describe(diagram, node);
  g_assert_cmpstr(text, ==, expected);
}

static void test_moment(void) {
  g_autoptr(PlyTree) tree = minimax_tree();
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  float scores[] = {NAN, 8, NAN, 8};
  guint8 flags[4] = {0};
  PlyMoment moment = {.n_nodes = 4, .node = 3, .node_scores = scores, .node_flags = flags};
  ply_diagram_select(diagram, 7);
  ply_diagram_set_moment(diagram, &moment);
  assert_shown(diagram, "0123");
  g_assert_cmpuint(ply_diagram_selected(diagram), ==, PLY_NO_NODE);
  assert_described(diagram, 2, "Tick 1, player 1: right.");
  ply_diagram_set_folded(diagram, 1, TRUE);
  assert_described(diagram, 1, "Tick 1, player 1: up. Score: 8. 1 node lies under it.");
  ply_diagram_set_moment(diagram, NULL);
  assert_shown(diagram, "012567");
  assert_described(diagram, 1, "Tick 1, player 1: up. Score: 3. 2 nodes lie under it.");
  assert_described(
      diagram, 2,
      "Tick 1, player 1: right. Score: 5. It lies on the best line. 3 nodes lie under it.");
}

static void test_dot(void) {
  g_autoptr(PlyTree) tree = minimax_tree();
  g_hash_table_insert(tree->notes, GUINT_TO_POINTER(1), g_strdup("\"]; \\N &lt;"));
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  g_autofree char *dot = ply_diagram_to_dot(diagram, "A \"title\"");
  g_assert_nonnull(strstr(dot, "label=\"A \\\"title\\\"\";"));
  g_assert_nonnull(strstr(dot, "n1 [label=\"↑ 3 (+2)\\n\\\"]; \\\\N &amp;lt;\""));
  g_assert_nonnull(strstr(dot, "n6 [label=\"↓ ≥\u20099\""));
  g_assert_nonnull(strstr(dot, "n2 -> n5 [penwidth=3];"));
  g_assert_null(strstr(dot, "n3"));
}

/* Each node takes one of the last few as its parent, so the order is neither by depth nor by
 * breadth. */
PlyTree *random_tree(GRand *random, int size) {
  PlyTree *tree = ply_tree_new(0);
  for (int node = 1, best = 0; node < size; node++) {
    int parent = g_rand_int_range(random, node / 6, node / 2 + 1);
    guint8 flags = g_rand_int_range(random, 0, 5) ? 0 : PLY_NODE_DEAD_END;
    if (parent == best && g_rand_boolean(random)) {
      flags = PLY_NODE_BEST;
      best = node;
    }
    add(tree, (PlyNode){parent, 1, (float)g_rand_int_range(random, 0, 9), .flags = flags});
    if (g_rand_int_range(random, 0, 12) == 0)
      g_hash_table_insert(tree->notes, GINT_TO_POINTER(node), g_strdup("a note of some length"));
  }
  return tree;
}

static void test_a_step_with_no_node_keeps_the_newest_in_sight(void) {
  g_autoptr(PlyExplanation) explanation = explain_the_trap();
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(ply_trace_get_tree(explanation->trace));
  float scores[200] = {0};
  g_assert_false(ply_diagram_is_shown(diagram, 149));
  ply_diagram_set_moment(diagram,
                         &(PlyMoment){.n_nodes = 150, .node = PLY_NO_NODE, .node_scores = scores});
  g_assert_true(ply_diagram_is_shown(diagram, 149));
  g_assert_cmpuint(ply_diagram_count_shown(diagram), <, 45);
}

static void assert_is_laid_out(const PlyDiagram *diagram, const PlyCamera *camera) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  g_autofree PlyBox *boxes = g_new0(PlyBox, ply_tree_size(tree));
  for (guint32 node = 0; node < ply_tree_size(tree); node++) {
    PlyBox *box = &boxes[node];
    if (!ply_diagram_locate(diagram, camera, node, box))
      continue;
    g_assert_true(box->x >= 0 && box->x + box->width <= camera->width);
    g_assert_true(box->y >= 0 && box->y + box->height <= camera->height);
    g_assert_cmpuint(
        ply_diagram_hit(diagram, camera, box->x + box->width / 2, box->y + box->height / 2).node,
        ==, node);
    guint32 parent = ply_tree_node(tree, node)->parent;
    g_assert_true(node == 0 || (boxes[parent].width > 0 && boxes[parent].x < box->x));
    for (guint32 other = 1; other < node; other++) {
      if (boxes[other].x != box->x)
        continue;
      g_assert_false(ply_boxes_meet(boxes[other], *box));
      /* Siblings keep their order, and edges do not cross. */
      guint32 uncle = ply_tree_node(tree, other)->parent;
      if (uncle != parent || ply_diagram_options(diagram).order == PLY_ORDER_AS_SEARCHED)
        g_assert_cmpint(boxes[other].y < box->y, ==,
                        uncle == parent || boxes[uncle].y < boxes[parent].y);
    }
  }
}

static void test_random_layouts(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(2);
  for (int round = 0; round < 120; round++) {
    int size = 1 + round;
    g_autoptr(PlyTree) tree = random_tree(random, size);
    g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
    ply_diagram_unfold_all(diagram);
    g_assert_cmpuint(ply_diagram_count_shown(diagram), ==, size);
    for (int fold = 0; fold < round % 5; fold++)
      ply_diagram_set_folded(diagram, g_rand_int_range(random, 0, size), TRUE);
    ply_diagram_set_options(diagram, (PlyTreeOptions){PLY_FORM_BEST_LINE, round % 3, 0, round % 2});
    PlyCamera camera = {2000, 3000, .form = PLY_FORM_BEST_LINE};
    g_assert_true(ply_camera_fit(&camera, diagram));
    assert_is_laid_out(diagram, &camera);
    g_auto(Picture) picture = picture_new(500, 150, PLY_THEME_LIGHT);
    ply_diagram_draw(picture.cr, diagram, &camera);
  }
}

static void test_the_best_line_is_compact_and_straight(void) {
  g_autoptr(PlyExplanation) explanation = explain_the_trap();
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  g_assert_cmpuint(ply_diagram_count_shown(diagram), ==, 1 + 8 * 3);
  PlyCamera camera = {900, 220, .form = PLY_FORM_BEST_LINE};
  ply_camera_fit(&camera, diagram);
  g_assert_cmpfloat(camera.scale, ==, 1);
  g_auto(Picture) picture = picture_new(900, 220, PLY_THEME_LIGHT);
  ply_diagram_draw(picture.cr, diagram, &camera);

  PlyBox first = {0}, box;
  for (guint32 node = 1; node < ply_tree_size(tree); node++) {
    if (!ply_diagram_locate(diagram, &camera, node, &box))
      continue;
    gboolean is_best = (ply_tree_node(tree, node)->flags & PLY_NODE_BEST) != 0;
    g_assert_cmpint(picture_count(&picture, box, light_fill(PLY_ROLE_CHOSEN)) > 400, ==, is_best);
    if (is_best && first.width == 0)
      first = box;
    g_assert_true(!is_best || box.y == first.y);
    PlyTreeHit hit = ply_diagram_hit(diagram, &camera, box.x + box.width + 10, box.y + 10);
    g_assert_cmpint(hit.part == PLY_PART_FOLD, ==, ply_diagram_is_folded(diagram, node));
  }
}

/* What is left out for being off a small picture must not show in that part of a large one. */
static void test_culling_loses_nothing(void) {
  g_autoptr(PlyExplanation) explanation = explain_the_trap();
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(ply_trace_get_tree(explanation->trace));
  ply_diagram_unfold_levels(diagram, 5);
  for (int round = 0; round < 12; round++) {
    PlyCamera whole = {900, 2600, .form = PLY_FORM_BEST_LINE}, part;
    ply_camera_fit(&whole, diagram);
    whole.scale = round % 2 ? 1 : 0.875;
    part = whole;
    int offset = 700 + 60 * round;
    part.height = 224;
    part.y -= offset;
    g_auto(Picture) small = picture_new(900, 200, PLY_THEME_LIGHT);
    g_auto(Picture) large = picture_new(900, 200, PLY_THEME_LIGHT);
    cairo_translate(small.cr, 0, -24);
    ply_diagram_draw(small.cr, diagram, &part);
    cairo_translate(large.cr, 0, -24 - offset);
    ply_diagram_draw(large.cr, diagram, &whole);
    PlyBox all = {0, 0, 900, 200};
    g_assert_cmpfloat_with_epsilon(picture_count(&small, all, 0xffffff),
                                   picture_count(&large, all, 0xffffff), 12);
  }
}

static void test_camera(void) {
  g_autoptr(PlyExplanation) explanation = explain_the_trap();
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(ply_trace_get_tree(explanation->trace));
  guint32 node = ply_diagram_neighbour(diagram, 0, PLY_TOWARD_LINE_END);
  PlyCamera camera = {500, 300, .form = PLY_FORM_BEST_LINE};
  PlyBox before, after;
  g_assert_false(ply_camera_fit(&camera, diagram));
  ply_camera_show(&camera, diagram, node);
  ply_diagram_locate(diagram, &camera, node, &before);
  g_assert_true(before.x > 0 && before.x + before.width < 500);

  ply_diagram_unfold_all(diagram);
  ply_camera_pin(&camera, diagram, node, &before);
  ply_diagram_locate(diagram, &camera, node, &after);
  g_assert_cmpfloat_with_epsilon(after.y, before.y, 1e-6);

  ply_camera_zoom(&camera, diagram, 2, before.x, before.y);
  ply_diagram_locate(diagram, &camera, node, &after);
  g_assert_cmpfloat_with_epsilon(hypot(after.x - before.x, after.y - before.y), 0, 1e-6);
  g_assert_cmpfloat_with_epsilon(after.height, 2 * before.height, 1e-6);

  ply_camera_pan(&camera, diagram, 1e9, 0);
  g_assert_cmpfloat(camera.x, <, 500);
  ply_camera_zoom(&camera, diagram, 1e-3, 0, 0);
  ply_diagram_locate(diagram, &camera, node, &after);
  g_assert_cmpfloat(after.height, >, 17);
}

static void test_a_very_deep_tree(void) {
  g_autoptr(PlyTree) tree = ply_tree_new(0);
  for (guint32 node = 0; node < 50000; node++)
    add(tree, (PlyNode){node, .flags = PLY_NODE_BEST});
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  ply_diagram_select(diagram, 50000);
  g_assert_cmpuint(ply_diagram_count_shown(diagram), ==, 1001);
  g_assert_cmpuint(ply_diagram_bytes(diagram), <, 15 * 50000);
  for (PlyTreeForm form = PLY_FORM_AUTO; form <= PLY_FORM_BEST_LINE; form++) {
    PlyCamera camera = {400, 100};
    g_auto(Picture) picture = picture_new(400, 100, PLY_THEME_LIGHT);
    ply_diagram_set_options(diagram, (PlyTreeOptions){form});
    ply_camera_home(&camera, diagram);
    ply_camera_show(&camera, diagram, 50000);
    ply_diagram_draw(picture.cr, diagram, &camera);
    g_assert_cmpint(picture_count(&picture, (PlyBox){0, 0, 400, 100}, 0xffffff), <, 40000);
  }
}

void add_diagram_tests(void) {
  g_test_add_func("/diagram/folding", test_folding);
  g_test_add_func("/diagram/neighbours", test_neighbours);
  g_test_add_func("/diagram/moment", test_moment);
  g_test_add_func("/diagram/newest", test_a_step_with_no_node_keeps_the_newest_in_sight);
  g_test_add_func("/diagram/dot", test_dot);
  g_test_add_func("/diagram/random-layouts", test_random_layouts);
  g_test_add_func("/diagram/best-line", test_the_best_line_is_compact_and_straight);
  g_test_add_func("/diagram/culling", test_culling_loses_nothing);
  g_test_add_func("/diagram/camera", test_camera);
  g_test_add_func("/diagram/very-deep", test_a_very_deep_tree);
}
