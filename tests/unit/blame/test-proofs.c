/* Every proof against exhaustive search, on the positions of many small games. */
#include "suite.h"

#include "document/format/scenario-io.h"
#include "games/grid/grid.h"

typedef struct {
  const char *name, *text;
  guint n_games;
  int most_free; /* larger positions are too slow to search exhaustively */
} Family;

static const Family families[] = {
    {"tron-duel", "game: tron\nsize: 5x4\nplayer 1: random\nplayer 2: random\n", 60, 16},
    {"tron-late", "game: tron\nsize: 6x6\nplayer 1: flood-fill\nplayer 2: voronoi\n", 12, 20},
    {"tron-walls",
     "game: tron\nplayer 1: random\nplayer 2: random\nboard:\n"
     "1 . . # . .\n. # . . . .\n. . . # . #\n# . . . . 2\n",
     20, 17},
    {"tron-three",
     "game: tron\nplayer 1: random\nplayer 2: random\nplayer 3: random\nboard:\n"
     "1 . . .\n. . . 3\n. . . .\n. 2 . .\n",
     25, 10},
    {"tron-alone", "game: tron\nplayer 1: random\nboard:\n. . . .\n. 1 . .\n. . . .\n. . . .\n", 20,
     15},
    {"snake", "game: snake\nsize: 5x4\nplayer 1: bfs\n", 12, 12},
    {"snake-solid", "game: snake\nsize: 4x4\nrules: tail=solid start=random\nplayer 1: bfs\n", 12,
     15},
    {"snake-walls", "game: snake\nplayer 1: bfs\nboard:\n1 . . # .\n. # . . .\n. . . # .\n", 20,
     12},
    {"pong", "game: pong\nsize: 32x32\nrules: points=2 paddle-height=4 ball-size=2\n", 3},
    {"pong-fast",
     "game: pong\nsize: 40x32\nrules: points=2 paddle-height=2 ball-size=1 paddle-speed=7 "
     "ball-speed=3 spin=4\nplayer 1: random\nplayer 2: random\n",
     10},
};

static gboolean is_small(const Family *family, const PlyState *state) {
  return !state->game->is_grid || ply_grid_count_free(ply_grid_of(state)) <= family->most_free;
}

/* The line can be played, and the player is never beaten along it. */
static void check_line(const PlyState *start, int seat, const PlyLine *line) {
  g_autoptr(PlyState) state = ply_state_copy(start);
  g_assert_cmpuint(ply_line_length(line, seat), >, 0);
  for (guint tick = 0; tick < ply_line_length(line, seat) && !ply_state_is_over(state); tick++) {
    PlyMove moves[PLY_MAX_PLAYERS];
    for (int i = 0; i < PLY_MAX_PLAYERS; i++)
      moves[i] = tick < ply_line_length(line, i) ? line->moves[i]->data[tick] : PLY_NO_MOVE;
    ply_state_advance(state, moves, NULL);
    g_assert_cmpint(state->players[seat].outcome, !=, PLY_LOST);
  }
}

static PlyMoveSet find_saving(const PlyState *state, int seat) {
  PlyMoveSet saving = 0;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(ply_state_options(state, seat), move) && exhaustive_saves(state, seat, move))
      saving |= PLY_MOVE_BIT(move);
  return saving;
}

/* With any budget no proof is wrong; with enough, all is proven. FALSE if nothing can be said. */
static gboolean check_position(const PlyState *state, int seat, PlyMoveSet *saving) {
  static const guint64 budgets[] = {PLY_BLAME_BUDGET, 400, 120};
  PlyMoveSet options = ply_state_options(state, seat);
  for (guint i = 0; i < G_N_ELEMENTS(budgets); i++) {
    g_auto(PlyJudgement) judgement = {0};
    state->game->judge->rule(&(PlyCase){state, seat, options, &(PlyEffort){0, budgets[i]}},
                             &judgement);
    PlyMoveSet saves = ply_rulings_find_proven(judgement.rulings, PLY_SAVES);
    PlyMoveSet loses = ply_rulings_find_proven(judgement.rulings, PLY_LOSES);
    if (i == 0 && !state->game->is_grid && (saves | loses) == 0)
      return FALSE;
    if (i == 0) {
      *saving = find_saving(state, seat);
      g_assert_cmphex(saves | loses, ==, options);
    }
    g_assert_cmphex(saves & ~*saving, ==, 0);
    g_assert_cmphex(loses & *saving, ==, 0);
    if (saves != 0)
      check_line(state, seat, &judgement.line);
  }
  return TRUE;
}

