#include "boards.h"

#include <math.h>

static int random_cell(PlyRng *rng, const PlyGrid *grid) {
  int x = ply_rng_below(rng, grid->state.width);
  return ply_grid_index(grid, x, ply_rng_below(rng, grid->state.height));
}

PlyMatch *random_match(PlyRng *rng, int width, int height, int n_players, int percent_walls) {
  PlySetup setup = ply_setup_defaults(&ply_tron_game);
  setup.width = width;
  setup.height = height;
  setup.n_players = n_players;
  PlyGrid *grid = ply_grid_new(&setup);
  for (int seat = 0; seat < n_players;) {
    int cell = random_cell(rng, grid);
    if (ply_grid_is_free(grid, cell))
      ply_grid_place_head(grid, seat++, cell, PLY_NO_MOVE);
  }
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
    if (ply_grid_is_free(grid, cell) && ply_rng_below(rng, 100) < percent_walls)
      grid->cells[cell] = PLY_CELL_WALL;
  ply_tron_set_goal(grid, MAX(1, ply_tron_count_room(grid, 0)));
  return ply_match_new(&grid->state, 1);
}

int *plain_distances(const PlyGrid *grid, int seat, PlyMoveSet moves) {
  int *distances = g_new(int, ply_grid_n_cells(grid));
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
    distances[cell] = UNREACHED;
  GQueue waiting = G_QUEUE_INIT;
  distances[grid->bodies[seat].head] = 0;
  g_queue_push_tail(&waiting, GINT_TO_POINTER(grid->bodies[seat].head));
  for (; !g_queue_is_empty(&waiting); moves = PLY_DIRECTIONS) {
    int cell = GPOINTER_TO_INT(g_queue_pop_head(&waiting));
    for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
      int next = ply_grid_next(grid, cell, move);
      if (ply_moves_have(moves, move) && ply_grid_is_free(grid, next) &&
          distances[next] == UNREACHED) {
        distances[next] = distances[cell] + 1;
        g_queue_push_tail(&waiting, GINT_TO_POINTER(next));
      }
    }
  }
  distances[grid->bodies[seat].head] = UNREACHED;
  return distances;
}

PlyVoronoiCounts plain_counts(const PlyGrid *grid, int seat, PlyMoveSet moves) {
  g_autofree int *mine = plain_distances(grid, seat, moves);
  g_autofree int *theirs = plain_distances(grid, seat, 0);
  for (int other = 0; other < grid->state.n_players; other++) {
    if (other == seat || !ply_state_is_playing(&grid->state, other))
      continue;
    g_autofree int *distances = plain_distances(grid, other, PLY_DIRECTIONS);
    for (int cell = 0; cell < ply_grid_n_cells(grid); cell++)
      theirs[cell] = MIN(theirs[cell], distances[cell]);
  }
  PlyVoronoiCounts counts = {0};
  for (int cell = 0; cell < ply_grid_n_cells(grid); cell++) {
    counts.mine += mine[cell] < theirs[cell];
    counts.theirs += mine[cell] > theirs[cell];
    counts.tied += mine[cell] == theirs[cell] && mine[cell] != UNREACHED;
  }
  return counts;
}

static int plain_value(const PlyState *state, int seat, int depth) {
  int win = state->width * state->height + depth;
  PlyOutcome outcome = state->players[seat].outcome;
  if (outcome != PLY_RUNNING)
    return outcome == PLY_WON ? win : outcome == PLY_LOST ? -win : 0;
  if (depth == 0)
    return ply_voronoi_score(plain_counts(ply_grid_of(state), seat, PLY_DIRECTIONS));
  PlyMove moves[PLY_N_MOVES];
  int best = G_MININT;
  for (int i = state->game->options(state, seat, moves); i-- > 0;) {
    int value = plain_minimax(state, seat, moves[i], depth);
    best = MAX(best, value);
  }
  return best;
}

