#include "suite.h"

#include <math.h>

PlyExplanation *explain_reply(const char *scenario, const char *reply, GError **error) {
  g_autoptr(PlyMatch) match = ply_test_match(scenario);
  ply_test_seat(match, 0, "bot");
  char *line = g_strdelimit(g_strdup_printf("{'ms':1,'reply':%s}", reply), "'", '"');
  g_autoptr(GBytes) output = g_bytes_new_take(line, strlen(line));
  return ply_explanation_new(match, 0, &(PlyTurn){.output = output}, NULL, error);
}

PlyExplanation *explain(const char *reply) {
  g_autoptr(GError) error = NULL;
  PlyExplanation *explanation = explain_reply(TWO_ROOMS, reply, &error);
  g_assert_no_error(error);
  return explanation;
}

void assert_drawn(const PlyExplanation *explanation, guint step, const char *layer,
                  const char *expected) {
  static const char kinds[] = "czbkaphnvrxtgd";
  g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, moment);
  g_autoptr(GString) drawn = g_string_new(NULL);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    const PlyLayer *own = ply_scene_layer_of(scene, shape);
    PlyPoint at =
        shape->n_points ? shape->points[shape->n_points - 1] : (PlyPoint){shape->x, shape->y};
    if (own && g_str_equal(own->label, layer))
      g_string_append_printf(drawn, "%c@%g,%g%s ", kinds[shape->kind], at.x, at.y,
                             shape->text ? shape->text : "");
  }
  g_assert_cmpstr(g_strchomp(drawn->str), ==, expected);
}

void assert_values(const PlyExplanation *explanation, guint step, const char *name,
                   const char *expected) {
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
  g_autoptr(GString) text = g_string_new(NULL);
  int column = name ? ply_tree_find_column(tree, name) : 0;
  g_assert_cmpint(column, >=, 0);
  for (guint32 node = 0; node < moment->n_nodes; node++) {
    float value = name ? ply_node_value_at(tree, moment, node, column)
                       : ply_node_score_at(tree, moment, node);
    if (isnan(value))
      g_string_append(text, "- ");
    else
      g_string_append_printf(text, "%g ", value);
  }
  g_assert_cmpstr(g_strchomp(text->str), ==, expected);
}

guint count_node_shapes(const PlyExplanation *explanation, guint32 node) {
  g_autoptr(PlyScene) scene = ply_scene_new(0, 0, TRUE);
  ply_trace_describe_node(explanation->trace, node, scene);
  return scene->shapes->len;
}

void assert_warned(const PlyExplanation *explanation, const char *pattern) {
  const GPtrArray *warnings = ply_trace_get_warnings(explanation->trace);
  g_autoptr(GString) text = g_string_new(NULL);
  for (guint i = 0; i < warnings->len; i++)
    g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", (const char *)warnings->pdata[i]);
  ply_test_assert_matches(text->str, pattern);
  g_assert_cmpuint(warnings->len, <=, strchr(pattern, '\n') ? G_MAXUINT : 1);
}

PlyPlayer *seat_script(PlyMatch *match, const char *script, PlyBotSpec spec) {
  g_autoptr(GError) error = NULL;
  g_autofree char *quoted = g_shell_quote(script);
  g_autofree char *command = g_strconcat("sh -c ", quoted, NULL);
  spec.command = command;
  g_autoptr(PlyPlayer) bot = ply_bot_new(match->state->game, &spec, &error);
  g_assert_no_error(error);
  ply_match_set_player(match, 0, bot);
  return match->players[0];
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  ply_bots_register();
  add_reply_tests();
  add_node_tests();
  add_slip_tests();
  add_large_reply_tests();
  add_request_tests();
  add_contest_tests();
  add_compare_tests();
  add_process_tests();
  add_watcher_tests();
  add_web_tests();
  return g_test_run();
}
