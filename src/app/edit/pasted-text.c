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

/* `added_lines` stand before what was pasted. */
static GPtrArray *read_whole(const char *text, int added_lines, GError **error) {
  GPtrArray *readings = ply_scenario_read_all(text, strlen(text), SOURCE, error);
  if (error != NULL && *error != NULL)
    reword(*error, added_lines);
  return readings;
}

/* Comments aside. */
static gboolean has_keys(const char *text) {
  return g_regex_match_simple("^(?!\\h*//).*:", text, G_REGEX_MULTILINE, 0);
}

static gboolean starts_with_picture(const char *text) {
  for (const char *at = text; *at != '\0'; at += strspn(at, "\n")) {
    g_autofree char *line = g_strndup(at, strcspn(at, "\n"));
    g_autofree char *folded = ply_text_fold(line);
    at += strlen(line);
    if (*folded != '\0' && !g_str_has_prefix(folded, "//"))
      return strchr(folded, ':') == NULL && !g_str_has_prefix(folded, "plyglass");
  }
  return FALSE;
}

static const char *picture_key(const PlyGame *game) {
  const PlyKey *key = game->keys;
  while (key->name != NULL && !(key->flags & PLY_KEY_PICTURE))
    key++;
  return key->name;
}

static GPtrArray *read_as(const PlyGame *game, const char *text, GError **error) {
  gboolean is_picture = starts_with_picture(text);
  if (is_picture && picture_key(game) == NULL)
    return NULL;
  g_autofree char *whole =
      g_strdup_printf("%s%s%s\ngame: %s\n", is_picture ? picture_key(game) : "",
                      is_picture ? ":\n" : "", text, game->name);
  return read_whole(whole, is_picture ? 1 : 0, error);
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
    return read_whole(text, 0, error);
  if (readings == NULL)
    g_propagate_error(error, g_steal_pointer(&first));
  return readings;
}

GPtrArray *ply_pasted_text_read(const char *pasted, const PlyGame *likely, gboolean *is_bare,
                                GError **error) {
  if (!ply_file_check_size(strlen(pasted), _("The clipboard"), error))
    return NULL;
  g_autofree char *text = ply_text_decode(pasted, strlen(pasted), SOURCE, NULL, error);
  if (text == NULL)
    return NULL;
  if (text[strspn(text, " \t\n")] == '\0') {
    ply_fail(error, _("The clipboard holds no text. Copy a scenario or a board first."));
    return NULL;
  }
  gboolean names_game =
      g_regex_match_simple("^\\h*game\\h*:", text, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
  gboolean is_others = is_foreign(text);
  *is_bare = is_others || !has_keys(text);
  if (names_game || is_others)
    return read_whole(text, 0, error);
  return read_as_any(likely, text, error);
}
