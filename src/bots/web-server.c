#include "bots/web-server.h"

#include "base/text.h"

#include <gio/gnetworking.h>
#include <libsoup/soup.h>

/* An engine asks all its players at once, within one timeout, so none should wait for another. */
#define MAX_THREADS 64
#define MAX_REQUEST_BYTES ((goffset)PLY_MAX_REQUEST_MIB << 20)

#define GREETING                                                                                   \
  "{\"apiversion\":\"1\",\"author\":\"plyglass\",\"color\":\"#3584e4\",\"version\":\"" PLY_VERSION \
  "\"}"

struct PlyWebServer {
  const PlyServer *server;
  void (*warn)(const char *sentence);
  GSocketService *listener; /* that of libsoup 3.2 leaks sockets, until none is left */
  GSocketAddress *address;
  SoupServer *soup;
  GThreadPool *pool;
  GCancellable *cancellable;
  int n_waiting; /* the exchanges that are not answered yet */
};

/* A request on its way to a thread, and its reply on the way back. */
typedef struct {
  PlyWebServer *owner;
  SoupServerMessage *message; /* only for the main thread */
  GBytes *body;
  gboolean wants_move;
  gint64 arrival;
  int timeout_ms;
  GString *reply;
  GError *error;
} Exchange;

static void respond(SoupServerMessage *message, guint status, const char *type, const char *text) {
  soup_server_message_set_status(message, status, NULL);
  soup_server_message_set_response(message, type, SOUP_MEMORY_COPY, text, strlen(text));
}

static void refuse(PlyWebServer *self, SoupServerMessage *message, guint status,
                   const char *reason) {
  g_autofree char *sentence = ply_sentence_of(reason);
  g_autofree char *text = g_strconcat(_("The request was refused."), " ", sentence, "\n", NULL);
  respond(message, status, "text/plain; charset=utf-8", text);
  self->warn(g_strchomp(text));
}

/* On a thread. */

static void answer(Exchange *exchange, json_object *request) {
  const PlyServer *server = exchange->owner->server;
  PlyWebTerms terms = {0};
  g_auto(PlyBotRequest) question = {.seed = 1,
                                    .wants_drawings = ply_json_is_true(ply_json_member(
                                        ply_json_member(request, "plyglass"), "draw"))};
  question.state =
      ply_server_get_web(server)->read(request, &question.seat, &terms, &exchange->error);
  if (question.state == NULL)
    return;
  exchange->timeout_ms = terms.timeout_ms;
  if (exchange->wants_move && question.seat != PLY_NO_SEAT &&
      ply_state_is_playing(question.state, question.seat))
    ply_server_answer(server, &question, exchange->owner->cancellable, exchange->reply,
                      &exchange->error);
  else /* An engine may ask a player that is out, and then plays nothing of what it says. */
    g_string_append(exchange->reply, exchange->wants_move ? "{\"move\":\"up\"}" : "{}");
}

static gboolean send_reply(gpointer data);

static void work(gpointer data, gpointer owner) {
  Exchange *exchange = data;
  gsize length = 0;
  const char *bytes = g_bytes_get_data(exchange->body, &length);
  g_autoptr(json_object) request = ply_json_parse(length ? bytes : "", length, &exchange->error);
  if (request != NULL)
    answer(exchange, request);
  g_idle_add_full(G_PRIORITY_DEFAULT, send_reply, exchange, NULL);
}

/* On the main thread. */

static void warn_if_late(const Exchange *exchange) {
  gint64 spent_ms = (g_get_monotonic_time() - exchange->arrival) / G_TIME_SPAN_MILLISECOND;
  if (!exchange->wants_move || spent_ms <= exchange->timeout_ms)
    return;
  g_autofree char *sentence =
      g_strdup_printf(_("A move took longer than the game’s %d ms. Give the agent less to do."),
                      exchange->timeout_ms);
  exchange->owner->warn(sentence);
}

static void free_exchange(Exchange *exchange) {
  g_object_unref(exchange->message);
  g_bytes_unref(exchange->body);
  g_string_free(exchange->reply, TRUE);
  g_clear_error(&exchange->error);
  g_free(exchange);
}

static gboolean send_reply(gpointer data) {
  Exchange *exchange = data;
  PlyWebServer *self = exchange->owner;
  if (g_cancellable_is_cancelled(self->cancellable)) {
    soup_server_message_set_status(exchange->message, SOUP_STATUS_SERVICE_UNAVAILABLE, NULL);
  } else if (exchange->error != NULL) {
    refuse(self, exchange->message, SOUP_STATUS_BAD_REQUEST, exchange->error->message);
  } else {
    respond(exchange->message, SOUP_STATUS_OK, "application/json", exchange->reply->str);
    warn_if_late(exchange);
  }
  soup_server_message_unpause(exchange->message);
  self->n_waiting--;
  free_exchange(exchange);
  return G_SOURCE_REMOVE;
}

static void hand_over(PlyWebServer *self, SoupServerMessage *message, gboolean wants_move) {
  Exchange exchange = {self,
                       g_object_ref(message),
                       soup_message_body_flatten(soup_server_message_get_request_body(message)),
                       wants_move,
                       g_get_monotonic_time(),
                       .reply = g_string_new(NULL)};
  soup_server_message_pause(message);
  self->n_waiting++;
  g_thread_pool_push(self->pool, g_memdup2(&exchange, sizeof exchange), NULL);
}

