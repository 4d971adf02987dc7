#include "session/compare/lockstep.h"

/* How many ticks the worker keeps ahead: far while it looks for a disagreement. */
#define LEAD_TO_SEARCH 5000
#define LEAD 500
/* A job hands over what it has played after this long. */
#define JOB_US 100000

G_DEFINE_FINAL_TYPE(PlyLockstep, ply_lockstep, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  PlyMatchPair *pair;
  guint32 goal;
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  g_clear_pointer(&job->pair, ply_match_pair_free);
  g_free(job);
}

gboolean ply_lockstep_is_settled(PlyLockstep *self) {
  return ply_session_is_settled(self->sessions[0]) && ply_session_is_settled(self->sessions[1]);
}

static void announce(PlyLockstep *self) {
  g_signal_emit(self, changed_signal, 0);
}

static void play_in_thread(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  gint64 end = g_get_monotonic_time() + JOB_US;
  do
    ply_match_pair_play(job->pair, cancellable);
  while (!ply_match_pair_is_over(job->pair) && ply_match_pair_last(job->pair) < job->goal &&
         g_get_monotonic_time() < end);
}

static void play_ahead(PlyLockstep *self);

static void on_played(gpointer lockstep, gpointer data) {
  PlyLockstep *self = lockstep;
  Job *job = data;
  ply_match_pair_free(self->pair);
  self->pair = g_steal_pointer(&job->pair);
  play_ahead(self);
  announce(self);
}

static void play_ahead(PlyLockstep *self) {
  static const PlyJobKind kind = {play_in_thread, on_played, free_job};
  guint32 goal = self->tick + (self->pair->has_diverged ? LEAD : LEAD_TO_SEARCH);
  if (self->playing != NULL || self->is_stopped || ply_match_pair_is_over(self->pair) ||
      ply_match_pair_last(self->pair) + LEAD / 2 >= goal)
    return;
  Job job = {ply_match_pair_copy(self->pair), goal};
  ply_job_start(ply_session_get_jobs(self->sessions[0]), &kind, self, g_memdup2(&job, sizeof job),
                &self->playing);
}

static PlyScenario *record(const PlyMatchPair *pair, int side, guint32 tick) {
  const PlyTimeline *timeline = pair->sides[side].timeline;
  PlyScenario *scenario = ply_scenario_new(ply_timeline_end(timeline));
  PlyBranch *branch = ply_scenario_branch(scenario, 0);
  ply_timeline_free(branch->timeline);
  branch->timeline = ply_timeline_copy(timeline);
  scenario->seat = pair->seat;
  scenario->tick = (int)tick;
  return scenario;
}

/* A session hears of what was played ahead only when it gets there. */
static void go_to(PlyLockstep *self, guint32 tick, guint step) {
  self->tick = CLAMP(tick, ply_match_pair_first(self->pair), ply_match_pair_last(self->pair));
  self->has_entered = step != PLY_STEP_END;
  for (int i = 0; i < 2; i++) {
    guint32 held = ply_timeline_last(ply_session_get_timeline(self->sessions[i]));
    self->waits[i] = 0;
    if (self->tick >= held && held < ply_timeline_last(self->pair->sides[i].timeline))
      ply_session_open(self->sessions[i], record(self->pair, i, self->tick), NULL,
                       PLY_OPEN_EXAMPLE);
    ply_session_seek_step(self->sessions[i], self->tick, step);
  }
  play_ahead(self);
  announce(self);
}

void ply_lockstep_seek(PlyLockstep *self, guint32 tick) {
  go_to(self, tick, PLY_STEP_END);
}

static gboolean is_outside(PlyLockstep *self, int side) {
  return ply_session_get_step(self->sessions[side]) == PLY_STEP_END;
}

gboolean ply_lockstep_is_inside(PlyLockstep *self) {
  return !is_outside(self, 0) || !is_outside(self, 1);
}

static void stride_forwards(PlyLockstep *self, PlyStride stride) {
  if (!ply_lockstep_is_inside(self)) {
    if (!self->has_entered || self->tick < ply_match_pair_last(self->pair))
      go_to(self, self->tick + self->has_entered, 0);
    return;
  }
  for (int i = 0; i < 2; i++) {
    if (is_outside(self, i))
      self->waits[i]++;
    else
      ply_session_stride(self->sessions[i], stride, TRUE);
  }
}

