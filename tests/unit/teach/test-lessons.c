/* The lesson reader and checker, and the lessons that come with the program. */
#include "bots/bot.h"
#include "support/support.h"
#include "teach/lesson/lesson.h"

#include <math.h>

/* Lines 1 to 9. Player 1 has 6 free cells to its left and 9 to its right, and the edge below. */
#define ROOMS                                                                                      \
  "# Title\n"                                                                                      \
  "## Rooms\n"                                                                                     \
  "```scenario\n"                                                                                  \
  "game: tron\n"                                                                                   \
  "board:\n"                                                                                       \
  ". . v . . . # .\n"                                                                              \
  ". . v . . . # 2\n"                                                                              \
  ". . 1 . . . # ^\n"                                                                              \
  "```\n"

#define BLOCK(kind, lines) "```" kind "\n" lines "\n```\n"

static PlyLesson *read_lesson(const char *text) {
  g_autoptr(GError) error = NULL;
  PlyLesson *lesson = ply_lesson_read(text, strlen(text), "a.md", &error);
  g_assert_no_error(error);
  return lesson;
}

static PlyPreparedStep *prepare(const char *text) {
  g_autoptr(PlyLesson) lesson = read_lesson(text);
  g_autoptr(GError) error = NULL;
  PlyPreparedStep *prepared = ply_lesson_prepare_step(lesson, lesson->steps->len - 1, NULL, &error);
  g_assert_no_error(error);
  return prepared;
}

/* One line for the mistake that stops the lesson, or one for each false claim. */
static char *complaints(const char *text) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyLesson) lesson = ply_lesson_read(text, strlen(text), "a.md", &error);
  g_autoptr(GString) all = g_string_new(NULL);
  for (guint step = 0; error == NULL && step < lesson->steps->len; step++) {
    g_autoptr(GArray) misses = ply_lesson_check_step(lesson, step, NULL, &error);
    for (guint i = 0; misses != NULL && i < misses->len; i++)
      g_string_append_printf(all, "%d: %s\n", g_array_index(misses, PlyFailedClaim, i).line,
                             g_array_index(misses, PlyFailedClaim, i).actual);
  }
  return g_strdup(error != NULL ? error->message : all->str);
}

static void assert_complaints(const char *text, const char *pattern) {
  g_autofree char *found = complaints(text);
  if (!g_pattern_match_simple(pattern, found))
    g_error("“%s” does not match “%s”, for:\n%.600s", found, pattern, text);
}

