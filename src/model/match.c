#include "model/match.h"

#include <math.h>

void ply_tick_clear(PlyTick *tick) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    g_clear_pointer(&tick->turns[seat].output, g_bytes_unref);
}

PlyMatch *ply_match_new(PlyState *state, guint64 seed) {
  PlyMatch *match = g_new0(PlyMatch, 1);
  match->state = state;
  match->chance.seed = seed;
  for (int seat = 0; seat < state->n_players; seat++)
    match->players[seat] = ply_player_new_default(state->game, seat);
  return match;
}

PlyMatch *ply_match_copy(const PlyMatch *match) {
  PlyMatch *copy = g_memdup2(match, sizeof *match);
  copy->state = ply_state_copy(match->state);
  if (copy->chance.script != NULL)
    g_bytes_ref(copy->chance.script);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    if (copy->players[seat] != NULL)
      ply_player_ref(copy->players[seat]);
  return copy;
}

void ply_match_free(PlyMatch *match) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    g_clear_pointer(&match->players[seat], ply_player_unref);
  g_clear_pointer(&match->chance.script, g_bytes_unref);
  g_free(match->state);
  g_free(match);
}

void ply_match_set_player(PlyMatch *match, int seat, PlyPlayer *player) {
  g_autoptr(PlyPlayer) former = match->players[seat];
  if (former == NULL || former->agent != player->agent)
    match->memory[seat] = (PlyMemory){0};
  match->players[seat] = ply_player_ref(player);
}

void ply_match_set_coming(PlyMatch *match, GBytes *draws) {
  GBytes *former = match->chance.script;
  match->chance.script = draws != NULL ? g_bytes_ref(draws) : NULL;
  match->chance.used = 0;
  g_bytes_unref(former);
}

static void list_options(const PlyState *state, int seat, PlyDecision *decision) {
  PlyMove moves[PLY_N_MOVES];
  decision->n_options = state->game->options(state, seat, moves);
  for (int i = 0; i < decision->n_options; i++)
    decision->options[i] =
        (PlyOption){moves[i], state->game->is_fatal(state, seat, moves[i]), NAN, PLY_ROLE_NEUTRAL};
}

/* Whatever an agent made of a fatal option, it shows 0. */
static void zero_fatal_scores(PlyDecision *decision) {
  gboolean scores = FALSE;
  for (int i = 0; i < decision->n_options; i++)
    scores |= !isnan(decision->options[i].score);
  for (int i = 0; scores && i < decision->n_options; i++)
    if (decision->options[i].fatal)
      decision->options[i].score = 0;
}

static gboolean ask(const PlyMatch *match, int seat, const PlyTurn *recorded, PlyTrace *trace,
                    GCancellable *cancellable, PlyDecision *decision, GError **error) {
  const PlyPlayer *player = match->players[seat];
  PlyRequest request = {
      .state = match->state,
      .seat = seat,
      .params = &player->params,
      .settings = player->settings,
      .data = player->data,
      .rng = ply_rng_stream(match->chance.seed, match->state->tick, ply_stream_of_seat(seat)),
      .trace = trace,
      .recorded = recorded,
      .cancellable = cancellable,
      .players = match->players,
  };
  *decision = (PlyDecision){.turn = {.move = PLY_NO_MOVE, .memory = match->memory[seat]}};
  list_options(match->state, seat, decision);
  ply_trace_set_board(trace, match->state);
  if (trace != NULL)
    for (const char *const *line = player->agent->code; line != NULL && *line != NULL; line++)
      ply_trace_add_code(trace, _(*line));
  if (!ply_request_may_go_on(&request, 0, error) ||
      !player->agent->decide(&request, decision, error))
    return FALSE;
  zero_fatal_scores(decision);
  return TRUE;
}

gboolean ply_match_decide(const PlyMatch *match, int seat, const PlyTurn *recorded, PlyTrace *trace,
                          GCancellable *cancellable, PlyDecision *decision, GError **error) {
  const PlyAgent *agent = match->players[seat]->agent;
  if (!ask(match, seat, recorded, trace, cancellable, decision, error))
    return FALSE;
  if (agent->find_ties != NULL)
    decision->as_good = agent->find_ties(match->state, decision->turn.move);
  return TRUE;
}

gboolean ply_match_decide_move(const PlyMatch *match, int seat, GCancellable *cancellable,
                               PlyDecision *decision, GError **error) {
  return ask(match, seat, NULL, NULL, cancellable, decision, error);
}

gboolean ply_match_decide_all(const PlyMatch *match, guint settled, GCancellable *cancellable,
                              PlyTick *tick, GError **error) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    if (!(settled & 1U << seat))
      tick->turns[seat] = (PlyTurn){.move = PLY_NO_MOVE, .memory = match->memory[seat]};
  for (int seat = 0; seat < match->state->n_players; seat++) {
    if (settled & 1U << seat || !ply_state_is_playing(match->state, seat))
      continue;
    PlyDecision decision;
    gboolean decided = ply_match_decide_move(match, seat, cancellable, &decision, error);
    tick->turns[seat] = decision.turn;
    if (!decided) {
      tick->turns[seat].move = PLY_NO_MOVE;
      return FALSE;
    }
  }
  return TRUE;
}

void ply_match_apply(PlyMatch *match, const PlyTick *tick) {
  PlyMove moves[PLY_MAX_PLAYERS] = {0};
  for (int seat = 0; seat < match->state->n_players; seat++) {
    moves[seat] = tick->turns[seat].move;
    if (moves[seat] != PLY_NO_MOVE)
      match->memory[seat] = tick->turns[seat].memory;
  }
  ply_state_advance(match->state, moves, &match->chance);
}

static gboolean blame_seat(const PlyMatch *match, int seat, GError **error) {
  if (match->state->n_players > 1)
    g_prefix_error(error, _("Player %d: "), seat + 1);
  return FALSE;
}

gboolean ply_match_check_answered(const PlyMatch *match, int seat, const PlyTurn *turn,
                                  GError **error) {
  if (!turn->is_default)
    return TRUE;
  g_autofree char *lapse = match->players[seat]->agent->explain_default(turn->output);
  g_set_error_literal(error, PLY_ERROR, PLY_ERROR_AGENT, lapse);
  return blame_seat(match, seat, error);
}

gboolean ply_match_tell_end(const PlyMatch *match, int seat, PlyOutcome outcome,
                            GCancellable *cancellable, GError **error) {
  const PlyPlayer *player = match->players[seat];
  return outcome == PLY_RUNNING || player->agent->tell_end == NULL ||
         player->agent->tell_end(player->data, match->state, seat, outcome, cancellable, error) ||
         blame_seat(match, seat, error);
}

gboolean ply_match_finish(const PlyMatch *match, int seat, GCancellable *cancellable,
                          GError **error) {
  const PlyPlayer *player = match->players[seat];
  if (!ply_match_tell_end(match, seat, match->state->players[seat].outcome, cancellable, error))
    return FALSE;
  return player->agent->finish == NULL || player->agent->finish(player->data, cancellable, error) ||
         blame_seat(match, seat, error);
}
