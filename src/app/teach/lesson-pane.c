/* The step of the lesson in progress: its text, its question or task, and its answer. A window has
 * one pane beside the board, and another, of the style "slide", that takes the board's place. */
#include "app/kit/panel.h"
#include "app/teach/choice-list.h"
#include "app/teach/fit-box.h"
#include "app/teach/quiz.h"
#include "app/teach/text-blocks.h"

G_DECLARE_FINAL_TYPE(PlyLessonPane, ply_lesson_pane, PLY, LESSON_PANE, PlyPanel)

struct _PlyLessonPane {
  PlyPanel parent;
  guint visit;
  gboolean has_answered;
  GtkLabel *counter, *heading, *feedback, *mistake;
  GtkBox *text, *answer;
  GtkWidget *card, *frame, *spinner, *leave, *reveal, *task, *edit;
  GtkScrolledWindow *scroller;
  GtkButton *next;
  PlyFitBox *fit;
  PlyQuiz *quiz;
  PlyChoiceList *choices;
};

G_DEFINE_FINAL_TYPE(PlyLessonPane, ply_lesson_pane, PLY_TYPE_PANEL)

static gboolean is_slide(PlyLessonPane *self) {
  return gtk_widget_has_css_class(GTK_WIDGET(self), "slide");
}

static void show_text(PlyLessonPane *self, const PlyCourse *course) {
  const PlyLessonStep *step = ply_course_step(course);
  g_autofree char *counter =
      g_strdup_printf(_("Step %u of %u"), course->index + 1, course->lesson->steps->len);
  gtk_label_set_label(self->counter, counter);
  ply_markup_label_set(self->heading, step->heading);
  ply_widget_set_name(self->fit, counter);
  ply_text_blocks_show(self->text, step->before.blocks);
  ply_text_blocks_show(self->answer, step->after.blocks);
  gtk_button_set_label(self->next,
                       ply_course_is_at_last_step(course) ? _("Next Lesson") : _("Continue"));
  ply_quiz_ask(self->quiz, step->question.kind == PLY_ASK_MOVE);
  ply_choice_list_ask(self->choices, step->choices);
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
}

/* A class need not hear of a picture or a formula that the text does without. */
static void show_mistakes(PlyLessonPane *self, const PlyCourse *course) {
  const GArray *flaws = ply_course_step(course)->flaws;
  g_autoptr(GString) text = g_string_new(course->mistake);
  for (guint i = 0;
       course->mistake == NULL && !ply_panel_context(self)->is_presenting && i < flaws->len; i++)
    g_string_append_printf(text, "%s%s:%d: %s", i > 0 ? "\n" : "", course->lesson->source,
                           g_array_index(flaws, PlyTextFlaw, i).line,
                           g_array_index(flaws, PlyTextFlaw, i).message);
  ply_label_show(self->mistake, text->str);
}

static void show_feedback(PlyLessonPane *self, const PlyCourse *course) {
  gboolean is_solved = course->state == PLY_STEP_SOLVED;
  g_autofree char *not_yet =
      course->feedback != NULL ? g_strdup_printf(_("✕ Not yet. %s"), course->feedback) : NULL;
  const char *shown = course->state == PLY_STEP_REVEALED && ply_course_step(course)->goals != NULL
                          ? _("Here is one solution.")
                          : not_yet;
  ply_label_show(self->feedback, is_solved ? _("✓ Solved!") : shown);
  ply_widget_set_style(self->feedback, "success", is_solved);
  ply_widget_set_style(self->feedback, "error", not_yet != NULL);
}

static void show_state(PlyLessonPane *self, const PlyCourse *course) {
  const PlyLessonStep *step = ply_course_step(course);
  gboolean is_waiting = ply_course_is_waiting(course);
  gboolean asks = course->prepared != NULL && step->question.kind != PLY_ASK_NOTHING;
  gboolean answers = course->prepared != NULL && !is_waiting;
  if (answers && step->prompt_line > 0 && !self->has_answered)
    ply_widget_scroll_into_view(step->after.blocks->len > 0 ? (gpointer)self->answer : self->next);
  self->has_answered = answers;
  gtk_widget_set_visible(GTK_WIDGET(self->quiz), asks);
  ply_quiz_judge(self->quiz, asks && answers ? &course->prepared->answer : NULL);
  if (answers)
    ply_choice_list_reveal(self->choices);
  gtk_widget_set_visible(self->reveal, is_waiting && step->goals == NULL);
  gtk_widget_set_visible(self->task, is_waiting && step->goals != NULL);
  gtk_widget_set_visible(self->edit, is_waiting && step->solved_board != NULL);
  gtk_widget_set_visible(GTK_WIDGET(self->answer), answers && step->after.blocks->len > 0);
  gtk_widget_set_visible(GTK_WIDGET(self->next), answers && ply_course_has_next(course) &&
                                                     !ply_panel_context(self)->is_presenting);
  gtk_widget_set_visible(self->spinner, course->work != NULL);
  show_mistakes(self, course);
  show_feedback(self, course);
}

