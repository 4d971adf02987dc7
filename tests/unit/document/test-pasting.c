/* A board reads the same inside whatever it was copied with, from a file and from the clipboard. */
#include "unit/document/document.h"

#include "document/pasted-text.h"
#include "model/catalog.h"

typedef struct {
  const char *before, *line_start, *line_end, *after;
} Wrapping;

static const Wrapping wrappings[] = {
    {"", "", "\n", ""},
    {"", "// ", "\n", ""},
    {"\n  //\n", "  //", "\r\n", "  //"},
    {"", "\t/// ", "\n", ""},
    {"", "# ", "\n", ""},
    {"#\n", "    # ", "\n", "#\n"},
    {"", "-- ", "\n", ""},
    {"/*\n", "    ", "\n", "*/\n"},
    {"/*\n", "", "\n", "*/"},
    {"/**\n *\n", " * ", "\n", " **/\n"},
    {"  /*\n", "   * ", "\n", "   */"},
    {"\"\"\"\n", "", "\n", "\"\"\"\n"},
    {"BOARD = dedent(r'''\\\n", "    ", "\n", "    ''').strip()\n"},
    {"const board = `\n", "", "\n", "`;"},
    {"rows = [\n", "  \"", "\",\n", "]"},
    {"", "\"", "\\n\"\n", ""},
    {"```\n", "", "\n", "```\n"},
    {"```", "", "\n", "```"},
    {"~~~ text\n", "", "\n", "~~~"},
    {"```c++\n", "// ", "\n", "```"},
    {"> ```python\n", "> # ", "\n", "> ```"},
    {"", "> ", "\n", ""},
    {"<!--\n", "", "\n", "-->"},
};

#define SNAKE "board:\n* . .\n. > 1\n"
#define WALLED "board:\n# # # # #\n# 1 . . #\n# . # 2 #\n# # # # #\n"

static const struct {
  const char *text, *position;
  gboolean is_file; /* the others can only be pasted */
} boards[] = {
    {"plyglass 1\n// A comment\ngame: snake\nboard:\n*..\n.>1", SNAKE, TRUE},
    {"[ 0, 0, 0 ]\n[ 2, 0, 1 ]", "board:\n. . .\n* . 1\n", TRUE},
    {"5 4\n#####\n#1  #\n# #2#\n#####", WALLED, TRUE},
    {"#####\n#1  #\n# #2#\n#####", WALLED, TRUE},
    {"3 3\n   \n 1 \n  2", "board:\n. . .\n. 1 .\n. . 2\n", TRUE},
    {"board:\n* . .\n. > 1", SNAKE},
    {"* . .\n. > 1", SNAKE},
    {"# # # # #\n# 1 . . #\n# . # 2 #\n# # # # #", WALLED},
};

static char *wrap(const char *text, const Wrapping *wrapping) {
  GString *out = g_string_new(wrapping->before);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++)
    g_string_append_printf(out, "%s%s%s", wrapping->line_start, *line, wrapping->line_end);
  return g_string_free(g_string_append(out, wrapping->after), FALSE);
}

static GPtrArray *paste(const char *text, GError **error) {
  return ply_pasted_text_read(text, ply_catalog_find_game("snake", NULL), &(gboolean){0}, error);
}

static void assert_position(const PlyScenario *scenario, const char *position) {
  g_autoptr(GString) text = g_string_new(NULL);
  ply_state_write(ply_timeline_end(ply_scenario_main_line(scenario))->state, text);
  g_assert_cmpstr(text->str, ==, position);
}

static void assert_pastes(const char *text, guint n_readings, const char *last) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) readings = paste(text, &error);
  g_assert_no_error(error);
  g_assert_cmpuint(readings->len, ==, n_readings);
  assert_position(readings->pdata[n_readings - 1], last);
}

static void test_every_board_in_every_wrapping(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(boards); i++) {
    for (const Wrapping *one = wrappings; one < wrappings + G_N_ELEMENTS(wrappings); one++) {
      g_autofree char *text = wrap(boards[i].text, one);
      g_test_message("%s", text);
      /* Nothing else tells this comment from a wall on the left. */
      gboolean is_in_doubt = !boards[i].is_file && !strchr(text, ':') &&
                             g_str_has_suffix(one->line_start, "# ") && *one->before != '#';
      assert_pastes(text, is_in_doubt ? 2 : 1, boards[i].position);
      g_autoptr(PlyScenario) file = boards[i].is_file ? ply_test_scenario(text) : NULL;
      if (file)
        assert_position(file, boards[i].position);
    }
  }
}

