#include "document/expectation.h"

#include "base/text.h"
#include "model/bug.h"

#include <math.h>

/* No expectation has as many characters, however loosely it is typed. */
#define MAX_LENGTH 1000

static const struct {
  const char *name, *label;
  const char *example; /* of what follows the name */
} kinds[PLY_N_EXPECT_KINDS] = {
    [PLY_EXPECT_MOVE] = {"move", NC_("expectation", "Plays one of these moves"), "up or down"},
    [PLY_EXPECT_AVOID] = {"avoid", NC_("expectation", "Avoids these moves"), "up or down"},
    [PLY_EXPECT_SCORE] = {"score", NC_("expectation", "Gives a move a score"), "up 12.5"},
    [PLY_EXPECT_NODES] = {"nodes", NC_("expectation", "Searches few nodes"), "at most 30"},
    [PLY_EXPECT_BEHAVIOUR] = {"behaves", NC_("expectation", "Behaves as an algorithm"),
                              "as ALGORITHM"},
    [PLY_EXPECT_SURVIVE] = {"survive", NC_("expectation", "Survives for a time"), "50"},
    [PLY_EXPECT_GOAL_IN_TIME] = {.example = "within 6"},
    [PLY_EXPECT_COST] = {"cost", NC_("expectation", "Wins at a low cost"), "at most 68"},
    [PLY_EXPECT_WIN] = {"win", NC_("expectation", "Wins")},
    [PLY_EXPECT_LOSE] = {"lose", NC_("expectation", "Loses")},
    [PLY_EXPECT_DRAW] = {"draw", NC_("expectation", "Draws")},
};

static const char *name_of(const PlyExpectation *expectation) {
  return expectation->goal ? expectation->goal->name : kinds[expectation->kind].name;
}

const char *ply_expectation_label(const PlyExpectation *expectation) {
  return g_dpgettext2(NULL, "expectation",
                      expectation->goal ? expectation->goal->label
                                        : kinds[expectation->kind].label);
}

static gboolean has_kind(const PlyGame *game, PlyExpectKind kind) {
  if (kind == PLY_EXPECT_COST)
    return game->score_kind == PLY_SCORE_IS_COST;
  return kind == PLY_EXPECT_BEHAVIOUR ? game->bug_lists != NULL : kinds[kind].name != NULL;
}

GArray *ply_expectations_list(const PlyGame *game) {
  GArray *blanks = g_array_new(FALSE, FALSE, sizeof(PlyExpectation));
  for (PlyExpectKind kind = 0; kind < PLY_N_EXPECT_KINDS; kind++) {
    if (has_kind(game, kind))
      g_array_append_vals(blanks, &(PlyExpectation){kind}, 1);
    for (const PlyGoal *goal = game->goals; goal && goal->name; goal++)
      if (kind == (goal->has_deadline ? PLY_EXPECT_GOAL_IN_TIME : PLY_EXPECT_GOAL))
        g_array_append_vals(blanks, &(PlyExpectation){kind, .goal = goal}, 1);
  }
  return blanks;
}

static gboolean parse_kind(const char *word, const PlyGame *game, PlyExpectation *expectation,
                           GError **error) {
  g_autoptr(GArray) blanks = ply_expectations_list(game);
  g_autofree const char **known = g_new0(const char *, blanks->len + 1);
  for (guint i = 0; i < blanks->len; i++) {
    const PlyExpectation *blank = &g_array_index(blanks, PlyExpectation, i);
    known[i] = name_of(blank);
    if (g_str_equal(word, known[i])) {
      expectation->kind = blank->kind;
      expectation->goal = blank->goal;
      return TRUE;
    }
  }
  return ply_fail_unknown(error, _("this game has no expectation “%s”"), word, known);
}

static gboolean fail_shape(const PlyExpectation *expectation, const char *text, GError **error) {
  g_autofree char *excerpt = ply_text_excerpt(text);
  g_autofree char *example =
      g_strjoin(" ", name_of(expectation), kinds[expectation->kind].example, NULL);
  return ply_fail(error, _("“%s” is not a whole expectation; write it like “%s”"), excerpt,
                  example);
}

/* The moves are the first word, the third, and so on. */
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
  case PLY_EXPECT_BEHAVIOUR:
    return count >= 2 && g_str_equal(words[0], "as");
  case PLY_EXPECT_NODES:
  case PLY_EXPECT_COST:
    return count == 3 && g_str_equal(words[0], "at") && g_str_equal(words[1], "most");
  case PLY_EXPECT_SURVIVE:
    return count == 1;
  case PLY_EXPECT_GOAL_IN_TIME:
    return count == 2 && g_str_equal(words[0], "within");
  default:
    return count == 0;
  }
}

