#include "teach/lesson/text/formula.h"

#include "base/text.h"
#include "teach/lesson/text/symbols.h"

#define MAX_DEPTH 20
/* A formula that is written in no more bytes than this stays on one line. */
#define SHORT_LENGTH 20
#define THIN_SPACE "\u202F"

/* A run of signs: the whole formula, or what a pair of braces holds. */
typedef struct {
  const char *at; /* what is still to read */
  GString *markup;
  int depth;
  gboolean is_script, is_upright;
  PlySignKind last;
  int brackets;         /* that are open */
  gboolean is_compound; /* it needs brackets to be one side of a fraction */
  int n_operands;       /* outside brackets */
} Row;

static gboolean read_item(Row *row, GError **error);

static const char *space_before(const Row *row, PlySignKind kind) {
  if (row->last == PLY_SIGN_SPACE || kind == PLY_SIGN_SPACE || row->last == PLY_SIGN_OPENING)
    return "";
  if (row->last == PLY_SIGN_FUNCTION && kind == PLY_SIGN_OPERAND)
    return THIN_SPACE;
  if (row->is_script || (row->last == PLY_SIGN_RELATION && kind == PLY_SIGN_RELATION))
    return "";
  /* A line may break after an operator, and not before it. */
  if (row->last == PLY_SIGN_OPERATOR || row->last == PLY_SIGN_RELATION)
    return " ";
  if (kind == PLY_SIGN_OPERATOR || kind == PLY_SIGN_RELATION)
    return "\u00A0";
  return row->last == PLY_SIGN_COMMA || kind == PLY_SIGN_FUNCTION ? THIN_SPACE : "";
}

static void put(Row *row, PlySignKind kind, const char *markup) {
  gboolean is_unary = kind == PLY_SIGN_OPERATOR && row->last != PLY_SIGN_OPERAND &&
                      row->last != PLY_SIGN_CLOSING && row->last != PLY_SIGN_SPACE;
  g_string_append(row->markup, space_before(row, kind));
  g_string_append(row->markup, markup);
  row->last = is_unary ? PLY_SIGN_OPENING : kind;
  row->brackets += (kind == PLY_SIGN_OPENING) - (kind == PLY_SIGN_CLOSING && row->brackets > 0);
  if (row->brackets == 0) {
    row->n_operands += kind == PLY_SIGN_OPERAND;
    row->is_compound |= (kind >= PLY_SIGN_OPERATOR && kind != PLY_SIGN_SPACE && !is_unary) ||
                        g_str_equal(markup, "/");
  }
}

static char peek(Row *row) {
  while (g_ascii_isspace(*row->at))
    row->at++;
  return *row->at;
}

/* Reads one sign, or a group in braces, into `inner`, which says how to set it. */
static char *read_argument(Row *row, Row *inner, GError **error) {
  g_autoptr(GString) markup = g_string_new(NULL);
  gboolean is_group = peek(row) == '{';
  if (row->depth == MAX_DEPTH)
    return ply_fail_null(error, _("it is nested too deeply"));
  if (*row->at == '\0' || *row->at == '}')
    return ply_fail_null(error, _("something is missing after a ^, a _ or a command"));
  *inner = (Row){row->at + is_group, markup, row->depth + 1, row->is_script || inner->is_script,
                 row->is_upright || inner->is_upright};
  if (g_ascii_isdigit(*row->at)) {
    g_string_append_c(markup, *inner->at++);
  } else if (!is_group && !read_item(inner, error)) {
    return NULL;
  }
  while (is_group && peek(inner) != '}')
    if (!read_item(inner, error))
      return NULL;
  row->at = inner->at + is_group;
  return g_strdup(markup->str);
}

static gboolean read_script(Row *row, const char *tag, GError **error) {
  g_autofree char *script = read_argument(row, &(Row){.is_script = TRUE}, error);
  /* A star is drawn high already. */
  if (g_strcmp0(script, "*") == 0 || g_strcmp0(script, "′") == 0)
    g_string_append(row->markup, script);
  else if (script != NULL)
    g_string_append_printf(row->markup, "<%s>%s</%s>", tag, script, tag);
  return script != NULL;
}

/* On one line, brackets must do the work of a fraction's bar, or of a root's. */
static char *read_bracketed(Row *row, gboolean takes_product, GError **error) {
  Row inner = {0};
  g_autofree char *markup = read_argument(row, &inner, error);
  if (markup != NULL && (inner.is_compound || (!takes_product && inner.n_operands > 1)))
    return g_strconcat("(", markup, ")", NULL);
  return g_steal_pointer(&markup);
}

static gboolean operand_follows(Row *row) {
  Row next = *row;
  g_autoptr(GString) scratch = next.markup = g_string_new(NULL);
  next.depth = MAX_DEPTH;
  next.last = PLY_SIGN_OPERAND;
  while (peek(&next) != '\0' && *next.at != '}' && !strchr("^_", *next.at)) {
    if (!read_item(&next, NULL))
      return TRUE;
    if (next.last != PLY_SIGN_SPACE && scratch->len > 0)
      return next.last <= PLY_SIGN_FUNCTION && next.last != PLY_SIGN_CLOSING &&
             *scratch->str != '.';
  }
  return *next.at == '^';
}

static gboolean read_fraction(Row *row, GError **error) {
  g_autofree char *above = read_bracketed(row, TRUE, error);
  g_autofree char *below = above != NULL ? read_bracketed(row, FALSE, error) : NULL;
  if (below == NULL)
    return FALSE;
  g_autofree char *markup =
      g_strdup_printf(operand_follows(row) ? "(%s/%s)" : "%s/%s", above, below);
  put(row, PLY_SIGN_OPERAND, markup);
  row->is_compound |= row->brackets == 0;
  return TRUE;
}

