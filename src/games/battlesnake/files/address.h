/* A game from the address of its page, of the viewer, or of an engine. */
#pragma once

#include "model/game.h"

/* It gives {"Game":…,"Frames":[…]}. */
extern const PlyWebSource ply_battle_web_source;
