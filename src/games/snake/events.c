/* What can happen to a snake, and the expectation that it eats. */
#include "games/common/meals.h"
#include "games/snake/snake.h"

const PlyEvent ply_snake_events[] = {
    PLY_GRID_EVENTS,
    {"apple", N_("The player has just eaten"), PLY_ROLE_PRIZE},
    {NULL},
};
G_STATIC_ASSERT(PLY_EVENT_APPLE == (PlyEvents)(1 << (G_N_ELEMENTS(ply_snake_events) - 2)));

const PlyGoal ply_snake_goals[] = {PLY_GOAL_EAT(PLY_EVENT_APPLE), {NULL}};
