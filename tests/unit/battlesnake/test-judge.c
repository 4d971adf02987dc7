/* The judge's proofs against a search of all four moves of every snake, with no shortcut. */
#include "suite.h"

#include "model/judge.h"

#define PLAIN_TICKS 3

static gboolean lasts(const PlyState *state, int ticks);

static gboolean lasts_after(const PlyState *state, PlyMove move, int ticks) {
  for (int replies = 0; replies < 1 << 2 * (state->n_players - 1); replies++) {
    g_autoptr(PlyState) next = ply_state_copy(state);
    PlyMove moves[PLY_MAX_PLAYERS] = {move, replies & 3, replies >> 2};
    ply_state_advance(next, moves, NULL);
    if (!lasts(next, ticks - 1))
      return FALSE;
  }
  return TRUE;
}

static gboolean lasts(const PlyState *state, int ticks) {
  if (ticks == 0 || !ply_state_is_playing(state, 0))
    return state->players[0].outcome != PLY_LOST;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (lasts_after(state, move, ticks))
      return TRUE;
  return FALSE;
}

/* A loss that is near must be proven, and one that is proven must come. */
static void check_position(const PlyState *state, int counts[]) {
  g_auto(PlyJudgement) judgement = {0};
  PlyMoveSet options = ply_state_options(state, 0);
  state->game->judge->rule(&(PlyCase){state, 0, options, &(PlyEffort){0, 300000}}, &judgement);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    PlyProspect prospect = judgement.rulings[move].prospect;
    if (!ply_moves_have(options, move))
      continue;
    counts[prospect]++;
    if (!lasts_after(state, move, PLAIN_TICKS))
      g_assert_cmpint(prospect, ==, PLY_LOSES);
    else if (prospect == PLY_LOSES && state->n_players < 3)
      g_assert_false(lasts_after(state, move, 24));
  }
}

static void test_proofs(void) {
  const char *games[] = {"players: 1\nhealth 1: 9", "rules: food-chance=60",
                         "rules: ruleset=constrictor", "rules: ruleset=royale shrink-every=2",
                         "players: 3"};
  int counts[3] = {0};
  for (guint seed = 0; seed < 2 * G_N_ELEMENTS(games); seed++) {
    g_autofree char *text =
        g_strdup_printf("game: battlesnake\nsize: 4x4\nseed: %u\nplayer 1: random\n%s\n", seed,
                        games[seed % G_N_ELEMENTS(games)]);
    g_autoptr(PlyMatch) match = ply_test_match(text);
    for (int tick = 0; tick < 15 && ply_state_is_playing(match->state, 0); tick++) {
      check_position(match->state, counts);
      ply_test_play(match, 1);
    }
  }
  g_assert_cmpint(MIN(counts[PLY_SAVES], counts[PLY_LOSES]), >, 20);
}

void add_judge_tests(void) {
  g_test_add_func("/battlesnake/judge/proofs", test_proofs);
}
