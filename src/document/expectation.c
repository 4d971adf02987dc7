#include "document/expectation.h"

#include "base/text.h"

#include <math.h>

/* No expectation has as many characters, however loosely it is typed. */
#define MAX_LENGTH 1000

static const struct {
  const char *name;
  const char *example;
  PlyEvents needs;
} kinds[PLY_N_EXPECT_KINDS] = {
    [PLY_EXPECT_MOVE] = {"move", "move up or down"},
    [PLY_EXPECT_AVOID] = {"avoid", "avoid up or down"},
    [PLY_EXPECT_SCORE] = {"score", "score up 12.5"},
    [PLY_EXPECT_SURVIVE] = {"survive", "survive 50"},
    [PLY_EXPECT_EAT] = {"eat", "eat within 6", PLY_EVENT_APPLE},
    [PLY_EXPECT_WIN] = {"win", "win"},
    [PLY_EXPECT_LOSE] = {"lose", "lose"},
    [PLY_EXPECT_DRAW] = {"draw", "draw"},
    [PLY_EXPECT_RETURN] = {"return", "return", PLY_EVENT_RETURN},
    [PLY_EXPECT_MISS] = {"miss", "miss", PLY_EVENT_MISS},
};

gboolean ply_expect_kind_suits(PlyExpectKind kind, const PlyGame *game) {
  return (game->events & kinds[kind].needs) == kinds[kind].needs;
}

static gboolean parse_kind(const char *word, const PlyGame *game, PlyExpectKind *kind,
                           GError **error) {
  const char *known[PLY_N_EXPECT_KINDS + 1] = {0};
  int n_known = 0;
  for (*kind = 0; *kind < PLY_N_EXPECT_KINDS; ++*kind) {
    gboolean suits = ply_expect_kind_suits(*kind, game);
    if (suits && g_str_equal(word, kinds[*kind].name))
      return TRUE;
    if (suits)
      known[n_known++] = kinds[*kind].name;
  }
  return ply_fail_unknown(error, _("this game has no expectation “%s”"), word, known);
}

static gboolean fail_shape(PlyExpectKind kind, const char *text, GError **error) {
  g_autofree char *excerpt = ply_text_excerpt(text);
  return ply_fail(error, _("“%s” is not a whole expectation; write it like “%s”"), excerpt,
                  kinds[kind].example);
}

/* Every other word, from the first. */
static gboolean parse_moves(char **words, guint count, const PlyGame *game, PlyMoveSet *moves,
                            GError **error) {
  for (guint i = 0; i < count; i += 2) {
    PlyMove move;
    if (!ply_move_parse(words[i], game->moves, &move, error))
      return FALSE;
    *moves |= PLY_MOVE_BIT(move);
  }
  return TRUE;
}

static gboolean has_shape(PlyExpectKind kind, char **words, guint count) {
  switch (kind) {
  case PLY_EXPECT_MOVE:
  case PLY_EXPECT_AVOID:
    for (guint i = 1; i < count; i += 2)
      if (!g_str_equal(words[i], "or"))
        return FALSE;
    return count % 2 == 1;
  case PLY_EXPECT_SCORE:
    return count == 2;
  case PLY_EXPECT_SURVIVE:
    return count == 1;
  case PLY_EXPECT_EAT:
    return count == 2 && g_str_equal(words[0], "within");
  default:
    return count == 0;
  }
}

gboolean ply_expectation_parse(PlyExpectation *expectation, const PlyGame *game, const char *text,
                               GError **error) {
  g_autofree char *folded = ply_text_fold(text);
  if (!*folded || strlen(folded) > MAX_LENGTH)
    return fail_shape(PLY_EXPECT_SURVIVE, folded, error);
  g_auto(GStrv) all = g_strsplit(folded, " ", -1);
  PlyExpectation parsed = {.seat = expectation->seat, .line = expectation->line};
  if (!parse_kind(all[0], game, &parsed.kind, error))
    return FALSE;

  char **words = all + 1;
  guint count = g_strv_length(words);
  if (!has_shape(parsed.kind, words, count))
    return fail_shape(parsed.kind, folded, error);
  if (ply_expectation_is_about_decision(&parsed)) {
    if (!parse_moves(words, count, game, &parsed.moves, error))
      return FALSE;
  } else if (count > 0 &&
             !ply_text_to_int(words[count - 1], 1, PLY_MAX_TICKS, &parsed.ticks, error)) {
    return FALSE;
  }
  if (parsed.kind == PLY_EXPECT_SCORE &&
      !(ply_text_to_number(words[1], &parsed.score) && isfinite(parsed.score)))
    return fail_shape(parsed.kind, folded, error);
  *expectation = parsed;
  return TRUE;
}

/* Three decimals are well within what a score is judged to. */
static void append_score(GString *text, double score) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  double rounded = fabs(score) < 1e12 ? round(score * 1000) / 1000 + 0.0 : score;
  g_ascii_formatd(digits, sizeof digits, fabs(score) < 1e12 ? "%.15g" : "%.17g", rounded);
  g_string_append_printf(text, " %s", digits);
}

char *ply_expectation_format(const PlyExpectation *expectation) {
  GString *text = g_string_new(kinds[expectation->kind].name);
  const char *separator = " ";
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    if (ply_expectation_is_about_decision(expectation) &&
        ply_moves_have(expectation->moves, move)) {
      g_string_append_printf(text, "%s%s", separator, ply_move_name(move));
      separator = " or ";
    }
  }
  if (expectation->kind == PLY_EXPECT_SCORE)
    append_score(text, expectation->score);
  else if (expectation->kind == PLY_EXPECT_SURVIVE)
    g_string_append_printf(text, " %d", expectation->ticks);
  else if (expectation->kind == PLY_EXPECT_EAT)
    g_string_append_printf(text, " within %d", expectation->ticks);
  return g_string_free(text, FALSE);
}

static char *describe_decision(const PlyExpectation *expectation) {
  int player = expectation->seat + 1;
  g_autofree char *moves = ply_moves_phrase(expectation->moves);
  if (expectation->kind == PLY_EXPECT_MOVE)
    return g_strdup_printf(_("Player %d plays %s"), player, moves);
  if (expectation->kind == PLY_EXPECT_AVOID)
    return g_strdup_printf(_("Player %d does not play %s"), player, moves);
  g_autofree char *score = ply_text_score(expectation->score);
  return g_strdup_printf(_("Player %d gives %s a score of %s"), player, moves, score);
}

char *ply_expectation_describe(const PlyExpectation *expectation) {
  int player = expectation->seat + 1;
  int ticks = expectation->ticks;
  switch (expectation->kind) {
  case PLY_EXPECT_SURVIVE:
    return g_strdup_printf(
        ngettext("Player %d survives %d tick", "Player %d survives %d ticks", ticks), player,
        ticks);
  case PLY_EXPECT_EAT:
    return g_strdup_printf(
        ngettext("Player %d eats within %d tick", "Player %d eats within %d ticks", ticks), player,
        ticks);
  case PLY_EXPECT_WIN:
    return g_strdup_printf(_("Player %d wins"), player);
  case PLY_EXPECT_LOSE:
    return g_strdup_printf(_("Player %d loses"), player);
  case PLY_EXPECT_DRAW:
    return g_strdup_printf(_("Player %d draws"), player);
  case PLY_EXPECT_RETURN:
    return g_strdup_printf(_("Player %d returns the next ball"), player);
  case PLY_EXPECT_MISS:
    return g_strdup_printf(_("Player %d misses the next ball"), player);
  default:
    return describe_decision(expectation);
  }
}
