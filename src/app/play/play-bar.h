/* Lets people play. While one holds a seat, this bar says what to press, and the keys steer. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_PLAY_BAR (ply_play_bar_get_type())
G_DECLARE_FINAL_TYPE(PlyPlayBar, ply_play_bar, PLY, PLAY_BAR, PlyPanel)
