/* Says what the audit of the decision's tree has found, and goes from problem to problem. */
#include "app/kit/panel.h"
#include "model/audit/audit.h"
#include "session/tree/explorer.h"

G_DECLARE_FINAL_TYPE(PlyAuditLine, ply_audit_line, PLY, AUDIT_LINE, PlyPanel)

struct _PlyAuditLine {
  PlyPanel parent;
  GtkWidget *alarm;
  GtkLabel *summary, *remark;
};

G_DEFINE_FINAL_TYPE(PlyAuditLine, ply_audit_line, PLY_TYPE_PANEL)

/* For a tree with no problem, or for none. */
static const char *remark_on(const PlyTree *tree) {
  return tree == NULL ? _("This decision has no search tree")
         : tree->is_backup_known
             ? _("The audit finds no problem in the tree.")
             : _("For an audit of its tree, have the bot send “backup”: minimax, max or mean.");
}

static void next_problem(GSimpleAction *action, GVariant *forwards, gpointer self) {
  PlySession *session = ply_panel_session(self);
  const PlyTree *tree = ply_session_tree(session);
  PlySelection selection = PLY_NO_SELECTION;
  if (ply_session_is_concealed(session))
    return;
  if (tree == NULL || tree->problems->len == 0) {
    ply_session_notice(session, "%s",
                       tree != NULL && tree->is_map ? _("A search over the board has no audit.")
                                                    : remark_on(tree));
    return;
  }
  selection.node = ply_tree_next_problem(tree, ply_session_get_selection(session).node,
                                         g_variant_get_boolean(forwards));
  ply_session_set_step(session, PLY_STEP_END);
  ply_session_select(session, selection);
  gtk_widget_activate_action(self, "win.tree", NULL);
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_actions_add(panel, &(GActionEntry){"next-problem", next_problem, "b"}, 1);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyAuditLine *self = PLY_AUDIT_LINE(panel);
  if (!(changes & (PLY_CHANGED_DECISION | PLY_CHANGED_STEP)))
    return;
  const PlyTree *tree =
      ply_session_get_step(session) == PLY_STEP_END ? ply_session_tree(session) : NULL;
  g_autofree char *summary = ply_audit_summary(tree);
  gboolean is_bots = tree != NULL && ply_session_get_watched_player(session)->agent->is_external;
  ply_label_show(self->summary, summary);
  ply_label_show(self->remark, summary == NULL && is_bots ? remark_on(tree) : NULL);
  gtk_widget_set_visible(self->alarm, summary != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self), summary != NULL || is_bots);
}

static void ply_audit_line_class_init(PlyAuditLineClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_DECISION;
  PLY_SET_TEMPLATE(class, "audit-line.ui", PlyAuditLine, alarm, summary, remark);
}

static void ply_audit_line_init(PlyAuditLine *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
