/* Names the branch on screen, and lists them all to switch, rename and delete. */
#include "app/kit/panel.h"
#include "app/time/list-popover.h"
#include "base/text.h"

G_DECLARE_FINAL_TYPE(PlyBranchMenu, ply_branch_menu, PLY, BRANCH_MENU, PlyPanel)

struct _PlyBranchMenu {
  PlyPanel parent;
  GtkMenuButton *button;
  GtkLabel *label;
  GtkBox *rows;
  GtkEditable *name;
};

G_DEFINE_FINAL_TYPE(PlyBranchMenu, ply_branch_menu, PLY_TYPE_PANEL)

static void show_branch(GSimpleAction *action, GVariant *index, gpointer self) {
  ply_session_show_branch(ply_panel_session(self), g_variant_get_int32(index));
}

static void next_branch(GSimpleAction *action, GVariant *parameter, gpointer self) {
  const PlyScenario *scenario = ply_session_get_scenario(ply_panel_session(self));
  ply_session_show_branch(ply_panel_session(self),
                          (scenario->branch + 1) % scenario->branches->len);
}

static void delete_branch(GSimpleAction *action, GVariant *target, gpointer self) {
  PlySession *session = ply_panel_session(self);
  const PlyScenario *scenario = ply_session_get_scenario(session);
  guint index = g_variant_get_int32(target);
  if (index == 0 || index >= scenario->branches->len)
    return;
  g_autofree char *notice = g_strdup_printf(_("Deleted the branch “%s”"),
                                            ply_branch_label(ply_scenario_branch(scenario, index)));
  gtk_menu_button_popdown(PLY_BRANCH_MENU(self)->button);
  ply_session_remove_branch(session, index);
  ply_session_offer(session, notice, PLY_OFFER_UNDO);
}

static void on_renamed(PlyBranchMenu *self) {
  PlySession *session = ply_panel_session(self);
  g_autofree char *name = ply_text_trim(gtk_editable_get_text(self->name));
  gtk_menu_button_popdown(self->button);
  if (*name == '\0' || g_str_equal(name, ply_branch_label(ply_session_get_branch(session))))
    return;
  PlyScenario *scenario = ply_session_begin_edit(session, NULL);
  PlyBranch *branch = ply_scenario_branch(scenario, scenario->branch);
  g_free(branch->name);
  branch->name = g_steal_pointer(&name);
  ply_session_end_edit(session, PLY_CHANGED_BRANCHES);
}

static char *summarise(const PlyBranch *branch, guint index, int seat) {
  const PlyState *end = ply_timeline_end(branch->timeline)->state;
  g_autofree char *fate = ply_state_fate(end, seat);
  g_autofree char *span =
      g_strdup_printf(_("Ticks %u to %u."),
                      index > 0 ? branch->fork : ply_timeline_first(branch->timeline), end->tick);
  return g_strjoin(" ", span, fate, NULL);
}

static GtkWidget *new_row(PlySession *session, guint index) {
  const PlyBranch *branch = ply_scenario_branch(ply_session_get_scenario(session), index);
  g_autofree char *summary = summarise(branch, index, ply_session_get_seat(session));
  return ply_list_row_new(ply_branch_label(branch), summary, "win.branch",
                          index > 0 ? "win.delete-branch" : NULL, (int)index);
}

static void fill(PlyBranchMenu *self) {
  PlySession *session = ply_panel_session(self);
  ply_box_remove_all(self->rows);
  for (guint i = 0; i < ply_session_get_scenario(session)->branches->len; i++)
    gtk_box_append(self->rows, new_row(session, i));
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"branch", show_branch, "i", "0"},
      {"next-branch", next_branch},
      {"delete-branch", delete_branch, "i"},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyBranchMenu *self = PLY_BRANCH_MENU(panel);
  const PlyScenario *scenario = ply_session_get_scenario(session);
  if (!(changes & PLY_CHANGED_BRANCHES))
    return;
  const char *name = ply_branch_label(ply_session_get_branch(session));
  gtk_widget_set_visible(GTK_WIDGET(self), scenario->branches->len > 1);
  gtk_label_set_label(self->label, name);
  gtk_editable_set_text(self->name, name);
  ply_action_set_state(self, "branch", g_variant_new_int32((int)scenario->branch));
}

static void ply_branch_menu_class_init(PlyBranchMenuClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_branch_menu_init(PlyBranchMenu *self) {
  self->label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "width-chars", 16,
                             "max-width-chars", 22, NULL);
  self->name = g_object_new(GTK_TYPE_ENTRY, "max-length", 100, NULL);
  self->rows = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  GtkWidget *popover = ply_list_popover_new(self->rows, _("Name of this branch"), self->name);
  self->button = g_object_new(GTK_TYPE_MENU_BUTTON, "child", self->label, "always-show-arrow", TRUE,
                              "direction", GTK_ARROW_UP, "has-frame", FALSE, "popover", popover,
                              "tooltip-text", _("Branches"), NULL);
  ply_widget_set_name(self->button, _("Branches"));
  g_signal_connect_swapped(popover, "show", G_CALLBACK(fill), self);
  g_signal_connect_swapped(self->name, "activate", G_CALLBACK(on_renamed), self);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->button));
}
