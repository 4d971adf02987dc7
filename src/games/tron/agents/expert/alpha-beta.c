#include "games/tron/agents/expert/alpha-beta.h"

#include <math.h>

#define INFINITE (G_MAXINT / 2)
/* The aspiration window: how far from the last depth's score the next is first looked for. */
#define ASPIRATION 20
/* Late move reduction: from this depth on, a move after the first is first searched a tick less
 * deep, and in full only if it then looks better. */
#define REDUCTION_DEPTH 2
/* With this much depth left, a close finish is played out: searching would have cost as much. */
#define PLAYOUT_DEPTH 3

/* Scores and windows are from the side of the head that is choosing, unless stated. */
typedef struct {
  int alpha, beta;
} Window;

/* A tick in the making: the heads that have chosen stand on their targets. */
typedef struct {
  PlyHeads targets;
  guint64 key;
} Tick;

static int negamax(PlyAlphaBeta *search, const Tick *tick, int head, int depth, Window window);

static Window flip(Window window) {
  return (Window){-window.beta, -window.alpha};
}

/* Back to PLY_ME after the last rival. */
static int next_head(const PlyPosition *position, int head) {
  while (++head < position->n_heads)
    if (position->heads.cells[head] != PLY_NO_CELL)
      return head;
  return PLY_ME;
}

static Tick begin_tick(const PlyPosition *position) {
  Tick tick = {position->heads, position->key};
  for (int head = 0; head < position->n_heads; head++)
    tick.key ^= ply_hash_fact(PLY_FACT_HEAD + head, position->heads.cells[head]);
  return tick;
}

/* Between ticks, from the expert's side: evaluates the position or searches on. */
static int search_position(PlyAlphaBeta *search, int depth, Window window) {
  PlyPosition *position = search->position;
  Tick tick = begin_tick(position);
  const PlyTransposition *entry =
      depth > 0 ? ply_transpositions_find(search->table, tick.key) : NULL;
  if (entry != NULL)
    return entry->is_leaf ? entry->score : negamax(search, &tick, PLY_ME, depth, window);

  PlyTerritories territories;
  ply_territories_find(position, &territories);
  if (territories.is_apart && depth >= PLAYOUT_DEPTH) {
    int score = ply_evaluate_apart(search->tactics, position, &territories, search->budget);
    ply_transpositions_store(search->table,
                             (PlyTransposition){tick.key, score, depth, .is_leaf = TRUE});
    return score;
  }
  if (!territories.is_apart && depth > 0)
    return negamax(search, &tick, PLY_ME, depth, window);
  search->n_horizons++;
  return territories.is_apart
             ? ply_evaluate_apart(search->tactics, position, &territories, NULL)
             : search->tactics->touching(position, &territories, window.alpha, window.beta);
}

/* Whether the expert, or every rival, is out; and the score if that happens `delay` ticks on. */
static gboolean is_over(const PlyAlphaBeta *search, int delay, int *score) {
  gboolean i_live = search->position->heads.cells[PLY_ME] != PLY_NO_CELL;
  gboolean they_live = next_head(search->position, PLY_ME) != PLY_ME;
  int win = search->win - (search->tick + delay) * PLY_POINT;
  *score = i_live ? win : they_live ? -win : search->tactics->draw;
  return !i_live || !they_live;
}

static void set_heads(PlyPosition *position, const PlyHeads *heads, gboolean is_taken) {
  for (int head = 0; head < position->n_heads; head++)
    if (heads->cells[head] != PLY_NO_CELL)
      ply_position_set(position, heads->cells[head], is_taken);
}

/* Every head has chosen: makes the tick, scores it from the expert's side, and unmakes it. */
static int play(PlyAlphaBeta *search, const PlyHeads *targets, int depth, Window window) {
  PlyPosition *position = search->position;
  PlyHeads before = position->heads, after = *targets;
  for (int a = 1; a < position->n_heads; a++)
    for (int b = 0; b < a; b++)
      if (targets->cells[a] == targets->cells[b])
        after.cells[a] = after.cells[b] = PLY_NO_CELL;
  position->heads = after;
  search->tick++;

  int score;
  if (!is_over(search, 0, &score)) {
    set_heads(position, &after, TRUE);
    /* A head with no way out is as good as dead, so every head that chooses has a safe move. */
    for (int head = 0; head < position->n_heads; head++)
      if (after.cells[head] != PLY_NO_CELL && !ply_position_exits(position, after.cells[head]))
        position->heads.cells[head] = PLY_NO_CELL;
    if (!is_over(search, 1, &score))
      score = search_position(search, depth - 1, window);
    set_heads(position, &after, FALSE);
  }
  search->tick--;
  position->heads = before;
  return score;
}

