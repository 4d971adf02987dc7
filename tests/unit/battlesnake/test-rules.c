/* Our rules against 600 turns of the official engine, and against the odds that it is known for. */
#include "suite.h"

#define M ply_json_member

static int number(json_object *value) {
  return (int)ply_json_number(value);
}

static PlyCoord coord(json_object *list, guint index) {
  json_object *pair = ply_json_item(list, index);
  return (PlyCoord){(gint8)number(ply_json_item(pair, 0)), (gint8)number(ply_json_item(pair, 1))};
}

static int cause_of(json_object *snake) {
  const char *name = ply_json_text(M(snake, "cause"));
  int cause = 0;
  while (name && !g_str_equal(ply_battlesnake_game.causes[cause++].name, name))
    ;
  return cause;
}

static PlyBattle *build(json_object *turn, json_object *board) {
  PlySetup setup = {&ply_battlesnake_game, number(M(board, "width")), number(M(board, "height")),
                    (int)ply_json_count(M(board, "snakes")),
                    ply_params_defaults(ply_battlesnake_game.rules)};
  json_object *period = M(M(turn, "settings"), "shrinkEveryNTurns");
  g_autofree char *rules = g_strdup_printf(
      "ruleset=%s hazard-damage=%d shrink-every=%d food-chance=0 minimum-food=0",
      ply_json_text(M(turn, "ruleset")), number(M(M(turn, "settings"), "hazardDamagePerTurn")),
      period ? number(period) : 25);
  g_assert_true(ply_params_parse(&setup.rules, rules, NULL));
  PlyBattle *battle = ply_battle_new(&setup);
  battle->state.tick = number(M(board, "turn"));
  for (guint i = 0; i < ply_json_count(M(board, "food")); i++)
    ply_battle_tile(battle, coord(M(board, "food"), i))->has_food = TRUE;
  for (guint i = 0; i < ply_json_count(M(board, "hazards")); i++)
    ply_battle_tile(battle, coord(M(board, "hazards"), i))->hazards++;
  for (int seat = 0; seat < setup.n_players; seat++) {
    json_object *snake = ply_json_item(M(board, "snakes"), seat);
    battle->snakes[seat].id = g_intern_string(ply_json_text(M(snake, "id")));
    battle->snakes[seat].health = number(M(snake, "health"));
    battle->state.players[seat].cause = cause_of(snake);
    battle->state.players[seat].outcome = cause_of(snake) ? PLY_LOST : PLY_RUNNING;
    for (guint i = 0; i < ply_json_count(M(snake, "body")); i++)
      ply_battle_append(battle, seat, coord(M(snake, "body"), i));
  }
  return battle;
}

static void read_moves(json_object *turn, const PlyBattle *battle, PlyMove moves[]) {
  for (int seat = 0; seat < battle->state.n_players; seat++) {
    const char *name = ply_json_text(M(M(turn, "moves"), battle->snakes[seat].id));
    if (!name || !ply_move_parse(name, PLY_DIRECTIONS, &moves[seat], NULL))
      moves[seat] = ply_battle_default_move(&battle->state, seat);
  }
}

static void assert_same_snakes(const PlyBattle *ours, const PlyBattle *theirs, json_object *list) {
  for (int seat = 0; seat < ours->state.n_players; seat++) {
    int killer = ply_battle_killer(ours, seat);
    g_assert_cmpint(ours->state.players[seat].cause, ==, theirs->state.players[seat].cause);
    g_assert_cmpint(ours->snakes[seat].health, ==, theirs->snakes[seat].health);
    g_assert_cmpmem(ply_battle_body(ours, seat), ours->snakes[seat].length * sizeof(PlyCoord),
                    ply_battle_body(theirs, seat), theirs->snakes[seat].length * sizeof(PlyCoord));
    if (ours->state.players[seat].events & PLY_BATTLE_DEATH)
      g_assert_cmpstr(killer != PLY_NO_SEAT ? ours->snakes[killer].id : NULL, ==,
                      ply_json_text(M(ply_json_item(list, seat), "by")));
  }
}

