/* plyglass-cli arena: many seeded games, and what they show. */
#include "base/csv.h"
#include "cli/commands/arena/options.h"
#include "cli/commands/arena/report.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"
#include "lab/arena/results-io.h"

#include <errno.h>

typedef enum { OUTPUT_CSV, OUTPUT_JSON, OUTPUT_CHART, OUTPUT_UNKNOWN } OutputKind;

typedef struct {
  PlyArenaOptions options;
  char separator;
  PlyFigure style;
} Reporter;

static OutputKind kind_of(const char *path) {
  static const char *const endings[] = {".csv", ".json", ".png", ".svg", ".pdf"};
  g_autofree char *lower = g_ascii_strdown(path, -1);
  for (gsize i = 0; i < G_N_ELEMENTS(endings); i++)
    if (g_str_has_suffix(lower, endings[i]))
      return (OutputKind)MIN(i, OUTPUT_CHART);
  return OUTPUT_UNKNOWN;
}

/* Before any game is played, so that a slip costs no results. */
static gboolean check_outputs(Reporter *reporter, GError **error) {
  const PlyArenaOptions *options = &reporter->options;
  for (char **path = options->outputs; path && *path; path++) {
    if (kind_of(*path) == OUTPUT_UNKNOWN)
      return ply_fail(error, _("%s: the name must end in .csv, .json, .png, .svg or .pdf"), *path);
    if (!ply_check_output(*path, error))
      return FALSE;
  }
  if (g_strcmp0(options->games_csv, "-") == 0 && (options->json || options->shard))
    return ply_fail(error, "%s", _("JSON and CSV cannot share standard output"));
  if (!ply_csv_parse_separator(options->separator, &reporter->separator, error))
    return ply_option_refuse("--csv-separator", error);
  return ply_check_output(options->games_csv, error) &&
         ply_picture_read_options(&options->picture, &reporter->style, error);
}

static gboolean write_output(const Reporter *reporter, const PlyResults *results, const char *path,
                             GError **error) {
  if (kind_of(path) == OUTPUT_CHART)
    return ply_summary_write_chart(results, reporter->style, path, error);
  g_autofree char *text = NULL;
  if (kind_of(path) == OUTPUT_CSV) {
    text = ply_results_to_csv(results, reporter->separator);
  } else {
    g_autoptr(json_object) json = ply_results_to_json(results, reporter->options.shard != NULL);
    text = ply_format_json(json);
  }
  return ply_write_output(path, text, strlen(text), error);
}

static void give_notices(const PlyArenaOptions *options, const PlyResults *results) {
  g_autofree char *forfeits = ply_summary_forfeits(results);
  if (forfeits)
    ply_notice("%s", forfeits);
  /* Repeats are counted over the whole arena, so a shard leaves them to the merge. */
  g_autofree char *repeats = options->shard ? NULL : ply_results_repeat_notice(results);
  if (repeats)
    ply_notice("%s", repeats);
  if (repeats && !options->opening)
    ply_notice("%s", _("Random opening moves, as with --opening 4, vary the games."));
}

/* One file that cannot be written does not hold back the others. */
static gboolean report(const Reporter *reporter, const PlyResults *results) {
  const PlyArenaOptions *options = &reporter->options;
  gboolean has_json_file = FALSE, is_whole = TRUE;
  for (char **path = options->outputs; path && *path; path++) {
    g_autoptr(GError) error = NULL;
    has_json_file |= kind_of(*path) == OUTPUT_JSON;
    if (!write_output(reporter, results, *path, &error))
      ply_complain(error);
    is_whole &= !error;
  }
  if (options->games_csv) {
    g_autoptr(GError) error = NULL;
    g_autofree char *text = ply_results_games_to_csv(results, reporter->separator);
    if (!ply_write_output(options->games_csv, text, strlen(text), &error))
      ply_complain(error);
    is_whole &= !error;
  }
  if (options->json || (options->shard && !has_json_file)) {
    g_autoptr(json_object) json = ply_results_to_json(results, options->shard != NULL);
    ply_print_json(json);
  } else if (g_strcmp0(options->games_csv, "-") != 0) {
    g_autofree char *tables = ply_arena_tables(results);
    ply_print("%s", tables);
  }
  give_notices(options, results);
  return is_whole;
}

/* Whether the file holds more than an arena writes, as it does once someone has studied it. */
static gboolean holds_work(GFile *file, const PlyScenario *ours) {
  if (!g_file_query_exists(file, NULL))
    return FALSE;
  g_autoptr(PlyScenario) theirs = ply_scenario_load(file, "", NULL, NULL);
  if (!theirs)
    return TRUE;
  const PlyBranch *line = ply_scenario_branch(ours, 0);
  return g_hash_table_size(theirs->comments) > 0 || theirs->expectations->len > 0 ||
         theirs->breakpoints->len > 0 || theirs->branches->len > 1 ||
         theirs->notes->len > ours->notes->len + ply_timeline_is_trimmed(line->timeline) ||
         ply_scenario_branch(theirs, 0)->bookmarks->len > line->bookmarks->len;
}

static gboolean save_lost_game(const PlyScenario *recording, const char *folder, const char *stem,
                               GError **error) {
  g_autofree char *name = g_strconcat(stem, ".scenario", NULL);
  for (int number = 2;; number++) {
    g_autoptr(GFile) file = g_file_new_build_filename(folder, name, NULL);
    if (!holds_work(file, recording))
      return ply_scenario_save(recording, file, NULL, error);
    ply_notice(_("%s has been edited, so the new game is saved beside it."), name);
    g_free(name);
    name = g_strdup_printf("%s-%d.scenario", stem, number);
  }
}

