/* The student picks the cells in the order in which a search takes them from its frontier. */
#include "teach/practice/practice-private.h"

typedef struct {
  PlyQueued taken;
  int level;
  guint64 unlike_level, unlike_tie; /* a bit for each variable that then had another value */
  GArray *opened; /* PlyQueued: what joined the frontier, or got a new key, before the next take */
} Expansion;

typedef struct {
  GArray *start;      /* PlyQueued */
  GArray *expansions; /* Expansion */
  /* NULL if nothing says what the cells are ranked by. */
  const char *key_name, *tie_name;
} Search;

static GArray *new_frontier(void) {
  return g_array_new(FALSE, FALSE, sizeof(PlyQueued));
}

static void clear_expansion(gpointer data) {
  g_array_unref(((Expansion *)data)->opened);
}

static void free_search(gpointer data) {
  Search *search = data;
  g_array_unref(search->start);
  g_array_unref(search->expansions);
  g_free(search);
}

static Expansion *expansion_at(const Search *search, guint index) {
  return &g_array_index(search->expansions, Expansion, index);
}

static gboolean is_same_cell(PlyPoint a, PlyPoint b) {
  return a.x == b.x && a.y == b.y;
}

static PlyQueued *find(const GArray *frontier, PlyPoint cell) {
  for (guint i = 0; i < frontier->len; i++)
    if (is_same_cell(g_array_index(frontier, PlyQueued, i).cell, cell))
      return &g_array_index(frontier, PlyQueued, i);
  return NULL;
}

static void drop(GArray *frontier, PlyPoint cell) {
  const PlyQueued *queued = find(frontier, cell);
  if (queued != NULL)
    g_array_remove_index(frontier, queued - (PlyQueued *)(gpointer)frontier->data);
}

/* Reading the trace. */

static guint64 find_unlike(const PlyMoment *moment, double value) {
  G_STATIC_ASSERT(PLY_MAX_TRACE_VALUES <= 64);
  guint64 unlike = 0;
  for (guint i = 0; i < moment->variables->len; i++)
    if (islessgreater(g_array_index(moment->variables, PlyVariable, i).value, value))
      unlike |= (guint64)1 << i;
  return unlike;
}

/* FALSE once the first search is over: the queue is emptied at a stroke, or the option changes. */
static gboolean read_take(Search *search, const PlyState *state, const GArray *before,
                          const PlyMoment *moment) {
  Expansion expansion = {.level = moment->level};
  guint n_gone = 0;
  for (guint i = 0; i < before->len; i++)
    if (!find(moment->queue, g_array_index(before, PlyQueued, i).cell)) {
      expansion.taken = g_array_index(before, PlyQueued, i);
      n_gone++;
    }
  if (n_gone != 1 || ply_place_of(state, expansion.taken.cell) == PLY_NO_PLACE)
    return n_gone == 0;
  expansion.unlike_level = find_unlike(moment, moment->level);
  expansion.unlike_tie = find_unlike(moment, expansion.taken.tie);
  expansion.opened = new_frontier();
  g_array_append_val(search->expansions, expansion);
  return TRUE;
}

static void read_opened(Search *search, const GArray *before, const GArray *after) {
  guint count = search->expansions->len;
  for (guint i = 0; i < after->len; i++) {
    PlyQueued queued = g_array_index(after, PlyQueued, i);
    const PlyQueued *former = find(before, queued.cell);
    if (former == NULL || islessgreater(former->key, queued.key))
      g_array_append_val(count > 0 ? expansion_at(search, count - 1)->opened : search->start,
                         queued);
  }
}

/* The first variable that is not among `unlike`, or else `otherwise`. */
static const char *name_variable(const PlyTrace *trace, guint64 unlike, const char *otherwise) {
  g_autoptr(PlyMoment) end = ply_moment_new(trace, PLY_STEP_END);
  for (guint i = 0; i < end->variables->len; i++)
    if (!(unlike >> i & 1))
      return g_intern_string(g_array_index(end->variables, PlyVariable, i).name);
  return otherwise;
}

/* A queue that declares no order still has one if its levels never fall. It is named after the
 * variable that follows them. */
static void rank_by_level(Search *search, const PlyTrace *trace) {
  const Expansion *first = expansion_at(search, 0), *last = first + search->expansions->len - 1;
  guint64 unlike_level = 0, unlike_tie = 0;
  for (const Expansion *at = first; at < last; at++)
    if (at[1].level < at[0].level)
      return;
  if (isnan(first->taken.key) && first->level == last->level)
    return;
  for (Expansion *at = expansion_at(search, 0); at <= last; at++) {
    at->taken.key = (float)at->level;
    unlike_level |= at->unlike_level;
    unlike_tie |= at->unlike_tie;
  }
  search->key_name = name_variable(trace, unlike_level, N_("level"));
  search->tie_name = isnan(last->taken.tie) ? NULL : name_variable(trace, unlike_tie, "?");
}