static void stride_backwards(PlyLockstep *self, PlyStride stride) {
  gboolean has_moved = FALSE;
  for (int i = 0; i < 2; i++) {
    guint former = ply_session_get_step(self->sessions[i]);
    if (self->waits[i] > 0)
      self->waits[i]--;
    else
      ply_session_stride(self->sessions[i], stride, FALSE);
    has_moved |= ply_session_get_step(self->sessions[i]) != former;
  }
  gboolean has_past = self->tick > ply_match_pair_first(self->pair);
  if (!has_moved)
    go_to(self, self->tick - has_past, PLY_STEP_END);
  self->has_entered = has_moved || has_past;
}

void ply_lockstep_stride(PlyLockstep *self, PlyStride stride, gboolean forwards) {
  if (ply_lockstep_is_settled(self))
    (forwards ? stride_forwards : stride_backwards)(self, stride);
  else if (forwards && !self->has_entered)
    go_to(self, self->tick, 0);
}

gboolean ply_lockstep_is_at_end(PlyLockstep *self) {
  return ply_match_pair_is_over(self->pair) && self->tick == ply_match_pair_last(self->pair);
}

void ply_lockstep_stop(PlyLockstep *self) {
  ply_job_cancel(&self->playing);
  self->is_stopped = TRUE;
  for (int i = 0; i < 2; i++)
    ply_session_cancel_thinking(self->sessions[i]);
}

void ply_lockstep_restart(PlyLockstep *self, PlyMatchPair *pair) {
  ply_job_cancel(&self->playing);
  ply_match_pair_free(self->pair);
  self->is_stopped = FALSE;
  self->pair = pair;
  /* Listeners are to hear nothing until both sessions are of the new pair. */
  for (int i = 0; i < 2; i++) {
    g_signal_handlers_block_by_func(self->sessions[i], announce, self);
    ply_session_open(self->sessions[i], record(pair, i, ply_match_pair_first(pair)), NULL,
                     PLY_OPEN_EXAMPLE);
    g_signal_handlers_unblock_by_func(self->sessions[i], announce, self);
  }
  ply_lockstep_seek(self, 0);
}

char *ply_lockstep_tell(PlyLockstep *self) {
  const PlyMatchPair *pair = self->pair;
  const PlyPairedMatch *stuck = &pair->sides[pair->sides[0].problem == NULL];
  guint32 stop = ply_timeline_last(stuck->timeline);
  if (stuck->problem != NULL && (!pair->has_diverged || self->tick >= stop))
    return g_strdup_printf(_("One game stops at tick %u: %s"), stop, stuck->problem);
  if (pair->has_diverged)
    return g_strdup_printf(
        /* TRANSLATORS: the moves are those of the two boards, as in "up against left". */
        pair->is_tie ? _("First disagreement at tick %u: %s against %s, a tie for both.")
                     : _("First disagreement at tick %u: %s against %s."),
        pair->divergence, ply_move_phrase(pair->moves[0]), ply_move_phrase(pair->moves[1]));
  return g_strdup_printf(ply_match_pair_is_over(pair)
                             ? _("They play the same moves to the end, at tick %u.")
                             : _("They play the same moves at least to tick %u."),
                         ply_match_pair_last(pair));
}

static void ply_lockstep_finalize(GObject *object) {
  PlyLockstep *self = PLY_LOCKSTEP(object);
  ply_match_pair_free(self->pair);
  g_object_unref(self->sessions[0]);
  g_object_unref(self->sessions[1]);
  G_OBJECT_CLASS(ply_lockstep_parent_class)->finalize(object);
}

static void ply_lockstep_class_init(PlyLockstepClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_lockstep_finalize;
  changed_signal = PLY_SIGNAL_NEW(class, "changed", 0);
}

static void ply_lockstep_init(PlyLockstep *self) {
}

PlyLockstep *ply_lockstep_new(PlySession *parent, PlyMatchPair *pair) {
  PlyLockstep *self = g_object_new(PLY_TYPE_LOCKSTEP, NULL);
  self->pair = pair;
  for (int i = 0; i < 2; i++) {
    self->sessions[i] = ply_session_new_beside(parent, record(pair, i, ply_match_pair_first(pair)));
    g_signal_connect_object(self->sessions[i], "changed", G_CALLBACK(announce), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  }
  ply_lockstep_seek(self, 0);
  return self;
}
