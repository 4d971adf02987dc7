#include "document/check.h"

#include "base/text.h"

#include <math.h>

/* A verdict is settled once it says what happened. */
static void settle(PlyVerdict *verdict, const PlyState *state, gboolean passed, char *actual) {
  verdict->passed = passed;
  verdict->actual = actual;
  verdict->tick = state->tick;
  verdict->wrong_tick = -1;
}

static char *describe_ending(const PlyState *state, int seat, guint32 ticks) {
  g_autofree char *fate = ply_state_fate(state, seat);
  if (ticks == 0)
    return g_strdup_printf(_("The game was already over at tick %u. %s"), state->tick, fate);
  return g_strdup_printf(ngettext("%s That was at tick %u, after %u tick.",
                                  "%s That was at tick %u, after %u ticks.", ticks),
                         fate, state->tick, ticks);
}

static void judge_move(PlyVerdict *verdict, const PlyExplanation *explanation) {
  const PlyExpectation *expectation = &verdict->expectation;
  PlyMove move = explanation->decision.turn.move;
  PlyMoveSet right =
      expectation->kind == PLY_EXPECT_MOVE ? expectation->moves : ~expectation->moves;
  PlyMoveSet others = ply_decision_ties(&explanation->decision) & ~PLY_MOVE_BIT(move);
  g_autofree char *tied = others ? ply_moves_phrase(others) : NULL;
  int player = expectation->seat + 1;
  settle(verdict, explanation->match->state, ply_moves_have(right, move),
         tied ? g_strdup_printf(explanation->decision.as_good
                                    ? _("Player %d played %s, which is tied with %s.")
                                    : _("Player %d played %s, which scored the same as %s."),
                                player, ply_move_phrase(move), tied)
              : g_strdup_printf(_("Player %d played %s."), player, ply_move_phrase(move)));
  verdict->rests_on_tie = verdict->passed && (others & ~right) != 0;
  if (!verdict->passed)
    verdict->wrong_tick = (int)verdict->tick;
}

static char *format_score(double score, double expected) {
  return ply_text_score_beside(score,
                               fabs(score - expected) > PLY_SCORE_TOLERANCE ? expected : score);
}

static void judge_score(PlyVerdict *verdict, const PlyExplanation *explanation) {
  const PlyExpectation *expectation = &verdict->expectation;
  const PlyState *state = explanation->match->state;
  PlyMove move = ply_expectation_move(expectation);
  const PlyOption *option = ply_decision_option(&explanation->decision, move);
  const char *phrase = ply_move_phrase(move);
  int player = expectation->seat + 1;
  if (!option) {
    settle(verdict, state, FALSE,
           g_strdup_printf(_("Player %d gave %s no score: that is not one of its options."), player,
                           phrase));
  } else if (isnan(option->score)) {
    settle(verdict, state, FALSE,
           g_strdup_printf(_("Player %d gave %s no score."), player, phrase));
  } else {
    g_autofree char *score = format_score(option->score, expectation->score);
    settle(verdict, state, fabs(option->score - expectation->score) <= PLY_SCORE_TOLERANCE,
           g_strdup_printf(option->is_bound ? _("Player %d gave %s a score of %s at most.")
                                            : _("Player %d gave %s a score of %s."),
                           player, phrase, score));
  }
}

static void judge_nodes(PlyVerdict *verdict, const PlyExplanation *explanation) {
  guint64 nodes = explanation->decision.nodes;
  int player = verdict->expectation.seat + 1, shown = (int)MIN(nodes, G_MAXINT);
  settle(verdict, explanation->match->state,
         nodes > 0 && nodes <= (guint64)verdict->expectation.nodes,
         nodes == 0 ? g_strdup_printf(_("Player %d reported no nodes."), player)
                    : g_strdup_printf(ngettext("Player %d searched %d node.",
                                               "Player %d searched %d nodes.", shown),
                                      player, shown));
}

static gboolean is_met_by(PlyExpectKind kind, PlyOutcome outcome) {
  return (outcome == PLY_WON && (kind == PLY_EXPECT_WIN || kind == PLY_EXPECT_SURVIVE)) ||
         (outcome == PLY_LOST && kind == PLY_EXPECT_LOSE) ||
         (outcome == PLY_DRAWN && kind == PLY_EXPECT_DRAW);
}

/* A walk that is too dear may go on for as many ticks as it could pay, so as to tell its cost. */
static void judge_cost(PlyVerdict *verdict, const PlyState *state, guint32 ticks) {
  int seat = verdict->expectation.seat, most = verdict->expectation.cost;
  int cost = state->players[seat].score;
  if (state->players[seat].outcome == PLY_WON)
    settle(verdict, state, cost <= most,
           g_strdup_printf(_("Player %d won at tick %u, at a cost of %d."), seat + 1, state->tick,
                           cost));
  else if (cost > most && ticks > (guint32)most)
    settle(verdict, state, FALSE,
           g_strdup_printf(_("Player %d had not won by tick %u, and had already paid %d."),
                           seat + 1, state->tick, cost));
}

