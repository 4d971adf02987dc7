#include "model/params.h"

#include "base/text.h"
#include "model/move.h"

#include <math.h>

#define MAX_SCRIPT_MOVES 10000
#define MAX_DENOMINATOR 1000000
#define MAX_DECLARED_DENOMINATOR 1000000000

const PlyChoice ply_choices_off_on[] = {{"off", N_("Off")}, {"on", N_("On")}, {NULL}};

static gboolean read_choice(const PlyParamSpec *spec, const char *text, PlyParamValue *value) {
  if (spec->is_declared && spec->choices == ply_choices_off_on)
    text = g_str_equal(text, "true") ? "on" : g_str_equal(text, "false") ? "off" : text;
  for (value->number = 0; spec->choices[value->number].name != NULL; value->number++)
    if (g_str_equal(spec->choices[value->number].name, text))
      return TRUE;
  return FALSE;
}

static int greatest_common_divisor(int a, int b) {
  return b == 0 ? a : greatest_common_divisor(b, a % b);
}

/* Kept as two integers, so that a third of 160 is the same everywhere. */
static gboolean read_fraction(char *text, PlyParamValue *value) {
  char *slash = strchr(text, '/');
  double decimal = 0;
  if (slash != NULL) {
    *slash = '\0';
    if (!ply_text_to_int(slash + 1, 1, MAX_DENOMINATOR, &value->denominator, NULL) ||
        !ply_text_to_int(text, 0, value->denominator, &value->number, NULL))
      return FALSE;
  } else {
    if (!ply_text_to_number(g_strdelimit(text, ",", '.'), &decimal) || decimal < 0 || decimal > 1)
      return FALSE;
    value->number = (int)lround(decimal * MAX_DENOMINATOR);
    value->denominator = MAX_DENOMINATOR;
  }
  int divisor = greatest_common_divisor(value->number, value->denominator);
  value->number /= divisor;
  value->denominator /= divisor;
  return TRUE;
}

static gboolean read_real(const PlyParamSpec *spec, char *text, PlyParamValue *value) {
  double decimal = 0;
  if (!ply_text_to_number(g_strdelimit(text, ",", '.'), &decimal) || decimal < spec->min ||
      decimal > spec->max)
    return FALSE;
  value->denominator = spec->is_declared ? MAX_DECLARED_DENOMINATOR : MAX_DENOMINATOR;
  while (fabs(decimal) * value->denominator > G_MAXINT)
    value->denominator /= 10;
  value->number = (int)lround(decimal * value->denominator);
  return TRUE;
}

static gboolean read_budget(const PlyParamSpec *spec, char *text, PlyParamValue *value) {
  value->milliseconds = g_str_has_suffix(text, "ms");
  if (!value->milliseconds)
    return ply_text_to_int(text, (int)spec->min, (int)spec->max, &value->number, NULL);
  text[strlen(text) - 2] = '\0';
  return ply_text_to_int(text, 1, PLY_MAX_BUDGET_MS, &value->number, NULL);
}

static gboolean read_moves(const char *text, PlyParamValue *value) {
  g_autoptr(GByteArray) moves = g_byte_array_new();
  PlyMoveSet all = PLY_DIRECTIONS | PLY_MOVE_BIT(PLY_STAY);
  if (!ply_moves_parse(text, all, MAX_SCRIPT_MOVES, moves, NULL) || moves->len == 0)
    return FALSE;
  g_autofree char *letters = g_malloc0(moves->len + 1);
  for (guint i = 0; i < moves->len; i++)
    letters[i] = ply_move_letter(moves->data[i]);
  value->text = g_intern_string(letters);
  return TRUE;
}

static gboolean read_value(const PlyParamSpec *spec, const char *written, PlyParamValue *value) {
  g_autofree char *text = ply_text_fold(written);
  switch (spec->kind) {
  case PLY_PARAM_CHOICE:
    return read_choice(spec, text, value);
  case PLY_PARAM_FRACTION:
    return read_fraction(text, value);
  case PLY_PARAM_REAL:
    return read_real(spec, text, value);
  case PLY_PARAM_BUDGET:
    return read_budget(spec, text, value);
  case PLY_PARAM_MOVES:
    return read_moves(text, value);
  default:
    value->number = PLY_PARAM_AUTO;
    return (spec->kind == PLY_PARAM_AUTO_INT && g_str_equal(text, "auto")) ||
           ply_text_to_int(text, (int)spec->min, (int)spec->max, &value->number, NULL);
  }
}

