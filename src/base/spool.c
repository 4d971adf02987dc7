#include "base/spool.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef struct {
  guint64 offset;
  gsize length;
} Place;

struct PlySpool {
  GMutex lock;
  int file; /* -1 until it is needed */
  guint64 used, max_bytes;
  GHashTable *places; /* number → Place */
};

PlySpool *ply_spool_new(guint64 max_bytes) {
  PlySpool *spool = g_new0(PlySpool, 1);
  g_mutex_init(&spool->lock);
  spool->file = -1;
  spool->max_bytes = max_bytes;
  spool->places = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return spool;
}

void ply_spool_free(PlySpool *spool) {
  if (spool->file >= 0)
    close(spool->file);
  g_hash_table_unref(spool->places);
  g_mutex_clear(&spool->lock);
  g_free(spool);
}

/* Without a name the file goes when we do, however we go. */
static int open_nameless_file(void) {
  g_autofree char *path = g_build_filename(g_get_tmp_dir(), "plyglass-XXXXXX", NULL);
  int file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
  if (file >= 0)
    g_unlink(path);
  return file;
}

gboolean ply_spool_put(PlySpool *spool, guint number, const char *text) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->lock);
  Place place = {spool->used, strlen(text)};
  if (spool->file < 0)
    spool->file = open_nameless_file();
  if (spool->file < 0 || place.offset + place.length > spool->max_bytes ||
      pwrite(spool->file, text, place.length, (off_t)place.offset) != (gssize)place.length)
    return FALSE;
  spool->used += place.length;
  g_hash_table_insert(spool->places, GUINT_TO_POINTER(number), g_memdup2(&place, sizeof place));
  return TRUE;
}

char *ply_spool_get(PlySpool *spool, guint number) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&spool->lock);
  const Place *place = g_hash_table_lookup(spool->places, GUINT_TO_POINTER(number));
  if (!place)
    return NULL;
  g_autofree char *text = g_malloc0(place->length + 1);
  if (pread(spool->file, text, place->length, (off_t)place->offset) != (gssize)place->length)
    return NULL;
  return g_steal_pointer(&text);
}
