/* plyglass-cli arena: many seeded games, and what they show. */
#include "base/csv.h"
#include "cli/commands/arena/options.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"
#include "lab/arena/results-io.h"
#include "lab/arena/summary.h"
#include "lab/arena/wording.h"

#include <errno.h>

typedef enum { OUTPUT_CSV, OUTPUT_JSON, OUTPUT_CHART, OUTPUT_UNKNOWN } OutputKind;

typedef struct {
  PlyArenaOptions options;
  char separator;
  PlyFigure style;
  PlyStrength least; /* the verdict that --require asks for */
} ArenaOutput;

static OutputKind kind_of(const char *path) {
  static const char *const endings[] = {".csv", ".json", ".png", ".svg", ".pdf"};
  g_autofree char *lower = g_ascii_strdown(path, -1);
  for (gsize i = 0; i < G_N_ELEMENTS(endings); i++)
    if (g_str_has_suffix(lower, endings[i]))
      return (OutputKind)MIN(i, OUTPUT_CHART);
  return OUTPUT_UNKNOWN;
}

static gboolean read_requirement(ArenaOutput *output, GError **error) {
  static const char *const names[] = {"not-weaker", "stronger", NULL};
  int index = -1;
  if (output->options.require && output->options.shard)
    return ply_fail(error, "%s", _("one shard gives no verdict; use --require with --merge"));
  if (!ply_option_to_choice("--require", output->options.require, names, &index, error))
    return FALSE;
  output->least = PLY_UNDECIDED + index;
  return TRUE;
}

static gboolean can_judge(const ArenaOutput *output, const PlyResults *results, GError **error) {
  return !output->options.require || ply_results_check_duel(results, error) ||
         ply_option_refuse("--require", error);
}

static gboolean meets_requirement(const ArenaOutput *output, const PlyResults *results,
                                  PlyCall *call) {
  g_autoptr(PlyFinding) finding = output->options.require ? ply_finding_new(results) : NULL;
  if (!finding || finding->verdict >= output->least)
    return TRUE;
  ply_notice(_("The verdict does not meet --require %s."), output->options.require);
  call->status = PLY_EXIT_FAILED;
  return FALSE;
}

/* Before any game is played, so that a slip costs no results. */
static gboolean check_outputs(ArenaOutput *output, GError **error) {
  const PlyArenaOptions *options = &output->options;
  for (char **path = options->outputs; path && *path; path++) {
    if (kind_of(*path) == OUTPUT_UNKNOWN)
      return ply_fail(error, _("%s: the name must end in .csv, .json, .png, .svg or .pdf"), *path);
    if (!ply_check_output(*path, error))
      return FALSE;
  }
  if (g_strcmp0(options->games_csv, "-") == 0 && (options->json || options->shard))
    return ply_fail(error, "%s", _("JSON and CSV cannot share standard output"));
  if (!ply_csv_parse_separator(options->separator, &output->separator, error))
    return ply_option_refuse("--csv-separator", error);
  return ply_check_output(options->games_csv, error) &&
         ply_picture_read_options(&options->picture, &output->style, error);
}

static gboolean write_output(const ArenaOutput *output, const PlyResults *results, const char *path,
                             GError **error) {
  if (kind_of(path) == OUTPUT_CHART)
    return ply_summary_write_chart(results, output->style, path, error);
  if (kind_of(path) == OUTPUT_CSV)
    return ply_write_text(path, ply_results_to_csv(results, output->separator), error);
  g_autoptr(json_object) json = ply_results_to_json(results, output->options.shard != NULL);
  return ply_write_text(path, ply_format_json(json), error);
}

