#include "lab/diagnose/probe.h"

#include "bots/bot.h"

PlyBugAnswer ply_bug_answer(const PlyBug *bug, int variant, const PlyBugQuestion *question) {
  PlyBugAnswer answer = {0};
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    answer.scores[move] = NAN;
  PlyBugQuestion own = *question;
  own.data = bug->data;
  bug->answer(&own, variant, &answer);
  return answer;
}

PlyBugQuestion ply_probe_question(const PlyProbe *probe, const PlyBugList *list,
                                  const PlyParams *params) {
  return (PlyBugQuestion){probe->match->state, probe->seat, params,
                          probe->reference.moves != 0 ? &probe->reference : NULL, list};
}

PlyProbe *ply_probe_new(PlyMatch *match, int seat, const PlyBugList *list,
                        const PlyParams *params) {
  g_autoptr(PlyProbe) probe = g_new0(PlyProbe, 1);
  probe->match = match;
  probe->seat = seat;
  if (seat < match->state->n_players && ply_state_is_playing(match->state, seat))
    probe->safe = ply_state_safe_moves(match->state, seat);
  if (probe->safe == 0)
    return NULL;
  for (int variant = 0; variant < MAX(list->right.n_variants, 1); variant++) {
    if (list->right.applies && !list->right.applies(params, variant))
      continue;
    PlyBugQuestion question = ply_probe_question(probe, list, params);
    PlyBugAnswer answer = ply_bug_answer(&list->right, variant, &question);
    if (answer.moves == 0)
      return NULL;
    if (!question.reference)
      probe->reference = answer;
    probe->right_moves |= answer.moves;
  }
  return g_steal_pointer(&probe);
}

PlyProbe *ply_probe_repeat(const PlyProbe *probe) {
  return g_memdup2(&(PlyProbe){ply_match_copy(probe->match), probe->seat}, sizeof *probe);
}

void ply_probe_free(PlyProbe *probe) {
  ply_match_free(probe->match);
  ply_decision_clear(&probe->decision);
  g_free(probe->failure);
  g_clear_pointer(&probe->steps, g_array_unref);
  g_free(probe);
}

static gboolean note_focus(const PlyMoment *moment, gpointer steps) {
  if (moment->has_focus)
    g_array_append_vals(steps, &moment->focus, 1);
  return TRUE;
}

static guint64 count_searched(const PlyTree *tree) {
  guint64 count = 0;
  for (guint32 node = 1; node < ply_tree_size(tree); node++)
    count += !(ply_tree_node(tree, node)->flags & PLY_NODE_PRUNED);
  return count;
}

static void read_work(PlyProbe *probe, const PlyTrace *trace) {
  probe->nodes = probe->decision.nodes;
  if (!trace || ply_trace_is_cut_short(trace))
    return;
  const PlyTree *tree = ply_trace_get_tree(trace);
  ply_trace_foreach_step(trace, note_focus, probe->steps);
  if (probe->nodes == 0)
    probe->nodes = tree ? count_searched(tree) : probe->steps->len;
}

gboolean ply_probe_ask(PlyProbe *probe, PlyPlayer *bot, gboolean is_watched,
                       GCancellable *cancellable, GError **error) {
  g_autoptr(PlyTrace) trace = is_watched ? ply_trace_new(probe->seat) : NULL;
  g_autoptr(GError) failure = NULL;
  const PlyBotSpec *spec = ply_bot_get_spec(bot);
  gint64 start = g_get_monotonic_time();
  probe->steps = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  ply_match_set_player(probe->match, probe->seat, bot);
  if (ply_match_decide(probe->match, probe->seat, NULL, trace, cancellable, &probe->decision,
                       &failure)) {
    ply_decision_clear(&probe->decision);
    read_work(probe, trace);
    return TRUE;
  }
  if (!g_error_matches(failure, PLY_ERROR, PLY_ERROR_AGENT))
    return ply_fail_with(error, g_steal_pointer(&failure));
  probe->failure = g_strdup(failure->message);
  probe->has_timed_out = spec && spec->timeout_ms > 0 &&
                         g_get_monotonic_time() - start >= (gint64)spec->timeout_ms * 1000;
  return TRUE;
}

double ply_probe_score(const PlyProbe *probe, PlyMove move) {
  const PlyOption *option = ply_decision_option(&probe->decision, move);
  return option && !option->fatal && !probe->failure ? option->score : NAN;
}
