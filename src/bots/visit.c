#include "bots/visit.h"

#define FAREWELL_MS 500 /* for an /end that only our exit waits for */

PlyVisit *ply_visit_new(PlySite *site, const PlyWebProtocol *protocol, int timeout_ms) {
  PlyVisit visit = {site, protocol, timeout_ms, g_string_new(NULL)};
  return g_memdup2(&visit, sizeof visit);
}

gboolean ply_visit_goes_on(const PlyVisit *visit, const PlyState *state, int seat) {
  return visit->game_id && seat == visit->seat && visit->protocol->follows(visit->position, state);
}

/* A bot plans its search by the timeout, so where there is none it is told the usual one. */
static void write_position(PlyVisit *visit, const PlyState *state, PlyWebTerms terms) {
  terms.game_id = visit->game_id;
  terms.timeout_ms = visit->timeout_ms > 0 ? visit->timeout_ms : visit->protocol->timeout_ms;
  visit->protocol->write(state, visit->seat, &terms, g_string_truncate(visit->json, 0));
}

static void keep_position(PlyVisit *visit, const PlyState *state) {
  g_free(visit->position);
  visit->position = ply_state_copy(state);
}

static PlyHttpResult post(PlyVisit *visit, const char *endpoint, GCancellable *cancellable,
                          GError **error) {
  PlyHttpRequest request = {endpoint, visit->json, visit->timeout_ms, cancellable};
  return ply_site_send(visit->site, &request, error);
}

PlyHttpResult ply_visit_start(PlyVisit *visit, const PlyState *state, int seat,
                              GCancellable *cancellable, GError **error) {
  ply_visit_end(visit, NULL, cancellable);
  if (g_cancellable_set_error_if_cancelled(cancellable, error))
    return PLY_HTTP_CANCELLED;
  g_free(visit->game_id);
  visit->game_id = g_uuid_string_random();
  visit->seat = seat;
  keep_position(visit, state);
  write_position(visit, state, (PlyWebTerms){0});
  return post(visit, "start", cancellable, error);
}

PlyHttpResult ply_visit_move(PlyVisit *visit, const PlyState *state, PlyWebTerms terms,
                             const char *extra, GCancellable *cancellable, GError **error) {
  keep_position(visit, state);
  write_position(visit, state, terms);
  visit->json->str[visit->json->len - 1] = ',';
  g_string_append_c(g_string_append(visit->json, extra), '}');
  return post(visit, "move", cancellable, error);
}

/* If we are cancelled already, the game stays for ply_visit_free() to end. What the bot prints now
 * belongs to no tick. */
void ply_visit_end(PlyVisit *visit, const PlyState *state, GCancellable *cancellable) {
  if (!visit->game_id || g_cancellable_is_cancelled(cancellable))
    return;
  write_position(visit, state ? state : visit->position, (PlyWebTerms){0});
  post(visit, "end", cancellable, NULL);
  g_clear_pointer(&visit->game_id, g_free);
  g_free(ply_http_take_log(visit->site->http));
}

/* Leaving. */

static struct {
  GMutex lock;
  GCond ended;
  int count;
} farewells;

static void destroy(PlyVisit *visit) {
  ply_site_free(visit->site);
  g_string_free(visit->json, TRUE);
  g_free(visit->game_id);
  g_free(visit->position);
  g_free(visit);
}

static gpointer say_farewell(gpointer data) {
  PlyVisit *visit = data;
  if (!visit->site->child) /* a server that is not ours outlives a restart, and its game too */
    ply_http_resume(visit->site->http);
  write_position(visit, visit->position, (PlyWebTerms){0});
  ply_site_send(visit->site, &(PlyHttpRequest){"end", visit->json, FAREWELL_MS}, NULL);
  destroy(visit);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&farewells.lock);
  farewells.count--;
  g_cond_broadcast(&farewells.ended);
  return NULL;
}

static void wait_for_farewells(void) {
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&farewells.lock);
  while (farewells.count > 0)
    g_cond_wait(&farewells.ended, &farewells.lock);
}

void ply_visit_free(PlyVisit *visit) {
  static gboolean waits_at_exit;
  if (!visit->game_id || visit->site->has_ended) {
    destroy(visit);
    return;
  }
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&farewells.lock);
  if (!waits_at_exit)
    waits_at_exit = atexit(wait_for_farewells) == 0;
  farewells.count++;
  g_thread_unref(g_thread_new("farewell", say_farewell, visit));
}
