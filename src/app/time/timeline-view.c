/* The graph that scrubs through the recording, with the menu of values to plot on it. */
#include "app/kit/panel.h"
#include "app/time/timeline-graph.h"
#include "session/findings.h"
#include "session/playback/playback.h"

#include <math.h>

#define LEAST_SKIP 5 /* ticks */
#define MARK_REACH 6

G_DECLARE_FINAL_TYPE(PlyTimelineView, ply_timeline_view, PLY, TIMELINE_VIEW, PlyPanel)

struct _PlyTimelineView {
  PlyPanel parent;
  GtkWidget *area;
  GtkMenuButton *menu;
  GtkLabel *title, *reading;
  const PlyGame *game;
  const PlyAgent *agent; /* whose names the menu lists */
  gboolean plots_all;    /* or the watched player alone */
  PlyName plotted;       /* its name is interned */
  const char *former;    /* what was plotted before expected points took its place */
  gboolean had_forecast, was_searching;
  PlyPlot *plot;
  GCancellable *plotting; /* while a worker is out */
};

G_DEFINE_FINAL_TYPE(PlyTimelineView, ply_timeline_view, PLY_TYPE_PANEL)

/* These lead the menu, in words. */
static const struct {
  const char *name, *label;
} of_the_move[] = {{PLY_EXPECTED_POINTS, N_("Expected points")},
                   {"move_score", N_("Move’s score")},
                   {PLY_MOVE_TIME, N_("Time per move")}};

/* NULL for a value that goes by its name. */
static const char *label_of(const char *name) {
  for (gsize i = 0; i < G_N_ELEMENTS(of_the_move); i++)
    if (g_str_equal(name, of_the_move[i].name))
      return _(of_the_move[i].label);
  return NULL;
}

typedef struct {
  PlyPlot *plot;
  PlyTimeline *timeline;
} PlotJob;

static void free_plot_job(gpointer data) {
  PlotJob *work = data;
  g_clear_pointer(&work->plot, ply_plot_free);
  ply_timeline_free(work->timeline);
  g_free(work);
}

static void extend(gpointer data, GCancellable *job) {
  PlotJob *work = data;
  ply_plot_extend(work->plot, work->timeline, job);
}

static void keep_plotting(PlyTimelineView *self);
static void show_reading(PlyTimelineView *self, PlySession *session);

static void on_cancelled(gpointer self, gpointer work) {
  keep_plotting(self);
}

static void show_plot(PlyTimelineView *self) {
  PlySession *session = ply_panel_session(self);
  if (ply_plot_is_of_points(self->plot) && ply_findings_get_forecast(session) != NULL)
    ply_plot_read_forecast(self->plot, ply_findings_get_forecast(session));
  gtk_widget_queue_draw(self->area);
  show_reading(self, session);
}

static void on_plotted(gpointer view, gpointer work) {
  PlyTimelineView *self = view;
  ply_plot_free(self->plot);
  self->plot = g_steal_pointer(&((PlotJob *)work)->plot);
  show_plot(self);
  keep_plotting(self);
}

static void keep_plotting(PlyTimelineView *self) {
  static const PlyJobKind kind = {extend, on_plotted, free_plot_job, on_cancelled,
                                  .is_unawaited = TRUE};
  const PlyTimeline *timeline = ply_session_get_timeline(ply_panel_session(self));
  if (self->plotting != NULL || ply_plot_is_whole(self->plot, timeline))
    return;
  PlotJob *work = g_new(PlotJob, 1);
  *work = (PlotJob){ply_plot_copy(self->plot), ply_timeline_copy(timeline)};
  ply_context_start_job(self, &kind, work, &self->plotting);
}

/* The decision on screen was traced, so only the plot knows what an agent takes unwatched. */
static double read_time(PlyTimelineView *self, const PlyFacts *facts) {
  const PlySample *sample = ply_plot_find(self->plot, facts->state->tick);
  if (facts->decision != NULL && facts->decision->turn.output != NULL)
    return ply_turn_time(&facts->decision->turn);
  return sample != NULL && sample->tick == facts->state->tick ? sample->values[facts->seat] : NAN;
}

static double read_points(PlySession *session, guint32 tick, int seat) {
  PlyForecast *forecast = ply_findings_get_forecast(session);
  return forecast != NULL ? ply_forecast_points(forecast, tick, seat) : NAN;
}

