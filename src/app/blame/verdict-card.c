#include "app/blame/verdict-card.h"

#include "app/kit/context.h"
#include "app/kit/wrap-box.h"
#include "app/suite/test-dialog.h"
#include "session/findings.h"

#define PROGRESS_MS 80
#define PROGRESS_STEPS 1000
#define HARDER_FACTOR 10

struct _PlyVerdictCard {
  PlyPanel parent;
  GCancellable *searching, *asking;
  gint progress; /* written by the worker */
  guint64 budget;
  const char *warning; /* why a test of this verdict may not fail, or NULL */

  GtkButton *why;
  GtkProgressBar *bar;
  GtkWidget *waiting, *card, *verdict, *review, *go, *save, *harder, *start_review;
  GtkLabel *headline, *certainty, *reason, *remark, *proof, *aside, *summary;
};

G_DEFINE_FINAL_TYPE(PlyVerdictCard, ply_verdict_card, PLY_TYPE_PANEL)

/* What is on screen */

static gboolean has_failed(const PlyState *state, int seat) {
  return state->players[seat].outcome == PLY_LOST || state->players[seat].outcome == PLY_STALLED;
}

/* The watched player, unless it is another that has lost. */
static int find_loser(PlySession *session, const PlyState *state) {
  int watched = ply_session_get_seat(session);
  for (int seat = 0; seat < state->n_players && !has_failed(state, watched); seat++)
    if (has_failed(state, seat))
      return seat;
  return watched;
}

static void show_offer(PlyVerdictCard *self, PlySession *session, gboolean is_wanted) {
  const PlyState *state = ply_session_get_match(session)->state;
  int seat = find_loser(session, state);
  gboolean is_offered = is_wanted && has_failed(state, seat);
  if (is_offered && !gtk_widget_get_visible(GTK_WIDGET(self->why)))
    ply_widget_scroll_into_view(self);
  gtk_widget_set_visible(GTK_WIDGET(self->why), is_offered);
  if (!is_offered)
    return;
  g_autofree char *other = g_strdup_printf(_("Why Did Player %d Lose?"), seat + 1);
  if (state->players[seat].outcome == PLY_STALLED)
    gtk_button_set_label(self->why, _("Why Did It Stall?"));
  else
    gtk_button_set_label(self->why,
                         seat == ply_session_get_seat(session) ? _("Why Did It Lose?") : other);
}

static void show_verdict(PlyVerdictCard *self, const PlyBlame *blame) {
  g_autofree char *headline = ply_blame_headline(blame);
  g_autofree char *certainty = ply_blame_certainty(blame);
  g_autofree char *reason = ply_blame_reason(blame);
  g_autofree char *remark = ply_blame_remark(blame);
  g_autofree char *proof = ply_blame_proof(blame);
  gtk_label_set_label(self->headline, headline);
  ply_label_show(self->certainty, certainty);
  ply_widget_set_style(self->certainty, "success", blame->is_exact);
  ply_widget_set_style(self->certainty, "warning", !blame->is_exact);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->certainty),
                              _(blame->match->state->game->judge->standard));
  ply_label_show(self->reason, reason);
  ply_label_show(self->remark, remark);
  ply_label_show(self->proof, proof);
  ply_label_show(self->aside, self->warning);
}

static void show_review(PlyVerdictCard *self, PlySession *session, const PlyReview *review) {
  g_autoptr(GArray) marks = ply_findings_list_mistakes(session);
  g_autoptr(GString) text = g_string_new(NULL);
  if (marks->len == 0)
    g_string_append(text, _("No mistake was found."));
  else
    g_string_printf(text,
                    ngettext("%u mistake is marked on the timeline.",
                             "%u mistakes are marked on the timeline.", marks->len),
                    marks->len);
  if (review->n_unsettled > 0) {
    g_string_append_c(text, ' ');
    g_string_append_printf(
        text, ngettext("%u move is not settled.", "%u moves are not settled.", review->n_unsettled),
        review->n_unsettled);
  }
  gtk_label_set_label(self->summary, text->str);
}

