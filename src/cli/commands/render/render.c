/* plyglass-cli render: the window's picture of a decision, or a film of several, or a web page. */
#include "cli/commands/render/page.h"
#include "cli/output.h"
#include "teach/web/share.h"

#define MAX_DELAY_MS 60000

static gboolean read_format(const PlyRenderOptions *options, PlyExportFormat *format,
                            GError **error) {
  if (!options->output)
    return ply_fail(error, "%s", _("say where to write the picture, as in -o board.png"));
  if (!ply_export_format_of(options->output, format, error))
    return FALSE;
  if ((options->ticks && (options->steps || options->step || options->input.tick)) ||
      (options->steps && options->step))
    return ply_fail(
        error, "%s",
        _("--ticks goes with none of --tick, --step and --steps, nor --steps with --step"));
  if ((options->ticks || options->steps) && *format != PLY_EXPORT_PDF && *format != PLY_EXPORT_GIF)
    return ply_fail(error, "%s", _("a range makes several pictures, so it needs a .pdf or a .gif"));
  return !options->is_predicting ||
         ply_fail(error, "%s", _("--predict is for a web page, as in -o game.html"));
}

static gboolean go_to_first_picture(PlyRenderer *renderer, GError **error) {
  const PlyRenderOptions *options = renderer->options;
  const PlyTimeline *timeline = ply_scenario_main_line(renderer->scenario);
  guint32 tick = 0, end = ply_timeline_last(timeline);
  if (options->ticks) {
    if (!ply_input_read_players(&options->input, renderer->scenario, &renderer->given, error) ||
        !ply_input_seat(&options->input, renderer->scenario, &renderer->story.seat, error) ||
        !ply_renderer_read_range(renderer, "--ticks", options->ticks,
                                 (int)ply_timeline_first(timeline), (int)end, error))
      return FALSE;
    tick = (guint32)renderer->first;
    /* A film of trees or curves ends with the last decision. */
    while (renderer->story.view != PLY_VIEW_BOARD && renderer->last > renderer->first &&
           !ply_can_explain_at(&renderer->given, renderer->scenario, renderer->last,
                               renderer->story.seat))
      renderer->last--;
  } else if (!ply_input_find_decision(&options->input, renderer->scenario, &renderer->given,
                                      &renderer->story.seat, &tick, error)) {
    return FALSE;
  }
  if (!ply_storyboard_go_to(&renderer->story, tick, error) ||
      !ply_renderer_read_node(renderer, error) || !ply_renderer_read_layers(renderer, error))
    return FALSE;
  if (options->steps)
    return ply_option_to_step("1", renderer->story.explanation, &renderer->story.step, error) &&
           ply_renderer_read_range(renderer, "--steps", options->steps, 1,
                                   (int)ply_trace_count_steps(renderer->story.explanation->trace),
                                   error);
  return !options->step || ply_option_to_step(options->step, renderer->story.explanation,
                                              &renderer->story.step, error);
}

static gboolean get_page(guint page, PlyFigure *figure, gpointer data, GError **error) {
  PlyStoryboard *story = data;
  ply_progress_report(ply_print_progress(_("Picture %u of %u")), page + 1, story->stops->len);
  return ply_storyboard_get_page(page, figure, story, error);
}

static gboolean write_film(PlyRenderer *renderer, GError **error) {
  int delay = 0;
  if (!ply_option_to_int("--delay", renderer->options->delay, 20, MAX_DELAY_MS, &delay, error))
    return FALSE;
  PlyStoryboard *story = &renderer->story;
  story->stops_are_ticks = renderer->options->ticks != NULL;
  int base = story->stops_are_ticks ? 0 : 1; /* users count steps from 1 */
  story->stops = ply_stops_between(renderer->first - base, renderer->last - base, renderer->every);
  PlyPages pages = {story->stops->len, get_page, story, (guint)delay};
  if (pages.n_pages > PLY_MAX_EXPORT_PAGES)
    return ply_fail(
        error, _("that makes %u pictures, and %d is the most; narrow the range, or use --every"),
        pages.n_pages, PLY_MAX_EXPORT_PAGES);
  return ply_export_pages_file(&pages, renderer->options->output, renderer->cancellable, error);
}

