#include "session/playback/playback.h"

#include "session/playback/run.h"
#include "session/session-private.h"

#define TURN_SPEED 8
#define REAL_TIME_SPEED 60
#define MIN_RUN_MICROSECONDS 30000
#define MAX_RUN_MICROSECONDS 500000

struct PlyPlayback {
  PlySession *session;
  PlyMotion motion;
  int speed;
  const PlyGame *game; /* for which the user set that speed */
  gint64 due;          /* when the next tick of a game that is playing should show */
  guint owed;          /* single steps asked for and not yet shown */
  PlyMove forced;

  gboolean forwards;
  GStrv goals;           /* NULL for the breakpoints */
  char *missed;          /* may be NULL */
  gboolean has_run_here; /* so the decision on screen need not be searched from its start */

  PlySteering steering[PLY_MAX_PLAYERS];
  gboolean is_coached;
  PlyAdvice advice;
  guint overruled; /* the seats, as bits, whose moves in `advice` the next tick plays unjudged */

  GCancellable *running; /* while a worker is out */
  guint run_generation;
  gint64 shown; /* when the last run came back */
  guint timer;
  gboolean is_moving; /* the session's change is our own */
};

static void schedule(PlyPlayback *self);

/* Returns what that changes. */
static PlyChanges drop_advice(PlyPlayback *self) {
  gboolean had_advice = self->advice.blunder != NULL;
  ply_advice_clear(&self->advice);
  return had_advice ? PLY_CHANGED_PLAYBACK | PLY_CHANGED_SCENE : 0;
}

static void set_motion(PlyPlayback *self, PlyMotion motion) {
  g_cancellable_cancel(self->running);
  g_clear_pointer(&self->goals, g_strfreev);
  g_clear_pointer(&self->missed, g_free);
  self->motion = motion;
  self->owed = self->overruled = 0;
  self->forced = PLY_NO_MOVE;
  self->forwards = TRUE;
  self->shown = 0;
  self->due = g_get_monotonic_time();
  if (motion != PLY_PLAYING)
    memset(self->steering, 0, sizeof self->steering);
  ply_session_emit(self->session, PLY_CHANGED_PLAYBACK | drop_advice(self));
}

void ply_playback_pause(PlyPlayback *self) {
  if (self->motion != PLY_PAUSED || self->owed > 0)
    set_motion(self, PLY_PAUSED);
}

/* A bot's traceback follows the first line, and is too long for a notice. */
static void halt(PlyPlayback *self, const char *notice) {
  g_autofree char *kept = notice != NULL ? g_strndup(notice, strcspn(notice, "\n")) : NULL;
  ply_playback_pause(self);
  if (kept != NULL)
    ply_session_notice(self->session, "%s", kept);
}

static gboolean is_human(const PlyMatch *match, int seat) {
  return ply_state_is_playing(match->state, seat) && match->players[seat]->agent->is_human;
}

static gboolean awaits_person(PlyPlayback *self) {
  for (int seat = 0; seat < self->session->match->state->n_players; seat++)
    if (is_human(self->session->match, seat))
      return self->forwards && ply_session_is_at_end(self->session);
  return FALSE;
}

static gboolean lacks_key(PlyPlayback *self) {
  const PlyMatch *match = self->session->match;
  if (self->motion != PLY_PLAYING || !match->state->game->waits_for_keys || !awaits_person(self))
    return FALSE;
  for (int seat = 0; seat < match->state->n_players; seat++)
    if (is_human(match, seat) && self->steering[seat].n_queued == 0)
      return TRUE;
  return FALSE;
}

static GStrv list_breakpoints(const PlyScenario *scenario) {
  g_autoptr(GStrvBuilder) conditions = g_strv_builder_new();
  for (guint i = 0; i < scenario->breakpoints->len; i++)
    if (g_array_index(scenario->breakpoints, PlyBreakpoint, i).enabled)
      g_strv_builder_add(conditions,
                         g_array_index(scenario->breakpoints, PlyBreakpoint, i).condition);
  return g_strv_builder_end(conditions);
}

static void settle_turn(PlyRun *run, int seat, PlyTurn turn) {
  if (turn.output != NULL)
    g_bytes_ref(turn.output);
  g_bytes_unref(run->first.turns[seat].output);
  run->first.turns[seat] = turn;
  run->settled |= 1U << seat;
}

