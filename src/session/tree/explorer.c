#include "session/tree/explorer.h"

#include "session/session-private.h"
#include "session/tree/finder.h"

/* A larger tree is laid out by a worker. */
#define MAX_NODES_AT_ONCE 50000
/* More would crowd the nodes, until the user asks for them. */
#define VALUES_SHOWN 3

typedef struct PlyExplorer {
  PlyExploration now;
  PlyExplanation *explanation; /* which the diagram borrows from */
  GCancellable *laying_out;    /* while a worker is out */
  PlyTreeOptions options;      /* but for the columns, which differ from tree to tree */
  char *sorted_value;
  GHashTable *shown_values; /* name → gboolean, where the user has said */
  char *condition, *problem;
  gboolean must_find;
  /* What the diagram was last told. */
  const PlyMoment *moment;
  guint step;
  PlySelection selection;
} Explorer;

static void forget(Explorer *self) {
  g_clear_pointer(&self->now.diagram, ply_diagram_free);
  g_clear_pointer(&self->explanation, ply_explanation_unref);
  self->now = (PlyExploration){.generation = self->now.generation + 1, .rival_end = PLY_NO_NODE};
}

static void free_explorer(gpointer data, GObject *session) {
  Explorer *self = data;
  forget(self);
  g_hash_table_unref(self->shown_values);
  g_free(self->sorted_value);
  g_free(self->condition);
  g_free(self->problem);
  g_free(self);
}

static Explorer *explorer_of(PlySession *session) {
  if (session->explorer == NULL) {
    session->explorer = g_new0(Explorer, 1);
    session->explorer->shown_values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    forget(session->explorer);
    g_object_weak_ref(G_OBJECT(session), free_explorer, session->explorer);
  }
  return session->explorer;
}

const PlyTree *ply_session_tree(PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  return explanation != NULL ? ply_trace_get_tree(explanation->trace) : NULL;
}

static void adopt(Explorer *self, PlyExplanation *explanation, PlyDiagram *diagram) {
  forget(self);
  self->explanation = ply_explanation_ref(explanation);
  self->now.diagram = diagram;
  self->step = PLY_STEP_END;
  self->selection = PLY_NO_SELECTION;
  self->must_find = self->condition != NULL;
}

typedef struct {
  PlyExplanation *explanation;
  PlyDiagram *diagram;
} LayoutJob;

static void make_layout(gpointer data, GCancellable *cancellable) {
  LayoutJob *layout = data;
  layout->diagram = ply_diagram_new(ply_trace_get_tree(layout->explanation->trace));
}

static void on_laid_out(gpointer session, gpointer data) {
  LayoutJob *layout = data;
  Explorer *self = explorer_of(session);
  adopt(self, layout->explanation, g_steal_pointer(&layout->diagram));
  ply_session_emit(session, PLY_CHANGED_SELECTION);
}

static void free_layout(gpointer data) {
  LayoutJob *layout = data;
  g_clear_pointer(&layout->diagram, ply_diagram_free);
  ply_explanation_unref(layout->explanation);
  g_free(layout);
}

/* One worker is out at a time. If its tree is stale by then, the next is asked for. */
static void lay_out(Explorer *self, PlySession *session, PlyExplanation *explanation) {
  static const PlyJobKind kind = {make_layout, on_laid_out, free_layout};
  const PlyTree *tree = ply_trace_get_tree(explanation->trace);
  if (ply_tree_size(tree) <= MAX_NODES_AT_ONCE) {
    adopt(self, explanation, ply_diagram_new(tree));
  } else if (self->laying_out == NULL) {
    LayoutJob layout = {ply_explanation_ref(explanation)};
    ply_job_start(session->jobs, &kind, session, g_memdup2(&layout, sizeof layout),
                  &self->laying_out);
  }
}

static PlyTreeOptions options_for(const Explorer *self, const PlyTree *tree) {
  PlyTreeOptions options = self->options;
  if (options.order == PLY_ORDER_BY_VALUE) {
    int column = ply_tree_find_column(tree, self->sorted_value);
    options.order = column >= 0 ? PLY_ORDER_BY_VALUE + column : PLY_ORDER_AS_SEARCHED;
  }
  for (int column = 0; column < tree->n_columns; column++) {
    gpointer is_shown = NULL;
    if (!g_hash_table_lookup_extended(self->shown_values, tree->columns[column].name, NULL,
                                      &is_shown))
      is_shown = GINT_TO_POINTER(column < VALUES_SHOWN);
    options.hidden_values |= (guint)(is_shown == NULL) << column;
  }
  return options;
}

