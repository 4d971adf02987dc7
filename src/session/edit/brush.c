#include "session/edit/brush.h"

#include "document/format/position-io.h"
#include "session/edit/edited-match.h"

#include <math.h>

static PlyState *apply(const PlyBrush *brush, GError **error) {
  const PlyState *state = brush->before->state;
  PlyStroke stroke = {brush->tool, brush->seat, &g_array_index(brush->points, PlyPoint, 0),
                      brush->points->len};
  return state->game->editor->apply(state, &stroke, error);
}

/* The cells after `from` up to `to`, each beside the one before, close to the straight line. */
static void append_staircase(GArray *cells, PlyPoint from, PlyPoint to) {
  int across = (int)fabsf(to.x - from.x), down = (int)fabsf(to.y - from.y);
  for (int x = 0, y = 0; x < across || y < down;) {
    if ((2 * x + 1) * down < (2 * y + 1) * across)
      x++;
    else
      y++;
    PlyPoint cell = {from.x + copysignf((float)x, to.x - from.x),
                     from.y + copysignf((float)y, to.y - from.y)};
    g_array_append_val(cells, cell);
  }
}

/* The board with as many of `more` as the game accepts, or NULL for none. */
static PlyState *extend(PlyBrush *brush, const GArray *more, GError **refusal) {
  guint length = brush->points->len;
  g_array_append_vals(brush->points, more->data, more->len);
  PlyState *accepted = apply(brush, refusal);
  if (accepted != NULL)
    return accepted;
  g_array_set_size(brush->points, length);
  for (guint i = 0; i < more->len; i++) {
    g_array_append_val(brush->points, g_array_index(more, PlyPoint, i));
    PlyState *state = apply(brush, NULL);
    if (state == NULL) {
      g_array_set_size(brush->points, brush->points->len - 1);
    } else {
      g_free(accepted);
      accepted = state;
    }
  }
  return accepted;
}

/* Takes `state`. A stroke that changes nothing must not cost the recording. */
static void show(PlyBrush *brush, PlyState *state) {
  g_autoptr(PlyMatch) match = ply_match_new_edited(brush->before, state);
  if (ply_position_equal(state, ply_session_get_match(brush->session)->state))
    return;
  brush->is_applying = TRUE;
  ply_session_restart_from(brush->session, match, "stroke");
  brush->is_applying = FALSE;
}

gboolean ply_brush_move_to(PlyBrush *brush, PlyPoint point, GError **error) {
  if (brush->before == NULL) {
    brush->before = ply_match_copy(ply_session_get_match(brush->session));
    brush->points = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  }
  g_autoptr(GArray) more = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  if (brush->points->len > 0 && brush->before->state->game->is_grid)
    append_staircase(more, g_array_index(brush->points, PlyPoint, brush->points->len - 1), point);
  else
    g_array_append_val(more, point);
  GError *refusal = NULL;
  PlyState *state = more->len > 0 ? extend(brush, more, &refusal) : NULL;
  if (state != NULL)
    show(brush, state);
  if (refusal != NULL)
    g_propagate_error(error, refusal);
  return refusal == NULL;
}

void ply_brush_lift(PlyBrush *brush) {
  if (brush->before == NULL)
    return;
  g_clear_pointer(&brush->before, ply_match_free);
  g_clear_pointer(&brush->points, g_array_unref);
  ply_session_close_edit(brush->session);
}
