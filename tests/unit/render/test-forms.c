/* The textbook's form and the profile, against sizes and places worked out from the tree alone. */
#include "picture.h"
#include "render/split.h"

static guint32 parent_of(const PlyTree *tree, guint32 node) {
  return ply_tree_node(tree, node)->parent;
}

static gboolean lies_under(const PlyTree *tree, guint32 node, guint32 top) {
  while (node != top && node != 0)
    node = parent_of(tree, node);
  return node == top;
}

static guint count_subtree(const PlyTree *tree, guint32 top) {
  guint count = 0;
  for (guint32 node = 0; node < ply_tree_size(tree); node++)
    count += lies_under(tree, node, top);
  return count;
}

static guint32 hit_middle(const PlyDiagram *diagram, const PlyCamera *camera, PlyBox box) {
  return ply_diagram_hit(diagram, camera, box.x + box.width / 2, box.y + box.height / 2).node;
}

static void assert_textbook(const PlyDiagram *diagram, const PlyCamera *camera) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  g_autofree PlyBox *boxes = g_new0(PlyBox, ply_tree_size(tree));
  for (guint32 node = 0; node < ply_tree_size(tree); node++) {
    PlyBox *box = &boxes[node];
    g_assert_true(ply_diagram_locate(diagram, camera, node, box));
    g_assert_true(box->x >= 0 && box->x + box->width <= camera->width);
    g_assert_true(box->y >= 0 && box->y + box->height <= camera->height);
    g_assert_cmpuint(hit_middle(diagram, camera, *box), ==, node);
    g_assert_true(node == 0 || boxes[parent_of(tree, node)].y < box->y);
    for (guint32 other = 1; other < node; other++) {
      guint32 uncle = parent_of(tree, other), parent = parent_of(tree, node);
      g_assert_false(ply_boxes_meet(boxes[other], *box));
      if (boxes[other].y == box->y) /* edges do not cross */
        g_assert_cmpint(boxes[other].x < box->x, ==,
                        uncle == parent || boxes[uncle].x < boxes[parent].x);
    }
  }
}

static void test_textbook_layouts(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(3);
  for (int size = 2; size < 50; size++) {
    g_autoptr(PlyTree) tree = random_tree(random, size);
    for (guint32 node = 1; node < ply_tree_size(tree); node++) {
      ply_tree_node(tree, node)->seat =
          size % 2 ? 0 : !ply_tree_node(tree, parent_of(tree, node))->seat;
      if (size % 3 == 0)
        ply_tree_set_value(tree, node, "visits", (float)node);
    }
    g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
    PlyCamera camera = {3000, 1000};
    ply_camera_home(&camera, diagram);
    g_assert_cmpint(camera.form, ==, PLY_FORM_TEXTBOOK);
    assert_textbook(diagram, &camera);
  }
}

static void test_graph_search_layouts(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  for (int size = 2; size < 120; size += 3) {
    g_autoptr(PlyTree) tree = random_tree(random, size);
    tree->is_map = TRUE;
    g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
    PlyCamera camera = {5000, 3000};
    ply_camera_home(&camera, diagram);
    assert_textbook(diagram, &camera);
    PlyCamera cramped = {100, 100};
    ply_camera_home(&cramped, diagram);
    g_assert_true(cramped.form == PLY_FORM_TEXTBOOK && cramped.is_whole);
  }
}

static void assert_profile(const PlyDiagram *diagram, const PlyCamera *camera, guint32 top) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  double unit = NAN;
  for (guint32 node = 1; node < ply_tree_size(tree); node++) {
    PlyBox box, above;
    gboolean is_drawn = ply_diagram_locate(diagram, camera, node, &box);
    g_assert_cmpint(is_drawn, ==, lies_under(tree, node, top));
    if (!is_drawn || node == top)
      continue;
    unit = isnan(unit) ? box.width / count_subtree(tree, node) : unit;
    g_assert_cmpfloat_with_epsilon(box.width, unit * count_subtree(tree, node), 1e-6);
    g_assert_cmpuint(hit_middle(diagram, camera, box), ==, node);
    ply_diagram_locate(diagram, camera, parent_of(tree, node), &above);
    if (parent_of(tree, node) != top)
      g_assert_true(above.x < box.x && box.x + box.width < above.x + above.width);
  }
  g_assert_cmpfloat(unit * (count_subtree(tree, top) - 1), >, 0.9 * camera->width);
}

static void test_width_is_work(void) {
  g_autoptr(GRand) random = g_rand_new_with_seed(4);
  g_autoptr(PlyTree) tree = random_tree(random, 300);
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  PlyCamera camera = {800, 500};
  ply_camera_home(&camera, diagram);
  g_assert_cmpint(camera.form, ==, PLY_FORM_PROFILE);
  for (guint32 top = 0; top < 12; top++) {
    ply_diagram_descend(diagram, top);
    if (count_subtree(tree, top) > 1)
      assert_profile(diagram, &camera, top);
  }
}

