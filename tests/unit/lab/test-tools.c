/* Jobs, CSV, intervals, sweeps and the shelf. */
#include "lab-tests.h"

#include "base/csv.h"
#include "base/parallel.h"
#include "base/spool.h"
#include "lab/arena/sweep.h"
#include "model/catalog.h"

#include <math.h>

#define N_JOBS 500

static gboolean count_job(guint job, GCancellable *cancellable, gpointer counts, GError **error) {
  g_atomic_int_inc((int *)counts + job);
  return TRUE;
}

static void test_each_job_runs_once(void) {
  for (int workers = 0; workers < 5; workers++) {
    int counts[N_JOBS] = {0};
    g_assert_true(ply_parallel_for(N_JOBS, workers, count_job, counts, NULL, NULL));
    for (int job = 0; job < N_JOBS; job++)
      g_assert_cmpint(counts[job], ==, 1);
  }
}

/* Job 0 ends only if job 1 runs beside it, and fails. */
static gboolean wait_or_fail(guint job, GCancellable *cancellable, gpointer data, GError **error) {
  g_assert_cmpuint(job, <, 2);
  if (job == 1)
    return ply_fail(error, "job 1");
  while (!g_cancellable_set_error_if_cancelled(cancellable, error))
    g_usleep(1000);
  return FALSE;
}

static void test_a_failed_job_stops_the_rest(void) {
  g_autoptr(GError) error = NULL;
  g_assert_false(ply_parallel_for(N_JOBS, 2, wait_or_fail, NULL, NULL, &error));
  g_assert_cmpstr(error->message, ==, "job 1");
}

static void assert_csv(char separator, const char *expected) {
  static const char *const texts[] = {"é", "a,b", "say \"x\"", "=1+1", " @x", "-2", "a\nb", NULL};
  g_autoptr(PlyCsv) csv = ply_csv_new(separator);
  ply_csv_add_texts(csv, texts);
  ply_csv_end_row(csv);
  ply_csv_add_number(csv, NAN);
  ply_csv_add_number(csv, -2.5);
  ply_csv_add_number(csv, 100);
  ply_csv_add_number(csv, 1.0 / 3);
  ply_csv_add_count(csv, G_MAXUINT64);
  ply_csv_end_row(csv);
  g_assert_cmpstr(ply_csv_text(csv), ==, expected);
}

static void test_csv(void) {
  assert_csv(',', "\uFEFFé,\"a,b\",\"say \"\"x\"\"\",'=1+1,' @x,'-2,\"a\nb\"\r\n"
                  ",-2.5,100,0.333333,18446744073709551615\r\n");
  assert_csv(';', "\uFEFFé;\"a,b\";\"say \"\"x\"\"\";'=1+1;' @x;'-2;\"a\nb\"\r\n"
                  ";-2,5;100;0,333333;18446744073709551615\r\n");
}

/* By definition, each end is a rate from which what was seen lies 1.96 standard deviations off. */
static void test_wilson_interval(void) {
  for (int trials = 1; trials < 60; trials += 7) {
    for (int successes = 0; successes <= trials; successes++) {
      PlyRate rate = ply_rate_of(successes, trials);
      g_assert_true(0 <= rate.low && rate.low < rate.high && rate.high <= 1);
      const double ends[] = {rate.low, rate.high};
      for (int i = 0; i < 2; i++)
        g_assert_cmpfloat_with_epsilon(fabs((double)successes / trials - ends[i]),
                                       1.96 * sqrt(ends[i] * (1 - ends[i]) / trials), 1e-4);
    }
  }
  g_assert_true(isnan(ply_rate_of(0, 0).low));
}

