#include "session/suite/live-check.h"

#include "base/text.h"
#include "lab/suite/run.h"

#include <math.h>

/* Of a longer game, only the end is drawn. */
#define MAX_PATH_TICKS 60

static const PlyLayer layer = {"expectations", N_("Expected"),
                               N_("The moves that the test expects, and what was played instead."),
                               PLY_ROLE_SAFE};

gboolean ply_session_is_at_judged_position(PlySession *session) {
  const PlyScenario *scenario = ply_session_get_scenario(session);
  guint32 tick = ply_session_get_tick(session);
  guint branch = scenario->branch;
  while (branch > 0 && ply_scenario_branch(scenario, branch)->fork >= tick)
    branch = ply_scenario_branch(scenario, branch)->parent;
  return branch == 0 && tick == ply_timeline_last(ply_scenario_main_line(scenario));
}

PlyLiveCheck *ply_live_check_new(const PlyScenario *scenario) {
  PlyLiveCheck *self = g_rc_box_new0(PlyLiveCheck);
  self->match = ply_match_copy(ply_scenario_end(scenario));
  self->expectations = g_array_copy(scenario->expectations);
  self->path = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  return self;
}

static void trace_path(PlyLiveCheck *self) {
  const PlyVerdict *verdict = self->failed_play;
  g_autoptr(PlyMatch) at =
      ply_timeline_seek(self->report->play, MAX(verdict->tick, MAX_PATH_TICKS) - MAX_PATH_TICKS);
  do {
    PlyPoint place = at->state->game->locate(at->state, verdict->expectation.seat, PLY_NO_MOVE);
    g_array_append_val(self->path, place);
  } while (at->state->tick < verdict->tick && ply_timeline_replay(self->report->play, at));
}

void ply_live_check_run(gpointer data, GCancellable *cancellable) {
  PlyLiveCheck *self = data;
  if (ply_require_programs(self->match, self->expectations, &self->error))
    self->report = ply_run_expectations(self->match, self->expectations, cancellable, &self->error);
  for (guint i = 0; self->report && !self->failed_play && i < self->report->verdicts->len; i++) {
    const PlyVerdict *verdict = &g_array_index(self->report->verdicts, PlyVerdict, i);
    if (!verdict->passed && !ply_expectation_is_about_decision(&verdict->expectation))
      self->failed_play = verdict;
  }
  if (self->failed_play != NULL)
    trace_path(self);
}

static void clear(gpointer data) {
  PlyLiveCheck *self = data;
  ply_match_free(self->match);
  g_array_unref(self->expectations);
  ply_check_result_free(self->report);
  g_clear_error(&self->error);
  g_array_unref(self->path);
}

void ply_live_check_unref(gpointer data) {
  g_rc_box_release_full(data, clear);
}

static gboolean same_expectation(const PlyExpectation *a, const PlyExpectation *b) {
  return a->kind == b->kind && a->goal == b->goal && a->seat == b->seat && a->moves == b->moves &&
         a->score == b->score && a->ticks == b->ticks && a->nodes == b->nodes &&
         a->cost == b->cost && a->algorithm == b->algorithm;
}

gboolean ply_live_check_is_about(const PlyLiveCheck *self, const PlyScenario *scenario) {
  const PlyMatch *end = ply_scenario_end(scenario);
  if (end->state->tick != self->match->state->tick ||
      memcmp(end->players, self->match->players, sizeof end->players) != 0 ||
      scenario->expectations->len != self->expectations->len)
    return FALSE;
  for (guint i = 0; i < self->expectations->len; i++)
    if (!same_expectation(&g_array_index(self->expectations, PlyExpectation, i),
                          &g_array_index(scenario->expectations, PlyExpectation, i)))
      return FALSE;
  return TRUE;
}

char *ply_live_check_find_doubt(const PlyLiveCheck *self, PlySession *session) {
  const PlyExplanation *shown = ply_session_get_explanation(session);
  const PlyExplanation *judged =
      shown != NULL && self->report != NULL ? self->report->explanations[shown->seat] : NULL;
  if (judged == NULL || !ply_session_is_settled(session) || !ply_session_is_at_end(session) ||
      !ply_session_is_at_judged_position(session) ||
      shown->match->players[shown->seat] != self->match->players[shown->seat] ||
      !shown->match->players[shown->seat]->agent->is_external ||
      judged->decision.turn.move == shown->decision.turn.move)
    return NULL;
  return g_strdup_printf(_("Asked twice, the bot went %s on screen and %s in the test, so this "
                           "result may be luck."),
                         ply_move_phrase(shown->decision.turn.move),
                         ply_move_phrase(judged->decision.turn.move));
}

