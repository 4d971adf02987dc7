/* "Why did it lose?": the button, the wait and the verdict, above the list of blunders. */
#include "app/kit/panel.h"
#include "session/findings.h"

#define HARDER_FACTOR 10

G_DECLARE_FINAL_TYPE(PlyVerdictCard, ply_verdict_card, PLY, VERDICT_CARD, PlyPanel)

struct _PlyVerdictCard {
  PlyPanel parent;
  gconstpointer shown; /* the verdict on the card, only to tell a new one */

  GtkButton *why;
  GtkProgressBar *bar;
  GtkWidget *waiting, *card, *verdict, *go, *buttons, *harder, *start_review;
  GtkLabel *headline, *certainty, *drop, *reason, *remark, *proof, *aside;
};

G_DEFINE_FINAL_TYPE(PlyVerdictCard, ply_verdict_card, PLY_TYPE_PANEL)

/* What is on screen */

static void show_offer(PlyVerdictCard *self, PlySession *session, gboolean is_wanted) {
  const PlyState *state = ply_session_get_match(session)->state;
  int seat = ply_findings_find_loser(session, state);
  gboolean is_offered = is_wanted && seat != PLY_NO_SEAT;
  if (is_offered && !gtk_widget_get_visible(GTK_WIDGET(self->why)))
    ply_bring_forward(self);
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
  g_autofree char *drop = blame->blunder != NULL ? ply_blunder_format_drop(blame->blunder) : NULL;
  gtk_label_set_label(self->headline, headline);
  ply_label_show(self->drop, drop);
  ply_label_show(self->certainty, certainty);
  ply_widget_set_style(self->certainty, "success", blame->is_exact);
  ply_widget_set_style(self->certainty, "warning", !blame->is_exact);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->certainty),
                              _(blame->match->state->game->judge->standard));
  ply_label_show(self->reason, reason);
  ply_label_show(self->remark, remark);
  ply_label_show(self->proof, proof);
  ply_bring_forward(self->verdict);
}

static void show_parts(PlyVerdictCard *self, PlySession *session) {
  const PlyFindings *findings = ply_findings_of(session);
  const PlyBlame *blame = findings->blame;
  int seat = ply_session_get_seat(session);
  gboolean is_busy = findings->searching != NULL;
  gboolean has_judge = ply_session_get_game(session)->judge != NULL;
  gboolean has_verdict = blame != NULL && blame->seat == seat;
  gboolean has_review = findings->review != NULL && findings->review->seat == seat;
  gboolean has_forecast = ply_findings_get_forecast(session) != NULL;
  gboolean is_there = ply_findings_is_at_verdict(session);
  show_offer(self, session, has_judge && !is_busy && !has_verdict);
  if ((is_busy && !gtk_widget_get_visible(self->waiting)) ||
      (has_forecast && !gtk_widget_get_visible(GTK_WIDGET(self))))
    ply_bring_forward(self);
  gtk_widget_set_visible(self->waiting, is_busy);
  gtk_widget_set_visible(self->card, has_verdict);
  if (is_there && gtk_widget_get_visible(self->go))
    ply_widget_scroll_into_view(self->verdict);
  gtk_widget_set_visible(self->go, !is_there);
  gtk_widget_set_visible(self->buttons, is_there && blame->blunder != NULL);
  gtk_widget_set_visible(self->start_review, !has_review);
  gtk_widget_set_visible(self->harder, has_verdict &&
                                           (!blame->is_exact || blame->is_solver_spent) &&
                                           findings->budget < PLY_BLAME_MAX_BUDGET);
  gtk_widget_set_visible(GTK_WIDGET(self),
                         has_forecast || gtk_widget_get_visible(GTK_WIDGET(self->why)));
  ply_action_enable(self, "blame", has_judge);
  ply_action_enable(self, "blame-harder", has_judge);
  ply_action_enable(self, "review", has_judge);
  ply_action_enable(self, "stop-blame", is_busy);
}

static void show_findings(PlyVerdictCard *self, PlySession *session) {
  const PlyFindings *findings = ply_findings_of(session);
  gtk_progress_bar_set_fraction(self->bar, findings->progress);
  ply_label_show(self->aside, findings->warning);
  if (findings->blame != NULL && findings->blame != self->shown)
    show_verdict(self, findings->blame);
  self->shown = findings->blame;
}

static void decorate(PlyVerdictCard *self, PlyScene *scene) {
  ply_findings_decorate(ply_panel_session(self), scene);
}

/* Actions */

static void blame(GSimpleAction *action, GVariant *target, gpointer data) {
  PlySession *session = ply_panel_session(data);
  const PlyBlame *known = ply_findings_of(session)->blame;
  if (known != NULL && known->seat == ply_session_get_seat(session))
    ply_session_seek(session, known->match->state->tick);
  else
    ply_findings_blame(session, PLY_BLAME_BUDGET);
  if (gtk_widget_get_visible(PLY_VERDICT_CARD(data)->card))
    ply_bring_forward(PLY_VERDICT_CARD(data)->verdict);
}

static void blame_harder(GSimpleAction *action, GVariant *target, gpointer data) {
  guint64 budget = HARDER_FACTOR * ply_findings_of(ply_panel_session(data))->budget;
  ply_findings_blame(ply_panel_session(data),
                     CLAMP(budget, PLY_BLAME_BUDGET, PLY_BLAME_MAX_BUDGET));
}

static void review(GSimpleAction *action, GVariant *target, gpointer data) {
  ply_findings_review(ply_panel_session(data));
}

static void stop(GSimpleAction *action, GVariant *target, gpointer data) {
  ply_findings_stop(ply_panel_session(data));
}

static gboolean on_escape(PlyVerdictCard *self) {
  gboolean is_busy = ply_findings_of(ply_panel_session(self))->searching != NULL;
  if (is_busy)
    stop(NULL, NULL, self);
  return is_busy;
}

static void dismiss(GSimpleAction *action, GVariant *target, gpointer data) {
  ply_findings_forget(ply_panel_session(data));
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"blame", blame},     {"blame-harder", blame_harder}, {"review", review},
      {"stop-blame", stop}, {"dismiss-verdict", dismiss},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  g_signal_connect_swapped(session, "decorate", G_CALLBACK(decorate), panel);
  ply_follow(panel, ply_context_of(panel), "escape", G_CALLBACK(on_escape));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyChanges game = PLY_CHANGED_DOCUMENT | PLY_CHANGED_BRANCHES | PLY_CHANGED_RECORDING;
  if (changes & (game | PLY_CHANGED_FINDINGS))
    show_findings(PLY_VERDICT_CARD(panel), session);
  if (changes & (game | PLY_CHANGED_FINDINGS | PLY_CHANGED_POSITION | PLY_CHANGED_PLAYERS |
                 PLY_CHANGED_SELECTION))
    show_parts(PLY_VERDICT_CARD(panel), session);
}

static void ply_verdict_card_class_init(PlyVerdictCardClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_DECISION;
  PLY_SET_TEMPLATE(class, "verdict-card.ui", PlyVerdictCard, why, bar, waiting, card, verdict, go,
                   buttons, harder, start_review, headline, certainty, drop, reason, remark, proof,
                   aside);
}

static void ply_verdict_card_init(PlyVerdictCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
