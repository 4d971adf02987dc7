#include "unit/document/document.h"

/* A timeline beside the plain way to keep one: every match, and every tick played from it. */
typedef struct {
  PlyTimeline *timeline;
  GPtrArray *matches;
  GArray *ticks;
} Line;

static Line line_new(PlyTimeline *timeline) {
  Line line = {timeline, g_ptr_array_new_with_free_func((GDestroyNotify)ply_match_free),
               g_array_new(FALSE, FALSE, sizeof(PlyTick))};
  g_array_set_clear_func(line.ticks, (GDestroyNotify)ply_tick_clear);
  return line;
}

static void line_clear(Line *line) {
  ply_timeline_free(line->timeline);
  g_ptr_array_unref(line->matches);
  g_array_unref(line->ticks);
}

static void grow(Line *line, int actions, PlyRng *rng) {
  for (int i = 0; i < actions; i++) {
    PlyMatch **end = (PlyMatch **)&line->matches->pdata[line->matches->len - 1];
    PlyMatch *plain = ply_match_copy(*end);
    PlyTick tick = {0};
    if (do_something(line->timeline, plain, rng, &tick)) {
      g_array_append_val(line->ticks, tick);
      g_ptr_array_add(line->matches, plain);
    } else {
      ply_match_free(*end);
      *end = plain;
    }
  }
}

static Line fork_line(const Line *line, guint length) {
  Line fork =
      line_new(ply_timeline_fork(line->timeline, ply_timeline_first(line->timeline) + length));
  for (guint i = 0; i <= length; i++)
    g_ptr_array_add(fork.matches, ply_match_copy(line->matches->pdata[i]));
  for (guint i = 0; i < length; i++) {
    PlyTick tick = g_array_index(line->ticks, PlyTick, i);
    for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
      if (tick.turns[seat].output)
        g_bytes_ref(tick.turns[seat].output);
    g_array_append_val(fork.ticks, tick);
  }
  g_autoptr(GBytes) coming = ply_chance_coming(&ply_timeline_end(fork.timeline)->chance);
  ply_match_set_coming(fork.matches->pdata[length], coming);
  return fork;
}

static void assert_turns(const Line *line, const PlyMatch *at, guint index) {
  for (int seat = 0; seat < at->state->n_players; seat++) {
    PlyTurn turn;
    gboolean has_turn = index < line->ticks->len && ply_state_is_playing(at->state, seat);
    g_assert_cmpint(ply_timeline_get_turn(line->timeline, at, seat, &turn), ==, has_turn);
    if (!has_turn)
      continue;
    const PlyTurn *played = &g_array_index(line->ticks, PlyTick, index).turns[seat];
    g_assert_cmpint(turn.move, ==, played->move);
    g_assert_cmpuint(turn.effort, ==, played->effort);
    g_assert_cmpmem(&turn.memory, sizeof turn.memory, &played->memory, sizeof played->memory);
    g_assert_true(turn.output == played->output);
  }
}

static void assert_line(const Line *line) {
  guint32 first = ply_timeline_first(line->timeline);
  g_assert_cmpuint(ply_timeline_last(line->timeline), ==, first + line->ticks->len);
  g_autoptr(PlyMatch) walker = ply_timeline_seek(line->timeline, 0);
  for (guint i = 0; i < line->matches->len; i++) {
    g_autoptr(PlyMatch) sought = ply_timeline_seek(line->timeline, first + i);
    assert_same_match(sought, line->matches->pdata[i]);
    assert_same_match(walker, sought);
    assert_turns(line, sought, i);
    g_assert_cmpint(ply_timeline_replay(line->timeline, walker), ==, i < line->ticks->len);
  }
}

