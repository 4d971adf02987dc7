/* What every submission is put through: the tests, then the games. */
#include "base/text.h"
#include "bots/protocol/request.h"
#include "document/format/scenario-io.h"
#include "lab/arena/arena.h"
#include "lab/grade/grade-private.h"
#include "lab/players.h"

/* Where a game draws nothing, only a few random moves tell one seed from another. */
#define OPENING_TICKS 4

void ply_trial_free(gpointer data) {
  PlyTrial *trial = data;
  g_free(trial->name);
  g_free(trial->title);
  g_ptr_array_unref(trial->notes);
  ply_match_free(trial->start);
  g_clear_pointer(&trial->expectations, g_array_unref);
  g_free(trial->digest);
  g_free(trial);
}

static gboolean needs_play(const GArray *expectations) {
  for (guint i = 0; expectations && i < expectations->len; i++)
    if (!ply_expectation_is_about_decision(&g_array_index(expectations, PlyExpectation, i)))
      return TRUE;
  return !expectations;
}

/* The submission takes one seat, and the others must be able to play alone. */
static gboolean seat_others(PlyTrial *trial, GError **error) {
  PlyMatch *match = trial->start;
  for (int seat = 0; seat < match->state->n_players; seat++) {
    if (ply_player_lacks_program(match->players[seat]) && seat != trial->seat &&
        ply_state_is_playing(match->state, seat) && needs_play(trial->expectations))
      return ply_fail(error,
                      _("%s: player %d is a bot, and a scenario never names a program; give that "
                        "seat a built-in agent"),
                      trial->name, seat + 1);
    g_autoptr(PlyPlayer) player =
        ply_player_unattended(match->players[seat], match->state->game, seat);
    ply_match_set_player(match, seat, player);
  }
  return TRUE;
}

static gboolean has_trial(const PlyGrading *grading, const char *name) {
  for (guint i = 0; i < grading->trials->len; i++)
    if (g_str_equal(((const PlyTrial *)grading->trials->pdata[i])->name, name))
      return TRUE;
  return FALSE;
}

static gboolean add_trial(PlyGrading *grading, const char *name, const PlyScenario *scenario,
                          gboolean is_test, GError **error) {
  const PlyProtocol *protocol;
  if (has_trial(grading, name))
    return ply_fail(error, _("two tests or games are named “%s”; rename or remove one"), name);
  g_autofree char *text = ply_scenario_write(scenario, NULL, error);
  if (!text || !ply_protocol_find(ply_scenario_game(scenario), grading->protocol, &protocol, error))
    return FALSE;
  PlyTrial *trial = g_new(PlyTrial, 1);
  *trial = (PlyTrial){.name = g_strdup(name),
                      .title = is_test ? g_strdup(scenario->title) : NULL,
                      .notes = g_ptr_array_ref(scenario->notes),
                      .start = ply_match_copy(ply_scenario_end(scenario)),
                      .expectations = is_test ? g_array_ref(scenario->expectations) : NULL,
                      .digest = ply_digest_printf("%d %s", is_test, text),
                      .weight = scenario->weight,
                      .is_hidden = scenario->is_hidden};
  if (scenario->expectations->len > 0)
    trial->seat = g_array_index(scenario->expectations, PlyExpectation, 0).seat;
  g_ptr_array_add(grading->trials, trial);
  return seat_others(trial, error);
}

static PlyScenario *load(PlyGrading *grading, const char *path, GPtrArray *files, GError **error) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *source = g_filename_display_name(path);
  g_ptr_array_add(files, ply_scenario_split_path(path, NULL));
  PlyScenario *scenario = ply_scenario_load(file, source, NULL, error);
  if (scenario && scenario->notice)
    g_ptr_array_add(grading->notices, g_strdup(scenario->notice));
  return scenario;
}

static char *name_of(const char *path, const char *folder) {
  char *name =
      folder ? g_filename_display_name(path + strlen(folder) + strspn(path + strlen(folder), "/"))
             : g_filename_display_basename(path);
  char *dot = strrchr(name, '.');
  const char *number = dot ? dot + strcspn(dot, "#") : NULL;
  if (dot && dot > name)
    memmove(dot, number, strlen(number) + 1);
  return name;
}

static gboolean add_test(PlyGrading *grading, const char *path, const char *folder,
                         GPtrArray *files, GError **error) {
  g_autoptr(PlyScenario) scenario = load(grading, path, files, error);
  if (!scenario)
    return FALSE;
  g_autofree char *name = name_of(path, folder);
  if (scenario->expectations->len > 0)
    return add_trial(grading, name, scenario, TRUE, error);
  g_ptr_array_add(grading->notices,
                  g_strdup_printf(_("%s: skipped, as it has no “expect” line."), name));
  return TRUE;
}

static gboolean lies_under(const char *path, const char *folder) {
  char real_path[PATH_MAX], real_folder[PATH_MAX];
  return realpath(path, real_path) && realpath(folder, real_folder) &&
         g_str_has_prefix(real_path, real_folder) && real_path[strlen(real_folder)] == '/';
}

