#include "bots/json.h"

#include "core/text.h"

#include <math.h>

/* json-glib recurses without limit, aborts on half a surrogate pair, wraps large integers round and
 * reads some JavaScript. So it is only given text that this strict pass has copied. */
typedef struct {
  const char *at;
  GString *copy;
  guint n_values;
  gboolean is_too_large;
} Vetting;

#define DIGITS "0123456789"

static gboolean take(Vetting *vetting, const char *word) {
  vetting->at += strspn(vetting->at, " \t\r\n");
  if (!g_str_has_prefix(vetting->at, word))
    return FALSE;
  g_string_append(vetting->copy, word);
  vetting->at += strlen(word);
  return TRUE;
}

/* The code unit of a \uXXXX, or -1. */
static int read_escape(const char *at) {
  if (at[0] != '\\' || at[1] != 'u')
    return -1;
  int unit = 0;
  for (int i = 2; i < 6; i++) {
    if (!g_ascii_isxdigit(at[i]))
      return -1;
    unit = unit * 16 + g_ascii_xdigit_value(at[i]);
  }
  return unit;
}

static gboolean vet_escape(Vetting *vetting) {
  if (vetting->at[1] && strchr("\"\\/bfnrt", vetting->at[1])) {
    g_string_append_len(vetting->copy, vetting->at, 2);
    vetting->at += 2;
    return TRUE;
  }
  int unit = read_escape(vetting->at);
  if (unit < 0)
    return FALSE;
  gboolean is_pair =
      unit >> 10 == 0xD800 >> 10 && read_escape(vetting->at + 6) / 1024 == 0xDC00 >> 10;
  int length = is_pair ? 12 : 6;
  if (is_pair || (unit != 0 && g_unichar_validate((gunichar)unit)))
    g_string_append_len(vetting->copy, vetting->at, length);
  else
    g_string_append(vetting->copy, "\\uFFFD");
  vetting->at += length;
  return TRUE;
}

static gboolean vet_string(Vetting *vetting) {
  if (!take(vetting, "\""))
    return FALSE;
  while (*vetting->at != '"') {
    if ((guchar)*vetting->at < ' ')
      return FALSE;
    if (*vetting->at != '\\')
      g_string_append_c(vetting->copy, *vetting->at++);
    else if (!vet_escape(vetting))
      return FALSE;
  }
  return take(vetting, "\"");
}

static gboolean skip_digits(const char **at) {
  const char *start = *at;
  *at += strspn(start, DIGITS);
  return *at > start;
}

static gboolean vet_number(Vetting *vetting) {
  const char *start = vetting->at, *end = start + (*start == '-');
  if ((end[0] == '0' && g_ascii_isdigit(end[1])) || !skip_digits(&end))
    return FALSE;
  const char *whole_end = end;
  if (*end == '.' && (end++, !skip_digits(&end)))
    return FALSE;
  if (g_ascii_tolower(*end) == 'e' &&
      (end += 1 + (end[1] == '+' || end[1] == '-'), !skip_digits(&end)))
    return FALSE;
  g_string_append_len(vetting->copy, start, whole_end - start);
  if (*whole_end != '.' && (end > whole_end || end - start > 18))
    g_string_append(vetting->copy, ".0");
  g_string_append_len(vetting->copy, whole_end, end - whole_end);
  vetting->at = end;
  return TRUE;
}

static gboolean vet_value(Vetting *vetting, int depth) { // NOLINT(misc-no-recursion): bounded
  vetting->is_too_large = depth > PLY_MAX_JSON_DEPTH || ++vetting->n_values > PLY_MAX_JSON_VALUES;
  if (vetting->is_too_large)
    return FALSE;
  gboolean is_object = take(vetting, "{");
  if (!is_object && !take(vetting, "[")) {
    if (*vetting->at == '"')
      return vet_string(vetting);
    return vet_number(vetting) || take(vetting, "true") || take(vetting, "false") ||
           take(vetting, "null");
  }
  const char *closer = is_object ? "}" : "]";
  if (take(vetting, closer))
    return TRUE;
  do {
    if (is_object && !(vet_string(vetting) && take(vetting, ":")))
      return FALSE;
    if (!vet_value(vetting, depth + 1))
      return FALSE;
  } while (take(vetting, ","));
  return take(vetting, closer);
}

