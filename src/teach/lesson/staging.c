#include "teach/lesson/staging.h"

PlyTimeline *ply_staging_timeline(const PlyStaging *staging) {
  return ply_scenario_branch(staging->scenario, staging->scenario->branch)->timeline;
}

PlyStaging *ply_staging_new(const PlyScenario *scenario) {
  PlyStaging *staging = g_new(PlyStaging, 1);
  *staging = (PlyStaging){ply_scenario_copy(scenario), PLY_STEP_END, PLY_NO_NODE,
                          .layers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
  staging->scenario->seat = ply_scenario_default_seat(scenario);
  if (scenario->tick < 0)
    staging->scenario->tick = (int)ply_timeline_last(ply_staging_timeline(staging));
  g_array_set_size(staging->scenario->expectations, 0);
  g_hash_table_remove_all(staging->scenario->comments);
  return staging;
}

static void copy_layer(gpointer id, gpointer is_shown, gpointer layers) {
  g_hash_table_insert(layers, g_strdup(id), is_shown);
}

PlyStaging *ply_staging_copy(const PlyStaging *staging) {
  PlyStaging *copy = ply_staging_new(staging->scenario);
  copy->step = staging->step;
  copy->node = staging->node;
  copy->shows_whole_tree = staging->shows_whole_tree;
  copy->panels = staging->panels;
  copy->beside = staging->beside != NULL ? ply_player_ref(staging->beside) : NULL;
  g_hash_table_foreach(staging->layers, copy_layer, copy->layers);
  return copy;
}

void ply_staging_free(PlyStaging *staging) {
  ply_scenario_free(staging->scenario);
  g_hash_table_unref(staging->layers);
  g_clear_pointer(&staging->given, ply_scene_free);
  g_clear_pointer(&staging->beside, ply_player_unref);
  g_free(staging);
}

PlyMatch *ply_staging_match(const PlyStaging *staging) {
  return ply_timeline_seek(ply_staging_timeline(staging), staging->scenario->tick);
}

PlyExplanation *ply_staging_explain(const PlyStaging *staging, GCancellable *cancellable,
                                    GError **error) {
  g_autoptr(PlyMatch) match = ply_staging_match(staging);
  if (!ply_state_is_playing(match->state, staging->scenario->seat))
    return NULL;
  return ply_explanation_new_at(ply_staging_timeline(staging), match->state->tick,
                                staging->scenario->seat, cancellable, error);
}