static gboolean write_figure(PlyRenderer *renderer, PlyExportFormat format, GError **error) {
  PlyFigure figure;
  if (!ply_storyboard_compose(&renderer->story, &figure, error) ||
      !ply_export_file(&figure, renderer->options->output, error))
    return FALSE;
  g_autofree char *notice = format == PLY_EXPORT_DOT ? NULL : ply_figure_notice(&figure);
  if (notice)
    ply_notice("%s", notice);
  return TRUE;
}

static void add_options(PlyRenderOptions *options, PlyCall *call) {
  const GOptionEntry entries[] = {
      PLY_OPTION("output", 'o', &options->output,
                 N_("A .png, .svg, .pdf, .gif, .dot or .html to write"), N_("FILE")),
      PLY_OPTION("view", 0, &options->view, N_("What to draw (default: board)"),
                 "board|tree|curve"),
      PLY_OPTION("step", 0, &options->step, N_("Stop inside the decision, after its step N"), "N"),
      PLY_OPTION("ticks", 0, &options->ticks, N_("A page or frame for each of these ticks"),
                 "A..B|all"),
      PLY_OPTION("steps", 0, &options->steps, N_("A page or frame for each of these steps"),
                 "A..B|all"),
      PLY_OPTION("every", 0, &options->every, N_("Take only one in N of them"), "N"),
      PLY_OPTION("delay", 0, &options->delay, N_("The time between a GIF’s frames"), "MS"),
      PLY_OPTION("layers", 0, &options->layers,
                 N_("Only these layers (a,b), more or fewer (+a,-b), all or none"), N_("LIST")),
      PLY_OPTION("zoom", 0, &options->zoom, N_("Show N cells across, around the player’s head"),
                 "N"),
      PLY_OPTION("form", 0, &options->form, N_("How to draw the tree (default: auto)"),
                 "auto|textbook|profile|best-line"),
      PLY_OPTION("node", 0, &options->node, N_("Show the node that these moves lead to, as in RUL"),
                 N_("MOVES")),
      PLY_OPTION("levels", 0, &options->levels, N_("Unfold the first N levels of the tree"), "N"),
      PLY_OPTION_FLAG("bare", &options->is_bare, N_("Leave out the title, caption and legend")),
      PLY_OPTION_FLAG("predict", &options->is_predicting,
                      N_("Have a web page ask for each move before it shows it")),
      {NULL}};
  ply_call_add_options(call, entries);
  ply_picture_add_options(&options->picture, call);
  ply_input_add_options(&options->input, call,
                        PLY_INPUT_GAME | PLY_INPUT_PLAYERS | PLY_INPUT_SEAT | PLY_INPUT_TICK);
}

static gboolean render(PlyCall *call, GError **error) {
  PlyRenderOptions options = {0};
  add_options(&options, call);
  if (!ply_call_parse(call, 0, 1, error))
    return FALSE;
  if (call->arguments[0] && ply_lesson_is_named(call->arguments[0]))
    return ply_render_lesson_page(&options, call, error);
  g_autoptr(PlyScenario) scenario = ply_input_load(&options.input, call->arguments[0], error);
  g_auto(PlyRenderer) renderer = {.options = &options,
                                  .scenario = scenario,
                                  .cancellable = ply_call_cancellable(call),
                                  .toggles = ply_layer_toggles_new(),
                                  .every = 1,
                                  .is_page =
                                      options.output && ply_web_page_is_named(options.output)};
  if (scenario && renderer.is_page)
    return ply_render_game_page(&renderer, error);
  PlyExportFormat format = PLY_EXPORT_PNG;
  return scenario && read_format(&options, &format, error) &&
         ply_renderer_read_options(&renderer, format, error) &&
         go_to_first_picture(&renderer, error) &&
         (options.ticks || options.steps ? write_film(&renderer, error)
                                         : write_figure(&renderer, format, error));
}

const PlyCommand ply_render_command = {
    .name = "render",
    .arguments = N_("FILE -o OUT"),
    .summary = N_("Draw a decision’s board or tree, or write a web page"),
    .examples = "plyglass-cli render game.scenario --tick 40 -o board.png\n"
                "plyglass-cli render game.scenario --view tree --theme print -o tree.pdf\n"
                "plyglass-cli render game.scenario --ticks all -o game.gif\n"
                "plyglass-cli render lesson.md -o lesson.html",
    .run = render,
};