int ply_params_count(const PlyParams *params) {
  int count = 0;
  while (params->specs != NULL && params->specs[count].name != NULL)
    count++;
  return count;
}

static PlyParamValue initial_value(const PlyParamSpec *spec) {
  PlyParamValue value = {0};
  if (!read_value(spec, spec->initial, &value))
    g_error("the default of %s is outside its range", spec->name);
  return value;
}

PlyParams ply_params_defaults(const PlyParamSpec *specs) {
  PlyParams params = {.specs = specs};
  int count = ply_params_count(&params);
  g_assert(count <= PLY_MAX_PARAMS);
  for (int i = 0; i < count; i++)
    params.values[i] = initial_value(&specs[i]);
  return params;
}

static gboolean values_equal(PlyParamValue a, PlyParamValue b) {
  return a.number == b.number && a.denominator == b.denominator && a.text == b.text;
}

gboolean ply_params_equal(const PlyParams *a, const PlyParams *b) {
  if (a->specs != b->specs)
    return FALSE;
  for (int i = 0; i < ply_params_count(a); i++)
    if (!values_equal(a->values[i], b->values[i]))
      return FALSE;
  return TRUE;
}

gboolean ply_params_is_default(const PlyParams *params, int index) {
  return values_equal(params->values[index], initial_value(&params->specs[index]));
}

int ply_params_find(const PlyParams *params, const char *name) {
  int index = ply_params_count(params) - 1;
  while (index >= 0 && !g_str_equal(params->specs[index].name, name))
    index--;
  return index;
}

gboolean ply_params_set(PlyParams *params, const char *name, const char *value, GError **error) {
  int index = ply_params_find(params, name);
  if (index < 0) {
    const char *names[PLY_MAX_PARAMS + 1] = {NULL};
    for (int i = 0; i < ply_params_count(params); i++)
      names[i] = params->specs[i].name;
    return ply_fail_unknown(error, _("there is no setting “%s”"), name, names);
  }
  PlyParamValue read = {0};
  if (!read_value(&params->specs[index], value, &read)) {
    g_autofree char *excerpt = ply_text_excerpt(value);
    g_autofree char *range = ply_param_spec_range(&params->specs[index]);
    /* TRANSLATORS: as in: depth cannot be “99”; it takes 1 to 40, or auto */
    return ply_fail(error, _("%s cannot be “%s”; it takes %s"), name, excerpt, range);
  }
  params->values[index] = read;
  return TRUE;
}

gboolean ply_params_parse(PlyParams *params, const char *assignments, GError **error) {
  if (strlen(assignments) > 2 * MAX_SCRIPT_MOVES)
    return ply_fail(error, _("the settings are too long; the limit is %d characters"),
                    2 * MAX_SCRIPT_MOVES);
  g_auto(GStrv) words = ply_text_words(assignments);
  PlyParams result = *params;
  guint seen = 0;
  for (char **word = words; *word != NULL; word++) {
    char *equals = strchr(*word, '=');
    if (equals == NULL) {
      g_autofree char *excerpt = ply_text_excerpt(*word);
      return ply_fail(error, _("“%s” has no value; write name=value"), excerpt);
    }
    *equals = '\0';
    if (!ply_params_set(&result, *word, equals + 1, error))
      return FALSE;
    guint bit = 1U << ply_params_find(&result, *word);
    if (seen & bit)
      return ply_fail(error, _("%s is set twice; keep one"), *word);
    seen |= bit;
  }
  *params = result;
  return TRUE;
}

char *ply_param_format_decimal(double value) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  const char *format = fabs(value) < 1000 ? "%.9f" : "%.6f";
  gsize length = strlen(g_ascii_formatd(text, sizeof text, format, value));
  while (text[length - 1] == '0')
    length--;
  return g_strndup(text, length - (text[length - 1] == '.'));
}