/* The endpoint is appended to whatever path the engine was given for the bot. */
static void on_request(SoupServer *soup, SoupServerMessage *message, const char *path,
                       GHashTable *query, gpointer self) {
  const char *method = soup_server_message_get_method(message);
  gboolean wants_move = g_str_has_suffix(path, "/move");
  gboolean is_endpoint =
      wants_move || g_str_has_suffix(path, "/start") || g_str_has_suffix(path, "/end");
  if (is_endpoint && method == SOUP_METHOD_POST)
    hand_over(self, message, wants_move);
  else if (!is_endpoint && (method == SOUP_METHOD_GET || method == SOUP_METHOD_HEAD))
    respond(message, SOUP_STATUS_OK, "application/json", GREETING);
  else
    refuse(self, message, is_endpoint ? SOUP_STATUS_METHOD_NOT_ALLOWED : SOUP_STATUS_NOT_FOUND,
           _("This bot answers GET /, and POST /start, /move and /end."));
}

/* The rest is read and dropped, so that the sender gets as far as the refusal. */
static void on_chunk(SoupServerMessage *message, GBytes *chunk, gpointer self) {
  SoupMessageBody *body = soup_server_message_get_request_body(message);
  if (body->length <= MAX_REQUEST_BYTES)
    return;
  g_autofree char *reason =
      g_strdup_printf(_("It is longer than %d MiB, which no position needs."), PLY_MAX_REQUEST_MIB);
  soup_message_body_set_accumulate(body, FALSE);
  soup_message_body_truncate(body);
  refuse(self, message, SOUP_STATUS_REQUEST_ENTITY_TOO_LARGE, reason);
}

/* libsoup keeps no connection that it did not accept itself, and the client must be told. */
static void on_request_started(SoupServer *soup, SoupServerMessage *message, gpointer self) {
  soup_message_headers_replace(soup_server_message_get_response_headers(message), "Connection",
                               "close");
  g_signal_connect(message, "got-chunk", G_CALLBACK(on_chunk), self);
}

/* A reply's head and body are written apart, and the second must not wait for an acknowledgement.
 */
static gboolean on_incoming(PlyWebServer *self, GSocketConnection *connection) {
  g_autoptr(GSocketAddress) remote = g_socket_connection_get_remote_address(connection, NULL);
  g_socket_set_option(g_socket_connection_get_socket(connection), IPPROTO_TCP, TCP_NODELAY, TRUE,
                      NULL);
  if (remote != NULL)
    soup_server_accept_iostream(self->soup, G_IO_STREAM(connection), self->address, remote, NULL);
  return TRUE;
}

static gboolean listen_on(PlyWebServer *self, const char *host, int port, GError **error) {
  g_autoptr(GError) cause = NULL;
  g_autoptr(GSocketAddress) address = g_inet_socket_address_new_from_string(host, (guint)port);
  g_autofree char *shown = ply_text_excerpt(host);
  if (address == NULL)
    return ply_fail(error,
                    _("“%s” is not an IP address. Give 127.0.0.1 for this computer alone, or "
                      "0.0.0.0 for all its networks."),
                    shown);
  if (g_socket_listener_add_address(G_SOCKET_LISTENER(self->listener), address,
                                    G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, NULL,
                                    &self->address, &cause))
    return TRUE;
  if (g_error_matches(cause, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
    return ply_fail(error, _("Port %d is in use. Stop the program that has it, or choose another."),
                    port);
  return ply_fail(error, "%s", cause->message);
}

PlyWebServer *ply_web_server_new(const PlyServer *server, const char *host, int port,
                                 void (*warn)(const char *sentence), GError **error) {
  g_autoptr(PlyWebServer) self = g_new(PlyWebServer, 1);
  *self = (PlyWebServer){server, warn, g_socket_service_new(), .soup = soup_server_new(NULL, NULL),
                         .pool = g_thread_pool_new(work, NULL, MAX_THREADS, FALSE, NULL)};
  g_socket_listener_set_backlog(G_SOCKET_LISTENER(self->listener), MAX_THREADS);
  g_signal_connect_swapped(self->listener, "incoming", G_CALLBACK(on_incoming), self);
  soup_server_add_handler(self->soup, NULL, on_request, self, NULL);
  g_signal_connect(self->soup, "request-started", G_CALLBACK(on_request_started), self);
  const char *number = g_str_equal(host, "localhost") ? "127.0.0.1" : host;
  return listen_on(self, number, port, error) ? g_steal_pointer(&self) : NULL;
}

void ply_web_server_free(PlyWebServer *self) {
  g_thread_pool_free(self->pool, FALSE, TRUE);
  g_socket_service_stop(self->listener);
  g_socket_listener_close(G_SOCKET_LISTENER(self->listener));
  g_object_unref(self->listener);
  g_clear_object(&self->address);
  soup_server_disconnect(self->soup);
  g_object_unref(self->soup);
  g_free(self);
}

char *ply_web_server_dup_address(const PlyWebServer *self) {
  g_autofree char *place = g_socket_connectable_to_string(G_SOCKET_CONNECTABLE(self->address));
  return g_strconcat("http://", place, NULL);
}

static void wake(GCancellable *cancellable, gpointer data) {
  g_main_context_wakeup(NULL);
}

void ply_web_server_run(PlyWebServer *self, GCancellable *cancellable) {
  gulong handler = g_cancellable_connect(cancellable, G_CALLBACK(wake), NULL, NULL);
  self->cancellable = cancellable;
  while (!g_cancellable_is_cancelled(cancellable) || self->n_waiting > 0)
    g_main_context_iteration(NULL, TRUE);
  g_cancellable_disconnect(cancellable, handler);
}
