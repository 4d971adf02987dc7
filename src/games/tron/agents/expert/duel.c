#include "games/tron/agents/expert/duel.h"

#include <math.h>
#include <string.h>

#define ENDLESS (G_MAXINT / 2)
/* How far from the last depth's score the next is first looked for. */
#define ASPIRATION 20
/* From this depth on, any move but the first is tried a tick shallower before it is believed. */
#define REDUCTION_DEPTH 2
/* With this much depth left, a close race is played out: searching would have cost as much. */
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

static int choose(PlyDuel *duel, const Tick *tick, int head, int depth, Window window);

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

/* Between ticks, from the expert's side: judges the position or searches on. */
static int assess(PlyDuel *duel, int depth, Window window) {
  PlyPosition *position = duel->position;
  Tick tick = begin_tick(position);
  const PlyEntry *entry = depth > 0 ? ply_transpositions_find(duel->table, tick.key) : NULL;
  if (entry != NULL)
    return entry->is_leaf ? entry->score : choose(duel, &tick, PLY_ME, depth, window);

  PlyDivision division;
  ply_divide(position, &division);
  if (division.is_apart && depth >= PLAYOUT_DEPTH) {
    int score = ply_judge_apart(position, &division, duel->budget);
    ply_transpositions_store(duel->table, (PlyEntry){tick.key, score, depth, .is_leaf = TRUE});
    return score;
  }
  if (!division.is_apart && depth > 0)
    return choose(duel, &tick, PLY_ME, depth, window);
  duel->n_horizons++;
  return division.is_apart ? ply_judge_apart(position, &division, NULL)
                           : ply_judge_contest(position, &division, window.alpha, window.beta);
}

/* Whether the expert, or every rival, is out; and the score if that happens `delay` ticks on. */
static gboolean is_over(const PlyDuel *duel, int delay, int *score) {
  gboolean i_live = duel->position->heads.cells[PLY_ME] != PLY_NO_CELL;
  gboolean they_live = next_head(duel->position, PLY_ME) != PLY_ME;
  int win = duel->win - (duel->tick + delay) * PLY_POINT;
  *score = i_live ? win : they_live ? -win : PLY_DRAW_SCORE;
  return !i_live || !they_live;
}

static void set_heads(PlyPosition *position, const PlyHeads *heads, gboolean is_taken) {
  for (int head = 0; head < position->n_heads; head++)
    if (heads->cells[head] != PLY_NO_CELL)
      ply_position_set(position, heads->cells[head], is_taken);
}

/* Every head has chosen: makes the tick, scores it from the expert's side, and unmakes it. */
static int play(PlyDuel *duel, const PlyHeads *targets, int depth, Window window) {
  PlyPosition *position = duel->position;
  PlyHeads before = position->heads, after = *targets;
  for (int a = 1; a < position->n_heads; a++)
    for (int b = 0; b < a; b++)
      if (targets->cells[a] == targets->cells[b])
        after.cells[a] = after.cells[b] = PLY_NO_CELL;
  position->heads = after;
  duel->tick++;

  int score;
  if (!is_over(duel, 0, &score)) {
    set_heads(position, &after, TRUE);
    /* A head with no way out is as good as dead, so every head that chooses has a safe move. */
    for (int head = 0; head < position->n_heads; head++)
      if (after.cells[head] != PLY_NO_CELL && !ply_position_exits(position, after.cells[head]))
        position->heads.cells[head] = PLY_NO_CELL;
    if (!is_over(duel, 1, &score))
      score = assess(duel, depth - 1, window);
    set_heads(position, &after, FALSE);
  }
  duel->tick--;
  position->heads = before;
  return score;
}

static gboolean is_sketching(const PlyDuel *duel) {
  return G_UNLIKELY(duel->sketch != NULL) && duel->ply < PLY_SKETCH_PLIES;
}

/* A move that is searched again replaces what was sketched for it. */
static guint32 sketch_move(PlyDuel *duel, int head, PlyMove move, PlyNodeFlags flags) {
  for (guint i = 0; i < duel->sketch->len; i++) {
    const PlyNode *old = &g_array_index(duel->sketch, PlyNode, i);
    if (old->parent == duel->node && old->move == move)
      g_array_set_size(duel->sketch, i);
  }
  PlyNode node = {duel->node, NAN, NAN, .move = move, .seat = head, .flags = flags};
  g_array_append_val(duel->sketch, node);
  return duel->sketch->len - 1;
}

static void sketch_score(PlyDuel *duel, int score, Window window) {
  PlyNode *node = &g_array_index(duel->sketch, PlyNode, duel->node);
  if (node->seat != PLY_ME) {
    score = -score;
    window = flip(window);
  }
  node->score = (float)score / PLY_POINT;
  node->flags |= score <= window.alpha ? PLY_NODE_UPPER : score >= window.beta ? PLY_NODE_LOWER : 0;
  duel->node = node->parent;
}

static int try_move(PlyDuel *duel, Tick tick, int head, PlyMove move, int depth, Window window) {
  if (!ply_budget_spend(duel->budget))
    return 0;
  if (is_sketching(duel))
    duel->node = sketch_move(duel, head, move, 0);
  tick.targets.cells[head] += duel->position->steps[move];
  tick.key ^= ply_hash_fact(PLY_FACT_TARGET + head, tick.targets.cells[head]);
  duel->lines[++duel->ply].length = 0;

  int next = next_head(duel->position, head), score;
  if (next == PLY_ME)
    score = -play(duel, &tick.targets, depth, flip(window));
  else if (head == PLY_ME)
    score = -choose(duel, &tick, next, depth, flip(window));
  else
    score = choose(duel, &tick, next, depth, window);

  duel->ply--;
  if (is_sketching(duel))
    sketch_score(duel, score, window);
  return score;
}

