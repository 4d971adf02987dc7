#include "teach/worksheet/layout.h"

#include "render/board/board.h"
#include "render/tree/picture.h"
#include "teach/worksheet/blocks.h"

#define BOARD_WIDTH 220.0
#define BOARD_HEIGHT 190.0
#define BOARD_ZOOM 0.6 /* type and lines made for a screen are too large on paper */
#define BOARDS_HEIGHT 500.0
#define CAPTION_HEIGHT 13.0
#define TREE_ZOOM 0.8
#define RULE_SPACING 21.0

static const PlyTextStyle body = {PLY_PRINT_TYPE};

static const PlyExerciseSide *side_of(const PlyPrinter *printer, const PlyExercise *exercise) {
  return printer->is_key ? &exercise->key : &exercise->sheet;
}

static void put_answer_lines(PlyPrinter *printer, int count) {
  for (int i = 0; i < count; i++) {
    ply_printer_need(printer, RULE_SPACING);
    printer->y += RULE_SPACING;
    ply_printer_rule(printer, printer->x, printer->y - 5, 0.6);
  }
  printer->y += 3;
}

static void put_question(PlyPrinter *printer, const PlyExercise *exercise, guint number,
                         guint index) {
  guint count = exercise->questions->len;
  const PlyExerciseQuestion *question =
      &g_array_index(exercise->questions, PlyExerciseQuestion, index);
  g_autofree char *text =
      count > 1 ? g_strdup_printf("%u.%u  %s", number, index + 1, question->text) : NULL;
  g_autofree char *answer = g_strdup_printf(_("Answer: %s"), question->answer);
  int n_lines = count == 1 ? 4 : count == 2 || question->choices ? 2 : 1;
  ply_printer_put_text(printer, text ? text : question->text, body);
  if (printer->is_key) {
    gboolean is_long = strlen(answer) > 100;
    ply_printer_put_text(printer, answer, (PlyTextStyle){is_long ? 9 : PLY_PRINT_TYPE, !is_long});
    return;
  }
  ply_printer_put_text(printer, question->choices, body);
  put_answer_lines(printer, exercise->n_lines > 0 ? exercise->n_lines : n_lines);
}

static void put_heading(PlyPrinter *printer, const PlyExercise *exercise, guint number) {
  const char *title = side_of(printer, exercise)->title;
  g_autofree char *heading = title != NULL ? g_strdup_printf("%u. %s", number, title)
                                           : g_strdup_printf(_("Exercise %u"), number);
  ply_printer_put_text(printer, heading, (PlyTextStyle){12, TRUE});
  if (!printer->is_key || exercise->rule != NULL)
    ply_printer_put_text(printer, exercise->facts, (PlyTextStyle){8.5});
}

static gboolean has_code_under_board(const PlyExercise *exercise) {
  return exercise->code != NULL && exercise->sheet.boards->len == 1;
}

static void put_code(PlyPrinter *printer, const PlyExercise *exercise) {
  g_autofree char *code = g_markup_escape_text(exercise->code, -1);
  ply_printer_put_code(printer, code);
}

