#include "session/tree/lines.h"

#include "model/node-scene.h"
#include "render/tree/diagram.h"

#include <math.h>

/* In cells. */
#define LINE_WIDTH 0.1F
#define LINE_GAP 0.26F

static void draw_path(PlyScene *scene, GArray *points, PlyRole role, PlyStyle style, float shift) {
  for (guint i = 0; scene->is_grid && i < points->len; i++) {
    g_array_index(points, PlyPoint, i).x += shift;
    g_array_index(points, PlyPoint, i).y += shift;
  }
  if (points->len > 1)
    ply_scene_add(scene, NULL,
                  &(PlyShape){PLY_SHAPE_PATH, role, .style = style | PLY_STYLE_ARROW,
                              .width = scene->is_grid ? LINE_WIDTH : 0, .n_points = points->len,
                              .points = (const PlyPoint *)points->data});
}

static void draw_line(PlyScene *scene, const PlyExplanation *explanation, guint32 end,
                      gboolean is_chosen) {
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  g_autoptr(GArray) places =
      ply_node_list_places(tree, end, explanation->match->state, explanation->seat);
  const PlyNode *last = ply_tree_node(tree, end);
  draw_path(scene, places, is_chosen ? PLY_ROLE_CHOSEN : PLY_RIVAL_ROLE,
            is_chosen ? 0 : PLY_STYLE_DASHED, (is_chosen ? -LINE_GAP : LINE_GAP) / 2);
  PlyPoint tip = g_array_index(places, PlyPoint, places->len - 1);
  if ((last->flags & PLY_NODE_FATAL) && last->seat == explanation->seat)
    ply_scene_add(scene, NULL, &(PlyShape){PLY_SHAPE_CROSS, PLY_ROLE_DANGER, .x = tip.x, tip.y});
}

/* With no line to draw, it shows where the move leads. */
static void mark_move(PlyScene *scene, const PlyExplanation *explanation, PlyMove move) {
  const PlyState *state = explanation->match->state;
  PlyPoint place = state->game->locate(state, explanation->seat, move);
  PlyShape cell = {PLY_SHAPE_CELL, PLY_ROLE_FOCUS, .style = PLY_STYLE_OUTLINE | PLY_STYLE_STRONG,
                   floorf(place.x), floorf(place.y)};
  PlyShape badge = {PLY_SHAPE_BADGE,
                    PLY_ROLE_FOCUS,
                    move,
                    .style = PLY_STYLE_OUTLINE,
                    place.x,
                    place.y,
                    .text = ply_move_label(move)};
  ply_scene_add(scene, NULL, scene->is_grid ? &cell : &badge);
}

void ply_lines_draw_rivals(PlyScene *scene, const PlyExplanation *explanation, PlyMoveLine chosen,
                           PlyMoveLine rival) {
  if (rival.end == PLY_NO_NODE) {
    mark_move(scene, explanation, rival.move);
    return;
  }
  ply_scene_hide_drawings(scene);
  if (chosen.end != PLY_NO_NODE)
    draw_line(scene, explanation, chosen.end, TRUE);
  if (rival.move != chosen.move)
    draw_line(scene, explanation, rival.end, FALSE);
}
