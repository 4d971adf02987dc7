/* Each entry's data lists the styles that are its variants. A style's depth is what it adds to the
 * one that is meant. */
#include "games/snake/bugs/bugs.h"

#include "games/grid/scatter.h"
#include "games/snake/bugs/plain-lookahead.h"

#define FIRST_AUTO_DEPTH 8

static int param(const PlyParams *params, const char *name) {
  return params->values[ply_params_find(params, name)].number;
}

static int depth_of(const PlyParams *params) {
  int depth = param(params, "depth");
  return depth == PLY_PARAM_AUTO ? FIRST_AUTO_DEPTH : depth;
}

static void answer_in_style(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  PlyLookaheadStyle style = ((const PlyLookaheadStyle *)question->data)[variant];
  style.depth += depth_of(question->params);
  style.weighs_freedom = param(question->params, "freedom");
  if (param(question->params, "dead-ends"))
    style.dead_ends = PLY_DEAD_ENDS_KEPT;
  ply_lookahead_answer(ply_grid_of(question->state), &style, answer);
}

/* Variant N is N + 1 ticks short. */
static gboolean has_ticks_left(const PlyParams *params, int variant) {
  return depth_of(params) > variant + 1;
}

static gboolean drops_dead_ends(const PlyParams *params, int variant) {
  return !param(params, "dead-ends") && depth_of(params) > 1;
}

/* Traps. A mistake shows where the snake is short of room, so it covers much of a small board. */

static const struct { int width, height; } sizes[] = {{3, 3}, {4, 3}, {4, 4}, {5, 4}, {6, 5}};

/* It grows from the tail until it is long enough, or has walled itself in. */
static void coil(PlyGrid *grid, int length, PlyRng *rng) {
  ply_grid_place_head(grid, 0, ply_grid_draw_free_cell(grid, rng), PLY_NO_MOVE);
  for (int tries = 0; ply_snake_body(grid)->length < length && tries < 6 * length; tries++) {
    PlyMove way = (PlyMove)ply_rng_below(rng, 4);
    if (ply_grid_is_free(grid, ply_grid_target(grid, 0, way)))
      ply_grid_grow(grid, 0, way);
  }
}

static PlyState *draw_trap(const PlyGame *game, const PlyParams *params, int size, PlyRng *rng,
                           int *seat) {
  g_autoptr(PlyGrid) empty = ply_grid_new_sized(game, sizes[size].width, sizes[size].height);
  int area = ply_snake_area(empty);
  *seat = 0;
  for (;;) {
    g_autoptr(PlyGrid) grid = (PlyGrid *)ply_state_copy(&empty->state);
    coil(grid, 3 + ply_rng_below(rng, area - 4), rng);
    grid->apple = ply_grid_draw_free_cell(grid, rng);
    if (ply_snake_body(grid)->length >= 3 &&
        ply_moves_count(ply_state_safe_moves(&grid->state, 0)) > 1)
      return (PlyState *)g_steal_pointer(&grid);
  }
}

#define STYLES(...) ((const PlyLookaheadStyle[]){__VA_ARGS__})
#define VARIANTS(...)                                                                              \
  .answer = answer_in_style, .data = STYLES(__VA_ARGS__),                                          \
  .n_variants = G_N_ELEMENTS(STYLES(__VA_ARGS__))
#define WITH_SOLID_TAIL(model)                                                                     \
  {.body = (model), .blocks_tail = TRUE}, {                                                        \
    .body = (model), .blocks_tail = TRUE, .doubts_safe = TRUE                                      \
  }

static const PlyBug bugs[] = {
    {"tail-stays",
     N_("It takes the cells that the tail leaves to be still blocked: check that each step which "
        "eats nothing drops the tail, before the next collision is tested."),
     VARIANTS(WITH_SOLID_TAIL(PLY_BODY_STRETCHES), {.body = PLY_BODY_STRETCHES},
              WITH_SOLID_TAIL(PLY_BODY_MOVES), WITH_SOLID_TAIL(PLY_BODY_LINGERS),
              WITH_SOLID_TAIL(PLY_BODY_FROZEN), WITH_SOLID_TAIL(PLY_BODY_HEAD_ONLY))},
    {"never-grows",
     N_("Its snake does not grow when it eats, so it counts on room that will not be there: keep "
        "the tail on the step that reaches the apple."),
     VARIANTS({.never_grows = TRUE})},
    {"keeps-dead-ends",
     N_("It gives credit to paths that die early, so it eats apples that trap it: compare how long "
        "paths live first, and only then their scores."),
     VARIANTS({.dead_ends = PLY_DEAD_ENDS_KEPT}, {.dead_ends = PLY_DEAD_ENDS_KEPT_AT_ROOT},
              {.dead_ends = PLY_DEAD_ENDS_KEPT_BELOW_ROOT},
              {.dead_ends = PLY_DEAD_ENDS_KEPT, .eats_blindly = TRUE}),
     .applies = drops_dead_ends},
    {"depth-short",
     N_("It looks fewer ticks ahead than it should: check the bounds of the loop, or the test that "
        "ends the recursion, for an error of one."),
     VARIANTS({.depth = -1}, {.depth = -2}), .applies = has_ticks_left},
    {"depth-long",
     N_("It looks more ticks ahead than it should: check that the first move counts as a tick, and "
        "the test that ends the search."),
     VARIANTS({.depth = 1}, {.depth = 2})},
    {0},
};

static const PlyBugList lookahead = {
    .agent = "lookahead",
    .right = {VARIANTS({.body = PLY_BODY_MOVES})},
    .bugs = bugs,
    .position = draw_trap,
    .n_sizes = G_N_ELEMENTS(sizes),
};

const PlyBugList *const ply_snake_bug_lists[] = {&lookahead, NULL};
