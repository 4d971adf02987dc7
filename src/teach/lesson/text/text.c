#include "teach/lesson/text/text.h"

#include "base/text.h"
#include "teach/lesson/text/formula.h"

#include <cmark-gfm-core-extensions.h>

/* Where the next block stands among lists and quotations. */
typedef struct {
  PlyTextWriter *writer;
  GArray *numbers; /* for each open list, that of its next item */
  int quotations;
  char *bullet; /* owed to the next block */
} Outline;

static void clear_flaw(gpointer flaw) {
  g_free(((PlyTextFlaw *)flaw)->message);
}

GArray *ply_text_flaws_new(void) {
  return ply_array_new(sizeof(PlyTextFlaw), clear_flaw);
}

static void add_flaw(PlyTextWriter *writer, const char *message) {
  g_array_append_vals(writer->flaws, &(PlyTextFlaw){writer->line, g_strdup(message)}, 1);
}

static gboolean is_full(const PlyTextWriter *writer) {
  return writer->size > PLY_LESSON_MAX_TEXT;
}

static char *remove_all(const char *pattern, const char *text) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL, 0, NULL);
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  char *rest = g_regex_replace_literal(regex, valid, -1, 0, "", 0, NULL);
  return rest != NULL ? rest : g_steal_pointer(&valid);
}

static void put_tag(PlyTextWriter *writer, GString *markup, const char *tag, gboolean opens) {
  g_string_append_printf(markup, opens ? "<%s>" : "</%s>", tag);
  writer->size++;
}

static void put_text(PlyTextWriter *writer, GString *markup, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autofree char *escaped = g_markup_escape_text(valid, -1);
  g_string_append(markup, escaped);
  g_string_append(writer->prose, valid);
  writer->size += strlen(valid);
}

static void put_code(PlyTextWriter *writer, GString *markup, const char *code) {
  g_autofree char *trimmed = g_strchomp(g_strdup(code));
  put_tag(writer, markup, "tt", TRUE);
  put_text(writer, markup, trimmed);
  put_tag(writer, markup, "tt", FALSE);
}

static void put_address(PlyTextWriter *writer, GString *markup, cmark_node *link) {
  cmark_node *words = cmark_node_first_child(link);
  const char *address = cmark_node_get_url(link);
  g_autofree char *aside = g_strdup_printf(" (%s)", address);
  if (*address != '\0' && g_strcmp0(words ? cmark_node_get_literal(words) : NULL, address) != 0)
    put_text(writer, markup, aside);
}

/* Powers and indices are left out of the prose, since they state no number. */
static void put_formula(PlyTextWriter *writer, GString *markup, const char *source) {
  g_autoptr(GError) error = NULL;
  g_autofree char *tex = remove_all("^\\$\\$?|\\$\\$?$", source);
  g_autofree char *formula = ply_formula_to_markup(tex, &error);
  if (formula == NULL) {
    g_prefix_error(&error, _("this formula is shown as it is written: "));
    add_flaw(writer, error->message);
    put_text(writer, markup, source);
    return;
  }
  g_autofree char *figures = remove_all("(?<=<sub>|<sup>).*?</su[bp]>", formula);
  g_string_append(markup, formula);
  g_string_append(writer->prose, figures);
  writer->size += strlen(source);
}

static void put_html(PlyTextWriter *writer, GString *markup, cmark_node *node) {
  const char *html = cmark_node_get_literal(node);
  /* A table's cell has no other way to break a line. */
  if (ply_markdown_is(cmark_node_parent(node), "table_cell") &&
      g_regex_match_simple("^<br ?/?>$", html, G_REGEX_CASELESS, 0))
    put_text(writer, markup, "\n");
  else if (!g_str_has_prefix(html, "<!--"))
    put_text(writer, markup, html);
}

static void put_leaf(PlyTextWriter *writer, GString *markup, cmark_node *node) {
  cmark_node_type type = cmark_node_get_type(node);
  if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
    put_text(writer, markup, type == CMARK_NODE_SOFTBREAK ? " " : "\n");
    writer->line++;
  } else if (type == CMARK_NODE_TEXT) {
    put_text(writer, markup, cmark_node_get_literal(node));
  } else if (type == CMARK_NODE_CODE) {
    put_code(writer, markup, cmark_node_get_literal(node));
  } else if (ply_markdown_get_formula(node) != NULL) {
    put_formula(writer, markup, ply_markdown_get_formula(node));
  } else if (type == CMARK_NODE_HTML_INLINE) {
    put_html(writer, markup, node);
  }
}

