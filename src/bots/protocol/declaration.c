#include "bots/protocol/declaration.h"

#include "base/text.h"

#include <math.h>

#define MAX_NAME 40 /* characters */
#define MAX_CHOICES 32
#define MAX_HELP 500

/* One parameter, in whichever form it was written. */
typedef struct {
  PlyDeclaration *declaration;
  int index;
  PlyPart whole;
  json_object *initial, *min, *max, *choices;
} Entry;

static gpointer keep(const Entry *entry, gpointer block) {
  g_ptr_array_add(entry->declaration->blocks, block);
  return block;
}

static const char *spell(const Entry *entry, json_object *value) {
  return keep(entry, g_strdup(ply_json_line(value)));
}

static json_object *either(json_object *object, const char *name, const char *synonym) {
  json_object *member = ply_json_member(object, name);
  return member ? member : ply_json_member(object, synonym);
}

static gboolean is_number(json_object *value) {
  return json_object_is_type(value, json_type_int) || json_object_is_type(value, json_type_double);
}

/* One word in lower case, which can stand in `name=value` and in a list. NULL if there is none. */
static const char *make_word(const Entry *entry, const char *text) {
  g_autofree char *line = ply_text_one_line(text);
  char *word = keep(entry, ply_text_fold(line));
  g_strdelimit(word, " =,#$'\"\\", '-');
  return *word && g_utf8_strlen(text, -1) <= MAX_NAME ? word : NULL;
}

static const char *make_label(const Entry *entry, const char *text, glong limit) {
  g_autofree char *start = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), limit));
  return keep(entry, ply_text_one_line(start));
}

static gboolean read_name(const Entry *entry, const char *name, PlyParamSpec *spec) {
  spec->name = name ? make_word(entry, name) : NULL;
  if (!spec->name)
    return ply_part_drop(entry->whole, _("It needs a “name” of 1 to %d characters."), MAX_NAME);
  if (ply_params_find(&(PlyParams){entry->declaration->specs}, spec->name) >= 0)
    return ply_part_drop(entry->whole, _("An earlier parameter has the same name."));
  const char *label = ply_json_text(ply_json_member(entry->whole.json, "label"));
  const char *help = ply_json_text(either(entry->whole.json, "help", "description"));
  g_autoptr(json_object) key = ply_json_new_text(name);
  spec->label = make_label(entry, label && *label ? label : name, MAX_NAME);
  spec->help = help && *help ? make_label(entry, help, MAX_HELP) : spec->label;
  entry->declaration->spellings[entry->index].name = spell(entry, key);
  return TRUE;
}

/* Numbers are equal by value, so that a default of 1 is found among 0.5 and 1.0. */
static gboolean is_same(json_object *a, json_object *b) {
  return is_number(a) && is_number(b) ? ply_json_number(a) == ply_json_number(b)
                                      : json_object_equal(a, b);
}

static gboolean read_choice(const Entry *entry, json_object *item, PlyChoice *choices, guint at) {
  const char *text = ply_json_text(item) ? ply_json_text(item) : ply_json_line(item);
  choices[at] = (PlyChoice){make_word(entry, text), make_label(entry, text, MAX_NAME)};
  if (!choices[at].name || (item && !ply_json_text(item) && !isfinite(ply_json_number(item))))
    return ply_part_drop(entry->whole,
                         _("Each choice must be a number, or a string of 1 to %d characters."),
                         MAX_NAME);
  for (guint i = 0; i < at; i++)
    if (g_str_equal(choices[i].name, choices[at].name))
      return ply_part_drop(entry->whole, _("It has the choice “%s” twice."), choices[at].name);
  return TRUE;
}

