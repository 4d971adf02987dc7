/* Shows the search of `lookahead` as steps, shapes and a tree, and puts its decision into words. */
#include "base/text.h"
#include "games/grid/tracing.h"
#include "games/snake/agents/lookahead/lookahead.h"

#include <math.h>

/* A path takes four steps at most. Later paths get none, which leaves room for the last steps. */
#define PATHS_WITH_STEPS 60000
G_STATIC_ASSERT(4 * PATHS_WITH_STEPS < PLY_MAX_TRACE_STEPS);

/* How far past the horizon the reason looks, to say whether a planned meal is a trap. */
#define TICKS_PAST_HORIZON 6

static const PlyLayer best_layer = {"best-path", N_("Best path"),
                                    N_("The path whose first move is played"), PLY_ROLE_CHOSEN};
static const PlyLayer explored_layer = {"explored", N_("Explored cells"),
                                        N_("The first tick at which some path reaches each cell"),
                                        PLY_ROLE_REGION, .hidden = TRUE};

void ply_lookahead_trace_tick(PlyLookahead *search, int tick) {
  PlyTrace *trace = search->trace;
  if (!trace)
    return;
  ply_trace_declare(trace, &best_layer);
  ply_trace_declare(trace, &explored_layer);
  ply_trace_step_about(trace, PLY_LOOKAHEAD_TICK, PLY_NO_MOVE, tick);
  int open = 0;
  for (guint32 path = search->frontier; path < search->paths->len; path++)
    open += ply_lookahead_is_open(ply_lookahead_path(search, path));
  ply_trace_value(trace, N_("depth"), search->depth);
  ply_trace_value(trace, N_("ahead"), tick);
  ply_trace_value(trace, N_("paths"), open);
}

static void show_path(PlyLookahead *search, const PlyLookaheadPath *end) {
  guint8 moves[PLY_LOOKAHEAD_MAX_DEPTH];
  for (const PlyLookaheadPath *step = end; step->tick > 0;
       step = ply_lookahead_path(search, step->parent))
    moves[step->tick - 1] = step->move;
  ply_trace_erase(search->trace, search->shown);
  search->shown = ply_grid_trace_path(search->trace, NULL, search->snake->grid, 0, moves, end->tick,
                                      PLY_ROLE_FOCUS);
}

static gboolean gets_steps(const PlyLookahead *search) {
  return search->paths->len <= PATHS_WITH_STEPS;
}

void ply_lookahead_trace_path(PlyLookahead *search, guint32 path) {
  if (!search->trace)
    return;
  if (!gets_steps(search)) {
    ply_trace_cut_short(search->trace);
    return;
  }
  const PlyLookaheadPath *end = ply_lookahead_path(search, path);
  ply_trace_step_about(search->trace, PLY_LOOKAHEAD_PATH, path ? end->option : PLY_NO_MOVE,
                       end->tick + 1);
  ply_trace_erase(search->trace, search->shown);
  ply_trace_visit(search->trace, path);
  if (path == 0)
    return;
  g_autoptr(GString) arrows = g_string_new(NULL);
  for (const PlyLookaheadPath *step = end; step->tick > 0;
       step = ply_lookahead_path(search, step->parent))
    g_string_prepend(arrows, ply_move_arrow(step->move));
  ply_trace_remark(search->trace, "%s", arrows->str);
}

static char *sum_of_meal(double score, int tick) {
  g_autofree char *text = ply_text_score(score);
  long weight = lround(score * tick / 100);
  return weight != 1 ? g_strdup_printf("100 / %d × %ld = %s", tick, weight, text)
                     : g_strdup_printf("100 / %d = %s", tick, text);
}

static void trace_verdict(const PlyLookahead *search, const PlyNode *node) {
  PlyTrace *trace = search->trace;
  if (node->flags & PLY_NODE_FATAL) {
    ply_trace_step(trace, PLY_LOOKAHEAD_COLLIDE);
  } else if (node->flags & PLY_NODE_PRIZE) {
    ply_trace_step(trace, PLY_LOOKAHEAD_EAT);
    g_autofree char *sum = sum_of_meal(node->own, search->snake->tick);
    ply_trace_remark(trace, "%s", node->own == 0 ? _("no safe move is left after it: 0") : sum);
  } else {
    ply_trace_step(trace, PLY_LOOKAHEAD_OTHERWISE);
    if (search->weighs_freedom)
      ply_trace_remark(trace, "1 × %d = %d", (int)node->own, (int)node->own);
  }
  ply_trace_value(trace, N_("worth"), node->own);
}

