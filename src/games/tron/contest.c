/* The maps and the protocol of the 2010 Google AI Challenge. */
#include "base/text.h"
#include "games/grid/request.h"
#include "games/tron/tron.h"

/* Writing. */

static char mark_of(const PlyGrid *grid, int cell, int seat, int opponent) {
  if (cell == grid->bodies[seat].head)
    return '1';
  if (cell == grid->bodies[opponent].head)
    return '2';
  return ply_grid_is_free(grid, cell) ? ' ' : '#';
}

static int find_opponent(const PlyState *state, int seat) {
  if (state->n_players == 2)
    return 1 - seat;
  int opponent = PLY_NO_SEAT, count = 0;
  for (int other = 0; other < state->n_players; other++) {
    if (other != seat && ply_state_is_playing(state, other)) {
      opponent = other;
      count++;
    }
  }
  return count == 1 ? opponent : PLY_NO_SEAT;
}

/* A `margin` of 1 shows the wall that every grid has around it. */
static gboolean write_frame(const PlyState *state, int seat, int margin, GString *out,
                            GError **error) {
  const PlyGrid *grid = ply_grid_of(state);
  int opponent = find_opponent(state, seat);
  if (opponent == PLY_NO_SEAT)
    return ply_fail(error,
                    _("tron2010 needs exactly two players on the board. Add or remove one."));
  ply_wire_write_int(out, "", state->width + 2 * margin);
  ply_wire_write_int(out, " ", state->height + 2 * margin);
  g_string_append_c(out, '\n');
  for (int y = -margin; y < state->height + margin; y++) {
    for (int x = -margin; x < state->width + margin; x++)
      g_string_append_c(out, mark_of(grid, ply_grid_index(grid, x, y), seat, opponent));
    g_string_append_c(out, '\n');
  }
  return TRUE;
}

static gboolean write_as_it_is(const PlyState *state, int seat, GString *out, GError **error) {
  return write_frame(state, seat, 0, out, error);
}

static gboolean has_border(const PlyGrid *grid) {
  int width = grid->state.width, height = grid->state.height;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      if ((x == 0 || y == 0 || x == width - 1 || y == height - 1) &&
          grid->cells[ply_grid_index(grid, x, y)] != PLY_CELL_WALL)
        return FALSE;
  return TRUE;
}

static gboolean write_walled(const PlyState *state, int seat, GString *out, GError **error) {
  return write_frame(state, seat, !has_border(ply_grid_of(state)), out, error);
}

static char *write_map(const PlyState *state, int seat, GError **error) {
  g_autoptr(GString) map = g_string_new(NULL);
  return write_as_it_is(state, MAX(seat, 0), map, error) ? g_strdup(map->str) : NULL;
}

/* The same position, or one in which each head has left a trail and taken a free cell. */
static gboolean follows(const char *before, const char *now) {
  for (; *before && *now; before++, now++) {
    gboolean is_left = g_ascii_isdigit(*before) && *now == '#';
    gboolean is_taken = *before == ' ' && g_ascii_isdigit(*now);
    if (*before != *now && !is_left && !is_taken)
      return FALSE;
  }
  return *before == *now;
}

/* Reading. */

static gboolean read_size(const char *line, int *width, int *height) {
  g_autofree char *first = g_strndup(line, MIN(strcspn(line, "\n"), 80));
  g_autofree char *valid = g_utf8_make_valid(first, -1);
  g_autofree char *folded = ply_text_fold(valid);
  g_auto(GStrv) words = g_strsplit(folded, " ", 3);
  return g_strv_length(words) == 2 && ply_text_to_int(words[0], 1, G_MAXINT, width, NULL) &&
         ply_text_to_int(words[1], 1, G_MAXINT, height, NULL);
}

static int count_rows(const char *first_line) {
  int width, height;
  return read_size(first_line, &width, &height) && height <= PLY_GRID_MAX_SIDE + 2 ? height : -1;
}

/* The width of a first row that is all wall, or 0. */
static int measure_top_wall(const char *text) {
  text += strspn(text, " \t\n");
  gsize width = strspn(text, "#");
  return width > 1 && text[width + strspn(text + width, " \t")] == '\n' ? (int)width : 0;
}

/* The width of rows that are all as wide and leave no margin, not even a comment's “# ”; or 0. */
static int measure_rectangle(const char *text) {
  text += strspn(text, "\n");
  gsize width = strcspn(text, "\n");
  gboolean reaches_left = FALSE, reaches_right = FALSE, is_comment = TRUE;
  for (const char *row = text; row[strspn(row, "\n")]; row += width + (row[width] == '\n')) {
    if (strcspn(row, "\n") != width || strspn(row, "#12 ") != width || strspn(row, " ") == width)
      return 0;
    reaches_left |= row[0] != ' ';
    reaches_right |= row[width - 1] != ' ';
    is_comment &= strncmp(row, "# ", 2) == 0;
  }
  return reaches_left && reaches_right && !is_comment && memchr(text, '#', width) ? (int)width : 0;
}