static void append_table(GString *out, const PlySummaryTable *table) {
  int n_columns = ply_summary_count_columns(table);
  g_autofree char *alignments = g_strnfill(n_columns, 'r');
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  alignments[PLY_COLUMN_NAME] = 'l';
  for (guint row = 0; row <= table->lines->len; row++) {
    GStrv cells = g_new0(char *, n_columns + 1);
    for (int column = 0, count = 0; column < n_columns; column++)
      if (ply_summary_has_column(table, column))
        cells[count++] =
            row == 0 ? ply_summary_title(table, column) : ply_summary_cell(table, row - 1, column);
    g_ptr_array_add(rows, cells);
  }
  g_string_append(out, out->len > 0 ? "\n" : "");
  ply_append_line(out, table->heading);
  g_string_append(out, table->heading ? "\n" : "");
  ply_append_table(out, rows, alignments);
}

static void print_answer(const PlyResults *results) {
  g_autoptr(PlyFinding) finding = ply_finding_new(results);
  g_autoptr(GPtrArray) tables = ply_summary_tables(finding);
  g_autoptr(GString) out = g_string_new(NULL);
  g_autofree char *headline = ply_finding_headline(finding);
  g_autofree char *evidence = ply_finding_evidence(finding);
  g_autofree char *advice = ply_finding_advice(finding, TRUE);
  ply_append_line(out, headline);
  ply_append_line(out, evidence);
  ply_append_line(out, advice);
  for (guint i = 0; i < tables->len; i++)
    append_table(out, tables->pdata[i]);
  ply_print("%s", out->str);
}

static void give_notices(const PlyArenaOptions *options, const PlyResults *results) {
  g_autofree char *forfeits = ply_summary_forfeits(results);
  if (forfeits)
    ply_notice("%s", forfeits);
  g_autofree char *defaults = ply_summary_default_moves(results);
  if (defaults)
    ply_notice("%s", defaults);
  /* Repeats are counted over the whole arena, so a shard leaves them to the merge. */
  g_autofree char *repeats = options->shard ? NULL : ply_results_repeat_notice(results);
  if (repeats)
    ply_notice("%s", repeats);
  if (repeats && !options->opening)
    ply_notice("%s", _("Random opening moves, as with --opening 4, vary the games."));
}

