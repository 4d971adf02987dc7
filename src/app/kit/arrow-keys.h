/* Who gets the arrow keys, and what they mean. */
#pragma once

#include "model/move.h"

#include <gdk/gdk.h>

/* A widget with this CSS class gets the arrows, Home, End and Space while it has the focus. */
#define PLY_TAKES_ARROWS "takes-arrows"
/* The class of a slider that leaves these two keys to the window. */
#define PLY_LEAVES_UP_AND_DOWN "leaves-up-and-down"

/* PLY_NO_MOVE for any other key. */
static inline PlyMove ply_move_of_arrow_key(guint key) {
  static const guint arrows[] = {GDK_KEY_Up, GDK_KEY_Right, GDK_KEY_Down, GDK_KEY_Left};
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++)
    if (key == arrows[move])
      return move;
  return PLY_NO_MOVE;
}
