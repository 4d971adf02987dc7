/* Bookmarks the tick on screen with a note, and lists the branch's bookmarks. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_BOOKMARK_MENU (ply_bookmark_menu_get_type())
G_DECLARE_FINAL_TYPE(PlyBookmarkMenu, ply_bookmark_menu, PLY, BOOKMARK_MENU, PlyPanel)
