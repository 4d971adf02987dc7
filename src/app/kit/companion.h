/* A second window that serves a PlyWindow. It is no dialog, so either can come to the front. */
#pragma once

#include "app/window.h"

/* The one companion of this type, made when it is first asked for. It goes with its owner. */
gpointer ply_companion_of(PlyWindow *owner, GType type);

/* NULL once the owner has closed. */
PlyWindow *ply_companion_owner(gpointer companion);
