/* Named settings with stated ranges: a game's rules and an agent's parameters. */
#pragma once

#include "base/base.h"

#define PLY_MAX_PARAMS 8

typedef enum {
  PLY_PARAM_INT,      /* from `min` to `max` */
  PLY_PARAM_AUTO_INT, /* the same, or "auto" */
  PLY_PARAM_CHOICE,   /* one of `choices`; the number is its index */
  PLY_PARAM_FRACTION, /* from 0 to 1, as "1/3" or "0.5" */
  PLY_PARAM_BUDGET,   /* `min` to `max` nodes, or a time such as "50ms" */
  PLY_PARAM_MOVES,    /* letters U R D L S */
  PLY_PARAM_REAL,     /* a decimal from `min` to `max`, kept to a millionth, or finer for a bot */
} PlyParamKind;

#define PLY_PARAM_AUTO (-1)
#define PLY_MAX_BUDGET_MS 60000
#define PLY_PARAM_LIMIT 1e9 /* the end of a range that was left open */

typedef struct {
  const char *name;
  const char *label; /* marked with N_() */
} PlyChoice;

/* Tables of specs and of choices end with an empty entry. */
typedef struct {
  const char *name;
  const char *label, *help; /* marked with N_() */
  PlyParamKind kind;
  const char *initial; /* as a user would write it */
  double min, max;
  const PlyChoice *choices;
  gboolean is_declared; /* by a bot, so its texts are a user's, and have no translation */
} PlyParamSpec;

/* A spec's label, help or choice, as people read it. */
static inline const char *ply_param_spec_text(const PlyParamSpec *spec, const char *text) {
  return spec->is_declared ? text : _(text);
}

/* "off" is 0 and "on" is 1. */
extern const PlyChoice ply_choices_off_on[];

typedef struct {
  int number;
  union {
    int denominator;       /* of a fraction or a real */
    gboolean milliseconds; /* whether a budget is in time */
  };
  const char *text; /* moves, one letter each, interned */
} PlyParamValue;

/* Of a fraction or a real. */
static inline double ply_param_value_real(PlyParamValue value) {
  return (double)value.number / value.denominator;
}

/* Flat, so it is copied by assignment. `values` is indexed as `specs` is. */
typedef struct {
  const PlyParamSpec *specs;
  PlyParamValue values[PLY_MAX_PARAMS];
} PlyParams;

/* `specs` may be NULL, for none. */
PlyParams ply_params_defaults(const PlyParamSpec *specs);
int ply_params_count(const PlyParams *params);
gboolean ply_params_equal(const PlyParams *a, const PlyParams *b);
gboolean ply_params_is_default(const PlyParams *params, int index);

/* The index of `name`, or -1. */
int ply_params_find(const PlyParams *params, const char *name);

/* Both leave `params` as it was when they fail. */
gboolean ply_params_set(PlyParams *params, const char *name, const char *value, GError **error);
gboolean ply_params_parse(PlyParams *params, const char *assignments, GError **error);

/* Takes each value of `others` whose name it has too, and which is in its range. */
void ply_params_adopt(PlyParams *params, const PlyParams *others);

char *ply_params_format_value(const PlyParams *params, int index);

/* "name=value …", for every setting or only for those that differ from their default. */
char *ply_params_format(const PlyParams *params, gboolean all);

/* What may be written for a setting, for people: "1 to 40, or auto". */
char *ply_param_spec_range(const PlyParamSpec *spec);

/* With a point, and no zeros at its end. */
char *ply_param_format_decimal(double value);

/* A dragged value from 0 to 1 as a user would write it: a half, third, quarter or sixth when it is
 * close to one, and otherwise hundredths. */
char *ply_fraction_near(double value);
