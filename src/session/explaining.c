/* Has a worker trace the decision on screen, and keeps the cursor inside it. */
#include "session/session-private.h"

/* How long the last decision may stand in for the one that is awaited. */
#define PATIENCE_MS 120

typedef struct {
  guint generation;
  PlyMatch *match;
  int seat;
  PlyTurn recorded; /* its move is PLY_NO_MOVE at the end of the recording */
  gboolean repeats; /* it is the recorded player that is asked */
  PlyExplanation *explanation;
  GError *error;
} Question;

static void free_question(gpointer data) {
  Question *question = data;
  ply_match_free(question->match);
  g_bytes_unref(question->recorded.output);
  g_clear_pointer(&question->explanation, ply_explanation_unref);
  g_clear_error(&question->error);
  g_free(question);
}

static Question *new_question(PlySession *self) {
  Question *question = g_new(Question, 1);
  *question = (Question){self->generation, ply_match_copy(self->match), self->seat};
  const PlyTimeline *timeline = ply_session_timeline(self);
  g_autoptr(PlyMatch) original =
      self->has_trial ? ply_timeline_seek(timeline, self->match->state->tick) : NULL;
  const PlyMatch *at = original != NULL ? original : self->match;
  if (!ply_timeline_get_turn(timeline, at, self->seat, &question->recorded)) {
    question->recorded = (PlyTurn){PLY_NO_MOVE};
    return question;
  }
  if (question->recorded.output != NULL)
    g_bytes_ref(question->recorded.output);
  question->repeats =
      !self->afresh && ply_player_equal(at->players[self->seat], self->match->players[self->seat]);
  return question;
}

static void answer(gpointer data, GCancellable *job) {
  Question *question = data;
  question->explanation =
      ply_explanation_new(question->match, question->seat,
                          question->repeats ? &question->recorded : NULL, job, &question->error);
  if (question->explanation != NULL)
    question->explanation->played = question->recorded.move;
}

/* Panels may borrow from the explanation and moment until they have heard of the change. */
static gboolean release_moment(gpointer moment) {
  ply_moment_free(moment);
  return G_SOURCE_REMOVE;
}

static gboolean release_explanation(gpointer explanation) {
  ply_explanation_unref(explanation);
  return G_SOURCE_REMOVE;
}

static void find_moment(PlySession *self) {
  if (self->moment != NULL)
    g_idle_add_full(G_PRIORITY_DEFAULT, release_moment, g_steal_pointer(&self->moment), NULL);
  if (self->explanation == NULL)
    return;
  self->moment = ply_moment_new(self->explanation->trace, self->step);
  self->step = self->moment->step;
}

/* Takes both, either of which may be NULL. */
static PlyChanges show(PlySession *self, PlyExplanation *explanation, GError *error) {
  g_clear_handle_id(&self->patience, g_source_remove);
  if (self->explanation != NULL)
    g_idle_add_full(G_PRIORITY_DEFAULT, release_explanation, self->explanation, NULL);
  g_clear_error(&self->error);
  self->explanation = explanation;
  self->error = error;
  self->selection = PLY_NO_SELECTION;
  find_moment(self);
  return PLY_CHANGED_DECISION | PLY_CHANGED_STEP | PLY_CHANGED_SELECTION;
}

static PlyChanges settle(PlySession *self, PlyExplanation *explanation, GError *error) {
  self->answered = self->generation;
  if (explanation == NULL)
    self->step = PLY_STEP_END;
  return show(self, explanation, error);
}

const PlyFailure *ply_session_get_failure(PlySession *self) {
  const PlyFailure *failure = ply_timeline_find_failure(ply_session_timeline(self),
                                                        ply_session_get_tick(self), PLY_NO_SEAT);
  return failure != NULL && failure->stands && !self->has_trial ? failure : NULL;
}

void ply_session_excuse(PlySession *self, int seat) {
  ply_timeline_excuse(ply_session_timeline(self), seat);
}

void ply_session_copy_failure(PlySession *self, const PlyTimeline *copy) {
  const PlyFailure *failure = ply_timeline_find_failure(copy, ply_timeline_last(copy), PLY_NO_SEAT);
  if (failure == NULL || !failure->stands)
    return;
  ply_timeline_add_failure(ply_session_timeline(self), failure->seat, failure->message);
  ply_session_emit(self, PLY_CHANGED_MARKS | PLY_CHANGED_FILE);
}

PlyChanges ply_session_note_failure(PlySession *self) {
  gboolean is_noted =
      ply_session_is_at_end(self) && !self->has_trial &&
      ply_timeline_note_failure(ply_session_timeline(self), self->seat, self->error);
  return is_noted ? PLY_CHANGED_MARKS | PLY_CHANGED_FILE : 0;
}

/* A bot that has only just been seated or restarted is often being edited, and what it gets wrong
 * meanwhile is no part of the game. */
static gboolean is_playing_on(PlySession *self) {
  const GArray *seatings = ply_timeline_seatings(ply_session_timeline(self));
  for (guint i = seatings->len; i-- > 0;)
    if (g_array_index(seatings, PlySeating, i).seat == self->seat)
      return !self->afresh &&
             g_array_index(seatings, PlySeating, i).from < self->match->state->tick;
  return FALSE;
}

