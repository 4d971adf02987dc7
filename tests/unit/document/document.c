#include "unit/document/document.h"

#include "bots/bot.h"

const char *const long_games[] = {
    "game: snake\nsize: 7x7\nplayer: lookahead depth=4\ntick: 5",
    "game: tron\nsize: 16x16\nplayers: 3",
    "game: pong\nrules: points=50 ball-speed=9",
    NULL,
};

void assert_same_match(const PlyMatch *a, const PlyMatch *b) {
  g_autoptr(GString) first = g_string_new(NULL);
  g_autoptr(GString) second = g_string_new(NULL);
  ply_state_write(a->state, first);
  ply_state_write(b->state, second);
  g_assert_cmpstr(first->str, ==, second->str);
  g_assert_true(ply_params_equal(&a->state->rules, &b->state->rules));
  g_assert_cmpuint(a->chance.seed, ==, b->chance.seed);
  g_assert_cmpmem(a->memory, sizeof a->memory, b->memory, sizeof b->memory);
  for (int seat = 0; seat < a->state->n_players; seat++)
    g_assert_true(ply_player_equal(a->players[seat], b->players[seat]));
}

char *write_scenario(const PlyScenario *scenario) {
  g_autoptr(GError) error = NULL;
  char *text = ply_scenario_write(scenario, NULL, &error);
  g_assert_no_error(error);
  return text;
}

static void change_player(PlyTimeline *timeline, PlyMatch *plain, PlyRng *rng) {
  const PlyGame *game = plain->state->game;
  int seat = ply_rng_below(rng, plain->state->n_players);
  const char *other = g_str_equal(game->name, "snake") && ply_rng_below(rng, 2)
                          ? "lookahead depth=3 ties=first"
                          : "random";
  g_autoptr(PlyPlayer) player = ply_rng_below(rng, 2) ? ply_player_parse(game, other, NULL)
                                                      : ply_player_new_default(game, seat);
  ply_timeline_set_player(timeline, seat, player);
  ply_match_set_player(plain, seat, player);
}

static void change_chance(PlyTimeline *timeline, PlyMatch *plain, PlyRng *rng) {
  if (ply_rng_below(rng, 2) || !plain->state->game->draws_key) {
    plain->chance.seed = ply_rng_next(rng);
    ply_timeline_set_seed(timeline, plain->chance.seed);
    return;
  }
  PlyDraw draws[] = {{ply_rng_below(rng, 7), 1}, {2, 0}};
  g_autoptr(GBytes) coming = g_bytes_new(draws, ply_rng_below(rng, 3) * sizeof *draws);
  ply_timeline_set_coming(timeline, coming);
  ply_match_set_coming(plain, coming);
}

static void embellish(PlyTurn *turn, PlyMoveSet safe, PlyRng *rng) {
  PlyMove forced = ply_rng_below(rng, PLY_N_MOVES);
  if (ply_moves_have(safe, forced))
    turn->move = forced;
  turn->effort = ply_rng_below(rng, 3);
  turn->memory.slots[ply_rng_below(rng, PLY_MEMORY_SLOTS)] = (gint32)ply_rng_next(rng);
  const char *const outputs[] = {"{\"move\":\"up\"}", "", " odd\t: // \\n "};
  const char *output = outputs[ply_rng_below(rng, G_N_ELEMENTS(outputs))];
  turn->output = g_bytes_new_static(output, strlen(output));
}

gboolean do_something(PlyTimeline *timeline, PlyMatch *plain, PlyRng *rng, PlyTick *tick) {
  int roll = ply_rng_below(rng, 150);
  if (roll < 2)
    change_player(timeline, plain, rng);
  else if (roll < 4)
    change_chance(timeline, plain, rng);
  if (roll < 4 || ply_state_is_over(plain->state))
    return FALSE;
  g_assert_true(ply_match_decide_all(plain, 0, NULL, tick, NULL));
  for (int seat = 0; seat < plain->state->n_players; seat++)
    if (ply_state_is_playing(plain->state, seat) && ply_rng_below(rng, 8) == 0)
      embellish(&tick->turns[seat], ply_state_safe_moves(plain->state, seat), rng);
  ply_timeline_append(timeline, tick);
  ply_match_apply(plain, tick);
  return TRUE;
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  ply_bots_register();
  add_timeline_tests();
  add_pasting_tests();
  add_reading_tests();
  add_writing_tests();
  add_file_tests();
  add_check_tests();
  add_condition_tests();
  return g_test_run();
}
