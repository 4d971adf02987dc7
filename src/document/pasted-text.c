#include "document/pasted-text.h"

#include "base/text.h"
#include "document/format/scenario-io.h"
#include "document/format/wrapping.h"
#include "model/catalog.h"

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

/* Whether any line but a comment has a colon. */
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

static gboolean has_key(const char *text, const char *key) {
  g_autofree char *pattern = g_strdup_printf("^\\h*%s[\\h\\d]*:", key);
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_MULTILINE, 0);
}

/* Any other text, such as a comment or a title alone, would be read as the standard start. */
static gboolean gives_position(const PlyGame *game, const char *text) {
  if (starts_with_picture(text) || has_key(text, "size") || has_key(text, "moves"))
    return TRUE;
  if (picture_key(game) != NULL)
    return has_key(text, picture_key(game));
  for (const PlyKey *key = game->keys; key->name != NULL; key++)
    if (has_key(text, key->name))
      return TRUE;
  return FALSE;
}

static GPtrArray *read_as(const PlyGame *game, const char *text, GError **error) {
  gboolean is_picture = starts_with_picture(text);
  if ((is_picture && picture_key(game) == NULL) || !gives_position(game, text))
    return NULL;
  g_autofree char *whole =
      g_strdup_printf("%s%s%s\ngame: %s\n", is_picture ? picture_key(game) : "",
                      is_picture ? ":\n" : "", text, game->name);
  return read_whole(whole, is_picture ? 1 : 0, error);
}

/* The reason given is that of the first game that could have read it. */
static GPtrArray *read_as_any(const PlyGame *likely, const char *text, GError **error) {
  g_autoptr(GError) first = NULL;
  GPtrArray *readings = read_as(likely, text, &first);
  for (const PlyGame *const *game = ply_catalog_games(); *game && readings == NULL; game++)
    if (*game != likely && (!(*game)->telling_marks || strpbrk(text, (*game)->telling_marks)))
      readings = read_as(*game, text, first == NULL ? &first : NULL);
  if (readings == NULL && first == NULL)
    ply_fail(error, _("The clipboard holds no position. Copy a scenario or a board first."));
  else if (readings == NULL)
    g_propagate_error(error, g_steal_pointer(&first));
  return readings;
}

/* A # and a space before each row may be a wall or a comment marker. This gives the text without
 * them, unless they are clearly the left side of a frame of walls. */
static char *uncomment_if_in_doubt(const char *text) {
  if (g_regex_match_simple("^\\h*+(?!#\\h|$)", text, G_REGEX_MULTILINE, 0))
    return NULL;
  gboolean has_right_wall = !g_regex_match_simple("[^#\\s]\\h*$", text, G_REGEX_MULTILINE, 0);
  gboolean has_one_left_wall =
      g_regex_match_simple("^\\h*#\\h+[^#\\s]", text, G_REGEX_MULTILINE, 0);
  gboolean has_top_wall = g_regex_match_simple("\\A\\s*(#\\h*)+\\n", text, 0, 0);
  return has_right_wall && has_one_left_wall && has_top_wall ? NULL : ply_wrapping_remove(text);
}

static GPtrArray *read_without_game(const PlyGame *likely, const char *text, GError **error) {
  GPtrArray *readings = read_as_any(likely, text, error);
  g_autofree char *inside = readings != NULL ? uncomment_if_in_doubt(text) : NULL;
  GPtrArray *others = inside != NULL ? read_as_any(likely, inside, NULL) : NULL;
  if (others != NULL)
    g_ptr_array_extend_and_steal(readings, others);
  return readings;
}

typedef struct {
  const PlyGame *likely;
  gboolean *is_bare;
} PasteOptions;

static GPtrArray *read_text(const char *text, gconstpointer data, GError **error) {
  const PasteOptions *options = data;
  const PlyFormat *format = ply_format_recognise(text);
  *options->is_bare = format != NULL ? format->translate == NULL : !has_keys(text);
  if (format != NULL || has_key(text, "game"))
    return read_whole(text, 0, error);
  return read_without_game(options->likely, text, error);
}

GPtrArray *ply_pasted_text_read(const char *pasted, const PlyGame *likely, gboolean *is_bare,
                                GError **error) {
  if (!ply_file_check_size(strlen(pasted), _("The clipboard"), error))
    return NULL;
  g_autofree char *text = ply_text_decode(pasted, strlen(pasted), SOURCE, NULL, error);
  if (text == NULL)
    return NULL;
  if (text[strspn(text, " \t\n")] == '\0')
    return ply_fail_null(error,
                         _("The clipboard holds no text. Copy a scenario or a board first."));
  return ply_wrapping_read(text, read_text, &(PasteOptions){likely, is_bare}, error);
}
