#include "teach/lesson/text/picture.h"

#include "base/file.h"
#include "base/text.h"

/* Reading a lesson decodes each picture this small, to see that it is whole. */
#define TRIAL_SIDE 64
#define WHITE 0xFFFFFF

typedef struct {
  int side;
  int width, height; /* as the file has them */
  gboolean is_known_format;
} Decoding;

static gboolean is_too_large(const Decoding *decoding) {
  return (double)decoding->width * decoding->height > PLY_PICTURE_MAX_MEGAPIXELS * 1e6;
}

/* A size of 0 stops the loader before it takes any memory. */
static void choose_size(GdkPixbufLoader *loader, int width, int height, Decoding *decoding) {
  g_autofree char *format = gdk_pixbuf_format_get_name(gdk_pixbuf_loader_get_format(loader));
  double scale = (double)decoding->side / MAX(MAX(width, height), 1);
  *decoding = (Decoding){decoding->side, width, height,
                         g_strv_contains((const char *[]){"png", "jpeg", "svg", NULL}, format)};
  if (decoding->is_known_format && !is_too_large(decoding))
    gdk_pixbuf_loader_set_size(loader, MAX(width * scale, 1), MAX(height * scale, 1));
  else
    gdk_pixbuf_loader_set_size(loader, 0, 0);
}

/* From bytes, so that an SVG has no address from which to reach another file. */
static GdkPixbuf *decode(GBytes *bytes, Decoding *decoding) {
  g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new();
  g_signal_connect(loader, "size-prepared", G_CALLBACK(choose_size), decoding);
  gboolean is_whole =
      g_bytes_get_size(bytes) > 0 && gdk_pixbuf_loader_write_bytes(loader, bytes, NULL);
  if (!gdk_pixbuf_loader_close(loader, NULL) || !is_whole || !decoding->is_known_format ||
      is_too_large(decoding) || gdk_pixbuf_loader_get_pixbuf(loader) == NULL)
    return NULL;
  return gdk_pixbuf_apply_embedded_orientation(gdk_pixbuf_loader_get_pixbuf(loader));
}

static GFile *find_file(GFile *folder, const char *address, const char *name, GError **error) {
  g_autofree char *path = g_uri_unescape_string(address, NULL);
  if (path == NULL)
    path = g_strdup(address);
  g_strdelimit(path, "\\", '/');
  if (*path == '/' || g_uri_peek_scheme(path) != NULL)
    return ply_fail_null(
        error,
        _("the picture “%s” is not fetched; copy it beside the lesson, and give its file’s name"),
        name);
  g_autoptr(GFile) file = folder != NULL ? g_file_resolve_relative_path(folder, path) : NULL;
  g_autoptr(GFileInfo) info =
      file != NULL ? g_file_query_info(file, "standard::type,standard::size", 0, NULL, NULL) : NULL;
  if (info == NULL || g_file_info_get_file_type(info) != G_FILE_TYPE_REGULAR)
    return ply_fail_null(
        error, _("the picture “%s” is missing; its path starts from the lesson’s folder"), name);
  if (g_file_info_get_size(info) > (goffset)PLY_PICTURE_MAX_MIB << 20)
    return ply_fail_null(error, _("the picture “%s” takes more than %d MiB; make it smaller"), name,
                         PLY_PICTURE_MAX_MIB);
  return g_steal_pointer(&file);
}

PlyTextPicture *ply_text_picture_load(GFile *folder, const char *address, GError **error) {
  g_autofree char *name = ply_text_excerpt(address);
  g_autoptr(GFile) file = find_file(folder, address, name, error);
  g_autoptr(GBytes) bytes = file != NULL ? ply_file_load(file, name, NULL, error) : NULL;
  if (bytes == NULL)
    return NULL;
  Decoding decoding = {TRIAL_SIDE};
  g_autoptr(GdkPixbuf) trial = decode(bytes, &decoding);
  if (is_too_large(&decoding))
    return ply_fail_null(error,
                         _("the picture “%s” has more than %d million pixels; make it smaller"),
                         name, PLY_PICTURE_MAX_MEGAPIXELS);
  if (trial == NULL)
    return ply_fail_null(error, _("the picture “%s” cannot be read; save it as PNG or JPEG"), name);
  gboolean is_turned = (gdk_pixbuf_get_width(trial) > gdk_pixbuf_get_height(trial)) !=
                       (decoding.width > decoding.height);
  PlyTextPicture *picture = g_new(PlyTextPicture, 1);
  *picture = (PlyTextPicture){g_steal_pointer(&bytes), is_turned ? decoding.height : decoding.width,
                              is_turned ? decoding.width : decoding.height};
  return picture;
}

void ply_text_picture_free(PlyTextPicture *picture) {
  g_bytes_unref(picture->bytes);
  g_free(picture);
}

GdkPixbuf *ply_text_picture_decode(const PlyTextPicture *picture, int side) {
  g_autoptr(GdkPixbuf) pixbuf = decode(picture->bytes, &(Decoding){side});
  if (pixbuf == NULL)
    return NULL;
  return gdk_pixbuf_composite_color_simple(pixbuf, gdk_pixbuf_get_width(pixbuf),
                                           gdk_pixbuf_get_height(pixbuf), GDK_INTERP_NEAREST, 255,
                                           8, WHITE, WHITE);
}
