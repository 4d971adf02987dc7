#include "session/course/course.h"

#include "base/file-watcher.h"
#include "document/format/scenario-io.h"
#include "session/course/syllabus.h"
#include "session/playback/playback.h"

G_DEFINE_FINAL_TYPE(PlyCourse, ply_course, G_TYPE_OBJECT)

const PlyLessonStep *ply_course_step(const PlyCourse *self) {
  return self->lesson != NULL ? ply_lesson_step(self->lesson, self->index) : NULL;
}

gboolean ply_course_is_at_last_step(const PlyCourse *self) {
  return self->lesson != NULL && self->index + 1 == self->lesson->steps->len;
}

gboolean ply_course_has_next(const PlyCourse *self) {
  if (!ply_course_is_at_last_step(self))
    return self->lesson != NULL;
  g_autofree char *name = ply_syllabus_next(self->id);
  return name != NULL;
}

gboolean ply_course_is_waiting(const PlyCourse *self) {
  return self->prepared != NULL && self->state == PLY_STEP_OPEN &&
         ply_course_step(self)->prompt_line > 0;
}

gboolean ply_course_has_scratch_board(const PlyCourse *self) {
  return self->has_own_board && ply_session_get_file(self->session) == NULL;
}

/* For a step that could be set up. */
static const PlyStaging *staging_of(const PlyCourse *self) {
  return self->state == PLY_STEP_REVEALED ? self->prepared->ending : self->prepared->opening;
}

PlyShownPanels ply_course_presented_panels(const PlyCourse *self) {
  if (self->prepared != NULL)
    return staging_of(self)->panels |
           (ply_staging_is_about_tree(staging_of(self)) ? PLY_SHOW_TREE : 0);
  gboolean is_inside = ply_session_get_step(self->session) != PLY_STEP_END;
  return PLY_SHOW_DECISION | PLY_SHOW_TREE | PLY_SHOW_CURVE | (is_inside ? PLY_SHOW_ALGORITHM : 0);
}

static void announce(PlyCourse *self) {
  if (self->lesson != NULL) {
    gboolean is_done = (ply_course_is_at_last_step(self) && !ply_course_is_waiting(self)) ||
                       ply_lesson_progress_get(self->settings, self->id).is_done;
    ply_lesson_progress_set(self->settings, self->id, (PlyLessonProgress){self->index, is_done});
  }
  ply_session_emit(self->session, PLY_CHANGED_TEACHING);
}

static void conceal_if_asking(PlyCourse *self) {
  ply_session_set_concealed(self->session,
                            ply_course_is_waiting(self) && ply_course_step(self)->goals == NULL);
}

static void set_layer(gpointer id, gpointer is_shown, gpointer toggles) {
  ply_layer_toggles_set(toggles, id, GPOINTER_TO_INT(is_shown));
}

static void set_board_up(PlyCourse *self) {
  const PlyStaging *staging = staging_of(self);
  PlyScenario *scenario = ply_scenario_copy(staging->scenario);
  g_free(scenario->title);
  scenario->title = g_strdup(self->lesson->title);
  self->is_setting_up = TRUE;
  ply_playback_pause(ply_playback_of(self->session));
  ply_session_reset_layers(self->session);
  g_hash_table_foreach(staging->layers, set_layer, ply_session_get_layers(self->session));
  ply_session_open(self->session, scenario, NULL, PLY_OPEN_EXAMPLE);
  ply_session_set_step(self->session, staging->step);
  g_signal_emit_by_name(self, "step-shown", staging);
  self->is_setting_up = FALSE;
}

static void forget_step(PlyCourse *self) {
  g_clear_pointer(&self->lesson, ply_lesson_unref);
  g_clear_pointer(&self->prepared, ply_prepared_step_free);
  g_clear_pointer(&self->feedback, g_free);
}

