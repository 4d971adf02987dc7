#include "app/arena/request.h"

#include "bots/bot.h"
#include "document/format/scenario-io.h"
#include "lab/arena/bots.h"

PlyArenaRequest *ply_arena_request_new(void) {
  PlyArenaRequest *request = g_new0(PlyArenaRequest, 1);
  request->paths = g_ptr_array_new_with_free_func(g_free);
  request->players = g_ptr_array_new_with_free_func((GDestroyNotify)ply_player_unref);
  return request;
}

void ply_arena_request_free(PlyArenaRequest *request) {
  g_clear_pointer(&request->start, ply_scenario_free);
  g_ptr_array_unref(request->paths);
  g_ptr_array_unref(request->players);
  g_free(request->start_name);
  g_free(request->parameter);
  g_free(request->values);
  g_free(request);
}

/* A seat past the chosen players has the game's default agent. */
static gboolean prepare(const PlyArenaRequest *request, const PlyArenaBoard *board,
                        PlyScenario *scenario, GError **error) {
  const PlyGame *game = ply_scenario_game(request->start);
  if (ply_scenario_game(scenario) != game)
    return ply_fail(error, _("the file %s is a game of %s, and this arena plays %s"), board->name,
                    _(ply_scenario_game(scenario)->label), _(game->label));
  if (!ply_scenario_reseed(scenario, request->seed, error))
    return FALSE;
  PlyTimeline *timeline = ply_scenario_main_line(scenario);
  int n_seats = request->is_round_robin ? 0 : ply_timeline_end(timeline)->state->n_players;
  for (int seat = 0; seat < n_seats; seat++) {
    g_autoptr(PlyPlayer) player = (guint)seat < request->players->len
                                      ? ply_player_ref(request->players->pdata[seat])
                                      : ply_player_new_default(game, seat);
    ply_timeline_set_player(timeline, seat, player);
  }
  return TRUE;
}

static void clear_board(gpointer data) {
  PlyArenaBoard *board = data;
  g_free((char *)board->name);
  if (board->scenario != NULL)
    ply_scenario_free((PlyScenario *)board->scenario);
}

/* With no path, the request's own start. */
static gboolean add_board(const PlyArenaRequest *request, const char *path, GArray *boards,
                          GCancellable *cancellable, GError **error) {
  g_autoptr(GFile) file = path != NULL ? g_file_new_for_path(path) : NULL;
  char *name = path != NULL ? g_filename_display_basename(path) : g_strdup(request->start_name);
  PlyScenario *scenario = path != NULL ? ply_scenario_load(file, name, cancellable, error)
                                       : ply_scenario_copy(request->start);
  PlyArenaBoard board = {name, scenario};
  g_array_append_val(boards, board);
  return scenario != NULL && prepare(request, &board, scenario, error);
}

/* A bot is named as in the window's lists, and by its command where it has no name. */
static char *name_bot(const PlyPlayer *bot) {
  const PlyBotSpec *spec = ply_bot_get_spec(bot);
  return spec != NULL && spec->name != NULL ? g_strdup(spec->name) : ply_lab_bots.name(bot);
}

static PlyPlayer *spawn_bot(const PlyPlayer *bot, const PlyGame *game, gboolean is_watched,
                            GError **error) {
  return ply_lab_bots.spawn(bot, game, is_watched, error);
}

static PlyArena *lay_out(const PlyArenaRequest *request, const GArray *boards, GError **error) {
  static const PlyBotFactory bots = {spawn_bot, name_bot};
  PlyArenaPlan plan = {
      .boards = &g_array_index(boards, PlyArenaBoard, 0),
      .n_boards = boards->len,
      .n_games = request->n_games,
      .swap = request->swap,
      .opening = request->opening,
      .entrants = (PlyPlayer *const *)request->players->pdata,
      .n_entrants = request->is_round_robin ? request->players->len : 0,
      .parameter = request->parameter,
      .values = request->values,
      .swept_player = request->swept_player,
      .keep = PLY_KEEP_ALL,
      .bots = &bots,
  };
  return ply_arena_new(&plan, error);
}

PlyArena *ply_arena_request_plan(const PlyArenaRequest *request, char **command, GString *notices,
                                 GCancellable *cancellable, GError **error) {
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
  g_autoptr(GArray) boards = g_array_new(FALSE, FALSE, sizeof(PlyArenaBoard));
  g_array_set_clear_func(boards, clear_board);
  for (guint i = 0; i < request->players->len; i++)
    if (ply_bot_get_spec(request->players->pdata[i]) != NULL &&
        !ply_bot_find_program(request->players->pdata[i], error))
      return NULL;
  for (guint i = 0; i < request->paths->len; i++)
    if (!ply_arena_find_boards(request->paths->pdata[i], files, error))
      return NULL;
  for (guint i = 0; i < MAX(files->len, 1); i++)
    if (!add_board(request, files->len > 0 ? files->pdata[i] : NULL, boards, cancellable, error))
      return NULL;
  for (guint i = 0; i < files->len; i++)
    ply_scenario_add_notice_to(g_array_index(boards, PlyArenaBoard, i).scenario, notices);
  PlyArena *arena = lay_out(request, boards, error);
  if (arena != NULL)
    *command =
        ply_arena_request_command(request, files, g_array_index(boards, PlyArenaBoard, 0).scenario);
  return arena;
}
