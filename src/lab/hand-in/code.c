#include "lab/hand-in/code.h"

#include "base/folder.h"
#include "base/text.h"
#include "bots/starter.h"
#include "lab/hand-in/names.h"

#include <glib/gstdio.h>

#define MAX_CODE_BYTES (4 << 20)
#define MAX_HELPERS 100

static void add_code(GString *code, const char *folder, const char *name) {
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *text = NULL;
  GStatBuf status;
  if (ply_name_is_source(name) && g_lstat(path, &status) == 0 && S_ISREG(status.st_mode) &&
      code->len + (gsize)status.st_size <= MAX_CODE_BYTES &&
      g_file_get_contents(path, &text, NULL, NULL))
    g_string_append_c(g_string_append(code, text), '\n');
}

static char *stem_of(const char *path) {
  char *name = g_path_get_basename(path);
  name[ply_name_extension(name) - name] = '\0';
  return name;
}

/* It never writes through a link, or over what is there. */
static gboolean create(const char *folder, const char *name, const void *bytes, gsize length,
                       GError **error) {
  g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
  g_autoptr(GFileOutputStream) stream = g_file_create(file, G_FILE_CREATE_NONE, NULL, error);
  return stream &&
         g_output_stream_write_all(G_OUTPUT_STREAM(stream), bytes, length, NULL, NULL, error);
}

/* The name of the Java class that the file is named after, unless it has `wanted` too. */
static char *find_own_class(const char *folder, const char *path, const char *wanted) {
  g_autoptr(GString) code = g_string_new(NULL);
  g_autofree char *own = stem_of(path);
  g_autofree char *pattern = g_strdup_printf("\\bclass\\s+\\Q%s\\E\\b", wanted);
  add_code(code, folder, path);
  return g_regex_match_simple("^\\w+$", own, G_REGEX_RAW, 0) &&
                 !g_regex_match_simple(pattern, code->str, G_REGEX_RAW, 0)
             ? g_steal_pointer(&own)
             : NULL;
}

gboolean ply_code_rename(const char *folder, const char *path, const char *need,
                         gboolean is_compiled, GPtrArray *remarks, GError **error) {
  g_autofree char *old_name = g_filename_display_name(path);
  g_autofree char *new_name = g_filename_display_name(need);
  g_autofree char *wanted = stem_of(need);
  g_autofree char *class =
      is_compiled && g_str_has_suffix(path, ".java") ? find_own_class(folder, path, wanted) : NULL;
  if (class) {
    g_autofree char *code = g_strdup_printf("public class %s { public static void main(String[] a) "
                                            "throws Throwable { %s.main(a); } }\n",
                                            wanted, class);
    g_ptr_array_add(remarks,
                    g_strdup_printf(_("%s was added, and starts %s."), new_name, old_name));
    return create(folder, need, code, strlen(code), error);
  }
  g_autoptr(GFile) from = g_file_new_build_filename(folder, path, NULL);
  g_autoptr(GFile) to = g_file_new_build_filename(folder, need, NULL);
  g_ptr_array_add(remarks, g_strdup_printf(_("%s was renamed %s."), old_name, new_name));
  return g_file_move(from, to, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
}

static int count_copies(const GPtrArray *names, const char *plain) {
  int count = 0;
  for (guint i = 0; i < names->len; i++) {
    g_autofree char *other = ply_name_unnumbered(names->pdata[i]);
    count += g_str_equal(other, plain);
  }
  return count;
}

static gboolean restore_helper(const char *folder, const GPtrArray *names, const char *name,
                               const char *code, GPtrArray *remarks, GError **error) {
  g_autofree char *plain = ply_name_unnumbered(name);
  g_autofree char *stem = stem_of(name);
  g_autofree char *plain_stem = stem_of(plain);
  return g_str_equal(plain, name) || strstr(code, stem) || !strstr(code, plain_stem) ||
         count_copies(names, plain) > 1 ||
         ply_code_rename(folder, name, plain, FALSE, remarks, error);
}

static gboolean supply_kit(const char *folder, const PlyLanguage *language, const char *code,
                           GPtrArray *remarks, GError **error) {
  g_autofree char *path = g_build_filename(folder, language->kit, NULL);
  GStatBuf status;
  if (g_lstat(path, &status) == 0 || !strstr(code, "plyglass") ||
      !g_regex_match_simple(language->kit_pattern, code, G_REGEX_RAW, 0))
    return TRUE;
  g_autoptr(GBytes) kit = ply_language_load_kit(language);
  g_ptr_array_add(remarks,
                  g_strdup_printf(_("%s was missing, so it was supplied."), language->kit));
  return create(folder, language->kit, g_bytes_get_data(kit, NULL), g_bytes_get_size(kit), error);
}

/* Before Java 18, a compiler on Windows read its code page. Ours stops at any such accent. */
static gboolean recode_java(const char *folder, const char *name, GPtrArray *remarks,
                            GError **error) {
  g_autoptr(GString) code = g_string_new(NULL);
  if (g_str_has_suffix(name, ".java"))
    add_code(code, folder, name);
  g_autofree char *guess = NULL;
  g_autofree char *text = ply_text_decode(code->str, code->len, "", &guess, NULL);
  if (!text || !guess)
    return TRUE;
  g_autofree char *path = g_build_filename(folder, name, NULL);
  g_autofree char *shown = g_filename_display_name(name);
  g_ptr_array_add(remarks,
                  g_strdup_printf(_("%s was converted from Windows-1252 to UTF-8."), shown));
  return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, error);
}

