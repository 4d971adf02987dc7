/* The actions that move through a lesson, and the two buttons of a clicker. */
#include "app/teach/course.h"

#include "app/teach/syllabus.h"
#include "base/file.h"

static void open_ours(PlyCourse *course, const char *name) {
  g_autoptr(GFile) file = ply_syllabus_file(name);
  ply_course_open(course->context, file);
}

static gboolean is_last_step(const PlyCourse *course) {
  return course->index + 1 == course->lesson->steps->len;
}

static gboolean in_lesson(const PlyCourse *course) {
  return course->lesson != NULL;
}

static gboolean has_previous(const PlyCourse *course) {
  return in_lesson(course) && course->index > 0;
}

static gboolean has_next(const PlyCourse *course) {
  if (!in_lesson(course) || !is_last_step(course))
    return in_lesson(course);
  g_autofree char *name = ply_syllabus_next(course->id);
  return name != NULL;
}

static gboolean has_task(const PlyCourse *course) {
  return ply_course_is_waiting(course) && ply_course_step(course)->goals != NULL;
}

static gboolean has_secret(const PlyCourse *course) {
  return ply_course_is_waiting(course) || ply_session_is_concealed(course->context->session);
}

static void previous(PlyCourse *course) {
  ply_course_go(course, course->index - 1, PLY_STEP_OPEN);
}

static void restart(PlyCourse *course) {
  ply_course_go(course, course->index, PLY_STEP_OPEN);
}

static void next(PlyCourse *course) {
  g_autofree char *name = is_last_step(course) ? ply_syllabus_next(course->id) : NULL;
  if (!is_last_step(course))
    ply_course_go(course, course->index + 1, PLY_STEP_OPEN);
  else if (name != NULL)
    open_ours(course, name);
  else
    ply_session_notice(course->context->session, _("This is the lesson’s last step"));
}

static void reveal(PlyCourse *course) {
  if (in_lesson(course))
    ply_course_reveal(course);
  else
    ply_session_set_concealed(course->context->session, FALSE);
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
static void advance(PlyCourse *course) {
  if (course->work != NULL)
    return;
  if (has_secret(course))
    reveal(course);
  else if (in_lesson(course))
    next(course);
  else
    click_through_game(course->context->session, TRUE);
}

static void retreat(PlyCourse *course) {
  if (!in_lesson(course))
    click_through_game(course->context->session, FALSE);
  else if (course->state != PLY_STEP_OPEN && ply_course_step(course)->prompt_line > 0)
    restart(course);
  else if (has_previous(course))
    ply_course_go(course, course->index - 1, PLY_STEP_REVEALED);
}

static const struct {
  const char *name;
  void (*perform)(PlyCourse *course);
  gboolean (*is_enabled)(const PlyCourse *course); /* NULL for always */
} commands[] = {
    {"lesson-previous", previous, has_previous},
    {"lesson-next", next, has_next},
    {"lesson-restart", restart, in_lesson},
    {"lesson-close", ply_course_close, in_lesson},
    {"lesson-check", ply_course_check_task, has_task},
    {"reveal", reveal, has_secret},
    {"advance", advance},
    {"retreat", retreat},
};

static void enable(PlyContext *context, PlyChanges changes) {
  for (gsize i = 0; i < G_N_ELEMENTS(commands) && (changes & PLY_CHANGED_TEACHING); i++)
    if (commands[i].is_enabled != NULL)
      ply_action_enable(context, commands[i].name, commands[i].is_enabled(ply_course_of(context)));
}

static void activate_lesson(GSimpleAction *action, GVariant *name, gpointer course) {
  open_ours(course, g_variant_get_string(name, NULL));
}

static gboolean on_open(PlyContext *context, GFile *file) {
  g_autofree char *name = ply_file_display_name(file);
  gboolean is_lesson = ply_lesson_is_named(name);
  if (is_lesson)
    ply_course_open(context, file);
  return is_lesson;
}

void ply_course_add_actions(PlyContext *context) {
  g_signal_connect(context, "open", G_CALLBACK(on_open), NULL);
  PlyCourse *course = ply_course_of(context);
  g_action_map_add_action_entries(G_ACTION_MAP(context->window),
                                  &(GActionEntry){"lesson", activate_lesson, "s"}, 1, course);
  for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(commands[i].name, NULL);
    g_signal_connect_swapped(action, "activate", G_CALLBACK(commands[i].perform), course);
    g_action_map_add_action(G_ACTION_MAP(context->window), G_ACTION(action));
  }
  g_signal_connect_object(context->session, "changed", G_CALLBACK(enable), context,
                          G_CONNECT_SWAPPED);
  enable(context, PLY_CHANGED_ALL);
}
