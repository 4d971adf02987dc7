/* The proof judges the ticks one by one from the end. No tick can be skipped: a lost position
 * becomes savable again whenever the other side blunders. */
#include "lab/blame/blame.h"

typedef struct {
  const PlyTimeline *timeline;
  const PlyBlameOptions *options;
  const PlyJudge *judge;
  PlyEffort effort;
  gpointer solution; /* while set, it is the solver that rules */
  PlyState *hindsight;
} BlameSearch;

static PlyBlame *blame_new(const PlyTimeline *timeline, int seat) {
  PlyBlame *blame = g_new(PlyBlame, 1);
  *blame = (PlyBlame){.seat = seat,
                      .match = ply_match_copy(ply_timeline_end(timeline)),
                      .played = PLY_NO_MOVE,
                      .is_exact = TRUE};
  return blame;
}

void ply_blame_free(PlyBlame *blame) {
  ply_match_free(blame->match);
  ply_judgement_clear(&blame->judgement);
  ply_diagnosis_clear(&blame->diagnosis);
  g_clear_pointer(&blame->forecast, ply_forecast_unref);
  g_clear_pointer(&blame->blunder, ply_blunder_unref);
  g_free(blame);
}

static void go_to(PlyBlame *blame, const PlyTimeline *timeline, guint32 tick) {
  PlyTurn turn;
  ply_match_free(blame->match);
  blame->match = ply_timeline_seek(timeline, tick);
  blame->played =
      ply_timeline_get_turn(timeline, blame->match, blame->seat, &turn) ? turn.move : PLY_NO_MOVE;
  ply_judgement_clear(&blame->judgement);
}

