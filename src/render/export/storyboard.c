#include "render/export/storyboard.h"

#include "base/text.h"

static void clear_page(PlyStoryboard *story) {
  g_clear_pointer(&story->page.diagram, ply_diagram_free);
  g_clear_pointer(&story->page.chart, ply_chart_free);
  g_clear_pointer(&story->page.scene, ply_scene_free);
  g_clear_pointer(&story->page.moment, ply_moment_free);
  g_clear_pointer(&story->page.title, g_free);
  g_clear_pointer(&story->page.caption, g_free);
}

void ply_storyboard_clear(PlyStoryboard *story) {
  clear_page(story);
  g_clear_pointer(&story->explanation, ply_explanation_unref);
  g_clear_pointer(&story->stops, g_array_unref);
}

gboolean ply_storyboard_go_to(PlyStoryboard *story, guint32 tick, GError **error) {
  clear_page(story);
  g_clear_pointer(&story->explanation, ply_explanation_unref);
  story->tick = tick;
  return story->explain(tick, &story->explanation, story->data, error);
}

char *ply_caption_of(const PlyExplanation *explanation, const PlyMoment *moment) {
  if (!moment || moment->step == PLY_STEP_END)
    return g_strdup_printf(C_("move, then reason", "%s. %s"),
                           ply_move_headline(explanation->decision.turn.move),
                           ply_explanation_reason(explanation));
  const GPtrArray *code = ply_trace_get_code(moment->trace);
  gboolean has_line = moment->line >= 0 && (guint)moment->line < code->len;
  g_autofree char *line = ply_text_trim(has_line ? code->pdata[moment->line] : "");
  return g_strdup_printf(_("Step %u of %u: %s"), moment->step + 1,
                         ply_trace_count_steps(moment->trace),
                         moment->remark ? moment->remark : line);
}

static const char *agent_name(const PlyStoryboard *story) {
  g_autoptr(PlyMatch) match = ply_timeline_seek(story->timeline, story->tick);
  return (story->explanation ? story->explanation->match : match)
      ->players[story->seat]
      ->agent->name;
}

static gboolean compose_curve(PlyStoryboard *story, GError **error) {
  const PlyCurve *curve =
      story->explanation ? ply_trace_get_curve(story->explanation->trace) : NULL;
  if (!curve)
    return ply_fail(error,
                    _("%s has no learning curve at tick %u; draw the board, or another player"),
                    agent_name(story), story->tick);
  story->page.chart = ply_chart_of_curve(curve, story->step);
  return TRUE;
}

static gboolean compose_tree(PlyStoryboard *story, GError **error) {
  const PlyExplanation *explanation = story->explanation;
  const PlyTree *tree = explanation ? ply_trace_get_tree(explanation->trace) : NULL;
  if (!tree)
    return ply_fail(error, _("%s builds no tree at tick %u; draw the board, or another player"),
                    agent_name(story), story->tick);
  gboolean is_folded = story->folds && ply_diagram_tree(story->folds) == tree;
  story->page.diagram = is_folded ? ply_diagram_copy(story->folds) : ply_diagram_new(tree);
  if (story->levels > 0)
    ply_diagram_unfold_levels(story->page.diagram, story->levels);
  PlyTreeOptions options = ply_diagram_options(story->page.diagram);
  if (story->form != PLY_FORM_AUTO || story->levels > 0)
    options.form = story->form != PLY_FORM_AUTO ? story->form : PLY_FORM_BEST_LINE;
  ply_diagram_set_options(story->page.diagram, options);
  ply_diagram_set_moment(story->page.diagram, story->page.moment);
  if (story->node != 0) {
    ply_diagram_select(story->page.diagram, story->node);
    ply_diagram_descend(story->page.diagram, story->node);
  }
  return TRUE;
}

/* Where nobody decides, as in a game's last position, there is still a board to show. */
static void compose_board(PlyStoryboard *story) {
  if (story->explanation) {
    story->page.scene = ply_explanation_describe_node(story->explanation, story->page.moment,
                                                      story->node != 0 ? story->node : PLY_NO_NODE);
    return;
  }
  g_autoptr(PlyMatch) match = ply_timeline_seek(story->timeline, story->tick);
  story->page.scene = ply_state_describe(match->state, story->seat);
  story->page.caption = ply_state_fates(match->state);
}

static PlyPoint locate_head(const PlyStoryboard *story) {
  g_autoptr(PlyMatch) match = ply_timeline_seek(story->timeline, story->tick);
  return match->state->game->locate(match->state, story->seat, PLY_NO_MOVE);
}

gboolean ply_storyboard_compose(PlyStoryboard *story, PlyFigure *figure, GError **error) {
  clear_page(story);
  story->page.title = story->title ? g_strdup_printf(_("%s, tick %u"), story->title, story->tick)
                                   : g_strdup_printf(_("Tick %u"), story->tick);
  if (story->explanation && story->step != PLY_STEP_END)
    story->page.moment = ply_moment_new(story->explanation->trace, story->step);
  if (story->explanation)
    story->page.caption = ply_caption_of(story->explanation, story->page.moment);
  if (story->view == PLY_VIEW_BOARD)
    compose_board(story);
  else if (!(story->view == PLY_VIEW_TREE ? compose_tree : compose_curve)(story, error))
    return FALSE;
  *figure = story->style;
  figure->scene = story->page.scene;
  if (figure->camera.follows)
    figure->camera.centre = locate_head(story);
  figure->diagram = story->page.diagram;
  figure->chart = story->page.chart;
  figure->title = story->no_title ? NULL : story->page.title;
  figure->caption = story->no_caption ? NULL : story->page.caption;
  return TRUE;
}

gboolean ply_storyboard_get_page(guint page, PlyFigure *figure, gpointer data, GError **error) {
  PlyStoryboard *story = data;
  guint stop = g_array_index(story->stops, guint, page);
  story->step = story->stops_are_ticks ? PLY_STEP_END : stop;
  if (story->stops_are_ticks && stop != story->tick && !ply_storyboard_go_to(story, stop, error))
    return FALSE;
  return ply_storyboard_compose(story, figure, error);
}

GArray *ply_stops_between(guint first, guint last, guint every) {
  GArray *stops = g_array_new(FALSE, FALSE, sizeof(guint));
  for (guint stop = first; stop < last; stop += every)
    g_array_append_val(stops, stop);
  return g_array_append_val(stops, last);
}