/* A picture comes out as its description. */
static void put_inline(PlyTextWriter *writer, GString *markup, cmark_node *root) {
  cmark_iter *iter = cmark_iter_new(root);
  for (cmark_event_type event;
       (event = cmark_iter_next(iter)) != CMARK_EVENT_DONE && !is_full(writer);) {
    cmark_node *node = cmark_iter_get_node(iter);
    cmark_node_type type = cmark_node_get_type(node);
    gboolean enters = event == CMARK_EVENT_ENTER;
    if (type == CMARK_NODE_EMPH || type == CMARK_NODE_STRONG)
      put_tag(writer, markup, type == CMARK_NODE_EMPH ? "i" : "b", enters);
    else if (ply_markdown_is(node, "strikethrough"))
      put_tag(writer, markup, "s", enters);
    else if (type == CMARK_NODE_LINK && !enters)
      put_address(writer, markup, node);
    else if (type == CMARK_NODE_IMAGE && enters && node != root)
      add_flaw(writer, _("a picture cannot be shown here; give it a paragraph of its own"));
    else if (enters)
      put_leaf(writer, markup, node);
  }
  cmark_iter_free(iter);
}

char *ply_text_write_inlines(PlyTextWriter *writer, cmark_node *parent) {
  GString *markup = g_string_new(NULL);
  put_inline(writer, markup, parent);
  g_string_append_c(writer->prose, '\n');
  writer->size++;
  return g_strstrip(g_string_free(markup, FALSE));
}

char *ply_text_write_line(PlyTextWriter *writer, const char *line) {
  /* After an empty link, "1." and ">" are only text. */
  g_autofree char *text = g_strdelimit(g_strconcat("[]() ", line, NULL), "\n", ' ');
  g_autoptr(cmark_node) document = ply_markdown_parse(text);
  return ply_text_write_inlines(writer, document);
}

/* Takes all that `block` holds. */
static void add_block(Outline *outline, PlyTextBlock block) {
  block.indent = (int)outline->numbers->len;
  block.is_quoted = outline->quotations > 0;
  block.bullet = g_steal_pointer(&outline->bullet);
  if (block.markup == NULL)
    block.markup = g_strdup("");
  g_array_append_val(outline->writer->blocks, block);
  g_string_append_c(outline->writer->prose, '\n');
  outline->writer->size++;
}

/* Adds what `markup` holds, if anything, and empties it. */
static void flush(Outline *outline, PlyTextKind kind, GString *markup) {
  if (*g_strstrip(markup->str) != '\0')
    add_block(outline, (PlyTextBlock){kind, .markup = g_strdup(markup->str)});
  g_string_truncate(markup, 0);
}

static PlyTextPicture *load_picture(PlyTextWriter *writer, cmark_node *node) {
  g_autoptr(GError) error = NULL;
  g_autofree char *address = g_utf8_make_valid(cmark_node_get_url(node), -1);
  PlyTextPicture *picture = NULL;
  if (writer->n_pictures++ < PLY_LESSON_MAX_PICTURES && writer->picture_bytes < PLY_MAX_FILE_BYTES)
    picture = ply_text_picture_load(writer->folder, address, &error);
  else
    ply_fail(&error, _("a lesson shows %d pictures at most, and %d MiB of them; split it in two"),
             PLY_LESSON_MAX_PICTURES, PLY_MAX_FILE_MIB);
  if (picture == NULL)
    add_flaw(writer, error->message);
  else
    writer->picture_bytes += g_bytes_get_size(picture->bytes);
  return picture;
}

/* A picture, and a formula between double dollars, cut their paragraph in two. */
static void write_paragraph(Outline *outline, cmark_node *paragraph) {
  PlyTextWriter *writer = outline->writer;
  g_autoptr(GString) markup = g_string_new(NULL);
  for (cmark_node *node = cmark_node_first_child(paragraph); node != NULL && !is_full(writer);
       node = cmark_node_next(node)) {
    cmark_node_type type = cmark_node_get_type(node);
    PlyTextPicture *picture = type == CMARK_NODE_IMAGE ? load_picture(writer, node) : NULL;
    const char *formula = ply_markdown_get_formula(node);
    gboolean is_display = formula != NULL && formula[1] == '$';
    if (picture != NULL || is_display)
      flush(outline, PLY_TEXT_PARAGRAPH, markup);
    if (picture != NULL)
      add_block(outline, (PlyTextBlock){PLY_TEXT_PICTURE, .picture = picture,
                                        .markup = ply_text_write_inlines(writer, node)});
    else
      put_inline(writer, markup, node);
    if (is_display)
      flush(outline, PLY_TEXT_FORMULA, markup);
  }
  flush(outline, PLY_TEXT_PARAGRAPH, markup);
}

