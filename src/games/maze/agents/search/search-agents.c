/* The five searches as agents: their names, parameters and pseudo-code. */
#include "games/maze/agents/search/search.h"

enum { PARAM_WEIGHT, PARAM_HEURISTIC, PARAM_TIES };

static const PlyChoice metrics[] = {
    [PLY_MANHATTAN] = {"manhattan", N_("Manhattan")},
    [PLY_EUCLIDEAN] = {"euclidean", N_("Euclidean")},
    [PLY_ZERO] = {"zero", N_("Zero")},
    {0},
};
static const PlyChoice ties[] = {
    {"oldest", N_("Oldest first")}, {"least-h", N_("Least h first")}, {0}};

#define HEURISTIC                                                                                  \
  {                                                                                                \
    "heuristic", N_("Heuristic"),                                                                  \
        N_("How h guesses the cost that remains: by rows plus columns, in a straight line, or "    \
           "not at all"),                                                                          \
        PLY_PARAM_CHOICE, "manhattan", .choices = metrics                                          \
  }

static const PlyParamSpec greedy_params[] = {HEURISTIC, {0}};
static const PlyParamSpec a_star_params[] = {
    {"weight", N_("Weight"),
     N_("What h is multiplied by. Above 1 it may overestimate, and the path may cost more than the "
        "cheapest"),
     PLY_PARAM_REAL, "1", 0, 10},
    HEURISTIC,
    {"ties", N_("Ties"), N_("Which cell it takes among those with the least f"), PLY_PARAM_CHOICE,
     "oldest", .choices = ties},
    {0},
};

#define CODE(take, add)                                                                            \
  {                                                                                                \
    N_("put the start on the frontier"), take, N_("  a goal? Follow its path"), add,               \
        N_("none left: there is no way"), NULL                                                     \
  }
#define ADD_NEW N_("  add each new neighbour")
#define ADD_CHEAPER N_("  add each new or cheaper neighbour")

static const char *const variables[] = {N_("taken"), N_("frontier"),  N_("depth"),      "g", "h",
                                        "f",         N_("path_cost"), N_("path_moves"), NULL};

static gboolean decide_dfs(PlyRequest *request, PlyDecision *decision, GError **error) {
  ply_search_walk(request, (PlyStrategy){&ply_depth_first}, decision);
  return TRUE;
}

static gboolean decide_bfs(PlyRequest *request, PlyDecision *decision, GError **error) {
  ply_search_walk(request, (PlyStrategy){&ply_breadth_first}, decision);
  return TRUE;
}

static gboolean decide_uniform_cost(PlyRequest *request, PlyDecision *decision, GError **error) {
  ply_search_walk(request, (PlyStrategy){&ply_uniform_cost}, decision);
  return TRUE;
}

static gboolean decide_greedy(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyStrategy strategy = {&ply_greedy, ply_request_param(request, 0)};
  ply_search_walk(request, strategy, decision);
  return TRUE;
}

static gboolean decide_a_star(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyStrategy strategy = {&ply_a_star, ply_request_param(request, PARAM_HEURISTIC),
                          ply_request_real(request, PARAM_WEIGHT),
                          ply_request_param(request, PARAM_TIES)};
  ply_search_walk(request, strategy, decision);
  return TRUE;
}

static const char *const dfs_code[] = CODE(N_("take the newest cell"), ADD_NEW);

const PlyAgent ply_maze_dfs_agent = {
    .name = "dfs",
    .label = N_("Depth-first search"),
    .summary = N_("Takes the newest cell, so it plunges on until it must back up"),
    .code = dfs_code,
    .variables = variables,
    .decide = decide_dfs,
    .explain_node = ply_search_explain_node,
};

static const char *const bfs_code[] = CODE(N_("take the oldest cell"), ADD_NEW);

const PlyAgent ply_maze_bfs_agent = {
    .name = "bfs",
    .label = N_("Breadth-first search"),
    .summary = N_("Takes the oldest cell, and finds the path with the fewest moves"),
    .code = bfs_code,
    .variables = variables,
    .decide = decide_bfs,
    .explain_node = ply_search_explain_node,
    .find_ties = ply_search_find_as_short,
};

static const char *const uniform_cost_code[] =
    CODE(N_("take the cell with the least g"), ADD_CHEAPER);

const PlyAgent ply_maze_uniform_cost_agent = {
    .name = "uniform-cost",
    .label = N_("Uniform-cost search"),
    .summary = N_("Takes the cell that is cheapest to reach, and finds the cheapest path"),
    .code = uniform_cost_code,
    .variables = variables,
    .decide = decide_uniform_cost,
    .explain_node = ply_search_explain_node,
    .find_ties = ply_search_find_as_cheap,
};

static const char *const greedy_code[] = CODE(N_("take the cell with the least h"), ADD_NEW);

const PlyAgent ply_maze_greedy_agent = {
    .name = "greedy",
    .label = N_("Greedy best-first search"),
    .summary = N_("Takes the cell that looks nearest to a goal, whatever it cost to reach"),
    .params = greedy_params,
    .code = greedy_code,
    .variables = variables,
    .decide = decide_greedy,
    .explain_node = ply_search_explain_node,
};

static const char *const a_star_code[] = CODE(N_("take the least f = g + weight × h"), ADD_CHEAPER);

const PlyAgent ply_maze_a_star_agent = {
    .name = "a-star",
    .label = N_("A* search"),
    .summary = N_("Takes the cell with the least cost so far plus cost guessed"),
    .params = a_star_params,
    .code = a_star_code,
    .variables = variables,
    .decide = decide_a_star,
    .explain_node = ply_search_explain_node,
    .find_ties = ply_search_find_as_cheap,
};
