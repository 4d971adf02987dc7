#include "document/condition/facts.h"

#include <math.h>

static const PlyStatus *status_of(const PlyFacts *facts) {
  return &facts->state->players[facts->seat];
}

static double get_tick(const PlyFacts *facts) {
  return facts->state->tick;
}

static double get_score(const PlyFacts *facts) {
  return status_of(facts)->score;
}

static PlyPoint place_of(const PlyFacts *facts) {
  const PlyGame *game = facts->state->game;
  PlyPoint centre = game->locate(facts->state, facts->seat, PLY_NO_MOVE);
  return game->is_grid ? (PlyPoint){floorf(centre.x),
                                    (float)ply_state_row(facts->state, (int)floorf(centre.y))}
                       : centre;
}

static double get_x(const PlyFacts *facts) {
  return place_of(facts).x;
}

static double get_y(const PlyFacts *facts) {
  return place_of(facts).y;
}

static double get_options(const PlyFacts *facts) {
  if (!ply_state_is_playing(facts->state, facts->seat))
    return NAN;
  return ply_moves_count(ply_state_safe_moves(facts->state, facts->seat));
}

static double get_forced(const PlyFacts *facts) {
  return get_options(facts) == 1;
}

static double get_tie(const PlyFacts *facts) {
  const PlyDecision *decision = facts->decision;
  return ply_moves_count(ply_decision_ties(decision) & ply_decision_safe(decision)) > 1;
}

static double get_choice(const PlyFacts *facts) {
  return ply_decision_is_real_choice(facts->decision);
}

static double get_nodes(const PlyFacts *facts) {
  return (double)facts->decision->nodes;
}

static double get_move_score(const PlyFacts *facts) {
  const PlyOption *chosen = ply_decision_option(facts->decision, facts->decision->turn.move);
  return chosen != NULL && !chosen->fatal ? chosen->score : NAN;
}

static double get_unsound(const PlyFacts *facts) {
  const PlyTree *tree = ply_trace_get_tree(facts->audited);
  return tree != NULL && tree->problems->len > 0;
}

static double get_line(const PlyFacts *facts) {
  return facts->moment->line < 0 ? NAN : (double)facts->moment->line + 1;
}

typedef struct {
  PlyName name;
  double (*get)(const PlyFacts *facts);
} Builtin;

static const Builtin builtins[] = {
    {{"tick", N_("The tick of this position")}, get_tick},
    {{"score", N_("The player’s score in the game")}, get_score},
    {{"x", N_("Where the player is, from 0 at the left")}, get_x},
    {{"y", N_("Where the player is, by the numbers beside the board")}, get_y},
    {{N_("options"), N_("How many moves are safe")}, get_options},
    {{"forced", N_("Only one move is safe"), .is_event = TRUE}, get_forced},
    {{"tie", N_("Another safe move scores the same as the one chosen"), PLY_NEEDS_DECISION, TRUE},
     get_tie},
    {{"choice", N_("The safe moves do not all score the same"), PLY_NEEDS_DECISION, TRUE},
     get_choice},
    {{N_("nodes"), N_("The work that the decision takes"), PLY_NEEDS_DECISION}, get_nodes},
    {{"move_score", N_("The score of the move chosen"), PLY_NEEDS_DECISION}, get_move_score},
    {{"unsound", N_("The audit finds a problem in the search tree"), PLY_NEEDS_AUDIT, TRUE},
     get_unsound},
    {{"line", N_("The line of pseudo-code being run, from 1"), PLY_NEEDS_STEPS}, get_line},
};

static gboolean suits(const Builtin *builtin, const PlyGame *game) {
  return builtin->get != get_score || game->score_label != NULL;
}

/* Of two with the same name, ply_facts_get() finds the first, so only that one is listed. */
static void add_name(GArray *names, PlyName name) {
  for (guint i = 0; i < names->len; i++)
    if (g_ascii_strcasecmp(g_array_index(names, PlyName, i).name, name.name) == 0)
      return;
  name.help = _(name.help);
  g_array_append_val(names, name);
}

static void add_events(GArray *names, const PlyGame *game) {
  for (const PlyEvent *event = game->events; event && event->name; event++)
    add_name(names, (PlyName){event->name, event->help, .is_event = TRUE});
}

GArray *ply_names_list(const PlyGame *game, const PlyAgent *agent) {
  GArray *names = g_array_new(FALSE, FALSE, sizeof(PlyName));
  for (const PlyWatch *watch = game->watches; watch && watch->name; watch++)
    add_name(names, (PlyName){watch->name, watch->help});
  for (gsize i = 0; i < G_N_ELEMENTS(builtins); i++) {
    if (builtins[i].get == get_forced) /* the first of the events */
      add_events(names, game);
    if (suits(&builtins[i], game))
      add_name(names, builtins[i].name);
  }
  for (const char *const *name = agent ? agent->variables : NULL; name && *name; name++)
    add_name(names, (PlyName){*name, N_("A variable of the agent"), PLY_NEEDS_STEPS});
  return names;
}

static double get_builtin(const Builtin *builtin, const PlyFacts *facts) {
  const void *const sources[] = {facts->state, facts->decision, facts->audited, facts->moment};
  G_STATIC_ASSERT(G_N_ELEMENTS(sources) == PLY_NEEDS_STEPS + 1);
  return sources[builtin->name.needs] ? builtin->get(facts) : NAN;
}

double ply_facts_get(const PlyFacts *facts, const char *name) {
  const PlyGame *game = facts->state ? facts->state->game : NULL;
  for (const PlyWatch *watch = game ? game->watches : NULL; watch && watch->name; watch++)
    if (g_str_equal(watch->name, name))
      return watch->get(facts->state, facts->seat);
  for (int i = 0; game && game->events && game->events[i].name; i++)
    if (g_str_equal(game->events[i].name, name))
      return status_of(facts)->events >> i & 1;
  for (gsize i = 0; i < G_N_ELEMENTS(builtins); i++)
    if (g_str_equal(builtins[i].name.name, name) && (!game || suits(&builtins[i], game)))
      return get_builtin(&builtins[i], facts);
  const GArray *variables = facts->moment ? facts->moment->variables : NULL;
  for (guint i = 0; variables && i < variables->len; i++)
    if (g_ascii_strcasecmp(ply_value_name(g_array_index(variables, PlyVariable, i).name), name) ==
        0)
      return g_array_index(variables, PlyVariable, i).value;
  const PlyTree *tree = facts->moment ? ply_trace_get_tree(facts->moment->trace) : NULL;
  int column = tree && facts->node > 0 ? ply_tree_find_column(tree, name) : -1;
  return column >= 0 ? ply_tree_widen(ply_node_value_at(tree, facts->moment, facts->node, column))
                     : NAN;
}