static void forget_lesson(PlyCourse *self) {
  ply_job_cancel(&self->work);
  ply_file_watcher_follow(self->watcher, NULL, 0);
  forget_step(self);
  g_clear_object(&self->file);
  g_clear_pointer(&self->id, g_free);
  g_clear_pointer(&self->mistake, g_free);
}

void ply_course_close(PlyCourse *self) {
  if (self->lesson == NULL)
    return;
  forget_lesson(self);
  self->has_own_board = FALSE;
  ply_session_reset_layers(self->session);
  g_signal_emit_by_name(self, "step-shown", NULL);
  conceal_if_asking(self);
  ply_session_emit(self->session, PLY_CHANGED_TEACHING | PLY_CHANGED_SCENE);
}

/* A step on its way to the screen, with its lesson if that is still to be read. */
typedef struct StepLoad {
  GFile *file;
  PlyLesson *lesson;
  PlyLesson *former; /* the one that is being read again, or NULL */
  guint index;
  PlyStepState state;
  PlyPreparedStep *prepared;
  char *mistake;
} StepLoad;

static void free_load(gpointer data) {
  StepLoad *load = data;
  g_clear_object(&load->file);
  g_clear_pointer(&load->lesson, ply_lesson_unref);
  g_clear_pointer(&load->former, ply_lesson_unref);
  g_clear_pointer(&load->prepared, ply_prepared_step_free);
  g_free(load->mistake);
  g_free(load);
}

/* A step is known by its heading, so that it is kept when others are added before it. */
static guint find_same_step(const StepLoad *load) {
  const char *title =
      load->former != NULL ? ply_lesson_step(load->former, load->index)->title : NULL;
  guint nearest = MIN(load->index, load->lesson->steps->len - 1);
  if (g_strcmp0(ply_lesson_step(load->lesson, nearest)->title, title) == 0)
    return nearest;
  for (guint i = 0; i < load->lesson->steps->len; i++)
    if (g_strcmp0(ply_lesson_step(load->lesson, i)->title, title) == 0)
      return i;
  return nearest;
}

static char *find_false_claim(const StepLoad *load, GCancellable *cancellable, GError **error) {
  g_autoptr(GArray) misses = ply_lesson_check_step(load->lesson, load->index, cancellable, error);
  if (misses == NULL || misses->len == 0)
    return NULL;
  const PlyFailedClaim *miss = &g_array_index(misses, PlyFailedClaim, 0);
  g_autofree char *expected = g_strdup_printf(_("Expected: %s"), miss->claim);
  return g_strdup_printf("%s:%d: %s\n%s", load->lesson->source, miss->line, expected, miss->actual);
}

static void load_step(gpointer data, GCancellable *cancellable) {
  StepLoad *load = data;
  g_autoptr(GError) error = NULL;
  if (load->lesson == NULL) {
    g_autofree char *name = ply_file_display_name(load->file);
    load->lesson = ply_lesson_load(load->file, name, cancellable, &error);
  }
  if (load->lesson != NULL) {
    load->index = find_same_step(load);
    load->prepared = ply_lesson_prepare_step(load->lesson, load->index, cancellable, &error);
  }
  /* Whoever is editing the lesson wants to know at once. */
  if (load->prepared != NULL && load->former != NULL)
    load->mistake = find_false_claim(load, cancellable, &error);
  if (error != NULL)
    load->mistake = g_strdup(error->message);
}

static gboolean sets_up_alike(const PlyLessonStep *a, const PlyLessonStep *b) {
  if (a->scenario == NULL || b->scenario == NULL)
    return a->scenario == b->scenario;
  g_autofree char *first = ply_scenario_write(a->scenario, NULL, NULL);
  g_autofree char *second = ply_scenario_write(b->scenario, NULL, NULL);
  return g_string_equal(a->script, b->script) && g_strcmp0(first, second) == 0;
}

