#pragma once

#include "core/base.h"

/* The user's settings, borrowed. The schema is looked for beside the program first. */
GSettings *ply_settings(void);
