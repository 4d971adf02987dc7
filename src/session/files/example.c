#include "session/files/example.h"

#include "model/explanation.h"

const PlyPlayer *ply_example_get_player(const PlyScenario *example) {
  return ply_scenario_end(example)->players[ply_scenario_default_seat(example)];
}

/* In lower case, with no accent or ligature, and a space for each hyphen and apostrophe. */
static char *simplify(const char *text) {
  g_autofree char *lower = g_utf8_casefold(text, -1);
  g_autofree char *parts = g_utf8_normalize(lower, -1, G_NORMALIZE_NFKD);
  GString *plain = g_string_new(NULL);
  for (const char *at = parts; at != NULL && *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar letter = g_utf8_get_char(at);
    if (g_unichar_isspace(letter) || g_utf8_strchr("-‐'’", -1, letter) != NULL)
      g_string_append_c(plain, ' ');
    else if (!g_unichar_ismark(letter))
      g_string_append_unichar(plain, letter);
  }
  g_string_replace(plain, "œ", "oe", 0);
  return g_string_free(plain, FALSE);
}

static char *gather_words(const PlyScenario *example) {
  const PlyGame *game = ply_scenario_game(example);
  const PlyAgent *agent = ply_example_get_player(example)->agent;
  g_autofree char *names = g_strjoin(" ", game->name, _(game->label), agent->name, _(agent->label),
                                     example->title, NULL);
  g_autoptr(GString) text = g_string_new(names);
  for (guint i = 0; i < example->notes->len; i++)
    g_string_append_printf(text, " %s", (const char *)example->notes->pdata[i]);
  return simplify(text->str);
}

gboolean ply_example_matches(const PlyScenario *example, const char *query) {
  g_autofree char *plain = simplify(query);
  g_auto(GStrv) words = g_strsplit(plain, " ", -1);
  g_autofree char *text = *words != NULL ? gather_words(example) : NULL;
  for (char **word = words; *word != NULL; word++)
    if (strstr(text, *word) == NULL)
      return FALSE;
  return TRUE;
}

static PlyScene *drop_text(PlyScene *scene) {
  guint kept = 0;
  for (guint i = 0; i < scene->shapes->len; i++) {
    PlyShape shape = *ply_scene_shape(scene, i);
    shape.text = shape.kind == PLY_SHAPE_HEAD && shape.text != NULL ? "" : NULL;
    if (shape.kind != PLY_SHAPE_NUMBER && shape.kind != PLY_SHAPE_TEXT &&
        shape.kind != PLY_SHAPE_BADGE && shape.kind != PLY_SHAPE_HANDLE)
      g_array_index(scene->shapes, PlyShape, kept++) = shape;
  }
  g_array_set_size(scene->shapes, kept);
  return scene;
}

PlyScene *ply_example_sketch(const PlyScenario *example) {
  return drop_text(
      ply_state_describe(ply_scenario_end(example)->state, ply_scenario_default_seat(example)));
}

PlyScene *ply_example_sketch_decision(const PlyScenario *example, GCancellable *cancellable) {
  const PlyMatch *match = ply_scenario_end(example);
  int seat = ply_scenario_default_seat(example);
  if (!ply_state_is_playing(match->state, seat))
    return NULL;
  g_autoptr(PlyExplanation) explanation = ply_explanation_new(match, seat, NULL, cancellable, NULL);
  return explanation != NULL ? drop_text(ply_explanation_describe(explanation, NULL)) : NULL;
}
