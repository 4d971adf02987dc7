/* plyglass-cli render: the window's picture of a decision, or a film of several. */
#include "cli/input.h"
#include "cli/output.h"
#include "cli/picture.h"
#include "core/text.h"
#include "render/export.h"

#define MAX_DELAY_MS 60000
#define MAX_LEVELS 1000

typedef enum { VIEW_BOARD, VIEW_TREE } View;

typedef struct {
  PlyInput input;
  PlyPictureOptions picture;
  char *output, *view, *step, *ticks, *steps, *every, *delay, *layers, *levels;
  gboolean is_bare;
} Options;

/* What one figure borrows. */
typedef struct {
  PlyMoment *moment;
  PlyScene *scene;
  PlyDiagram *diagram;
  char *title, *caption;
} Page;

typedef struct {
  const Options *options;
  const PlyScenario *scenario;
  GCancellable *cancellable;
  PlyCast cast;
  int seat, view, levels;
  PlyFigure style;
  PlyLayerToggles *toggles;
  guint32 tick;
  guint step;
  int first, last, every;      /* of the ticks or steps in a film */
  PlyExplanation *explanation; /* of `tick`; NULL once the player is out */
  Page page;
} Renderer;

static void clear_page(Page *page) {
  g_clear_pointer(&page->diagram, ply_diagram_free);
  g_clear_pointer(&page->scene, ply_scene_free);
  g_clear_pointer(&page->moment, ply_moment_free);
  g_clear_pointer(&page->title, g_free);
  g_clear_pointer(&page->caption, g_free);
}

static void clear_renderer(Renderer *renderer) {
  clear_page(&renderer->page);
  g_clear_pointer(&renderer->explanation, ply_explanation_unref);
  g_clear_pointer(&renderer->toggles, ply_layer_toggles_free);
  ply_cast_clear(&renderer->cast);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Renderer, clear_renderer)

static PlyMatch *seek(const Renderer *renderer) {
  return ply_timeline_seek(ply_scenario_main_line(renderer->scenario), renderer->tick);
}

/* Where nobody can decide, as in a game's last position, there is still a board to show. */
static gboolean go_to(Renderer *renderer, guint32 tick, GError **error) {
  clear_page(&renderer->page);
  g_clear_pointer(&renderer->explanation, ply_explanation_unref);
  renderer->tick = tick;
  if (renderer->view == VIEW_BOARD && !renderer->options->step && !renderer->options->steps &&
      !ply_cast_can_explain(&renderer->cast, renderer->scenario, tick, renderer->seat))
    return TRUE;
  renderer->explanation = ply_cast_explain(&renderer->cast, renderer->scenario, tick,
                                           renderer->seat, renderer->cancellable, error);
  return renderer->explanation != NULL;
}

static char *describe_step(const PlyMoment *moment) {
  const GPtrArray *code = ply_trace_get_code(moment->trace);
  gboolean has_line = moment->line >= 0 && (guint)moment->line < code->len;
  g_autofree char *line = ply_text_trim(has_line ? code->pdata[moment->line] : "");
  return g_strdup_printf(_("Step %u of %u: %s"), moment->step + 1,
                         ply_trace_count_steps(moment->trace),
                         moment->remark ? moment->remark : line);
}

static char *describe_decision(const PlyExplanation *explanation) {
  return g_strdup_printf(C_("move, then reason", "%s. %s"),
                         ply_move_headline(explanation->decision.turn.move),
                         ply_explanation_reason(explanation));
}

static gboolean compose_tree(Renderer *renderer, GError **error) {
  const PlyExplanation *explanation = renderer->explanation;
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  if (!tree)
    return ply_fail(error, _("%s builds no tree at tick %u; use --view board, or another player"),
                    explanation->match->players[renderer->seat]->agent->name, renderer->tick);
  PlyDiagram *diagram = renderer->page.diagram = ply_diagram_new(tree);
  if (renderer->levels > 0)
    ply_diagram_unfold_levels(diagram, (guint)renderer->levels);
  ply_diagram_set_moment(diagram, renderer->page.moment);
  return TRUE;
}