static void show_parts(PlyVerdictCard *self, PlySession *session) {
  const PlyFindings *findings = ply_findings_of(session);
  const PlyBlame *blame = findings->blame;
  int seat = ply_session_get_seat(session);
  gboolean is_busy = self->searching != NULL;
  gboolean has_verdict = blame != NULL && blame->seat == seat;
  gboolean has_review = findings->review != NULL && findings->review->seat == seat;
  gboolean is_there = ply_findings_is_at_verdict(session);
  gboolean can_save = has_verdict && is_there && blame->result == PLY_BLAME_MISTAKE;
  show_offer(self, session, !is_busy && !has_verdict);
  gtk_widget_set_visible(self->waiting, is_busy);
  gtk_widget_set_visible(self->verdict, has_verdict);
  gtk_widget_set_visible(self->review, has_review);
  gtk_widget_set_visible(self->card, has_verdict || has_review);
  gtk_widget_set_visible(self->go, !is_there);
  gtk_widget_set_visible(self->save, can_save);
  gtk_widget_set_visible(self->start_review, !has_review);
  gtk_widget_set_visible(self->harder, has_verdict &&
                                           (!blame->is_exact || blame->is_solver_spent) &&
                                           self->budget < PLY_BLAME_MAX_BUDGET);
  gtk_widget_set_visible(GTK_WIDGET(self), is_busy || has_verdict || has_review ||
                                               gtk_widget_get_visible(GTK_WIDGET(self->why)));
  ply_action_enable(self, "save-verdict", can_save);
  ply_action_enable(self, "stop-blame", is_busy);
}

/* Has every panel that shows a finding look again. */
static void announce(PlyVerdictCard *self) {
  PlySession *session = ply_panel_session(self);
  const PlyFindings *findings = ply_findings_of(session);
  if (findings->blame != NULL)
    show_verdict(self, findings->blame);
  if (findings->review != NULL)
    show_review(self, session, findings->review);
  ply_session_emit(session, PLY_CHANGED_MARKS | PLY_CHANGED_SELECTION);
}

/* On a grid the agent's drawings would lie on the same cells as the verdict's. */
static void clear_layers(PlyScene *scene) {
  guint kept = 0;
  for (guint i = 0; i < scene->shapes->len; i++)
    if (ply_scene_shape(scene, i)->layer == 0)
      g_array_index(scene->shapes, PlyShape, kept++) = *ply_scene_shape(scene, i);
  g_array_set_size(scene->shapes, kept);
  g_array_set_size(scene->layers, 0);
}

/* Stepping into the decision, or selecting a part of it, brings the agent's view back. */
static void decorate(PlyVerdictCard *self, PlyScene *scene) {
  PlySession *session = ply_panel_session(self);
  const PlyBlame *blame = ply_findings_of(session)->blame;
  PlySelection selection = ply_session_get_selection(session);
  if (!ply_findings_is_at_verdict(session) || ply_session_is_concealed(session) ||
      ply_session_get_step(session) != PLY_STEP_END || selection.node != PLY_NO_NODE ||
      selection.has_cell || selection.rival != PLY_NO_MOVE)
    return;
  if (scene->is_grid && (blame->saving != 0 || blame->loop_length > 0))
    clear_layers(scene);
  ply_blame_describe(blame, scene);
}

/* Whether the mistake reproduces. A bot may take long to say, so the verdict does not wait. */

typedef struct {
  PlyMatch *match;
  int seat;
  PlyMoveSet accepted;
  const char *warning;
} Retrial;

static void retry(gpointer job, GCancellable *cancellable) {
  Retrial *retrial = job;
  gboolean recurs = FALSE;
  if (retrial->match->players[retrial->seat]->agent->is_human)
    retrial->warning =
        _("A person played this move. A test of it is for an agent or a bot to try.");
  else if (!ply_mistake_recurs(retrial->match, retrial->seat, retrial->accepted, cancellable,
                               &recurs, NULL))
    retrial->warning = _("The player could not be asked again, so a test may not reproduce this.");
  else if (!recurs)
    retrial->warning = _("This mistake does not reproduce: asked again, the player found an "
                         "acceptable move. A test of it may pass.");
}

static void on_retried(gpointer widget, gpointer job) {
  PlyVerdictCard *self = widget;
  self->warning = ((Retrial *)job)->warning;
  ply_label_show(self->aside, self->warning);
}

