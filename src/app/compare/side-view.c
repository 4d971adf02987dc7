#include "app/compare/side-view.h"

#include "app/board/board-view.h"
#include "app/board/layer-bar.h"
#include "render/export/storyboard.h"

/* A tree is unfolded whole up to this size, and laid out at all up to the next. */
#define MAX_NODES_UNFOLDED 5000
#define MAX_NODES_DRAWN 300000

struct _PlySideView {
  PlyPanel parent;
  gboolean shows_tree;
  PlyExplanation *explanation; /* which the diagram borrows from */
  PlyDiagram *diagram;

  GtkLabel *name, *sentence;
  PlyPanel *layers, *board;
  GtkWidget *tree;
  AdwBin *tree_bin;
};

G_DEFINE_FINAL_TYPE(PlySideView, ply_side_view, PLY_TYPE_PANEL)

static void forget_tree(PlySideView *self) {
  g_clear_pointer(&self->diagram, ply_diagram_free);
  g_clear_pointer(&self->explanation, ply_explanation_unref);
}

/* A finished tree shows its whole shape, and a growing one the node in hand. */
static void fold_for(PlyDiagram *diagram, const PlyMoment *moment) {
  if (moment->step != PLY_STEP_END)
    ply_diagram_unfold_levels(diagram, 1);
  else if (ply_tree_size(ply_diagram_tree(diagram)) <= MAX_NODES_UNFOLDED)
    ply_diagram_unfold_all(diagram);
  else
    ply_diagram_fold_to_best(diagram);
  ply_diagram_set_moment(diagram, moment);
}

static void show_tree(PlySideView *self) {
  PlySession *session = ply_panel_session(self);
  PlyExplanation *explanation = ply_session_get_explanation(session);
  const PlyTree *tree = explanation != NULL ? ply_trace_get_tree(explanation->trace) : NULL;
  if (explanation != self->explanation || !self->shows_tree)
    forget_tree(self);
  if (self->shows_tree && self->diagram == NULL && tree != NULL &&
      ply_tree_size(tree) <= MAX_NODES_DRAWN) {
    self->explanation = ply_explanation_ref(explanation);
    self->diagram = ply_diagram_new(tree);
  }
  if (self->diagram != NULL)
    fold_for(self->diagram, ply_session_get_moment(session));
  gtk_widget_set_visible(GTK_WIDGET(self->tree_bin), self->diagram != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->board), self->diagram == NULL);
  gtk_widget_queue_draw(self->tree);
}

static void draw_tree(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlySideView *self = data;
  PlyCamera camera = {width, height, ply_look_of(area), 1};
  if (self->diagram == NULL)
    return;
  ply_camera_fit(&camera, self->diagram);
  ply_diagram_draw(cr, self->diagram, &camera);
}

static char *tell_decision(PlySession *session) {
  if (ply_session_get_explanation(session) != NULL)
    return ply_caption_of(ply_session_get_explanation(session), ply_session_get_moment(session));
  if (ply_session_get_error(session) != NULL) {
    char *problem = ply_sentence_of(ply_session_get_error(session)->message);
    problem[strcspn(problem, "\n")] = '\0';
    return problem;
  }
  return ply_session_is_settled(session) ? ply_state_fates(ply_session_get_match(session)->state)
                                         : g_strdup(_("Thinking…"));
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_panel_attach(PLY_SIDE_VIEW(panel)->layers, session);
  ply_panel_attach(PLY_SIDE_VIEW(panel)->board, session);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlySideView *self = PLY_SIDE_VIEW(panel);
  if (!(changes & (PLY_CHANGED_DECISION | PLY_CHANGED_STEP)))
    return;
  g_autofree char *sentence = tell_decision(session);
  gtk_label_set_label(self->sentence, sentence != NULL ? sentence : "");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->sentence), sentence);
  show_tree(self);
}

void ply_side_view_set_name(PlySideView *self, const char *name) {
  gtk_label_set_label(self->name, name);
}

void ply_side_view_arrange(PlySideView *self, gboolean shows_tree, gboolean shows_layers) {
  self->shows_tree = shows_tree;
  show_tree(self);
  gtk_widget_set_visible(GTK_WIDGET(self->layers), shows_layers);
  gtk_widget_set_visible(GTK_WIDGET(self->name), !shows_layers);
}

static void ply_side_view_finalize(GObject *object) {
  forget_tree(PLY_SIDE_VIEW(object));
  G_OBJECT_CLASS(ply_side_view_parent_class)->finalize(object);
}

static void ply_side_view_class_init(PlySideViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_side_view_finalize;
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "compare-side.ui", PlySideView, name, sentence, layers, board, tree_bin);
}

static void ply_side_view_init(PlySideView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->tree = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_IMG, draw_tree, self);
  ply_widget_set_name(self->tree, _("Search Tree"));
  adw_bin_set_child(self->tree_bin, self->tree);
}
