/* A shard carries its plan and its games as GVariant text inside the JSON. The type strings then
 * check a file's whole shape, and a game costs one string rather than twenty JSON nodes. */
#include "base/text.h"
#include "lab/arena/plan.h"
#include "lab/arena/results-io.h"
#include "model/catalog.h"

/* Game, signature, games planned, shard, shards, boards, entrants, rows, parameter, swept side. */
#define PLAN_TYPE "(ssuiiasasa(asmsd)msi)"
/* Index, row, board, seed, swapped, ticks, fingerprint, sides, problem. */
#define GAME_TYPE "(uuutbuta(uuuuut)ms)"

struct PlyMerge {
  PlyResults *results; /* NULL before the first shard */
  GPtrArray *sources;  /* by shard, from 0; NULL for those not added */
  const char *first;   /* among those */
};

static json_object *print_node(GVariant *floating) {
  g_autoptr(GVariant) value = g_variant_ref_sink(floating);
  g_autofree char *text = g_variant_print(value, FALSE);
  return json_object_new_string(text);
}

static GVariant *pack_names(const GPtrArray *names) {
  return g_variant_new_strv((const char *const *)names->pdata, names->len);
}

static GVariant *pack_plan(const PlyResults *results) {
  GVariantBuilder rows = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(asmsd)"));
  for (guint i = 0; i < results->rows->len; i++) {
    const PlyResultsRow *row = ply_results_row(results, i);
    g_variant_builder_add(&rows, "(^asmsd)", row->names, row->value, row->position);
  }
  return g_variant_new("(ssuii@as@asa(asmsd)msi)", results->game->name, results->signature,
                       results->n_planned, results->shard, results->n_shards,
                       pack_names(results->boards), pack_names(results->entrants), &rows,
                       results->parameter, results->swept_side);
}

static GVariant *pack_game(const PlyGameRecord *game) {
  GVariantBuilder sides = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uuuuut)"));
  for (const PlySideRecord *side = game->sides; side < game->sides + game->n_sides; side++)
    g_variant_builder_add(&sides, "(uuuuut)", side->outcome, side->forfeited, side->returns,
                          side->misses, side->timed_moves, side->microseconds);
  return g_variant_new(GAME_TYPE, game->index, game->row, game->board, game->seed, game->is_swapped,
                       game->ticks, game->fingerprint, &sides, game->problem);
}

/* These stand apart from the plan and the games, because the first shards had neither. */
static void add_scores_and_rivals(json_object *shard, const PlyResults *results) {
  json_object *scores =
      ply_results_have_scores(results) ? ply_json_add_array(shard, "scores") : NULL;
  for (guint i = 0; scores && i < results->games->len; i++)
    json_object_array_add(scores, json_object_new_int(ply_results_game(results, i)->score));
  json_object *rivals = results->rivals ? ply_json_add_array(shard, "rivals") : NULL;
  for (int i = 0; rivals && i < 2; i++)
    json_object_array_add(rivals, json_object_new_string(results->rivals[i]));
}

/* A list by side for each game. Most shards have none to tell of. */
static void add_default_moves(json_object *shard, const PlyResults *results) {
  guint64 total = 0;
  for (int side = 0; side < results->n_sides; side++)
    total += ply_results_tally(results, PLY_ALL, PLY_ALL, side).default_moves;
  json_object *games = total > 0 ? ply_json_add_array(shard, "default_moves") : NULL;
  for (guint i = 0; games && i < results->games->len; i++) {
    json_object *counts = json_object_new_array();
    for (int side = 0; side < results->n_sides; side++)
      json_object_array_add(
          counts, json_object_new_int(ply_results_game(results, i)->sides[side].default_moves));
    json_object_array_add(games, counts);
  }
}

json_object *ply_shard_to_json(const PlyResults *results) {
  json_object *shard = json_object_new_object();
  json_object_object_add(shard, "plan", print_node(pack_plan(results)));
  json_object *games = ply_json_add_array(shard, "games");
  for (guint i = 0; i < results->games->len; i++)
    json_object_array_add(games, print_node(pack_game(ply_results_game(results, i))));
  add_scores_and_rivals(shard, results);
  add_default_moves(shard, results);
  return shard;
}

static GVariant *parse_node(json_object *node, const char *type) {
  const char *text = ply_json_text(node);
  return text ? g_variant_parse(G_VARIANT_TYPE(type), text, NULL, NULL, NULL) : NULL;
}

