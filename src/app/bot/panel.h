/* The watched bot's log, time and process, and its answer before a restart. It also owns the
 * actions that seat, add, edit and restart bots. */
#pragma once

#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlyBotPanel, ply_bot_panel, PLY, BOT_PANEL, PlyPanel)
