#include "document/comments.h"

#define END_OF_FILE "~"

GHashTable *ply_comments_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void ply_comments_copy(GHashTable *from, GHashTable *to) {
  GHashTableIter iter;
  gpointer anchor, text;
  g_hash_table_iter_init(&iter, from);
  while (g_hash_table_iter_next(&iter, &anchor, &text))
    g_hash_table_insert(to, g_strdup(anchor), g_strdup(text));
}

static char *anchor_of(const char *key, int seat, guint index) {
  /* A standard start is saved as a picture once it has moves, so “size” becomes “board”. */
  const char *name = g_str_equal(key, "size") ? "board" : key;
  return g_strdup_printf("%s %d %08u", name, MAX(seat, 0), index);
}

/* The anchor of the next line with this key and seat, counted in `seen`. */
static char *next_anchor(GHashTable *seen, const char *key, int seat) {
  char *first = anchor_of(key, seat, 0);
  guint index = GPOINTER_TO_UINT(g_hash_table_lookup(seen, first));
  g_hash_table_insert(seen, first, GUINT_TO_POINTER(index + 1));
  return anchor_of(key, seat, index);
}

static GHashTable *counts_new(void) {
  return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void add_lines(GHashTable *comments, const char *anchor, const char *lines) {
  if (!lines || !*lines)
    return;
  const char *before = g_hash_table_lookup(comments, anchor);
  const char *ending = g_str_has_suffix(lines, "\n") ? "" : "\n";
  g_hash_table_insert(comments, g_strdup(anchor),
                      g_strconcat(before ? before : "", lines, ending, NULL));
}

void ply_comments_collect(GHashTable *comments, const PlyFieldList *sheet) {
  g_autoptr(GHashTable) seen = counts_new();
  for (guint i = 0; i < sheet->fields->len; i++) {
    const PlyField *field = &g_array_index(sheet->fields, PlyField, i);
    g_autofree char *anchor = next_anchor(seen, field->key, field->seat);
    add_lines(comments, anchor, field->comments);
  }
  add_lines(comments, END_OF_FILE, sheet->final_comments->str);
}

void ply_comments_retire(GHashTable *comments, const char *key, int seat, guint index,
                         const char *line) {
  g_autofree char *anchor = anchor_of(key, seat, index);
  g_autofree char *comment = g_strconcat("// ", line, NULL);
  add_lines(comments, END_OF_FILE, g_hash_table_lookup(comments, anchor));
  g_hash_table_remove(comments, anchor);
  add_lines(comments, END_OF_FILE, comment);
}

/* Of a line that we wrote: "key: …" or "key N: …". NULL for any other. */
static char *anchor_of_line(GHashTable *seen, const char *line, gsize length) {
  const char *colon = memchr(line, ':', length);
  if (!colon)
    return NULL;
  G_STATIC_ASSERT(PLY_MAX_PLAYERS <= 9); /* a seat is one digit */
  gboolean is_seated = colon - line > 2 && colon[-2] == ' ';
  g_autofree char *key = g_strndup(line, colon - line - (is_seated ? 2 : 0));
  return next_anchor(seen, key, is_seated ? colon[-1] - '1' : 0);
}

GString *ply_comments_restore(GHashTable *comments, const char *text) {
  g_autoptr(GHashTable) left = ply_comments_new();
  g_autoptr(GHashTable) seen = counts_new();
  ply_comments_copy(comments, left);

  GString *out = g_string_new(NULL);
  while (*text && g_hash_table_size(left) > 0) {
    gsize length = strchr(text, '\n') + 1 - text;
    g_autofree char *anchor = anchor_of_line(seen, text, length);
    const char *lines = anchor ? g_hash_table_lookup(left, anchor) : NULL;
    if (lines) {
      g_string_append(out, lines);
      g_hash_table_remove(left, anchor);
    }
    g_string_append_len(out, text, (gssize)length);
    text += length;
  }
  g_string_append(out, text);

  g_autoptr(GList) anchors = g_list_sort(g_hash_table_get_keys(left), (GCompareFunc)strcmp);
  for (const GList *anchor = anchors; anchor; anchor = anchor->next)
    g_string_append(out, g_hash_table_lookup(left, anchor->data));
  return out;
}
