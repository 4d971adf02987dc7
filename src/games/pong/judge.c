/* Pong's judge. Once the ball is on its way nothing can turn it, so all is arithmetic. */
#include "games/pong/pong.h"

#include "games/pong/scene.h"
#include "model/judge.h"

#include <math.h>

static const PlyChoice waits = {"waits", N_("Waits too long")};
static const PlyChoice chases = {"chases", N_("Chases the ball, not its landing")};
static const PlyChoice strays = {"strays", N_("Goes the wrong way")};
static const PlyChoice misplaced = {"misplaced", N_("Stands too far to one side")};
static const PlyChoice dead_zone = {"dead-zone", N_("Waits in the dead zone")};

/* How far a paddle at `y` is from touching the ball: negative if it must go up. */
static int gap_to(const PlyCourt *court, int y, PlyImpact impact) {
  int lowest = impact.y + ply_court_ball_size(court) - 1;
  int highest = impact.y - ply_court_paddle_height(court) + 1;
  return CLAMP(y, highest, lowest) - y;
}

/* Adds a quickest way from `start` to the ball to `line`, if there is one in `ticks`. A fast paddle
 * may step over the ball, and then needs a wall to change its stride: hence a search. */
static gboolean find_way(const PlyCase *question, int start, PlyImpact impact, int ticks,
                         GByteArray *line) {
  const PlyCourt *court = ply_court(question->state);
  int bottom = ply_court_max_paddle(court), count = 1;
  g_autofree int *queue = g_new(int, bottom + 1);
  g_autofree int *from = g_new(int, bottom + 1);
  g_autofree int *steps = g_new0(int, bottom + 1);
  steps[queue[0] = start] = 1;
  for (int front = 0; front < count && steps[queue[front]] <= ticks + 1; front++) {
    int y = queue[front];
    question->effort->spent++;
    if (gap_to(court, y, impact) == 0) {
      for (; y != start; y = from[y])
        g_byte_array_prepend(line, &(guint8){y < from[y] ? PLY_UP : PLY_DOWN}, 1);
      return TRUE;
    }
    for (int way = -1; way <= 1; way += 2) {
      int next = CLAMP(y + way * ply_court_paddle_speed(court), 0, bottom);
      if (steps[next] == 0) {
        steps[queue[count++] = next] = steps[y] + 1;
        from[next] = y;
      }
    }
  }
  return FALSE;
}

static gboolean foresee(const PlyState *now, const PlyState *hindsight, PlyImpact *impact) {
  const PlyState *flight = hindsight != NULL ? hindsight : now;
  if (!ply_court_impact(ply_court(flight), impact))
    return FALSE;
  impact->ticks += (int)(flight->tick - now->tick);
  return TRUE;
}

/* While the ball moves away, only hindsight tells anything: it depends on how it is returned. */
static gboolean is_idle(const PlyState *state, int seat) {
  return ply_court_receiver(ply_court(state)) != seat;
}

static void rule(const PlyCase *question, PlyJudgement *judgement) {
  const PlyCourt *court = ply_court(question->state);
  int seat = question->seat;
  PlyImpact impact;
  if (question->hindsight == NULL && is_idle(question->state, seat))
    return;
  gboolean is_coming = foresee(question->state, question->hindsight, &impact);
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    if (!ply_moves_have(question->moves, move))
      continue;
    g_autoptr(GByteArray) way = g_byte_array_new();
    gboolean saves =
        is_coming &&
        find_way(question, ply_court_paddle_after(court, seat, move, MIN(impact.ticks, 1)), impact,
                 MAX(impact.ticks - 1, 0), way);
    judgement->rulings[move] = ply_ruling_proven(saves ? PLY_SAVES : PLY_LOSES);
    if (saves && ply_line_length(&judgement->line, seat) == 0) {
      ply_line_add(&judgement->line, seat, move);
      g_byte_array_append(judgement->line.moves[seat], way->data, way->len);
    }
  }
}

/* The chance of making `mine` more points before the other side makes `theirs`, if each rally is a
 * toss: that of at least `mine` heads in as many tosses as could be needed. */
