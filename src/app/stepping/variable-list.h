/* The agent's variables and its queue, as they stand at this step. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_VARIABLE_LIST (ply_variable_list_get_type())
G_DECLARE_FINAL_TYPE(PlyVariableList, ply_variable_list, PLY, VARIABLE_LIST, PlyPanel)