static Search *read_search(const PlyExplanation *explanation) {
  const PlyFrontierOrder *order = ply_trace_get_frontier_order(explanation->trace);
  Search *search = g_new(Search, 1);
  *search = (Search){new_frontier(), ply_array_new(sizeof(Expansion), clear_expansion),
                     order != NULL ? order->key : NULL, order != NULL ? order->tie : NULL};
  g_autoptr(GArray) before = new_frontier();
  PlyMove option = PLY_NO_MOVE;
  for (guint step = 0; step < ply_trace_count_steps(explanation->trace); step++) {
    g_autoptr(PlyMoment) moment = ply_moment_new(explanation->trace, step);
    if (search->expansions->len == 0)
      option = moment->option;
    if ((option != PLY_NO_MOVE && moment->option != option) ||
        !read_take(search, explanation->match->state, before, moment))
      break;
    read_opened(search, before, moment->queue);
    g_array_unref(before);
    before = g_array_ref(moment->queue);
  }
  if (order == NULL && search->expansions->len > 0)
    rank_by_level(search, explanation->trace);
  return search;
}

static gboolean starts_a_queue(const PlyTrace *trace) {
  const guint first_steps = 8;
  gboolean has_queue = FALSE;
  for (guint step = 0; step < first_steps; step++) {
    g_autoptr(PlyMoment) moment = ply_moment_new(trace, step);
    has_queue |= moment->queue->len > 0;
  }
  return has_queue;
}

static gpointer solve(const PlyExplanation *explanation, GCancellable *cancellable,
                      GError **error) {
  if (!explanation->match->state->game->is_grid)
    return NULL;
  if (!ply_practice_is_small(explanation))
    return starts_a_queue(explanation->trace) ? ply_practice_too_large(error) : NULL;
  Search *search = read_search(explanation);
  if (search->expansions->len < 2)
    g_clear_pointer(&search, free_search);
  return search;
}

/* The frontier after `count` expansions. */
static GArray *frontier_after(const Search *search, guint count) {
  GArray *frontier = g_array_copy(search->start);
  for (guint i = 0; i < count; i++) {
    const Expansion *expansion = expansion_at(search, i);
    drop(frontier, expansion->taken.cell);
    for (guint k = 0; k < expansion->opened->len; k++) {
      drop(frontier, g_array_index(expansion->opened, PlyQueued, k).cell);
      g_array_append_val(frontier, g_array_index(expansion->opened, PlyQueued, k));
    }
  }
  return frontier;
}

/* The first expansion of a cell from `index` on, or -1. */
static int find_expansion(const Search *search, guint index, PlyPoint cell) {
  for (; index < search->expansions->len; index++)
    if (is_same_cell(expansion_at(search, index)->taken.cell, cell))
      return (int)index;
  return -1;
}

/* A cell of a plain queue is known only by its level when it is taken, if it ever is. */
static PlyQueued with_key(const Search *search, guint index, PlyQueued queued) {
  int later = isnan(queued.key) ? find_expansion(search, index, queued.cell) : -1;
  return later >= 0 ? expansion_at(search, later)->taken : queued;
}

static gboolean is_tie(PlyQueued a, PlyQueued b) {
  return a.key == b.key && !islessgreater(a.tie, b.tie);
}

/* Ties. */

/* Runs the search again with the student's cells as its guide. */
static gboolean steer(PlyPractice *practice, PlyPoint cell) {
  g_autoptr(GArray) guide = g_array_new(FALSE, FALSE, sizeof(PlyPoint));
  for (guint i = 0; i < practice->answers->len; i++)
    g_array_append_val(guide, expansion_at(practice->solution, i)->taken.cell);
  g_array_append_val(guide, cell);
  g_autoptr(PlyExplanation) guided = ply_explanation_new_guided(
      practice->explanation, (const PlyPoint *)(gpointer)guide->data, guide->len, NULL);
  Search *search = guided != NULL ? read_search(guided) : NULL;
  if (search == NULL || find_expansion(search, guide->len - 1, cell) != (int)guide->len - 1) {
    g_clear_pointer(&search, free_search);
    return FALSE;
  }
  free_search(practice->solution);
  practice->solution = search;
  ply_explanation_unref(practice->explanation);
  practice->explanation = g_steal_pointer(&guided);
  return TRUE;
}

