/* The document's expectations, each with its live verdict. */
#include "app/kit/panel.h"
#include "app/suite/expectation-dialog.h"
#include "app/suite/notes-dialog.h"
#include "app/suite/status-mark.h"
#include "session/suite/live-check.h"

#define MAX_ROWS 40

G_DECLARE_FINAL_TYPE(PlyExpectationsPanel, ply_expectations_panel, PLY, EXPECTATIONS_PANEL,
                     PlyPanel)

struct _PlyExpectationsPanel {
  PlyPanel parent;
  PlyLiveCheck *asked;    /* the last to be started */
  PlyLiveCheck *answered; /* may be NULL; stale while `judging` */
  GCancellable *judging;
  guint32 watched_tick; /* at which a game that is being watched stops, or 0 */

  GtkExpander *expander;
  GtkLabel *summary, *remark, *marking, *place;
  GtkSpinner *spinner;
  GtkWidget *elsewhere;
  GtkBox *rows;
  GtkWidget *mark; /* on the page's tab, so that the verdict shows while a parameter is tuned */
};

G_DEFINE_FINAL_TYPE(PlyExpectationsPanel, ply_expectations_panel, PLY_TYPE_PANEL)

static const GArray *expectations_of(PlyExpectationsPanel *self) {
  return ply_session_get_scenario(ply_panel_session(self))->expectations;
}

/* NULL while there is none. */
static const PlyVerdict *verdict_at(PlyExpectationsPanel *self, guint index) {
  const PlyCheckResult *report = self->answered != NULL ? self->answered->report : NULL;
  if (report == NULL || index >= report->verdicts->len)
    return NULL;
  return &g_array_index(report->verdicts, PlyVerdict, index);
}

/* Rows stay while verdicts come and go, so that they keep the focus. */

enum { MARK, TEXT, WATCH, EDIT, REMOVE };

static GtkWidget *new_row(int index) {
  static const char *const icons[] = {[WATCH] = "view-reveal-symbolic",
                                      [EDIT] = "document-edit-symbolic",
                                      [REMOVE] = "user-trash-symbolic"};
  static const char *const actions[] = {[WATCH] = "win.watch-expectation",
                                        [EDIT] = "win.edit-expectation",
                                        [REMOVE] = "win.remove-expectation"};
  const char *labels[] = {[WATCH] = _("Watch It Played"),
                          [EDIT] = _("Edit Expectation"),
                          [REMOVE] = _("Remove Expectation")};
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 2, NULL);
  GtkWidget *mark = ply_status_mark_new();
  g_object_set(mark, "margin-end", 6, "margin-top", 4, NULL);
  gtk_grid_attach(grid, mark, MARK, 0, 1, 1);
  for (int line = 0; line < 2; line++) {
    GtkWidget *label = ply_label_new("", line > 0 ? "caption" : NULL);
    g_object_set(label, "hexpand", TRUE, "max-width-chars", 10, NULL);
    gtk_grid_attach(grid, label, TEXT, line, line > 0 ? REMOVE : 1, 1);
  }
  for (int column = WATCH; column <= REMOVE; column++) {
    GtkWidget *button = ply_icon_button_new(icons[column], labels[column]);
    gtk_widget_add_css_class(button, "small");
    g_object_set(button, "action-target", g_variant_new_int32(index), "action-name",
                 actions[column], "valign", GTK_ALIGN_START, "focus-on-click", FALSE, NULL);
    gtk_grid_attach(grid, button, column, 0, 1, 1);
  }
  return GTK_WIDGET(grid);
}

static void show_row(PlyExpectationsPanel *self, GtkGrid *row, guint index) {
  const PlyExpectation *expectation = &g_array_index(expectations_of(self), PlyExpectation, index);
  const PlyVerdict *verdict = verdict_at(self, index);
  g_autofree char *text = ply_expectation_describe(expectation);
  g_autofree char *actual = NULL;
  PlyCheckStatus status = self->answered != NULL ? PLY_CHECK_ERROR : PLY_CHECK_NOT_RUN;
  if (verdict != NULL)
    status = verdict->passed ? PLY_CHECK_PASSED : PLY_CHECK_FAILED;
  if (verdict != NULL && (!verdict->passed || verdict->rests_on_tie))
    actual = g_utf8_make_valid(verdict->actual, -1);
  ply_status_mark_show(gtk_grid_get_child_at(row, MARK, 0), status, text);
  ply_label_show(GTK_LABEL(gtk_grid_get_child_at(row, TEXT, 0)), text);
  ply_label_show(GTK_LABEL(gtk_grid_get_child_at(row, TEXT, 1)), actual);
  gtk_widget_set_visible(gtk_grid_get_child_at(row, WATCH, 0),
                         verdict != NULL && verdict->tick > self->answered->match->state->tick);
}

