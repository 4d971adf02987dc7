#include "lab/diagnose/verdict.h"

#include "bots/bot.h"
#include "document/check.h"

static const char *const conducts[] = {
    [PLY_CONDUCT_CRASHES] = N_("The bot crashes, or gives no move that can be read."),
    [PLY_CONDUCT_TIMES_OUT] = N_("The bot does not answer in time: look for a loop or a "
                                 "recursion that never ends, or give it a longer timeout."),
    [PLY_CONDUCT_RANDOM] = N_("The bot seems to answer at random: its moves change when it is "
                              "asked again, and are right no more often than by chance."),
    [PLY_CONDUCT_INCONSISTENT] =
        N_("The bot answers the same question differently: look for a random choice, or for "
           "something that it keeps from one move to the next."),
};

static void list_suspects(const PlyInquiry *inquiry, PlyBugReport *report) {
  g_autoptr(GPtrArray) contenders = ply_inquiry_contenders(inquiry);
  gboolean is_open = !report->cause && !report->agrees && report->conduct == PLY_CONDUCT_SOUND;
  report->suspects = g_ptr_array_new_null_terminated(1, NULL, TRUE);
  for (guint i = 0; i < contenders->len && is_open; i++) {
    const char *cause = ((PlySuspect *)contenders->pdata[i])->bug->cause;
    if (cause && !g_ptr_array_find_with_equal_func(report->suspects, cause, g_str_equal, NULL))
      g_ptr_array_add(report->suspects, (char *)cause);
  }
}

static char *tell_reason(const PlyInquiry *inquiry, const PlyBugReport *report) {
  const char *name = inquiry->plan->reference->agent->name;
  if (report->agrees)
    return g_strdup_printf(_("The bot behaves as %s on every position tried."), name);
  if (report->cause)
    return g_strdup(_(ply_inquiry_culprit(inquiry)->bug->sentence));
  if (report->conduct != PLY_CONDUCT_SOUND)
    return g_strdup(_(conducts[report->conduct]));
  if (ply_inquiry_finds_own_evaluation(inquiry))
    return g_strdup(_(inquiry->list->own_evaluation.sentence));
  if (report->suspects->len > 0)
    return g_strdup_printf(_("The bot differs from %s, but its answers do not settle why."), name);
  if (ply_inquiry_allows_own_evaluation(inquiry))
    return g_strdup_printf(
        _("The bot plays moves that %s would not, perhaps because its evaluation differs."), name);
  return g_strdup_printf(
      ply_inquiry_count_misses(inquiry, PLY_ASPECT_MOVE) > 0
          ? _("The bot plays moves that %s would not, and no known mistake explains them all.")
          : _("The bot plays as %s does, but scores its other moves in another order."),
      name);
}

/* What a bot that agrees could send, to be cleared of the bugs that change no move. */
static const char *tell_unseen(const PlyInquiry *inquiry) {
  g_autoptr(GPtrArray) contenders = ply_inquiry_contenders(inquiry);
  const PlySuspect *last = contenders->len > 0 ? contenders->pdata[contenders->len - 1] : NULL;
  for (guint i = 0; i < inquiry->suspects->len && !(inquiry->reported & PLY_ASPECT_NODES); i++)
    if (g_array_index(inquiry->suspects, PlySuspect, i).bug->shows_only_in_work)
      return _("It reports no nodes, so wasted work would not be seen.");
  if (last && last->bug->cause && !(inquiry->reported & PLY_ASPECT_SCORES))
    return _("It reports no scores, so a mistake that changes no move would not be seen.");
  return NULL;
}

/* A count that is the same on every board says no more than none does. */
static gboolean reports_work(const PlyInquiry *inquiry) {
  const PlyProbe *first = inquiry->probes->pdata[0];
  for (guint i = 1; i < inquiry->probes->len; i++)
    if (((const PlyProbe *)inquiry->probes->pdata[i])->nodes != first->nodes)
      return TRUE;
  return FALSE;
}

static gboolean needs_work(const PlyInquiry *inquiry) {
  for (const PlyBug *bug = inquiry->list->bugs; bug->cause; bug++)
    for (int variant = 0; bug->shows_only_in_work && variant < MAX(bug->n_variants, 1); variant++)
      if (!bug->applies || bug->applies(&inquiry->plan->reference->params, variant))
        return TRUE;
  return FALSE;
}

static char *tell_evidence(const PlyInquiry *inquiry, const PlyBugReport *report) {
  GString *text = g_string_new(NULL);
  guint count = report->n_positions;
  if (report->agrees)
    g_string_printf(
        text,
        ngettext("It was asked about %u position.", "It was asked about %u positions.", count),
        count);
  else
    g_string_printf(text,
                    ngettext("It differs from the reference on %u of %u position.",
                             "It differs from the reference on %u of %u positions.", count),
                    report->n_wrong, count);
  if (report->cause && !report->twin)
    g_string_append_printf(text, " %s", _("This mistake, and no other, explains every answer."));
  if (report->cause && report->conduct != PLY_CONDUCT_SOUND)
    g_string_append_printf(text, " %s", _(conducts[report->conduct]));
  if (report->suspects->len > 0) {
    g_autofree char *names = g_strjoinv(", ", (char **)report->suspects->pdata);
    g_string_append_c(text, ' ');
    g_string_append_printf(text, _("Not ruled out: %s."), names);
    if (!(inquiry->reported & PLY_ASPECT_SCORES))
      g_string_append_printf(text, " %s", _("Scores in its replies would tell more."));
  }
  const char *unseen = report->agrees ? tell_unseen(inquiry) : NULL;
  if (unseen)
    g_string_append_printf(text, " %s", unseen);
  return g_string_free(text, FALSE);
}