/* The name holds the arena's signature, so that another arena's games are never overwritten. */
static gboolean save_lost_games(PlyArena *arena, const PlyResults *results, const char *folder,
                                GError **error) {
  guint saved = 0;
  for (guint i = 0; i < results->games->len; i++) {
    const PlyGameRecord *game = ply_results_game(results, i);
    if (game->sides[0].outcome != PLY_LOST || game->is_repeat)
      continue;
    g_autofree char *stem = g_strdup_printf("lost-%.6s-%u", results->signature, game->index + 1);
    g_autoptr(PlyScenario) recording = ply_arena_recording(arena, game->index, NULL, error);
    if (!recording || !save_lost_game(recording, folder, stem, error))
      return FALSE;
    saved++;
  }
  if (saved == 0)
    ply_notice("%s", _("Player 1 lost no game, so none is saved."));
  else
    ply_notice(ngettext("%u lost game is saved in %s.", "%u lost games are saved in %s.", saved),
               saved, folder);
  return TRUE;
}

static PlyExitStatus play(const Reporter *reporter, PlyCall *call, GError **error) {
  const char *folder = reporter->options.keep_lost;
  g_autoptr(PlyArena) arena = ply_arena_from_options(&reporter->options, error);
  if (!arena)
    return PLY_EXIT_BAD_INPUT;
  if (folder && g_mkdir_with_parents(folder, 0777) != 0) {
    ply_fail(error, _("%s cannot be written: %s"), folder, g_strerror(errno));
    return PLY_EXIT_BAD_INPUT;
  }
  /* With no game finished there is nothing worth writing over an earlier arena's files. */
  if (!ply_arena_run(arena, ply_call_cancellable(call), error) && ply_arena_count_done(arena) == 0)
    return PLY_EXIT_BAD_INPUT;
  g_autoptr(PlyResults) results = ply_arena_results(arena);
  gboolean is_whole = report(reporter, results);
  if (folder && !*error)
    ply_arena_draw_lost(arena, results, ply_call_cancellable(call), error);
  g_autoptr(GError) problem = NULL;
  if (folder && !save_lost_games(arena, results, folder, &problem))
    ply_complain(problem);
  if (results->games->len < ply_arena_count_total(arena))
    ply_notice(_("The arena stopped early. These results are for %u of its %u games."),
               results->games->len, ply_arena_count_total(arena));
  return is_whole && !problem ? PLY_EXIT_OK : PLY_EXIT_BAD_INPUT;
}

/* A shard of a million games is past the size to which scenarios are held, so a real file is
 * mapped. Anything else, and any error, is left to the usual reader. */
static gboolean add_shard(PlyMerge *merge, const char *path, GError **error) {
  g_autoptr(GMappedFile) mapped =
      g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *name = g_utf8_make_valid(path, -1);
  g_autoptr(GBytes) bytes =
      mapped ? g_mapped_file_get_bytes(mapped) : ply_file_load(file, name, NULL, error);
  g_autofree char *notice = NULL;
  gboolean is_added = bytes && ply_merge_add(merge, g_bytes_get_data(bytes, NULL),
                                             g_bytes_get_size(bytes), name, &notice, error);
  if (notice)
    ply_notice("%s", notice);
  return is_added;
}

static gboolean plans_games(const PlyArenaOptions *options) {
  const PlyInput *input = &options->input;
  return options->games || options->swap || options->opening || options->sweep || options->shard ||
         options->entrants || options->entrant_bots || options->keep_lost || input->game ||
         input->size || input->rules || input->seed || input->players || input->bots;
}

static PlyExitStatus merge_shards(const Reporter *reporter, PlyCall *call, GError **error) {
  if (call->n_arguments == 0 || plans_games(&reporter->options)) {
    ply_fail(error, "%s",
             _("--merge plays nothing; give it the shards’ files and options for output"));
    return PLY_EXIT_BAD_INPUT;
  }
  g_autoptr(PlyMerge) merge = ply_merge_new();
  for (char **path = call->arguments; *path; path++)
    if (!add_shard(merge, *path, error))
      return PLY_EXIT_BAD_INPUT;
  const PlyResults *results = ply_merge_results(merge);
  gboolean is_whole = report(reporter, results);
  g_autofree char *missing = ply_merge_missing(merge);
  if (missing)
    ply_notice(_("Shards missing: %s."), missing);
  if (results->games->len < results->n_planned)
    ply_notice(_("These results are for %u of the arena’s %u games."), results->games->len,
               results->n_planned);
  return is_whole ? PLY_EXIT_OK : PLY_EXIT_BAD_INPUT;
}

static PlyExitStatus arena(PlyCall *call, GError **error) {
  Reporter reporter = {0};
  ply_arena_add_options(&reporter.options, call);
  if (!ply_call_parse(call, 0, G_MAXUINT, error) || !check_outputs(&reporter, error))
    return PLY_EXIT_OK;
  return (reporter.options.merge ? merge_shards : play)(&reporter, call, error);
}

const PlyCommand ply_arena_command = {
    .name = "arena",
    .arguments = N_("FILE…"),
    .summary = N_("Play many seeded games, and measure the players"),
    .examples = "plyglass-cli arena maps/* --games 50 --swap --opening 4 --bot './my-bot'\n"
                "plyglass-cli arena start.scenario --sweep depth=1..12 -o depth.png -o depth.csv\n"
                "plyglass-cli arena start.scenario --games 10000 --shard 1/4 > 1.json\n"
                "plyglass-cli arena --merge 1.json 2.json 3.json 4.json",
    .run = arena,
};