/* Writes each step's own score on its cell. Returns the best step's tick. */
static int draw_steps(const PlyTree *tree, const GArray *path, PlyTrace *trace, float *best) {
  int best_tick = 0;
  for (guint i = 0; i < path->len; i++) {
    const PlyNode *step = ply_tree_node(tree, g_array_index(path, guint32, i));
    g_autofree char *score = ply_text_score(step->own);
    PlyShape meal = ply_shape_label(PLY_SHAPE_BADGE, PLY_ROLE_PRIZE, PLY_STYLE_OUTLINE, PLY_DOWN,
                                    (PlyPoint){step->x + 0.5F, step->y + 0.5F}, score);
    if (step->flags & PLY_NODE_PRIZE)
      ply_trace_draw(trace, NULL, &meal);
    else if (!(step->flags & PLY_NODE_FATAL))
      ply_trace_draw(trace, NULL,
                     &(PlyShape){PLY_SHAPE_NUMBER, PLY_ROLE_INK, PLY_UP, .style = PLY_STYLE_AIMED,
                                 step->x, step->y, .text = score});
    if (step->own > *best) {
      *best = step->own;
      best_tick = (int)i + 1;
    }
  }
  return best_tick;
}

char *ply_lookahead_explain_node(const PlyNodeQuery *query, PlyTrace *trace) {
  g_autoptr(GArray) path = ply_tree_path(query->tree, query->node);
  float best = 0;
  int tick = draw_steps(query->tree, path, trace, &best);
  if (tick == 0 || best != query->score)
    return query->score == 0 ? g_strdup(_("a dead end, 0")) : NULL;
  if (!(ply_tree_node(query->tree, g_array_index(path, guint32, tick - 1))->flags & PLY_NODE_PRIZE))
    return g_strdup_printf(_("its best step scores %d"), (int)best);
  ply_trace_reason(trace, _("The best step of this path eats, at tick %d."), tick);
  return sum_of_meal(best, tick);
}

static void mark_explored(PlyLookahead *search, int cell) {
  if (search->explored[cell])
    return;
  search->explored[cell] = TRUE;
  const PlyGrid *grid = search->snake->grid;
  ply_grid_trace_tint(search->trace, &explored_layer, grid, cell, PLY_ROLE_REGION);
  ply_grid_trace_number(search->trace, &explored_layer, grid, cell, search->snake->tick, PLY_UP);
}

static void trace_node(PlyLookahead *search, const PlyLookaheadPath *path, int cell, double score,
                       PlyNodeFlags flags) {
  const PlyGrid *grid = search->snake->grid;
  PlyNode node = ply_grid_node(grid, path->parent, path->move, cell);
  node.own = (float)score;
  node.flags |= flags;
  if (gets_steps(search)) {
    ply_trace_step_about(search->trace, PLY_LOOKAHEAD_ADVANCE, path->option, path->tick);
    ply_trace_visit(search->trace, path->parent);
    show_path(search, path);
    ply_grid_trace_focus(search->trace, grid, cell);
    trace_verdict(search, &node);
    ply_grid_trace_focus(search->trace, grid, cell);
  }
  ply_trace_node(search->trace, node);
}

void ply_lookahead_trace_collision(PlyLookahead *search, const PlyLookaheadPath *path) {
  if (search->trace)
    trace_node(search, path, ply_snake_target(search->snake, path->move), 0, PLY_NODE_FATAL);
}

void ply_lookahead_trace_move(PlyLookahead *search, const PlyLookaheadPath *path) {
  if (!search->trace)
    return;
  const PlySnake *snake = search->snake;
  PlyLookaheadValue step = ply_lookahead_evaluate(search, snake, (PlyLookaheadValue){0});
  trace_node(search, path, snake->now.head, step.score,
             ply_snake_just_ate(snake) ? PLY_NODE_PRIZE : 0);
  mark_explored(search, snake->now.head);
}

static gboolean collides(const PlyLookaheadPath *path) {
  return path->value.lived < path->tick;
}

