/* Values and arrows on the board, drawn again as they change, and the pace of their trace. A long
 * run first has steps for each update, then one step for each layer, and when even that does not
 * fit it skips to the end. */
#pragma once

#include "games/maze/agents/mdp/solution.h"

typedef struct {
  float values[PLY_N_MOVES]; /* by side, to three decimals; PLY_STAY is the cell's own */
  guint8 has_value, arrows;  /* PlyMoveSet */
  guint value_shapes[PLY_N_MOVES], arrow_shapes[4];
} PlyDrawnCell;

struct PlyValueMap {
  PlyTrace *trace;
  const PlySolution *solution; /* the finished one */
  const PlyLayer *layer;
  int walker;
  PlyDrawnCell *cells;
  guint n_shapes, n_layers;
  guint64 n_updates, n_detailed; /* so far, and how many get steps of their own */
};

/* Starts with a step on `line`, in which the exits get their values. */
PlyValueMap ply_value_map_new(const PlySolution *solution, const PlyRequest *request,
                              const PlyLayer *layer, int line);
void ply_value_map_clear(PlyValueMap *map);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyValueMap, ply_value_map_clear)

void ply_value_map_set(PlyValueMap *map, int cell, PlyMove side, double value);
/* Where all four moves tie there is nothing to point at. */
void ply_value_map_point(PlyValueMap *map, int cell, PlyMoveSet moves);

static inline gboolean ply_value_map_is_detailed(const PlyValueMap *map) {
  return map->n_updates < map->n_detailed;
}

/* A step of the layer that is under way. */
void ply_value_map_step(PlyValueMap *map, int line);
/* Takes the text. */
void ply_value_map_remark(PlyValueMap *map, char *text);
/* Plots its point, and gives the options the walker's values. FALSE when the next layer, with up to
 * `n_shapes` more, would not fit. */
gboolean ply_value_map_end_layer(PlyValueMap *map, const double walker_q[4], guint n_shapes);

/* The last step, on `line`: the rest of the curve, and the policy. */
void ply_value_map_finish(PlyValueMap *map, int line);

/* To three decimals, and never −0.000. */
double ply_value_rounded(double value);