static void free_retrial(gpointer job) {
  ply_match_free(((Retrial *)job)->match);
  g_free(job);
}

static void start_retrial(PlyVerdictCard *self, const PlyBlame *blame) {
  static const PlyJobKind kind = {retry, on_retried, free_retrial};
  Retrial *retrial = g_new(Retrial, 1);
  *retrial = (Retrial){ply_match_copy(blame->match), blame->seat, ply_blame_accepted(blame)};
  ply_context_start_job(self, &kind, retrial, &self->asking);
}

/* The searches */

typedef struct {
  PlyTimeline *timeline;
  int seat;
  PlyBlameOptions options;
  PlyFindings found;
} Search;

static void search_for_blame(gpointer job, GCancellable *cancellable) {
  Search *search = job;
  search->options.cancellable = cancellable;
  search->found.blame = ply_blame(search->timeline, search->seat, &search->options, NULL);
}

static void search_for_review(gpointer job, GCancellable *cancellable) {
  Search *search = job;
  search->options.cancellable = cancellable;
  search->found.review = ply_review(search->timeline, search->seat, &search->options, NULL);
}

static void on_blamed(gpointer widget, gpointer job) {
  PlyVerdictCard *self = widget;
  PlySession *session = ply_panel_session(self);
  PlyFindings *findings = ply_findings_of(session);
  ply_job_cancel(&self->asking);
  g_clear_pointer(&findings->blame, ply_blame_free);
  findings->blame = g_steal_pointer(&((Search *)job)->found.blame);
  self->warning = NULL;
  if (findings->blame->result == PLY_BLAME_MISTAKE)
    start_retrial(self, findings->blame);
  ply_session_set_seat(session, findings->blame->seat);
  if (findings->blame->result <= PLY_BLAME_STALLED)
    ply_session_seek(session, findings->blame->match->state->tick);
  announce(self);
  ply_widget_scroll_into_view(self);
}

static void on_reviewed(gpointer widget, gpointer job) {
  PlyFindings *findings = ply_findings_of(ply_panel_session(widget));
  g_clear_pointer(&findings->review, ply_review_free);
  findings->review = g_steal_pointer(&((Search *)job)->found.review);
  announce(widget);
}

static void free_search(gpointer job) {
  Search *search = job;
  ply_timeline_free(search->timeline);
  ply_findings_clear(&search->found);
  g_free(search);
}

static void note_progress(double fraction, gpointer data) {
  g_atomic_int_set(&((PlyVerdictCard *)data)->progress, (int)(fraction * PROGRESS_STEPS));
}

static gboolean show_progress(gpointer data) {
  PlyVerdictCard *self = data;
  gtk_progress_bar_set_fraction(self->bar,
                                g_atomic_int_get(&self->progress) / (double)PROGRESS_STEPS);
  return self->searching != NULL;
}

static void start_search(PlyVerdictCard *self, const PlyJobKind *kind, int seat, guint64 budget) {
  PlySession *session = ply_panel_session(self);
  ply_playback_pause(ply_playback_of(session));
  Search *search = g_new(Search, 1);
  *search = (Search){ply_timeline_copy(ply_session_get_timeline(session)), seat,
                     (PlyBlameOptions){budget, NULL, note_progress, self}};
  note_progress(0, self);
  ply_context_start_job(self, kind, search, &self->searching);
  show_progress(self);
  g_timeout_add_full(G_PRIORITY_DEFAULT, PROGRESS_MS, show_progress, g_object_ref(self),
                     g_object_unref);
  show_parts(self, session);
}

static void start_blame(PlyVerdictCard *self, guint64 budget) {
  static const PlyJobKind kind = {search_for_blame, on_blamed, free_search};
  PlySession *session = ply_panel_session(self);
  const PlyState *end = ply_timeline_end(ply_session_get_timeline(session))->state;
  self->budget = budget;
  start_search(self, &kind, find_loser(session, end), budget);
}

/* Actions */

static void blame(GSimpleAction *action, GVariant *target, gpointer data) {
  PlySession *session = ply_panel_session(data);
  const PlyBlame *known = ply_findings_of(session)->blame;
  if (known != NULL && known->seat == ply_session_get_seat(session))
    ply_session_seek(session, known->match->state->tick);
  else
    start_blame(data, PLY_BLAME_BUDGET);
}

