#include "teach/lesson/text.h"

/* A blank line is too tall for a narrow pane. */
#define PARAGRAPH_GAP "\n<span size=\"40%\"> \n</span>"

typedef struct {
  GString *markup, *prose;
  const char *gap; /* owed before the next words, unless they are the first */
} MarkupWriter;

static void put_markup(MarkupWriter *writer, const char *markup) {
  if (writer->gap != NULL && writer->markup->len > 0)
    g_string_append(writer->markup, writer->gap);
  writer->gap = NULL;
  g_string_append(writer->markup, markup);
}

static void put_text(MarkupWriter *writer, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *escaped = g_markup_escape_text(valid, -1);
  put_markup(writer, escaped);
  g_string_append(writer->prose, valid);
}

static void put_code(MarkupWriter *writer, const char *code) {
  g_autofree char *trimmed = g_strchomp(g_strdup(code));
  put_markup(writer, "<tt>");
  put_text(writer, trimmed);
  put_markup(writer, "</tt>");
}

static void put_bullet(MarkupWriter *writer, cmark_node *item, int *number) {
  cmark_node *list = cmark_node_parent(item);
  if (cmark_node_previous(item) == NULL)
    *number = cmark_node_get_list_start(list);
  g_autofree char *bullet = cmark_node_get_list_type(list) == CMARK_ORDERED_LIST
                                ? g_strdup_printf("%d. ", (*number)++)
                                : g_strdup("• ");
  put_markup(writer, bullet);
}

static void put_address(MarkupWriter *writer, cmark_node *link) {
  cmark_node *words = cmark_node_first_child(link);
  const char *address = cmark_node_get_url(link);
  g_autofree char *aside = g_strdup_printf(" (%s)", address);
  if (*address != '\0' && g_strcmp0(words ? cmark_node_get_literal(words) : NULL, address) != 0)
    put_text(writer, aside);
}

static void put_leaf(MarkupWriter *writer, cmark_node *node, cmark_node_type type) {
  const char *literal = cmark_node_get_literal(node);
  gboolean is_html = type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE;
  if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
    put_text(writer, type == CMARK_NODE_SOFTBREAK ? " " : "\n");
  else if (type == CMARK_NODE_TEXT || (is_html && !g_str_has_prefix(literal, "<!--")))
    put_text(writer, literal);
  else if (type == CMARK_NODE_CODE_BLOCK || type == CMARK_NODE_CODE)
    put_code(writer, literal);
}

static void end_block(MarkupWriter *writer, cmark_node *node) {
  gboolean is_in_item = cmark_node_get_type(cmark_node_parent(node)) == CMARK_NODE_ITEM;
  writer->gap = is_in_item ? "\n" : PARAGRAPH_GAP;
  g_string_append_c(writer->prose, '\n');
}

void ply_lesson_text_append(cmark_node *block, GString *markup, GString *prose) {
  g_autoptr(GString) unwanted = g_string_new(NULL);
  MarkupWriter writer = {markup ? markup : unwanted, prose ? prose : unwanted, PARAGRAPH_GAP};
  cmark_iter *iter = cmark_iter_new(block);
  int number = 1;
  for (cmark_event_type event; (event = cmark_iter_next(iter)) != CMARK_EVENT_DONE;) {
    cmark_node *node = cmark_iter_get_node(iter);
    cmark_node_type type = cmark_node_get_type(node);
    gboolean enters = event == CMARK_EVENT_ENTER;
    if (type == CMARK_NODE_EMPH)
      put_markup(&writer, enters ? "<i>" : "</i>");
    else if (type == CMARK_NODE_STRONG || type == CMARK_NODE_HEADING)
      put_markup(&writer, enters ? "<b>" : "</b>");
    else if (type == CMARK_NODE_ITEM && enters)
      put_bullet(&writer, node, &number);
    else if (type == CMARK_NODE_LINK && !enters)
      put_address(&writer, node);
    else
      put_leaf(&writer, node, type);
    if (type == CMARK_NODE_CODE_BLOCK ||
        (!enters && (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING)))
      end_block(&writer, node);
  }
  cmark_iter_free(iter);
}