static gboolean parse_algorithm(char **words, const PlyGame *game, PlyExpectation *expectation,
                                GError **error) {
  g_autofree char *text = g_strjoinv(" ", words);
  g_autoptr(PlyPlayer) reference = ply_diagnosis_parse_reference(game, text, error);
  expectation->algorithm = reference ? g_intern_string(text) : NULL;
  return reference != NULL;
}

/* `words` follow the name, and have the right shape. */
static gboolean parse_operands(char **words, guint count, const PlyGame *game,
                               PlyExpectation *expectation, GError **error) {
  if (ply_expectation_has_moves(expectation))
    return parse_moves(words, count, game, &expectation->moves, error);
  if (expectation->kind == PLY_EXPECT_BEHAVIOUR)
    return parse_algorithm(words + 1, game, expectation, error);
  if (expectation->kind == PLY_EXPECT_NODES)
    return ply_text_to_int(words[2], 1, G_MAXINT, &expectation->nodes, error);
  if (expectation->kind == PLY_EXPECT_COST)
    return ply_text_to_int(words[2], 0, G_MAXINT, &expectation->cost, error);
  return count == 0 ||
         ply_text_to_int(words[count - 1], 1, PLY_MAX_TICKS, &expectation->ticks, error);
}

gboolean ply_expectation_parse(PlyExpectation *expectation, const PlyGame *game, const char *text,
                               GError **error) {
  g_autofree char *folded = ply_text_fold(text);
  if (!*folded || strlen(folded) > MAX_LENGTH)
    return fail_shape(&(PlyExpectation){PLY_EXPECT_SURVIVE}, folded, error);
  g_auto(GStrv) all = g_strsplit(folded, " ", -1);
  PlyExpectation parsed = {.seat = expectation->seat, .line = expectation->line};
  if (!parse_kind(all[0], game, &parsed, error))
    return FALSE;

  char **words = all + 1;
  guint count = g_strv_length(words);
  if (!has_shape(parsed.kind, words, count))
    return fail_shape(&parsed, folded, error);
  if (!parse_operands(words, count, game, &parsed, error))
    return FALSE;
  if (parsed.kind == PLY_EXPECT_SCORE &&
      !(ply_text_to_number(words[1], &parsed.score) && isfinite(parsed.score)))
    return fail_shape(&parsed, folded, error);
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
  GString *text = g_string_new(name_of(expectation));
  const char *separator = " ";
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    if (ply_expectation_has_moves(expectation) && ply_moves_have(expectation->moves, move)) {
      g_string_append_printf(text, "%s%s", separator, ply_move_name(move));
      separator = " or ";
    }
  }
  if (expectation->kind == PLY_EXPECT_SCORE)
    append_score(text, expectation->score);
  else if (expectation->kind == PLY_EXPECT_NODES)
    g_string_append_printf(text, " at most %d", expectation->nodes);
  else if (expectation->kind == PLY_EXPECT_COST)
    g_string_append_printf(text, " at most %d", expectation->cost);
  else if (expectation->kind == PLY_EXPECT_BEHAVIOUR)
    g_string_append_printf(text, " as %s", expectation->algorithm);
  else if (expectation->kind == PLY_EXPECT_SURVIVE)
    g_string_append_printf(text, " %d", expectation->ticks);
  else if (expectation->kind == PLY_EXPECT_GOAL_IN_TIME)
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
  case PLY_EXPECT_NODES:
    return g_strdup_printf(ngettext("Player %d searches %d node at most",
                                    "Player %d searches %d nodes at most", expectation->nodes),
                           player, expectation->nodes);
  case PLY_EXPECT_BEHAVIOUR:
    return g_strdup_printf(_("Player %d behaves as %s"), player, expectation->algorithm);
  case PLY_EXPECT_COST:
    return g_strdup_printf(_("Player %d wins at a cost of %d at most"), player, expectation->cost);
  case PLY_EXPECT_WIN:
    return g_strdup_printf(_("Player %d wins"), player);
  case PLY_EXPECT_LOSE:
    return g_strdup_printf(_("Player %d loses"), player);
  case PLY_EXPECT_DRAW:
    return g_strdup_printf(_("Player %d draws"), player);
  case PLY_EXPECT_GOAL_IN_TIME:
  case PLY_EXPECT_GOAL:
    return expectation->goal->describe(player, ticks);
  default:
    return describe_decision(expectation);
  }
}
