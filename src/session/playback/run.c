#include "session/playback/run.h"

#include "lab/players.h"

typedef struct {
  PlyRun *run;
  PlyMatch *at;
  GPtrArray *conditions; /* with NULL for those passed over */
  PlyNeeds needs;
  GCancellable *cancellable;
} Walk;

void ply_run_free(PlyRun *run) {
  g_clear_pointer(&run->timeline, ply_timeline_free);
  g_strfreev(run->conditions);
  ply_tick_clear(&run->first);
  ply_advice_clear(&run->advice);
  g_clear_error(&run->error);
  g_free(run);
}

static void free_condition(gpointer condition) {
  if (condition != NULL)
    ply_condition_free(condition);
}

static void parse_conditions(Walk *walk) {
  for (char **text = walk->run->conditions; text != NULL && *text != NULL; text++) {
    PlyCondition *condition = ply_condition_parse(*text, walk->at->state->game,
                                                  walk->at->players[walk->run->seat]->agent, NULL);
    g_ptr_array_add(walk->conditions, condition);
    if (condition != NULL)
      walk->needs = MAX(walk->needs, ply_condition_needs(condition));
  }
}

/* Whether the tick from `at` is recorded, after playing it if need be. */
static gboolean record_tick(Walk *walk) {
  PlyRun *run = walk->run;
  if (walk->at->state->tick < ply_timeline_last(run->timeline))
    return TRUE;
  if (run->error != NULL || run->room == 0 || ply_state_is_over(walk->at->state) ||
      !ply_timeline_decide(run->timeline, run->settled, walk->cancellable, &run->first,
                           &run->error))
    return FALSE;
  ply_timeline_append(run->timeline, &run->first);
  ply_players_tell_end(ply_timeline_end(run->timeline), &run->first, walk->cancellable);
  ply_tick_clear(&run->first);
  run->settled = 0;
  run->room--;
  return TRUE;
}

static gboolean comes_before(const PlyRun *run, guint a, guint b) {
  return run->forwards ? a < b : a > b;
}

static gboolean is_ahead(const PlyRun *run, guint start, guint step) {
  return run->steps_in ? step != PLY_STEP_END : comes_before(run, start, step);
}

/* Stops the run at the nearest step of this tick where a condition holds, past `after` if given. */
static gboolean find_hit(Walk *walk, const guint *after) {
  PlyRun *run = walk->run;
  PlyTurn turn;
  gboolean is_recorded = ply_timeline_get_turn(run->timeline, walk->at, run->seat, &turn);
  for (guint i = 0; i < walk->conditions->len && run->error == NULL; i++) {
    const PlyCondition *condition = g_ptr_array_index(walk->conditions, i);
    g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(guint));
    if (condition == NULL ||
        !ply_condition_test(condition, walk->at, run->seat, is_recorded ? &turn : NULL, steps,
                            walk->cancellable, &run->error))
      continue;
    for (guint k = 0; k < steps->len; k++) {
      guint step = g_array_index(steps, guint, k);
      if ((after == NULL || is_ahead(run, *after, step)) &&
          (run->hit < 0 || comes_before(run, step, run->step))) {
        run->hit = (int)i;
        run->step = step;
      }
    }
  }
  return run->hit >= 0 || run->error != NULL;
}

static gboolean move_on(Walk *walk) {
  PlyRun *run = walk->run;
  if (run->forwards) {
    if (!record_tick(walk))
      return FALSE;
    ply_timeline_replay(run->timeline, walk->at);
  } else {
    if (run->tick == ply_timeline_first(run->timeline))
      return FALSE;
    ply_match_free(walk->at);
    walk->at = ply_timeline_seek(run->timeline, run->tick - 1);
  }
  run->tick = walk->at->state->tick;
  run->step = PLY_STEP_END;
  /* A bot is asked once: the conditions then read its answer from the recording. */
  if (walk->needs > PLY_NEEDS_STATE && walk->at->players[run->seat]->agent->is_external)
    record_tick(walk);
  return TRUE;
}

void ply_run_perform(PlyRun *run, GCancellable *cancellable) {
  gint64 deadline = g_get_monotonic_time() + run->microseconds;
  g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func(free_condition);
  Walk walk = {run, ply_timeline_seek(run->timeline, run->tick), conditions, PLY_NEEDS_STATE,
               cancellable};
  guint start_step = run->step;
  run->hit = -1;
  parse_conditions(&walk);
  gboolean has_steps_left = walk.needs == PLY_NEEDS_STEPS &&
                            (!run->forwards || start_step != PLY_STEP_END || run->steps_in);
  gboolean stopped = has_steps_left && find_hit(&walk, &start_step);
  if (!stopped && run->coached != 0)
    run->advice = ply_coach_advise(walk.at, run->coached, &run->first, run->settled, cancellable);
  stopped |= run->advice.blunder != NULL;
  for (guint32 done = 0; !stopped && done < run->max_ticks; done++)
    stopped = !move_on(&walk) || find_hit(&walk, NULL) || g_get_monotonic_time() > deadline;
  ply_match_free(walk.at);
}
