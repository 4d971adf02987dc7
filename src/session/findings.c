#include "session/findings.h"

#include "session/playback/playback.h"
#include "session/session-private.h"

#include <math.h>

static void stop_searching(PlyFindings *self) {
  ply_job_cancel(&self->searching);
  g_clear_pointer(&self->filling, ply_forecast_unref);
}

static void free_findings(gpointer data) {
  PlyFindings *self = data;
  stop_searching(self);
  ply_job_cancel(&self->asking_again);
  g_clear_pointer(&self->blame, ply_blame_free);
  g_clear_pointer(&self->review, ply_review_free);
  g_clear_pointer(&self->forecast, ply_forecast_unref);
  g_free(self);
}

static void free_all(gpointer findings, GObject *session) {
  g_ptr_array_unref(findings);
}

static gboolean still_holds(const PlyFindings *self, const PlyScenario *scenario) {
  return g_ptr_array_find(scenario->branches, self->branch, NULL) &&
         ply_timeline_last(self->branch->timeline) == self->last;
}

static void follow_session(PlySession *session, PlyChanges changes) {
  gboolean had_forecast = FALSE;
  if (!(changes & (PLY_CHANGED_DOCUMENT | PLY_CHANGED_BRANCHES | PLY_CHANGED_RECORDING)))
    return;
  for (guint i = session->findings->len; i-- > 0;) {
    PlyFindings *self = g_ptr_array_index(session->findings, i);
    had_forecast |= self->forecast != NULL || self->filling != NULL;
    if (changes & PLY_CHANGED_DOCUMENT || !still_holds(self, session->scenario)) {
      g_ptr_array_remove_index(session->findings, i);
    } else if (self->branch != ply_session_get_branch(session)) {
      stop_searching(self);
      ply_job_cancel(&self->asking_again);
    }
  }
  if (had_forecast)
    ply_session_emit(session, PLY_CHANGED_FINDINGS | PLY_CHANGED_SELECTION);
}

PlyFindings *ply_findings_of(PlySession *session) {
  const PlyBranch *branch = ply_session_get_branch(session);
  if (session->findings == NULL) {
    session->findings = g_ptr_array_new_with_free_func(free_findings);
    g_object_weak_ref(G_OBJECT(session), free_all, session->findings);
    g_signal_connect(session, "changed", G_CALLBACK(follow_session), NULL);
  }
  for (guint i = 0; i < session->findings->len; i++) {
    PlyFindings *self = g_ptr_array_index(session->findings, i);
    if (self->branch == branch && still_holds(self, session->scenario))
      return self;
  }
  PlyFindings *self = g_new(PlyFindings, 1);
  *self = (PlyFindings){branch, ply_timeline_last(branch->timeline)};
  g_ptr_array_add(session->findings, self);
  return self;
}

/* Whether the mistake reproduces. A bot may take long to say, so the verdict does not wait. */

typedef struct {
  PlyMatch *match;
  int seat;
  PlyMoveSet accepted;
  const char *warning;
} ReproduceJob;

static void ask_again(gpointer data, GCancellable *cancellable) {
  ReproduceJob *job = data;
  gboolean recurs = FALSE;
  if (!ply_mistake_recurs(job->match, job->seat, job->accepted, cancellable, &recurs, NULL))
    job->warning = _("The player could not be asked again, so a test may not reproduce this.");
  else if (!recurs)
    job->warning = _("This mistake does not reproduce: asked again, the player found an "
                     "acceptable move. A test of it may pass.");
}

static void on_asked_again(gpointer session, gpointer job) {
  ply_findings_of(session)->warning = ((ReproduceJob *)job)->warning;
  ply_session_emit(session, PLY_CHANGED_FINDINGS);
}

static void free_reproduce_job(gpointer job) {
  ply_match_free(((ReproduceJob *)job)->match);
  g_free(job);
}

static void try_to_reproduce(PlySession *session, const PlyBlame *blame) {
  static const PlyJobKind kind = {ask_again, on_asked_again, free_reproduce_job};
  ReproduceJob job = {ply_match_copy(blame->match), blame->seat, ply_blame_accepted(blame)};
  ply_job_start(session->jobs, &kind, session, g_memdup2(&job, sizeof job),
                &ply_findings_of(session)->asking_again);
}

/* The searches. */

typedef struct {
  int seat;
  guint64 budget;
  gboolean is_review;
  PlyTimeline *timeline;
  PlyForecast *forecast;
  PlyBlame *blame;
  PlyReview *review;
} BlameJob;

static void search(gpointer data, GCancellable *cancellable) {
  BlameJob *job = data;
  PlyBlameOptions options = {job->budget, cancellable, ply_job_progress(cancellable),
                             job->forecast};
  if (job->is_review)
    job->review = ply_review(job->timeline, job->seat, &options, NULL);
  else
    job->blame = ply_blame(job->timeline, job->seat, &options, NULL);
}

