#include "cli/commands/render/page.h"

#include "base/text.h"
#include "cli/output.h"
#include "teach/web/share.h"

static gboolean check_page_options(const PlyRenderOptions *options, GError **error) {
  const char *stray = options->picture.width    ? "--width"
                      : options->picture.height ? "--height"
                      : options->delay          ? "--delay"
                      : options->is_bare        ? "--bare"
                                                : NULL;
  return !stray || ply_fail(error, _("%s does not apply to a web page"), stray);
}

static void report_percent(gpointer data, guint64 done, guint64 total) {
  /* xgettext:c-format */
  ply_progress_report(ply_print_progress(_("Drawing the page: %d%%")), 100 * done / total, 100);
}

/* "all", "none" or a number. */
static gboolean read_most_steps(const PlyRenderOptions *options, guint *most, GError **error) {
  g_autofree char *text = options->steps ? ply_option_text(options->steps) : NULL;
  int number = g_strcmp0(text, "all") == 0    ? PLY_MAX_TRACE_STEPS
               : g_strcmp0(text, "none") == 0 ? 0
               : text                         ? -1
                                              : (int)*most;
  if (number < 0 && !ply_text_to_int(text, 0, PLY_MAX_TRACE_STEPS, &number, NULL)) {
    ply_fail(error, _("for a web page, give all, none, or the most steps to keep of a decision"));
    return ply_option_refuse("--steps", error);
  }
  *most = (guint)number;
  return TRUE;
}

/* The whole game, unless --tick alone picks one decision. */
static gboolean read_page_ticks(PlyRenderer *renderer, guint32 *tick, GError **error) {
  const PlyRenderOptions *options = renderer->options;
  const PlyTimeline *timeline = renderer->story.timeline;
  if (!ply_input_read_players(&options->input, renderer->scenario, &renderer->given, error) ||
      !ply_input_seat(&options->input, renderer->scenario, &renderer->story.seat, error) ||
      !ply_renderer_read_range(renderer, "--ticks", options->ticks ? options->ticks : "all",
                               (int)ply_timeline_first(timeline), (int)ply_timeline_last(timeline),
                               error))
    return FALSE;
  *tick = (guint32)renderer->first;
  if (!options->input.tick)
    return TRUE;
  if (!ply_input_tick(&options->input, renderer->scenario, renderer->story.seat, tick, error))
    return FALSE;
  if (!options->ticks)
    renderer->first = renderer->last = (int)*tick;
  return ((int)*tick >= renderer->first && (int)*tick <= renderer->last) ||
         ply_fail(error, "%s", _("the page opens at --tick, which must be among its --ticks"));
}

/* The options that name a layer, a step or a node are read against the decision that it opens at.
 * A bot is asked for that once only. */
static gboolean explain_for_page(guint32 tick, PlyExplanation **explanation, gpointer data,
                                 GError **error) {
  const PlyStoryboard *story = &((PlyRenderer *)data)->story;
  if (tick != story->tick || !story->explanation)
    return ply_renderer_explain(tick, explanation, data, error);
  *explanation = ply_explanation_ref(story->explanation);
  return TRUE;
}

static gboolean plan_replay(PlyRenderer *renderer, PlyWebReplay *replay, GError **error) {
  const PlyRenderOptions *options = renderer->options;
  PlyStoryboard *story = &renderer->story;
  guint32 tick;
  if (!read_page_ticks(renderer, &tick, error) || !ply_storyboard_go_to(story, tick, error) ||
      !ply_renderer_read_node(renderer, error) || !ply_renderer_read_layers(renderer, error) ||
      (story->explanation &&
       !ply_option_to_step(options->step, story->explanation, &story->step, error)))
    return FALSE;
  *replay = ply_web_replay_of_story(story, (guint32)renderer->first, (guint32)renderer->last);
  replay->every = (guint)renderer->every;
  replay->bookmarks = ply_scenario_branch(renderer->scenario, 0)->bookmarks;
  replay->no_tree = options->view && story->view == PLY_VIEW_BOARD;
  replay->is_predicting = options->is_predicting;
  replay->explain = explain_for_page;
  replay->progress = (PlyProgress){report_percent};
  if (!read_most_steps(options, &replay->most_steps, error))
    return FALSE;
  if (options->steps)
    replay->most_other_steps =
        replay->most_steps *
        MIN((replay->last - replay->first) / replay->every + 1, PLY_WEB_MAX_TICKS);
  return TRUE;
}

gboolean ply_render_game_page(PlyRenderer *renderer, GError **error) {
  const PlyRenderOptions *options = renderer->options;
  PlyWebReplay replay;
  if (!check_page_options(options, error) ||
      !ply_renderer_read_options(renderer, PLY_EXPORT_PNG, error) ||
      !plan_replay(renderer, &replay, error))
    return FALSE;
  return ply_web_share_game(renderer->scenario, &replay,
                            options->picture.theme ? &renderer->story.style.look.theme : NULL,
                            options->output, renderer->cancellable, error) ||
         ply_web_advise(
             error,
             _("Leave out ticks (--ticks 0..200, --every 10), steps (--steps none), drawings "
               "(--layers none), the tree (--view board) or the dark pictures (--theme light)."));
}

static gboolean check_lesson_options(const PlyRenderOptions *options, GError **error) {
  const PlyInput *input = &options->input;
  if (!options->output || !ply_web_page_is_named(options->output))
    return ply_fail(error, "%s", _("a lesson can only be a web page, as in -o lesson.html"));
  if (options->view || options->step || options->ticks || options->every || options->layers ||
      options->levels || options->form || options->node || options->zoom ||
      options->is_predicting || options->picture.is_large || input->game || input->seed ||
      input->seat || input->tick || input->players || input->bots)
    return ply_fail(error, "%s", _("a lesson sets its own scenes: only --theme and --steps apply"));
  return check_page_options(options, error) && ply_check_output(options->output, error);
}

gboolean ply_render_lesson_page(const PlyRenderOptions *options, PlyCall *call, GError **error) {
  GCancellable *cancellable = ply_call_cancellable(call);
  guint most_steps = PLY_WEB_LESSON_STEPS;
  PlyFigure style = {0};
  if (!check_lesson_options(options, error) || !read_most_steps(options, &most_steps, error) ||
      !ply_picture_read_options(&options->picture, &style, error))
    return FALSE;
  g_autoptr(GFile) file = g_file_new_for_path(call->arguments[0]);
  g_autofree char *name = g_filename_display_name(call->arguments[0]);
  g_autoptr(PlyLesson) lesson = ply_lesson_load(file, name, cancellable, error);
  if (lesson && lesson->notice)
    ply_notice("%s", lesson->notice);
  return lesson &&
         (ply_web_share_lesson(lesson, most_steps,
                               options->picture.theme ? &style.look.theme : NULL, options->output,
                               (PlyProgress){report_percent}, cancellable, error) ||
          ply_web_advise(
              error,
              _("Leave out steps (--steps 50, --steps none), the dark pictures (--theme light) "
                "or some of the lesson’s own pictures.")));
}
