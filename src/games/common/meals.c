#include "games/common/meals.h"

char *ply_meal_describe(int player, int ticks) {
  return g_strdup_printf(
      ngettext("Player %d eats within %d tick", "Player %d eats within %d ticks", ticks), player,
      ticks);
}

char *ply_meal_ask(int player, int ticks) {
  return g_strdup_printf(ngettext("How can player %d eat within %d tick? Give its moves.",
                                  "How can player %d eat within %d ticks? Give its moves.", ticks),
                         player, ticks);
}

char *ply_meal_report(int player, PlyEvents events, guint32 tick, guint32 ticks) {
  if (events == 0)
    return g_strdup_printf(_("Player %d had not eaten by tick %u."), player, tick);
  return g_strdup_printf(ngettext("Player %d ate at tick %u, after %u tick.",
                                  "Player %d ate at tick %u, after %u ticks.", ticks),
                         player, tick, ticks);
}
