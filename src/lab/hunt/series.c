#include "lab/hunt/series.h"

#include "bots/protocol/output.h"
#include "lab/players.h"
#include "model/judge.h"

const PlyChoice ply_no_move_kind = {"no-move", N_("Gives no move")};
const PlyChoice ply_stall_kind = {"stall", N_("Stalls")};

gboolean ply_series_check(const PlySeries *series, GError **error) {
  return ply_game_require_judge(series->start->state->game, error) &&
         (ply_state_is_playing(series->start->state, series->seat) ||
          ply_fail(error, _("player %d is out from the start, so there is no game to play"),
                   series->seat + 1));
}

static PlyMatch *start_match(const PlySeries *series, guint index, GError **error) {
  g_autoptr(PlyMatch) match = ply_match_copy(series->start);
  const PlyGame *game = match->state->game;
  match->chance.seed += index;
  if (series->is_standard) {
    PlySetup setup = ply_setup_of(match->state);
    PlyState *state = ply_state_start(&setup, match->chance.seed, error);
    if (state == NULL)
      return NULL;
    g_free(match->state);
    match->state = state;
  }
  for (int seat = 0; seat < match->state->n_players; seat++) {
    g_autoptr(PlyPlayer) unattended = ply_player_unattended(match->players[seat], game, seat);
    g_autoptr(PlyPlayer) player = ply_player_spawn(unattended, series->is_watched, error);
    if (player == NULL)
      return NULL;
    ply_match_set_player(match, seat, player);
  }
  return g_steal_pointer(&match);
}

static void note_problem(PlySeriesGame *game, const GError *failure) {
  const PlyMatch *end = ply_timeline_end(game->timeline);
  if (game->problem == NULL)
    game->problem = g_strdup_printf(_("At tick %u of the game with seed %lu: %s"), end->state->tick,
                                    (unsigned long)end->chance.seed, failure->message);
}

gboolean ply_series_game_forfeit(PlySeriesGame *game, const GError *error) {
  if (!g_error_matches(error, PLY_ERROR, PLY_ERROR_AGENT))
    return FALSE;
  note_problem(game, error);
  game->is_forfeited = TRUE;
  return TRUE;
}

/* A bot that fails where every move is fatal has lost already, so one is played for it. */
static gboolean play_out(PlySeriesGame *game, int seat, GCancellable *cancellable, GError **error) {
  PlyTimeline *timeline = game->timeline;
  const PlyMatch *end = ply_timeline_end(timeline);
  while (ply_state_is_playing(end->state, seat) && ply_timeline_play(timeline, cancellable, error))
    continue;
  if (!g_error_matches(*error, PLY_ERROR, PLY_ERROR_AGENT))
    return *error == NULL;
  note_problem(game, *error);
  if (end->state->tick == ply_timeline_first(timeline) ||
      ply_timeline_find_failure(timeline, end->state->tick, seat) == NULL ||
      ply_state_safe_moves(end->state, seat) != 0)
    return FALSE;
  g_clear_error(error);
  g_auto(PlyTick) tick = {0};
  tick.turns[seat].move = (PlyMove)g_bit_nth_lsf(ply_state_options(end->state, seat), -1);
  if (!ply_timeline_decide(timeline, 1U << seat, cancellable, &tick, error))
    return FALSE;
  ply_timeline_append(timeline, &tick);
  return TRUE;
}

PlySeriesGame *ply_series_play(const PlySeries *series, guint index, GCancellable *cancellable,
                               GError **error) {
  g_autoptr(PlyMatch) start = start_match(series, index, error);
  if (start == NULL)
    return NULL;
  g_autoptr(PlySeriesGame) game = g_new0(PlySeriesGame, 1);
  g_autoptr(GError) problem = NULL;
  game->timeline = ply_timeline_new(start);
  if (play_out(game, series->seat, cancellable, &problem) || ply_series_game_forfeit(game, problem))
    return g_steal_pointer(&game);
  g_propagate_error(error, g_steal_pointer(&problem));
  return NULL;
}

void ply_series_game_finish(PlySeriesGame *game, GCancellable *cancellable) {
  g_autoptr(GError) problem = NULL;
  if (!ply_timeline_finish(game->timeline, cancellable, &problem))
    note_problem(game, problem);
}

void ply_series_game_free(PlySeriesGame *game) {
  ply_timeline_free(game->timeline);
  g_free(game->problem);
  g_free(game);
}

char *ply_series_describe_problems(guint count, const char *first) {
  return g_strdup_printf(ngettext("A player could not decide in %u game. %s",
                                  "A player could not decide in %u games. %s", count),
                         count, first);
}

char *ply_lapse_at(const PlyTimeline *timeline, const PlyMatch *at, int seat) {
  PlyTurn turn;
  if (!ply_timeline_get_turn(timeline, at, seat, &turn) || turn.output == NULL)
    return NULL;
  g_auto(PlyBotOutput) output = ply_bot_output_read(turn.output);
  return g_steal_pointer(&output.lapse);
}
