#include "model/node-scene.h"

#include "base/text.h"

#include <math.h>

/* In cells. */
#define LINE_WIDTH 0.1F
/* What is left of a body's width while its own ghost lies over it. */
#define THINNED 0.35F

#define KIND(kind) (1U << (kind))

static PlyShape *shape_at(PlyScene *scene, guint index) {
  return &g_array_index(scene->shapes, PlyShape, index);
}

static const PlyTree *tree_of(PlyNodeRef ref) {
  return ply_trace_get_tree(ref.moment->trace);
}

void ply_scene_hide_drawings(PlyScene *scene) {
  const guint lasting = KIND(PLY_SHAPE_ZONE) | KIND(PLY_SHAPE_HANDLE);
  guint kept = 0;
  for (guint i = 0; i < scene->shapes->len; i++)
    if (shape_at(scene, i)->layer == 0 || (lasting & KIND(shape_at(scene, i)->kind)))
      *shape_at(scene, kept++) = *shape_at(scene, i);
  g_array_set_size(scene->shapes, kept);
}

static PlyPoint place_of(const PlyTree *tree, const PlyNode *node, const PlyState *root) {
  if (node->flags & PLY_NODE_PLACED && root->game->is_grid)
    return (PlyPoint){(float)node->x + 0.5F, (float)node->y + 0.5F};
  g_autoptr(PlyState) before = ply_tree_future(tree, node->parent, root);
  return root->game->locate(before, node->seat, node->move);
}

GArray *ply_node_list_places(const PlyTree *tree, guint32 end, const PlyState *root, int seat) {
  GArray *points = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  g_array_append_vals(points, (PlyPoint[]){root->game->locate(root, seat, PLY_NO_MOVE)}, 1);
  g_autoptr(GArray) path = ply_tree_path(tree, end);
  for (guint i = 0; i < MIN(path->len, PLY_MAX_NODES_FOLLOWED); i++) {
    const PlyNode *node = ply_tree_node(tree, g_array_index(path, guint32, i));
    if (node->seat == seat && ply_moves_have(root->game->moves, node->move))
      g_array_append_vals(points, (PlyPoint[]){place_of(tree, node, root)}, 1);
  }
  return points;
}

static void draw_ways(PlyNodeRef ref, PlyScene *scene) {
  for (int seat = 0; seat < ref.match->state->n_players; seat++) {
    g_autoptr(GArray) places = ply_node_list_places(tree_of(ref), ref.node, ref.match->state, seat);
    PlyShape way = ply_shape_path(PLY_ROLE_INK, PLY_STYLE_DASHED | PLY_STYLE_ARROW,
                                  scene->is_grid ? LINE_WIDTH : 0, (const PlyPoint *)places->data,
                                  places->len);
    /* A ghost alone shows a single move better. */
    if (places->len > 2)
      ply_scene_add(scene, NULL, &way);
  }
}

/* A line would strike through a search's numbers. */
static void outline_way(PlyNodeRef ref, PlyScene *scene) {
  g_autoptr(GArray) places =
      ply_node_list_places(tree_of(ref), ref.node, ref.match->state, tree_of(ref)->seat);
  for (guint i = 1; i < places->len; i++) {
    PlyPoint place = g_array_index(places, PlyPoint, i);
    ply_scene_add(scene, NULL,
                  &(PlyShape){PLY_SHAPE_CELL, PLY_ROLE_INK, .style = PLY_STYLE_OUTLINE,
                              floorf(place.x), floorf(place.y)});
  }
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

static void draw_ghosts(const PlyState *state, PlyScene *scene) {
  const guint pieces =
      KIND(PLY_SHAPE_BODY) | KIND(PLY_SHAPE_HEAD) | KIND(PLY_SHAPE_BLOCK) | KIND(PLY_SHAPE_CROSS);
  g_autoptr(PlyScene) future = ply_state_describe(state, PLY_NO_SEAT);
  guint n_present = scene->shapes->len;
  for (guint i = 0; i < future->shapes->len; i++)
    if (shape_at(future, i)->layer == 0 && (pieces & KIND(shape_at(future, i)->kind)))
      draw_ghost(scene, n_present, *shape_at(future, i));
}

static gboolean is_leaf(const PlyTree *tree, guint32 node) {
  for (guint32 later = node + 1; later < ply_tree_size(tree); later++)
    if (ply_tree_node(tree, later)->parent == node)
      return FALSE;
  return TRUE;
}

/* Asks the agent, which works on `work`. Returns the sum, or NULL. */
static char *account_for(PlyNodeRef ref, const PlyState *future, PlyTrace *work) {
  const PlyTree *tree = tree_of(ref);
  const PlyPlayer *player = ref.match->players[tree->seat];
  double score = ply_node_score_at(tree, ref.moment, ref.node);
  if (isnan(score))
    return NULL;
  if (player->agent->explain_node == NULL)
    return player->agent->is_external ? g_strdup(ply_tree_note(tree, ref.node)) : NULL;
  PlyNodeQuery query = {tree,   ref.node,  score, is_leaf(tree, ref.node), ref.match->state,
                        future, ref.moment};
  char *sum = player->agent->explain_node(&query, work);
  return sum != NULL ? ply_text_typeset(sum) : NULL;
}

static void set_caption(PlyScene *scene, const char *sum, gboolean is_map) {
  g_autofree char *caption = sum != NULL ? g_strdup_printf(_("At this node: %s"), sum)
                             : is_map    ? g_strdup(_("The way to this node"))
                                         : g_strdup(_("The board at this node"));
  scene->caption = g_string_chunk_insert(scene->strings, caption);
}

void ply_node_describe(PlyNodeRef ref, gboolean is_picked, PlyScene *scene) {
  const PlyTree *tree = tree_of(ref);
  g_autoptr(PlyState) future = ply_tree_future(tree, tree->is_map ? 0 : ref.node, ref.match->state);
  g_autoptr(PlyTrace) work = ply_trace_new(tree->seat);
  g_autofree char *sum = account_for(ref, future, work);
  g_autoptr(PlyMoment) drawn = ply_moment_new(work, PLY_STEP_END);
  if (is_picked && !tree->is_map)
    ply_scene_hide_drawings(scene);
  if (!tree->is_map)
    draw_ghosts(future, scene);
  if (tree->is_map)
    outline_way(ref, scene);
  else if (is_picked)
    draw_ways(ref, scene);
  ply_moment_describe(drawn, scene);
  if (ref.moment->step == PLY_STEP_END || !isnan(ply_node_score_at(tree, ref.moment, ref.node)))
    ply_trace_describe_node(ref.moment->trace, ref.node, scene);
  set_caption(scene, sum, tree->is_map);
}

char *ply_node_reason(PlyNodeRef ref) {
  g_autoptr(PlyState) future = ply_tree_future(tree_of(ref), ref.node, ref.match->state);
  g_autoptr(PlyTrace) work = ply_trace_new(tree_of(ref)->seat);
  g_free(account_for(ref, future, work));
  return g_strdup(ply_trace_get_reason(work));
}
