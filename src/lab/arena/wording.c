#include "lab/arena/wording.h"

#include "base/text.h"

#include <math.h>

static char *format_signed(double elo) {
  if (isinf(elo))
    return g_strdup(elo > 0 ? "+∞" : "−∞");
  return round(elo) == 0 ? g_strdup("0") : ply_text_typeset(g_strdup_printf("%+.0f", elo));
}

static char *format_range(PlyRate elo) {
  g_autofree char *low = format_signed(elo.low);
  g_autofree char *high = format_signed(elo.high);
  /* TRANSLATORS: an interval, as in "+41 to +117". */
  return g_strdup_printf(C_("interval", "%s to %s"), low, high);
}

char *ply_format_elo(PlyRate elo) {
  if (isnan(elo.value))
    return g_strdup("–");
  g_autofree char *value = format_signed(elo.value);
  g_autofree char *range = format_range(elo);
  return g_strdup_printf("%s (%s)", value, range);
}

static char *describe_elo(PlyRate elo) {
  g_autofree char *value = format_signed(elo.value);
  g_autofree char *range = format_range(elo);
  g_autofree char *limit = format_signed(elo.value > 0 ? elo.low : elo.high);
  if (isinf(elo.value))
    return g_strdup_printf(elo.value > 0 ? _("at least %s Elo") : _("at most %s Elo"), limit);
  return g_strdup_printf(_("%s Elo (%s)"), value, range);
}

/* Only all of the points are 100%, and only none are 0%. */
static char *describe_figures(const PlyFinding *finding) {
  double share = ply_scores_share(&finding->scores);
  double percent = share > 0 && share < 1 ? CLAMP(100 * share, 1, 99) : 100 * share;
  g_autofree char *elo = describe_elo(ply_finding_elo(finding, &finding->scores));
  return g_strdup_printf(_("%.0f%% of the points, %s"), percent, elo);
}

static char *describe_verdict(const PlyFinding *finding, const char *figures) {
  g_autofree char *verdict =
      g_strdup_printf(finding->verdict == PLY_STRONGER ? _("%s is stronger than %s: %s.")
                                                       : _("%s is weaker than %s: %s."),
                      finding->names[0], finding->names[1], figures);
  if (finding->results->n_sides == 1 || finding->results->swap)
    return g_steal_pointer(&verdict);
  /* TRANSLATORS: %s is a sentence such as "A is stronger than B." */
  return g_strdup_printf(_("From seat 1, %s"), verdict);
}

/* A test that has chosen may leave the verdict open, and still rule something out. */
static char *describe_choice(const PlyFinding *finding, const char *figures) {
  PlySprt test = finding->results->sprt;
  const char *first = finding->names[0], *second = finding->names[1];
  if (finding->choice == PLY_SPRT_ELO0)
    return g_strdup_printf(_("%s is less than %g Elo stronger than %s, if at all: %s."), first,
                           test.elo1, second, figures);
  return g_strdup_printf(_("%s is less than %g Elo weaker than %s, if at all: %s."), first,
                         -test.elo0, second, figures);
}

static char *headline_of_duel(const PlyFinding *finding) {
  const char *first = finding->names[0], *second = finding->names[1];
  if (ply_scores_count(&finding->scores) < PLY_MIN_TRIALS)
    return g_strdup_printf(
        _("There are too few distinct games to tell whether %s is stronger than %s."), first,
        second);
  g_autofree char *figures = describe_figures(finding);
  if (finding->verdict != PLY_UNDECIDED)
    return describe_verdict(finding, figures);
  if (finding->choice != PLY_SPRT_GO_ON)
    return describe_choice(finding, figures);
  if (ply_sprt_is_set(finding->results->sprt))
    return g_strdup_printf(_("The test has not decided between %s and %s: %s."), first, second,
                           figures);
  return g_strdup_printf(_("These games do not show whether %s is stronger than %s: %s."), first,
                         second, figures);
}

/* The best two were picked by these very games, so a verdict on them would err more than it says.
 */
static char *headline_of_ranking(const PlyFinding *finding) {
  const PlyRanked *best = ply_finding_ranked(finding, 0), *next = ply_finding_ranked(finding, 1);
  char **names = (char **)finding->results->entrants->pdata;
  if (isinf(best->elo.low))
    return g_strdup(_("There are too few distinct games to rate the entrants."));
  g_autofree char *best_elo = describe_elo(best->elo);
  g_autofree char *next_elo = describe_elo(next->elo);
  if (finding->looks == PLY_ANY_LOOK)
    return g_strdup_printf(_("So far, %s is rated highest, and then %s."), names[best->entrant],
                           names[next->entrant]);
  if (round(best->elo.value) == round(next->elo.value))
    return g_strdup_printf(_("%s and %s share the highest rating, %s."), names[best->entrant],
                           names[next->entrant], best_elo);
  return g_strdup_printf(_("%s is rated highest, at %s, and then %s, at %s."), names[best->entrant],
                         best_elo, names[next->entrant], next_elo);
}

char *ply_finding_headline(const PlyFinding *finding) {
  if (ply_results_are_duel(finding->results))
    return headline_of_duel(finding);
  return finding->ranking->len > 0 ? headline_of_ranking(finding) : NULL;
}

