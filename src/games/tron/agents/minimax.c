/* Look some ticks ahead, and expect the worst. All players really move at once; here the others
 * answer after us, so a score is one that we can hold even against opponents who guess our move. */
#include "games/grid/shapes.h"
#include "games/tron/agents/agents.h"
#include "games/tron/agents/show.h"

#include <math.h>

enum { PARAM_DEPTH, PARAM_PRUNE };
static const PlyParamSpec params[] = {
    {"depth", N_("Depth"), N_("How many ticks it looks ahead; in each, every player moves"),
     PLY_PARAM_INT, "2", 1, 12},
    {"prune", N_("Prune"), N_("Alpha-beta: skips the moves that cannot change the result"),
     PLY_PARAM_CHOICE, "on", .choices = ply_choices_off_on},
    {0},
};

enum {
  LINE_OPTION,
  LINE_FATAL,
  LINE_TRY,
  LINE_END,
  LINE_LEAF,
  LINE_MINE,
  LINE_THEIRS,
  LINE_PRUNE,
  LINE_CHOOSE
};
static const char *const code[] = {
    N_("for each option"),
    N_("  if it is fatal: score 0, skip it"),
    N_("  try a move, player by player"),
    N_("    game over: win, draw or loss"),
    N_("    at depth: Voronoi score"),
    N_("    my move: keep the max, raise α"),
    N_("    theirs: keep the min, lower β"),
    N_("    if α ≥ β: prune the other moves"),
    N_("play the highest; first if tied"),
    NULL,
};
static const char *const variables[] = {N_("tick"), N_("value"), N_("alpha"), N_("beta"), NULL};

static const PlyLayer trial_layer = {"trial", N_("Moves being tried"),
                                     N_("While stepping: the moves that lead to this node"),
                                     PLY_ROLE_FOCUS};

typedef struct {
  const PlyRequest *request;
  PlyTrace *trace;
  PlyTerritory *territory;
  int depth;
  gboolean prunes;
  PlyMove option; /* the one being scored */
  guint64 nodes;
  GError *error;
} Search;

/* A place in the tree. It is passed by value, so going back up undoes everything. */
typedef struct {
  const PlyState *state;          /* before this tick */
  PlyMove moves[PLY_MAX_PLAYERS]; /* those chosen for it so far */
  int tick;                       /* from 1 */
  int alpha, beta;                /* what we, and they, can already get elsewhere */
  guint32 node;
} Place;

static int choose(Search *search, Place place, int seat);

/* More than any Voronoi score. */
static int win_score(const PlyState *state) {
  return state->width * state->height;
}

/* We choose first, then the others who are alive; then it is back to us. */
static int next_seat(const PlyState *state, int seat) {
  do
    seat = (seat + 1) % state->n_players;
  while (!ply_state_is_playing(state, seat));
  return seat;
}

static Place begin_tick(Place place, const PlyState *state) {
  place.state = state;
  place.tick++;
  ply_moves_clear(place.moves);
  return place;
}

static void show_step(const Search *search, const Place *place, int line) {
  if (search->trace == NULL)
    return;
  ply_trace_group(search->trace, search->option, place->tick);
  ply_trace_step(search->trace, line);
  ply_trace_value(search->trace, "tick", place->tick);
  ply_trace_value(search->trace, "alpha", place->alpha);
  ply_trace_value(search->trace, "beta", place->beta);
}

static void show_value(const Search *search, const Place *place, int line, int value) {
  show_step(search, place, line);
  ply_trace_value(search->trace, "value", value);
}

static guint32 add_node(const Search *search, const Place *place, int seat, PlyMove move,
                        PlyNodeFlags flags) {
  if (search->trace == NULL)
    return PLY_NO_NODE;
  const PlyGrid *grid = ply_grid_of(place->state);
  int cell = ply_grid_target(grid, seat, move);
  flags |= ply_grid_is_free(grid, cell) ? PLY_NODE_PLACED : PLY_NODE_FATAL;
  return ply_trace_node(search->trace, (PlyNode){place->node, NAN, NAN, ply_grid_x(grid, cell),
                                                 ply_grid_y(grid, cell), move, seat, flags});
}

