#include "bots/transport/http.h"

#include "base/parallel.h"
#include "base/text.h"
#include "bots/protocol/line.h"
#include "bots/transport/watchdog.h"
#include "os/network.h"

#include <libsoup/soup.h>

#define CHUNK_BYTES 16384

struct PlyHttp {
  GUri *address;
  const PlyChild *child;
  PlyWatchdog *watchdog;
  SoupSession *session;
  GCancellable *cancellable; /* of each request in turn */
  int is_stopped;            /* atomic */
  /* Most requests go where the last one went. */
  const char *endpoint;
  GUri *uri;
};

/* One request that is under way. */
typedef struct {
  PlyHttp *http;
  const PlyHttpRequest *request;
  guint status; /* 0 until it has come */
  gboolean has_connected, is_late;
} Exchange;

/* Addresses. */

gboolean ply_is_address(const char *command) {
  const char *scheme = command ? g_uri_peek_scheme(command + strspn(command, " \t")) : NULL;
  return g_strcmp0(scheme, "http") == 0 || g_strcmp0(scheme, "https") == 0;
}

GUri *ply_address_parse(const char *text, GError **error) {
  g_autofree char *trimmed = ply_text_trim(text);
  g_autoptr(GUri) address = g_uri_parse(trimmed, SOUP_HTTP_URI_FLAGS, NULL);
  if (address && g_uri_get_host(address) && *g_uri_get_host(address) &&
      g_uri_get_port(address) != 0 && !strchr(trimmed, ' '))
    return g_steal_pointer(&address);
  g_autofree char *valid = g_utf8_make_valid(trimmed, -1);
  return ply_fail_null(error, _("“%s” is not a valid address. Write one such as %s."), valid,
                       "http://127.0.0.1:8000");
}

/* Many servers announce themselves at 0.0.0.0, which is this machine too. */
gboolean ply_address_is_local(GUri *address) {
  const char *host = g_uri_get_host(address);
  g_autoptr(GInetAddress) number = g_inet_address_new_from_string(host);
  return number ? g_inet_address_get_is_loopback(number) || g_inet_address_get_is_any(number)
                : g_ascii_strcasecmp(host, "localhost") == 0;
}

static GUri *locate(GUri *address, const char *endpoint) {
  const char *base = g_uri_get_path(address);
  g_autofree char *path = g_strconcat(base, g_str_has_suffix(base, "/") ? "" : "/", endpoint, NULL);
  return soup_uri_copy(address, SOUP_URI_PATH, *endpoint ? path : base, SOUP_URI_NONE);
}

/* The client. */

PlyHttp *ply_http_new(GUri *address, const PlyChild *child) {
  PlyHttp *http = g_new0(PlyHttp, 1);
  http->address = g_uri_ref(address);
  http->child = child;
  http->watchdog = ply_watchdog_new(child ? child->output : -1, child ? child->errors : -1);
  http->cancellable = g_cancellable_new();
  g_cancellable_get_fd(http->cancellable); /* held, or else each wait would make one */
  http->session = soup_session_new_with_options("timeout", 0, "idle-timeout", 0, "user-agent",
                                                "Plyglass", NULL);
  if (ply_address_is_local(address))
    soup_session_set_proxy_resolver(http->session, NULL);
  return http;
}

void ply_http_free(PlyHttp *http) {
  soup_session_abort(http->session);
  g_object_unref(http->session);
  ply_watchdog_free(http->watchdog);
  g_cancellable_release_fd(http->cancellable);
  g_object_unref(http->cancellable);
  g_clear_pointer(&http->uri, g_uri_unref);
  g_uri_unref(http->address);
  g_free(http);
}

char *ply_http_take_log(PlyHttp *http) {
  return ply_watchdog_take_log(http->watchdog);
}

void ply_http_stop(PlyHttp *http) {
  g_atomic_int_set(&http->is_stopped, TRUE);
  g_cancellable_cancel(http->cancellable);
}

void ply_http_resume(PlyHttp *http) {
  g_atomic_int_set(&http->is_stopped, FALSE);
}

/* The message. */

static GUri *aim(PlyHttp *http, const char *endpoint) {
  if (g_strcmp0(endpoint, http->endpoint) != 0) {
    g_clear_pointer(&http->uri, g_uri_unref);
    http->uri = locate(http->address, endpoint);
    http->endpoint = endpoint;
  }
  return http->uri;
}

/* A socket that cannot be moved into a sandbox must not reach whatever has that port outside. */
static void on_network_event(SoupMessage *message, GSocketClientEvent event, GIOStream *connection,
                             Exchange *exchange) {
  const PlyChild *child = exchange->http->child;
  exchange->has_connected = TRUE;
  if (event != G_SOCKET_CLIENT_CONNECTING || !child || !child->is_wrapped)
    return;
  GSocket *socket = g_socket_connection_get_socket(G_SOCKET_CONNECTION(connection));
  if (!ply_socket_move_inside(socket, child))
    g_socket_close(socket, NULL);
}

static void set_body(SoupMessage *message, const GString *json) {
  g_autoptr(GBytes) body = g_bytes_new(json->str, json->len);
  soup_message_set_request_body_from_bytes(message, "application/json", body);
}

