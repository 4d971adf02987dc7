#include "model/explanation.h"

#include "base/text.h"
#include "model/audit/audit.h"
#include "model/node-scene.h"

#include <math.h>

static const PlyLayer scores_layer = {
    "scores", N_("Scores"), N_("Each option with its score; ✕ marks a fatal one"), PLY_ROLE_CHOSEN};

static void clear_explanation(gpointer data) {
  PlyExplanation *explanation = data;
  ply_match_free(explanation->match);
  ply_decision_clear(&explanation->decision);
  ply_trace_free(explanation->trace);
}

PlyExplanation *ply_explanation_ref(PlyExplanation *explanation) {
  return g_atomic_rc_box_acquire(explanation);
}

void ply_explanation_unref(PlyExplanation *explanation) {
  g_atomic_rc_box_release_full(explanation, clear_explanation);
}

/* Takes `trace`. */
static PlyExplanation *explain(const PlyMatch *match, int seat, const PlyTurn *recorded,
                               PlyTrace *trace, GCancellable *cancellable, GError **error) {
  g_autoptr(PlyExplanation) explanation = g_atomic_rc_box_new0(PlyExplanation);
  explanation->match = ply_match_copy(match);
  explanation->seat = seat;
  explanation->trace = trace;
  explanation->played = recorded != NULL ? recorded->move : PLY_NO_MOVE;
  if (!ply_match_decide(explanation->match, seat, recorded, trace, cancellable,
                        &explanation->decision, error))
    return NULL;
  ply_trace_tree_searched(trace, explanation->decision.nodes);
  ply_audit(trace, explanation->match->state, &explanation->decision);
  return g_steal_pointer(&explanation);
}

PlyExplanation *ply_explanation_new(const PlyMatch *match, int seat, const PlyTurn *recorded,
                                    GCancellable *cancellable, GError **error) {
  return explain(match, seat, recorded, ply_trace_new(seat), cancellable, error);
}

PlyExplanation *ply_explanation_new_guided(const PlyExplanation *former, const PlyPoint *cells,
                                           guint count, GError **error) {
  PlyTrace *trace = ply_trace_new(former->seat);
  ply_trace_guide(trace, cells, count);
  return explain(former->match, former->seat, NULL, trace, NULL, error);
}

const char *ply_explanation_reason(const PlyExplanation *explanation) {
  const char *reason = ply_trace_get_reason(explanation->trace);
  return reason != NULL ? reason : _("It gives no reason.");
}

char *ply_explanation_difference(const PlyExplanation *explanation) {
  if (explanation->played == PLY_NO_MOVE || explanation->played == explanation->decision.turn.move)
    return NULL;
  return g_strdup_printf(_("The recording has another move here: %s."),
                         ply_move_phrase(explanation->played));
}

static gboolean is_midway(const PlyMoment *moment) {
  return moment != NULL && moment->step != PLY_STEP_END;
}

PlyDecision ply_explanation_options(const PlyExplanation *explanation, const PlyMoment *moment) {
  PlyDecision decision = explanation->decision;
  decision.turn.output = NULL;
  if (!is_midway(moment))
    return decision;
  decision.turn.move = PLY_NO_MOVE;
  for (int i = 0; i < decision.n_options; i++)
    if (!decision.options[i].fatal)
      decision.options[i].score = moment->scores[decision.options[i].move];
  return decision;
}

PlyRole ply_option_role(const PlyOption *option, PlyMove chosen) {
  if (option->fatal)
    return PLY_ROLE_DANGER;
  if (option->role != PLY_ROLE_NEUTRAL)
    return option->role;
  return option->move == chosen ? PLY_ROLE_CHOSEN : PLY_ROLE_NEUTRAL;
}

char *ply_option_describe(const PlyDecision *decision, const PlyOption *option) {
  if (option->fatal)
    return g_strdup(isnan(option->score) ? _("fatal") : _("fatal, 0"));
  if (isnan(option->score))
    return g_strdup(option->move == decision->turn.move ? _("chosen") : "–");
  return ply_text_typeset(ply_option_score_text(decision, option));
}

