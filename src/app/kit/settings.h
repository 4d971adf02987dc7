#pragma once

#include "base/base.h"

/* The user's settings, borrowed. The schema is looked for beside the program first. */
GSettings *ply_settings(void);

/* Gives a boolean property the value that it last had under this key, and keeps that up to date. */
void ply_settings_remember(gpointer object, const char *property, const char *key);