gboolean ply_code_complete(const char *folder, GPtrArray *remarks, GError **error) {
  g_autoptr(GPtrArray) names = ply_folder_list(folder, error);
  g_autoptr(GString) code = g_string_new(NULL);
  if (!names)
    return FALSE;
  for (guint i = 0; i < names->len; i++)
    add_code(code, folder, names->pdata[i]);
  for (guint i = 0, count = 0; i < names->len && count < MAX_HELPERS; i++) {
    if (!ply_name_is_source(names->pdata[i]))
      continue;
    count++;
    if (!recode_java(folder, names->pdata[i], remarks, error) ||
        !restore_helper(folder, names, names->pdata[i], code->str, remarks, error))
      return FALSE;
  }
  for (const PlyLanguage *language = ply_languages; language->name; language++)
    if (!supply_kit(folder, language, code->str, remarks, error))
      return FALSE;
  return TRUE;
}

/* Java's packages. */

static char *find_package(const GRegex *declaration, const char *code) {
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match(declaration, code, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static gboolean leave_package(const char *folder, const char *name, const GRegex *declaration,
                              GError **error) {
  g_autoptr(GString) code = g_string_new(NULL);
  g_autofree char *path = g_build_filename(folder, name, NULL);
  add_code(code, folder, name);
  g_autofree char *rest = g_regex_replace_literal(declaration, code->str, -1, 0, "", 0, error);
  return rest &&
         (strlen(rest) == code->len ||
          g_file_set_contents_full(path, rest, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0644, error));
}

gboolean ply_code_unpackage(const char *folder, GPtrArray *remarks, GError **error) {
  g_autoptr(GRegex) declaration =
      g_regex_new("^package +([A-Za-z0-9_.]+) *;", G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GPtrArray) names = ply_folder_list(folder, NULL);
  g_autoptr(GString) code = g_string_new(NULL);
  for (guint i = 0; names && i < names->len; i++)
    add_code(code, folder, names->pdata[i]);
  g_autofree char *package = find_package(declaration, code->str);
  g_autofree char *import = package ? g_strconcat(" ", package, ".", NULL) : NULL;
  if (!names || !package || strstr(code->str, import))
    return TRUE;
  for (guint i = 0; i < names->len; i++)
    if (g_str_has_suffix(names->pdata[i], ".java") &&
        !leave_package(folder, names->pdata[i], declaration, error))
      return FALSE;
  g_ptr_array_add(remarks,
                  g_strdup_printf(_("The classes were taken out of the package %s."), package));
  return TRUE;
}