static gboolean compose(Renderer *renderer, PlyFigure *figure, GError **error) {
  Page *page = &renderer->page;
  const PlyExplanation *explanation = renderer->explanation;
  const char *title = renderer->scenario->title;
  clear_page(page);
  page->title = title ? g_strdup_printf(_("%s, tick %u"), title, renderer->tick)
                      : g_strdup_printf(_("Tick %u"), renderer->tick);
  if (!explanation) {
    g_autoptr(PlyMatch) match = seek(renderer);
    page->scene = ply_state_describe(match->state, renderer->seat);
    page->caption = ply_state_fates(match->state);
  } else {
    if (renderer->step != PLY_STEP_END)
      page->moment = ply_moment_new(explanation->trace, renderer->step);
    page->caption = page->moment ? describe_step(page->moment) : describe_decision(explanation);
    if (renderer->view == VIEW_BOARD)
      page->scene = ply_explanation_describe(explanation, page->moment);
    else if (!compose_tree(renderer, error))
      return FALSE;
  }
  *figure = renderer->style;
  figure->scene = page->scene;
  figure->diagram = page->diagram;
  figure->toggles = renderer->toggles;
  figure->no_legend = renderer->options->is_bare;
  figure->title = renderer->options->is_bare ? NULL : page->title;
  figure->caption = renderer->options->is_bare ? NULL : page->caption;
  return TRUE;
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
  g_autoptr(PlyMatch) match = seek(renderer);
  g_autoptr(PlyScene) scene = renderer->explanation
                                  ? ply_explanation_describe(renderer->explanation, NULL)
                                  : ply_state_describe(match->state, renderer->seat);
  g_autofree const char **ids = g_new0(const char *, scene->layers->len + 1);
  for (guint i = 0; i < scene->layers->len; i++)
    ids[i] = g_array_index(scene->layers, PlyLayer, i).id;
  g_autofree char *typed = g_utf8_make_valid(renderer->options->layers, -1);
  g_auto(GStrv) words = g_strsplit(g_strstrip(typed), ",", -1);
  if (typed[0] != '+' && typed[0] != '-')
    toggle_layer(renderer, "none", ids, NULL);
  for (char **word = words; *word; word++)
    if (!toggle_layer(renderer, g_strstrip(*word), ids, error))
      return ply_option_blame("--layers", error);
  return TRUE;
}

/* "3..9", "3..", "..9" or "all". */
static gboolean read_range(Renderer *renderer, const char *option, const char *text, int min,
                           int max, GError **error) {
  g_autofree char *folded = ply_option_text(text);
  g_auto(GStrv) ends = g_strsplit(g_str_equal(folded, "all") ? ".." : folded, "..", 2);
  if (g_strv_length(ends) != 2) {
    ply_fail(error, _("“%s” is not a range; write it as 10..20, 10.., ..20 or all"), folded);
    return ply_option_blame(option, error);
  }
  renderer->first = min;
  renderer->last = max;
  return ply_option_to_int(option, *ends[0] ? ends[0] : NULL, min, max, &renderer->first, error) &&
         ply_option_to_int(option, *ends[1] ? ends[1] : NULL, renderer->first, max, &renderer->last,
                           error);
}

static gboolean read_options(Renderer *renderer, PlyExportFormat *format, GError **error) {
  static const char *const views[] = {"board", "tree", NULL};
  const Options *options = renderer->options;
  if (!options->output)
    return ply_fail(error, "%s", _("say where to write the picture, as in -o board.png"));
  if (!ply_export_format_of(options->output, format, error))
    return FALSE;
  if ((options->ticks && (options->steps || options->step || options->input.tick)) ||
      (options->steps && options->step))
    return ply_fail(error, "%s",
                    _("--ticks goes with none of --tick, --step and --steps, nor --steps with --step"));
  if ((options->ticks || options->steps) && *format != PLY_EXPORT_PDF && *format != PLY_EXPORT_GIF)
    return ply_fail(error, "%s", _("a range makes several pictures, so it needs a .pdf or a .gif"));
  renderer->view = *format == PLY_EXPORT_DOT ? VIEW_TREE : VIEW_BOARD;
  return ply_check_output(options->output, error) &&
         ply_option_to_choice("--view", options->view, views, &renderer->view, error) &&
         ply_option_to_int("--levels", options->levels, 1, MAX_LEVELS, &renderer->levels, error) &&
         ply_option_to_int("--every", options->every, 1, PLY_MAX_TICKS, &renderer->every, error) &&
         ply_picture_read_options(&options->picture, &renderer->style, error);
}

/* Goes to the first picture. */
static gboolean aim(Renderer *renderer, GError **error) {
  const Options *options = renderer->options;
  const PlyTimeline *timeline = ply_scenario_main_line(renderer->scenario);
  guint32 tick = 0, end = ply_timeline_last(timeline);
  if (options->ticks) {
    if (!ply_input_read_cast(&options->input, renderer->scenario, &renderer->cast, error) ||
        !ply_input_seat(&options->input, renderer->scenario, &renderer->seat, error) ||
        !read_range(renderer, "--ticks", options->ticks, (int)ply_timeline_first(timeline), (int)end,
                    error))
      return FALSE;
    tick = (guint32)renderer->first;
    /* A film of trees ends with the last decision. */
    while (renderer->view == VIEW_TREE && renderer->last > renderer->first &&
           !ply_cast_can_explain(&renderer->cast, renderer->scenario, renderer->last, renderer->seat))
      renderer->last--;
  } else if (!ply_input_aim(&options->input, renderer->scenario, &renderer->cast, &renderer->seat,
                            &tick, error)) {
    return FALSE;
  }
  if (!go_to(renderer, tick, error) || !read_layers(renderer, error))
    return FALSE;
  if (options->steps)
    return ply_option_to_step("1", renderer->explanation, &renderer->step, error) &&
           read_range(renderer, "--steps", options->steps, 1,
                      (int)ply_trace_count_steps(renderer->explanation->trace), error);
  return !options->step ||
         ply_option_to_step(options->step, renderer->explanation, &renderer->step, error);
}

