/* The search tree under the board, with its heading. It is the end child of a GtkPaned. */
#include "app/kit/panel.h"
#include "app/kit/settings.h"
#include "app/tree/tree-view.h"
#include "session/tree/explorer.h"

/* Of the height that it shares with the board, until the user drags the divider. */
#define USUAL_SHARE 0.36
/* In a lower window a lesson's step starts with the tree folded, unless it is about the tree. */
#define HEIGHT_FOR_TREE 850
/* The tree can be fitted only once this panel has been laid out. */
#define FRAMES_TO_LAY_OUT 3

/* What a lesson's step asks to see, while a tick callback waits for its tree. */
typedef struct {
  guint32 node;
  gboolean shows_whole_tree;
  guint callback, frames;
} PendingView;

G_DECLARE_FINAL_TYPE(PlyTreePanel, ply_tree_panel, PLY, TREE_PANEL, PlyPanel)

struct _PlyTreePanel {
  PlyPanel parent;
  const PlyAgent *tree_agent; /* the last that was seen to build a tree */
  double share;
  PendingView pending;
  GtkToggleButton *toggle;
  GtkImage *arrow;
  GtkLabel *count, *placeholder;
  GtkWidget *cut_short;
  PlyTreeView *view;
};

G_DEFINE_FINAL_TYPE(PlyTreePanel, ply_tree_panel, PLY_TYPE_PANEL)

static GtkPaned *paned_of(PlyTreePanel *self) {
  return GTK_PANED(gtk_widget_get_parent(GTK_WIDGET(self)));
}

static gboolean is_open(PlyTreePanel *self) {
  return gtk_widget_get_visible(GTK_WIDGET(self)) && ply_panel_context(self)->is_tree_open;
}

static void note_share(PlyTreePanel *self) {
  double height = gtk_widget_get_height(GTK_WIDGET(paned_of(self)));
  if (height > 0 && gtk_paned_get_resize_end_child(paned_of(self)))
    self->share = CLAMP(1 - gtk_paned_get_position(paned_of(self)) / height, 0.2, 0.8);
}

/* As a tick callback, it waits for the window to have a size. */
static gboolean place_divider(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  PlyTreePanel *self = PLY_TREE_PANEL(widget);
  int height = gtk_widget_get_height(GTK_WIDGET(paned_of(self)));
  gboolean takes_share = is_open(self) && height > 0;
  gtk_paned_set_resize_end_child(paned_of(self), takes_share);
  gtk_paned_set_position(paned_of(self), takes_share ? (int)(height * (1 - self->share)) : -1);
  return height == 0;
}

static void arrange(PlyTreePanel *self) {
  note_share(self);
  if (place_divider(GTK_WIDGET(self), NULL, NULL))
    gtk_widget_add_tick_callback(GTK_WIDGET(self), place_divider, NULL, NULL);
}

static const char *placeholder_of(PlySession *session) {
  if (ply_session_tree(session) != NULL)
    return _("Laying out the tree…");
  if (ply_session_get_explanation(session) != NULL)
    return _("This decision has no tree.");
  return ply_session_is_settled(session) ? _("There is no decision here.") : _("Thinking…");
}

static char *describe_size(const PlyDiagram *diagram, guint64 searched) {
  const PlyTree *tree = ply_diagram_tree(diagram);
  guint32 count = ply_diagram_count(diagram) - 1;
  guint32 whole = ply_tree_size(tree) - 1;
  if (count < whole)
    return g_strdup_printf(ngettext("%'u node of %'u", "%'u nodes of %'u", count), count, whole);
  /* A tree also holds what was pruned or left in a queue, which the agent does not count. */
  if (searched > 0 && searched < whole)
    return g_strdup_printf(_("%'u nodes, %'u searched"), whole, (guint)searched);
  return g_strdup_printf(ngettext("%'u node · depth %u", "%'u nodes · depth %u", count), count,
                         ply_diagram_depth(diagram));
}

static void show_heading(PlyTreePanel *self, PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  const PlyDiagram *diagram = is_open(self) ? ply_explore(ply_panel_session(self)).diagram : NULL;
  g_autofree char *size =
      diagram != NULL ? describe_size(diagram, explanation->decision.nodes) : NULL;
  gtk_label_set_label(self->count, size != NULL ? size : "");
  ply_label_show(self->placeholder, diagram == NULL ? placeholder_of(session) : NULL);
  gtk_widget_set_visible(self->cut_short,
                         diagram != NULL && ply_trace_is_cut_short(explanation->trace));
}

