/* plyglass-cli explain: one decision, as board, table and sentence. */
#include "base/text.h"
#include "bots/bot.h"
#include "cli/input.h"
#include "cli/output-tree.h"
#include "cli/output.h"
#include "document/format/scenario-io.h"
#include "model/trace/queue-text.h"

#include <math.h>

#define MAX_QUEUE_SHOWN 24

static void append_code(GString *out, const PlyMoment *moment) {
  const GPtrArray *code = ply_trace_get_code(moment->trace);
  ply_append_printf_line(out, _("Step %u of %u"), moment->step + 1,
                         ply_trace_count_steps(moment->trace));
  for (guint line = 0; line < code->len; line++)
    ply_append_printf_line(out, "%c %2u  %s", (int)line == moment->line ? '>' : ' ', line + 1,
                           (const char *)code->pdata[line]);
  g_string_append_c(out, '\n');
  ply_append_line(out, moment->remark);
}

static void append_variables(GString *out, const PlyMoment *moment) {
  for (guint i = 0; i < moment->variables->len; i++) {
    const PlyVariable *variable = &g_array_index(moment->variables, PlyVariable, i);
    g_autofree char *value = ply_text_score(variable->value);
    g_string_append_printf(out, "%s = %s\n", variable->name, value);
  }
  g_autofree char *queue =
      moment->queue->len > 0 ? ply_queue_describe(moment, MAX_QUEUE_SHOWN) : NULL;
  ply_append_line(out, queue);
}

static void append_conclusion(GString *out, const PlyExplanation *explanation) {
  const PlyDecision *decision = &explanation->decision;
  g_autofree char *difference = ply_explanation_difference(explanation);
  ply_append_options(out, decision, decision->turn.move);
  g_string_append_c(out, '\n');
  ply_append_line(out, ply_explanation_reason(explanation));
  ply_append_line(out, difference);
  ply_append_printf_line(out, _("Nodes: %lu. Steps: %u."), (unsigned long)decision->nodes,
                         ply_trace_count_steps(explanation->trace));
  if (ply_trace_is_cut_short(explanation->trace))
    ply_append_line(out, _("The trace holds only part of the search; the decision is unaffected."));
  ply_append_audit(out, ply_trace_get_tree(explanation->trace));
  ply_append_bot_log(out, decision);
}

static void print_text(const PlyExplanation *explanation, const PlyMoment *moment) {
  g_autoptr(GString) out = g_string_new(NULL);
  ply_append_decider(out, explanation);
  g_string_append_c(out, '\n');
  ply_state_write(explanation->match->state, out);
  g_string_append_c(out, '\n');
  if (moment) {
    PlyDecision so_far = ply_explanation_options(explanation, moment);
    append_code(out, moment);
    append_variables(out, moment);
    g_string_append_c(out, '\n');
    ply_append_options(out, &so_far, PLY_NO_MOVE);
  } else {
    append_conclusion(out, explanation);
  }
  ply_print("%s", out->str);
}

static void add_frontier(json_object *step, const PlyMoment *moment) {
  json_object *frontier = ply_json_add_array(step, "frontier");
  for (guint i = 0; i < moment->queue->len; i++) {
    const PlyQueued *queued = &g_array_index(moment->queue, PlyQueued, i);
    json_object *entry = ply_json_add_object(frontier);
    ply_json_set_number(entry, "x", queued->cell.x);
    ply_json_set_number(entry, "y", ply_trace_row(moment->trace, queued->cell.y));
    ply_json_set_number(entry, "key", ply_tree_widen(queued->key));
  }
}

static json_object *moment_to_json(const PlyExplanation *explanation, const PlyMoment *moment) {
  const GPtrArray *code = ply_trace_get_code(moment->trace);
  gboolean has_line = moment->line >= 0 && (guint)moment->line < code->len;
  json_object *step = json_object_new_object(), *variables = json_object_new_object();
  ply_json_set_number(step, "number", moment->step + 1);
  ply_json_set_number(step, "line", has_line ? (double)moment->line + 1 : NAN);
  ply_json_set_text(step, "code", has_line ? code->pdata[moment->line] : NULL);
  ply_json_set_text(step, "remark", moment->remark);
  for (guint i = 0; i < moment->variables->len; i++) {
    const PlyVariable *variable = &g_array_index(moment->variables, PlyVariable, i);
    ply_json_set_number(variables, variable->name, variable->value);
  }
  json_object_object_add(step, "variables", variables);
  if (ply_trace_get_frontier_order(moment->trace) != NULL)
    add_frontier(step, moment);
  PlyDecision so_far = ply_explanation_options(explanation, moment);
  ply_json_set_options(step, &so_far);
  if (moment->node != PLY_NO_NODE)
    ply_json_set_number(step, "node", moment->node);
  ply_json_set_tree(step, moment->trace, moment);
  return step;
}

