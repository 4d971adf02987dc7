/* The examples that ship with the program, by game. */
#pragma once

#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlyExampleList, ply_example_list, PLY, EXAMPLE_LIST, PlyPanel)

/* The one that a window opens on. */
PlyScenario *ply_example_load_first(void);