/* Rewording a step leaves its board alone, and nothing replaces work on a file unasked. */
static gboolean keeps_board(const PlyCourse *self, const StepLoad *load) {
  return load->former != NULL &&
         (ply_session_get_file(self->session) != NULL ||
          (self->prepared != NULL &&
           sets_up_alike(ply_course_step(self), ply_lesson_step(load->lesson, load->index))));
}

static void show_step(gpointer course, gpointer data) {
  PlyCourse *self = course;
  StepLoad *load = data;
  g_free(self->mistake);
  self->mistake = g_steal_pointer(&load->mistake);
  if (load->lesson != NULL) {
    gboolean is_newly_read = load->lesson != self->lesson;
    gboolean sets_up = load->prepared != NULL && !keeps_board(self, load);
    forget_step(self);
    self->lesson = g_steal_pointer(&load->lesson);
    self->prepared = g_steal_pointer(&load->prepared);
    self->index = load->index;
    self->state = load->state;
    conceal_if_asking(self);
    if (sets_up)
      set_board_up(self);
    if (is_newly_read && self->lesson->notice != NULL)
      ply_session_notice(self->session, "%s", self->lesson->notice);
    self->visit++;
  }
  announce(self);
}

static const PlyJobKind step_job = {load_step, show_step, free_load};

static void start_job(PlyCourse *self, const PlyJobKind *kind, gconstpointer data, gsize size) {
  ply_job_start(ply_session_get_jobs(self->session), kind, self, g_memdup2(data, size),
                &self->work);
}

static void on_read(gpointer course, gpointer data) {
  PlyCourse *self = course;
  StepLoad *load = data;
  if (load->lesson == NULL) {
    g_signal_emit_by_name(self, "lesson-read", load->file, load->mistake);
    return;
  }
  g_clear_pointer(&self->incoming, free_load);
  self->incoming = g_memdup2(load, sizeof *load);
  *load = (StepLoad){0};
  g_signal_emit_by_name(self, "lesson-read", self->incoming->file, NULL);
}

void ply_course_read(PlyCourse *self, GFile *file) {
  static const PlyJobKind kind = {load_step, on_read, free_load};
  g_autofree char *id = ply_lesson_id_of(file);
  PlyLessonProgress progress = ply_lesson_progress_get(self->settings, id);
  StepLoad load = {g_object_ref(file), .index = progress.is_done ? 0 : progress.step};
  start_job(self, &kind, &load, sizeof load);
}

void ply_course_enter(PlyCourse *self) {
  StepLoad *load = g_steal_pointer(&self->incoming);
  if (load == NULL)
    return;
  forget_lesson(self);
  self->file = g_object_ref(load->file);
  self->id = ply_lesson_id_of(load->file);
  ply_file_watcher_follow(self->watcher, &self->file, g_file_is_native(self->file));
  show_step(self, load);
  free_load(load);
}

static gboolean changes_text(gpointer course, GFile *file, GFileMonitorEvent event) {
  return event != G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED;
}

static void reload(gpointer course) {
  PlyCourse *self = course;
  StepLoad load = {g_object_ref(self->file), NULL, ply_lesson_ref(self->lesson), self->index,
                   self->state};
  start_job(self, &step_job, &load, sizeof load);
}

void ply_course_go(PlyCourse *self, guint index, PlyStepState state) {
  if (self->lesson == NULL)
    return;
  StepLoad load = {.lesson = ply_lesson_ref(self->lesson), .index = index, .state = state};
  start_job(self, &step_job, &load, sizeof load);
  ply_session_emit(self->session, PLY_CHANGED_TEACHING);
}

void ply_course_reveal(PlyCourse *self) {
  if (!ply_course_is_waiting(self))
    return;
  ply_job_cancel(&self->work);
  g_clear_pointer(&self->feedback, g_free);
  self->state = PLY_STEP_REVEALED;
  set_board_up(self);
  conceal_if_asking(self);
  announce(self);
}

typedef struct {
  PlyLesson *lesson;
  guint index;
  PlyMatch *match;
  int seat;
  char *feedback;
} TaskCheck;

