#include "base/text.h"

#include <math.h>

#define EXCERPT_CHARACTERS 40

/* NULL for an 8-bit encoding. Without a byte-order mark, UTF-16 shows by its zero bytes. */
static const char *guess_utf16(const guint8 *bytes, gsize length) {
  if (length < 2)
    return NULL;
  if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] != 0 && bytes[1] == 0))
    return "UTF-16LE";
  if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (bytes[0] == 0 && bytes[1] != 0))
    return "UTF-16BE";
  return NULL;
}

/* `stray` gets the first byte that is not UTF-8, if that is why Windows-1252 is taken. */
static char *to_utf8(const char *bytes, gsize *length, const char **stray) {
  const char *encoding = guess_utf16((const guint8 *)bytes, *length), *end = NULL;
  if (encoding == NULL && g_utf8_validate_len(bytes, *length, &end))
    return g_strndup(bytes, *length);
  *stray = end;
  return g_convert(bytes, (gssize)*length, "UTF-8", encoding != NULL ? encoding : "WINDOWS-1252",
                   NULL, length, NULL);
}

static void normalise_in_place(char *text) {
  const char *from = g_str_has_prefix(text, "\xEF\xBB\xBF") ? text + 3 : text;
  for (; *from != '\0'; from++) {
    if (from[0] != '\r')
      *text++ = *from;
    else if (from[1] != '\n')
      *text++ = '\n';
  }
  *text = '\0';
}

static int line_of(const char *bytes, const char *place) {
  int line = 1;
  for (; bytes < place; bytes++)
    line += bytes[0] == '\n' || (bytes[0] == '\r' && bytes[1] != '\n');
  return line;
}

char *ply_text_decode(const void *bytes, gsize length, const char *source, char **notice,
                      GError **error) {
  if (length == 0)
    return g_strdup("");
  const char *stray = NULL;
  g_autofree char *text = to_utf8(bytes, &length, &stray);
  if (text == NULL || strlen(text) != length)
    return ply_fail_null(error, _("this is not text; save it as plain text, in UTF-8"));
  if (stray != NULL && notice != NULL)
    *notice = g_strdup_printf(_("%s: line %d is not UTF-8, so the whole file was read as "
                                "Windows-1252. If accents look wrong, retype that line and save "
                                "the file as UTF-8."),
                              source, line_of(bytes, stray));
  normalise_in_place(text);
  return g_steal_pointer(&text);
}

void ply_text_explain_refusal(const char *notice, GError **error) {
  if (notice == NULL || error == NULL || *error == NULL)
    return;
  g_autofree char *refusal = (*error)->message;
  (*error)->message = g_strconcat(refusal, "\n", notice, NULL);
}

gboolean ply_text_is_blank(gunichar character) {
  return g_unichar_isspace(character) || character == 0x200B || character == 0xFEFF;
}

char *ply_text_fold(const char *text) {
  GString *folded = g_string_new(NULL);
  gboolean after_blank = FALSE;
  for (; *text != '\0'; text = g_utf8_next_char(text)) {
    gunichar character = g_utf8_get_char(text);
    if (ply_text_is_blank(character)) {
      after_blank = folded->len > 0;
      continue;
    }
    if (after_blank)
      g_string_append_c(folded, ' ');
    after_blank = FALSE;
    g_string_append_unichar(folded, g_unichar_tolower(character));
  }
  return g_string_free(folded, FALSE);
}

char *ply_text_trim(const char *text) {
  while (*text != '\0' && ply_text_is_blank(g_utf8_get_char(text)))
    text = g_utf8_next_char(text);
  const char *end = text + strlen(text);
  while (end > text && ply_text_is_blank(g_utf8_get_char(g_utf8_prev_char(end))))
    end = g_utf8_prev_char(end);
  return g_strndup(text, end - text);
}

char *ply_text_one_line(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  GString *line = g_string_new(NULL);
  for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    g_string_append_unichar(line, g_unichar_iscntrl(character) ? ' ' : character);
  }
  return g_string_free(line, FALSE);
}

