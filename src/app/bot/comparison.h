/* Sets a reference's decision beside the watched bot's, and finds where they disagree. */
#pragma once

#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlyBotComparison, ply_bot_comparison, PLY, BOT_COMPARISON, PlyPanel)
