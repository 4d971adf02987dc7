#include "unit/document/document.h"

#include "document/check.h"
#include "model/catalog.h"

static PlyScenario *reopen(const PlyScenario *scenario) {
  g_autofree char *text = write_scenario(scenario);
  return ply_test_scenario(text);
}

static void assert_same_turns(const PlyTimeline *a, const PlyTimeline *b, const PlyMatch *at) {
  for (int seat = 0; seat < at->state->n_players; seat++) {
    PlyTurn ours = {0};
    PlyTurn theirs = {0};
    g_assert_cmpint(ply_timeline_get_turn(a, at, seat, &ours), ==,
                    ply_timeline_get_turn(b, at, seat, &theirs));
    g_assert_cmpint(ours.move, ==, theirs.move);
    g_assert_cmpuint(ours.effort, ==, theirs.effort);
    g_assert_true(ours.output ? g_bytes_equal(ours.output, theirs.output) : !theirs.output);
  }
}

static void assert_same_future(const PlyMatch *a, const PlyMatch *b) {
  g_autoptr(PlyMatch) ours = ply_match_copy(a);
  g_autoptr(PlyMatch) theirs = ply_match_copy(b);
  ply_test_play(ours, 40);
  ply_test_play(theirs, 40);
  assert_same_match(ours, theirs);
}

static void assert_same_timeline(const PlyTimeline *a, const PlyTimeline *b) {
  g_assert_cmpuint(ply_timeline_last(a), ==, ply_timeline_last(b));
  g_autoptr(PlyMatch) ours = ply_timeline_seek(a, 0);
  g_autoptr(PlyMatch) theirs = ply_timeline_seek(b, 0);
  do {
    assert_same_match(ours, theirs);
    assert_same_turns(a, b, ours);
  } while (ply_timeline_replay(a, ours) && ply_timeline_replay(b, theirs));
  assert_same_future(ply_timeline_end(a), ply_timeline_end(b));
}

static void grow(PlyTimeline *timeline, int actions, PlyRng *rng) {
  g_autoptr(PlyMatch) plain = ply_match_copy(ply_timeline_end(timeline));
  for (int i = 0; i < actions; i++) {
    g_auto(PlyTick) tick = {0};
    do_something(timeline, plain, rng, &tick);
  }
}

static void grow_branches(PlyScenario *scenario, PlyRng *rng) {
  grow(ply_scenario_main_line(scenario), 150, rng);
  for (int i = 1; i < 7; i++) {
    guint parent = ply_rng_below(rng, i);
    PlyTimeline *past = ply_scenario_branch(scenario, parent)->timeline;
    guint32 tick = ply_rng_below(rng, (int)ply_timeline_last(past) + 20);
    grow(ply_scenario_fork(scenario, parent, tick, "What if", NULL)->timeline, 80, rng);
    grow(past, 20, rng);
  }
  ply_scenario_remove_branch(scenario, 1 + ply_rng_below(rng, 3));
}

static void test_branches_reopen(void) {
  for (guint64 seed = 0; seed < 4; seed++) {
    for (const char *const *game = long_games; *game; game++) {
      g_autoptr(PlyScenario) scenario = ply_test_scenario(*game);
      grow_branches(scenario, &(PlyRng){seed});
      g_autoptr(PlyScenario) copy = ply_scenario_copy(scenario);
      g_autoptr(PlyScenario) reopened = reopen(copy);
      g_assert_cmpuint(reopened->branches->len, ==, scenario->branches->len);
      for (guint i = 0; i < scenario->branches->len; i++)
        assert_same_timeline(ply_scenario_branch(scenario, i)->timeline,
                             ply_scenario_branch(reopened, i)->timeline);
    }
  }
}

