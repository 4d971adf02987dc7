/* `cell-tree` as an agent: the boards that it refuses, and its table. */
#include "games/snake/agents/cell-tree/cell-tree.h"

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
         ply_cell_tree_choose(request, decision, error);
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
