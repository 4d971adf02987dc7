/* Lays exercises out down the pages: the board on the left, and its words on the right. */
#include "teach/worksheet/worksheet.h"

#include "document/format/scenario-io.h"
#include "render/board/board.h"
#include "render/pen.h"
#include "teach/worksheet/exercise.h"

#include <cairo-pdf.h>
#include <langinfo.h>

/* In points. */
#define MARGIN 44.0
#define GAP 12.0
#define BOARD_WIDTH 220.0
#define BOARD_HEIGHT 190.0
#define BOARD_ZOOM 0.6 /* type and lines made for a screen are too large on paper */
#define RULE_SPACING 21.0
#define TYPE_SIZE 10.5

#define LETTER_WIDTH_MM 216
#define MAX_EXERCISES 500

static const PlyLook print_look = {PLY_THEME_PRINT};

typedef struct {
  PlyPen pen;
  double width, height;
  const char *title;
  gboolean is_key;
  gboolean is_measuring; /* nothing is drawn, and no page is turned */
  guint page;
  double y;
} Printer;

PlyPaper ply_paper_default(void) {
  union {
    const char *text;
    unsigned int number;
  } width = {nl_langinfo(_NL_PAPER_WIDTH)};
  return width.number == LETTER_WIDTH_MM ? PLY_PAPER_LETTER : PLY_PAPER_A4;
}

static void draw_rule(const Printer *printer, double from, double y, double grey) {
  cairo_t *cr = printer->pen.cr;
  if (printer->is_measuring)
    return;
  cairo_set_source_rgb(cr, grey, grey, grey);
  cairo_set_line_width(cr, 0.5);
  ply_path_line(cr, from, y, printer->width - MARGIN, y);
  cairo_stroke(cr);
}

static void begin_page(Printer *printer) {
  PlyPen *pen = &printer->pen;
  double room = printer->width - 2 * MARGIN;
  g_autofree char *number = g_strdup_printf("%u", ++printer->page);
  g_autofree char *heading = printer->is_key ? g_strdup_printf(_("Answer key: %s"), printer->title)
                                             : g_strdup(printer->title);
  gboolean has_name = !printer->is_key && printer->page == 1;
  ply_pen_use_text(pen, PLY_ROLE_INK);
  ply_pen_set(pen, number, (PlyTextStyle){9});
  ply_pen_show(pen, printer->width / 2, printer->height - MARGIN / 1.5, 0.5, 0.5);
  PlyTextStyle type = {printer->page == 1 ? 16 : 11, TRUE, has_name ? 0.55 * room : room, 3};
  printer->y = MARGIN + ply_pen_set(pen, heading, type).height;
  ply_pen_show(pen, MARGIN, MARGIN, 0, 0);
  if (has_name) {
    double x = MARGIN + 0.6 * room;
    double width = ply_pen_set(pen, _("Name:"), (PlyTextStyle){TYPE_SIZE}).width;
    ply_pen_show(pen, x, printer->y, 0, 1);
    draw_rule(printer, x + width + 4, printer->y - 2, 0);
  }
  printer->y += GAP;
}

static void turn_page(Printer *printer) {
  cairo_show_page(printer->pen.cr);
  begin_page(printer);
}

static void make_room(Printer *printer, double height) {
  if (!printer->is_measuring && printer->y + height > printer->height - MARGIN)
    turn_page(printer);
}

static void put_text(Printer *printer, const char *text, double size, gboolean bold) {
  double x = MARGIN + BOARD_WIDTH + GAP;
  PlyTextStyle type = {size, bold, printer->width - MARGIN - x, 12};
  if (!text || !*text)
    return;
  make_room(printer, ply_pen_set(&printer->pen, text, type).height);
  double height = ply_pen_set(&printer->pen, text, type).height;
  if (!printer->is_measuring) {
    ply_pen_use_text(&printer->pen, PLY_ROLE_INK);
    ply_pen_show(&printer->pen, x, printer->y, 0, 0);
  }
  printer->y += height + 0.4 * size;
}