static void test_crumbs_lead_back(void) {
  g_autoptr(PlyExplanation) explanation = explain_the_trap();
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  guint32 leaf = ply_diagram_neighbour(diagram, 0, PLY_TOWARD_LINE_END);
  PlyCamera camera = {700, 300};
  PlyBox box;
  ply_camera_home(&camera, diagram);
  ply_camera_show(&camera, diagram, leaf);
  g_assert_true(ply_diagram_locate(diagram, &camera, leaf, &box));
  g_assert_cmpfloat(box.width, >=, 16);
  guint32 last = PLY_NO_NODE;
  for (int x = 0; x < 700; x++) {
    PlyTreeHit hit = ply_diagram_hit(diagram, &camera, x, 15);
    if (hit.node == PLY_NO_NODE || hit.node == last)
      continue;
    g_assert_cmpint(hit.part, ==, PLY_PART_CRUMB);
    g_assert_cmpuint(parent_of(tree, hit.node), ==, last);
    last = hit.node;
  }
  g_assert_cmpuint(last, ==, ply_diagram_top(diagram));
  g_assert_cmpuint(last, !=, 0);
}

static gboolean is_last(const PlyNodeFacts *node, gpointer size) {
  return node->id + 1 == GPOINTER_TO_UINT(size);
}

static int count_in_plot(const PlyDiagram *diagram, const PlyCamera *camera, PlyRole role) {
  g_auto(Picture) picture = picture_new(400, 600, PLY_THEME_LIGHT);
  ply_diagram_draw(picture.cr, diagram, camera);
  return picture_count(&picture, (PlyBox){0, 330, 400, 220}, light_fill(role));
}

/* Each is far narrower than a pixel. */
static void test_thin_nodes_show(void) {
  g_autoptr(PlyTree) tree = ply_tree_new(0);
  for (guint32 node = 1; node < 9841; node++) {
    gboolean is_best = node % 3 == 2 && (node == 2 || ply_tree_node(tree, (node - 1) / 3)->flags);
    g_array_append_vals(tree->nodes,
                        &(PlyNode){(node - 1) / 3, 1, 1, .flags = is_best * PLY_NODE_BEST}, 1);
  }
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  PlyCamera camera = {400, 600};
  ply_camera_home(&camera, diagram);
  g_assert_cmpint(count_in_plot(diagram, &camera, PLY_ROLE_CHOSEN), >, 3 * 200);
  g_assert_cmpint(count_in_plot(diagram, &camera, PLY_ROLE_INK), ==, 0);
  g_assert_cmpuint(ply_diagram_find(diagram, is_last, GUINT_TO_POINTER(9841)), ==, 1);
  g_assert_cmpint(count_in_plot(diagram, &camera, PLY_ROLE_INK), >, 40);
}

static void assert_order(PlyDiagram *diagram, int order, const char *expected) {
  g_autoptr(GString) nodes = g_string_new(NULL);
  ply_diagram_set_options(diagram, (PlyTreeOptions){.order = order});
  guint32 node = 1;
  while (ply_diagram_neighbour(diagram, node, PLY_TOWARD_LEFT) != PLY_NO_NODE)
    node = ply_diagram_neighbour(diagram, node, PLY_TOWARD_LEFT);
  for (; node != PLY_NO_NODE; node = ply_diagram_neighbour(diagram, node, PLY_TOWARD_RIGHT))
    g_string_append_printf(nodes, "%u", node);
  g_assert_cmpstr(nodes->str, ==, expected);
}

static void assert_says(const PlyDiagram *diagram, guint32 node, const char *expected) {
  g_autofree char *text = ply_diagram_describe(diagram, node);
  g_assert_nonnull(strstr(text, expected));
}

static void test_sorting_and_digits(void) {
  const PlyNode nodes[] = {{0, NAN, 0.5661F}, {0, NAN, 0.5664F}, {0, NAN, -INFINITY}, {3, 1, 1}};
  g_autoptr(PlyTree) tree = ply_tree_new(0);
  g_array_append_vals(tree->nodes, nodes, G_N_ELEMENTS(nodes));
  ply_tree_set_value(tree, 1, "visits", 7);
  ply_tree_set_value(tree, 3, "visits", 5);
  ply_tree_set_value(tree, 3, "β", INFINITY);
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  ply_diagram_reveal(diagram, 4);
  assert_order(diagram, PLY_ORDER_BY_SCORE, "213");
  assert_order(diagram, PLY_ORDER_BY_WORK, "312");
  assert_order(diagram, PLY_ORDER_BY_VALUE, "132");
  assert_order(diagram, PLY_ORDER_AS_SEARCHED, "123");
  g_assert_true(ply_diagram_is_shown(diagram, 4));
  assert_says(diagram, 0, "Score: 0.566.");
  assert_says(diagram, 1, "Score: 0.5661.");
  assert_says(diagram, 2, "Score: 0.5664.");
  assert_says(diagram, 3, "Score: −∞. 1 node lies under it.\nvisits = 5, β = +∞");
}

