#include "session/tree/lines.h"

#include "session/tree/explorer.h"

#include <math.h>

/* In cells. */
#define LINE_WIDTH 0.1F
#define LINE_GAP 0.26F
/* What is left of a body's width while its own ghost lies over it. */
#define THINNED 0.35F

#define KIND(kind) (1U << (kind))

static PlyShape *shape_at(PlyScene *scene, guint index) {
  return &g_array_index(scene->shapes, PlyShape, index);
}

/* What is drawn in layers is about the present, or the chosen line. Zones hold for any line. */
static void hide_drawings(PlyScene *scene) {
  const guint lasting = KIND(PLY_SHAPE_ZONE) | KIND(PLY_SHAPE_HANDLE);
  guint kept = 0;
  for (guint i = 0; i < scene->shapes->len; i++)
    if (shape_at(scene, i)->layer == 0 || (lasting & KIND(shape_at(scene, i)->kind)))
      *shape_at(scene, kept++) = *shape_at(scene, i);
  g_array_set_size(scene->shapes, kept);
}

/* Where one player's piece goes on the way to `end`. */
static GArray *list_places(const PlyExplanation *explanation, int seat, guint32 end) {
  const PlyState *root = explanation->match->state;
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  GArray *points = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  g_array_append_vals(points, (PlyPoint[]){root->game->locate(root, seat, PLY_NO_MOVE)}, 1);
  g_autoptr(GArray) path = ply_tree_path(tree, end);
  for (guint i = 0; i < MIN(path->len, PLY_MAX_NODES_FOLLOWED); i++) {
    const PlyNode *node = ply_tree_node(tree, g_array_index(path, guint32, i));
    if (node->seat != seat || !ply_moves_have(root->game->moves, node->move))
      continue;
    g_autoptr(PlyState) before = ply_tree_future(tree, node->parent, root);
    g_array_append_vals(points, (PlyPoint[]){root->game->locate(before, seat, node->move)}, 1);
  }
  return points;
}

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

/* The piece of the present board that a future one is a later state of. */
static PlyShape *present_of(PlyScene *scene, guint n_present, const PlyShape *future) {
  for (guint i = 0; i < n_present; i++) {
    PlyShape *shape = shape_at(scene, i);
    if (shape->layer == 0 && shape->kind == future->kind && shape->role == future->role)
      return shape;
  }
  return NULL;
}

static gboolean only_grows(const PlyShape *present, const PlyShape *future) {
  if (present->n_points == 0 || present->n_points > future->n_points)
    return FALSE;
  for (guint i = 0; i < present->n_points; i++)
    if (present->points[i].x != future->points[i].x || present->points[i].y != future->points[i].y)
      return FALSE;
  return TRUE;
}

/* A trail gains a ghostly length. A body that moves would vanish under its present self, which
 * therefore thins. */
static void draw_ghost(PlyScene *scene, guint n_present, PlyShape ghost) {
  PlyShape *present = present_of(scene, n_present, &ghost);
  if (present != NULL && ghost.kind == PLY_SHAPE_BODY) {
    if (only_grows(present, &ghost) && !(ghost.style & PLY_STYLE_TAPERED)) {
      ghost.points += present->n_points - 1;
      ghost.n_points -= present->n_points - 1;
    } else {
      present->width *= THINNED;
    }
  } else if (present != NULL && present->x == ghost.x && present->y == ghost.y) {
    return;
  }
  ghost.style |= ghost.kind != PLY_SHAPE_CROSS ? PLY_STYLE_GHOST : 0;
  ply_scene_add(scene, NULL, &ghost);
}

void ply_lines_draw_node(PlyScene *scene, const PlyExplanation *explanation, guint32 node) {
  const guint pieces =
      KIND(PLY_SHAPE_BODY) | KIND(PLY_SHAPE_HEAD) | KIND(PLY_SHAPE_BLOCK) | KIND(PLY_SHAPE_CROSS);
  const PlyState *root = explanation->match->state;
  g_autoptr(PlyState) state = ply_tree_future(ply_trace_get_tree(explanation->trace), node, root);
  g_autoptr(PlyScene) future = ply_state_describe(state, PLY_NO_SEAT);
  hide_drawings(scene);
  guint n_present = scene->shapes->len;
  for (guint i = 0; i < future->shapes->len; i++)
    if (shape_at(future, i)->layer == 0 && (pieces & KIND(shape_at(future, i)->kind)))
      draw_ghost(scene, n_present, *shape_at(future, i));
  for (int seat = 0; seat < root->n_players; seat++) {
    g_autoptr(GArray) places = list_places(explanation, seat, node);
    draw_path(scene, places, PLY_ROLE_INK, PLY_STYLE_DASHED, 0);
  }
}

static void draw_line(PlyScene *scene, const PlyExplanation *explanation, guint32 end,
                      gboolean is_chosen) {
  g_autoptr(GArray) places = list_places(explanation, explanation->seat, end);
  const PlyNode *last = ply_tree_node(ply_trace_get_tree(explanation->trace), end);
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
  hide_drawings(scene);
  if (chosen.end != PLY_NO_NODE)
    draw_line(scene, explanation, chosen.end, TRUE);
  if (rival.move != chosen.move)
    draw_line(scene, explanation, rival.end, FALSE);
}
