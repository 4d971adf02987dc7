/* Recursive descent, from the loosest binding to the tightest:
 * or, and, not, comparisons, + and -, * and /, then a sign, number, name or parenthesis. */
#include "document/condition/condition-private.h"

#include "base/text.h"

#include <math.h>

#define MAX_DEPTH 32

typedef enum { OR, AND, NOT, COMPARISON, SUM, PRODUCT, OPERAND } Precedence;

/* A symbol comes before any other that is a prefix of it, as "<=" before "<". */
static const struct {
  const char *text;
  Precedence level;
  PlyTermKind kind;
} operators[] = {
    {"or", OR, PLY_TERM_OR},
    {"||", OR, PLY_TERM_OR},
    {"and", AND, PLY_TERM_AND},
    {"&&", AND, PLY_TERM_AND},
    {"not", NOT, PLY_TERM_NOT},
    {"==", COMPARISON, PLY_TERM_EQUAL},
    {"=", COMPARISON, PLY_TERM_EQUAL},
    {"!=", COMPARISON, PLY_TERM_DIFFERENT},
    {"≠", COMPARISON, PLY_TERM_DIFFERENT},
    {"<=", COMPARISON, PLY_TERM_AT_MOST},
    {"≤", COMPARISON, PLY_TERM_AT_MOST},
    {"<", COMPARISON, PLY_TERM_LESS},
    {">=", COMPARISON, PLY_TERM_AT_LEAST},
    {"≥", COMPARISON, PLY_TERM_AT_LEAST},
    {">", COMPARISON, PLY_TERM_MORE},
    {"+", SUM, PLY_TERM_ADD},
    {"-", SUM, PLY_TERM_SUBTRACT},
    {"−", SUM, PLY_TERM_SUBTRACT},
    {"*", PRODUCT, PLY_TERM_MULTIPLY},
    {"/", PRODUCT, PLY_TERM_DIVIDE},
};

typedef enum { STRICT, ACCEPTS_ANY_NAME, ROUNDS } Dialect;

typedef struct {
  const char *text, *at;
  const GArray *names;
  Dialect dialect;
  int depth;
  PlyCondition *condition;
  GError **error;
} Parser;

static const char *word_end(const char *at) {
  while (g_unichar_isalnum(g_utf8_get_char(at)) || *at == '_' || *at == '.')
    at = g_utf8_next_char(at);
  return at;
}

static void skip_blanks(Parser *parser) {
  while (*parser->at && ply_text_is_blank(g_utf8_get_char(parser->at)))
    parser->at = g_utf8_next_char(parser->at);
}

static gboolean looks_at(const Parser *parser, const char *token) {
  gsize length = strlen(token);
  return g_ascii_strncasecmp(parser->at, token, length) == 0 &&
         (!g_ascii_isalpha(*token) || word_end(parser->at) == parser->at + length);
}

static gboolean accept(Parser *parser, const char *token) {
  if (!looks_at(parser, token))
    return FALSE;
  parser->at += strlen(token);
  skip_blanks(parser);
  return TRUE;
}

static gboolean accept_operator(Parser *parser, Precedence level, PlyTermKind *kind) {
  for (gsize i = 0; i < G_N_ELEMENTS(operators); i++) {
    if (operators[i].level == level && accept(parser, operators[i].text)) {
      *kind = operators[i].kind;
      return TRUE;
    }
  }
  return FALSE;
}

static gboolean looks_at_operator(const Parser *parser) {
  for (gsize i = 0; i < G_N_ELEMENTS(operators); i++)
    if (looks_at(parser, operators[i].text))
      return TRUE;
  return FALSE;
}

static gboolean locate(const Parser *parser) {
  int place = (int)g_utf8_pointer_to_offset(parser->text, parser->at) + 1;
  g_prefix_error(parser->error, _("at character %d: "), place);
  return FALSE;
}

static gboolean fail(const Parser *parser, const char *message) {
  ply_fail(parser->error, "%s", message);
  return locate(parser);
}

/* `format` has one %s, for the word or symbol at which the parser stands. */
static gboolean fail_at_token(const Parser *parser, const char *format) {
  const char *end = word_end(parser->at);
  g_autofree char *token =
      g_strndup(parser->at, (end > parser->at ? end : g_utf8_next_char(end)) - parser->at);
  g_autofree char *excerpt = ply_text_excerpt(token);
  ply_fail(parser->error, format, excerpt);
  return locate(parser);
}

static int last_term(const Parser *parser) {
  return parser->condition->n_terms - 1;
}

static gboolean add_term(Parser *parser, PlyTerm term) {
  if (parser->condition->n_terms == PLY_MAX_TERMS)
    return fail(parser, _("this condition is too long; split it into several"));
  term.name = g_strdup(term.name);
  parser->condition->terms[parser->condition->n_terms++] = term;
  return TRUE;
}

