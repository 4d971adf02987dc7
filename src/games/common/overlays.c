#include "games/common/overlays.h"

const PlyLayer ply_regions_layer = {"regions", N_("Regions"),
                                    N_("The cells that each option can reach, paler with distance"),
                                    PLY_ROLE_REGION};
const PlyLayer ply_territories_layer = {
    "territories", N_("Territories"),
    N_("The cells that each player reaches before any other, after any expected line"),
    PLY_ROLE_PLAYER};
const PlyLayer ply_front_layer = {"front", N_("Front"),
                                  N_("Hatched: the cells that players reach at the same time"),
                                  PLY_ROLE_NEUTRAL};
const PlyLayer ply_arrivals_layer = {"arrivals", N_("Arrivals"),
                                     N_("The ticks that the first player to get there needs"),
                                     PLY_ROLE_INK, TRUE};

void ply_trace_owners(PlyTrace *trace, PlyShape tint, guint seats) {
  gboolean is_tied = __builtin_popcount(seats) > 1;
  tint.role = is_tied ? PLY_ROLE_NEUTRAL : ply_role_player(__builtin_ctz(seats));
  tint.style = is_tied ? PLY_STYLE_HATCHED : 0;
  ply_trace_draw(trace, is_tied ? &ply_front_layer : &ply_territories_layer, &tint);
}

float ply_region_strength(const PlyState *state, int distance) {
  float half_way = (float)(state->width + state->height) / 3;
  return half_way / (half_way + (float)distance);
}