static void unpack_names(GVariantIter *names, GPtrArray *into) {
  for (char *name; g_variant_iter_next(names, "s", &name);)
    g_ptr_array_add(into, name);
}

static gboolean has_row_for_each_pair(const PlyResults *plan) {
  guint n = plan->entrants->len;
  return n == 0 || (n >= 2 && n <= PLY_ARENA_MAX_ENTRANTS && plan->n_sides <= 2 &&
                    plan->rows->len == (plan->n_sides == 1 ? n : n * (n - 1) / 2));
}

static gboolean plan_is_sound(const PlyResults *plan) {
  guint64 cells = (guint64)plan->rows->len * plan->boards->len;
  if (cells == 0 || cells > PLY_ARENA_MAX_CELLS || plan->n_shards > PLY_ARENA_MAX_SHARDS ||
      plan->shard < 1 || plan->shard > plan->n_shards || !has_row_for_each_pair(plan))
    return FALSE;
  for (guint i = 0; i < plan->rows->len; i++) {
    const PlyResultsRow *row = ply_results_row(plan, i);
    if ((int)g_strv_length(row->names) != plan->n_sides || !row->value != !plan->parameter)
      return FALSE;
  }
  return plan->n_sides <= PLY_MAX_PLAYERS && plan->swept_side >= 0 &&
         plan->swept_side < plan->n_sides;
}

static PlyResults *unpack_plan(json_object *node) {
  g_autoptr(GVariant) value = parse_node(node, PLAN_TYPE);
  if (!value)
    return NULL;
  g_autoptr(PlyResults) plan = ply_results_new(NULL, 0);
  g_autofree char *game = NULL;
  g_autoptr(GVariantIter) boards = NULL;
  g_autoptr(GVariantIter) entrants = NULL;
  g_autoptr(GVariantIter) rows = NULL;
  g_variant_get(value, PLAN_TYPE, &game, &plan->signature, &plan->n_planned, &plan->shard,
                &plan->n_shards, &boards, &entrants, &rows, &plan->parameter, &plan->swept_side);
  plan->game = ply_catalog_find_game(game, NULL);
  unpack_names(boards, plan->boards);
  unpack_names(entrants, plan->entrants);
  PlyResultsRow row;
  while (g_variant_iter_next(rows, "(^asmsd)", &row.names, &row.value, &row.position)) {
    g_array_append_val(plan->rows, row);
    plan->n_sides = (int)g_strv_length(row.names);
  }
  /* The copy has room in each game for that many sides. */
  return plan->game && plan_is_sound(plan) ? ply_results_copy_plan(plan) : NULL;
}

static gboolean unpack_game(json_object *node, json_object *score, json_object *default_moves,
                            PlyResults *results) {
  g_autoptr(GVariant) value = parse_node(node, GAME_TYPE);
  if (!value)
    return FALSE;
  g_autoptr(PlyGameRecord) game = ply_game_record_new(results->n_sides);
  g_autoptr(GVariantIter) sides = NULL;
  g_autofree char *problem = NULL;
  gboolean is_swapped = FALSE;
  g_variant_get(value, GAME_TYPE, &game->index, &game->row, &game->board, &game->seed, &is_swapped,
                &game->ticks, &game->fingerprint, &sides, &problem);
  game->is_swapped = is_swapped;
  game->has_score = json_object_is_type(score, json_type_int);
  game->score = game->has_score ? json_object_get_int(score) : 0;
  results->swap |= is_swapped;
  game->problem = problem ? g_ref_string_new_intern(problem) : NULL;
  if (game->index >= results->n_planned || game->row >= results->rows->len ||
      game->board >= results->boards->len ||
      g_variant_iter_n_children(sides) != (gsize)game->n_sides)
    return FALSE;
  for (PlySideRecord *side = game->sides; side < game->sides + game->n_sides; side++) {
    guint outcome = 0, forfeited = 0;
    g_variant_iter_next(sides, "(uuuuut)", &outcome, &forfeited, &side->returns, &side->misses,
                        &side->timed_moves, &side->microseconds);
    if (outcome == PLY_RUNNING || outcome >= PLY_N_OUTCOMES)
      return FALSE;
    side->outcome = outcome;
    side->forfeited = forfeited != 0;
    int count = 0;
    ply_json_to_int(ply_json_item(default_moves, (gsize)(side - game->sides)), 0, G_MAXUINT16,
                    &count);
    side->default_moves = (guint16)count;
  }
  ply_results_add_game(results, game);
  return TRUE;
}

