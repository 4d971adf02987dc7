#include "lab/arena/results-io.h"

#include "bots/protocol/request.h"
#include "lab/arena/wording.h"

#include <math.h>

/* JSON has no infinity. A million games cannot measure a third of this. */
#define UNLIMITED_ELO 9999

/* A rate or a mean has a decimal point even when it is whole. */
static void set_real(json_object *object, const char *key, double number) {
  json_object_object_add(object, key, isfinite(number) ? json_object_new_double(number) : NULL);
}

static void set_rate(json_object *object, const char *key, PlyRate rate) {
  g_autofree char *low = g_strconcat(key, "_low", NULL);
  g_autofree char *high = g_strconcat(key, "_high", NULL);
  set_real(object, key, rate.value);
  set_real(object, low, rate.low);
  set_real(object, high, rate.high);
}

static void set_elo(json_object *object, const char *key, PlyRate elo) {
  set_rate(object, key,
           (PlyRate){CLAMP(elo.value, -UNLIMITED_ELO, UNLIMITED_ELO),
                     CLAMP(elo.low, -UNLIMITED_ELO, UNLIMITED_ELO),
                     CLAMP(elo.high, -UNLIMITED_ELO, UNLIMITED_ELO)});
}

static void set_verdict(json_object *object, const PlyFinding *finding, const PlyScores *scores,
                        PlyStrength verdict) {
  static const char *const names[] = {"weaker", "undecided", "stronger"};
  set_elo(object, "elo", ply_finding_elo(finding, scores));
  ply_json_set_text(object, "verdict", names[verdict - PLY_WEAKER]);
  json_object *trials = ply_json_add_array(object, "trials");
  for (int quarters = 0; quarters <= PLY_QUARTERS; quarters++)
    json_object_array_add(trials, json_object_new_int64(scores->counts[quarters]));
}

static void set_answer(json_object *root, const PlyFinding *finding) {
  static const char *const choices[] = {"elo0", NULL, "elo1"};
  g_autofree char *headline = ply_finding_headline(finding);
  PlySprt test = finding->results->sprt;
  ply_json_set_text(root, "answer", headline);
  set_verdict(root, finding, &finding->scores, finding->verdict);
  if (!ply_sprt_is_set(test))
    return;
  json_object *object = json_object_new_object();
  json_object_object_add(root, "sprt", object);
  set_real(object, "elo0", test.elo0);
  set_real(object, "elo1", test.elo1);
  set_real(object, "llr", ply_sprt_llr(test, &ply_finding_pairing(finding, 0)->scores));
  ply_json_set_text(object, "accepted", choices[finding->choice - PLY_SPRT_ELO0]);
}

static void set_rating(json_object *object, const PlyFinding *finding, const char *name) {
  char **names = (char **)finding->results->entrants->pdata;
  const PlyRanked *ranked = ply_finding_ranked(finding, 0);
  while (names[ranked->entrant] != name)
    ranked++;
  set_elo(object, "rating", ranked->elo);
  json_object *against = json_object_new_object();
  json_object_object_add(object, "against", against);
  for (int other = 0; other < (int)finding->ranking->len; other++)
    if (other != ranked->entrant)
      set_real(against, names[other], ply_finding_share(finding, ranked->entrant, other));
}

static void set_tally(json_object *object, const PlyResults *results, PlyTally tally) {
  ply_json_set_number(object, "games", tally.games);
  for (PlyOutcome outcome = PLY_WON; outcome < PLY_N_OUTCOMES; outcome++)
    ply_json_set_number(object, ply_outcome_name(outcome), tally.outcomes[outcome]);
  set_real(object, "mean_ticks", ply_tally_mean_ticks(&tally));
  if (ply_results_have_scores(results))
    set_real(object, "mean_score", ply_tally_mean_score(&tally));
  ply_json_set_number(object, "forfeits", tally.forfeits);
  if (ply_protocol_find_web(results->game))
    ply_json_set_number(object, "default_moves", (double)tally.default_moves);
  ply_json_set_number(object, "distinct", tally.distinct);
  set_rate(object, "win_rate", ply_tally_win_rate(&tally));
  set_real(object, "points", ply_tally_points(&tally));
  if (ply_results_have_misses(results)) {
    ply_json_set_number(object, "returns", (double)tally.returns);
    ply_json_set_number(object, "misses", (double)tally.misses);
    set_rate(object, "miss_rate", ply_tally_miss_rate(&tally));
  }
  set_real(object, "ms_per_move", ply_tally_ms_per_move(&tally));
}

static json_object *add_named(json_object *array, const char *name) {
  json_object *object = ply_json_add_object(array);
  ply_json_set_text(object, "name", name);
  return object;
}

static void fill_row(json_object *object, const PlyFinding *finding, guint index) {
  const PlyResults *results = finding->results;
  const PlyResultsRow *row = ply_results_row(results, index);
  if (row->value)
    ply_json_set_text(object, "value", row->value);
  set_tally(object, results, ply_results_tally(results, index, PLY_ALL, 0));
  if (results->n_sides == 2) {
    const PlyScores *scores = &ply_finding_pairing(finding, index)->scores;
    set_verdict(object, finding, scores,
                ply_results_are_duel(results) ? finding->verdict
                                              : ply_scores_verdict(scores, finding->looks));
  }
  json_object *players = ply_json_add_array(object, "players");
  for (int side = 0; row->names[side]; side++)
    set_tally(add_named(players, row->names[side]), results,
              ply_results_tally(results, index, PLY_ALL, side));
  json_object *boards = ply_json_add_array(object, "boards");
  for (guint board = 0; board < results->boards->len; board++)
    set_tally(add_named(boards, results->boards->pdata[board]), results,
              ply_results_tally(results, index, board, 0));
}

json_object *ply_results_to_json(const PlyResults *results, gboolean as_shard) {
  json_object *root = json_object_new_object();
  ply_json_set_text(root, "game", results->game->name);
  g_autoptr(PlyFinding) finding = ply_finding_new(results);
  set_answer(root, finding);
  set_tally(root, results, ply_results_tally(results, PLY_ALL, PLY_ALL, 0));
  ply_json_set_number(root, "planned", results->n_planned);
  if (results->parameter) {
    ply_json_set_text(root, "parameter", results->parameter);
    ply_json_set_number(root, "swept_player", results->swept_side + 1);
  }
  json_object *rows = ply_json_add_array(root, "rows");
  for (guint row = 0; row < results->rows->len; row++)
    fill_row(ply_json_add_object(rows), finding, row);
  g_autoptr(GArray) standings = ply_results_standings(results);
  json_object *table = standings->len > 0 ? ply_json_add_array(root, "standings") : NULL;
  for (guint i = 0; i < standings->len; i++) {
    const PlyEntrantTally *standing = &g_array_index(standings, PlyEntrantTally, i);
    json_object *entrant = add_named(table, standing->name);
    set_tally(entrant, results, standing->tally);
    set_rating(entrant, finding, standing->name);
  }
  if (as_shard)
    json_object_object_add(root, "shard", ply_shard_to_json(results));
  return root;
}
