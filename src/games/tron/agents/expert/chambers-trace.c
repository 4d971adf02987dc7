#include "base/text.h"
#include "games/grid/shapes.h"
#include "games/tron/agents/expert/expert-trace.h"
#include "games/tron/agents/tracing.h"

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
  int *entrances;
  guint8 *is_cut;
  int *sizes; /* by entrance */
} Map;

static void map_territory(const PlyGrid *grid, const PlyVoronoi *voronoi, int seat, Map *map) {
  g_auto(PlyChambers) chambers;
  ply_chambers_init(&chambers, grid);
  for (int i = 0; i < voronoi->n_reached; i++)
    if (voronoi->owners[voronoi->queue[i]] != 1U << seat)
      chambers.marks[voronoi->queue[i]] = PLY_MARK_FOREIGN;
  ply_chambers_map(&chambers, grid->bodies[seat].head, map->entrances, map->is_cut);
}

/* A chamber's size goes on the first of its cells to be shown: the furthest from the head. */
static void draw_cell(PlyTrace *trace, const PlyGrid *grid, Map *map, int cell, int seat) {
  PlyShape shape = ply_grid_shape(grid, cell, PLY_SHAPE_CELL, ply_role_player(seat));
  ply_trace_draw(trace, &chambers_layer, &shape);
  if (map->is_cut[cell]) {
    shape.role = PLY_ROLE_INK;
    shape.style = PLY_STYLE_OUTLINE;
    ply_trace_draw(trace, &cuts_layer, &shape);
  }
  int *size = &map->sizes[map->entrances[cell]];
  if (*size >= LEAST_NUMBERED && !map->is_cut[cell]) {
    ply_grid_trace_number(trace, &chambers_layer, grid, cell, *size, PLY_NO_MOVE);
    *size = 0;
  }
}

void ply_expert_trace_chambers(PlyTrace *trace, const PlyGrid *grid, int seat) {
  g_autofree int *entrances = g_new0(int, ply_grid_n_cells(grid));
  g_autofree int *sizes = g_new0(int, ply_grid_n_cells(grid));
  g_autofree guint8 *is_cut = g_new0(guint8, ply_grid_n_cells(grid));
  Map map = {entrances, is_cut, sizes};
  g_autoptr(PlyVoronoi) voronoi = ply_voronoi_new(grid);
  ply_voronoi_search(voronoi, grid, seat, PLY_DIRECTIONS);
  for (int player = 0; player < grid->state.n_players; player++)
    if (ply_state_is_playing(&grid->state, player))
      map_territory(grid, voronoi, player, &map);
  for (int i = 0; i < voronoi->n_reached; i++)
    sizes[entrances[voronoi->queue[i]]]++;

  ply_trace_declare(trace, &chambers_layer);
  ply_trace_declare(trace, &cuts_layer);
  ply_trace_declare(trace, &ply_front_layer);
  int n_chambers = 0, n_cuts = 0;
  for (int i = voronoi->n_reached; i-- > 0;) {
    int cell = voronoi->queue[i];
    gboolean is_mine = voronoi->owners[cell] == 1U << seat;
    n_chambers += is_mine && entrances[cell] == cell;
    n_cuts += is_mine && is_cut[cell];
    if (entrances[cell] == 0)
      ply_voronoi_trace_owner(trace, grid, voronoi, cell);
    else
      draw_cell(trace, grid, &map, cell, __builtin_ctz(voronoi->owners[cell]));
  }
  ply_trace_value(trace, "chambers", n_chambers);
  ply_trace_value(trace, "cuts", n_cuts);
}

/* The search's own evaluation, with no bounds to cut it short. */
static char *explain_evaluation(const PlyTactics *tactics, const PlyNodeQuery *query,
                                PlyPosition *position, PlyTrace *trace) {
  PlyTerritories found;
  ply_territories_find(position, &found);
  int points = found.is_apart ? ply_evaluate_apart(tactics, position, &found, NULL)
                              : tactics->touching(position, &found, -G_MAXINT, G_MAXINT);
  int mine = found.sides[PLY_SIDE_MINE].cells, theirs = found.sides[PLY_SIDE_THEIRS].cells;
  g_autofree char *score = ply_text_score((double)points / PLY_POINT);
  gboolean is_own = (float)points / PLY_POINT == (float)query->score;
  ply_trace_reason(trace,
                   is_own
                       ? _("The shapes of the two territories, of %d and %d cells, evaluate to %s.")
                       : _("The shapes of the two territories, of %d and %d cells, evaluate to "
                           "%s. The score comes from a longer search than the tree shows."),
                   mine, theirs, score);
  return g_strdup_printf(_("territories of %d and %d, worth %s"), mine, theirs, score);
}

char *ply_expert_explain_node(const PlyTactics *tactics, const PlyNodeQuery *query,
                              PlyTrace *trace) {
  int seat = query->tree->seat;
  if (!query->is_leaf || !ply_state_is_playing(query->future, seat))
    return NULL;
  ply_expert_trace_chambers(trace, ply_grid_of(query->future), seat);
  /* It evaluates only once its rivals have answered, and never while it fills a room alone. */
  if (ply_tree_node(query->tree, query->node)->seat == seat)
    return NULL;
  g_auto(PlyPosition) position;
  ply_position_init(&position, ply_grid_of(query->future), seat);
  return position.n_heads > 1 ? explain_evaluation(tactics, query, &position, trace) : NULL;
}
