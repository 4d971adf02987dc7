#include "teach/web/album.h"

#include "render/pen.h"

#define PARTS_OF_A_PIXEL 16
#define RUN_BITS 4 /* a run ends after one mark in 16 */
#define MAX_DASHES 4

typedef struct {
  gint32 colour, opacity;        /* 0xRRGGBB, and hundredths */
  gint32 width, cap, join;       /* of a stroke; a fill has no width */
  gint32 dashes[MAX_DASHES + 1]; /* up to the first 0 */
  cairo_rectangle_int_t clip;    /* empty if it is the whole picture */
} MarkPaint;

/* A picture that is being drawn. */
typedef struct {
  PlyAlbum *album;
  int width, height;
  GArray *picture, *run, *outline; /* gint32 */
  gint32 x, y;                     /* of the run's last mark */
} AlbumSheet;

void ply_album_init(PlyAlbum *album, const PlyTheme *theme) {
  *album = (PlyAlbum){.themes = {theme ? *theme : PLY_THEME_LIGHT, PLY_THEME_DARK}, theme ? 1 : 2};
  for (int i = 0; i < PLY_N_POOLS; i++)
    album->pools[i] = ply_web_pool_new();
}

void ply_album_clear(PlyAlbum *album) {
  for (int i = 0; i < PLY_N_POOLS; i++)
    g_clear_pointer(&album->pools[i], ply_web_pool_free);
}

gsize ply_album_size(const PlyAlbum *album) {
  gsize size = 0;
  for (int i = 0; i < PLY_N_POOLS; i++)
    size += ply_web_pool_size(album->pools[i]);
  return size;
}

static gint32 in_parts(double pixels) {
  return (gint32)lrint(CLAMP(pixels, -1e6, 1e6) * PARTS_OF_A_PIXEL);
}

static void push(GArray *numbers, gint32 number) {
  g_array_append_val(numbers, number);
}

/* Paints. */

static void read_line(cairo_t *cr, MarkPaint *paint) {
  double x = 1, y = 0, dashes[MAX_DASHES] = {0};
  cairo_user_to_device_distance(cr, &x, &y);
  double scale = hypot(x, y);
  paint->width = MAX(in_parts(scale * cairo_get_line_width(cr)), 1);
  paint->cap = cairo_get_line_cap(cr);
  paint->join = cairo_get_line_join(cr);
  int n_dashes = cairo_get_dash_count(cr) <= MAX_DASHES ? cairo_get_dash_count(cr) : 0;
  if (n_dashes > 0)
    cairo_get_dash(cr, dashes, NULL);
  for (int i = 0; i < n_dashes; i++)
    paint->dashes[i] = MAX(in_parts(scale * dashes[i]), 1);
}

/* FALSE if it hides all. The renderer clips to rectangles. */
static gboolean read_clip(cairo_t *cr, const AlbumSheet *sheet, cairo_rectangle_int_t *clip) {
  double left, top, right, bottom;
  cairo_clip_extents(cr, &left, &top, &right, &bottom);
  if (left > 0 || top > 0 || right < sheet->width || bottom < sheet->height)
    *clip = (cairo_rectangle_int_t){in_parts(left), in_parts(top), in_parts(right - left),
                                    in_parts(bottom - top)};
  return right > left && bottom > top;
}

static void write_line(GString *svg, const MarkPaint *paint) {
  static const char *const caps[] = {"butt", "round", "square"};
  static const char *const joins[] = {"miter", "round", "bevel"};
  g_string_append_printf(svg, " fill='none' stroke-width='%d' stroke-linecap='%s'", paint->width,
                         caps[paint->cap]);
  g_string_append_printf(svg, " stroke-linejoin='%s'", joins[paint->join]);
  for (const gint32 *dash = paint->dashes; *dash; dash++)
    g_string_append_printf(svg, "%s%d%s", dash == paint->dashes ? " stroke-dasharray='" : " ",
                           *dash, dash[1] ? "" : "'");
}

static guint add_paint(PlyWebPool *paints, const MarkPaint *paint) {
  guint index = ply_web_pool_find(paints, paint, sizeof *paint);
  if (index != PLY_NOT_POOLED)
    return index;
  const char *part = paint->width ? "stroke" : "fill";
  cairo_rectangle_int_t clip = paint->clip;
  g_autoptr(GString) svg = g_string_new("\"");
  if (clip.width)
    g_string_append_printf(svg, "<svg x='%d' y='%d' width='%d' height='%d' viewBox='%d %d %d %d'>",
                           clip.x, clip.y, clip.width, clip.height, clip.x, clip.y, clip.width,
                           clip.height);
  g_string_append_printf(svg, "<path d='@' %s='#%06x'", part, paint->colour);
  if (paint->opacity < 100)
    g_string_append_printf(svg, " %s-opacity='.%02d'", part, paint->opacity);
  if (paint->width)
    write_line(svg, paint);
  g_string_append(svg, clip.width ? "/></svg>\"" : "/>\"");
  return ply_web_pool_append(paints, paint, sizeof *paint, svg->str);
}

