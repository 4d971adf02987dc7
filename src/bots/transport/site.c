#include "bots/transport/site.h"

#include "base/json.h"
#include "bots/protocol/span.h"
#include "bots/transport/program.h"
#include "os/network.h"

#include <sys/wait.h>

#define MAX_GREETING_BYTES 65536
#define RETRY_MS 10
#define EXIT_LAG_MS 100 /* from the end of a program's connections to the news of its own */

PlySite *ply_site_new(GUri *address) {
  PlySite site = {ply_http_new(address, NULL), g_string_new(NULL)};
  return g_memdup2(&site, sizeof site);
}

/* Python would otherwise keep what it prints to a pipe until many ticks later. */
static PlyChild *start_on_port(const PlyChildSpec *program, int port, GError **error) {
  g_autofree char *number = g_strdup_printf("%d", port);
  g_auto(GStrv) environment =
      g_environ_setenv(g_strdupv(program->environment), "PORT", number, TRUE);
  environment = g_environ_setenv(environment, "PYTHONUNBUFFERED", "1", TRUE);
  PlyChildSpec spec = *program;
  spec.environment = environment;
  return ply_program_start(&spec, NULL, error);
}

PlySite *ply_site_start(const PlyChildSpec *program, GError **error) {
  int port = ply_port_claim(error);
  PlyChild *child = port ? start_on_port(program, port, error) : NULL;
  if (!child) {
    ply_port_release(port);
    return NULL;
  }
  g_autoptr(GUri) address =
      g_uri_build(G_URI_FLAGS_NONE, "http", NULL, "127.0.0.1", port, "/", NULL, NULL);
  PlySite *site = g_new(PlySite, 1);
  *site = (PlySite){ply_http_new(address, child), g_string_new(NULL), .child = child, .port = port};
  return site;
}

void ply_site_free(PlySite *site) {
  ply_http_free(site->http);
  if (site->child) {
    ply_child_close_input(site->child);
    ply_child_order(site->child, PLY_KEEPER_INTERRUPT);
    ply_child_order(site->child, PLY_KEEPER_HURRY);
    ply_child_free(site->child);
    ply_port_release(site->port);
  }
  g_string_free(site->reply, TRUE);
  g_free(site);
}

void ply_site_kill(const PlySite *site) {
  ply_http_stop(site->http);
  if (site->child)
    ply_child_order(site->child, PLY_KEEPER_KILL);
}

/* Asking. */

static gboolean check_running(PlySite *site, int wait_ms, GError **error) {
  int status;
  if (!site->child || !ply_child_get_status(site->child, wait_ms, &status))
    return TRUE;
  site->has_ended = TRUE;
  g_clear_error(error);
  if (WIFSIGNALED(status))
    return ply_fail(error, _("The bot crashed with signal %d (%s)."), WTERMSIG(status),
                    g_strsignal(WTERMSIG(status)));
  return ply_fail(error, _("The bot exited with status %d before it answered."),
                  WEXITSTATUS(status));
}

PlyHttpResult ply_site_send(PlySite *site, const PlyHttpRequest *request, GError **error) {
  PlyHttpResult result = ply_http_send(site->http, request, site->reply, error);
  if (result == PLY_HTTP_LOST)
    check_running(site, EXIT_LAG_MS, error);
  return result;
}

/* Greeting. */

static gboolean add_advice(const char *advice, GError **error) {
  g_autoptr(GError) cause = g_steal_pointer(error);
  return ply_fail(error, "%s %s", cause->message, advice);
}

static gboolean check_greeting(const PlySite *site, PlyHttpResult result, GError **error) {
  const GString *reply = site->reply;
  g_autoptr(json_object) page = result == PLY_HTTP_ANSWERED && reply->len <= MAX_GREETING_BYTES
                                    ? ply_json_parse(reply->str, reply->len, NULL)
                                    : NULL;
  if (page || result == PLY_HTTP_CANCELLED)
    return page != NULL;
  if (result == PLY_HTTP_LOST)
    return add_advice(_("Check that it is running at that address."), error);
  if (result == PLY_HTTP_ANSWERED) {
    g_autofree char *excerpt = ply_span_excerpt(ply_span_trim(ply_span_of(reply)));
    ply_fail(error, _("The bot’s reply, “%s”, is not one JSON object."), excerpt);
  }
  return add_advice(site->child ? _("That was GET /, which a bot must answer with a JSON object.")
                                : _("That was GET /, which a bot must answer with a JSON object. "
                                    "Check its address."),
                    error);
}

static gboolean fail_deaf(const PlySite *site, int wait_ms, GError **error) {
  g_clear_error(error);
  return ply_fail(error,
                  _("The bot did not listen on port %d within %d ms. It must take its port from "
                    "the variable PORT, and listen on 127.0.0.1. If it is slow to start, raise its "
                    "time to start with --start-timeout."),
                  site->port, wait_ms);
}

/* `error` is not NULL. */
static gboolean greet(PlySite *site, int wait_ms, GCancellable *cancellable, GError **error) {
  gint64 deadline = g_get_monotonic_time() + wait_ms * G_TIME_SPAN_MILLISECOND;
  for (;; g_clear_error(error)) {
    PlyHttpResult result = ply_http_send(
        site->http, &(PlyHttpRequest){"", NULL, wait_ms, cancellable}, site->reply, error);
    if (result != PLY_HTTP_LOST || !site->child)
      return check_greeting(site, result, error);
    if (!check_running(site, 0, error))
      return add_advice(_("It must go on serving, on the port in the variable PORT."), error);
    if (wait_ms > 0 && g_get_monotonic_time() > deadline)
      return fail_deaf(site, wait_ms, error);
    g_usleep(RETRY_MS * G_TIME_SPAN_MILLISECOND);
  }
}

gboolean ply_site_greet(PlySite *site, int wait_ms, GCancellable *cancellable, GError **error) {
  GError *failure = NULL;
  site->is_greeted = site->is_greeted || greet(site, wait_ms, cancellable, &failure);
  return site->is_greeted || ply_fail_with(error, failure);
}
