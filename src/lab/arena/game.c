/* Plays one game of an arena. */
#include "lab/arena/arena-private.h"

#include "base/text.h"
#include "document/format/scenario-io.h"
#include "lab/players.h"

#define OPENING_ATTEMPTS 8
#define MOVE_BITS 3

/* A tick goes into the fingerprint as one word: 32 bits for what was drawn, then every move. */
G_STATIC_ASSERT(PLY_NO_MOVE < 1 << MOVE_BITS && 32 + MOVE_BITS * PLY_MAX_PLAYERS <= 64);

typedef struct {
  PlyGameRecord *record;
  PlyMatch *match;
  PlyTimeline *timeline; /* follows the match; NULL if the game is not written down */
  guint asked;           /* seat bits */
  GCancellable *cancellable;
} ArenaGame;

static PlySideRecord *side_in(const ArenaGame *game, int seat) {
  return &game->record->sides[ply_game_record_seat(game->record, seat)];
}

static void fingerprint(ArenaGame *game, guint64 value) {
  PlyRng mixer = {game->record->fingerprint ^ value};
  game->record->fingerprint = ply_rng_next(&mixer);
}

static void fingerprint_start(ArenaGame *game) {
  const PlyState *state = game->match->state;
  g_autofree char *rules = ply_params_format(&state->rules, TRUE);
  g_autoptr(GString) text = g_string_new(rules);
  ply_state_write(state, text);
  for (gsize i = 0; i < text->len; i++)
    fingerprint(game, (guchar)text->str[i]);
  if (state->game->has_random_moves != NULL && state->game->has_random_moves(state))
    fingerprint(game, game->match->chance.seed);
}

static void apply(ArenaGame *game, PlyTick *tick) {
  const PlyChance *chance = &game->match->chance;
  guint draws = chance->used;
  ply_match_apply(game->match, tick);
  guint64 happened = 0;
  if (chance->used != draws)
    happened = (guint64)(guint16)chance->last.first << 16 | (guint16)chance->last.second;
  for (int seat = 0; seat < game->record->n_sides; seat++)
    happened = happened << MOVE_BITS | tick->turns[seat].move;
  fingerprint(game, happened);
  if (game->timeline)
    ply_timeline_append(game->timeline, tick);
}

static PlyTick idle_tick(const PlyMatch *match) {
  PlyTick tick = {0};
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    tick.turns[seat] = (PlyTurn){.move = PLY_NO_MOVE, .memory = match->memory[seat]};
  return tick;
}

static PlyMove any_move(PlyMoveSet moves, PlyRng *rng) {
  for (int skip = ply_rng_below(rng, ply_moves_count(moves)); skip > 0; skip--)
    moves &= moves - 1;
  return (PlyMove)g_bit_nth_lsf(moves, -1);
}

/* Moves that are each safe may still meet, and an opening must never decide the game. */
static gboolean draw_opening_tick(const PlyMatch *match, PlyRng *rng, PlyTick *tick) {
  const PlyState *state = match->state;
  *tick = idle_tick(match);
  for (int seat = 0; seat < state->n_players; seat++) {
    if (!ply_state_is_playing(state, seat))
      continue;
    PlyMoveSet safe = ply_state_safe_moves(state, seat);
    if (!safe)
      return FALSE;
    tick->turns[seat].move = any_move(safe, rng);
  }
  g_autoptr(PlyMatch) next = ply_match_copy(match);
  ply_match_apply(next, tick);
  for (int seat = 0; seat < state->n_players; seat++)
    if (ply_state_is_playing(state, seat) && !ply_state_safe_moves(next->state, seat))
      return FALSE;
  for (int seat = 0; seat < state->n_players; seat++)
    if (ply_state_is_playing(state, seat) != ply_state_is_playing(next->state, seat))
      return FALSE;
  return TRUE;
}

/* It goes by seat, so a swapped game has the same opening. */
gboolean ply_arena_draw_opening(const PlyMatch *match, guint64 seed, PlyTick *tick) {
  PlyRng rng = ply_rng_stream(seed, match->state->tick, PLY_STREAM_OPENING);
  for (int attempt = 0; attempt < OPENING_ATTEMPTS; attempt++)
    if (draw_opening_tick(match, &rng, tick))
      return TRUE;
  return FALSE;
}

