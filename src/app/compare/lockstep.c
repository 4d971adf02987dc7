#include "app/compare/lockstep.h"

#include "app/kit/context.h"

/* How many ticks the worker keeps ahead: far while it looks for a disagreement. */
#define LEAD_TO_SEARCH 5000
#define LEAD 500
#define SPELL_US 100000

struct _PlyLockstep {
  GObject parent;
  PlyContext *context;
  PlyPair *pair;
  PlySession *sessions[2];
  GCancellable *playing; /* NULL unless the worker is out */
  gboolean is_stopped;
  guint32 tick;
  gboolean has_entered; /* this tick's decisions */
  guint waits[2];       /* the strides for which each has stood at its end */
};

G_DEFINE_FINAL_TYPE(PlyLockstep, ply_lockstep, G_TYPE_OBJECT)

static guint changed_signal;

typedef struct {
  PlyPair *pair;
  guint32 goal;
} Spell;

static void free_spell(gpointer data) {
  Spell *spell = data;
  g_clear_pointer(&spell->pair, ply_pair_free);
  g_free(spell);
}

static gboolean is_settled(PlyLockstep *self) {
  return ply_session_is_settled(self->sessions[0]) && ply_session_is_settled(self->sessions[1]);
}

static void announce(PlyLockstep *self) {
  g_signal_emit(self, changed_signal, 0);
}

static void play_in_thread(gpointer data, GCancellable *cancellable) {
  Spell *spell = data;
  gint64 end = g_get_monotonic_time() + SPELL_US;
  do
    ply_pair_play(spell->pair, cancellable);
  while (!ply_pair_is_over(spell->pair) && ply_pair_last(spell->pair) < spell->goal &&
         g_get_monotonic_time() < end);
}

static void play_ahead(PlyLockstep *self);

static void on_played(gpointer source, gpointer data) {
  PlyLockstep *self = PLY_LOCKSTEP(source);
  Spell *spell = data;
  ply_pair_free(self->pair);
  self->pair = g_steal_pointer(&spell->pair);
  play_ahead(self);
  announce(self);
}

static void play_ahead(PlyLockstep *self) {
  static const PlyJobKind kind = {play_in_thread, on_played, free_spell};
  guint32 goal = self->tick + (self->pair->has_parted ? LEAD : LEAD_TO_SEARCH);
  if (self->playing != NULL || self->is_stopped || ply_pair_is_over(self->pair) ||
      ply_pair_last(self->pair) + LEAD / 2 >= goal)
    return;
  Spell spell = {ply_pair_copy(self->pair), goal};
  ply_job_start(ply_session_get_jobs(self->context->session), &kind, self,
                g_memdup2(&spell, sizeof spell), &self->playing);
}

static PlyScenario *record(const PlyPair *pair, int lane, guint32 tick) {
  const PlyTimeline *timeline = pair->lanes[lane].timeline;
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
  self->tick = CLAMP(tick, ply_pair_first(self->pair), ply_pair_last(self->pair));
  self->has_entered = step != PLY_STEP_END;
  for (int i = 0; i < 2; i++) {
    guint32 held = ply_timeline_last(ply_session_get_timeline(self->sessions[i]));
    self->waits[i] = 0;
    if (self->tick >= held && held < ply_timeline_last(self->pair->lanes[i].timeline))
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

static gboolean is_outside(PlyLockstep *self, int lane) {
  return ply_session_get_step(self->sessions[lane]) == PLY_STEP_END;
}

static void stride_forwards(PlyLockstep *self, PlyStride stride) {
  if (is_outside(self, 0) && is_outside(self, 1)) {
    if (!self->has_entered || self->tick < ply_pair_last(self->pair))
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
  gboolean has_past = self->tick > ply_pair_first(self->pair);
  if (!has_moved)
    go_to(self, self->tick - has_past, PLY_STEP_END);
  self->has_entered = has_moved || has_past;
}

void ply_lockstep_stride(PlyLockstep *self, PlyStride stride, gboolean forwards) {
  if (is_settled(self))
    (forwards ? stride_forwards : stride_backwards)(self, stride);
  else if (forwards && !self->has_entered)
    go_to(self, self->tick, 0);
}

gboolean ply_lockstep_is_at_end(PlyLockstep *self) {
  return ply_pair_is_over(self->pair) && self->tick == ply_pair_last(self->pair);
}

void ply_lockstep_stop(PlyLockstep *self) {
  ply_job_cancel(&self->playing);
  self->is_stopped = TRUE;
  for (int i = 0; i < 2; i++)
    ply_session_cancel_thinking(self->sessions[i]);
}

void ply_lockstep_restart(PlyLockstep *self, PlyPair *pair) {
  ply_job_cancel(&self->playing);
  g_clear_pointer(&self->pair, ply_pair_free);
  self->is_stopped = FALSE;
  self->pair = pair;
  self->tick = ply_pair_first(pair);
  /* Listeners are to hear nothing until both sessions are of the new pair. */
  for (int i = 0; i < 2; i++) {
    if (self->sessions[i] == NULL) {
      self->sessions[i] =
          ply_session_new_beside(self->context->session, record(pair, i, self->tick));
    } else {
      g_signal_handlers_disconnect_by_data(self->sessions[i], self);
      ply_session_open(self->sessions[i], record(pair, i, self->tick), NULL, PLY_OPEN_EXAMPLE);
    }
    g_signal_connect_object(self->sessions[i], "changed", G_CALLBACK(announce), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  }
  go_to(self, self->tick, PLY_STEP_END);
}

const PlyPair *ply_lockstep_get_pair(PlyLockstep *self) {
  return self->pair;
}

PlySession *ply_lockstep_get_session(PlyLockstep *self, int lane) {
  return self->sessions[lane];
}

guint32 ply_lockstep_get_tick(PlyLockstep *self) {
  return self->tick;
}

static void ply_lockstep_finalize(GObject *object) {
  PlyLockstep *self = PLY_LOCKSTEP(object);
  ply_pair_free(self->pair);
  g_object_unref(self->sessions[0]);
  g_object_unref(self->sessions[1]);
  G_OBJECT_CLASS(ply_lockstep_parent_class)->finalize(object);
}

static void ply_lockstep_class_init(PlyLockstepClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_lockstep_finalize;
  changed_signal = g_signal_new("changed", PLY_TYPE_LOCKSTEP, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                NULL, G_TYPE_NONE, 0);
}

static void ply_lockstep_init(PlyLockstep *self) {
}

PlyLockstep *ply_lockstep_new(PlyContext *context, PlyPair *pair) {
  PlyLockstep *self = g_object_new(PLY_TYPE_LOCKSTEP, NULL);
  self->context = context;
  ply_lockstep_restart(self, pair);
  return self;
}
