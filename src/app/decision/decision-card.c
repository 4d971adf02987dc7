/* The move, its sentence and the table of options; or how the game ended. */
#include "app/decision/option-row.h"
#include "app/kit/panel.h"

#include <math.h>

G_DECLARE_FINAL_TYPE(PlyDecisionCard, ply_decision_card, PLY, DECISION_CARD, PlyPanel)

struct _PlyDecisionCard {
  PlyPanel parent;
  GtkLabel *headline, *nodes, *reason, *aside;
  GtkBox *options;
  GtkWidget *stop, *retry;
  GtkWidget *rows[PLY_N_MOVES];
};

G_DEFINE_FINAL_TYPE(PlyDecisionCard, ply_decision_card, PLY_TYPE_PANEL)

/* Where an option stands in the table: the move played first, then by score. */
static int rank_of(const PlyDecision *decision, int index) {
  const PlyOption *option = &decision->options[index];
  int rank = 0;
  for (int i = 0; i < decision->n_options && option->move != decision->turn.move; i++) {
    int order = ply_option_compare(&decision->options[i], option);
    rank +=
        decision->options[i].move == decision->turn.move || order > 0 || (order == 0 && i < index);
  }
  return rank;
}

/* Bars run from 0, or from a little below the least score where that is negative. An infinite
 * score has a full bar or none, and does not count for the others. */
static double share_of(const PlyDecision *final, const PlyOption *option) {
  double least = 0;
  double most = NAN;
  gboolean has_infinity = FALSE;
  for (int i = 0; i < final->n_options; i++) {
    if (!final->options[i].fatal && isinf(final->options[i].score)) {
      has_infinity = TRUE;
    } else if (!final->options[i].fatal) {
      least = fmin(least, final->options[i].score);
      most = fmax(most, final->options[i].score);
    }
  }
  if (isinf(option->score))
    return option->score > 0;
  if (isnan(most))
    return has_infinity ? 0 : NAN;
  if (least < 0)
    least -= (fmax(most, 0) - least) / 8;
  if (option->fatal || isnan(option->score) || most <= least)
    return 0;
  return CLAMP((option->score - least) / (most - least), 0, 1);
}

static void show_options(PlyDecisionCard *self, const PlyExplanation *explanation,
                         const PlyMoment *moment) {
  const PlyDecision *final = &explanation->decision;
  PlyDecision now = ply_explanation_options(explanation, moment);
  for (int i = 0; i < PLY_N_MOVES; i++)
    gtk_widget_set_visible(self->rows[i], i < now.n_options);
  /* Midway the order is the game's, which does not give the end away. */
  for (int i = 0; i < now.n_options; i++)
    ply_option_row_show(
        PLY_OPTION_ROW(self->rows[moment->step == PLY_STEP_END ? rank_of(final, i) : i]), &now,
        &now.options[i], share_of(final, &now.options[i]));
}

static void show_words(PlyDecisionCard *self, const char *headline, const char *reason,
                       const char *aside) {
  gtk_label_set_label(self->headline, headline);
  ply_label_show(self->reason, reason);
  ply_label_show(self->aside, aside);
}

static void show_decision(PlyDecisionCard *self, const PlyExplanation *explanation,
                          const PlyMoment *moment) {
  const PlyDecision *decision = &explanation->decision;
  g_autofree char *difference = ply_explanation_difference(explanation);
  g_autofree char *fates = ply_state_fates(explanation->match->state);
  g_autofree char *nodes = g_strdup_printf(ngettext("%'lu node", "%'lu nodes", decision->nodes),
                                           (gulong)decision->nodes);
  g_autofree char *reason = ply_text_typeset(g_strdup(ply_explanation_reason(explanation)));
  if (moment->step == PLY_STEP_END)
    show_words(self, ply_move_headline(decision->turn.move), reason,
               difference != NULL ? difference : fates);
  else
    show_words(self, _("Deciding…"), NULL, NULL);
  ply_label_show(self->nodes, decision->nodes > 0 && moment->step == PLY_STEP_END ? nodes : NULL);
  show_options(self, explanation, moment);
}

static void show_fate(PlyDecisionCard *self, const PlyState *state, int seat) {
  g_autofree char *fates = ply_state_fates(state);
  show_words(self, ply_outcome_headline(state->players[seat].outcome), fates, NULL);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyDecisionCard *self = PLY_DECISION_CARD(panel);
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  const GError *error = ply_session_get_error(session);
  if (!(changes & (PLY_CHANGED_DECISION | PLY_CHANGED_STEP | PLY_CHANGED_SELECTION)))
    return;
  gboolean is_thinking = explanation == NULL && !ply_session_is_settled(session);
  g_autofree char *problem = error != NULL ? ply_sentence_of(error->message) : NULL;
  if (problem != NULL)
    problem[strcspn(problem, "\n")] = '\0'; /* a traceback is for the bot's own panel */
  gtk_widget_set_visible(GTK_WIDGET(self->options), explanation != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->nodes), FALSE);
  gtk_widget_set_visible(self->stop, is_thinking);
  gtk_widget_set_visible(self->retry, error != NULL);
  if (explanation != NULL)
    show_decision(self, explanation, ply_session_get_moment(session));
  else if (error != NULL)
    show_words(self, _("No Decision"), problem, NULL);
  else if (is_thinking)
    show_words(self, _("Thinking…"), NULL, NULL);
  else
    show_fate(self, ply_session_get_match(session)->state, ply_session_get_seat(session));
}

static void attached(PlyPanel *panel, PlySession *session) {
  PlyDecisionCard *self = PLY_DECISION_CARD(panel);
  for (int i = 0; i < PLY_N_MOVES; i++) {
    self->rows[i] = ply_option_row_new(session, i > 0 ? PLY_OPTION_ROW(self->rows[i - 1]) : NULL);
    gtk_box_append(self->options, self->rows[i]);
  }
}

static void ply_decision_card_class_init(PlyDecisionCardClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_DECISION;
  PLY_SET_TEMPLATE(class, "decision-card.ui", PlyDecisionCard, headline, nodes, reason, aside,
                   options, stop, retry);
}

static void ply_decision_card_init(PlyDecisionCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