/* `word` may be NULL. */
static void mark_move(const PlyLiveCheck *self, int seat, PlyMove move, PlyRole role,
                      const char *word, PlyScene *scene) {
  const PlyState *state = self->match->state;
  PlyPoint place = state->game->locate(state, seat, move);
  g_autofree char *text = g_strconcat(ply_move_arrow(move), " ", word, NULL);
  if (scene->is_grid && place.x > 0 && place.y > 0 && place.x < scene->width &&
      place.y < scene->height)
    ply_scene_add(scene, &layer,
                  &(PlyShape){PLY_SHAPE_CELL, role, .style = PLY_STYLE_OUTLINE | PLY_STYLE_STRONG,
                              floorf(place.x), floorf(place.y)});
  if (word != NULL)
    ply_scene_add(scene, &layer,
                  &(PlyShape){PLY_SHAPE_BADGE, role, move, .style = PLY_STYLE_OUTLINE, place.x,
                              place.y, .text = text});
}

static void describe_decision(const PlyLiveCheck *self, const PlyVerdict *verdict,
                              PlyScene *scene) {
  const PlyExpectation *expected = &verdict->expectation;
  const PlyExplanation *explanation = self->report->explanations[expected->seat];
  g_autofree char *score = ply_text_score(expected->score);
  g_autofree char *expected_score = g_strdup_printf(_("Expected %s"), score);
  const char *words[] = {[PLY_EXPECT_MOVE] = _("Expected"),
                         [PLY_EXPECT_AVOID] = _("To avoid"),
                         [PLY_EXPECT_SCORE] = expected_score};
  PlyRole role = expected->kind == PLY_EXPECT_AVOID ? PLY_ROLE_DANGER : PLY_ROLE_SAFE;
  if (explanation == NULL)
    return;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (ply_moves_have(expected->moves, move))
      mark_move(self, expected->seat, move, role, verdict->passed ? NULL : words[expected->kind],
                scene);
  if (expected->kind == PLY_EXPECT_MOVE && !verdict->passed)
    mark_move(self, expected->seat, explanation->decision.turn.move, PLY_ROLE_DANGER, _("Played"),
              scene);
}

static void describe_play(const PlyLiveCheck *self, PlyScene *scene) {
  PlyPoint end = g_array_index(self->path, PlyPoint, self->path->len - 1);
  g_autofree char *text = g_strdup_printf(_("Fails at tick %u"), self->failed_play->tick);
  if (self->path->len > 1)
    ply_scene_add(scene, &layer,
                  &(PlyShape){PLY_SHAPE_PATH, PLY_ROLE_DANGER, .n_points = self->path->len,
                              .points = &g_array_index(self->path, PlyPoint, 0)});
  ply_scene_add(scene, &layer, &(PlyShape){PLY_SHAPE_CROSS, PLY_ROLE_DANGER, .x = end.x, end.y});
  ply_scene_add(scene, &layer,
                &(PlyShape){PLY_SHAPE_BADGE, PLY_ROLE_DANGER, PLY_UP, .style = PLY_STYLE_AIMED,
                            end.x, end.y, .text = text});
}

void ply_live_check_describe(const PlyLiveCheck *self, PlyScene *scene) {
  ply_scene_declare(scene, &layer);
  if (self == NULL || self->report == NULL)
    return;
  /* One verdict, since more would bury the board: the first failure, else the first move. */
  const PlyVerdict *shown = NULL;
  for (guint i = 0; i < self->report->verdicts->len && (shown == NULL || shown->passed); i++) {
    const PlyVerdict *verdict = &g_array_index(self->report->verdicts, PlyVerdict, i);
    if (!verdict->passed || (shown == NULL && verdict->expectation.kind == PLY_EXPECT_MOVE))
      shown = verdict;
  }
  if (shown != NULL && shown == self->failed_play)
    describe_play(self, scene);
  else if (shown != NULL)
    describe_decision(self, shown, scene);
}