static guint show_trial(const Search *search, const Place *place, int seat) {
  if (search->trace == NULL)
    return 0;
  const PlyPoint ends[] = {ply_grid_locate(place->state, seat, PLY_NO_MOVE),
                           ply_grid_locate(place->state, seat, place->moves[seat])};
  show_step(search, place, LINE_TRY);
  return ply_trace_draw(search->trace, &trial_layer,
                        &(PlyShape){.kind = PLY_SHAPE_PATH,
                                    .role = ply_role_player(seat),
                                    .style = PLY_STYLE_ARROW,
                                    .points = ends,
                                    .n_points = 2});
}

/* Everyone has chosen: plays the tick, and scores what comes of it. */
static int play(Search *search, Place place) {
  int me = search->request->seat;
  g_autoptr(PlyState) state = ply_state_copy(place.state);
  ply_state_advance(state, place.moves, NULL);
  if (ply_state_is_playing(state, me) && place.tick < search->depth)
    return choose(search, begin_tick(place, state), me);

  int value;
  PlyOutcome outcome = state->players[me].outcome;
  int win = win_score(state) + search->depth - place.tick; /* the sooner the better */
  if (outcome == PLY_RUNNING)
    value = ply_share_score(
        ply_territory_count(search->territory, ply_grid_of(state), me, PLY_DIRECTIONS));
  else
    value = outcome == PLY_WON ? win : outcome == PLY_LOST ? -win : 0;
  show_value(search, &place, outcome == PLY_RUNNING ? LINE_LEAF : LINE_END, value);
  return value;
}

static int try_move(Search *search, Place place, int seat, PlyMove move) {
  if (search->error || !ply_request_may_go_on(search->request, ++search->nodes, &search->error))
    return 0;
  place.moves[seat] = move;
  guint drawn = show_trial(search, &place, seat);
  place.node = add_node(search, &place, seat, move, 0);
  int next = next_seat(place.state, seat);
  int value = next == search->request->seat ? play(search, place) : choose(search, place, next);
  ply_trace_rescore(search->trace, place.node, value);
  ply_trace_erase(search->trace, drawn);
  return value;
}

/* The best that `seat` can do: the highest value for us, and the lowest for anyone else. */
static int choose(Search *search, Place place, int seat) {
  const Place before = place;
  gboolean is_mine = seat == search->request->seat;
  int best = is_mine ? G_MININT : G_MAXINT;
  PlyMove moves[PLY_N_MOVES];
  int n_moves = ply_grid_options(place.state, seat, moves), i = 0;

  while (i < n_moves && place.alpha < place.beta) {
    int value = try_move(search, place, seat, moves[i++]);
    int former = best;
    best = is_mine ? MAX(best, value) : MIN(best, value);
    if (search->prunes && is_mine)
      place.alpha = MAX(place.alpha, best);
    if (search->prunes && !is_mine)
      place.beta = MIN(place.beta, best);
    show_value(search, &place, is_mine ? LINE_MINE : LINE_THEIRS, best);
    if (search->trace != NULL && i > 1)
      ply_trace_remark(search->trace, "%s(%d, %d) = %d", is_mine ? "max" : "min", former, value,
                       best);
  }

  if (i < n_moves) {
    show_step(search, &place, LINE_PRUNE);
    ply_trace_remark(search->trace, "%d ≥ %d", place.alpha, place.beta);
  }
  while (i < n_moves)
    add_node(search, &place, seat, moves[i++], PLY_NODE_PRUNED);
  /* Outside the window that we were given, moves may have been skipped: we know only a bound. */
  if (best <= before.alpha || best >= before.beta)
    ply_trace_flag(search->trace, place.node,
                   best <= before.alpha ? PLY_NODE_UPPER : PLY_NODE_LOWER);
  return best;
}

