#include "games/battlesnake/files/address.h"

#include "games/battlesnake/files/record.h"
#include "games/battlesnake/files/values.h"

#define SITE "play.battlesnake.com"
#define SITE_ENGINE "https://engine.battlesnake.com"
#define ID "([A-Za-z0-9_-]+)"

#define PAGE_FRAMES 100
#define MAX_BYTES ((gsize)PLY_MAX_JSON_FILE_MIB << 20)

/* Where the game is. */

/* The first group of `pattern`, or NULL. */
static char *find(const char *pattern, const char *text) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOLLAR_ENDONLY, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return text != NULL && g_regex_match(regex, text, 0, &match) ? g_match_info_fetch(match, 1)
                                                               : NULL;
}

/* The viewer is told its game, and perhaps its engine, which it also takes as a websocket's. */
static char *locate_from_viewer(const char *query) {
  g_autofree char *id = find("(?:^|&)game=" ID "(?:&|$)", query);
  g_autofree char *escaped = find("(?:^|&)engine=([^&]+)", query);
  g_autofree char *engine = escaped != NULL ? g_uri_unescape_string(escaped, NULL) : NULL;
  g_autofree char *rest = find("^(?:http|ws)(s?://[!-~]+?)/*$", escaped ? engine : SITE_ENGINE);
  return id != NULL && rest != NULL ? g_strconcat("http", rest, "/games/", id, NULL) : NULL;
}

/* ENGINE/games/ID, or NULL. */
static char *locate(GUri *address) {
  const char *scheme = g_uri_get_scheme(address), *host = g_uri_get_host(address);
  const char *path = g_uri_get_path(address);
  int port = g_uri_get_port(address), usual = g_str_equal(scheme, "https") ? 443 : 80;
  g_autofree char *id = find("^/g(?:ame)?/" ID "/?$", path);
  g_autofree char *own = find("^(.*/games/" ID ")(?:/frames|/events)?/?$", path);
  if (id != NULL && g_ascii_strcasecmp(host, SITE) == 0)
    return g_strconcat(SITE_ENGINE "/games/", id, NULL);
  if (own != NULL)
    return g_uri_join(G_URI_FLAGS_ENCODED, scheme, NULL, host, port == usual ? -1 : port, own, NULL,
                      NULL);
  return locate_from_viewer(g_uri_get_query(address));
}

static gboolean recognises(GUri *address) {
  g_autofree char *url = locate(address);
  return url != NULL;
}

/* Its text. */

typedef struct {
  PlyGetFunc get;
  gpointer data;
  const char *url; /* of the game */
  GString *text;
  int n_frames;
} Download;

static gboolean refuse_length(const Download *download, GError **error) {
  return ply_fail_as(error, PLY_ERROR_LIMIT,
                     _("The game at %s goes on past the limit, which is %d turns and %d MiB."),
                     download->url, PLY_MAX_RECORDED_TURNS, PLY_MAX_JSON_FILE_MIB);
}

/* PlyJsonValue: one at least. */
static GArray *get_values(const Download *download, const char *url, GError **error) {
  g_autofree char *text = download->get(url, download->data, error);
  if (text == NULL || (strlen(text) > MAX_BYTES && !refuse_length(download, error)))
    return NULL;
  int cut_line = 0;
  g_autoptr(GArray) values = ply_values_read(text, url, &cut_line, NULL);
  if (values == NULL || values->len == 0)
    return ply_fail_null(error, _("The answer from %s is not the JSON of a Battlesnake engine."),
                         url);
  return g_steal_pointer(&values);
}

static json_object *get_object(const Download *download, const char *url, GError **error) {
  g_autoptr(GArray) values = get_values(download, url, error);
  return values != NULL ? json_object_get(g_array_index(values, PlyJsonValue, 0).json) : NULL;
}

static gboolean add_game(Download *download, GError **error) {
  g_autoptr(json_object) answer = get_object(download, download->url, error);
  json_object *game = ply_api_member(answer, "Game");
  if (!json_object_is_type(game, json_type_object))
    return answer != NULL &&
           ply_fail(error, _("The answer from %s has no “%s”."), download->url, "Game");
  g_string_append_printf(download->text, "{\"Game\":%s,\"Frames\":[", ply_json_line(game));
  return TRUE;
}

static gboolean add_frame(Download *download, json_object *frame, GError **error) {
  g_string_append(download->text, download->n_frames++ > 0 ? ",\n" : "\n");
  g_string_append(download->text, ply_json_line(frame));
  return (download->n_frames <= PLY_MAX_RECORDED_TURNS + 1 && download->text->len < MAX_BYTES) ||
         refuse_length(download, error);
}

/* A page with no frames may have null for them, but it still has a count. */
static gboolean add_page(Download *download, GError **error) {
  g_autofree char *url = g_strdup_printf("%s/frames?offset=%d&limit=%d", download->url,
                                         download->n_frames, PAGE_FRAMES);
  g_autoptr(json_object) page = get_object(download, url, error);
  json_object *frames = ply_api_member(page, "frames");
  if (!json_object_is_type(frames, json_type_array) && ply_api_member(page, "count") == NULL)
    return page != NULL && ply_fail(error, _("The answer from %s has no “%s”."), url, "frames");
  for (guint i = 0; i < ply_json_count(frames); i++)
    if (!add_frame(download, ply_json_item(frames, i), error))
      return FALSE;
  return TRUE;
}

/* A short page is the last. */
static gboolean add_pages(Download *download, GError **error) {
  int before = 0;
  do {
    before = download->n_frames;
    if (!add_page(download, error))
      return FALSE;
  } while (download->n_frames - before >= PAGE_FRAMES);
  return TRUE;
}

static gboolean add_events(Download *download, GError **error) {
  g_autofree char *url = g_strconcat("ws", download->url + strlen("http"), "/events", NULL);
  g_autoptr(GArray) events = get_values(download, url, error);
  for (guint i = 0; events != NULL && i < events->len; i++) {
    json_object *event = g_array_index(events, PlyJsonValue, i).json;
    if (g_strcmp0(ply_json_text(ply_api_member(event, "Type")), "frame") == 0 &&
        !add_frame(download, ply_api_member(event, "Data"), error))
      return FALSE;
  }
  return events != NULL;
}

/* The official command line has no pages, only a websocket. */
static gboolean add_frames(Download *download, GError **error) {
  g_autoptr(GError) cause = NULL;
  if (add_pages(download, &cause))
    return TRUE;
  if (download->n_frames == 0 && g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    return add_events(download, error);
  return ply_fail_with(error, g_steal_pointer(&cause));
}

static char *download_game(GUri *address, PlyGetFunc get, gpointer data, GError **error) {
  g_autofree char *url = locate(address);
  g_autoptr(GString) text = g_string_new(NULL);
  Download download = {get, data, url, text};
  if (!add_game(&download, error) || !add_frames(&download, error))
    return NULL;
  if (download.n_frames == 0)
    return ply_fail_null(error, _("The game at %s has no turn yet."), url);
  return g_string_free(g_string_append(g_steal_pointer(&text), "]}\n"), FALSE);
}

const PlyWebSource ply_battle_web_source = {"https://" SITE "/game/ID", recognises, download_game};