static void put_answer_lines(Printer *printer, int count) {
  for (int i = 0; i < count; i++) {
    make_room(printer, RULE_SPACING);
    printer->y += RULE_SPACING;
    draw_rule(printer, MARGIN + BOARD_WIDTH + GAP, printer->y - 5, 0.6);
  }
  printer->y += 3;
}

static void put_words(Printer *printer, const PlyExercise *exercise, guint number) {
  guint count = exercise->questions->len;
  g_autofree char *heading = printer->is_key ? g_strdup_printf("%u. %s", number, exercise->title)
                                             : g_strdup_printf(_("Exercise %u"), number);
  put_text(printer, heading, 12, TRUE);
  put_text(printer, printer->is_key ? NULL : exercise->facts, 8.5, FALSE);
  for (guint i = 0; i < count; i++) {
    const PlyExerciseQuestion *question =
        &g_array_index(exercise->questions, PlyExerciseQuestion, i);
    g_autofree char *text =
        count > 1 ? g_strdup_printf("%u.%u  %s", number, i + 1, question->text) : NULL;
    g_autofree char *answer = g_strdup_printf(_("Answer: %s"), question->answer);
    put_text(printer, text ? text : question->text, TYPE_SIZE, FALSE);
    put_text(printer, printer->is_key ? answer : question->choices, TYPE_SIZE, printer->is_key);
    if (!printer->is_key)
      put_answer_lines(printer, count == 1 ? 4 : count == 2 || question->choices ? 2 : 1);
  }
  put_text(printer, printer->is_key ? exercise->comment : NULL, 9, FALSE);
}

/* Cells are for counting, and a photocopier loses pale ones. */
static void rule_cells(cairo_t *cr, const PlyScene *scene, const PlyViewport *viewport) {
  double unit = viewport->unit;
  for (int x = 0; x <= (int)scene->width; x++)
    ply_path_line(cr, viewport->x + x * unit, viewport->y, viewport->x + x * unit,
                  viewport->y + scene->height * unit);
  for (int y = 0; y <= (int)scene->height; y++)
    ply_path_line(cr, viewport->x, viewport->y + y * unit, viewport->x + scene->width * unit,
                  viewport->y + y * unit);
  cairo_set_source_rgba(cr, 0, 0, 0, 0.4);
  ply_path_stroke(cr, MIN(0.7, unit / 20));
}

static void draw_board(const Printer *printer, const PlyScene *scene, double height) {
  cairo_t *cr = printer->pen.cr;
  PlyViewport viewport =
      ply_viewport_fit(scene, &print_look, BOARD_WIDTH / BOARD_ZOOM, height / BOARD_ZOOM);
  viewport.least_number_size = 2; /* a printer is far finer than a screen */
  cairo_save(cr);
  cairo_translate(cr, MARGIN, printer->y);
  cairo_scale(cr, BOARD_ZOOM, BOARD_ZOOM);
  ply_board_draw(cr, scene, &print_look, &viewport, NULL);
  if (scene->is_grid && !printer->is_key)
    rule_cells(cr, scene, &viewport);
  cairo_restore(cr);
}

/* An exercise stays on one page, unless it is longer than a page. */
static void put_exercise(Printer *printer, const PlyExercise *exercise, guint number) {
  const PlyScene *scene = printer->is_key ? exercise->solved : exercise->board;
  double board_height = CLAMP(BOARD_WIDTH * scene->height / scene->width, 80, BOARD_HEIGHT);
  Printer dry_run = *printer;
  dry_run.is_measuring = TRUE;
  put_words(&dry_run, exercise, number);
  if (number > 1)
    make_room(printer, GAP + MAX(board_height, dry_run.y - printer->y));
  draw_rule(printer, MARGIN, printer->y, 0);
  printer->y += GAP;
  draw_board(printer, scene, board_height);
  double bottom = printer->y + board_height;
  guint page = printer->page;
  put_words(printer, exercise, number);
  printer->y = (printer->page == page ? MAX(printer->y, bottom) : printer->y) + GAP;
}

