/* What a tick with a trivial bot costs, against a bare round trip of the same bytes through pipes.
 * The bot is this program, run as `bench-bot-tick --answer REPLY`. */
#include "support/support.h"

#include "bots/bot.h"
#include "bots/protocol/request.h"

#include <stdio.h>

#define ROUNDS 15
#define GAMES_A_ROUND 20

static int answer_each_line(const char *reply) {
  char input[65536];
  g_autofree char *line = g_strconcat(reply, "\n", NULL);
  for (ssize_t length; (length = read(STDIN_FILENO, input, sizeof input)) > 0;)
    if (input[length - 1] == '\n' && write(STDOUT_FILENO, line, strlen(line)) < 0)
      return 1;
  return 0;
}

/* One whole game of Tron, so that the trails have every length. */
typedef struct {
  PlyMatch *start;
  GArray *ticks;       /* PlyTick */
  GPtrArray *requests; /* text */
  gsize bytes;
} Game;

static Game record_game(void) {
  Game game = {ply_test_match("game: tron\nsize: 15x15\nseed: 3"),
               g_array_new(FALSE, FALSE, sizeof(PlyTick)), g_ptr_array_new_with_free_func(g_free)};
  g_autoptr(PlyMatch) match = ply_match_copy(game.start);
  while (!ply_state_is_over(match->state)) {
    PlyDecision decision = ply_test_decide(match, 0);
    GString *request = g_string_new(NULL);
    ply_request_write(&(PlyRequest){.state = match->state}, &decision, &(PlyRequestTerms){1, TRUE},
                      request);
    game.bytes += request->len;
    g_ptr_array_add(game.requests, g_string_free(request, FALSE));
    PlyTick tick = {0};
    g_assert_true(ply_match_decide_all(match, 0, NULL, &tick, NULL));
    g_array_append_val(game.ticks, tick);
    ply_match_apply(match, &tick);
  }
  return game;
}

/* The bot is asked in full, but the recorded moves are played. */
static void play_ticks(const Game *game, GCancellable *cancellable) {
  g_autoptr(PlyMatch) match = ply_match_copy(game->start);
  for (guint i = 0; i < game->ticks->len; i++) {
    g_auto(PlyDecision) decision = {0};
    g_assert_true(ply_match_decide(match, 0, NULL, NULL, cancellable, &decision, NULL));
    ply_match_apply(match, &g_array_index(game->ticks, PlyTick, i));
  }
}

static void make_round_trips(const Game *game, int input, int output) {
  char reply[256];
  for (guint i = 0; i < game->requests->len; i++) {
    const char *request = game->requests->pdata[i];
    g_assert_true(write(input, request, strlen(request)) > 0);
    g_assert_true(read(output, reply, sizeof reply) > 0);
  }
}

static void measure(Game *game, const char *self, const char *reply) {
  g_autofree char *program = g_shell_quote(self);
  g_autofree char *command = g_strdup_printf("%s --answer '%s'", program, reply);
  g_autoptr(PlyPlayer) bot = ply_bot_new(
      game->start->state->game, &(PlyBotSpec){command, .timeout_ms = PLY_BOT_TIMEOUT_MS}, NULL);
  g_autoptr(GCancellable) cancellable = g_cancellable_new();
  ply_match_set_player(game->start, 0, bot);
  int input, output;
  g_assert_true(g_spawn_async_with_pipes(NULL,
                                         (char *[]){(char *)self, "--answer", (char *)reply, NULL},
                                         NULL, 0, NULL, NULL, NULL, &input, &output, NULL, NULL));
  gint64 ours = G_MAXINT64, bare = G_MAXINT64;
  for (int round = 0; round < ROUNDS; round++) {
    gint64 start = g_get_monotonic_time();
    for (int i = 0; i < GAMES_A_ROUND; i++)
      play_ticks(game, cancellable);
    gint64 middle = g_get_monotonic_time();
    for (int i = 0; i < GAMES_A_ROUND; i++)
      make_round_trips(game, input, output);
    gint64 end = g_get_monotonic_time();
    ours = MIN(ours, middle - start);
    bare = MIN(bare, end - middle);
  }
  close(input);
  close(output);
  double count = GAMES_A_ROUND * game->ticks->len;
  printf("%-14s tick %5.1f µs, bare round trip %5.1f µs, ratio %.1f\n", reply, (double)ours / count,
         (double)bare / count, (double)ours / (double)bare);
}

int main(int argc, char **argv) {
  if (argc == 3 && g_str_equal(argv[1], "--answer"))
    return answer_each_line(argv[2]);
  g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
  ply_test_init(&argc, &argv);
  ply_bots_register();
  Game game = record_game();
  printf("Tron 15x15: %u ticks, %zu bytes a request. The target is a ratio of 5 at most.\n",
         game.ticks->len, game.bytes / game.ticks->len);
  measure(&game, self, "up");
  measure(&game, self, "{\"move\":\"up\"}");
  ply_match_free(game.start);
  g_array_unref(game.ticks);
  g_ptr_array_unref(game.requests);
  return 0;
}
