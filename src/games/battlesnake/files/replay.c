#include "games/battlesnake/files/replay.h"

#include "base/text.h"
#include "games/battlesnake/files/inference.h"
#include "games/battlesnake/spawn.h"

#define HTTP_OK 200
#define DEADLY_DAMAGE 100

typedef struct {
  const PlySavedGame *record;
  PlyBattle *now;
  guint next; /* the turn that it is trying to reach */
  GString *lines, *notice;
  int n_lapses[PLY_MAX_PLAYERS];
} RecordReplay;

static RecordReplay replay_new(const PlySavedGame *record, PlyParams rules) {
  PlyState *first = ply_state_copy(&ply_record_turn(record, 0)->battle->state);
  first->rules = rules;
  return (RecordReplay){record, (PlyBattle *)first, 1, g_string_new(NULL), g_string_new(NULL)};
}

static void replay_clear(RecordReplay *replay) {
  g_free(replay->now);
  g_string_free(replay->lines, TRUE);
  g_string_free(replay->notice, TRUE);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RecordReplay, replay_clear)

/* What is said of a move. */

/* As a bot's recorded answer, so that it shows wherever that decision does. */
static void warn_of_move(RecordReplay *replay, int seat, PlyMove move, const char *sentence) {
  g_autoptr(json_object) output = json_object_new_object();
  ply_json_add_text(ply_json_add_array(output, "warnings"), sentence);
  ply_json_set_text(output, "reply", ply_move_name(move));
  g_string_append_printf(replay->lines, "output %d: %u %s\n", seat + 1, replay->now->state.tick,
                         ply_json_line(output));
}

static char *word_guess(const PlyBattle *now, int seat, const PlyInference *inference) {
  PlyMove move = inference->moves[seat];
  PlyMoveSet others = inference->fitting[seat] & ~PLY_MOVE_BIT(move);
  g_autofree char *name = ply_battle_name(now, seat);
  g_autofree char *alternatives = others != 0 ? ply_moves_phrase(others) : NULL;
  GString *text = g_string_new(NULL);
  ply_append_sentence(text, _("The file lacks the move of %s at turn %u, so “%s” was inferred."),
                      name, now->state.tick, ply_move_phrase(move));
  if (others != 0)
    ply_append_sentence(text,
                        __builtin_popcount(inference->causes[seat]) > 1
                            ? _("It is a guess, and so is the cause: %s would fit too.")
                            : _("It is a guess: %s would fit too."),
                        alternatives);
  return g_string_free(text, FALSE);
}

/* Frames say why an answer was not taken. Elsewhere, only a latency at the timeout shows it. */
static gboolean has_lapsed(const RecordReplay *replay, int seat) {
  if (replay->next == replay->record->turns->len)
    return FALSE;
  const PlyRecordedTurn *next = ply_record_turn(replay->record, replay->next);
  json_object *snake =
      ply_json_item(next->snakes, (gsize)ply_battle_find_again(replay->now, seat, next->battle));
  const char *problem = ply_json_text(ply_api_member(snake, "error"));
  int latency = 0, status = 0;
  ply_api_to_int(ply_api_member(snake, "latency"), &latency);
  ply_api_to_int(ply_api_member(snake, "statusCode"), &status);
  return latency >= replay->record->game.timeout_ms || (status != 0 && status != HTTP_OK) ||
         (problem != NULL && *problem != '\0') ||
         g_strcmp0(ply_json_text(ply_api_member(snake, "latency")), "timeout") == 0;
}

static void write_moves(RecordReplay *replay, const PlyInference *inference) {
  const PlyState *state = &replay->now->state;
  g_autoptr(GString) guesses = g_string_new(NULL);
  for (int seat = 0; seat < state->n_players; seat++) {
    PlyMove move = inference->moves[seat];
    if (!ply_state_is_playing(state, seat))
      continue;
    g_string_append_printf(replay->lines, "moves %d: %c\n", seat + 1, ply_move_letter(move));
    if (inference->fitting[seat] != 0) {
      g_autofree char *guess = word_guess(replay->now, seat, inference);
      warn_of_move(replay, seat, move, guess);
      ply_append_sentence(guesses, "%s", guess);
    } else if (move == ply_api_protocol.web->default_move(state, seat) &&
               has_lapsed(replay, seat)) {
      warn_of_move(replay, seat, move,
                   _("Its answer was late or invalid, so the engine repeated its last move."));
      replay->n_lapses[seat]++;
    }
  }
  if (guesses->len == 0)
    return;
  g_string_append_printf(replay->lines, "bookmark: %u %s\n", state->tick, guesses->str);
  ply_append_sentence(replay->notice, "%s", guesses->str);
}

