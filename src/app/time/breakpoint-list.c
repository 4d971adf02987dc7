/* The scenario's breakpoints, with the means to add one. */
#include "app/kit/panel.h"
#include "app/kit/settings.h"
#include "app/kit/wrap-box.h"
#include "base/text.h"
#include "document/condition/condition.h"

#define MAX_ROWS 100

G_DECLARE_FINAL_TYPE(PlyBreakpointList, ply_breakpoint_list, PLY, BREAKPOINT_LIST, PlyPanel)

struct _PlyBreakpointList {
  PlyPanel parent;
  const PlyAgent *agent; /* that the rows were checked against */
  gboolean is_toggling;
  GtkExpander *expander;
  GtkLabel *title, *error;
  GtkBox *rows;
  GtkEditable *entry;
  GtkWidget *offers, *cell_offer;
  GtkGrid *names;
};

G_DEFINE_FINAL_TYPE(PlyBreakpointList, ply_breakpoint_list, PLY_TYPE_PANEL)

static const PlyAgent *watched_agent(PlySession *session) {
  return ply_session_get_match(session)->players[ply_session_get_seat(session)]->agent;
}

static gboolean makes_sense(PlySession *session, const char *text, GError **error) {
  g_autoptr(PlyCondition) condition =
      ply_condition_parse(text, ply_session_get_game(session), watched_agent(session), error);
  return condition != NULL;
}

static PlyBreakpoint *breakpoint_at(const PlyScenario *scenario, guint index) {
  return &g_array_index(scenario->breakpoints, PlyBreakpoint, index);
}

static gboolean add(PlyBreakpointList *self, const char *written) {
  PlySession *session = ply_panel_session(self);
  g_autofree char *text = ply_text_trim(written);
  g_autoptr(GError) error = NULL;
  g_autofree char *problem =
      makes_sense(session, text, &error) ? NULL : ply_sentence_of(error->message);
  ply_label_show(self->error, problem);
  if (problem != NULL) {
    ply_widget_scroll_into_view(self->offers); /* which lie just under the message */
    return FALSE;
  }
  PlyScenario *scenario = ply_session_begin_edit(session, NULL);
  guint index = 0;
  while (index < scenario->breakpoints->len &&
         !g_str_equal(breakpoint_at(scenario, index)->condition, text))
    index++;
  if (index < scenario->breakpoints->len)
    breakpoint_at(scenario, index)->enabled = TRUE;
  else
    ply_scenario_add_breakpoint(scenario, text, TRUE);
  ply_session_end_edit(session, PLY_CHANGED_MARKS);
  return TRUE;
}

static void on_entered(PlyBreakpointList *self) {
  if (!add(self, gtk_editable_get_text(self->entry)))
    return;
  gtk_editable_set_text(self->entry, "");
  ply_return_to_board(self);
}

static void on_offer(PlyBreakpointList *self, GtkButton *offer) {
  add(self, gtk_button_get_label(offer));
}

/* Of the breakpoint whose entry in the list holds `control`. */
static guint index_of(gpointer control) {
  return ply_widget_get_index(gtk_widget_get_parent(gtk_widget_get_parent(control)));
}

static void on_toggled(PlyBreakpointList *self, GtkCheckButton *check) {
  PlyScenario *scenario = ply_session_begin_edit(ply_panel_session(self), NULL);
  breakpoint_at(scenario, index_of(check))->enabled = gtk_check_button_get_active(check);
  /* The rows are as they should be, and making them again would drop the focus. */
  self->is_toggling = TRUE;
  ply_session_end_edit(ply_panel_session(self), PLY_CHANGED_MARKS);
  self->is_toggling = FALSE;
}

static void on_removed(PlyBreakpointList *self, GtkButton *button) {
  PlyScenario *scenario = ply_session_begin_edit(ply_panel_session(self), NULL);
  g_array_remove_index(scenario->breakpoints, index_of(button));
  ply_session_end_edit(ply_panel_session(self), PLY_CHANGED_MARKS);
}

static void add_row(PlyBreakpointList *self, PlySession *session, guint index) {
  const PlyBreakpoint *breakpoint = breakpoint_at(ply_session_get_scenario(session), index);
  g_autofree char *label = g_strdup_printf(_("Delete “%s”"), breakpoint->condition);
  GtkBox *entry = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
  GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "active", breakpoint->enabled, "hexpand",
                                  TRUE, "child", ply_label_new(breakpoint->condition, "monospace"),
                                  "focus-on-click", FALSE, NULL);
  GtkWidget *delete = ply_icon_button_new("user-trash-symbolic", label);
  gtk_widget_add_css_class(delete, "small");
  ply_widget_set_name(check, breakpoint->condition);
  g_signal_connect_swapped(check, "toggled", G_CALLBACK(on_toggled), self);
  g_signal_connect_swapped(delete, "clicked", G_CALLBACK(on_removed), self);
  gtk_box_append(row, check);
  gtk_box_append(row, delete);
  gtk_box_append(entry, GTK_WIDGET(row));
  gtk_box_append(self->rows, GTK_WIDGET(entry));
  if (!makes_sense(session, breakpoint->condition, NULL))
    gtk_box_append(
        entry, ply_label_new(_("This player has no such value, so it is passed over."), "caption"));
}

