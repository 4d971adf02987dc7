#pragma once

#include "base/base.h"

/* The user's settings, borrowed. The schema is looked for beside the program first. */
GSettings *ply_settings(void);

/* Small choices about the panels, each under a key of its own. */
gboolean ply_settings_get_flag(const char *key, gboolean otherwise);
void ply_settings_store_flag(const char *key, gboolean value);

/* Gives a boolean property the value that it last had under this key, and keeps that up to date. */
void ply_settings_remember(gpointer object, const char *property, const char *key);
