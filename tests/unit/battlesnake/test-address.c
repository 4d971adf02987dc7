/* Nothing here may reach another machine: the site's own addresses go only to a fake. */
#include "suite.h"

#include "bots/download.h"
#include "games/battlesnake/files/address.h"

#define ENGINE "https://engine.battlesnake.com"

static char *note_url(const char *url, gpointer noted, GError **error) {
  *(char **)noted = g_strdup(url);
  return ply_fail_null(error, "noted");
}

static void test_places(void) {
  static const char *const places[][2] = {
      {"https://play.battlesnake.com/game/a-1", ENGINE "/games/a-1"},
      {"HTTP://Play.Battlesnake.com/g/a-1/?turn=9#top", ENGINE "/games/a-1"},
      {"https://board.battlesnake.com/?game=a-1&autoplay=true", ENGINE "/games/a-1"},
      {"https://board.battlesnake.com?engine=http://127.0.0.1:9&game=a",
       "http://127.0.0.1:9/games/a"},
      {"http://v.test/?game=a&engine=wss%3A%2F%2Fe.test%2Fapi%2F", "https://e.test/api/games/a"},
      {ENGINE "/games/a/frames?offset=5", ENGINE "/games/a"},
      {"http://me:secret@[::1]:9/api/games/a/", "http://[::1]:9/api/games/a"},
      {"http://e.test/games/a?game=b", "http://e.test/games/a"},
      {"https://play.battlesnake.com/profile/me"},
      {"https://play.battlesnake.com.test/game/a"},
      {"http://e.test/games/"},
      {"http://v.test/?game=../a"},
      {"http://v.test/?endgame=a"},
      {"http://v.test/?game=a&engine=file:///tmp"},
      {"http://v.test/?game=a&engine=http://%ff"},
  };
  for (gsize i = 0; i < G_N_ELEMENTS(places); i++) {
    g_autoptr(GUri) address = ply_address_parse(places[i][0], NULL);
    g_autofree char *url = NULL;
    if (ply_battle_web_source.recognises(address))
      g_assert_null(ply_battle_web_source.download(address, note_url, &url, NULL));
    g_assert_cmpstr(url, ==, places[i][1]);
  }
}

/* The system accepts the connection, and nobody answers. */
static void test_silence(void) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GSocketListener) listener = g_socket_listener_new();
  g_autoptr(GSocketAddress) any = g_inet_socket_address_new_from_string("127.0.0.1", 0);
  g_autoptr(GSocketAddress) bound = NULL;
  g_assert_true(g_socket_listener_add_address(listener, any, G_SOCKET_TYPE_STREAM,
                                              G_SOCKET_PROTOCOL_TCP, NULL, &bound, NULL));
  g_autofree char *address = g_strdup_printf(
      "http://127.0.0.1:%d/games/a", g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound)));
  g_assert_null(ply_download(address, 50, NULL, &error));
  ply_test_assert_matches(error->message, "*no whole answer within 0.05 seconds*");
}

void add_address_tests(void) {
  g_test_add_func("/battlesnake/address/places", test_places);
  g_test_add_func("/battlesnake/address/silence", test_silence);
}
