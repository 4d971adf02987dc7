#include "teach/web/frames.h"

#include "base/text.h"
#include "model/audit/audit.h"
#include "model/trace/queue-text.h"
#include "render/board/readout.h"

/* A small board is drawn for a phone, and a browser enlarges it. */
#define LEAST_BOARD_SIDE 360.0
#define MOST_BOARD_SIDE 660.0
#define USUAL_LABELS_WIDTH 500.0
#define COURT_WIDTH 420.0
#define LEAST_TREE_HEIGHT 300.0
#define SWATCH_SIDE 20
#define MAX_CELLS_LISTED 12

static const PlyBox usual_tree = {0, 0, 640, 380}, largest_tree = {0, 0, 1100, 620};
static const PlyBox usual_curve = {0, 0, 420, 260};

typedef struct {
  const PlyWebFramer *framer;
  const PlyScene *scene;
  PlyViewport viewport;
  const PlyLayer *layer;
  const PlyChart *chart;
} FrameSubject;

static PlyLook look_of(const PlyWebFramer *framer, PlyTheme theme) {
  return (PlyLook){theme, NULL, framer->replay->scale};
}

/* Takes `text`, and leaves out a NULL one. */
static void set_words(json_object *object, const char *key, char *text) {
  g_autofree char *words = text ? ply_text_typeset(text) : NULL;
  if (words)
    ply_json_set_text(object, key, words);
}

/* The board. */

/* A large board has larger labels, since a phone shrinks it. */
static PlyLook board_look(const PlyWebFramer *framer, PlyTheme theme) {
  PlyLook look = look_of(framer, theme);
  look.scale = MAX(ply_look_scale(&look), framer->board_width / USUAL_LABELS_WIDTH);
  return look;
}

static void draw_board(cairo_t *cr, PlyTheme theme, gpointer data) {
  const FrameSubject *subject = data;
  PlyLook look = board_look(subject->framer, theme);
  ply_board_draw(cr, subject->scene, &look, &subject->viewport, subject->framer->replay->toggles);
}

static void draw_swatch(cairo_t *cr, PlyTheme theme, gpointer data) {
  const FrameSubject *subject = data;
  PlyLook look = look_of(subject->framer, theme);
  ply_board_draw_swatch(cr, subject->scene, subject->layer, &look, SWATCH_SIDE);
}

static void size_board(PlyWebFramer *framer, const PlyScene *scene) {
  PlyLook look = look_of(framer, PLY_THEME_LIGHT);
  const PlyBoardCamera *camera = &framer->replay->camera;
  double width, height,
      across = camera->width > 0 ? MIN(camera->width, scene->width) : scene->width;
  ply_board_camera_natural_size(camera, scene, &look, &width, &height);
  double wanted =
      scene->is_grid ? (across + 1.5) * ply_board_legible_unit(scene, &look) : COURT_WIDTH;
  double scale = MIN(MAX(wanted, LEAST_BOARD_SIDE) / width, MOST_BOARD_SIDE / MAX(width, height));
  framer->board_width = (int)ceil(MAX(scale * width, LEAST_BOARD_SIDE / 2));
  framer->board_height = (int)ceil(MAX(scale * height, LEAST_BOARD_SIDE / 3));
}

static void extend_legend(PlyWebFramer *framer, const PlyScene *scene) {
  PlyLayerSet used = 0;
  for (guint i = 0; i < scene->shapes->len; i++)
    used |= PLY_LAYER_BIT(ply_scene_shape(scene, i)->layer);
  for (guint i = 0; i < scene->layers->len; i++) {
    const PlyLayer *layer = &g_array_index(scene->layers, PlyLayer, i);
    if (!(used & PLY_LAYER_BIT(i + 1)) || !ply_layer_is_shown(layer, framer->replay->toggles) ||
        ply_json_member(framer->legend, layer->id))
      continue;
    FrameSubject subject = {framer, scene, .layer = layer};
    json_object *entry = json_object_new_object();
    ply_json_set_number(
        entry, "picture",
        ply_album_add(framer->album, SWATCH_SIDE, SWATCH_SIDE, draw_swatch, &subject));
    ply_json_set_text(entry, "label", layer->label);
    ply_json_set_text(entry, "help", layer->help);
    json_object_object_add(framer->legend, layer->id, entry);
  }
}

static json_object *frame_scene(PlyWebFramer *framer, const PlyScene *scene) {
  const PlyState *state = framer->match->state;
  if (framer->board_width == 0)
    size_board(framer, scene);
  PlyLook look = board_look(framer, PLY_THEME_LIGHT);
  PlyBoardCamera camera = framer->replay->camera;
  if (camera.follows)
    camera.centre = state->game->locate(state, framer->replay->seat, PLY_NO_MOVE);
  FrameSubject subject = {
      framer, scene,
      ply_board_camera_view(&camera, scene, &look, framer->board_width, framer->board_height)};
  json_object *frame = json_object_new_object();
  ply_json_set_number(frame, "board",
                      ply_album_add(framer->album, framer->board_width, framer->board_height,
                                    draw_board, &subject));
  set_words(frame, "place", g_strdup(scene->caption));
  set_words(frame, "notice",
            ply_illegible_notice(scene, ply_board_find_illegible(scene, &look, &subject.viewport,
                                                                 framer->replay->toggles)));
  return frame;
}