static double win_race(int mine, int theirs) {
  int tosses = mine + theirs - 1;
  double chance = 0, log_term = -tosses * G_LN2;
  for (int heads = tosses; heads >= mine; heads--) {
    chance += exp(log_term);
    log_term += log((double)heads / (tosses - heads + 1));
  }
  return MIN(chance, 1);
}

static void estimate(const PlyState *state, PlyEffort *effort, PlyEstimates *estimates) {
  int seat = ply_court_receiver(ply_court(state)), goal = ply_state_rule(state, PLY_PONG_POINTS);
  int mine = goal - state->players[seat].score, theirs = goal - state->players[!seat].score;
  PlyEstimate *receiver = &estimates->seats[seat];
  ply_estimate_by_proof(state, seat, effort, win_race(mine, theirs), win_race(mine, theirs - 1),
                        receiver);
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(state->game->moves, move))
      estimates->seats[!seat].points[move] = 1 - ply_estimate_best(receiver, state->game->moves);
}

static gboolean starts_afresh(const PlyState *state) {
  return (state->players[0].events | state->players[1].events) != 0;
}

/* Whether `player` returns the ball that is coming in `from`. */
static gboolean would_return(const PlyMatch *from, int seat, PlyPlayer *player) {
  g_autoptr(PlyMatch) match = ply_match_copy(from);
  ply_match_set_player(match, seat, player);
  do {
    g_auto(PlyTick) tick = {0};
    tick.turns[!seat].move = PLY_STAY;
    if (!ply_match_decide_all(match, 1U << !seat, NULL, &tick, NULL))
      return FALSE;
    ply_match_apply(match, &tick);
  } while (match->state->players[seat].events == 0 && !ply_state_is_over(match->state));
  return (match->state->players[seat].events & PLY_EVENT_RETURN) != 0;
}

static PlyMatch *find_start_of_flight(const PlyMistake *mistake) {
  PlyMatch *match = ply_match_copy(mistake->match);
  while (mistake->timeline != NULL && match->state->tick > ply_timeline_first(mistake->timeline) &&
         !starts_afresh(match->state)) {
    g_autoptr(PlyMatch) later = match;
    match = ply_timeline_seek(mistake->timeline, later->state->tick - 1);
  }
  return match;
}

/* The zone is the cause if the same rule without it returns the same ball. */
static void weigh_dead_zone(const PlyMistake *mistake, PlyDiagnosis *diagnosis) {
  const PlyPlayer *player = mistake->match->players[mistake->seat];
  PlyParams params = player->params;
  if (!g_str_equal(player->agent->name, "dead-zone") || !ply_params_set(&params, "zone", "0", NULL))
    return;
  g_autoptr(PlyPlayer) alert = ply_player_new(player->agent, &params);
  g_autoptr(PlyMatch) start = find_start_of_flight(mistake);
  if (would_return(start, mistake->seat, alert))
    diagnosis->cause = &dead_zone;
  diagnosis->remark = g_strdup(
      diagnosis->cause != NULL
          ? _("The dead zone was the cause: with zone=0, the same rule returns this ball.")
          : _("The dead zone was not the cause: with zone=0, the same rule misses this ball too."));
}

static const PlyChoice *kind_of(const PlyMistake *mistake) {
  const PlyCourt *court = ply_court(mistake->match->state);
  double below = ply_court_ball_centre(court) - ply_court_paddle_centre(court, mistake->seat);
  if (mistake->played == PLY_STAY)
    return &waits;
  return below * ply_move_dy(mistake->played) > 0 ? &chases : &strays;
}

