#include "model/trace/queue-text.h"

#include "base/text.h"

#include <math.h>

char *ply_variable_text(double value) {
  if (isnan(value))
    return g_strdup("–");
  return fabs(value) < 1e9 || isinf(value) ? ply_text_typeset(ply_text_score(value))
                                           : g_strdup_printf("%.3g", value);
}

char *ply_queue_title(const PlyMoment *moment) {
  const PlyFrontierOrder *order = ply_trace_get_frontier_order(moment->trace);
  guint count = moment->queue->len;
  if (order == NULL)
    return g_strdup_printf(_("Queue (%u):"), count);
  if (count == 0)
    return g_strdup(_("The frontier is empty."));
  /* TRANSLATORS: as in “Frontier (3), by f:”, or “depth” in place of “f”. Keep it short. */
  return g_strdup_printf(_("Frontier (%u), by %s:"), count, _(order->key));
}

char *ply_queue_describe(const PlyMoment *moment, guint most) {
  g_autofree char *title = ply_queue_title(moment);
  GString *text = g_string_new(title);
  for (guint i = 0; i < MIN(moment->queue->len, most); i++) {
    const PlyQueued *queued = &g_array_index(moment->queue, PlyQueued, i);
    g_autofree char *key = isnan(queued->key) ? NULL : ply_text_score(queued->key);
    g_string_append_printf(text, " %d,%d", (int)queued->cell.x,
                           ply_trace_row(moment->trace, queued->cell.y));
    if (key != NULL)
      g_string_append_printf(text, " (%s)", key);
  }
  return g_string_free(g_string_append(text, moment->queue->len > most ? " …" : ""), FALSE);
}
