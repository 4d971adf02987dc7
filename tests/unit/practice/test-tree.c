/* Trees, done by a student who knows the textbook's algorithms and sees only the picture. */
#include "suite.h"

#include "render/tree/slots.h"

/* Right is worth 0, from 0, 22 and 6. Up is at most -22, and down at most -6. */
#define NINE_LEAVES                                                                                \
  "game: tron\nboard:\n"                                                                           \
  ". . . . . . . . .\n"                                                                            \
  ". . . . . . . . .\n"                                                                            \
  "> > 1 . . . . . .\n"                                                                            \
  ". . . . . . . . .\n"                                                                            \
  ". . . . . . 2 < <\n"                                                                            \
  ". . . . . . . . .\n"                                                                            \
  ". . . . . . . . .\n"

static PlyPracticeMark answer_node(PlyPractice *practice, int node, double value) {
  ply_practice_point(practice, node);
  return ply_practice_answer(practice, value);
}

static PlyPracticeMark cut_node(PlyPractice *practice, int node) {
  ply_practice_point(practice, node);
  return ply_practice_cut(practice);
}

/* What the picture shows, node by node: a value, or ? for none, and x for a cut. */
static void assert_shown(const PlyPractice *practice, const char *expected) {
  const PlyDiagram *diagram = ply_practice_diagram(practice);
  g_autoptr(GString) shown = g_string_new(NULL);
  for (guint32 node = 0; node < ply_diagram_count(diagram); node++) {
    guint32 slot = ply_slot_of(diagram, node);
    if (ply_slot_marks(diagram, slot) & PLY_NODE_PRUNED)
      g_string_append(shown, "x ");
    else if (isnan(ply_slot_score(diagram, slot)))
      g_string_append(shown, "? ");
    else
      g_string_append_printf(shown, "%g ", ply_slot_score(diagram, slot));
  }
  g_assert_cmpstr(g_strchomp(shown->str), ==, expected);
}

static char *leaves_of(const char *player) {
  g_autofree char *scenario = g_strconcat(NINE_LEAVES "player 1: ", player, NULL);
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  GString *leaves = g_string_new("?");
  for (guint32 node = 1; node < ply_tree_size(tree); node++)
    if (ply_tree_node(tree, node)->parent == 0)
      g_string_append(leaves, " ?");
    else
      g_string_append_printf(leaves, " %g", ply_tree_node(tree, node)->score);
  return g_string_free(leaves, FALSE);
}

static void test_nine_leaves(void) {
  g_autoptr(PlyPractice) practice = practise(NINE_LEAVES "player 1: alpha-beta depth=1\n");
  g_autofree char *leaves = leaves_of("minimax depth=1 prune=off");
  assert_shown(practice, leaves);
  g_assert_cmpint(answer_node(practice, 0, NAN), ==, PLY_MARK_NONE);
  cut_node(practice, 3);
  assert_mistake(practice, "When the branch → ? comes up, α = −∞ < β = 0, so it is searched.");
  answer_node(practice, 1, 22);
  assert_mistake(practice, "MIN takes the lowest value: min(0, 22, 6) = 0.");
  answer_node(practice, 1, 0);
  answer_node(practice, 5, -22);
  assert_mistake(practice, "α = 0 ≥ β = −22, so the branch ↑ ? is cut*");
  g_assert_cmpint(cut_node(practice, 8), ==, PLY_MARK_WRONG);
  cut_node(practice, 7);
  answer_node(practice, 5, -22);
  cut_node(practice, 11);
  answer_node(practice, 9, -6);
  ply_practice_answer(practice, 0);
  assert_shown(practice, "0 0 0 22 6 -22 -22 x x -6 -6 x x");
  g_assert_true(ply_practice_is_done(practice));
}

typedef struct {
  PlyPractice *practice;
  const PlyTree *tree; /* as it was shown at first */
  gboolean prunes, averages;
  int n_cuts;
} Student;

