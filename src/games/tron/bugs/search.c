/* The mistakes of minimax and alpha-beta. */
#include "games/tron/bugs/duel.h"
#include "games/tron/bugs/habits.h"
#include "games/tron/bugs/positions.h"

static int depth_of(const PlyParams *params) {
  return params->values[ply_params_find(params, "depth")].number;
}

static PlyDuelStyle right_style(const PlyBugQuestion *question) {
  return (PlyDuelStyle){.plies = 2 * depth_of(question->params)};
}

/* Leaving out fatal moves changes no score of a sound search. */
static void search_plies(const PlyBugQuestion *question, int plies, PlyHalfTick half_tick,
                         PlyBugAnswer *answer) {
  ply_duel_answer(question, (PlyDuelStyle){plies, half_tick, .tries_only_safe = TRUE}, answer);
}

static void answer_rightly(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  search_plies(question, 2 * depth_of(question->params), 0, answer);
}

/* Whatever the evaluation, a forced win is taken, and a forced loss is avoided if play can go on.
 */
static void evaluate_otherwise(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  PlyDuelStyle style = right_style(question);
  PlyBugAnswer blind = *answer;
  style.is_blind = style.tries_only_safe = TRUE;
  ply_duel_answer(question, style, &blind);
  if (blind.moves == 0)
    return;
  PlyMove best = (PlyMove)g_bit_nth_lsf(ply_answer_top(&blind, PLY_DIRECTIONS), -1);
  answer->moves = blind.scores[best] > 0 ? blind.moves : PLY_DIRECTIONS;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (blind.scores[best] == 1 && blind.scores[move] == 0)
      answer->moves |= PLY_MOVE_BIT(move);
}

/* The depth is out by a tick, by one player's move, or by two ticks. */
static const struct {
  int plies;
  PlyHalfTick half_tick;
} slips[] = {{2}, {1, PLY_HALF_TICK_PLAYED}, {1, PLY_HALF_TICK_RACED}, {4}};

static void slip_depth(const PlyBugQuestion *question, int variant, int sign,
                       PlyBugAnswer *answer) {
  search_plies(question, 2 * depth_of(question->params) + sign * slips[variant].plies,
               slips[variant].half_tick, answer);
}

static void stop_short(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  slip_depth(question, variant, -1, answer);
}

/* Two plies for two ticks is the very same search as one that is a tick short. So is three for
 * three, in a bot that always finishes a tick. */
static gboolean has_twin(const PlyParams *params, int variant) {
  return (depth_of(params) == 2 || depth_of(params) == 3) && variant == 0;
}

static gboolean can_stop_short(const PlyParams *params, int variant) {
  /* On a smaller depth, two ticks short is counts-plies. */
  return depth_of(params) > (slips[variant].plies > 2 ? 5 : 1) && !has_twin(params, variant);
}

static void go_too_far(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  slip_depth(question, variant, 1, answer);
}

/* An odd depth ends in the middle of a tick, or is rounded down or up to a whole one. */
static int count_plies_as(int depth, int variant) {
  return variant < PLY_N_HALF_TICKS ? depth : (depth + variant - PLY_N_HALF_TICKS) / 2 * 2;
}

static void count_plies(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  search_plies(question, count_plies_as(depth_of(question->params), variant),
               variant % PLY_N_HALF_TICKS, answer);
}

/* A search that is only a tick short is left to depth-short. */
static gboolean can_count_plies(const PlyParams *params, int variant) {
  int depth = depth_of(params), plies = count_plies_as(depth, variant);
  return plies > 0 && (depth == 1 ? plies == 1 : plies < 2 * depth - 2);
}

static void maximise_for_them(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  PlyDuelStyle style = right_style(question);
  style.they_maximise = TRUE;
  style.keeps_bounds = TRUE;
  style.tries_only_safe = ply_variant_take(&variant, 2);
  style.cuts = variant;
  ply_duel_answer(question, style, answer);
}

static const PlyFlips leaf_flips[] = {
    PLY_FLIPS_EVALUATION,
    PLY_FLIPS_WIN,
    PLY_FLIPS_LOSS,
    PLY_FLIPS_WIN | PLY_FLIPS_LOSS,
    PLY_FLIPS_EVALUATION | PLY_FLIPS_WIN | PLY_FLIPS_LOSS,
};

static void flip_leaves(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  PlyDuelStyle style = right_style(question);
  style.tries_only_safe = ply_variant_take(&variant, 2);
  style.tries_fatal_options = ply_variant_take(&variant, 2);
  style.flips = leaf_flips[variant];
  ply_duel_answer(question, style, answer);
}

#define FLIPS_EVERY_MOVE (PLY_FLIPS_OPTION | PLY_FLIPS_MY_MOVE | PLY_FLIPS_REPLY)