static void test_mistakes_have_lines(void) {
  static const char *const cases[][2] = {
      {"", "a.md:1: *no step*"},
      {"text\n\n## Step", "a.md:3: *no title*"},
      {"# A\n# B", "a.md:2: *already has a title*"},
      {"# A\n## B\n" BLOCK("show", "tick: 1"), "a.md:3: *no board*"},
      {"# A\n## B\n" BLOCK("check", "holds: 1"), "a.md:3: *no board*"},
      {"# A\n## B\n" BLOCK("ask", "guess: move"), "a.md:3: *no board*"},
      {"# A\n## B\n" BLOCK("task", "holds: 1"), "a.md:3: *no board*"},
      {ROOMS BLOCK("show", "board: off"), "a.md:11: *only “board: none”*"},
      {ROOMS BLOCK("show", "board: none") BLOCK("ask", "guess: move"),
       "a.md:13: *needs the board*"},
      {ROOMS BLOCK("ask", "guess: 1") BLOCK("show", "board: none"), "a.md:13: *whole step*"},
      {"# A\n" BLOCK("scenario", "game: tron"), "a.md:2: *belongs in a step*"},
      {"# A\n## B\n" BLOCK("scenario", "size: 5x5"), "a.md:3: *name its game*"},
      {"# A\n## B\n" BLOCK("scenario", "game: tron\n\nboard:\n. 1\n. . 2"), "a.md:8: *"},
      {"<!-- plyglass lesson 3 -->\n" ROOMS, "a.md:1: *format 3*newer Plyglass"},
      {ROOMS BLOCK("scenario", "game: tron"), "a.md:10: *one scenario*"},
      {ROOMS BLOCK("show", "\nsaet: 2"), "a.md:12: *did you mean seat*"},
      {ROOMS BLOCK("show", "seat: 3"), "a.md:11: *"},
      {ROOMS BLOCK("show", "holds: death"), "a.md:11: *no key “holds”*"},
      {ROOMS BLOCK("show", "layers: regoins"), "a.md:11: *did you mean regions*"},
      {ROOMS BLOCK("show", "tick: 50"), "a.md:11: *from tick 0 to tick 2*"},
      {ROOMS BLOCK("show", "step: count = 10"), "a.md:11: *no step*"},
      {ROOMS BLOCK("show", "node: R"), "a.md:11: *no node*"},
      {ROOMS BLOCK("show", "play: DD"), "a.md:11: *is out by tick 1*"},
      {ROOMS BLOCK("check", "seat: 2"), "a.md:10: *end this block with a claim*"},
      {ROOMS BLOCK("check", "won: often"), "a.md:11: *write a rate*"},
      {ROOMS BLOCK("ask", "guess: ndoes"), "a.md:11: *did you mean nodes*"},
      {ROOMS BLOCK("ask", "guess: score up"), "a.md:10: *no answer*"},
      {ROOMS BLOCK("ask", "guess: move") BLOCK("ask", "guess: move"), "a.md:13: *one question*"},
      {ROOMS BLOCK("task", "holds: forced") "## Next", "a.md:10: *no solution*"},
      {ROOMS BLOCK("solution", "tick: 1"), "a.md:10: *right after its “task”*"},
      {ROOMS BLOCK("task", "expect: win") BLOCK("solution", "game: pong"), "a.md:13: *same game*"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
    assert_complaints(cases[i][0], cases[i][1]);
}

static void assert_too_many(const char *start, const char *piece, int count, const char *pattern) {
  g_autoptr(GString) text = g_string_new(start);
  while (count-- > 0)
    g_string_append(text, piece);
  assert_complaints(text->str, pattern);
}

static void test_limits(void) {
  assert_too_many(ROOMS, "## Step\n", PLY_LESSON_MAX_STEPS - 1, "");
  assert_too_many(ROOMS, "## Step\n", PLY_LESSON_MAX_STEPS, "a.md:109: *100 steps*");
  assert_too_many(ROOMS, "\n", PLY_LESSON_MAX_KIB << 10, "a.md:1: *1024 KiB*");
  assert_too_many(ROOMS, "> *", 20000, "a.md:10: *too long*");
  assert_too_many(ROOMS "```check\n", "holds: 1\n", PLY_LESSON_MAX_CUES, "a.md:10: *200 lines*");
}

static void test_claims(void) {
  assert_complaints(ROOMS BLOCK("check", "expect: score left 6\nexpect: score right 9\n"
                                         "holds: nodes = 15\nplay: L\nholds: x = 1 and tick = 1\n"
                                         "seat: 2\nholds: options = 0")
                        BLOCK("check", "holds: tick = 0\nwon: 100% ± 0 in 3 games"),
                    "");
  assert_complaints(ROOMS BLOCK("check", "expect: move left\nholds: nodes = 14 or x = 9\n"
                                         "won: 90 +- 5 in 3 games"),
                    "11: Player 1 played right.\n12: Here, nodes = 15, x = 2.\n"
                    "13: The rate is 100.0%.\n");
  assert_complaints("# A\n## B\n" BLOCK("scenario", "game: snake\nexpect: move up") "## C\n",
                    "5: Player 1 played right.\n");
}

static void test_tasks(void) {
  assert_complaints(ROOMS BLOCK("task", "holds: x = 1") BLOCK("solution", "play: L"), "");
  assert_complaints(ROOMS BLOCK("task", "holds: x = 1") BLOCK("solution", "play: R"),
                    "11: Here, x = 3.\n");
  assert_complaints(ROOMS BLOCK("task", "holds: y = 2") BLOCK("solution", "play: R"),
                    "10: It is done already.\n");

  g_autoptr(PlyLesson) lesson = read_lesson(
      ROOMS BLOCK("task", "// Too roomy:\n// add walls.\nholds: forced\nexpect 2: move up")
          BLOCK("solution", "play: L"));
  g_autoptr(PlyMatch) roomy = ply_test_match("game: tron\nboard:\n. . .\n1 . 2\n^ # ^");
  g_autoptr(PlyMatch) lone = ply_test_match("game: tron\nboard:\n> 1 .");
  g_autoptr(PlyMatch) pong = ply_test_match("game: pong");
  g_autoptr(GArray) misses = ply_lesson_judge_task(lesson, 0, roomy, 0, NULL, NULL);
  g_assert_cmpuint(misses->len, ==, 1);
  g_assert_cmpstr(g_array_index(misses, PlyFailedClaim, 0).hint, ==, "Too roomy: add walls.");
  g_assert_null(ply_lesson_judge_task(lesson, 0, lone, 0, NULL, NULL));
  g_assert_null(ply_lesson_judge_task(lesson, 0, pong, 0, NULL, NULL));
}

static void test_staging(void) {
  g_autoptr(PlyPreparedStep) prepared = prepare(
      ROOMS BLOCK("show", "tick: end") "## Same board, afresh\n" BLOCK(
          "show", "player 1: minimax depth=1\nnode: LU\npanels: tree, time")
          BLOCK("ask", "guess: move")
              BLOCK("show", "tick: 1\ntick: 0\nplayer: flood-fill\nlayers: distances\nstep: 3\n"
                            "beside: voronoi"));
  const PlyStaging *opening = prepared->opening, *ending = prepared->ending;
  g_autoptr(PlyExplanation) explanation = ply_staging_explain(opening, NULL, NULL);
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  const PlyNode *node = ply_tree_node(tree, opening->node);
  g_assert_cmpint(opening->scenario->tick, ==, 0);
  g_assert_true(node->move == PLY_UP && ply_tree_node(tree, node->parent)->move == PLY_LEFT);
  g_assert_cmpint(ending->panels, ==, PLY_SHOW_TREE | PLY_SHOW_TIME);
  g_assert_cmpuint(ending->scenario->branch, ==, 1);
  g_assert_true(ending->step == 2 && ending->node == PLY_NO_NODE);
  g_assert_true(g_hash_table_lookup(ending->layers, "distances"));
  g_assert_true(g_hash_table_contains(ending->layers, "scores") &&
                !g_hash_table_lookup(ending->layers, "scores"));
  g_assert_cmpstr(ending->beside->agent->name, ==, "voronoi");
}

static void test_given_layers(void) {
  g_autoptr(PlyPreparedStep) prepared = prepare(ROOMS BLOCK("show", "given: distances"));
  const PlyScene *given = prepared->opening->given;
  g_assert_cmpuint(given->shapes->len, ==, 6 + 9);
  for (guint i = 0; i < given->shapes->len; i++)
    g_assert_cmpint(ply_scene_shape(given, i)->kind, ==, PLY_SHAPE_NUMBER);
}

static void test_every_tied_move_is_right(void) {
  g_autoptr(PlyPreparedStep) prepared =
      prepare("# A\n## B\n" BLOCK("scenario", "game: tron\nboard:\n"
                                              ". . # 2\n"
                                              "> 1 # .\n"
                                              ". . # .") BLOCK("ask", "guess: move"));
  for (PlyMove move = 0; move <= PLY_NO_MOVE; move++)
    g_assert_cmpint(ply_guess_is_right((PlyGuess){move, NAN}, &prepared->answer), ==,
                    move == PLY_UP || move == PLY_DOWN);
}

static void test_a_fine_margin_is_kept(void) {
  g_autoptr(PlyPreparedStep) step = prepare(ROOMS BLOCK("ask", "guess: 0.76 ± 0.01"));
  for (int guess = 70; guess <= 82; guess++)
    g_assert_cmpint(ply_guess_is_right((PlyGuess){PLY_NO_MOVE, guess / 100.0}, &step->answer), ==,
                    guess >= 75 && guess <= 77);
}

static void test_guessing_numbers(void) {
  g_autoptr(PlyPreparedStep) nodes = prepare(ROOMS BLOCK("ask", "guess: Nodes ± 2"));
  g_autoptr(PlyPreparedStep) score = prepare(ROOMS BLOCK("ask", "guess: score left"));
  for (int guess = 0; guess < 20; guess++) {
    g_assert_cmpint(ply_guess_is_right((PlyGuess){PLY_NO_MOVE, guess}, &nodes->answer), ==,
                    guess >= 13 && guess <= 17);
    g_assert_cmpint(ply_guess_is_right((PlyGuess){PLY_NO_MOVE, guess}, &score->answer), ==,
                    guess == 6);
  }
  static const struct {
    const char *text;
    double number;
  } typed[] = {{"1,092", 1092}, {"1 092", 1092}, {"1\u202F092", 1092},
               {"33,3", 33.3},  {"33.3", 33.3},  {" 88 %", 88},
               {"−22", -22},    {"0", 0},        {"0,125", 0.125}};
  for (gsize i = 0; i < G_N_ELEMENTS(typed); i++)
    g_assert_cmpfloat(ply_guess_read_number(typed[i].text), ==, typed[i].number);
  g_assert_true(isnan(ply_guess_read_number("")) && isnan(ply_guess_read_number("12 or 13")));
}

static void test_slides(void) {
  static const char text[] =
      "# A\n## Before any board\n" BLOCK("ask", "guess: 81 ± 1") "## Said twice\n" BLOCK(
          "show", "board: none") "## Board\n" BLOCK("scenario",
                                                    "game: pong") "## Hidden\n" BLOCK("show",
                                                                                      "Board: None")
          BLOCK("check", "holds: tick = 7") "## Back\n";
  g_autoptr(PlyLesson) lesson = read_lesson(text);
  for (guint i = 0; i < 5; i++) {
    g_assert_cmpint(ply_lesson_step(lesson, i)->is_slide, ==, "yyny-"[i] == 'y');
    g_assert_cmpint(ply_lesson_step(lesson, i)->scenario != NULL, ==, i >= 2);
  }
  assert_complaints(text, "19: Here, tick = 0.\n");
  assert_complaints("# A\n## Only text\n", "");
}

static void test_encodings(void) {
  g_autoptr(GString) text = g_string_new(ROOMS "Été\n" BLOCK("SHOW", "Seat\u00A0: 2"));
  g_string_replace(text, "## ", "##\u00A0", 0);
  g_string_replace(text, "\n", "\r\n", 0);
  for (const char **name = (const char *[]){"UTF-8", "UTF-16", "WINDOWS-1252", NULL}; *name;
       name++) {
    gsize length = 0;
    g_autofree char *bytes = g_convert(text->str, -1, *name, "UTF-8", NULL, &length, NULL);
    g_autoptr(PlyLesson) lesson = ply_lesson_read(bytes, length, "a.md", NULL);
    g_assert_cmpstr(ply_text_block(ply_lesson_step(lesson, 0)->before.blocks, 0)->markup, ==,
                    "Été");
    g_assert_cmpint(g_array_index(ply_lesson_step(lesson, 0)->before.show, PlyCue, 0).line, ==, 12);
  }
}

static void test_unchecked_numbers(void) {
  g_autoptr(PlyLesson) lesson = read_lesson(
      ROOMS "Player 2 sees 8 columns, 15 nodes, 1,500 ways and 7.5 more. Press F11.\n" BLOCK(
          "check", "// 1500\nholds: nodes = 15") BLOCK("ask", "guess: 40"));
  g_autoptr(GArray) numbers = ply_lesson_step_numbers(ply_lesson_step(lesson, 0), TRUE);
  const double expected[] = {7.5, 40, 1500};
  g_assert_cmpmem(numbers->data, numbers->len * sizeof(double), expected, sizeof expected);
}

static PlyLesson *load(const char *folder, const char *name) {
  g_autoptr(GFile) file =
      g_file_new_build_filename(g_getenv("PLYGLASS_SOURCE_DIR"), folder, name, NULL);
  g_autoptr(GError) error = NULL;
  PlyLesson *lesson = ply_lesson_load(file, name, NULL, &error);
  g_assert_no_error(error);
  return lesson;
}

static void assert_is_true(const PlyLesson *lesson) {
  for (guint i = 0; i < lesson->steps->len; i++) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) misses = ply_lesson_check_step(lesson, i, NULL, &error);
    g_autoptr(GArray) unchecked = ply_lesson_step_numbers(ply_lesson_step(lesson, i), TRUE);
    g_assert_no_error(error);
    if (misses->len > 0)
      g_error("%s:%d: %s", lesson->source, ((PlyFailedClaim *)misses->data)->line,
              ((PlyFailedClaim *)misses->data)->actual);
    if (unchecked->len > 0)
      g_error("%s, step %u: nothing checks %g", lesson->source, i + 1, *(double *)unchecked->data);
  }
}

