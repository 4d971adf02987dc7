#include "teach/web/share.h"

gboolean ply_web_share_game(const PlyScenario *scenario, const PlyWebReplay *replay,
                            const PlyTheme *theme, const char *path, GCancellable *cancellable,
                            GError **error) {
  const char *title = scenario->title ? scenario->title : _(ply_scenario_game(scenario)->label);
  g_autoptr(PlyWebPage) page = ply_web_page_new(title, theme);
  g_autoptr(GString) notes = g_string_new(NULL);
  ply_web_page_add_heading(page, 1, title);
  for (guint i = 0; i < scenario->notes->len; i++)
    g_string_append_printf(notes, "%s%s", i > 0 ? "\n" : "", (char *)scenario->notes->pdata[i]);
  /* They often say what happens. */
  if (notes->len > 0 && !replay->is_predicting)
    ply_html_put(ply_web_page_body(page), "<p class=\"note muted\">%s</p>\n", notes->str);
  return ply_web_page_add_replay(page, replay, cancellable, error) &&
         ply_web_page_save(page, path, error);
}

gboolean ply_web_share_lesson(const PlyLesson *lesson, guint most_steps, const PlyTheme *theme,
                              const char *path, PlyProgress progress, GCancellable *cancellable,
                              GError **error) {
  g_autoptr(PlyWebPage) page = ply_web_page_new(lesson->title, theme);
  return ply_web_page_add_lesson(page, lesson, most_steps, progress, cancellable, error) &&
         ply_web_page_save(page, path, error);
}

gboolean ply_web_advise(GError **error, const char *advice) {
  if (error == NULL || !g_error_matches(*error, PLY_ERROR, PLY_ERROR_LIMIT))
    return FALSE;
  g_autofree char *cause = (*error)->message;
  (*error)->message = g_strconcat(cause, ". ", advice, NULL);
  return FALSE;
}

gboolean ply_web_page_is_named(const char *name) {
  g_autofree char *lower = g_ascii_strdown(name, -1);
  return g_str_has_suffix(lower, ".html") || g_str_has_suffix(lower, ".htm");
}