static void test_the_form_suits_the_room(void) {
  g_autoptr(PlyTree) tree = ply_tree_new(0);
  for (guint32 node = 1; node <= 12; node++)
    g_array_append_vals(tree->nodes, &(PlyNode){(node - 1) / 3, 1, 1, .seat = node > 3}, 1);
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  for (int width = 100; width < 1000; width += 20) {
    PlyCamera camera = {width, 300};
    PlyBox leaf;
    ply_camera_home(&camera, diagram);
    ply_diagram_locate(diagram, &camera, 12, &leaf);
    g_assert_true(camera.form == PLY_FORM_PROFILE ? width < 400 : leaf.height > 20 && width > 250);
  }
}

static PlyTreeForm form_in(const PlyDiagram *diagram, double width) {
  PlyCamera camera = {width, 500};
  ply_camera_home(&camera, diagram);
  return camera.form;
}

/* Two ticks of a duel: 120 nodes, of which one line with its siblings fits in 800 pixels. */
static void test_the_form_suits_the_search(void) {
  g_autoptr(PlyTree) tree = ply_tree_new(0);
  for (guint32 node = 1; node <= 120; node++)
    g_array_append_vals(
        tree->nodes,
        &(PlyNode){(node - 1) / 3, 1, 1, .seat = (node > 3 && node <= 12) || node > 39}, 1);
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  g_assert_cmpint(form_in(diagram, 800), ==, PLY_FORM_TEXTBOOK);
  g_assert_cmpint(form_in(diagram, 400), ==, PLY_FORM_PROFILE);
  tree->searched = 20000;
  g_assert_cmpint(form_in(diagram, 400), ==, PLY_FORM_BEST_LINE);
  ply_diagram_set_options(diagram, (PlyTreeOptions){.shows_all = TRUE});
  g_assert_cmpint(form_in(diagram, 800), ==, PLY_FORM_PROFILE);
  tree->searched = 0;
  g_assert_cmpint(form_in(diagram, 800), ==, PLY_FORM_PROFILE);
}

static void test_a_profile_hides_dead_ends(void) {
  g_autoptr(PlyTree) tree = ply_tree_new(0);
  const PlyNode nodes[] = {
      {0, 1, 1, .flags = PLY_NODE_DEAD_END}, {1, 1, 1, .flags = PLY_NODE_FATAL}, {1, 1, 1}};
  g_array_append_vals(tree->nodes, nodes, G_N_ELEMENTS(nodes));
  g_autoptr(PlyDiagram) diagram = ply_diagram_new(tree);
  ply_diagram_set_options(diagram, (PlyTreeOptions){PLY_FORM_PROFILE, .hides_dead_ends = TRUE});
  PlyCamera camera = {400, 300};
  ply_camera_home(&camera, diagram);
  for (guint32 node = 1; node <= 3; node++) {
    PlyBox box;
    g_assert_true(ply_diagram_locate(diagram, &camera, node, &box));
    g_assert_cmpuint(hit_middle(diagram, &camera, box), ==, node == 2 ? PLY_NO_NODE : node);
  }
}

static void test_split(void) {
  const PlyWish squares[] = {{600, 600}, {600, 600}}, wide[] = {{900, 300}, {900, 300}};
  const PlyWish uneven[] = {{200, 200}, {600, 200}};
  PlySplit split = ply_split_choose(squares, 1000, 500);
  g_assert_true(!split.is_stacked && split.first == 500);
  g_assert_true(ply_split_choose(squares, 500, 1000).is_stacked);
  /* Side by side each would be 500 wide, and stacked 750. */
  split = ply_split_choose(wide, 1000, 500);
  g_assert_true(split.is_stacked && split.first == 250);
  split = ply_split_choose(uneven, 800, 200);
  g_assert_true(!split.is_stacked && split.first == 200);
}

void add_form_tests(void) {
  g_test_add_func("/forms/textbook", test_textbook_layouts);
  g_test_add_func("/forms/graph-search", test_graph_search_layouts);
  g_test_add_func("/forms/width-is-work", test_width_is_work);
  g_test_add_func("/forms/crumbs", test_crumbs_lead_back);
  g_test_add_func("/forms/thin-nodes", test_thin_nodes_show);
  g_test_add_func("/forms/sorting-and-digits", test_sorting_and_digits);
  g_test_add_func("/forms/automatic", test_the_form_suits_the_room);
  g_test_add_func("/forms/folded-or-excerpt", test_the_form_suits_the_search);
  g_test_add_func("/forms/dead-ends", test_a_profile_hides_dead_ends);
  g_test_add_func("/forms/split", test_split);
}
