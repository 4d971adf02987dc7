/* What a tick with a trivial web server costs, against a bare request of the same bytes: one made
 * with libsoup, and one written straight to a socket. The server is this program, run as
 * `bench-web-tick --serve`, or the command that is given, which must keep its connections open. */
#include "support/support.h"

#include "bots/bot.h"
#include "bots/transport/site.h"

#include <libsoup/soup.h>
#include <stdio.h>

#define ROUNDS 15
#define TICKS 100
#define REPLY "{\"move\":\"up\"}"
#define EXTRA ",\"plyglass\":{\"draw\":true}}"

static void answer(SoupServer *server, SoupServerMessage *message, const char *path,
                   GHashTable *query, gpointer data) {
  soup_server_message_set_status(message, SOUP_STATUS_OK, NULL);
  soup_server_message_set_response(message, "application/json", SOUP_MEMORY_STATIC, REPLY,
                                   strlen(REPLY));
}

static int serve(void) {
  g_autoptr(SoupServer) server = soup_server_new(NULL, NULL);
  soup_server_add_handler(server, NULL, answer, NULL, NULL);
  guint port = (guint)g_ascii_strtoull(g_getenv("PORT"), NULL, 10);
  while (soup_server_listen_local(server, port, SOUP_SERVER_LISTEN_IPV4_ONLY, NULL))
    g_main_loop_run(g_main_loop_new(NULL, FALSE));
  return 1;
}

/* The start of one game, and the ways to ask about it. */
typedef struct {
  PlyMatch *start;
  GArray *ticks;       /* PlyTick */
  GPtrArray *bodies;   /* GBytes */
  GPtrArray *requests; /* GString: the same, after their headers */
  gsize bytes;
  char *address;
  SoupSession *session;
  GSocket *socket;
  GCancellable *cancellable;
} Bench;

static void add_request(Bench *bench, const PlyState *state) {
  g_autoptr(GString) json = g_string_new(NULL);
  g_autofree char *id = g_uuid_string_random();
  ply_protocol_find_web(state->game)->web->write(state, 0, &(PlyWebTerms){id, 500}, json);
  g_string_append(g_string_truncate(json, json->len - 1), EXTRA);
  GString *request = g_string_new(NULL);
  g_string_printf(request,
                  "POST /move HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
                  "Content-Length: %zu\r\nAccept-Encoding: gzip, deflate\r\n"
                  "User-Agent: Plyglass\r\nConnection: Keep-Alive\r\n\r\n%s",
                  json->len, json->str);
  g_ptr_array_add(bench->requests, request);
  g_ptr_array_add(bench->bodies, g_bytes_new(json->str, json->len));
  bench->bytes += json->len;
}

static void record_game(Bench *bench) {
  g_autoptr(PlyMatch) match = ply_match_copy(bench->start);
  while (ply_state_is_playing(match->state, 0) && bench->ticks->len < TICKS) {
    PlyTick tick = {0};
    add_request(bench, match->state);
    g_assert_true(ply_match_decide_all(match, 0, NULL, &tick, NULL));
    g_array_append_val(bench->ticks, tick);
    ply_match_apply(match, &tick);
  }
}

/* The bot is asked in full, /start and /end too, but the recorded moves are played. */
static void play_ticks(const Bench *bench) {
  g_autoptr(PlyMatch) match = ply_match_copy(bench->start);
  for (guint i = 0; i < bench->ticks->len; i++) {
    g_auto(PlyDecision) decision = {0};
    g_assert_true(ply_match_decide(match, 0, NULL, NULL, bench->cancellable, &decision, NULL));
    g_assert_false(decision.turn.is_default);
    ply_match_apply(match, &g_array_index(bench->ticks, PlyTick, i));
  }
}

static void request_with_libsoup(const Bench *bench) {
  for (guint i = 0; i < bench->bodies->len; i++) {
    g_autoptr(SoupMessage) message = soup_message_new("POST", bench->address);
    soup_message_set_flags(message, SOUP_MESSAGE_IDEMPOTENT); /* so that it keeps the connection */
    soup_message_set_request_body_from_bytes(message, "application/json", bench->bodies->pdata[i]);
    g_autoptr(GBytes) reply = soup_session_send_and_read(bench->session, message, NULL, NULL);
    g_assert_nonnull(reply);
  }
}

static void request_with_socket(const Bench *bench) {
  char reply[1024];
  for (guint i = 0; i < bench->requests->len; i++) {
    const GString *request = bench->requests->pdata[i];
    g_assert_true(g_socket_send(bench->socket, request->str, request->len, NULL, NULL) > 0);
    for (gssize length = 0; length == 0 || reply[length - 1] != '}';)
      g_assert_true((length = g_socket_receive(bench->socket, reply, sizeof reply, NULL, NULL)) >
                    0);
  }
}

static void measure(const Bench *bench) {
  void (*const ways[])(const Bench *) = {play_ticks, request_with_libsoup, request_with_socket};
  double best[] = {G_MAXDOUBLE, G_MAXDOUBLE, G_MAXDOUBLE};
  for (int round = 0; round < ROUNDS; round++) {
    for (gsize way = 0; way < G_N_ELEMENTS(ways); way++) {
      gint64 start = g_get_monotonic_time();
      ways[way](bench);
      double each = (double)(g_get_monotonic_time() - start) / bench->ticks->len;
      best[way] = MIN(best[way], each);
    }
  }
  printf("%u ticks, %zu bytes a request. The target is a ratio of 3 at most.\n", bench->ticks->len,
         bench->bytes / bench->ticks->len);
  printf("tick %.0f µs\nbare request with libsoup %.0f µs, ratio %.1f\n"
         "bare request on a socket %.0f µs, ratio %.1f\n",
         best[0], best[1], best[0] / best[1], best[2], best[0] / best[2]);
}

static void ignore(const char *domain, GLogLevelFlags level, const char *message, gpointer data) {
}

int main(int argc, char **argv) {
  if (argc == 2 && g_str_equal(argv[1], "--serve"))
    return serve();
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  g_auto(PlyChildSpec) program = {
      g_strdupv(argc > 1 ? argv + 1 : (char *[]){self, "--serve", NULL}), g_get_environ()};
  ply_test_init(&(int){1}, &argv);
  g_log_set_handler("GLib-GIO", G_LOG_LEVEL_DEBUG, ignore, NULL);
  ply_bots_register();
  PlySite *site = ply_site_start(&program, NULL);
  g_assert_true(site && ply_site_greet(site, 0, NULL, NULL));
  g_autofree char *root = g_strdup_printf("http://127.0.0.1:%d/", site->port);
  g_autoptr(GSocketAddress) place =
      g_inet_socket_address_new_from_string("127.0.0.1", (guint)site->port);
  static Bench bench;
  bench = (Bench){
      ply_test_match("game: battlesnake\nplayer 1: flood-fill\nplayer 2: flood-fill\nseed: 3"),
      g_array_new(FALSE, FALSE, sizeof(PlyTick)),
      g_ptr_array_new(),
      g_ptr_array_new(),
      .address = g_strconcat(root, "move", NULL),
      .session = soup_session_new_with_options("proxy-resolver", NULL, NULL),
      .socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL),
      .cancellable = g_cancellable_new()};
  g_assert_true(g_socket_connect(bench.socket, place, NULL, NULL));
  record_game(&bench);
  g_autoptr(PlyPlayer) bot =
      ply_bot_new(bench.start->state->game, &(PlyBotSpec){root, .timeout_ms = 5000}, NULL);
  ply_match_set_player(bench.start, 0, bot);
  measure(&bench);
  ply_site_free(site);
  return 0;
}
