/* Other people's mazes: the layouts of Berkeley's Pac-Man projects, and MovingAI's maps. */
#include "base/text.h"
#include "games/maze/maze.h"

typedef struct {
  const char *source;
  GArray *rows; /* PlyRow: the lines that are not blank */
  guint first;  /* the first that holds cells */
} Map;

static void clear_map(Map *map) {
  g_array_unref(map->rows);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Map, clear_map)

static void clear_row(gpointer row) {
  g_free(((PlyRow *)row)->text);
}

/* It stops once it has more rows than any map that fits. */
static Map split_rows(const char *text, const char *source) {
  Map map = {source, ply_array_new(sizeof(PlyRow), clear_row)};
  for (int line = 1; *text != '\0' && map.rows->len < 2 * PLY_MAZE_MAX_SIDE; line++) {
    gsize length = strcspn(text, "\n");
    g_autofree char *whole = g_strndup(text, length);
    g_autofree char *trimmed = ply_text_trim(whole);
    if (*trimmed != '\0')
      g_array_append_vals(map.rows, &(PlyRow){g_steal_pointer(&trimmed), line}, 1);
    text += length + (text[length] != '\0');
  }
  return map;
}

static const PlyRow *row_at(const Map *map, guint index) {
  return &g_array_index(map->rows, PlyRow, MIN(index, map->rows->len - 1));
}

#define fail_in_row(map, index, error, ...)                                                        \
  ply_fail_at(error, (map)->source, row_at(map, index)->line, __VA_ARGS__)

static gboolean check_size(const Map *map, const PlySetup *setup, GError **error) {
  if (MAX(setup->width, setup->height) > PLY_MAZE_MAX_SIDE)
    return fail_in_row(map, 0, error, _("this map is too large; the limit is %d cells a side"),
                       PLY_MAZE_MAX_SIDE);
  int height = (int)(map->rows->len - map->first);
  if (height != setup->height)
    return fail_in_row(map, G_MAXUINT, error,
                       _("the map’s height is given as %d, but it is %d; make them equal"),
                       setup->height, height);
  for (guint i = map->first; i < map->rows->len; i++) {
    int width = (int)g_utf8_strlen(row_at(map, i)->text, -1);
    if (width != setup->width)
      return fail_in_row(map, i, error,
                         _("this row’s width is %d and the map’s is %d; make them equal"), width,
                         setup->width);
  }
  return TRUE;
}

typedef gboolean (*CellReader)(PlyGrid *maze, int cell, gunichar mark, GError **error);

static PlyGrid *read_cells(const Map *map, int width, int height, CellReader read, GError **error) {
  PlySetup setup = ply_setup_defaults(&ply_maze_game);
  setup.width = width;
  setup.height = height;
  if (!check_size(map, &setup, error))
    return NULL;
  g_autoptr(PlyGrid) maze = ply_grid_new(&setup);
  for (int y = 0; y < height; y++) {
    const PlyRow *row = row_at(map, map->first + (guint)y);
    int cell = ply_grid_index(maze, 0, y);
    for (const char *at = row->text; *at != '\0'; at = g_utf8_next_char(at))
      if (!read(maze, cell++, g_utf8_get_char(at), error)) {
        g_prefix_error(error, "%s:%d: ", map->source, row->line);
        return NULL;
      }
  }
  return g_steal_pointer(&maze);
}

/* `lack` says why there is no walker, if there is none. */
static GPtrArray *finish(const Map *map, const PlyGrid *read, const char *lack, GError **error) {
  if (ply_maze_walker(read) == PLY_NO_CELL) {
    fail_in_row(map, map->first, error, "%s", lack);
    return NULL;
  }
  PlyGrid *maze = (PlyGrid *)ply_state_copy(&read->state);
  ply_maze_place_walker(maze, ply_maze_walker(maze));
  GPtrArray *states = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(states, maze);
  return states;
}

/* Berkeley. */

/* No scenario is without a colon, and no other board has a P. */
static gboolean is_layout(const char *text) {
  const char *first = text + strspn(text, " \t\n");
  return *first == '%' && !strchr(text, ':') && (strchr(text, 'P') || strspn(first, "%") > 2);
}