/* The tree, or the learning curve. */

static void draw_tree(cairo_t *cr, PlyTheme theme, gpointer data) {
  const PlyWebFramer *framer = data;
  PlyCamera camera = framer->camera;
  camera.look.theme = theme;
  ply_diagram_draw(cr, framer->diagram, &camera);
}

static void draw_curve(cairo_t *cr, PlyTheme theme, gpointer data) {
  const FrameSubject *subject = data;
  PlyLook look = look_of(subject->framer, theme);
  ply_chart_draw(cr, subject->chart, &look, usual_curve.width, usual_curve.height, NULL);
}

/* A tree that can be drawn whole gets the room for that, and any other the usual room. */
static void size_tree(PlyWebFramer *framer) {
  PlyCamera *camera = &framer->camera;
  *camera = (PlyCamera){largest_tree.width, largest_tree.height, look_of(framer, PLY_THEME_LIGHT)};
  ply_camera_home(camera, framer->diagram);
  PlyBox natural = ply_diagram_natural_size(framer->diagram, camera);
  gboolean is_whole = camera->is_whole;
  camera->width =
      is_whole ? CLAMP(natural.width, LEAST_BOARD_SIDE, camera->width) : usual_tree.width;
  camera->height =
      is_whole ? CLAMP(natural.height, LEAST_TREE_HEIGHT, camera->height) : usual_tree.height;
  ply_camera_home(camera, framer->diagram);
  double scale = is_whole ? MAX(camera->scale, PLY_LEAST_LEGIBLE_SCALE) : 1;
  framer->least_tree_width = ceil(camera->width * PLY_LEAST_LEGIBLE_SCALE / scale);
}

static void frame_tree(PlyWebFramer *framer, const PlyMoment *moment, guint32 node,
                       json_object *frame) {
  PlyCamera *camera = &framer->camera;
  gboolean is_midway = moment->step != PLY_STEP_END;
  guint32 focus = node != PLY_NO_NODE || !is_midway ? node
                  : moment->node != PLY_NO_NODE     ? moment->node
                                                    : moment->n_nodes - 1;
  ply_diagram_set_moment(framer->diagram, is_midway ? moment : NULL);
  ply_diagram_select(framer->diagram, node);
  ply_camera_home(camera, framer->diagram);
  if (node != PLY_NO_NODE || (is_midway && camera->form != PLY_FORM_PROFILE))
    ply_camera_show(camera, framer->diagram, focus);
  ply_json_set_number(
      frame, "tree",
      ply_album_add(framer->album, (int)camera->width, (int)camera->height, draw_tree, framer));
  focus = focus != PLY_NO_NODE ? focus : 0;
  PlyBox box;
  if (camera->form != PLY_FORM_PROFILE && ply_diagram_locate(framer->diagram, camera, focus, &box))
    ply_json_set_number(frame, "focus", round(box.x + box.width / 2));
  set_words(frame, "node", ply_diagram_describe(framer->diagram, focus));
  ply_diagram_set_moment(framer->diagram, NULL);
}

static const PlyCurve *curve_of(const PlyWebFramer *framer) {
  return framer->explanation && !framer->replay->no_tree
             ? ply_trace_get_curve(framer->explanation->trace)
             : NULL;
}

static void frame_curve(PlyWebFramer *framer, guint step, json_object *frame) {
  g_autoptr(PlyChart) chart = ply_chart_of_curve(curve_of(framer), step);
  FrameSubject subject = {framer, .chart = chart};
  ply_json_set_number(frame, "tree",
                      ply_album_add(framer->album, (int)usual_curve.width, (int)usual_curve.height,
                                    draw_curve, &subject));
}

void ply_web_framer_begin(PlyWebFramer *framer, json_object *tick) {
  const PlyWebReplay *replay = framer->replay;
  const PlyTree *tree = framer->explanation && !replay->no_tree
                            ? ply_trace_get_tree(framer->explanation->trace)
                            : NULL;
  framer->legend = json_object_new_object();
  json_object_object_add(tick, "legend", framer->legend);
  if (curve_of(framer)) {
    ply_json_set_text(tick, "treeTitle", _("Learning curve"));
  } else if (tree) {
    framer->diagram = ply_diagram_new(tree);
    if (replay->levels > 0)
      ply_diagram_unfold_levels(framer->diagram, replay->levels);
    ply_diagram_set_options(framer->diagram, replay->tree);
    size_tree(framer);
    ply_json_set_text(tick, "treeTitle", _("Search tree"));
    ply_json_set_number(tick, "treeWidth", framer->least_tree_width);
  }
}

void ply_web_framer_end(PlyWebFramer *framer) {
  g_clear_pointer(&framer->diagram, ply_diagram_free);
}

/* The words. */

