#include "cli/commands/arena/options.h"

#include "base/parallel.h"
#include "base/text.h"
#include "cli/output.h"

void ply_arena_add_options(PlyArenaOptions *options, PlyCall *call) {
  const GOptionEntry entries[] = {
      PLY_OPTION("games", 0, &options->games, N_("Games on each board (default: 100)"), "N"),
      PLY_OPTION_FLAG("swap", &options->swap, N_("Play each again with the seats swapped")),
      PLY_OPTION("opening", 0, &options->opening, N_("Begin with N seeded random moves"), "N"),
      PLY_OPTION("sprt", 0, &options->sprt,
                 N_("Stop once a test chooses between two Elo differences"), "ELO0,ELO1"),
      PLY_OPTION("require", 0, &options->require,
                 N_("Exit with 1 unless this is player 1’s verdict"), "stronger|not-weaker"),
      PLY_OPTION("sweep", 0, &options->sweep,
                 N_("Try a parameter’s values: depth=1..8, zone=0,1/3,1/2"), N_("[N=]NAME=VALUES")),
      PLY_OPTION_LIST("entrant", &options->entrants, N_("Enter an agent in a round-robin"),
                      N_("'AGENT name=value'")),
      PLY_OPTION_LIST("entrant-bot", &options->entrant_bots, N_("Enter a program in a round-robin"),
                      N_("'COMMAND'")),
      PLY_OPTION("jobs", 'j', &options->jobs, N_("Games at a time (default: one a core)"), "J"),
      PLY_OPTION("shard", 0, &options->shard, N_("Play only part K of N, and print it as JSON"),
                 "K/N"),
      PLY_OPTION_FLAG("merge", &options->merge, N_("Play nothing: the files are shards to merge")),
      PLY_OPTION_FLAG("json", &options->json, N_("Print JSON")),
      {"output", 'o', 0, G_OPTION_ARG_FILENAME_ARRAY, &options->outputs,
       N_("Also write a .csv, a .json, or a chart as .png, .svg or .pdf; may repeat"), N_("FILE")},
      PLY_OPTION("games-csv", 0, &options->games_csv, N_("Write a CSV line for each game"),
                 N_("FILE")),
      PLY_OPTION("csv-separator", 0, &options->separator,
                 N_("With “;”, numbers have decimal commas"), ",|;"),
      PLY_OPTION("keep-lost", 0, &options->keep_lost, N_("Save the games that player 1 loses"),
                 N_("FOLDER")),
      {NULL}};
  ply_call_add_options(call, entries);
  ply_input_add_options(&options->input, call, PLY_INPUT_GAME | PLY_INPUT_PLAYERS);
  ply_picture_add_options(&options->picture, call);
}

static gboolean has_entrants(const PlyArenaOptions *options) {
  return options->entrants || options->entrant_bots;
}

static guint count_players(const PlyInput *input) {
  return (input->players ? g_strv_length(input->players) : 0) +
         (input->bots ? g_strv_length(input->bots) : 0);
}

static gboolean read_board(PlyArenaBoard *board, gconstpointer data, GError **error) {
  const PlyArenaOptions *options = data;
  board->scenario = ply_input_load(&options->input, board->path, error);
  if (!board->scenario)
    return FALSE;
  board->name = g_utf8_make_valid(ply_input_name(&options->input, board->path), -1);
  if (has_entrants(options) || ply_input_set_players(&options->input, board->scenario, error))
    return TRUE;
  if (ply_scenario_end(board->scenario)->state->n_players == 1 &&
      count_players(&options->input) > 1)
    ply_notice(
        "%s",
        _("To compare two players on the same seeds, give each with --entrant or --entrant-bot."));
  if (board->path)
    g_prefix_error(error, "%s: ", ply_input_name(&options->input, board->path));
  return FALSE;
}

