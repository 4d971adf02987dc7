/* Tells the search of `lookahead` as steps, shapes and a tree. */
#include "base/text.h"
#include "games/grid/shapes.h"
#include "games/snake/agents/lookahead/lookahead.h"
#include "games/snake/agents/show.h"

#include <math.h>

/* Later paths get no steps of their own, which leaves room for the steps that end the search. */
#define PATHS_WITH_STEPS 60000

static const PlyLayer best_layer = {"best-path", N_("Best path"),
                                    N_("The path whose first move is played"), PLY_ROLE_CHOSEN};
static const PlyLayer explored_layer = {"explored", N_("Explored cells"),
                                        N_("The first tick at which some path reaches each cell"),
                                        PLY_ROLE_REGION, .hidden = TRUE};

void ply_lookahead_tell_tick(PlyLookahead *search, int tick) {
  PlyTrace *trace = search->trace;
  ply_trace_declare(trace, &best_layer);
  ply_trace_declare(trace, &explored_layer);
  ply_trace_group(trace, PLY_NO_MOVE, tick);
  ply_trace_step(trace, PLY_LOOKAHEAD_TICK);
  int open = 0;
  for (guint32 path = search->frontier; path < search->paths->len; path++)
    open += ply_lookahead_path(search, path)->is_open;
  ply_trace_value(trace, N_("depth"), search->depth);
  ply_trace_value(trace, N_("ahead"), tick);
  ply_trace_value(trace, N_("paths"), open);
}

static void hide_path(PlyLookahead *search) {
  if (search->shown)
    ply_trace_erase(search->trace, search->shown - 1);
  search->shown = 0;
}

static void show_path(PlyLookahead *search, const PlyPath *end) {
  PlyMove moves[PLY_LOOKAHEAD_MAX_DEPTH];
  for (const PlyPath *step = end; step->tick > 0; step = ply_lookahead_path(search, step->parent))
    moves[step->tick - 1] = step->move;
  hide_path(search);
  search->shown = 1 + ply_snake_show_path(search->trace, NULL, search->snake->grid, moves,
                                          end->tick, PLY_ROLE_FOCUS);
}

static gboolean gets_steps(const PlyLookahead *search) {
  return search->paths->len <= PATHS_WITH_STEPS;
}

void ply_lookahead_tell_path(PlyLookahead *search, guint32 path) {
  if (!gets_steps(search)) {
    ply_trace_cut_short(search->trace);
    return;
  }
  const PlyPath *end = ply_lookahead_path(search, path);
  ply_trace_group(search->trace, path ? end->option : PLY_NO_MOVE, end->tick + 1);
  ply_trace_step(search->trace, PLY_LOOKAHEAD_PATH);
  hide_path(search);
  if (path == 0)
    return;
  g_autoptr(GString) arrows = g_string_new(NULL);
  for (const PlyPath *step = end; step->tick > 0; step = ply_lookahead_path(search, step->parent))
    g_string_prepend(arrows, ply_move_arrow(step->move));
  ply_trace_remark(search->trace, "%s", arrows->str);
}

static void tell_verdict(const PlyLookahead *search, const PlyNode *node) {
  PlyTrace *trace = search->trace;
  if (node->flags & PLY_NODE_FATAL) {
    ply_trace_step(trace, PLY_LOOKAHEAD_COLLIDE);
  } else if (node->flags & PLY_NODE_PRIZE) {
    ply_trace_step(trace, PLY_LOOKAHEAD_EAT);
    int tick = search->snake->tick;
    g_autofree char *score = ply_text_score(node->own);
    if (node->own == 0)
      ply_trace_remark(trace, _("no safe move is left after it: 0"));
    else if (search->weighs_freedom)
      ply_trace_remark(trace, "100 / %d × %ld = %s", tick, lroundf(node->own * tick / 100), score);
    else
      ply_trace_remark(trace, "100 / %d = %s", tick, score);
  } else {
    ply_trace_step(trace, PLY_LOOKAHEAD_OTHERWISE);
    if (search->weighs_freedom)
      ply_trace_remark(trace, "1 × %d = %d", (int)node->own, (int)node->own);
  }
  ply_trace_value(trace, N_("worth"), node->own);
}

static void mark_explored(PlyLookahead *search, int cell) {
  if (search->explored[cell])
    return;
  search->explored[cell] = TRUE;
  const PlyGrid *grid = search->snake->grid;
  ply_snake_show_tint(search->trace, &explored_layer, grid, cell, PLY_ROLE_REGION);
  ply_snake_show_number(search->trace, &explored_layer, grid, cell, search->snake->tick, PLY_UP);
}

