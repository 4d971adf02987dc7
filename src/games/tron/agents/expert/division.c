#include "games/tron/agents/expert/division.h"

static gboolean owns(const PlyPosition *position, int side, int cell) {
  guint first = position->voronoi->owners[cell], me = 1U << position->seats[PLY_ME];
  return side == PLY_SIDE_MINE ? first == me : first != 0 && (first & me) == 0;
}

static void count_cell(const PlyPosition *position, int side, int cell, PlyLand *land) {
  int n_free = 0, n_owned = 0;
  for (PlyMove move = PLY_UP; move <= PLY_LEFT; move++) {
    int next = cell + position->steps[move];
    gboolean is_owned = owns(position, side, next);
    n_free += ply_grid_is_free(position->grid, next);
    n_owned += is_owned;
    land->edges += is_owned && next > cell;
  }
  land->cells++;
  land->front += n_owned < n_free;
}

/* The search moves only its own list of heads, so the grid has to be told where they are. */
static void place_heads(PlyPosition *position) {
  for (int head = 0; head < position->n_heads; head++) {
    int seat = position->seats[head], cell = position->heads.cells[head];
    position->grid->bodies[seat].head = cell;
    position->grid->state.players[seat].outcome = cell != PLY_NO_CELL ? PLY_RUNNING : PLY_LOST;
  }
}

static void voronoi_by_queue(PlyPosition *position, PlyDivision *division) {
  PlyVoronoi *voronoi = position->voronoi;
  place_heads(position);
  PlyVoronoiCounts counts =
      ply_voronoi_search(voronoi, position->grid, position->seats[PLY_ME], PLY_DIRECTIONS);
  for (int side = 0; side < 2; side++) {
    division->lands[side] = (PlyLand){0};
    for (int i = 0; i < voronoi->n_reached; i++)
      if (owns(position, side, voronoi->queue[i]))
        count_cell(position, side, voronoi->queue[i], &division->lands[side]);
  }
  division->is_apart = counts.tied == 0 && division->lands[PLY_SIDE_MINE].front == 0;
}

void ply_divide(PlyPosition *position, PlyDivision *division) {
  if (position->voronoi == NULL) {
    ply_divide_by_bits(position, division);
  } else if (position->ribbon == NULL || !ply_divide_by_ribbon(position, division)) {
    g_clear_pointer(&position->ribbon, g_free);
    voronoi_by_queue(position, division);
  }
}

static void mark_outside(PlyPosition *position, const PlyDivision *division, int side, int head,
                         guint32 mark) {
  const PlyVoronoi *voronoi = position->voronoi;
  if (voronoi == NULL) {
    ply_division_mark_by_bits(position, division, side, head, mark);
    return;
  }
  if (position->ribbon != NULL) {
    ply_division_mark_by_ribbon(position, side, head, mark);
    return;
  }
  for (int i = 0; i < voronoi->n_reached; i++)
    if (!owns(position, side, voronoi->queue[i]))
      position->surveyor.marks[voronoi->queue[i]] = mark;
}

int ply_division_hold(PlyPosition *position, const PlyDivision *division, int side, int head) {
  mark_outside(position, division, side, head, PLY_MARK_FENCE);
  int hold = ply_survey_hold(&position->surveyor, head);
  mark_outside(position, division, side, head, PLY_MARK_OPEN);
  return hold;
}