static double read_value(PlyTimelineView *self, const PlyFacts *facts) {
  if (ply_plot_is_of_points(self->plot))
    return read_points(ply_panel_session(self), facts->state->tick, facts->seat);
  if (g_str_equal(self->plot->name, PLY_MOVE_TIME))
    return read_time(self, facts);
  return ply_facts_get(facts, self->plot->name);
}

static void show_reading(PlyTimelineView *self, PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  const char *name = self->plotted.name;
  PlyFacts facts = {ply_session_get_match(session)->state, ply_session_get_seat(session),
                    explanation != NULL ? &explanation->decision : NULL,
                    ply_session_get_moment(session)};
  double value = read_value(self, &facts);
  gboolean is_known = !isnan(value) && !ply_session_is_concealed(session);
  g_autofree char *reading = is_known ? ply_plot_format(self->plot, value) : g_strdup("–");
  gtk_label_set_label(self->title, label_of(name) != NULL ? label_of(name) : _(name));
  gtk_label_set_label(self->reading, reading);
}

static guint seats_to_plot(PlyTimelineView *self) {
  PlySession *session = ply_panel_session(self);
  return self->plots_all ? (1U << ply_session_get_match(session)->state->n_players) - 1
                         : 1U << ply_session_get_seat(session);
}

static void start_plot(PlyTimelineView *self) {
  g_cancellable_cancel(self->plotting);
  g_clear_pointer(&self->plot, ply_plot_free);
  self->plot = ply_plot_new(&self->plotted, seats_to_plot(self));
  ply_action_set_state(self, "plot", g_variant_new_string(self->plotted.name));
  keep_plotting(self);
  show_plot(self);
}

static gboolean find_name(PlyTimelineView *self, const char *name) {
  g_autoptr(GArray) names = ply_names_list(self->game, self->agent);
  g_array_append_vals(names, &(PlyName){PLY_MOVE_TIME, .needs = PLY_NEEDS_DECISION}, 1);
  g_array_append_vals(names, &(PlyName){PLY_EXPECTED_POINTS, .needs = PLY_NEEDS_STATE}, 1);
  for (guint i = 0; i < names->len; i++) {
    if (g_strcmp0(g_array_index(names, PlyName, i).name, name) == 0) {
      self->plotted = g_array_index(names, PlyName, i);
      self->plotted.name = g_intern_string(name);
      return TRUE;
    }
  }
  /* Nobody knows a bot's values ahead. */
  if (self->agent->is_external && name != NULL)
    self->plotted = (PlyName){g_intern_string(name), NULL, PLY_NEEDS_STEPS};
  return self->agent->is_external && name != NULL;
}

static void plot_value(PlyTimelineView *self, const char *name) {
  if (!ply_plot_is_of_points(self->plot))
    self->former = self->plotted.name;
  if (find_name(self, name))
    start_plot(self);
}

/* Expected points take a review, and follow_findings() then plots them. */
static void choose_plot(GSimpleAction *action, GVariant *target, gpointer self) {
  PlySession *session = ply_panel_session(self);
  const char *name = g_variant_get_string(target, NULL);
  if (!g_str_equal(name, PLY_EXPECTED_POINTS) || ply_findings_get_forecast(session) != NULL)
    plot_value(self, name);
  else if (ply_session_get_game(session)->judge != NULL)
    ply_findings_review(session);
}

static void choose_players(GSimpleAction *action, GVariant *plots_all, gpointer self) {
  PLY_TIMELINE_VIEW(self)->plots_all = g_variant_get_boolean(plots_all);
  g_simple_action_set_state(action, plots_all);
  start_plot(self);
}

static GMenuModel *list_names(PlyTimelineView *self) {
  const PlyMoment *moment = ply_session_get_moment(ply_panel_session(self));
  g_autoptr(GArray) names = ply_names_list(self->game, self->agent);
  GMenu *menu = g_menu_new();
  for (guint i = 0; moment != NULL && self->agent->is_external && i < moment->variables->len; i++)
    g_array_append_vals(names, &(PlyName){g_array_index(moment->variables, PlyVariable, i).name},
                        1);
  for (guint i = 0; i < names->len; i++) {
    const PlyName *name = &g_array_index(names, PlyName, i);
    if (!name->is_event && label_of(name->name) == NULL && !g_str_equal(name->name, "tick") &&
        !g_str_equal(name->name, "line"))
      ply_menu_append_text(menu, _(name->name), "win.plot", g_variant_new_string(name->name));
  }
  return G_MENU_MODEL(menu);
}

