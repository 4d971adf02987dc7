#include "base/fields.h"

#include "base/text.h"

gboolean ply_fail_at(GError **error, const char *source, int line, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *message = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  return ply_fail(error, "%s:%d: %s", source, line, message);
}

gboolean ply_field_locate(const PlyField *field, GError **error) {
  g_prefix_error(error, "%s:%d: ", field->source, field->line);
  return FALSE;
}

static void clear_row(gpointer row) {
  g_free(((PlyRow *)row)->text);
}

static void clear_field(gpointer data) {
  PlyField *field = data;
  g_free(field->key);
  g_free(field->value);
  g_free(field->comments);
  g_clear_pointer(&field->rows, g_array_unref);
}

void ply_field_list_free(PlyFieldList *sheet) {
  g_array_unref(sheet->fields);
  g_string_free(sheet->final_comments, TRUE);
  g_free(sheet->source);
  g_free(sheet);
}

/* Cuts the player's number off the end of the key. */
static gboolean split_seat(PlyField *field, GError **error) {
  char *digits = field->key + strlen(field->key);
  while (digits > field->key && g_ascii_isdigit(digits[-1]))
    digits--;
  if (*digits == '\0' || digits == field->key)
    return TRUE;
  if (!ply_text_to_int(digits, 1, PLY_MAX_PLAYERS, &field->seat, NULL))
    return ply_field_fail(field, error, _("players are numbered from 1 to %d"), PLY_MAX_PLAYERS);
  field->seat--;
  *digits = '\0';
  g_strchomp(field->key);
  return TRUE;
}

static gboolean add_field(PlyFieldList *sheet, char *text, char *colon, int line, GError **error) {
  *colon = '\0';
  /* Folded text has room to spare, which a million keys cannot afford. */
  g_autofree char *key = ply_text_fold(text);
  PlyField field = {sheet->source, line, g_strdup(key), PLY_NO_SEAT, ply_text_trim(colon + 1)};
  if (sheet->final_comments->len > 0)
    field.comments = g_strdup(sheet->final_comments->str);
  g_string_truncate(sheet->final_comments, 0);
  gboolean is_valid = split_seat(&field, error);
  g_array_append_val(sheet->fields, field);
  return is_valid;
}

static gboolean refuse_stray(const char *source, int line, const char *text, GError **error) {
  g_autofree char *excerpt = ply_text_excerpt(text);
  return ply_fail_at(error, source, line,
                     _("cannot read “%s”; write “key: value”, or start a comment with //"),
                     excerpt);
}

/* Only the version may stand before the first key. */
static gboolean read_version(const PlyFieldList *sheet, const char *text, int line,
                             GError **error) {
  g_autofree char *folded = ply_text_fold(text);
  int version = 0;
  if (!g_str_has_prefix(folded, "plyglass"))
    return refuse_stray(sheet->source, line, text, error);
  if (!ply_text_to_int(folded + strlen("plyglass"), 1, G_MAXINT, &version, NULL))
    return ply_fail_at(error, sheet->source, line, _("the first line should be “plyglass %d”"), 1);
  if (version > PLY_FORMAT_VERSION)
    return ply_fail_at(error, sheet->source, line,
                       _("this file has format %d, and this Plyglass reads up to format %d; "
                         "open it with a newer Plyglass"),
                       version, PLY_FORMAT_VERSION);
  return TRUE;
}

static void add_row(PlyFieldList *sheet, const char *text, int line) {
  PlyField *field = &g_array_index(sheet->fields, PlyField, sheet->fields->len - 1);
  if (field->rows == NULL)
    field->rows = ply_array_new(sizeof(PlyRow), clear_row);
  PlyRow row = {g_strdup(text), line};
  g_array_append_val(field->rows, row);
}

static gboolean add_line(PlyFieldList *sheet, char *text, int line, GError **error) {
  char *colon = strchr(text, ':');
  if (g_str_has_prefix(text, "//"))
    g_string_append_c(g_string_append(sheet->final_comments, text), '\n');
  else if (colon != NULL)
    return add_field(sheet, text, colon, line, error);
  else if (sheet->fields->len == 0)
    return read_version(sheet, text, line, error);
  else
    add_row(sheet, text, line);
  return TRUE;
}