static void write_table(Outline *outline, cmark_node *table) {
  PlyTextWriter *writer = outline->writer;
  int n_columns = cmark_gfm_extensions_get_table_columns(table);
  const uint8_t *alignments = cmark_gfm_extensions_get_table_alignments(table);
  PlyTextBlock block = {PLY_TEXT_TABLE, .cells = g_ptr_array_new_with_free_func(g_free),
                        .alignments = g_strnfill(n_columns, 'l')};
  for (int i = 0; i < n_columns; i++)
    if (alignments[i] != 0)
      block.alignments[i] = (char)alignments[i];
  for (cmark_node *row = cmark_node_first_child(table); row != NULL; row = cmark_node_next(row)) {
    writer->line = MAX(writer->line, cmark_node_get_start_line(row));
    for (cmark_node *cell = cmark_node_first_child(row); cell != NULL; cell = cmark_node_next(cell))
      g_ptr_array_add(block.cells, ply_text_write_inlines(writer, cell));
  }
  add_block(outline, block);
}

/* To Markdown, all of a line that begins with a comment is HTML. */
static void put_html_block(PlyTextWriter *writer, GString *markup, const char *html) {
  if (!g_str_has_prefix(html + strspn(html, " "), "<!--")) {
    put_text(writer, markup, html);
    return;
  }
  g_autofree char *rest = remove_all("<!--.*?(-->|$)", html);
  g_autofree char *line = ply_text_write_line(writer, rest);
  g_string_append(markup, line);
}

static void write_plain(Outline *outline, cmark_node *node, cmark_node_type type) {
  g_autoptr(GString) markup = g_string_new(NULL);
  if (type == CMARK_NODE_CODE_BLOCK) {
    put_code(outline->writer, markup, cmark_node_get_literal(node));
  } else if (type == CMARK_NODE_HTML_BLOCK) {
    put_html_block(outline->writer, markup, cmark_node_get_literal(node));
  } else {
    put_tag(outline->writer, markup, "b", TRUE);
    put_inline(outline->writer, markup, node);
    put_tag(outline->writer, markup, "b", FALSE);
  }
  flush(outline, type == CMARK_NODE_CODE_BLOCK ? PLY_TEXT_CODE : PLY_TEXT_PARAGRAPH, markup);
}

static void begin_item(Outline *outline, cmark_node *item) {
  guint depth = outline->numbers->len;
  int number = g_array_index(outline->numbers, int, depth - 1)++;
  outline->bullet = cmark_node_get_list_type(cmark_node_parent(item)) == CMARK_ORDERED_LIST
                        ? g_strdup_printf("%d.", number)
                        : g_strdup(depth % 2 == 1 ? "•" : "◦");
}

static void follow_list(Outline *outline, cmark_node *node, gboolean enters) {
  /* An item that is empty, or that begins with a list, still has its bullet. */
  if (outline->bullet != NULL)
    add_block(outline, (PlyTextBlock){PLY_TEXT_PARAGRAPH});
  if (cmark_node_get_type(node) == CMARK_NODE_LIST && enters)
    g_array_append_vals(outline->numbers, &(int){cmark_node_get_list_start(node)}, 1);
  else if (cmark_node_get_type(node) == CMARK_NODE_LIST)
    g_array_set_size(outline->numbers, outline->numbers->len - 1);
  else if (enters)
    begin_item(outline, node);
}

static void write_leaf(Outline *outline, cmark_node *node, cmark_node_type type) {
  outline->writer->line = MAX(outline->writer->line, cmark_node_get_start_line(node));
  if (type == CMARK_NODE_PARAGRAPH)
    write_paragraph(outline, node);
  else if (type == CMARK_NODE_THEMATIC_BREAK)
    add_block(outline, (PlyTextBlock){PLY_TEXT_RULE});
  else if (ply_markdown_is(node, "table"))
    write_table(outline, node);
  else
    write_plain(outline, node, type);
}

void ply_text_write(PlyTextWriter *writer, cmark_node *node) {
  g_autoptr(GArray) numbers = g_array_new(FALSE, FALSE, sizeof(int));
  Outline outline = {writer, numbers};
  cmark_iter *iter = cmark_iter_new(node);
  for (cmark_event_type event;
       (event = cmark_iter_next(iter)) != CMARK_EVENT_DONE && !is_full(writer);) {
    cmark_node *current = cmark_iter_get_node(iter);
    cmark_node_type type = cmark_node_get_type(current);
    if (type == CMARK_NODE_LIST || type == CMARK_NODE_ITEM) {
      follow_list(&outline, current, event == CMARK_EVENT_ENTER);
    } else if (type == CMARK_NODE_BLOCK_QUOTE) {
      outline.quotations += event == CMARK_EVENT_ENTER ? 1 : -1;
    } else {
      write_leaf(&outline, current, type);
      cmark_iter_reset(iter, current, CMARK_EVENT_EXIT);
    }
  }
  cmark_iter_free(iter);
  g_free(outline.bullet);
}
