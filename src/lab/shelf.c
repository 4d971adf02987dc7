#include "lab/shelf.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

typedef struct {
  guint64 offset;
  gsize length;
} Place;

struct PlyShelf {
  GMutex lock;
  int file; /* -1 until it is needed */
  guint64 used, max_bytes;
  GHashTable *places; /* number → Place */
};

PlyShelf *ply_shelf_new(guint64 max_bytes) {
  PlyShelf *shelf = g_new0(PlyShelf, 1);
  g_mutex_init(&shelf->lock);
  shelf->file = -1;
  shelf->max_bytes = max_bytes;
  shelf->places = g_hash_table_new_full(NULL, NULL, NULL, g_free);
  return shelf;
}

void ply_shelf_free(PlyShelf *shelf) {
  if (shelf->file >= 0)
    close(shelf->file);
  g_hash_table_unref(shelf->places);
  g_mutex_clear(&shelf->lock);
  g_free(shelf);
}

/* Without a name the file goes when we do, however we go. */
static int open_nameless_file(void) {
  g_autofree char *path = g_build_filename(g_get_tmp_dir(), "plyglass-XXXXXX", NULL);
  int file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
  if (file >= 0)
    g_unlink(path);
  return file;
}

gboolean ply_shelf_put(PlyShelf *shelf, guint number, const char *text) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
  Place place = {shelf->used, strlen(text)};
  if (shelf->file < 0)
    shelf->file = open_nameless_file();
  if (shelf->file < 0 || place.offset + place.length > shelf->max_bytes ||
      pwrite(shelf->file, text, place.length, (off_t)place.offset) != (gssize)place.length)
    return FALSE;
  shelf->used += place.length;
  g_hash_table_insert(shelf->places, GUINT_TO_POINTER(number), g_memdup2(&place, sizeof place));
  return TRUE;
}

char *ply_shelf_get(PlyShelf *shelf, guint number) {
  G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&shelf->lock);
  const Place *place = g_hash_table_lookup(shelf->places, GUINT_TO_POINTER(number));
  if (!place)
    return NULL;
  g_autofree char *text = g_malloc0(place->length + 1);
  if (pread(shelf->file, text, place->length, (off_t)place->offset) != (gssize)place->length)
    return NULL;
  return g_steal_pointer(&text);
}