static void find(Explorer *self, const PlyMoment *moment, PlySelection selection) {
  PlyDiagram *diagram = self->now.diagram;
  g_autoptr(GError) error = NULL;
  if (selection.has_cell)
    self->now.n_found = ply_find_nodes_at(diagram, selection.x, selection.y);
  else if (self->condition != NULL)
    ply_find_nodes(diagram, moment, self->condition, &self->now.n_found, &error);
  else
    self->now.n_found = ply_diagram_find(diagram, NULL, NULL);
  g_free(self->problem);
  self->now.problem = self->problem = error != NULL ? g_strdup(error->message) : NULL;
  self->must_find = FALSE;
}

/* Each of these calls walks the whole tree, so only what has changed is passed on. */
static void catch_up(Explorer *self, const PlyMoment *moment, PlySelection selection) {
  PlyDiagram *diagram = self->now.diagram;
  PlySelection former = self->selection;
  gboolean has_stepped =
      moment->step != self->step || (moment->step != PLY_STEP_END && moment != self->moment);
  gboolean is_same_cell = selection.x == former.x && selection.y == former.y;
  if (has_stepped)
    ply_diagram_set_moment(diagram, moment);
  ply_diagram_set_options(diagram, options_for(self, ply_diagram_tree(diagram)));
  if (selection.node != former.node || (has_stepped && selection.node != PLY_NO_NODE))
    ply_diagram_select(diagram, selection.node);
  if (self->must_find || selection.has_cell != former.has_cell ||
      (selection.has_cell && !is_same_cell) ||
      (has_stepped && (selection.has_cell || self->condition != NULL)))
    find(self, moment, selection);
  if (selection.rival != former.rival || (has_stepped && selection.rival != PLY_NO_MOVE))
    self->now.rival_end = ply_diagram_compare(diagram, selection.rival);
  self->moment = moment;
  self->step = moment->step;
  self->selection = selection;
}

PlyExploration ply_explore(PlySession *session) {
  Explorer *self = explorer_of(session);
  PlyExplanation *explanation = ply_session_get_explanation(session);
  if (self->explanation != NULL && self->explanation != explanation)
    forget(self);
  if (self->now.diagram == NULL && ply_session_tree(session) != NULL)
    lay_out(self, session, explanation);
  if (self->now.diagram != NULL)
    catch_up(self, ply_session_get_moment(session), ply_session_get_selection(session));
  return self->now;
}

PlyTreeForm ply_explorer_form(PlySession *session) {
  return explorer_of(session)->options.form;
}

void ply_explorer_set_form(PlySession *session, PlyTreeForm form) {
  explorer_of(session)->options.form = form;
  ply_session_emit(session, PLY_CHANGED_SELECTION);
}

void ply_explorer_show_all(PlySession *session, gboolean shows_all) {
  explorer_of(session)->options.shows_all = shows_all;
  ply_session_emit(session, PLY_CHANGED_SELECTION);
}

void ply_explorer_hide_dead_ends(PlySession *session, gboolean hide) {
  explorer_of(session)->options.hides_dead_ends = hide;
  ply_session_emit(session, PLY_CHANGED_SELECTION);
}

void ply_explorer_sort(PlySession *session, int order, const char *value) {
  Explorer *self = explorer_of(session);
  self->options.order = order;
  g_free(self->sorted_value);
  self->sorted_value = g_strdup(value);
  ply_session_emit(session, PLY_CHANGED_SELECTION);
}

void ply_explorer_show_value(PlySession *session, const char *name, gboolean is_shown) {
  g_hash_table_insert(explorer_of(session)->shown_values, g_strdup(name),
                      GINT_TO_POINTER(is_shown));
  ply_session_emit(session, PLY_CHANGED_SELECTION);
}

void ply_explorer_find(PlySession *session, const char *condition) {
  Explorer *self = explorer_of(session);
  g_free(self->condition);
  self->condition = *condition != '\0' ? g_strdup(condition) : NULL;
  self->must_find = TRUE;
  ply_session_emit(session, PLY_CHANGED_SELECTION);
}

guint32 ply_line_end_of(const PlyDiagram *diagram, PlyMove move) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  for (guint32 node = 1; node < ply_diagram_count(diagram); node++)
    if (ply_tree_node(tree, node)->parent == 0 && ply_tree_node(tree, node)->move == move)
      return ply_diagram_neighbour(diagram, node, PLY_TOWARD_LINE_END);
  return PLY_NO_NODE;
}
