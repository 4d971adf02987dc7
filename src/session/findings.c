#include "session/findings.h"

#include "session/playback/playback.h"
#include "session/session-private.h"

static void drop_findings(PlyFindings *self) {
  g_clear_pointer(&self->blame, ply_blame_free);
  g_clear_pointer(&self->review, ply_review_free);
}

static void free_findings(gpointer findings, GObject *session) {
  drop_findings(findings);
  g_free(findings);
}

PlyFindings *ply_findings_of(PlySession *session) {
  if (session->findings == NULL) {
    session->findings = g_new0(PlyFindings, 1);
    g_object_weak_ref(G_OBJECT(session), free_findings, session->findings);
  }
  return session->findings;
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
  if (job->match->players[job->seat]->agent->is_human)
    job->warning = _("A person played this move. A test of it is for an agent or a bot to try.");
  else if (!ply_mistake_recurs(job->match, job->seat, job->accepted, cancellable, &recurs, NULL))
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
  PlyBlame *blame;
  PlyReview *review;
} BlameJob;

static void search(gpointer data, GCancellable *cancellable) {
  BlameJob *job = data;
  PlyBlameOptions options = {job->budget, cancellable, ply_job_progress(cancellable)};
  if (job->is_review)
    job->review = ply_review(job->timeline, job->seat, &options, NULL);
  else
    job->blame = ply_blame(job->timeline, job->seat, &options, NULL);
}

static void free_blame_job(gpointer data) {
  BlameJob *job = data;
  ply_timeline_free(job->timeline);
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
  if (blame->result == PLY_BLAME_MISTAKE)
    try_to_reproduce(session, blame);
  ply_session_set_seat(session, blame->seat);
  if (blame->result <= PLY_BLAME_STALLED)
    ply_session_seek(session, blame->match->state->tick);
}

static void on_found(gpointer session, gpointer data) {
  BlameJob *job = data;
  if (job->is_review) {
    g_clear_pointer(&ply_findings_of(session)->review, ply_review_free);
    ply_findings_of(session)->review = g_steal_pointer(&job->review);
  } else {
    go_to_verdict(session, g_steal_pointer(&job->blame));
  }
  ply_session_emit(session, PLY_CHANGED_FINDINGS | PLY_CHANGED_MARKS | PLY_CHANGED_SELECTION);
}

static void start_search(PlySession *session, BlameJob job) {
  static const PlyJobKind kind = {search, on_found, free_blame_job, .progress = on_progress};
  g_return_if_fail(ply_session_get_game(session)->judge != NULL);
  ply_playback_pause(ply_playback_of(session));
  job.timeline = ply_timeline_copy(ply_session_get_timeline(session));
  ply_job_start(session->jobs, &kind, session, g_memdup2(&job, sizeof job),
                &ply_findings_of(session)->searching);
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
  ply_job_cancel(&ply_findings_of(session)->searching);
  ply_session_emit(session, PLY_CHANGED_FINDINGS);
}

void ply_findings_forget(PlySession *session) {
  PlyFindings *self = ply_findings_of(session);
  ply_job_cancel(&self->searching);
  ply_job_cancel(&self->asking_again);
  drop_findings(self);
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

/* On a grid the agent's drawings would lie on the same cells as the verdict's. */
static void clear_layers(PlyScene *scene) {
  guint kept = 0;
  for (guint i = 0; i < scene->shapes->len; i++)
    if (ply_scene_shape(scene, i)->layer == 0)
      g_array_index(scene->shapes, PlyShape, kept++) = *ply_scene_shape(scene, i);
  g_array_set_size(scene->shapes, kept);
  g_array_set_size(scene->layers, 0);
}

/* Stepping into the decision, or selecting a part of it, brings the agent's view back. */
void ply_findings_decorate(PlySession *session, PlyScene *scene) {
  const PlyBlame *blame = ply_findings_of(session)->blame;
  PlySelection selection = ply_session_get_selection(session);
  if (!ply_findings_is_at_verdict(session) || ply_session_is_concealed(session) ||
      ply_session_get_step(session) != PLY_STEP_END || selection.node != PLY_NO_NODE ||
      selection.has_cell || selection.rival != PLY_NO_MOVE)
    return;
  if (scene->is_grid && (blame->saving != 0 || blame->loop_length > 0))
    clear_layers(scene);
  ply_blame_describe(blame, scene);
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

GArray *ply_findings_list_mistakes(PlySession *session) {
  const PlyBlame *blame = ply_findings_of(session)->blame;
  const PlyReview *review = get_review(session);
  GArray *marks = g_array_new(FALSE, FALSE, sizeof(PlyMistakeMark));
  for (guint i = 0; review != NULL && i < review->mistakes->len; i++) {
    guint32 tick = g_array_index(review->mistakes, guint32, i);
    PlyMistakeMark mark = {tick, ply_review_at(review, tick)->is_proven_mistake};
    g_array_append_val(marks, mark);
  }
  if (blame == NULL || blame->result != PLY_BLAME_MISTAKE ||
      blame->seat != ply_session_get_seat(session))
    return marks;
  PlyMistakeMark mark = {blame->match->state->tick, blame->is_exact};
  guint place = 0;
  while (place < marks->len && g_array_index(marks, PlyMistakeMark, place).tick < mark.tick)
    place++;
  if (place < marks->len && g_array_index(marks, PlyMistakeMark, place).tick == mark.tick)
    g_array_index(marks, PlyMistakeMark, place).is_proven |= mark.is_proven;
  else
    g_array_insert_val(marks, place, mark);
  return marks;
}
