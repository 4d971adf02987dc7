#include "teach/lesson/text/choices.h"

#include "base/text.h"

/* A choice as it is written, on one line or several. */
typedef struct {
  int line;
  gboolean is_right;
  GString *words, *explanation;
} ChoiceDraft;

static void clear_draft(gpointer data) {
  g_string_free(((ChoiceDraft *)data)->words, TRUE);
  g_string_free(((ChoiceDraft *)data)->explanation, TRUE);
}

static void clear_choice(gpointer data) {
  g_free(((PlyTextChoice *)data)->markup);
  g_free(((PlyTextChoice *)data)->explanation);
}

static gboolean refuse_line(GError **error) {
  return ply_fail(error, _("begin a right choice with “- [x]”, and a wrong one with “- [ ]”"));
}

static gboolean read_line(GArray *drafts, const char *line, int number, GError **error) {
  g_auto(GStrv) parts = g_regex_split_simple(
      "^(?:[-*+•]|\\w[.)])?\\h*\\[\\h*(x?)\\h*\\](?!\\()\\h*", line, G_REGEX_CASELESS, 0);
  if (g_strv_length(parts) > 1) {
    ChoiceDraft draft = {number, *parts[1] != '\0', g_string_new(parts[2]), g_string_new(NULL)};
    g_array_append_val(drafts, draft);
    return drafts->len <= PLY_MAX_CHOICES ||
           ply_fail(error, _("a question has from 2 to %d choices"), PLY_MAX_CHOICES);
  }
  if (drafts->len == 0 ||
      g_regex_match_simple("^([-*+•]\\h|(-|\\w[.)])?\\h*\\[.\\]\\h)", line, 0, 0))
    return refuse_line(error);
  ChoiceDraft *last = &g_array_index(drafts, ChoiceDraft, drafts->len - 1);
  gboolean explains = *line == '>' || last->explanation->len > 0;
  g_string_append_printf(explains ? last->explanation : last->words, " %s",
                         line + strspn(line, "> "));
  return TRUE;
}

static gboolean add_choice(PlyTextWriter *writer, GArray *choices, const ChoiceDraft *draft,
                           GError **error) {
  writer->line = draft->line;
  PlyTextChoice choice = {ply_text_write_line(writer, draft->words->str), NULL, draft->is_right};
  choice.explanation = ply_text_write_line(writer, draft->explanation->str);
  g_array_append_val(choices, choice);
  if (writer->size > PLY_LESSON_MAX_TEXT)
    return TRUE;
  for (guint i = 0; i + 1 < choices->len; i++)
    if (g_str_equal(g_array_index(choices, PlyTextChoice, i).markup, choice.markup))
      return ply_fail(error, _("this choice is the same as an earlier one"));
  return *choice.markup != '\0' || ply_fail(error, _("this choice has no words"));
}

gboolean ply_choices_write(PlyTextWriter *writer, const char *text, GError **error) {
  g_autoptr(GArray) drafts = ply_array_new(sizeof(ChoiceDraft), clear_draft);
  g_autoptr(GArray) choices = ply_array_new(sizeof(PlyTextChoice), clear_choice);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  int fence = writer->line;
  for (char **line = lines; *line != NULL; line++) {
    g_autofree char *trimmed = ply_text_trim(*line);
    writer->line++;
    if (*trimmed != '\0' && !g_str_has_prefix(trimmed, "//") &&
        !read_line(drafts, trimmed, writer->line, error))
      return FALSE;
  }
  for (guint i = 0; i < drafts->len; i++)
    if (!add_choice(writer, choices, &g_array_index(drafts, ChoiceDraft, i), error))
      return FALSE;
  writer->line = fence;
  if (choices->len < 2)
    return ply_fail(error, _("a question has from 2 to %d choices"), PLY_MAX_CHOICES);
  if (ply_choices_right_set(choices) == 0)
    return ply_fail(error, _("no choice is right; mark one with “[x]”"));
  PlyTextBlock block = {PLY_TEXT_CHOICES, .markup = g_strdup(""),
                        .choices = g_steal_pointer(&choices)};
  g_array_append_val(writer->blocks, block);
  return TRUE;
}

guint ply_choices_right_set(const GArray *choices) {
  guint set = 0;
  for (guint i = 0; i < choices->len; i++)
    set |= (guint)g_array_index(choices, PlyTextChoice, i).is_right << i;
  return set;
}

char *ply_choices_verdict(const GArray *choices, guint picked) {
  guint right = ply_choices_right_set(choices);
  g_autoptr(GString) letters = g_string_new(NULL);
  for (guint i = 0; i < choices->len; i++)
    if (right & 1U << i)
      g_string_append_printf(letters, "%s%c", letters->len > 0 ? ", " : "", 'A' + i);
  return g_strdup_printf(picked == 0       ? _("Answer: %s.")
                         : picked == right ? _("✓ Well done! Answer: %s.")
                                           : _("✕ Not quite. Answer: %s."),
                         letters->str);
}
