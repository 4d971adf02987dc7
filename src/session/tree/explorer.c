#include "session/tree/explorer.h"

#include "session/session-private.h"

/* A larger tree is laid out by a worker. */
#define MAX_NODES_AT_ONCE 50000

typedef struct PlyExplorer {
  PlyExploration now;
  PlyExplanation *explanation; /* which the diagram borrows from */
  GCancellable *laying_out;    /* while a worker is out */
  gboolean hides_dead_ends;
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

static void free_explorer(gpointer self, GObject *session) {
  forget(self);
  g_free(self);
}

static Explorer *explorer_of(PlySession *session) {
  if (session->explorer == NULL) {
    session->explorer = g_new0(Explorer, 1);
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
  if (self->hides_dead_ends)
    ply_diagram_hide_dead_ends(diagram, TRUE);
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

/* Each of these calls walks the whole tree, so only what has changed is passed on. */
static void catch_up(Explorer *self, const PlyMoment *moment, PlySelection selection) {
  PlyDiagram *diagram = self->now.diagram;
  PlySelection former = self->selection;
  gboolean has_stepped =
      moment->step != self->step || (moment->step != PLY_STEP_END && moment != self->moment);
  gboolean is_same_cell = selection.x == former.x && selection.y == former.y;
  if (has_stepped)
    ply_diagram_set_moment(diagram, moment);
  if (selection.node != former.node || (has_stepped && selection.node != PLY_NO_NODE))
    ply_diagram_select(diagram, selection.node);
  if (selection.has_cell != former.has_cell ||
      (selection.has_cell && (has_stepped || !is_same_cell)))
    self->now.n_reaching =
        ply_diagram_highlight_cell(diagram, selection.has_cell ? selection.x : -1, selection.y);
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

void ply_explorer_hide_dead_ends(PlySession *session, gboolean hide) {
  PlyDiagram *diagram = ply_explore(session).diagram;
  explorer_of(session)->hides_dead_ends = hide;
  if (diagram != NULL)
    ply_diagram_hide_dead_ends(diagram, hide);
}

guint32 ply_line_end_of(const PlyDiagram *diagram, PlyMove move) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  for (guint32 node = 1; node < ply_diagram_count(diagram); node++)
    if (ply_tree_node(tree, node)->parent == 0 && ply_tree_node(tree, node)->move == move)
      return ply_diagram_neighbour(diagram, node, PLY_TOWARD_LINE_END);
  return PLY_NO_NODE;
}