static void trace_dead_ends(PlyLookahead *search) {
  PlyTrace *trace = search->trace;
  ply_trace_step_about(trace, PLY_LOOKAHEAD_KEEP, PLY_NO_MOVE, -1);
  ply_trace_erase(trace, search->shown);
  if (search->keeps_dead_ends) {
    ply_trace_remark(trace, _("dead ends are kept, so every path counts"));
    return;
  }
  int longest = ply_lookahead_longest(search);
  ply_trace_value(trace, N_("longest"), longest);
  ply_trace_remark(trace, ngettext("those that live %d tick", "those that live %d ticks", longest),
                   longest);
  const PlyTree *tree = ply_trace_get_tree(trace);
  for (guint32 index = 1; index < search->paths->len; index++) {
    const PlyLookaheadPath *path = ply_lookahead_path(search, index);
    if (collides(path) || ply_lookahead_counts(search, path->value))
      continue;
    ply_trace_flag(trace, index, PLY_NODE_DEAD_END);
    if (index >= MIN(PATHS_WITH_STEPS, ply_tree_size(tree)))
      continue;
    if (ply_tree_node(tree, index)->flags & PLY_NODE_PRIZE)
      ply_trace_note(trace, index, _("eats, but every path is dead by tick %d"),
                     path->value.lived + 1);
    else if (path->tick == 1)
      ply_trace_note(trace, index, _("every path is dead by tick %d"), path->value.lived + 1);
  }
}

/* Deepest first. A node gets a step of its own only if its score changes, or it is an option. */
void ply_lookahead_trace_scores(PlyLookahead *search) {
  PlyTrace *trace = search->trace;
  if (!trace)
    return;
  const PlyTree *tree = ply_trace_get_tree(trace);
  if (ply_lookahead_path(search, search->paths->len - 1)->tick < ply_lookahead_longest(search) &&
      search->nodes >= search->paths->len)
    ply_trace_cut_short(trace);
  trace_dead_ends(search);
  for (guint32 index = MIN(search->paths->len, ply_tree_size(tree)) - 1; index > 0; index--) {
    const PlyLookaheadPath *path = ply_lookahead_path(search, index);
    double score = collides(path) ? 0 : ply_lookahead_score(search, path->value);
    if (path->tick > 1 && (float)score == ply_tree_node(tree, index)->own)
      continue;
    if (index < PATHS_WITH_STEPS) {
      g_autofree char *own = ply_text_score(ply_tree_node(tree, index)->own);
      g_autofree char *risen = ply_text_score(score);
      ply_trace_step_about(trace, PLY_LOOKAHEAD_RAISE, path->option, path->tick);
      if (!g_str_equal(own, risen))
        ply_trace_remark(trace, _("%s becomes %s"), own, risen);
      ply_trace_value(trace, "ahead", path->tick);
      ply_trace_value(trace, "worth", score);
    }
    ply_trace_rescore(trace, index, score);
    if (path->tick == 1)
      ply_trace_score(trace, path->move, score);
  }
}

/* The best path that starts with one option. */
typedef struct {
  PlyLookaheadValue value;
  int length;
  int meal; /* the tick at which it eats, or 0 */
  int doom; /* the tick by which every path on from that meal is dead, or 0 if none is in sight */
  gboolean fills_board;
  guint8 moves[PLY_LOOKAHEAD_MAX_DEPTH];
  guint32 nodes[PLY_LOOKAHEAD_MAX_DEPTH]; /* PLY_NO_NODE beyond the frontier */
} BestPath;

/* The listed path that is `parent` and then `move`, or PLY_NO_NODE. */
static guint32 find_child(const PlyLookahead *search, guint32 parent, PlyMove move) {
  for (guint32 index = parent + 1; parent != PLY_NO_NODE && index < search->paths->len; index++) {
    const PlyLookaheadPath *path = ply_lookahead_path(search, index);
    if (path->parent == parent && path->move == move)
      return index;
  }
  return PLY_NO_NODE;
}

