/* Moving the ball, its velocity and the paddles by hand. */
#pragma once

#include "model/editor.h"

extern const PlyEditor ply_pong_editor;