static void test_positions_continue(void) {
  for (const char *const *game = long_games; *game; game++) {
    g_autoptr(PlyScenario) scenario = ply_test_scenario(*game);
    PlyTimeline *timeline = ply_scenario_main_line(scenario);
    grow(timeline, 200, &(PlyRng){5});
    for (guint32 tick = 0; tick < ply_timeline_last(timeline) + 13; tick += 13) {
      g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, tick);
      g_autoptr(PlyScenario) position = ply_scenario_new(match);
      g_autoptr(PlyScenario) reopened = reopen(position);
      assert_same_future(match, ply_timeline_end(ply_scenario_main_line(reopened)));
    }
  }
}

static void test_recording_needs_no_generator(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: snake\nrules: start=random\nseed: 4");
  PlyTimeline *timeline = ply_scenario_main_line(scenario);
  for (int i = 0; i < 60; i++)
    g_assert_true(ply_timeline_play(timeline, NULL, NULL));
  g_autoptr(GString) text = g_string_new(NULL);
  g_autofree char *written = write_scenario(scenario);
  g_assert_cmpuint(g_string_replace(g_string_append(text, written), "seed: 4", "seed: 5", 0), ==,
                   1);
  g_autoptr(PlyMatch) end = ply_test_match(text->str);
  g_assert_cmpint(end->state->players[0].score, >, 2);
  end->chance.seed = 4;
  assert_same_match(end, ply_timeline_end(timeline));
}

static void test_reseeding(void) {
  g_autoptr(PlyScenario) typed = ply_test_scenario("game: tron\nplayer 2: random");
  g_autoptr(PlyScenario) unplayed = reopen(typed);
  g_autoptr(PlyMatch) other = ply_test_match("game: tron\nplayer 2: random\nseed: 8");
  g_assert_true(ply_scenario_reseed(unplayed, 8, NULL));
  assert_same_match(ply_timeline_end(ply_scenario_main_line(unplayed)), other);

  g_assert_true(ply_timeline_play(ply_scenario_main_line(unplayed), NULL, NULL));
  g_assert_true(ply_scenario_reseed(unplayed, 9, NULL));
  g_autoptr(PlyScenario) played = reopen(unplayed);
  g_autoptr(PlyMatch) start = ply_timeline_seek(ply_scenario_main_line(played), 0);
  assert_same_match(start, other);
  g_assert_cmpuint(ply_timeline_end(ply_scenario_main_line(played))->chance.seed, ==, 9);
}

static void test_free_text(void) {
  const char *const texts[] = {"Two\nlines\r\n", "// not a comment", "seed: 3",   " padded\u00A0",
                               "C:\\new\\u0041", "$'quoted'",        "\"Hello\"", "\t\\n\u2028'",
                               "(off) death",    "MiXed  Case",      "$'"};
  for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
    g_autoptr(PlyScenario) scenario = ply_test_scenario("game: tron");
    scenario->title = g_strdup(texts[i]);
    g_ptr_array_add(scenario->notes, g_strdup(""));
    g_ptr_array_add(scenario->notes, g_strdup(texts[i]));
    ply_scenario_add_breakpoint(scenario, texts[i], TRUE);
    ply_branch_set_bookmark(ply_scenario_fork(scenario, 0, 0, texts[i], NULL), 0, texts[i]);

    g_autoptr(PlyScenario) reopened = reopen(scenario);
    const PlyBreakpoint *breakpoint = &g_array_index(reopened->breakpoints, PlyBreakpoint, 0);
    g_assert_cmpstr(reopened->title, ==, texts[i]);
    g_assert_cmpstr(reopened->notes->pdata[1], ==, texts[i]);
    g_assert_cmpstr(breakpoint->condition, ==, texts[i]);
    g_assert_true(breakpoint->enabled);
    g_assert_cmpstr(ply_scenario_branch(reopened, 1)->name, ==, texts[i]);
    g_assert_cmpstr(ply_branch_find_bookmark(ply_scenario_branch(reopened, 1), 0)->note, ==,
                    texts[i]);
  }
}

static void assert_written(const PlyScenario *scenario, const char *pattern) {
  g_autofree char *text = write_scenario(scenario);
  if (!g_pattern_match_simple(pattern, text))
    g_error("This does not match “%s”:\n%s", pattern, text);
}