/* With no guide, the same expansions happen in another order. */
static gboolean bring_forward(Search *search, guint index, PlyPoint cell) {
  int later = find_expansion(search, index, cell);
  if (later < 0)
    return FALSE;
  Expansion moved = *expansion_at(search, later);
  memmove(expansion_at(search, index + 1), expansion_at(search, index),
          (later - index) * sizeof moved);
  *expansion_at(search, index) = moved;
  return TRUE;
}

static gboolean follow_tie(PlyPractice *practice, PlyPoint cell) {
  const PlyExplanation *explanation = practice->explanation;
  return (!explanation->match->players[explanation->seat]->agent->is_external &&
          steer(practice, cell)) ||
         bring_forward(practice->solution, practice->answers->len, cell);
}

/* Words. */

static char *name_cell(PlyQueued queued) {
  return g_strdup_printf("%d,%d", (int)queued.cell.x, (int)queued.cell.y);
}

/* "f = 7", with the digits that tell it from `other`. */
static char *equation(const char *name, double value, double other) {
  g_autofree char *number = ply_text_score_beside(value, isnan(other) ? value : other);
  return g_strdup_printf("%s\u00A0=\u00A0%s", _(name), number);
}

static char *explain_rank(const PlyPractice *practice, PlyQueued picked, PlyQueued best) {
  const Search *search = practice->solution;
  g_autofree char *picked_name = name_cell(picked), *best_name = name_cell(best);
  if (search->key_name == NULL || isnan(picked.key) || is_tie(picked, best))
    return g_strdup_printf(
        _("The player takes %s next, and nothing in its steps shows that %s ties with it."),
        best_name, picked_name);
  g_autofree char *picked_key = equation(search->key_name, picked.key, best.key);
  g_autofree char *best_key = equation(search->key_name, best.key, picked.key);
  if (picked.key != best.key)
    return g_strdup_printf(_("%s has %s, but %s is on the frontier with %s."), picked_name,
                           picked_key, best_name, best_key);
  g_autofree char *picked_tie = equation(search->tie_name, picked.tie, best.tie);
  g_autofree char *best_tie = equation(search->tie_name, best.tie, picked.tie);
  return g_strdup_printf(_("%s has %s and %s, but %s is on the frontier with %s and %s."),
                         picked_name, picked_key, picked_tie, best_name, best_key, best_tie);
}

/* The other cells that could be expansion number `index`, as "2,2 or 1,3"; or NULL. */
static char *list_ties(const Search *search, guint index) {
  g_autoptr(GArray) frontier = frontier_after(search, index);
  g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, g_free, TRUE);
  PlyQueued best = expansion_at(search, index)->taken;
  drop(frontier, best.cell);
  for (guint i = 0; i < frontier->len; i++)
    if (is_tie(with_key(search, index, g_array_index(frontier, PlyQueued, i)), best))
      g_ptr_array_add(names, name_cell(g_array_index(frontier, PlyQueued, i)));
  return names->len > 0 ? ply_text_alternatives((const char *const *)names->pdata) : NULL;
}

/* It names no cell that ties, since that would be the next answer. */
static char *explain_expansion(const Search *search, guint index) {
  PlyQueued taken = expansion_at(search, index)->taken;
  g_autofree char *name = name_cell(taken);
  if (search->key_name == NULL)
    return g_strdup_printf(_("The player takes %s."), name);
  g_autofree char *key = equation(search->key_name, taken.key, NAN);
  return g_strdup_printf(_("%s has %s, and nothing on the frontier comes before it."), name, key);
}

/* For any cell but the one that the trace takes. */
static PlyPracticeMark check_other(PlyPractice *practice, PlyPoint cell, char **comment) {
  const Search *search = practice->solution;
  guint index = practice->answers->len;
  g_autoptr(GArray) frontier = frontier_after(search, index);
  if (find(frontier, cell) == NULL) {
    g_autofree char *name = name_cell((PlyQueued){cell});
    gboolean is_expanded = (guint)find_expansion(search, 0, cell) < index;
    *comment = g_strdup_printf(
        is_expanded ? _("%s has been expanded already.") : _("%s is not on the frontier."), name);
    return is_expanded ? PLY_MARK_NONE : PLY_MARK_WRONG;
  }
  PlyQueued picked = with_key(search, index, *find(frontier, cell));
  PlyQueued best = expansion_at(search, index)->taken;
  if (is_tie(picked, best) && follow_tie(practice, cell))
    return PLY_MARK_RIGHT;
  *comment = explain_rank(practice, picked, best);
  return PLY_MARK_WRONG;
}

