#include "games/battlesnake/agents/expert/alpha-beta.h"

#include "games/battlesnake/agents/rivals.h"

#include <math.h>

#define UNBOUNDED (2 * PLY_BATTLE_WIN)
#define HINT_BITS 15
/* The moves from the root that a tree keeps. */
#define TREE_LEVELS 4

/* One tick of the line being tried. */
typedef struct {
  PlyBattlePosition position;
  guint8 safe[PLY_MAX_PLAYERS], moves[PLY_MAX_PLAYERS];
  gboolean is_guessed; /* by now some rival has been denied a choice */
} Tick;

struct PlyBattleAlphaBeta {
  const PlyTerrain *terrain;
  PlyBudget *budget;
  int draw;
  gboolean has_horizon; /* some line has ended in an evaluation */
  GArray *tree;
  Tick ticks[PLY_BATTLE_MAX_DEPTH + 1];
  /* The move that was best when a node was last searched, which is tried first. A snake's body is
   * its past, so two lines hardly ever meet: the hash is of the moves, and no score is kept. */
  guint8 hints[1 << HINT_BITS];
  /* For a node that is new: the best move when the heads last stood so. */
  guint8 habits[1 << HINT_BITS];
};

/* A snake's turn to choose. */
typedef struct {
  Tick *tick;
  guint snake;
  int depth;    /* the ticks left to search, this one included */
  guint32 hash; /* of the moves from the root */
  int level;    /* their number */
  guint32 id;   /* in the tree */
} Node;

static int choose(PlyBattleAlphaBeta *search, const Node *node, int alpha, int beta,
                  PlyBattleLine *line);

static inline guint32 mix(guint32 hash, guint value) {
  return ((hash ^ hash >> 15) + value + 1) * 0x9E3779B1U;
}

static int gap_to(const PlyTerrain *terrain, const PlyBattlePosition *position, guint rival) {
  return ply_battle_distance(terrain->battle, terrain->squares[position->snakes[0].cell].at,
                             terrain->squares[position->snakes[rival].cell].at);
}

/* The nearest rival, any that could meet my head now, and the next nearest if it could in time. */
static guint find_choosers(const PlyTerrain *terrain, const PlyBattlePosition *position,
                           int depth) {
  guint rivals = position->alive & ~1U, choosers = 1;
  if ((rivals & (rivals - 1)) == 0)
    return position->alive;
  int first = G_MAXINT, second = G_MAXINT; /* a gap, and then a snake */
  PLY_EACH_SNAKE (rival, rivals) {
    int gap = gap_to(terrain, position, rival), key = gap * PLY_MAX_PLAYERS + (int)rival;
    choosers |= (guint)(gap <= 2) << rival;
    second = MIN(second, MAX(first, key));
    first = MIN(first, key);
  }
  if (second / PLY_MAX_PLAYERS <= 2 * depth)
    choosers |= 1U << second % PLY_MAX_PLAYERS;
  return choosers | 1U << first % PLY_MAX_PLAYERS;
}

/* Of `moves`, the first that leads to the most free cells and food. */
static guint guess_move(const PlyTerrain *terrain, const PlyBattlePosition *position, guint snake,
                        guint moves) {
  int best = 0, most = -1;
  for (; moves != 0; moves &= moves - 1) {
    guint cell = terrain->squares[position->snakes[snake].cell].next[__builtin_ctz(moves)];
    int worth = 2 * ply_cells_have(position->food, cell);
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      guint next = terrain->squares[cell].next[move];
      worth += ply_cells_have(terrain->passable, next) && !ply_cells_have(position->bodies, next);
    }
    best = worth > most ? __builtin_ctz(moves) : best;
    most = MAX(most, worth);
  }
  return 1U << best;
}

/* Lists the moves to try. A snake that has no safe one must still make one. */
static void open_tick(const PlyTerrain *terrain, Tick *tick, int depth) {
  const PlyBattlePosition *position = &tick->position;
  guint choosers = find_choosers(terrain, position, depth);
  ply_terrain_list_moves(terrain, position, tick->safe);
  PLY_EACH_SNAKE (snake, position->alive)
    if (tick->safe[snake] == 0)
      tick->safe[snake] = PLY_MOVE_BIT(PLY_UP);
  PLY_EACH_SNAKE (snake, position->alive & ~choosers)
    tick->safe[snake] = guess_move(terrain, position, snake, tick->safe[snake]);
  tick[1].is_guessed = tick->is_guessed || choosers != position->alive;
}

static int score_end(const PlyBattleAlphaBeta *search, const Tick *tick) {
  int win = PLY_BATTLE_WIN - (int)(tick - search->ticks);
  if (tick->position.alive == 1)
    return tick->is_guessed ? PLY_BATTLE_MAX_WORTH : win;
  if (tick->position.alive == 0 && !search->terrain->is_solo)
    return search->draw;
  return -win + (tick->position.met_heads & 1 ? PLY_BATTLE_GAMBLE : 0);
}