static void blame_harder(GSimpleAction *action, GVariant *target, gpointer data) {
  PlyVerdictCard *self = data;
  start_blame(self, CLAMP(HARDER_FACTOR * self->budget, PLY_BLAME_BUDGET, PLY_BLAME_MAX_BUDGET));
}

static void review(GSimpleAction *action, GVariant *target, gpointer data) {
  static const PlyJobKind kind = {search_for_review, on_reviewed, free_search};
  start_search(data, &kind, ply_session_get_seat(ply_panel_session(data)), PLY_BLAME_BUDGET);
}

static void stop(GSimpleAction *action, GVariant *target, gpointer data) {
  PlyVerdictCard *self = data;
  ply_job_cancel(&self->searching);
  show_parts(self, ply_panel_session(self));
}

static gboolean on_escape(PlyVerdictCard *self) {
  gboolean is_busy = self->searching != NULL;
  if (is_busy)
    stop(NULL, NULL, self);
  return is_busy;
}

static void forget(PlyVerdictCard *self, PlySession *session) {
  ply_job_cancel(&self->searching);
  ply_job_cancel(&self->asking);
  ply_findings_clear(ply_findings_of(session));
}

static void dismiss(GSimpleAction *action, GVariant *target, gpointer data) {
  forget(data, ply_panel_session(data));
  announce(data);
}

/* After the last mistake comes the first. */
static void next_mistake(GSimpleAction *action, GVariant *target, gpointer data) {
  PlySession *session = ply_panel_session(data);
  g_autoptr(GArray) marks = ply_findings_list_mistakes(session);
  guint next = 0;
  while (next < marks->len &&
         g_array_index(marks, PlyMistakeMark, next).tick <= ply_session_get_tick(session))
    next++;
  if (marks->len > 0)
    ply_session_seek(session, g_array_index(marks, PlyMistakeMark, next % marks->len).tick);
  else
    ply_session_notice(session, "%s", _("No mistake is marked. Review Game looks for them."));
}

static void save_verdict(GSimpleAction *action, GVariant *target, gpointer data) {
  PlyVerdictCard *self = data;
  const PlyBlame *known = ply_findings_of(ply_panel_session(self))->blame;
  g_autofree char *certainty = ply_blame_certainty(known);
  g_autofree char *note =
      g_strdup_printf("%s %s.%s%s", known->diagnosis.reason, certainty, self->warning ? " " : "",
                      self->warning ? self->warning : "");
  ply_test_dialog_present(ply_context_of(self), ply_blame_accepted(known),
                          _(known->diagnosis.kind->label), note);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"blame", blame},
      {"blame-harder", blame_harder},
      {"review", review},
      {"stop-blame", stop},
      {"dismiss-verdict", dismiss},
      {"next-mistake", next_mistake},
      {"save-verdict", save_verdict},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  g_signal_connect_swapped(session, "decorate", G_CALLBACK(decorate), panel);
  g_signal_connect_object(ply_context_of(panel), "escape", G_CALLBACK(on_escape), panel,
                          G_CONNECT_SWAPPED);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyChanges game = PLY_CHANGED_DOCUMENT | PLY_CHANGED_BRANCHES | PLY_CHANGED_RECORDING;
  if (changes & game)
    forget(PLY_VERDICT_CARD(panel), session);
  if (changes & (game | PLY_CHANGED_POSITION | PLY_CHANGED_PLAYERS | PLY_CHANGED_SELECTION))
    show_parts(PLY_VERDICT_CARD(panel), session);
}

static void ply_verdict_card_class_init(PlyVerdictCardClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_DECISION;
  gtk_widget_class_set_template_from_resource(widget_class, PLY_RESOURCE("verdict-card.ui"));
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, why);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, bar);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, waiting);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, card);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, verdict);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, review);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, go);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, save);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, harder);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, start_review);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, headline);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, certainty);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, reason);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, remark);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, proof);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, aside);
  gtk_widget_class_bind_template_child(widget_class, PlyVerdictCard, summary);
}

static void ply_verdict_card_init(PlyVerdictCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