static void send_worker(PlySession *self);

static void on_answered(gpointer session, gpointer data) {
  PlySession *self = session;
  Question *question = data;
  if (ply_session_is_settled(self))
    return;
  if (question->generation != self->generation) {
    send_worker(self);
    return;
  }
  PlyChanges changes =
      settle(self, g_steal_pointer(&question->explanation), g_steal_pointer(&question->error));
  ply_session_emit(self, changes | (is_playing_on(self) ? ply_session_note_failure(self) : 0));
}

static void send_worker(PlySession *self) {
  static const PlyJobKind kind = {answer, on_answered, free_question, .cancelled = on_answered};
  ply_job_start(self->jobs, &kind, self, new_question(self), &self->asking);
}

static gboolean lose_patience(gpointer data) {
  PlySession *self = data;
  self->patience = 0;
  ply_session_emit(self, show(self, NULL, NULL));
  return G_SOURCE_REMOVE;
}

static gboolean suits_board(const PlyExplanation *explanation, const PlyState *state) {
  const PlyState *shown = explanation->match->state;
  return shown->game == state->game && shown->width == state->width &&
         shown->height == state->height;
}

/* One worker is out at a time, so that scrubbing cannot pile searches up. */
PlyChanges ply_session_ask(PlySession *self) {
  gboolean was_settled = ply_session_is_settled(self);
  PlyChanges changes = 0;
  self->generation++;
  g_cancellable_cancel(self->asking);
  if (!ply_state_is_playing(self->match->state, self->seat))
    return settle(self, NULL, NULL);
  const PlyFailure *failure = ply_session_get_failure(self);
  if (failure != NULL && failure->seat == self->seat)
    return settle(self, NULL, g_error_new_literal(PLY_ERROR, PLY_ERROR_AGENT, failure->message));
  if (self->asking == NULL)
    send_worker(self);
  if (self->explanation != NULL && !suits_board(self->explanation, self->match->state))
    changes = show(self, NULL, NULL);
  if (was_settled && self->patience == 0)
    self->patience = g_timeout_add(PATIENCE_MS, lose_patience, self);
  return changes | (self->explanation == NULL ? PLY_CHANGED_SCENE : 0);
}

void ply_session_stop_asking(PlySession *self) {
  g_clear_handle_id(&self->patience, g_source_remove);
  g_cancellable_cancel(self->asking);
  self->answered = self->generation;
}

void ply_session_cancel_thinking(PlySession *self) {
  if (ply_session_is_settled(self))
    return;
  ply_session_stop_asking(self);
  GError *error =
      g_error_new_literal(G_IO_ERROR, G_IO_ERROR_CANCELLED, _("You stopped the search."));
  ply_session_emit(self, settle(self, NULL, error));
}

void ply_session_ask_again(PlySession *self, gboolean afresh) {
  /* A file names no program, so its bot's failure is all there is to show. */
  if (self->match->players[self->seat]->data != NULL)
    ply_session_excuse(self, self->seat);
  self->afresh = afresh;
  self->step = PLY_STEP_END;
  ply_session_emit(self, ply_session_ask(self));
}

PlyExplanation *ply_session_get_explanation(PlySession *self) {
  return self->is_concealed ? NULL : self->explanation;
}

const PlyMoment *ply_session_get_moment(PlySession *self) {
  return self->is_concealed ? NULL : self->moment;
}

gboolean ply_session_is_concealed(PlySession *self) {
  return self->is_concealed;
}

void ply_session_set_concealed(PlySession *self, gboolean is_concealed) {
  if (is_concealed == self->is_concealed)
    return;
  self->is_concealed = is_concealed;
  self->selection = PLY_NO_SELECTION;
  ply_session_emit(self, PLY_CHANGED_TEACHING | PLY_CHANGED_DECISION | PLY_CHANGED_STEP |
                             PLY_CHANGED_SELECTION);
}

const GError *ply_session_get_error(PlySession *self) {
  return self->error;
}

gboolean ply_session_is_settled(PlySession *self) {
  return self->answered == self->generation;
}

gboolean ply_session_is_thinking(PlySession *self) {
  return !ply_session_is_settled(self) && self->patience == 0;
}

guint ply_session_get_step(PlySession *self) {
  return self->step;
}

void ply_session_set_step(PlySession *self, guint step) {
  if (step == self->step || (ply_session_is_settled(self) && self->explanation == NULL))
    return;
  self->step = step;
  if (!ply_session_is_settled(self))
    return;
  find_moment(self);
  ply_session_emit(self, PLY_CHANGED_STEP);
}

void ply_session_stride(PlySession *self, PlyStride stride, gboolean forwards) {
  if (self->is_concealed)
    return;
  if (forwards && self->step == PLY_STEP_END)
    ply_session_set_step(self, 0);
  else if (ply_session_is_settled(self) && self->explanation != NULL)
    ply_session_set_step(self,
                         ply_trace_stride(self->explanation->trace, self->step, stride, forwards));
}