static GStrv unpack_rivals(json_object *node) {
  const char *names[] = {ply_json_text(ply_json_item(node, 0)),
                         ply_json_text(ply_json_item(node, 1)), NULL};
  return names[0] && names[1] && g_utf8_validate(names[0], -1, NULL) &&
                 g_utf8_validate(names[1], -1, NULL)
             ? g_strdupv((char **)names)
             : NULL;
}

static PlyResults *read_shard(const void *bytes, gsize length, const char *source, char **notice) {
  g_autofree char *text = ply_text_decode(bytes, length, source, notice, NULL);
  g_autoptr(json_object) root = text ? ply_json_parse(text, strlen(text), NULL) : NULL;
  json_object *shard = ply_json_member(root, "shard"), *games = ply_json_member(shard, "games");
  g_autoptr(PlyResults) results = unpack_plan(ply_json_member(shard, "plan"));
  if (!results || !json_object_is_type(games, json_type_array))
    return NULL;
  json_object *scores = ply_json_member(shard, "scores");
  results->rivals = unpack_rivals(ply_json_member(shard, "rivals"));
  for (guint i = 0; i < ply_json_count(games); i++)
    if (!unpack_game(ply_json_item(games, i), ply_json_item(scores, i),
                     ply_json_item(ply_json_member(shard, "default_moves"), i), results))
      return NULL;
  return g_steal_pointer(&results);
}

PlyMerge *ply_merge_new(void) {
  PlyMerge *merge = g_new0(PlyMerge, 1);
  merge->sources = g_ptr_array_new_with_free_func(g_free);
  return merge;
}

void ply_merge_free(PlyMerge *merge) {
  g_clear_pointer(&merge->results, ply_results_free);
  g_ptr_array_unref(merge->sources);
  g_free(merge);
}

static gboolean check_fit(const PlyMerge *merge, const PlyResults *shard, const char *source,
                          GError **error) {
  const PlyResults *whole = merge->results;
  if (!g_str_equal(shard->signature, whole->signature) || shard->rows->len != whole->rows->len ||
      shard->boards->len != whole->boards->len || shard->n_sides != whole->n_sides)
    return ply_fail(error,
                    _("%s is a shard of another arena than %s; shards need the same boards, "
                      "players, options and version of Plyglass"),
                    source, merge->first);
  if (shard->n_shards != (int)merge->sources->len)
    return ply_fail(error, _("%s is one shard of %d, but %s is one of %u"), source, shard->n_shards,
                    merge->first, merge->sources->len);
  const char *twin = merge->sources->pdata[shard->shard - 1];
  if (twin)
    return ply_fail(error, _("%s and %s are both shard %d, whose games would count twice"), twin,
                    source, shard->shard);
  return TRUE;
}

gboolean ply_merge_add(PlyMerge *merge, const void *bytes, gsize length, const char *source,
                       char **notice, GError **error) {
  g_autoptr(PlyResults) shard = read_shard(bytes, length, source, notice);
  if (!shard)
    return ply_fail(
        error, _("%s is not a whole shard; a shard is the JSON that “arena --shard K/N” writes"),
        source);
  if (merge->results && !check_fit(merge, shard, source, error))
    return FALSE;
  char *name = g_strdup(source);
  if (!merge->results) {
    merge->results = ply_results_copy_plan(shard);
    merge->results->shard = merge->results->n_shards = 1;
    merge->first = name;
    g_ptr_array_set_size(merge->sources, shard->n_shards);
  }
  merge->sources->pdata[shard->shard - 1] = name;
  merge->results->swap |= shard->swap;
  ply_results_add_games(merge->results, shard);
  return TRUE;
}

char *ply_merge_missing(const PlyMerge *merge) {
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < merge->sources->len; i++)
    if (!merge->sources->pdata[i])
      g_string_append_printf(list, "%s%u", list->len ? ", " : "", i + 1);
  return g_string_free(list, list->len == 0);
}

const PlyResults *ply_merge_results(PlyMerge *merge) {
  ply_results_settle(merge->results);
  return merge->results;
}
