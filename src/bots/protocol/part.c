#include "bots/protocol/part.h"

#include "base/text.h"

#include <math.h>

PlyPart ply_part_member(const PlyPart *object, const char *name) {
  return (PlyPart){ply_json_member(object->json, name), object->warnings, object, name};
}

PlyPart ply_part_item(const PlyPart *list, guint index) {
  return (PlyPart){ply_json_item(list->json, index), list->warnings, list, NULL, index};
}

/* Without its indexes, a path is the same for all the items of a list. */
static void append_path(GString *path, const PlyPart *part, gboolean has_indexes) {
  if (!part->owner)
    return;
  append_path(path, part->owner, has_indexes);
  if (part->name) {
    g_autofree char *name = ply_text_excerpt(part->name);
    g_string_append(g_string_append(path, path->len > 0 ? "." : ""), name);
  } else if (has_indexes) {
    g_string_append_printf(path, "[%u]", part->index);
  }
}

gboolean ply_part_drop(PlyPart part, const char *reason, ...) {
  va_list arguments;
  va_start(arguments, reason);
  g_autofree char *why = g_strdup_vprintf(reason, arguments);
  va_end(arguments);
  g_autoptr(GString) path = g_string_new(NULL);
  g_autoptr(GString) kind = g_string_new(reason);
  append_path(path, &part, TRUE);
  append_path(kind, &part, FALSE);
  /* TRANSLATORS: a part of a bot's reply, such as draw[0], and then a sentence that says why. */
  g_autofree char *sentence = g_strdup_printf(_("“%s” was left out. %s"), path->str, why);
  ply_warnings_add(part.warnings, kind->str, sentence);
  return FALSE;
}

/* A member that is null counts as missing, but an item of a list that is null is a mistake. */
static gboolean is_missing(PlyPart part) {
  return !part.json && part.name;
}

gboolean ply_part_is_object(PlyPart part) {
  return json_object_is_type(part.json, json_type_object) ||
         (!is_missing(part) && ply_part_drop(part, _("It must be an object, in braces.")));
}

guint ply_part_count(PlyPart list) {
  if (!is_missing(list) && !json_object_is_type(list.json, json_type_array))
    ply_part_drop(list, _("It must be a list, in square brackets."));
  return ply_json_count(list.json);
}

const char *ply_part_text(PlyPart part) {
  const char *text = ply_json_text(part.json);
  if (!text && !is_missing(part))
    ply_part_drop(part, _("It must be a string."));
  return text;
}

double ply_part_number(PlyPart part) {
  double number = ply_json_number(part.json);
  if (isnan(number) && !is_missing(part))
    ply_part_drop(part, _("It must be a number."));
  return number;
}

int ply_part_int(PlyPart part, int min, int max, int otherwise) {
  if (!ply_json_to_int(part.json, min, max, &otherwise) && !is_missing(part))
    ply_part_drop(part, _("It must be a whole number from %d to %d."), min, max);
  return otherwise;
}

int ply_part_choose(PlyPart part, const char *name, const char *const *known, const char *unknown) {
  for (int i = 0; name && known[i]; i++)
    if (g_ascii_strcasecmp(name, known[i]) == 0)
      return i;
  g_autoptr(GError) error = NULL;
  if (name && !ply_fail_unknown(&error, unknown, name, known))
    ply_part_drop(part, "%s", error->message);
  return -1;
}