/* Settles the verdict if `state`, `ticks` after the position judged, is enough to tell. */
static void judge_play(PlyVerdict *verdict, const PlyState *state, guint32 ticks) {
  PlyExpectKind kind = verdict->expectation.kind;
  int seat = verdict->expectation.seat;
  /* What happened in the tick that led to the position judged does not count. */
  PlyEvents events = ticks > 0 ? state->players[seat].events : 0;
  const PlyGoal *goal = verdict->expectation.goal;
  gboolean is_due = ticks >= (guint32)verdict->expectation.ticks;
  PlyOutcome outcome = state->players[seat].outcome;

  if (kind == PLY_EXPECT_COST && (outcome == PLY_RUNNING || outcome == PLY_WON))
    judge_cost(verdict, state, ticks);
  else if (goal && events & (goal->met_by | goal->failed_by))
    settle(verdict, state, (events & goal->met_by) != 0,
           goal->report(seat + 1, events, state->tick, ticks));
  else if (!ply_state_is_playing(state, seat))
    settle(verdict, state, is_met_by(kind, outcome), describe_ending(state, seat, ticks));
  else if (kind == PLY_EXPECT_SURVIVE && is_due)
    settle(verdict, state, TRUE,
           g_strdup_printf(_("Player %d was still playing at tick %u."), seat + 1, state->tick));
  else if (goal && goal->has_deadline && is_due)
    settle(verdict, state, FALSE, goal->report(seat + 1, 0, state->tick, ticks));
}

static PlyVerdict *verdict_at(const PlyCheckResult *result, guint index) {
  return &g_array_index(result->verdicts, PlyVerdict, index);
}

static gboolean is_agent_failure(const GError *error) {
  return g_error_matches(error, PLY_ERROR, PLY_ERROR_AGENT);
}

static void settle_failure(PlyVerdict *verdict, const PlyState *state, const GError *failure) {
  settle(verdict, state, FALSE,
         g_strdup_printf(_("No move was made at tick %u: %s"), state->tick, failure->message));
}

static void judge_decisions(PlyCheckResult *result, int seat, const GError *failure) {
  const PlyState *state = ply_timeline_end(result->play)->state;
  for (guint i = 0; i < result->verdicts->len; i++) {
    PlyVerdict *verdict = verdict_at(result, i);
    if (verdict->expectation.seat != seat ||
        !ply_expectation_is_about_decision(&verdict->expectation))
      continue;
    if (failure)
      settle_failure(verdict, state, failure);
    else if (!result->explanations[seat])
      settle(verdict, state, FALSE, describe_ending(state, seat, 0));
    else if (verdict->expectation.kind == PLY_EXPECT_BEHAVIOUR)
      settle(verdict, state, FALSE, g_strdup(_("Only a test is diagnosed.")));
    else if (verdict->expectation.kind == PLY_EXPECT_SCORE)
      judge_score(verdict, result->explanations[seat]);
    else if (verdict->expectation.kind == PLY_EXPECT_NODES)
      judge_nodes(verdict, result->explanations[seat]);
    else
      judge_move(verdict, result->explanations[seat]);
  }
}

static gboolean is_expected_of(const PlyCheckResult *result, int seat) {
  for (guint i = 0; i < result->verdicts->len; i++)
    if (verdict_at(result, i)->expectation.seat == seat)
      return TRUE;
  return FALSE;
}

static PlyExplanation *explain(const PlyMatch *match, int seat, GCancellable *cancellable,
                               GError **error) {
  g_autoptr(PlyExplanation) explanation =
      ply_explanation_new(match, seat, NULL, cancellable, error);
  return explanation && ply_match_check_answered(match, seat, &explanation->decision.turn, error)
             ? g_steal_pointer(&explanation)
             : NULL;
}

/* `failure` gets that of the first player that could not decide. */
static gboolean decide(PlyCheckResult *result, GCancellable *cancellable, GError **failure,
                       GError **error) {
  const PlyMatch *match = ply_timeline_end(result->play);
  for (int seat = 0; seat < match->state->n_players; seat++) {
    g_autoptr(GError) own = NULL;
    if (is_expected_of(result, seat) && ply_state_is_playing(match->state, seat))
      result->explanations[seat] = explain(match, seat, cancellable, &own);
    if (own && !is_agent_failure(own))
      return ply_fail_with(error, g_steal_pointer(&own));
    ply_timeline_note_failure(result->play, seat, own);
    judge_decisions(result, seat, own);
    if (own && !*failure)
      *failure = g_steal_pointer(&own);
  }
  return TRUE;
}

/* The decisions already explained are played as they are, so that no bot is asked twice. */
static gboolean play_tick(PlyCheckResult *result, gboolean is_first, GCancellable *cancellable,
                          GError **error) {
  g_auto(PlyTick) tick = {0};
  guint settled = 0;
  for (int seat = 0; is_first && seat < PLY_MAX_PLAYERS; seat++) {
    if (!result->explanations[seat])
      continue;
    settled |= 1U << seat;
    tick.turns[seat] = ply_turn_copy(&result->explanations[seat]->decision.turn);
  }
  if (!ply_timeline_decide(result->play, settled, cancellable, &tick, error))
    return FALSE;
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    if (!ply_match_check_answered(ply_timeline_end(result->play), seat, &tick.turns[seat], error)) {
      ply_timeline_note_failure(result->play, seat, *error);
      return FALSE;
    }
  }
  ply_timeline_append(result->play, &tick);
  return TRUE;
}

