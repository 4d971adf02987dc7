/* The pseudo-code with the line being run, above the variables and the queue. */
#include "app/kit/panel.h"
#include "app/kit/settings.h"
#include "app/stepping/code-line.h"

/* The code scrolls by itself where that keeps the remark and the first variables in sight. */
#define ROOM_FOR_VARIABLES 170
#define LEAST_HEIGHT 100
#define MOST_HEIGHT 300
#define PRESENTED_HEIGHT 400

G_DECLARE_FINAL_TYPE(PlyAlgorithmPanel, ply_algorithm_panel, PLY, ALGORITHM_PANEL, PlyPanel)

struct _PlyAlgorithmPanel {
  PlyPanel parent;
  GtkExpander *code_expander, *variables_expander;
  AdwBin *holder;
  GtkBox *lines;
  GtkLabel *remark;
  GStrv code; /* that the rows show */
  gboolean was_inside;
};

G_DEFINE_FINAL_TYPE(PlyAlgorithmPanel, ply_algorithm_panel, PLY_TYPE_PANEL)

/* N for a condition that is "line = N" and no more, however it is spaced; otherwise 0. */
static guint line_of(const PlyBreakpoint *breakpoint) {
  g_autoptr(GString) text = g_string_new(breakpoint->condition);
  guint64 line = 0;
  g_string_replace(text, " ", "", 0);
  g_string_replace(text, "==", "=", 0);
  if (g_ascii_strncasecmp(text->str, "line=", strlen("line=")) == 0)
    g_ascii_string_to_unsigned(text->str + strlen("line="), 10, 1, G_MAXINT, &line, NULL);
  return (guint)line;
}

static gboolean breaks_at(const PlyScenario *scenario, guint line) {
  for (guint i = 0; i < scenario->breakpoints->len; i++) {
    const PlyBreakpoint *breakpoint = &g_array_index(scenario->breakpoints, PlyBreakpoint, i);
    if (breakpoint->enabled && line_of(breakpoint) == line)
      return TRUE;
  }
  return FALSE;
}

static void on_gutter(PlyAlgorithmPanel *self, GtkToggleButton *gutter) {
  PlySession *session = ply_panel_session(self);
  guint line = ply_widget_get_index(gtk_widget_get_parent(GTK_WIDGET(gutter))) + 1;
  gboolean is_wanted = gtk_toggle_button_get_active(gutter);
  if (is_wanted == breaks_at(ply_session_get_scenario(session), line))
    return;
  PlyScenario *scenario = ply_session_begin_edit(session, NULL);
  g_autofree char *condition = g_strdup_printf("line = %u", line);
  for (guint i = scenario->breakpoints->len; i-- > 0;)
    if (line_of(&g_array_index(scenario->breakpoints, PlyBreakpoint, i)) == line)
      g_array_remove_index(scenario->breakpoints, i);
  if (is_wanted)
    ply_scenario_add_breakpoint(scenario, condition, TRUE);
  ply_session_end_edit(session, PLY_CHANGED_MARKS);
}

static void add_row(PlyAlgorithmPanel *self, guint line, const char *text) {
  g_autofree char *number = g_strdup_printf("%u", line);
  g_autofree char *name = g_strdup_printf(_("Breakpoint at line %u"), line);
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  GtkWidget *gutter =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", gtk_label_new(number), "tooltip-text", name,
                   "focus-on-click", FALSE, "valign", GTK_ALIGN_START, NULL);
  ply_widget_set_name(gutter, name);
  gtk_widget_add_css_class(gutter, "flat");
  g_signal_connect_swapped(gutter, "toggled", G_CALLBACK(on_gutter), self);
  gtk_box_append(row, gutter);
  gtk_box_append(row, ply_code_line_new(text));
  gtk_box_append(self->lines, GTK_WIDGET(row));
}

static void show_breakpoints(PlyAlgorithmPanel *self, PlySession *session) {
  guint line = 1;
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->lines)); row != NULL;
       row = gtk_widget_get_next_sibling(row))
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(gtk_widget_get_first_child(row)),
                                 breaks_at(ply_session_get_scenario(session), line++));
}

static int room_for_listing(PlyAlgorithmPanel *self) {
  if (ply_panel_context(self)->is_presenting)
    return PRESENTED_HEIGHT;
  if (!self->was_inside || !gtk_expander_get_expanded(self->variables_expander))
    return MOST_HEIGHT;
  GtkWidget *page = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_SCROLLED_WINDOW);
  return CLAMP(gtk_widget_get_height(page) - ROOM_FOR_VARIABLES, LEAST_HEIGHT, MOST_HEIGHT);
}

