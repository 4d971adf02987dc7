#include "document/format/quote.h"

#include "base/text.h"

#define OPENING "$'"
#define CLOSING "'"
#define CODE_DIGITS 4

static gboolean is_quoted(const char *text) {
  return g_str_has_prefix(text, OPENING) && g_str_has_suffix(text + strlen(OPENING), CLOSING);
}

static gboolean is_invisible(gunichar character) {
  return g_unichar_iscntrl(character) || character == 0x2028 || character == 0x2029 ||
         character == 0xFEFF;
}

static gboolean needs_quoting(const char *text) {
  gunichar last = 'x';
  for (const char *at = text; *at; at = g_utf8_next_char(at)) {
    last = g_utf8_get_char(at);
    if (is_invisible(last) || (at == text && ply_text_is_blank(last)))
      return TRUE;
  }
  return ply_text_is_blank(last) || is_quoted(text);
}

void ply_quote_append_always(GString *out, const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_string_append(out, OPENING);
  for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
    gunichar character = g_utf8_get_char(at);
    if (character == '\n')
      g_string_append(out, "\\n");
    else if (character == '\\')
      g_string_append(out, "\\\\");
    else if (is_invisible(character))
      g_string_append_printf(out, "\\u%04X", character);
    else
      g_string_append_unichar(out, character);
  }
  g_string_append(out, CLOSING);
}

void ply_quote_append(GString *out, const char *text, gssize length) {
  g_autofree char *valid = length == 0 ? g_strdup("") : g_utf8_make_valid(text, length);
  if (needs_quoting(valid))
    ply_quote_append_always(out, valid);
  else
    g_string_append(out, valid);
}

/* 0 unless `digits` begins with the code of a character. */
static gunichar read_code(const char *digits) {
  gunichar character = 0;
  for (int i = 0; i < CODE_DIGITS; i++) {
    if (!g_ascii_isxdigit(digits[i]))
      return 0;
    character = character * 16 + g_ascii_xdigit_value(digits[i]);
  }
  return g_unichar_validate(character) ? character : 0;
}

char *ply_unquote(const char *value) {
  g_autofree char *text = ply_text_trim(value);
  if (!is_quoted(text))
    return g_steal_pointer(&text);
  text[strlen(text) - strlen(CLOSING)] = '\0';
  GString *out = g_string_new(NULL);
  for (const char *at = text + strlen(OPENING); *at; at++) {
    if (at[0] == '\\' && (at[1] == 'n' || at[1] == '\\')) {
      g_string_append_c(out, *++at == 'n' ? '\n' : '\\');
    } else if (at[0] == '\\' && at[1] == 'u' && read_code(at + 2)) {
      g_string_append_unichar(out, read_code(at + 2));
      at += 1 + CODE_DIGITS;
    } else {
      g_string_append_c(out, *at);
    }
  }
  return g_string_free(out, FALSE);
}