static gboolean add_name(Parser *parser, const char *word) {
  g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(parser->names->len, NULL, TRUE);
  const PlyName *found = NULL;
  for (guint i = 0; i < parser->names->len; i++) {
    const PlyName *name = &g_array_index(parser->names, PlyName, i);
    g_ptr_array_add(known, (gpointer)name->name);
    if (g_ascii_strcasecmp(name->name, word) == 0)
      found = name;
  }
  if (!found && parser->dialect != ACCEPTS_ANY_NAME) {
    ply_fail_unknown(parser->error, _("there is no value named “%s”"), word,
                     (const char *const *)known->pdata);
    return locate(parser);
  }
  parser->condition->needs = MAX(parser->condition->needs, found ? found->needs : PLY_NEEDS_STEPS);
  return add_term(parser, (PlyTerm){PLY_TERM_NAME, .name = (char *)(found ? found->name : word)});
}

static gboolean parse_word(Parser *parser) {
  const char *end = word_end(parser->at);
  if (!*parser->at)
    return fail(parser, _("the condition ends too soon; a name or a number should follow"));
  if (end == parser->at || looks_at_operator(parser))
    return fail_at_token(parser, _("a name or a number should stand here, not “%s”"));

  g_autofree char *word = g_strndup(parser->at, end - parser->at);
  PlyTerm number = {PLY_TERM_NUMBER};
  gboolean is_number = g_ascii_isdigit(*word) || *word == '.';
  if (is_number && !ply_text_to_number(word, &number.number))
    return fail_at_token(parser, _("“%s” is not a number; write one like 12 or 0.5"));
  if (is_number && parser->dialect == ROUNDS && strchr(word, '.') != NULL)
    number.slack = 0.5 * pow(10, -(double)strlen(strchr(word, '.') + 1));
  if (!(is_number ? add_term(parser, number) : add_name(parser, ply_value_name(word))))
    return FALSE;
  parser->at = end;
  skip_blanks(parser);
  return TRUE;
}

static gboolean parse_level(Parser *parser, Precedence level);

static gboolean parse_nested(Parser *parser, Precedence level) {
  if (++parser->depth > MAX_DEPTH)
    return fail(parser, _("this condition is nested too deeply; simplify it"));
  gboolean is_parsed = parse_level(parser, level);
  parser->depth--;
  return is_parsed;
}

static gboolean parse_prefixed(Parser *parser, Precedence level, PlyTermKind kind) {
  return parse_nested(parser, level) && add_term(parser, (PlyTerm){kind, last_term(parser)});
}

static gboolean fail_leftover(const Parser *parser) {
  if (*parser->at == ')')
    return fail(parser, _("this parenthesis closes nothing; remove it"));
  if (*parser->at == ',')
    return fail(parser, _("a comma means nothing here; write 0.5 with a point, and join "
                          "conditions with “and” or “or”"));
  return fail_at_token(parser, _("“and”, “or” or a comparison should stand here, not “%s”"));
}

static gboolean parse_operand(Parser *parser) {
  if (accept(parser, "-") || accept(parser, "−"))
    return parse_prefixed(parser, OPERAND, PLY_TERM_NEGATE);
  if (accept(parser, "∞"))
    return add_term(parser, (PlyTerm){PLY_TERM_NUMBER, .number = INFINITY});
  const char *opening = parser->at;
  if (!accept(parser, "("))
    return parse_word(parser);
  if (!parse_nested(parser, OR))
    return FALSE;
  if (*parser->at)
    return accept(parser, ")") || fail_leftover(parser);
  parser->at = opening;
  return fail(parser, _("this parenthesis is never closed; add “)”"));
}

static gboolean parse_level(Parser *parser, Precedence level) {
  PlyTermKind kind;
  if (level == OPERAND)
    return parse_operand(parser);
  if (level == NOT)
    return accept_operator(parser, NOT, &kind) ? parse_prefixed(parser, NOT, kind)
                                               : parse_level(parser, COMPARISON);
  if (!parse_level(parser, level + 1))
    return FALSE;
  for (int count = 0;; count++) {
    const char *symbol = parser->at;
    int left = last_term(parser);
    if (!accept_operator(parser, level, &kind))
      return TRUE;
    if (level == COMPARISON && count > 0) {
      parser->at = symbol;
      return fail(parser, _("comparisons do not chain; write them like “1 < x and x < 5”"));
    }
    if (!parse_level(parser, level + 1) ||
        !add_term(parser, (PlyTerm){kind, left, last_term(parser)}))
      return FALSE;
  }
}

static PlyCondition *parse(const char *text, const GArray *names, Dialect dialect, GError **error) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  g_autoptr(PlyCondition) condition = g_new0(PlyCondition, 1);
  Parser parser = {valid, valid, names, dialect, 0, condition, error};
  skip_blanks(&parser);
  if (!*parser.at)
    return ply_fail_null(error, _("the condition is empty; write one like “tick >= 40”"));
  if (!parse_level(&parser, OR) || (*parser.at && !fail_leftover(&parser)))
    return NULL;
  return g_steal_pointer(&condition);
}

PlyCondition *ply_condition_parse(const char *text, const PlyGame *game, const PlyAgent *agent,
                                  GError **error) {
  g_autoptr(GArray) names = ply_names_list(game, agent);
  return parse(text, names, agent && agent->is_external ? ACCEPTS_ANY_NAME : STRICT, error);
}

PlyCondition *ply_condition_parse_over(const char *text, const GArray *names, GError **error) {
  return parse(text, names, ROUNDS, error);
}