static void test_an_open_map_needs_no_size(void) {
  assert_pastes("##  \n#1 #\n 2  \n#  #", 1, "board:\n# # . .\n# 1 . #\n. 2 . .\n# . . #\n");
  static const char *const texts[] = {"\n ###\n1  #\n  2 \n\n", "//  ###\n// 1  #\n//   2 ",
                                      "#  ###\n# 1  #\n#   2 ", "```\n ###\n1  #\n  2 \n```"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(PlyScenario) file = ply_test_scenario(texts[i]);
    assert_position(file, "board:\n. # # #\n1 . . #\n. . 2 .\n");
  }
}

static void test_cells_are_not_wrappings(void) {
  assert_pastes("#.1\n#*.", 1, "board:\n# . 1\n# * .\n");
  assert_pastes("> > 1\n> > 2", 1, "board:\n> > 1\n> > 2\n");
  assert_pastes("/* . > 1\n   * . . */", 1, "board:\n. > 1\n* . .\n");
  assert_pastes("```v . *\n1 . .```", 1, "board:\nv . *\n1 . .\n");
  g_autoptr(GPtrArray) both = paste("# . 1\n# * .", NULL);
  assert_position(both->pdata[0], "board:\n# . 1\n# * .\n");
}

static void test_what_is_no_position(void) {
  static const char *const texts[] = {
      "// a remark", "//",          "// TODO: this", "title: Rooms", "plyglass 1", "note: hello",
      "seed: 3",     "expect: win", "tick: 4",       "hunger: 2",    "/* */",      "```\n```",
      "# Heading",   "\u00A0",      "\"\"",          "player: bfs",
  };
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GError) error = NULL;
    g_test_message("%s", texts[i]);
    g_assert_null(paste(texts[i], &error));
    g_assert_nonnull(error);
  }
}

/* The second is a Tron board that lacks player 2, though a maze could be drawn so. */
static void test_only_a_goal_or_a_pit_makes_a_maze(void) {
  g_autoptr(GPtrArray) maze = paste("1 . 5 *\n. # . .", NULL);
  g_assert_cmpstr(ply_scenario_game(maze->pdata[0])->name, ==, "maze");
  g_assert_null(paste("1 . . 3\n. # . .", NULL));
}

static void test_a_scenario_needs_no_game_line(void) {
  static const char *const texts[] = {"size: 5x5", "moves: 2R", "ball: 40,120\nvelocity: -1,1"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(GPtrArray) readings = paste(texts[i], NULL);
    g_assert_nonnull(readings);
  }
}

static void test_a_mistake_keeps_its_line(void) {
  ply_test_refused("```\n# game: snake\n# seed: x\n```", "test:3: *not a seed*");
  ply_test_refused("\n#####\n#1 2#\n####\n", "test:4: this row’s width is 4 and the map’s is 5*");
  ply_test_refused("// 5 2\n//  1\n//     2", "test:2: this row’s width is 2 and the map’s is 5*");
  ply_test_refused("#1  #\n#   2#", "test:1: a tron2010 map begins with its width and height*");
  ply_test_refused(" #1  \n #  2", "test:1: a tron2010 map begins with its width and height*");
}

void add_pasting_tests(void) {
  g_test_add_func("/pasting/every-board-in-every-wrapping", test_every_board_in_every_wrapping);
  g_test_add_func("/pasting/an-open-map-needs-no-size", test_an_open_map_needs_no_size);
  g_test_add_func("/pasting/cells-are-not-wrappings", test_cells_are_not_wrappings);
  g_test_add_func("/pasting/what-is-no-position", test_what_is_no_position);
  g_test_add_func("/pasting/only-a-goal-or-a-pit-makes-a-maze",
                  test_only_a_goal_or_a_pit_makes_a_maze);
  g_test_add_func("/pasting/a-scenario-needs-no-game-line", test_a_scenario_needs_no_game_line);
  g_test_add_func("/pasting/a-mistake-keeps-its-line", test_a_mistake_keeps_its_line);
}
