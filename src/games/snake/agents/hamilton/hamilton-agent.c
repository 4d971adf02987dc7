/* `hamilton` as an agent: the boards that it refuses, its parameter and its table. */
#include "games/snake/agents/hamilton/hamilton.h"

enum { SHORTCUTS };

static gboolean check_board(const PlyGrid *grid, GError **error) {
  int width = grid->state.width, height = grid->state.height;
  if (MIN(width, height) < 2)
    return ply_fail_as(
        error, PLY_ERROR_AGENT,
        _("No cycle fits a board that is one cell across. Make both sides 2 or more."));
  if (ply_snake_has_walls(grid))
    return ply_fail_as(
        error, PLY_ERROR_AGENT,
        _("The cycle passes through every cell, so walls are in its way. Erase them, or "
          "choose another agent."));
  if (ply_snake_area(grid) % 2 == 1)
    return ply_fail_as(
        error, PLY_ERROR_AGENT,
        _("No cycle passes through every cell of a %d×%d board: a cycle alternates the "
          "colours of a checkerboard, so it needs an even number of cells. Make one side "
          "even."),
        width, height);
  return TRUE;
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  if (!check_board(ply_grid_of(request->state), error))
    return FALSE;
  ply_hamilton_choose(request, ply_request_param(request, SHORTCUTS), decision);
  decision->nodes = decision->n_options;
  return TRUE;
}

static const char *const code[] = {
    N_("aim for the cycle’s next cell"),
    N_("with shortcuts, for each option"),
    N_("  if it skips the apple: no"),
    N_("  if it nears the tail: no"),
    N_("  if it skips the most: aim for it"),
    N_("if that is fatal: seek room"),
    N_("play it"),
    NULL,
};
static const char *const variables[] = {N_("to_apple"), N_("to_tail"), N_("jump"), NULL};

static const PlyParamSpec params[] = {
    [SHORTCUTS] = {"shortcuts", N_("Shortcuts"),
                   N_("Skips parts of the cycle, as long as it passes neither apple nor tail"),
                   PLY_PARAM_CHOICE, "off", .choices = ply_choices_off_on},
    {0},
};

const PlyAgent ply_hamilton_agent = {
    .name = "hamilton",
    .label = N_("Hamiltonian cycle"),
    .summary = N_("Follows one loop through every cell: slow, but sure to fill the board"),
    .params = params,
    .code = code,
    .variables = variables,
    .decide = decide,
};