guint32 ply_find_exit_tick(const PlyTimeline *timeline, int seat) {
  guint32 low = ply_timeline_first(timeline), high = ply_timeline_last(timeline) + 1;
  while (low < high) {
    guint32 middle = low + (high - low) / 2;
    g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, middle);
    if (ply_state_is_playing(match->state, seat))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void ask(BlameSearch *search, const PlyBlame *blame, PlyMoveSet moves, guint64 nodes,
                PlyJudgement *judgement) {
  PlyEffort *effort = &search->effort;
  PlyEffort share = {effort->spent, MIN(effort->spent + nodes, effort->limit), effort->cancellable};
  PlyCase question = {blame->match->state, blame->seat, moves, &share, search->hindsight};
  if (search->solution != NULL)
    search->judge->solver->rule(search->solution, &question, judgement);
  else
    search->judge->rule(&question, judgement);
  effort->spent = share.spent + 1;
  ply_progress_report(search->options->progress, effort->spent, effort->limit);
}

static PlyMoveSet find_saves(BlameSearch *search, const PlyState *state, int seat) {
  g_auto(PlyJudgement) judgement = {0};
  PlyEffort share = {0, PLY_TICK_NODES(search->options->budget), search->effort.cancellable};
  search->judge->rule(&(PlyCase){state, seat, ply_state_options(state, seat), &share}, &judgement);
  search->effort.spent += share.spent;
  return ply_rulings_find(judgement.rulings, PLY_SAVES);
}

/* Whether what the world drew on the way to `next` took a saving move away. */
static gboolean has_draw_harmed(BlameSearch *search, const PlyBlame *blame, const PlyState *next) {
  g_autoptr(PlyState) undrawn = ply_state_copy(blame->match->state);
  PlyMove moves[PLY_MAX_PLAYERS];
  if (!ply_state_is_playing(next, blame->seat))
    return FALSE;
  for (int seat = 0; seat < next->n_players; seat++)
    moves[seat] = next->players[seat].last_move;
  ply_state_advance(undrawn, moves, NULL);
  PlyMoveSet saves = find_saves(search, undrawn, blame->seat);
  return saves != 0 && (saves & ~find_saves(search, next, blame->seat)) != 0;
}

/* Whether the world drew something in this tick that the judge could not foresee. */
static gboolean is_luck_involved(BlameSearch *search, const PlyBlame *blame) {
  g_autoptr(PlyMatch) next = ply_match_copy(blame->match);
  ply_timeline_replay(search->timeline, next);
  return search->solution == NULL && next->chance.used != blame->match->chance.used &&
         (!search->judge->has_horizon || has_draw_harmed(search, blame, next->state));
}

/* The move played led to a lost position, so it needs no search: the recording is its refutation.
 */
static void judge_tick(BlameSearch *search, PlyBlame *blame) {
  const PlyEffort *effort = &search->effort;
  PlyMoveSet moves = ply_state_options(blame->match->state, blame->seat);
  gboolean is_refuted = !is_luck_involved(search, blame);
  guint64 left = effort->limit - MIN(effort->limit, effort->spent);
  ask(search, blame, is_refuted ? moves & ~PLY_MOVE_BIT(blame->played) : moves,
      search->solution != NULL ? left : left - left / 4, &blame->judgement);
  if (is_refuted)
    blame->judgement.rulings[blame->played] = ply_ruling_proven(PLY_LOSES);
}

/* FALSE if the position is lost, so that the search must go further back. */
static gboolean conclude(PlyBlame *blame) {
  const PlyRuling *rulings = blame->judgement.rulings;
  PlyMoveSet options = ply_state_options(blame->match->state, blame->seat);
  blame->saving = ply_rulings_find(rulings, PLY_SAVES);
  if (blame->saving != 0 && rulings[blame->played].is_proven) {
    blame->result =
        ply_moves_have(blame->saving, blame->played) ? PLY_BLAME_UNLUCKY : PLY_BLAME_MISTAKE;
  } else if (options & ply_rulings_find(rulings, PLY_UNKNOWN)) {
    blame->result = PLY_BLAME_UNDECIDED;
    blame->is_exact = FALSE;
  } else {
    blame->proven_from = blame->match->state->tick;
  }
  return blame->result != PLY_BLAME_ALREADY_LOST;
}

/* `tick` is known to be lost. */
static void search_back(BlameSearch *search, PlyBlame *blame, guint32 tick) {
  blame->result = PLY_BLAME_ALREADY_LOST;
  blame->proven_from = tick;
  while (tick-- > ply_timeline_first(search->timeline)) {
    go_to(blame, search->timeline, tick);
    if (!ply_effort_is_over(&search->effort))
      judge_tick(search, blame);
    if (conclude(blame) ||
        (search->judge->starts_afresh != NULL && search->judge->starts_afresh(blame->match->state)))
      return;
  }
}

/* Puts a verdict by another standard in the place of the plain one. */
static void exchange(PlyBlame *plain, PlyBlame *other) {
  PlyBlame former = *plain;
  *plain = *other;
  *other = former;
  plain->proven_from = former.proven_from;
}

/* An episode that was lost as it began may have been lost in the one before. */
static void look_with_hindsight(BlameSearch *search, PlyBlame *blame) {
  g_autoptr(PlyBlame) earlier = blame_new(search->timeline, blame->seat);
  search->hindsight = ply_state_copy(blame->match->state);
  search_back(search, earlier, blame->match->state->tick);
  if (earlier->result != PLY_BLAME_MISTAKE) {
    g_clear_pointer(&search->hindsight, g_free);
    return;
  }
  exchange(blame, earlier);
  blame->needs_foresight = TRUE;
}

/* Bad luck is a mistake after all if the player once had a sure win. */
static void look_for_gamble(BlameSearch *search, PlyBlame *blame) {
  g_autoptr(PlyBlame) strict = blame_new(search->timeline, blame->seat);
  search_back(search, strict, ply_find_exit_tick(search->timeline, blame->seat));
  blame->is_solved = strict->result == PLY_BLAME_ALREADY_LOST;
  if (strict->result != PLY_BLAME_MISTAKE)
    return;
  exchange(blame, strict);
  blame->needs_foresight = TRUE;
  blame->is_solved = blame->is_gamble = TRUE;
  blame->sure = blame->saving;
}

static void look_for_sure_wins(BlameSearch *search, PlyBlame *blame) {
  g_auto(PlyJudgement) strict = {0};
  PlyMoveSet moves = ply_state_options(blame->match->state, blame->seat);
  ask(search, blame, moves, search->effort.limit, &strict);
  blame->sure = ply_rulings_find(strict.rulings, PLY_SAVES);
  blame->is_solved = blame->sure != 0 || !(moves & ply_rulings_find(strict.rulings, PLY_UNKNOWN));
}

static void explain_loss(BlameSearch *search, PlyBlame *blame) {
  const PlySolver *solver = search->judge->solver;
  search_back(search, blame, ply_find_exit_tick(search->timeline, blame->seat));
  if (blame->result == PLY_BLAME_ALREADY_LOST &&
      blame->match->state->tick > ply_timeline_first(search->timeline))
    look_with_hindsight(search, blame);
  gboolean was_unlucky = blame->result == PLY_BLAME_UNLUCKY;
  if (solver != NULL && (was_unlucky || blame->result == PLY_BLAME_MISTAKE))
    search->solution = solver->open(blame->match->state);
  if (solver != NULL && search->solution != NULL) {
    (was_unlucky ? look_for_gamble : look_for_sure_wins)(search, blame);
    blame->is_solver_spent = !blame->is_solved;
    solver->close(search->solution);
  }
  if (blame->result == PLY_BLAME_UNDECIDED || blame->played == PLY_NO_MOVE)
    return;
  PlyMove best = blame->result == PLY_BLAME_UNLUCKY
                     ? blame->played
                     : ply_judgement_best(&blame->judgement, blame->seat);
  blame->diagnosis = ply_mistake_diagnose(
      &(PlyMistake){blame->match, blame->seat, blame->played, best, &blame->judgement.line,
                    blame->is_gamble, search->timeline, search->hindsight});
  g_free(search->hindsight);
}

static void explain_unfinished(PlyBlame *blame, const PlyTimeline *timeline) {
  const PlyFailure *failure =
      ply_timeline_find_failure(timeline, ply_timeline_last(timeline), PLY_NO_SEAT);
  blame->result = PLY_BLAME_UNFINISHED;
  if (failure != NULL && failure->stands)
    blame->diagnosis.reason =
        g_strdup_printf(_("The game stopped at tick %u. %.*s"), failure->tick,
                        (int)strcspn(failure->message, "\n"), failure->message);
}

PlyBlame *ply_blame_prove(const PlyTimeline *timeline, int seat, const PlyBlameOptions *options,
                          GError **error) {
  const PlyState *end = ply_timeline_end(timeline)->state;
  if (!ply_game_require_judge(end->game, error))
    return NULL;
  g_autoptr(PlyBlame) blame = blame_new(timeline, seat);
  BlameSearch search = {
      timeline, options, end->game->judge, {0, options->budget, options->cancellable}};
  PlyOutcome outcome = end->players[seat].outcome;
  if (outcome == PLY_LOST)
    explain_loss(&search, blame);
  else if (outcome == PLY_STALLED)
    ply_blame_find_loop(blame, timeline, &search.effort);
  else if (outcome == PLY_RUNNING)
    explain_unfinished(blame, timeline);
  else
    blame->result = PLY_BLAME_NOT_LOST;
  blame->nodes = search.effort.spent;
  if (g_cancellable_set_error_if_cancelled(options->cancellable, error))
    return NULL;
  return g_steal_pointer(&blame);
}