/* Leaves in `open` only the verdicts that need more play. */
static void judge_open(GPtrArray *open, const PlyState *state, guint32 ticks) {
  for (guint i = open->len; i-- > 0;) {
    PlyVerdict *verdict = open->pdata[i];
    if (!verdict->actual)
      judge_play(verdict, state, ticks);
    if (verdict->actual)
      g_ptr_array_remove_index_fast(open, i);
  }
}

static gboolean play_out(PlyCheckResult *result, GCancellable *cancellable, GError **failure,
                         GError **error) {
  const PlyState *state = ply_timeline_end(result->play)->state;
  g_autoptr(GPtrArray) open = g_ptr_array_new();
  for (guint i = 0; i < result->verdicts->len; i++)
    g_ptr_array_add(open, verdict_at(result, i));

  judge_open(open, state, 0);
  for (guint32 ticks = 1; open->len > 0 && !*failure; ticks++)
    if (state->tick < PLY_MAX_TICKS && !ply_state_is_over(state)
            ? play_tick(result, ticks == 1, cancellable, failure)
            : ply_timeline_play(result->play, cancellable, failure))
      judge_open(open, state, ticks);

  if (*failure && !is_agent_failure(*failure))
    return ply_fail_with(error, g_steal_pointer(failure));
  for (guint i = 0; i < open->len; i++)
    settle_failure(open->pdata[i], state, *failure);
  return TRUE;
}

static void clear_verdict(gpointer verdict) {
  g_free(((PlyVerdict *)verdict)->actual);
  ply_check_result_free(((PlyVerdict *)verdict)->witness);
}

/* Nobody is at the keyboard during a check. */
static void replace_humans(PlyTimeline *play) {
  const PlyMatch *match = ply_timeline_end(play);
  for (int seat = 0; seat < match->state->n_players; seat++) {
    if (match->players[seat]->agent->is_human) {
      g_autoptr(PlyPlayer) player = ply_player_new_default(match->state->game, seat);
      ply_timeline_set_player(play, seat, player);
    }
  }
}

PlyCheckResult *ply_check(const PlyMatch *match, const GArray *expectations,
                          GCancellable *cancellable, GError **error) {
  g_autoptr(PlyCheckResult) result = g_new0(PlyCheckResult, 1);
  result->verdicts = ply_array_new(sizeof(PlyVerdict), clear_verdict);
  result->play = ply_timeline_new(match);
  replace_humans(result->play);
  for (guint i = 0; i < expectations->len; i++) {
    PlyVerdict verdict = {g_array_index(expectations, PlyExpectation, i)};
    if (verdict.expectation.seat >= match->state->n_players)
      return ply_fail_null(error, _("an expectation is about player %d, who is not in this game"),
                           verdict.expectation.seat + 1);
    g_array_append_val(result->verdicts, verdict);
  }
  g_autoptr(GError) failure = NULL;
  if (!decide(result, cancellable, &failure, error) ||
      !play_out(result, cancellable, &failure, error))
    return NULL;
  return g_steal_pointer(&result);
}

PlyCheckResult *ply_check_scenario(const PlyScenario *scenario, GCancellable *cancellable,
                                   GError **error) {
  if (scenario->expectations->len == 0)
    return ply_fail_null(
        error, scenario->is_imported
                   ? _("there is nothing to check: this file expects no move")
                   : _("there is nothing to check; add a line such as “expect: survive 10”"));
  return ply_check(ply_scenario_end(scenario), scenario->expectations, cancellable, error);
}

void ply_check_result_finish(PlyCheckResult *result, GCancellable *cancellable) {
  g_autoptr(GError) failure = NULL;
  if (ply_timeline_finish(result->play, cancellable, &failure))
    return;
  for (guint i = 0; i < result->verdicts->len; i++) {
    PlyVerdict *verdict = verdict_at(result, i);
    clear_verdict(verdict);
    *verdict = (PlyVerdict){verdict->expectation};
    settle_failure(verdict, ply_timeline_end(result->play)->state, failure);
  }
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    g_clear_pointer(&result->explanations[seat], ply_explanation_unref);
}

const PlyVerdict *ply_check_result_find_mistake(const PlyCheckResult *result) {
  for (guint i = 0; i < result->verdicts->len; i++)
    if (verdict_at(result, i)->cause)
      return verdict_at(result, i);
  return NULL;
}

gboolean ply_check_result_passed(const PlyCheckResult *result) {
  for (guint i = 0; i < result->verdicts->len; i++)
    if (!verdict_at(result, i)->passed)
      return FALSE;
  return TRUE;
}

void ply_check_result_free(PlyCheckResult *result) {
  if (!result)
    return;
  g_array_unref(result->verdicts);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    g_clear_pointer(&result->explanations[seat], ply_explanation_unref);
  ply_timeline_free(result->play);
  g_free(result);
}