static void test_comments(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("// First\n"
                                                      "game: snake\n"
                                                      "expect: survive 1\n"
                                                      "// Second\n"
                                                      "// Third\n"
                                                      "expect: move right\n"
                                                      "// Small\n"
                                                      "size: 5x5\n"
                                                      "// Needless\n"
                                                      "players: 1\n"
                                                      "// Last");
  assert_written(scenario, "plyglass 1\n// First\ngame: snake\n*// Small\nsize: 5x5\n"
                           "expect 1: survive 1\n// Second\n// Third\nexpect 1: move right\n"
                           "// Needless\n// Last\n");
  ply_scenario_retire_expectations(scenario);
  g_assert_true(ply_timeline_play(ply_scenario_main_line(scenario), NULL, NULL));
  assert_written(scenario,
                 "*// Small\nboard:\n*moves 1: R\n// Needless\n// Last\n"
                 "// expect 1: survive 1\n// Second\n// Third\n// expect 1: move right\n");
}

static void test_bookmarks(void) {
  g_autoptr(PlyScenario) scenario =
      ply_test_scenario("game: snake\nmoves: 4R\nbookmark: 3 c\nbookmark: 1 a\nbookmark: 4");
  PlyBranch *branch = ply_scenario_branch(scenario, 0);
  ply_branch_set_bookmark(branch, 2, "b");
  ply_branch_set_bookmark(branch, 3, "d");
  ply_branch_set_bookmark(branch, 1, NULL);
  ply_branch_set_bookmark(branch, 0, NULL);
  assert_written(scenario, "*moves 1: 4R\nbookmark: 2 b\nbookmark: 3 d\nbookmark: 4\n");
}

static void test_stale_expectation(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: tron");
  const PlyGoal *miss = &ply_catalog_find_game("pong", NULL)->goals[1];
  PlyExpectation expectations[] = {{PLY_EXPECT_WIN, .seat = 2}, {PLY_EXPECT_GOAL, .goal = miss}};
  g_array_append_vals(scenario->expectations, expectations, G_N_ELEMENTS(expectations));
  assert_written(scenario, "*\n// expect 3: win\n// expect 1: miss\n");
}

static void test_parent_played_again(void) {
  g_autoptr(PlyScenario) scenario =
      ply_test_scenario("game: snake\nmoves: DD\nbranch: b\nfrom: 2\nmoves: R");
  g_autoptr(PlyScenario) other = ply_test_scenario("game: snake\nmoves: DR");
  PlyBranch *main_line = ply_scenario_branch(scenario, 0);
  ply_timeline_free(main_line->timeline);
  main_line->timeline = ply_timeline_copy(ply_scenario_main_line(other));
  assert_written(scenario, "*moves 1: DR\n\nbranch: b\nfrom: 0\nmoves 1: 2DR\n");
}

static void test_lines_are_short(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario(long_games[2]);
  grow(ply_scenario_main_line(scenario), 1000, &(PlyRng){1});
  g_autofree char *text = write_scenario(scenario);
  g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
  for (char **line = lines; *line; line++)
    if (!g_str_has_prefix(*line, "rules"))
      g_assert_cmpuint(strlen(*line), <=, 80);
}

static void test_output_is_trimmed(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: pong");
  g_autoptr(GBytes) output = g_bytes_new_take(g_strnfill(1 << 20, 'x'), 1 << 20);
  for (int i = 0; i < PLY_MAX_FILE_MIB + 2; i++) {
    PlyTick tick = {{{PLY_STAY, .output = output}, {PLY_STAY}}};
    ply_timeline_append(ply_scenario_main_line(scenario), &tick);
  }
  gboolean trimmed = FALSE;
  g_autofree char *text = ply_scenario_write(scenario, &trimmed, NULL);
  g_assert_true(trimmed);
  g_autoptr(PlyScenario) reopened = ply_test_scenario(text);
  g_assert_cmpuint(reopened->notes->len, ==, 1);
  for (guint32 tick = 0; tick < PLY_MAX_FILE_MIB + 2; tick++) {
    g_autoptr(PlyMatch) at = ply_timeline_seek(ply_scenario_main_line(reopened), tick);
    PlyTurn turn;
    g_assert_true(ply_timeline_get_turn(ply_scenario_main_line(reopened), at, 0, &turn));
    g_assert_cmpint(turn.output != NULL, ==, tick >= 3);
  }
}

