/* A board pasted from someone's program as a grid of numbers: 0 free, 1 snake, 2 apple. */
#include "games/snake/readings.h"
#include "games/snake/snake.h"

#define DIGITS "0123456789"
#define OPENERS "[({"
#define CLOSERS "])}"
#define SEPARATORS ",;\"' \t\r\n"
#define NO_BREAK_SPACE "\xC2\xA0"

typedef struct {
  const char *source;
  GByteArray *numbers;
  int width, height;
  int line;
} NumberGrid;

/* Programs print "grid = [[…" or "array([[…" as often as "[[…". */
static const char *skip_name(const char *text) {
  const char *end = text + strspn(text, G_CSET_a_2_z G_CSET_A_2_Z "_.= \t\n");
  return *end && strchr(OPENERS, *end) ? end : text;
}

/* Past a digit, and past the rest of "1.", "1.0" or "1.00e+00". */
static const char *skip_number(const char *digit) {
  if (digit[1] != '.')
    return digit + 1;
  const char *end = digit + 2 + strspn(digit + 2, "0");
  if (g_ascii_isdigit(*end))
    return digit + 1;
  return g_str_has_prefix(end, "e+00") ? end + strlen("e+00") : end;
}

/* Other formats start with a size, such as "20 12". */
static gboolean starts_with_size(const char *text) {
  size_t width = strspn(text, DIGITS);
  size_t gap = strspn(text + width, " \t");
  size_t height = strspn(text + width + gap, DIGITS);
  const char *end = text + width + gap + height;
  return width > 0 && height > 0 && end[strspn(end, " \t\r")] == '\n' &&
         (width + height > 2 || text[0] > '2' || end[-1] > '2');
}

static gboolean recognises(const char *text) {
  const char *at = skip_name(text);
  while (*at && strchr(DIGITS OPENERS CLOSERS SEPARATORS NO_BREAK_SPACE, *at))
    at = g_ascii_isdigit(*at) ? skip_number(at) : at + 1;
  return *at == '\0' && strpbrk(text, "012") && !starts_with_size(text);
}

static gboolean end_row(NumberGrid *grid, GError **error) {
  int length = (int)grid->numbers->len - grid->width * grid->height;
  if (length == 0)
    return TRUE;
  if (grid->height++ == 0)
    grid->width = length;
  if (length != grid->width)
    return ply_fail_at(error, grid->source, grid->line,
                       _("row %d is %d wide, but the first row is %d wide; make them the same"),
                       grid->height, length, grid->width);
  if (MAX(grid->width, grid->height) > PLY_GRID_MAX_SIDE)
    return ply_fail_at(error, grid->source, grid->line,
                       _("the grid is too large; the limit is %d×%d"), PLY_GRID_MAX_SIDE,
                       PLY_GRID_MAX_SIDE);
  return TRUE;
}

static gboolean add_number(NumberGrid *grid, int number, GError **error) {
  if (number > 2)
    return ply_fail_at(error, grid->source, grid->line,
                       _("%d means nothing here; write 0 for a free cell, 1 for the snake and 2 "
                         "for the apple"),
                       number);
  if (number == 2 && grid->numbers->len > 0 && memchr(grid->numbers->data, 2, grid->numbers->len))
    return ply_fail_at(error, grid->source, grid->line,
                       _("there is a second apple; keep only one 2"));
  g_byte_array_append(grid->numbers, &(guint8){number}, 1);
  return TRUE;
}

/* Within nested brackets a row may run over several lines, as in indented JSON. */
static gboolean read_grid(NumberGrid *grid, const char *text, GError **error) {
  int depth = 0;
  for (const char *at = text; *at; at = g_ascii_isdigit(*at) ? skip_number(at) : at + 1) {
    gboolean closes = strchr(CLOSERS, *at) != NULL;
    depth += (strchr(OPENERS, *at) != NULL) - closes;
    if (g_ascii_isdigit(*at) && !add_number(grid, g_ascii_digit_value(*at), error))
      return FALSE;
    if ((closes || (*at == '\n' && depth < 2)) && !end_row(grid, error))
      return FALSE;
    grid->line += *at == '\n';
  }
  return end_row(grid, error);
}

static GPtrArray *read_snakes(const NumberGrid *grid, GError **error) {
  PlySetup setup = ply_setup_defaults(&ply_snake_game);
  setup.width = grid->width;
  setup.height = grid->height;
  g_autoptr(PlyGrid) board = ply_grid_new(&setup);
  g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(int));
  for (int i = 0; i < grid->width * grid->height; i++) {
    int cell = ply_grid_index(board, i % grid->width, i / grid->width);
    if (grid->numbers->data[i] == 1)
      g_array_append_val(pieces, cell);
    else if (grid->numbers->data[i] == 2)
      board->apple = cell;
  }

  gboolean gave_up;
  g_autoptr(GPtrArray) readings = ply_snake_find_readings(board, pieces, &gave_up);
  for (guint i = 0; i < readings->len; i++)
    ply_snake_settle(readings->pdata[i], &(PlyRng){0});
  if (readings->len > 0)
    return g_steal_pointer(&readings);
  ply_fail_at(error, grid->source, 1, "%s",
              pieces->len == 0 ? _("the grid has no snake; mark its cells with 1")
              : gave_up ? _("no order was found for the cells marked 1; draw the snake in the "
                            "editor instead")
                        : _("the cells marked 1 do not form one snake; each must touch the next "
                            "by a side"));
  return NULL;
}

static GPtrArray *read_numbers(const char *text, const char *source, GError **error) {
  g_autoptr(GByteArray) numbers = g_byte_array_new();
  NumberGrid grid = {source, numbers, .line = 1};
  return read_grid(&grid, text, error) ? read_snakes(&grid, error) : NULL;
}

const PlyFormat ply_snake_numbers = {
    .name = "snake-numbers",
    .label = N_("Snake grid of numbers"),
    .recognises = recognises,
    .read = read_numbers,
};
