/* Keeps a disagreement as a test, among the bot's own if it has a folder for them. */
#pragma once

#include "app/kit/context.h"
#include "lab/compare/compare.h"

void ply_bot_save_test(PlyContext *context, const PlyComparison *comparison);