static PlyMove take_persons_move(PlyPlayback *self, int seat) {
  if (self->overruled != 0)
    return self->advice.moves[seat];
  return ply_steering_take(&self->steering[seat], self->session->match->state, seat);
}

static gboolean is_coaching(PlyPlayback *self) {
  return self->is_coached && ply_session_get_game(self->session)->judge != NULL &&
         !self->session->is_concealed;
}

/* The move on screen is the one that is played, even by a bot or under a budget in time. */
static void settle_known_turns(PlyPlayback *self, PlyRun *run) {
  PlySession *session = self->session;
  const PlyMatch *match = session->match;
  PlyTurn watched = {PLY_NO_MOVE, .memory = match->memory[session->seat]};
  if (session->explanation != NULL)
    watched = session->explanation->decision.turn;
  if (self->forced != PLY_NO_MOVE)
    watched.move = self->forced;
  if (watched.move != PLY_NO_MOVE)
    settle_turn(run, session->seat, watched);
  for (int seat = 0; seat < match->state->n_players; seat++) {
    PlyMove move = is_human(match, seat) ? take_persons_move(self, seat) : PLY_NO_MOVE;
    if (move != PLY_NO_MOVE)
      settle_turn(run, seat, (PlyTurn){move});
  }
}

/* A game that falls behind catches up by a tenth of a second at most. */
static guint32 take_due_ticks(PlyPlayback *self) {
  int speed = ply_playback_get_speed(self);
  if (self->owed > 0)
    return 1;
  if (self->motion == PLY_RUNNING_TO || (speed == PLY_FULL_SPEED && !awaits_person(self)))
    return G_MAXUINT32;
  gint64 now = g_get_monotonic_time();
  gint64 period = G_USEC_PER_SEC / (speed != PLY_FULL_SPEED ? speed : REAL_TIME_SPEED);
  gint64 late = CLAMP(now - self->due, 0, G_USEC_PER_SEC / 10);
  guint32 ticks = awaits_person(self) ? 1 : (guint32)(late / period) + 1;
  self->due = now - late + ticks * period;
  return ticks;
}

static PlyRun *new_run(PlyPlayback *self) {
  PlySession *session = self->session;
  PlyRun *run = g_new0(PlyRun, 1);
  run->timeline = ply_timeline_copy(ply_session_timeline(session));
  run->tick = ply_session_get_tick(session);
  run->step = session->step;
  run->seat = session->seat;
  run->forwards = self->forwards;
  run->steps_in = self->motion == PLY_RUNNING_TO && self->forwards && !self->has_run_here &&
                  session->step == PLY_STEP_END;
  run->max_ticks = take_due_ticks(self);
  /* Tracing the position reached may be slow, and should not take most of the time. */
  gint64 traced = self->shown > 0 ? g_get_monotonic_time() - self->shown : 0;
  run->microseconds = CLAMP(3 * traced, MIN_RUN_MICROSECONDS, MAX_RUN_MICROSECONDS);
  if (self->owed == 0)
    run->conditions =
        self->goals != NULL ? g_strdupv(self->goals) : list_breakpoints(session->scenario);
  /* New ticks start from the end, where it is known whether a test or a person is in the way. */
  if (self->forwards && ply_session_is_at_end(session)) {
    guint64 used = MAX(ply_scenario_count_ticks(session->scenario), run->tick);
    run->room = (guint32)(PLY_MAX_TICKS - MIN(used, PLY_MAX_TICKS));
    settle_known_turns(self, run);
    run->coached = is_coaching(self) ? ~self->overruled : 0;
  }
  return run;
}

