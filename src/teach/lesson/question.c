#include "teach/lesson/question.h"

#include "base/text.h"
#include "document/condition/condition.h"
#include "document/expectation.h"

#include <math.h>

/* Scores are shown to the nearest tenth. */
#define LEAST_MARGIN 0.0500001

/* A comma or space before exactly three digits groups thousands; any other comma is decimal. */
/* No group of thousands follows a lone 0, so 0,832 is a French decimal. */
#define WHOLE_PART "(0(?![0-9])|[0-9]+(?:[, \\x{A0}\\x{202F}][0-9]{3}(?![0-9]))*)"
#define NUMBER WHOLE_PART "(?:[.,]([0-9]+))?"

static double number_of(const GMatchInfo *match) {
  g_autofree char *whole = g_match_info_fetch(match, 1);
  g_autofree char *decimals = g_match_info_fetch(match, 2);
  g_autoptr(GString) digits = g_string_new(NULL);
  for (const char *at = whole; *at != '\0'; at++)
    if (g_ascii_isdigit(*at))
      g_string_append_c(digits, *at);
  g_string_append_printf(digits, ".%s", decimals != NULL ? decimals : "");
  return g_ascii_strtod(digits->str, NULL);
}

void ply_prose_find_numbers(const char *text, GArray *numbers) {
  /* The 11 in the key F11 is not a number. */
  g_autoptr(GRegex) regex = g_regex_new("(?<![A-Z0-9])" NUMBER, 0, 0, NULL);
  g_autoptr(GMatchInfo) match = NULL;
  for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
       g_match_info_next(match, NULL)) {
    double number = number_of(match);
    g_array_append_val(numbers, number);
  }
}

double ply_guess_read_number(const char *text) {
  g_autoptr(GRegex) regex = g_regex_new("^(?:[-−] ?)?" NUMBER " ?%?$", 0, 0, NULL);
  g_autofree char *folded = ply_text_fold(text);
  g_autoptr(GMatchInfo) match = NULL;
  if (!g_regex_match(regex, folded, 0, &match))
    return NAN;
  return g_ascii_isdigit(*folded) ? number_of(match) : -number_of(match);
}

static gboolean parse_name(PlyQuestion *question, const char *name, const PlyGame *game,
                           const PlyAgent *agent, GError **error) {
  g_autoptr(GArray) names = ply_names_list(game, agent);
  g_autoptr(GPtrArray) known = g_ptr_array_new_null_terminated(names->len, NULL, TRUE);
  g_ptr_array_add(known, "move");
  for (guint i = 0; i < names->len; i++)
    g_ptr_array_add(known, (gpointer)g_array_index(names, PlyName, i).name);
  if (!g_strv_contains((const char *const *)known->pdata, name))
    return ply_fail_unknown(error, _("“%s” cannot be guessed"), name,
                            (const char *const *)known->pdata);
  question->kind = PLY_ASK_VALUE;
  question->name = g_intern_string(name);
  return TRUE;
}

static gboolean parse_moves(PlyQuestion *question, const char *moves, const PlyGame *game) {
  g_autofree char *text = g_strconcat("move ", moves, NULL);
  PlyExpectation expectation = {0};
  if (!ply_expectation_parse(&expectation, game, text, NULL))
    return FALSE;
  question->moves = expectation.moves;
  return TRUE;
}

/* Reads the margin, and gives what stands before it. */
static char *parse_margin(PlyQuestion *question, const char *text, GError **error) {
  g_autofree char *folded = ply_text_fold(text);
  g_auto(GStrv) parts = g_regex_split_simple(" ?(?:±|\\+/?-) ?", folded, 0, 0);
  if (g_strv_length(parts) > 1 &&
      (parts[2] != NULL || !ply_text_to_number(parts[1], &question->margin) ||
       question->margin < 0))
    return ply_fail_null(error, _("a margin is one number, as in “nodes ± 10”"));
  return g_strdup(parts[0] != NULL ? parts[0] : "");
}

