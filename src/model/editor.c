#include "model/editor.h"

#include "base/text.h"

const char *ply_state_name(const PlyState *state, int seat) {
  const PlyEditor *editor = state->game->editor;
  PlyPiece piece = {0};
  if (editor != NULL && editor->get_piece != NULL)
    editor->get_piece(state, seat, &piece);
  return piece.name;
}

gboolean ply_state_find_seat(const PlyState *state, const char *name, int *seat, GError **error) {
  g_autofree char *wanted = ply_text_fold(name);
  g_autofree char *excerpt = ply_text_excerpt(name);
  int count = 0;
  for (int each = 0; each < state->n_players; each++) {
    const char *own = ply_state_name(state, each);
    g_autofree char *folded = own != NULL ? ply_text_fold(own) : NULL;
    if (g_strcmp0(folded, wanted) == 0 && count++ == 0)
      *seat = each;
  }
  return count == 1 || ply_fail(error,
                                count == 0 ? _("no player is named “%s”")
                                           : _("several players are named “%s”; give a number"),
                                excerpt);
}
