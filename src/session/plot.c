#include "session/plot.h"

#include "base/text.h"
#include "bots/protocol/output.h"

#include <math.h>

#define SLICE_MICROSECONDS 50000

PlyPlot *ply_plot_new(const PlyName *name, guint seats) {
  PlyPlot *plot = g_new(PlyPlot, 1);
  *plot = (PlyPlot){g_strdup(name->name),
                    name->needs,
                    seats,
                    1,
                    g_array_new(FALSE, FALSE, sizeof(PlySample)),
                    {NAN, NAN}};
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

static gboolean is_time(const PlyPlot *plot) {
  return g_str_equal(plot->name, PLY_MOVE_TIME);
}

double ply_turn_time(const PlyTurn *turn) {
  g_auto(PlyBotOutput) output = ply_bot_output_read(turn->output);
  return output.ms >= 0 ? output.ms : NAN;
}

static gboolean may_have_value(const PlyPlot *plot, const PlyAgent *agent, const PlyTurn *turn) {
  if (agent->is_external)
    return turn->output != NULL;
  if (plot->needs == PLY_NEEDS_STEPS)
    return agent->variables != NULL && g_strv_contains(agent->variables, plot->name);
  return !(agent->is_human && is_time(plot));
}

static double measure(const PlyPlot *plot, const PlyTimeline *timeline, const PlyMatch *at,
                      int seat, GCancellable *cancellable) {
  const PlyAgent *agent = at->players[seat]->agent;
  PlyFacts facts = {at->state, seat};
  PlyTurn recorded;
  if (ply_plot_is_of_points(plot))
    return NAN;
  if (plot->needs == PLY_NEEDS_STATE)
    return ply_facts_get(&facts, plot->name);
  if (!ply_timeline_get_turn(timeline, at, seat, &recorded) ||
      !may_have_value(plot, agent, &recorded))
    return NAN;
  if (is_time(plot) && agent->is_external)
    return ply_turn_time(&recorded);
  g_autoptr(PlyTrace) trace = plot->needs == PLY_NEEDS_STEPS ? ply_trace_new(seat) : NULL;
  g_auto(PlyDecision) decision = {0};
  gint64 start = g_get_monotonic_time();
  if (!ply_match_decide(at, seat, &recorded, trace, cancellable, &decision, NULL))
    return NAN;
  if (is_time(plot))
    return (double)(g_get_monotonic_time() - start) / G_TIME_SPAN_MILLISECOND;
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
    for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
      samples[i].events[seat] |= samples[i - 1].events[seat];
    samples[kept++] = samples[i];
  }
  g_array_set_size(plot->samples, kept);
  plot->stride *= 2;
}

/* The last sample is taken again: it may have come early, or before its move was recorded. */
static void add_samples(PlyPlot *plot, const PlyTimeline *timeline, GCancellable *cancellable) {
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
    for (int seat = 0; seat < at->state->n_players; seat++)
      sample.events[seat] |= at->state->players[seat].events;
    if ((sample.tick - first) % plot->stride != 0 && sample.tick != ply_timeline_last(timeline))
      continue;
    for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
      sample.values[seat] =
          ply_plot_has_seat(plot, seat) ? measure(plot, timeline, at, seat, cancellable) : NAN;
    g_array_append_val(plot->samples, sample);
    if (plot->samples->len > PLY_MAX_PLOT_SAMPLES)
      thin(plot);
    if (sample.tick > start && g_get_monotonic_time() > deadline)
      return;
    sample = (PlySample){0};
  } while (ply_timeline_replay(timeline, at));
}

/* Each player's usual values are its own, since two agents may score on different scales. */
static void find_range(PlyPlot *plot) {
  guint count = plot->samples->len;
  g_autofree double *values = g_new(double, count);
  PlyPlotRange range = {is_time(plot) ? 0 : NAN, NAN};
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    for (guint i = 0; i < count; i++)
      values[i] = g_array_index(plot->samples, PlySample, i).values[seat];
    if (plot->needs == PLY_NEEDS_STATE)
      ply_plot_range_add(&range, values, count);
    else
      ply_plot_range_add_usual(&range, values, count);
  }
  plot->range = isnan(range.most) ? (PlyPlotRange){NAN, NAN} : ply_plot_range_round(range);
}

void ply_plot_extend(PlyPlot *plot, const PlyTimeline *timeline, GCancellable *cancellable) {
  add_samples(plot, timeline, cancellable);
  find_range(plot);
}

void ply_plot_read_forecast(PlyPlot *plot, PlyForecast *forecast) {
  plot->range = (PlyPlotRange){0, 1};
  for (guint i = 0; i < plot->samples->len; i++) {
    PlySample *sample = &g_array_index(plot->samples, PlySample, i);
    for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
      if (ply_plot_has_seat(plot, seat))
        sample->values[seat] = ply_forecast_points(forecast, sample->tick, seat);
  }
}

const PlySample *ply_plot_find(const PlyPlot *plot, guint32 tick) {
  const PlySample *samples = (const PlySample *)plot->samples->data;
  if (plot->samples->len == 0 || tick < samples[0].tick || tick > last_sample(plot)->tick)
    return NULL;
  guint index = plot->samples->len - 1;
  while (samples[index].tick > tick)
    index--;
  return &samples[index];
}

static char *format_time(double ms) {
  if (ms >= 999.5)
    return g_strdup_printf(_("%.3g s"), ms / 1000);
  if (ms >= 0.9995 || ms == 0)
    return g_strdup_printf(_("%.3g ms"), ms);
  return g_strdup_printf(_("%.3g µs"), ms * 1000);
}

char *ply_points_describe(double points) {
  g_autofree char *share = ply_points_format(points);
  return g_strconcat(ply_points_are_proven(points) ? "" : "≈ ", share, NULL);
}

char *ply_plot_format(const PlyPlot *plot, double value) {
  if (ply_plot_is_of_points(plot))
    return ply_points_describe(value);
  return is_time(plot) ? format_time(value) : ply_text_score(value);
}

char *ply_plot_format_short(const PlyPlot *plot, double value) {
  double size = fabs(value);
  if (ply_plot_is_of_points(plot))
    return ply_points_format(value);
  if (size == 0)
    return g_strdup("0");
  if (is_time(plot))
    return format_time(value);
  if (size >= 1e9 || size < 1e-3)
    return g_strdup_printf("%.1g", value);
  if (size >= 1e5)
    return g_strdup_printf("%.3g%s", value / (size >= 1e6 ? 1e6 : 1e3), size >= 1e6 ? "M" : "k");
  return g_strdup_printf(size >= 100 ? "%.0f" : "%.3g", value);
}
