/* Puts a decision of `lookahead` into words: what the move leads to, then what became of its
 * rivals. Ticks are counted from now and never named, and no path that is spoken of ends on the
 * first, so those counts are plural. */
#include "base/text.h"
#include "games/snake/agents/lookahead/lookahead.h"

/* The listed path that is `parent` and then `move`, or PLY_NO_NODE. */
static guint32 find_child(const PlyLookahead *search, guint32 parent, PlyMove move) {
  for (guint32 index = parent + 1; parent != PLY_NO_NODE && index < search->paths->len; index++) {
    const PlyPath *path = ply_lookahead_path(search, index);
    if (path->parent == parent && path->move == move)
      return index;
  }
  return PLY_NO_NODE;
}

/* The first move on from the walk that leads to a path worth `goal`, or PLY_NO_MOVE. */
static PlyMove find_move(const PlyLookahead *search, guint32 parent, PlyWorth so_far,
                         PlyWorth goal) {
  PlySnake *snake = search->snake;
  PlyMove moves[4];
  for (int i = 0, count = ply_snake_options(snake, moves); i < count; i++) {
    if (ply_snake_collides(snake, moves[i]))
      continue;
    guint32 child = find_child(search, parent, moves[i]);
    ply_snake_make_move(snake, moves[i]);
    PlyWorth best =
        child != PLY_NO_NODE
            ? ply_lookahead_path(search, child)->best
            : ply_lookahead_best_from(search, snake, ply_lookahead_extend(search, snake, so_far));
    ply_snake_unmake_move(snake);
    if (!ply_lookahead_prefers(search, goal, best))
      return moves[i];
  }
  return PLY_NO_MOVE;
}

PlyBestLine ply_lookahead_line(const PlyLookahead *search, PlyMove option) {
  PlySnake *snake = search->snake;
  PlyBestLine line = {ply_lookahead_path(search, find_child(search, 0, option))->best};
  PlyWorth so_far = {0};
  guint32 path = 0;
  ply_snake_rewind(snake);
  for (PlyMove move = option; move != PLY_NO_MOVE && !ply_snake_collides(snake, move);) {
    path = find_child(search, path, move);
    line.paths[line.length] = path;
    line.moves[line.length++] = move;
    ply_snake_make_move(snake, move);
    so_far = ply_lookahead_extend(search, snake, so_far);
    if (ply_snake_just_ate(snake))
      line.meal = snake->tick;
    move = so_far.lived < search->depth ? find_move(search, path, so_far, line.worth) : PLY_NO_MOVE;
  }
  line.fills_board = ply_snake_is_full(snake);
  return line;
}

static char *describe_meal(const PlyLookahead *search, const PlyBestLine *line) {
  int meal = line->meal;
  if (line->fills_board)
    return g_strdup_printf(
        ngettext("It fills the board in %d tick.", "It fills the board in %d ticks.", meal), meal);
  if (line->worth.lived < search->depth)
    return g_strdup_printf(
        ngettext("It reaches the apple in %d tick, on a path that is dead within %d.",
                 "It reaches the apple in %d ticks, on a path that is dead within %d.", meal),
        meal, line->worth.lived + 1);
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

static char *describe_choice(const PlyLookahead *search, const PlyBestLine *line) {
  int depth = search->depth;
  if (line->meal)
    return describe_meal(search, line);
  if (line->worth.lived < depth && search->keeps_dead_ends)
    return g_strdup_printf(_("Its best path is dead within %d ticks, but dead ends count too."),
                           line->worth.lived + 1);
  if (line->worth.lived < depth)
    return g_strdup_printf(_("Every path is dead within %d ticks."), search->longest + 1);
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
  PlyBestLine line = ply_lookahead_line(search, rival->move);
  const char *way = ply_move_phrase(rival->move);
  if (!ply_lookahead_counts(search, line.worth))
    return g_strdup_printf(line.meal == 1
                               ? _("Going %s eats at once, but is dead within %d ticks.")
                               : _("Going %s is a dead end: it is dead within %d ticks."),
                           way, line.worth.lived + 1);
  if (line.meal == 1 && line.length == 1 && search->depth > 1)
    return g_strdup_printf(_("Going %s eats at once, but leaves no safe move."), way);
  if (meal && line.meal > meal && rival->score > 1)
    return g_strdup_printf(
        ngettext("Going %s takes %d tick.", "Going %s takes %d ticks.", line.meal), way, line.meal);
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

void ply_lookahead_explain(const PlyLookahead *search, const PlyDecision *decision,
                           gboolean draws_ties) {
  if (ply_decision_explain_no_choice(decision, search->trace))
    return;
  PlyBestLine line = ply_lookahead_line(search, decision->turn.move);
  g_autofree char *choice = describe_choice(search, &line);
  g_autofree char *rival = ply_moves_count(ply_decision_ties(decision)) > 1
                               ? describe_tie(decision, draws_ties)
                               : describe_rival(search, find_rival(search, decision), line.meal);
  ply_trace_reason(search->trace, "%s %s", choice, rival);
}