static void assert_say_the_same(const PlyLessonStep *a, const PlyLessonStep *b) {
  g_autoptr(GArray) ours = ply_lesson_step_numbers(a, FALSE);
  g_autoptr(GArray) theirs = ply_lesson_step_numbers(b, FALSE);
  g_test_message("%s", a->title);
  g_assert_cmpstr(a->title, !=, b->title);
  g_assert_cmpstr(a->script->str, ==, b->script->str);
  g_assert_true(a->question.kind == b->question.kind && a->question.moves == b->question.moves &&
                a->question.name == b->question.name && a->question.margin == b->question.margin);
  g_assert_cmpmem(ours->data, ours->len * sizeof(double), theirs->data,
                  theirs->len * sizeof(double));
}

static void test_our_lessons(void) {
  g_autofree char *folder =
      g_build_filename(g_getenv("PLYGLASS_SOURCE_DIR"), "data/lessons/en", NULL);
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  int count = 0;
  for (const char *name; (name = g_dir_read_name(dir)) != NULL; count++) {
    g_autoptr(PlyLesson) english = load("data/lessons/en", name);
    g_autoptr(PlyLesson) french = load("data/lessons/fr", name);
    assert_is_true(english);
    g_assert_true(english->steps->len >= 3 && english->steps->len <= 10);
    g_assert_cmpuint(french->steps->len, ==, english->steps->len);
    for (guint i = 0; i < english->steps->len; i++)
      assert_say_the_same(ply_lesson_step(english, i), ply_lesson_step(french, i));
  }
  g_assert_cmpint(count, >=, 10);
}

