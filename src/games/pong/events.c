/* What can happen to a paddle, and the expectations about the next ball. */
#include "games/pong/pong.h"

const PlyEvent ply_pong_events[] = {
    {"point", N_("The player has just scored"), PLY_ROLE_SAFE},
    {"return", N_("The player has just returned the ball"), PLY_ROLE_NEUTRAL},
    {"miss", N_("The player has just missed the ball"), PLY_ROLE_DANGER},
    {NULL},
};
G_STATIC_ASSERT(PLY_EVENT_MISS == (PlyEvents)(1 << (G_N_ELEMENTS(ply_pong_events) - 2)));

static char *describe_return(int player, int ticks) {
  return g_strdup_printf(_("Player %d returns the next ball"), player);
}

static char *describe_miss(int player, int ticks) {
  return g_strdup_printf(_("Player %d misses the next ball"), player);
}

static char *ask(int player, int ticks) {
  return g_strdup_printf(_("Does player %d return the next ball? Why?"), player);
}

static char *report(int player, PlyEvents events, guint32 tick, guint32 ticks) {
  return g_strdup_printf(events & PLY_EVENT_RETURN ? _("Player %d returned the ball at tick %u.")
                                                   : _("Player %d missed the ball at tick %u."),
                         player, tick);
}

const PlyGoal ply_pong_goals[] = {
    {"return", NC_("expectation", "Returns the next ball"), PLY_EVENT_RETURN, PLY_EVENT_MISS,
     describe_return, ask, report, .answer = TRUE},
    {"miss", NC_("expectation", "Misses the next ball"), PLY_EVENT_MISS, PLY_EVENT_RETURN,
     describe_miss, ask, report, .answer = FALSE},
    {NULL},
};
