#include "games/grid/picture.h"

#include "base/text.h"

/* Indexed by PlyMove. */
static const char arrows[] = "^>v<";

/* With no apple, and with one. */
static const PlyLegend legends[] = {
    {".#^>v<1234",
     N_("use . for free, # for a wall, 1 to 4 for the heads and ^ > v < for their trails"),
     PLY_GRID_MAX_SIDE},
    {".#^>v<1234*",
     N_("use . for free, # for a wall, * for the apple, 1 for the head and ^ > v < for the body"),
     PLY_GRID_MAX_SIDE},
};

static int line_of(const PlyPicture *picture, int y) {
  return g_array_index(picture->field->rows, PlyRow, y).line;
}

#define fail_in_row(picture, y, error, ...)                                                        \
  ply_fail_at(error, (picture)->field->source, line_of(picture, y), __VA_ARGS__)

static gboolean read_row(PlyPicture *picture, int y, const PlyLegend *legend, GError **error) {
  int width = 0;
  for (const char *at = g_array_index(picture->field->rows, PlyRow, y).text; *at != '\0';
       at = g_utf8_next_char(at)) {
    if (ply_text_is_blank(g_utf8_get_char(at)))
      continue;
    if (strchr(legend->marks, g_ascii_tolower(*at)) == NULL) {
      g_autofree char *mark = g_strndup(at, g_utf8_next_char(at) - at);
      g_autofree char *shown = ply_text_one_line(mark);
      return fail_in_row(picture, y, error, _("“%s” is not a cell; %s"), shown, _(legend->advice));
    }
    if (++width > legend->max_side)
      return fail_in_row(picture, y, error, _("this row is too long; the limit is %d cells"),
                         legend->max_side);
    g_string_append_c(picture->marks, g_ascii_tolower(*at));
  }
  if (y > 0 && width != picture->width)
    return fail_in_row(picture, y, error,
                       ngettext("this row has %d cell and the first has %d; make them equal",
                                "this row has %d cells and the first has %d; make them equal",
                                width),
                       width, picture->width);
  picture->width = width;
  return TRUE;
}

gboolean ply_picture_read(PlyPicture *picture, const PlyLegend *legend, GError **error) {
  const PlyField *field = picture->field;
  if (*field->value != '\0' || field->rows == NULL)
    return ply_field_fail(field, error, _("draw the board on the lines below “board:”"));
  if (field->rows->len > (guint)legend->max_side)
    return ply_field_fail(field, error, _("the board has too many rows; the limit is %d"),
                          legend->max_side);
  picture->height = (int)field->rows->len;
  for (int y = 0; y < picture->height; y++)
    if (!read_row(picture, y, legend, error))
      return FALSE;
  return TRUE;
}

gboolean ply_picture_refuse_twice(const PlyPicture *picture, char mark, GError **error) {
  const char *first = strchr(picture->marks->str, mark);
  const char *second = first != NULL ? strchr(first + 1, mark) : NULL;
  if (second == NULL)
    return TRUE;
  return fail_in_row(picture, (int)(second - picture->marks->str) / picture->width, error,
                     _("%c is on the board twice; keep one"), mark);
}

static gboolean count_players(const PlyPicture *picture, int *n_players, GError **error) {
  *n_players = 1;
  for (int seat = 0; seat < PLY_GRID_MAX_PLAYERS; seat++)
    if (strchr(picture->marks->str, '1' + seat) != NULL)
      *n_players = seat + 1;
  for (int seat = 0; seat < *n_players; seat++) {
    if (strchr(picture->marks->str, '1' + seat) == NULL)
      return ply_field_fail(picture->field, error,
                            _("player %d has no head; put the digit %d on the board"), seat + 1,
                            seat + 1);
    if (!ply_picture_refuse_twice(picture, (char)('1' + seat), error))
      return FALSE;
  }
  return ply_picture_refuse_twice(picture, '*', error);
}

/* A dot for the border, so that neighbours need no bounds check. */
static char mark_at(const PlyPicture *picture, const PlyGrid *grid, int cell) {
  int x = ply_grid_x(grid, cell);
  int y = ply_grid_y(grid, cell);
  return ply_grid_contains(grid, x, y) ? picture->marks->str[y * picture->width + x] : '.';
}

