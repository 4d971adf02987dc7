#include "app/teach/course.h"

#include "app/files/files.h"
#include "app/kit/choosers.h"
#include "app/kit/context.h"
#include "app/kit/recent.h"
#include "app/teach/stage.h"
#include "app/teach/syllabus.h"
#include "document/format/scenario-io.h"

/* Editors save in several writes. */
#define RELOAD_DELAY_MS 120

static PlySession *session_of(const PlyCourse *self) {
  return self->context->session;
}

const PlyLessonStep *ply_course_step(const PlyCourse *self) {
  return self->lesson != NULL ? ply_lesson_step(self->lesson, self->index) : NULL;
}

gboolean ply_course_is_waiting(const PlyCourse *self) {
  return self->rehearsal != NULL && self->state == PLY_STEP_OPEN &&
         ply_course_step(self)->prompt_line > 0;
}

const PlyStaging *ply_course_staging(const PlyCourse *self) {
  if (self->rehearsal == NULL)
    return NULL;
  return self->state == PLY_STEP_REVEALED ? self->rehearsal->ending : self->rehearsal->opening;
}

static void announce(PlyCourse *self) {
  if (self->lesson != NULL) {
    gboolean ends = self->index + 1 == self->lesson->steps->len && !ply_course_is_waiting(self);
    ply_lesson_progress_set(
        self->id,
        (PlyLessonProgress){self->index, ends || ply_lesson_progress_get(self->id).is_done});
  }
  ply_session_emit(session_of(self), PLY_CHANGED_TEACHING);
}

static void conceal_if_asking(PlyCourse *self) {
  ply_session_set_concealed(session_of(self),
                            ply_course_is_waiting(self) && ply_course_step(self)->goals == NULL);
}

static void set_board_up(PlyCourse *self) {
  self->is_staging = TRUE;
  ply_stage_show(self->context, ply_course_staging(self), self->lesson->title);
  self->is_staging = FALSE;
}

static void forget_lesson(PlyCourse *self) {
  ply_job_cancel(&self->work);
  g_clear_handle_id(&self->reload, g_source_remove);
  if (self->monitor != NULL)
    g_file_monitor_cancel(self->monitor);
  g_clear_object(&self->monitor);
  g_clear_object(&self->file);
  g_clear_pointer(&self->id, g_free);
  g_clear_pointer(&self->lesson, ply_lesson_unref);
  g_clear_pointer(&self->rehearsal, ply_rehearsal_free);
  g_clear_pointer(&self->mistake, g_free);
  g_clear_pointer(&self->feedback, g_free);
}

void ply_course_close(PlyCourse *self) {
  if (self->lesson == NULL)
    return;
  forget_lesson(self);
  self->has_own_board = FALSE;
  ply_stage_clear(self->context);
  conceal_if_asking(self);
  ply_session_emit(session_of(self), PLY_CHANGED_TEACHING | PLY_CHANGED_SCENE);
}

/* A step on its way to the screen, with its lesson if that is still to be read. */
typedef struct {
  GFile *file;
  PlyLesson *lesson;
  PlyLesson *former; /* the one that is being read again, or NULL */
  guint index;
  PlyStepState state;
  PlyRehearsal *rehearsal;
  char *mistake;
} Lap;

static void free_lap(gpointer data) {
  Lap *lap = data;
  g_clear_object(&lap->file);
  g_clear_pointer(&lap->lesson, ply_lesson_unref);
  g_clear_pointer(&lap->former, ply_lesson_unref);
  g_clear_pointer(&lap->rehearsal, ply_rehearsal_free);
  g_free(lap->mistake);
  g_free(lap);
}

/* A step is known by its heading, so that it is kept when others are added before it. */
static guint find_same_step(const Lap *lap) {
  const char *title = lap->former != NULL ? ply_lesson_step(lap->former, lap->index)->title : NULL;
  guint nearest = MIN(lap->index, lap->lesson->steps->len - 1);
  if (g_strcmp0(ply_lesson_step(lap->lesson, nearest)->title, title) == 0)
    return nearest;
  for (guint i = 0; i < lap->lesson->steps->len; i++)
    if (g_strcmp0(ply_lesson_step(lap->lesson, i)->title, title) == 0)
      return i;
  return nearest;
}

static char *find_false_claim(const Lap *lap, GCancellable *cancellable, GError **error) {
  g_autoptr(GArray) misses = ply_lesson_check_step(lap->lesson, lap->index, cancellable, error);
  if (misses == NULL || misses->len == 0)
    return NULL;
  const PlyMiss *miss = &g_array_index(misses, PlyMiss, 0);
  g_autofree char *expected = g_strdup_printf(_("Expected: %s"), miss->claim);
  return g_strdup_printf("%s:%d: %s\n%s", lap->lesson->source, miss->line, expected, miss->actual);
}

