/* A second window that serves the main one. It is no dialog, so either can come to the front. */
#pragma once

#include "app/kit/context.h"

/* The one companion of this type, made when it is first asked for. It closes with its owner. */
gpointer ply_companion_of(PlyContext *context, GType type);
