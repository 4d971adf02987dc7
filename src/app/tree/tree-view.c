#include "app/kit/arrow-keys.h"
#include "app/tree/tree-view-private.h"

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
  PlyDiagram *diagram = exploration->diagram;
  PlyTreeOptions options = ply_diagram_options(diagram);
  gboolean is_new = exploration->generation != self->generation ||
                    selection.rival != self->selection.rival ||
                    memcmp(&options, &self->options, sizeof options) != 0 ||
                    (moment->step == PLY_STEP_END) != (self->step == PLY_STEP_END) ||
                    ply_camera_is_outdated(&self->camera, diagram);
  gboolean has_selected = selection.node != self->selection.node;
  self->is_steered &= !is_new;
  /* A textbook's tree is laid out anew around whatever is selected. */
  if (!self->is_steered && (is_new || is_resized || has_stepped ||
                            (has_selected && self->camera.form == PLY_FORM_TEXTBOOK)))
    ply_camera_home(&self->camera, diagram);
  if (is_new || is_resized || has_selected)
    ply_camera_show(&self->camera, diagram, selection.node);
  if (is_new || is_resized || has_stepped) {
    ply_camera_pan(&self->camera, diagram, 0, 0);
    if (moment->step != PLY_STEP_END && self->camera.form != PLY_FORM_PROFILE)
      ply_camera_show(&self->camera, diagram,
                      moment->node != PLY_NO_NODE ? moment->node : moment->n_nodes - 1);
  }
  self->options = options;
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

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlyTreeView *self = data;
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  if (diagram != NULL)
    ply_diagram_draw(cr, diagram, &self->camera);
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
  gboolean shows_folds = self->camera.form != PLY_FORM_PROFILE && !self->camera.is_whole;
  gboolean is_folded = diagram != NULL && shows_folds && ply_diagram_has_children(diagram, node) &&
                       ply_diagram_is_folded(diagram, node);
  g_autofree char *name = g_strjoin("\n", words != NULL ? words : _("Tree nodes"),
                                    is_folded ? _("It is folded.") : NULL, NULL);
  ply_widget_set_name(self->area, name);
}

/* Selecting may unfold, so the former selection is held still. A selected cell or option stays,
 * so that the nodes that it marks can be visited in turn. */
void ply_tree_view_select(PlyTreeView *self, guint32 node) {
  PlyDiagram *diagram = ply_tree_view_diagram(self);
  PlySelection selection =
      node != PLY_NO_NODE ? ply_session_get_selection(ply_panel_session(self)) : PLY_NO_SELECTION;
  guint32 anchor = ply_diagram_is_shown(diagram, node) ? node : ply_diagram_selected(diagram);
  PlyBox place;
  gboolean is_placed = ply_diagram_locate(diagram, &self->camera, anchor, &place);
  selection.node = node;
  ply_session_select(ply_panel_session(self), selection);
  diagram = ply_tree_view_diagram(self);
  if (is_placed && (self->is_steered || self->camera.form == PLY_FORM_BEST_LINE))
    ply_camera_pin(&self->camera, diagram, anchor, &place);
  ply_camera_show(&self->camera, diagram, node);
}

static void set_form(PlyTreeView *self, PlyTreeForm form) {
  gtk_widget_activate_action(self->area, "win.tree-form", "s", ply_tree_form_names[form]);
  ply_tree_view_diagram(self);
}

/* It hides all but two lines, so folding ends it. The camera and the form stay as they are. */
static void end_comparison(PlyTreeView *self) {
  PlySelection selection = ply_session_get_selection(ply_panel_session(self));
  if (selection.rival == PLY_NO_MOVE)
    return;
  set_form(self, self->camera.form);
  self->selection.rival = selection.rival = PLY_NO_MOVE;
  ply_session_select(ply_panel_session(self), selection);
  ply_tree_view_diagram(self);
}

void ply_tree_view_descend(PlyTreeView *self, guint32 node) {
  ply_diagram_descend(ply_tree_view_diagram(self), node);
  ply_tree_view_select(self, node);
}

void ply_tree_view_toggle_fold(PlyTreeView *self, guint32 node) {
  PlyDiagram *diagram = ply_tree_view_diagram(self);
  PlyBox place;
  if (self->camera.form == PLY_FORM_PROFILE && node != PLY_NO_NODE)
    ply_tree_view_descend(self, node);
  if (self->camera.form == PLY_FORM_PROFILE || self->camera.is_whole ||
      !ply_diagram_has_children(diagram, node) ||
      !ply_diagram_locate(diagram, &self->camera, node, &place))
    return;
  end_comparison(self);
  ply_diagram_set_folded(diagram, node, !ply_diagram_is_folded(diagram, node));
  ply_camera_pin(&self->camera, diagram, node, &place);
  ply_camera_show(&self->camera, diagram,
                  ply_diagram_neighbour(diagram, node, PLY_TOWARD_BEST_CHILD));
  ply_tree_view_steered(self);
  announce(self);
}

