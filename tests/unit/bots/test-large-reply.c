/* Replies that are larger than what is kept of one. */
#include "suite.h"

#include "bots/protocol/salvage.h"

#include <glib/gstdio.h>

#define DEPTH 8 /* 3 + 9 + … + 6561 nodes */

static PlyExplanation *explain_live(const GString *reply) {
  g_autofree char *path = NULL;
  g_close(g_file_open_tmp("plyglass-XXXXXX", &path, NULL), NULL);
  g_assert_true(g_file_set_contents(path, g_strdelimit(reply->str, "'", '"'), -1, NULL));
  g_autofree char *script = g_strdup_printf(EACH("cat '%s'; echo"), path);
  g_autoptr(PlyMatch) match = ply_test_match(TWO_ROOMS);
  seat_script(match, script, PATIENT);
  PlyExplanation *explanation = ply_test_explain(match, 0);
  g_assert_no_errno(g_remove(path));
  g_assert_cmpuint(g_bytes_get_size(explanation->decision.turn.output), <, PLY_MAX_REPLY_BYTES);
  return explanation;
}

/* Depth first, as a search lists them. Each node's score rose from its last child, by `down`. */
static void add_children(GString *reply, guint parent, int depth, guint *count) {
  static const char *const moves[] = {"up", "right", "down"};
  for (int i = 0; depth <= DEPTH && i < 3; i++) {
    guint id = ++*count;
    g_string_append_printf(reply, "%s{'move':'%s','parent':%u,'score':%d,'flags':[%s],'pad':'%*s'}",
                           id > 1 ? "," : "", moves[i], parent, depth, i == 2 ? "'best'" : "", 500,
                           "");
    add_children(reply, id, depth + 1, count);
  }
}

static void test_a_tree_keeps_its_top_and_best_lines(void) {
  g_autoptr(GString) reply = g_string_new("{'move':'down','note':'Kept.','tree':[");
  add_children(reply, 0, 1, &(guint){0});
  g_autoptr(PlyExplanation) explanation = explain_live(g_string_append(reply, "]}"));
  g_assert_cmpstr(ply_explanation_reason(explanation), ==, "Kept.");
  g_assert_true(ply_trace_is_cut_short(explanation->trace));
  assert_warned(explanation, "“tree” was cut to 3282 of its 9840 nodes*depth 7*");

  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  guint levels[DEPTH + 1] = {0};
  for (guint32 node = 1; node < ply_tree_size(tree); node++) {
    g_autoptr(GArray) path = ply_tree_path(tree, node);
    levels[path->len]++;
    for (guint i = 1; path->len == DEPTH && i < DEPTH; i++)
      g_assert_cmpint(ply_tree_node(tree, g_array_index(path, guint32, i))->move, ==, PLY_DOWN);
  }
  static const guint expected[] = {0, 3, 9, 27, 81, 243, 729, 2187, 3};
  g_assert_cmpmem(levels, sizeof levels, expected, sizeof expected);
}

/* An option and five leaves, of which the last is the best. Each leaf has `more`. */
static GString *small_tree_with(const char *more) {
  GString *reply = g_string_new("{'move':'up','steps':[{},{}],'tree':[{'move':'up','score':5}");
  for (int i = 1; i <= 5; i++)
    g_string_append_printf(reply, ", {'move': 'up', 'parent': 1, 'own': %d, %s}", i, more);
  return g_string_append(reply, "]}");
}

static void test_drawings_go_before_nodes(void) {
  g_autofree char *more =
      g_strdup_printf("'values':{'n':1},'draw':[{'cells':[[0,2]],'pad':'%*s'}]", 1500000, "");
  g_autoptr(GString) reply = small_tree_with(more);
  g_autoptr(PlyExplanation) explanation = explain_live(reply);
  assert_values(explanation, PLY_STEP_END, "n", "- - 1 1 1 1 1");
  static const guint n_shapes[] = {0, 0, 1, 0, 0, 0, 1};
  for (guint32 node = 0; node < G_N_ELEMENTS(n_shapes); node++)
    g_assert_cmpuint(count_node_shapes(explanation, node), ==, n_shapes[node]);
  assert_warned(explanation, "“draw” was cut from 3 nodes. A reply is kept up to 4 MiB.");
}