static void test_seek_equals_stepping(void) {
  PlyRng rng = {1};
  for (const char *const *game = long_games; *game; game++) {
    g_autoptr(PlyMatch) start = ply_test_match(*game);
    Line lines[6] = {line_new(ply_timeline_new(start))};
    g_ptr_array_add(lines[0].matches, ply_match_copy(start));
    grow(&lines[0], 300, &rng);
    for (int i = 1; i < (int)G_N_ELEMENTS(lines); i++) {
      Line *parent = &lines[ply_rng_below(&rng, i)];
      int length = (int)parent->ticks->len;
      lines[i] = fork_line(parent, i % 2 ? length : ply_rng_below(&rng, length + 1));
      grow(parent, 30, &rng);
      grow(&lines[i], 140, &rng);
    }
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
      assert_line(&lines[i]);
      line_clear(&lines[i]);
    }
  }
}

static void assert_coming(const PlyMatch *match, const char *expected) {
  g_autoptr(GBytes) coming = ply_chance_coming(&match->chance);
  g_autofree char *text = ply_draws_format(NULL, coming);
  g_assert_cmpstr(text, ==, expected);
}

static void test_fork_keeps_later_draws(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: snake\n"
                                                      "board:\n"
                                                      "> 1 * . .\n"
                                                      ". . . . .\n"
                                                      "apples: 3,0 4,0 0,1\n"
                                                      "moves: RR");
  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  const char *const expected[] = {"3,0 4,0 0,1", "4,0 0,1", "0,1"};
  for (guint tick = 0; tick < G_N_ELEMENTS(expected); tick++) {
    g_autoptr(PlyTimeline) fork = ply_timeline_fork(timeline, tick);
    assert_coming(ply_timeline_end(fork), expected[tick]);
  }
}

static void test_logs_the_draw_made(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: snake\n"
                                                      "board:\n"
                                                      "> 1 * .\n"
                                                      "apples: 1,0 0,0\n"
                                                      "moves: R");
  g_autoptr(PlyMatch) start = ply_timeline_seek(ply_scenario_main_line(scenario), 0);
  assert_coming(start, "3,0 0,0");
}

static void test_replay_from_an_older_seek(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: snake\nsize: 8x8");
  PlyTimeline *timeline = ply_scenario_main_line(scenario);
  g_autoptr(PlyMatch) at = ply_timeline_seek(timeline, 0);
  g_autoptr(GBytes) draws = ply_draws_parse(at->state, "7,7", NULL);
  ply_timeline_set_coming(timeline, draws);
  ply_timeline_set_seed(timeline, 99);
  for (int i = 0; i < 3; i++)
    g_assert_true(ply_timeline_play(timeline, NULL, NULL));
  while (ply_timeline_replay(timeline, at))
    ;
  assert_same_match(at, ply_timeline_end(timeline));
}

static void test_castings(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: snake\nmoves: RR\nmemories: 2=7");
  PlyTimeline *timeline = ply_scenario_main_line(scenario);
  const struct {
    const char *player;
    guint seatings;
    int memory;
  } changes[] = {{"lookahead depth=3", 2, 7}, {"random", 2, 0}, {"lookahead", 1, 0}};
  for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
    g_autoptr(PlyPlayer) player =
        ply_player_parse(ply_scenario_game(scenario), changes[i].player, NULL);
    ply_timeline_set_player(timeline, 0, player);
    g_assert_cmpuint(ply_timeline_seatings(timeline)->len, ==, changes[i].seatings);
    g_assert_cmpint(ply_timeline_end(timeline)->memory[0].slots[0], ==, changes[i].memory);
  }
}

static void test_limits_of_play(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: pong\ntick: 9999999");
  g_autoptr(GError) error = NULL;
  g_assert_true(ply_timeline_play(ply_scenario_main_line(scenario), NULL, NULL));
  g_assert_false(ply_timeline_play(ply_scenario_main_line(scenario), NULL, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_LIMIT);
}

static void test_explanation_at(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: tron\n"
                                                      "board:\n"
                                                      "> 1 . .\n"
                                                      ". . . .\n"
                                                      "moves: D");
  g_autoptr(PlyExplanation) explanation =
      ply_explanation_new_at(ply_scenario_main_line(scenario), 0, 0, NULL, NULL);
  g_assert_cmpint(explanation->played, ==, PLY_DOWN);
  g_assert_cmpint(explanation->decision.turn.move, ==, PLY_RIGHT);
}

