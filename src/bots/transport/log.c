#include "bots/transport/log.h"

#include "base/text.h"

#define QUOTED_LINES 30
#define QUOTED_BYTES 3000
#define CAUSE_CHARACTERS 240
#define MAKE "make.*\\*\\*\\*"       /* its last words, which only say that a step failed */
#define SERVER "-+$|[\\d.]+ - - \\[" /* what Python's web servers print after a traceback */

static void keep_within(PlyLog *log, gsize limit) {
  if (log->text->len <= limit)
    return;
  gsize excess = log->text->len - PLY_LOG_HEAD_BYTES - PLY_LOG_TAIL_BYTES;
  g_string_erase(log->text, PLY_LOG_HEAD_BYTES, (gssize)excess);
  log->dropped += excess;
}

void ply_log_add(PlyLog *log, const char *bytes, gsize length) {
  if (!log->text)
    log->text = g_string_new(NULL);
  g_string_append_len(log->text, bytes, (gssize)length);
  keep_within(log, (gsize)8 * PLY_LOG_TAIL_BYTES); /* late, so that short lines move little */
}

/* Past a terminal's colour code, such as those in a traceback. */
static const char *skip_colour(const char *escape) {
  if (escape[1] != '[')
    return escape + 1;
  const char *end = escape + 2 + strspn(escape + 2, "0123456789;");
  return g_ascii_isalpha(*end) ? end + 1 : end;
}

static char *make_printable(const GString *bytes) {
  g_autofree char *valid = g_utf8_make_valid(bytes->str, (gssize)bytes->len);
  GString *text = g_string_sized_new(bytes->len);
  for (const char *at = valid; *at;) {
    gunichar character = g_utf8_get_char(at);
    if (character == '\n' || character == '\t' || !g_unichar_iscntrl(character))
      g_string_append_unichar(text, character);
    at = character == '\033' ? skip_colour(at) : g_utf8_next_char(at);
  }
  return g_strchomp(g_string_free(text, FALSE));
}

char *ply_log_take(PlyLog *log) {
  if (!log->text)
    return NULL;
  keep_within(log, PLY_LOG_HEAD_BYTES + PLY_LOG_TAIL_BYTES);
  if (log->dropped > 0) {
    g_autofree char *size = g_format_size(log->dropped);
    g_autofree char *notice = g_strdup_printf(_("[%s left out: print less to see it all]"), size);
    g_autofree char *line = g_strconcat("\n", notice, "\n", NULL);
    g_string_insert(log->text, PLY_LOG_HEAD_BYTES, line);
  }
  char *text = make_printable(log->text);
  g_string_free(log->text, TRUE);
  *log = (PlyLog){0};
  if (!*text)
    g_clear_pointer(&text, g_free);
  return text;
}

void ply_log_quote(const char *text, GError **error) {
  if (!text || !error || !*error)
    return;
  const char *end = text + strlen(text);
  const char *start = end;
  for (int lines = 0; start > text && end - start < QUOTED_BYTES; start = g_utf8_prev_char(start))
    if (start[-1] == '\n' && ++lines == QUOTED_LINES)
      break;
  char *message = g_strconcat((*error)->message, "\n", _("The bot printed:"), "\n",
                              start > text ? "…\n" : "", start, NULL);
  g_free((*error)->message);
  (*error)->message = message;
}

static char *find_line(const char *text, const char *pattern, gboolean is_last) {
  g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  char *line = NULL;
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match) && (is_last || !line);
       g_match_info_next(match, NULL)) {
    g_free(line);
    line = g_match_info_fetch(match, 0);
  }
  return line;
}

/* Python ends with its exception, a compiler begins with its error, and Java, Node and Go follow
 * theirs with the stack. */
char *ply_log_find_cause(const char *text) {
  const char *const any = "^(?!Picked up |…$|" SERVER "|" MAKE ")\\S.*$";
  const struct {
    const char *pattern;
    gboolean is_last;
  } kinds[] = {
      {strstr(text, "  File \"") ? any : "^(?!)", TRUE},
      {"^.*(\\berror(\\[\\w+\\])?: |undefined reference|\\.go:\\d+:\\d+: ).*$", FALSE},
      {"^(?!\\s|" MAKE ").*(Error|Exception|panic).*$", TRUE},
      {any, TRUE},
  };
  g_autofree char *line = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS(kinds) && !line; i++)
    line = find_line(text, kinds[i].pattern, kinds[i].is_last);
  if (line && g_utf8_strlen(line, -1) > CAUSE_CHARACTERS)
    g_strlcpy(g_utf8_offset_to_pointer(line, CAUSE_CHARACTERS - 3), "…", sizeof "…");
  return line ? ply_text_one_line(line) : NULL;
}
