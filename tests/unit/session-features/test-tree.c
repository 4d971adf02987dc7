/* The explorer, and the words and lines that explain a tree. */
#include "session/tree/describe.h"
#include "session/tree/explorer.h"
#include "session/tree/lines.h"
#include "suite.h"

#include <math.h>

/* Player 1 goes right, player 2 answers up, and player 1's turn up then earns 5. After down, its
 * only line runs back into its trail, and earns 1. Up is fatal at once. */
enum { ROOT, RIGHT, ANSWER, EARNER, DOWN, CRASH };

typedef struct {
  PlyExplanation explanation;
  PlyMoment *end;
  PlyDiagram *diagram;
  PlyScene *scene;
} Fixture;

static void add_node(PlyTrace *trace, PlyNode node, double score) {
  ply_trace_rescore(trace, ply_trace_node(trace, node), score);
}

static void set_up(Fixture *fixture, gconstpointer data) {
  PlyTrace *trace = ply_trace_new(0);
  add_node(trace, (PlyNode){ROOT, NAN, .move = PLY_RIGHT, .flags = PLY_NODE_BEST}, 5);
  add_node(trace, (PlyNode){RIGHT, NAN, .move = PLY_UP, .seat = 1, .flags = PLY_NODE_BEST}, 5);
  add_node(trace, (PlyNode){ANSWER, 5, .move = PLY_UP, .flags = PLY_NODE_BEST}, 5);
  add_node(trace, (PlyNode){ROOT, NAN, .move = PLY_DOWN}, 1);
  add_node(trace, (PlyNode){DOWN, 1, .move = PLY_UP, .flags = PLY_NODE_FATAL}, 1);
  PlyDecision decision = {
      .turn = {PLY_RIGHT},
      .n_options = 3,
      .options = {{PLY_RIGHT, .score = 5}, {PLY_DOWN, .score = 1}, {PLY_UP, .fatal = TRUE}}};
  fixture->explanation =
      (PlyExplanation){ply_test_match("game: tron\n" OPEN_BOARD), 0, decision, trace};
  fixture->end = ply_moment_new(trace, PLY_STEP_END);
  fixture->diagram = ply_diagram_new(ply_trace_get_tree(trace));
  fixture->scene = ply_state_describe(fixture->explanation.match->state, PLY_NO_SEAT);
}

static void tear_down(Fixture *fixture, gconstpointer data) {
  ply_scene_free(fixture->scene);
  ply_diagram_free(fixture->diagram);
  ply_moment_free(fixture->end);
  ply_trace_free(fixture->explanation.trace);
  ply_match_free(fixture->explanation.match);
}

/* Takes `text`. */
static void assert_says(char *text, const char *expected) {
  g_assert_cmpstr(text, ==, expected);
  g_free(text);
}

static void test_words(Fixture *fixture, gconstpointer data) {
  const PlyExplanation *explanation = &fixture->explanation;
  const PlyTree *tree = ply_diagram_tree(fixture->diagram);
  assert_says(ply_describe_path(tree, EARNER), "→ ↑  ·  Player 2: ↑");
  assert_says(ply_describe_path(tree, CRASH), "↓ ↑ ✕");
  assert_says(ply_describe_node(explanation, fixture->end, fixture->diagram, RIGHT),
              "The 5 rose from its child “up”. It was earned by the line → ↑.");
  assert_says(ply_describe_node(explanation, fixture->end, fixture->diagram, EARNER),
              "That score is its own.");
  assert_says(ply_describe_rival(explanation, fixture->end, PLY_DOWN, CRASH),
              "It scores 1, against 5 for “right”. Even its best line collides, at move 2.");
  assert_says(ply_describe_rival(explanation, fixture->end, PLY_UP, PLY_NO_NODE),
              "It is fatal at once.");
  ply_tree_node(tree, DOWN)->flags |= PLY_NODE_UPPER;
  assert_says(ply_describe_rival(explanation, fixture->end, PLY_DOWN, DOWN),
              "It scores 1 at most, against 5 for “right”.");
}

/* The cells of each such shape, as in "1,1 2,1; 4,3". */
static char *cells_of(const PlyScene *scene, PlyShapeKind kind, PlyStyle style) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    if (shape->kind != kind || (shape->style & style) != style)
      continue;
    g_string_append(text, text->len > 0 ? "; " : "");
    if (shape->n_points == 0)
      g_string_append_printf(text, "%d,%d", (int)shape->x, (int)shape->y);
    for (guint j = 0; j < shape->n_points; j++)
      g_string_append_printf(text, "%s%d,%d", j > 0 ? " " : "", (int)shape->points[j].x,
                             (int)shape->points[j].y);
  }
  return g_string_free(text, FALSE);
}

