/* The expectation that a player eats, for the games that have food. */
#pragma once

#include "model/game.h"

#define PLY_GOAL_EAT(event)                                                                        \
  {                                                                                                \
    "eat", NC_("expectation", "Eats in time"), event, 0, ply_meal_describe, ply_meal_ask,          \
        ply_meal_report, .has_deadline = TRUE                                                      \
  }

char *ply_meal_describe(int player, int ticks);
char *ply_meal_ask(int player, int ticks);
char *ply_meal_report(int player, PlyEvents events, guint32 tick, guint32 ticks);
