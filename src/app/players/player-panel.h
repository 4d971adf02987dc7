/* Which player is watched, its agent and its parameters. */
#pragma once

#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlyPlayerPanel, ply_player_panel, PLY, PLAYER_PANEL, PlyPanel)