static guint count_pages(const Renderer *renderer) {
  return (guint)((renderer->last - renderer->first + renderer->every - 1) / renderer->every + 1);
}

/* The last page is always the end of the range, wherever --every would have stopped. */
static gboolean get_page(guint page, PlyFigure *figure, gpointer data, GError **error) {
  Renderer *renderer = data;
  guint number = MIN(renderer->first + page * renderer->every, (guint)renderer->last);
  g_autofree char *progress = g_strdup_printf(_("Picture %u of %u"), page + 1, count_pages(renderer));
  ply_progress(progress);
  if (renderer->options->steps)
    renderer->step = number - 1;
  else if (number != renderer->tick && !go_to(renderer, number, error))
    return FALSE;
  return compose(renderer, figure, error);
}

static gboolean write_film(Renderer *renderer, GError **error) {
  int delay = 0;
  if (!ply_option_to_int("--delay", renderer->options->delay, 20, MAX_DELAY_MS, &delay, error))
    return FALSE;
  PlyPages pages = {count_pages(renderer), get_page, renderer, (guint)delay};
  if (pages.n_pages > PLY_MAX_EXPORT_PAGES)
    return ply_fail(error, _("that makes %u pictures, and %d is the most; narrow the range, or use --every"),
                    pages.n_pages, PLY_MAX_EXPORT_PAGES);
  return ply_export_pages_file(&pages, renderer->options->output, renderer->cancellable, error);
}

static gboolean write_figure(Renderer *renderer, PlyExportFormat format, GError **error) {
  PlyFigure figure;
  if (!compose(renderer, &figure, error) ||
      !ply_export_file(&figure, renderer->options->output, error))
    return FALSE;
  g_autofree char *notice = format == PLY_EXPORT_DOT ? NULL : ply_figure_notice(&figure);
  if (notice)
    ply_notice("%s", notice);
  return TRUE;
}

static void add_options(Options *options, PlyCall *call) {
  const GOptionEntry entries[] = {
      PLY_OPTION("output", 'o', &options->output, N_("A .png, .svg, .pdf, .gif or .dot to write"),
                 N_("FILE")),
      PLY_OPTION("view", 0, &options->view, N_("What to draw (default: board)"), "board|tree"),
      PLY_OPTION("step", 0, &options->step, N_("Stop inside the decision, after its step N"), "N"),
      PLY_OPTION("ticks", 0, &options->ticks, N_("A page or frame for each of these ticks"),
                 "A..B|all"),
      PLY_OPTION("steps", 0, &options->steps, N_("A page or frame for each of these steps"),
                 "A..B|all"),
      PLY_OPTION("every", 0, &options->every, N_("Take only one in N of them"), "N"),
      PLY_OPTION("delay", 0, &options->delay, N_("The time between a GIF’s frames"), "MS"),
      PLY_OPTION("layers", 0, &options->layers,
                 N_("Only these layers (a,b), more or fewer (+a,-b), all or none"), N_("LIST")),
      PLY_OPTION("levels", 0, &options->levels, N_("Unfold the first N levels of the tree"), "N"),
      PLY_OPTION_FLAG("bare", &options->is_bare, N_("Leave out the title, caption and legend")),
      {NULL}};
  ply_call_add_options(call, entries);
  ply_picture_add_options(&options->picture, call);
  ply_input_add_options(&options->input, call,
                        PLY_INPUT_GAME | PLY_INPUT_PLAYERS | PLY_INPUT_SEAT | PLY_INPUT_TICK);
}

static PlyExit render(PlyCall *call, GError **error) {
  Options options = {0};
  add_options(&options, call);
  if (!ply_call_parse(call, 0, 1, error))
    return PLY_EXIT_OK;
  g_autoptr(PlyScenario) scenario = ply_input_load(&options.input, call->arguments[0], error);
  g_auto(Renderer) renderer = {.options = &options,
                               .scenario = scenario,
                               .cancellable = ply_call_cancellable(call),
                               .toggles = ply_layer_toggles_new(),
                               .step = PLY_STEP_END,
                               .every = 1};
  PlyExportFormat format = PLY_EXPORT_PNG;
  gboolean done = scenario && read_options(&renderer, &format, error) && aim(&renderer, error) &&
                  (options.ticks || options.steps ? write_film(&renderer, error)
                                                  : write_figure(&renderer, format, error));
  return done ? PLY_EXIT_OK : PLY_EXIT_BAD_INPUT;
}

const PlyCommand ply_render_command = {
    .name = "render",
    .arguments = N_("FILE -o OUT"),
    .summary = N_("Draw the board or the search tree of a decision"),
    .examples = "plyglass-cli render game.scenario --tick 40 -o board.png\n"
                "plyglass-cli render game.scenario --view tree --theme print -o tree.pdf\n"
                "plyglass-cli render game.scenario --ticks all -o game.gif",
    .run = render,
};