static PlyPracticeMark check(PlyPractice *practice, PlyPracticeAnswer answer, char **comment) {
  guint index = practice->answers->len;
  PlyPoint cell = ply_place_cell(ply_practice_state(practice), answer.place);
  PlyPracticeMark mark = is_same_cell(cell, expansion_at(practice->solution, index)->taken.cell)
                             ? PLY_MARK_RIGHT
                             : check_other(practice, cell, comment);
  if (mark == PLY_MARK_RIGHT)
    *comment = explain_expansion(practice->solution, index);
  return mark;
}

static gboolean next(const PlyPractice *practice, PlyPracticeAnswer *answer) {
  const Search *search = practice->solution;
  if (practice->answers->len >= search->expansions->len)
    return FALSE;
  PlyPoint cell = expansion_at(search, practice->answers->len)->taken.cell;
  *answer = (PlyPracticeAnswer){ply_place_of(ply_practice_state(practice), cell), NAN};
  return TRUE;
}

static double progress(const PlyPractice *practice) {
  return (double)practice->answers->len / ((const Search *)practice->solution)->expansions->len;
}

/* On the cell just expanded, or at first on the start. */
static int rest(const PlyPractice *practice) {
  guint last = MAX(practice->answers->len, 1) - 1;
  return ply_place_of(ply_practice_state(practice),
                      expansion_at(practice->solution, last)->taken.cell);
}

/* A choice is a step at which some cell of the frontier would be wrong. A detour is a cell that is
 * not next to the one before it, and shows that this is a search, not a walk. */
static double interest(const PlyPractice *practice) {
  const Search *search = practice->solution;
  guint count = search->expansions->len, n_choices = 0, n_detours = 0;
  for (guint i = 1; i < count; i++) {
    g_autoptr(GArray) frontier = frontier_after(search, i);
    PlyQueued taken = expansion_at(search, i)->taken;
    PlyPoint former = expansion_at(search, i - 1)->taken.cell;
    guint n_tied = 0;
    for (guint k = 0; k < frontier->len; k++)
      n_tied += is_tie(with_key(search, i, g_array_index(frontier, PlyQueued, k)), taken);
    n_choices += MAX(n_tied, 1) < frontier->len;
    n_detours += fabsf(taken.cell.x - former.x) + fabsf(taken.cell.y - former.y) > 1;
  }
  g_autoptr(GArray) left = frontier_after(search, count);
  return (2.0 * (count >= 10 && count <= 18) + (2 * n_choices >= count) + MIN(n_detours, 2) +
          (left->len > 0)) /
         6;
}

/* The field's own letters need saying once. */
static void define_terms(const Search *search, GString *text) {
  gboolean is_f = g_strcmp0(search->key_name, "f") == 0;
  if (is_f)
    ply_append_sentence(text, "%s", _("Here f = g + h, with any weight that h is given."));
  if (is_f || g_strcmp0(search->key_name, "g") == 0)
    ply_append_sentence(
        text, "%s",
        _("The cost so far, g, grows by 1 for each cell entered, or by the number in the "
          "cell’s corner."));
  if (is_f || g_strcmp0(search->key_name, "h") == 0)
    ply_append_sentence(
        text, "%s",
        _("Unless the player has another heuristic, h is the columns plus the rows to the "
          "goal."));
}

static char *rule(const PlyPractice *practice) {
  const Search *search = practice->solution;
  const PlyFrontierOrder *order = ply_trace_get_frontier_order(practice->explanation->trace);
  GString *text = g_string_new(_("Expand the cells in order, from the start until the search "
                                 "stops. Expanding a cell puts its neighbours on the frontier."));
  if (search->key_name == NULL)
    ply_append_sentence(text, "%s", _("Follow the player’s code."));
  else
    ply_append_sentence(text,
                        order != NULL && order->is_stack
                            ? _("Always take the frontier’s cell with the greatest %s.")
                            : _("Always take the frontier’s cell with the least %s."),
                        _(search->key_name));
  if (search->tie_name != NULL)
    ply_append_sentence(text, _("Among those, take the least %s."), _(search->tie_name));
  if (search->key_name != NULL)
    ply_append_sentence(text, "%s", _("Where cells tie, any of them is right."));
  g_autoptr(GString) terms = g_string_new(NULL);
  define_terms(search, terms);
  if (terms->len > 0)
    g_string_append_printf(text, "\n\n%s", terms->str);
  return g_string_free(text, FALSE);
}

static char *prompt(const PlyPractice *practice) {
  return g_strdup(practice->answers->len == 0 ? _("Which cell is expanded first?")
                                              : _("Which cell is expanded next?"));
}

