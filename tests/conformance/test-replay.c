#include "suite.h"

/* From the first tick of `tail`, which ends where `whole` does. */
static void assert_same_play(const PlyTimeline *whole, const PlyTimeline *tail) {
  g_autoptr(PlyMatch) a = ply_timeline_seek(whole, ply_timeline_first(tail));
  g_autoptr(PlyMatch) b = ply_timeline_seek(tail, ply_timeline_first(tail));

  assert_same_position(a, b);
  while (ply_timeline_replay(whole, a)) {
    g_assert_true(ply_timeline_replay(tail, b));
    assert_same_position(a, b);
  }
  g_assert_false(ply_timeline_replay(tail, b));
  assert_same_position(a, ply_timeline_end(whole));
}

static PlyTimeline *play_sample(const Subject *subject, int sample) {
  g_autoptr(PlyMatch) start = sample_match(subject, sample, FALSE);

  return play_out(start);
}

void test_replays_from_seed(gconstpointer data) {
  guint32 ticks = 0;

  for (int sample = 0; sample < N_SAMPLES; sample++) {
    g_autoptr(PlyTimeline) first = play_sample(data, sample);
    g_autoptr(PlyTimeline) second = play_sample(data, sample);

    assert_same_play(first, second);
    ticks += ply_timeline_last(first);
  }
  /* An agent that refused every sample would pass the whole suite untested. */
  g_assert_cmpuint(ticks, >, 0);
}

void test_saved_position_continues(gconstpointer data) {
  for (int sample = 0; sample < N_SAMPLES; sample++) {
    g_autoptr(PlyTimeline) whole = play_sample(data, sample);

    for (guint32 third = 1; third <= 3; third++) {
      g_autoptr(PlyMatch) saved = ply_timeline_seek(whole, ply_timeline_last(whole) * third / 3);
      g_autoptr(PlyMatch) reopened = save_and_reopen(saved);
      g_autoptr(PlyTimeline) tail = play_out(reopened);

      assert_same_play(whole, tail);
    }
  }
}

void test_recording_reopens(gconstpointer data) {
  for (int sample = 0; sample < N_SAMPLES; sample++) {
    g_autoptr(PlyMatch) start = sample_match(data, sample, FALSE);
    g_autoptr(PlyScenario) scenario = ply_scenario_new(start);
    PlyBranch *main_line = ply_scenario_branch(scenario, 0);

    ply_timeline_free(main_line->timeline);
    main_line->timeline = play_out(start);
    /* Under another seed, only the draws that the file holds can give the same game. */
    ply_timeline_set_seed(main_line->timeline, 1000);

    g_autoptr(PlyScenario) reopened = reopen_scenario(scenario);
    assert_same_play(main_line->timeline, ply_scenario_main_line(reopened));
  }
}
