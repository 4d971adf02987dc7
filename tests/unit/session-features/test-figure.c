/* Figures of what a session shows, against those drawn with no session. */
#include "session/figure/request.h"
#include "suite.h"

#include <glib/gstdio.h>

#define GAME "game: tron\nplayer 1: flood-fill\n" OPEN_BOARD

static void keep(gpointer request) {
}

static void carry_out(PlySession *session, PlyFigureRequest *request,
                      void (*work)(gpointer, GCancellable *)) {
  PlyJobKind kind = {work, .free_data = keep};
  ply_job_start(ply_session_get_jobs(session), &kind, session, request, NULL);
  settle(session);
}

static GBytes *draw_png(PlySession *session, PlyFigureSource *source) {
  PlyFigureRequest *request = ply_figure_request_new(source);
  request->storyboard.no_title = request->storyboard.no_caption = TRUE;
  carry_out(session, request, ply_figure_request_draw_png);
  g_assert_no_error(request->error);
  GBytes *png = g_bytes_ref(request->bytes);
  ply_figure_request_free(request);
  return png;
}

static void test_it_is_of_the_instant_that_was_copied(void) {
  g_autoptr(PlyMatch) match = ply_test_match(GAME);
  g_autoptr(PlyExplanation) explanation = ply_test_explain(match, 0);
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, NULL);
  g_autoptr(GBytes) expected = ply_export_bytes(&(PlyFigure){.scene = scene}, PLY_EXPORT_PNG, NULL);

  PlySession *session = open_session(GAME);
  g_autoptr(PlyFigureSource) before = ply_figure_source_new(session);
  play_ticks(session, 2);
  g_autoptr(PlyFigureSource) after = ply_figure_source_new(session);
  g_autoptr(GBytes) first = draw_png(session, before);
  g_autoptr(GBytes) second = draw_png(session, after);
  g_assert_true(g_bytes_equal(first, expected));
  g_assert_false(g_bytes_equal(second, expected));
  close_session(session);
}

static void test_a_preview_fills_its_square(void) {
  PlySession *session = open_session(GAME);
  g_autoptr(PlyFigureSource) source = ply_figure_source_new(session);
  PlyFigureRequest *request = ply_figure_request_new(source);
  carry_out(session, request, ply_figure_request_preview);
  g_assert_cmpfloat_with_epsilon(MAX(request->width, request->height), PLY_PREVIEW_SIDE, 1.5);
  g_assert_cmpuint(g_bytes_get_size(request->bytes), ==,
                   (gsize)4 * request->width * request->height);
  ply_figure_request_free(request);

  request = ply_figure_request_new(source);
  request->storyboard.view = PLY_VIEW_TREE;
  carry_out(session, request, ply_figure_request_preview);
  ply_test_assert_matches(request->error->message, "flood-fill builds no tree at tick 0*");
  ply_figure_request_free(request);
  close_session(session);
}

static void test_ticks_are_saved_as_frames(void) {
  PlySession *session = open_session(GAME);
  play_ticks(session, 2);
  g_autoptr(PlyFigureSource) source = ply_figure_source_new(session);
  g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
  PlyFigureRequest *request = ply_figure_request_new(source);
  request->file = g_file_new_build_filename(folder, "game.gif", NULL);
  request->storyboard.stops = ply_stops_between(0, 2, 1);
  request->storyboard.stops_are_ticks = TRUE;
  request->delay_ms = 770;
  carry_out(session, request, ply_figure_request_save);
  g_assert_no_error(request->error);

  /* Each frame of a GIF has a block that gives its delay in hundredths of a second. */
  g_autoptr(GBytes) gif = g_file_load_bytes(request->file, NULL, NULL, NULL);
  const guint8 *bytes = g_bytes_get_data(gif, NULL);
  int n_frames = 0;
  for (gsize i = 0; i + 6 < g_bytes_get_size(gif); i++)
    n_frames +=
        memcmp(bytes + i, "\x21\xF9\x04", 3) == 0 && bytes[i + 4] + 256 * bytes[i + 5] >= 77;
  g_assert_cmpint(n_frames, ==, 3);
  g_assert_true(g_file_delete(request->file, NULL, NULL) && g_rmdir(folder) == 0);
  ply_figure_request_free(request);
  close_session(session);
}

void add_figure_tests(void) {
  g_test_add_func("/figure/of-one-instant", test_it_is_of_the_instant_that_was_copied);
  g_test_add_func("/figure/preview", test_a_preview_fills_its_square);
  g_test_add_func("/figure/frames", test_ticks_are_saved_as_frames);
}
