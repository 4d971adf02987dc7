/* Practice has a window of its own, so the open document stays as it is. */
#include "app/practice/practice-window.h"

#include "app/kit/companion.h"
#include "app/practice/practice-view.h"
#include "app/practice/topic-picker.h"

/* A seed is read out to a class, so it is short. */
#define MAX_DRAWN_SEED 9999

#define PLY_TYPE_PRACTICE_WINDOW (ply_practice_window_get_type())
G_DECLARE_FINAL_TYPE(PlyPracticeWindow, ply_practice_window, PLY, PRACTICE_WINDOW, AdwWindow)

struct _PlyPracticeWindow {
  AdwWindow parent;
  PlyPractice *practice; /* NULL while there is none to do */
  GCancellable *job;
  gboolean veils_owner; /* it has turned Predict on in the main window */

  AdwWindowTitle *title;
  GtkStack *stack;
  PlyPracticeView *view;
  AdwStatusPage *refusal;
  PlyTopicPicker *picker;
  GtkEditable *seed;
  GtkWidget *task;
  GtkLabel *rule, *keys, *code;
};

G_DEFINE_FINAL_TYPE(PlyPracticeWindow, ply_practice_window, ADW_TYPE_WINDOW)

static void enable_actions(PlyPracticeWindow *self) {
  const PlyPractice *practice = self->practice;
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "practice.undo",
                                practice != NULL && practice->answers->len > 0);
  gtk_widget_action_set_enabled(GTK_WIDGET(self), "practice.show",
                                practice != NULL && !ply_practice_is_done(practice));
}

static const char *keys_of(const PlyPractice *practice) {
  if (practice->kind == PLY_PRACTICE_ORDER)
    return _("Click a cell, or go to it with the arrow keys and press Enter. The frontier is "
             "outlined, and an expanded cell shows its turn, with its key below.");
  if (practice->kind == PLY_PRACTICE_FLOOD)
    return _("Type a number and press Enter. A click or the arrow keys choose another cell.");
  return ply_practice_may_cut(practice)
             ? _("Type a value and press Enter. A click or the arrow keys choose another node. To "
                 "cut, choose the first node that is not searched, and press X.")
             : _("Type a value and press Enter. A click or the arrow keys choose another node.");
}

static void show_task(PlyPracticeWindow *self) {
  g_autofree char *rule = ply_practice_rule(self->practice);
  g_autofree char *code = ply_practice_code(self->practice);
  gtk_label_set_label(self->rule, rule);
  gtk_label_set_label(self->keys, keys_of(self->practice));
  ply_label_show(self->code, code);
}

/* Takes `practice`. With none it shows `error`, or else that it is at work. */
static void set_practice(PlyPracticeWindow *self, PlyPractice *practice, const GError *error) {
  g_autoptr(PlyPractice) former = g_steal_pointer(&self->practice);
  g_autofree char *sentence = ply_sentence_of(error != NULL ? error->message : "");
  g_autofree char *markup = g_markup_escape_text(sentence, -1);
  self->practice = practice;
  ply_practice_view_show(self->view, practice);
  adw_status_page_set_description(self->refusal, markup);
  gtk_stack_set_visible_child_name(self->stack, practice != NULL ? "work"
                                                : error != NULL  ? "refusal"
                                                                 : "waiting");
  gtk_widget_set_visible(self->task, practice != NULL);
  if (practice != NULL)
    show_task(self);
  enable_actions(self);
}

/* The main window would show the answer to its own position. */
static void veil_owner(PlyPracticeWindow *self, gboolean veils) {
  PlyContext *context = ply_context_of_companion(self);
  if (context == NULL || context->course->lesson != NULL)
    return;
  if (veils != context->is_predicting && (veils || self->veils_owner)) {
    g_object_set(context, "predicting", veils, NULL);
    self->veils_owner = veils;
  }
  self->veils_owner &= veils;
}

/* Making an exercise. */

typedef struct {
  PlyTopic topic;
  guint64 seed;
  /* In place of those, the position on screen, and its decision if that is known. */
  PlyMatch *match;
  int seat;
  PlyExplanation *explanation;
  gboolean takes_focus;
  PlyPractice *practice;
  GError *error;
} PracticeJob;

static void free_job(gpointer data) {
  PracticeJob *job = data;
  g_clear_pointer(&job->topic.player, ply_player_unref);
  g_clear_pointer(&job->match, ply_match_free);
  g_clear_pointer(&job->explanation, ply_explanation_unref);
  g_clear_pointer(&job->practice, ply_practice_free);
  g_clear_error(&job->error);
  g_free(job);
}

static void make_practice(gpointer data, GCancellable *cancellable) {
  PracticeJob *job = data;
  if (job->match == NULL) {
    job->practice = ply_topic_draw(job->topic, job->seed, cancellable, &job->error);
    return;
  }
  if (job->explanation == NULL)
    job->explanation = ply_explanation_new(job->match, job->seat, NULL, cancellable, &job->error);
  if (job->explanation != NULL)
    job->practice = ply_practice_new(job->explanation, cancellable, &job->error);
}

static void on_made(gpointer owner, gpointer data) {
  PlyPracticeWindow *self = owner;
  PracticeJob *job = data;
  set_practice(self, g_steal_pointer(&job->practice), job->error);
  veil_owner(self, self->practice != NULL && job->match != NULL);
  if (self->practice != NULL && job->takes_focus)
    ply_practice_view_focus(self->view);
}

static void start(PlyPracticeWindow *self, PracticeJob job, const char *subtitle) {
  static const PlyJobKind kind = {make_practice, on_made, free_job};
  set_practice(self, NULL, NULL);
  adw_window_title_set_subtitle(self->title, subtitle);
  ply_job_start(ply_session_get_jobs(ply_context_of_companion(self)->session), &kind, self,
                g_memdup2(&job, sizeof job), &self->job);
}

