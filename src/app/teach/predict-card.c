/* Predict, then reveal: conceals each position's decision until the class has guessed. */
#include "app/kit/panel.h"
#include "app/teach/quiz.h"

G_DECLARE_FINAL_TYPE(PlyPredictCard, ply_predict_card, PLY, PREDICT_CARD, PlyPanel)

struct _PlyPredictCard {
  PlyPanel parent;
  GtkLabel *prompt;
  GtkDropDown *subject;
  PlyQuiz *quiz;
  GtkWidget *reveal, *next;
};

G_DEFINE_FINAL_TYPE(PlyPredictCard, ply_predict_card, PLY_TYPE_PANEL)

/* In the order of the drop-down. */
static const struct {
  PlyQuestion question;
  const char *prompt;
} subjects[] = {
    {{PLY_ASK_MOVE}, N_("Which move will player %d play?")},
    {{PLY_ASK_SCORE}, N_("What will player %d’s move score?")},
    {{PLY_ASK_VALUE, .name = "nodes"}, N_("How many nodes will player %d search?")},
};

static guint subject_of(PlyPredictCard *self) {
  return MIN(gtk_drop_down_get_selected(self->subject), G_N_ELEMENTS(subjects) - 1);
}

static gboolean has_decision(PlySession *session) {
  return ply_state_is_playing(ply_session_get_match(session)->state, ply_session_get_seat(session));
}

static void ask(PlyPredictCard *self) {
  PlySession *session = ply_panel_session(self);
  g_autofree char *prompt =
      g_strdup_printf(_(subjects[subject_of(self)].prompt), ply_session_get_seat(session) + 1);
  gtk_label_set_label(self->prompt,
                      has_decision(session) ? prompt : _("There is nothing left to predict."));
  ply_quiz_ask(self->quiz, subjects[subject_of(self)].question.kind == PLY_ASK_MOVE);
  ply_session_set_concealed(session, has_decision(session));
}

static void show_state(PlyPredictCard *self, PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  gboolean is_concealed = ply_session_is_concealed(session);
  gboolean is_known = explanation != NULL && ply_session_is_settled(session);
  PlyCorrectAnswer answer = ply_question_answer(&subjects[subject_of(self)].question, explanation);
  ply_quiz_judge(self->quiz, is_known ? &answer : NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->quiz), is_concealed || is_known);
  gtk_widget_set_visible(self->reveal, is_concealed);
  gtk_widget_set_visible(self->next, !is_concealed && has_decision(session));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyPredictCard *self = PLY_PREDICT_CARD(panel);
  const PlyContext *context = ply_panel_context(self);
  if (changes & PLY_CHANGED_TEACHING)
    ply_action_enable(panel, "predict", context->course->lesson == NULL);
  gtk_widget_set_visible(GTK_WIDGET(self), context->is_predicting);
  if (!context->is_predicting)
    return;
  if (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_PLAYERS))
    ask(self);
  if (changes & PLY_CHANGED_DECISION)
    show_state(self, session);
}

static void follow_mode(PlyPredictCard *self) {
  if (ply_panel_context(self)->is_predicting)
    ply_widget_scroll_into_view(self);
  else
    ply_session_set_concealed(ply_panel_session(self), FALSE);
  changed(PLY_PANEL(self), ply_panel_session(self), PLY_CHANGED_ALL);
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_follow(panel, ply_panel_context(panel), "notify::predicting", G_CALLBACK(follow_mode));
  g_signal_connect_swapped(PLY_PREDICT_CARD(panel)->subject, "notify::selected", G_CALLBACK(ask),
                           panel);
}

static void ply_predict_card_class_init(PlyPredictCardClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "predict-card.ui", PlyPredictCard, prompt, subject, quiz, reveal, next);
}

static void ply_predict_card_init(PlyPredictCard *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  ply_widget_set_name(self->subject, _("What to Guess"));
}
