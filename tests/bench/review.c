/* How good the review of a Tron game is, and what it costs. docs/performance.md gives the method.
 *
 * bench-review [--verbose] planted|subtle|cost [GAMES [FIRST-SEED]] */
#include "lab/blame/review.h"
#include "games/tron/judge/judge.h"

#include "base/parallel.h"
#include "support/support.h"

#include <math.h>

/* The estimates were fitted and tuned on seeds below this one. */
#define UNSEEN_SEED 100000
#define STRONG_PLAYER "expert budget=8000"
/* By the player's own search, it was about even or better, and a planted move scores so much less
 * than its best. */
#define ABOUT_EVEN (-10)
#define BLUNDER_MARGIN 30
#define SUBTLE_MARGIN 10
#define PLANTS_TRIED 4
#define SEEDS_PER_GAME 100
#define SAMPLE_EVERY 8
#define N_BANDS 10

static const int sides[] = {15, 25};

typedef struct {
  guint32 tick;
  int seat;
  PlyMove move;
  double margin;
} Plant;

typedef struct {
  double expected, won;
} Sample;

/* The games of one size. */
typedef struct {
  int side;
  guint first_seed;
  gboolean is_subtle;
  GMutex mutex; /* for the rest */
  guint n_controls;
  GArray *samples;
  guint n_first, n_verdicts;
} Trial;

static const PlyState *end_of(const PlyTimeline *timeline) {
  return ply_timeline_end(timeline)->state;
}

static gboolean is_contested(const PlyState *state) {
  PlyEffort effort = {0};
  g_autoptr(PlyJudgeBoard) board = ply_judge_board_new(ply_grid_of(state), 0, &effort);
  return ply_judge_board_voronoi(board).is_shared;
}

static void note_plants(const PlyState *state, int seat, const PlyDecision *decision,
                        GArray *plants) {
  double best = ply_decision_option(decision, decision->turn.move)->score;
  for (int i = 0; i < decision->n_options; i++) {
    const PlyOption *option = &decision->options[i];
    Plant plant = {state->tick, seat, option->move, best - option->score};
    if (!option->fatal && best >= ABOUT_EVEN && plant.margin >= SUBTLE_MARGIN)
      g_array_append_val(plants, plant);
  }
}

/* `plants` gets the moves that could be planted, and may be NULL. */
static void play_on(PlyTimeline *timeline, GArray *plants) {
  while (!ply_state_is_over(end_of(timeline))) {
    PlyTick tick = {0};
    for (int seat = 0; seat < 2; seat++) {
      g_auto(PlyDecision) decision = ply_test_decide(ply_timeline_end(timeline), seat);
      tick.turns[seat] = decision.turn;
      if (plants != NULL && is_contested(end_of(timeline)))
        note_plants(end_of(timeline), seat, &decision, plants);
    }
    ply_timeline_append(timeline, &tick);
  }
}

static PlyTimeline *play(const char *player, int side, guint seed, GArray *plants) {
  g_autofree char *text =
      g_strdup_printf("game: tron\nsize: %dx%d\nseed: %u\nplayer 1: %s\nplayer 2: %s\n", side, side,
                      seed, player, player);
  g_autoptr(PlyMatch) start = ply_test_match(text);
  PlyTimeline *timeline = ply_timeline_new(start);
  play_on(timeline, plants);
  return timeline;
}

static void print_game(const PlyTimeline *timeline, Plant plant) {
  g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, 0);
  g_auto(PlyJudgement) game = {0};
  for (PlyTurn turn; !ply_state_is_over(match->state); ply_timeline_replay(timeline, match))
    for (int seat = 0; seat < 2 && ply_timeline_get_turn(timeline, match, seat, &turn); seat++)
      ply_line_add(&game.line, seat, turn.move);
  g_autofree char *first = ply_line_format(&game.line, 0), *second = ply_line_format(&game.line, 1);
  g_print("game %d %lu %d %u %g %s %s\n", match->state->width, (unsigned long)match->chance.seed,
          plant.seat, plant.tick, plant.margin, first, second);
}

/* Calibration */

