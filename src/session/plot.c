#include "session/plot.h"

#include <math.h>

#define SLICE_MICROSECONDS 50000

PlyPlot *ply_plot_new(const PlyName *name, int seat) {
  PlyPlot *plot = g_new(PlyPlot, 1);
  *plot = (PlyPlot){g_strdup(name->name), name->needs, seat, 1,
                    g_array_new(FALSE, FALSE, sizeof(PlySample))};
  return plot;
}

PlyPlot *ply_plot_copy(const PlyPlot *plot) {
  PlyPlot *copy = g_memdup2(plot, sizeof *plot);
  copy->name = g_strdup(plot->name);
  copy->samples = g_array_copy(plot->samples);
  return copy;
}

void ply_plot_free(PlyPlot *plot) {
  g_array_unref(plot->samples);
  g_free(plot->name);
  g_free(plot);
}

static PlySample *last_sample(const PlyPlot *plot) {
  return &g_array_index(plot->samples, PlySample, plot->samples->len - 1);
}

gboolean ply_plot_is_whole(const PlyPlot *plot, const PlyTimeline *timeline) {
  return plot->samples->len > 0 && last_sample(plot)->tick >= ply_timeline_last(timeline);
}

static double measure(const PlyPlot *plot, const PlyTimeline *timeline, const PlyMatch *at,
                      GCancellable *cancellable) {
  PlyFacts facts = {at->state, plot->seat};
  PlyTurn recorded;
  if (plot->needs == PLY_NEEDS_STATE)
    return ply_facts_get(&facts, plot->name);
  if (!ply_timeline_get_turn(timeline, at, plot->seat, &recorded) ||
      (at->players[plot->seat]->agent->is_external && recorded.output == NULL))
    return NAN;
  g_autoptr(PlyTrace) trace = plot->needs == PLY_NEEDS_STEPS ? ply_trace_new(plot->seat) : NULL;
  g_auto(PlyDecision) decision = {0};
  if (!ply_match_decide(at, plot->seat, &recorded, trace, cancellable, &decision, NULL))
    return NAN;
  g_autoptr(PlyMoment) end = trace != NULL ? ply_moment_new(trace, PLY_STEP_END) : NULL;
  facts.decision = &decision;
  facts.moment = end;
  return ply_facts_get(&facts, plot->name);
}

/* Keeps the first sample and every other one after it. */
static void thin(PlyPlot *plot) {
  PlySample *samples = (PlySample *)plot->samples->data;
  guint kept = 1;
  for (guint i = 2; i < plot->samples->len; i += 2) {
    samples[i].events |= samples[i - 1].events;
    samples[kept++] = samples[i];
  }
  g_array_set_size(plot->samples, kept);
  plot->stride *= 2;
}

/* The last sample is taken again: it may have come early, or before its move was recorded. */
void ply_plot_extend(PlyPlot *plot, const PlyTimeline *timeline, GCancellable *cancellable) {
  guint32 first = ply_timeline_first(timeline);
  PlySample sample = {first};
  if (plot->samples->len > 0) {
    sample = *last_sample(plot);
    g_array_set_size(plot->samples, plot->samples->len - 1);
  }
  g_autoptr(PlyMatch) at = ply_timeline_seek(timeline, sample.tick);
  guint32 start = sample.tick;
  gint64 deadline = g_get_monotonic_time() + SLICE_MICROSECONDS;
  do {
    sample.tick = at->state->tick;
    sample.events |= at->state->players[plot->seat].events;
    if ((sample.tick - first) % plot->stride != 0 && sample.tick != ply_timeline_last(timeline))
      continue;
    sample.value = measure(plot, timeline, at, cancellable);
    g_array_append_val(plot->samples, sample);
    if (plot->samples->len > PLY_MAX_PLOT_SAMPLES)
      thin(plot);
    if (sample.tick > start && g_get_monotonic_time() > deadline)
      return;
    sample.events = 0;
  } while (ply_timeline_replay(timeline, at));
}
