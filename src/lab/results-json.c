#include "lab/results-io.h"

#include <math.h>

static void set_number(JsonObject *object, const char *key, double number) {
  if (isfinite(number))
    json_object_set_double_member(object, key, number);
  else
    json_object_set_null_member(object, key);
}

static void set_rate(JsonObject *object, const char *key, PlyRate rate) {
  g_autofree char *low = g_strconcat(key, "_low", NULL);
  g_autofree char *high = g_strconcat(key, "_high", NULL);
  set_number(object, key, rate.value);
  set_number(object, low, rate.low);
  set_number(object, high, rate.high);
}

static void set_tally(JsonObject *object, const PlyResults *results, PlyTally tally) {
  json_object_set_int_member(object, "games", tally.games);
  for (PlyOutcome outcome = PLY_WON; outcome < PLY_N_OUTCOMES; outcome++)
    json_object_set_int_member(object, ply_outcome_name(outcome), tally.outcomes[outcome]);
  set_number(object, "mean_ticks", ply_tally_mean_ticks(&tally));
  json_object_set_int_member(object, "forfeits", tally.forfeits);
  json_object_set_int_member(object, "distinct", tally.distinct);
  set_rate(object, "win_rate", ply_tally_win_rate(&tally));
  set_number(object, "points", ply_tally_points(&tally));
  if (ply_results_have_misses(results)) {
    json_object_set_int_member(object, "returns", (gint64)tally.returns);
    json_object_set_int_member(object, "misses", (gint64)tally.misses);
    set_rate(object, "miss_rate", ply_tally_miss_rate(&tally));
  }
  set_number(object, "ms_per_move", ply_tally_ms_per_move(&tally));
}

static JsonObject *add_named(JsonArray *array, const char *name) {
  JsonObject *object = json_object_new();
  json_array_add_object_element(array, object);
  if (name)
    json_object_set_string_member(object, "name", name);
  return object;
}

static JsonArray *add_array(JsonObject *object, const char *key) {
  JsonArray *array = json_array_new();
  json_object_set_array_member(object, key, array);
  return array;
}

static void fill_row(JsonObject *object, const PlyResults *results, guint index) {
  const PlyResultsRow *row = ply_results_row(results, index);
  if (row->value)
    json_object_set_string_member(object, "value", row->value);
  set_tally(object, results, ply_results_tally(results, index, PLY_ALL, 0));
  JsonArray *players = add_array(object, "players");
  for (int side = 0; row->names[side]; side++)
    set_tally(add_named(players, row->names[side]), results,
              ply_results_tally(results, index, PLY_ALL, side));
  JsonArray *boards = add_array(object, "boards");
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
  JsonArray *rows = add_array(root, "rows");
  for (guint row = 0; row < results->rows->len; row++)
    fill_row(add_named(rows, NULL), results, row);
  g_autoptr(GArray) standings = ply_results_standings(results);
  JsonArray *table = standings->len > 0 ? add_array(root, "standings") : NULL;
  for (guint i = 0; i < standings->len; i++) {
    const PlyStanding *standing = &g_array_index(standings, PlyStanding, i);
    set_tally(add_named(table, standing->name), results, standing->tally);
  }
  if (as_shard)
    json_object_set_object_member(root, "shard", ply_shard_to_json(results));
  return root;
}
