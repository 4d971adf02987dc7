/* Each entry's data lists the styles that are its variants. A style's depth is what it adds to the
 * one that is meant. */
#include "games/snake/bugs/bugs.h"

#include "games/snake/bugs/plain-lookahead.h"
#include "games/snake/bugs/traps.h"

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

static PlyState *draw_trap(const PlyGame *game, const PlyParams *params, int size, PlyRng *rng,
                           int *seat) {
  *seat = 0;
  return ply_snake_draw_trap(game, depth_of(params), size, rng);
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
    .n_sizes = PLY_SNAKE_N_TRAP_SIZES,
};

const PlyBugList *const ply_snake_bug_lists[] = {&lookahead, NULL};