static void print_json(const PlyExplanation *explanation, const PlyMoment *moment) {
  const PlyDecision *decision = &explanation->decision;
  g_autofree char *player = ply_player_format(explanation->match->players[explanation->seat]);
  g_auto(PlyBotOutput) output = ply_bot_output_read(decision->turn.output);
  g_autoptr(json_object) root = json_object_new_object();
  ply_json_set_number(root, "tick", explanation->match->state->tick);
  ply_json_set_number(root, "seat", explanation->seat + 1);
  ply_json_set_text(root, "player", player);
  ply_json_set_move(root, "move", decision->turn.move);
  ply_json_set_move(root, "played", explanation->played);
  ply_json_set_options(root, decision);
  ply_json_set_boolean(root, "tie", ply_moves_count(ply_decision_ties(decision)) > 1);
  ply_json_set_number(root, "nodes", (double)decision->nodes);
  ply_json_set_number(root, "steps", ply_trace_count_steps(explanation->trace));
  ply_json_set_text(root, "reason", ply_explanation_reason(explanation));
  const GPtrArray *sentences = ply_trace_get_warnings(explanation->trace);
  json_object *warnings = ply_json_add_array(root, "warnings");
  for (guint i = 0; i < sentences->len; i++)
    ply_json_add_text(warnings, sentences->pdata[i]);
  if (*output.log)
    ply_json_set_text(root, "log", output.log);
  ply_json_set_tree(root, explanation->trace, NULL);
  ply_json_set_audit(root, ply_trace_get_tree(explanation->trace));
  if (moment)
    json_object_object_add(root, "step", moment_to_json(explanation, moment));
  ply_print_json(root);
}

static gboolean explain(PlyCall *call, GError **error) {
  PlyInput input = {0};
  char *step = NULL;
  gboolean json = FALSE;
  const GOptionEntry options[] = {
      PLY_OPTION("step", 0, &step, N_("Stop inside the decision, after its step N"), "N"),
      PLY_OPTION_FLAG("json", &json, N_("Print JSON")),
      {NULL}};
  ply_call_add_options(call, options);
  ply_input_add_options(&input, call,
                        PLY_INPUT_GAME | PLY_INPUT_PLAYERS | PLY_INPUT_SEAT | PLY_INPUT_TICK);
  if (!ply_call_parse(call, 0, 1, error))
    return FALSE;
  g_autoptr(PlyScenario) scenario = ply_input_load(&input, call->arguments[0], error);
  g_autoptr(PlyExplanation) explanation =
      scenario ? ply_input_explain(&input, scenario, error) : NULL;
  guint index = PLY_STEP_END;
  if (!explanation || !ply_option_to_step(step, explanation, &index, error))
    return FALSE;
  /* Those of a running bot have been printed already, but not those of a recorded one. */
  const GPtrArray *warnings = ply_trace_get_warnings(explanation->trace);
  for (guint i = 0; i < warnings->len; i++)
    ply_print_warning(warnings->pdata[i]);
  g_autoptr(PlyMoment) moment = step ? ply_moment_new(explanation->trace, index) : NULL;
  (json ? print_json : print_text)(explanation, moment);
  return TRUE;
}

const PlyCommand ply_explain_command = {
    .name = "explain",
    .arguments = N_("FILE"),
    .summary = N_("Show one decision, and why it was taken"),
    .examples = "plyglass-cli explain game.scenario --seat 2 --tick 40\n"
                "plyglass-cli explain game.scenario --step 12\n"
                "plyglass-cli explain game.scenario --bot 'python3 bot.py' --json",
    .run = explain,
};
