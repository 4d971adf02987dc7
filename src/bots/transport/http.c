#include "bots/transport/http.h"

#include "base/parallel.h"
#include "base/text.h"
#include "bots/protocol/line.h"
#include "os/network.h"

#include <libsoup/soup.h>

#define CHUNK_BYTES 65536

struct PlyHttp {
  GUri *address;
  const PlyChild *child;
  GMainContext *context;
  SoupSession *session;
  GCancellable *stop;
  char chunk[CHUNK_BYTES];
};

/* One request that is under way. */
typedef struct {
  PlyHttp *http;
  SoupMessage *message;
  GCancellable *cancellable;
  GAsyncResult *result; /* of the step that has just ended */
  gboolean is_late;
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
static gboolean is_local(const char *host) {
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
  http->context = g_main_context_new();
  http->stop = g_cancellable_new();
  g_main_context_push_thread_default(http->context);
  http->session = soup_session_new_with_options("timeout", 0, "idle-timeout", 0, "user-agent",
                                                "Plyglass", NULL);
  if (is_local(g_uri_get_host(address)))
    soup_session_set_proxy_resolver(http->session, NULL);
  g_main_context_pop_thread_default(http->context);
  return http;
}

/* Closes the connections, and lets libsoup finish what it had begun on them. */
static void hang_up(PlyHttp *http) {
  soup_session_abort(http->session);
  for (int i = 0; i < 16 && g_main_context_iteration(http->context, FALSE); i++)
    continue;
}

void ply_http_free(PlyHttp *http) {
  g_main_context_push_thread_default(http->context);
  hang_up(http);
  g_object_unref(http->session);
  g_main_context_pop_thread_default(http->context);
  g_main_context_unref(http->context);
  g_object_unref(http->stop);
  g_uri_unref(http->address);
  g_free(http);
}

GMainContext *ply_http_get_context(const PlyHttp *http) {
  return http->context;
}

void ply_http_stop(PlyHttp *http) {
  g_cancellable_cancel(http->stop);
}

void ply_http_resume(PlyHttp *http) {
  g_cancellable_reset(http->stop);
}

static GSource *set_alarm(PlyHttp *http, int ms, GSourceFunc ring, gpointer data) {
  GSource *alarm = g_timeout_source_new(ms > 0 ? (guint)ms : G_MAXUINT);
  g_source_set_callback(alarm, ring, data, NULL);
  g_source_attach(alarm, http->context);
  return alarm;
}

static gboolean raise_flag(gpointer flag) {
  *(gboolean *)flag = TRUE;
  return G_SOURCE_REMOVE;
}

void ply_http_pause(PlyHttp *http, int ms) {
  gboolean is_over = FALSE;
  g_source_unref(set_alarm(http, ms, raise_flag, &is_over));
  while (!is_over)
    g_main_context_iteration(http->context, TRUE);
}

/* The message. */

/* A socket that cannot be moved must not reach whatever has that port outside. */
static void enter_sandbox(SoupMessage *message, GSocketClientEvent event, GIOStream *connection,
                          const PlyChild *child) {
  if (event != G_SOCKET_CLIENT_CONNECTING)
    return;
  GSocket *socket = g_socket_connection_get_socket(G_SOCKET_CONNECTION(connection));
  if (!ply_socket_move_inside(socket, child))
    g_socket_close(socket, NULL);
}

static void set_body(SoupMessage *message, const GString *json) {
  g_autoptr(GBytes) body = g_bytes_new(json->str, json->len);
  soup_message_set_request_body_from_bytes(message, "application/json", body);
}

/* libsoup keeps a connection only for a message that it may send again, which it does if the server
 * closes that connection first. */
static SoupMessage *new_message(const PlyHttp *http, const PlyHttpRequest *request) {
  g_autoptr(GUri) uri = locate(http->address, request->endpoint);
  SoupMessage *message = soup_message_new_from_uri(request->json ? "POST" : "GET", uri);
  soup_message_set_flags(message, SOUP_MESSAGE_NO_REDIRECT | SOUP_MESSAGE_IDEMPOTENT);
  if (request->json) {
    set_body(message, request->json);
    g_signal_connect(message, "restarted", G_CALLBACK(set_body), (gpointer)request->json);
  }
  if (http->child && http->child->is_wrapped)
    g_signal_connect(message, "network-event", G_CALLBACK(enter_sandbox), (gpointer)http->child);
  return message;
}

static gboolean check_status(SoupMessage *message, GError **error) {
  guint status = soup_message_get_status(message);
  if (status == SOUP_STATUS_OK)
    return TRUE;
  if (SOUP_STATUS_IS_REDIRECTION(status))
    return ply_fail(error,
                    _("The bot answered with a redirection (status %u), which is never followed."),
                    status);
  return ply_fail(error, _("The bot answered with status %u (%s), and not 200."), status,
                  soup_status_get_phrase(status));
}

/* The round trip. */

static void keep_result(GObject *source, GAsyncResult *result, gpointer exchange) {
  ((Exchange *)exchange)->result = g_object_ref(result);
}

static GAsyncResult *await(Exchange *exchange) {
  while (!exchange->result)
    g_main_context_iteration(exchange->http->context, TRUE);
  return g_steal_pointer(&exchange->result);
}

static gboolean read_body(Exchange *exchange, GInputStream *body, GString *reply, GError **error) {
  char *chunk = exchange->http->chunk;
  while (reply->len <= PLY_MAX_LINE_BYTES) {
    g_input_stream_read_async(body, chunk, CHUNK_BYTES, G_PRIORITY_DEFAULT, exchange->cancellable,
                              keep_result, exchange);
    g_autoptr(GAsyncResult) result = await(exchange);
    gssize length = g_input_stream_read_finish(body, result, error);
    if (length <= 0)
      return length == 0;
    g_string_append_len(reply, chunk, length);
  }
  return ply_fail(error, _("The bot’s reply is larger than the limit of %d MiB."),
                  PLY_MAX_LINE_MIB);
}

static gboolean make_round_trip(Exchange *exchange, GString *reply, GError **error) {
  SoupSession *session = exchange->http->session;
  soup_session_send_async(session, exchange->message, G_PRIORITY_DEFAULT, exchange->cancellable,
                          keep_result, exchange);
  g_autoptr(GAsyncResult) result = await(exchange);
  g_autoptr(GInputStream) body = soup_session_send_finish(session, result, error);
  if (!body)
    return FALSE;
  gboolean is_whole =
      check_status(exchange->message, error) && read_body(exchange, body, reply, error);
  if (!is_whole) /* or closing would read to an end that may never come */
    g_cancellable_cancel(exchange->cancellable);
  g_input_stream_close(body, exchange->cancellable, NULL);
  return is_whole;
}

static gboolean give_up(gpointer data) {
  Exchange *exchange = data;
  exchange->is_late = TRUE;
  g_cancellable_cancel(exchange->cancellable);
  return G_SOURCE_REMOVE;
}

static PlyHttpResult explain(const Exchange *exchange, const PlyHttpRequest *request,
                             const GError *cause, GError **error) {
  if (g_cancellable_set_error_if_cancelled(request->cancellable, error) ||
      g_cancellable_set_error_if_cancelled(exchange->http->stop, error))
    return PLY_HTTP_CANCELLED;
  if (cause->domain == PLY_ERROR) {
    ply_fail(error, "%s", cause->message);
    return PLY_HTTP_REFUSED;
  }
  if (!exchange->is_late)
    ply_fail(error, _("The connection to the bot failed (%s)."), cause->message);
  else if (soup_message_get_status(exchange->message) == SOUP_STATUS_OK)
    ply_fail(error, _("The bot began its reply, but did not finish it within %d ms."),
             request->timeout_ms);
  else
    ply_fail(error, _("The bot gave no answer within %d ms."), request->timeout_ms);
  return exchange->is_late ? PLY_HTTP_LATE : PLY_HTTP_LOST;
}

PlyHttpResult ply_http_send(PlyHttp *http, const PlyHttpRequest *request, GString *reply,
                            GError **error) {
  g_autoptr(SoupMessage) message = new_message(http, request);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  g_autoptr(GError) cause = NULL;
  Exchange exchange = {http, message, cancellable};
  gulong callers = ply_cancellable_link(request->cancellable, cancellable);
  gulong ours = ply_cancellable_link(http->stop, cancellable);
  g_autoptr(GSource) alarm = set_alarm(http, request->timeout_ms, give_up, &exchange);
  g_main_context_push_thread_default(http->context);
  gboolean is_answered = make_round_trip(&exchange, g_string_truncate(reply, 0), &cause);
  g_source_destroy(alarm);
  PlyHttpResult result =
      is_answered ? PLY_HTTP_ANSWERED : explain(&exchange, request, cause, error);
  if (!is_answered)
    hang_up(http);
  g_main_context_pop_thread_default(http->context);
  g_cancellable_disconnect(request->cancellable, callers);
  g_cancellable_disconnect(http->stop, ours);
  return result;
}