static void show_breakpoints(PlyBreakpointList *self, PlySession *session) {
  guint count = ply_session_get_scenario(session)->breakpoints->len;
  g_autofree char *title = g_strdup_printf(_("Breakpoints (%u)"), count);
  gtk_label_set_label(self->title, count > 0 ? title : _("Breakpoints"));
  ply_box_remove_all(self->rows);
  for (guint i = 0; i < MIN(count, MAX_ROWS); i++)
    add_row(self, session, i);
  g_autofree char *remark =
      g_strdup_printf(_("Only the first %d breakpoints are listed."), MAX_ROWS);
  if (count > MAX_ROWS)
    gtk_box_append(self->rows, ply_label_new(remark, "caption"));
}

static GtkWidget *add_offer(PlyBreakpointList *self, const char *condition, const char *help) {
  GtkWidget *offer = g_object_new(GTK_TYPE_BUTTON, "label", condition, "tooltip-text", help,
                                  "focus-on-click", FALSE, NULL);
  gtk_widget_add_css_class(offer, "offer");
  g_signal_connect_swapped(offer, "clicked", G_CALLBACK(on_offer), self);
  gtk_widget_set_parent(offer, self->offers);
  return offer;
}

static void show_names(PlyBreakpointList *self, PlySession *session) {
  g_autoptr(GArray) names = ply_names_list(ply_session_get_game(session), self->agent);
  ply_wrap_box_remove_all(PLY_WRAP_BOX(self->offers));
  while (gtk_grid_get_child_at(self->names, 0, 0) != NULL)
    gtk_grid_remove_row(self->names, 0);
  for (guint i = 0; i < names->len; i++) {
    const PlyName *name = &g_array_index(names, PlyName, i);
    GtkWidget *word =
        g_object_new(GTK_TYPE_LABEL, "label", name->name, "xalign", 0.0, "yalign", 0.0, NULL);
    GtkWidget *help = ply_label_new(name->help, NULL);
    gtk_widget_add_css_class(word, "monospace");
    g_object_set(help, "width-chars", 40, "max-width-chars", 40, NULL);
    gtk_grid_attach(self->names, word, 0, (int)i, 1, 1);
    gtk_grid_attach(self->names, help, 1, (int)i, 1, 1);
    if (name->is_event)
      add_offer(self, name->name, name->help);
  }
  self->cell_offer = add_offer(self, "", _("The head enters the cell that is selected"));
}

static void offer_cell(PlyBreakpointList *self, PlySelection selection) {
  gtk_widget_set_visible(self->cell_offer, selection.has_cell);
  if (!selection.has_cell)
    return;
  g_autofree char *condition = g_strdup_printf("x = %d and y = %d", selection.x, selection.y);
  gtk_button_set_label(GTK_BUTTON(self->cell_offer), condition);
}

static void begin_adding(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlyBreakpointList *self = data;
  PlySelection selection = ply_session_get_selection(ply_panel_session(self));
  gtk_expander_set_expanded(self->expander, TRUE);
  if (selection.has_cell)
    gtk_editable_set_text(self->entry, gtk_button_get_label(GTK_BUTTON(self->cell_offer)));
  ply_bring_forward(self);
  gtk_widget_grab_focus(GTK_WIDGET(self->entry));
}

static gboolean has_enabled(const PlyScenario *scenario) {
  for (guint i = 0; i < scenario->breakpoints->len; i++)
    if (breakpoint_at(scenario, i)->enabled)
      return TRUE;
  return FALSE;
}

static void run_to(GSimpleAction *action, GVariant *forwards, gpointer self) {
  PlySession *session = ply_panel_session(self);
  if (has_enabled(ply_session_get_scenario(session))) {
    ply_playback_run_to_breakpoint(ply_playback_of(session), g_variant_get_boolean(forwards));
    return;
  }
  ply_session_notice(session, _("Add a breakpoint first"));
  begin_adding(NULL, NULL, self);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {{"add-breakpoint", begin_adding},
                                         {"run-to-breakpoint", run_to, "b"}};
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyBreakpointList *self = PLY_BREAKPOINT_LIST(panel);
  if (changes & PLY_CHANGED_OPENED)
    gtk_editable_set_text(self->entry, "");
  if (changes & PLY_CHANGED_DOCUMENT || self->agent != watched_agent(session)) {
    self->agent = watched_agent(session);
    show_names(self, session);
    ply_label_show(self->error, NULL);
    changes |= PLY_CHANGED_MARKS | PLY_CHANGED_SELECTION;
  }
  if (changes & PLY_CHANGED_MARKS && !self->is_toggling)
    show_breakpoints(self, session);
  if (changes & PLY_CHANGED_SELECTION)
    offer_cell(self, ply_session_get_selection(session));
}

static void ply_breakpoint_list_class_init(PlyBreakpointListClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->is_spoiler_free = TRUE;
  PLY_SET_TEMPLATE(class, "breakpoint-list.ui", PlyBreakpointList, expander, title, error, rows,
                   entry, offers, names);
  PLY_BIND_CALLBACKS(class, on_entered);
}

static void ply_breakpoint_list_init(PlyBreakpointList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ply_settings_remember(self->expander, "expanded", "breakpoints");
}
