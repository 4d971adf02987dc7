/* A figure has a few flat colours, and many rare ones along its edges. So each frame keeps its
 * commonest colours exactly, and the others take the nearest of those. */
#include "render/export/gif.h"

#include <cgif.h>

#define N_COLOURS 255
#define N_BINS (1 << 18)

/* The colours that share their top six bits in each channel. */
typedef struct {
  guint32 count;
  guint32 colour; /* the one that has the majority, if any does */
  guint32 lead;   /* its count in the Boyer-Moore majority vote */
  guint8 index;   /* in the palette */
} ColourBin;
G_STATIC_ASSERT(N_COLOURS <= G_MAXUINT8 && N_BINS == 1 << 3 * 6);

struct PlyGif {
  CGIF *encoder;
  int width, height;
  ColourBin *bins;
  guint8 *indices;
};

static int append_bytes(void *out, const uint8_t *bytes, const size_t length) {
  g_byte_array_append(out, bytes, (guint)length);
  return 0;
}

PlyGif *ply_gif_new(int width, int height, gboolean is_animated, GByteArray *out) {
  CGIF *encoder = cgif_newgif(&(CGIF_Config){
      .attrFlags = CGIF_ATTR_NO_GLOBAL_TABLE | (is_animated ? CGIF_ATTR_IS_ANIMATED : 0),
      .width = (uint16_t)width,
      .height = (uint16_t)height,
      .pWriteFn = append_bytes,
      .pContext = out,
  });
  if (!encoder)
    return NULL;
  PlyGif *gif = g_new(PlyGif, 1);
  *gif =
      (PlyGif){encoder, width, height, g_new(ColourBin, N_BINS), g_malloc((gsize)width * height)};
  return gif;
}

static ColourBin *bin_of(const PlyGif *gif, guint32 colour) {
  return &gif->bins[(colour >> 6 & 0x3f000) | (colour >> 4 & 0xfc0) | (colour >> 2 & 0x3f)];
}

static const guint32 *row_of(cairo_surface_t *image, int y) {
  return (const guint32 *)(gconstpointer)(cairo_image_surface_get_data(image) +
                                          (gsize)y * cairo_image_surface_get_stride(image));
}

static int commonest_first(gconstpointer first, gconstpointer second) {
  const ColourBin *a = *(ColourBin *const *)first, *b = *(ColourBin *const *)second;
  return (a->count < b->count) - (a->count > b->count);
}

/* The bins in use, commonest first. */
static GPtrArray *count_colours(PlyGif *gif, cairo_surface_t *image) {
  GPtrArray *used = g_ptr_array_new();
  memset(gif->bins, 0, N_BINS * sizeof(ColourBin));
  for (int y = 0; y < gif->height; y++) {
    const guint32 *row = row_of(image, y);
    for (int x = 0; x < gif->width; x++) {
      ColourBin *bin = bin_of(gif, row[x]);
      if (bin->count++ == 0)
        g_ptr_array_add(used, bin);
      if (bin->lead == 0)
        bin->colour = row[x];
      bin->lead = bin->colour == row[x] ? bin->lead + 1 : bin->lead - 1;
    }
  }
  g_ptr_array_sort(used, commonest_first);
  return used;
}

static guint8 nearest_index(const guint8 *palette, guint32 colour) {
  int nearest = 0, least = G_MAXINT;
  for (int i = 0; i < N_COLOURS; i++) {
    int distance = 0;
    for (int channel = 0; channel < 3; channel++) {
      int gap = palette[3 * i + channel] - (int)(colour >> (16 - 8 * channel) & 0xff);
      distance += gap * gap;
    }
    if (distance < least) {
      least = distance;
      nearest = i;
    }
  }
  return (guint8)nearest;
}

gboolean ply_gif_add(PlyGif *gif, cairo_surface_t *image, guint delay_ms) {
  cairo_surface_flush(image);
  g_autoptr(GPtrArray) used = count_colours(gif, image);
  guint8 palette[3 * N_COLOURS] = {0};
  for (guint i = 0; i < used->len; i++) {
    ColourBin *bin = used->pdata[i];
    for (int channel = 0; channel < 3 && i < N_COLOURS; channel++)
      palette[3 * i + channel] = (guint8)(bin->colour >> (16 - 8 * channel));
    bin->index = i < N_COLOURS ? (guint8)i : nearest_index(palette, bin->colour);
  }
  for (int y = 0; y < gif->height; y++) {
    const guint32 *row = row_of(image, y);
    for (int x = 0; x < gif->width; x++)
      gif->indices[(gsize)y * gif->width + x] = bin_of(gif, row[x])->index;
  }
  CGIF_FrameConfig frame = {
      .pLocalPalette = palette,
      .pImageData = gif->indices,
      .attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE,
      .delay = (uint16_t)CLAMP(delay_ms / 10, 2, G_MAXUINT16),
      .numLocalPaletteEntries = N_COLOURS,
  };
  return cgif_addframe(gif->encoder, &frame) == CGIF_OK;
}

gboolean ply_gif_finish(PlyGif *gif) {
  gboolean is_whole = cgif_close(gif->encoder) == CGIF_OK;
  g_free(gif->bins);
  g_free(gif->indices);
  g_free(gif);
  return is_whole;
}