static void show_run(PlyPlayback *self, PlyRun *run) {
  PlySession *session = self->session;
  PlyChanges changes = PLY_CHANGED_POSITION;
  const PlyTimeline *shown = ply_session_timeline(session);
  gboolean begins_to_trim =
      ply_timeline_is_trimmed(run->timeline) && !ply_timeline_is_trimmed(shown);
  if (ply_timeline_last(run->timeline) > ply_timeline_last(shown)) {
    ply_session_extend(session, g_steal_pointer(&run->timeline));
    changes |= PLY_CHANGED_RECORDING | PLY_CHANGED_FILE;
  } else if (run->error != NULL) {
    ply_session_copy_failure(session, run->timeline);
  }
  if (begins_to_trim)
    ply_session_notice(session,
                       _("A recording keeps %d MiB of bots’ output, so the oldest is now "
                         "being dropped. Every move is kept."),
                       PLY_MAX_FILE_MIB);
  self->is_moving = TRUE;
  if (run->tick != ply_session_get_tick(session))
    ply_session_arrive(session, run->tick, run->step, changes);
  else
    ply_session_set_step(session, run->step);
  self->is_moving = FALSE;
}

/* The pause drops the keys that were pressed meanwhile. */
static void give_advice(PlyPlayback *self, PlyRun *run) {
  ply_playback_pause(self);
  if (!is_coaching(self))
    return;
  self->advice = run->advice;
  run->advice.blunder = NULL;
  ply_session_emit(self->session, PLY_CHANGED_PLAYBACK | PLY_CHANGED_SCENE);
}

static void finish_run(PlyPlayback *self, PlyRun *run) {
  gboolean is_stuck = run->tick == ply_session_get_tick(self->session);
  self->forced = PLY_NO_MOVE;
  self->overruled = 0;
  self->owed -= self->owed > 0;
  self->shown = g_get_monotonic_time();
  show_run(self, run);
  self->has_run_here = self->motion != PLY_PAUSED;
  if (run->error != NULL) {
    halt(self, run->error->message);
  } else if (run->hit >= 0) {
    g_autofree char *notice = g_strdup_printf(_("Breakpoint: %s"), run->conditions[run->hit]);
    halt(self, self->goals == NULL ? notice : NULL);
  } else if (is_stuck && !run->forwards) {
    halt(self, self->missed);
  } else if (is_stuck && ply_playback_can_go_forward(self)) {
    halt(self, _("A recording holds 10 million ticks at most"));
  } else if (!ply_playback_is_busy(self)) {
    ply_session_emit(self->session, PLY_CHANGED_PLAYBACK);
  }
}

static void on_run_done(gpointer session, gpointer run) {
  PlyPlayback *self = ply_playback_of(session);
  if (self->run_generation == self->session->generation)
    (((PlyRun *)run)->advice.blunder != NULL ? give_advice : finish_run)(self, run);
  schedule(self);
}

/* A failure that came just before a pause must not be lost with the run. */
static void on_run_cancelled(gpointer session, gpointer run) {
  if (g_error_matches(((PlyRun *)run)->error, PLY_ERROR, PLY_ERROR_AGENT))
    on_run_done(session, run);
  else
    schedule(ply_playback_of(session));
}

static void perform(gpointer run, GCancellable *job) {
  ply_run_perform(run, job);
}

static void send_worker(PlyPlayback *self) {
  static const PlyJobKind kind = {perform, on_run_done, (GDestroyNotify)ply_run_free,
                                  on_run_cancelled};
  self->run_generation = self->session->generation;
  ply_job_start(self->session->jobs, &kind, self->session, new_run(self), &self->running);
}

/* New ticks wait for the decision on screen. Recorded ones wait only until it is slow to come. */
static gboolean is_ready(PlyPlayback *self) {
  PlySession *session = self->session;
  gboolean is_new = self->forwards && (ply_session_is_at_end(session) || session->has_trial);
  return ply_session_is_settled(session) || (!is_new && ply_session_is_thinking(session));
}

/* Another step would start a new process, and the failure would pass unseen. Only a move that the
 * user plays in the bot's place goes past it. */
static gboolean stops_at_failure(PlyPlayback *self) {
  PlySession *session = self->session;
  const PlyFailure *failure = ply_session_get_failure(session);
  if (!self->forwards || !ply_session_is_at_end(session))
    return FALSE;
  if (failure != NULL && failure->seat != session->seat) {
    halt(self, failure->message);
    return TRUE;
  }
  if (session->error == NULL || self->forced != PLY_NO_MOVE ||
      (self->owed > 0 && !g_error_matches(session->error, PLY_ERROR, PLY_ERROR_AGENT)))
    return FALSE;
  halt(self, NULL);
  ply_session_emit(session, ply_session_note_failure(session));
  return TRUE;
}