static void show_rows(PlyExpectationsPanel *self) {
  guint count = MIN(expectations_of(self)->len, MAX_ROWS);
  GtkWidget *row = gtk_widget_get_first_child(GTK_WIDGET(self->rows));
  for (guint i = 0; i < count || row != NULL; i++) {
    if (row == NULL)
      gtk_box_append(self->rows, row = new_row((int)i));
    GtkWidget *next = gtk_widget_get_next_sibling(row);
    if (i < count)
      show_row(self, GTK_GRID(row), i);
    else
      gtk_box_remove(self->rows, row);
    row = next;
  }
  gtk_widget_set_visible(GTK_WIDGET(self->rows), count > 0);
}

static char *compose_remark(PlyExpectationsPanel *self) {
  if (expectations_of(self)->len == 0)
    return g_strdup(_("Say what a player should do, and this file becomes a test."));
  if (self->answered != NULL && self->answered->error != NULL)
    return ply_sentence_of(self->answered->error->message);
  if (expectations_of(self)->len > MAX_ROWS)
    return g_strdup_printf(_("Only the first %d are listed."), MAX_ROWS);
  char *doubt = self->answered != NULL && self->judging == NULL
                    ? ply_live_check_find_doubt(self->answered, ply_panel_session(self))
                    : NULL;
  return doubt != NULL ? doubt : ply_describe_stand_in(self->asked->match);
}

static void show(PlyExpectationsPanel *self) {
  guint count = expectations_of(self)->len, passed = 0;
  for (guint i = 0; verdict_at(self, i) != NULL; i++)
    passed += verdict_at(self, i)->passed;
  g_autofree char *summary =
      g_strdup_printf(ngettext("%u of %u met", "%u of %u met", passed), passed, count);
  g_autofree char *remark = compose_remark(self);
  ply_label_show(self->summary, verdict_at(self, 0) != NULL ? summary : NULL);
  ply_widget_set_style(self->summary, "success", passed == count);
  ply_widget_set_style(self->summary, "error", passed != count);
  gtk_widget_set_visible(self->mark, verdict_at(self, 0) != NULL);
  ply_status_mark_show(self->mark, passed == count ? PLY_CHECK_PASSED : PLY_CHECK_FAILED, summary);
  ply_label_show(self->remark, remark);
  gtk_spinner_set_spinning(self->spinner, self->judging != NULL);
  show_rows(self);
}

static void show_marking(PlyExpectationsPanel *self, const PlyScenario *test) {
  g_autofree char *weight = ply_text_score(test->weight);
  g_autofree char *text = g_strdup_printf(
      test->is_hidden ? _("Weight %s, hidden from students") : _("Weight %s"), weight);
  gboolean is_usual = test->weight == 1 && !test->is_hidden;
  ply_label_show(self->marking, is_usual || test->expectations->len == 0 ? NULL : text);
}

static void show_place(PlyExpectationsPanel *self, PlySession *session) {
  gboolean is_elsewhere =
      expectations_of(self)->len > 0 && !ply_session_is_at_judged_position(session);
  guint32 tick = ply_timeline_last(ply_scenario_main_line(ply_session_get_scenario(session)));
  g_autofree char *text =
      g_strdup_printf(_("Judged from tick %u, where the main line ends."), tick);
  gtk_label_set_label(self->place, text);
  gtk_widget_set_visible(self->elsewhere, is_elsewhere);
}

/* Judging. */

static void on_judged(gpointer widget, gpointer check) {
  PlyExpectationsPanel *self = widget;
  g_clear_pointer(&self->answered, ply_live_check_unref);
  self->answered = g_rc_box_acquire(check);
  show(self);
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_SCENE);
}

static void judge(PlyExpectationsPanel *self, const PlyScenario *scenario, PlyChanges changes) {
  static const PlyJobKind kind = {ply_live_check_run, on_judged, ply_live_check_unref};
  guint former_count = self->asked != NULL ? self->asked->expectations->len : 0;
  gboolean had_none = former_count == 0;
  gboolean has_some = scenario->expectations->len > 0;
  g_clear_pointer(&self->asked, ply_live_check_unref);
  self->asked = ply_live_check_new(scenario);
  ply_job_cancel(&self->judging);
  /* While a slider moves, the former verdicts stay, so that nothing flickers. */
  if (changes & PLY_CHANGED_MARKS)
    g_clear_pointer(&self->answered, ply_live_check_unref);
  if (has_some)
    ply_context_start_job(self, &kind, g_rc_box_acquire(self->asked), &self->judging);
  if (had_none == has_some)
    gtk_expander_set_expanded(self->expander, has_some);
  if (scenario->expectations->len > former_count && !(changes & PLY_CHANGED_OPENED))
    ply_bring_forward(self);
  show(self);
}