PlyFieldList *ply_field_list_parse(const char *text, const char *source, GError **error) {
  g_autoptr(PlyFieldList) sheet = g_new(PlyFieldList, 1);
  *sheet = (PlyFieldList){g_strdup(source), ply_array_new(sizeof(PlyField), clear_field),
                          g_string_new(NULL)};
  guint kept = 0;
  for (int line = 1; *text != '\0'; line++) {
    const char *start = text + strspn(text, " \t");
    gsize length = strcspn(start, "\n");
    text = start + length + (start[length] != '\0');
    if (length == 0)
      continue;
    if (++kept > PLY_MAX_FILE_LINES) {
      ply_fail_at(error, source, line, _("too many lines; the limit is %d"), PLY_MAX_FILE_LINES);
      return NULL;
    }
    g_autofree char *whole = g_strndup(start, length);
    g_autofree char *trimmed = ply_text_trim(whole);
    if (*trimmed != '\0' && !add_line(sheet, trimmed, line, error))
      return NULL;
  }
  return g_steal_pointer(&sheet);
}

static const PlyKey *find_key(const PlyKey *const *tables, const char *name) {
  for (; *tables != NULL; tables++)
    for (const PlyKey *key = *tables; key->name != NULL; key++)
      if (g_str_equal(key->name, name))
        return key;
  return NULL;
}

static gboolean refuse_key(const PlyField *field, const PlyKey *const *tables, GError **error) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(16, NULL, TRUE);
  for (; *tables != NULL; tables++)
    for (const PlyKey *key = *tables; key->name != NULL; key++)
      g_ptr_array_add(names, (gpointer)key->name);
  ply_fail_unknown(error, _("there is no key “%s” here"), field->key,
                   (const char *const *)names->pdata);
  return ply_field_locate(field, error);
}

static gboolean validate_field(PlyFields fields, const PlyField *field, const PlyKey *key,
                               GError **error) {
  if (field->seat != PLY_NO_SEAT && !(key->flags & PLY_KEY_SEATED))
    return ply_field_fail(field, error, _("“%s” takes no player’s number; remove it"), key->name);
  if (field->rows != NULL && !(key->flags & PLY_KEY_PICTURE)) {
    const PlyRow *row = &g_array_index(field->rows, PlyRow, 0);
    return refuse_stray(field->source, row->line, row->text, error);
  }
  if (key->flags & PLY_KEY_REPEATS)
    return TRUE;
  const PlyField *first = ply_fields_find_seat(fields, field->key, ply_field_seat(field));
  if (first != field)
    return ply_field_fail(field, error, _("“%s” is already given on line %d; keep one of the two"),
                          key->name, first->line);
  return TRUE;
}

gboolean ply_fields_validate(PlyFields fields, const PlyKey *const *tables, GError **error) {
  for (guint i = 0; i < fields.count; i++) {
    const PlyField *field = &fields.items[i];
    const PlyKey *key = find_key(tables, field->key);
    if (key == NULL)
      return refuse_key(field, tables, error);
    if (!validate_field(fields, field, key, error))
      return FALSE;
  }
  return TRUE;
}

const PlyField *ply_fields_find(PlyFields fields, const char *key) {
  return ply_fields_find_seat(fields, key, PLY_NO_SEAT);
}

const PlyField *ply_fields_find_seat(PlyFields fields, const char *key, int seat) {
  for (guint i = 0; i < fields.count; i++) {
    const PlyField *field = &fields.items[i];
    if (g_str_equal(field->key, key) && (seat == PLY_NO_SEAT || ply_field_seat(field) == seat))
      return field;
  }
  return NULL;
}

gboolean ply_field_to_int(const PlyField *field, int min, int max, int *value, GError **error) {
  return field == NULL || ply_text_to_int(field->value, min, max, value, error) ||
         ply_field_locate(field, error);
}

gboolean ply_field_to_pair(const PlyField *field, int *first, int *second, GError **error) {
  return field == NULL || ply_text_to_pair(field->value, first, second, error) ||
         ply_field_locate(field, error);
}