static void count_lapses(RecordReplay *replay) {
  for (int seat = 0; seat < replay->now->state.n_players; seat++) {
    g_autofree char *name = ply_battle_name(replay->now, seat);
    int count = replay->n_lapses[seat];
    if (count > 0)
      ply_append_sentence(replay->notice,
                          ngettext("On %d turn, %s gave no valid answer in time.",
                                   "On %d turns, %s gave no valid answer in time.", count),
                          count, name);
  }
}

/* Playing. */

/* The last turn always has a draw, so that the seed adds nothing up to there. */
static void write_spawn(RecordReplay *replay) {
  const PlySavedGame *record = replay->record;
  const PlyBattle *recorded = replay->next < record->turns->len
                                  ? ply_record_turn(record, replay->next)->battle
                                  : replay->now;
  PlyDraw draw = ply_spawn_between(replay->now, recorded);
  g_autofree char *text = ply_spawn_syntax.format(draw);
  memmove(replay->now->tiles, recorded->tiles, ply_battle_area(recorded) * sizeof(PlyTile));
  if (strchr(text, ' ') != NULL || ply_battle_lacks_food(replay->now) ||
      replay->next + 1 >= record->turns->len)
    g_string_append_printf(replay->lines, PLY_SPAWN_KEY ": %s\n", text);
}

static gboolean play_turn(RecordReplay *replay, GError **error) {
  PlyInference inference;
  if (!ply_infer_moves(replay->now, replay->record, replay->next, &inference, error))
    return FALSE;
  write_moves(replay, &inference);
  ply_state_advance(&replay->now->state, inference.moves, NULL);
  write_spawn(replay);
  return TRUE;
}

static gboolean check_next(const RecordReplay *replay, GError **error) {
  const PlyState *now = &replay->now->state;
  const PlyState *next = &ply_record_turn(replay->record, replay->next)->battle->state;
  if (next->tick != now->tick + 1)
    return ply_fail(error, _("turn %u comes after turn %u; the file needs every turn, in order"),
                    next->tick, now->tick);
  if (next->width != now->width || next->height != now->height)
    return ply_fail(error, _("the board changes its size at turn %u"), next->tick);
  return !ply_state_is_over(now) ||
         ply_fail(error, _("the game is over at turn %u, but the file goes on"), now->tick);
}

/* Releases 1.1.4 to 1.1.21 of the command line leave out the last position, and a bot is never sent
 * the one in which it died. */
static gboolean play_ending(RecordReplay *replay, GError **error) {
  const PlyState *state = &replay->now->state;
  if (replay->record->result == NULL && replay->record->obituary == NULL)
    return TRUE;
  if (!ply_state_is_over(state) && (state->tick == PLY_MAX_TICKS || !play_turn(replay, NULL)))
    return ply_fail(error, _("the result does not follow from turn %u, which is the last one here"),
                    state->tick);
  int winner = ply_record_find_winner(replay->record, replay->now);
  return winner == PLY_NO_SEAT || ply_battle_is_solo(replay->now) ||
         ply_battle_is_alive(replay->now, winner) ||
         ply_fail(error, _("the result names as the winner a snake that is dead"));
}

static gboolean play_all(RecordReplay *replay, GError **error) {
  for (; replay->next < replay->record->turns->len; replay->next++)
    if (!check_next(replay, error) || !play_turn(replay, error))
      return FALSE;
  return play_ending(replay, error);
}

/* The rules that a file does not state. */

/* From the first snake to cross a hazard and live. */
static int measure_damage(const PlySavedGame *record, int usual) {
  for (guint i = 1; i < record->turns->len; i++) {
    const PlyBattle *before = ply_record_turn(record, i - 1)->battle;
    const PlyBattle *after = ply_record_turn(record, i)->battle;
    for (int seat = 0; seat < after->state.n_players; seat++) {
      int earlier = ply_battle_find_again(after, seat, before), health = after->snakes[seat].health;
      PlyCoord head = ply_battle_head(after, seat);
      if (earlier != PLY_NO_SEAT && ply_battle_is_alive(after, seat) && health < PLY_FULL_HEALTH &&
          ply_battle_is_alive(before, earlier) && ply_battle_contains(before, head.x, head.y) &&
          ply_battle_tile(before, head)->hazards > 0)
        return (before->snakes[earlier].health - 1 - health) /
               ply_battle_tile(before, head)->hazards;
    }
  }
  return usual;
}

