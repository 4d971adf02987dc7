/* plyglass-cli render: the window's picture of a decision, or a film of several, or a web page. */
#include "base/text.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/picture.h"
#include "teach/web/share.h"

#define MAX_DELAY_MS 60000
#define MAX_LEVELS 1000
#define MAX_ZOOM 4096

typedef struct {
  PlyInput input;
  PlyPictureOptions picture;
  char *output, *view, *step, *ticks, *steps, *every, *delay, *layers, *levels, *form, *node, *zoom;
  gboolean is_bare, is_predicting;
} RenderOptions;

typedef struct {
  const RenderOptions *options;
  const PlyScenario *scenario;
  GCancellable *cancellable;
  PlyReplacements given;
  PlyLayerToggles *toggles;
  int first, last, every; /* of the ticks or steps in a film */
  gboolean is_page;
  PlyStoryboard story;
} Renderer;

static void clear_renderer(Renderer *renderer) {
  ply_storyboard_clear(&renderer->story);
  g_clear_pointer(&renderer->toggles, ply_layer_toggles_free);
  ply_replacements_clear(&renderer->given);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Renderer, clear_renderer)

static gboolean explain(guint32 tick, PlyExplanation **explanation, gpointer data, GError **error) {
  const Renderer *renderer = data;
  int seat = renderer->story.seat;
  gboolean needs_decision =
      renderer->story.view != PLY_VIEW_BOARD || renderer->options->step || renderer->options->steps;
  if ((renderer->is_page || !needs_decision) &&
      !ply_can_explain_at(&renderer->given, renderer->scenario, tick, seat))
    return TRUE;
  *explanation = ply_explain_at(&renderer->given, renderer->scenario, tick, seat,
                                renderer->cancellable, error);
  return *explanation != NULL;
}

static gboolean toggle_layer(Renderer *renderer, const char *word, const char *const *ids,
                             GError **error) {
  if (g_str_equal(word, "all") || g_str_equal(word, "none")) {
    for (; *ids; ids++)
      ply_layer_toggles_set(renderer->toggles, *ids, word[0] == 'a');
    return TRUE;
  }
  const char *id = word + (word[0] == '+' || word[0] == '-');
  if (!g_strv_contains(ids, id))
    return ply_fail_unknown(error, _("this picture has no layer “%s”"), id, ids);
  ply_layer_toggles_set(renderer->toggles, id, word[0] != '-');
  return TRUE;
}

/* "a,b" shows just those; "+a,-b" changes the usual choice. */
static gboolean read_layers(Renderer *renderer, GError **error) {
  if (!renderer->options->layers)
    return TRUE;
  g_autoptr(PlyMatch) match = ply_timeline_seek(renderer->story.timeline, renderer->story.tick);
  g_autoptr(PlyScene) scene =
      renderer->story.explanation
          ? ply_explanation_describe_node(renderer->story.explanation, NULL,
                                          renderer->story.node != 0 ? renderer->story.node
                                                                    : PLY_NO_NODE)
          : ply_state_describe(match->state, renderer->story.seat);
  g_autofree const char **ids = g_new0(const char *, scene->layers->len + 1);
  for (guint i = 0; i < scene->layers->len; i++)
    ids[i] = g_array_index(scene->layers, PlyLayer, i).id;
  g_autofree char *typed = g_utf8_make_valid(renderer->options->layers, -1);
  g_auto(GStrv) words = g_strsplit(g_strstrip(typed), ",", -1);
  if (typed[0] != '+' && typed[0] != '-')
    toggle_layer(renderer, "none", ids, NULL);
  for (char **word = words; *word; word++)
    if (!toggle_layer(renderer, g_strstrip(*word), ids, error))
      return ply_option_refuse("--layers", error);
  return TRUE;
}

