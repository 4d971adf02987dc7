#include "cli/commands/arena/options.h"

#include "base/parallel.h"
#include "cli/output.h"
#include "lab/arena/bots.h"

#define DEFAULT_GAMES 100

/* What a plan borrows. */
typedef struct {
  GPtrArray *names, *scenarios, *entrants;
  PlyArenaBoard *boards;
  GStrv sweep;
} Draft;

static void clear_draft(Draft *draft) {
  g_ptr_array_unref(draft->names);
  g_ptr_array_unref(draft->scenarios);
  g_ptr_array_unref(draft->entrants);
  g_free(draft->boards);
  g_strfreev(draft->sweep);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, clear_draft)

void ply_arena_add_options(PlyArenaOptions *options, PlyCall *call) {
  const GOptionEntry entries[] = {
      PLY_OPTION("games", 0, &options->games, N_("Games on each board (default: 100)"), "N"),
      PLY_OPTION_FLAG("swap", &options->swap, N_("Play each again with the seats swapped")),
      PLY_OPTION("opening", 0, &options->opening, N_("Begin with N seeded random moves"), "N"),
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

static gboolean load_board(const PlyArenaOptions *options, const char *path, Draft *draft,
                           GError **error) {
  const char *name = ply_input_name(&options->input, path);
  PlyScenario *scenario = ply_input_load(&options->input, path, error);
  if (!scenario)
    return FALSE;
  g_ptr_array_add(draft->scenarios, scenario);
  g_ptr_array_add(draft->names, g_utf8_make_valid(name, -1));
  if (has_entrants(options) || ply_input_set_players(&options->input, scenario, error))
    return TRUE;
  if (path)
    g_prefix_error(error, "%s: ", name);
  return FALSE;
}

static gboolean load_boards(const PlyArenaOptions *options, Draft *draft, GError **error) {
  const PlyCall *call = options->input.call;
  if (call->n_arguments == 0)
    return load_board(options, NULL, draft, error);
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
  for (char **path = call->arguments; *path; path++)
    if (!ply_arena_find_boards(*path, files, error))
      return FALSE;
  for (guint i = 0; i < files->len; i++)
    if (!load_board(options, files->pdata[i], draft, error))
      return FALSE;
  return TRUE;
}

static gboolean read_entrants(const PlyArenaOptions *options, Draft *draft, GError **error) {
  const PlyScenario *scenario = draft->scenarios->pdata[0];
  if (has_entrants(options) && (options->input.players || options->input.bots))
    return ply_fail(error, "%s", _("entrants take every seat, so leave out --player and --bot"));
  for (char **text = options->entrants; text && *text; text++) {
    PlyPlayer *agent = ply_input_new_agent(scenario, "--entrant", *text, error);
    if (!agent)
      return FALSE;
    if (agent->agent->is_human) {
      ply_player_unref(agent);
      return ply_fail(error, "%s", _("a human cannot enter an arena"));
    }
    g_ptr_array_add(draft->entrants, agent);
  }
  /* There are no seats yet, so "--protocol N=" counts the programs entered. */
  for (int i = 0; options->entrant_bots && options->entrant_bots[i]; i++) {
    PlyPlayer *bot =
        ply_input_new_bot(&options->input, scenario, i, options->entrant_bots[i], error);
    if (!bot)
      return FALSE;
    g_ptr_array_add(draft->entrants, bot);
  }
  return TRUE;
}

static gboolean read_sweep(const char *text, Draft *draft, PlyArenaPlan *plan, GError **error) {
  if (!text)
    return TRUE;
  int seat = PLY_NO_SEAT;
  const char *rest =
      ply_option_split_seat("--sweep", text, draft->scenarios->pdata[0], &seat, error);
  if (!rest)
    return FALSE;
  g_autofree char *folded = ply_option_text(rest);
  draft->sweep = g_strsplit(folded, "=", 2);
  if (g_strv_length(draft->sweep) != 2)
    return ply_fail(error, "%s", _("--sweep takes a parameter and its values, as in depth=1..8"));
  plan->parameter = g_strstrip(draft->sweep[0]);
  plan->values = draft->sweep[1];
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

static void show_progress(guint done, guint total, gpointer data) {
  g_autofree char *line = g_strdup_printf(_("Games played: %u of %u"), done, total);
  ply_progress(line);
}

PlyArena *ply_arena_from_options(const PlyArenaOptions *options, GError **error) {
  g_auto(Draft) draft = {
      .names = g_ptr_array_new_with_free_func(g_free),
      .scenarios = g_ptr_array_new_with_free_func((GDestroyNotify)ply_scenario_free),
      .entrants = g_ptr_array_new_with_free_func((GDestroyNotify)ply_player_unref),
  };
  g_autofree char *protocols =
      options->input.protocols ? g_strjoinv(" ", options->input.protocols) : NULL;
  g_autofree char *context =
      g_strconcat(options->input.timeout ? options->input.timeout : "", " ", protocols, NULL);
  PlyArenaPlan plan = {.n_games = DEFAULT_GAMES,
                       .swap = options->swap,
                       .context = context,
                       .keep = options->keep_lost ? PLY_KEEP_LOST : PLY_KEEP_NONE,
                       .bots = &ply_lab_bots,
                       .progress = show_progress};
  if (!ply_option_to_int("--games", options->games, 1, PLY_ARENA_MAX_GAMES, &plan.n_games, error) ||
      !ply_option_to_int("--jobs", options->jobs, 1, PLY_MAX_WORKERS, &plan.n_jobs, error) ||
      !ply_option_to_int("--opening", options->opening, 0, PLY_ARENA_MAX_OPENING, &plan.opening,
                         error) ||
      !read_shard(options->shard, &plan, error) || !load_boards(options, &draft, error) ||
      !read_entrants(options, &draft, error) || !read_sweep(options->sweep, &draft, &plan, error))
    return NULL;
  plan.n_boards = draft.scenarios->len;
  plan.boards = draft.boards = g_new(PlyArenaBoard, plan.n_boards);
  for (guint i = 0; i < plan.n_boards; i++)
    draft.boards[i] = (PlyArenaBoard){draft.names->pdata[i], draft.scenarios->pdata[i]};
  plan.entrants = (PlyPlayer *const *)draft.entrants->pdata;
  plan.n_entrants = draft.entrants->len;
  return ply_arena_new(&plan, error);
}
