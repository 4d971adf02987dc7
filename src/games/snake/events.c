/* What can happen to a snake, and the expectation that it eats. */
#include "games/snake/snake.h"

const PlyEvent ply_snake_events[] = {
    PLY_GRID_EVENTS,
    {"apple", N_("The player has just eaten"), PLY_ROLE_PRIZE},
    {NULL},
};
G_STATIC_ASSERT(PLY_EVENT_APPLE == (PlyEvents)(1 << (G_N_ELEMENTS(ply_snake_events) - 2)));

static char *describe(int player, int ticks) {
  return g_strdup_printf(
      ngettext("Player %d eats within %d tick", "Player %d eats within %d ticks", ticks), player,
      ticks);
}

static char *ask(int player, int ticks) {
  return g_strdup_printf(ngettext("How can player %d eat within %d tick? Give its moves.",
                                  "How can player %d eat within %d ticks? Give its moves.", ticks),
                         player, ticks);
}

static char *report(int player, PlyEvents events, guint32 tick, guint32 ticks) {
  if (events == 0)
    return g_strdup_printf(_("Player %d had not eaten by tick %u."), player, tick);
  return g_strdup_printf(ngettext("Player %d ate at tick %u, after %u tick.",
                                  "Player %d ate at tick %u, after %u ticks.", ticks),
                         player, tick, ticks);
}

const PlyGoal ply_snake_goals[] = {
    {"eat", NC_("expectation", "Eats in time"), PLY_EVENT_APPLE, 0, describe, ask, report,
     .has_deadline = TRUE},
    {NULL},
};
