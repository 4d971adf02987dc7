#include "document/format/wrapping.h"

#define MAX_LAYERS 4
#define MAX_CLOSER_BYTES 80
#define BLANKS " \t"
/* Marks a character for removal. No text that reaches us has a CR of its own. */
#define ERASED "\r"
#define PICTURE "#>.<^vV*1234 \t\n"

/* Patterns for what stands around a string in a program: `board = dedent(r` and `).strip();`. */
#define BEFORE_STRING "([\\w .:\\[\\]]{1,80}=\\h*)?([\\w.]{1,80}\\()?[rRfFbBuU]{0,2}"
#define AFTER_STRING "[\\w.(),;]*"
#define JSON_KEY "\\s*[\"']\\w+[\"']\\s*:"
#define FENCE "(```+|~~~+)"
#define LANGUAGE "(\\h*[A-Za-z][\\w+#-]*(\\h+\\w+=.*)?\\h*(?=\\n))?"

typedef struct {
  const char *opener, *closer; /* patterns */
  gboolean may_have_stars;
} Delimiters;

static const Delimiters delimiters[] = {
    {FENCE LANGUAGE, FENCE},
    {"/\\*+!?", "(\\n\\h*\\*+|\\*)/", TRUE},
    {"<!--", "-->"},
    {BEFORE_STRING "(\"\"\"|''')\\\\?", "(\"\"\"|''')" AFTER_STRING},
    {BEFORE_STRING "[\\[({](?=\\s*[\"'])(?!" JSON_KEY ")", "[\\])}];?"},
    {BEFORE_STRING "[`\"']", "[`\"']" AFTER_STRING},
};

/* What every line may begin with. Of two that begin alike, the longer comes first. */
static const char *const markers[] = {"///", "//!", "//", "#", ">", "--", "%", ";", NULL};

static gboolean is_picture(const char *text) {
  return text[strspn(text, PICTURE)] == '\0';
}

static gboolean is_top_wall(const char *line) {
  gsize length = strspn(line, "%");
  return length > 2 && line[length + strspn(line + length, BLANKS)] == '\n';
}

static void erase(char *from, const char *to) {
  for (; from < to; from++)
    if (*from != '\n')
      *from = *ERASED;
}

/* The first character of the first line that is not blank, or the end of the text. */
static char *first_line(char *text) {
  return text + strspn(text, BLANKS ERASED "\n");
}

static char *next_line(char *line) {
  return first_line(line + strcspn(line, "\n"));
}

/* Erases the indentation and `length` bytes after it. A space is a cell in some maps, so none may
 * stay. */
static void erase_margin(const char *text, char *line, gsize length) {
  char *from = line;
  while (from > text && from[-1] != '\n')
    from--;
  erase(from, line + length);
}

static gboolean erase_marker(char *text, const char *marker) {
  gsize length = strlen(marker);
  gboolean is_spaced = TRUE;
  for (char *line = first_line(text); *line; line = next_line(line)) {
    if (strncmp(line, marker, length) != 0)
      return FALSE;
    is_spaced = is_spaced && strchr(BLANKS "\n" ERASED, line[length]);
  }
  /* With no space after them, these are cells of a picture, not markers. */
  if (!is_spaced && ((is_picture(text) && strchr("#>", *marker)) || is_top_wall(first_line(text))))
    return FALSE;
  for (char *line = first_line(text); *line; line = next_line(line))
    erase_margin(text, line, length + (is_spaced && line[length] != '\0'));
  return TRUE;
}

/* The quote that closes a line such as `"> 1 *\n",`, or NULL. */
static char *closing_quote(char *line) {
  char *end =
      *line == '"' || *line == '\'' ? memchr(line + 1, *line, strcspn(line + 1, "\n")) : NULL;
  return end && strchr("\n", end[1 + strspn(end + 1, BLANKS ",;+")]) ? end : NULL;
}

static gboolean erase_quotes(char *text) {
  for (char *line = first_line(text); *line; line = next_line(line))
    if (!closing_quote(line))
      return FALSE;
  for (char *line = first_line(text); *line; line = next_line(line)) {
    char *end = closing_quote(line);
    if (end - line > 2 && strncmp(end - 2, "\\n", 2) == 0)
      end -= 2;
    erase(end, end + strcspn(end, "\n"));
    erase_margin(text, line, 1);
  }
  return TRUE;
}

/* Erases the star that begins each line of a block comment. If there is only one line, its star may
 * be an apple instead, unless it is indented by one space as a comment's is. */
static void erase_stars(char *inside) {
  char *rest = inside + strcspn(inside, "\n");
  if (*next_line(first_line(rest)) != '\0' || g_str_has_prefix(rest, "\n *"))
    erase_marker(rest, "*");
}

static gboolean find(const char *pattern, const char *text, gssize length, int *start, int *end) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  return g_regex_match_full(regex, text, length, 0, 0, &match, NULL) &&
         g_match_info_fetch_pos(match, 0, start, end);
}

static gboolean erase_delimiters(char *text, const Delimiters *pair) {
  g_autofree char *opener = g_strconcat("\\A", pair->opener, NULL);
  g_autofree char *closer = g_strconcat(pair->closer, "\\z", NULL);
  char *first = first_line(text), *last = first + strlen(first);
  while (last > first && g_ascii_isspace(last[-1]))
    last--;
  int start, end;
  if (!find(opener, first, last - first, &start, &end))
    return FALSE;
  char *inside = first + end, *tail = last - MIN(last - inside, MAX_CLOSER_BYTES);
  if (!find(closer, tail, last - tail, &start, &end))
    return FALSE;
  /* A first row that shares the opener's line stays above the others. */
  memset(first, *inside == '\n' ? *ERASED : ' ', inside - first);
  erase(tail + start, last);
  if (pair->may_have_stars)
    erase_stars(inside);
  return TRUE;
}

static gboolean erase_wrapping(char *text) {
  if (erase_quotes(text))
    return TRUE;
  for (gsize i = 0; i < G_N_ELEMENTS(delimiters); i++)
    if (erase_delimiters(text, &delimiters[i]))
      return TRUE;
  for (const char *const *marker = markers; *marker; marker++)
    if (erase_marker(text, *marker))
      return TRUE;
  return FALSE;
}

static char *drop_erased(char *text) {
  char *to = text;
  for (const char *from = text; *from; from++)
    if (*from != *ERASED)
      *to++ = *from;
  *to = '\0';
  return text;
}

char *ply_wrapping_remove(const char *text) {
  g_autofree char *inside = g_strdup(text);
  return erase_wrapping(inside) && *first_line(inside) ? drop_erased(g_steal_pointer(&inside))
                                                       : NULL;
}

static GPtrArray *read_layers(const char *text, PlyTextReader read, gconstpointer data, int layers,
                              GError **error) {
  g_autoptr(GError) refusal = NULL;
  GPtrArray *readings = read(text, data, &refusal);
  g_autofree char *inside = !readings && layers > 0 ? ply_wrapping_remove(text) : NULL;
  /* For a picture, the error reported is that of the whole picture, with its left wall. */
  if (inside && !is_picture(text))
    return read_layers(inside, read, data, layers - 1, error);
  if (inside)
    readings = read_layers(inside, read, data, layers - 1, NULL);
  if (!readings)
    g_propagate_error(error, g_steal_pointer(&refusal));
  return readings;
}

GPtrArray *ply_wrapping_read(const char *text, PlyTextReader read, gconstpointer data,
                             GError **error) {
  return read_layers(text, read, data, MAX_LAYERS, error);
}