static void put_words(PlyPrinter *printer, const PlyExercise *exercise, guint number) {
  put_heading(printer, exercise, number);
  ply_printer_put_blocks(printer, exercise->sheet.blocks);
  if (!printer->is_key && exercise->rule != NULL) {
    ply_printer_put_text(printer, exercise->rule, (PlyTextStyle){9.5});
    if (!has_code_under_board(exercise))
      put_code(printer, exercise);
    printer->y += PLY_PAGE_GAP / 2;
  }
  for (guint i = 0; i < exercise->questions->len; i++)
    put_question(printer, exercise, number, i);
  if (printer->is_key) {
    ply_printer_put_blocks(printer, exercise->key.blocks);
    ply_printer_put_text(printer, exercise->comment, (PlyTextStyle){9});
  }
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

static void draw_board(PlyPrinter *printer, const PlyScene *scene, double y, double height) {
  cairo_t *cr = printer->pen.cr;
  PlyViewport viewport =
      ply_viewport_fit(scene, &ply_print_look, BOARD_WIDTH / BOARD_ZOOM, height / BOARD_ZOOM);
  viewport.least_number_size = 2; /* a printer is far finer than a screen */
  cairo_save(cr);
  cairo_translate(cr, PLY_PAGE_MARGIN, y);
  cairo_scale(cr, BOARD_ZOOM, BOARD_ZOOM);
  ply_board_draw(cr, scene, &ply_print_look, &viewport, NULL);
  if (scene->is_grid && !printer->is_key)
    rule_cells(cr, scene, &viewport);
  cairo_restore(cr);
}

static void draw_caption(PlyPrinter *printer, const char *caption, double y) {
  ply_pen_set(&printer->pen, caption, (PlyTextStyle){9, TRUE, BOARD_WIDTH});
  ply_pen_use_text(&printer->pen, PLY_ROLE_INK);
  ply_pen_show(&printer->pen, PLY_PAGE_MARGIN + BOARD_WIDTH / 2, y, 0.5, 0);
}

/* One above the other, with any code that goes below them. Returns where they end. */
static double put_boards(PlyPrinter printer, const PlyExercise *exercise) {
  const GPtrArray *boards = side_of(&printer, exercise)->boards;
  for (guint i = 0; i < boards->len; i++) {
    const PlyScene *scene = boards->pdata[i];
    double height = CLAMP(BOARD_WIDTH * scene->height / scene->width, 80,
                          MIN(BOARD_HEIGHT, BOARDS_HEIGHT / (boards->len + 1)));
    if (scene->caption != NULL && !printer.is_measuring)
      draw_caption(&printer, scene->caption, printer.y);
    printer.y += scene->caption != NULL ? CAPTION_HEIGHT : 0;
    if (!printer.is_measuring)
      draw_board(&printer, scene, printer.y, height);
    printer.y += height;
  }
  /* On a page that is one column wide, and never ends. */
  printer.x = PLY_PAGE_MARGIN + PLY_PAGE_GAP;
  printer.width = BOARD_WIDTH + 2 * PLY_PAGE_MARGIN + PLY_PAGE_GAP;
  printer.height = INFINITY;
  if (!printer.is_key && has_code_under_board(exercise))
    put_code(&printer, exercise);
  return printer.y;
}

static void put_tree(PlyPrinter *printer, const PlyDiagram *diagram) {
  PlyCamera camera = {.look = ply_print_look, PLY_FORM_TEXTBOOK, TRUE};
  PlyBox size = ply_diagram_natural_size(diagram, &camera);
  double room = printer->width - 2 * PLY_PAGE_MARGIN, zoom = MIN(room / size.width, TREE_ZOOM);
  ply_printer_need(printer, zoom * size.height);
  if (!printer->is_measuring) {
    camera.width = room / zoom;
    camera.height = size.height;
    ply_camera_fit(&camera, diagram);
    cairo_save(printer->pen.cr);
    cairo_translate(printer->pen.cr, PLY_PAGE_MARGIN, printer->y);
    cairo_scale(printer->pen.cr, zoom, zoom);
    ply_diagram_draw(printer->pen.cr, diagram, &camera);
    cairo_restore(printer->pen.cr);
  }
  printer->y += zoom * size.height;
}

static void put_parts(PlyPrinter *printer, const PlyExercise *exercise, guint number) {
  const PlyExerciseSide *side = side_of(printer, exercise);
  const PlyDiagram *tree = side->practice != NULL ? ply_practice_diagram(side->practice) : NULL;
  guint page = printer->page;
  ply_printer_rule(printer, PLY_PAGE_MARGIN, printer->y, 0);
  printer->y += PLY_PAGE_GAP;
  double bottom = put_boards(*printer, exercise);
  printer->x = PLY_PAGE_MARGIN + (side->boards->len > 0 ? BOARD_WIDTH + PLY_PAGE_GAP : 0);
  put_words(printer, exercise, number);
  if (printer->page == page)
    printer->y = MAX(printer->y, bottom);
  if (tree != NULL)
    put_tree(printer, tree);
}

void ply_printer_put_exercise(PlyPrinter *printer, const PlyExercise *exercise, guint number) {
  PlyPrinter dry_run = *printer;
  dry_run.is_measuring = TRUE;
  put_parts(&dry_run, exercise, number);
  if (number > 1)
    ply_printer_need(printer, dry_run.y - printer->y);
  put_parts(printer, exercise, number);
  printer->y += PLY_PAGE_GAP;
}