static void run_lap(gpointer data, GCancellable *cancellable) {
  Lap *lap = data;
  g_autoptr(GError) error = NULL;
  if (lap->lesson == NULL) {
    g_autofree char *name = ply_file_display_name(lap->file);
    lap->lesson = ply_lesson_load(lap->file, name, cancellable, &error);
  }
  if (lap->lesson != NULL) {
    lap->index = find_same_step(lap);
    lap->rehearsal = ply_lesson_rehearse(lap->lesson, lap->index, cancellable, &error);
  }
  /* Whoever is editing the lesson wants to know at once. */
  if (lap->rehearsal != NULL && lap->former != NULL)
    lap->mistake = find_false_claim(lap, cancellable, &error);
  if (error != NULL)
    lap->mistake = g_strdup(error->message);
}

static gboolean sets_up_alike(const PlyLessonStep *a, const PlyLessonStep *b) {
  g_autofree char *first = ply_scenario_write(a->scenario, NULL, NULL);
  g_autofree char *second = ply_scenario_write(b->scenario, NULL, NULL);
  return g_string_equal(a->script, b->script) && g_strcmp0(first, second) == 0;
}

static void finish_lap(gpointer context, gpointer data) {
  PlyCourse *self = ply_course_of(context);
  Lap *lap = data;
  g_free(self->mistake);
  self->mistake = g_steal_pointer(&lap->mistake);
  if (lap->lesson != NULL) {
    gboolean is_newly_read = lap->lesson != self->lesson;
    /* Rewording a step leaves its board alone, and nothing replaces work on a file unasked. */
    gboolean keeps_board =
        lap->former != NULL &&
        (ply_session_get_file(session_of(self)) != NULL ||
         (self->rehearsal != NULL &&
          sets_up_alike(ply_course_step(self), ply_lesson_step(lap->lesson, lap->index))));
    g_clear_pointer(&self->lesson, ply_lesson_unref);
    g_clear_pointer(&self->rehearsal, ply_rehearsal_free);
    g_clear_pointer(&self->feedback, g_free);
    self->lesson = g_steal_pointer(&lap->lesson);
    self->rehearsal = g_steal_pointer(&lap->rehearsal);
    self->index = lap->index;
    self->state = lap->state;
    conceal_if_asking(self);
    if (self->rehearsal != NULL && !keeps_board)
      set_board_up(self);
    if (is_newly_read && self->lesson->notice != NULL)
      ply_session_notice(session_of(self), "%s", self->lesson->notice);
    self->visit++;
  }
  announce(self);
}

static const PlyJobKind lap_kind = {run_lap, finish_lap, free_lap};

static gboolean reload(gpointer data) {
  PlyCourse *self = data;
  Lap lap = {g_object_ref(self->file), NULL, ply_lesson_ref(self->lesson), self->index,
             self->state};
  self->reload = 0;
  ply_context_start_job(self->context, &lap_kind, g_memdup2(&lap, sizeof lap), &self->work);
  return G_SOURCE_REMOVE;
}

static void on_file_changed(PlyCourse *self, GFile *file, GFile *other, GFileMonitorEvent event) {
  if (event == G_FILE_MONITOR_EVENT_ATTRIBUTE_CHANGED)
    return;
  g_clear_handle_id(&self->reload, g_source_remove);
  self->reload = g_timeout_add(RELOAD_DELAY_MS, reload, self);
}

/* A lesson's own boards are scratch paper, unless the user has saved one as a file. */
static void guard(PlyCourse *self, PlyContextFunc then, Lap *lap) {
  Lap *kept = g_memdup2(lap, sizeof *lap);
  *lap = (Lap){0};
  if (!self->has_own_board || ply_session_get_file(session_of(self)) != NULL) {
    ply_files_guard(self->context, then, kept, free_lap);
    return;
  }
  then(self->context, kept);
  free_lap(kept);
}

static void enter(PlyContext *context, gpointer data) {
  PlyCourse *self = ply_course_of(context);
  Lap *lap = data;
  forget_lesson(self);
  self->file = g_object_ref(lap->file);
  self->id = ply_lesson_id_of(lap->file);
  if (g_file_is_native(lap->file)) {
    ply_recent_add(lap->file);
    self->monitor = g_file_monitor_file(lap->file, G_FILE_MONITOR_NONE, NULL, NULL);
  }
  if (self->monitor != NULL)
    g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(on_file_changed), self);
  g_action_group_change_action_state(G_ACTION_GROUP(context->window), "predict",
                                     g_variant_new_boolean(FALSE));
  finish_lap(context, lap);
}

static void finish_opening(gpointer context, gpointer data) {
  Lap *lap = data;
  if (lap->lesson != NULL) {
    guard(ply_course_of(context), enter, lap);
    return;
  }
  g_autofree char *name = ply_file_display_name(lap->file);
  g_autofree char *heading = g_strdup_printf(_("Could Not Open “%s”"), name);
  ply_alert(context, heading, lap->mistake);
}

