/* A maze in a scenario and in a bot's request. Both hold its picture, where the walker hides one
 * cell, so they also say what ground that is. */
#include "games/grid/picture.h"
#include "games/grid/request.h"
#include "games/maze/maze.h"

static const PlyLegend legend = {
    PLY_GROUND_MARKS "1",
    N_("use . for plain ground, 2 to 9 for rough ground, # for a wall, 1 for the walker, * for a "
       "goal and ! for a pit"),
    PLY_MAZE_MAX_SIDE};

static PlyCell ground_of(char mark) {
  return mark == '1' ? PLY_CELL_FREE : (PlyCell)(strchr(legend.marks, mark) - legend.marks);
}

static PlyGrid *read_picture(PlySetup setup, const PlyField *field, GError **error) {
  g_autoptr(GString) marks = g_string_new(NULL);
  PlyPicture picture = {field, marks};
  if (!ply_picture_read(&picture, &legend, error) ||
      !ply_picture_refuse_twice(&picture, '1', error))
    return NULL;
  if (strchr(marks->str, '1') == NULL) {
    ply_field_fail(field, error, _("the maze has no walker; put the digit 1 on the board"));
    return NULL;
  }
  setup.width = picture.width;
  setup.height = picture.height;
  PlyGrid *maze = ply_grid_new(&setup);
  for (int i = 0; i < (int)marks->len; i++) {
    int cell = ply_grid_index(maze, i % setup.width, i / setup.width);
    maze->cells[cell] = ground_of(marks->str[i]);
    if (marks->str[i] == '1')
      maze->bodies[0].head = cell;
  }
  return maze;
}

static gboolean read_ground(PlyGrid *maze, const PlyField *field, GError **error) {
  if (field == NULL)
    return TRUE;
  if (strlen(field->value) != 1 || *field->value == '#' || !strchr(legend.marks, *field->value))
    return ply_field_fail(field, error,
                          _("the ground under the walker is one of . 2 3 4 5 6 7 8 9 * and !"));
  maze->cells[ply_maze_walker(maze)] = ground_of(*field->value);
  return TRUE;
}

PlyState *ply_maze_read(const PlySetup *setup, PlyFields fields, PlyChance *chance,
                        GError **error) {
  const PlyField *board = ply_fields_find(fields, "board");
  const PlyField *ground = ply_fields_find(fields, "ground");
  if (board == NULL) {
    ply_field_fail(ground, error, _("draw the board on the lines below “board:”"));
    return NULL;
  }
  g_autoptr(PlyGrid) maze = read_picture(*setup, board, error);
  if (maze == NULL || !read_ground(maze, ground, error))
    return NULL;
  ply_maze_place_walker(maze, ply_maze_walker(maze));
  return (PlyState *)g_steal_pointer(&maze);
}

static char ground_mark(const PlyGrid *maze) {
  return legend.marks[maze->cells[ply_maze_walker(maze)]];
}

void ply_maze_write(const PlyState *state, GString *out) {
  const PlyGrid *maze = ply_grid_of(state);
  if (ground_mark(maze) != '.')
    g_string_append_printf(out, "ground: %c\n", ground_mark(maze));
  ply_grid_write(maze, out);
}

static void write_request(const PlyState *state, GString *json) {
  ply_grid_write_request(state, json);
  ply_wire_write_word(json, ",\"ground\":", (char[]){ground_mark(ply_grid_of(state)), '\0'});
  g_string_append(json, ply_maze_has_way_out(ply_grid_of(state)) ? ",\"way_out\":true"
                                                                 : ",\"way_out\":false");
}

static gboolean read_request(json_object *request, GString *scenario, GError **error) {
  const char *ground = ply_json_text(ply_json_member(request, "ground"));
  if (ground != NULL && g_ascii_isgraph(*ground))
    g_string_append_printf(scenario, "ground: %c\n", *ground);
  return ply_grid_read_request(request, scenario, error);
}

const PlyWire ply_maze_wire = {write_request, ply_grid_write_request_player, read_request};
