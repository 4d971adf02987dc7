#include "lab/results-io.h"

#include "lab/json-out.h"

#include <math.h>

/* A rate or a mean has a decimal point even when it is whole. */
static void set_real(JsonObject *object, const char *key, double number) {
  if (isfinite(number))
    json_object_set_double_member(object, key, number);
  else
    json_object_set_null_member(object, key);
}

static void set_rate(JsonObject *object, const char *key, PlyRate rate) {
  g_autofree char *low = g_strconcat(key, "_low", NULL);
  g_autofree char *high = g_strconcat(key, "_high", NULL);
  set_real(object, key, rate.value);
  set_real(object, low, rate.low);
  set_real(object, high, rate.high);
}

static void set_tally(JsonObject *object, const PlyResults *results, PlyTally tally) {
  json_object_set_int_member(object, "games", tally.games);
  for (PlyOutcome outcome = PLY_WON; outcome < PLY_N_OUTCOMES; outcome++)
    json_object_set_int_member(object, ply_outcome_name(outcome), tally.outcomes[outcome]);
  set_real(object, "mean_ticks", ply_tally_mean_ticks(&tally));
  json_object_set_int_member(object, "forfeits", tally.forfeits);
  json_object_set_int_member(object, "distinct", tally.distinct);
  set_rate(object, "win_rate", ply_tally_win_rate(&tally));
  set_real(object, "points", ply_tally_points(&tally));
  if (ply_results_have_misses(results)) {
    json_object_set_int_member(object, "returns", (gint64)tally.returns);
    json_object_set_int_member(object, "misses", (gint64)tally.misses);
    set_rate(object, "miss_rate", ply_tally_miss_rate(&tally));
  }
  set_real(object, "ms_per_move", ply_tally_ms_per_move(&tally));
}

static JsonObject *add_named(JsonArray *array, const char *name) {
  JsonObject *object = ply_json_add_object(array);
  ply_json_set_text(object, "name", name);
  return object;
}

static void fill_row(JsonObject *object, const PlyResults *results, guint index) {
  const PlyResultsRow *row = ply_results_row(results, index);
  if (row->value)
    json_object_set_string_member(object, "value", row->value);
  set_tally(object, results, ply_results_tally(results, index, PLY_ALL, 0));
  JsonArray *players = ply_json_add_array(object, "players");
  for (int side = 0; row->names[side]; side++)
    set_tally(add_named(players, row->names[side]), results,
              ply_results_tally(results, index, PLY_ALL, side));
  JsonArray *boards = ply_json_add_array(object, "boards");
  for (guint board = 0; board < results->boards->len; board++)
    set_tally(add_named(boards, results->boards->pdata[board]), results,
              ply_results_tally(results, index, board, 0));
}

JsonObject *ply_results_to_json(const PlyResults *results, gboolean as_shard) {
  JsonObject *root = json_object_new();
  json_object_set_string_member(root, "game", results->game->name);
  set_tally(root, results, ply_results_tally(results, PLY_ALL, PLY_ALL, 0));
  json_object_set_int_member(root, "planned", results->n_planned);
  if (results->parameter) {
    json_object_set_string_member(root, "parameter", results->parameter);
    json_object_set_int_member(root, "swept_player", results->swept_side + 1);
  }
  JsonArray *rows = ply_json_add_array(root, "rows");
  for (guint row = 0; row < results->rows->len; row++)
    fill_row(ply_json_add_object(rows), results, row);
  g_autoptr(GArray) standings = ply_results_standings(results);
  JsonArray *table = standings->len > 0 ? ply_json_add_array(root, "standings") : NULL;
  for (guint i = 0; i < standings->len; i++) {
    const PlyStanding *standing = &g_array_index(standings, PlyStanding, i);
    set_tally(add_named(table, standing->name), results, standing->tally);
  }
  if (as_shard)
    json_object_set_object_member(root, "shard", ply_shard_to_json(results));
  return root;
}
