/* On a grid a playout is each player's way. Elsewhere a piece stays in its lane, so its way would
 * say nothing: the playout is the pieces at a few moments instead, as under a stroboscope. */
#include "games/common/mcts/playout-drawing.h"

/* In all of a decision's playouts. */
#define MAX_TICKS_DRAWN 1000000
/* About how many moments a piece that crosses the board is seen at. */
#define FLASHES_ACROSS 12
/* In cells. */
#define WAY_WIDTH 0.1F

const PlyLayer ply_playout_layer = {
    "playout", N_("Playout"),
    N_("While stepping: the random game that is played from the new node"), PLY_ROLE_NEUTRAL};

struct PlyPlayoutDrawing {
  GArray *ways[PLY_MAX_PLAYERS]; /* PlyPoint */
  GArray *pieces;                /* PlyShape */
  GArray *drawn;                 /* guint */
  guint ticks;                   /* of all playouts so far */
};

static void extend_ways(PlyPlayoutDrawing *drawing, const PlyState *state,
                        const PlyMove moves[PLY_MAX_PLAYERS]) {
  for (int seat = 0; seat < state->n_players; seat++) {
    if (!ply_state_is_playing(state, seat))
      continue;
    if (drawing->ways[seat]->len == 0)
      g_array_append_vals(drawing->ways[seat],
                          (PlyPoint[]){state->game->locate(state, seat, PLY_NO_MOVE)}, 1);
    g_array_append_vals(drawing->ways[seat],
                        (PlyPoint[]){state->game->locate(state, seat, moves[seat])}, 1);
  }
}

static void flash(PlyPlayoutDrawing *drawing, const PlyState *state) {
  g_autoptr(PlyScene) scene = ply_state_describe(state, PLY_NO_SEAT);
  for (guint i = 0; i < scene->shapes->len; i++) {
    const PlyShape *shape = ply_scene_shape(scene, i);
    PlyShape ghost = {PLY_SHAPE_BLOCK, shape->role,  .style = PLY_STYLE_GHOST, shape->x, shape->y,
                      shape->width,    shape->height};
    if (shape->kind == PLY_SHAPE_BLOCK && shape->layer == 0)
      g_array_append_val(drawing->pieces, ghost);
  }
}

static void watch(const PlyState *state, const PlyMove moves[PLY_MAX_PLAYERS], gpointer data) {
  PlyPlayoutDrawing *drawing = data;
  if (drawing->ticks == MAX_TICKS_DRAWN)
    return;
  drawing->ticks++;
  if (state->game->is_grid)
    extend_ways(drawing, state, moves);
  else if (state->tick % MAX(state->width / FLASHES_ACROSS, 1) == 0)
    flash(drawing, state);
}

PlyPlayoutDrawing *ply_playout_drawing_new(PlyPlayout *playout) {
  PlyPlayoutDrawing *drawing = g_new0(PlyPlayoutDrawing, 1);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    drawing->ways[seat] = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  drawing->pieces = g_array_new(FALSE, FALSE, sizeof(PlyShape));
  drawing->drawn = g_array_new(FALSE, FALSE, sizeof(guint));
  playout->watch = watch;
  playout->data = drawing;
  return drawing;
}

void ply_playout_drawing_free(PlyPlayoutDrawing *drawing) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    g_array_unref(drawing->ways[seat]);
  g_array_unref(drawing->pieces);
  g_array_unref(drawing->drawn);
  g_free(drawing);
}

static void draw(PlyPlayoutDrawing *drawing, PlyShape shape, PlyTrace *trace) {
  guint drawn = ply_trace_draw(trace, &ply_playout_layer, &shape);
  g_array_append_val(drawing->drawn, drawn);
}

/* A way that ends in a crash stops at the edge of the cell that it hits. */
static void draw_way(PlyPlayoutDrawing *drawing, const PlyState *end, int seat, PlyTrace *trace) {
  GArray *way = drawing->ways[seat];
  PlyPoint *last = &g_array_index(way, PlyPoint, way->len - 1);
  PlyOutcome outcome = end->players[seat].outcome;
  gboolean has_crashed = outcome == PLY_LOST || outcome == PLY_DRAWN;
  if (has_crashed) {
    *last = (PlyPoint){(last[0].x + last[-1].x) / 2, (last[0].y + last[-1].y) / 2};
    draw(drawing, (PlyShape){PLY_SHAPE_CROSS, PLY_ROLE_DANGER, .x = last->x, .y = last->y}, trace);
  }
  draw(drawing,
       ply_shape_path(ply_role_player(seat), has_crashed ? 0 : PLY_STYLE_ARROW, WAY_WIDTH,
                      (const PlyPoint *)way->data, way->len),
       trace);
}

void ply_playout_drawing_show(PlyPlayoutDrawing *drawing, const PlyState *end, PlyTrace *trace) {
  if (drawing->ticks == MAX_TICKS_DRAWN) {
    ply_trace_cut_short(trace);
    return;
  }
  for (int seat = 0; seat < end->n_players; seat++) {
    if (drawing->ways[seat]->len > 0)
      draw_way(drawing, end, seat, trace);
    g_array_set_size(drawing->ways[seat], 0);
  }
  for (guint i = 0; i < drawing->pieces->len; i++)
    draw(drawing, g_array_index(drawing->pieces, PlyShape, i), trace);
  g_array_set_size(drawing->pieces, 0);
}

void ply_playout_drawing_erase(PlyPlayoutDrawing *drawing, PlyTrace *trace) {
  for (guint i = 0; i < drawing->drawn->len; i++)
    ply_trace_erase(trace, g_array_index(drawing->drawn, guint, i));
  g_array_set_size(drawing->drawn, 0);
}