static void free_blame_job(gpointer data) {
  BlameJob *job = data;
  ply_timeline_free(job->timeline);
  ply_forecast_unref(job->forecast);
  g_clear_pointer(&job->blame, ply_blame_free);
  g_clear_pointer(&job->review, ply_review_free);
  g_free(job);
}

static void on_progress(gpointer session, gpointer job, double fraction) {
  ply_findings_of(session)->progress = fraction;
  ply_session_emit(session, PLY_CHANGED_FINDINGS);
}

static void go_to_verdict(PlySession *session, PlyBlame *blame) {
  PlyFindings *self = ply_findings_of(session);
  ply_job_cancel(&self->asking_again);
  g_clear_pointer(&self->blame, ply_blame_free);
  self->blame = blame;
  self->warning = NULL;
  if (blame->result == PLY_BLAME_MISTAKE && !blame->match->players[blame->seat]->agent->is_human)
    try_to_reproduce(session, blame);
  ply_session_set_seat(session, blame->seat);
  if (blame->result <= PLY_BLAME_STALLED)
    ply_session_seek(session, blame->match->state->tick);
}

static void on_found(gpointer session, gpointer data) {
  BlameJob *job = data;
  PlyFindings *self = ply_findings_of(session);
  g_clear_pointer(&self->forecast, ply_forecast_unref);
  self->forecast = g_steal_pointer(&self->filling);
  self->is_reusable = TRUE;
  if (job->is_review) {
    g_clear_pointer(&self->review, ply_review_free);
    self->review = g_steal_pointer(&job->review);
  } else {
    go_to_verdict(session, g_steal_pointer(&job->blame));
  }
  ply_session_emit(session, PLY_CHANGED_FINDINGS | PLY_CHANGED_SELECTION);
}

/* A larger budget makes better estimates, so it starts a forecast of its own. */
static void start_search(PlySession *session, BlameJob job) {
  static const PlyJobKind kind = {search, on_found, free_blame_job, .progress = on_progress};
  g_return_if_fail(ply_session_get_game(session)->judge != NULL);
  ply_playback_pause(ply_playback_of(session));
  PlyFindings *self = ply_findings_of(session);
  stop_searching(self);
  job.timeline = ply_timeline_copy(ply_session_get_timeline(session));
  job.forecast = self->is_reusable && job.budget <= PLY_BLAME_BUDGET
                     ? ply_forecast_ref(self->forecast)
                     : ply_forecast_new(job.timeline);
  self->filling = ply_forecast_ref(job.forecast);
  self->is_reusable = FALSE;
  ply_job_start(session->jobs, &kind, session, g_memdup2(&job, sizeof job), &self->searching);
  on_progress(session, NULL, 0);
}

static gboolean has_failed(const PlyState *state, int seat) {
  return state->players[seat].outcome == PLY_LOST || state->players[seat].outcome == PLY_STALLED;
}

int ply_findings_find_loser(PlySession *session, const PlyState *state) {
  if (has_failed(state, session->seat))
    return session->seat;
  for (int seat = 0; seat < state->n_players; seat++)
    if (has_failed(state, seat))
      return seat;
  return PLY_NO_SEAT;
}

void ply_findings_blame(PlySession *session, guint64 budget) {
  int loser =
      ply_findings_find_loser(session, ply_timeline_end(ply_session_timeline(session))->state);
  ply_findings_of(session)->budget = budget;
  start_search(session, (BlameJob){loser != PLY_NO_SEAT ? loser : session->seat, budget});
}

void ply_findings_review(PlySession *session) {
  start_search(session, (BlameJob){session->seat, PLY_BLAME_BUDGET, .is_review = TRUE});
}

void ply_findings_stop(PlySession *session) {
  stop_searching(ply_findings_of(session));
  ply_session_emit(session, PLY_CHANGED_FINDINGS | PLY_CHANGED_SELECTION);
}

void ply_findings_adopt(PlySession *session, PlyForecast *forecast) {
  PlyFindings *self = ply_findings_of(session);
  g_clear_pointer(&self->forecast, ply_forecast_unref);
  self->forecast = ply_forecast_ref(forecast);
  self->is_reusable = FALSE;
  ply_findings_stop(session);
}

void ply_findings_forget(PlySession *session) {
  PlyFindings *self = ply_findings_of(session);
  g_ptr_array_remove(session->findings, self);
  ply_session_emit(session, PLY_CHANGED_FINDINGS | PLY_CHANGED_SELECTION);
}

/* What the panels show. */

/* The board may be an instant behind the session. */
static const PlyState *shown_state(PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  return (explanation != NULL ? explanation->match : ply_session_get_match(session))->state;
}

gboolean ply_findings_is_at_verdict(PlySession *session) {
  const PlyBlame *blame = ply_findings_of(session)->blame;
  return blame != NULL && blame->seat == ply_session_get_seat(session) &&
         blame->match->state->tick == shown_state(session)->tick &&
         blame->match->state->game == shown_state(session)->game;
}

PlyForecast *ply_findings_get_forecast(PlySession *session) {
  const PlyFindings *self = ply_findings_of(session);
  return self->filling != NULL ? self->filling : self->forecast;
}

