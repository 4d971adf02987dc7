#include "games/grid/shapes.h"
#include "games/tron/agents/expert/tell.h"
#include "games/tron/agents/show.h"

/* A smaller chamber is a piece of corridor, or too small for a number to tell anything. */
#define LEAST_NUMBERED 4

static const PlyLayer chambers_layer = {
    "chambers", N_("Chambers"),
    N_("Each player’s territory, split at its cut cells, with the size of each chamber"),
    PLY_ROLE_PLAYER};
static const PlyLayer cuts_layer = {"cuts", N_("Cut cells"),
                                    N_("Outlined: a trail that goes through one cannot come back"),
                                    PLY_ROLE_INK};

typedef struct {
  int *doors;
  guint8 *is_cut;
  int *sizes; /* by door */
} Map;

static void map_territory(const PlyGrid *grid, const PlyTerritory *territory, int seat, Map *map) {
  g_auto(PlySurveyor) surveyor;
  ply_surveyor_init(&surveyor, grid);
  for (int i = 0; i < territory->n_reached; i++)
    if (territory->first[territory->queue[i]] != 1U << seat)
      surveyor.marks[territory->queue[i]] = PLY_MARK_FENCE;
  ply_survey_map(&surveyor, grid->bodies[seat].head, map->doors, map->is_cut);
}

/* A chamber's size goes on the first of its cells to be shown: the furthest from the head. */
static void show_cell(PlyTrace *trace, const PlyGrid *grid, Map *map, int cell, int seat) {
  PlyShape shape = ply_grid_shape(grid, cell, PLY_SHAPE_CELL, ply_role_player(seat));
  ply_trace_draw(trace, &chambers_layer, &shape);
  if (map->is_cut[cell]) {
    shape.role = PLY_ROLE_INK;
    shape.style = PLY_STYLE_OUTLINE;
    ply_trace_draw(trace, &cuts_layer, &shape);
  }
  int *size = &map->sizes[map->doors[cell]];
  if (*size >= LEAST_NUMBERED && !map->is_cut[cell]) {
    g_autofree char *number = g_strdup_printf("%d", *size);
    shape = ply_grid_shape(grid, cell, PLY_SHAPE_NUMBER, PLY_ROLE_INK);
    shape.text = number;
    ply_trace_draw(trace, &chambers_layer, &shape);
    *size = 0;
  }
}

void ply_expert_show_chambers(PlyTrace *trace, const PlyGrid *grid, int seat) {
  g_autofree int *doors = g_new0(int, ply_grid_n_cells(grid));
  g_autofree int *sizes = g_new0(int, ply_grid_n_cells(grid));
  g_autofree guint8 *is_cut = g_new0(guint8, ply_grid_n_cells(grid));
  Map map = {doors, is_cut, sizes};
  g_autoptr(PlyTerritory) territory = ply_territory_new(grid);
  ply_territory_divide(territory, grid, seat, PLY_DIRECTIONS);
  for (int player = 0; player < grid->state.n_players; player++)
    if (ply_state_is_playing(&grid->state, player))
      map_territory(grid, territory, player, &map);
  for (int i = 0; i < territory->n_reached; i++)
    sizes[doors[territory->queue[i]]]++;

  ply_trace_declare(trace, &chambers_layer);
  ply_trace_declare(trace, &cuts_layer);
  ply_trace_declare(trace, &ply_tron_front_layer);
  int n_chambers = 0, n_cuts = 0;
  for (int i = territory->n_reached; i-- > 0;) {
    int cell = territory->queue[i];
    gboolean is_mine = territory->first[cell] == 1U << seat;
    n_chambers += is_mine && doors[cell] == cell;
    n_cuts += is_mine && is_cut[cell];
    if (doors[cell] == 0)
      ply_tron_show_owner(trace, grid, territory, cell);
    else
      show_cell(trace, grid, &map, cell, __builtin_ctz(territory->first[cell]));
  }
  ply_trace_value(trace, "chambers", n_chambers);
  ply_trace_value(trace, "cuts", n_cuts);
}