static gboolean pump(gpointer data) {
  PlyPlayback *self = data;
  PlySession *session = self->session;
  g_autoptr(GError) error = NULL;
  self->timer = 0;
  if (!ply_playback_is_busy(self) || self->running != NULL || !is_ready(self) || lacks_key(self) ||
      stops_at_failure(self))
    return G_SOURCE_REMOVE;
  if (self->forwards && !ply_playback_can_go_forward(self))
    halt(self, self->missed);
  else if (self->motion == PLY_RUNNING_TO && awaits_person(self))
    halt(self, _("The recording ends here, and it is a person’s turn"));
  else if (self->forwards && !ply_session_prepare_to_play(session, &error))
    halt(self, error->message);
  else
    send_worker(self);
  return G_SOURCE_REMOVE;
}

/* At idle priority, so that drawing always comes first. */
static void schedule(PlyPlayback *self) {
  g_clear_handle_id(&self->timer, g_source_remove);
  if (!ply_playback_is_busy(self) || self->running != NULL)
    return;
  gboolean is_paced_by_keys =
      ply_session_get_game(self->session)->waits_for_keys && awaits_person(self);
  gint64 wait =
      self->motion == PLY_PLAYING && !is_paced_by_keys ? self->due - g_get_monotonic_time() : 0;
  self->timer = g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, MAX(wait, 0) / 1000, pump, self, NULL);
}

static void on_session_changed(PlyPlayback *self, PlyChanges changes) {
  if (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_MARKS))
    self->has_run_here = FALSE;
  if (changes & PLY_CHANGED_POSITION && !self->is_moving)
    ply_playback_pause(self);
  if (self->run_generation != self->session->generation)
    g_cancellable_cancel(self->running);
  if (self->advice.blunder != NULL &&
      (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_PLAYERS) || !is_coaching(self)))
    ply_session_emit(self->session, drop_advice(self));
  schedule(self);
}

static void free_playback(gpointer data, GObject *session) {
  PlyPlayback *self = data;
  g_clear_handle_id(&self->timer, g_source_remove);
  g_strfreev(self->goals);
  g_free(self->missed);
  ply_advice_clear(&self->advice);
  g_free(self);
}

PlyPlayback *ply_playback_of(PlySession *session) {
  PlyPlayback *self = session->playback;
  if (self != NULL)
    return self;
  self = session->playback = g_new(PlyPlayback, 1);
  *self = (PlyPlayback){session, .forced = PLY_NO_MOVE, .forwards = TRUE};
  g_object_weak_ref(G_OBJECT(session), free_playback, self);
  g_signal_connect_swapped(session, "closed", G_CALLBACK(ply_playback_pause), self);
  g_signal_connect_swapped(session, "changed", G_CALLBACK(on_session_changed), self);
  return self;
}

PlyMotion ply_playback_get_motion(const PlyPlayback *self) {
  return self->motion;
}

gboolean ply_playback_is_busy(const PlyPlayback *self) {
  return self->motion >= PLY_PLAYING || self->owed > 0;
}

gboolean ply_playback_can_go_forward(const PlyPlayback *self) {
  return !ply_state_is_over(self->session->match->state);
}

int ply_playback_get_speed(const PlyPlayback *self) {
  const PlyGame *game = ply_session_get_game(self->session);
  if (self->game == game)
    return self->speed;
  return game->is_real_time ? REAL_TIME_SPEED : TURN_SPEED;
}

void ply_playback_set_speed(PlyPlayback *self, int speed) {
  self->speed = MAX(speed, PLY_FULL_SPEED);
  self->game = ply_session_get_game(self->session);
  self->due = g_get_monotonic_time();
  ply_session_emit(self->session, PLY_CHANGED_PLAYBACK);
}

void ply_playback_play(PlyPlayback *self) {
  if (!ply_playback_can_go_forward(self))
    ply_playback_first(self);
  set_motion(self, PLY_PLAYING);
}