static void put_part(Printer *printer, const GPtrArray *exercises, gboolean is_key) {
  printer->is_key = is_key;
  printer->page = 0;
  begin_page(printer);
  for (guint i = 0; i < exercises->len; i++)
    put_exercise(printer, exercises->pdata[i], i + 1);
  cairo_show_page(printer->pen.cr);
}

static cairo_status_t write_to(void *stream, const unsigned char *bytes, unsigned int length) {
  g_string_append_len(stream, (const char *)bytes, length);
  return CAIRO_STATUS_SUCCESS;
}

static GBytes *print(const GPtrArray *exercises, const char *title, PlyPaper paper) {
  GString *out = g_string_new(NULL);
  Printer printer = {.width = paper == PLY_PAPER_A4 ? 595.276 : 612,
                     .height = paper == PLY_PAPER_A4 ? 841.89 : 792,
                     .title = title};
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream(write_to, out, printer.width, printer.height);
  cairo_pdf_surface_set_metadata(surface, CAIRO_PDF_METADATA_TITLE, title);
  cairo_t *cr = cairo_create(surface);
  printer.pen = ply_pen_new(cr, &print_look);
  put_part(&printer, exercises, FALSE);
  put_part(&printer, exercises, TRUE);
  ply_pen_clear(&printer.pen);
  cairo_destroy(cr);
  cairo_surface_finish(surface);
  cairo_surface_destroy(surface);
  return g_string_free_to_bytes(out);
}

static gboolean add_exercise(GPtrArray *exercises, const char *path, GString *notices,
                             GCancellable *cancellable, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *source = g_filename_display_name(path);
  g_autofree char *name = g_filename_display_basename(path);
  g_autoptr(PlyScenario) scenario = ply_scenario_load(file, source, cancellable, error);
  if (!scenario)
    return FALSE;
  ply_scenario_add_notice_to(scenario, notices);
  PlyExercise *exercise = ply_exercise_new(scenario, name, cancellable, error);
  if (exercise)
    g_ptr_array_add(exercises, exercise);
  else
    g_prefix_error(error, "%s: ", source);
  return exercise != NULL;
}

static gboolean add_folder(GPtrArray *exercises, const char *folder, GString *notices,
                           GCancellable *cancellable, GError **error) {
  g_autoptr(GPtrArray) paths = ply_scenario_find_files(folder, error);
  g_autofree char *name = g_filename_display_name(folder);
  if (paths && paths->len == 0)
    return ply_fail(error, _("%s: this folder holds no .scenario file"), name);
  if (paths && paths->len > MAX_EXERCISES)
    return ply_fail(error, _("%s: a worksheet holds %d scenarios at most; choose a smaller folder"),
                    name, MAX_EXERCISES);
  for (guint i = 0; paths && i < paths->len; i++)
    if (!add_exercise(exercises, paths->pdata[i], notices, cancellable, error))
      return FALSE;
  return paths != NULL;
}

GBytes *ply_worksheet_make(const char *path, const char *title, PlyPaper paper, GString *notices,
                           GCancellable *cancellable, GError **error) {
  g_autoptr(GPtrArray) exercises =
      g_ptr_array_new_with_free_func((GDestroyNotify)ply_exercise_free);
  gboolean is_folder = g_file_test(path, G_FILE_TEST_IS_DIR);
  if (!(is_folder ? add_folder : add_exercise)(exercises, path, notices, cancellable, error))
    return NULL;
  g_autofree char *whole = g_canonicalize_filename(path, NULL);
  g_autofree char *heading = title       ? g_utf8_make_valid(title, -1)
                             : is_folder ? g_filename_display_basename(whole)
                                         : g_strdup(_("Worksheet"));
  return print(exercises, heading, paper);
}
