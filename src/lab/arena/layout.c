/* Checks a plan, and works out who plays whom on each board. */
#include "lab/arena/arena-private.h"

#include "bots/bot.h"
#include "document/format/scenario-io.h"
#include "lab/arena/sweep.h"
#include "lab/players.h"

#include <math.h>

static const PlyMatch *board_end(const PlyArenaPlan *plan, guint board) {
  return ply_scenario_end(ply_arena_plan_board(plan, board)->scenario);
}

/* A bot goes by the name that its owner gave it, or else by its command and any folder. */
static char *name_bot(const PlyBotSpec *bot) {
  if (bot->name)
    return g_strdup(bot->name);
  return bot->folder ? g_strdup_printf("%s (%s)", bot->command, bot->folder)
                     : g_strdup(bot->command);
}

static char *name_player(const PlyPlayer *player) {
  const PlyBotSpec *bot = ply_bot_get_spec(player);
  g_autofree char *program = bot ? name_bot(bot) : g_strdup(player->agent->name);
  g_autofree char *name = ply_player_format_as(player, program);
  return g_utf8_make_valid(name, -1);
}

static gboolean check_boards(const PlyArenaPlan *plan, GError **error) {
  if (plan->boards->len == 0)
    return ply_fail(error, "%s", _("an arena needs a board"));
  const PlyState *first = board_end(plan, 0)->state;
  for (guint board = 0; board < plan->boards->len; board++) {
    const PlyState *state = board_end(plan, board)->state;
    if (state->game != first->game || state->n_players != first->n_players)
      return ply_fail(error,
                      _("%s and %s differ in game or in number of players; run an arena for each"),
                      ply_arena_plan_board(plan, 0)->name, ply_arena_plan_board(plan, board)->name);
    if (ply_state_is_over(state))
      return ply_fail(error, _("%s: this game is over; an arena needs a position to play on from"),
                      ply_arena_plan_board(plan, board)->name);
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
  if (plan->entrants->len == 0)
    return TRUE;
  if (plan->parameter)
    return ply_fail(error, "%s", _("an arena runs either a round-robin or a sweep, not both"));
  if (n_sides > 2)
    return ply_fail(error, "%s", _("a round-robin needs boards for one or two players"));
  if (plan->entrants->len < 2 || plan->entrants->len > PLY_ARENA_MAX_ENTRANTS)
    return ply_fail(error, _("a round-robin takes from 2 to %d entrants"), PLY_ARENA_MAX_ENTRANTS);
  return TRUE;
}

/* A row in which each board has its own players, or else these. A bot with no program is left to
 * forfeit, since the figures of a stand-in would pass for its own. */
static guint add_row(PlyArena *arena, const PlyArenaPlan *plan, PlyPlayer *const *players) {
  for (guint board = 0; board < plan->boards->len; board++) {
    PlyLineup lineup = {0};
    for (int side = 0; side < arena->results->n_sides; side++) {
      PlyPlayer *player = players ? players[side] : board_end(plan, board)->players[side];
      lineup.players[side] = ply_player_lacks_program(player)
                                 ? ply_player_ref(player)
                                 : ply_player_unattended(player, arena->results->game, side);
    }
    g_array_append_val(arena->lineups, lineup);
  }
  PlyResultsRow row = {.position = NAN};
  g_array_append_val(arena->results->rows, row);
  return arena->results->rows->len - 1;
}

/* In a game for one, the entrants each play the same games alone. */
static gboolean add_round_robin(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  PlyPlayer **entrants = (PlyPlayer **)plan->entrants->pdata;
  int n_sides = arena->results->n_sides;
  for (guint first = 0; first < plan->entrants->len; first++) {
    g_autofree char *name = name_player(entrants[first]);
    if (g_ptr_array_find_with_equal_func(arena->results->entrants, name, g_str_equal, NULL))
      return ply_fail(error, _("“%s” is entered twice"), name);
    g_ptr_array_add(arena->results->entrants, g_steal_pointer(&name));
    if (n_sides == 1)
      add_row(arena, plan, &entrants[first]);
    for (guint second = first + 1; n_sides == 2 && second < plan->entrants->len; second++)
      add_row(arena, plan, (PlyPlayer *[PLY_MAX_PLAYERS]){entrants[first], entrants[second]});
  }
  return TRUE;
}

static int find_swept_side(const PlyArenaPlan *plan, int n_sides) {
  if (plan->swept_player > 0)
    return MIN(plan->swept_player, n_sides) - 1;
  int fallback = 0; /* one that has parameters at all gives the better message */
  for (int side = n_sides - 1; side >= 0; side--)
    if (ply_player_params(board_end(plan, 0)->players[side]).specs)
      fallback = side;
  for (int side = 0; side < n_sides; side++) {
    PlyParams params = ply_player_params(board_end(plan, 0)->players[side]);
    if (ply_params_find(&params, plan->parameter) >= 0)
      return side;
  }
  return fallback;
}

static gboolean learn_params(const PlyArenaPlan *plan, guint board, int side, GError **error) {
  const PlyMatch *match = board_end(plan, board);
  return ply_player_learn_params(match->players[side], match->state->game, match, side,
                                 plan->cancellable, error);
}

static gboolean choose_swept_side(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  int n_sides = arena->results->n_sides;
  for (int side = 0; plan->swept_player == 0 && side < n_sides; side++) {
    if (!learn_params(plan, 0, side, error))
      return FALSE;
    PlyParams params = ply_player_params(board_end(plan, 0)->players[side]);
    if (ply_params_find(&params, plan->parameter) >= 0)
      break;
  }
  arena->results->swept_side = find_swept_side(plan, n_sides);
  for (guint board = 0; board < plan->boards->len; board++)
    if (!learn_params(plan, board, arena->results->swept_side, error))
      return FALSE;
  return TRUE;
}

static gboolean add_sweep_row(PlyArena *arena, const PlyArenaPlan *plan, const char *value,
                              GError **error) {
  guint index = add_row(arena, plan, NULL);
  PlyResultsRow *row = &g_array_index(arena->results->rows, PlyResultsRow, index);
  int side = arena->results->swept_side;
  row->value = g_strdup(value);
  for (guint board = 0; board < plan->boards->len; board++) {
    PlyLineup *lineup = ply_arena_lineup(arena, index, board);
    g_autoptr(PlyPlayer) player = ply_player_ref(lineup->players[side]);
    PlyParams params = ply_player_params(player);
    if (!ply_params_set(&params, plan->parameter, value, error)) {
      g_prefix_error(error, "%s: ", player->agent->name);
      return FALSE;
    }
    row->position = ply_sweep_position(&params, ply_params_find(&params, plan->parameter));
    ply_player_unref(lineup->players[side]);
    lineup->players[side] = ply_player_with_params(player, &params);
  }
  return TRUE;
}

static gboolean add_sweep(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  g_auto(GStrv) values =
      ply_sweep_expand(plan->values ? plan->values : "", PLY_ARENA_MAX_VALUES, error);
  if (!values)
    return FALSE;
  arena->results->parameter = g_strdup(plan->parameter);
  if (!choose_swept_side(arena, plan, error))
    return FALSE;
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

static char *name_side(const PlyArena *arena, guint row, int side, GChecksum *signature) {
  g_autofree char *first = name_player(ply_arena_lineup(arena, row, 0)->players[side]);
  gboolean varies = FALSE;
  for (guint board = 0; board < arena->starts->len; board++) {
    g_autofree char *name = name_player(ply_arena_lineup(arena, row, board)->players[side]);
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
  for (guint board = 0; board < plan->boards->len; board++) {
    g_autofree char *text = ply_scenario_write(arena->starts->pdata[board], NULL, error);
    if (!text)
      return FALSE;
    sign(signature, text);
  }
  for (guint row = 0; row < arena->results->rows->len; row++) {
    GStrv names = g_new0(char *, arena->results->n_sides + 1);
    for (int side = 0; side < arena->results->n_sides; side++)
      names[side] = name_side(arena, row, side, signature);
    g_array_index(arena->results->rows, PlyResultsRow, row).names = names;
  }
  arena->results->signature = g_strdup(g_checksum_get_string(signature));
  return TRUE;
}

static gboolean is_same_program(const PlyPlayer *player, const PlyPlayer *other) {
  const PlyBotSpec *ours = ply_bot_get_spec(player), *theirs = ply_bot_get_spec(other);
  return player->agent == other->agent && (!ours || !theirs ||
                                           (g_str_equal(ours->command, theirs->command) &&
                                            g_strcmp0(ours->folder, theirs->folder) == 0));
}

/* Spells out each default that the other has changed: "depth=2" against "depth=3". */
static char *name_rival(const PlyPlayer *player, const PlyPlayer *other) {
  g_autofree char *plain = name_player(player);
  GString *name = g_string_new(plain);
  PlyParams theirs = ply_player_params(other), defaults = ply_params_defaults(theirs.specs);
  for (int i = 0; is_same_program(player, other) && i < ply_params_count(&theirs); i++) {
    g_autofree char *key = g_strdup_printf(" %s=", theirs.specs[i].name);
    g_autofree char *value = ply_params_format_value(&theirs, i);
    g_autofree char *usual = ply_params_format_value(&defaults, i);
    if (!g_str_equal(value, usual) && !strstr(plain, key))
      g_string_append_printf(name, "%s%s", key, usual);
  }
  return g_string_free(name, FALSE);
}

static void name_rivals(PlyArena *arena) {
  PlyResults *results = arena->results;
  guint row = results->rows->len - 1;
  int side = results->n_sides - 1;
  const PlyPlayer *first = ply_arena_lineup(arena, 0, 0)->players[0];
  const PlyPlayer *second = ply_arena_lineup(arena, row, 0)->players[side];
  g_autofree char *first_name = name_player(first);
  g_autofree char *second_name = name_player(second);
  /* The players may differ from board to board. */
  if (!g_str_equal(first_name, ply_results_row(results, 0)->names[0]) ||
      !g_str_equal(second_name, ply_results_row(results, row)->names[side]))
    return;
  results->rivals = g_new0(char *, 3);
  results->rivals[0] = name_rival(first, second);
  results->rivals[1] = name_rival(second, first);
}

static gboolean check_sprt(const PlyResults *results, GError **error) {
  PlySprt test = results->sprt;
  if (!ply_sprt_is_set(test))
    return TRUE;
  if (results->n_shards > 1)
    return ply_fail(error, "%s",
                    _("a sequential test must see every game, so it cannot be split into shards"));
  return ply_sprt_check(test, error) && ply_results_check_duel(results, error);
}

static void add_board(PlyArena *arena, const PlyArenaPlan *plan, guint board) {
  const PlyScenario *scenario = ply_arena_plan_board(plan, board)->scenario;
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  PlyScenario *start = ply_scenario_new(ply_timeline_end(timeline));
  start->has_standard_start =
      scenario->has_standard_start && ply_timeline_first(timeline) == ply_timeline_last(timeline);
  g_ptr_array_add(arena->starts, start);
  g_ptr_array_add(arena->results->boards,
                  g_utf8_make_valid(ply_arena_plan_board(plan, board)->name, -1));
}

static gboolean count_games(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  guint64 games = (guint64)arena->lineups->len * (guint64)plan->n_games * (plan->swap ? 2 : 1);
  if (arena->lineups->len > PLY_ARENA_MAX_CELLS || games > PLY_ARENA_MAX_GAMES)
    return ply_fail_as(
        error, PLY_ERROR_LIMIT,
        _("that is too much for one arena, which takes %d games, and %d line-ups over all "
          "its boards"),
        PLY_ARENA_MAX_GAMES, PLY_ARENA_MAX_CELLS);
  arena->results->n_planned = (guint)games;
  arena->results->shard = plan->n_shards ? plan->shard : 1;
  arena->results->n_shards = MAX(plan->n_shards, 1);
  return TRUE;
}

gboolean ply_arena_lay_out(PlyArena *arena, const PlyArenaPlan *plan, GError **error) {
  if (!check_boards(plan, error))
    return FALSE;
  const PlyState *state = board_end(plan, 0)->state;
  arena->results = ply_results_new(state->game, state->n_players);
  arena->results->swap = plan->swap;
  arena->results->sprt = plan->sprt;
  if (!check_options(plan, state->n_players, error))
    return FALSE;
  for (guint board = 0; board < plan->boards->len; board++)
    add_board(arena, plan, board);
  if (!plan->parameter && plan->entrants->len == 0)
    add_row(arena, plan, NULL);
  if ((plan->parameter && !add_sweep(arena, plan, error)) || !add_round_robin(arena, plan, error) ||
      !count_games(arena, plan, error) || !name_and_sign(arena, plan, error))
    return FALSE;
  if (ply_results_are_duel(arena->results))
    name_rivals(arena);
  return check_sprt(arena->results, error);
}