/* Each node comes after its parent, so one pass follows the exact value down from `node`. */
static guint32 end_of_line(const PlyTree *tree, guint32 node) {
  for (guint32 i = node; i < ply_tree_size(tree); i++) {
    const PlyNode *child = ply_tree_node(tree, i);
    if (child->parent == node && child->score == ply_tree_node(tree, node)->score &&
        !(child->flags & (PLY_NODE_UPPER | PLY_NODE_LOWER)))
      node = i;
  }
  return node;
}

/* The root if the trace had no room left for it. */
static guint32 node_of_option(const PlyTree *tree, PlyMove move) {
  for (guint32 i = 1; i < ply_tree_size(tree); i++)
    if (ply_tree_node(tree, i)->parent == 0 && ply_tree_node(tree, i)->move == move)
      return i;
  return 0;
}

/* The line that it expects, and the territories at its end, which are what it scored. */
static void show_choice(const Search *search, const PlyDecision *decision) {
  const PlyRequest *request = search->request;
  const PlyTree *tree = ply_trace_get_tree(search->trace);
  guint32 end = end_of_line(tree, node_of_option(tree, decision->turn.move));
  ply_tron_mark_line(search->trace, end);
  ply_tron_show_line(search->trace, ply_grid_of(request->state), end);
  g_autoptr(PlyState) future = ply_tree_future(tree, end, request->state);
  ply_territory_divide(search->territory, ply_grid_of(future), request->seat, PLY_DIRECTIONS);
  for (int i = 0; i < search->territory->n_reached; i++)
    ply_tron_show_owner(search->trace, ply_grid_of(future), search->territory,
                        search->territory->queue[i]);
  ply_trace_rescore(search->trace, 0, ply_decision_option(decision, decision->turn.move)->score);
  ply_trace_tree_rule(search->trace, _("A node takes the highest score below it where this player "
                                       "moves next, and the lowest where another does."));
  ply_tron_explain_search(request, decision, search->depth, win_score(request->state), end);
}

static gboolean decide(PlyRequest *request, PlyDecision *decision, GError **error) {
  PlyTrace *trace = request->trace;
  g_autoptr(PlyTerritory) territory = ply_territory_new(ply_grid_of(request->state));
  Search search = {request, trace, territory, ply_request_param(request, PARAM_DEPTH),
                   ply_request_param(request, PARAM_PRUNE)};
  ply_trace_declare(trace, &ply_tron_line_layer);
  ply_trace_declare(trace, &ply_tron_territories_layer);
  ply_trace_declare(trace, &ply_tron_front_layer);
  ply_trace_declare(trace, &trial_layer);

  /* Every option starts with bounds that no score reaches, so that its score is exact, pruned or
   * not. */
  int beyond = win_score(request->state) + search.depth;
  const Place root = begin_tick((Place){.alpha = -beyond, .beta = beyond}, request->state);
  for (int i = 0; i < decision->n_options; i++) {
    PlyOption *option = &decision->options[i];
    search.option = option->move;
    ply_trace_group(trace, option->move, -1);
    ply_trace_step(trace, option->fatal ? LINE_FATAL : LINE_OPTION);
    if (option->fatal)
      add_node(&search, &root, request->seat, option->move, 0);
    option->score = option->fatal ? 0 : try_move(&search, root, request->seat, option->move);
    ply_trace_score(trace, option->move, option->score);
  }
  if (search.error != NULL) {
    g_propagate_error(error, search.error);
    return FALSE;
  }

  ply_trace_group(trace, PLY_NO_MOVE, -1);
  ply_trace_step(trace, LINE_CHOOSE);
  decision->nodes = search.nodes;
  decision->turn.move = ply_decision_first_of(decision, ply_decision_top(decision));
  if (trace != NULL)
    show_choice(&search, decision);
  return TRUE;
}

const PlyAgent ply_minimax_agent = {
    .name = "minimax",
    .label = N_("Minimax"),
    .summary = N_("Looks some ticks ahead at the Voronoi score, expecting the worst of the others"),
    .params = params,
    .code = code,
    .variables = variables,
    .decide = decide,
};