/* libsoup uses a kept connection only for a message that is marked idempotent. It restarts one to
 * give the password in an address, and by then has used its body up. */
static SoupMessage *new_message(Exchange *exchange) {
  const GString *json = exchange->request->json;
  GUri *uri = aim(exchange->http, exchange->request->endpoint);
  SoupMessage *message = soup_message_new_from_uri(json ? "POST" : "GET", uri);
  soup_message_set_flags(message, SOUP_MESSAGE_NO_REDIRECT | SOUP_MESSAGE_IDEMPOTENT);
  g_signal_connect(message, "network-event", G_CALLBACK(on_network_event), exchange);
  if (json) {
    set_body(message, json);
    g_signal_connect(message, "restarted", G_CALLBACK(set_body), (gpointer)json);
  }
  return message;
}

/* The round trip. */

static gboolean check_status(guint status, GError **error) {
  if (status == SOUP_STATUS_OK)
    return TRUE;
  if (SOUP_STATUS_IS_REDIRECTION(status))
    return ply_fail(error,
                    _("The bot answered with a redirection (status %u), which is never followed."),
                    status);
  return ply_fail(error, _("The bot answered with status %u (%s), and not 200."), status,
                  soup_status_get_phrase(status));
}

static gboolean read_body(GInputStream *body, GString *reply, GCancellable *cancellable,
                          GError **error) {
  char chunk[CHUNK_BYTES];
  while (reply->len <= PLY_MAX_LINE_BYTES) {
    gssize length = g_input_stream_read(body, chunk, sizeof chunk, cancellable, error);
    if (length <= 0)
      return length == 0;
    g_string_append_len(reply, chunk, length);
  }
  return ply_fail(error, _("The bot’s reply is larger than the limit of %d MiB."),
                  PLY_MAX_LINE_MIB);
}

static gboolean make_round_trip(Exchange *exchange, GString *reply, GError **error) {
  g_autoptr(SoupMessage) message = new_message(exchange);
  g_autoptr(GInputStream) body =
      soup_session_send(exchange->http->session, message, exchange->http->cancellable, error);
  if (!body)
    return FALSE;
  exchange->status = soup_message_get_status(message);
  if (exchange->request->fault)
    exchange->request->fault->location = g_strdup(
        soup_message_headers_get_one(soup_message_get_response_headers(message), "Location"));
  gboolean is_whole = check_status(exchange->status, error) &&
                      read_body(body, reply, exchange->http->cancellable, error);
  if (!is_whole) /* or closing would read to an end that may never come */
    g_cancellable_cancel(exchange->http->cancellable);
  g_input_stream_close(body, exchange->http->cancellable, NULL);
  return is_whole;
}

/* A server may close a kept connection just as we use it, which is no fault of its own. */
static gboolean fetch(Exchange *exchange, GString *reply, GError **error) {
  if (make_round_trip(exchange, reply, error))
    return TRUE;
  soup_session_abort(exchange->http->session);
  if (exchange->has_connected || exchange->status != 0 ||
      g_cancellable_is_cancelled(exchange->http->cancellable))
    return FALSE;
  g_clear_error(error);
  return make_round_trip(exchange, reply, error);
}

static PlyHttpResult explain(const Exchange *exchange, const GError *cause, GError **error) {
  const PlyHttpRequest *request = exchange->request;
  if (g_cancellable_is_cancelled(request->cancellable) ||
      g_atomic_int_get(&exchange->http->is_stopped)) {
    g_propagate_error(error, g_error_copy(cause));
    return PLY_HTTP_CANCELLED;
  }
  if (cause->domain == PLY_ERROR) {
    ply_fail(error, "%s", cause->message);
    return PLY_HTTP_REFUSED;
  }
  if (!exchange->is_late)
    ply_fail(error, _("The connection to the bot failed (%s)."), cause->message);
  else if (exchange->status == SOUP_STATUS_OK)
    ply_fail(error, _("The bot began its reply, but did not finish it within %d ms."),
             request->timeout_ms);
  else
    ply_fail(error, _("The bot gave no answer within %d ms."), request->timeout_ms);
  return exchange->is_late ? PLY_HTTP_LATE : PLY_HTTP_LOST;
}

PlyHttpResult ply_http_send(PlyHttp *http, const PlyHttpRequest *request, GString *reply,
                            GError **error) {
  GCancellable *cancellable = http->cancellable;
  g_autoptr(GError) cause = NULL;
  Exchange exchange = {http, request};
  g_cancellable_reset(cancellable);
  if (g_atomic_int_get(&http->is_stopped))
    g_cancellable_cancel(cancellable);
  gulong link = ply_cancellable_link(request->cancellable, cancellable);
  ply_watchdog_arm(http->watchdog, cancellable, request->timeout_ms);
  gboolean is_answered = fetch(&exchange, g_string_truncate(reply, 0), &cause);
  exchange.is_late = ply_watchdog_disarm(http->watchdog);
  g_cancellable_disconnect(request->cancellable, link);
  if (!is_answered && request->fault)
    *request->fault =
        (PlyHttpFault){exchange.status, request->fault->location, g_strdup(cause->message)};
  return is_answered ? PLY_HTTP_ANSWERED : explain(&exchange, cause, error);
}
