#include "app/kit/arrow-keys.h"
#include "app/tree/tree-view-private.h"

/* With fewer shown, nobody gets lost before moving the camera. */
#define MANY_NODES 60

G_DEFINE_FINAL_TYPE(PlyTreeView, ply_tree_view, PLY_TYPE_PANEL)

static gboolean size_camera(PlyTreeView *self) {
  PlyCamera former = self->camera;
  self->camera.width = gtk_widget_get_width(self->area);
  self->camera.height = gtk_widget_get_height(self->area);
  self->camera.look = ply_look_of(self);
  return self->camera.width != former.width || self->camera.height != former.height ||
         self->camera.look.scale != former.look.scale;
}

/* Keeps in sight whatever has just changed: the step's node, the selection or the two lines. */
static void aim_camera(PlyTreeView *self, const PlyExploration *exploration) {
  PlySession *session = ply_panel_session(self);
  const PlyMoment *moment = ply_session_get_moment(session);
  PlySelection selection = ply_session_get_selection(session);
  gboolean is_resized = size_camera(self);
  gboolean has_stepped = moment->step != self->step;
  gboolean is_new = exploration->generation != self->generation ||
                    selection.rival != self->selection.rival ||
                    (moment->step == PLY_STEP_END) != (self->step == PLY_STEP_END);
  if (is_new)
    self->is_steered = FALSE;
  if (!self->is_steered && (is_new || is_resized || has_stepped))
    ply_camera_home(&self->camera, exploration->diagram);
  if (is_resized || selection.node != self->selection.node)
    ply_camera_show(&self->camera, exploration->diagram, selection.node);
  if (is_new || is_resized || has_stepped) {
    ply_camera_pan(&self->camera, exploration->diagram, 0, 0);
    if (moment->step != PLY_STEP_END)
      ply_camera_show(&self->camera, exploration->diagram,
                      moment->node != PLY_NO_NODE ? moment->node : moment->n_nodes - 1);
  }
  self->generation = exploration->generation;
  self->step = moment->step;
  self->selection = selection;
}

PlyDiagram *ply_tree_view_diagram(PlyTreeView *self) {
  PlyExploration exploration = ply_explore(ply_panel_session(self));
  if (exploration.diagram != NULL)
    aim_camera(self, &exploration);
  return exploration.diagram;
}

PlyBox ply_tree_view_overview(PlyTreeView *self, const PlyDiagram *diagram) {
  const double margin = 6;
  double height = round(CLAMP(self->camera.height / 4, 36, 110));
  gboolean is_small = !self->is_steered && ply_diagram_count_shown(diagram) < MANY_NODES;
  if (is_small || ply_camera_sees_all(&self->camera, diagram))
    return (PlyBox){-1, -1, 0, 0};
  return (PlyBox){margin, self->camera.height - height - margin, round(1.3 * height), height};
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlyTreeView *self = data;
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  if (diagram == NULL)
    return;
  ply_diagram_draw(cr, diagram, &self->camera);
  PlyBox overview = ply_tree_view_overview(self, diagram);
  if (overview.width > 0) {
    ply_path_rounded(cr, ply_box_grow(overview, 2.5), 4);
    ply_colour_use(cr, ply_palette_tone(self->camera.look.theme, PLY_TONE_PAPER));
    cairo_fill_preserve(cr);
    ply_colour_use(cr, ply_palette_tone(self->camera.look.theme, PLY_TONE_RULE));
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    cairo_translate(cr, overview.x, overview.y);
    ply_diagram_draw_overview(cr, diagram, &self->camera, overview.width, overview.height);
  }
}

void ply_tree_view_steered(PlyTreeView *self) {
  self->is_steered = TRUE;
  gtk_widget_queue_draw(self->area);
}

/* A screen reader speaks a change in the name of what has the focus. */
static void announce(PlyTreeView *self) {
  guint32 node = ply_session_get_selection(ply_panel_session(self)).node;
  const PlyDiagram *diagram =
      node != PLY_NO_NODE ? ply_explore(ply_panel_session(self)).diagram : NULL;
  g_autofree char *words = diagram != NULL ? ply_diagram_describe(diagram, node) : NULL;
  ply_widget_set_name(self->area, words != NULL ? words : _("Tree nodes"));
}