/* The bounds no longer suit values that have been negated, so how the bot cuts now matters. */
static const PlyFlips inner_flips[] = {
    PLY_FLIPS_OPTION,
    PLY_FLIPS_MY_MOVE,
    PLY_FLIPS_OPTION | PLY_FLIPS_MY_MOVE,
    PLY_FLIPS_REPLY,
    PLY_FLIPS_MY_TURN,
    PLY_FLIPS_MY_MOVE | PLY_FLIPS_REPLY,
    FLIPS_EVERY_MOVE,

    PLY_FLIPS_OPTION | PLY_FLIPS_MY_MOVE | PLY_FLIPS_MY_TURN,
    0, /* max and min are exchanged */
};

static PlyFlips flips_of(int variant) {
  return inner_flips[variant / (3 * PLY_N_CUTS)];
}

static void flip_inside(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  PlyDuelStyle style = right_style(question);
  style.flips = flips_of(variant);
  style.they_maximise = style.i_minimise = style.flips == 0;
  int tried = ply_variant_take(&variant, 3);
  style.tries_only_safe = tried == 1;
  style.tries_fatal_options = tried == 2;
  style.cuts = ply_variant_take(&variant, PLY_N_CUTS);
  ply_duel_answer(question, style, answer);
}

/* One tick has no later move of mine, and so no place for most of these. With no cuts, to negate
 * every move's value is to let the opponent maximise. */
static gboolean can_flip_inside(const PlyParams *params, int variant) {
  PlyFlips flips = flips_of(variant);
  if (flips == FLIPS_EVERY_MOVE)
    return depth_of(params) > 1 && variant / 3 % PLY_N_CUTS != PLY_CUTS_NONE;
  return depth_of(params) > 1 || flips == PLY_FLIPS_OPTION;
}

/* Of my cell, and of theirs. A return or a break that comes before the undo leaks only at a cut. */
static const PlyLeaks leaks[][2] = {
    {PLY_LEAKS_ALWAYS, PLY_LEAKS_ALWAYS},
    {PLY_LEAKS_ALWAYS, 0},
    {0, PLY_LEAKS_ALWAYS},
    {PLY_LEAKS_CUT_BELOW, PLY_LEAKS_CUT_BELOW},
    {PLY_LEAKS_CUT_REPLIES, PLY_LEAKS_CUT_REPLIES},
    {PLY_LEAKS_CUT_REPLIES, 0},
    {0, PLY_LEAKS_CUT_REPLIES},
    {PLY_LEAKS_CUT_MOVES, 0},
    {PLY_LEAKS_CUT_MOVES, PLY_LEAKS_CUT_REPLIES},
    {PLY_LEAKS_CUT_REPLIES, PLY_LEAKS_CUT_BELOW},
    {PLY_LEAKS_FIRST_TICK, PLY_LEAKS_FIRST_TICK},
    {PLY_LEAKS_FIRST_TICK, 0},
    {PLY_LEAKS_LATER_TICKS, PLY_LEAKS_LATER_TICKS},
    {PLY_LEAKS_LATER_TICKS, 0},
    {PLY_LEAKS_CRASH, PLY_LEAKS_CRASH},
    {PLY_LEAKS_ALWAYS | PLY_LEAKS_CRASH, PLY_LEAKS_ALWAYS | PLY_LEAKS_CRASH},
    {0, PLY_LEAKS_ALWAYS | PLY_LEAKS_CRASH},
};

typedef enum { TRIES_OPTIONS, TRIES_ALL_FOUR, TRIES_SAFE, TRIES_STILL_SAFE, N_TRIES } Tries;

enum {
  N_ORDERS = 2 * PLY_N_MOVE_ORDERS - 1, /* the options', or another below the root or everywhere */
  N_HABITS = N_TRIES * 2 * PLY_N_CUTS,
  N_USUAL_LEAKS = N_HABITS * 3 * 2, /* the first three, in the first two orders */
  N_ALL_LEAKS = N_HABITS * G_N_ELEMENTS(leaks) * N_ORDERS * 2,
};

static void leave_marks(const PlyBugQuestion *question, int variant, int n_leaks,
                        PlyBugAnswer *answer) {
  PlyDuelStyle style = right_style(question);
  Tries tries = ply_variant_take(&variant, N_TRIES);
  style.tries_reverse = tries == TRIES_ALL_FOUR;
  style.tries_only_safe = tries >= TRIES_SAFE;
  style.looks_again = tries == TRIES_STILL_SAFE;
  style.moves_first = ply_variant_take(&variant, 2);
  style.cuts = ply_variant_take(&variant, PLY_N_CUTS);
  const PlyLeaks *leak = leaks[ply_variant_take(&variant, n_leaks)];
  style.my_leaks = leak[0];
  style.their_leaks = leak[1];
  int order = ply_variant_take(&variant, N_ORDERS);
  style.order = (order + 1) / 2;
  style.root_order = order % 2 == 0 ? style.order : 0;
  style.copies_root = variant;
  ply_duel_answer(question, style, answer);
}

