#include "games/battlesnake/agents/expert/search.h"

/* A move that is forced is searched only to have something to show. */
#define FORCED_DEPTH 3

/* A draw is well under even, since expecting the worst makes every other move look poor. */
const PlyBattleTactics ply_battle_expert_tactics = {.draw = -150};

/* A flood takes time for each word and each ring. The usual board has two words. */
int ply_battle_node_cost(const PlyState *state) {
  int words = state->width * state->height / 64 + 1;
  return words <= 2 ? 1 : MAX(1, words * (state->width + state->height) / 40);
}

static void clear_results(PlyBattleResult results[4]) {
  for (int i = 0; i < 4; i++)
    g_clear_pointer(&results[i].tree, g_array_unref);
}

static void end_iteration(PlyBattleSearch *search, PlyBudget *budget) {
  PlyDeepening *iteration = &search->iterations[search->depth++];
  iteration->nodes = budget->nodes;
  search->best = 0;
  for (int i = 0; i < search->n_moves; i++) {
    iteration->scores[i] = search->results[i].score;
    if (iteration->scores[i] > iteration->scores[search->best])
      search->best = i;
  }
  budget->is_binding = TRUE;
}

/* Only a complete iteration counts, since scores from different
 * depths do not compare. */
static void deepen(PlyBattleSearch *search, PlyBattleAlphaBeta *alpha_beta, PlyBudget *budget) {
  PlyBattleResult deeper[4] = {0};
  for (int i = 0; i < search->n_moves && !budget->is_spent; i++) {
    deeper[i].move = search->results[i].move;
    if (budget->request->trace != NULL)
      deeper[i].tree = g_array_new(FALSE, FALSE, sizeof(PlyNode));
    ply_battle_alpha_beta_score(alpha_beta, search->depth + 1, &deeper[i]);
  }
  clear_results(budget->is_spent ? deeper : search->results);
  if (budget->is_spent)
    return;
  memcpy(search->results, deeper, sizeof deeper);
  end_iteration(search, budget);
}

static gboolean is_solved(const PlyBattleSearch *search, const PlyBattleTactics *tactics) {
  gboolean is_final = TRUE;
  for (int i = 0; i < search->n_moves; i++)
    is_final &= search->results[i].is_final || ABS(search->results[i].score) >= PLY_BATTLE_DECIDED;
  gboolean is_forced = search->n_moves == 1 && search->depth >= FORCED_DEPTH;
  gboolean is_won = search->results[search->best].score >= PLY_BATTLE_DECIDED;
  return is_final || (!tactics->scores_all && (is_forced || is_won));
}

PlyBattleSearch *ply_battle_search(PlyBudget *budget, const PlyBattleTactics *tactics) {
  const PlyRequest *request = budget->request;
  PlyBattleSearch *search = g_new0(PlyBattleSearch, 1);
  PlyMove options[PLY_N_MOVES];
  for (int i = 0, n = ply_battle_options(request->state, request->seat, options); i < n; i++)
    if (!ply_battle_is_fatal(request->state, request->seat, options[i]))
      search->results[search->n_moves++].move = options[i];
  if (search->n_moves == 0)
    return search;

  PlyBattlePosition root;
  g_autoptr(PlyTerrain) terrain =
      ply_terrain_new(ply_battle_of(request->state), request->seat, &root);
  g_autofree PlyBattleAlphaBeta *alpha_beta =
      ply_battle_alpha_beta_new(terrain, &root, tactics->draw, budget);
  memcpy(search->seats, terrain->seats, sizeof search->seats);
  do
    deepen(search, alpha_beta, budget);
  while (!budget->is_spent && search->depth < PLY_BATTLE_MAX_DEPTH && !is_solved(search, tactics));
  return search;
}

void ply_battle_search_free(PlyBattleSearch *search) {
  clear_results(search->results);
  g_free(search);
}