/* It uses all of format 1, and is never to be edited: teachers' files must go on opening. */
static void test_format_1(void) {
  g_autoptr(PlyLesson) lesson = load("tests/fuzz/corpus/lesson", "format-1.md");
  assert_is_true(lesson);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  ply_bots_register();
  g_test_add_func("/lessons/mistakes-have-lines", test_mistakes_have_lines);
  g_test_add_func("/lessons/limits", test_limits);
  g_test_add_func("/lessons/claims", test_claims);
  g_test_add_func("/lessons/tasks", test_tasks);
  g_test_add_func("/lessons/staging", test_staging);
  g_test_add_func("/lessons/given-layers", test_given_layers);
  g_test_add_func("/lessons/every-tied-move-is-right", test_every_tied_move_is_right);
  g_test_add_func("/lessons/a-fine-margin-is-kept", test_a_fine_margin_is_kept);
  g_test_add_func("/lessons/guessing-numbers", test_guessing_numbers);
  g_test_add_func("/lessons/slides", test_slides);
  g_test_add_func("/lessons/encodings", test_encodings);
  g_test_add_func("/lessons/unchecked-numbers", test_unchecked_numbers);
  g_test_add_func("/lessons/format-1", test_format_1);
  g_test_add_func("/lessons/ours", test_our_lessons);
  return g_test_run();
}