static gboolean read_choices(const Entry *entry, PlyParamSpec *spec) {
  guint count = ply_json_count(entry->choices);
  if (count < 1 || count > MAX_CHOICES)
    return ply_part_drop(entry->whole, _("Its “choices” must be a list of 1 to %d."), MAX_CHOICES);
  PlyChoice *choices = keep(entry, g_new0(PlyChoice, count + 1));
  const char **spellings = keep(entry, g_new0(const char *, count));
  for (guint i = 0; i < count; i++) {
    json_object *item = ply_json_item(entry->choices, i);
    if (!read_choice(entry, item, choices, i))
      return FALSE;
    spellings[i] = spell(entry, item);
    if (entry->initial ? is_same(item, entry->initial) : i == 0)
      spec->initial = choices[i].name;
  }
  spec->kind = PLY_PARAM_CHOICE;
  spec->choices = choices;
  entry->declaration->spellings[entry->index].choices = spellings;
  return spec->initial || ply_part_drop(entry->whole, _("Its default must be among its choices."));
}

static gboolean read_boolean(const Entry *entry, PlyParamSpec *spec) {
  static const char *const spellings[] = {"false", "true"};
  spec->kind = PLY_PARAM_CHOICE;
  spec->choices = ply_choices_off_on;
  spec->initial = ply_choices_off_on[ply_json_is_true(entry->initial)].name;
  entry->declaration->spellings[entry->index].choices = spellings;
  return TRUE;
}

/* JavaScript writes 1.0 as 1, so a `type` or a `step` may say it too. */
static gboolean is_decimal(const Entry *entry) {
  static const char *const types[] = {"float", "double", "decimal", "real", "number", NULL};
  const char *type = ply_json_text(ply_json_member(entry->whole.json, "type"));
  json_object *numbers[] = {entry->initial, entry->min, entry->max,
                            ply_json_member(entry->whole.json, "step")};
  for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
    if (json_object_is_type(numbers[i], json_type_double) &&
        fabs(ply_json_number(numbers[i])) < PLY_PARAM_LIMIT)
      return TRUE;
  return type && g_strv_contains(types, type);
}

static double read_end(json_object *end, double otherwise) {
  if (!end)
    return otherwise;
  return is_number(end) ? CLAMP(ply_json_number(end), -PLY_PARAM_LIMIT, PLY_PARAM_LIMIT) : NAN;
}

static gboolean read_number(const Entry *entry, PlyParamSpec *spec) {
  json_object *initial = entry->initial ? entry->initial : entry->min;
  if (!is_number(initial))
    return ply_part_drop(entry->whole,
                         _("It needs a “default” that is a number, true or false, or else a list "
                           "of “choices”."));
  spec->kind = is_decimal(entry) ? PLY_PARAM_REAL : PLY_PARAM_INT;
  spec->min = read_end(entry->min, -PLY_PARAM_LIMIT);
  spec->max = read_end(entry->max, PLY_PARAM_LIMIT);
  if (!(spec->min < spec->max))
    return ply_part_drop(entry->whole, _("Its range must be two numbers, the lower one first."));
  double number = ply_json_number(initial);
  if (!(number >= spec->min && number <= spec->max)) {
    g_autofree char *range = ply_param_spec_range(spec);
    return ply_part_drop(entry->whole, _("Its default must be in its range, which is %s."), range);
  }
  char *text = keep(entry, g_malloc(G_ASCII_DTOSTR_BUF_SIZE));
  spec->initial = g_ascii_dtostr(text, G_ASCII_DTOSTR_BUF_SIZE, number);
  entry->declaration->spellings[entry->index].initial = spell(entry, initial);
  return TRUE;
}

/* A bare list of numbers could be a range as well as choices, so only one of words is taken. */
static void find_members(Entry *entry) {
  json_object *whole = entry->whole.json, *range = ply_json_member(whole, "range");
  if (!json_object_is_type(whole, json_type_object)) {
    *(ply_json_text(ply_json_item(whole, 0)) ? &entry->choices : &entry->initial) = whole;
    return;
  }
  entry->initial = either(whole, "default", "value");
  entry->choices = either(whole, "choices", "options");
  entry->min = range ? range : either(whole, "min", "minimum");
  entry->max = range ? range : either(whole, "max", "maximum");
  if (ply_json_count(range) == 2) {
    entry->min = ply_json_item(range, 0);
    entry->max = ply_json_item(range, 1);
  }
}