static void add_options(const PlyExplanation *explanation, const PlyMoment *moment,
                        json_object *frame) {
  PlyDecision decision = ply_explanation_options(explanation, moment);
  json_object *options = ply_json_add_array(frame, "options");
  for (int i = 0; i < decision.n_options; i++) {
    const PlyOption *option = &decision.options[i];
    json_object *row = ply_json_add_object(options);
    set_words(row, "name",
              g_strconcat(ply_move_arrow(option->move), " ", ply_move_label(option->move), NULL));
    set_words(row, "value", ply_option_describe(&decision, option));
    if (option->fatal || option->move == decision.turn.move)
      ply_json_set_text(row, "style", option->fatal ? "wrong" : "chosen");
  }
}

static void add_variables(const PlyMoment *moment, json_object *frame) {
  json_object *variables = ply_json_add_array(frame, "variables");
  for (guint i = 0; i < moment->variables->len; i++) {
    const PlyVariable *variable = &g_array_index(moment->variables, PlyVariable, i);
    json_object *row = ply_json_add_object(variables);
    ply_json_set_text(row, "name", _(variable->name));
    set_words(row, "value", ply_variable_text(variable->value));
    if (variable->changed)
      ply_json_set_text(row, "style", "changed");
  }
  if (moment->queue->len > 0)
    set_words(frame, "queue", ply_queue_describe(moment, MAX_CELLS_LISTED));
}

static void add_step_words(const PlyMoment *moment, json_object *frame) {
  const GPtrArray *code = ply_trace_get_code(moment->trace);
  gboolean has_line = moment->line >= 0 && (guint)moment->line < code->len;
  set_words(frame, "headline",
            g_strdup_printf(_("Step %'u of %'u"), moment->step + 1,
                            ply_trace_count_steps(moment->trace)));
  set_words(frame, "sentence",
            moment->remark ? g_strdup(moment->remark)
                           : ply_text_trim(has_line ? code->pdata[moment->line] : ""));
  ply_json_set_number(frame, "line", moment->line);
  add_variables(moment, frame);
}

static void add_decision_words(const PlyExplanation *explanation, json_object *frame) {
  const PlyDecision *decision = &explanation->decision;
  char *difference = ply_explanation_difference(explanation);
  ply_json_set_text(frame, "headline", ply_move_headline(decision->turn.move));
  set_words(frame, "sentence", g_strdup(ply_explanation_reason(explanation)));
  set_words(frame, "aside", difference ? difference : ply_state_fates(explanation->match->state));
  set_words(frame, "audit", ply_audit_summary(ply_trace_get_tree(explanation->trace)));
  if (decision->nodes > 0)
    set_words(frame, "work",
              g_strdup_printf(ngettext("%'lu node", "%'lu nodes", decision->nodes),
                              (gulong)decision->nodes));
}

static json_object *frame_position(PlyWebFramer *framer, const PlyScene *given) {
  g_autoptr(PlyScene) scene = ply_state_describe(framer->match->state, framer->replay->seat);
  for (guint i = 0; given && i < given->shapes->len; i++)
    ply_scene_add(scene, NULL, ply_scene_shape(given, i));
  return frame_scene(framer, scene);
}

static json_object *frame_fate(PlyWebFramer *framer) {
  const PlyState *state = framer->match->state;
  json_object *frame = frame_position(framer, NULL);
  PlyOutcome outcome = state->players[framer->replay->seat].outcome;
  ply_json_set_text(frame, "headline",
                    outcome == PLY_RUNNING ? _("No Decision") : ply_outcome_headline(outcome));
  set_words(frame, "sentence", ply_state_fates(state));
  return frame;
}

json_object *ply_web_frame_at(PlyWebFramer *framer, guint step) {
  const PlyWebReplay *replay = framer->replay;
  const PlyExplanation *explanation = framer->explanation;
  if (!explanation)
    return frame_fate(framer);
  g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
  gboolean is_opening = framer->match->state->tick == replay->tick && step == replay->step;
  guint32 node = is_opening && replay->node < moment->n_nodes ? replay->node : PLY_NO_NODE;
  g_autoptr(PlyScene) scene = ply_explanation_describe_node(explanation, moment, node);
  json_object *frame = frame_scene(framer, scene);
  extend_legend(framer, scene);
  if (framer->diagram)
    frame_tree(framer, moment, node, frame);
  else if (curve_of(framer))
    frame_curve(framer, step, frame);
  add_options(explanation, moment, frame);
  if (step == PLY_STEP_END)
    add_decision_words(explanation, frame);
  else
    add_step_words(moment, frame);
  return frame;
}

json_object *ply_web_frame_concealed(PlyWebFramer *framer) {
  return frame_position(framer, framer->replay->given);
}

json_object *ply_web_frame_beside(PlyWebFramer *framer, const PlyExplanation *other) {
  const PlyPlayer *player = other->match->players[other->seat];
  g_autoptr(PlyScene) scene = ply_explanation_describe(other, NULL);
  json_object *frame = frame_scene(framer, scene);
  set_words(frame, "place", ply_player_format_as(player, _(player->agent->label)));
  add_decision_words(other, frame);
  return frame;
}