/* Walks from the head to the tail, each time to the one neighbour that points here. */
static gboolean trace_body(const PlyPicture *picture, PlyGrid *grid, int seat, GError **error) {
  PlyBody *body = &grid->bodies[seat];
  for (int piece = PLY_NO_CELL; piece != body->tail;) {
    piece = body->tail;
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int neighbour = ply_grid_next(grid, piece, ply_move_turn(move, 2));
      if (mark_at(picture, grid, neighbour) != arrows[move])
        continue;
      if (body->tail != piece)
        return fail_in_row(picture, ply_grid_y(grid, piece), error,
                           _("two pieces point to %d,%d; a body is one line, with no fork"),
                           ply_grid_x(grid, piece), ply_grid_y(grid, piece));
      grid->cells[neighbour] = ply_cell_piece(seat, move);
      body->tail = neighbour;
      if (body->length++ == 1)
        body->heading = move;
    }
  }
  return TRUE;
}

static PlyMove arrow_at(const PlyPicture *picture, const PlyGrid *grid, int cell) {
  const char *arrow = strchr(arrows, mark_at(picture, grid, cell));
  return arrow != NULL ? (PlyMove)(arrow - arrows) : PLY_NO_MOVE;
}

/* Blames the last piece of a stray line, since that is the one to mend. */
static gboolean refuse_stray(const PlyPicture *picture, const PlyGrid *grid, int cell,
                             GError **error) {
  for (int steps = picture->width * picture->height; steps > 0; steps--) {
    int next = ply_grid_next(grid, cell, arrow_at(picture, grid, cell));
    if (arrow_at(picture, grid, next) == PLY_NO_MOVE)
      break;
    cell = next;
  }
  return fail_in_row(picture, ply_grid_y(grid, cell), error,
                     _("the piece at %d,%d leads to no head; each of ^ > v < must point to the "
                       "next piece towards its head"),
                     ply_grid_x(grid, cell), ply_grid_y(grid, cell));
}

static gboolean fill(const PlyPicture *picture, PlyGrid *grid, GError **error) {
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++) {
    char mark = mark_at(picture, grid, cell);
    if (mark == '#')
      grid->cells[cell] = PLY_CELL_WALL;
    if (mark == '*')
      grid->apple = cell;
    if (!g_ascii_isdigit(mark))
      continue;
    ply_grid_place_head(grid, mark - '1', cell, PLY_NO_MOVE);
    if (!trace_body(picture, grid, mark - '1', error))
      return FALSE;
  }
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
    if (ply_grid_is_free(grid, cell) && arrow_at(picture, grid, cell) != PLY_NO_MOVE)
      return refuse_stray(picture, grid, cell, error);
  return TRUE;
}

static PlyGrid *read_picture(PlySetup setup, const PlyField *field, gboolean with_apple,
                             GError **error) {
  g_autoptr(GString) marks = g_string_new(NULL);
  PlyPicture picture = {field, marks};
  if (!ply_picture_read(&picture, &legends[with_apple], error) ||
      !count_players(&picture, &setup.n_players, error))
    return NULL;
  setup.width = picture.width;
  setup.height = picture.height;
  if (!ply_setup_validate(&setup, error)) {
    ply_field_locate(field, error);
    return NULL;
  }
  g_autoptr(PlyGrid) grid = ply_grid_new(&setup);
  return fill(&picture, grid, error) ? g_steal_pointer(&grid) : NULL;
}

PlyGrid *ply_grid_read(const PlySetup *setup, PlyFields fields, guint64 seed, gboolean with_apple,
                       GError **error) {
  const PlyField *board = ply_fields_find(fields, "board");
  if (board != NULL)
    return read_picture(*setup, board, with_apple, error);
  PlyState *start = ply_state_start(setup, seed, error);
  if (start == NULL && fields.count > 0)
    ply_field_locate(&fields.items[0], error);
  return (PlyGrid *)start;
}

G_STATIC_ASSERT(PLY_GRID_MAX_PLAYERS <= 9); /* a head is one digit */

char ply_grid_mark(const PlyGrid *grid, int cell) {
  if (cell == grid->bodies[0].head)
    return '1';
  int seat = ply_cell_owner(grid->cells[cell]);
  if (seat != PLY_NO_SEAT)
    return grid->bodies[seat].head == cell ? (char)('1' + seat) : arrows[grid->cells[cell] & 3];
  if (cell == grid->apple)
    return '*';
  return PLY_GROUND_MARKS[grid->cells[cell]];
}

void ply_grid_write(const PlyGrid *grid, GString *out) {
  g_string_append(out, "board:\n");
  for (int y = 0; y < grid->state.height; y++) {
    for (int x = 0; x < grid->state.width; x++) {
      g_string_append_c(out, ply_grid_mark(grid, ply_grid_index(grid, x, y)));
      g_string_append_c(out, x + 1 < grid->state.width ? ' ' : '\n');
    }
  }
}