char *ply_sentence_of(const char *message) {
  g_autofree char *valid = g_utf8_make_valid(message, -1);
  if (*valid == '\0')
    return g_steal_pointer(&valid);
  GString *sentence = g_string_new(g_utf8_next_char(valid));
  g_string_prepend_unichar(sentence, g_unichar_totitle(g_utf8_get_char(valid)));
  if (strchr(valid, '\n') == NULL && strchr(".?!", sentence->str[sentence->len - 1]) == NULL)
    g_string_append_c(sentence, '.');
  return g_string_free(sentence, FALSE);
}

char *ply_text_excerpt(const char *text) {
  g_autofree char *start = g_strndup(text, (EXCERPT_CHARACTERS + 2) * 4);
  g_autofree char *line = ply_text_one_line(start);
  if (g_utf8_strlen(line, -1) <= EXCERPT_CHARACTERS)
    return g_steal_pointer(&line);
  *g_utf8_offset_to_pointer(line, EXCERPT_CHARACTERS) = '\0';
  return g_strconcat(line, "…", NULL);
}

static gboolean read_int(const char *text, int min, int max, int *value) {
  g_autofree char *trimmed = ply_text_trim(text);
  gint64 number = 0;
  if (!g_ascii_string_to_signed(trimmed, 10, min, max, &number, NULL))
    return FALSE;
  *value = (int)number;
  return TRUE;
}

gboolean ply_text_to_int(const char *text, int min, int max, int *value, GError **error) {
  if (read_int(text, min, max, value))
    return TRUE;
  g_autofree char *excerpt = ply_text_excerpt(text);
  return ply_fail(error, _("“%s” is not a whole number from %d to %d"), excerpt, min, max);
}

gboolean ply_text_to_seed(const char *text, guint64 *seed, GError **error) {
  g_autofree char *trimmed = ply_text_trim(text);
  if (g_ascii_string_to_unsigned(trimmed, 10, 0, G_MAXUINT64, seed, NULL))
    return TRUE;
  g_autofree char *excerpt = ply_text_excerpt(text);
  return ply_fail(error, _("“%s” is not a seed; write a whole number from 0, of up to 19 digits"),
                  excerpt);
}

gboolean ply_text_to_number(const char *text, double *value) {
  g_autofree char *trimmed = ply_text_trim(text);
  char *end = NULL;
  if (trimmed[strspn(trimmed, "+-0123456789.eE")] != '\0')
    return FALSE;
  double number = g_ascii_strtod(trimmed, &end);
  if (end == trimmed || *end != '\0' || !isfinite(number))
    return FALSE;
  *value = number;
  return TRUE;
}

static gboolean read_two(const char *text, const char *separator, int *first, int *second) {
  g_auto(GStrv) parts = g_strsplit(text, separator, 2);
  return g_strv_length(parts) == 2 && read_int(parts[0], -G_MAXINT, G_MAXINT, first) &&
         read_int(parts[1], -G_MAXINT, G_MAXINT, second);
}

gboolean ply_text_to_pair(const char *text, int *first, int *second, GError **error) {
  if (read_two(text, ",", first, second))
    return TRUE;
  g_autofree char *excerpt = ply_text_excerpt(text);
  return ply_fail(error, _("“%s” is not two whole numbers with a comma between, such as 3,4"),
                  excerpt);
}

gboolean ply_text_to_size(const char *text, int *width, int *height, GError **error) {
  g_autofree char *folded = ply_text_fold(text);
  if (read_two(folded, "x", width, height) || read_two(folded, "×", width, height))
    return TRUE;
  g_autofree char *excerpt = ply_text_excerpt(text);
  return ply_fail(error, _("“%s” is not a size; write width and height, such as 8x8"), excerpt);
}

GStrv ply_text_words(const char *text) {
  g_autofree char *joined = ply_text_fold(text);
  char *to = joined;
  char previous = '\0';
  for (const char *from = joined; *from != '\0'; from++) {
    char character = *from;
    gboolean binds = previous == '=' || previous == ',' || from[1] == '=' || from[1] == ',';
    if (character != ' ' || !binds)
      *to++ = character;
    previous = character;
  }
  *to = '\0';
  return g_strsplit(joined, " ", -1);
}

