/* The editor, and grids of numbers. */
#include "document/format/scenario-io.h"
#include "games/snake/readings.h"
#include "model/editor.h"
#include "unit/snake/boards.h"
#include "unit/snake/suites.h"

#define BOARD "game: snake\nboard:\n> > 1 .\n. # . *\n"

/* `cells` is pairs of digits, x then y, with a space after each. */
static PlyState *edit(const char *text, const char *tool, const char *cells, GError **error) {
  g_autoptr(PlyMatch) match = ply_test_match(text);
  PlyPoint points[16];
  PlyStroke stroke = {.points = points};
  while (strcmp(ply_snake_editor.tools[stroke.tool].name, tool) != 0)
    stroke.tool++;
  for (const char *at = cells; *at; at += 3)
    points[stroke.n_points++] = (PlyPoint){at[0] - '0' + 0.5F, at[1] - '0' + 0.5F};
  return ply_snake_editor.apply(match->state, &stroke, error);
}

static void assert_edit(const char *text, const char *tool, const char *cells, const char *rows) {
  g_autoptr(PlyState) state = edit(text, tool, cells, NULL);
  snake_assert_board(state, rows);
  g_assert_true(ply_state_is_playing(state, 0));
}

static void assert_refused(const char *text, const char *tool, const char *cells) {
  g_autoptr(GError) error = NULL;
  g_assert_null(edit(text, tool, cells, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_INPUT);
}

static void test_tools(void) {
  assert_edit(BOARD, "wall", "01 ", "> > 1 .\n# # . *\n");
  assert_edit(BOARD, "erase", "11 10 ", ". . 1 .\n. . . *\n");
  assert_edit(BOARD, "apple", "01 ", "> > 1 .\n* # . .\n");
  assert_edit(BOARD, "snake", "20 21 ", "> > v .\n. # 1 *\n");
  assert_edit(BOARD, "snake", "30 20 ", ". . 1 <\n. # . *\n");
  assert_edit(BOARD, "snake", "20 21 31 30 ", "> > v 1\n* # > ^\n");
  assert_edit(BOARD "moves: U\n", "wall", "01 ", "> > 1 .\n# # . *\n");
  assert_refused(BOARD, "apple", "10 ");
  assert_refused(BOARD, "snake", "01 11 ");
  assert_refused("game: snake\nboard:\n> 1 *\n", "snake", "10 20 ");

  g_autoptr(PlyState) lone = edit(BOARD, "erase", "10 ", NULL);
  g_assert_cmpint(ply_snake_body(ply_grid_of(lone))->heading, ==, PLY_NO_MOVE);
}

static void test_reshape(void) {
  g_autoptr(PlyMatch) match = ply_test_match(BOARD);
  PlySetup setup = ply_setup_of(match->state);
  setup.height = 1;
  g_autoptr(PlyState) thin = ply_snake_editor.reshape(match->state, &setup, NULL);
  snake_assert_board(thin, "> > 1 *\n");
  setup.width = 3;
  g_assert_null(ply_snake_editor.reshape(match->state, &setup, NULL));
}

static GPtrArray *read_numbers(const char *text) {
  g_assert_true(ply_snake_numbers.recognises(text));
  g_autoptr(GError) error = NULL;
  GPtrArray *readings = ply_snake_numbers.read(text, "pasted", &error);
  g_assert_no_error(error);
  return readings;
}

static void test_spellings(void) {
  static const char *const texts[] = {
      "1 1 0\n0 1 2\n",
      "110\n012",
      "[[1,1,0],[0,1,2]]",
      "[\n  [1, 1, 0],\n  [0, 1, 2],\n];\n",
      "\n1,1,0\n\n0,1,2\n",
      "1\t1\t0\n0\t1\t2\n",
      "1;1;0\n0;1;2\n",
      "grid = [[1 1 0]\n [0 1 2]]",
      "{{1, 1, 0}, {0, 1, 2}}",
      "[\n [\n  1,\n  1,\n  0\n ],\n [\n  0,\n  1,\n  2\n ]\n]\n",
      "array([[1., 1., 0.],\n       [0., 1., 2.]])",
      "1.0,1.0,0.0\n0.0,1.0,2.00e+00\n",
      "\"1\",\"1\",\"0\"\n\"0\",\"1\",\"2\"\n",
  };
  for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GPtrArray) scenarios = ply_scenario_read_all(texts[i], strlen(texts[i]), "-", NULL);
    g_assert_cmpuint(scenarios->len, ==, 2);
    g_autoptr(GPtrArray) readings = read_numbers(texts[i]);
    snake_assert_board(readings->pdata[0], "1 < .\n. ^ *\n");
    snake_assert_board(readings->pdata[1], "> v .\n. 1 *\n");
  }
  g_assert_false(ply_snake_numbers.recognises("game: snake\n"));
  g_assert_false(ply_snake_numbers.recognises("1 0.1\n0 0.2\n"));
  g_assert_false(ply_snake_numbers.recognises(". 1 .\n. . 2\n"));
  g_assert_false(ply_snake_numbers.recognises("10 2\n1         \n         2\n"));
}

static guint count_readings(const char *text) {
  g_autoptr(GPtrArray) readings = read_numbers(text);
  return readings->len;
}

/* The directed paths through every cell of a rectangle are a known sequence. */
static void test_every_reading(void) {
  g_assert_cmpuint(count_readings("102"), ==, 1);
  g_assert_cmpuint(count_readings("110\n112"), ==, 8);
  g_assert_cmpuint(count_readings("1110\n1112"), ==, 16);
  g_assert_cmpuint(count_readings("1110\n1110\n1112"), ==, 40);
  g_assert_cmpuint(count_readings("11110\n11110\n11110\n11112"), ==, PLY_MAX_READINGS);
}

static void test_large_grids(void) {
  g_autoptr(GString) text = g_string_new(NULL);
  for (int cell = 0; cell < 100 * 100; cell++)
    g_string_append(text, cell % 100 == 99 ? "0\n" : "1");
  g_assert_cmpuint(count_readings(text->str), >=, 2);
  /* Two blocks that do not touch: far too many paths to try them all. */
  for (int y = 0; y < 100; y++)
    text->str[y * 101 + 50] = '0';
  ply_test_refused(text->str, "*do not form one snake*");
}

static void test_wrong_numbers(void) {
  ply_test_refused("1 1 0\n0 2\n", "*:2: row 2 is 2 wide*3 wide*");
  ply_test_refused("1 1 0\n0 3 2\n", "*:2: 3 means nothing*");
  ply_test_refused("1 2 0\n0 0 2\n", "*:2: *second apple*");
  ply_test_refused("0 0 0\n0 0 2\n", "*no snake*");
  ply_test_refused("1 0 1\n0 0 2\n", "*do not form one snake*");
  ply_test_refused("1 1 1\n0 1 2\n", "*do not form one snake*");
}

void add_editing_tests(void) {
  g_test_add_func("/editor/tools", test_tools);
  g_test_add_func("/editor/reshape", test_reshape);
  g_test_add_func("/numbers/spellings", test_spellings);
  g_test_add_func("/numbers/every-reading", test_every_reading);
  g_test_add_func("/numbers/large-grids", test_large_grids);
  g_test_add_func("/numbers/wrong", test_wrong_numbers);
}