static void play_opening(ArenaGame *game, int length) {
  PlyTick tick;
  while (length-- > 0 && ply_arena_draw_opening(game->match, game->record->seed, &tick))
    apply(game, &tick);
}

static gboolean forfeit(ArenaGame *game, int seat, GError *problem, GError **error) {
  if (!g_error_matches(problem, PLY_ERROR, PLY_ERROR_AGENT))
    return ply_fail_with(error, problem);
  g_autofree char *message = g_utf8_make_valid(problem->message, -1);
  side_in(game, seat)->forfeited = TRUE;
  if (game->timeline)
    ply_timeline_note_failure(game->timeline, seat, problem);
  if (!game->record->problem)
    game->record->problem = g_ref_string_new_intern(message);
  fingerprint(game, ~(guint64)seat);
  g_error_free(problem);
  return TRUE;
}

static gboolean ask(ArenaGame *game, int seat, PlyTurn *turn, GError **error) {
  g_auto(PlyDecision) decision = {0};
  GError *problem = NULL;
  gint64 began = g_get_monotonic_time();
  if (!ply_match_decide_move(game->match, seat, game->cancellable, &decision, &problem))
    return forfeit(game, seat, problem, error);
  /* A bot's first move is mostly its start-up. */
  if (!game->match->players[seat]->agent->is_external || game->asked & 1U << seat) {
    side_in(game, seat)->microseconds += (guint64)(g_get_monotonic_time() - began);
    side_in(game, seat)->timed_moves++;
  }
  if (decision.turn.is_default && side_in(game, seat)->default_moves < G_MAXUINT16)
    side_in(game, seat)->default_moves++;
  game->asked |= 1U << seat;
  *turn = decision.turn;
  decision.turn.output = NULL;
  return TRUE;
}

static gboolean play_tick(ArenaGame *game, GError **error) {
  g_auto(PlyTick) tick = idle_tick(game->match);
  if (g_cancellable_set_error_if_cancelled(game->cancellable, error))
    return FALSE;
  for (int seat = 0; seat < game->record->n_sides; seat++)
    if (ply_state_is_playing(game->match->state, seat) &&
        !ask(game, seat, &tick.turns[seat], error))
      return FALSE;
  if (game->record->problem)
    return TRUE;
  apply(game, &tick);
  const PlyState *state = game->match->state;
  for (int seat = 0; seat < game->record->n_sides; seat++) {
    PlyEvents events = state->players[seat].events;
    side_in(game, seat)->returns += (events & state->game->hit) != 0;
    side_in(game, seat)->misses += (events & state->game->miss) != 0;
  }
  return TRUE;
}

/* The next game should find whatever a bot saves. A second answer may show only now. */
static void finish_bots(ArenaGame *game) {
  for (int seat = 0; seat < game->record->n_sides; seat++) {
    GError *problem = NULL;
    if (!ply_match_tell_end(game->match, seat, side_in(game, seat)->outcome, game->cancellable,
                            &problem) ||
        !ply_match_finish(game->match, seat, game->cancellable, &problem))
      forfeit(game, seat, problem, NULL);
  }
}

/* A forfeit ends the game as a crash would: a last player left wins, and several draw. */
static void judge(ArenaGame *game) {
  const PlyState *state = game->match->state;
  int left = 0, failed = 0;
  for (int seat = 0; seat < state->n_players; seat++) {
    failed += side_in(game, seat)->forfeited;
    left += ply_state_is_playing(state, seat) && !side_in(game, seat)->forfeited;
  }
  for (int seat = 0; seat < state->n_players; seat++) {
    PlySideRecord *side = side_in(game, seat);
    if (!ply_state_is_playing(state, seat))
      side->outcome = state->players[seat].outcome;
    else if (failed == 0)
      side->outcome = PLY_STALLED; /* at the most ticks that a game may have */
    else if (side->forfeited)
      side->outcome = left == 0 && failed > 1 ? PLY_DRAWN : PLY_LOST;
    else
      side->outcome = left == 1 ? PLY_WON : PLY_DRAWN;
  }
  game->record->ticks = state->tick;
  game->record->has_score = state->game->score_kind != PLY_SCORE_UNRANKED && state->n_players == 1;
  game->record->score = game->record->has_score ? state->players[0].score : 0;
}

