/* `render`, when what it writes is a web page. */
#pragma once

#include "cli/commands/render/renderer.h"

gboolean ply_render_game_page(PlyRenderer *renderer, GError **error);
gboolean ply_render_lesson_page(const PlyRenderOptions *options, PlyCall *call, GError **error);