/* The first move on from the snake that leads to a path worth `goal`, or PLY_NO_MOVE. */
static PlyMove find_move(const PlyLookahead *search, guint32 parent, PlyLookaheadValue so_far,
                         PlyLookaheadValue goal) {
  PlySnake *snake = search->snake;
  PlyMove moves[4];
  for (int i = 0, count = ply_snake_options(snake, moves); i < count; i++) {
    if (ply_snake_collides(snake, moves[i]))
      continue;
    guint32 child = find_child(search, parent, moves[i]);
    ply_snake_make_move(snake, moves[i]);
    PlyLookaheadValue reached =
        child != PLY_NO_NODE
            ? ply_lookahead_path(search, child)->value
            : ply_lookahead_best_from(search, snake, ply_lookahead_evaluate(search, snake, so_far));
    ply_snake_unmake_move(snake);
    if (!ply_lookahead_is_better(search, goal, reached))
      return moves[i];
  }
  return PLY_NO_MOVE;
}

/* The last tick that the snake can live to see, up to `limit`. */
static int last_tick(PlySnake *snake, int limit) {
  int last = ply_snake_is_full(snake) ? limit : snake->tick;
  PlyMove moves[4];
  for (int i = 0, count = ply_snake_options(snake, moves); i < count && last < limit; i++) {
    if (ply_snake_collides(snake, moves[i]))
      continue;
    ply_snake_make_move(snake, moves[i]);
    int reached = last_tick(snake, limit);
    ply_snake_unmake_move(snake);
    last = MAX(last, reached);
  }
  return last;
}

static int find_doom(const PlyLookahead *search) {
  int limit = search->depth + TICKS_PAST_HORIZON, last = last_tick(search->snake, limit);
  return last < limit ? last + 1 : 0;
}

static BestPath find_best_path(const PlyLookahead *search, PlyMove option) {
  PlySnake *snake = search->snake;
  BestPath best = {ply_lookahead_path(search, find_child(search, 0, option))->value};
  PlyLookaheadValue so_far = {0};
  guint32 path = 0;
  ply_snake_rewind(snake);
  for (PlyMove move = option; move != PLY_NO_MOVE && !ply_snake_collides(snake, move);) {
    path = find_child(search, path, move);
    best.nodes[best.length] = path;
    best.moves[best.length++] = move;
    ply_snake_make_move(snake, move);
    so_far = ply_lookahead_evaluate(search, snake, so_far);
    if (ply_snake_just_ate(snake)) {
      best.meal = snake->tick;
      best.doom = find_doom(search);
    }
    move = so_far.lived < search->depth ? find_move(search, path, so_far, best.value) : PLY_NO_MOVE;
  }
  best.fills_board = ply_snake_is_full(snake);
  return best;
}

/* The reason says what the move leads to, then what became of its rivals. Ticks are counted from
 * now and never named. No path that is spoken of ends on the first, so those counts are plural. */

static char *describe_meal(const PlyLookahead *search, const BestPath *best) {
  int meal = best->meal;
  if (best->fills_board)
    return g_strdup_printf(
        ngettext("It fills the board in %d tick.", "It fills the board in %d ticks.", meal), meal);
  if (best->value.lived < search->depth)
    return g_strdup_printf(
        ngettext("It reaches the apple in %d tick, on a path that is dead within %d.",
                 "It reaches the apple in %d ticks, on a path that is dead within %d.", meal),
        meal, best->value.lived + 1);
  if (best->doom)
    return g_strdup_printf(
        ngettext("It plans to eat in %d tick, and would then be dead within %d, which is past its "
                 "horizon of %d.",
                 "It plans to eat in %d ticks, and would then be dead within %d, which is past its "
                 "horizon of %d.",
                 meal),
        meal, best->doom, search->depth);
  if (meal == search->depth)
    return g_strdup_printf(ngettext("It reaches the apple in %d tick, and looks no further.",
                                    "It reaches the apple in %d ticks, and looks no further.",
                                    meal),
                           meal);
  return g_strdup_printf(ngettext("It reaches the apple in %d tick and survives for %d at least.",
                                  "It reaches the apple in %d ticks and survives for %d at least.",
                                  meal),
                         meal, search->depth);
}

static char *describe_choice(const PlyLookahead *search, const BestPath *best) {
  int depth = search->depth;
  if (best->meal)
    return describe_meal(search, best);
  if (best->value.lived < depth && search->keeps_dead_ends)
    return g_strdup_printf(_("Its best path is dead within %d ticks, but dead ends count too."),
                           best->value.lived + 1);
  if (best->value.lived < depth)
    return g_strdup_printf(_("Every path is dead within %d ticks."),
                           ply_lookahead_longest(search) + 1);
  if (search->weighs_freedom)
    return g_strdup(_("Its best path scores for the room that it keeps, and eats no apple."));
  return g_strdup_printf(ngettext("It sees no way to eat and stay alive within %d tick.",
                                  "It sees no way to eat and stay alive within %d ticks.", depth),
                         depth);
}

