#include "lab/arena/plan.h"

#include "base/text.h"
#include "bots/bot.h"
#include "document/format/scenario-io.h"

static void clear_board(gpointer data) {
  PlyArenaBoard *board = data;
  g_free(board->name);
  g_free(board->path);
  g_clear_pointer(&board->scenario, ply_scenario_free);
}

PlyArenaPlan *ply_arena_plan_new(void) {
  PlyArenaPlan *plan = g_new0(PlyArenaPlan, 1);
  plan->boards = ply_array_new(sizeof(PlyArenaBoard), clear_board);
  plan->entrants = g_ptr_array_new_with_free_func((GDestroyNotify)ply_player_unref);
  plan->players = g_ptr_array_new_with_free_func((GDestroyNotify)ply_player_unref);
  plan->paths = g_ptr_array_new_with_free_func(g_free);
  return plan;
}

void ply_arena_plan_free(PlyArenaPlan *plan) {
  g_array_unref(plan->boards);
  g_ptr_array_unref(plan->entrants);
  g_ptr_array_unref(plan->players);
  g_ptr_array_unref(plan->paths);
  clear_board(&plan->start);
  g_free(plan->parameter);
  g_free(plan->values);
  g_free(plan->context);
  g_free(plan);
}

void ply_arena_plan_add_board(PlyArenaPlan *plan, const char *name, PlyScenario *scenario) {
  g_array_append_vals(plan->boards, &(PlyArenaBoard){g_strdup(name), scenario}, 1);
}

/* A folder with no scenario may hold a contest's maps. */
static void find_maps(const char *folder, GPtrArray *files) {
  g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
  for (const char *name; dir != NULL && (name = g_dir_read_name(dir)) != NULL;) {
    g_autofree char *lower = g_ascii_strdown(name, -1);
    if (name[0] != '.' && (g_str_has_suffix(lower, ".txt") || g_str_has_suffix(lower, ".map") ||
                           g_str_has_suffix(lower, ".lay")))
      g_ptr_array_add(files, g_build_filename(folder, name, NULL));
  }
  g_ptr_array_sort(files, ply_text_compare);
}

static gboolean find_files(const char *path, GPtrArray *files, GError **error) {
  if (!g_file_test(path, G_FILE_TEST_IS_DIR)) {
    g_ptr_array_add(files, g_strdup(path));
    return TRUE;
  }
  g_autoptr(GPtrArray) found = ply_scenario_find_files(path, error);
  if (found == NULL)
    return FALSE;
  if (found->len == 0)
    find_maps(path, found);
  g_autofree char *name = g_filename_display_name(path);
  if (found->len == 0)
    return ply_fail(error, _("the folder %s holds no scenario and no map"), name);
  g_ptr_array_extend_and_steal(files, g_steal_pointer(&found));
  return TRUE;
}

/* A bot may have been edited since it last declared its parameters. */
static gboolean find_programs(const GPtrArray *players, GError **error) {
  for (guint i = 0; i < players->len; i++) {
    ply_bot_dismiss(players->pdata[i]);
    if (!ply_bot_find_program(players->pdata[i], error))
      return FALSE;
  }
  return TRUE;
}

static void seat_players(const PlyArenaPlan *plan, PlyTimeline *timeline) {
  const PlyState *state = ply_timeline_end(timeline)->state;
  for (int seat = 0; seat < state->n_players; seat++) {
    g_autoptr(PlyPlayer) player = (guint)seat < plan->players->len
                                      ? ply_player_ref(plan->players->pdata[seat])
                                      : ply_player_new_default(state->game, seat);
    ply_timeline_set_player(timeline, seat, player);
  }
}

static gboolean read_board(const PlyArenaPlan *plan, PlyArenaBoard *board,
                           GCancellable *cancellable, GError **error) {
  const PlyGame *game = ply_scenario_game(plan->start.scenario);
  g_autoptr(GFile) file = board->path ? g_file_new_for_path(board->path) : NULL;
  board->name = file ? g_filename_display_basename(board->path) : g_strdup(plan->start.name);
  board->scenario = file ? ply_scenario_load(file, board->name, cancellable, error)
                         : ply_scenario_copy(plan->start.scenario);
  if (!board->scenario)
    return FALSE;
  if (ply_scenario_game(board->scenario) != game)
    return ply_fail(error, _("the file %s is a game of %s, and this arena plays %s"), board->name,
                    _(ply_scenario_game(board->scenario)->label), _(game->label));
  if (!ply_scenario_reseed(board->scenario, plan->seed, error))
    return FALSE;
  if (plan->entrants->len == 0)
    seat_players(plan, ply_scenario_main_line(board->scenario));
  return TRUE;
}

gboolean ply_arena_plan_read_boards(PlyArenaPlan *plan, GCancellable *cancellable, GError **error) {
  g_return_val_if_fail(plan->boards->len == 0 && (plan->read_board || plan->start.scenario), FALSE);
  plan->cancellable = cancellable;
  if (!find_programs(plan->players, error) || !find_programs(plan->entrants, error))
    return FALSE;
  g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
  for (guint i = 0; i < plan->paths->len; i++)
    if (!find_files(plan->paths->pdata[i], files, error))
      return FALSE;
  if (files->len == 0)
    g_ptr_array_add(files, NULL);
  for (guint i = 0; i < files->len; i++) {
    g_array_append_vals(plan->boards, &(PlyArenaBoard){.path = g_strdup(files->pdata[i])}, 1);
    PlyArenaBoard *board = ply_arena_plan_board(plan, i);
    if (plan->read_board ? !plan->read_board(board, plan->data, error)
                         : !read_board(plan, board, cancellable, error))
      return FALSE;
  }
  return TRUE;
}
