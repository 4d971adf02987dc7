#include "lab-tests.h"

#include "lab/arena/results-io.h"

#define SNAKE "game: snake\nsize: 3x2\n"

static PlyArenaPlan plan_shard(int shard, int n_shards) {
  return (PlyArenaPlan){.n_games = 20,
                        .parameter = "depth",
                        .values = "1,3,auto",
                        .shard = shard,
                        .n_shards = n_shards};
}

static char *play_shard(const char *text, PlyArenaPlan plan) {
  g_autoptr(PlyResults) results = ply_test_results(text, plan);
  g_autoptr(json_object) root = ply_results_to_json(results, TRUE);
  return g_strdup(ply_json_line(root));
}

static gboolean add(PlyMerge *merge, const char *text, PlyArenaPlan plan, GError **error) {
  g_autofree char *json = play_shard(text, plan);
  return ply_merge_add(merge, json, strlen(json), "shard", NULL, error);
}

/* The board is so small that games repeat, within shards and across them. */
static void test_shards_and_jobs_change_nothing(void) {
  PlyArenaPlan alone = plan_shard(0, 0);
  alone.n_jobs = 1;
  g_autoptr(PlyResults) whole = ply_test_results(SNAKE, alone);
  g_autofree char *expected = ply_results_games_to_csv(whole, ',');
  g_assert_cmpuint(ply_results_tally(whole, PLY_ALL, PLY_ALL, 0).distinct, <, 60);
  static const int counts[] = {1, 3, 23};
  for (gsize i = 0; i < G_N_ELEMENTS(counts); i++) {
    g_autoptr(PlyMerge) merge = ply_merge_new();
    for (int shard = counts[i]; shard > 0; shard--) {
      PlyArenaPlan plan = plan_shard(shard, counts[i]);
      plan.n_jobs = 4;
      g_assert_true(add(merge, SNAKE, plan, NULL));
    }
    g_assert_null(ply_merge_missing(merge));
    g_autofree char *merged = ply_results_games_to_csv(ply_merge_results(merge), ',');
    g_assert_cmpstr(merged, ==, expected);
  }
}

static void assert_misfit(PlyMerge *merge, const char *text, PlyArenaPlan plan, const char *words) {
  g_autoptr(GError) error = NULL;
  g_assert_false(add(merge, text, plan, &error));
  g_assert_nonnull(strstr(error->message, words));
}

static void test_misfits_are_refused(void) {
  g_autoptr(PlyMerge) merge = ply_merge_new();
  g_assert_true(add(merge, SNAKE, plan_shard(2, 4), NULL));
  assert_misfit(merge, SNAKE, plan_shard(2, 4), "twice");
  assert_misfit(merge, SNAKE, plan_shard(1, 5), "one shard of 5");
  assert_misfit(merge, SNAKE "seed: 2", plan_shard(1, 4), "another arena");
  assert_misfit(merge, SNAKE "rules: tail=solid", plan_shard(1, 4), "another arena");
  assert_misfit(merge, SNAKE "player: lookahead ties=first", plan_shard(1, 4), "another arena");
  PlyArenaPlan opened = plan_shard(1, 4);
  opened.opening = 1;
  assert_misfit(merge, SNAKE, opened, "another arena");
  g_autofree char *missing = ply_merge_missing(merge);
  g_assert_cmpstr(missing, ==, "1, 3, 4");
  g_assert_cmpuint(ply_merge_results(merge)->games->len, ==, 15);
}

/* A damaged file may still make sense, but it never gives more games than it had. */
static void test_damage_is_survived(void) {
  g_autofree char *json = play_shard(SNAKE, plan_shard(1, 20));
  gsize length = strlen(json), start = (gsize)(strstr(json, "\"shard\"") - json);
  for (gsize at = start; at < length; at++) {
    g_autoptr(PlyMerge) merge = ply_merge_new();
    g_autofree char *damaged = g_strdup(json);
    damaged[at] = '9';
    if (ply_merge_add(merge, damaged, length, "shard", NULL, NULL))
      g_assert_cmpuint(ply_merge_results(merge)->games->len, ==, 3);
    if (at % 50 == 0)
      g_assert_false(ply_merge_add(merge, json, at, "cut", NULL, NULL));
  }
}

void ply_add_shard_tests(void) {
  g_test_add_func("/lab/shard/change-nothing", test_shards_and_jobs_change_nothing);
  g_test_add_func("/lab/shard/misfits", test_misfits_are_refused);
  g_test_add_func("/lab/shard/damage", test_damage_is_survived);
}
