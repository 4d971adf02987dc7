/* Downloads a game from an address that the user types. */
#pragma once

#include "app/kit/context.h"

void ply_address_dialog_present(PlyContext *context);
