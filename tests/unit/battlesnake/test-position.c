/* The scenario form, and the editor. */
#include "suite.h"

#include "document/format/scenario-io.h"
#include "model/editor.h"

#define GAME "game: battlesnake\n"

static void assert_written(const PlyState *state, const char *expected) {
  g_autoptr(GString) text = g_string_new(NULL);
  ply_state_write(state, text);
  g_assert_cmpstr(text->str, ==, expected);
}

static void test_whole_form(void) {
  const char *position = "map: snail_mode\n"
                         "board:\n> 1 . >\n. * . .\n. . . .\n"
                         "hazards:\n. . . .\n. . . .\n12 1 . .\n"
                         "food: 0,2\n"
                         "snake 1: Zoé <b> // 🐍\nid 1: a\nhealth 1: 7\nstacked 1: 1\n"
                         "snake 2: Gone\n"
                         "health 3: 100\nbody 3: 3,0 1,0 1,0 0,0\n"
                         "ended 2: lost hazard\n";
  g_autofree char *text = g_strconcat(GAME "rules: ruleset=wrapped\n", position, NULL);
  g_autoptr(PlyMatch) match = ply_test_match(text);
  const PlyBattle *battle = ply_battle_of(match->state);
  const PlyCoord body[] = {{1, 2}, {0, 2}, {3, 2}, {3, 2}};
  g_assert_cmpmem(ply_battle_body(battle, 0), battle->snakes[0].length * sizeof *body, body,
                  sizeof body);
  g_assert_cmpint(ply_battle_tile(battle, (PlyCoord){0, 0})->hazards, ==, 12);
  assert_written(match->state, position);
}

static void test_refusals(void) {
#define BOARD GAME "board:\n> 1 .\n. . .\n. . .\n"
  ply_test_refused(GAME "board:\n. 1 .\n. . .\n> . .\n",
                   "test:5: the piece on 0,0 is in no snake*");
  ply_test_refused(GAME "board:\n> 1 <\n. . .\n. . .\n", "test:3: the piece on * is in no snake*");
  ply_test_refused(GAME "board:\n. 2 .\n. . .\n. . .\n", "test:2: there is no head 1*");
  ply_test_refused(GAME "board:\n. 2 .\n. . .\n. . .\nended 1: won\n", "*there is no head 1*");
  ply_test_refused(GAME "board:\n1 .\n. .\n", "test:2: *from 3 to 50*");
  ply_test_refused(BOARD "health 1: 0\n", "test:6: *1 to 100*");
  ply_test_refused(BOARD "health 2: 5\n", "test:6: there is no player 2*");
  ply_test_refused(BOARD "body 1: 0,0\n", "test:6: snake 1 is on the board already*");
  ply_test_refused(BOARD "body 2: 0,3\n", "test:6: 0,3 is outside the board*");
  ply_test_refused(BOARD "hazards:\n1 1 1\n", "test:6: draw 3 rows*");
  ply_test_refused(BOARD "hazards:\n1 1 1\n1 1\n. . .\n", "test:8: give this row 3 cells*");
  ply_test_refused(BOARD "spawn: food 1,1\n", "test:6: a spawn is a tick*");
  ply_test_refused(BOARD "spawn: 2 fod 1,1\n", "test:6: there is no change “fod”*food*");
  ply_test_refused(BOARD "spawn: 2 food 1,-1\n", "test:6: 1,-1 is outside the board*");
  ply_test_refused(BOARD "spawn: 5\nspawn: 2\n", "test:7: tick 2 comes after tick 5*");
}

/* The points are those of the picture, whose first row is 0. */
static void edit(PlyState **state, const char *tool, int seat, const char *cells) {
  const PlyEditor *editor = ply_battlesnake_game.editor;
  PlyPoint points[8];
  PlyStroke stroke = {0, seat, points};
  while (!g_str_equal(editor->tools[stroke.tool].name, tool))
    stroke.tool++;
  for (; *cells; cells += 2)
    points[stroke.n_points++] = (PlyPoint){cells[0] - '0' + 0.5F, cells[1] - '0' + 0.5F};
  g_autoptr(PlyState) before = *state;
  *state = editor->apply(before, &stroke, NULL);
  g_assert_nonnull(*state);
}

static void test_editing(void) {
  g_autoptr(PlyMatch) match = ply_test_match(GAME "board:\n> > 1\n. . .\n. . .\nhealth 1: 9\n");
  edit(&match->state, "snake", 0, "2021");
  edit(&match->state, "snake", 1, "02");
  edit(&match->state, "food", 0, "011121");
  edit(&match->state, "hazard", 0, "122212");
  edit(&match->state, "hazard", 0, "22");
  edit(&match->state, "erase", 0, "1011");
  assert_written(match->state, "board:\n. . v\n* . 1\n2 . .\nhazards:\n. . .\n. . .\n. 1 2\n"
                               "health 1: 9\nhealth 2: 100\nstacked 2: 2\n");
  edit(&match->state, "erase", 0, "02");
  g_assert_cmpint(match->state->n_players, ==, 1);
}

void add_position_tests(void) {
  g_test_add_func("/battlesnake/position/whole-form", test_whole_form);
  g_test_add_func("/battlesnake/position/refusals", test_refusals);
  g_test_add_func("/battlesnake/position/editing", test_editing);
}