static void free_check(gpointer data) {
  TaskCheck *check = data;
  ply_lesson_unref(check->lesson);
  ply_match_free(check->match);
  g_free(check->feedback);
  g_free(check);
}

static void check_task(gpointer data, GCancellable *cancellable) {
  TaskCheck *check = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) misses = ply_lesson_judge_task(check->lesson, check->index, check->match,
                                                   check->seat, cancellable, &error);
  const PlyFailedClaim *miss =
      misses != NULL && misses->len > 0 ? (PlyFailedClaim *)misses->data : NULL;
  if (miss != NULL)
    check->feedback = g_strdup(miss->hint != NULL ? miss->hint : miss->actual);
  else if (error != NULL)
    check->feedback = g_strdup(error->message);
}

static void on_checked(gpointer course, gpointer check) {
  PlyCourse *self = course;
  g_free(self->feedback);
  self->feedback = g_steal_pointer(&((TaskCheck *)check)->feedback);
  if (self->feedback == NULL)
    self->state = PLY_STEP_SOLVED;
  announce(self);
}

void ply_course_check_task(PlyCourse *self) {
  static const PlyJobKind kind = {check_task, on_checked, free_check};
  g_return_if_fail(self->lesson != NULL && ply_course_step(self)->goals != NULL);
  TaskCheck check = {ply_lesson_ref(self->lesson), self->index,
                     ply_match_copy(ply_session_get_match(self->session)),
                     ply_session_get_seat(self->session)};
  start_job(self, &kind, &check, sizeof check);
  ply_session_emit(self->session, PLY_CHANGED_TEACHING);
}

static void on_changed(PlyCourse *self, PlyChanges changes) {
  if (!(changes & PLY_CHANGED_OPENED))
    return;
  self->has_own_board = self->is_setting_up;
  if (!self->is_setting_up)
    ply_course_close(self);
}

static void on_decorate(PlyCourse *self, PlyScene *scene, PlySession *session) {
  const PlyStaging *staging = self->prepared != NULL ? staging_of(self) : NULL;
  if (staging == NULL || staging->given == NULL || !ply_session_is_concealed(session) ||
      ply_session_is_modified(session) ||
      ply_session_get_tick(session) != (guint32)staging->scenario->tick)
    return;
  for (guint i = 0; i < staging->given->shapes->len; i++)
    ply_scene_add(scene, NULL, ply_scene_shape(staging->given, i));
}

static void ply_course_finalize(GObject *object) {
  PlyCourse *self = PLY_COURSE(object);
  forget_lesson(self);
  g_clear_pointer(&self->incoming, free_load);
  ply_file_watcher_free(self->watcher);
  g_object_unref(self->session);
  G_OBJECT_CLASS(ply_course_parent_class)->finalize(object);
}

static void ply_course_class_init(PlyCourseClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_course_finalize;
  PLY_SIGNAL_NEW(class, "lesson-read", 2, G_TYPE_FILE, G_TYPE_STRING);
  PLY_SIGNAL_NEW(class, "step-shown", 1, G_TYPE_POINTER);
}

static void ply_course_init(PlyCourse *self) {
  self->watcher = ply_file_watcher_new(reload, changes_text, self);
}

/* It hears last, so that every panel knows of a new document before that closes the lesson. */
PlyCourse *ply_course_new(PlySession *session, GSettings *settings) {
  const GConnectFlags last = G_CONNECT_SWAPPED | G_CONNECT_AFTER;
  PlyCourse *self = g_object_new(PLY_TYPE_COURSE, NULL);
  self->session = g_object_ref(session);
  self->settings = settings;
  g_signal_connect_object(session, "changed", G_CALLBACK(on_changed), self, last);
  g_signal_connect_object(session, "decorate", G_CALLBACK(on_decorate), self, last);
  g_signal_connect_object(session, "closed", G_CALLBACK(forget_lesson), self, last);
  return self;
}
