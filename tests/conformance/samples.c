#include "suite.h"

#include "document/format/scenario-io.h"

#include <math.h>

#define MAX_TICKS 60
#define BUDGET_NODES 500
/* A number that is in the thousands by default counts repetitions, and a few show as much. */
#define MAX_REPETITIONS 12

int between(PlyRng *rng, int min, int max) {
  return min + ply_rng_below(rng, max - min + 1);
}

static void set_param(PlyParams *params, int index, const char *value) {
  g_autoptr(GError) error = NULL;

  ply_params_set(params, params->specs[index].name, value, &error);
  g_assert_no_error(error);
}

/* A value in range, and seldom above the default, since larger numbers mean longer searches. */
static char *sample_value(const PlyParams *params, int index, PlyRng *rng) {
  const PlyParamSpec *spec = &params->specs[index];
  int min = (int)spec->min, max = (int)spec->max;
  int largest = MIN(max, MAX(params->values[index].number, min + 2));
  int n_choices = 0;

  if (spec->kind == PLY_PARAM_AUTO_INT && ply_rng_below(rng, 2))
    return g_strdup("auto");
  if (spec->kind == PLY_PARAM_INT || spec->kind == PLY_PARAM_AUTO_INT)
    return g_strdup_printf("%d", between(rng, min, largest));
  if (spec->kind == PLY_PARAM_FRACTION)
    return g_strdup_printf("%d/7", between(rng, 0, 7));
  if (spec->kind == PLY_PARAM_REAL)
    return g_strdup_printf("%de-1", between(rng, 10 * min, 10 * max));
  if (spec->kind != PLY_PARAM_CHOICE)
    return NULL;
  while (spec->choices[n_choices].name)
    n_choices++;
  return g_strdup(spec->choices[ply_rng_below(rng, n_choices)].name);
}

static void vary(PlyParams *params, PlyRng *rng) {
  for (int i = 0; i < ply_params_count(params); i++) {
    g_autofree char *value = sample_value(params, i, rng);
    if (value)
      set_param(params, i, value);
  }
}

static void limit_budgets(PlyParams *params, gboolean timed) {
  for (int i = 0; i < ply_params_count(params); i++) {
    const PlyParamSpec *spec = &params->specs[i];
    g_autofree char *nodes = g_strdup_printf("%d", MAX(BUDGET_NODES, (int)spec->min));

    if (spec->kind == PLY_PARAM_BUDGET)
      set_param(params, i, timed ? "1ms" : nodes);
    if (spec->kind == PLY_PARAM_INT && ply_params_defaults(params->specs).values[i].number >= 1000)
      params->values[i].number = MIN(params->values[i].number, MAX_REPETITIONS);
  }
}

PlySetup sample_setup(const PlyGame *game, int sample) {
  /* Even sides, which every agent can play; then odd and unequal ones. */
  static const int extra[N_SAMPLES][2] = {{2, 2}, {2, 0}, {3, 1}, {0, 0}, {1, 2}, {4, 2}};
  PlySetup setup = ply_setup_defaults(game);
  PlyRng rng = ply_rng_stream(sample, 0, 0);
  int side = MAX(game->min_side, 4);

  setup.width = side + extra[sample][0];
  setup.height = side + extra[sample][1];
  if (sample > 0)
    vary(&setup.rules, &rng);
  if (sample > 2)
    setup.n_players = between(&rng, game->min_players, game->max_players);
  return setup;
}

PlyMatch *sample_match(const Subject *subject, int sample, gboolean timed) {
  g_autoptr(GError) error = NULL;
  PlySetup setup = sample_setup(subject->game, sample);
  PlyState *state = ply_state_start(&setup, sample, &error);
  PlyRng rng = ply_rng_stream(sample, 0, 1);

  g_assert_no_error(error);
  PlyMatch *match = ply_match_new(state, sample);

  for (int seat = 0; seat < setup.n_players; seat++) {
    PlyParams params = ply_params_defaults(subject->agent->params);

    if (sample > 0)
      vary(&params, &rng);
    limit_budgets(&params, timed);
    g_autoptr(PlyPlayer) player = ply_player_new(subject->agent, &params);
    ply_match_set_player(match, seat, player);
  }
  return match;
}