static gboolean read_layout_cell(PlyGrid *maze, int cell, gunichar mark, GError **error) {
  if (mark == 'P' && ply_maze_walker(maze) != PLY_NO_CELL)
    return ply_fail(error, _("%c is on the board twice; keep one"), 'P');
  if (mark == 'P')
    maze->bodies[0].head = cell;
  maze->cells[cell] = mark == '%' ? PLY_CELL_WALL : mark == '.' ? PLY_CELL_GOAL : PLY_CELL_FREE;
  return TRUE;
}

/* Berkeley's own reader stops at the width of the first row, and one of its layouts relies on it.
 */
static void cut_spare_wall(char *row, int width) {
  char *end = g_utf8_strlen(row, -1) > width ? g_utf8_offset_to_pointer(row, width) : NULL;
  if (end != NULL && strspn(end - 1, "%") == strlen(end - 1))
    *end = '\0';
}

static GPtrArray *read_layout(const char *text, const char *source, GError **error) {
  g_auto(Map) map = split_rows(text, source);
  int width = (int)g_utf8_strlen(row_at(&map, 0)->text, -1);
  for (guint i = 1; i < map.rows->len; i++)
    cut_spare_wall(row_at(&map, i)->text, width);
  g_autoptr(PlyGrid) maze = read_cells(&map, width, (int)map.rows->len, read_layout_cell, error);
  return maze ? finish(&map, maze, _("this layout has no start; put a P on it"), error) : NULL;
}

/* MovingAI. */

/* Maps made for other programs often leave out the line “type”. */
static gboolean is_benchmark(const char *text) {
  return g_regex_match_simple("\\A\\s*(type|height|width)\\h+\\w+\\h*\\n", text,
                              G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

static gboolean read_header(Map *map, int *width, int *height, GError **error) {
  for (guint i = 0; i < MIN(map->rows->len, 4) && map->first == 0; i++) {
    g_autofree char *line = ply_text_fold(row_at(map, i)->text);
    int *side = g_str_has_prefix(line, "width ")    ? width
                : g_str_has_prefix(line, "height ") ? height
                                                    : NULL;
    if (side != NULL)
      ply_text_to_int(strchr(line, ' ') + 1, 1, G_MAXINT, side, NULL);
    else if (g_str_equal(line, "map"))
      map->first = i + 1;
  }
  return (map->first > 0 && *width > 0 && *height > 0) ||
         fail_in_row(map, 0, error,
                     _("a MovingAI map begins with four lines, such as “type octile”, “height 8”, "
                       "“width 8” and “map”"));
}

static gboolean read_benchmark_cell(PlyGrid *maze, int cell, gunichar mark, GError **error) {
  maze->cells[cell] = mark == '.' || mark == 'G' || mark == 'S' ? PLY_CELL_FREE : PLY_CELL_WALL;
  return TRUE;
}

/* Such a map has no start or goal. The walker gets the first cell of the largest region, and the
 * goal is the cell farthest from it. */
static void choose_ends(PlyGrid *maze) {
  g_autofree guint8 *seen = g_malloc0(ply_grid_n_cells(maze));
  g_autofree int *reached = g_new(int, ply_grid_n_cells(maze));
  int largest = 1, goal = PLY_NO_CELL;
  for (int cell = 0; cell < ply_grid_n_cells(maze); cell++) {
    if (seen[cell] || ply_maze_is_wall(maze, cell))
      continue;
    int count = ply_maze_flood(maze, cell, seen, reached);
    if (count > largest) {
      largest = count;
      maze->bodies[0].head = cell;
      goal = reached[count - 1];
    }
  }
  if (goal != PLY_NO_CELL)
    maze->cells[goal] = PLY_CELL_GOAL;
}

static GPtrArray *read_benchmark(const char *text, const char *source, GError **error) {
  g_auto(Map) map = split_rows(text, source);
  int width = 0, height = 0;
  if (!read_header(&map, &width, &height, error))
    return NULL;
  g_autoptr(PlyGrid) maze = read_cells(&map, width, height, read_benchmark_cell, error);
  if (maze == NULL)
    return NULL;
  choose_ends(maze);
  return finish(&map, maze,
                _("this map has no two free cells side by side, for a start and a goal"), error);
}

static const PlyFormat layout_format = {"berkeley", N_("Layout of Berkeley’s Pac-Man projects"),
                                        is_layout, read_layout};
static const PlyFormat benchmark_format = {"movingai", N_("Map of the MovingAI benchmarks"),
                                           is_benchmark, read_benchmark};

const PlyFormat *const ply_maze_formats[] = {&layout_format, &benchmark_format, NULL};