/* "3..9", "3..", "..9" or "all". */
static gboolean read_range(Renderer *renderer, const char *option, const char *text, int min,
                           int max, GError **error) {
  g_autofree char *folded = ply_option_text(text);
  g_auto(GStrv) ends = g_strsplit(g_str_equal(folded, "all") ? ".." : folded, "..", 2);
  if (g_strv_length(ends) != 2) {
    ply_fail(error, _("“%s” is not a range; write it as 10..20, 10.., ..20 or all"), folded);
    return ply_option_refuse(option, error);
  }
  renderer->first = min;
  renderer->last = max;
  return ply_option_to_int(option, *ends[0] ? ends[0] : NULL, min, max, &renderer->first, error) &&
         ply_option_to_int(option, *ends[1] ? ends[1] : NULL, renderer->first, max, &renderer->last,
                           error);
}

static gboolean read_format(const RenderOptions *options, PlyExportFormat *format, GError **error) {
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

static gboolean read_options(Renderer *renderer, PlyExportFormat format, GError **error) {
  static const char *const views[] = {"board", "tree", "curve", NULL};
  const RenderOptions *options = renderer->options;
  int view = format == PLY_EXPORT_DOT ? PLY_VIEW_TREE : PLY_VIEW_BOARD, levels = 0, zoom = 0;
  int form = PLY_FORM_AUTO;
  if (!ply_check_output(options->output, error) ||
      !ply_option_to_choice("--view", options->view, views, &view, error) ||
      !ply_option_to_choice("--form", options->form, ply_tree_form_names, &form, error) ||
      !ply_option_to_int("--zoom", options->zoom, 3, MAX_ZOOM, &zoom, error) ||
      !ply_option_to_int("--levels", options->levels, 1, MAX_LEVELS, &levels, error))
    return FALSE;
  renderer->story = (PlyStoryboard){
      .timeline = ply_scenario_main_line(renderer->scenario),
      .title = renderer->scenario->title,
      .view = (PlyFigureView)view,
      .style = {.toggles = renderer->toggles,
                .camera = {zoom, zoom, .follows = zoom > 0},
                .no_legend = options->is_bare},
      .no_title = options->is_bare,
      .no_caption = options->is_bare,
      .form = (PlyTreeForm)form,
      .levels = (guint)levels,
      .explain = explain,
      .data = renderer,
      .step = PLY_STEP_END,
  };
  return ply_option_to_int("--every", options->every, 1, PLY_MAX_TICKS, &renderer->every, error) &&
         ply_picture_read_options(&options->picture, &renderer->story.style, error);
}

static gboolean read_node(Renderer *renderer, GError **error) {
  PlyStoryboard *story = &renderer->story;
  g_autoptr(GByteArray) moves = g_byte_array_new();
  if (!renderer->options->node)
    return TRUE;
  if (renderer->options->ticks && !renderer->is_page)
    return ply_fail(error, "%s", _("--node is about one decision, so it does not go with --ticks"));
  const PlyTree *tree = story->explanation ? ply_trace_get_tree(story->explanation->trace) : NULL;
  if (!ply_moves_parse(renderer->options->node,
                       ply_timeline_end(story->timeline)->state->game->moves, MAX_LEVELS, moves,
                       error))
    return ply_option_refuse("--node", error);
  story->node = tree ? ply_tree_follow(tree, moves->data, moves->len) : PLY_NO_NODE;
  if (story->node != PLY_NO_NODE)
    return TRUE;
  ply_fail(error, _("no node of the search tree is reached by these moves"));
  return ply_option_refuse("--node", error);
}

static gboolean go_to_first_picture(Renderer *renderer, GError **error) {
  const RenderOptions *options = renderer->options;
  const PlyTimeline *timeline = ply_scenario_main_line(renderer->scenario);
  guint32 tick = 0, end = ply_timeline_last(timeline);
  if (options->ticks) {
    if (!ply_input_read_players(&options->input, renderer->scenario, &renderer->given, error) ||
        !ply_input_seat(&options->input, renderer->scenario, &renderer->story.seat, error) ||
        !read_range(renderer, "--ticks", options->ticks, (int)ply_timeline_first(timeline),
                    (int)end, error))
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
  if (!ply_storyboard_go_to(&renderer->story, tick, error) || !read_node(renderer, error) ||
      !read_layers(renderer, error))
    return FALSE;
  if (options->steps)
    return ply_option_to_step("1", renderer->story.explanation, &renderer->story.step, error) &&
           read_range(renderer, "--steps", options->steps, 1,
                      (int)ply_trace_count_steps(renderer->story.explanation->trace), error);
  return !options->step || ply_option_to_step(options->step, renderer->story.explanation,
                                              &renderer->story.step, error);
}

static gboolean get_page(guint page, PlyFigure *figure, gpointer data, GError **error) {
  PlyStoryboard *story = data;
  ply_progress_report(ply_print_progress(_("Picture %u of %u")), page + 1, story->stops->len);
  return ply_storyboard_get_page(page, figure, story, error);
}

static gboolean write_film(Renderer *renderer, GError **error) {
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

static gboolean write_figure(Renderer *renderer, PlyExportFormat format, GError **error) {
  PlyFigure figure;
  if (!ply_storyboard_compose(&renderer->story, &figure, error) ||
      !ply_export_file(&figure, renderer->options->output, error))
    return FALSE;
  g_autofree char *notice = format == PLY_EXPORT_DOT ? NULL : ply_figure_notice(&figure);
  if (notice)
    ply_notice("%s", notice);
  return TRUE;
}

/* Web pages. */

static gboolean check_page_options(const RenderOptions *options, GError **error) {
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
static gboolean read_most_steps(const RenderOptions *options, guint *most, GError **error) {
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
static gboolean read_page_ticks(Renderer *renderer, guint32 *tick, GError **error) {
  const RenderOptions *options = renderer->options;
  const PlyTimeline *timeline = renderer->story.timeline;
  if (!ply_input_read_players(&options->input, renderer->scenario, &renderer->given, error) ||
      !ply_input_seat(&options->input, renderer->scenario, &renderer->story.seat, error) ||
      !read_range(renderer, "--ticks", options->ticks ? options->ticks : "all",
                  (int)ply_timeline_first(timeline), (int)ply_timeline_last(timeline), error))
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
  const PlyStoryboard *story = &((Renderer *)data)->story;
  if (tick != story->tick || !story->explanation)
    return explain(tick, explanation, data, error);
  *explanation = ply_explanation_ref(story->explanation);
  return TRUE;
}

static gboolean plan_replay(Renderer *renderer, PlyWebReplay *replay, GError **error) {
  const RenderOptions *options = renderer->options;
  PlyStoryboard *story = &renderer->story;
  guint32 tick;
  if (!read_page_ticks(renderer, &tick, error) || !ply_storyboard_go_to(story, tick, error) ||
      !read_node(renderer, error) || !read_layers(renderer, error) ||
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

static gboolean write_game_page(Renderer *renderer, GError **error) {
  const RenderOptions *options = renderer->options;
  PlyWebReplay replay;
  if (!check_page_options(options, error) || !read_options(renderer, PLY_EXPORT_PNG, error) ||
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

static gboolean check_lesson_options(const RenderOptions *options, GError **error) {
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

static gboolean write_lesson_page(const RenderOptions *options, PlyCall *call, GError **error) {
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

static void add_options(RenderOptions *options, PlyCall *call) {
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
  RenderOptions options = {0};
  add_options(&options, call);
  if (!ply_call_parse(call, 0, 1, error))
    return FALSE;
  if (call->arguments[0] && ply_lesson_is_named(call->arguments[0]))
    return write_lesson_page(&options, call, error);
  g_autoptr(PlyScenario) scenario = ply_input_load(&options.input, call->arguments[0], error);
  g_auto(Renderer) renderer = {.options = &options,
                               .scenario = scenario,
                               .cancellable = ply_call_cancellable(call),
                               .toggles = ply_layer_toggles_new(),
                               .every = 1,
                               .is_page = options.output && ply_web_page_is_named(options.output)};
  if (scenario && renderer.is_page)
    return write_game_page(&renderer, error);
  PlyExportFormat format = PLY_EXPORT_PNG;
  return scenario && read_format(&options, &format, error) &&
         read_options(&renderer, format, error) && go_to_first_picture(&renderer, error) &&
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
