#include "unit/document/document.h"

#include "document/condition/condition.h"

#include <math.h>

#define FED                                                                                        \
  "game: snake\n"                                                                                  \
  "tick: 39\n"                                                                                     \
  "apples: 0,2\n"                                                                                  \
  "board:\n"                                                                                       \
  ". . . .\n"                                                                                      \
  "> > 1 *\n"                                                                                      \
  ". . . #\n"                                                                                      \
  "moves: R\n"

#define TWO_ROOMS                                                                                  \
  "game: tron\n"                                                                                   \
  "board:\n"                                                                                       \
  ". . 1 . . .\n"                                                                                  \
  "# # ^ # # #\n"

#define OPEN                                                                                       \
  "game: tron\n"                                                                                   \
  "board:\n"                                                                                       \
  "> 1 .\n"                                                                                        \
  ". . .\n"

static gboolean holds(const char *text, const PlyMatch *match, GArray *steps) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyCondition) condition =
      ply_condition_parse(text, match->state->game, match->players[0]->agent, &error);
  g_assert_no_error(error);
  gboolean result = ply_condition_test(condition, match, 0, NULL, steps, NULL, &error);
  g_assert_no_error(error);
  return result;
}

static const struct {
  const char *scenario, *condition;
  gboolean holds;
} cases[] = {
    {FED, "tick >= 40 and tick ≤ 40 and tick == 40 and tick ≠ 41", TRUE},
    {FED, "tick > 40 or tick < 40 or tick != 40", FALSE},
    {FED, "x = 3 and y = 1 and length = 4 and score = 1", TRUE},
    {FED, "APPLE And\u00A0forced && options=1", TRUE},
    {FED, "death", FALSE},
    {FED "moves: R", "death and not forced", TRUE},
    {FED "moves: R", "options < 2 or tie or not tie or line = 1", FALSE},
    {FED, "1 + 2 * 3 = 7 and (1 + 2) * 3 = 9", TRUE},
    {FED, "10 - 3 - 2 = 5 and 12 / 3 / 2 = 2 and 1 / 2 = .5 and 2 - -1 = 3", TRUE},
    {FED, "1 or 0 and 0", TRUE},
    {FED, "not 0 and 0", FALSE},
    {FED, "not tick = 3", TRUE},
    {FED, "1 / 0 > 0 or 1 / 0 != 0", FALSE},
    {TWO_ROOMS, "choice and not tie and nodes = 5", TRUE},
    {TWO_ROOMS, "count = 3", TRUE},
    {TWO_ROOMS, "count = 4", FALSE},
    {OPEN, "tie and not choice", TRUE},
    {"game: pong\nball: 9,7\nvelocity: -2,0", "ball_x - ball_y = -ball_dx and not miss", TRUE},
    /* This bot has no program, so these pass only if it is not asked. */
    {OPEN "player: bot", "tick = 1 and anything > 2", FALSE},
    {OPEN "player: bot", "tie or tick = 0", TRUE},
};

static void test_values(void) {
  for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
    g_autoptr(PlyMatch) match = ply_test_match(cases[i].scenario);
    if (holds(cases[i].condition, match, NULL) != cases[i].holds)
      g_error("“%s” is judged wrongly in:\n%s", cases[i].condition, cases[i].scenario);
  }
}

static void test_steps(void) {
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  guint n_steps = 0;
  for (guint line = 0; line < ply_trace_get_code(explanation->trace)->len; line++) {
    g_autofree char *text = g_strdup_printf("line = %u and nodes > 0", line + 1);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(guint));
    holds(text, match, steps);
    for (guint i = 0; i < steps->len; i++) {
      g_autoptr(PlyMoment) moment =
          ply_moment_new(explanation->trace, g_array_index(steps, guint, i));
      g_assert_cmpint(moment->line, ==, line);
    }
    n_steps += steps->len;
  }
  g_assert_cmpuint(n_steps, ==, ply_trace_count_steps(explanation->trace));

  g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(guint));
  g_assert_true(holds("choice", match, steps));
  g_assert_cmpuint(steps->len, ==, 1);
  g_assert_cmpuint(g_array_index(steps, guint, 0), ==, PLY_STEP_END);
}

static void assert_mistake(const char *text, const char *pattern) {
  g_autoptr(PlyMatch) match = ply_test_match(OPEN);
  g_autoptr(GError) error = NULL;
  g_assert_null(ply_condition_parse(text, match->state->game, match->players[0]->agent, &error));
  ply_test_assert_matches(error->message, pattern);
}

static void test_mistakes(void) {
  assert_mistake(" ", "the condition is empty*");
  assert_mistake("x ≥ 1 and lenght > 3", "at character 11: *did you mean length?");
  assert_mistake("apple", "at character 1: there is no value named “apple”*");
  assert_mistake("tick >=", "at character 8: the condition ends too soon*");
  assert_mistake("tick => 3", "at character 7: a name or a number should stand here, not “>”");
  assert_mistake("tie and or x", "at character 9: *not “or”");
  assert_mistake("tick 40", "at character 6: “and”, “or” or a comparison *not “40”");
  assert_mistake("x and (tie or y", "at character 7: this parenthesis is never closed*");
  assert_mistake("tie)", "at character 4: this parenthesis closes nothing*");
  assert_mistake("1 < x < 5", "at character 7: comparisons do not chain*");
  assert_mistake("x > 0,5", "at character 6: a comma means nothing here*");
  assert_mistake("x > 1.2.3", "at character 5: “1.2.3” is not a number*");

  g_autofree char *deep = g_strnfill(100000, '(');
  g_autofree char *negated = g_strnfill(100000, '-');
  g_autoptr(GString) sum = g_string_new("1");
  for (int i = 0; i < 1000; i++)
    g_string_append(sum, "+1");
  assert_mistake(deep, "*nested too deeply*");
  assert_mistake(negated, "*nested too deeply*");
  assert_mistake(sum->str, "*too long*");
}

static void test_names(void) {
  for (const char *const *game = long_games; *game; game++) {
    g_autoptr(PlyMatch) match = ply_test_match(*game);
    g_autoptr(GArray) names = ply_names_list(match->state->game, match->players[0]->agent);
    for (guint i = 0; i < names->len; i++) {
      const PlyName *name = &g_array_index(names, PlyName, i);
      g_autoptr(PlyCondition) condition =
          ply_condition_parse(name->name, match->state->game, match->players[0]->agent, NULL);
      double value = ply_facts_get(&(PlyFacts){match->state}, name->name);
      g_assert_cmpint(ply_condition_needs(condition), ==, name->needs);
      g_assert_cmpint(!isnan(value), ==, name->needs == PLY_NEEDS_STATE);
    }
  }
}

void add_condition_tests(void) {
  g_test_add_func("/condition/values", test_values);
  g_test_add_func("/condition/steps", test_steps);
  g_test_add_func("/condition/mistakes", test_mistakes);
  g_test_add_func("/condition/names", test_names);
}