void ply_playback_forward(PlyPlayback *self) {
  PlySession *session = self->session;
  if (self->motion != PLY_PAUSED)
    ply_playback_pause(self);
  if (self->owed == 0 && !ply_session_is_at_end(session) && !session->has_trial) {
    ply_session_seek(session, ply_session_get_tick(session) + 1);
    return;
  }
  self->owed++;
  ply_session_emit(session, PLY_CHANGED_PLAYBACK);
}

void ply_playback_back(PlyPlayback *self) {
  guint32 tick = ply_session_get_tick(self->session);
  if (self->owed > 1) {
    self->owed--;
    return;
  }
  gboolean undoes_step = self->owed == 1;
  ply_playback_pause(self);
  if (!undoes_step && tick > 0)
    ply_session_seek(self->session, tick - 1);
}

void ply_playback_first(PlyPlayback *self) {
  ply_playback_pause(self);
  ply_session_seek(self->session, 0);
}

void ply_playback_last(PlyPlayback *self) {
  if (ply_session_is_at_end(self->session))
    ply_playback_run_until(self, NULL, TRUE, NULL);
  else
    ply_session_seek(self->session, G_MAXUINT32);
}

void ply_playback_run_until(PlyPlayback *self, const char *condition, gboolean forwards,
                            const char *missed) {
  ply_playback_run_to_breakpoint(self, forwards);
  self->goals = g_strdupv((char *[]){(char *)condition, NULL});
  g_free(self->missed);
  self->missed = g_strdup(missed);
}

void ply_playback_run_to_breakpoint(PlyPlayback *self, gboolean forwards) {
  set_motion(self, PLY_RUNNING_TO);
  self->forwards = forwards;
  self->missed = g_strdup(forwards ? _("No breakpoint between here and the end")
                                   : _("No breakpoint between here and the start"));
}

void ply_playback_force(PlyPlayback *self, PlyMove move) {
  PlySession *session = self->session;
  const PlyExplanation *explanation = session->explanation;
  g_autoptr(GError) error = NULL;
  ply_playback_pause(self);
  if (!ply_session_is_settled(session) ||
      !ply_state_is_playing(session->match->state, session->seat))
    return;
  gboolean replays = !ply_session_is_at_end(session) && !session->has_trial;
  gboolean is_own_move = explanation != NULL &&
                         move == (replays ? explanation->played : explanation->decision.turn.move);
  gboolean is_person = !replays && is_human(session->match, session->seat);
  /* TRANSLATORS: names a branch, as in "Left at tick 12". */
  g_autofree char *name =
      g_strdup_printf(_("%s at tick %u"), ply_move_label(move), ply_session_get_tick(session));
  if (!is_own_move && !is_person && !ply_session_fork(session, name, &error)) {
    ply_session_notice(session, "%s", error->message);
    return;
  }
  ply_playback_forward(self);
  if (self->owed > 0)
    self->forced = move;
}

void ply_playback_wait_for_key(PlyPlayback *self) {
  set_motion(self, PLY_WAITING_FOR_KEY);
}

void ply_playback_press(PlyPlayback *self, int seat, PlyMove move) {
  ply_steering_press(&self->steering[seat], move);
  if (self->motion == PLY_WAITING_FOR_KEY)
    set_motion(self, PLY_PLAYING);
  if (ply_session_get_game(self->session)->waits_for_keys) {
    /* So that each repeat of a held key is a move too. */
    ply_steering_release(&self->steering[seat], move);
    schedule(self);
  }
}

void ply_playback_release(PlyPlayback *self, int seat, PlyMove move) {
  ply_steering_release(&self->steering[seat], move);
}

void ply_playback_set_coached(PlyPlayback *self, gboolean is_coached) {
  self->is_coached = is_coached;
  ply_session_emit(self->session, PLY_CHANGED_PLAYBACK);
}

const PlyBlunder *ply_playback_get_advice(const PlyPlayback *self) {
  return self->advice.blunder;
}

/* The people in later seats have not been judged yet. */
void ply_playback_ignore_advice(PlyPlayback *self) {
  g_return_if_fail(self->advice.blunder != NULL);
  guint judged = (2U << self->advice.blunder->seat) - 1;
  ply_playback_wait_for_key(self);
  self->overruled = judged;
  self->owed = 1;
  ply_session_emit(self->session, PLY_CHANGED_PLAYBACK);
}
