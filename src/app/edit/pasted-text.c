#include "app/edit/pasted-text.h"

#include "core/catalog.h"
#include "core/scenario-io.h"
#include "core/text.h"

#define SOURCE "clipboard"

/* Says "line 3: …", counting in the text as it was pasted. */
static void reword(GError *error, int added_lines) {
  if (!g_str_has_prefix(error->message, SOURCE ":"))
    return;
  char *rest = NULL;
  int line = (int)g_ascii_strtoll(error->message + strlen(SOURCE ":"), &rest, 10);
  rest += strspn(rest, ": ");
  char *message = g_strdup_printf(_("line %d: %s"), MAX(line - added_lines, 1), rest);
  g_free(error->message);
  error->message = message;
}

static GPtrArray *read_after(const char *heading, const char *text, GError **error) {
  g_autofree char *whole = g_strconcat(heading, text, NULL);
  GPtrArray *readings = ply_scenario_read_all(whole, strlen(whole), SOURCE, error);
  int added_lines = 0;
  for (const char *at = heading; *at != '\0'; at++)
    added_lines += *at == '\n';
  if (error != NULL && *error != NULL)
    reword(*error, added_lines);
  return readings;
}

static const char *picture_key(const PlyGame *game) {
  const PlyKey *key = game->keys;
  while (key->name != NULL && !(key->flags & PLY_KEY_PICTURE))
    key++;
  return key->name;
}

static GPtrArray *read_as(const PlyGame *game, const char *text, GError **error) {
  gboolean is_picture = strchr(text, ':') == NULL;
  if (is_picture && picture_key(game) == NULL)
    return NULL;
  g_autofree char *heading = is_picture
                                 ? g_strdup_printf("game: %s\n%s:\n", game->name, picture_key(game))
                                 : g_strdup_printf("game: %s\n", game->name);
  return read_after(heading, text, error);
}

static gboolean is_foreign(const char *text) {
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++)
    for (const PlyFormat *const *format = (*game)->formats; format && *format; format++)
      if ((*format)->recognises(text))
        return TRUE;
  return FALSE;
}

/* The reason given is that of the first game that could have read it. */
static GPtrArray *read_as_any(const PlyGame *likely, const char *text, GError **error) {
  g_autoptr(GError) first = NULL;
  GPtrArray *readings = read_as(likely, text, &first);
  for (const PlyGame *const *game = ply_catalog_games(); *game && readings == NULL; game++)
    readings = *game != likely ? read_as(*game, text, first == NULL ? &first : NULL) : NULL;
  if (readings == NULL && first == NULL)
    return read_after("", text, error);
  if (readings == NULL)
    g_propagate_error(error, g_steal_pointer(&first));
  return readings;
}

GPtrArray *ply_pasted_text_read(const char *pasted, const PlyGame *likely, gboolean *is_bare,
                                GError **error) {
  if (!ply_file_check_size(strlen(pasted), _("The clipboard"), error))
    return NULL;
  g_autofree char *text = ply_text_decode(pasted, strlen(pasted), error);
  if (text == NULL)
    return NULL;
  if (text[strspn(text, " \t\n")] == '\0') {
    ply_fail(error, _("The clipboard holds no text. Copy a scenario or a board first."));
    return NULL;
  }
  gboolean names_game =
      g_regex_match_simple("^\\h*game\\h*:", text, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
  gboolean is_others = is_foreign(text);
  *is_bare = is_others || strchr(text, ':') == NULL;
  if (names_game || is_others)
    return read_after("", text, error);
  return read_as_any(likely, text, error);
}