static void test_updates_leave_what_they_come_to(void) {
  g_autoptr(GString) more = g_string_new("'values':{'n':0,'m':7},'updates':[");
  g_string_append(more, "{'step':2,'score':9,'values':{'n':2}}");
  for (int i = 0; i < 100; i++)
    g_string_append_printf(more, ",{'step':1,'score':1,'values':{'n':1},'pad':'%*s'}", 10000, "");
  g_autoptr(GString) reply = small_tree_with(g_string_append_c(more, ']')->str);
  g_string_append_printf(g_string_truncate(reply, reply->len - 1), ",'root':{%s}}", more->str);
  g_autoptr(PlyExplanation) explanation = explain_live(reply);
  assert_values(explanation, PLY_STEP_END, "n", "2 - 2 2 2 2 2");
  assert_values(explanation, PLY_STEP_END, "m", "7 - 7 7 7 7 7");
  assert_values(explanation, PLY_STEP_END, NULL, "9 5 9 9 9 9 9");
  assert_warned(explanation, "*cut from the root. “updates” was cut from every node*");
}

static void test_values_go_before_nodes(void) {
  g_autofree char *more = g_strdup_printf("'values':{'n':1,'pad':'%*s'}", 1000000, "");
  g_autoptr(GString) reply = small_tree_with(more);
  g_autoptr(PlyExplanation) explanation = explain_live(reply);
  assert_values(explanation, PLY_STEP_END, NULL, "5 5 1 2 3 4 5");
  assert_warned(explanation, "“values” was cut from every node. A reply*");
}

static void test_steps_give_way_to_a_small_tree(void) {
  g_autoptr(GString) reply = g_string_new("{'move':'up','steps':[{'remark':'first'}");
  for (int i = 1; i < 5000; i++)
    g_string_append_printf(reply, ",{'pad':'%*s'}", 1000, "");
  g_string_append(reply, "],'tree':[{'move':'up','step':4999}],'draw':[{'cells':[[0,2]]}]}");
  g_autoptr(PlyExplanation) explanation = explain_live(reply);
  g_autoptr(PlyMoment) first = ply_moment_new(explanation->trace, 0);
  g_assert_cmpstr(first->remark, ==, "first");
  g_assert_cmpuint(ply_tree_size(ply_trace_get_tree(explanation->trace)), ==, 2);
  assert_drawn(explanation, PLY_STEP_END, "cells", "c@0,2");
  assert_warned(explanation, "“steps” was cut to 4??? of its 5000 items*");
}

static void test_an_enormous_note(void) {
  g_autoptr(GString) reply = g_string_new(NULL);
  g_string_printf(reply, "{'note':'%*s','scores':{'down':9},'move':'down'}", 5000000, "");
  g_autoptr(PlyExplanation) explanation = explain_live(reply);
  g_assert_cmpfloat(ply_test_score(&explanation->decision, PLY_DOWN), ==, 9);
  assert_warned(explanation, "“note” was left out. It is too large.");
}

void add_large_reply_tests(void) {
  g_test_add_func("/bots/large-reply/tree", test_a_tree_keeps_its_top_and_best_lines);
  g_test_add_func("/bots/large-reply/drawings", test_drawings_go_before_nodes);
  g_test_add_func("/bots/large-reply/updates", test_updates_leave_what_they_come_to);
  g_test_add_func("/bots/large-reply/values", test_values_go_before_nodes);
  g_test_add_func("/bots/large-reply/steps", test_steps_give_way_to_a_small_tree);
  g_test_add_func("/bots/large-reply/note", test_an_enormous_note);
}