static double work_out(Student *student, guint32 node, double alpha, double beta) {
  const PlyTree *tree = student->tree;
  double best = NAN, sum = 0;
  int count = 0;
  gboolean is_max = FALSE;
  for (guint32 child = node + 1; child < ply_tree_size(tree); child++) {
    if (ply_tree_node(tree, child)->parent != node)
      continue;
    g_assert_cmpint(cut_node(student->practice, (int)child) == PLY_MARK_RIGHT, ==, alpha >= beta);
    student->n_cuts += alpha >= beta;
    if (alpha >= beta)
      break;
    double value = work_out(student, child, alpha, beta);
    is_max = ply_tree_node(tree, child)->seat == 0;
    best = is_max ? fmax(best, value) : fmin(best, value);
    sum += value;
    count++;
    if (student->prunes)
      *(is_max ? &alpha : &beta) = is_max ? fmax(alpha, best) : fmin(beta, best);
  }
  if (count == 0)
    return ply_tree_node(tree, node)->own;
  best = student->averages && !is_max ? sum / count : best;
  g_assert_cmpint(answer_node(student->practice, (int)node, best + 1), ==, PLY_MARK_WRONG);
  g_assert_cmpint(answer_node(student->practice, (int)node, round(10 * best) / 10), ==,
                  PLY_MARK_RIGHT);
  return best;
}

static void test_by_the_book(gconstpointer topic) {
  for (guint64 seed = 1; seed <= 2; seed++) {
    g_autoptr(PlyPractice) practice = draw(topic, seed);
    Student student = {practice, ply_diagram_tree(ply_practice_diagram(practice)),
                       strstr(topic, "alpha-beta") != NULL, strstr(topic, "expectimax") != NULL};
    work_out(&student, 0, -INFINITY, INFINITY);
    g_assert_true(ply_practice_is_done(practice));
    g_assert_cmpint(student.n_cuts > 0, ==, student.prunes);
  }
}

#define BOT_TREE(last_leaf)                                                                        \
  "{'move':'right','tree':[{'move':'right','score':3},"                                            \
  "{'parent':1,'player':2,'move':'left','score':3},{'move':'up','score':1},"                       \
  "{'parent':3,'player':2,'move':'left','score':1},"                                               \
  "{'parent':3,'player':2,'move':'up','flags':['pruned']" last_leaf "}]}"

static void test_bot(void) {
  g_autoptr(PlyPractice) practice = practise_bot(NINE_LEAVES, BOT_TREE(",'score':7"));
  assert_shown(practice, "? ? 3 ? 1 7");
  g_assert_cmpint(cut_node(practice, 5), ==, PLY_MARK_RIGHT);
}

/* A blank leaf would give the cut away, so it is not asked for. */
static void test_bot_that_hides_its_cuts(void) {
  g_autoptr(PlyPractice) practice = practise_bot(NINE_LEAVES, BOT_TREE(""));
  assert_shown(practice, "? ? 3 ? 1 x");
  g_assert_false(ply_practice_may_cut(practice));
}

static void test_infinite_scores(void) {
  g_autoptr(PlyPractice) practice =
      practise_bot(NINE_LEAVES, "{'move':'right','tree':[{'move':'right','score':-Infinity},"
                                "{'parent':1,'player':2,'move':'left','score':-Infinity}]}");
  g_assert_cmpint(ply_practice_answer(practice, ply_practice_read_number("∞")), ==, PLY_MARK_WRONG);
  ply_practice_answer(practice, ply_practice_read_number("-inf"));
  ply_practice_show(practice);
  g_assert_true(ply_practice_is_done(practice));
}

static void test_cursor(void) {
  g_autoptr(PlyPractice) practice = practise(NINE_LEAVES "player 1: minimax depth=1\n");
  const int walk[][2] = {{PLY_LEFT, 1}, {PLY_RIGHT, 5}, {PLY_DOWN, 6}, {PLY_DOWN, 6},
                         {PLY_LEFT, 4}, {PLY_UP, 1},    {PLY_UP, 0},   {PLY_UP, 0}};
  for (gsize i = 0; i < G_N_ELEMENTS(walk); i++) {
    ply_practice_move(practice, (PlyMove)walk[i][0]);
    g_assert_cmpint(practice->cursor, ==, walk[i][1]);
  }
}

void add_tree_tests(void) {
  g_test_add_func("/tree/nine-leaves", test_nine_leaves);
  g_test_add_data_func("/tree/minimax", "tron minimax", test_by_the_book);
  g_test_add_data_func("/tree/alpha-beta", "tron alpha-beta", test_by_the_book);
  g_test_add_data_func("/tree/alpha-beta-deeper", "tron alpha-beta depth=2", test_by_the_book);
  g_test_add_data_func("/tree/expectimax", "tron expectimax", test_by_the_book);
  g_test_add_func("/tree/bot", test_bot);
  g_test_add_func("/tree/bot-that-hides-its-cuts", test_bot_that_hides_its_cuts);
  g_test_add_func("/tree/infinite-scores", test_infinite_scores);
  g_test_add_func("/tree/cursor", test_cursor);
}