static gboolean is_recording(const PlyAlphaBeta *search) {
  return G_UNLIKELY(search->tree != NULL) && search->ply < PLY_RECORDED_PLIES;
}

/* A move that is searched again replaces what was recorded for it. */
static guint32 record_move(PlyAlphaBeta *search, int head, PlyMove move, PlyNodeFlags flags) {
  for (guint i = 0; i < search->tree->len; i++) {
    const PlyNode *old = &g_array_index(search->tree, PlyNode, i);
    if (old->parent == search->node && old->move == move)
      g_array_set_size(search->tree, i);
  }
  PlyNode node = {search->node, NAN, NAN, .move = move, .seat = head, .flags = flags};
  g_array_append_val(search->tree, node);
  return search->tree->len - 1;
}

static void record_score(PlyAlphaBeta *search, int score, Window window) {
  PlyNode *node = &g_array_index(search->tree, PlyNode, search->node);
  if (node->seat != PLY_ME) {
    score = -score;
    window = flip(window);
  }
  node->score = (float)score / PLY_POINT;
  node->flags |= score <= window.alpha ? PLY_NODE_UPPER : score >= window.beta ? PLY_NODE_LOWER : 0;
  search->node = node->parent;
}

static int try_move(PlyAlphaBeta *search, Tick tick, int head, PlyMove move, int depth,
                    Window window) {
  if (!ply_budget_spend(search->budget))
    return 0;
  if (is_recording(search))
    search->node = record_move(search, head, move, 0);
  tick.targets.cells[head] += search->position->steps[move];
  tick.key ^= ply_hash_fact(PLY_FACT_TARGET + head, tick.targets.cells[head]);
  search->lines[++search->ply].length = 0;

  int next = next_head(search->position, head), score;
  if (next == PLY_ME)
    score = -play(search, &tick.targets, depth, flip(window));
  else if (head == PLY_ME)
    score = -negamax(search, &tick, next, depth, flip(window));
  else
    score = negamax(search, &tick, next, depth, window);

  search->ply--;
  if (is_recording(search))
    record_score(search, score, window);
  return score;
}

/* Principal variation search: a later move is probably worse, which a null window proves quickly.
 */
static int try_later_move(PlyAlphaBeta *search, const Tick *tick, int head, PlyMove move, int depth,
                          Window window) {
  Window probe = {window.alpha, window.alpha + 1};
  int score = probe.beta, span = search->tactics->reduction_span;
  if (depth >= REDUCTION_DEPTH)
    score = try_move(search, *tick, head, move, depth - 1 - (span > 0 ? depth / span : 0), probe);
  if (score >= probe.beta)
    score = try_move(search, *tick, head, move, depth, probe);
  if (score >= probe.beta && score < window.beta)
    score = try_move(search, *tick, head, move, depth, window);
  return score;
}

static gint32 *history_of(const PlyAlphaBeta *search, int head) {
  return &search->history[(search->position->heads.cells[head] * 2 + (head != PLY_ME)) * 4];
}

static void update_history(PlyAlphaBeta *search, int head, PlyMove best, int depth) {
  gint32 *history = history_of(search, head);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    history[move] -= history[move] / 4;
  history[best] += 16 * depth * depth;
}

/* The safe moves: `hint` first, then by their history. */
static int order_moves(const PlyAlphaBeta *search, int head, PlyMove hint, PlyMove moves[4]) {
  const gint32 *history = history_of(search, head);
  PlyMoveSet exits = ply_position_exits(search->position, search->position->heads.cells[head]);
  int n_moves = 0, ranks[4];
  for (; exits; exits &= exits - 1) {
    PlyMove move = __builtin_ctz(exits);
    int rank = move == hint ? G_MAXINT : history[move], i = n_moves++;
    for (; i > 0 && rank > ranks[i - 1]; i--) {
      moves[i] = moves[i - 1];
      ranks[i] = ranks[i - 1];
    }
    moves[i] = move;
    ranks[i] = rank;
  }
  return n_moves;
}

