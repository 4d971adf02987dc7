/* The games of a summary, played now or read from files, and reviewed side by side. */
#include "base/parallel.h"
#include "bots/download.h"
#include "document/format/scenario-io.h"
#include "lab/hunt/mistakes.h"
#include "model/editor.h"

typedef struct {
  const PlyMistakesPlan *plan;
  GPtrArray *files; /* paths, or NULL */
  guint n_games;
  int has_moves; /* atomic: some game that was played got past its first tick */
  GMutex mutex;  /* for what follows */
  PlyMistakes *mistakes;
  guint n_done;
} MistakesRun;

static gboolean review_played(MistakesRun *run, guint index, const PlyBlameOptions *options,
                              PlyMistakes *found, GError **error) {
  const PlySeries *series = &run->plan->series;
  g_autoptr(PlySeriesGame) game = ply_series_play(series, index, options->cancellable, error);
  if (game == NULL)
    return FALSE;
  ply_series_game_finish(game, options->cancellable);
  if (game->problem != NULL)
    found->failures = (PlyMishaps){1, index, g_strdup(game->problem)};
  if (ply_timeline_last(game->timeline) > ply_timeline_first(game->timeline))
    g_atomic_int_set(&run->has_moves, TRUE);
  return ply_mistakes_review(found, game->timeline, series->seat, index, NULL, options, error);
}

static gboolean check_recording(const PlyScenario *scenario, int seat, GError **error) {
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  if (!ply_game_require_judge(ply_scenario_game(scenario), error))
    return FALSE;
  if (seat >= ply_scenario_end(scenario)->state->n_players)
    return ply_fail(error, _("this game has no player %d"), seat + 1);
  return ply_timeline_last(timeline) > ply_timeline_first(timeline) ||
         ply_timeline_failures(timeline)->len > 0 || ply_fail(error, _("no move is recorded"));
}

static gboolean review_recorded(MistakesRun *run, guint index, const PlyBlameOptions *options,
                                PlyMistakes *found, GError **error) {
  const char *path = run->files->pdata[index];
  g_autofree char *name = g_filename_display_name(path);
  g_autoptr(GError) problem = NULL;
  g_autoptr(PlyScenario) scenario = ply_scenario_open(path, options->cancellable, &problem);
  int seat = run->plan->series.seat;
  if (scenario != NULL && seat == PLY_NO_SEAT)
    seat = ply_scenario_default_seat(scenario);
  const PlyState *end = scenario != NULL ? ply_scenario_end(scenario)->state : NULL;
  if (end != NULL &&
      (run->plan->name == NULL || ply_state_find_seat(end, run->plan->name, &seat, &problem)) &&
      check_recording(scenario, seat, &problem)) {
    found->name = run->plan->name == NULL ? g_intern_string(ply_state_name(end, seat)) : NULL;
    return ply_mistakes_review(found, ply_scenario_main_line(scenario), seat, index, path, options,
                               error);
  }
  if (scenario != NULL)
    g_prefix_error(&problem, "%s: ", name);
  found->skipped = (PlyMishaps){1, index, g_strdup(problem->message)};
  return !g_cancellable_set_error_if_cancelled(options->cancellable, error);
}

static gboolean run_game(guint index, GCancellable *cancellable, gpointer data, GError **error) {
  MistakesRun *run = data;
  PlyBlameOptions options = {run->plan->options.budget, cancellable};
  g_autoptr(PlyMistakes) found = ply_mistakes_new();
  if (!(run->files != NULL ? review_recorded : review_played)(run, index, &options, found, error))
    return FALSE;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&run->mutex);
  ply_mistakes_merge(run->mistakes, found, run->plan->n_examples);
  ply_progress_report(run->plan->options.progress, ++run->n_done, run->n_games);
  return TRUE;
}

static GPtrArray *list_files(const char *const *paths, GError **error) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
  for (const char *const *path = paths; *path != NULL; path++) {
    if (!g_file_test(*path, G_FILE_TEST_IS_DIR)) {
      g_ptr_array_extend_and_steal(files, ply_scenario_list_parts(*path));
      continue;
    }
    GPtrArray *found = ply_scenario_find_all(*path, error);
    if (found == NULL)
      return NULL;
    g_ptr_array_extend_and_steal(files, found);
  }
  if (files->len == 0)
    return ply_fail_null(error, _("there is no .scenario file to review"));
  return g_steal_pointer(&files);
}

gboolean ply_mistakes_gather(PlyMistakes *mistakes, const PlyMistakesPlan *plan, GError **error) {
  g_autoptr(GPtrArray) files = plan->paths != NULL ? list_files(plan->paths, error) : NULL;
  if (plan->paths != NULL ? files == NULL : !ply_series_check(&plan->series, error))
    return FALSE;
  MistakesRun run = {plan, files, files != NULL ? files->len : (guint)plan->series.n_games,
                     .mistakes = mistakes};
  g_mutex_init(&run.mutex);
  gboolean is_whole =
      ply_parallel_for(run.n_games, plan->n_jobs, run_game, &run, plan->options.cancellable, error);
  g_mutex_clear(&run.mutex);
  if (!is_whole || (files != NULL ? mistakes->n_games > 0 : run.has_moves))
    return is_whole;
  if (files != NULL)
    return ply_fail(error, "%s", mistakes->skipped.message);
  /* Some player is not running at all. */
  g_autofree char *problem = ply_mistakes_describe_problems(mistakes);
  g_set_error_literal(error, PLY_ERROR, PLY_ERROR_AGENT, problem);
  return FALSE;
}