/* One file that cannot be written does not hold back the others. */
static gboolean report(const ArenaOutput *output, const PlyResults *results) {
  const PlyArenaOptions *options = &output->options;
  gboolean has_json_file = FALSE, is_whole = TRUE;
  for (char **path = options->outputs; path && *path; path++) {
    g_autoptr(GError) error = NULL;
    has_json_file |= kind_of(*path) == OUTPUT_JSON;
    if (!write_output(output, results, *path, &error))
      ply_complain(error);
    is_whole &= !error;
  }
  if (options->games_csv) {
    g_autoptr(GError) error = NULL;
    if (!ply_write_text(options->games_csv, ply_results_games_to_csv(results, output->separator),
                        &error))
      ply_complain(error);
    is_whole &= !error;
  }
  if (options->json || (options->shard && !has_json_file)) {
    g_autoptr(json_object) json = ply_results_to_json(results, options->shard != NULL);
    ply_print_json(json);
  } else if (g_strcmp0(options->games_csv, "-") != 0) {
    print_answer(results);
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

static gboolean must_be_kept(const char *path, gconstpointer recording) {
  g_autoptr(GFile) file = g_file_new_for_path(path);
  g_autofree char *name = g_path_get_basename(path);
  if (!holds_work(file, recording))
    return FALSE;
  ply_notice(_("%s has been edited, so the new game is saved beside it."), name);
  return TRUE;
}

/* The name holds the arena's signature, so that another arena's games are never overwritten. */
static gboolean save_lost_games(PlyArena *arena, const PlyResults *results, const char *folder,
                                GError **error) {
  guint saved = 0;
  for (guint i = 0; i < results->games->len; i++) {
    const PlyGameRecord *game = ply_results_game(results, i);
    if (game->sides[0].outcome != PLY_LOST || game->is_repeat)
      continue;
    g_autoptr(PlyScenario) recording = ply_arena_recording(arena, game->index, NULL, error);
    if (!recording)
      return FALSE;
    g_autofree char *wanted =
        g_strdup_printf("%s/lost-%.6s-%u.scenario", folder, results->signature, game->index + 1);
    g_autofree char *path = ply_find_free_path(wanted, must_be_kept, recording);
    g_autoptr(GFile) file = g_file_new_for_path(path);
    if (!ply_scenario_save(recording, file, NULL, error))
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

static gboolean play(const ArenaOutput *output, PlyCall *call, GError **error) {
  const char *folder = output->options.keep_lost;
  g_autoptr(PlyArena) arena = ply_arena_from_options(&output->options, error);
  g_autoptr(PlyResults) plan = arena ? ply_arena_results(arena) : NULL;
  if (!plan || !can_judge(output, plan, error))
    return FALSE;
  if (folder && g_mkdir_with_parents(folder, 0777) != 0)
    return ply_fail(error, _("%s cannot be written: %s"), folder, g_strerror(errno));
  /* With no game finished there is nothing worth writing over an earlier arena's files. */
  if (!ply_arena_run(arena, ply_call_cancellable(call), error) && ply_arena_count_done(arena) == 0)
    return FALSE;
  g_autoptr(PlyResults) results = ply_arena_results(arena);
  gboolean is_whole = report(output, results);
  if (folder && !*error)
    ply_arena_draw_lost(arena, results, ply_call_cancellable(call), error);
  g_autoptr(GError) problem = NULL;
  if (folder && !save_lost_games(arena, results, folder, &problem))
    ply_complain(problem);
  if (results->games->len < ply_arena_count_total(arena))
    ply_notice(_("The arena stopped early. These results are for %u of its %u games."),
               results->games->len, ply_arena_count_total(arena));
  return is_whole && !problem && (*error || meets_requirement(output, results, call));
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
         input->size || input->n_seats || input->rules || input->seed || input->players ||
         input->bots || input->settings || options->sprt;
}

static gboolean merge_shards(const ArenaOutput *output, PlyCall *call, GError **error) {
  if (call->n_arguments == 0 || plans_games(&output->options))
    return ply_fail(error, "%s",
                    _("--merge plays nothing; give it the shards’ files and options for output"));
  g_autoptr(PlyMerge) merge = ply_merge_new();
  for (char **path = call->arguments; *path; path++)
    if (!add_shard(merge, *path, error))
      return FALSE;
  const PlyResults *results = ply_merge_results(merge);
  if (!can_judge(output, results, error))
    return FALSE;
  gboolean is_whole = report(output, results);
  g_autofree char *missing = ply_merge_missing(merge);
  if (missing)
    ply_notice(_("Shards missing: %s."), missing);
  if (results->games->len < results->n_planned)
    ply_notice(_("These results are for %u of the arena’s %u games."), results->games->len,
               results->n_planned);
  return is_whole && meets_requirement(output, results, call);
}

static gboolean arena(PlyCall *call, GError **error) {
  ArenaOutput output = {0};
  call->status = PLY_EXIT_BAD_INPUT; /* for a file that cannot be written */
  ply_arena_add_options(&output.options, call);
  if (!ply_call_parse(call, 0, G_MAXUINT, error) || !check_outputs(&output, error) ||
      !read_requirement(&output, error))
    return FALSE;
  return (output.options.merge ? merge_shards : play)(&output, call, error);
}

const PlyCommand ply_arena_command = {
    .name = "arena",
    .arguments = N_("FILE…"),
    .summary = N_("Play many seeded games, and measure the players"),
    .examples = "plyglass-cli arena --game tron --bot 1=./new --bot 2=./old --swap --opening 4\n"
                "plyglass-cli arena --game snake --entrant-bot ./new --entrant-bot ./old --sprt "
                "0,20 --require stronger\n"
                "plyglass-cli arena maps/* --games 50 --swap --opening 4 --bot './my-bot'\n"
                "plyglass-cli arena start.scenario --sweep depth=1..12 -o depth.png -o depth.csv\n"
                "plyglass-cli arena start.scenario --games 10000 --shard 1/4 > 1.json\n"
                "plyglass-cli arena --merge 1.json 2.json 3.json 4.json",
    .run = arena,
};