static GtkSizeRequestMode height_for_width(GtkWidget *holder) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window alone would measure lines that wrap as if they did not. */
static void measure_listing(GtkWidget *holder, GtkOrientation orientation, int for_size, int *least,
                            int *natural, int *least_baseline, int *natural_baseline) {
  PlyAlgorithmPanel *self =
      PLY_ALGORITHM_PANEL(gtk_widget_get_ancestor(holder, ply_algorithm_panel_get_type()));
  gtk_widget_measure(adw_bin_get_child(self->holder), orientation, -1, least, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;
  int whole = 0;
  gtk_widget_measure(GTK_WIDGET(self->lines), orientation, for_size, NULL, &whole, NULL, NULL);
  *least = *natural = MAX(*least, MIN(whole, room_for_listing(self)));
}

static void allocate_listing(GtkWidget *holder, int width, int height, int baseline) {
  gtk_widget_allocate(adw_bin_get_child(ADW_BIN(holder)), width, height, baseline, NULL);
}

static void start_listing(PlyAlgorithmPanel *self) {
  GtkWidget *lines = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  self->lines = GTK_BOX(lines);
  gtk_widget_add_css_class(lines, "lines");
  adw_bin_set_child(self->holder, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                               GTK_POLICY_NEVER, "child", lines, NULL));
}

static void show_code(PlyAlgorithmPanel *self, PlySession *session, const GPtrArray *code) {
  guint same = 0;
  while (same < code->len && g_strcmp0(self->code[same], code->pdata[same]) == 0)
    same++;
  if (same == code->len && self->code[same] == NULL)
    return;
  g_strfreev(self->code);
  self->code = g_new0(char *, code->len + 1);
  start_listing(self);
  for (guint i = 0; i < code->len; i++) {
    self->code[i] = g_strdup(code->pdata[i]);
    add_row(self, i + 1, self->code[i]);
  }
  show_breakpoints(self, session);
}

/* Returns the row of that line, or NULL. */
static GtkWidget *highlight(PlyAlgorithmPanel *self, int line) {
  GtkWidget *current = NULL;
  int index = 0;
  for (GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->lines)); row != NULL;
       row = gtk_widget_get_next_sibling(row), index++) {
    ply_widget_set_style(row, "current", index == line);
    current = index == line ? row : current;
  }
  return current;
}

static char *remark_of(const PlyMoment *moment) {
  if (moment != NULL && moment->remark == NULL && moment->has_focus)
    return g_strdup_printf(_("cell %d,%d"), (int)moment->focus.x,
                           ply_trace_row(moment->trace, moment->focus.y));
  return g_strdup(moment != NULL && moment->remark != NULL ? moment->remark : "");
}

/* On stepping into a decision. */
static void come_forward(PlyAlgorithmPanel *self) {
  gtk_expander_set_expanded(self->code_expander, TRUE);
  gtk_expander_set_expanded(self->variables_expander, TRUE);
  ply_bring_forward(self);
}

static void show_moment(PlyAlgorithmPanel *self, const PlyMoment *moment) {
  gboolean is_inside = moment != NULL && moment->step != PLY_STEP_END;
  g_autofree char *remark = remark_of(moment);
  GtkWidget *row = highlight(self, moment != NULL ? moment->line : -1);
  g_autofree char *spoken =
      row != NULL ? g_strdup_printf(_("Algorithm, at line %d"), moment->line + 1) : NULL;
  ply_widget_set_name(self->code_expander, spoken != NULL ? spoken : _("Algorithm"));
  gtk_label_set_label(self->remark, remark);
  gtk_widget_set_visible(GTK_WIDGET(self->remark), is_inside || *remark != '\0');
  if (is_inside && !self->was_inside)
    come_forward(self);
  if (is_inside && row != NULL)
    ply_widget_scroll_into_view(row);
  if (is_inside || self->was_inside)
    gtk_widget_queue_resize(GTK_WIDGET(self->holder));
  self->was_inside = is_inside;
}

/* With no decision, the last code stays, so that nothing below it moves. */
static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyAlgorithmPanel *self = PLY_ALGORITHM_PANEL(panel);
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  if ((changes & PLY_CHANGED_DECISION) && explanation != NULL) {
    const GPtrArray *code = ply_trace_get_code(explanation->trace);
    show_code(self, session, code);
    gtk_widget_set_visible(GTK_WIDGET(self),
                           code->len > 0 || ply_trace_count_steps(explanation->trace) > 0);
  } else if ((changes & PLY_CHANGED_PLAYERS) && explanation == NULL) {
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
  }
  if (changes & PLY_CHANGED_MARKS)
    show_breakpoints(self, session);
  if (changes & PLY_CHANGED_STEP)
    show_moment(self, ply_session_get_moment(session));
}

static void finalize(GObject *object) {
  g_strfreev(PLY_ALGORITHM_PANEL(object)->code);
  G_OBJECT_CLASS(ply_algorithm_panel_parent_class)->finalize(object);
}

static void ply_algorithm_panel_class_init(PlyAlgorithmPanelClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALGORITHM;
  PLY_SET_TEMPLATE(class, "algorithm-panel.ui", PlyAlgorithmPanel, code_expander,
                   variables_expander, holder, remark);
}

static void ply_algorithm_panel_init(PlyAlgorithmPanel *self) {
  self->code = g_new0(char *, 1);
  gtk_widget_init_template(GTK_WIDGET(self));
  ply_settings_remember(self->code_expander, "expanded", "algorithm");
  ply_settings_remember(self->variables_expander, "expanded", "variables");
  gtk_widget_set_layout_manager(
      GTK_WIDGET(self->holder),
      gtk_custom_layout_new(height_for_width, measure_listing, allocate_listing));
  start_listing(self);
}