static gboolean read_entrants(const PlyArenaOptions *options, PlyArenaPlan *plan, GError **error) {
  const PlyScenario *scenario = ply_arena_plan_board(plan, 0)->scenario;
  if (has_entrants(options) && (options->input.players || options->input.bots))
    return ply_fail(error, "%s", _("entrants take every seat, so leave out --player and --bot"));
  for (char **text = options->entrants; text && *text; text++) {
    PlyPlayer *agent = ply_input_new_agent(scenario, "--entrant", *text, error);
    if (!agent)
      return FALSE;
    g_ptr_array_add(plan->entrants, agent);
    if (agent->agent->is_human)
      return ply_fail(error, "%s", _("a human cannot enter an arena"));
  }
  /* There are no seats yet, so "N=" counts the programs entered. */
  int n_bots = options->entrant_bots ? (int)g_strv_length(options->entrant_bots) : 0;
  if (has_entrants(options) && !ply_input_check_bots(&options->input, n_bots, error))
    return FALSE;
  for (int i = 0; i < n_bots; i++) {
    PlyPlayer *bot =
        ply_input_new_bot(&options->input, scenario, i, options->entrant_bots[i], error);
    if (!bot)
      return FALSE;
    g_ptr_array_add(plan->entrants, bot);
  }
  return TRUE;
}

static gboolean read_sweep(const char *text, PlyArenaPlan *plan, GError **error) {
  if (!text)
    return TRUE;
  int seat = PLY_NO_SEAT;
  const char *rest =
      ply_option_split_seat("--sweep", text, ply_arena_plan_board(plan, 0)->scenario, &seat, error);
  if (!rest)
    return FALSE;
  g_autofree char *folded = ply_option_text(rest);
  g_auto(GStrv) parts = g_strsplit(folded, "=", 2);
  if (g_strv_length(parts) != 2)
    return ply_fail(error, "%s", _("--sweep takes a parameter and its values, as in depth=1..8"));
  plan->parameter = g_strdup(g_strstrip(parts[0]));
  plan->values = g_strdup(parts[1]);
  plan->swept_player = seat + 1;
  return TRUE;
}

static gboolean read_shard(const char *text, PlyArenaPlan *plan, GError **error) {
  if (!text)
    return TRUE;
  g_auto(GStrv) parts = g_strsplit(text, "/", 2);
  if (g_strv_length(parts) == 2 &&
      ply_option_to_int("--shard", parts[1], 1, PLY_ARENA_MAX_SHARDS, &plan->n_shards, NULL) &&
      ply_option_to_int("--shard", parts[0], 1, plan->n_shards, &plan->shard, NULL))
    return TRUE;
  return ply_fail(error, _("a shard is K/N, with K from 1 to N, and N up to %d"),
                  PLY_ARENA_MAX_SHARDS);
}

static gboolean read_sprt(const char *text, PlyArenaPlan *plan, GError **error) {
  if (!text)
    return TRUE;
  g_autofree char *folded = ply_option_text(text);
  g_auto(GStrv) parts = g_strsplit(folded, ",", 0);
  if (g_strv_length(parts) != 2 || !ply_text_to_number(g_strstrip(parts[0]), &plan->sprt.elo0) ||
      !ply_text_to_number(g_strstrip(parts[1]), &plan->sprt.elo1))
    plan->sprt = (PlySprt){0};
  return ply_sprt_check(plan->sprt, error) || ply_option_refuse("--sprt", error);
}

PlyArena *ply_arena_from_options(const PlyArenaOptions *options, GError **error) {
  const PlyInput *input = &options->input;
  g_autoptr(PlyArenaPlan) plan = ply_arena_plan_new();
  for (char **path = input->call->arguments; *path; path++)
    g_ptr_array_add(plan->paths, g_strdup(*path));
  plan->read_board = read_board;
  plan->data = options;
  plan->n_games = options->sprt ? PLY_ARENA_USUAL_MOST_GAMES : PLY_ARENA_USUAL_GAMES;
  plan->swap = options->swap;
  plan->context = ply_input_describe_bots(input);
  plan->keep = options->keep_lost ? PLY_KEEP_LOST : PLY_KEEP_NONE;
  plan->progress = ply_print_progress(_("Games played: %u of %u"));
  if (!ply_option_to_int("--games", options->games, 1, PLY_ARENA_MAX_GAMES, &plan->n_games,
                         error) ||
      !ply_option_to_int("--jobs", options->jobs, 1, PLY_MAX_WORKERS, &plan->n_jobs, error) ||
      !ply_option_to_int("--opening", options->opening, 0, PLY_ARENA_MAX_OPENING, &plan->opening,
                         error) ||
      !read_sprt(options->sprt, plan, error) || !read_shard(options->shard, plan, error) ||
      !ply_arena_plan_read_boards(plan, ply_call_cancellable(input->call), error) ||
      !read_entrants(options, plan, error) || !read_sweep(options->sweep, plan, error))
    return NULL;
  return ply_arena_new(plan, error);
}
