#include "teach/assignment/handout.h"

#include "base/text.h"
#include "teach/assignment/shipped.h"
#include "teach/lesson/text/markdown.h"
#include "teach/web/html.h"

static GMatchInfo *find_table(const char *handout) {
  g_autoptr(GRegex) regex =
      g_regex_new("<!-- points: (\\w+) -->(.*?)<!-- /points -->", G_REGEX_DOTALL, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(regex, handout, 0, &match) ? g_steal_pointer(&match) : NULL;
}

char *ply_handout_find_language(const char *handout) {
  g_autoptr(GMatchInfo) match = find_table(handout);
  return match ? g_match_info_fetch(match, 1) : NULL;
}

static void append_cell(GString *out, const char *text) {
  g_autofree char *line = ply_text_one_line(text);
  g_string_append(out, "| ");
  for (const char *at = line; *at; at++)
    g_string_append_printf(out, "%s%c", strchr("\\`*_[]<>|&~$", *at) ? "\\" : "", *at);
  g_string_append(out, *line ? " " : "");
}

static void append_row(GString *out, const char *name, const char *title, double points,
                       const PlyTranslation *translation) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_ascii_formatd(digits, sizeof digits, "%g", points);
  append_cell(out, name);
  append_cell(out, title ? title : "");
  append_cell(out, translation->messages ? g_strdelimit(digits, ".", ',') : digits);
  g_string_append(out, "|\n");
}

static void append_table(GString *out, const GArray *tests, const PlyTranslation *translation) {
  PlyTestTally tally = ply_test_list_tally(tests);
  g_string_append_printf(
      out, "\n\n| %s | %s | %s |\n|---|---|--:|\n", ply_translate(translation, N_("Test")),
      ply_translate(translation, N_("Title")), ply_translate(translation, N_("Points")));
  for (guint i = 0; i < tests->len; i++) {
    const PlyAssignmentTest *test = ply_test_list_get(tests, i);
    g_autofree char *label = ply_assignment_test_label(test);
    if (!test->scenario->is_hidden)
      append_row(out, label, test->scenario->title, test->scenario->weight, translation);
  }
  g_autofree char *hidden =
      g_strdup_printf(ply_translate(translation, N_("Hidden tests (%d)")), tally.n_hidden);
  if (tally.n_hidden > 0)
    append_row(out, hidden, NULL, tally.hidden_points, translation);
  append_row(out, ply_translate(translation, N_("Total")), NULL,
             tally.public_points + tally.hidden_points, translation);
  g_string_append_c(out, '\n');
}

char *ply_handout_update(const char *handout, const GArray *tests,
                         const PlyTranslation *translation) {
  g_autoptr(GMatchInfo) match = find_table(handout);
  int start, end;
  if (!match || !g_match_info_fetch_pos(match, 2, &start, &end))
    return g_strdup(handout);
  GString *out = g_string_new_len(handout, start);
  append_table(out, tests, translation);
  return g_string_free(g_string_append(out, handout + end), FALSE);
}

/* The renderer would drop any HTML, and with it each formula. */
static void keep_as_text(cmark_node *node) {
  const char *literal = cmark_node_get_literal(node);
  if (!g_str_has_prefix(literal, "<!--")) {
    gboolean is_block = cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK;
    cmark_node *text = cmark_node_new(is_block ? CMARK_NODE_CODE_BLOCK : CMARK_NODE_TEXT);
    cmark_node_set_literal(text, literal);
    if (!cmark_node_insert_before(node, text))
      cmark_node_free(text);
  }
  cmark_node_free(node);
}

/* Also gathers the words of the first heading. */
static void prepare(cmark_node *document, GString *title) {
  cmark_iter *each = cmark_iter_new(document);
  gboolean is_title = FALSE;
  while (cmark_iter_next(each) != CMARK_EVENT_DONE) {
    cmark_node *node = cmark_iter_get_node(each);
    cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_HEADING)
      is_title = title->len == 0;
    else if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE)
      keep_as_text(node);
    else if (is_title && cmark_node_get_literal(node))
      g_string_append(title, cmark_node_get_literal(node));
  }
  cmark_iter_free(each);
}

char *ply_handout_to_html(const char *handout, const char *language) {
  g_autoptr(cmark_node) document = ply_markdown_parse(handout);
  g_autoptr(GString) title = g_string_new(NULL);
  prepare(document, title);
  g_autofree char *style = ply_shipped_load("", "handout.css");
  g_autofree char *body = cmark_render_html(document, CMARK_OPT_DEFAULT, NULL);
  GString *html = g_string_new(NULL);
  ply_html_put(html,
               "<!DOCTYPE html>\n<html lang=\"%s\">\n<meta charset=\"utf-8\">\n"
               "<meta name=\"viewport\" content=\"width=device-width\">\n<title>%s</title>\n",
               language, title->str);
  g_string_append_printf(html, "<style>\n%s</style>\n%s</html>\n", style, body);
  return g_string_free(html, FALSE);
}
