/* The wrong references of the maze, Snake and Pong. */
#include "games/maze/bugs/plain-search.h"
#include "games/maze/maze.h"
#include "lab/diagnose/diagnose.h"
#include "lab/diagnose/probe.h"
#include "model/catalog.h"
#include "support/support.h"

typedef struct {
  const char *game, *player;
} Case;

typedef struct {
  const PlyGame *game;
  PlyPlayer *player;
  const PlyBugList *list;
  PlyRng rng;
} Subject;

static Subject subject_of(const Case *test) {
  const PlyGame *game = ply_catalog_find_game(test->game, NULL);
  PlyPlayer *player = ply_player_parse(game, test->player, NULL);
  return (Subject){game, player, ply_bug_list_find(game, player->agent->name, NULL), {1}};
}

static void clear_subject(Subject *subject) {
  ply_player_unref(subject->player);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Subject, clear_subject)

static PlyProbe *probe_at(const Subject *subject, PlyState *state, int seat) {
  return ply_probe_new(ply_match_new(state, 1), seat, subject->list, &subject->player->params);
}

static PlyProbe *draw_probe(Subject *subject, int index) {
  int seat;
  PlyState *state = subject->list->position(subject->game, &subject->player->params,
                                            index % subject->list->n_sizes, &subject->rng, &seat);
  return probe_at(subject, state, seat);
}

static gboolean holds(PlyNodeRange range, guint64 count) {
  return count >= range.least && count <= range.most;
}

static void assert_as_agent(const Subject *subject, const PlyProbe *probe) {
  const PlyBugAnswer *answer = &probe->reference;
  ply_match_set_player(probe->match, probe->seat, subject->player);
  g_auto(PlyDecision) decision = ply_test_decide(probe->match, probe->seat);
  g_assert_true(ply_moves_have(answer->moves, decision.turn.move));
  if (answer->n_counts > 0) {
    g_assert_true(holds(answer->counts[0], decision.nodes));
    g_assert_cmpuint(answer->moves, ==, ply_decision_ties(&decision));
  }
  for (int i = 0; i < decision.n_options; i++)
    if (!decision.options[i].fatal && !isnan(decision.options[i].score))
      g_assert_cmpfloat_with_epsilon(answer->scores[decision.options[i].move],
                                     decision.options[i].score, 1e-9);
}

static void test_equals_agent(gconstpointer test) {
  g_auto(Subject) subject = subject_of(test);
  for (int i = 0; i < 200; i++) {
    g_autoptr(PlyProbe) probe = draw_probe(&subject, i);
    assert_as_agent(&subject, probe);
  }
}

/* The traps keep to the standard rules, but a user's own positions need not. */
static void test_other_rules(void) {
  static const struct {
    Case test;
    const char *text;
  } boards[] = {
      {{"snake", "lookahead depth=5"}, "game: snake\nrules: tail=solid\nboard:\n> v .\n^ 1 *\n"},
      {{"snake", "lookahead depth=5"}, "game: snake\nboard:\n> v #\n^ 1 *\n"},
      {{"snake", "lookahead depth=5"}, "game: snake\nboard:\n. # .\n1 . *\n"},
      {{"maze", "a-star"}, "game: maze\nground: 4\nboard:\n* 5 1 ! *\n. . . . .\n"},
      {{"pong", "dead-zone"}, "game: pong\nrules: ball-size=5\nball: 100,94\nvelocity: -1,0\n"},
  };
  for (guint i = 0; i < G_N_ELEMENTS(boards); i++) {
    g_auto(Subject) subject = subject_of(&boards[i].test);
    g_autoptr(PlyMatch) match = ply_test_match(boards[i].text);
    g_autoptr(PlyProbe) probe = probe_at(&subject, ply_state_copy(match->state), 0);
    assert_as_agent(&subject, probe);
  }
}

typedef struct {
  const PlyBug *bug;
  int variant;
  PlyBugAnswer answer;
} Variant;

static void list_variants(GArray *variants, const PlyBug *bug, const PlyParams *params) {
  for (int variant = 0; variant < bug->n_variants; variant++)
    if (!bug->applies || bug->applies(params, variant))
      g_array_append_vals(variants, &(Variant){bug, variant}, 1);
}

/* A mistake that changes no move needs counts, or steps if it gives none. */
static gboolean tells_apart(const Variant *one, const Variant *other) {
  const PlyBugAnswer *a = &one->answer, *b = &other->answer;
  if ((a->moves & b->moves) == 0)
    return TRUE;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (fabs(a->scores[move] - b->scores[move]) > 0)
      return TRUE;
  if (!one->bug->shows_only_in_work && !other->bug->shows_only_in_work)
    return FALSE;
  if (a->n_counts == 0 || b->n_counts == 0)
    return (a->n_counts > 0 || one->bug->allows_steps) &&
           (b->n_counts > 0 || other->bug->allows_steps);
  return a->counts[0].most < b->counts[0].least || b->counts[0].most < a->counts[0].least;
}

