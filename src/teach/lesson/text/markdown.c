#include "teach/lesson/text/markdown.h"

#include <cmark-gfm-core-extensions.h>

#define MAX_CELLS 200000

/* The length of the formula at `start`, or 0. A formula's single dollars hug it, and touch no
 * figure outside it, which leaves "$5 and $10", "5$, 10$" and "$HOME/$USER" as they are. */
static int measure_formula(const char *text, const char *start) {
  int fence = start[1] == '$' ? 2 : 1;
  const char *end = start + fence;
  while (*end != '\0' && *end != '$' && *end != '`')
    end += end[0] == '\\' && end[1] != '\0' ? 2 : 1;
  if (end == start + fence || strncmp(end, "$$", fence) != 0)
    return 0;
  gboolean is_hugged = !g_ascii_isspace(start[1]) && !g_ascii_isspace(end[-1]);
  gboolean touches = (start > text && g_ascii_isalnum(start[-1])) || g_ascii_isdigit(end[1]) ||
                     g_ascii_isupper(end[1]);
  gboolean follows_price = start - text >= 2 && g_str_has_prefix(start - 2, "\u00A0") &&
                           g_str_has_prefix(end - 2, "\u00A0");
  return fence == 2 || (is_hugged && !touches && !follows_price) ? (int)(end - start) + fence : 0;
}

/* Found while parsing, or Markdown would take a formula's _, * and \, for its own. */
static cmark_node *match_formula(cmark_syntax_extension *extension, cmark_parser *parser,
                                 cmark_node *parent, unsigned char character,
                                 cmark_inline_parser *inlines) {
  const char *text = cmark_node_get_string_content(parent);
  int offset = cmark_inline_parser_get_offset(inlines);
  int length = character == '$' ? measure_formula(text, text + offset) : 0;
  if (length == 0)
    return NULL;
  g_autofree char *source = g_strndup(text + offset, length);
  /* A table's cell would refuse a custom node. */
  cmark_node *node = cmark_node_new(CMARK_NODE_HTML_INLINE);
  cmark_node_set_literal(node, source);
  cmark_inline_parser_set_offset(inlines, offset + length);
  return node;
}

const char *ply_markdown_get_formula(cmark_node *node) {
  const char *text = cmark_node_get_literal(node);
  return cmark_node_get_type(node) == CMARK_NODE_HTML_INLINE && *text == '$' ? text : NULL;
}

static cmark_syntax_extension *new_formula_extension(void) {
  cmark_syntax_extension *extension = cmark_syntax_extension_new("formula");
  cmark_syntax_extension_set_match_inline_func(extension, match_formula);
  cmark_syntax_extension_set_special_inline_chars(
      extension, cmark_llist_append(cmark_get_default_mem_allocator(), NULL, GINT_TO_POINTER('$')));
  return extension;
}

cmark_node *ply_markdown_parse(const char *text) {
  /* cmark-gfm keeps its extensions, and their characters, in globals. */
  static GMutex mutex;
  static cmark_syntax_extension *formulas;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&mutex);
  cmark_gfm_core_extensions_ensure_registered();
  if (formulas == NULL)
    formulas = new_formula_extension();
  cmark_parser *parser = cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE);
  cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("table"));
  cmark_parser_attach_syntax_extension(parser, cmark_find_syntax_extension("strikethrough"));
  cmark_parser_attach_syntax_extension(parser, formulas);
  cmark_parser_feed(parser, text, strlen(text));
  cmark_node *document = cmark_parser_finish(parser);
  cmark_parser_free(parser);
  return document;
}

/* The parser fills each short row up to its table's width, so a small file can ask for gigabytes.
 */
int ply_markdown_find_vast_table(const char *text) {
  int line = 1, bars = 0, columns = 0, cells = 0;
  for (const char *at = text; *at != '\0'; at++) {
    bars += *at == '|';
    if (*at != '\n')
      continue;
    columns = at[1] == '\n' ? 0 : MAX(columns, bars);
    cells += columns;
    if (cells > MAX_CELLS)
      return line;
    bars = 0;
    line++;
  }
  return 0;
}