/* A picture drops its blanks, so it would misread a row that has several together. */
static gboolean is_map_without_size(const char *text) {
  return text[strspn(text, "#12 \t\n\u00A0")] == '\0' && strchr(text, '1') && strchr(text, '2') &&
         strchr(text, '#') &&
         (measure_top_wall(text) > 0 || g_regex_match_simple("[#12]  +[#12]", text, 0, 0));
}

/* A board of numbers may begin with two as well, but it goes on with other digits. */
static gboolean recognises(const char *text) {
  if (is_map_without_size(text))
    return TRUE;
  text += strspn(text, " \t\n");
  const char *rows = text + strcspn(text, "\n");
  return count_rows(text) != -1 ? strchr(rows, '#') || !strpbrk(rows, "03456789.-")
                                : read_size(text, &(int){0}, &(int){0}) && strchr(rows, '#');
}

typedef struct {
  const char *source;
  const char *next; /* the text after the line in hand */
  int line;
} Reader;

/* NULL at the end. A row has one cell at least, so empty lines are skipped. */
static char *next_line(Reader *reader) {
  for (; *reader->next == '\n'; reader->next++)
    reader->line++;
  gsize length = strcspn(reader->next, "\n");
  reader->next += length;
  return length > 0 ? g_strndup(reader->next - length, length) : NULL;
}

static gboolean is_blank(const char *text) {
  g_autofree char *trimmed = ply_text_trim(text);
  return *trimmed == '\0';
}

static char *next_text(Reader *reader) {
  char *line;
  while ((line = next_line(reader)) && is_blank(line))
    g_free(line);
  return line;
}

#define fail_here(reader, error, ...)                                                              \
  ply_fail_at(error, (reader)->source, (reader)->line, __VA_ARGS__)

static gboolean read_cell(Reader *reader, PlyGrid *grid, int cell, gunichar mark, GError **error) {
  if (mark == '#') {
    grid->cells[cell] = PLY_CELL_WALL;
  } else if (mark == '1' || mark == '2') {
    if (grid->bodies[mark - '1'].length > 0)
      return fail_here(reader, error, _("%c is on the board twice; keep one"), (char)mark);
    ply_grid_place_head(grid, (int)mark - '1', cell, PLY_NO_MOVE);
  } else if (mark == '\t' || !ply_text_is_blank(mark)) {
    char shown[8] = "\\t";
    if (mark != '\t')
      shown[g_unichar_to_utf8(g_unichar_iscntrl(mark) ? 0xFFFD : mark, shown)] = '\0';
    return fail_here(reader, error,
                     _("“%s” is not a cell of a tron2010 map; use a space for free, # for a wall, "
                       "and 1 and 2 for the players"),
                     shown);
  }
  return TRUE;
}

static gboolean read_row(Reader *reader, PlyGrid *grid, int y, const char *indent, GError **error) {
  int width = grid->state.width, x = 0;
  g_autofree char *row = next_line(reader);
  if (!row)
    return fail_here(reader, error, _("the map ends after %d of its %d rows; add the rest"), y,
                     grid->state.height);
  const char *at = row;
  if (g_str_has_prefix(row, indent) && g_utf8_strlen(row + strlen(indent), -1) >= width)
    at += strlen(indent);
  for (; *at && x < width; at = g_utf8_next_char(at), x++)
    if (!read_cell(reader, grid, ply_grid_index(grid, x, y), g_utf8_get_char(at), error))
      return FALSE;
  if (x == width && is_blank(at))
    return TRUE;
  return fail_here(reader, error,
                   _("this row’s width is %d and the map’s is %d; make them equal, and mind that "
                     "spaces at either end are cells"),
                   x + (int)g_utf8_strlen(at, -1), width);
}

static PlyGrid *new_grid(Reader *reader, const char *first_line, GError **error) {
  PlySetup setup = ply_setup_defaults(&ply_tron_game);
  g_autoptr(GError) cause = NULL;
  if (!first_line || !read_size(first_line, &setup.width, &setup.height))
    fail_here(reader, error, _("a tron2010 map begins with its width and height, as in “15 15”"));
  else if (!ply_setup_validate(&setup, &cause))
    fail_here(reader, error, "%s", cause->message);
  else
    return ply_grid_new(&setup);
  return NULL;
}