/* The walk has taken the path's last step, unless that collides. */
void ply_lookahead_tell_step(PlyLookahead *search, guint32 path, gboolean collides) {
  const PlySnake *snake = search->snake;
  const PlyPath *end = ply_lookahead_path(search, path);
  int cell = collides ? ply_snake_target(snake, end->move) : snake->now.head;
  PlyNode node = ply_snake_node(snake->grid, end->parent, end->move, cell);
  node.own = collides ? 0 : (float)ply_lookahead_score_step(search, snake);
  node.flags |= collides ? PLY_NODE_FATAL : ply_snake_just_ate(snake) ? PLY_NODE_PRIZE : 0;
  if (gets_steps(search)) {
    ply_trace_group(search->trace, end->option, end->tick);
    ply_trace_step(search->trace, PLY_LOOKAHEAD_ADVANCE);
    show_path(search, end);
    ply_snake_show_focus(search->trace, snake->grid, cell);
    tell_verdict(search, &node);
    ply_snake_show_focus(search->trace, snake->grid, cell);
  }
  ply_trace_node(search->trace, node);
  if (!collides)
    mark_explored(search, cell);
}

static gboolean collides(const PlyPath *path) {
  return path->best.lived < path->tick;
}

static void tell_dead_ends(PlyLookahead *search) {
  PlyTrace *trace = search->trace;
  ply_trace_group(trace, PLY_NO_MOVE, -1);
  ply_trace_step(trace, PLY_LOOKAHEAD_KEEP);
  hide_path(search);
  if (search->keeps_dead_ends) {
    ply_trace_remark(trace, _("dead ends are kept, so every path counts"));
    return;
  }
  ply_trace_value(trace, N_("longest"), search->longest);
  ply_trace_remark(trace,
                   ngettext("those that live %d tick", "those that live %d ticks", search->longest),
                   search->longest);
  const PlyTree *tree = ply_trace_get_tree(trace);
  for (guint32 index = 1; index < search->paths->len; index++) {
    const PlyPath *path = ply_lookahead_path(search, index);
    if (collides(path) || ply_lookahead_counts(search, path->best))
      continue;
    ply_trace_flag(trace, index, PLY_NODE_DEAD_END);
    if (index >= MIN(PATHS_WITH_STEPS, ply_tree_size(tree)))
      continue;
    if (ply_tree_node(tree, index)->flags & PLY_NODE_PRIZE)
      ply_trace_note(trace, index, _("eats, but every path is dead by tick %d"),
                     path->best.lived + 1);
    else if (path->tick == 1)
      ply_trace_note(trace, index, _("every path is dead by tick %d"), path->best.lived + 1);
  }
}

/* Deepest first. A node gets a step of its own only if its score changes, or it is an option. */
void ply_lookahead_tell_scores(PlyLookahead *search) {
  PlyTrace *trace = search->trace;
  const PlyTree *tree = ply_trace_get_tree(trace);
  if (ply_lookahead_path(search, search->paths->len - 1)->tick < search->longest &&
      search->nodes >= search->paths->len)
    ply_trace_cut_short(trace);
  tell_dead_ends(search);
  for (guint32 index = MIN(search->paths->len, ply_tree_size(tree)) - 1; index > 0; index--) {
    const PlyPath *path = ply_lookahead_path(search, index);
    double score = collides(path) ? 0 : ply_lookahead_score(search, path->best);
    if (path->tick > 1 && (float)score == ply_tree_node(tree, index)->own)
      continue;
    if (index < PATHS_WITH_STEPS) {
      ply_trace_group(trace, path->option, path->tick);
      g_autofree char *own = ply_text_score(ply_tree_node(tree, index)->own);
      g_autofree char *risen = ply_text_score(score);
      ply_trace_step(trace, PLY_LOOKAHEAD_RISE);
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

static const char *tree_rule(const PlyLookahead *search) {
  if (search->keeps_dead_ends)
    return _("A path scores its best step. A node scores the best path through it, even one that "
             "dies.");
  return _("A path scores its best step. A node scores the best of the longest-lived paths through "
           "it, or 0 if it lies on none.");
}

void ply_lookahead_tell_choice(PlyLookahead *search, const PlyDecision *decision) {
  PlyTrace *trace = search->trace;
  PlyBestLine line = ply_lookahead_line(search, decision->turn.move);
  ply_trace_tree_rule(trace, tree_rule(search));
  ply_trace_group(trace, PLY_NO_MOVE, -1);
  ply_trace_step(trace, PLY_LOOKAHEAD_PLAY);
  ply_trace_remark(trace, "%s", ply_move_label(decision->turn.move));
  ply_trace_rescore(trace, 0, ply_lookahead_score(search, line.worth));
  ply_trace_flag(trace, 0, PLY_NODE_BEST);
  for (int i = 0; i < line.length; i++)
    ply_trace_flag(trace, line.paths[i], PLY_NODE_BEST);
  /* What comes after the apple only shows that there is a way out, and would clutter the board. */
  ply_snake_show_path(trace, &best_layer, search->snake->grid, line.moves,
                      line.meal ? line.meal : line.length, PLY_ROLE_CHOSEN);
}
