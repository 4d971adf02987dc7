/* Blame and review as a window runs them, with no window. */
#include "session/findings.h"
#include "session/plot.h"
#include "support/support.h"

/* At tick 1 player 1 turns left into two cells, where right has five. Player 2 has four. */
#define POCKET(agent)                                                                              \
  "game: tron\nplayer 1: " agent "\nplayer 2: script moves=R\nboard:\n"                            \
  ". . v . . . . .\n"                                                                              \
  "# # 1 # # # # #\n"                                                                              \
  ". . . . . . . .\n"                                                                              \
  "# # # # # # # #\n"                                                                              \
  "2 . . . . # # #\n"                                                                              \
  "moves 1: D3L\nmoves 2: 4R\n"

static void settle(PlySession *session) {
  while (ply_job_group_is_busy(ply_session_get_jobs(session)) || !ply_session_is_settled(session))
    g_main_context_iteration(NULL, TRUE);
}

/* Workers hold the session until they are back. */
static void close_session(PlySession *session) {
  ply_session_close(session);
  g_object_add_weak_pointer(G_OBJECT(session), (gpointer *)&session);
  g_object_unref(session);
  while (session != NULL)
    g_main_context_iteration(NULL, TRUE);
}

static PlySession *blame(const char *text) {
  PlySession *session = ply_session_new(ply_test_scenario(text));
  ply_session_set_seat(session, 1);
  ply_findings_blame(session, PLY_BLAME_BUDGET);
  settle(session);
  return session;
}

static void test_the_session_goes_to_the_losers_mistake(void) {
  PlySession *session = blame(POCKET("script moves=DLLL"));
  g_assert_cmpint(ply_session_get_seat(session), ==, 0);
  g_assert_cmpuint(ply_session_get_tick(session), ==, 1);
  g_assert_true(ply_findings_is_at_verdict(session));
  g_assert_null(ply_findings_of(session)->warning);
  PlyRuling ruling;
  g_assert_true(ply_findings_get_ruling(session, PLY_RIGHT, &ruling));
  g_assert_cmpint(ruling.prospect, ==, PLY_SAVES);

  ply_findings_review(session);
  settle(session);
  g_autoptr(GPtrArray) blunders = ply_findings_list_blunders(session);
  g_assert_cmpuint(blunders->len, ==, 1);
  g_assert_cmpuint(ply_blunder_tick(g_ptr_array_index(blunders, 0)), ==, 1);
  g_assert_cmpfloat(ply_findings_get_points(session, PLY_LEFT), ==, 0);
  g_assert_cmpuint(ply_review_at(ply_findings_of(session)->review, 1)->saving, ==,
                   PLY_MOVE_BIT(PLY_RIGHT));
  close_session(session);
}

static void test_expected_points_are_plotted_for_each_player(void) {
  PlySession *session = blame(POCKET("script moves=DLLL"));
  g_autoptr(PlyPlot) plot = ply_plot_new(&(PlyName){PLY_EXPECTED_POINTS}, 3);
  while (!ply_plot_is_whole(plot, ply_session_get_timeline(session)))
    ply_plot_extend(plot, ply_session_get_timeline(session), NULL);
  ply_plot_read_forecast(plot, ply_findings_get_forecast(session));
  g_assert_cmpfloat(ply_plot_find(plot, 1)->values[0], >, 0.5);
  g_assert_cmpfloat(ply_plot_find(plot, 2)->values[0], ==, 0);
  g_assert_cmpfloat(ply_plot_find(plot, 2)->values[1], >, 0.5);
  close_session(session);
}

static void test_a_mistake_that_may_not_recur_has_a_warning(void) {
  PlySession *reformed = blame(POCKET("script moves=R"));
  PlySession *person = blame(POCKET("human"));
  ply_test_assert_matches(ply_findings_of(reformed)->warning, "*does not reproduce*");
  g_assert_null(ply_findings_of(person)->warning);
  close_session(reformed);
  close_session(person);
}

static void test_a_stopped_search_finds_nothing(void) {
  PlySession *session = ply_session_new(ply_test_scenario(POCKET("random")));
  ply_findings_blame(session, PLY_BLAME_BUDGET);
  g_assert_nonnull(ply_findings_of(session)->searching);
  ply_findings_stop(session);
  g_assert_null(ply_findings_of(session)->searching);
  settle(session);
  g_assert_null(ply_findings_of(session)->blame);
  g_assert_null(ply_findings_get_forecast(session));
  g_assert_cmpuint(ply_session_get_tick(session), ==, 4);
  close_session(session);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  g_test_add_func("/findings/verdict", test_the_session_goes_to_the_losers_mistake);
  g_test_add_func("/findings/plot", test_expected_points_are_plotted_for_each_player);
  g_test_add_func("/findings/warning", test_a_mistake_that_may_not_recur_has_a_warning);
  g_test_add_func("/findings/stop", test_a_stopped_search_finds_nothing);
  return g_test_run();
}
