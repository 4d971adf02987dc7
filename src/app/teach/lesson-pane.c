/* The step of the lesson in progress: its text, its question or task, and its answer. */
#include "app/kit/panel.h"
#include "app/teach/quiz.h"

G_DECLARE_FINAL_TYPE(PlyLessonPane, ply_lesson_pane, PLY, LESSON_PANE, PlyPanel)

struct _PlyLessonPane {
  PlyPanel parent;
  guint visit;
  GtkLabel *counter, *heading, *text, *answer, *feedback, *mistake;
  GtkWidget *card, *header, *spinner, *reveal, *task, *edit, *ending;
  GtkButton *next;
  PlyQuiz *quiz;
};

G_DEFINE_FINAL_TYPE(PlyLessonPane, ply_lesson_pane, PLY_TYPE_PANEL)

static void show_text(PlyLessonPane *self, const PlyCourse *course) {
  const PlyLessonStep *step = ply_course_step(course);
  g_autofree char *counter =
      g_strdup_printf(_("Step %u of %u"), course->index + 1, course->lesson->steps->len);
  gtk_label_set_label(self->counter, counter);
  gtk_label_set_label(self->heading, step->title);
  ply_label_show(self->text, step->before.markup->str);
  gtk_button_set_label(self->next,
                       ply_course_is_at_last_step(course) ? _("Next Lesson") : _("Continue"));
  ply_quiz_ask(self->quiz, step->question.kind == PLY_ASK_MOVE);
  ply_widget_scroll_into_view(self->header);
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
  if (answers && step->prompt_line > 0 && !gtk_widget_get_visible(self->ending))
    ply_widget_scroll_into_view(self->ending);
  gtk_widget_set_visible(GTK_WIDGET(self->quiz), asks);
  ply_quiz_judge(self->quiz, asks && answers ? &course->prepared->answer : NULL);
  gtk_widget_set_visible(self->reveal, asks && is_waiting);
  gtk_widget_set_visible(self->task, !asks && is_waiting);
  gtk_widget_set_visible(self->edit, is_waiting && step->solved_board != NULL);
  gtk_widget_set_visible(self->ending, answers);
  gtk_widget_set_visible(GTK_WIDGET(self->next),
                         ply_course_has_next(course) && !ply_panel_context(self)->is_presenting);
  gtk_widget_set_visible(self->spinner, course->work != NULL);
  ply_label_show(self->answer, answers ? step->after.markup->str : NULL);
  ply_label_show(self->mistake, course->mistake);
  show_feedback(self, course);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyLessonPane *self = PLY_LESSON_PANE(panel);
  if (!(changes & PLY_CHANGED_TEACHING))
    return;
  const PlyCourse *course = ply_panel_context(self)->course;
  gtk_widget_set_visible(GTK_WIDGET(self), course->lesson != NULL);
  if (course->lesson == NULL || course->is_setting_up)
    return;
  if (self->visit != course->visit)
    show_text(self, course);
  self->visit = course->visit;
  show_state(self, course);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* It asks for the height of all its text, and scrolls if it gets less. A scrolled window would
 * ask for the height that the text has at its narrowest. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  gtk_widget_measure(adw_bin_get_child(ADW_BIN(widget)), orientation, -1, minimum, natural, NULL,
                     NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL && for_size >= 0)
    gtk_widget_measure(PLY_LESSON_PANE(widget)->card, orientation, for_size, NULL, natural, NULL,
                       NULL);
  *natural = MAX(*minimum, *natural);
}

static void allocate(GtkWidget *widget, int width, int height, int baseline) {
  gtk_widget_allocate(adw_bin_get_child(ADW_BIN(widget)), width, height, baseline, NULL);
}

static void ply_lesson_pane_class_init(PlyLessonPaneClass *class) {
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "lesson-pane.ui", PlyLessonPane, card, header, counter, spinner, mistake,
                   heading, text, quiz, reveal, edit, task, feedback, ending, answer, next);
}

static void ply_lesson_pane_init(PlyLessonPane *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_widget_set_layout_manager(GTK_WIDGET(self),
                                gtk_custom_layout_new(get_request_mode, measure, allocate));
}
