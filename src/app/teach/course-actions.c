#include "app/teach/course-actions.h"

#include "app/files/files.h"
#include "app/kit/choosers.h"
#include "app/kit/recent.h"
#include "session/course/syllabus.h"

/* Takes `data`. */
static void guard(PlyContext *context, PlyContextFunc then, gpointer data) {
  if (!ply_course_has_scratch_board(context->course)) {
    ply_files_guard(context, then, data, g_free);
    return;
  }
  then(context, data);
  g_free(data);
}

static void enter(PlyContext *context, gpointer data) {
  PlyCourse *course = context->course;
  g_object_set(context, "predicting", FALSE, NULL);
  ply_course_enter(course);
  if (course->file != NULL && g_file_is_native(course->file))
    ply_recent_add(course->file);
}

static void on_lesson_read(PlyContext *context, GFile *file, const char *error) {
  g_autofree char *name = ply_file_display_name(file);
  g_autofree char *heading = g_strdup_printf(_("Could Not Open “%s”"), name);
  if (error != NULL)
    ply_alert(context, heading, error);
  else
    guard(context, enter, NULL);
}

static gboolean on_open(PlyContext *context, GFile *file) {
  g_autofree char *name = ply_file_display_name(file);
  gboolean is_lesson = ply_lesson_is_named(name);
  if (is_lesson)
    ply_course_read(context->course, file);
  return is_lesson;
}

static void open_ours(PlyCourse *course, const char *name) {
  g_autoptr(GFile) file = ply_syllabus_file(name);
  ply_course_read(course, file);
}

static void activate_lesson(GSimpleAction *action, GVariant *name, gpointer context) {
  open_ours(PLY_CONTEXT(context)->course, g_variant_get_string(name, NULL));
}

static gboolean in_lesson(const PlyContext *context) {
  return context->course->lesson != NULL;
}

static gboolean has_previous(const PlyContext *context) {
  return in_lesson(context) && context->course->index > 0;
}

static gboolean has_next(const PlyContext *context) {
  return ply_course_has_next(context->course);
}

static gboolean has_task(const PlyCourse *course) {
  return ply_course_is_waiting(course) && ply_course_step(course)->goals != NULL;
}

static gboolean has_secret(const PlyContext *context) {
  return ply_course_is_waiting(context->course) || ply_session_is_concealed(context->session);
}

typedef struct {
  guint index;
  PlyStepState state;
} StepTarget;

static void go_now(PlyContext *context, gpointer data) {
  const StepTarget *target = data;
  ply_course_go(context->course, target->index, target->state);
}

static void go_by(PlyContext *context, int steps, PlyStepState state) {
  StepTarget target = {context->course->index + steps, state};
  guard(context, go_now, g_memdup2(&target, sizeof target));
}

static void previous(PlyContext *context) {
  go_by(context, -1, PLY_STEP_OPEN);
}

static void restart(PlyContext *context) {
  go_by(context, 0, PLY_STEP_OPEN);
}

static void next(PlyContext *context) {
  g_autofree char *name = ply_syllabus_next(context->course->id);
  if (!ply_course_is_at_last_step(context->course))
    go_by(context, 1, PLY_STEP_OPEN);
  else if (name != NULL)
    open_ours(context->course, name);
  else
    ply_session_notice(context->session, _("This is the lesson’s last step"));
}

static void close_lesson(PlyContext *context) {
  ply_course_close(context->course);
}

static void reveal_now(PlyContext *context, gpointer data) {
  ply_course_reveal(context->course);
}

static void reveal(PlyContext *context) {
  if (in_lesson(context))
    guard(context, reveal_now, NULL);
  else
    ply_session_set_concealed(context->session, FALSE);
}

static void click_through_game(PlySession *session, gboolean forwards) {
  PlyPlayback *playback = ply_playback_of(session);
  if (ply_session_get_step(session) != PLY_STEP_END)
    ply_session_stride(session, PLY_STRIDE_STEP, forwards);
  else if (!forwards)
    ply_playback_back(playback);
  else if (ply_playback_can_go_forward(playback))
    ply_playback_forward(playback);
}

/* A click while a step is being set up would skip that step, or give its answer away. */
static void advance(PlyContext *context) {
  if (context->course->work != NULL)
    return;
  if (has_secret(context))
    reveal(context);
  else if (in_lesson(context))
    next(context);
  else
    click_through_game(context->session, TRUE);
}

static void retreat(PlyContext *context) {
  const PlyCourse *course = context->course;
  if (!in_lesson(context))
    click_through_game(context->session, FALSE);
  else if (course->state != PLY_STEP_OPEN && ply_course_step(course)->prompt_line > 0)
    restart(context);
  else if (has_previous(context))
    go_by(context, -1, PLY_STEP_REVEALED);
}

void ply_course_add_actions(PlyContext *context) {
  static const PlyAction check = {"lesson-check", G_CALLBACK(ply_course_check_task),
                                  G_CALLBACK(has_task)};
  static const PlyAction actions[] = {
      {"lesson-previous", G_CALLBACK(previous), G_CALLBACK(has_previous)},
      {"lesson-next", G_CALLBACK(next), G_CALLBACK(has_next)},
      {"lesson-restart", G_CALLBACK(restart), G_CALLBACK(in_lesson)},
      {"lesson-close", G_CALLBACK(close_lesson), G_CALLBACK(in_lesson)},
      {"reveal", G_CALLBACK(reveal), G_CALLBACK(has_secret)},
      {"advance", G_CALLBACK(advance)},
      {"retreat", G_CALLBACK(retreat)},
  };
  ply_actions_add_simple(context, actions, G_N_ELEMENTS(actions), context);
  ply_actions_add_simple(context, &check, 1, context->course);
  ply_actions_add(context, &(GActionEntry){"lesson", activate_lesson, "s"}, 1);
  g_signal_connect(context, "open", G_CALLBACK(on_open), NULL);
  g_signal_connect_swapped(context->course, "lesson-read", G_CALLBACK(on_lesson_read), context);
}
