#include "lab/hand-in/names.h"

#include "base/text.h"

#define MAX_NAMES_JOINED 20

/* A person's name may hold underscores, and a file's name anything, so the first number counts. */
#define MOODLE "^(?<student>.+?)_(?<id>\\d+)_assignsubmission_[a-z]+(?:_(?<file>.*))?$"
#define CANVAS_ANONYMOUS                                                                           \
  "^(?<late>LATE_)?(?<student>anon)_(?<id>[[:alnum:]]+)_(?:\\d+_)?(?<file>.+)$"
#define CANVAS                                                                                     \
  "^(?<student>.+?)(?<late>_LATE|_late)?_(?<id>\\d+)_(?:\\d+_|(?=(?:text|link)\\.html$))(?<file>." \
  "+)$"

static GMatchInfo *match(const char *pattern, const char *name) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
  g_autoptr(GMatchInfo) info = NULL;
  return g_regex_match(regex, name, 0, &info) ? g_steal_pointer(&info) : NULL;
}

/* NULL if it is empty. */
static char *fetch(const GMatchInfo *info, const char *group) {
  g_autofree char *text = g_match_info_fetch_named(info, group);
  return text && *text ? g_steal_pointer(&text) : NULL;
}

/* Under blind marking, only the number tells the students apart. */
static char *name_student(const char *given, const char *id) {
  g_autofree char *text = ply_name_to_text(given);
  gboolean is_blind = g_str_equal(text, "Participant") || g_str_equal(text, "anon");
  return is_blind ? g_strconcat(text, " ", id, NULL) : g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
}

gboolean ply_site_name_parse(const char *name, gboolean is_folder, PlySiteName *parsed) {
  g_autoptr(GMatchInfo) info = match(MOODLE, name);
  gboolean is_moodle = info != NULL;
  if (!info && !is_folder)
    info = match(CANVAS_ANONYMOUS, name);
  if (!info && !is_folder)
    info = match(CANVAS, name);
  if (!info)
    return FALSE;
  g_autofree char *student = fetch(info, "student");
  g_autofree char *late = fetch(info, "late");
  g_autofree char *file = fetch(info, "file");
  char *id = fetch(info, "id");
  gboolean is_named = file && !g_str_equal(file, ".") && !g_str_equal(file, "..");
  *parsed = (PlySiteName){
      .key = g_strconcat(student, "_", id, is_moodle ? "_assignsubmission_file" : "", NULL),
      .student = name_student(student, id),
      .id = id,
      .file = is_folder && !is_named ? NULL : g_strdup(is_named ? file : name),
      .is_late = late != NULL};
  return TRUE;
}

void ply_site_name_clear(PlySiteName *parsed) {
  g_free(parsed->key);
  g_free(parsed->student);
  g_free(parsed->id);
  g_free(parsed->file);
}

char *ply_name_to_text(const char *name) {
  return g_utf8_validate(name, -1, NULL) ? g_strdup(name) : g_strescape(name, NULL);
}

gboolean ply_name_is_litter(const char *name) {
  const char *const litter[] = {"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", NULL};
  return g_str_has_prefix(name, "._") || g_strv_contains(litter, name);
}

const char *ply_name_extension(const char *name) {
  const char *dot = strrchr(name, '.');
  return dot && dot > name && !strchr(dot, '/') ? dot : name + strlen(name);
}

gboolean ply_name_is_source(const char *name) {
  const char *const extensions[] = {".c",  ".cc",   ".cjs", ".cpp", ".cs", ".go",  ".h",   ".hpp",
                                    ".hs", ".java", ".jl",  ".js",  ".kt", ".lua", ".mjs", ".ml",
                                    ".py", ".rb",   ".rs",  ".sh",  ".ts", NULL};
  g_autofree char *extension = g_ascii_strdown(ply_name_extension(name), -1);
  return g_strv_contains(extensions, extension);
}

/* Where the stem that ends at `end` would end without its last number. */
static const char *skip_number(const char *name, const char *end) {
  gboolean is_bracketed = end > name && end[-1] == ')';
  const char *at = end - is_bracketed;
  while (at > name && g_ascii_isdigit(at[-1]))
    at--;
  if (at == end - is_bracketed || at < name + 2 || at[-1] != (is_bracketed ? '(' : '-'))
    return end;
  return is_bracketed && at[-2] == ' ' && at > name + 2 ? at - 2 : at - 1;
}

char *ply_name_unnumbered(const char *name) {
  const char *extension = ply_name_extension(name), *end = extension;
  while (skip_number(name, end) < end)
    end = skip_number(name, end);
  g_autofree char *stem = g_strndup(name, (gsize)(end - name));
  return g_strconcat(stem, extension, NULL);
}

char *ply_names_join(const GPtrArray *names) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < MIN(names->len, MAX_NAMES_JOINED); i++) {
    g_autofree char *name = g_filename_display_name(names->pdata[i]);
    g_autofree char *line = ply_text_one_line(name);
    g_string_append_printf(text, "%s%s", i == 0 ? "" : ", ", line);
  }
  return g_string_free(g_string_append(text, names->len > MAX_NAMES_JOINED ? "…" : ""), FALSE);
}