static char *describe_tie(const PlyDecision *decision, gboolean draws_ties) {
  PlyMove move = decision->turn.move;
  g_autofree char *others = ply_moves_phrase(ply_decision_ties(decision) & ~PLY_MOVE_BIT(move));
  g_autofree char *score = ply_text_score(ply_decision_option(decision, move)->score);
  return g_strdup_printf(
      draws_ties ? _("It is a tie: going %s also scores %s, and a seeded draw broke it.")
                 : _("It is a tie: going %s also scores %s, and the first option wins."),
      others, score);
}

static char *describe_rival(const PlyLookahead *search, const PlyOption *rival, int meal) {
  BestPath best = find_best_path(search, rival->move);
  const char *way = ply_move_phrase(rival->move);
  if (!ply_lookahead_counts(search, best.value))
    return g_strdup_printf(best.meal == 1
                               ? _("Going %s eats at once, but is dead within %d ticks.")
                               : _("Going %s is a dead end: it is dead within %d ticks."),
                           way, best.value.lived + 1);
  if (best.meal == 1 && best.length == 1 && search->depth > 1)
    return g_strdup_printf(_("Going %s eats at once, but leaves no safe move."), way);
  if (meal && best.meal > meal && rival->score > 1)
    return g_strdup_printf(
        ngettext("Going %s takes %d tick.", "Going %s takes %d ticks.", best.meal), way, best.meal);
  g_autofree char *score = ply_text_score(rival->score);
  return g_strdup_printf(_("Going %s scores only %s."), way, score);
}

/* An apple that is passed up needs explaining more than the runner-up does. */
static const PlyOption *find_rival(const PlyLookahead *search, const PlyDecision *decision) {
  const PlyGrid *grid = search->snake->grid;
  for (int i = 0; i < decision->n_options; i++) {
    const PlyOption *option = &decision->options[i];
    if (option->move != decision->turn.move &&
        ply_grid_target(grid, 0, option->move) == grid->apple)
      return option;
  }
  return ply_decision_runner_up(decision);
}

static void explain(const PlyLookahead *search, const PlyDecision *decision, const BestPath *best) {
  g_autofree char *choice = describe_choice(search, best);
  g_autofree char *rival = ply_moves_count(ply_decision_ties(decision)) > 1
                               ? describe_tie(decision, search->draws_ties)
                               : describe_rival(search, find_rival(search, decision), best->meal);
  ply_trace_reason(search->trace, "%s %s", choice, rival);
}

static const char *tree_rule(const PlyLookahead *search) {
  if (search->keeps_dead_ends)
    return _("A path scores its best step. A node scores the best path through it, even one that "
             "dies.");
  return _("A path scores its best step. A node scores the best of the longest-lived paths through "
           "it, or 0 if it lies on none.");
}

void ply_lookahead_trace_choice(PlyLookahead *search, const PlyDecision *decision) {
  PlyTrace *trace = search->trace;
  if (!trace)
    return;
  BestPath best = find_best_path(search, decision->turn.move);
  ply_trace_tree_backup(trace, PLY_BACKUP_MAX);
  ply_trace_tree_rule(trace, tree_rule(search));
  ply_trace_step_about(trace, PLY_LOOKAHEAD_PLAY, PLY_NO_MOVE, -1);
  ply_trace_remark(trace, "%s", ply_move_label(decision->turn.move));
  ply_trace_rescore(trace, 0, ply_lookahead_score(search, best.value));
  ply_trace_flag(trace, 0, PLY_NODE_BEST);
  for (int i = 0; i < best.length; i++)
    ply_trace_flag(trace, best.nodes[i], PLY_NODE_BEST);
  /* What comes after the apple only shows that there is a way out, and would clutter the board. */
  ply_grid_trace_path(trace, &best_layer, search->snake->grid, 0, best.moves,
                      best.meal ? best.meal : best.length, PLY_ROLE_CHOSEN);
  if (!ply_decision_explain_no_choice(decision, trace))
    explain(search, decision, &best);
}
