/* Markdown as lessons have it: CommonMark, with tables, ~~deletions~~ and $formulas$. */
#pragma once

#include "base/base.h"

#include <cmark-gfm.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(cmark_node, cmark_node_free)

cmark_node *ply_markdown_parse(const char *text);

/* The source of a formula, dollars and all; NULL for any other node. */
const char *ply_markdown_get_formula(cmark_node *node);

/* The line at which tables could come to more cells than it is safe to parse, or else 0. */
int ply_markdown_find_vast_table(const char *text);

/* `type` is one that an extension adds: "table" or "strikethrough". */
static inline gboolean ply_markdown_is(cmark_node *node, const char *type) {
  return g_str_equal(cmark_node_get_type_string(node), type);
}
