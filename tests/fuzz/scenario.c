/* Scenarios and the games' foreign formats. What is refused is given a line; what is read can be
 * drawn, played on, written and read again. */
#include "fuzz/fuzz.h"

#include "bots/bot.h"
#include "document/format/scenario-io.h"
#include "games/registry.h"

/* Larger boards and longer games find nothing more, and slow the search. */
#define MAX_STATE_BYTES 20000
#define MAX_TICKS 2000
#define TICKS_PLAYED 4

int LLVMFuzzerInitialize(int *argc, char ***argv) {
  g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
  ply_games_register();
  ply_bots_register();
  return 0;
}

static void assert_reopens(const PlyScenario *scenario) {
  g_autoptr(GError) error = NULL;
  g_autofree char *text = ply_scenario_write(scenario, NULL, &error);
  g_assert_no_error(error);
  g_autoptr(PlyScenario) reopened = ply_scenario_read(text, strlen(text), "written", &error);
  if (error)
    g_error("%s\n%s", error->message, text);
  g_autofree char *again = ply_scenario_write(reopened, NULL, NULL);
  g_assert_cmpstr(again, ==, text);
}

static void play_on(PlyTimeline *timeline, PlyRng *rng) {
  const PlyMatch *end = ply_timeline_end(timeline);
  for (int i = 0; i < TICKS_PLAYED && !ply_state_is_over(end->state) &&
                  ply_timeline_last(timeline) < PLY_MAX_TICKS;
       i++) {
    PlyTick tick = {0};
    for (int seat = 0; seat < end->state->n_players; seat++) {
      ply_scene_free(ply_state_describe(end->state, seat));
      PlyMove moves[PLY_N_MOVES];
      if (ply_state_is_playing(end->state, seat))
        tick.turns[seat].move =
            moves[ply_rng_below(rng, end->state->game->options(end->state, seat, moves))];
    }
    ply_timeline_append(timeline, &tick);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  g_autoptr(GError) error = NULL;
  g_autoptr(GPtrArray) readings = ply_scenario_read_all(data, size, "input", &error);
  if (!readings) {
    if (!g_str_has_prefix(error->message, "input:") || !g_utf8_validate(error->message, -1, NULL))
      g_error("A refusal with no line, or that is not text: %s", error->message);
    return 0;
  }
  PlyScenario *scenario = readings->pdata[readings->len - 1];
  PlyTimeline *timeline = ply_scenario_main_line(scenario);
  if (ply_timeline_end(timeline)->state->size > MAX_STATE_BYTES ||
      ply_scenario_count_ticks(scenario) > MAX_TICKS)
    return 0;
  assert_reopens(scenario);
  play_on(timeline, &(PlyRng){size});
  assert_reopens(scenario);
  g_autoptr(PlyScenario) position = ply_scenario_new(ply_timeline_end(timeline));
  assert_reopens(position);
  return 0;
}
