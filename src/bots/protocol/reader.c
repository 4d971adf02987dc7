#include "bots/protocol/reader.h"

#include "base/text.h"
#include "bots/protocol/line.h"

#include <math.h>

#define MAX_TEXT 500 /* characters shown of a note, label or name */

/* How far off a court a point may lie, as a share of its side. Off a grid, it is one cell. */
#define COURT_RIM 0.1

const char *ply_reply_tidy(PlyReply *reply, const char *text) {
  g_autoptr(GString) line = g_string_new(text);
  if (g_utf8_strlen(text, -1) > MAX_TEXT) {
    g_string_truncate(line, (gsize)(g_utf8_offset_to_pointer(text, MAX_TEXT) - text));
    g_string_append(line, "…");
  }
  for (char *at = line->str; *at; at++)
    if (g_ascii_iscntrl(*at))
      *at = ' ';
  return g_string_chunk_insert_const(reply->texts, line->str);
}

const char *ply_reply_text(PlyReply *reply, PlyPart part) {
  const char *text = ply_part_text(part);
  return text && *text ? ply_reply_tidy(reply, text) : NULL;
}

PlyMove ply_reply_parse_move(const PlyState *state, const char *name, GError **error) {
  g_autofree char *word = ply_text_trim(name);
  PlyMove move = ply_reply_find_move((PlyJsonSpan){word, word + strlen(word)}, state->game->moves);
  if (move == PLY_NO_MOVE) {
    g_autofree char *quoted = ply_text_excerpt(name);
    g_autofree char *moves = ply_moves_list(state->game->moves, ply_move_name);
    ply_fail(error, _("Unknown move “%s”. Write %s."), quoted, moves);
  }
  return move;
}

PlyMove ply_reply_move(PlyReply *reply, PlyPart part, const char *name) {
  g_autoptr(GError) error = NULL;
  PlyMove move = name ? ply_reply_parse_move(reply->state, name, &error) : PLY_NO_MOVE;
  if (error)
    ply_part_drop(part, "%s", error->message);
  return move;
}

gboolean ply_reply_numbers(PlyPart part, guint count, double *numbers) {
  static const char *const forms[] = {"[x, y]", "[x, y, value]", "[x, y, width, height]"};
  static const char *const names[][4] = {
      {"x", "y"}, {"x", "y", "value"}, {"x", "y", "width", "height"}};
  gboolean is_object = json_object_is_type(part.json, json_type_object);
  gboolean is_right = is_object || ply_json_count(part.json) == count;
  for (guint i = 0; i < count; i++) {
    numbers[i] = ply_json_number(is_object ? ply_json_member(part.json, names[count - 2][i])
                                           : ply_json_item(part.json, i));
    is_right = is_right && !isnan(numbers[i]);
  }
  return is_right ||
         ply_part_drop(part, _("Write it as numbers, like this: %s."), forms[count - 2]);
}

static double rim_of(const PlyState *state, int side) {
  return state->game->is_grid ? 1 : COURT_RIM * side;
}

/* A grid's places are its cells. A court's are its points, those on the far edges too. A search
 * often looks one step past the edge, so that much is drawn. */
static gboolean check_place(const PlyState *state, PlyPart part, double x, double y) {
  int last_x = state->width - state->game->is_grid, last_y = state->height - state->game->is_grid;
  double rim_x = rim_of(state, state->width), rim_y = rim_of(state, state->height);
  if (x >= -rim_x && y >= -rim_y && x <= last_x + rim_x && y <= last_y + rim_y)
    return TRUE;
  char across[G_ASCII_DTOSTR_BUF_SIZE], down[G_ASCII_DTOSTR_BUF_SIZE];
  return ply_part_drop(part,
                       _("%s,%s is far off the board. Keep x from 0 to %d, and y from 0 to %d."),
                       g_ascii_formatd(across, sizeof across, "%g", x),
                       g_ascii_formatd(down, sizeof down, "%g", y), last_x, last_y);
}

double ply_reply_top(const PlyReply *reply, double y, double height) {
  return reply->state->game->y_is_up ? reply->state->height - height - y : y;
}

gboolean ply_reply_cell(PlyReply *reply, PlyPart part, guint count, double *numbers) {
  if (!reply->state->game->is_grid)
    return ply_part_drop(part, _("This game has no cells. Draw zones, paths and labels."));
  if (!ply_reply_numbers(part, count, numbers))
    return FALSE;
  if (numbers[0] != floor(numbers[0]) || numbers[1] != floor(numbers[1]))
    return ply_part_drop(part, _("A cell’s x and y must be whole numbers."));
  if (!check_place(reply->state, part, numbers[0], numbers[1]))
    return FALSE;
  numbers[1] = ply_state_row(reply->state, (int)numbers[1]);
  return TRUE;
}

gboolean ply_reply_point(PlyReply *reply, PlyPart part, PlyPoint *point) {
  double place[2], centre = reply->state->game->is_grid ? 0.5 : 0;
  if (!ply_reply_numbers(part, 2, place) || !check_place(reply->state, part, place[0], place[1]))
    return FALSE;
  *point =
      (PlyPoint){(float)(place[0] + centre), (float)(ply_reply_top(reply, place[1], 1) + centre)};
  return TRUE;
}