GPtrArray *ply_findings_list_blunders(PlySession *session) {
  PlyForecast *forecast = ply_findings_get_forecast(session);
  return forecast != NULL ? ply_forecast_list_blunders(forecast, session->seat) : g_ptr_array_new();
}

static gboolean is_at_tick(gconstpointer blunder, gconstpointer tick) {
  return ply_blunder_tick(blunder) == GPOINTER_TO_UINT(tick);
}

static gboolean find_rank(GPtrArray *blunders, guint32 tick, guint *rank) {
  return g_ptr_array_find_with_equal_func(blunders, GUINT_TO_POINTER(tick), is_at_tick, rank);
}

PlyBlunder *ply_findings_find_blunder(PlySession *session) {
  g_autoptr(GPtrArray) blunders = ply_findings_list_blunders(session);
  guint rank = 0;
  if (ply_session_is_concealed(session) || !find_rank(blunders, shown_state(session)->tick, &rank))
    return NULL;
  return ply_blunder_ref(g_ptr_array_index(blunders, rank));
}

gboolean ply_findings_go_to_next_blunder(PlySession *session) {
  g_autoptr(GPtrArray) blunders = ply_findings_list_blunders(session);
  guint rank = 0;
  if (find_rank(blunders, ply_session_get_tick(session), &rank))
    rank = (rank + 1) % blunders->len;
  if (blunders->len > 0)
    ply_session_seek(session, ply_blunder_tick(g_ptr_array_index(blunders, rank)));
  return blunders->len > 0;
}

void ply_findings_show_refutation(PlySession *session, gboolean shows_refutation) {
  ply_findings_of(session)->shows_refutation = shows_refutation;
  ply_session_emit(session, PLY_CHANGED_FINDINGS | PLY_CHANGED_SCENE);
}

/* On a grid the agent's drawings would lie on the same cells as the verdict's. */
static void clear_layers(PlyScene *scene) {
  guint kept = 0;
  for (guint i = 0; i < scene->shapes->len; i++)
    if (ply_scene_shape(scene, i)->layer == 0)
      g_array_index(scene->shapes, PlyShape, kept++) = *ply_scene_shape(scene, i);
  g_array_set_size(scene->shapes, kept);
  g_array_set_size(scene->layers, 0);
}

static void show_blunder(const PlyBlunder *blunder, gboolean shows_refutation, PlyScene *scene) {
  if (scene->is_grid)
    clear_layers(scene);
  ply_blunder_describe(
      blunder, shows_refutation && ply_line_length(&blunder->refutation, blunder->seat) > 0, scene);
}

static void show_verdict(const PlyBlame *blame, PlyScene *scene) {
  if (scene->is_grid && (blame->saving != 0 || blame->loop_length > 0))
    clear_layers(scene);
  ply_blame_describe(blame, scene);
}

/* Stepping into the decision, or selecting a part of it, brings the agent's view back. */
void ply_findings_decorate(PlySession *session, PlyScene *scene) {
  const PlyFindings *self = ply_findings_of(session);
  const PlyBlunder *advice = ply_playback_get_advice(ply_playback_of(session));
  g_autoptr(PlyBlunder) blunder = ply_findings_find_blunder(session);
  PlySelection selection = ply_session_get_selection(session);
  if (ply_session_is_concealed(session) || ply_session_get_step(session) != PLY_STEP_END ||
      selection.node != PLY_NO_NODE || selection.has_cell || selection.rival != PLY_NO_MOVE)
    return;
  if (advice != NULL)
    show_blunder(advice, TRUE, scene);
  else if (blunder != NULL)
    show_blunder(blunder, self->shows_refutation, scene);
  else if (ply_findings_is_at_verdict(session))
    show_verdict(self->blame, scene);
}

static const PlyReview *get_review(PlySession *session) {
  const PlyReview *review = ply_findings_of(session)->review;
  return review != NULL && review->seat == ply_session_get_seat(session) ? review : NULL;
}

gboolean ply_findings_get_ruling(PlySession *session, PlyMove move, PlyRuling *ruling) {
  const PlyBlame *blame = ply_findings_of(session)->blame;
  const PlyReview *review = get_review(session);
  const PlyTickReview *reviewed = review ? ply_review_at(review, shown_state(session)->tick) : NULL;
  /* Foresight is another standard than these labels stand for. */
  gboolean has_verdict = ply_findings_is_at_verdict(session) && blame->played != PLY_NO_MOVE &&
                         !blame->needs_foresight;
  if (reviewed != NULL)
    *ruling = reviewed->rulings[move];
  if (has_verdict && (reviewed == NULL || !ruling->is_proven))
    *ruling = blame->judgement.rulings[move];
  return reviewed != NULL || has_verdict;
}

double ply_findings_get_points(PlySession *session, PlyMove move) {
  PlyForecast *forecast = ply_findings_get_forecast(session);
  return forecast != NULL
             ? ply_forecast_move_points(forecast, shown_state(session)->tick, session->seat, move)
             : NAN;
}
