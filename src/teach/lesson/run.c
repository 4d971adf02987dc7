/* Runs cues over a staging. */
#include "teach/lesson/cue.h"

#include "base/text.h"

/* A change in the middle of a recording makes a branch, as it does in the window. */
static gboolean fork_unless_at_end(PlyStaging *staging, GError **error) {
  PlyScenario *scenario = staging->scenario;
  if ((guint32)scenario->tick == ply_timeline_last(ply_staging_timeline(staging)))
    return TRUE;
  if (!ply_scenario_fork(scenario, scenario->branch, scenario->tick, _("What if"), error))
    return FALSE;
  scenario->branch = scenario->branches->len - 1;
  return TRUE;
}

static gboolean go_to_tick(PlyStaging *staging, const PlyCue *cue, GCancellable *cancellable,
                           GError **error) {
  PlyTimeline *timeline = ply_staging_timeline(staging);
  guint32 goal = cue->number == PLY_TICK_END
                     ? G_MAXUINT32
                     : (guint32)cue->number + (cue->is_relative ? staging->scenario->tick : 0);
  for (int played = 0;
       ply_timeline_last(timeline) < goal && !ply_state_is_over(ply_timeline_end(timeline)->state);
       played++) {
    if (played == PLY_CUE_MAX_TICKS)
      return ply_fail(error, _("one line may play %d ticks at most"), PLY_CUE_MAX_TICKS);
    if (g_cancellable_set_error_if_cancelled(cancellable, error) ||
        !ply_timeline_play(timeline, cancellable, error))
      return FALSE;
  }
  if (cue->number == PLY_TICK_END || cue->is_relative)
    goal = MIN(goal, ply_timeline_last(timeline));
  if (goal < ply_timeline_first(timeline) || goal > ply_timeline_last(timeline))
    return ply_fail(error, _("this game runs from tick %u to tick %u; name one of those"),
                    ply_timeline_first(timeline), ply_timeline_last(timeline));
  staging->scenario->tick = (int)goal;
  return TRUE;
}

static gboolean force_moves(PlyStaging *staging, int seat, const GByteArray *moves,
                            GCancellable *cancellable, GError **error) {
  for (guint i = 0; i < moves->len; i++) {
    const PlyMatch *end = ply_timeline_end(ply_staging_timeline(staging));
    g_auto(PlyTick) tick = {0};
    if (!ply_state_is_playing(end->state, seat) || end->state->tick == PLY_MAX_TICKS)
      return ply_fail(error, _("player %d is out by tick %u; give it fewer moves"), seat + 1,
                      end->state->tick);
    tick.turns[seat] = (PlyTurn){moves->data[i], .memory = end->memory[seat]};
    if (!ply_match_decide_all(end, 1U << seat, cancellable, &tick, error))
      return FALSE;
    ply_timeline_append(ply_staging_timeline(staging), &tick);
    staging->scenario->tick++;
  }
  return TRUE;
}

static gboolean move(PlyStaging *staging, const PlyCue *cue, GCancellable *cancellable,
                     GError **error) {
  int seat = cue->seat != PLY_NO_SEAT ? cue->seat : staging->scenario->seat;
  staging->step = PLY_STEP_END;
  staging->node = PLY_NO_NODE;
  if (cue->kind == PLY_CUE_SEAT) {
    staging->scenario->seat = cue->number - 1;
    return TRUE;
  }
  if (cue->kind == PLY_CUE_TICK)
    return go_to_tick(staging, cue, cancellable, error);
  if (!fork_unless_at_end(staging, error))
    return FALSE;
  if (cue->kind == PLY_CUE_PLAY)
    return force_moves(staging, seat, cue->moves, cancellable, error);
  ply_timeline_set_player(ply_staging_timeline(staging), seat, cue->player);
  return TRUE;
}

static gboolean find_step(PlyStaging *staging, const PlyCue *cue, const PlyExplanation *explanation,
                          GCancellable *cancellable, GError **error) {
  g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(guint));
  g_autoptr(GError) failure = NULL;
  guint count = ply_trace_count_steps(explanation->trace);
  staging->step = (guint)cue->number - 1;
  if (cue->condition == NULL)
    return staging->step < count ||
           ply_fail(error, _("the last step of this decision is number %u"), count);
  if (ply_condition_test(cue->condition, explanation->match, explanation->seat, NULL, steps,
                         cancellable, &failure)) {
    staging->step = g_array_index(steps, guint, 0);
    return TRUE;
  }
  if (failure == NULL)
    return ply_fail(error, _("this holds at no step of the decision"));
  return ply_fail_with(error, g_steal_pointer(&failure));
}

static gboolean find_node(PlyStaging *staging, const GByteArray *moves, const PlyTree *tree,
                          GError **error) {
  staging->shows_whole_tree = moves == NULL;
  if (moves == NULL)
    return tree != NULL || ply_fail(error, _("this decision has no search tree"));
  staging->node = tree != NULL ? ply_tree_follow(tree, moves->data, moves->len) : PLY_NO_NODE;
  return staging->node != PLY_NO_NODE ||
         ply_fail(error, _("no node of the search tree is reached by these moves"));
}