static void fill_menu(GtkMenuButton *button, gpointer self) {
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenuModel) names = list_names(self);
  g_autoptr(GMenu) players = g_menu_new();
  for (gsize i = 0; i < G_N_ELEMENTS(of_the_move); i++)
    if (PLY_TIMELINE_VIEW(self)->game->judge != NULL ||
        !g_str_equal(of_the_move[i].name, PLY_EXPECTED_POINTS))
      ply_menu_append_text(menu, _(of_the_move[i].label), "win.plot",
                           g_variant_new_string(of_the_move[i].name));
  if (ply_session_get_match(ply_panel_session(self))->state->n_players > 1)
    g_menu_append(players, _("_All Players"), "win.plot-all");
  g_menu_append_section(menu, NULL, names);
  g_menu_append_section(menu, NULL, G_MENU_MODEL(players));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void draw(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlyTimelineView *self = data;
  PlyLook look = ply_look_of(self);
  ply_timeline_graph_draw(cr, ply_panel_session(self), self->plot, &look, width, height);
}

static gboolean is_near(PlyTimelineView *self, guint32 tick, double x) {
  return fabs(ply_timeline_graph_x_of(ply_panel_session(self), gtk_widget_get_width(self->area),
                                      tick) -
              x) <= MARK_REACH;
}

static const PlyBookmark *bookmark_near(PlyTimelineView *self, double x) {
  PlySession *session = ply_panel_session(self);
  const GArray *bookmarks = ply_session_get_branch(session)->bookmarks;
  for (guint i = 0; i < bookmarks->len; i++) {
    const PlyBookmark *bookmark = &g_array_index(bookmarks, PlyBookmark, i);
    if (is_near(self, bookmark->tick, x))
      return bookmark;
  }
  return NULL;
}

static const PlyFailure *failure_near(PlyTimelineView *self, double x) {
  PlySession *session = ply_panel_session(self);
  const GArray *failures = ply_timeline_failures(ply_session_get_timeline(session));
  for (guint i = 0; i < failures->len; i++)
    if (is_near(self, g_array_index(failures, PlyFailure, i).tick, x))
      return &g_array_index(failures, PlyFailure, i);
  return NULL;
}

/* The costliest, if there are several. Its mark is in the upper half. */
static PlyBlunder *blunder_near(PlyTimelineView *self, double x, double y) {
  g_autoptr(GPtrArray) blunders = ply_findings_list_blunders(ply_panel_session(self));
  for (guint i = 0; i < blunders->len && 2 * y < gtk_widget_get_height(self->area); i++)
    if (is_near(self, ply_blunder_tick(g_ptr_array_index(blunders, i)), x))
      return ply_blunder_ref(g_ptr_array_index(blunders, i));
  return NULL;
}

static int branch_at(PlyTimelineView *self, double x, double y) {
  return ply_timeline_graph_branch_at(ply_panel_session(self), gtk_widget_get_width(self->area),
                                      gtk_widget_get_height(self->area), x, y);
}

static guint32 tick_at(PlyTimelineView *self, double x) {
  return ply_timeline_graph_tick_at(ply_panel_session(self), gtk_widget_get_width(self->area), x);
}

/* A mark draws the pointer to its own tick. */
static guint32 aim_at(PlyTimelineView *self, double x, double y) {
  const PlyFailure *failure = failure_near(self, x);
  const PlyBookmark *bookmark = bookmark_near(self, x);
  g_autoptr(PlyBlunder) blunder = blunder_near(self, x, y);
  if (failure != NULL)
    return failure->tick;
  if (bookmark != NULL)
    return bookmark->tick;
  return blunder != NULL ? ply_blunder_tick(blunder) : tick_at(self, x);
}

static void on_drag_begin(PlyTimelineView *self, double x, double y) {
  PlySession *session = ply_panel_session(self);
  if (branch_at(self, x, y) >= 0)
    ply_session_show_branch(session, branch_at(self, x, y));
  ply_session_seek(session, aim_at(self, x, y));
}

static void on_drag_update(PlyTimelineView *self, double dx, double dy, GtkGestureDrag *drag) {
  double start_x = 0;
  if (dx != 0 && gtk_gesture_drag_get_start_point(drag, &start_x, NULL))
    ply_session_seek(ply_panel_session(self), tick_at(self, start_x + dx));
}