static char *list_order(const Search *search) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < search->expansions->len; i++) {
    PlyQueued taken = expansion_at(search, i)->taken;
    g_autofree char *name = name_cell(taken);
    g_autofree char *key = search->key_name ? equation(search->key_name, taken.key, NAN) : NULL;
    g_string_append_printf(text, "%s%s", i > 0 ? " → " : "", name);
    if (key != NULL)
      g_string_append_printf(text, "\u00A0(%s)", key);
  }
  return g_string_free(text, FALSE);
}

static char *list_all_ties(const Search *search) {
  GString *text = g_string_new(NULL);
  for (guint i = 0; i < search->expansions->len; i++) {
    g_autofree char *ties = list_ties(search, i);
    if (ties != NULL)
      g_string_append_printf(g_string_append(text, text->len > 0 ? " " : ""),
                             _("Step %u: also %s."), i + 1, ties);
  }
  if (text->len == 0)
    return g_string_free(g_string_assign(text, _("There is no tie, so no other order is right.")),
                         FALSE);
  g_string_append_printf(text, " %s",
                         _("After another choice the later steps may differ. To mark such an "
                           "order, type this exercise’s seed into Practice, and click it there."));
  return g_string_free(text, FALSE);
}

static void ask(const PlyPractice *practice, GStrvBuilder *questions) {
  ply_practice_add_question(
      questions,
      g_strdup(_("Number the cells on the board in the order of their expansion. The start is 1.")),
      list_order(practice->solution));
  ply_practice_add_question(questions, g_strdup(_("At which steps did you have to break a tie?")),
                            list_all_ties(practice->solution));
}

static void write_key(PlyScene *scene, const Search *search, PlyQueued taken) {
  const float most_cells_with_names = 12;
  g_autofree char *key = ply_text_score(taken.key);
  g_autofree char *named = g_strconcat(_(search->key_name), "=", key, NULL);
  gboolean has_room = MAX(scene->width, scene->height) <= most_cells_with_names;
  PlyShape label = ply_shape_label(PLY_SHAPE_NUMBER, PLY_ROLE_NEUTRAL, PLY_STYLE_AIMED, PLY_DOWN,
                                   taken.cell, has_room ? named : key);
  ply_scene_add(scene, NULL, &label);
}

/* A label would not be seen on the player. */
static gboolean has_player(const PlyPractice *practice, PlyPoint cell) {
  const PlyState *state = ply_practice_state(practice);
  PlyPoint player = state->game->locate(state, practice->explanation->seat, PLY_NO_MOVE);
  return ply_place_of(state, player) == ply_place_of(state, cell);
}

static void number_cells(const PlyPractice *practice, PlyScene *scene) {
  for (guint i = 0; i < practice->answers->len; i++) {
    PlyPoint cell = expansion_at(practice->solution, i)->taken.cell;
    g_autofree char *turn = g_strdup_printf("%u", i + 1);
    PlyShape number = ply_shape_label(PLY_SHAPE_NUMBER, PLY_ROLE_INK, 0, PLY_NO_MOVE, cell, turn);
    if (!has_player(practice, cell))
      ply_scene_add(scene, NULL, &number);
  }
}

/* The frontier has no keys, since working those out is the exercise. */
static void describe(const PlyPractice *practice, PlyScene *scene) {
  const Search *search = practice->solution;
  const PlyState *state = ply_practice_state(practice);
  guint count = practice->answers->len;
  g_autoptr(GArray) frontier = frontier_after(search, count);
  number_cells(practice, scene);
  for (guint i = 0; i < count; i++) {
    ply_place_tint(scene, state, ply_practice_answer_at(practice, i)->place, PLY_ROLE_REGION, 0);
    if (search->key_name != NULL && !has_player(practice, expansion_at(search, i)->taken.cell))
      write_key(scene, search, expansion_at(search, i)->taken);
  }
  for (guint i = 0; i < frontier->len; i++) {
    int place = ply_place_of(state, g_array_index(frontier, PlyQueued, i).cell);
    if (place != PLY_NO_PLACE)
      ply_place_tint(scene, state, place, PLY_ROLE_REGION, PLY_STYLE_OUTLINE);
  }
}

static void list_boards(const PlyPractice *practice, GPtrArray *boards) {
  g_ptr_array_add(boards, ply_practice_bare_board(practice));
  number_cells(practice, boards->pdata[0]);
}

const PlyPracticeClass ply_order_class = {solve,  free_search, interest, check,
                                          next,   progress,    rest,     rule,
                                          prompt, ask,         describe, list_boards};