static void draw_seed(PlyPracticeWindow *self) {
  g_autofree char *seed = g_strdup_printf("%d", g_random_int_range(1, MAX_DRAWN_SEED + 1));
  gtk_editable_set_text(self->seed, seed);
}

static void start_from_seed(PlyPracticeWindow *self, gboolean takes_focus) {
  PracticeJob job = {ply_topic_picker_get(self->picker), .takes_focus = takes_focus};
  g_autoptr(GError) error = NULL;
  if (*gtk_editable_get_text(self->seed) == '\0')
    draw_seed(self);
  if (!ply_text_to_seed(gtk_editable_get_text(self->seed), &job.seed, &error)) {
    ply_job_cancel(&self->job);
    set_practice(self, NULL, error);
    return;
  }
  g_autofree char *label = ply_topic_label(job.topic);
  g_autofree char *subtitle =
      g_strdup_printf(_("%s · seed %llu"), label, (unsigned long long)job.seed);
  ply_player_ref(job.topic.player);
  start(self, job, subtitle);
}

/* The keys stay with the settings, which may be in the middle of a change. */
static void on_topic_changed(PlyPracticeWindow *self) {
  start_from_seed(self, FALSE);
}

static void on_seed_entered(PlyPracticeWindow *self) {
  start_from_seed(self, TRUE);
}

static void another(GtkWidget *widget, const char *action, GVariant *parameter) {
  draw_seed(PLY_PRACTICE_WINDOW(widget));
  start_from_seed(PLY_PRACTICE_WINDOW(widget), TRUE);
}

static void show_or_undo(GtkWidget *widget, const char *action, GVariant *parameter) {
  PlyPracticeWindow *self = PLY_PRACTICE_WINDOW(widget);
  (g_str_equal(action, "practice.show") ? ply_practice_show : ply_practice_undo)(self->practice);
  ply_practice_view_show(self->view, self->practice);
  ply_practice_view_focus(self->view);
  enable_actions(self);
}

static PlyPracticeWindow *present(PlyContext *context) {
  PlyPracticeWindow *self = ply_companion_of(context, PLY_TYPE_PRACTICE_WINDOW);
  ply_playback_pause(ply_playback_of(context->session));
  gtk_window_present(GTK_WINDOW(self));
  return self;
}

/* An exercise that was left half done is still there. */
static void open_practice(PlyContext *context) {
  PlyPracticeWindow *self = present(context);
  if (self->practice != NULL)
    return;
  ply_topic_picker_suggest(self->picker, context->session, TRUE);
  another(GTK_WIDGET(self), NULL, NULL);
}

static void practise_position(PlyContext *context) {
  PlyPracticeWindow *self = present(context);
  PlySession *session = context->session;
  PlyExplanation *known = ply_session_get_explanation(session);
  PracticeJob job = {.match = ply_match_copy(ply_session_get_match(session)),
                     .seat = ply_session_get_seat(session),
                     .takes_focus = TRUE};
  if (known != NULL && ply_session_is_settled(session))
    job.explanation = ply_explanation_ref(known);
  g_autofree char *title = ply_session_dup_title(session);
  g_autofree char *subtitle = g_strdup_printf(_("%s · player %d, from tick %u"), title,
                                              job.seat + 1, job.match->state->tick);
  ply_topic_picker_follow(self->picker, session);
  gtk_editable_set_text(self->seed, "");
  start(self, job, subtitle);
}

static gboolean has_decision(PlyContext *context) {
  return ply_state_is_playing(ply_session_get_match(context->session)->state,
                              ply_session_get_seat(context->session));
}

void ply_practice_add_actions(PlyContext *context) {
  static const PlyAction actions[] = {
      {"practice", G_CALLBACK(open_practice)},
      {"practise-position", G_CALLBACK(practise_position), G_CALLBACK(has_decision)},
  };
  ply_actions_add_simple(context, actions, G_N_ELEMENTS(actions), context);
}

static gboolean ply_practice_window_close_request(GtkWindow *window) {
  ply_job_cancel(&PLY_PRACTICE_WINDOW(window)->job);
  veil_owner(PLY_PRACTICE_WINDOW(window), FALSE);
  return GTK_WINDOW_CLASS(ply_practice_window_parent_class)->close_request(window);
}

static void ply_practice_window_finalize(GObject *object) {
  g_clear_pointer(&PLY_PRACTICE_WINDOW(object)->practice, ply_practice_free);
  G_OBJECT_CLASS(ply_practice_window_parent_class)->finalize(object);
}

static void ply_practice_window_class_init(PlyPracticeWindowClass *class) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
  G_OBJECT_CLASS(class)->finalize = ply_practice_window_finalize;
  GTK_WINDOW_CLASS(class)->close_request = ply_practice_window_close_request;
  PLY_SET_TEMPLATE(class, "practice-window.ui", PlyPracticeWindow, title, stack, view, refusal,
                   picker, seed, task, rule, keys, code);
  PLY_BIND_CALLBACKS(class, on_topic_changed, on_seed_entered, enable_actions);
  gtk_widget_class_install_action(widget_class, "practice.another", NULL, another);
  gtk_widget_class_install_action(widget_class, "practice.show", NULL, show_or_undo);
  gtk_widget_class_install_action(widget_class, "practice.undo", NULL, show_or_undo);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action(widget_class, GDK_KEY_w, GDK_CONTROL_MASK, "window.close",
                                      NULL);
}

static void ply_practice_window_init(PlyPracticeWindow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