static void describe_values(const PlyPlot *plot, guint32 tick, int n_players, GString *text) {
  const PlySample *sample = ply_plot_find(plot, tick);
  const char *title = label_of(plot->name) != NULL ? label_of(plot->name) : _(plot->name);
  g_autoptr(GString) values = g_string_new(NULL);
  for (int seat = 0; sample != NULL && seat < n_players; seat++) {
    if (isnan(sample->values[seat]))
      continue;
    g_autofree char *value = ply_plot_format(plot, sample->values[seat]);
    g_string_append_c(values, '\n');
    if (n_players > 1)
      g_string_append_printf(values, _("Player %d: "), seat + 1);
    g_string_append(values, value);
  }
  if (sample == NULL || values->len == 0)
    return;
  g_string_append_c(text, '\n');
  if (sample->tick == tick)
    g_string_append(text, title);
  else /* TRANSLATORS: as in "length at tick 4096". */
    g_string_append_printf(text, _("%s at tick %u"), title, sample->tick);
  g_string_append(text, values->str);
}

static gboolean on_tooltip(PlyTimelineView *self, int x, int y, gboolean by_key, GtkTooltip *tip) {
  const PlyScenario *scenario = ply_session_get_scenario(ply_panel_session(self));
  const PlyBookmark *bookmark = bookmark_near(self, x);
  const PlyFailure *failure = failure_near(self, x);
  g_autoptr(PlyBlunder) blunder = blunder_near(self, x, y);
  int branch = branch_at(self, x, y);
  g_autoptr(GString) text = g_string_new(NULL);
  g_string_printf(text, _("Tick %u"), aim_at(self, x, y));
  if (branch >= 0)
    g_string_append_printf(text, "\n%s", ply_branch_label(ply_scenario_branch(scenario, branch)));
  else if (failure != NULL)
    g_string_append_printf(text, "\n%.*s", (int)strcspn(failure->message, "\n"), failure->message);
  else if (bookmark != NULL && *bookmark->note != '\0')
    g_string_append_printf(text, "\n%s", bookmark->note);
  else if (bookmark == NULL && blunder != NULL)
    g_string_append_printf(text, "\n%s", _(blunder->diagnosis.kind->label));
  if (branch < 0)
    describe_values(self->plot, aim_at(self, x, y), ply_scenario_end(scenario)->state->n_players,
                    text);
  gtk_tooltip_set_text(tip, text->str);
  return gtk_widget_is_sensitive(self->area); /* see hide_spoilers() */
}

static void skip(GSimpleAction *action, GVariant *direction, gpointer self) {
  PlySession *session = ply_panel_session(self);
  const PlyTimeline *timeline = ply_session_get_timeline(session);
  PlyPlayback *playback = ply_playback_of(session);
  /* As Right does, it plays on from the end of the recording. */
  if (g_variant_get_int32(direction) > 0 && ply_session_is_at_end(session)) {
    if (ply_playback_can_go_forward(playback) && !ply_playback_is_busy(playback))
      for (int i = 0; i < LEAST_SKIP; i++)
        ply_playback_forward(playback);
    return;
  }
  gint64 distance =
      MAX((ply_timeline_last(timeline) - ply_timeline_first(timeline)) / 20, LEAST_SKIP);
  gint64 tick = ply_session_get_tick(session) + distance * g_variant_get_int32(direction);
  ply_session_seek(session, (guint32)CLAMP(tick, 0, G_MAXUINT32));
}

static void seek(GSimpleAction *action, GVariant *tick, gpointer self) {
  ply_session_seek(ply_panel_session(self), MAX(g_variant_get_int32(tick), 0));
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {{"plot", choose_plot, "s", "''"},
                                         {"plot-all", NULL, NULL, "true", choose_players},
                                         {"skip", skip, "i"},
                                         {"seek", seek, "i"}};
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
}

/* The rest of a recording tells what a concealed decision plays. The view is only made blank, since
 * the step bar, which shares its stack, would take its place if it were hidden. */
static void hide_spoilers(GtkWidget *widget, PlySession *session) {
  gboolean is_blank = ply_session_is_concealed(session) && !ply_session_is_at_end(session);
  gtk_widget_set_opacity(widget, is_blank ? 0 : 1);
  gtk_widget_set_sensitive(widget, !is_blank);
}