static void test_a_node_is_a_ghost(Fixture *fixture, gconstpointer data) {
  ply_node_describe((PlyNodeRef){fixture->explanation.match, fixture->end, ANSWER}, TRUE,
                    fixture->scene);
  assert_says(cells_of(fixture->scene, PLY_SHAPE_HEAD, PLY_STYLE_GHOST), "2,1; 4,2");
  assert_says(cells_of(fixture->scene, PLY_SHAPE_BODY, PLY_STYLE_GHOST), "1,1 2,1; 4,3 4,2");
  g_autoptr(PlyScene) further = ply_explanation_describe_node(&fixture->explanation, NULL, EARNER);
  assert_says(cells_of(further, PLY_SHAPE_PATH, PLY_STYLE_ARROW), "1,1 2,1 2,0");
}

static void test_rivals_lie_side_by_side(Fixture *fixture, gconstpointer data) {
  PlyMoveLine chosen = {PLY_RIGHT, ply_line_end_of(fixture->diagram, PLY_RIGHT)};
  ply_lines_draw_rivals(fixture->scene, &fixture->explanation, chosen,
                        (PlyMoveLine){PLY_DOWN, CRASH});
  assert_says(cells_of(fixture->scene, PLY_SHAPE_PATH, PLY_STYLE_ARROW),
              "1,1 2,1 2,0; 1,1 1,2 1,1");
  assert_says(cells_of(fixture->scene, PLY_SHAPE_CROSS, 0), "1,1");
  ply_lines_draw_rivals(fixture->scene, &fixture->explanation, chosen,
                        (PlyMoveLine){PLY_UP, PLY_NO_NODE});
  assert_says(cells_of(fixture->scene, PLY_SHAPE_CELL, PLY_STYLE_OUTLINE), "1,0");
}

static guint count_reaching(const PlyTree *tree, int x, int y) {
  guint count = 0;
  for (guint32 i = 1; i < ply_tree_size(tree); i++) {
    const PlyNode *node = ply_tree_node(tree, i);
    count += (node->flags & PLY_NODE_PLACED) && node->x == x && node->y == y;
  }
  return count;
}

static void test_the_explorer_follows_the_session(void) {
  PlySession *session =
      open_session("game: tron\nplayer 1: minimax depth=2 prune=off\n" OPEN_BOARD);
  const PlyTree *tree = ply_session_tree(session);
  ply_session_select(session, (PlySelection){3, TRUE, 2, 2, PLY_DOWN});
  PlyExploration first = ply_explore(session);
  g_autoptr(GArray) rival = ply_tree_path(tree, first.rival_end);
  g_assert_cmpuint(ply_diagram_selected(first.diagram), ==, 3);
  g_assert_cmpuint(first.n_found, >, 0);
  g_assert_cmpuint(first.n_found, ==, count_reaching(tree, 2, 2));
  g_assert_cmpint(ply_tree_node(tree, g_array_index(rival, guint32, 0))->move, ==, PLY_DOWN);

  ply_session_set_step(session, 5);
  g_assert_cmpuint(ply_diagram_count(ply_explore(session).diagram), ==,
                   ply_session_get_moment(session)->n_nodes);
  g_assert_cmpuint(ply_explore(session).generation, ==, first.generation);
  play_ticks(session, 1);
  g_assert_cmpuint(ply_explore(session).generation, !=, first.generation);
  ply_session_set_concealed(session, TRUE);
  g_assert_null(ply_explore(session).diagram);
  close_session(session);
}

static void test_a_large_tree_is_laid_out_by_a_job(void) {
  PlySession *session =
      open_session("game: tron\nsize: 12x12\nplayer 1: minimax depth=6 prune=off\n");
  g_assert_cmpuint(ply_tree_size(ply_session_tree(session)), >, 50000);
  g_assert_null(ply_explore(session).diagram);
  settle(session);
  g_assert_true(ply_diagram_tree(ply_explore(session).diagram) == ply_session_tree(session));
  close_session(session);
}

void add_tree_tests(void) {
  g_test_add("/tree/words", Fixture, NULL, set_up, test_words, tear_down);
  g_test_add("/tree/ghost", Fixture, NULL, set_up, test_a_node_is_a_ghost, tear_down);
  g_test_add("/tree/rivals", Fixture, NULL, set_up, test_rivals_lie_side_by_side, tear_down);
  g_test_add_func("/tree/explorer", test_the_explorer_follows_the_session);
  g_test_add_func("/tree/large", test_a_large_tree_is_laid_out_by_a_job);
}