static void sample_game(Trial *trial, const PlyTimeline *timeline) {
  PlyOutcome outcome = end_of(timeline)->players[0].outcome;
  double won = outcome == PLY_DRAWN ? 0.5 : outcome == PLY_WON;
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  for (guint32 tick = 0; tick < ply_timeline_last(timeline); tick += SAMPLE_EVERY) {
    g_autoptr(PlyMatch) match = ply_timeline_seek(timeline, tick);
    if (!is_contested(match->state))
      break;
    g_auto(PlyEstimates) estimates =
        ply_state_estimate(match->state, &(PlyEffort){0, PLY_TICK_NODES(PLY_BLAME_BUDGET)});
    double expected = ply_estimate_best(&estimates.seats[0], 0);
    const Sample both[] = {{expected, won}, {1 - expected, 1 - won}};
    g_array_append_vals(samples, both, 2);
  }
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trial->mutex);
  g_array_append_vals(trial->samples, samples->data, samples->len);
  trial->n_controls++;
}

/* By how much the log-odds should be multiplied to fit the results best, by Newton's method. */
static double fit_slope(const GArray *samples) {
  double slope = 0.5;
  for (int step = 0; step < 50; step++) {
    double gradient = 0, curvature = 0;
    for (guint i = 0; i < samples->len; i++) {
      Sample sample = g_array_index(samples, Sample, i);
      double odds = CLAMP(log(sample.expected / (1 - sample.expected)), -7, 7);
      double fitted = 1 / (1 + exp(-slope * odds));
      gradient += (sample.won - fitted) * odds;
      curvature += fitted * (1 - fitted) * odds * odds;
    }
    slope += gradient / curvature;
  }
  return slope;
}

/* The bands are centred on 0%, 10% and so on. */
static void print_calibration(const Trial *trial) {
  Sample sums[N_BANDS + 1] = {0};
  guint counts[N_BANDS + 1] = {0};
  for (guint i = 0; i < trial->samples->len; i++) {
    Sample sample = g_array_index(trial->samples, Sample, i);
    long band = lround(sample.expected * N_BANDS);
    sums[band].expected += sample.expected;
    sums[band].won += sample.won;
    counts[band]++;
  }
  g_print("%dx%d, %u games with no blunder planted; the best fit is %.2f times the log-odds:\n",
          trial->side, trial->side, trial->n_controls, fit_slope(trial->samples));
  for (int band = N_BANDS / 2; band <= N_BANDS; band++)
    g_print("  %5u positions given %5.1f%% won %5.1f%%\n", counts[band],
            100 * sums[band].expected / counts[band], 100 * sums[band].won / counts[band]);
}

/* Planted blunders */

/* NULL unless the player then loses. */
static PlyTimeline *play_planted(const PlyTimeline *control, Plant plant) {
  g_autoptr(PlyTimeline) timeline = ply_timeline_fork(control, plant.tick);
  g_auto(PlyTick) tick = {0};
  tick.turns[plant.seat].move = plant.move;
  g_assert_true(ply_timeline_decide(timeline, 1U << plant.seat, NULL, &tick, NULL));
  ply_timeline_append(timeline, &tick);
  play_on(timeline, NULL);
  return end_of(timeline)->players[plant.seat].outcome == PLY_LOST ? g_steal_pointer(&timeline)
                                                                   : NULL;
}

static void review_planted(Trial *trial, const PlyTimeline *timeline, Plant plant) {
  g_autoptr(PlyBlame) blame =
      ply_blame(timeline, plant.seat, &(PlyBlameOptions){PLY_BLAME_BUDGET}, NULL);
  g_autoptr(GPtrArray) blunders = ply_forecast_list_blunders(blame->forecast, plant.seat);
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&trial->mutex);
  trial->n_first += blunders->len > 0 && ply_blunder_tick(blunders->pdata[0]) == plant.tick;
  trial->n_verdicts += blame->blunder != NULL && blame->match->state->tick == plant.tick;
}

