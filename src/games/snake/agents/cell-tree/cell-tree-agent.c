/* `cell-tree` and `hug` as agents: the boards that they refuse, and their tables. */
#include "games/snake/agents/cell-tree/hug.h"

static gboolean check_board(const PlyGrid *grid, GError **error) {
  if (grid->state.width % 2 || grid->state.height % 2)
    return ply_fail_as(error, PLY_ERROR_AGENT,
                       _("A %d×%d board cannot be cut into 2×2 blocks. Make both sides even."),
                       grid->state.width, grid->state.height);
  if (ply_snake_has_walls(grid))
    return ply_fail_as(
        error, PLY_ERROR_AGENT,
        _("The lanes pass through every cell, so walls are in their way. Erase them, or "
          "choose another agent."));
  return TRUE;
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  return check_board(ply_grid_of(request->state), error) &&
         ply_cell_tree_choose(request, ply_cell_tree_make_plan, decision, error);
}

static const char *const code[] = {
    N_("if a plan is under way: keep it"),
    N_("else search along the lanes"),
    N_("  close the cheapest, until the apple"),
    N_("    open its exits; a breach costs"),
    N_("  add that way to the plan, but"),
    N_("  at a lasting breach: turn, search"),
    N_("  keep the plan if no breach is left"),
    N_("no plan: seek room, and a lane"),
    N_("play it"),
    NULL,
};
static const char *const variables[] = {N_("cost"), "open", "closed", N_("planned"), NULL};

const PlyAgent ply_cell_tree_agent = {
    .name = "cell-tree",
    .label = N_("Cell tree"),
    .summary = N_("Keeps to one-way lanes, on the shortest way that leaves every block reachable"),
    .code = code,
    .variables = variables,
    .decide = decide,
};

static gboolean decide_hug(PlyRequest *request, PlyDecision *decision, GError **error) {
  ply_hug_trace_declare(request->trace);
  return check_board(ply_grid_of(request->state), error) &&
         ply_cell_tree_choose(request, ply_hug_make_plan, decision, error);
}

static const char *const hug_code[] = {
    N_("if a plan is under way: keep it"),
    N_("else a first plan sets a deadline"),
    N_("  take the oldest way, until the apple"),
    N_("    try each exit that is in time"),
    N_("    keep the best for a cell and tick"),
    N_("  if one eats: it is the plan"),
    N_("  else keep the first plan"),
    N_("no plan: seek room, and a lane"),
    N_("play it"),
    NULL,
};
static const char *const hug_variables[] = {
    N_("deadline"), N_("soonest"), N_("open_sides"), "open", "closed", "planned", NULL};

const PlyAgent ply_hug_agent = {
    .name = "hug",
    .label = N_("Hug"),
    .summary = N_("Keeps to one-way lanes, on a quick way that hugs its body and the walls"),
    .code = hug_code,
    .variables = hug_variables,
    .decide = decide_hug,
};