static gboolean is_refusal(const GError *error) {
  if (!g_error_matches(error, PLY_ERROR, PLY_ERROR_AGENT))
    g_assert_no_error(error);
  if (error)
    g_assert_cmpstr(error->message, !=, "");
  return error != NULL;
}

PlyTimeline *play_out(const PlyMatch *start) {
  PlyTimeline *timeline = ply_timeline_new(start);

  while (!ply_state_is_over(ply_timeline_end(timeline)->state) &&
         ply_timeline_last(timeline) < MAX_TICKS) {
    g_autoptr(GError) error = NULL;

    ply_timeline_play(timeline, NULL, &error);
    if (is_refusal(error))
      break;
  }
  return timeline;
}

gboolean try_decide(const PlyMatch *match, int seat, const PlyTurn *recorded, PlyTrace *trace,
                    PlyDecision *decision) {
  g_autoptr(GError) error = NULL;
  gboolean decided = ply_match_decide(match, seat, recorded, trace, NULL, decision, &error);

  g_assert_cmpint(!decided, ==, is_refusal(error));
  if (decided)
    g_assert_true(ply_moves_have(match->state->game->moves, decision->turn.move));
  return decided;
}

PlyScenario *reopen_scenario(const PlyScenario *scenario) {
  g_autoptr(GError) error = NULL;
  g_autofree char *text = ply_scenario_write(scenario, NULL, &error);

  g_assert_no_error(error);
  PlyScenario *reopened = ply_scenario_read(text, strlen(text), "saved", &error);
  if (error)
    g_error("%s, in:\n%s", error->message, text);

  g_autofree char *again = ply_scenario_write(reopened, NULL, &error);
  g_assert_cmpstr(again, ==, text);
  return reopened;
}

PlyMatch *save_and_reopen(const PlyMatch *match) {
  g_autoptr(PlyScenario) scenario = ply_scenario_new(match);
  g_autoptr(PlyScenario) reopened = reopen_scenario(scenario);

  return ply_match_copy(ply_timeline_end(ply_scenario_main_line(reopened)));
}

/* The watched values would show what `write` had left out. */
static char *describe_position(const PlyMatch *match) {
  const PlyState *state = match->state;
  GString *text = g_string_new(NULL);
  g_autofree char *rules = ply_params_format(&state->rules, TRUE);

  ply_state_write(state, text);
  g_string_append_printf(text, "tick %u, rules %s\n", state->tick, rules);
  for (int seat = 0; seat < state->n_players; seat++) {
    const PlyStatus *status = &state->players[seat];

    g_string_append_printf(text, "outcome %d, cause %d, score %d", status->outcome, status->cause,
                           status->score);
    if (ply_state_is_playing(state, seat)) {
      for (int slot = 0; slot < PLY_MEMORY_SLOTS; slot++)
        g_string_append_printf(text, ", memory %d", match->memory[seat].slots[slot]);
      for (const PlyWatch *watch = state->game->watches; watch->name; watch++)
        g_string_append_printf(text, ", %s %g", watch->name, watch->get(state, seat));
    }
    g_string_append_c(text, '\n');
  }
  return g_string_free(text, FALSE);
}

void assert_same_position(const PlyMatch *a, const PlyMatch *b) {
  g_autofree char *first = describe_position(a);
  g_autofree char *second = describe_position(b);

  g_assert_cmpstr(first, ==, second);
}

void assert_drawable(const PlyScene *scene) {
  g_assert_cmpuint(scene->shapes->len, >, 0);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);

    g_assert_cmpint(shape->kind, <, PLY_N_SHAPE_KINDS);
    g_assert_cmpint(shape->role, <, PLY_N_ROLES);
    g_assert_true(isfinite(shape->x + shape->y + shape->width + shape->height + shape->strength));
    g_assert_true(!shape->text || g_utf8_validate(shape->text, -1, NULL));
    for (guint point = 0; point < shape->n_points; point++)
      g_assert_true(isfinite(shape->points[point].x + shape->points[point].y));
  }
}