static void keep_given(PlyStaging *staging, const PlyScene *scene, const char *const *wanted) {
  g_clear_pointer(&staging->given, ply_scene_free);
  staging->given = ply_scene_new(scene->width, scene->height, scene->is_grid);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyLayer *layer = ply_scene_layer_of(scene, ply_scene_shape(scene, i));
    if (layer != NULL && g_strv_contains(wanted, layer->id))
      ply_scene_add(staging->given, NULL, ply_scene_shape(scene, i));
  }
}

static gboolean pick_layers(PlyStaging *staging, const PlyCue *cue,
                            const PlyExplanation *explanation, GError **error) {
  const char *const *wanted = (const char *const *)cue->words;
  g_autoptr(PlyMatch) match = ply_staging_match(staging);
  g_autoptr(PlyMoment) moment =
      explanation != NULL ? ply_moment_new(explanation->trace, staging->step) : NULL;
  g_autoptr(PlyScene) scene = explanation != NULL
                                  ? ply_explanation_describe(explanation, moment)
                                  : ply_state_describe(match->state, staging->scenario->seat);
  const char *ids[PLY_MAX_LAYERS + 2] = {"none"};
  for (guint i = 0; i < scene->layers->len; i++) {
    const char *id = ids[i + 1] = g_array_index(scene->layers, PlyLayer, i).id;
    if (cue->kind == PLY_CUE_LAYERS)
      g_hash_table_insert(staging->layers, g_strdup(id),
                          GINT_TO_POINTER(g_strv_contains(wanted, id)));
  }
  if (cue->kind == PLY_CUE_GIVEN)
    keep_given(staging, scene, wanted);
  for (; *wanted != NULL; wanted++)
    if (!g_strv_contains(ids, *wanted))
      return ply_fail_unknown(error, _("there is no layer “%s” here"), *wanted, ids);
  return TRUE;
}

static gboolean set_display(PlyStaging *staging, const PlyCue *cue, GCancellable *cancellable,
                            GError **error) {
  if (cue->kind == PLY_CUE_BOARD) /* the step knows that it is a slide */
    return TRUE;
  if (cue->kind == PLY_CUE_PANELS) {
    staging->panels = cue->number;
    return TRUE;
  }
  if (cue->kind == PLY_CUE_BESIDE) {
    g_clear_pointer(&staging->beside, ply_player_unref);
    staging->beside = ply_player_ref(cue->player);
    return TRUE;
  }
  g_autoptr(GError) failure = NULL;
  g_autoptr(PlyExplanation) explanation = ply_staging_explain(staging, cancellable, &failure);
  /* An agent that refuses its board is worth showing, and still has a board. */
  if (cue->words != NULL && (failure == NULL || failure->domain == PLY_ERROR))
    return pick_layers(staging, cue, explanation, error);
  if (failure != NULL)
    return ply_fail_with(error, g_steal_pointer(&failure));
  if (explanation == NULL)
    return ply_fail(error, _("the player is out here, and decides nothing; name an earlier tick"));
  if (cue->kind == PLY_CUE_STEP)
    return find_step(staging, cue, explanation, cancellable, error);
  return find_node(staging, cue->moves, ply_trace_get_tree(explanation->trace), error);
}

static void clear_miss(gpointer data) {
  PlyFailedClaim *miss = data;
  g_free(miss->claim);
  g_free(miss->actual);
  g_free(miss->hint);
}

GArray *ply_misses_new(void) {
  return ply_array_new(sizeof(PlyFailedClaim), clear_miss);
}

static gboolean run_cue(const PlyCue *cue, PlyStaging *staging, GArray *misses,
                        GCancellable *cancellable, GError **error) {
  /* A task runs on the user's board, which may have lost a player. */
  int n_players = ply_timeline_end(ply_staging_timeline(staging))->state->n_players;
  if (cue->seat >= n_players || (cue->kind == PLY_CUE_SEAT && cue->number > n_players))
    return ply_fail(error, _("players are numbered from 1 to %d"), n_players);
  if (cue->kind < PLY_CUE_STEP)
    return move(staging, cue, cancellable, error);
  if (cue->kind < PLY_CUE_EXPECT)
    return set_display(staging, cue, cancellable, error);
  char *actual = NULL;
  if (!ply_cue_test(cue, staging, &actual, cancellable, error))
    return FALSE;
  if (actual != NULL)
    g_array_append_vals(
        misses, &(PlyFailedClaim){cue->line, g_strdup(cue->text), actual, g_strdup(cue->hint)}, 1);
  return TRUE;
}

gboolean ply_cues_run(const GArray *cues, const char *source, PlyStaging *staging, GArray *misses,
                      GCancellable *cancellable, GError **error) {
  for (guint i = 0; i < cues->len; i++) {
    const PlyCue *cue = &g_array_index(cues, PlyCue, i);
    if (!run_cue(cue, staging, misses, cancellable, error))
      return ply_field_locate(&(PlyField){source, cue->line}, error);
  }
  return TRUE;
}
