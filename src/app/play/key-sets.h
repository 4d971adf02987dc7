/* Which keys steer which person. Letters go by their place on the keyboard, so W A S D is Z Q S D
 * on a French one. A person alone has both those and the arrows. */
#pragma once

#include "app/kit/context.h"

/* FALSE for a shortcut, and while the user types or is in a menu. */
gboolean ply_keys_may_steer(PlyContext *context, GdkModifierType modifiers);

/* The move that a key stands for, and whose it is. PLY_NO_MOVE if it is nobody's. */
PlyMove ply_key_sets_read(const PlyMatch *match, guint key, guint code, int *seat);

/* "Steer with the arrows or W A S D.", in the letters that are on this keyboard. */
char *ply_key_sets_describe(const PlyMatch *match, GdkDisplay *display);