/* Outlines. Each point is rounded as seen from the first, so that a shape is the same anywhere. */

static void read_outline(const cairo_path_t *path, GArray *outline) {
  const cairo_path_data_t *origin = &path->data[1], *end = path->data + path->num_data;
  gint32 x = 0, y = 0, start_x = 0, start_y = 0;
  g_array_set_size(outline, 0);
  for (const cairo_path_data_t *op = origin + 1; op < end; op += op->header.length) {
    if (op->header.type == CAIRO_PATH_MOVE_TO && op + op->header.length == end)
      break;
    gint32 numbers[7] = {op->header.type}, *number = numbers + 1;
    for (int i = 1; i < op->header.length; i++) {
      *number++ = in_parts(op[i].point.x - origin->point.x) - x;
      *number++ = in_parts(op[i].point.y - origin->point.y) - y;
    }
    g_array_append_vals(outline, numbers, number - numbers);
    x = op->header.type == CAIRO_PATH_CLOSE_PATH ? start_x : x + number[-2];
    y = op->header.type == CAIRO_PATH_CLOSE_PATH ? start_y : y + number[-1];
    if (op->header.type == CAIRO_PATH_MOVE_TO) {
      start_x = x;
      start_y = y;
    }
  }
}

/* Runs. */

static void end_run(AlbumSheet *sheet) {
  if (sheet->run->len > 0)
    push(sheet->picture,
         (gint32)ply_web_pool_add_numbers(sheet->album->pools[PLY_POOL_RUNS], sheet->run));
  g_array_set_size(sheet->run, 0);
  sheet->x = sheet->y = 0;
}

static gboolean ends_a_run(gint32 x, gint32 y) {
  guint32 hash = (guint32)x * 0x9e3779b1U ^ (guint32)y * 0x85ebca6bU;
  return (hash ^ hash >> 15) * 0xc2b2ae35U >> (32 - RUN_BITS) == 0;
}

static void add_mark(AlbumSheet *sheet, const MarkPaint *paint, const cairo_path_t *path) {
  PlyWebPool *const *pools = sheet->album->pools;
  gint32 x = in_parts(path->data[1].point.x), y = in_parts(path->data[1].point.y);
  read_outline(path, sheet->outline);
  if (sheet->outline->len == 0)
    return;
  gint32 mark[] = {(gint32)add_paint(pools[PLY_POOL_PAINTS], paint),
                   (gint32)ply_web_pool_add_numbers(pools[PLY_POOL_OUTLINES], sheet->outline),
                   x - sheet->x, y - sheet->y};
  g_array_append_vals(sheet->run, mark, G_N_ELEMENTS(mark));
  sheet->x = x;
  sheet->y = y;
  if (ends_a_run(x, y))
    end_run(sheet);
}

static void take_mark(cairo_t *cr, gboolean is_stroke, gpointer sheet) {
  PlyColour colour = {0};
  double opacity = 1;
  cairo_pattern_get_rgba(cairo_get_source(cr), &colour.red, &colour.green, &colour.blue, &opacity);
  MarkPaint paint = {(gint32)ply_colour_pack(colour), (gint32)lrint(100 * opacity)};
  if (is_stroke)
    read_line(cr, &paint);
  cairo_matrix_t matrix;
  cairo_get_matrix(cr, &matrix);
  cairo_identity_matrix(cr);
  cairo_path_t *path = cairo_copy_path(cr);
  if (path->num_data > 0 && read_clip(cr, sheet, &paint.clip))
    add_mark(sheet, &paint, path);
  cairo_path_destroy(path);
  cairo_set_matrix(cr, &matrix);
}

guint ply_album_add(PlyAlbum *album, int width, int height, PlyAlbumDrawFunc draw, gpointer data) {
  g_autoptr(GArray) picture = g_array_new(FALSE, FALSE, sizeof(gint32));
  g_autoptr(GArray) run = g_array_new(FALSE, FALSE, sizeof(gint32));
  g_autoptr(GArray) outline = g_array_new(FALSE, FALSE, sizeof(gint32));
  AlbumSheet sheet = {album, width, height, picture, run, outline};
  cairo_surface_t *surface =
      cairo_recording_surface_create(CAIRO_CONTENT_COLOR, &(PlyBox){0, 0, width, height});
  push(picture, width);
  push(picture, height);
  for (int i = 0; i < album->n_themes; i++) {
    cairo_t *cr = cairo_create(surface);
    ply_ink_divert(cr, take_mark, &sheet);
    if (i > 0)
      push(picture, -1);
    draw(cr, album->themes[i], data);
    end_run(&sheet);
    cairo_destroy(cr);
  }
  cairo_surface_destroy(surface);
  return ply_web_pool_add_numbers(album->pools[PLY_POOL_PICTURES], picture);
}
