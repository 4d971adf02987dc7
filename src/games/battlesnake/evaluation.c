/* A position is worth half its lead in territory, plus a few points for each piece by which the
 * snake is the longest. Each part is within half the board's cells, so the sum is below a win. */
#include "model/evaluation.h"
#include "games/battlesnake/agents/rivals.h"
#include "games/battlesnake/agents/tracing.h"
#include "games/battlesnake/agents/voronoi/voronoi.h"
#include "games/battlesnake/battlesnake.h"

#define PIECE_POINTS (PLY_MEAL_CELLS / 2)

static gpointer new_scratch(const PlyState *state) {
  return ply_flood_new(ply_battle_of(state));
}

static int count_lead(const PlyBattle *battle, int seat) {
  int most = (ply_battle_area(battle) - 1) / 2 / PIECE_POINTS, lead = ply_battle_lead(battle, seat);
  return ply_battle_is_solo(battle) ? 0 : CLAMP(lead, -most, most);
}

static int add_up(PlyClaims claims, int lead) {
  return (claims.mine - claims.theirs) / 2 + PIECE_POINTS * lead;
}

static int score(const PlyState *state, int seat, gpointer scratch) {
  const PlyBattle *battle = ply_battle_of(state);
  return add_up(ply_claims_find(scratch, battle, seat, PLY_DIRECTIONS), count_lead(battle, seat));
}

static char *explain(const PlyState *state, int seat, PlyTrace *trace) {
  const PlyBattle *battle = ply_battle_of(state);
  g_autoptr(PlyFlood) flood = ply_flood_new(battle);
  PlyClaims claims = ply_claims_find(flood, battle, seat, PLY_DIRECTIONS);
  int lead = count_lead(battle, seat);
  for (int i = 0; i < flood->n_reached; i++)
    ply_flood_trace_owner(trace, flood, flood->queue[i]);
  ply_trace_reason(trace,
                   ngettext("From here it is first to %d cell, and beaten to %d; any half is "
                            "dropped. Its lead in length counts as %d.",
                            "From here it is first to %d cells, and beaten to %d; any half is "
                            "dropped. Its lead in length counts as %d.",
                            claims.mine),
                   claims.mine, claims.theirs, lead);
  return g_strdup_printf("(%d − %d) / 2 %s %d × %d = %d", claims.mine, claims.theirs,
                         lead < 0 ? "−" : "+", PIECE_POINTS, ABS(lead), add_up(claims, lead));
}

/* Two ticks of eight snakes would be millions of positions. */
static guint find_bystanders(const PlyState *state, int seat, int depth) {
  int rivals[PLY_MAX_PLAYERS], n_moving = MAX(1, 4 - depth);
  guint seats = 0;
  for (int i = ply_battle_list_rivals(ply_battle_of(state), seat, rivals); i-- > n_moving;)
    seats |= 1U << rivals[i];
  return seats;
}

static const PlyLayer *const layers[] = {&ply_territories_layer, &ply_front_layer, NULL};

const PlyEvaluation ply_battle_evaluation = {layers, new_scratch, (GDestroyNotify)ply_flood_free,
                                             score,  explain,     find_bystanders};
