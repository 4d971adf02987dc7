#include "app/tree/tree-panel.h"

#include "app/tree/finder-bar.h"
#include "app/tree/tree-menu.h"
#include "app/tree/tree-view.h"
#include "render/tree/picture.h"
#include "session/tree/explorer.h"

#define HEADING_HEIGHT 34
/* A textbook's tree is given the room that it needs if it fits in this, at the smallest type. */
#define TEXTBOOK_WIDTH 640
#define TEXTBOOK_HEIGHT 480

struct _PlyTreePanel {
  PlyPanel parent;
  guint32 awaited; /* the node that a lesson's step asks for, until its tree is there */

  GtkLabel *count, *placeholder;
  GtkWidget *cut_short, *tools;
  GtkMenuButton *menu;
  PlyFinderBar *finder;
  PlyTreeView *view;
};

G_DEFINE_FINAL_TYPE(PlyTreePanel, ply_tree_panel, PLY_TYPE_PANEL)

static const char *placeholder_of(PlySession *session) {
  if (ply_session_tree(session) != NULL)
    return _("Laying out the tree…");
  if (ply_session_get_explanation(session) != NULL)
    return _("This decision has no tree.");
  return ply_session_is_settled(session) ? _("There is no decision here.") : _("Thinking…");
}

static char *describe_size(const PlyDiagram *diagram) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  guint32 count = ply_diagram_count(diagram) - 1;
  guint32 whole = ply_tree_size(tree) - 1;
  if (count < whole)
    return g_strdup_printf(ngettext("%'u node of %'u", "%'u nodes of %'u", count), count, whole);
  /* A tree also holds what was pruned or left in a queue, which the agent does not count. */
  if ((tree->searched > 0 && tree->searched < whole) || ply_tree_is_excerpt(tree))
    return g_strdup_printf(_("%'u nodes, %'u searched"), whole, (guint)tree->searched);
  return g_strdup_printf(ngettext("%'u node", "%'u nodes", count), count);
}

/* A trace may run out of room for steps long before it does for nodes. */
static gboolean lacks_nodes(const PlyExplanation *explanation) {
  guint64 searched = explanation->decision.nodes;
  return ply_trace_is_cut_short(explanation->trace) &&
         (searched == 0 || searched >= ply_tree_size(ply_trace_get_tree(explanation->trace)));
}

static void show_heading(PlyTreePanel *self) {
  PlySession *session = ply_panel_session(self);
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  const PlyDiagram *diagram =
      gtk_widget_get_visible(GTK_WIDGET(self)) ? ply_explore(session).diagram : NULL;
  g_autofree char *size = diagram != NULL ? describe_size(diagram) : NULL;
  gtk_label_set_label(self->count, size != NULL ? size : "");
  ply_label_show(self->placeholder, diagram == NULL ? placeholder_of(session) : NULL);
  gtk_widget_set_visible(self->cut_short, diagram != NULL && lacks_nodes(explanation));
}

gboolean ply_tree_panel_wish(PlyTreePanel *self, PlyWish *wish) {
  const PlyDiagram *diagram = ply_explore(ply_panel_session(self)).diagram;
  PlyCamera camera = {TEXTBOOK_WIDTH, TEXTBOOK_HEIGHT, ply_look_of(self)};
  double scale = ply_look_scale(&camera.look);
  *wish =
      (PlyWish){600 * scale, 320 * scale, HEADING_HEIGHT, 0.7 / sqrt(scale), .is_elastic = TRUE};
  if (diagram == NULL)
    return FALSE;
  camera.width *= sqrt(scale);
  camera.height *= sqrt(scale);
  ply_camera_home(&camera, diagram);
  PlyBox size = ply_diagram_natural_size(diagram, &camera);
  gboolean is_asked_for = ply_diagram_options(diagram).form == PLY_FORM_TEXTBOOK;
  PlyBox line = ply_diagram_line_size(diagram, &camera);
  /* A search over the board says little without the board, so its tree gives way, and scrolls. */
  if (ply_diagram_tree(diagram)->is_map) {
    wish->width = MIN(size.width, 300 * scale);
    wish->height = MIN(size.height, wish->height);
    wish->least_scale = 0;
  } else if (camera.is_whole || (is_asked_for && size.width <= 2 * camera.width)) {
    *wish =
        (PlyWish){size.width, size.height, HEADING_HEIGHT, PLY_LEAST_LEGIBLE_SCALE / sqrt(scale)};
  } else if (line.width <= 0.85 * camera.width) {
    wish->least_width = line.width + 2;
    wish->least_height = line.height + 2;
  }
  return TRUE;
}

void ply_tree_panel_enter(PlyTreePanel *self) {
  ply_tree_view_enter(self->view);
}

void ply_tree_panel_find(PlyTreePanel *self) {
  ply_finder_bar_open(self->finder);
}

static void on_step_shown(PlyTreePanel *self, const PlyStaging *staging) {
  self->awaited = staging != NULL ? staging->node : PLY_NO_NODE;
  ply_tree_menu_reset(self->menu);
  ply_explorer_show_all(ply_panel_session(self), staging != NULL && staging->shows_whole_tree);
}

/* Whatever the user did meanwhile may have left another tree, or none. */
static void select_awaited(PlyTreePanel *self, PlySession *session) {
  const PlyTree *tree = ply_session_tree(session);
  PlySelection selection = PLY_NO_SELECTION;
  if (self->awaited == PLY_NO_NODE || !ply_session_is_settled(session))
    return;
  selection.node = self->awaited;
  self->awaited = PLY_NO_NODE;
  if (tree != NULL && selection.node < ply_tree_size(tree))
    ply_session_select(session, selection);
}

static void attached(PlyPanel *panel, PlySession *session) {
  PlyTreePanel *self = PLY_TREE_PANEL(panel);
  ply_tree_menu_attach(self->menu);
  g_signal_connect(self, "notify::visible", G_CALLBACK(show_heading), NULL);
  ply_follow(self, ply_panel_context(self)->course, "step-shown", G_CALLBACK(on_step_shown));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyTreePanel *self = PLY_TREE_PANEL(panel);
  gtk_widget_set_visible(self->tools, !ply_panel_context(self)->is_presenting);
  if (changes & PLY_CHANGED_OPENED)
    ply_tree_menu_reset(self->menu);
  if (changes & PLY_CHANGED_DECISION)
    select_awaited(self, session);
  if (changes & (PLY_CHANGED_STEP | PLY_CHANGED_SELECTION))
    show_heading(self);
}

static void ply_tree_panel_class_init(PlyTreePanelClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_TREE;
  PLY_SET_TEMPLATE(class, "tree-panel.ui", PlyTreePanel, count, placeholder, cut_short, tools, menu,
                   finder, view);
}

static void ply_tree_panel_init(PlyTreePanel *self) {
  self->awaited = PLY_NO_NODE;
  gtk_widget_init_template(GTK_WIDGET(self));
}
