#include "lab/sweep.h"

#include "core/text.h"

#include <math.h>

static gboolean expand_range(const char *text, guint limit, GPtrArray *values, GError **error) {
  g_auto(GStrv) ends = g_strsplit(text, "..", 2);
  g_auto(GStrv) rest = g_strsplit(ends[1], ":", 2);
  int from = 0, to = 0, step = 1;
  if (!rest[0] || !ply_text_to_int(g_strstrip(ends[0]), 0, G_MAXINT, &from, NULL) ||
      !ply_text_to_int(g_strstrip(rest[0]), from, G_MAXINT, &to, NULL) ||
      (rest[1] && !ply_text_to_int(g_strstrip(rest[1]), 1, G_MAXINT, &step, NULL)))
    return ply_fail(error,
                    _("“%s” is not a range; a range rises by whole numbers, as in 1..8 or 2..16:2; other values go in a list, as in 0,1/3,1/2"),
                    text);
  for (gint64 value = from; value <= to && values->len <= limit; value += step)
    g_ptr_array_add(values, g_strdup_printf("%d", (int)value));
  return TRUE;
}

GStrv ply_sweep_expand(const char *values, guint limit, GError **error) {
  g_auto(GStrv) items = g_strsplit(values, ",", -1);
  g_autoptr(GPtrArray) all = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  for (char **item = items; *item; item++) {
    if (strstr(g_strstrip(*item), "..")) {
      if (!expand_range(*item, limit, all, error))
        return NULL;
    } else if (**item) {
      g_ptr_array_add(all, g_strdup(*item));
    }
  }
  if (all->len == 0 || all->len > limit) {
    ply_fail(error, _("a sweep takes from 1 to %u values"), limit);
    return NULL;
  }
  return (GStrv)g_ptr_array_free(g_steal_pointer(&all), FALSE);
}

double ply_sweep_position(const PlyParams *params, int index) {
  const PlyParamValue *value = &params->values[index];
  switch (params->specs[index].kind) {
  case PLY_PARAM_INT:
    return value->number;
  case PLY_PARAM_AUTO_INT:
    return value->number == PLY_PARAM_AUTO ? NAN : (double)value->number;
  case PLY_PARAM_BUDGET:
    return value->milliseconds ? NAN : (double)value->number;
  case PLY_PARAM_FRACTION:
    return (double)value->number / value->denominator;
  default:
    return NAN;
  }
}
