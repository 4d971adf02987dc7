#include "games/pong/pong.h"

#include "games/pong/bugs/bugs.h"
#include "games/pong/scene.h"

static const PlyParamSpec rules[] = {
    [PLY_PONG_POINTS] = {"points", N_("Points to win"),
                         N_("The first player to score this many wins"), PLY_PARAM_INT, "5", 1,
                         100000},
    [PLY_PONG_BALL_SIZE] = {"ball-size", N_("Ball size"), N_("The side of the ball, in pixels"),
                            PLY_PARAM_INT, "4", 1, 256},
    [PLY_PONG_PADDLE_HEIGHT] = {"paddle-height", N_("Paddle height"),
                                N_("The height of each paddle, in pixels"), PLY_PARAM_INT, "24", 1,
                                PLY_COURT_MAX_SIDE},
    [PLY_PONG_PADDLE_SPEED] = {"paddle-speed", N_("Paddle speed"),
                               N_("Pixels that a paddle moves in a tick"), PLY_PARAM_INT, "1", 1,
                               PLY_COURT_MAX_SPEED},
    [PLY_PONG_BALL_SPEED] = {"ball-speed", N_("Ball speed"),
                             N_("Pixels that a served ball moves across the court in a tick"),
                             PLY_PARAM_INT, "1", 1, PLY_COURT_MAX_SPEED},
    [PLY_PONG_SPIN] = {"spin", N_("Spin"),
                       N_("The vertical speed that the ends of a paddle give to the ball"),
                       PLY_PARAM_INT, "1", 0, PLY_COURT_MAX_SPEED},
    {NULL},
};

static const PlyChoice causes[] = {
    [PLY_PONG_SCORED_LAST - 1] = {"last-point", N_("scored the last point")},
    [PLY_PONG_MISSED_LAST - 1] = {"last-miss", N_("missed the last ball")},
    [PLY_PONG_ENDLESS_RALLY - 1] = {"endless-rally", N_("played an endless rally")},
    {NULL},
};

static double watch_gap(const PlyState *state, int seat) {
  return ply_court_ball_centre(ply_court(state)) - ply_court_paddle_centre(ply_court(state), seat);
}

static double watch_ball_x(const PlyState *state, int seat) {
  return ply_court(state)->ball.x;
}

static double watch_ball_y(const PlyState *state, int seat) {
  return ply_court(state)->ball.y;
}

static double watch_ball_dx(const PlyState *state, int seat) {
  return ply_court(state)->ball.dx;
}

static double watch_ball_dy(const PlyState *state, int seat) {
  return ply_court(state)->ball.dy;
}

static double watch_paddle(const PlyState *state, int seat) {
  return ply_court(state)->paddles[seat];
}

static double watch_rally(const PlyState *state, int seat) {
  return ply_court(state)->rally;
}

static double watch_too_far(const PlyState *state, int seat) {
  const PlyCourt *court = ply_court(state);
  PlyImpact impact;

  return ply_court_receiver(court) == seat &&
         (!ply_court_impact(court, &impact) || ply_court_is_too_far(court, impact));
}

static const PlyWatch watches[] = {
    {N_("gap"), N_("How far the ball’s centre is below the paddle’s"), watch_gap},
    {N_("ball_x"), N_("The ball’s left edge"), watch_ball_x},
    {N_("ball_y"), N_("The ball’s top edge"), watch_ball_y},
    {N_("ball_dx"), N_("The ball’s speed to the right"), watch_ball_dx},
    {N_("ball_dy"), N_("The ball’s speed downwards"), watch_ball_dy},
    {N_("paddle"), N_("The paddle’s top edge"), watch_paddle},
    {N_("rally"), N_("Returns since the serve"), watch_rally},
    {N_("too_far"), N_("1 when the paddle can no longer reach the ball, otherwise 0"),
     watch_too_far},
    {NULL},
};

static PlyState *start(const PlySetup *setup, PlyRng *rng, GError **error) {
  PlyCourt *court = ply_court_new(setup, error);

  if (court)
    ply_court_serve_first(court, rng);
  return (PlyState *)court;
}

static int options(const PlyState *state, int seat, PlyMove moves[PLY_N_MOVES]) {
  moves[0] = PLY_UP;
  moves[1] = PLY_DOWN;
  moves[2] = PLY_STAY;
  return 3;
}

/* A miss costs a point, and comes long after the move that caused it. */
static gboolean is_fatal(const PlyState *state, int seat, PlyMove move) {
  return FALSE;
}

static PlyMoveSet move_set(const PlyState *state, int seat, gboolean only_safe) {
  return state->game->moves;
}

const PlyGame ply_pong_game = {
    .name = "pong",
    .label = N_("Pong"),
    .is_real_time = TRUE,
    .moves = PLY_MOVE_BIT(PLY_UP) | PLY_MOVE_BIT(PLY_DOWN) | PLY_MOVE_BIT(PLY_STAY),
    .default_width = 160,
    .default_height = 192,
    .min_side = PLY_COURT_MIN_SIDE,
    .max_side = PLY_COURT_MAX_SIDE,
    .default_players = 2,
    .min_players = 2,
    .max_players = 2,
    .default_agents = {"sparring", "dead-zone"},
    .rules = rules,
    .causes = causes,
    .watches = watches,
    .keys = ply_pong_keys,
    .score_label = N_("Points"),
    .events = ply_pong_events,
    .goals = ply_pong_goals,
    .hit = PLY_EVENT_RETURN,
    .miss = PLY_EVENT_MISS,
    .editor = &ply_pong_editor,
    .judge = &ply_pong_judge,
    .bug_lists = ply_pong_bug_lists,
    .wire = &ply_pong_wire,
    .draws_key = "serves",
    .draws_label = N_("Next serves"),
    .check_draw = ply_court_check_serve,
    .start = start,
    .read = ply_pong_read,
    .write = ply_pong_write,
    .options = options,
    .is_fatal = is_fatal,
    .move_set = move_set,
    .advance = ply_court_advance,
    .describe = ply_pong_describe,
    .locate = ply_pong_locate,
};