/* Ten games of 10 balls. If each misses all or none, the variance of their rate is 1/4 over 9. */
static void test_balls_of_one_game_count_for_less(void) {
  PlyTally alike = {.distinct = 10}, all_or_none = {.distinct = 10};
  for (guint64 game = 0; game < 10; game++) {
    ply_tally_add_balls(&alike, 5, 5);
    ply_tally_add_balls(&all_or_none, game % 2 * 10, 10 - game % 2 * 10);
  }
  g_assert_cmpfloat_with_epsilon(ply_tally_miss_rate(&alike).low, 0.4038, 1e-4);
  g_assert_cmpfloat_with_epsilon(ply_tally_miss_rate(&all_or_none).low,
                                 0.5 - 0.5 * sqrt(3.8415 / (9 + 3.8415)), 1e-4);
}

static void test_sweep_values(void) {
  g_auto(GStrv) values = ply_sweep_expand("1..3, 8..17:4 ,auto,1/3", 8, NULL);
  g_assert_cmpstrv(values, ((const char *[]){"1", "2", "3", "8", "12", "16", "auto", "1/3", NULL}));
  g_auto(GStrv) signed_values = ply_sweep_expand("-2..0", 8, NULL);
  g_assert_cmpstrv(signed_values, ((const char *[]){"-2", "-1", "0", NULL}));
  static const char *const wrong[] = {"",       "3..1",   "1..",          "..3",
                                      "0..0.5", "1..4:0", "1..2000000000"};
  for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
    g_autoptr(GError) error = NULL;
    g_assert_null(ply_sweep_expand(wrong[i], 8, &error));
    g_assert_error(error, PLY_ERROR, PLY_ERROR_INPUT);
  }
}

static void test_spool_keeps_to_its_size(void) {
  PlySpool *spool = ply_spool_new(10);
  g_assert_true(ply_spool_put(spool, 7, "seven"));
  g_assert_false(ply_spool_put(spool, 11, "eleven"));
  g_assert_true(ply_spool_put(spool, 0, "zero"));
  g_autofree char *seven = ply_spool_get(spool, 7);
  g_autofree char *zero = ply_spool_get(spool, 0);
  g_assert_cmpstr(seven, ==, "seven");
  g_assert_cmpstr(zero, ==, "zero");
  g_assert_null(ply_spool_get(spool, 11));
  ply_spool_free(spool);
}

static void check_suggestions(const PlyAgent *agent) {
  PlyParams params = ply_params_defaults(agent->params);
  for (int i = 0; i < ply_params_count(&params); i++) {
    g_autofree char *offer = ply_sweep_suggest(&params.specs[i]);
    g_assert_true((offer == NULL) == (params.specs[i].kind == PLY_PARAM_MOVES));
    g_auto(GStrv) values = offer ? ply_sweep_expand(offer, 10, NULL) : NULL;
    g_assert_true(!offer || g_strv_length(values) > 1);
    for (char **value = values; value && *value; value++) {
      g_assert_true(ply_params_set(&params, params.specs[i].name, *value, NULL));
      g_assert_false(g_strv_contains((const char *const *)value + 1, *value));
    }
  }
}

static void test_every_suggested_sweep_is_accepted(void) {
  g_assert_nonnull(ply_catalog_games()[0]);
  for (const PlyGame *const *game = ply_catalog_games(); *game; game++)
    for (const PlyAgent *const *agent = ply_catalog_agents(*game); *agent; agent++)
      check_suggestions(*agent);
}

void ply_add_tool_tests(void) {
  g_test_add_func("/lab/jobs/each-once", test_each_job_runs_once);
  g_test_add_func("/lab/jobs/failure-stops-the-rest", test_a_failed_job_stops_the_rest);
  g_test_add_func("/lab/csv", test_csv);
  g_test_add_func("/lab/wilson", test_wilson_interval);
  g_test_add_func("/lab/miss-interval", test_balls_of_one_game_count_for_less);
  g_test_add_func("/lab/sweep-values", test_sweep_values);
  g_test_add_func("/lab/sweep-suggestions", test_every_suggested_sweep_is_accepted);
  g_test_add_func("/lab/spool", test_spool_keeps_to_its_size);
}
