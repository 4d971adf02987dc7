#include "model/chance.h"

static guint count_draws(GBytes *draws) {
  return draws != NULL ? (guint)(g_bytes_get_size(draws) / sizeof(PlyDraw)) : 0;
}

gboolean ply_chance_scripted(const PlyChance *chance, PlyDraw *draw) {
  if (chance->used >= count_draws(chance->script))
    return FALSE;
  *draw = ((const PlyDraw *)g_bytes_get_data(chance->script, NULL))[chance->used];
  return TRUE;
}

PlyRng ply_chance_rng(const PlyChance *chance, guint32 tick) {
  return ply_rng_stream(chance->seed, tick, PLY_STREAM_WORLD);
}

void ply_chance_commit(PlyChance *chance, PlyDraw draw) {
  chance->used++;
  chance->last = draw;
}

GBytes *ply_chance_coming(const PlyChance *chance) {
  guint count = count_draws(chance->script);
  if (chance->used >= count)
    return g_bytes_new(NULL, 0);
  return g_bytes_new_from_bytes(chance->script, chance->used * sizeof(PlyDraw),
                                (count - chance->used) * sizeof(PlyDraw));
}

char *ply_draw_format(const PlyDrawSyntax *syntax, PlyDraw draw) {
  return syntax != NULL ? syntax->format(draw) : g_strdup_printf("%d,%d", draw.first, draw.second);
}

char *ply_draws_format(const PlyDrawSyntax *syntax, GBytes *draws) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < count_draws(draws); i++) {
    g_autofree char *entry =
        ply_draw_format(syntax, ((const PlyDraw *)g_bytes_get_data(draws, NULL))[i]);
    g_string_append_printf(text, "%s%s", i == 0 ? "" : syntax != NULL ? "; " : " ", entry);
  }
  return g_string_free(text, FALSE);
}
