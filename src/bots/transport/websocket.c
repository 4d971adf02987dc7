#include "bots/transport/websocket.h"

#include "bots/protocol/line.h"

#include <libsoup/soup.h>

/* libsoup has no blocking websocket, so a listener runs a main context of its own. */
typedef struct {
  const PlyHttpRequest *request;
  GMainContext *context;
  GCancellable *stop; /* cancelled by the alarm */
  GSource *alarm;     /* rings at the timeout, or when the request is cancelled */
  GAsyncResult *handshake;
  GString *reply;
  GError *error;
} Listener;

static gboolean ring(gpointer stop) {
  g_cancellable_cancel(stop);
  return G_SOURCE_REMOVE;
}

static GSource *set_alarm(const Listener *listener) {
  GSource *alarm = g_timeout_source_new((guint)listener->request->timeout_ms);
  g_autoptr(GSource) cancelled = g_cancellable_source_new(listener->request->cancellable);
  g_source_set_dummy_callback(cancelled);
  g_source_add_child_source(alarm, cancelled);
  g_source_set_callback(alarm, ring, listener->stop, NULL);
  g_source_attach(alarm, listener->context);
  return alarm;
}

static void on_handshake(GObject *session, GAsyncResult *result, gpointer listener) {
  ((Listener *)listener)->handshake = g_object_ref(result);
}

static void on_message(SoupWebsocketConnection *socket, int type, GBytes *message,
                       Listener *listener) {
  gsize length = 0;
  const char *bytes = g_bytes_get_data(message, &length);
  gint64 patience = listener->request->timeout_ms * G_TIME_SPAN_MILLISECOND;
  g_string_append_c(g_string_append_len(listener->reply, bytes, (gssize)length), '\n');
  g_source_set_ready_time(listener->alarm, g_get_monotonic_time() + patience);
}

static void on_error(SoupWebsocketConnection *socket, GError *error, Listener *listener) {
  if (listener->error == NULL)
    listener->error = g_error_copy(error);
}

static SoupWebsocketConnection *open_socket(Listener *listener, SoupSession *session,
                                            GUri *address) {
  g_autoptr(SoupMessage) message = soup_message_new_from_uri(SOUP_METHOD_GET, address);
  soup_message_set_flags(message, SOUP_MESSAGE_NO_REDIRECT);
  soup_session_websocket_connect_async(session, message, NULL, NULL, G_PRIORITY_DEFAULT,
                                       listener->stop, on_handshake, listener);
  while (listener->handshake == NULL)
    g_main_context_iteration(listener->context, TRUE);
  g_autoptr(GAsyncResult) handshake = listener->handshake;
  listener->request->fault->status = soup_message_get_status(message);
  return soup_session_websocket_connect_finish(session, handshake, &listener->error);
}

static gboolean is_too_long(const Listener *listener) {
  return listener->reply->len > PLY_MAX_LINE_BYTES;
}

static void hear_all(Listener *listener, SoupWebsocketConnection *socket) {
  soup_websocket_connection_set_max_incoming_payload_size(socket, PLY_MAX_LINE_BYTES);
  g_signal_connect(socket, "message", G_CALLBACK(on_message), listener);
  g_signal_connect(socket, "error", G_CALLBACK(on_error), listener);
  while (soup_websocket_connection_get_state(socket) == SOUP_WEBSOCKET_STATE_OPEN &&
         listener->error == NULL && !is_too_long(listener) &&
         !g_cancellable_is_cancelled(listener->stop))
    g_main_context_iteration(listener->context, TRUE);
  g_signal_handlers_disconnect_by_data(socket, listener);
}

static void converse(Listener *listener, GUri *address) {
  g_autoptr(SoupSession) session = soup_session_new_with_options("user-agent", "Plyglass", NULL);
  if (ply_address_is_local(address))
    soup_session_set_proxy_resolver(session, NULL);
  g_autoptr(SoupWebsocketConnection) socket = open_socket(listener, session, address);
  if (socket != NULL)
    hear_all(listener, socket);
  soup_session_abort(session);
}

static PlyHttpResult conclude(const Listener *listener) {
  if (g_cancellable_is_cancelled(listener->request->cancellable))
    return PLY_HTTP_CANCELLED;
  if (g_cancellable_is_cancelled(listener->stop))
    return PLY_HTTP_LATE;
  if (listener->error == NULL)
    return is_too_long(listener) ? PLY_HTTP_REFUSED : PLY_HTTP_ANSWERED;
  listener->request->fault->cause = g_strdup(listener->error->message);
  return PLY_HTTP_LOST;
}

PlyHttpResult ply_websocket_listen(GUri *address, const PlyHttpRequest *request, GString *reply) {
  g_autoptr(GMainContext) context = g_main_context_new();
  g_autoptr(GCancellable) stop = g_cancellable_new();
  Listener listener = {request, context, stop, .reply = reply};
  g_autoptr(GSource) alarm = listener.alarm = set_alarm(&listener);
  g_main_context_push_thread_default(context);
  converse(&listener, address);
  g_source_destroy(alarm);
  while (g_main_context_iteration(context, FALSE)) /* lets libsoup finish closing */
    continue;
  g_main_context_pop_thread_default(context);
  PlyHttpResult result = conclude(&listener);
  g_clear_error(&listener.error);
  return result;
}