static char *badge_text(const PlyDecision *decision, const PlyOption *option) {
  const char *arrow = ply_move_arrow(option->move);
  if (option->fatal)
    return g_strconcat(arrow, " ✕", NULL);
  if (isnan(option->score))
    return g_strdup(arrow);
  g_autofree char *score = ply_text_typeset(ply_option_score_text(decision, option));
  return g_strconcat(arrow, " ", score, NULL);
}

static void describe_option(const PlyExplanation *explanation, const PlyOption *option,
                            PlyMove chosen, PlyScene *scene) {
  const PlyState *state = explanation->match->state;
  gboolean is_chosen = option->move == chosen;
  /* Off a grid the options lie too close together for a bare arrow to say anything. */
  if (!option->fatal && isnan(option->score) && !(is_chosen && scene->is_grid))
    return;
  PlyPoint place = state->game->locate(state, explanation->seat, option->move);
  g_autofree char *text = badge_text(&explanation->decision, option);
  /* Where options wear their regions' colours, only the choice is filled. */
  gboolean is_hollow = !option->fatal && option->role != PLY_ROLE_NEUTRAL;
  PlyStyle style = is_chosen ? PLY_STYLE_STRONG : is_hollow ? PLY_STYLE_OUTLINE : 0;
  PlyShape badge = ply_shape_label(PLY_SHAPE_BADGE, ply_option_role(option, chosen), style,
                                   option->move, place, text);
  ply_scene_add(scene, &scores_layer, &badge);
}

static PlyScene *describe_present(const PlyExplanation *explanation, const PlyMoment *moment) {
  const PlyState *state = explanation->match->state;
  PlyScene *scene = ply_scene_new((float)state->width, (float)state->height, state->game->is_grid);
  PlyDecision decision = ply_explanation_options(explanation, moment);
  PlyLayer scores = scores_layer;
  scores.hidden = explanation->match->players[explanation->seat]->agent->draws_values;
  if (scene->is_grid)
    ply_scene_declare(scene, &scores);
  ply_moment_describe(moment, scene);
  state->game->describe(state, explanation->seat, scene);
  for (int i = 0; i < decision.n_options; i++)
    describe_option(explanation, &decision.options[i], decision.turn.move, scene);
  /* A script, a bot or a person may reverse, which is no option. */
  if (decision.turn.move != PLY_NO_MOVE && !ply_decision_option(&decision, decision.turn.move)) {
    PlyMove move = decision.turn.move;
    PlyOption stray = {move, state->game->is_fatal(state, explanation->seat, move), NAN};
    describe_option(explanation, &stray, move, scene);
  }
  return scene;
}

PlyScene *ply_explanation_describe_node(const PlyExplanation *explanation, const PlyMoment *moment,
                                        guint32 node) {
  g_autoptr(PlyMoment) end =
      moment == NULL ? ply_moment_new(explanation->trace, PLY_STEP_END) : NULL;
  moment = moment != NULL ? moment : end;
  PlyScene *scene = describe_present(explanation, moment);
  gboolean is_picked = node < moment->n_nodes;
  node = is_picked ? node : moment->node;
  if (node != 0 && node != PLY_NO_NODE)
    ply_node_describe((PlyNodeRef){explanation->match, moment, node}, is_picked, scene);
  /* A search by playouts stays at one node for several steps, which only their remarks tell apart.
   */
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  if (!is_picked && is_midway(moment) && tree != NULL && tree->backup == PLY_BACKUP_PLAYOUTS &&
      moment->remark != NULL)
    scene->caption = g_string_chunk_insert(scene->strings, moment->remark);
  return scene;
}

PlyScene *ply_explanation_describe(const PlyExplanation *explanation, const PlyMoment *moment) {
  return ply_explanation_describe_node(explanation, moment, PLY_NO_NODE);
}

PlyExplanation *ply_explanation_new_at(const PlyTimeline *timeline, guint32 tick, int seat,
                                       GCancellable *cancellable, GError **error) {
  g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, tick);
  PlyTurn turn;
  gboolean is_recorded = ply_timeline_get_turn(timeline, match, seat, &turn);
  return ply_explanation_new(match, seat, is_recorded ? &turn : NULL, cancellable, error);
}