static gboolean fail_vetting(const Vetting *vetting, const char *text, GError **error) {
  if (vetting->is_too_large)
    return ply_fail(error, _("It is past the limit of %d values, nested %d deep. Send less."),
                    PLY_MAX_JSON_VALUES, PLY_MAX_JSON_DEPTH);
  if (!*vetting->at)
    return ply_fail(error, _("It is not valid JSON: the line ends too soon. Write the whole object "
                             "on one line."));
  g_autofree char *near = ply_text_excerpt(vetting->at);
  const char *word = vetting->at + (*vetting->at == '-');
  if (g_ascii_strncasecmp(word, "nan", 3) == 0 || g_ascii_strncasecmp(word, "inf", 3) == 0)
    return ply_fail(error, _("It is not valid JSON at “%s”. Send a finite number, or null."), near);
  return ply_fail(error,
                  _("It is not valid JSON at column %d, “%s”. Write it with a JSON library."),
                  (int)g_utf8_pointer_to_offset(text, vetting->at) + 1, near);
}

JsonNode *ply_json_parse(const char *bytes, gsize length, GError **error) {
  const char *invalid;
  if (!g_utf8_validate_len(bytes, length, &invalid)) {
    ply_fail(error, _("It is not valid UTF-8 at byte %d. Write UTF-8, or \\u escapes."),
             (int)(invalid - bytes) + 1);
    return NULL;
  }
  g_autofree char *text = g_strndup(bytes, length);
  g_autoptr(GString) copy = g_string_sized_new(length);
  Vetting vetting = {.at = text, .copy = copy};
  if (*text != '{' || !vet_value(&vetting, 1) || (take(&vetting, "") && *vetting.at)) {
    fail_vetting(&vetting, text, error);
    return NULL;
  }
  g_autoptr(JsonParser) parser = json_parser_new();
  if (!json_parser_load_from_data(parser, copy->str, (gssize)copy->len, error))
    return NULL;
  return json_node_ref(json_parser_get_root(parser));
}

void ply_json_write_string(GString *json, const char *text) {
  g_string_append_c(json, '"');
  for (; *text; text++) {
    if (*text == '\n')
      g_string_append(json, "\\n");
    else if ((guchar)*text < ' ')
      g_string_append_printf(json, "\\u%04x", *text);
    else if (*text == '"' || *text == '\\')
      g_string_append_c(g_string_append_c(json, '\\'), *text);
    else
      g_string_append_c(json, *text);
  }
  g_string_append_c(json, '"');
}

void ply_json_write_number(GString *json, double number) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  g_string_append(json, isfinite(number) ? g_ascii_formatd(digits, sizeof digits, "%.9g", number)
                                         : "null");
}

JsonNode *ply_json_member(JsonObject *object, const char *name) {
  JsonNode *node = json_object_get_member(object, name);
  return node && !JSON_NODE_HOLDS_NULL(node) ? node : NULL;
}

gboolean ply_json_is_text(JsonNode *node) {
  return node && json_node_get_value_type(node) == G_TYPE_STRING;
}

gboolean ply_json_is_true(JsonNode *node) {
  return node && JSON_NODE_HOLDS_VALUE(node) && json_node_get_boolean(node);
}

gboolean ply_json_to_text(JsonNode *node, const char *name, const char **text, GError **error) {
  if (!node)
    return TRUE;
  if (!ply_json_is_text(node))
    return ply_fail(error, _("“%s” must be a string."), name);
  *text = json_node_get_string(node);
  return TRUE;
}

gboolean ply_json_to_number(JsonNode *node, const char *name, double *number, GError **error) {
  if (!node)
    return TRUE;
  if (!JSON_NODE_HOLDS_VALUE(node) || ply_json_is_text(node) ||
      !isfinite(json_node_get_double(node)))
    return ply_fail(error, _("“%s” must be a finite number."), name);
  *number = json_node_get_double(node);
  return TRUE;
}

gboolean ply_json_to_int(JsonNode *node, const char *name, int min, int max, int *number,
                         GError **error) {
  double value = 0;
  if (!node)
    return TRUE;
  if (!ply_json_to_number(node, name, &value, NULL) || value != floor(value) || value < min ||
      value > max)
    return ply_fail(error, _("“%s” must be a whole number from %d to %d."), name, min, max);
  *number = (int)value;
  return TRUE;
}

gboolean ply_json_to_list(JsonNode *node, const char *name, JsonArray **list, GError **error) {
  if (!node)
    return TRUE;
  if (!JSON_NODE_HOLDS_ARRAY(node))
    return ply_fail(error, _("“%s” must be a list, in square brackets."), name);
  *list = json_node_get_array(node);
  return TRUE;
}

gboolean ply_json_to_object(JsonNode *node, const char *name, JsonObject **object, GError **error) {
  if (!node)
    return TRUE;
  if (!JSON_NODE_HOLDS_OBJECT(node))
    return ply_fail(error, _("“%s” must be an object, in braces."), name);
  *object = json_node_get_object(node);
  return TRUE;
}

gboolean ply_json_blame(const char *list, guint index, GError **error) {
  g_prefix_error(error, "%s[%u]: ", list, index);
  return FALSE;
}