/* A plot may have taken long, so it stays for as long as it is the one asked for. */
static void follow_players(PlyTimelineView *self, PlySession *session, PlyChanges changes) {
  const char *kept = self->game == ply_session_get_game(session) ? self->plotted.name : NULL;
  self->game = ply_session_get_game(session);
  if (!find_name(self, kept))
    find_name(self, self->game->watches[0].name);
  if (changes & PLY_CHANGED_BRANCHES || self->plotted.name != kept ||
      seats_to_plot(self) != self->plot->seats)
    start_plot(self);
}

/* Expected points come with each search, and go with what it found. */
static void follow_findings(PlyTimelineView *self, PlySession *session) {
  const PlyFindings *findings = ply_findings_of(session);
  gboolean has_forecast = ply_findings_get_forecast(session) != NULL;
  gboolean is_new = (has_forecast && !self->had_forecast) ||
                    (findings->searching != NULL && !self->was_searching);
  self->had_forecast = has_forecast;
  self->was_searching = findings->searching != NULL;
  if (is_new && !ply_plot_is_of_points(self->plot))
    plot_value(self, PLY_EXPECTED_POINTS);
  else if (!has_forecast && ply_plot_is_of_points(self->plot))
    plot_value(self, find_name(self, self->former) ? self->former : self->game->watches[0].name);
  else
    show_plot(self);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyTimelineView *self = PLY_TIMELINE_VIEW(panel);
  int seat = ply_session_get_seat(session);
  self->agent = ply_session_get_match(session)->players[seat]->agent;
  hide_spoilers(GTK_WIDGET(self), session);
  if (changes & (PLY_CHANGED_BRANCHES | PLY_CHANGED_PLAYERS))
    follow_players(self, session, changes);
  if (changes & PLY_CHANGED_FINDINGS)
    follow_findings(self, session);
  if (changes & PLY_CHANGED_RECORDING)
    keep_plotting(self);
  if (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_STEP | PLY_CHANGED_TEACHING))
    show_reading(self, session);
  if (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_MARKS | PLY_CHANGED_PLAYERS))
    gtk_widget_queue_draw(self->area);
}

static void ply_timeline_view_unroot(GtkWidget *widget) {
  g_cancellable_cancel(PLY_TIMELINE_VIEW(widget)->plotting);
  GTK_WIDGET_CLASS(ply_timeline_view_parent_class)->unroot(widget);
}

static void ply_timeline_view_finalize(GObject *object) {
  g_clear_pointer(&PLY_TIMELINE_VIEW(object)->plot, ply_plot_free);
  G_OBJECT_CLASS(ply_timeline_view_parent_class)->finalize(object);
}

static void ply_timeline_view_class_init(PlyTimelineViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_timeline_view_finalize;
  GTK_WIDGET_CLASS(class)->unroot = ply_timeline_view_unroot;
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static GtkLabel *add_line(GtkBox *lines, const char *style) {
  GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "max-width-chars", 1, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, "xalign", 0.0, NULL);
  gtk_widget_add_css_class(label, style);
  gtk_box_append(lines, label);
  return GTK_LABEL(label);
}

static void ply_timeline_view_init(PlyTimelineView *self) {
  GtkBox *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                               GTK_ALIGN_CENTER, NULL);
  self->plots_all = TRUE;
  self->title = add_line(lines, "plot-title");
  self->reading = add_line(lines, "reading");
  gtk_label_set_width_chars(self->title, 14);
  self->menu =
      g_object_new(GTK_TYPE_MENU_BUTTON, "child", lines, "always-show-arrow", TRUE, "has-frame",
                   FALSE, "direction", GTK_ARROW_UP, "tooltip-text", _("Value to Plot"), NULL);
  gtk_menu_button_set_create_popup_func(self->menu, fill_menu, self, NULL);
  ply_widget_set_name(self->menu, _("Value to Plot"));

  self->area = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_IMG, draw, self);
  g_object_set(self->area, "hexpand", TRUE, "height-request", 46, "has-tooltip", TRUE, NULL);
  ply_widget_set_name(self->area, _("Timeline"));
  g_signal_connect_swapped(self->area, "query-tooltip", G_CALLBACK(on_tooltip), self);
  GtkGesture *drag = ply_widget_listen(self->area, gtk_gesture_drag_new(), "drag-begin",
                                       G_CALLBACK(on_drag_begin), self);
  g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_drag_update), self);

  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  gtk_box_append(box, GTK_WIDGET(self->menu));
  gtk_box_append(box, self->area);
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}