/* The tests' folder may hold the students' own scenarios, and earlier failures. */
static gboolean is_foreign(const char *part, const PlyGradeSpec *spec) {
  g_autofree char *path = ply_scenario_split_path(part, NULL);
  return (lies_under(spec->submissions, spec->tests) && lies_under(path, spec->submissions)) ||
         (lies_under(spec->results, spec->tests) && lies_under(path, spec->results));
}

static gboolean add_tests(PlyGrading *grading, const PlyGradeSpec *spec, GPtrArray *files,
                          GError **error) {
  const char *tests = spec->tests;
  gboolean is_folder = g_file_test(tests, G_FILE_TEST_IS_DIR);
  /* With no slash at its end, it begins each path just as it is. */
  g_autofree char *folder = g_build_filename(tests, "/", NULL);
  folder[strlen(folder) - 1] = '\0';
  g_autoptr(GPtrArray) paths = is_folder ? ply_scenario_find_all(*folder ? folder : "/", error)
                                         : ply_scenario_list_parts(tests);
  for (guint i = 0; paths && i < paths->len; i++)
    if (!(is_folder && is_foreign(paths->pdata[i], spec)) &&
        !add_test(grading, paths->pdata[i], is_folder ? folder : NULL, files, error))
      return FALSE;
  return paths != NULL;
}

static void play_opening(PlyTimeline *timeline, guint64 seed) {
  PlyTick tick;
  for (int i = 0; i < OPENING_TICKS; i++)
    if (!ply_state_is_over(ply_timeline_end(timeline)->state) &&
        ply_arena_draw_opening(ply_timeline_end(timeline), seed, &tick))
      ply_timeline_append(timeline, &tick);
}

static gboolean add_series(PlyGrading *grading, const char *name, const PlyScenario *board,
                           guint64 first_seed, GError **error) {
  if (ply_state_is_over(ply_scenario_end(board)->state))
    return ply_fail(error, _("%s: this game is over; give a position to play from"), name);
  g_ptr_array_add(grading->series, g_strdup(name));
  for (guint i = 0; i < grading->n_games; i++) {
    guint64 seed = first_seed + i;
    g_autoptr(PlyScenario) game = ply_scenario_copy(board);
    g_autofree char *own = g_strdup_printf("games/%s/seed-%" G_GUINT64_FORMAT, name, seed);
    if (!ply_scenario_reseed(game, seed, error))
      return FALSE;
    if (!ply_scenario_game(game)->draws_key)
      play_opening(ply_scenario_main_line(game), seed);
    if (!add_trial(grading, own, game, FALSE, error))
      return FALSE;
  }
  return TRUE;
}

/* `opponent` is NULL for the game's default. */
static gboolean add_standard_series(PlyGrading *grading, const char *opponent, guint64 seed,
                                    GError **error) {
  const PlyGame *game = ((const PlyTrial *)grading->trials->pdata[0])->start->state->game;
  PlySetup setup = ply_setup_defaults(game);
  g_autoptr(PlyScenario) board = ply_scenario_new_standard(&setup, seed, error);
  if (!board || !opponent)
    return board && add_series(grading, game->name, board, seed, error);
  if (setup.n_players < 2)
    return ply_fail(error, _("%s is played alone, so it takes no opponent"), _(game->label));
  g_autofree char *valid = g_utf8_make_valid(opponent, -1);
  g_autofree char *name = ply_text_fold(valid);
  g_autoptr(PlyPlayer) player = ply_player_parse(game, name, error);
  for (int seat = 1; player && seat < setup.n_players; seat++)
    ply_timeline_set_player(ply_scenario_main_line(board), seat, player);
  return player && add_series(grading, name, board, seed, error);
}

static gboolean add_games(PlyGrading *grading, const PlyGradeSpec *spec, GPtrArray *files,
                          GError **error) {
  grading->n_games = spec->n_games > 0 ? (guint)spec->n_games : PLY_GRADE_GAMES;
  for (char **opponent = spec->opponents; opponent && *opponent; opponent++)
    if (!add_standard_series(grading, *opponent, spec->seed, error))
      return FALSE;
  for (char **path = spec->boards; path && *path; path++) {
    g_autoptr(PlyScenario) board = load(grading, *path, files, error);
    g_autofree char *name = name_of(*path, NULL);
    if (!board || !add_series(grading, name, board, spec->seed, error))
      return FALSE;
  }
  return grading->series->len > 0 || spec->n_games == 0 ||
         add_standard_series(grading, NULL, spec->seed, error);
}

gboolean ply_grading_read_trials(PlyGrading *grading, const PlyGradeSpec *spec, GPtrArray *files,
                                 GError **error) {
  if (!add_tests(grading, spec, files, error))
    return FALSE;
  grading->n_tests = grading->trials->len;
  if (grading->n_tests > 0)
    return add_games(grading, spec, files, error);
  g_autofree char *name = g_filename_display_name(spec->tests);
  return ply_fail(error, _("%s holds no test: no .scenario file there has an “expect” line"), name);
}
