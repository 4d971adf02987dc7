/* Adds a bot, perhaps from a starter, or changes or removes one. */
#pragma once

#include "app/kit/dialog.h"
#include "bots/bot.h"

#define PLY_TYPE_BOT_DIALOG (ply_bot_dialog_get_type())
G_DECLARE_FINAL_TYPE(PlyBotDialog, ply_bot_dialog, PLY, BOT_DIALOG, PlyDialog)

/* `spec` is the bot to edit, or NULL to add one, which then takes the watched seat. */
void ply_bot_dialog_present(PlyContext *context, const PlyBotSpec *spec);