/* Returns how many positions it checked. */
static guint check_game(const Family *family, const PlyTimeline *timeline, int seat) {
  g_autoptr(PlyBlame) blame =
      ply_blame(timeline, seat, &(PlyBlameOptions){PLY_BLAME_BUDGET / 50}, NULL);
  gboolean has_tick =
      blame->result <= PLY_BLAME_UNLUCKY && !blame->needs_foresight && blame->is_exact;
  guint count = 0;
  for (guint32 tick = 0; tick < MIN(ply_timeline_last(timeline), 90); tick++) {
    g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, tick);
    PlyMoveSet saving = 0;
    if (!ply_state_is_playing(match->state, seat) || !is_small(family, match->state) ||
        !check_position(match->state, seat, &saving))
      continue;
    count++;
    if (blame->result <= PLY_BLAME_UNDECIDED && tick >= blame->proven_from)
      g_assert_cmphex(saving, ==, 0);
    if (has_tick && tick == blame->match->state->tick) {
      g_assert_cmphex(saving, ==, blame->saving);
      g_assert_cmpuint(blame->proven_from, ==, tick + 1);
      g_assert_cmpint(ply_moves_have(saving, blame->played), ==,
                      blame->result == PLY_BLAME_UNLUCKY);
    }
  }
  return count;
}

static void test_family(gconstpointer data) {
  const Family *family = data;
  guint count = 0, n_games = family->n_games * (g_test_thorough() ? 20 : 1);
  for (guint seed = 1; seed <= n_games; seed++) {
    g_autofree char *text = g_strdup_printf("%sseed: %u\n", family->text, seed);
    g_autoptr(PlyScenario) scenario = play_out(text);
    const PlyTimeline *timeline = ply_scenario_main_line(scenario);
    count += check_game(family, timeline, (int)seed % ply_timeline_end(timeline)->state->n_players);
  }
  g_test_message("%u positions", count);
  g_assert_cmpuint(count, >, n_games);
}

static void test_solver(void) {
  static const char *const setups[] = {"size: 3x3\n", "size: 4x3\nrules: tail=solid\n",
                                       "size: 3x3\nrules: start=random\n", "size: 5x2\n"};
  guint counts[2] = {0};
  for (guint i = 0; i < G_N_ELEMENTS(setups); i++) {
    g_autoptr(GHashTable) known = position_set_new();
    for (guint seed = 1; seed <= 5; seed++) {
      g_autofree char *text =
          g_strdup_printf("game: snake\nplayer 1: bfs\nseed: %u\n%s", seed, setups[i]);
      g_autoptr(PlyMatch) match = ply_test_match(text);
      const PlySolver *solver = match->state->game->judge->solver;
      gpointer solution = solver->open(match->state);
      for (; !ply_state_is_over(match->state) && match->state->tick < 30; ply_test_play(match, 1)) {
        g_auto(PlyJudgement) judgement = {0};
        PlyEffort effort = {0, PLY_BLAME_BUDGET};
        solver->rule(solution, &(PlyCase){match->state, 0, PLY_DIRECTIONS, &effort}, &judgement);
        for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
          gboolean wins = exhaustive_wins(match->state, move, known);
          g_assert_cmpint(judgement.rulings[move].prospect, ==, wins ? PLY_SAVES : PLY_LOSES);
          counts[wins]++;
        }
      }
      solver->close(solution);
    }
  }
  g_assert_cmpuint(MIN(counts[0], counts[1]), >, 50);
}

void add_proof_tests(void) {
  for (guint i = 0; i < G_N_ELEMENTS(families); i++) {
    g_autofree char *path = g_strconcat("/blame/proofs/", families[i].name, NULL);
    g_test_add_data_func(path, &families[i], test_family);
  }
  g_test_add_func("/blame/proofs/solver", test_solver);
}