void ply_course_open(PlyContext *context, GFile *file) {
  static const PlyJobKind kind = {run_lap, finish_opening, free_lap};
  g_autofree char *id = ply_lesson_id_of(file);
  PlyLessonProgress progress = ply_lesson_progress_get(id);
  Lap lap = {g_object_ref(file), .index = progress.is_done ? 0 : progress.step};
  ply_context_start_job(context, &kind, g_memdup2(&lap, sizeof lap), &ply_course_of(context)->work);
}

static void start_lap(PlyContext *context, gpointer data) {
  PlyCourse *self = ply_course_of(context);
  const Lap *wish = data;
  if (self->lesson == NULL)
    return;
  Lap lap = {.lesson = ply_lesson_ref(self->lesson), .index = wish->index, .state = wish->state};
  ply_context_start_job(context, &lap_kind, g_memdup2(&lap, sizeof lap), &self->work);
  ply_session_emit(session_of(self), PLY_CHANGED_TEACHING);
}

void ply_course_go(PlyCourse *self, guint index, PlyStepState state) {
  guard(self, start_lap, &(Lap){.index = index, .state = state});
}

static void show_ending(PlyContext *context, gpointer data) {
  PlyCourse *self = ply_course_of(context);
  if (!ply_course_is_waiting(self))
    return;
  ply_job_cancel(&self->work);
  g_clear_pointer(&self->feedback, g_free);
  self->state = PLY_STEP_REVEALED;
  set_board_up(self);
  conceal_if_asking(self);
  announce(self);
}

void ply_course_reveal(PlyCourse *self) {
  guard(self, show_ending, &(Lap){0});
}

typedef struct {
  PlyLesson *lesson;
  guint index;
  PlyMatch *match;
  int seat;
  char *feedback;
} Attempt;

static void free_attempt(gpointer data) {
  Attempt *attempt = data;
  ply_lesson_unref(attempt->lesson);
  ply_match_free(attempt->match);
  g_free(attempt->feedback);
  g_free(attempt);
}

static void judge_attempt(gpointer data, GCancellable *cancellable) {
  Attempt *attempt = data;
  g_autoptr(GError) error = NULL;
  g_autoptr(GArray) misses = ply_lesson_judge_task(attempt->lesson, attempt->index, attempt->match,
                                                   attempt->seat, cancellable, &error);
  const PlyMiss *miss = misses != NULL && misses->len > 0 ? (PlyMiss *)misses->data : NULL;
  if (miss != NULL)
    attempt->feedback = g_strdup(miss->hint != NULL ? miss->hint : miss->actual);
  else if (error != NULL)
    attempt->feedback = g_strdup(error->message);
}

static void finish_attempt(gpointer context, gpointer data) {
  PlyCourse *self = ply_course_of(context);
  g_free(self->feedback);
  self->feedback = g_steal_pointer(&((Attempt *)data)->feedback);
  if (self->feedback == NULL)
    self->state = PLY_STEP_SOLVED;
  announce(self);
}

void ply_course_check_task(PlyCourse *self) {
  static const PlyJobKind kind = {judge_attempt, finish_attempt, free_attempt};
  PlySession *session = session_of(self);
  Attempt attempt = {ply_lesson_ref(self->lesson), self->index,
                     ply_match_copy(ply_session_get_match(session)), ply_session_get_seat(session)};
  ply_context_start_job(self->context, &kind, g_memdup2(&attempt, sizeof attempt), &self->work);
  ply_session_emit(session, PLY_CHANGED_TEACHING);
}

static void on_changed(PlyCourse *self, PlyChanges changes) {
  if (!(changes & PLY_CHANGED_OPENED))
    return;
  self->has_own_board = self->is_staging;
  if (!self->is_staging)
    ply_course_close(self);
}

static void on_decorate(PlyCourse *self, PlyScene *scene, PlySession *session) {
  const PlyStaging *staging = ply_course_staging(self);
  if (staging == NULL || staging->given == NULL || !ply_session_is_concealed(session) ||
      ply_session_is_modified(session) ||
      ply_session_get_tick(session) != (guint32)staging->scenario->tick)
    return;
  for (guint i = 0; i < staging->given->shapes->len; i++)
    ply_scene_add(scene, NULL, ply_scene_shape(staging->given, i));
}

static void free_course(gpointer self) {
  forget_lesson(self);
  g_free(self);
}

PlyCourse *ply_course_of(gpointer widget) {
  PlyContext *context = ply_context_of(widget);
  PlySession *session = context->session;
  PlyCourse *self = g_object_get_data(G_OBJECT(session), "course");
  if (self != NULL)
    return self;
  self = g_new(PlyCourse, 1);
  *self = (PlyCourse){context};
  g_object_set_data_full(G_OBJECT(session), "course", self, free_course);
  g_signal_connect_swapped(session, "changed", G_CALLBACK(on_changed), self);
  g_signal_connect_swapped(session, "decorate", G_CALLBACK(on_decorate), self);
  g_signal_connect_swapped(context->window, "unrealize", G_CALLBACK(forget_lesson), self);
  return self;
}
