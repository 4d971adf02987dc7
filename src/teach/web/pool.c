#include "teach/web/pool.h"

struct PlyWebPool {
  GHashTable *indexes; /* by key, a GString */
  GOutputStream *packed, *json;
  gsize unpacked_size;
};

static void free_key(gpointer key) {
  g_string_free(key, TRUE);
}

/* A stream in memory cannot fail. */
static void write_json(PlyWebPool *pool, const char *text) {
  g_output_stream_write_all(pool->json, text, strlen(text), NULL, NULL, NULL);
  pool->unpacked_size += strlen(text);
}

PlyWebPool *ply_web_pool_new(void) {
  g_autoptr(GZlibCompressor) gzip = g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  PlyWebPool *pool = g_new0(PlyWebPool, 1);
  pool->indexes =
      g_hash_table_new_full((GHashFunc)g_string_hash, (GEqualFunc)g_string_equal, free_key, NULL);
  pool->packed = g_memory_output_stream_new_resizable();
  pool->json = g_converter_output_stream_new(pool->packed, G_CONVERTER(gzip));
  write_json(pool, "[");
  return pool;
}

void ply_web_pool_free(PlyWebPool *pool) {
  g_hash_table_unref(pool->indexes);
  g_object_unref(pool->json);
  g_object_unref(pool->packed);
  g_free(pool);
}

guint ply_web_pool_find(const PlyWebPool *pool, const void *key, gsize size) {
  gpointer index;
  return g_hash_table_lookup_extended(pool->indexes, &(GString){(char *)key, size}, NULL, &index)
             ? GPOINTER_TO_UINT(index)
             : PLY_NOT_POOLED;
}

guint ply_web_pool_append(PlyWebPool *pool, const void *key, gsize size, const char *json) {
  guint index = g_hash_table_size(pool->indexes);
  g_hash_table_insert(pool->indexes, g_string_new_len(key, (gssize)size), GUINT_TO_POINTER(index));
  if (index > 0)
    write_json(pool, ",");
  write_json(pool, json);
  return index;
}

guint ply_web_pool_add_json(PlyWebPool *pool, const char *json) {
  guint index = ply_web_pool_find(pool, json, strlen(json));
  return index != PLY_NOT_POOLED ? index : ply_web_pool_append(pool, json, strlen(json), json);
}

guint ply_web_pool_add_numbers(PlyWebPool *pool, const GArray *numbers) {
  gsize size = numbers->len * sizeof(gint32);
  guint index = ply_web_pool_find(pool, numbers->data, size);
  if (index != PLY_NOT_POOLED)
    return index;
  g_autoptr(GString) json = g_string_new("[");
  for (guint i = 0; i < numbers->len; i++) {
    char digits[16];
    g_snprintf(digits, sizeof digits, i > 0 ? ",%d" : "%d", g_array_index(numbers, gint32, i));
    g_string_append(json, digits);
  }
  return ply_web_pool_append(pool, numbers->data, size, g_string_append_c(json, ']')->str);
}

gsize ply_web_pool_size(const PlyWebPool *pool) {
  return g_memory_output_stream_get_data_size(G_MEMORY_OUTPUT_STREAM(pool->packed)) * 4 / 3;
}

gsize ply_web_pool_unpacked_size(const PlyWebPool *pool) {
  return pool->unpacked_size;
}

char *ply_web_pool_finish(PlyWebPool *pool) {
  GMemoryOutputStream *packed = G_MEMORY_OUTPUT_STREAM(pool->packed);
  write_json(pool, "]");
  g_output_stream_close(pool->json, NULL, NULL);
  return g_base64_encode(g_memory_output_stream_get_data(packed),
                         g_memory_output_stream_get_data_size(packed));
}