/* Selecting may unfold, so the former selection is held still. A selected cell or option stays,
 * so that the nodes that it marks can be visited in turn. */
void ply_tree_view_select(PlyTreeView *self, guint32 node) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  PlySelection selection =
      node != PLY_NO_NODE ? ply_session_get_selection(ply_panel_session(self)) : PLY_NO_SELECTION;
  guint32 anchor = ply_diagram_is_shown(diagram, node) ? node : ply_diagram_selected(diagram);
  PlyBox place;
  gboolean is_placed = ply_diagram_node_rectangle(diagram, &self->camera, anchor, &place);
  selection.node = node;
  ply_session_select(ply_panel_session(self), selection);
  diagram = ply_tree_view_diagram(self);
  if (is_placed)
    ply_camera_pin(&self->camera, diagram, anchor, &place);
  ply_camera_show(&self->camera, diagram, node);
}

/* It hides all but two lines, so folding ends it. The camera stays as it is. */
static void end_comparison(PlyTreeView *self) {
  PlySelection selection = ply_session_get_selection(ply_panel_session(self));
  if (selection.rival == PLY_NO_MOVE)
    return;
  self->selection.rival = selection.rival = PLY_NO_MOVE;
  ply_session_select(ply_panel_session(self), selection);
  ply_tree_view_diagram(self);
}

void ply_tree_view_toggle_fold(PlyTreeView *self, guint32 node) {
  PlyDiagram *diagram = ply_tree_view_diagram(self);
  PlyBox place;
  if (!ply_diagram_has_children(diagram, node) ||
      !ply_diagram_node_rectangle(diagram, &self->camera, node, &place))
    return;
  end_comparison(self);
  ply_diagram_set_folded(diagram, node, !ply_diagram_is_folded(diagram, node));
  ply_camera_pin(&self->camera, diagram, node, &place);
  ply_camera_show(&self->camera, diagram,
                  ply_diagram_neighbour(diagram, node, PLY_TOWARD_BEST_CHILD));
  ply_tree_view_steered(self);
  /* A node's description counts what is folded under it. */
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_SELECTION);
}

void ply_tree_view_enter(PlyTreeView *self) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  if (diagram == NULL)
    return;
  if (ply_diagram_selected(diagram) == PLY_NO_NODE)
    ply_tree_view_select(self, 0);
  gtk_widget_grab_focus(self->area);
}

static void zoom_by(PlyTreeView *self, PlyDiagram *diagram, double factor) {
  PlyBox box = {0, self->camera.height / 2};
  ply_diagram_node_rectangle(diagram, &self->camera, ply_diagram_selected(diagram), &box);
  ply_camera_zoom(&self->camera, diagram, factor, box.x + box.width / 2, box.y + box.height / 2);
}

static void zoom_in(PlyTreeView *self, PlyDiagram *diagram) {
  zoom_by(self, diagram, PLY_ZOOM_STEP);
}

static void zoom_out(PlyTreeView *self, PlyDiagram *diagram) {
  zoom_by(self, diagram, 1 / PLY_ZOOM_STEP);
}

static void fit(PlyTreeView *self, PlyDiagram *diagram) {
  ply_camera_fit(&self->camera, diagram);
}

static void unfold_all(PlyTreeView *self, PlyDiagram *diagram) {
  guint32 anchor = ply_diagram_selected(diagram) != PLY_NO_NODE ? ply_diagram_selected(diagram) : 0;
  PlyBox place;
  gboolean is_placed = ply_diagram_node_rectangle(diagram, &self->camera, anchor, &place);
  end_comparison(self);
  ply_diagram_unfold_all(diagram);
  if (is_placed)
    ply_camera_pin(&self->camera, diagram, anchor, &place);
}

static void show_whole(PlyTreeView *self, PlyDiagram *diagram) {
  end_comparison(self);
  ply_diagram_unfold_all(diagram);
  ply_camera_fit(&self->camera, diagram);
}

