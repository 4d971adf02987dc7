#include "games/battlesnake/files/values.h"

#include "base/fields.h"
#include "base/text.h"

#define MAX_BYTES ((gsize)PLY_MAX_JSON_FILE_MIB << 20)
/* An object takes nearly a kilobyte once it is parsed, and the least that a real one takes in a
 * file is a cell's. */
#define MAX_OBJECTS (MAX_BYTES / sizeof "{\"x\":1,\"y\":2}")

static int count_bytes(const char *from, const char *to, char byte) {
  int count = 0;
  for (; (from = memchr(from, byte, to - from)) != NULL; from++)
    count++;
  return count;
}

static gsize count_objects(const char *from, const char *to) {
  return (gsize)count_bytes(from, to, '{') + count_bytes(from, to, '[');
}

static gboolean opens_value(const char *at) {
  const char *inside = at + 1 + strspn(at + 1, " \t\n");
  return *at == '{' ? *inside == '"' || *inside == '\'' || *inside == '/' || *inside == '\0'
                    : *inside == '{';
}

/* What lies between the values is a log's own words, or the head of an HTTP request. */
const char *ply_values_find_first(const char *text) {
  while (*(text += strcspn(text, "{[")) != '\0' && !opens_value(text))
    text++;
  return text;
}

/* A brace too many closes an object early, and the rest of it must not pass for such words. */
static gboolean is_broken_off(const char *end) {
  return strchr("\"'}]", end[strspn(end, " \t\n,")]) != NULL && end[strspn(end, " \t\n,")] != '\0';
}

static void clear_value(gpointer value) {
  json_object_put(((PlyJsonValue *)value)->json);
}

static void add_value(GArray *values, json_object *json, int line) {
  gboolean is_list = json_object_is_type(json, json_type_array);
  for (guint i = 0; i < (is_list ? ply_json_count(json) : 1); i++) {
    PlyJsonValue value = {json_object_get(is_list ? ply_json_item(json, i) : json), line};
    g_array_append_val(values, value);
  }
}

static gboolean refuse(json_tokener *tokener, const char *at, const char *source, int line,
                       GError **error) {
  const char *fault = at + json_tokener_get_parse_end(tokener);
  g_autofree char *rest = g_utf8_make_valid(fault, (gssize)MIN(strcspn(fault, "\n"), 200));
  g_autofree char *near = ply_text_excerpt(rest);
  line += count_bytes(at, fault, '\n');
  if (json_tokener_get_error(tokener) == json_tokener_continue)
    return ply_fail_at(error, source, line,
                       _("the file is cut short: it ends in the middle of its JSON"));
  if (json_tokener_get_error(tokener) == json_tokener_error_depth)
    return ply_fail_at(error, source, line, _("It is nested more than %d deep."),
                       PLY_MAX_JSON_DEPTH);
  return ply_fail_at(error, source, line, _("this is not valid JSON, near “%s”"), near);
}

/* json-c's lenient mode takes what people type: comments, single quotes and a last comma. */
GArray *ply_values_read(const char *text, const char *source, int *cut_line, GError **error) {
  const char *end = text + strlen(text), *counted = text;
  *cut_line = 0;
  if ((gsize)(end - text) > MAX_BYTES || count_objects(text, end) > MAX_OBJECTS) {
    ply_fail_at(error, source, 1, _("this file is too large: the limit is %d MiB of JSON"),
                PLY_MAX_JSON_FILE_MIB);
    return NULL;
  }
  g_autoptr(GArray) values = ply_array_new(sizeof(PlyJsonValue), clear_value);
  g_autoptr(json_tokener) tokener = json_tokener_new_ex(PLY_MAX_JSON_DEPTH);
  int line = 1;
  for (const char *at = text; *(at = ply_values_find_first(at)) != '\0';) {
    line += count_bytes(counted, at, '\n');
    counted = at;
    g_autoptr(json_object) json = json_tokener_parse_ex(tokener, at, (int)(end - at));
    if (json_tokener_get_error(tokener) == json_tokener_continue && values->len > 0) {
      *cut_line = line;
      break;
    }
    if (json_tokener_get_error(tokener) != json_tokener_success ||
        is_broken_off(at + json_tokener_get_parse_end(tokener))) {
      refuse(tokener, at, source, line, error);
      return NULL;
    }
    add_value(values, json, line);
    at += json_tokener_get_parse_end(tokener);
  }
  return g_steal_pointer(&values);
}