static gboolean read_rows(Reader *reader, PlyGrid *grid, const char *first_line, GError **error) {
  int first = reader->line;
  g_autofree char *indent = g_strndup(first_line, strcspn(first_line, "0123456789"));
  for (int y = 0; y < grid->state.height; y++)
    if (!read_row(reader, grid, y, indent, error))
      return FALSE;
  g_autofree char *extra = next_text(reader);
  if (extra)
    return fail_here(reader, error,
                     _("the map has more rows than its first line says; remove this "
                       "one, or raise the height"));
  for (int seat = 0; seat < 2; seat++)
    if (grid->bodies[seat].length == 0)
      return ply_fail_at(error, reader->source, first,
                         _("player %d has no head; put the digit %d on the board"), seat + 1,
                         seat + 1);
  return TRUE;
}

/* A frame has no headings, but the one before shows where each head came from. */
static void continue_from(PlyGrid *grid, const PlyGrid *before) {
  if (before->stride != grid->stride)
    return;
  for (int seat = 0; seat < 2; seat++)
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
      if (ply_grid_target(before, seat, move) == grid->bodies[seat].head &&
          !ply_grid_is_free(grid, before->bodies[seat].head))
        grid->bodies[seat].heading = move;
  if (grid->bodies[0].heading != PLY_NO_MOVE)
    grid->state.tick = before->state.tick + 1;
}

static PlyState *read_frame(const char *text, const char *source, const PlyState *before,
                            GError **error) {
  Reader reader = {source, text, 1};
  g_autofree char *first_line = next_text(&reader);
  g_autoptr(PlyGrid) grid = new_grid(&reader, first_line, error);
  if (!grid || !read_rows(&reader, grid, first_line, error))
    return NULL;
  if (before)
    continue_from(grid, ply_grid_of(before));
  return (PlyState *)g_steal_pointer(&grid);
}

static PlyState *read_without_size(const char *text, const char *source, int width,
                                   gboolean may_be_indented, GError **error) {
  Reader reader = {source, text, 1}, counter = reader;
  int height = 0;
  for (char *row; (row = next_text(&counter)); g_free(row))
    height++;
  /* Stand just before the first row, as if the size had been read there. */
  g_autofree char *top = next_text(&reader);
  reader.next -= strlen(top);
  int indent = may_be_indented ? (int)strcspn(top, "#") : 0;
  g_autofree char *size = g_strdup_printf("%.*s%d %d", indent, top, width, height);
  g_autoptr(PlyGrid) grid = new_grid(&reader, size, error);
  return grid && read_rows(&reader, grid, size, error) ? (PlyState *)g_steal_pointer(&grid) : NULL;
}

/* Spaces at either end of a row are cells, so the size may be left out only if the rows show it. */
static PlyState *read_any_map(const char *text, const char *source, GError **error) {
  int rectangle = measure_rectangle(text), wall = measure_top_wall(text);
  if (rectangle > 0)
    return read_without_size(text, source, rectangle, FALSE, error);
  return wall > 0 ? read_without_size(text, source, wall, TRUE, error)
                  : read_frame(text, source, NULL, error);
}

static GPtrArray *read_map(const char *text, const char *source, GError **error) {
  PlyState *state = read_any_map(text, source, error);
  if (!state)
    return NULL;
  GPtrArray *states = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(states, state);
  return states;
}

static const PlyFormat map_format = {"tron2010", N_("Map of the 2010 Google AI Challenge"),
                                     recognises, read_map, write_map};

const PlyFormat *const ply_tron_formats[] = {&map_format, NULL};

/* The contest's C++ bots skip blanks after the size, so they misread a map that begins with a free
 * cell, as our standard board does. Inside a wall it is the same game. */
static const PlyProtocol walled = {
    "tron2010-walled", "1234", NULL, write_walled, follows, count_rows, read_frame,
};

static const PlyProtocol plain = {
    "tron2010", "1234", &walled, write_as_it_is, follows, count_rows, read_frame,
};

static const PlyProtocol *const protocols[] = {&plain, &walled, NULL};

/* The board alone cannot tell a lone player that it has cut off cells which it owes. */
static void write_request(const PlyState *state, GString *json) {
  ply_grid_write_request(state, json);
  if (state->n_players == 1)
    ply_wire_write_int(json, ",\"to_fill\":", ply_grid_of(state)->counter);
}

const PlyWire ply_tron_wire = {
    .write = write_request,
    .write_player = ply_grid_write_request_player,
    .read = ply_grid_read_request,
    .protocols = protocols,
};