/* Royale shrinks on a side drawn at random, so some seed must give the engine's. */
static void check_turn(json_object *turn) {
  g_autoptr(PlyBattle) before = build(turn, M(turn, "before"));
  g_autoptr(PlyBattle) theirs = build(turn, M(turn, "after"));
  gboolean shrinks = g_str_has_suffix(ply_json_text(M(turn, "name")), "shrinks"), agrees = FALSE;
  PlyMove moves[PLY_MAX_PLAYERS];
  read_moves(turn, before, moves);
  for (guint64 seed = 0; seed < (shrinks ? 40 : 1) && !agrees; seed++) {
    g_autoptr(PlyBattle) ours = (PlyBattle *)ply_state_copy(&before->state);
    ply_state_advance(&ours->state, moves, &(PlyChance){seed});
    assert_same_snakes(ours, theirs, M(M(turn, "after"), "snakes"));
    g_assert_cmpint(ply_state_is_over(&ours->state), ==, ply_json_is_true(M(turn, "over")));
    agrees = memcmp(ours->tiles, theirs->tiles, ply_battle_area(ours) * sizeof(PlyTile)) == 0;
  }
  g_assert_true(agrees);
}

static void test_official_turns(void) {
  g_autofree char *text = load_data("transitions.jsonl");
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  g_assert_cmpuint(g_strv_length(lines), ==, 600);
  for (char **line = lines; *line; line++) {
    g_autoptr(json_object) turn = parse_json(*line);
    check_turn(turn);
  }
}

static gboolean is_doomed(const PlyBattle *battle, int seat) {
  gboolean may_eat = FALSE;
  for (int i = 0; i < ply_battle_area(battle); i++)
    may_eat |= battle->tiles[i].has_food &&
               ply_battle_move_between(battle, ply_battle_head(battle, seat),
                                       ply_battle_coord(battle, i)) != PLY_NO_MOVE;
  return battle->snakes[seat].health == 1 && !may_eat;
}

/* Whether any moves of the others that stay on the board, and out of hazards, let it live. */
static gboolean may_survive(const PlyBattle *battle, int seat, PlyMove move) {
  for (int all = 0; all < 1 << 2 * battle->state.n_players; all++) {
    g_autoptr(PlyState) next = ply_state_copy(&battle->state);
    PlyMove moves[PLY_MAX_PLAYERS] = {0};
    gboolean is_suicide = FALSE;
    for (int other = 0; other < next->n_players; other++)
      moves[other] = other == seat ? move : (PlyMove)(all >> 2 * other & 3);
    ply_state_advance(next, moves, NULL);
    for (int other = 0; other < next->n_players; other++)
      is_suicide |= other != seat && next->players[other].events & PLY_BATTLE_DEATH &&
                    next->players[other].cause <= PLY_DIED_OF_HAZARD && !is_doomed(battle, other);
    if (!is_suicide && (ply_battle_is_alive(ply_battle_of(next), seat) ||
                        next->players[seat].cause == PLY_DIED_OF_HEAD))
      return TRUE;
  }
  return FALSE;
}

static void test_fatal_moves(void) {
  g_autofree char *text = load_data("transitions.jsonl");
  g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
  int counts[2] = {0};
  for (char **line = lines; *line; line++) {
    g_autoptr(json_object) turn = parse_json(*line);
    g_autoptr(PlyBattle) battle = build(turn, M(turn, "before"));
    for (PlyMove move = PLY_UP; battle->state.n_players < 4 && move <= PLY_LEFT; move++) {
      gboolean is_fatal = ply_battle_is_fatal(&battle->state, 0, move);
      counts[is_fatal]++;
      if (is_fatal == may_survive(battle, 0, move))
        g_error("%s in %s", ply_move_name(move), *line);
    }
  }
  g_assert_cmpint(MIN(counts[0], counts[1]), >, 300);
}

static gboolean is_among(int value, int first, int second, int third) {
  return value == first || value == second || value == third;
}

