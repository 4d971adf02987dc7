/* Tells the kinds of file apart, by the members of their values. */
#include "games/battlesnake/files/files.h"

#include "games/battlesnake/files/address.h"
#include "games/battlesnake/files/import.h"

static gboolean read_next(PlyImport *import, GError **error) {
  json_object *value = import->at->json;
  import->line = import->at->line;
  if (ply_is_wrapped_test(value) || ply_api_has(value, "tests"))
    return ply_import_tests(import, error);
  if (ply_api_has(value, "board"))
    return ply_import_log(import, error);
  if (ply_api_has(value, "ruleset") && !ply_api_has(value, "width"))
    return ply_import_output(import, error);
  if (ply_api_has(ply_json_item(ply_api_member(value, "snakes"), 0), "coords"))
    return ply_fail(error, _("This is the API of 2017, in which y points down. Only the API of "
                             "2020 and later can be read."));
  return ply_import_frames(import, error);
}

static gboolean read_all(PlyImport *import, GError **error) {
  while (import->at < import->end)
    if (!read_next(import, error))
      return FALSE;
  import->line = MAX(import->cut_line, 1);
  if (import->cut_line > 0)
    return ply_fail(error, _("the file is cut short: it ends in the middle of its JSON"));
  return import->translations->len > 0 || ply_fail(error, _("Its list of tests is empty."));
}

static gboolean translate(const char *text, const char *source, GArray *translations,
                          GError **error) {
  PlyImport import = {.translations = translations};
  g_autoptr(GArray) values = ply_values_read(text, source, &import.cut_line, error);
  if (values == NULL)
    return FALSE;
  ply_import_tidy_log(values);
  import.at = (const PlyJsonValue *)values->data;
  import.end = values->len > 0 ? import.at + values->len : import.at;
  if (read_all(&import, error))
    return TRUE;
  g_prefix_error(error, "%s:%d: ", source, import.line);
  return FALSE;
}

static gboolean matches(const char *pattern, const char *text) {
  return g_regex_match_simple(pattern, text, G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

/* A scenario may quote a request, in a note or in a bot's log. */
static gboolean recognises(const char *text) {
  const char *first = ply_values_find_first(text);
  return *first != '\0' && !matches("^[^\\w\\n]*+game\\h*:\\h*[a-z]+\\b", text) &&
         matches("[\"']((snakes|ruleset|frames)[\"']\\s*:|(board|game)[\"']\\s*:\\s*\\{)", first);
}

static char *write_request(const PlyState *state, int seat, GError **error) {
  g_autoptr(GString) line = g_string_new(NULL);
  if (ply_battle_of(state)->snakes[seat].length == 0)
    return ply_fail_null(error, _("snake %d is not on the board; choose another"), seat + 1);
  ply_api_protocol.web->write(state, seat, &(PlyWebTerms){"plyglass", PLY_API_TIMEOUT_MS}, line);
  g_autoptr(json_object) request = ply_json_parse(line->str, line->len, error);
  return request != NULL ? ply_format_json(request) : NULL;
}

const PlyFormat ply_battle_format = {
    .name = "battlesnake",
    .label = N_("Battlesnake request"),
    .recognises = recognises,
    .write = write_request,
    .translate = translate,
    .suffix = ".json",
    .site = &ply_battle_web_source,
};