static char *tell_difference(const PlyProbe *probe, PlyAspects faults, const PlyDecision *theirs) {
  const char *move = ply_move_phrase(probe->decision.turn.move);
  g_autofree char *right = ply_moves_phrase(probe->right_moves);
  if (probe->failure)
    return g_strdup(probe->failure);
  if (faults & PLY_ASPECT_MOVE)
    return g_strdup_printf(_("It chooses %s, and the reference %s."), move, right);
  if (faults & PLY_ASPECT_SCORING)
    return g_strdup(_("Its move is right, but its scores differ."));
  if (faults & PLY_ASPECT_NODES)
    return g_strdup_printf(_("Its move is right, but its count of nodes is %u, and the "
                             "reference’s %u."),
                           (guint)probe->nodes, (guint)theirs->nodes);
  return g_strdup(_("Its move is right, but it looks at the cells in another order."));
}

static void expect_scores(PlyScenario *test, const PlyProbe *probe, const PlyDecision *theirs) {
  for (int i = 0; i < theirs->n_options; i++) {
    const PlyOption *option = &theirs->options[i];
    PlyExpectation score = {PLY_EXPECT_SCORE, probe->seat, PLY_MOVE_BIT(option->move),
                            option->score};
    if (fabs(ply_probe_score(probe, option->move) - option->score) > PLY_SCORE_TOLERANCE &&
        !option->is_bound)
      g_array_append_val(test->expectations, score);
  }
}

/* It expects no more than it takes to catch the bot, so that another right bot passes. */
static gboolean add_expectations(PlyScenario *test, const PlyProbe *probe, PlyAspects faults,
                                 const PlyDecision *theirs) {
  guint64 nodes = probe->decision.nodes;
  PlyExpectation move = {PLY_EXPECT_MOVE, probe->seat, probe->right_moves};
  PlyExpectation fewer = {PLY_EXPECT_NODES, probe->seat, .nodes = (int)MIN(nodes - 1, G_MAXINT)};
  g_array_append_val(test->expectations, move);
  if (faults & PLY_ASPECT_MOVE)
    return TRUE;
  if (faults & PLY_ASPECT_NODES && nodes > theirs->nodes && theirs->nodes > 0)
    g_array_append_val(test->expectations, fewer);
  else if (faults & PLY_ASPECT_SCORING)
    expect_scores(test, probe, theirs);
  return test->expectations->len > 1;
}

static gboolean add_witness(const PlyInquiry *inquiry, const PlyProbe *probe, PlyBugReport *report,
                            GError **error) {
  PlyAspects faults = probe->misses & ply_inquiry_faults(inquiry);
  g_autoptr(PlyMatch) match = ply_match_copy(probe->match);
  ply_match_set_player(match, probe->seat, inquiry->plan->reference);
  if (!ply_match_decide(match, probe->seat, NULL, NULL, inquiry->cancellable, &report->theirs,
                        error))
    return FALSE;
  report->seat = probe->seat;
  report->ours = probe->decision;
  report->difference = tell_difference(probe, faults, &report->theirs);
  report->test = ply_scenario_new(match);
  report->test->seat = probe->seat;
  report->test->title = report->cause ? g_strdup_printf(_("Should be free of %s"), report->cause)
                                      : g_strdup_printf(_("Should agree with %s"),
                                                        ply_player_label(inquiry->plan->reference));
  report->is_caught = add_expectations(report->test, probe, faults, &report->theirs);
  return TRUE;
}

PlyBugReport *ply_inquiry_conclude(const PlyInquiry *inquiry, PlyConduct conduct, GError **error) {
  const PlySuspect *culprit = ply_inquiry_culprit(inquiry);
  const PlyProbe *witness = ply_inquiry_witness(inquiry);
  g_autoptr(PlyBugReport) report = g_new0(PlyBugReport, 1);
  report->agrees = !witness;
  report->hides_work = needs_work(inquiry) && !reports_work(inquiry);
  report->cause = culprit ? culprit->bug->cause : NULL;
  report->twin = culprit ? culprit->bug->twin : NULL;
  report->conduct = conduct;
  report->n_positions = inquiry->probes->len;
  report->n_wrong = ply_inquiry_count_misses(inquiry, ply_inquiry_faults(inquiry));
  list_suspects(inquiry, report);
  report->reason = tell_reason(inquiry, report);
  report->evidence = tell_evidence(inquiry, report);
  if (witness && !add_witness(inquiry, witness, report, error))
    return NULL;
  return g_steal_pointer(&report);
}