static void leave_usual_marks(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  leave_marks(question, variant, 3, answer);
}

static void leave_any_marks(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  leave_marks(question, variant, G_N_ELEMENTS(leaks), answer);
}

static void never_prune(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  PlyDuelStyle style = right_style(question);
  style.tries_only_safe = variant == 1;
  style.tries_fatal_options = variant == 2;
  *answer = *question->reference;
  ply_duel_count(question, style, answer);
}

/* Minimax may be meant not to, and with fresh bounds for each option it has no cut in one tick. */
static gboolean should_prune(const PlyParams *params, int variant) {
  int prune = ply_params_find(params, "prune");
  return prune < 0 || (params->values[prune].number && depth_of(params) > 1);
}

#define NOT_RESTORED                                                                               \
  "board-not-restored",                                                                            \
      N_("The moves that the bot tries stay on its board: after each one, free the cells of both " \
         "players again, or search on a copy.")

static const PlyBug bugs[] = {
    {"depth-short",
     N_("The bot does not look as far ahead as it should: look at where it counts the depth down, "
        "which should be once for each tick of both players’ moves, and at the test that stops "
        "it."),
     stop_short, G_N_ELEMENTS(slips), can_stop_short},
    {"depth-short",
     N_("The bot stops one tick too soon: either its depth is off by one, or it "
        "counts the depth down after each player’s move and not once for both."),
     stop_short, 1, has_twin, .twin = "counts-plies"},
    {"depth-long",
     N_("The bot looks further ahead than it should: look at the test that stops the search, and "
        "check that its first move counts towards the depth."),
     go_too_far, G_N_ELEMENTS(slips)},
    {"counts-plies",
     N_("The bot counts the depth down after each player’s move, so it looks half as far as it "
        "should: count it down once for each tick, when both have moved."),
     count_plies, PLY_N_HALF_TICKS + 2, can_count_plies},
    {"opponent-maximises",
     N_("The bot expects its opponent to help it: at the opponent’s moves, look for a max that "
        "should be a min."),
     maximise_for_them, 2 * PLY_N_CUTS},
    {"sign-flipped",
     N_("The bot scores the ends of its search with the wrong sign: check that its evaluation, "
        "its wins and its losses are all from its own point of view."),
     flip_leaves, 2 * 2 * G_N_ELEMENTS(leaf_flips)},
    {"sign-flipped",
     N_("A score changes sign on its way up the bot’s search: look for a minus too many or too "
        "few where it takes a move’s value, or for max and min exchanged."),
     flip_inside, 3 * PLY_N_CUTS *G_N_ELEMENTS(inner_flips), can_flip_inside},
    {NOT_RESTORED, leave_usual_marks, N_USUAL_LEAKS},
    {NOT_RESTORED, leave_any_marks, N_ALL_LEAKS, .is_last_resort = TRUE},
    {"never-prunes",
     N_("The bot plays the right moves, but searches the whole tree: check that it updates alpha "
        "and beta, passes them down, and stops when alpha ≥ beta."),
     never_prune, 3, should_prune, .shows_only_in_work = TRUE},
    {NULL},
};

enum { N_SIZES = 8, SMALLEST_SIDE = 3 };

/* The deeper the search, the smaller the largest board, so that a bot answers in good time. */
static PlyState *position(const PlyGame *game, const PlyParams *params, int size, PlyRng *rng,
                          int *seat) {
  int largest = CLAMP(12 - depth_of(params), 5, 10);
  int side = SMALLEST_SIDE + ((largest - SMALLEST_SIDE) * size + N_SIZES - 2) / (N_SIZES - 1);
  return ply_tron_draw_position(game, side, size > 0, rng, seat);
}

#define SEARCH_BUGS                                                                                \
  .right = {.answer = answer_rightly}, .bugs = bugs, .has_bounds = TRUE, .position = position,     \
  .n_sizes = N_SIZES,                                                                              \
  .own_evaluation = {NULL,                                                                         \
                     N_("The bot sees wins and losses as it should, but its evaluation of other "  \
                        "positions seems to differ from the Voronoi score."),                      \
                     evaluate_otherwise}

const PlyBugList ply_minimax_bugs = {.agent = "minimax", .assumed = "prune=off", SEARCH_BUGS};
const PlyBugList ply_alpha_beta_bugs = {.agent = "alpha-beta", SEARCH_BUGS};
