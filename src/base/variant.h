/* GVariantDict serves only "a{sv}", and settings have dictionaries of other types. */
#pragma once

#include <glib.h>

/* A floating copy of `dictionary` in which `key` has `value`. It sinks `value`. */
GVariant *ply_variant_with_entry(GVariant *dictionary, const char *key, GVariant *value);