static void read_entry(PlyDeclaration *declaration, PlyPart whole, const char *name) {
  Entry entry = {declaration, ply_params_count(&(PlyParams){declaration->specs}), whole};
  if (entry.index == PLY_MAX_PARAMS) {
    ply_part_drop(whole, _("A bot may have %d parameters at most."), PLY_MAX_PARAMS);
    return;
  }
  PlyParamSpec spec = {.is_declared = TRUE};
  find_members(&entry);
  gboolean is_boolean = json_object_is_type(entry.initial, json_type_boolean);
  if (read_name(&entry, name, &spec) && (entry.choices ? read_choices
                                         : is_boolean  ? read_boolean
                                                       : read_number)(&entry, &spec))
    declaration->specs[entry.index] = spec;
}

static void read_entries(PlyDeclaration *declaration, PlyPart params) {
  struct json_object_iter each;
  if (json_object_is_type(params.json, json_type_object)) {
    json_object_object_foreachC(params.json, each) {
      if (each.val)
        read_entry(declaration, ply_part_member(&params, each.key), each.key);
    }
    return;
  }
  for (guint i = 0, count = ply_part_count(params); i < count; i++) {
    PlyPart item = ply_part_item(&params, i);
    if (ply_part_is_object(item))
      read_entry(declaration, item, ply_json_text(ply_json_member(item.json, "name")));
  }
}

PlyDeclaration *ply_declaration_read(PlyPart params) {
  if (!params.json)
    return NULL;
  g_autoptr(PlyDeclaration) declaration = g_new0(PlyDeclaration, 1);
  declaration->blocks = g_ptr_array_new_with_free_func(g_free);
  read_entries(declaration, params);
  return declaration->specs[0].name ? g_steal_pointer(&declaration) : NULL;
}

void ply_declaration_free(PlyDeclaration *declaration) {
  g_ptr_array_unref(declaration->blocks);
  g_free(declaration);
}

const PlyDeclaration *ply_declaration_intern(json_object *params) {
  static GMutex lock;
  static GHashTable *known;
  if (!params)
    return NULL;
  g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
  g_auto(PlyWarnings) warnings = {0};
  if (!known)
    known = g_hash_table_new(g_str_hash, g_str_equal);
  PlyDeclaration *declaration = g_hash_table_lookup(known, ply_json_line(params));
  if (!declaration && (declaration = ply_declaration_read((PlyPart){params, &warnings})))
    g_hash_table_insert(known, g_strdup(ply_json_line(params)), declaration);
  return declaration;
}

/* A default goes back with every digit that it came with, and a decimal keeps its point. */
static void write_value(const PlyDeclaration *declaration, const PlyParams *params, int index,
                        GString *json) {
  const PlyParamSpec *spec = &params->specs[index];
  if (spec->kind == PLY_PARAM_CHOICE) {
    g_string_append(json, declaration->spellings[index].choices[params->values[index].number]);
  } else if (ply_params_is_default(params, index)) {
    g_string_append(json, declaration->spellings[index].initial);
  } else {
    g_autofree char *number = ply_params_format_value(params, index);
    g_string_append(json, number);
    g_string_append(json, spec->kind == PLY_PARAM_REAL && !strchr(number, '.') ? ".0" : "");
  }
}

void ply_declaration_write(const PlyDeclaration *declaration, const PlyParams *params,
                           GString *json) {
  for (int i = 0; i < ply_params_count(params); i++) {
    g_string_append_printf(json, "%c%s:", i > 0 ? ',' : '{', declaration->spellings[i].name);
    write_value(declaration, params, i, json);
  }
  g_string_append_c(json, '}');
}