static void on_toggled(PlyTreePanel *self) {
  gtk_image_set_from_icon_name(self->arrow, ply_panel_context(self)->is_tree_open
                                                ? "pan-down-symbolic"
                                                : "pan-end-symbolic");
  arrange(self);
  show_heading(self, ply_panel_session(self));
}

/* An agent that has built one tree keeps the panel, so that the board holds still through a wait,
 * a tick with no search and the end of the game. */
static void show_or_hide(PlyTreePanel *self, PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  const PlyMatch *match = explanation != NULL ? explanation->match : ply_session_get_match(session);
  const PlyAgent *agent =
      match->players[explanation != NULL ? explanation->seat : ply_session_get_seat(session)]
          ->agent;
  if (explanation == NULL && !ply_session_is_settled(session))
    return;
  if (ply_session_tree(session) != NULL)
    self->tree_agent = agent;
  gtk_widget_set_visible(GTK_WIDGET(self), agent == self->tree_agent);
}

static void enter(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlyTreePanel *self = data;
  if (ply_session_tree(ply_panel_session(self)) == NULL) {
    ply_session_notice(ply_panel_session(self), _("This decision has no search tree"));
    return;
  }
  g_object_set(ply_panel_context(self), "tree-open", TRUE, NULL);
  ply_tree_view_enter(self->view);
}

/* Whatever the user did meanwhile may have left another tree, or none. */
static gboolean show_pending(GtkWidget *window, GdkFrameClock *clock, gpointer data) {
  PlyTreePanel *self = data;
  PlySession *session = ply_panel_session(self);
  const PlyTree *tree = ply_session_tree(session);
  PlySelection selection = PLY_NO_SELECTION;
  if (!ply_session_is_settled(session) || ++self->pending.frames < FRAMES_TO_LAY_OUT)
    return G_SOURCE_CONTINUE;
  self->pending.callback = 0;
  selection.node = self->pending.node;
  if (tree != NULL && selection.node < ply_tree_size(tree))
    ply_session_select(session, selection);
  if (tree != NULL && self->pending.shows_whole_tree)
    ply_tree_view_show_whole(self->view);
  return G_SOURCE_REMOVE;
}

/* The callback is the window's, since a hidden panel gets no frames. */
static void on_step_shown(PlyTreePanel *self, const PlyStaging *staging) {
  GtkWidget *window = GTK_WIDGET(ply_panel_context(self)->window);
  gboolean points = staging != NULL && (staging->node != PLY_NO_NODE || staging->shows_whole_tree);
  gboolean opens = staging == NULL || points || (staging->panels & PLY_SHOW_TREE) ||
                   gtk_widget_get_height(window) >= HEIGHT_FOR_TREE;
  g_object_set(ply_panel_context(self), "tree-open", opens, NULL);
  if (self->pending.callback != 0)
    gtk_widget_remove_tick_callback(window, self->pending.callback);
  self->pending = (PendingView){0};
  if (points)
    self->pending = (PendingView){staging->node, staging->shows_whole_tree,
                                  gtk_widget_add_tick_callback(window, show_pending, self, NULL)};
}

static void attached(PlyPanel *panel, PlySession *session) {
  PlyTreePanel *self = PLY_TREE_PANEL(panel);
  PlyContext *context = ply_panel_context(self);
  ply_actions_add(panel, &(GActionEntry){"tree", enter}, 1);
  gtk_paned_set_resize_end_child(paned_of(self), FALSE);
  g_object_bind_property(self->toggle, "active", context, "tree-open",
                         G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  g_signal_connect(self, "notify::visible", G_CALLBACK(arrange), NULL);
  ply_follow(self, context, "notify::tree-open", G_CALLBACK(on_toggled));
  ply_follow(self, context->course, "step-shown", G_CALLBACK(on_step_shown));
  ply_settings_remember(context, "tree-open", "tree");
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyTreePanel *self = PLY_TREE_PANEL(panel);
  /* All bots are one agent, and the next may build no tree. */
  if ((changes & PLY_CHANGED_PLAYERS) && self->tree_agent != NULL && self->tree_agent->is_external)
    self->tree_agent = NULL;
  if (changes & PLY_CHANGED_DECISION)
    show_or_hide(self, session);
  if (changes & (PLY_CHANGED_STEP | PLY_CHANGED_SELECTION))
    show_heading(self, session);
}

static void ply_tree_panel_class_init(PlyTreePanelClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_TREE;
  PLY_SET_TEMPLATE(class, "tree-panel.ui", PlyTreePanel, toggle, arrow, count, placeholder,
                   cut_short, view);
}

static void ply_tree_panel_init(PlyTreePanel *self) {
  self->share = USUAL_SHARE;
  gtk_widget_init_template(GTK_WIDGET(self));
}
