/* Each entry's data lists the styles of the rule that are its variants. */
#include "games/pong/bugs/bugs.h"

#include "games/pong/agents/dead-zone/dead-zone.h"
#include "games/pong/court.h"

#define N_SIZES 3

/* The point of the ball or the paddle that is compared, in halves of it below its centre. */
enum { TOP = -1, CENTRE, BOTTOM };

/* Sets of seats. */
enum { LEFT = 1 << 0, RIGHT = 1 << 1, BOTH = LEFT | RIGHT };

typedef struct {
  int ball_point, paddle_point;
  gboolean ignores_direction;
  guint from_near_side; /* the seats that measure the ball's progress from their own side */
  guint sleeps_beyond;  /* those that wait when it is past the boundary, and not before */
} Style;

static int boundary_of(const PlyCourt *court, const PlyParams *params) {
  PlyParamValue zone = params->values[PLY_DEAD_ZONE_FRACTION];
  return (int)((gint64)court->state.width * zone.number / zone.denominator);
}

/* Pushing against the top or the bottom is as good as staying. */
static PlyMoveSet with_same_effect(const PlyCourt *court, int seat, PlyMoveSet moves) {
  PlyMoveSet idle =
      PLY_MOVE_BIT(PLY_STAY) | (court->paddles[seat] == 0 ? PLY_MOVE_BIT(PLY_UP) : 0) |
      (court->paddles[seat] == ply_court_max_paddle(court) ? PLY_MOVE_BIT(PLY_DOWN) : 0);
  return moves & idle ? moves | idle : moves;
}

/* Points that are level are a tie. */
static PlyMoveSet chase(const PlyBugQuestion *question, const Style *style) {
  const PlyCourt *court = ply_court(question->state);
  int tolerance = question->params->values[PLY_DEAD_ZONE_TOLERANCE].number;
  double gap = ply_court_ball_centre(court) + style->ball_point * ply_court_ball_size(court) / 2.0 -
               ply_court_paddle_centre(court, question->seat) -
               style->paddle_point * ply_court_paddle_height(court) / 2.0;
  if (tolerance > 0 && fabs(gap) <= tolerance)
    return PLY_MOVE_BIT(PLY_STAY);
  return gap == 0 ? court->state.game->moves : PLY_MOVE_BIT(gap > 0 ? PLY_DOWN : PLY_UP);
}

static void answer_in_style(const PlyBugQuestion *question, int variant, PlyBugAnswer *answer) {
  const Style *style = &((const Style *)question->data)[variant];
  const PlyCourt *court = ply_court(question->state);
  int seat = question->seat;
  gboolean from_near_side = (style->from_near_side & 1U << seat) != 0;
  gboolean sleeps_beyond = (style->sleeps_beyond & 1U << seat) != 0;
  int progress =
      (seat == 1) != from_near_side ? court->ball.x : ply_court_max_ball_x(court) - court->ball.x;
  int past = progress - boundary_of(court, question->params);
  gboolean is_awake = (past >= 0) != sleeps_beyond;
  /* Those who turn the zone round put its edge on either side of the ball. */
  gboolean may_be_either =
      (from_near_side || sleeps_beyond) && ABS(past) <= ply_court_ball_size(court) + 1;
  gboolean is_coming = ply_court_receiver(court) == seat || style->ignores_direction;

  PlyMoveSet moves = 0;
  if (is_coming && (is_awake || may_be_either))
    moves |= chase(question, style);
  if (!is_coming || !is_awake || may_be_either)
    moves |= PLY_MOVE_BIT(PLY_STAY);
  answer->moves = with_same_effect(court, seat, moves);
}

static int near(int value, int spread, int most, PlyRng *rng) {
  int drawn = value - spread + ply_rng_below(rng, 2 * spread + 1);
  return CLAMP(drawn, 0, most);
}

/* The standard court. The larger `size` is, the finer the point: the ball comes nearer to the
 * paddle's centre, and then to the zone's boundary too. */
static PlyState *draw_trap(const PlyGame *game, const PlyParams *params, int size, PlyRng *rng,
                           int *seat) {
  PlySetup setup = ply_setup_defaults(game);
  PlyCourt *court = ply_court_new(&setup, NULL);
  int left = ply_court_contact_x(court, 0), right = ply_court_contact_x(court, 1);
  int tolerance = MIN(params->values[PLY_DEAD_ZONE_TOLERANCE].number, court->state.height);
  *seat = ply_rng_below(rng, 2);
  court->paddles[*seat] = ply_rng_below(rng, ply_court_max_paddle(court) + 1);

  int level =
      court->paddles[*seat] + (ply_court_paddle_height(court) - ply_court_ball_size(court)) / 2;
  int edge = level + (ply_rng_below(rng, 2) ? tolerance : -tolerance);
  int spread = size == 0 ? ply_court_paddle_height(court) : ply_court_ball_size(court) / 2 + 1;
  court->ball.y = near(edge, spread, ply_court_max_ball_y(court), rng);

  int progress = size == N_SIZES - 1 && ply_rng_below(rng, 2)
                     ? near(boundary_of(court, params), 2, right, rng)
                     : left + ply_rng_below(rng, right - left + 1);
  progress = MAX(progress, left);
  court->ball.x = *seat == 1 ? progress : ply_court_max_ball_x(court) - progress;
  court->ball.dx = (ply_rng_below(rng, 4) > 0) == (*seat == 1) ? 1 : -1;
  court->ball.dy = ply_rng_below(rng, 3) - 1;
  return &court->state;
}

#define STYLES(...) ((const Style[]){__VA_ARGS__})
#define VARIANTS(...)                                                                              \
  .answer = answer_in_style, .data = STYLES(__VA_ARGS__),                                          \
  .n_variants = G_N_ELEMENTS(STYLES(__VA_ARGS__))

static const PlyBug bugs[] = {
    {"edge-for-centre",
     N_("It compares an edge of the ball or of the paddle where the centre is meant: positions are "
        "those of the top, so add half the height to each."),
     VARIANTS({TOP, TOP}, {CENTRE, TOP}, {TOP, CENTRE}, {BOTTOM, BOTTOM}, {CENTRE, BOTTOM},
              {BOTTOM, CENTRE}, {TOP, BOTTOM}, {BOTTOM, TOP})},
    {"zone-mirrored",
     N_("Its dead zone is the wrong way round: it should wait while the ball is far from its own "
        "side, so check the test of the ball’s x, for each of the two players."),
     VARIANTS({.from_near_side = BOTH}, {.from_near_side = LEFT}, {.from_near_side = RIGHT},
              {.sleeps_beyond = BOTH}, {.sleeps_beyond = LEFT}, {.sleeps_beyond = RIGHT},
              {.from_near_side = BOTH, .sleeps_beyond = BOTH},
              {.from_near_side = LEFT, .sleeps_beyond = LEFT},
              {.from_near_side = RIGHT, .sleeps_beyond = RIGHT})},
    {"ignores-direction",
     N_("It chases the ball even when the ball is moving away: look for a missing test of the sign "
        "of its velocity across the court."),
     VARIANTS({.ignores_direction = TRUE})},
    {0},
};

static const PlyBugList dead_zone = {
    .agent = "dead-zone",
    .right = {VARIANTS({CENTRE, CENTRE})},
    .bugs = bugs,
    .position = draw_trap,
    .n_sizes = N_SIZES,
};

const PlyBugList *const ply_pong_bug_lists[] = {&dead_zone, NULL};
