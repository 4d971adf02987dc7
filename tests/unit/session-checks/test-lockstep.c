/* Two games, stepped together. */
#include "suite.h"

#include "session/compare/lockstep.h"

static PlyMatchPair *new_pair(PlySession *session, const char *left, const char *right) {
  g_autoptr(PlyPlayer) first = ply_player_parse(ply_session_get_game(session), left, NULL);
  g_autoptr(PlyPlayer) second = ply_player_parse(ply_session_get_game(session), right, NULL);
  return ply_match_pair_new(ply_session_get_match(session), 0, (PlyPlayer *[]){first, second});
}

static void assert_told(PlyLockstep *lockstep, const char *pattern) {
  settle(lockstep->sessions[0]);
  g_autofree char *told = ply_lockstep_tell(lockstep);
  ply_test_assert_matches(told, pattern);
}

static void test_the_games_diverge(PlySession *session) {
  g_autoptr(PlyLockstep) lockstep =
      ply_lockstep_new(session, new_pair(session, "script moves=RRUUU", "flood-fill"));
  assert_told(lockstep, "First disagreement at tick 2: up against down.");
  ply_lockstep_seek(lockstep, G_MAXUINT32);
  g_assert_true(ply_lockstep_is_at_end(lockstep));
  /* Going up, the third move on is into the edge. The other outlasts its opponent's 8 moves. */
  g_assert_cmpuint(ply_session_get_tick(lockstep->sessions[0]), ==, 5);
  g_assert_cmpuint(ply_session_get_tick(lockstep->sessions[1]), ==, 8);

  ply_lockstep_restart(lockstep, new_pair(session, "flood-fill", "flood-fill"));
  g_assert_cmpuint(lockstep->tick, ==, 0);
  assert_told(lockstep, "They play the same moves to the end, at tick 8.");
}

static void test_stopping_plays_no_further(PlySession *session) {
  g_autoptr(PlyLockstep) lockstep =
      ply_lockstep_new(session, new_pair(session, "flood-fill", "flood-fill"));
  ply_lockstep_stop(lockstep);
  ply_lockstep_seek(lockstep, 1);
  assert_told(lockstep, "They play the same moves at least to tick 0.");
}

static guint count_steps(PlySession *session) {
  return ply_trace_count_steps(ply_session_get_explanation(session)->trace);
}

static void assert_step(PlySession *session, guint step) {
  g_assert_cmpuint(ply_session_get_step(session), ==,
                   step < count_steps(session) ? step : PLY_STEP_END);
}

static void test_the_quicker_waits_both_ways(PlySession *session) {
  g_autoptr(PlyLockstep) lockstep = ply_lockstep_new(session, new_pair(session, "bfs", "a-star"));
  settle(session);
  guint longest = count_steps(lockstep->sessions[0]);
  g_assert_cmpuint(count_steps(lockstep->sessions[1]) + 1, <, longest);
  for (guint step = 0; step <= longest; step++) {
    ply_lockstep_stride(lockstep, PLY_STRIDE_STEP, TRUE);
    settle(session);
    assert_step(lockstep->sessions[0], step);
    assert_step(lockstep->sessions[1], step);
  }
  g_assert_false(ply_lockstep_is_inside(lockstep));
  for (guint step = longest; step-- > 0;) {
    ply_lockstep_stride(lockstep, PLY_STRIDE_STEP, FALSE);
    assert_step(lockstep->sessions[0], step);
    assert_step(lockstep->sessions[1], step);
  }
  g_assert_cmpuint(lockstep->tick, ==, 0);
}

void add_lockstep_tests(void) {
  add_test("/lockstep/diverge", ROOMS, test_the_games_diverge);
  add_test("/lockstep/stop", ROOMS, test_stopping_plays_no_further);
  add_test("/lockstep/strides",
           "game: snake\nboard:\n"
           ". . . . . .\n"
           "> 1 . . . .\n"
           ". . . . * .\n",
           test_the_quicker_waits_both_ways);
}