static PlyMatch *start_match(PlyArena *arena, PlyGameRecord *record, guint round,
                             gboolean is_watched, GError **error) {
  g_mutex_lock(&arena->lock);
  g_autoptr(PlyScenario) start = ply_scenario_copy(arena->starts->pdata[record->board]);
  g_mutex_unlock(&arena->lock);
  record->seed = ply_scenario_end(start)->chance.seed + round;
  if (!ply_scenario_reseed(start, record->seed, error))
    return NULL;
  g_autoptr(PlyMatch) match = ply_match_copy(ply_scenario_end(start));
  const PlyLineup *lineup = ply_arena_lineup(arena, record->row, record->board);
  for (int side = 0; side < record->n_sides; side++) {
    g_autoptr(PlyPlayer) player = ply_player_spawn(lineup->players[side], is_watched, error);
    if (!player)
      return NULL;
    ply_match_set_player(match, ply_game_record_seat(record, side), player);
  }
  return g_steal_pointer(&match);
}

static void annotate(PlyScenario *scenario, const PlyArena *arena, const PlyGameRecord *record) {
  const char *board = arena->results->boards->pdata[record->board];
  g_autofree char *title = g_strdup_printf(_("Arena game %u on %s"), record->index + 1, board);
  scenario->title = ply_text_one_line(title);
  scenario->seat = ply_game_record_seat(record, 0);
  for (int seat = 0; seat < record->n_sides; seat++)
    if (record->sides[ply_game_record_seat(record, seat)].forfeited)
      g_ptr_array_add(
          scenario->notes,
          g_strdup_printf(_("Player %d could not decide here, and forfeited."), seat + 1));
}

/* Reads an index as round, board, row and swap, and returns the round. With the round slowest, a
 * run that is cut short has played every row and board alike. */
static guint locate(const PlyArena *arena, PlyGameRecord *record) {
  guint rest = record->index;
  if (arena->results->swap) {
    record->is_swapped = rest % 2 == 1;
    rest /= 2;
  }
  record->row = rest % arena->results->rows->len;
  rest /= arena->results->rows->len;
  record->board = rest % arena->starts->len;
  return rest / arena->starts->len;
}

PlyGameRecord *ply_arena_play(PlyArena *arena, guint index, PlyScenario **recording,
                              gboolean is_watched, GCancellable *cancellable, GError **error) {
  g_autoptr(PlyGameRecord) record = ply_game_record_new(arena->results->n_sides);
  record->index = index;
  guint round = locate(arena, record);
  g_autoptr(PlyMatch) match = start_match(arena, record, round, is_watched, error);
  if (!match)
    return NULL;
  g_autoptr(PlyScenario) scenario = recording ? ply_scenario_new(match) : NULL;
  ArenaGame game = {.record = record,
                    .match = match,
                    .timeline = scenario ? ply_scenario_main_line(scenario) : NULL,
                    .cancellable = cancellable};
  fingerprint_start(&game);
  play_opening(&game, arena->opening);
  if (scenario && match->state->tick > ply_timeline_first(game.timeline))
    ply_branch_set_bookmark(ply_scenario_branch(scenario, 0), match->state->tick,
                            _("The random opening ends here"));
  while (!ply_state_is_over(match->state) && !record->problem && match->state->tick < PLY_MAX_TICKS)
    if (!play_tick(&game, error))
      return NULL;
  judge(&game);
  finish_bots(&game);
  judge(&game); /* again, in case a bot forfeited as it finished */
  if (scenario) {
    annotate(scenario, arena, record);
    *recording = g_steal_pointer(&scenario);
  }
  return g_steal_pointer(&record);
}