static void test_told_apart(gconstpointer test) {
  g_auto(Subject) subject = subject_of(test);
  const PlyParams *params = &subject.player->params;
  g_autoptr(GArray) variants = g_array_new(FALSE, FALSE, sizeof(Variant));
  list_variants(variants, &subject.list->right, params);
  for (const PlyBug *bug = subject.list->bugs; bug->cause; bug++)
    list_variants(variants, bug, params);
  Variant *all = (Variant *)variants->data;
  guint count = variants->len;
  g_autofree guint8 *is_told = g_malloc0((gsize)count * count);
  for (int i = 0; i < 400; i++) {
    g_autoptr(PlyProbe) probe = draw_probe(&subject, i);
    PlyBugQuestion question = ply_probe_question(probe, subject.list, params);
    for (guint one = 0; one < count; one++) {
      all[one].answer = ply_bug_answer(all[one].bug, all[one].variant, &question);
      for (guint other = 0; other < one; other++)
        is_told[one * count + other] |= tells_apart(&all[one], &all[other]);
    }
  }
  for (guint one = 0; one < count; one++)
    for (guint other = 0; other < one; other++)
      if (!is_told[one * count + other] && g_strcmp0(all[one].bug->cause, all[other].bug->cause))
        g_test_fail_printf("%s %d is like %s %d", all[one].bug->cause, all[one].variant,
                           all[other].bug->cause, all[other].variant);
}

/* What is said to hold for any ties is checked against every fixed way to break them. */
static void test_any_ties(void) {
  static const PlyPlainSearch styles[] = {
      {.takes = PLY_TAKES_NEWEST},    {.counts_moves = TRUE}, {.weight = 0},
      {.weight = 1, .omits_g = TRUE}, {.weight = 1},          {.weight = 2}};
  g_auto(Subject) subject = subject_of(&(Case){"maze", "bfs"});
  for (guint i = 0; i < 100 * G_N_ELEMENTS(styles); i++) {
    g_autoptr(PlyProbe) probe = draw_probe(&subject, (int)(i / G_N_ELEMENTS(styles)));
    const PlyGrid *maze = ply_grid_of(probe->match->state);
    PlyPlainSearch style = styles[i % G_N_ELEMENTS(styles)];
    PlyMoveSet moves = ply_plain_search_moves(maze, &style);
    PlyNodeRange range = ply_plain_search_is_orderly(&style) ? ply_plain_search_count(maze, &style)
                                                             : (PlyNodeRange){0, G_MAXUINT32};
    for (int way = 0; way < 4 * PLY_N_NEIGHBOUR_ORDERS; way++) {
      guint32 n_taken;
      style.order = way / 4;
      style.ties = (PlyTieRule)(way % 4);
      style.adds = ply_rng_below(&subject.rng, 2) ? PLY_ADDS_CHEAPER : PLY_ADDS_UNTAKEN;
      g_assert_true(ply_moves_have(moves, ply_plain_search_play(maze, &style, &n_taken)));
      g_assert_true(holds(range, n_taken));
    }
  }
}

/* `cells` has a letter for each:  a b c
 *                                 d e f */
static gboolean allows(PlyPlainSearch style, const char *cells) {
  g_autoptr(PlyMatch) match = ply_test_match("game: maze\nboard:\n1 . #\n. . *\n");
  PlyPoint points[8];
  guint count = 0;
  for (; cells[count]; count++) {
    div_t place = div(cells[count] - 'a', 3);
    points[count] = (PlyPoint){(float)place.rem, (float)place.quot};
  }
  return ply_plain_search_allows(ply_grid_of(match->state), &style, points, count);
}

static void test_steps(void) {
  PlyPlainSearch queue = {0}, stack = {PLY_TAKES_NEWEST}, repeating = {.takes_stale = TRUE};
  g_assert_true(allows(queue, "abdef"));
  g_assert_true(allows(queue, "dbe"));
  g_assert_false(allows(queue, "abef"));
  g_assert_false(allows(queue, "abd"));
  g_assert_false(allows(queue, "abdeef"));
  g_assert_true(allows(stack, "abef"));
  g_assert_true(allows(repeating, "abdeef"));
  g_assert_false(allows(repeating, "abdef"));
}

static void add_cases(const char *name, const Case *cases, guint count, GTestDataFunc test) {
  for (guint i = 0; i < count; i++) {
    g_autofree char *path = g_strdup_printf("/bugs/%s/%s", name, cases[i].player);
    g_test_add_data_func(g_strdelimit(path, " ", ','), &cases[i], test);
  }
}

int main(int argc, char **argv) {
  static const Case usual[] = {{"maze", "dfs"},          {"maze", "bfs"},
                               {"maze", "uniform-cost"}, {"maze", "greedy"},
                               {"maze", "a-star"},       {"snake", "lookahead depth=4"},
                               {"pong", "dead-zone"}};
  static const Case others[] = {{"maze", "greedy heuristic=euclidean"},
                                {"maze", "a-star heuristic=euclidean weight=0.5"},
                                {"maze", "a-star ties=least-h"},
                                {"maze", "a-star weight=3"},
                                {"snake", "lookahead depth=1"},
                                {"snake", "lookahead depth=auto"},
                                {"snake", "lookahead depth=5 freedom=on dead-ends=keep"},
                                {"pong", "dead-zone zone=0.5 tolerance=3"}};
  ply_test_init(&argc, &argv);
  add_cases("equals-agent", usual, G_N_ELEMENTS(usual), test_equals_agent);
  add_cases("equals-agent", others, G_N_ELEMENTS(others), test_equals_agent);
  add_cases("told-apart", usual, G_N_ELEMENTS(usual), test_told_apart);
  g_test_add_func("/bugs/other-rules", test_other_rules);
  g_test_add_func("/bugs/any-ties", test_any_ties);
  g_test_add_func("/bugs/steps", test_steps);
  return g_test_run();
}
