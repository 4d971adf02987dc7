#include "lab/arena/sweep.h"

#include "base/text.h"

#include <math.h>

static gboolean expand_range(const char *text, guint limit, GPtrArray *values, GError **error) {
  g_auto(GStrv) ends = g_strsplit(text, "..", 2);
  g_auto(GStrv) rest = g_strsplit(ends[1], ":", 2);
  int from = 0, to = 0, step = 1;
  if (!rest[0] || !ply_text_to_int(g_strstrip(ends[0]), G_MININT, G_MAXINT, &from, NULL) ||
      !ply_text_to_int(g_strstrip(rest[0]), from, G_MAXINT, &to, NULL) ||
      (rest[1] && !ply_text_to_int(g_strstrip(rest[1]), 1, G_MAXINT, &step, NULL)))
    return ply_fail(error,
                    _("“%s” is not a range; a range rises by whole numbers, as in 1..8 or 2..16:2; "
                      "other values go in a list, as in 0,1/3,1/2"),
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
  if (all->len == 0 || all->len > limit)
    return ply_fail_null(error, _("a sweep takes from 1 to %u values"), limit);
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
  case PLY_PARAM_REAL:
    return ply_param_value_real(*value);
  default:
    return NAN;
  }
}

static char *list_choices(const PlyChoice *choices) {
  GString *list = g_string_new(choices->name);
  while ((++choices)->name)
    g_string_append_printf(list, ",%s", choices->name);
  return g_string_free(list, FALSE);
}

/* The least, then `first` and its multiples by `factor`, as far as `most`. */
static char *list_growing(const PlyParamSpec *spec, int first, int factor, int most) {
  GString *list = g_string_new(NULL);
  g_string_printf(list, "%d", (int)spec->min);
  for (int value = first; value <= MIN(most, spec->max); value *= factor)
    if (value > spec->min)
      g_string_append_printf(list, ",%d", value);
  return g_string_free(list, FALSE);
}

/* Nothing is known of a bot's number but its default, which gives the scale. */
static char *list_around_default(const PlyParamSpec *spec) {
  double initial = g_ascii_strtod(spec->initial, NULL), last = -INFINITY;
  double step = initial != 0 ? fabs(initial) / 2 : MIN((spec->max - spec->min) / 4, 1);
  GString *list = g_string_new(NULL);
  for (int i = -2; i <= 2; i++) {
    double value = initial + i * (spec->kind == PLY_PARAM_INT ? ceil(step) : step);
    g_autofree char *text = ply_param_format_decimal(CLAMP(value, spec->min, spec->max));
    if (g_ascii_strtod(text, NULL) > last)
      g_string_append_printf(list, "%s%s", list->len > 0 ? "," : "", text);
    last = g_ascii_strtod(text, NULL);
  }
  return g_string_free(list, FALSE);
}

/* A small number is most often a depth, whose cost multiplies, so it stays near the default. */
static char *suggest_numbers(const PlyParamSpec *spec) {
  int min = (int)spec->min, max = (int)spec->max, initial = max;
  ply_text_to_int(spec->initial, min, max, &initial, NULL);
  if (max - min > 100 && !spec->is_declared)
    return list_growing(spec, 1, 2, 32);
  if (spec->is_declared && (min < 0 || initial > min + 7))
    return list_around_default(spec);
  int last = CLAMP(2 * initial, min + 3, min + 7);
  return g_strdup_printf("%d..%d", min, MIN(last, max));
}

static char *suggest_reals(const PlyParamSpec *spec) {
  return g_strdup(spec->min < 0   ? "-1,-0.4,-0.04,0"
                  : spec->max > 1 ? "0,0.5,1,1.5,2,3"
                                  : "0.1,0.3,0.5,0.7,0.9");
}

char *ply_sweep_suggest(const PlyParamSpec *spec) {
  switch (spec->kind) {
  case PLY_PARAM_INT:
  case PLY_PARAM_AUTO_INT:
    return suggest_numbers(spec);
  case PLY_PARAM_CHOICE:
    return list_choices(spec->choices);
  case PLY_PARAM_FRACTION:
    return g_strdup("0,1/6,1/3,1/2,2/3,5/6");
  case PLY_PARAM_REAL:
    return spec->is_declared ? list_around_default(spec) : suggest_reals(spec);
  case PLY_PARAM_BUDGET:
    return list_growing(spec, 10, 10, 10000);
  default:
    return NULL;
  }
}
