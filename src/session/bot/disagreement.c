#include "session/bot/disagreement.h"

#include "bots/bot.h"

typedef struct {
  PlyDisagreementSearch search; /* it owns the timeline and the players */
  PlySession *session;
  GSourceOnceFunc done;
  PlyScope *scope;
  GError *error;
} Job;

static void free_job(gpointer data) {
  Job *job = data;
  g_clear_pointer(&job->search.timeline, ply_timeline_free);
  g_clear_pointer(&job->search.subject, ply_player_unref);
  g_clear_pointer(&job->search.found, ply_comparison_free);
  ply_player_unref(job->search.reference);
  g_clear_error(&job->error);
  g_free(job);
}

static void find(gpointer data, GCancellable *cancellable) {
  Job *job = data;
  ply_find_disagreement(&job->search, cancellable, &job->error);
}

/* Takes the longer timeline. A test's main line must stay as it is, so there it makes a branch. */
static gboolean keep_game(PlySession *session, PlyTimeline **timeline, GError **error) {
  const PlyScenario *before = ply_session_get_scenario(session);
  if (before->branch == 0 && before->expectations->len > 0 &&
      !ply_session_fork(session, _("Playing on"), error))
    return FALSE;
  PlyScenario *scenario = ply_session_begin_edit(session, NULL);
  PlyBranch *branch = ply_scenario_branch(scenario, scenario->branch);
  ply_timeline_free(branch->timeline);
  branch->timeline = g_steal_pointer(timeline);
  ply_session_end_edit(session, PLY_CHANGED_RECORDING);
  return TRUE;
}

static void go_to(PlySession *session, PlyDisagreementSearch *search, guint32 tick) {
  g_autoptr(GError) error = NULL;
  guint32 last = ply_timeline_last(ply_session_get_timeline(session));
  if (tick > last) {
    ply_session_seek(session, last);
    if (!keep_game(session, &search->timeline, &error))
      ply_session_notice(session, "%s", error->message);
  }
  ply_session_seek(session, tick);
}

/* The recording may be another player's, or older code's. */
static void ask_subject(PlySession *session, const PlyDisagreementSearch *search) {
  if (search->subject == NULL)
    return;
  ply_session_set_player(session, search->seat, search->subject);
  ply_session_ask_again(session, TRUE);
}

/* A failure at the end of the recording is kept there. Asking again would only hide it. */
static void show_failure(PlySession *session, PlyDisagreementSearch *search, const GError *error) {
  guint32 last = ply_timeline_last(search->timeline);
  guint32 tick = MIN(search->from + search->n_compared, last);
  if (tick == last && last == ply_timeline_last(ply_session_get_timeline(session)))
    ply_session_copy_failure(session, search->timeline);
  go_to(session, search, tick);
  if (ply_session_get_failure(session) == NULL)
    ask_subject(session, search);
  ply_session_notice(session, "%.*s", (int)strcspn(error->message, "\n"), error->message);
}

static void on_searched(gpointer owner, gpointer data) {
  Job *job = data;
  const GError *error = job->error;
  PlyDisagreementSearch *search = &job->search;
  PlySession *session = job->session;
  *job->scope = search->scope;
  job->done(owner);
  if (error != NULL) {
    show_failure(session, search, error);
  } else if (search->found != NULL) {
    go_to(session, search, search->found->ours->match->state->tick);
    ask_subject(session, search);
  } else if (search->passes_first) {
    ply_session_notice(session, _("They do not disagree after this tick."));
  } else {
    ply_session_notice(session,
                       ngettext("They agree on %u decision.", "They agree on all %u decisions.",
                                search->n_compared),
                       search->n_compared);
  }
}

static gboolean can_play_on(const PlyMatch *end, int watched, const PlyPlayer *bot) {
  for (int seat = 0; seat < end->state->n_players; seat++) {
    const PlyPlayer *player = end->players[seat];
    if (ply_state_is_playing(end->state, seat) &&
        (player->agent->is_human || (ply_player_is_bot(player) && !ply_bot_get_spec(player))))
      return FALSE;
  }
  return end->players[watched] == bot;
}

void ply_session_find_disagreement(PlySession *session, PlyPlayer *reference, PlyScope *scope,
                                   gboolean from_start, gpointer owner, GCancellable **slot,
                                   GSourceOnceFunc done) {
  static const PlyJobKind kind = {find, on_searched, free_job};
  const PlyTimeline *timeline = ply_session_get_timeline(session);
  int seat = ply_session_get_seat(session);
  PlyPlayer *bot = ply_session_get_watched_player(session);
  gboolean has_program = ply_bot_get_spec(bot) != NULL;
  guint32 from = from_start ? ply_timeline_first(timeline) : ply_session_get_tick(session);
  guint32 count = can_play_on(ply_timeline_end(timeline), seat, bot)
                      ? PLY_MAX_TICKS
                      : MAX(ply_timeline_last(timeline) - from, 1);
  Job *job = g_new(Job, 1);
  *job = (Job){{.timeline = ply_timeline_copy(timeline),
                .from = from,
                .count = count,
                .seat = seat,
                .subject = has_program ? ply_player_ref(bot) : NULL,
                .reference = ply_player_ref(reference),
                .scope = *scope,
                .passes_first = !from_start},
               session,
               done,
               scope};
  ply_job_start(ply_session_get_jobs(session), &kind, owner, job, slot);
}