/* All have chosen. `node` is the first of the next tick. */
static int play_tick(PlyBattleAlphaBeta *search, const Node *node, int alpha, int beta,
                     PlyBattleLine *line) {
  const PlyTerrain *terrain = search->terrain;
  Tick *tick = node->tick;
  line->length = 0;
  if (!ply_budget_spend(search->budget))
    return 0;
  ply_terrain_play(terrain, &tick[-1].position, tick[-1].moves, &tick->position);
  guint alive = tick->position.alive;
  search->has_horizon |= tick->is_guessed;
  if (!(alive & 1) || (alive == 1 && !terrain->is_solo))
    return score_end(search, tick);
  if (node->depth == 0) {
    PlyBattleTerritory territory;
    search->has_horizon = TRUE;
    return ply_appraisal_sum(ply_appraise(terrain, &tick->position, &territory));
  }
  open_tick(terrain, tick, node->depth);
  return choose(search, node, alpha, beta, line);
}

static guint32 keep_node(PlyBattleAlphaBeta *search, const Node *parent, PlyMove move) {
  PlyNode node = {parent->id, NAN, NAN, .move = move, .seat = parent->snake};
  g_array_append_val(search->tree, node);
  return search->tree->len - 1;
}

static void keep_score(PlyBattleAlphaBeta *search, guint32 id, int score, int alpha, int beta) {
  PlyNode *node = &g_array_index(search->tree, PlyNode, id);
  node->score = (float)score;
  node->flags = score <= alpha ? PLY_NODE_UPPER : score >= beta ? PLY_NODE_LOWER : 0;
}

static inline int try_move(PlyBattleAlphaBeta *search, const Node *node, PlyMove move, int alpha,
                           int beta, PlyBattleLine *line) {
  guint later = node->tick->position.alive & ~1U << node->snake;
  gboolean is_kept = search->tree != NULL && node->level < TREE_LEVELS;
  Node child = {node->tick + (later == 0),
                later != 0 ? __builtin_ctz(later) : 0,
                node->depth - (later == 0),
                mix(node->hash, move),
                node->level + 1,
                is_kept ? keep_node(search, node, move) : 0};
  node->tick->moves[node->snake] = move;
  int score = (later != 0 ? choose : play_tick)(search, &child, alpha, beta, line);
  if (is_kept)
    keep_score(search, child.id, score, alpha, beta);
  return score;
}

static void join(PlyBattleLine *line, guint snake, PlyMove move, const PlyBattleLine *rest) {
  line->steps[0].snake = snake;
  line->steps[0].move = move;
  memcpy(line->steps + 1, rest->steps, rest->length * sizeof *rest->steps);
  line->length = rest->length + 1;
}

static guint8 *find_habit(PlyBattleAlphaBeta *search, const Node *node) {
  const Tick *tick = node->tick;
  guint rivals = tick->position.alive & ~1U;
  guint other = node->snake != 0 || rivals == 0 ? 0 : __builtin_ctz(rivals);
  guint key = tick->position.snakes[node->snake].cell << 16 |
              tick->position.snakes[other].cell << 4 | (node->snake != 0 ? 4 | tick->moves[0] : 0);
  return &search->habits[mix(0, key) >> (32 - HINT_BITS)];
}

/* Snake 0 takes the highest score and a rival the lowest. `line` is set if the score is exact. */
static int choose(PlyBattleAlphaBeta *search, const Node *node, int alpha, int beta,
                  PlyBattleLine *line) {
  guint8 *hint = &search->hints[node->hash >> (32 - HINT_BITS)], *habit = find_habit(search, node);
  guint untried = node->tick->safe[node->snake], best_move = 0;
  gboolean is_mine = node->snake == 0;
  int best = is_mine ? -UNBOUNDED : UNBOUNDED;
  PlyBattleLine rest;
  line->length = 0;
  while (untried != 0 && alpha < beta && !search->budget->is_spent) {
    PlyMove move = __builtin_ctz(untried & *hint ? *hint : untried & *habit ? *habit : untried);
    untried &= ~PLY_MOVE_BIT(move);
    int score = try_move(search, node, move, alpha, beta, &rest);
    if (is_mine ? score <= best : score >= best)
      continue;
    best = score;
    if (is_mine ? score > alpha : score < beta)
      best_move = PLY_MOVE_BIT(move);
    if (score > alpha && score < beta)
      join(line, node->snake, move, &rest);
    *(is_mine ? &alpha : &beta) = is_mine ? MAX(alpha, score) : MIN(beta, score);
  }
  if (best_move != 0)
    *hint = *habit = best_move;
  return best;
}

PlyBattleAlphaBeta *ply_battle_alpha_beta_new(const PlyTerrain *terrain,
                                              const PlyBattlePosition *root, int draw,
                                              PlyBudget *budget) {
  PlyBattleAlphaBeta *search = g_new0(PlyBattleAlphaBeta, 1);
  search->terrain = terrain;
  search->budget = budget;
  search->draw = draw;
  search->ticks[0].position = *root;
  return search;
}

void ply_battle_alpha_beta_score(PlyBattleAlphaBeta *search, int depth, PlyBattleResult *result) {
  Node root = {search->ticks, .depth = depth, .id = PLY_NO_NODE};
  PlyBattleLine rest;
  search->tree = result->tree;
  search->has_horizon = FALSE;
  open_tick(search->terrain, search->ticks, depth);
  result->score = try_move(search, &root, result->move, -UNBOUNDED, UNBOUNDED, &rest);
  result->is_final = !search->has_horizon;
  join(&result->line, 0, result->move, &rest);
}