static char *format_fraction(PlyParamValue value) {
  if (value.denominator > 1 &&
      (value.denominator <= 12 || MAX_DENOMINATOR % value.denominator != 0))
    return g_strdup_printf("%d/%d", value.number, value.denominator);
  return ply_param_format_decimal(ply_param_value_real(value));
}

char *ply_params_format_value(const PlyParams *params, int index) {
  const PlyParamSpec *spec = &params->specs[index];
  PlyParamValue value = params->values[index];
  switch (spec->kind) {
  case PLY_PARAM_CHOICE:
    return g_strdup(spec->choices[value.number].name);
  case PLY_PARAM_FRACTION:
    return format_fraction(value);
  case PLY_PARAM_REAL:
    return ply_param_format_decimal(ply_param_value_real(value));
  case PLY_PARAM_BUDGET:
    return g_strdup_printf("%d%s", value.number, value.milliseconds ? "ms" : "");
  case PLY_PARAM_MOVES:
    return g_strdup(value.text);
  default:
    if (spec->kind == PLY_PARAM_AUTO_INT && value.number == PLY_PARAM_AUTO)
      return g_strdup("auto");
    return g_strdup_printf("%d", value.number);
  }
}

void ply_params_adopt(PlyParams *params, const PlyParams *others) {
  for (int i = 0; i < ply_params_count(others); i++) {
    g_autofree char *value = ply_params_format_value(others, i);
    ply_params_set(params, others->specs[i].name, value, NULL);
  }
}

char *ply_params_format(const PlyParams *params, gboolean all) {
  GString *text = g_string_new(NULL);
  for (int i = 0; i < ply_params_count(params); i++) {
    if (!all && ply_params_is_default(params, i))
      continue;
    g_autofree char *value = ply_params_format_value(params, i);
    g_string_append_printf(text, "%s%s=%s", text->len > 0 ? " " : "", params->specs[i].name, value);
  }
  return g_string_free(text, FALSE);
}

static char *list_choices(const PlyChoice *choices) {
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(4, NULL, TRUE);
  for (; choices->name != NULL; choices++)
    g_ptr_array_add(names, (gpointer)choices->name);
  return ply_text_alternatives((const char *const *)names->pdata);
}

static char *describe_decimals(const PlyParamSpec *spec) {
  g_autofree char *min = ply_param_format_decimal(spec->min);
  g_autofree char *max = ply_param_format_decimal(spec->max);
  return g_strdup_printf(_("any number from %s to %s"), min, max);
}

char *ply_param_spec_range(const PlyParamSpec *spec) {
  int min = (int)spec->min, max = (int)spec->max;
  switch (spec->kind) {
  case PLY_PARAM_AUTO_INT:
    return g_strdup_printf(_("%d to %d, or auto"), min, max);
  case PLY_PARAM_CHOICE:
    return list_choices(spec->choices);
  case PLY_PARAM_FRACTION:
    return g_strdup(_("0 to 1, such as 1/3 or 0.5"));
  case PLY_PARAM_REAL:
    return describe_decimals(spec);
  case PLY_PARAM_BUDGET:
    return g_strdup_printf(_("%d to %d nodes, or 1ms to %dms"), min, max, PLY_MAX_BUDGET_MS);
  case PLY_PARAM_MOVES:
    return g_strdup_printf(_("1 to %d of the letters U R D L S"), MAX_SCRIPT_MOVES);
  default:
    return g_strdup_printf(_("%d to %d"), min, max);
  }
}

char *ply_fraction_near(double value) {
  static const int denominators[] = {4, 6};
  value = CLAMP(value, 0, 1);
  for (gsize i = 0; i < G_N_ELEMENTS(denominators); i++) {
    double parts = round(value * denominators[i]);
    if (fabs(parts / denominators[i] - value) < 0.008)
      return g_strdup_printf("%d/%d", (int)parts, denominators[i]);
  }
  return g_strdup_printf("%ld/100", lround(value * 100));
}