/* Only a player that did not lose without the blunder can be said to lose by it. */
static gboolean try_seed(Trial *trial, guint seed) {
  g_autoptr(GArray) plants = g_array_new(FALSE, FALSE, sizeof(Plant));
  g_autoptr(PlyTimeline) control = play(STRONG_PLAYER, trial->side, seed, plants);
  PlyRng rng = {seed};
  sample_game(trial, control);
  if (g_test_verbose())
    print_game(control, (Plant){0, PLY_NO_SEAT});
  for (guint i = plants->len; i-- > 0;) {
    Plant plant = g_array_index(plants, Plant, i);
    if (end_of(control)->players[plant.seat].outcome == PLY_LOST ||
        (plant.margin < BLUNDER_MARGIN) != trial->is_subtle)
      g_array_remove_index(plants, i);
  }
  for (int tries = 0; tries < PLANTS_TRIED && plants->len > 0; tries++) {
    guint index = ply_rng_below(&rng, (int)plants->len);
    Plant plant = g_array_index(plants, Plant, index);
    g_autoptr(PlyTimeline) planted = play_planted(control, plant);
    g_array_remove_index(plants, index);
    if (planted == NULL)
      continue;
    if (g_test_verbose())
      print_game(planted, plant);
    review_planted(trial, planted, plant);
    return TRUE;
  }
  return FALSE;
}

static gboolean find_game(guint game, GCancellable *cancellable, gpointer data, GError **error) {
  Trial *trial = data;
  for (guint seed = trial->first_seed + game * SEEDS_PER_GAME; !try_seed(trial, seed); seed++)
    continue;
  return TRUE;
}

static void measure_planted(int side, guint n_games, guint first_seed, gboolean is_subtle) {
  g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
  Trial trial = {side, first_seed, is_subtle, .samples = samples};
  ply_parallel_for(n_games, 0, find_game, &trial, NULL, NULL);
  print_calibration(&trial);
  g_print("  Of %u planted moves, %u are ranked first, and %u are the verdict.\n", n_games,
          trial.n_first, trial.n_verdicts);
}

/* Cost */

static double read_cpu(void) {
  return ply_bench_read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

/* As `blame --review` does, for the loser if there is one. */
static void review_whole(const PlyTimeline *timeline) {
  int seat = end_of(timeline)->players[1].outcome == PLY_LOST;
  g_autoptr(PlyBlame) blame = ply_blame(timeline, seat, &(PlyBlameOptions){PLY_BLAME_BUDGET}, NULL);
  ply_review_free(ply_review(
      timeline, seat, &(PlyBlameOptions){PLY_BLAME_BUDGET, .forecast = blame->forecast}, NULL));
}

static void measure_cost(int side, guint n_games, guint first_seed) {
  double playing = 0, reviewing = 0, worst = 0;
  for (guint seed = first_seed; seed < first_seed + n_games; seed++) {
    double began = read_cpu();
    g_autoptr(PlyTimeline) timeline = play("expert", side, seed, NULL);
    double played = read_cpu() - began;
    review_whole(timeline);
    double reviewed = read_cpu() - began - played;
    playing += played;
    reviewing += reviewed;
    worst = MAX(worst, reviewed / played);
    if (g_test_verbose())
      g_print("seed %u, %u ticks: %.2f s and %.2f s\n", seed, ply_timeline_last(timeline), played,
              reviewed);
  }
  g_print("%dx%d, %u games: a review takes %.2f s, which is %.2f times the playing; at worst %.1f "
          "times\n",
          side, side, n_games, reviewing / n_games, reviewing / playing, worst);
}

int main(int argc, char **argv) {
  ply_test_init(&argc, &argv);
  const char *part = argc > 1 ? argv[1] : "cost";
  guint usual = g_str_equal(part, "planted") ? 200 : 40;
  guint n_games = argc > 2 ? MAX(g_ascii_strtoull(argv[2], NULL, 10), 2) : usual;
  guint first_seed = argc > 3 ? g_ascii_strtoull(argv[3], NULL, 10) : UNSEEN_SEED;
  for (guint i = 0; i < G_N_ELEMENTS(sides); i++) {
    if (g_str_equal(part, "cost"))
      measure_cost(sides[i], n_games / 2, first_seed);
    else
      measure_planted(sides[i], n_games / 2, first_seed, g_str_equal(part, "subtle"));
  }
  return 0;
}