static gboolean has_output(const PlyTimeline *timeline, guint32 tick) {
  g_autoptr(PlyMatch) at = ply_timeline_seek(timeline, tick);
  PlyTurn turn;
  g_assert_true(ply_timeline_get_turn(timeline, at, 0, &turn));
  g_assert_cmpint(turn.move, ==, tick % 2 ? PLY_UP : PLY_DOWN);
  return turn.output != NULL;
}

static void test_only_the_newest_output_is_kept(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: pong");
  PlyTimeline *timeline = ply_scenario_main_line(scenario);
  g_autoptr(GBytes) mebibyte = g_bytes_new_take(g_malloc0(1 << 20), 1 << 20);
  g_autoptr(PlyTimeline) early = NULL;
  for (int tick = 0; tick < 200; tick++) {
    if (tick == 60)
      early = ply_timeline_fork(timeline, 60);
    ply_timeline_append(timeline,
                        &(PlyTick){{{.move = tick % 2 ? PLY_UP : PLY_DOWN, .output = mebibyte},
                                    {.move = PLY_STAY}}});
  }
  for (guint32 tick = 0; tick < 200; tick++)
    g_assert_cmpint(has_output(timeline, tick), ==, tick >= 200 - PLY_MAX_FILE_MIB);
  g_assert_true(ply_timeline_is_trimmed(timeline));
  g_assert_true(!ply_timeline_is_trimmed(early) && has_output(early, 0));
}

static void test_failures(void) {
  g_autofree char *path = g_build_filename(g_getenv("PLYGLASS_SOURCE_DIR"), "tests", "scenarios",
                                           "format-2-failures.scenario", NULL);
  g_autofree char *text = NULL;
  g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
  g_autoptr(PlyScenario) scenario = ply_test_scenario(text);
  g_autofree char *written = write_scenario(scenario);
  g_assert_cmpstr(written, ==, text);

  const PlyTimeline *timeline = ply_scenario_main_line(scenario);
  const PlyFailure *passed = ply_timeline_find_failure(timeline, 1, 0);
  g_assert_cmpstr(passed->message, ==, "The bot crashed.\nKeyError: 'up'");
  g_assert_false(passed->stands);
  g_assert_true(ply_timeline_find_failure(timeline, 3, PLY_NO_SEAT)->stands);
  g_assert_null(ply_timeline_find_failure(timeline, 2, PLY_NO_SEAT));
  g_autoptr(PlyTimeline) fork = ply_timeline_fork(timeline, 2);
  g_assert_cmpuint(ply_timeline_failures(fork)->len, ==, 1);
  ply_test_refused("game: snake\nmoves 1: 2R\nfailure 1: 3 Late.", "test:3: *from 0 to 2*");
}

void add_timeline_tests(void) {
  g_test_add_func("/timeline/newest-output", test_only_the_newest_output_is_kept);
  g_test_add_func("/timeline/failures", test_failures);
  g_test_add_func("/timeline/seek-equals-stepping", test_seek_equals_stepping);
  g_test_add_func("/timeline/fork-keeps-later-draws", test_fork_keeps_later_draws);
  g_test_add_func("/timeline/logs-the-draw-made", test_logs_the_draw_made);
  g_test_add_func("/timeline/replay-from-an-older-seek", test_replay_from_an_older_seek);
  g_test_add_func("/timeline/castings", test_castings);
  g_test_add_func("/timeline/limits-of-play", test_limits_of_play);
  g_test_add_func("/timeline/explanation-at", test_explanation_at);
}
