#include "app/bot-search.h"

#include "app/status.h"
#include "bots/bot.h"

typedef struct {
  PlyWindow *window;
  PlyDisagreementSearch search; /* it owns the timeline and the players */
  GSourceOnceFunc done;
} Job;

static void free_job(Job *job) {
  g_clear_pointer(&job->search.timeline, ply_timeline_free);
  g_clear_pointer(&job->search.subject, ply_player_unref);
  g_clear_pointer(&job->search.found, ply_comparison_free);
  ply_player_unref(job->search.reference);
  ply_status_release(job->window);
  g_object_unref(job->window);
  g_free(job);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Job, free_job)

static void search_in_thread(GTask *task, gpointer source, gpointer job,
                             GCancellable *cancellable) {
  GError *error = NULL;
  if (ply_find_disagreement(&((Job *)job)->search, cancellable, &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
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
  if (search->subject == NULL)
    return;
  /* The recording may be another player's, or older code's. */
  ply_session_set_player(session, search->seat, search->subject);
  ply_session_ask_again(session, TRUE);
}

static void on_searched(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(Job) job = data;
  g_autoptr(GError) error = NULL;
  PlyDisagreementSearch *search = &job->search;
  PlySession *session = ply_window_get_session(job->window);
  g_task_propagate_boolean(G_TASK(result), &error);
  job->done(source);
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return;
  if (error != NULL) {
    go_to(session, search,
          MIN(search->from + search->n_compared, ply_timeline_last(search->timeline)));
    ply_session_notice(session, "%.*s", (int)strcspn(error->message, "\n"), error->message);
  } else if (search->found != NULL) {
    go_to(session, search, search->found->ours->match->state->tick);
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

void ply_bot_search(PlyWindow *window, PlyPlayer *reference, PlyDifferences wanted,
                    gboolean from_start, GCancellable *cancellable, GSourceOnceFunc done,
                    gpointer source) {
  PlySession *session = ply_window_get_session(window);
  const PlyTimeline *timeline = ply_session_get_timeline(session);
  int seat = ply_session_get_seat(session);
  PlyPlayer *bot = ply_session_get_match(session)->players[seat];
  gboolean has_program = ply_bot_get_spec(bot) != NULL;
  guint32 from = from_start ? ply_timeline_first(timeline) : ply_session_get_tick(session);
  guint32 count = can_play_on(ply_timeline_end(timeline), seat, bot)
                      ? PLY_MAX_TICKS
                      : MAX(ply_timeline_last(timeline) - from, 1);
  Job *job = g_new(Job, 1);
  *job = (Job){g_object_ref(window),
               {.timeline = ply_timeline_copy(timeline),
                .from = from,
                .count = count,
                .seat = seat,
                .subject = has_program ? ply_player_ref(bot) : NULL,
                .reference = ply_player_ref(reference),
                .wanted = wanted,
                .passes_first = !from_start},
               done};
  ply_status_hold(window);
  g_autoptr(GTask) task = g_task_new(source, cancellable, on_searched, job);
  g_task_set_task_data(task, job, NULL);
  g_task_run_in_thread(task, search_in_thread);
}
