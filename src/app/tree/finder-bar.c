#include "app/tree/finder-bar.h"

#include "document/condition/facts.h"
#include "session/tree/explorer.h"
#include "session/tree/finder.h"

struct _PlyFinderBar {
  PlyPanel parent;
  GtkEditable *entry;
  GtkLabel *result;
  gboolean is_entered; /* so that a condition half typed is not called wrong */
};

G_DEFINE_FINAL_TYPE(PlyFinderBar, ply_finder_bar, PLY_TYPE_PANEL)

static char *list_names(const PlyTree *tree) {
  g_autoptr(GArray) names = ply_node_names(tree);
  GString *list = g_string_new(NULL);
  for (guint i = 0; i < names->len; i++)
    g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", g_array_index(names, PlyName, i).name);
  return g_string_free(list, FALSE);
}

static char *tell_result(PlyFinderBar *self, const PlyExploration *exploration) {
  guint32 count = exploration->n_found;
  if (exploration->diagram == NULL)
    return NULL;
  if (exploration->problem != NULL && self->is_entered)
    return ply_sentence_of(exploration->problem);
  if (exploration->problem != NULL || *gtk_editable_get_text(self->entry) == '\0')
    return list_names(ply_diagram_tree(exploration->diagram));
  return count == 0 ? g_strdup(_("No node is found."))
                    : g_strdup_printf(ngettext("%'u node is found.", "%'u nodes are found.", count),
                                      count);
}

static void show_result(PlyFinderBar *self) {
  PlyExploration exploration = ply_explore(ply_panel_session(self));
  g_autofree char *result = tell_result(self, &exploration);
  gboolean is_wrong = exploration.problem != NULL && self->is_entered;
  ply_label_show(self->result, result);
  ply_widget_set_style(self->result, "error", is_wrong);
  ply_widget_set_style(self->result, "dim-label", !is_wrong);
}

/* A selected cell would keep its own nodes marked. */
static void search(PlyFinderBar *self, gboolean is_entered) {
  PlySession *session = ply_panel_session(self);
  g_autofree char *condition = ply_text_trim(gtk_editable_get_text(self->entry));
  self->is_entered = is_entered;
  if (*condition != '\0' && ply_session_get_selection(session).has_cell)
    ply_session_select(session, PLY_NO_SELECTION);
  ply_explorer_find(session, condition);
}

static void go_to_found(PlyFinderBar *self, gboolean forwards) {
  PlySession *session = ply_panel_session(self);
  const PlyDiagram *diagram = ply_explore(session).diagram;
  PlySelection selection = ply_session_get_selection(session);
  if (diagram == NULL)
    return;
  selection.node = ply_diagram_next_found(diagram, selection.node, forwards);
  if (selection.node != PLY_NO_NODE)
    ply_session_select(session, selection);
}

static void on_typed(PlyFinderBar *self) {
  search(self, FALSE);
}

static void on_entered(PlyFinderBar *self) {
  search(self, TRUE);
  go_to_found(self, TRUE);
}

static void next_found(GSimpleAction *action, GVariant *forwards, gpointer self) {
  go_to_found(self, g_variant_get_boolean(forwards));
}

static void on_closed(PlyFinderBar *self) {
  gtk_editable_set_text(self->entry, "");
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
  ply_return_to_board(self);
}

static gboolean on_escape(PlyFinderBar *self) {
  gboolean has_focus = ply_context_focus_is_in(ply_panel_context(self), ply_finder_bar_get_type());
  if (has_focus)
    on_closed(self);
  return has_focus;
}

void ply_finder_bar_open(PlyFinderBar *self) {
  gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
  show_result(self);
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_actions_add(panel, &(GActionEntry){"next-found", next_found, "b"}, 1);
  ply_follow(panel, ply_panel_context(panel), "escape", G_CALLBACK(on_escape));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  if (!gtk_widget_get_visible(GTK_WIDGET(panel)))
    return;
  if (changes & PLY_CHANGED_OPENED)
    on_closed(PLY_FINDER_BAR(panel));
  else if (changes & (PLY_CHANGED_STEP | PLY_CHANGED_SELECTION))
    show_result(PLY_FINDER_BAR(panel));
}

static void ply_finder_bar_class_init(PlyFinderBarClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "tree-finder.ui", PlyFinderBar, entry, result);
  PLY_BIND_CALLBACKS(class, on_typed, on_entered, on_closed);
}

static void ply_finder_bar_init(PlyFinderBar *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
