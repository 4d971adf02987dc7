#include "cli/commands/render/renderer.h"

#include "base/text.h"
#include "cli/output.h"

#define MAX_LEVELS 1000
#define MAX_ZOOM 4096

void ply_renderer_clear(PlyRenderer *renderer) {
  ply_storyboard_clear(&renderer->story);
  g_clear_pointer(&renderer->toggles, ply_layer_toggles_free);
  ply_replacements_clear(&renderer->given);
}

gboolean ply_renderer_explain(guint32 tick, PlyExplanation **explanation, gpointer data,
                              GError **error) {
  const PlyRenderer *renderer = data;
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

static gboolean toggle_layer(PlyRenderer *renderer, const char *word, const char *const *ids,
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
gboolean ply_renderer_read_layers(PlyRenderer *renderer, GError **error) {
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

gboolean ply_renderer_read_range(PlyRenderer *renderer, const char *option, const char *text,
                                 int min, int max, GError **error) {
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

gboolean ply_renderer_read_options(PlyRenderer *renderer, PlyExportFormat format, GError **error) {
  static const char *const views[] = {"board", "tree", "curve", NULL};
  const PlyRenderOptions *options = renderer->options;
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
      .explain = ply_renderer_explain,
      .data = renderer,
      .step = PLY_STEP_END,
  };
  return ply_option_to_int("--every", options->every, 1, PLY_MAX_TICKS, &renderer->every, error) &&
         ply_picture_read_options(&options->picture, &renderer->story.style, error);
}

gboolean ply_renderer_read_node(PlyRenderer *renderer, GError **error) {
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