static void suit_room(PlyLessonPane *self, gboolean is_presenting) {
  GtkWidget *controls[] = {self->reveal, GTK_WIDGET(self->next), GTK_WIDGET(self->quiz)};
  for (gsize i = 0; i < G_N_ELEMENTS(controls); i++)
    gtk_widget_set_halign(controls[i], is_slide(self) ? GTK_ALIGN_START : GTK_ALIGN_FILL);
  ply_widget_set_style(self->card, "card", !is_slide(self));
  gtk_widget_set_visible(self->leave, is_slide(self) && is_presenting);
  ply_fit_box_set_fit(self->fit, is_slide(self)  ? PLY_FIT_SLIDE
                                 : is_presenting ? PLY_FIT_WHOLE
                                                 : PLY_FIT_WIDTH);
}

/* The keys go from the board to a slide, and back. */
static void take_place(PlyLessonPane *self, gboolean is_shown) {
  PlyContext *context = ply_panel_context(self);
  if (gtk_widget_get_visible(GTK_WIDGET(self)) == is_shown)
    return;
  gtk_widget_set_visible(GTK_WIDGET(self), is_shown);
  if (!is_slide(self))
    return;
  context->slide = is_shown ? GTK_WIDGET(self->fit) : NULL;
  gtk_widget_set_focusable(GTK_WIDGET(self->fit), TRUE);
  ply_return_to_board(context);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyLessonPane *self = PLY_LESSON_PANE(panel);
  if (!(changes & PLY_CHANGED_TEACHING))
    return;
  const PlyContext *context = ply_panel_context(self);
  const PlyCourse *course = context->course;
  gboolean is_shown = course->lesson != NULL && ply_course_step(course)->is_slide == is_slide(self);
  take_place(self, is_shown);
  if (!is_shown || course->is_setting_up)
    return;
  if (self->visit != course->visit)
    show_text(self, course);
  self->visit = course->visit;
  show_state(self, course);
  suit_room(self, context->is_presenting);
}

/* A choice's letter picks it, and with no game in view Space and the arrows turn the slides. */
static gboolean on_key(PlyLessonPane *self, guint key, guint code, GdkModifierType modifiers) {
  PlyContext *context = ply_panel_context(self);
  if (!gtk_widget_get_visible(GTK_WIDGET(self)) ||
      (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) ||
      ply_context_focus_is_in(context, GTK_TYPE_EDITABLE) ||
      ply_context_focus_is_in(context, GTK_TYPE_POPOVER))
    return GDK_EVENT_PROPAGATE;
  gboolean goes_on =
      key == GDK_KEY_Right ||
      (key == GDK_KEY_space && !ply_context_focus_is_in(context, GTK_TYPE_CHECK_BUTTON));
  if (is_slide(self) && (goes_on || key == GDK_KEY_Left))
    return gtk_widget_activate_action(GTK_WIDGET(self), goes_on ? "win.advance" : "win.retreat",
                                      NULL);
  return ply_choice_list_pick(self->choices, gdk_keyval_to_lower(key) - GDK_KEY_a);
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_follow(panel, ply_panel_context(panel)->keys, "key-pressed", G_CALLBACK(on_key));
}

static void ply_lesson_pane_class_init(PlyLessonPaneClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "lesson-pane.ui", PlyLessonPane, card, counter, spinner, leave, frame,
                   scroller, fit, mistake, heading, text, choices, quiz, reveal, edit, task,
                   feedback, answer, next);
}

static void ply_lesson_pane_init(PlyLessonPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_layout_manager(self->frame, ply_unscrolled_layout_new(FALSE));
}