static void update_variation(PlyAlphaBeta *search, int head, PlyMove move) {
  PlyVariation *line = &search->lines[search->ply];
  const PlyVariation *rest = line + 1;
  line->plies[0].head = head;
  line->plies[0].move = move;
  memcpy(line->plies + 1, rest->plies, rest->length * sizeof *rest->plies);
  line->length = rest->length + 1;
}

/* Only a probe is answered from the table, so that the best line is always known to its end. */
static gboolean is_table_cutoff(const PlyTransposition *entry, int depth, Window window) {
  return entry->depth >= depth && window.beta == window.alpha + 1 &&
         (entry->bound & (entry->score >= window.beta ? PLY_BOUND_LOWER : PLY_BOUND_UPPER));
}

static int negamax(PlyAlphaBeta *search, const Tick *tick, int head, int depth, Window window) {
  const PlyTransposition *entry = ply_transpositions_find(search->table, tick->key);
  if (entry != NULL && is_table_cutoff(entry, depth, window)) {
    search->n_horizons += entry->depth != PLY_DEPTH_FINAL;
    return entry->score;
  }

  PlyMove moves[4] = {0};
  int n_moves = order_moves(search, head, entry != NULL ? entry->move : PLY_NO_MOVE, moves), i = 0;
  PlyTransposition best = {tick->key, -INFINITE, depth, PLY_BOUND_UPPER, moves[0]};
  guint64 n_horizons = search->n_horizons;
  for (; i < n_moves && best.bound != PLY_BOUND_LOWER; i++) {
    int score = i == 0 ? try_move(search, *tick, head, moves[i], depth, window)
                       : try_later_move(search, tick, head, moves[i], depth, window);
    if (search->budget->is_spent)
      return 0;
    best.score = MAX(best.score, score);
    if (score <= window.alpha)
      continue;
    window.alpha = score;
    best.move = moves[i];
    best.bound = score >= window.beta ? PLY_BOUND_LOWER : PLY_BOUND_EXACT;
    if (best.bound == PLY_BOUND_EXACT)
      update_variation(search, head, moves[i]);
  }

  for (; is_recording(search) && i < n_moves; i++)
    record_move(search, head, moves[i], PLY_NODE_PRUNED);
  if (best.bound != PLY_BOUND_UPPER)
    update_history(search, head, best.move, depth);
  if (search->n_horizons == n_horizons)
    best.depth = PLY_DEPTH_FINAL;
  ply_transpositions_store(search->table, best);
  return best.score;
}

void ply_alpha_beta_score(PlyAlphaBeta *search, PlyMove move, int depth,
                          PlyAlphaBetaResult *result) {
  Tick tick = begin_tick(search->position);
  Window window = {result->score - ASPIRATION, result->score + ASPIRATION};
  guint64 n_horizons = search->n_horizons;
  search->tree = result->tree;
  search->node = PLY_NO_NODE;
  for (int width = ASPIRATION; !search->budget->is_spent; width = MIN(4 * width, search->win)) {
    result->score = try_move(search, tick, PLY_ME, move, depth, window);
    if (result->score <= window.alpha) {
      window.alpha = result->score - width;
    } else if (result->score >= window.beta) {
      window.beta = result->score + width;
    } else if (!search->budget->is_spent) {
      update_variation(search, PLY_ME, move);
      result->depth = depth;
      result->line = search->lines[0];
      result->is_final = search->n_horizons == n_horizons || ABS(result->score) > search->win / 2;
      return;
    }
  }
}

void ply_alpha_beta_init(PlyAlphaBeta *search, const PlyTactics *tactics, PlyPosition *position,
                         PlyTranspositionTable *table, PlyBudget *budget) {
  *search =
      (PlyAlphaBeta){tactics, position, table, budget, ply_evaluate_win(&position->grid->state)};
  search->history = g_new0(gint32, ply_grid_n_cells(position->grid) * 2 * 4);
  search->lines = g_new(PlyVariation, PLY_ALPHA_BETA_MAX_PLIES);
}

void ply_alpha_beta_clear(PlyAlphaBeta *search) {
  g_free(search->history);
  g_free(search->lines);
}