/* Reads `number` as one option for each other player. FALSE if there is no such answer. */
static gboolean nth_answer(const PlyState *state, int seat, int number, PlyMove moves[]) {
  for (int other = 0; other < state->n_players; other++) {
    if (other == seat || !ply_state_is_playing(state, other))
      continue;
    PlyMove options[PLY_N_MOVES];
    int n_options = state->game->options(state, other, options);
    moves[other] = options[number % n_options];
    number /= n_options;
  }
  return number == 0;
}

int plain_minimax(const PlyState *state, int seat, PlyMove move, int depth) {
  PlyMove moves[PLY_MAX_PLAYERS];
  ply_moves_clear(moves);
  moves[seat] = move;
  int worst = G_MAXINT;
  for (int number = 0; nth_answer(state, seat, number, moves); number++) {
    g_autoptr(PlyState) next = ply_state_copy(state);
    ply_state_advance(next, moves, NULL);
    int value = plain_value(next, seat, depth - 1);
    worst = MIN(worst, value);
  }
  return worst;
}

int plain_longest(PlyGrid *grid, int cell) {
  PlyCell before = grid->cells[cell];
  grid->cells[cell] = PLY_CELL_WALL;
  int longest = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = ply_grid_next(grid, cell, move);
    int length = ply_grid_is_free(grid, next) ? 1 + plain_longest(grid, next) : 0;
    longest = MAX(longest, length);
  }
  grid->cells[cell] = before;
  return longest;
}

void assert_same_decision(const PlyDecision *a, const PlyDecision *b) {
  ply_test_assert_same_decision(a, b);
  for (int i = 0; i < a->n_options; i++) {
    g_assert_false(isnan(a->options[i].score));
    g_assert_cmpint(a->options[i].role, ==, b->options[i].role);
  }
}

PlyExplanation *explain_checked(const PlyMatch *match, int seat) {
  g_auto(PlyDecision) untraced = ply_test_decide(match, seat);
  PlyExplanation *explanation = ply_test_explain(match, seat);
  assert_same_decision(&untraced, &explanation->decision);
  g_assert_nonnull(ply_trace_get_reason(explanation->trace));
  return explanation;
}

int count_shapes(const PlyExplanation *explanation, const char *layer, int role) {
  g_autoptr(PlyScene) scene = ply_explanation_describe(explanation, NULL);
  int count = 0;
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    const PlyLayer *found = ply_scene_layer_of(scene, shape);
    count += found != NULL && g_str_equal(found->id, layer) && (role < 0 || shape->role == role);
  }
  return count;
}

PlyExplanation *explain_as(PlyMatch *match, int seat, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *player = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  ply_test_seat(match, seat, player);
  return explain_checked(match, seat);
}

/* The child that the same move leads to in another tree. */
static guint32 find_child(const PlyTree *tree, guint32 parent, PlyMove move) {
  guint32 node = parent + 1;
  while (ply_tree_node(tree, node)->parent != parent || ply_tree_node(tree, node)->move != move)
    node++;
  return node;
}

void check_bounds(const PlyTree *pruned, const PlyTree *full) {
  g_autofree guint32 *twins = g_new0(guint32, ply_tree_size(pruned));
  for (guint32 i = 1; i < ply_tree_size(pruned); i++) {
    const PlyNode *node = ply_tree_node(pruned, i);
    twins[i] = find_child(full, twins[node->parent], node->move);
    float truth = ply_tree_node(full, twins[i])->score;
    if (node->flags & PLY_NODE_PRUNED || (node->parent == 0 && node->flags & PLY_NODE_FATAL))
      g_assert_true(isnan(node->score));
    else if (node->flags & PLY_NODE_UPPER)
      g_assert_cmpfloat(truth, <=, node->score);
    else if (node->flags & PLY_NODE_LOWER)
      g_assert_cmpfloat(truth, >=, node->score);
    else
      g_assert_cmpfloat(truth, ==, node->score);
  }
}