void ply_tree_view_enter(PlyTreeView *self) {
  const PlyDiagram *diagram = ply_tree_view_diagram(self);
  if (diagram == NULL)
    return;
  if (ply_diagram_selected(diagram) == PLY_NO_NODE)
    ply_tree_view_select(self, 0);
  gtk_widget_grab_focus(self->area);
}

static void change_level(PlyTreeView *self, PlyDiagram *diagram, gboolean goes_down, double x) {
  guint32 top = ply_diagram_top(diagram);
  guint32 next =
      ply_diagram_neighbour(diagram, top, goes_down ? PLY_TOWARD_BEST_CHILD : PLY_TOWARD_PARENT);
  PlyBox row;
  if (goes_down && ply_diagram_locate(diagram, &self->camera, next, &row) && !isnan(x))
    next = ply_diagram_hit(diagram, &self->camera, x, row.y + row.height / 2).node;
  ply_diagram_descend(diagram, next);
}

void ply_tree_view_zoom(PlyTreeView *self, double factor, double x, double y) {
  PlyDiagram *diagram = ply_tree_view_diagram(self);
  self->owed_zoom += log(factor) / log(PLY_ZOOM_STEP);
  if (self->camera.form != PLY_FORM_PROFILE)
    ply_camera_zoom(&self->camera, diagram, factor, isnan(x) ? 0 : x, y);
  else if (fabs(self->owed_zoom) < 0.99)
    return;
  else
    change_level(self, diagram, self->owed_zoom > 0, x);
  self->owed_zoom = 0;
  ply_tree_view_steered(self);
}

static void zoom_by(PlyTreeView *self, PlyDiagram *diagram, double factor) {
  guint32 selected = ply_diagram_selected(diagram);
  PlyBox box = {NAN, self->camera.height / 2};
  if (selected != ply_diagram_top(diagram))
    ply_diagram_locate(diagram, &self->camera, selected, &box);
  ply_tree_view_zoom(self, factor, box.x + box.width / 2, box.y + box.height / 2);
}

static void zoom_in(PlyTreeView *self, PlyDiagram *diagram) {
  zoom_by(self, diagram, PLY_ZOOM_STEP);
}

static void zoom_out(PlyTreeView *self, PlyDiagram *diagram) {
  zoom_by(self, diagram, 1 / PLY_ZOOM_STEP);
}

/* The whole tree, in whatever form it takes to read it. */
static void show_whole(PlyTreeView *self, PlyDiagram *diagram) {
  end_comparison(self);
  ply_diagram_descend(diagram, 0);
  set_form(self, PLY_FORM_AUTO);
  ply_camera_home(&self->camera, diagram);
  if (!self->camera.is_whole && self->camera.form != PLY_FORM_PROFILE)
    set_form(self, PLY_FORM_PROFILE);
}

static void fit(PlyTreeView *self, PlyDiagram *diagram) {
  ply_diagram_descend(diagram, 0);
  ply_camera_fit(&self->camera, diagram);
}

static void unfold_all(PlyTreeView *self, PlyDiagram *diagram) {
  end_comparison(self);
  ply_diagram_unfold_all(diagram);
  if (self->camera.form != PLY_FORM_TEXTBOOK || ply_diagram_count(diagram) > PLY_MAX_TEXTBOOK_NODES)
    set_form(self, PLY_FORM_BEST_LINE);
  ply_camera_home(&self->camera, diagram);
  ply_camera_show(&self->camera, diagram, ply_diagram_selected(diagram));
}

static void fold_to_best(PlyTreeView *self, PlyDiagram *diagram) {
  end_comparison(self);
  ply_diagram_fold_to_best(diagram);
  ply_diagram_reveal(diagram, ply_diagram_selected(diagram));
  if (self->camera.form != PLY_FORM_TEXTBOOK || self->camera.is_whole)
    set_form(self, PLY_FORM_BEST_LINE);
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
    ply_diagram_descend(diagram, 0);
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
  announce(self);
}

static void attached(PlyPanel *panel, PlySession *session) {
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
  g_object_set(self->area, "focusable", TRUE, "vexpand", TRUE, "height-request", 110, NULL);
  gtk_widget_add_css_class(self->area, PLY_TAKES_ARROWS);
  gtk_widget_add_css_class(self->area, "tree");
  gtk_accessible_update_property(GTK_ACCESSIBLE(self->area), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                 _("The arrows move from node to node, Space unfolds or descends, "
                                   "and Escape leaves the tree."),
                                 -1);
  adw_bin_set_child(ADW_BIN(self), self->area);
  ply_tree_view_add_input(self);
}