gboolean ply_question_parse_number(PlyQuestion *question, const char *text) {
  *question = (PlyQuestion){PLY_ASK_NUMBER};
  g_autofree char *subject = parse_margin(question, text, NULL);
  return subject != NULL && ply_text_to_number(subject, &question->number);
}

gboolean ply_question_parse(PlyQuestion *question, const char *text, const PlyGame *game,
                            const PlyAgent *agent, GError **error) {
  *question = (PlyQuestion){PLY_ASK_MOVE};
  g_autofree char *subject = parse_margin(question, text, error);
  if (subject == NULL)
    return FALSE;
  if (g_str_equal(subject, "move") || parse_moves(question, subject, game))
    return TRUE;
  question->kind = PLY_ASK_NUMBER;
  if (ply_text_to_number(subject, &question->number))
    return TRUE;
  question->kind = PLY_ASK_SCORE;
  if (!g_str_has_prefix(subject, "score "))
    return g_str_equal(subject, "score") || parse_name(question, subject, game, agent, error);
  PlyMove move = PLY_NO_MOVE;
  if (!ply_move_parse(subject + strlen("score "), game->moves, &move, error))
    return FALSE;
  question->moves = PLY_MOVE_BIT(move);
  return TRUE;
}

static double find_number(const PlyQuestion *question, const PlyExplanation *explanation) {
  const PlyDecision *decision = &explanation->decision;
  if (question->kind == PLY_ASK_SCORE) {
    const PlyOption *option = ply_decision_option(
        decision, question->moves ? g_bit_nth_lsf(question->moves, -1) : (int)decision->turn.move);
    return option != NULL ? option->score : NAN;
  }
  g_autoptr(PlyMoment) end = ply_moment_new(explanation->trace, PLY_STEP_END);
  return ply_facts_get(&(PlyFacts){explanation->match->state, explanation->seat, decision, end},
                       question->name);
}

PlyCorrectAnswer ply_question_answer(const PlyQuestion *question,
                                     const PlyExplanation *explanation) {
  PlyCorrectAnswer answer = {.number = NAN, .margin = question->margin};
  if (question->kind == PLY_ASK_NUMBER)
    answer.number = question->number;
  else if (question->kind == PLY_ASK_MOVE && question->moves != 0)
    answer.moves = question->moves;
  else if (question->kind == PLY_ASK_MOVE && explanation != NULL)
    answer.moves = ply_decision_ties(&explanation->decision);
  else if (question->kind != PLY_ASK_NOTHING && explanation != NULL)
    answer.number = find_number(question, explanation);
  return answer;
}

gboolean ply_guess_is_made(PlyGuess guess) {
  return guess.move != PLY_NO_MOVE || !isnan(guess.number);
}

/* A margin finer than the rounding of a score asks for more digits than a tenth. */
double ply_answer_rounding(const PlyCorrectAnswer *answer) {
  return answer->margin > 0 && answer->margin < 0.05 ? 1e-7 : LEAST_MARGIN;
}

gboolean ply_guess_is_right(PlyGuess guess, const PlyCorrectAnswer *answer) {
  return ply_moves_have(answer->moves, guess.move) ||
         fabs(guess.number - answer->number) <= answer->margin + ply_answer_rounding(answer);
}

static char *format_number(double number) {
  return number == floor(number) ? g_strdup_printf("%'.0f", number) : ply_text_score(number);
}

char *ply_guess_verdict(PlyGuess guess, const PlyCorrectAnswer *answer) {
  if (!ply_answer_exists(answer))
    return g_strdup(_("This decision has no such number."));
  g_autofree char *text =
      answer->moves != 0 ? ply_moves_phrase(answer->moves) : format_number(answer->number);
  if (!ply_guess_is_made(guess))
    return g_strdup_printf(_("Answer: %s."), text);
  if (!ply_guess_is_right(guess, answer))
    return g_strdup_printf(_("✕ Not quite. Answer: %s."), text);
  if (fabs(guess.number - answer->number) > ply_answer_rounding(answer))
    return g_strdup_printf(_("✓ Close enough! Answer: %s."), text);
  return g_strdup_printf(_("✓ Well done! Answer: %s."), text);
}
