#include "session/edit/edited-match.h"

static GBytes *list_fitting_draws(const PlyChance *chance, const PlyState *state) {
  g_autoptr(GBytes) coming = ply_chance_coming(chance);
  GByteArray *kept = g_byte_array_new();
  gsize size = 0;
  const PlyDraw *draws = g_bytes_get_data(coming, &size);
  for (gsize i = 0; i < size / sizeof *draws; i++)
    if (state->game->check_draw(state, draws[i], NULL))
      g_byte_array_append(kept, (const guint8 *)&draws[i], sizeof *draws);
  return g_byte_array_free_to_bytes(kept);
}

PlyMatch *ply_match_new_edited(const PlyMatch *former, PlyState *state) {
  PlyMatch *match = ply_match_new(state, former->chance.seed);
  g_autoptr(GBytes) coming = list_fitting_draws(&former->chance, state);
  for (int seat = 0; seat < MIN(state->n_players, former->state->n_players); seat++)
    ply_match_set_player(match, seat, former->players[seat]);
  ply_match_set_coming(match, coming);
  return match;
}