PlyDuelCounts ply_finding_counts(const PlyFinding *finding) {
  const guint *counts = finding->scores.counts;
  if (finding->results->n_sides == 1)
    return (PlyDuelCounts){counts[PLY_QUARTERS], counts[PLY_QUARTERS / 2], counts[0]};
  PlyTally ours = ply_results_tally(finding->results, 0, PLY_ALL, 0);
  guint lost = ply_results_tally(finding->results, 0, PLY_ALL, 1).distinct_won;
  return (PlyDuelCounts){ours.distinct_won, ours.distinct - ours.distinct_won - lost, lost};
}

static const char *describe_ranking_of_plays(const PlyFinding *finding) {
  PlyTally all = ply_results_tally(finding->results, PLY_ALL, PLY_ALL, 0);
  if (finding->is_by_wins)
    return _("Only wins count here, because one player clearly has more.");
  if (all.scored < all.games)
    return _("Some shards hold no scores, so their games are compared without them.");
  return finding->results->game->score_kind == PLY_SCORE_IS_COST
             ? _("A win counts first, and then a lower cost.")
             : _("A win counts first, then a higher score, and then a quicker win.");
}

static void describe_games(const PlyFinding *finding, GString *text) {
  PlyDuelCounts counts = ply_finding_counts(finding);
  guint trials = ply_scores_count(&finding->scores);
  if (finding->results->n_sides == 1) {
    g_string_append_printf(
        text,
        ngettext("On %u seed, it did better on %u, as well on %u and worse on %u.",
                 "Of %u seeds, it did better on %u, as well on %u and worse on %u.", trials),
        trials, counts.won, counts.drawn, counts.lost);
    g_string_append_printf(text, " %s", describe_ranking_of_plays(finding));
    return;
  }
  g_string_append_printf(text, _("It won %u, drew %u and lost %u, for %.10g points of %u."),
                         counts.won, counts.drawn, counts.lost, counts.won + counts.drawn / 2.0,
                         counts.won + counts.drawn + counts.lost);
  if (finding->results->swap) {
    g_string_append_c(text, ' ');
    g_string_append_printf(text,
                           ngettext("The games form %u pair, with the seats swapped.",
                                    "The games form %u pairs, with the seats swapped.", trials),
                           trials);
  }
}

static char *describe_test(const PlyFinding *finding) {
  PlySprt test = finding->results->sprt;
  double llr = ply_sprt_llr(test, &ply_finding_pairing(finding, 0)->scores);
  if (finding->choice == PLY_SPRT_GO_ON)
    return g_strdup_printf(
        _("The test of %g against %g Elo has a log-likelihood ratio of %.2f, and stops at ±%.2f."),
        test.elo0, test.elo1, llr, PLY_SPRT_BOUND);
  gboolean is_high = finding->choice == PLY_SPRT_ELO1;
  return g_strdup_printf(_("The test chose %g Elo over %g, with a log-likelihood ratio of %.2f."),
                         is_high ? test.elo1 : test.elo0, is_high ? test.elo0 : test.elo1, llr);
}

char *ply_finding_evidence(const PlyFinding *finding) {
  if (!ply_results_are_duel(finding->results))
    return NULL;
  GString *text = g_string_new(NULL);
  describe_games(finding, text);
  if (ply_sprt_is_set(finding->results->sprt)) {
    g_autofree char *test = ply_text_typeset(describe_test(finding));
    g_string_append_printf(text, "\n%s", test);
  }
  PlyRate elo = ply_finding_elo(finding, &finding->scores);
  if (finding->choice != PLY_SPRT_GO_ON && finding->verdict != PLY_UNDECIDED && elo.low < 0 &&
      elo.high > 0)
    g_string_append_printf(text, "\n%s",
                           _("The verdict is the test’s. The interval asks for more evidence, and "
                             "so still includes 0."));
  if (finding->looks == PLY_ANY_LOOK)
    g_string_append_printf(
        text, "\n%s",
        _("Until every game is played, the interval is widened so that it holds at any moment."));
  return g_string_free(text, FALSE);
}

typedef enum { ADVISE_NOTHING, ADVISE_SWAP, ADVISE_OPENING, ADVISE_MORE } Advice;

static Advice find_advice(const PlyFinding *finding) {
  const PlyResults *results = finding->results;
  if (!ply_results_are_duel(results) && finding->ranking->len == 0)
    return ADVISE_NOTHING;
  if (results->n_sides == 2 && !results->swap)
    return ADVISE_SWAP;
  if (!ply_results_are_duel(results) || finding->verdict != PLY_UNDECIDED ||
      finding->choice != PLY_SPRT_GO_ON || finding->looks == PLY_ANY_LOOK)
    return ADVISE_NOTHING;
  gboolean mostly_repeats =
      2 * ply_scores_count(&finding->scores) < ply_finding_pairing(finding, 0)->n_played;
  return mostly_repeats ? ADVISE_OPENING : ADVISE_MORE;
}

char *ply_finding_advice(const PlyFinding *finding, gboolean is_for_command) {
  const char *const texts[][2] = {
      [ADVISE_SWAP] = {_("The players never changed seats, and one seat may be better. For a fair "
                         "answer, play again with the seats swapped."),
                       _("The players never changed seats, and one seat may be better. For a fair "
                         "answer, use --swap --opening 4.")},
      [ADVISE_OPENING] = {_("Most games were repeats. To vary them, add opening moves or boards."),
                          _("Most games were repeats. To vary them, use --opening with 4 moves or "
                            "more, or give more boards.")},
      [ADVISE_MORE] = {_("To find out, play more games. Four times as many halve the interval."),
                       _("To find out, raise --games. Four times as many halve the interval.")},
  };
  return g_strdup(texts[find_advice(finding)][is_for_command ? 1 : 0]);
}