/* One decimal, or three digits for a fraction, and then `extra` more. */
static char *round_score(double score, int extra) {
  if (isinf(score))
    return g_strdup(score > 0 ? "∞" : "−∞");
  /* Adding zero turns -0 into 0. */
  if (fabs(score) >= 1e12 || fabs(score) < 1)
    return g_strdup_printf("%.*g", 3 + extra, score + 0.0);
  int decimals = 1 + extra;
  double units = round(score * pow(10, decimals));
  for (; decimals > 0 && fmod(units, 10) == 0; decimals--)
    units /= 10;
  return g_strdup_printf("%.*f", decimals, units / pow(10, decimals));
}

char *ply_text_score(double score) {
  return round_score(score, 0);
}

static guint count_readings(const double *scores, int count, int extra) {
  g_autoptr(GHashTable) readings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (int i = 0; i < count; i++)
    g_hash_table_add(readings, round_score(scores[i], extra));
  return g_hash_table_size(readings);
}

/* What differs only past these is taken for the noise of arithmetic. */
#define MAX_EXTRA_DIGITS 4

char *ply_text_score_among(double score, const double *scores, int count) {
  guint apart = score == round(score) ? 0 : count_readings(scores, count, MAX_EXTRA_DIGITS);
  int extra = 0;
  while (apart > 1 && count_readings(scores, count, extra) < apart)
    extra++;
  return round_score(score, extra);
}

char *ply_text_typeset(char *text) {
  GString *typeset = g_string_new(NULL);
  for (const char *c = text; *c != '\0'; c++)
    if (*c == '-' && (c == text || strchr(" (", c[-1])) && (g_ascii_isdigit(c[1]) || c[1] == '('))
      g_string_append(typeset, "−");
    else
      g_string_append_c(typeset, *c);
  g_free(text);
  return g_string_free(typeset, FALSE);
}

void ply_append_sentence(GString *text, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  if (text->len > 0)
    g_string_append_c(text, ' ');
  g_string_append_vprintf(text, format, arguments);
  va_end(arguments);
}

int ply_text_compare(gconstpointer a, gconstpointer b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

char *ply_text_alternatives(const char *const *words) {
  if (words[0] == NULL || words[1] == NULL)
    return g_strdup(words[0] != NULL ? words[0] : "");
  g_autoptr(GString) others = g_string_new(*words++);
  for (; words[1] != NULL; words++)
    g_string_append_printf(others, ", %s", *words);
  /* TRANSLATORS: the end of a list: "up, down" and "left". */
  return g_strdup_printf(_("%s or %s"), others->str, *words);
}

/* Insertions, deletions, changes and swaps of neighbours, kept in three rows of the table. */
static int edit_distance(const char *a, const char *b) {
  enum { LONGEST = 63 };
  int rows[3][LONGEST + 1];
  int a_length = (int)strnlen(a, LONGEST);
  int b_length = (int)strnlen(b, LONGEST);
  for (int i = 0; i <= a_length; i++) {
    int *row = rows[i % 3];
    const int *above = rows[(i + 2) % 3];
    for (int j = 0; j <= b_length; j++) {
      if (i == 0 || j == 0) {
        row[j] = i + j;
        continue;
      }
      row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + (a[i - 1] != b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        row[j] = MIN(row[j], rows[(i + 1) % 3][j - 2] + 1);
    }
  }
  return rows[a_length % 3][b_length];
}

static const char *find_nearest(const char *word, const char *const *known) {
  const char *nearest = NULL;
  int least = (int)strnlen(word, 9) / 3 + 1;
  for (; *known != NULL; known++) {
    gboolean begins = strlen(word) >= 3 && g_str_has_prefix(*known, word);
    int distance = begins ? 1 : edit_distance(word, *known);
    if (distance < least) {
      least = distance;
      nearest = *known;
    }
  }
  return nearest;
}

gboolean ply_fail_unknown(GError **error, const char *unknown, const char *word,
                          const char *const *known) {
  g_autofree char *excerpt = ply_text_excerpt(word);
  g_autofree char *problem = g_strdup_printf(unknown, excerpt);
  const char *nearest = find_nearest(word, known);
  if (nearest != NULL)
    return ply_fail(error, _("%s; did you mean %s?"), problem, nearest);
  if (known[0] == NULL)
    return ply_fail(error, _("%s; there are none here"), problem);
  g_autofree char *all = ply_text_alternatives(known);
  return ply_fail(error, _("%s; use %s"), problem, all);
}
