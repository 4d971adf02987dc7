#pragma once

#include "core/base.h"

/* The user's settings, borrowed. In a build folder the schema is found there. */
GSettings *ply_settings(void);
