#include "suite.h"

#include "bots/bot.h"

static PlyPractice *practise_turn(const PlyMatch *match, const PlyTurn *recorded) {
  g_autoptr(GError) error = NULL;
  g_autoptr(PlyExplanation) explanation = ply_explanation_new(match, 0, recorded, NULL, &error);
  g_assert_no_error(error);
  PlyPractice *practice = ply_practice_new(explanation, NULL, &error);
  g_assert_no_error(error);
  return practice;
}

PlyPractice *practise(const char *scenario) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  return practise_turn(match, NULL);
}

PlyPractice *practise_bot(const char *scenario, const char *reply) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  ply_test_seat(match, 0, "bot");
  char *line = g_strdelimit(g_strdup_printf("{'ms':1,'reply':%s}", reply), "'", '"');
  g_autoptr(GBytes) output = g_bytes_new_take(line, strlen(line));
  return practise_turn(match, &(PlyTurn){.output = output});
}

PlyPractice *draw(const char *topic, guint64 seed) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) topics = ply_topics_new();
  ply_topics_parse(topics, topic, &error);
  g_assert_no_error(error);
  PlyPractice *practice = ply_topic_draw(g_array_index(topics, PlyTopic, 0), seed, NULL, &error);
  g_assert_no_error(error);
  return practice;
}

PlyPracticeMark answer_cell(PlyPractice *practice, int x, int y, double number) {
  ply_practice_point(practice, x + y * practice->explanation->match->state->width);
  return ply_practice_answer(practice, number);
}

void assert_mistake(const PlyPractice *practice, const char *comment) {
  g_autoptr(GString) plain = g_string_new(practice->comment);
  g_string_replace(plain, "\u00A0", " ", 0);
  g_assert_cmpint(practice->mark, ==, PLY_MARK_WRONG);
  ply_test_assert_matches(plain->str, comment);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  ply_bots_register();
  add_order_tests();
  add_flood_tests();
  add_tree_tests();
  add_topic_tests();
  return g_test_run();
}
