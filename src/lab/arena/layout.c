/* Checks a plan, and works out who plays whom on each board. */
#include "lab/arena/arena-private.h"

#include "document/format/scenario-io.h"
#include "lab/arena/sweep.h"

#include <math.h>

static const PlyMatch *board_end(const PlyArenaPlan *plan, guint board) {
  return ply_timeline_end(ply_scenario_main_line(plan->boards[board].scenario));
}

static char *name_player(const PlyArenaPlan *plan, const PlyPlayer *player) {
  g_autofree char *name = player->agent->is_external && plan->bots ? plan->bots->name(player)
                                                                   : ply_player_format(player);
  return g_utf8_make_valid(name, -1);
}

static gboolean check_boards(const PlyArenaPlan *plan, GError **error) {
  if (plan->n_boards == 0)
    return ply_fail(error, "%s", _("an arena needs a board"));
  const PlyState *first = board_end(plan, 0)->state;
  for (guint board = 0; board < plan->n_boards; board++) {
    const PlyState *state = board_end(plan, board)->state;
    if (state->game != first->game || state->n_players != first->n_players)
      return ply_fail(error,
                      _("%s and %s differ in game or in number of players; run an arena for each"),
                      plan->boards[0].name, plan->boards[board].name);
    if (ply_state_is_over(state))
      return ply_fail(error, _("%s: this game is over; an arena needs a position to play on from"),
                      plan->boards[board].name);
  }
  return TRUE;
}

static gboolean check_options(const PlyArenaPlan *plan, int n_sides, GError **error) {
  if (plan->n_games < 1)
    return ply_fail(error, "%s", _("an arena needs at least one game"));
  if (plan->swap && n_sides < 2)
    return ply_fail(error, "%s", _("this game has one player, so there are no seats to swap"));
  if (plan->n_shards &&
      (plan->shard < 1 || plan->shard > plan->n_shards || plan->n_shards > PLY_ARENA_MAX_SHARDS))
    return ply_fail(error, _("a shard is K/N, with K from 1 to N, and N up to %d"),
                    PLY_ARENA_MAX_SHARDS);
  if (plan->n_entrants == 0)
    return TRUE;
  if (plan->parameter)
    return ply_fail(error, "%s", _("an arena runs either a round-robin or a sweep, not both"));
  if (n_sides > 2)
    return ply_fail(error, "%s", _("a round-robin needs boards for one or two players"));
  if (plan->n_entrants < 2 || plan->n_entrants > PLY_ARENA_MAX_ENTRANTS)
    return ply_fail(error, _("a round-robin takes from 2 to %d entrants"), PLY_ARENA_MAX_ENTRANTS);
  return TRUE;
}

static PlyLineup *lineup_at(const PlyArena *arena, guint row, guint board) {
  return &g_array_index(arena->lineups, PlyLineup, row * arena->plan.n_boards + board);
}

static void replace(PlyLineup *lineup, int side, PlyPlayer *player) {
  g_clear_pointer(&lineup->players[side], ply_player_unref);
  lineup->players[side] = player;
}

/* A row in which each board has its own players, or else these. */
static guint add_row(PlyArena *arena, const PlyArenaPlan *plan, PlyPlayer *const *players) {
  for (guint board = 0; board < plan->n_boards; board++) {
    PlyLineup lineup = {0};
    for (int side = 0; side < arena->n_sides; side++) {
      PlyPlayer *player = players ? players[side] : board_end(plan, board)->players[side];
      lineup.players[side] = player->agent->is_human ? ply_player_new_default(arena->game, side)
                                                     : ply_player_ref(player);
    }
    g_array_append_val(arena->lineups, lineup);
  }
  PlyResultsRow row = {.position = NAN};
  g_array_append_val(arena->results->rows, row);
  return arena->results->rows->len - 1;
}

/* In a game for one, the entrants each play the same games alone. */
static gboolean add_round_robin(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  for (guint first = 0; first < plan->n_entrants; first++) {
    g_autofree char *name = name_player(plan, plan->entrants[first]);
    if (g_ptr_array_find_with_equal_func(arena->results->entrants, name, g_str_equal, NULL))
      return ply_fail(error, _("“%s” is entered twice"), name);
    g_ptr_array_add(arena->results->entrants, g_steal_pointer(&name));
    if (arena->n_sides == 1)
      add_row(arena, plan, (PlyPlayer *[PLY_MAX_PLAYERS]){plan->entrants[first]});
    for (guint second = first + 1; arena->n_sides == 2 && second < plan->n_entrants; second++)
      add_row(arena, plan,
              (PlyPlayer *[PLY_MAX_PLAYERS]){plan->entrants[first], plan->entrants[second]});
  }
  return TRUE;
}

static int find_swept_side(const PlyArenaPlan *plan, int n_sides) {
  if (plan->swept_player > 0)
    return MIN(plan->swept_player, n_sides) - 1;
  int fallback = 0; /* one that has parameters at all gives the better message */
  for (int side = n_sides - 1; side >= 0; side--)
    if (ply_params_count(&board_end(plan, 0)->players[side]->params) > 0)
      fallback = side;
  for (int side = 0; side < n_sides; side++)
    if (ply_params_find(&board_end(plan, 0)->players[side]->params, plan->parameter) >= 0)
      return side;
  return fallback;
}

