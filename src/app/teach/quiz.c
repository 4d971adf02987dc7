#include "app/teach/quiz.h"

#include <math.h>

struct _PlyQuiz {
  PlyPanel parent;
  GtkWidget *controls, *moves, *entry;
  GtkToggleButton *buttons[PLY_N_MOVES];
  GtkLabel *verdict;
};

G_DEFINE_FINAL_TYPE(PlyQuiz, ply_quiz, PLY_TYPE_PANEL)

static PlyGuess read_guess(PlyQuiz *self) {
  PlyGuess guess = {PLY_NO_MOVE,
                    ply_guess_read_number(gtk_editable_get_text(GTK_EDITABLE(self->entry)))};
  for (PlyMove move = 0; move < PLY_N_MOVES; move++)
    if (gtk_toggle_button_get_active(self->buttons[move]))
      guess.move = move;
  return guess;
}

void ply_quiz_ask(PlyQuiz *self, gboolean wants_move) {
  PlySession *session = ply_panel_session(self);
  const PlyState *state = ply_session_get_match(session)->state;
  int seat = ply_session_get_seat(session);
  PlyMove options[PLY_N_MOVES];
  PlyMoveSet offered = 0;
  for (int i = ply_state_is_playing(state, seat) ? state->game->options(state, seat, options) : 0;
       i-- > 0;)
    offered |= PLY_MOVE_BIT(options[i]);
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    gtk_toggle_button_set_active(self->buttons[move], FALSE);
    gtk_widget_set_visible(GTK_WIDGET(self->buttons[move]), ply_moves_have(offered, move));
  }
  gtk_editable_set_text(GTK_EDITABLE(self->entry), "");
  gtk_widget_set_visible(self->moves, wants_move);
  gtk_widget_set_visible(self->entry, !wants_move);
  ply_quiz_judge(self, NULL);
}

void ply_quiz_judge(PlyQuiz *self, const PlyCorrectAnswer *answer) {
  PlyGuess guess = read_guess(self);
  g_autofree char *verdict = answer != NULL ? ply_guess_verdict(guess, answer) : NULL;
  gboolean counts = answer != NULL && ply_answer_exists(answer) && ply_guess_is_made(guess);
  ply_label_show(self->verdict, verdict);
  ply_widget_set_style(self->verdict, "success", counts && ply_guess_is_right(guess, answer));
  ply_widget_set_style(self->verdict, "error", counts && !ply_guess_is_right(guess, answer));
  gtk_widget_set_visible(self->controls, answer == NULL);
}

/* Clicking a cell next to the head picks the move that enters it. */
static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyQuiz *self = PLY_QUIZ(panel);
  PlySelection selection = ply_session_get_selection(session);
  const PlyState *state = ply_session_get_match(session)->state;
  if (!(changes & PLY_CHANGED_SELECTION) || !selection.has_cell)
    return;
  for (PlyMove move = 0; move < PLY_N_MOVES; move++) {
    if (!gtk_widget_is_visible(GTK_WIDGET(self->buttons[move])))
      continue;
    PlyPoint place = state->game->locate(state, ply_session_get_seat(session), move);
    if ((int)floorf(place.x) == selection.x && (int)floorf(place.y) == selection.y)
      gtk_toggle_button_set_active(self->buttons[move], TRUE);
  }
}

static void on_typed(PlyQuiz *self, GtkEditable *entry) {
  ply_widget_set_style(entry, "error",
                       *gtk_editable_get_text(entry) != '\0' && isnan(read_guess(self).number));
}

static void on_entered(GtkWidget *entry) {
  gtk_widget_activate_action(entry, "win.reveal", NULL);
}

static void add_move_button(PlyQuiz *self, PlyMove move) {
  g_autofree char *text = g_strconcat(ply_move_arrow(move), " ", ply_move_label(move), NULL);
  self->buttons[move] = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", text, "hexpand", TRUE,
                                     "group", self->buttons[0], NULL);
  ply_widget_set_name(self->buttons[move], text);
  gtk_widget_add_css_class(GTK_WIDGET(self->buttons[move]), "guess");
  gtk_box_append(GTK_BOX(self->moves), GTK_WIDGET(self->buttons[move]));
}

static void ply_quiz_class_init(PlyQuizClass *class) {
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_quiz_init(PlyQuiz *self) {
  static const PlyMove order[] = {PLY_UP, PLY_DOWN, PLY_LEFT, PLY_RIGHT, PLY_STAY};
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  self->controls = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
  self->moves = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
  self->entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("Your guess"), "input-purpose",
                             GTK_INPUT_PURPOSE_NUMBER, "max-length", 20, NULL);
  self->verdict = GTK_LABEL(ply_label_new("", "verdict"));
  for (gsize i = 0; i < G_N_ELEMENTS(order); i++)
    add_move_button(self, order[i]);
  ply_widget_set_name(self->entry, _("Your guess"));
  g_signal_connect_swapped(self->entry, "changed", G_CALLBACK(on_typed), self);
  g_signal_connect(self->entry, "activate", G_CALLBACK(on_entered), NULL);
  gtk_box_append(GTK_BOX(self->controls), self->moves);
  gtk_box_append(GTK_BOX(self->controls), self->entry);
  gtk_box_append(box, self->controls);
  gtk_box_append(box, GTK_WIDGET(self->verdict));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}