static void on_decorate(PlyExpectationsPanel *self, PlyScene *scene) {
  PlySession *session = ply_panel_session(self);
  gboolean applies = self->judging == NULL && ply_session_is_at_judged_position(session) &&
                     ply_session_get_step(session) == PLY_STEP_END &&
                     !ply_session_is_concealed(session);
  if (expectations_of(self)->len > 0)
    ply_live_check_describe(applies ? self->answered : NULL, scene);
}

/* Actions. */

static void go_to_judged(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ply_session_show_branch(ply_panel_session(self), 0);
  ply_session_seek(ply_panel_session(self), G_MAXUINT32);
}

static void watch(GSimpleAction *action, GVariant *index, gpointer data) {
  PlyExpectationsPanel *self = data;
  PlySession *session = ply_panel_session(self);
  const PlyVerdict *verdict = verdict_at(self, g_variant_get_int32(index));
  if (verdict == NULL)
    return;
  guint32 tick = verdict->tick;
  ply_session_set_seat(session, verdict->expectation.seat);
  go_to_judged(NULL, NULL, self);
  ply_playback_play(ply_playback_of(session));
  self->watched_tick = tick;
}

static void end_watch_when_due(PlyExpectationsPanel *self, PlySession *session) {
  PlyPlayback *playback = ply_playback_of(session);
  gboolean is_due = self->watched_tick > 0 && ply_session_get_tick(session) >= self->watched_tick;
  if (is_due || ply_playback_get_motion(playback) != PLY_PLAYING)
    self->watched_tick = 0;
  if (!is_due)
    return;
  ply_playback_pause(playback);
  /* A loss has just turned the inspector away from the verdict that was being watched. */
  ply_bring_forward(self);
}

static void add(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ply_expectation_dialog_present(ply_context_of(self), expectations_of(self)->len);
}

static void edit(GSimpleAction *action, GVariant *index, gpointer self) {
  ply_expectation_dialog_present(ply_context_of(self), g_variant_get_int32(index));
}

static void remove_one(GSimpleAction *action, GVariant *number, gpointer self) {
  PlySession *session = ply_panel_session(self);
  guint index = g_variant_get_int32(number);
  if (index >= expectations_of(self)->len)
    return;
  g_array_remove_index(ply_session_begin_edit(session, NULL)->expectations, index);
  ply_session_end_edit(session, PLY_CHANGED_EXPECTATIONS);
  ply_session_offer(session, _("Expectation removed"), PLY_OFFER_UNDO);
}

static void edit_notes(GSimpleAction *action, GVariant *parameter, gpointer self) {
  ply_notes_dialog_present(ply_context_of(self));
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"add-expectation", add},          {"edit-expectation", edit, "i"},
      {"watch-expectation", watch, "i"}, {"remove-expectation", remove_one, "i"},
      {"go-to-judged", go_to_judged},    {"edit-notes", edit_notes},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  g_signal_connect_swapped(session, "decorate", G_CALLBACK(on_decorate), panel);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyExpectationsPanel *self = PLY_EXPECTATIONS_PANEL(panel);
  const PlyScenario *scenario = ply_session_get_scenario(session);
  if (changes & (PLY_CHANGED_DOCUMENT | PLY_CHANGED_PROGRAM) ||
      (changes & (PLY_CHANGED_PLAYERS | PLY_CHANGED_MARKS) &&
       !ply_live_check_is_about(self->asked, scenario)))
    judge(self, scenario, changes);
  else if (changes & PLY_CHANGED_DECISION && self->answered != NULL)
    show(self);
  if (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_MARKS))
    show_place(self, session);
  if (changes & (PLY_CHANGED_DOCUMENT | PLY_CHANGED_MARKS))
    show_marking(self, scenario);
  if (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_PLAYBACK))
    end_watch_when_due(self, session);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  g_set_object(&PLY_EXPECTATIONS_PANEL(object)->mark, g_value_get_object(value));
}

static void ply_expectations_panel_finalize(GObject *object) {
  PlyExpectationsPanel *self = PLY_EXPECTATIONS_PANEL(object);
  g_clear_object(&self->mark);
  g_clear_pointer(&self->asked, ply_live_check_unref);
  g_clear_pointer(&self->answered, ply_live_check_unref);
  G_OBJECT_CLASS(ply_expectations_panel_parent_class)->finalize(object);
}

static void ply_expectations_panel_class_init(PlyExpectationsPanelClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_expectations_panel_finalize;
  G_OBJECT_CLASS(class)->set_property = set_property;
  g_object_class_install_property(
      G_OBJECT_CLASS(class), 1,
      g_param_spec_object("mark", NULL, NULL, GTK_TYPE_IMAGE, G_PARAM_WRITABLE));
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_SET_TEMPLATE(class, "expectations-panel.ui", PlyExpectationsPanel, expander, summary, remark,
                   marking, place, spinner, elsewhere, rows);
}

static void ply_expectations_panel_init(PlyExpectationsPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
