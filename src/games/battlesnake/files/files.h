/* Battlesnake's own files, as scenarios: requests, the tests that wrap them, the command line's
 * --output, and the viewer's frames. */
#pragma once

#include "games/battlesnake/api/api.h"

extern const PlyFormat ply_battle_format;