static void test_standard_start(void) {
  for (guint64 seed = 0; seed < 40; seed++) {
    PlySetup setup = ply_setup_defaults(&ply_battlesnake_game);
    setup.n_players = 1 + (int)(seed % 8);
    g_autoptr(PlyBattle) battle = (PlyBattle *)ply_state_start(&setup, seed, NULL);
    g_assert_cmpint(ply_battle_count_food(battle), ==, setup.n_players + 1);
    g_assert_true(ply_battle_tile(battle, (PlyCoord){5, 5})->has_food);
    for (int seat = 0; seat < setup.n_players; seat++) {
      PlyCoord head = ply_battle_head(battle, seat), first = ply_battle_head(battle, 0);
      g_assert_true(is_among(head.x, 1, 5, 9) && is_among(head.y, 1, 5, 9));
      g_assert_cmpint(ply_battle_owner(battle, head), ==, seat);
      g_assert_cmpint(ply_battle_count_stacked(battle, seat), ==, 2);
      g_assert_cmpint((head.x == 5 || head.y == 5) == (first.x == 5 || first.y == 5), ==, seat < 4);
    }
    for (int i = 0; i < ply_battle_area(battle); i++) {
      PlyCoord cell = ply_battle_coord(battle, i);
      if (battle->tiles[i].has_food && i != 60)
        g_assert_true((cell.x % 10 == 0) != (cell.y % 10 == 0));
    }
  }
}

/* A chance of 15 comes up 14 times in 100, and never on a body or next to a head. */
static void test_new_food(void) {
  g_autoptr(PlyMatch) match =
      ply_test_match("game: battlesnake\nboard:\n* . . .\n. . . .\n> > 1 .\n");
  int n_dropped = 0, counts[12] = {0};
  for (guint64 seed = 0; seed < 50000; seed++) {
    g_autoptr(PlyBattle) next = (PlyBattle *)ply_state_copy(match->state);
    ply_state_advance(&next->state, (PlyMove[PLY_MAX_PLAYERS]){PLY_UP}, &(PlyChance){seed});
    n_dropped += ply_battle_count_food(next) - 1;
    for (int i = 0; i < 12; i++)
      counts[i] += next->tiles[i].has_food;
  }
  g_assert_cmpfloat_with_epsilon(n_dropped, 7000, 250);
  for (int i = 0; i < 12; i++)
    if (i != 8)
      g_assert_cmpfloat_with_epsilon(counts[i], "+..++....+.+"[i] == '+' ? 1400 : 0, 150);
}

static void test_scripted_food(void) {
  const char *start = "game: battlesnake\nrules: food-chance=100\nboard:\n. . . . .\n. . . . .\n"
                      "> 1 * . .\nspawn: 3 food 0,2 hazard 4,0-4,2 4,2\n";
  g_autofree char *quiet = g_strconcat(start, "moves: ULD\n", NULL);
  g_autofree char *hungry = g_strconcat(start, "moves: R\n", NULL);
  g_autoptr(PlyMatch) match = ply_test_match(quiet), branch = ply_test_match(hungry);
  const PlyBattle *battle = ply_battle_of(match->state);
  g_assert_cmpint(ply_battle_count_food(battle), ==, 2);
  g_assert_true(ply_battle_tile(battle, (PlyCoord){0, 2})->has_food);
  g_assert_cmpint(ply_battle_tile(battle, (PlyCoord){4, 0})->hazards, ==, 1);
  g_assert_cmpint(ply_battle_tile(battle, (PlyCoord){4, 2})->hazards, ==, 2);
  /* The last food is replaced at once, and the draw is still to come. */
  g_assert_cmpint(ply_battle_count_food(ply_battle_of(branch->state)), ==, 1);
  g_assert_cmpuint(branch->chance.used, ==, 0);
}

void add_rules_tests(void) {
  g_test_add_func("/battlesnake/rules/official-turns", test_official_turns);
  g_test_add_func("/battlesnake/rules/fatal-moves", test_fatal_moves);
  g_test_add_func("/battlesnake/rules/standard-start", test_standard_start);
  g_test_add_func("/battlesnake/rules/new-food", test_new_food);
  g_test_add_func("/battlesnake/rules/scripted-food", test_scripted_food);
}