static void test_too_many_lines(void) {
  g_autoptr(PlyScenario) scenario = ply_test_scenario("game: pong");
  for (int i = 0; i < PLY_MAX_FILE_LINES; i++)
    g_ptr_array_add(scenario->notes, g_strdup(""));
  g_autoptr(GError) error = NULL;
  g_assert_null(ply_scenario_write(scenario, NULL, &error));
  g_assert_error(error, PLY_ERROR, PLY_ERROR_LIMIT);
}

static void test_format_1(void) {
  g_autofree char *folder =
      g_build_filename(g_getenv("PLYGLASS_SOURCE_DIR"), "tests", "scenarios", NULL);
  g_autoptr(GPtrArray) paths = ply_scenario_find_files(folder, NULL);
  int count = 0;
  for (guint i = 0; i < paths->len; i++) {
    if (!strstr(paths->pdata[i], "format-1-"))
      continue;
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(paths->pdata[i], &text, NULL, NULL));
    g_autoptr(PlyScenario) scenario = ply_test_scenario(text);
    g_autofree char *written = write_scenario(scenario);
    g_assert_cmpstr(written, ==, text);
    g_autoptr(PlyCheckResult) report = ply_check_scenario(scenario, NULL, NULL);
    g_assert_true(ply_check_result_passed(report));
    count++;
  }
  g_assert_cmpint(count, ==, 4);
}

static void test_manual(void) {
  g_autofree char *path =
      g_build_filename(g_getenv("PLYGLASS_SOURCE_DIR"), "docs", "scenarios.md", NULL);
  g_autofree char *manual = NULL;
  g_assert_true(g_file_get_contents(path, &manual, NULL, NULL));
  g_auto(GStrv) parts = g_strsplit(manual, "```", -1);
  int count = 0;
  for (guint i = 1; i < g_strv_length(parts); i += 2) {
    if (!strstr(parts[i], "game:"))
      continue;
    g_autoptr(PlyScenario) scenario = ply_test_scenario(parts[i]);
    g_autoptr(PlyCheckResult) report = ply_check_scenario(scenario, NULL, NULL);
    for (guint j = 0; j < scenario->expectations->len; j++) {
      const PlyVerdict *verdict = &g_array_index(report->verdicts, PlyVerdict, j);
      g_assert_true(verdict->passed || verdict->expectation.kind == PLY_EXPECT_BEHAVIOUR);
    }
    count++;
  }
  g_assert_cmpint(count, >, 0);
}

void add_writing_tests(void) {
  g_test_add_func("/writing/manual", test_manual);
  g_test_add_func("/writing/stale-expectation", test_stale_expectation);
  g_test_add_func("/writing/parent-played-again", test_parent_played_again);
  g_test_add_func("/writing/branches-reopen", test_branches_reopen);
  g_test_add_func("/writing/positions-continue", test_positions_continue);
  g_test_add_func("/writing/recording-needs-no-generator", test_recording_needs_no_generator);
  g_test_add_func("/writing/reseeding", test_reseeding);
  g_test_add_func("/writing/free-text", test_free_text);
  g_test_add_func("/writing/comments", test_comments);
  g_test_add_func("/writing/bookmarks", test_bookmarks);
  g_test_add_func("/writing/lines-are-short", test_lines_are_short);
  g_test_add_func("/writing/format-1", test_format_1);
  g_test_add_func("/writing/output-is-trimmed", test_output_is_trimmed);
  g_test_add_func("/writing/too-many-lines", test_too_many_lines);
}
