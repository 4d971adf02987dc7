/* The values that a sweep gives a parameter. */
#pragma once

#include "model/params.h"

/* Spells out a list of values and whole-number ranges, such as "1..4,8..16:4,auto". */
GStrv ply_sweep_expand(const char *values, guint limit, GError **error);

/* Where a setting's value lies on an axis, or NAN if it is not a number. */
double ply_sweep_position(const PlyParams *params, int index);

/* Values worth trying for a setting, as a sweep takes them. NULL if it is not one to sweep. */
char *ply_sweep_suggest(const PlyParamSpec *spec);