static void diagnose(const PlyMistake *mistake, PlyDiagnosis *diagnosis) {
  const PlyCourt *court = ply_court(mistake->match->state);
  int seat = mistake->seat;
  PlyImpact impact;
  if (!foresee(&court->state, mistake->hindsight, &impact))
    return;
  int gap = gap_to(court, court->paddles[seat], impact);
  PlyShape needed = ply_pong_paddle_shape(court, seat, court->paddles[seat] + gap);
  needed.style = PLY_STYLE_GHOST;
  ply_scene_add(diagnosis->marks, NULL, &needed);
  if (mistake->saving == PLY_NO_MOVE) {
    diagnosis->reason = g_strdup_printf(
        ngettext(
            "This ball was out of reach as soon as it set off: %d px away, with %d tick to go.",
            "This ball was out of reach as soon as it set off: %d px away, with %d ticks to go.",
            impact.ticks),
        ABS(gap), impact.ticks);
    return;
  }
  diagnosis->kind = kind_of(mistake);
  diagnosis->reason = g_strdup_printf(
      ngettext("The ball lands in %d tick, %d px from the paddle. “%s” puts it out of reach; “%s” "
               "still gets there.",
               "The ball lands in %d ticks, %d px from the paddle. “%s” puts it out of reach; “%s” "
               "still gets there.",
               impact.ticks),
      impact.ticks, ABS(gap), ply_move_label(mistake->played), ply_move_label(mistake->saving));
  if (mistake->hindsight != NULL) {
    diagnosis->kind = &misplaced;
    diagnosis->remark =
        g_strdup_printf(_("This is hindsight: that ball only sets off at tick %u, and is out of "
                          "reach by then. No dead zone was the cause."),
                        mistake->hindsight->tick);
    return;
  }
  weigh_dead_zone(mistake, diagnosis);
  if (diagnosis->cause != NULL && diagnosis->kind == &waits)
    diagnosis->kind = &dead_zone;
}

/* Always from the player's own side; symmetry 1 is upside down. */
static void portray(const PlyState *state, int seat, int symmetry, GByteArray *portrait) {
  const PlyCourt *court = ply_court(state);
  PlyBall ball = court->ball;
  int bottom = ply_court_max_paddle(court);
  const int facts[] = {
      seat == 0 ? ball.x : ply_court_max_ball_x(court) - ball.x,
      seat == 0 ? ball.dx : -ball.dx,
      symmetry ? ply_court_max_ball_y(court) - ball.y : ball.y,
      symmetry ? -ball.dy : ball.dy,
      symmetry ? bottom - court->paddles[seat] : court->paddles[seat],
      symmetry ? bottom - court->paddles[!seat] : court->paddles[!seat],
  };
  g_byte_array_append(portrait, (const guint8 *)facts, sizeof facts);
}

/* The first cut clears what does not matter. The others shorten the flight by so many ticks, in
 * which the paddle heads for the ball. */
static const int leaps[] = {0, 32, 8, 1};

static int count_cuts(const PlyState *state) {
  return G_N_ELEMENTS(leaps);
}

static PlyState *cut(const PlyState *state, int seat, int index) {
  g_autoptr(PlyCourt) court = (PlyCourt *)ply_state_copy(state);
  int middle = ply_court_max_paddle(court) / 2;
  PlyImpact impact;
  if (!ply_court_impact(court, &impact) || impact.ticks <= leaps[index] ||
      (index == 0 && court->rally == 0 && court->paddles[!seat] == middle))
    return NULL;
  for (int tick = 0; tick < leaps[index]; tick++) {
    PlyMove moves[PLY_MAX_PLAYERS] = {PLY_STAY, PLY_STAY};
    moves[seat] = gap_to(court, court->paddles[seat], impact) < 0 ? PLY_UP : PLY_DOWN;
    ply_court_advance(&court->state, moves, NULL);
  }
  court->rally = 0;
  court->paddles[!seat] = middle;
  return (PlyState *)g_steal_pointer(&court);
}

const PlyJudge ply_pong_judge = {
    .standard = N_("A move saves if the paddle can still reach the ball that is coming."),
    .rule = rule,
    .diagnose = diagnose,
    .estimate = estimate,
    .is_idle = is_idle,
    .starts_afresh = starts_afresh,
    .n_symmetries = 2,
    .portray = portray,
    .count_cuts = count_cuts,
    .cut = cut,
};