static gboolean read_root(Row *row, GError **error) {
  if (peek(row) == '[')
    return ply_fail(error, _("write a root that is not square as a power"));
  g_autofree char *under = read_bracketed(row, FALSE, error);
  g_autofree char *markup =
      g_strconcat(row->last == PLY_SIGN_OPERAND ? THIN_SPACE : "", "√", under, NULL);
  put(row, PLY_SIGN_OPERAND, markup);
  return under != NULL;
}

static gboolean read_words(Row *row, GError **error) {
  const char *end = peek(row) == '{' ? strchr(row->at, '}') : NULL;
  if (end == NULL)
    return ply_fail(error, _("its braces do not match"));
  g_autofree char *markup = g_markup_escape_text(row->at + 1, end - row->at - 1);
  put(row, PLY_SIGN_OPERAND, markup);
  row->at = end + 1;
  return TRUE;
}

typedef struct {
  const char *name, *before, *after;
  PlySignKind kind;
} Style;

static const Style styles[] = {
    {"\\mathrm", "", "", PLY_SIGN_OPERAND},
    {"\\operatorname", "", "", PLY_SIGN_FUNCTION},
    {"\\mathit", "<i>", "</i>", PLY_SIGN_OPERAND},
    {"\\mathcal", "<i>", "</i>", PLY_SIGN_OPERAND},
    {"\\mathbf", "<b>", "</b>", PLY_SIGN_OPERAND},
    {"\\mathbb", "<b>", "</b>", PLY_SIGN_OPERAND},
    {"\\hat", "<i>", "\u0302</i>", PLY_SIGN_OPERAND},
    {"\\bar", "<i>", "\u0304</i>", PLY_SIGN_OPERAND},
};

static gboolean read_styled(Row *row, const Style *style, GError **error) {
  g_autofree char *inner = read_argument(row, &(Row){.is_upright = TRUE}, error);
  g_autofree char *markup = g_strconcat(style->before, inner, style->after, NULL);
  put(row, style->kind, markup);
  return inner != NULL;
}

static gboolean read_command(Row *row, const char *name, GError **error) {
  static const char *const idle[] = {"\\left",   "\\right",        "\\big", "\\Big",
                                     "\\limits", "\\displaystyle", "\\!",   NULL};
  if (g_strv_contains((const char *[]){"\\frac", "\\tfrac", "\\dfrac", NULL}, name))
    return read_fraction(row, error);
  if (g_str_equal(name, "\\sqrt"))
    return read_root(row, error);
  if (g_str_equal(name, "\\text"))
    return read_words(row, error);
  for (gsize i = 0; i < G_N_ELEMENTS(styles); i++)
    if (g_str_equal(name, styles[i].name))
      return read_styled(row, &styles[i], error);
  if (g_ascii_isspace(name[1]))
    put(row, PLY_SIGN_SPACE, " ");
  g_autofree char *excerpt = ply_text_excerpt(name);
  return g_ascii_isspace(name[1]) || g_strv_contains(idle, name) ||
         ply_fail(error, _("“%s” is not known; type the sign itself"), excerpt);
}

/* A command, a number or a character. */
static char *read_token(Row *row) {
  const char *start = row->at;
  row->at = g_utf8_next_char(start);
  if (*start == '\\' && *row->at != '\0' && !g_ascii_isalpha(*row->at))
    row->at = g_utf8_next_char(row->at);
  else if (*start == '\\')
    while (g_ascii_isalpha(*row->at))
      row->at++;
  else if (g_ascii_isdigit(*start))
    while (g_ascii_isdigit(*row->at) || (*row->at == '.' && g_ascii_isdigit(row->at[1])))
      row->at++;
  return g_strndup(start, row->at - start);
}

/* Braces make one operand of what they hold, as of the comma in 0{,}9. */
static gboolean read_group(Row *row, GError **error) {
  Row inner = {0};
  g_autofree char *markup = read_argument(row, &inner, error);
  if (markup != NULL)
    put(row, PLY_SIGN_OPERAND, markup);
  row->is_compound |= inner.is_compound && row->brackets == 0;
  return markup != NULL;
}

static gboolean read_item(Row *row, GError **error) {
  if (peek(row) == '\0' || *row->at == '}')
    return ply_fail(error, _("its braces do not match"));
  if (*row->at == '{')
    return read_group(row, error);
  g_autofree char *token = read_token(row);
  if (*token == '^' || *token == '_')
    return read_script(row, *token == '^' ? "sup" : "sub", error);
  PlySignKind kind = PLY_SIGN_OPERAND;
  g_autofree char *markup = ply_symbol_find(token, &kind);
  if (markup == NULL && *token == '\\')
    return read_command(row, token, error);
  if (markup == NULL)
    markup = g_markup_escape_text(token, -1);
  gboolean is_variable = kind == PLY_SIGN_OPERAND && !row->is_upright &&
                         (g_ascii_isalpha(*markup) || g_unichar_islower(g_utf8_get_char(markup)));
  /* An italic f leans into whatever follows. */
  g_autofree char *italic =
      g_strconcat("<i>", markup, *markup == 'f' ? THIN_SPACE "</i>" : "</i>", NULL);
  put(row, kind, is_variable ? italic : markup);
  return TRUE;
}

char *ply_formula_to_markup(const char *tex, GError **error) {
  g_autoptr(GString) markup = g_string_new(NULL);
  Row row = {tex, markup};
  while (peek(&row) != '\0')
    if (!read_item(&row, error))
      return NULL;
  g_string_replace(markup, "</i><i>", "", 0);
  if (strlen(tex) <= SHORT_LENGTH)
    g_string_replace(markup, " ", "\u00A0", 0);
  return g_strdup(markup->str);
}
