#include "teach/lesson/text/block.h"

#include <pango/pango.h>

static void clear_block(gpointer data) {
  PlyTextBlock *block = data;
  g_free(block->bullet);
  g_free(block->markup);
  g_free(block->alignments);
  g_clear_pointer(&block->cells, g_ptr_array_unref);
  g_clear_pointer(&block->picture, ply_text_picture_free);
  g_clear_pointer(&block->choices, g_array_unref);
}

GArray *ply_text_blocks_new(void) {
  return ply_array_new(sizeof(PlyTextBlock), clear_block);
}

char *ply_markup_to_text(const char *markup) {
  g_autoptr(GString) marked = g_string_new(markup);
  char *text = NULL;
  g_string_replace(marked, "<sup>", "<sup>^", 0);
  g_string_replace(marked, "<sub>", "<sub>_", 0);
  return pango_parse_markup(marked->str, -1, 0, NULL, &text, NULL, NULL) ? text : g_strdup("");
}
