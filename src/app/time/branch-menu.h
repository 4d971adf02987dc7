/* Names the branch on screen, and lists them all to switch, rename and delete. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_BRANCH_MENU (ply_branch_menu_get_type())
G_DECLARE_FINAL_TYPE(PlyBranchMenu, ply_branch_menu, PLY, BRANCH_MENU, PlyPanel)