/* A later move is probably worse, which is quicker to prove than to measure. */
static int try_later_move(PlyDuel *duel, const Tick *tick, int head, PlyMove move, int depth,
                          Window window) {
  Window probe = {window.alpha, window.alpha + 1};
  int score = probe.beta;
  if (depth >= REDUCTION_DEPTH)
    score = try_move(duel, *tick, head, move, depth - 1, probe);
  if (score >= probe.beta)
    score = try_move(duel, *tick, head, move, depth, probe);
  if (score >= probe.beta && score < window.beta)
    score = try_move(duel, *tick, head, move, depth, window);
  return score;
}

static gint32 *history_of(const PlyDuel *duel, int head) {
  return &duel->history[(duel->position->heads.cells[head] * 2 + (head != PLY_ME)) * 4];
}

static void reward(PlyDuel *duel, int head, PlyMove best, int depth) {
  gint32 *history = history_of(duel, head);
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    history[move] -= history[move] / 4;
  history[best] += 16 * depth * depth;
}

/* The safe moves: `hint` first, then by their history. */
static int order_moves(const PlyDuel *duel, int head, PlyMove hint, PlyMove moves[4]) {
  const gint32 *history = history_of(duel, head);
  PlyMoveSet exits = ply_position_exits(duel->position, duel->position->heads.cells[head]);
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

static void lead_line(PlyDuel *duel, int head, PlyMove move) {
  PlyDuelLine *line = &duel->lines[duel->ply];
  const PlyDuelLine *rest = line + 1;
  line->plies[0].head = head;
  line->plies[0].move = move;
  memcpy(line->plies + 1, rest->plies, rest->length * sizeof *rest->plies);
  line->length = rest->length + 1;
}

/* Only a probe is answered from the table, so that the best line is always known to its end. */
static gboolean settles(const PlyEntry *entry, int depth, Window window) {
  return entry->depth >= depth && window.beta == window.alpha + 1 &&
         (entry->bound & (entry->score >= window.beta ? PLY_BOUND_LOWER : PLY_BOUND_UPPER));
}

static int choose(PlyDuel *duel, const Tick *tick, int head, int depth, Window window) {
  const PlyEntry *entry = ply_transpositions_find(duel->table, tick->key);
  if (entry != NULL && settles(entry, depth, window)) {
    duel->n_horizons += entry->depth != PLY_DEPTH_FINAL;
    return entry->score;
  }

  PlyMove moves[4] = {0};
  int n_moves = order_moves(duel, head, entry != NULL ? entry->move : PLY_NO_MOVE, moves), i = 0;
  PlyEntry best = {tick->key, -ENDLESS, depth, PLY_BOUND_UPPER, moves[0]};
  guint64 n_horizons = duel->n_horizons;
  for (; i < n_moves && best.bound != PLY_BOUND_LOWER; i++) {
    int score = i == 0 ? try_move(duel, *tick, head, moves[i], depth, window)
                       : try_later_move(duel, tick, head, moves[i], depth, window);
    if (duel->budget->is_spent)
      return 0;
    best.score = MAX(best.score, score);
    if (score <= window.alpha)
      continue;
    window.alpha = score;
    best.move = moves[i];
    best.bound = score >= window.beta ? PLY_BOUND_LOWER : PLY_BOUND_EXACT;
    if (best.bound == PLY_BOUND_EXACT)
      lead_line(duel, head, moves[i]);
  }

  for (; is_sketching(duel) && i < n_moves; i++)
    sketch_move(duel, head, moves[i], PLY_NODE_PRUNED);
  if (best.bound != PLY_BOUND_UPPER)
    reward(duel, head, best.move, depth);
  if (duel->n_horizons == n_horizons)
    best.depth = PLY_DEPTH_FINAL;
  ply_transpositions_store(duel->table, best);
  return best.score;
}

void ply_duel_score(PlyDuel *duel, PlyMove move, int depth, PlyDuelVerdict *verdict) {
  Tick tick = begin_tick(duel->position);
  Window window = {verdict->score - ASPIRATION, verdict->score + ASPIRATION};
  guint64 n_horizons = duel->n_horizons;
  duel->sketch = verdict->sketch;
  duel->node = PLY_NO_NODE;
  for (int width = ASPIRATION; !duel->budget->is_spent; width = MIN(4 * width, duel->win)) {
    verdict->score = try_move(duel, tick, PLY_ME, move, depth, window);
    if (verdict->score <= window.alpha) {
      window.alpha = verdict->score - width;
    } else if (verdict->score >= window.beta) {
      window.beta = verdict->score + width;
    } else if (!duel->budget->is_spent) {
      lead_line(duel, PLY_ME, move);
      verdict->line = duel->lines[0];
      verdict->is_final = duel->n_horizons == n_horizons || ABS(verdict->score) > duel->win / 2;
      return;
    }
  }
}

void ply_duel_init(PlyDuel *duel, PlyPosition *position, PlyTranspositions *table,
                   PlyBudget *budget) {
  *duel = (PlyDuel){position, table, budget, ply_judge_win(&position->grid->state)};
  duel->history = g_new0(gint32, ply_grid_n_cells(position->grid) * 2 * 4);
  duel->lines = g_new(PlyDuelLine, PLY_DUEL_MAX_PLIES);
}

void ply_duel_clear(PlyDuel *duel) {
  g_free(duel->history);
  g_free(duel->lines);
}