static void fold_to_best(PlyTreeView *self, PlyDiagram *diagram) {
  end_comparison(self);
  ply_diagram_fold_to_best(diagram);
  ply_diagram_reveal(diagram, ply_diagram_selected(diagram));
  ply_camera_home(&self->camera, diagram);
}

/* One node further each time, and from the top again after the last. */
static void follow_best(PlyTreeView *self, PlyDiagram *diagram) {
  guint32 node = 0;
  for (int i = 0; node != PLY_NO_NODE && node != ply_diagram_selected(diagram); i++)
    node = i < PLY_MAX_NODES_FOLLOWED ? ply_diagram_neighbour(diagram, node, PLY_TOWARD_BEST_CHILD)
                                      : PLY_NO_NODE;
  node = ply_diagram_neighbour(diagram, node, PLY_TOWARD_BEST_CHILD);
  if (node == PLY_NO_NODE) {
    end_comparison(self);
    ply_diagram_fold_to_best(diagram);
    ply_camera_home(&self->camera, diagram);
    node = ply_diagram_neighbour(diagram, 0, PLY_TOWARD_BEST_CHILD);
  }
  ply_tree_view_select(self, node);
}

static const struct {
  const char *name;
  void (*perform)(PlyTreeView *self, PlyDiagram *diagram);
} commands[] = {
    {"tree-zoom-in", zoom_in},    {"tree-zoom-out", zoom_out}, {"tree-fit", fit},
    {"tree-unfold", unfold_all},  {"tree-whole", show_whole},  {"tree-fold", fold_to_best},
    {"tree-follow", follow_best},
};

static void on_command(GSimpleAction *action, GVariant *parameter, gpointer self) {
  PlyDiagram *diagram = ply_tree_view_diagram(self);
  for (gsize i = 0; diagram != NULL && i < G_N_ELEMENTS(commands); i++)
    if (g_str_equal(commands[i].name, g_action_get_name(G_ACTION(action))))
      commands[i].perform(self, diagram);
  ply_tree_view_steered(self);
}

void ply_tree_view_show_whole(PlyTreeView *self) {
  PlyDiagram *diagram = ply_tree_view_diagram(self);
  if (diagram != NULL)
    show_whole(self, diagram);
  ply_tree_view_steered(self);
}

static void hide_dead_ends(GSimpleAction *action, GVariant *state, gpointer data) {
  PlyTreeView *self = data;
  g_simple_action_set_state(action, state);
  ply_explorer_hide_dead_ends(ply_panel_session(self), g_variant_get_boolean(state));
  self->generation = 0;
  gtk_widget_queue_draw(self->area);
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_actions_add(panel,
                  &(GActionEntry){"tree-hide-dead-ends", NULL, NULL, "false", hide_dead_ends}, 1);
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
    ply_actions_add(panel, &(GActionEntry){commands[i].name, on_command}, 1);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyTreeView *self = PLY_TREE_VIEW(panel);
  if (changes & (PLY_CHANGED_STEP | PLY_CHANGED_SELECTION))
    gtk_widget_queue_draw(self->area);
  if (!(changes & PLY_CHANGED_SELECTION))
    return;
  announce(self);
  /* With no node to move from, the arrows go back to moving through time. */
  if (ply_session_get_selection(session).node == PLY_NO_NODE && gtk_widget_is_focus(self->area))
    ply_return_to_board(self);
}

static void ply_tree_view_class_init(PlyTreeViewClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_tree_view_init(PlyTreeView *self) {
  self->selection = PLY_NO_SELECTION;
  self->area = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_IMG, draw, self);
  g_object_set(self->area, "focusable", TRUE, "vexpand", TRUE, "height-request", 90, NULL);
  gtk_widget_add_css_class(self->area, PLY_TAKES_ARROWS);
  gtk_widget_add_css_class(self->area, "tree");
  gtk_accessible_update_property(
      GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
      _("The arrows move from node to node, Space folds and unfolds, and Escape leaves the tree."),
      -1);
  adw_bin_set_child(ADW_BIN(self), self->area);
  ply_tree_view_add_input(self);
}