static gboolean replays_under(const PlySavedGame *record, PlyParams rules) {
  g_auto(RecordReplay) replay = replay_new(record, rules);
  return play_all(&replay, NULL);
}

/* Maps with walls give them a damage that nobody survives, and that so cannot be measured. */
static PlyParams infer_rules(const PlySavedGame *record) {
  const PlyApiGame *game = &record->game;
  PlyParams rules = game->setup.rules;
  int *ruleset = &rules.values[PLY_BATTLE_RULESET].number;
  int *damage = &rules.values[PLY_BATTLE_HAZARD_DAMAGE].number;
  int damages[] = {game->has_damage ? *damage : measure_damage(record, *damage), DEADLY_DAMAGE};
  for (int i = 0; i < (game->has_damage ? 1 : 2); i++) {
    for (int each = 0; each < (game->has_ruleset ? 1 : PLY_N_RULESETS); each++) {
      *ruleset = game->has_ruleset ? *ruleset : each;
      *damage = damages[i];
      if (replays_under(record, rules))
        return rules;
    }
  }
  return game->setup.rules;
}

static gboolean has_hazards(const PlySavedGame *record) {
  for (guint turn = 0; turn < record->turns->len; turn++) {
    const PlyBattle *battle = ply_record_turn(record, turn)->battle;
    for (int i = 0; i < ply_battle_area(battle); i++)
      if (battle->tiles[i].hazards > 0)
        return TRUE;
  }
  return FALSE;
}

static void settle_rules(PlySavedGame *record) {
  PlyParams *rules = &record->game.setup.rules;
  if (!record->game.has_ruleset || !record->game.has_damage)
    *rules = infer_rules(record);
  g_autofree char *ruleset = ply_params_format_value(rules, PLY_BATTLE_RULESET);
  if (!record->game.has_ruleset)
    ply_api_notice(record->notice, _("The file names no ruleset, so %s was inferred."), ruleset);
  if (record->game.timeout_ms != PLY_API_TIMEOUT_MS)
    ply_api_notice(record->notice,
                   _("Its bots had %d ms for a move. To repeat that, give yours the same timeout."),
                   record->game.timeout_ms);
  if (!record->game.has_damage && has_hazards(record))
    ply_api_notice(record->notice, _("The file gives no hazard damage, so %d was inferred."),
                   rules->values[PLY_BATTLE_HAZARD_DAMAGE].number);
}

static void write_start(const PlySavedGame *record, gboolean has_moves, GString *scenario) {
  const PlyBattle *first = ply_record_turn(record, 0)->battle;
  g_autofree char *rules = ply_params_format(&record->game.setup.rules, TRUE);
  g_string_append_printf(scenario, "game: %s\nrules: %s\ntick: %u\n", first->state.game->name,
                         rules, first->state.tick);
  ply_api_write_position(first, scenario);
  for (int seat = 0; has_moves && seat < first->state.n_players; seat++)
    g_string_append_printf(scenario, "player %d: bot\n", seat + 1);
}

gboolean ply_record_write(PlySavedGame *record, GString *scenario, int *line, GError **error) {
  *line = ply_record_turn(record, 0)->line;
  if (ply_state_is_over(&ply_record_turn(record, 0)->battle->state))
    return ply_fail(error, _("No snake is alive on this board."));
  settle_rules(record);
  g_auto(RecordReplay) replay = replay_new(record, record->game.setup.rules);
  gboolean is_whole = play_all(&replay, error);
  *line = ply_record_turn(record, MIN(replay.next, record->turns->len - 1))->line;
  if (!is_whole && g_strcmp0(record->game.map, "solo_maze") == 0)
    g_prefix_error(error, "%s ", _("The map solo_maze moves its snake, which cannot be replayed:"));
  if (!is_whole)
    return FALSE;
  count_lapses(&replay);
  if (replay.notice->len > 0)
    ply_append_sentence(record->notice, "%s", replay.notice->str);
  write_start(record, replay.lines->len > 0, scenario);
  g_string_append(scenario, replay.lines->str);
  return TRUE;
}