static gboolean add_sweep_row(PlyArena *arena, const PlyArenaPlan *plan, const char *value,
                              GError **error) {
  guint index = add_row(arena, plan, NULL);
  PlyResultsRow *row = &g_array_index(arena->results->rows, PlyResultsRow, index);
  int side = arena->results->swept_side;
  row->value = g_strdup(value);
  for (guint board = 0; board < plan->n_boards; board++) {
    PlyLineup *lineup = lineup_at(arena, index, board);
    const PlyAgent *agent = lineup->players[side]->agent;
    PlyParams params = lineup->players[side]->params;
    if (!ply_params_set(&params, plan->parameter, value, error)) {
      g_prefix_error(error, "%s: ", agent->name);
      return FALSE;
    }
    row->position = ply_sweep_position(&params, ply_params_find(&params, plan->parameter));
    replace(lineup, side, ply_player_new(agent, &params));
  }
  return TRUE;
}

static gboolean add_sweep(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  g_auto(GStrv) values =
      ply_sweep_expand(plan->values ? plan->values : "", PLY_ARENA_MAX_VALUES, error);
  if (!values)
    return FALSE;
  arena->results->parameter = g_strdup(plan->parameter);
  arena->results->swept_side = find_swept_side(plan, arena->n_sides);
  for (char **value = values; *value; value++) {
    if (g_strv_contains((const char *const *)value + 1, *value))
      return ply_fail(error, _("the sweep has the value %s twice"), *value);
    if (!add_sweep_row(arena, plan, *value, error))
      return FALSE;
  }
  return TRUE;
}

static void sign(GChecksum *signature, const char *text) {
  g_checksum_update(signature, (const guchar *)text, (gssize)strlen(text) + 1);
}

static char *name_side(const PlyArena *arena, const PlyArenaPlan *plan, guint row, int side,
                       GChecksum *signature) {
  g_autofree char *first = name_player(plan, lineup_at(arena, row, 0)->players[side]);
  gboolean varies = FALSE;
  for (guint board = 0; board < plan->n_boards; board++) {
    g_autofree char *name = name_player(plan, lineup_at(arena, row, board)->players[side]);
    sign(signature, name);
    varies |= !g_str_equal(name, first);
  }
  return varies ? g_strdup_printf(_("each board’s player %d"), side + 1) : g_steal_pointer(&first);
}

/* The boards' names are left unsigned, since each machine may keep the files elsewhere. */
static gboolean name_and_sign(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  g_autoptr(GChecksum) signature = g_checksum_new(G_CHECKSUM_SHA256);
  g_autofree char *options =
      g_strdup_printf("%s %d %d %d %s", PLY_VERSION, plan->n_games, !!plan->swap, plan->opening,
                      plan->context ? plan->context : "");
  sign(signature, options);
  for (guint board = 0; board < plan->n_boards; board++) {
    g_autofree char *text = ply_scenario_write(arena->starts->pdata[board], NULL, error);
    if (!text)
      return FALSE;
    sign(signature, text);
  }
  for (guint row = 0; row < arena->results->rows->len; row++) {
    GStrv names = g_new0(char *, arena->n_sides + 1);
    for (int side = 0; side < arena->n_sides; side++)
      names[side] = name_side(arena, plan, row, side, signature);
    g_array_index(arena->results->rows, PlyResultsRow, row).names = names;
  }
  arena->results->signature = g_strdup(g_checksum_get_string(signature));
  return TRUE;
}

static void add_board(PlyArena *arena, const PlyArenaPlan *plan, guint board) {
  const PlyScenario *scenario = plan->boards[board].scenario;
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  PlyScenario *start = ply_scenario_new(ply_timeline_end(timeline));
  start->has_standard_start =
      scenario->has_standard_start && ply_timeline_first(timeline) == ply_timeline_last(timeline);
  g_ptr_array_add(arena->starts, start);
  g_ptr_array_add(arena->results->boards, g_utf8_make_valid(plan->boards[board].name, -1));
}

static gboolean count_games(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  guint64 games = (guint64)arena->lineups->len * (guint64)plan->n_games * (plan->swap ? 2 : 1);
  if (arena->lineups->len > PLY_ARENA_MAX_CELLS || games > PLY_ARENA_MAX_GAMES) {
    g_set_error(error, PLY_ERROR, PLY_ERROR_LIMIT,
                _("that is too much for one arena, which takes %d games, and %d line-ups over all "
                  "its boards"),
                PLY_ARENA_MAX_GAMES, PLY_ARENA_MAX_CELLS);
    return FALSE;
  }
  arena->results->n_planned = (guint)games;
  arena->results->shard = plan->n_shards ? plan->shard : 1;
  arena->results->n_shards = MAX(plan->n_shards, 1);
  return TRUE;
}

gboolean ply_arena_lay_out(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  if (!check_boards(plan, error))
    return FALSE;
  arena->game = board_end(plan, 0)->state->game;
  arena->n_sides = board_end(plan, 0)->state->n_players;
  arena->results = ply_results_new(arena->game);
  if (!check_options(plan, arena->n_sides, error))
    return FALSE;
  for (guint board = 0; board < plan->n_boards; board++)
    add_board(arena, plan, board);
  if (!plan->parameter && plan->n_entrants == 0)
    add_row(arena, plan, NULL);
  return (!plan->parameter || add_sweep(arena, plan, error)) &&
         add_round_robin(arena, plan, error) && count_games(arena, plan, error) &&
         name_and_sign(arena, plan, error);
}
