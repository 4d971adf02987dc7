#include "base/job.h"

#define PROGRESS_MS 100
#define PROGRESS_UNITS 10000

struct _PlyJobGroup {
  GObject parent;
  GPtrArray *jobs;
  guint n_awaited;
  gboolean is_closed;
};

G_DEFINE_FINAL_TYPE(PlyJobGroup, ply_job_group, G_TYPE_OBJECT)

G_DECLARE_FINAL_TYPE(PlyJob, ply_job, PLY, JOB, GCancellable)

struct _PlyJob {
  GCancellable parent;
  PlyJobGroup *group;
  const PlyJobKind *kind;
  gpointer owner, data;
  GCancellable **slot;
  int progress; /* atomic, in PROGRESS_UNITS */
  guint timer;
};

G_DEFINE_FINAL_TYPE(PlyJob, ply_job, G_TYPE_CANCELLABLE)

static guint changed_signal;

static void ply_job_class_init(PlyJobClass *class) {
}

static void ply_job_init(PlyJob *self) {
}

static void note_progress(gpointer job, guint64 done, guint64 total) {
  g_atomic_int_set(&PLY_JOB(job)->progress,
                   (int)(PROGRESS_UNITS * (double)done / (double)MAX(total, 1)));
}

PlyProgress ply_job_progress(GCancellable *job) {
  g_return_val_if_fail(PLY_IS_JOB(job), (PlyProgress){0});
  return (PlyProgress){note_progress, job};
}

static gboolean show_progress(gpointer data) {
  PlyJob *job = data;
  if (!g_cancellable_is_cancelled(data))
    job->kind->progress(job->owner, job->data,
                        g_atomic_int_get(&job->progress) / (double)PROGRESS_UNITS);
  return G_SOURCE_CONTINUE;
}

static gboolean is_welcome(const PlyJobGroup *group, const PlyJobKind *kind) {
  return !group->is_closed || kind->outlives_group;
}

static void work(GTask *task, gpointer source, gpointer data, GCancellable *job) {
  PLY_JOB(job)->kind->work(PLY_JOB(job)->data, job);
  g_task_return_boolean(task, TRUE);
}

/* The group is idle only afterwards, since `done` may start the next job. */
static void finish(GObject *source, GAsyncResult *result, gpointer data) {
  g_autoptr(PlyJob) job = data;
  g_autoptr(PlyJobGroup) group = job->group;
  const PlyJobKind *kind = job->kind;
  void (*end)(gpointer, gpointer) = g_cancellable_is_cancelled(data) ? kind->cancelled : kind->done;
  g_clear_handle_id(&job->timer, g_source_remove);
  g_ptr_array_remove_fast(group->jobs, job);
  if (job->slot != NULL)
    *job->slot = NULL;
  if (end != NULL && is_welcome(group, kind))
    end(job->owner, job->data);
  kind->free_data(job->data);
  g_object_unref(job->owner);
  if (!kind->is_unawaited && --group->n_awaited == 0)
    g_signal_emit(group, changed_signal, 0);
  if (g_application_get_default() != NULL)
    g_application_release(g_application_get_default());
}

void ply_job_cancel(GCancellable **slot) {
  GCancellable *job = g_steal_pointer(slot);
  if (job != NULL)
    PLY_JOB(job)->slot = NULL;
  g_cancellable_cancel(job);
}

void ply_job_start(PlyJobGroup *group, const PlyJobKind *kind, gpointer owner, gpointer data,
                   GCancellable **slot) {
  g_return_if_fail(PLY_IS_JOB_GROUP(group) && G_IS_OBJECT(owner));
  if (!is_welcome(group, kind)) {
    kind->free_data(data);
    return;
  }
  PlyJob *job = g_object_new(ply_job_get_type(), NULL);
  job->group = g_object_ref(group);
  job->kind = kind;
  job->owner = g_object_ref(owner);
  job->data = data;
  job->slot = slot;
  job->timer = kind->progress != NULL ? g_timeout_add(PROGRESS_MS, show_progress, job) : 0;
  if (slot != NULL) {
    ply_job_cancel(slot);
    *slot = G_CANCELLABLE(job);
  }
  g_ptr_array_add(group->jobs, job);
  if (g_application_get_default() != NULL)
    g_application_hold(g_application_get_default());
  g_autoptr(GTask) task = g_task_new(NULL, G_CANCELLABLE(job), finish, job);
  g_task_set_priority(task, kind->is_unawaited ? G_PRIORITY_DEFAULT_IDLE : G_PRIORITY_DEFAULT);
  g_task_run_in_thread(task, work);
  if (!kind->is_unawaited && group->n_awaited++ == 0)
    g_signal_emit(group, changed_signal, 0);
}

gboolean ply_job_group_is_busy(PlyJobGroup *self) {
  return self->n_awaited > 0;
}

void ply_job_group_close(PlyJobGroup *self) {
  self->is_closed = TRUE;
  for (guint i = 0; i < self->jobs->len; i++)
    if (!PLY_JOB(self->jobs->pdata[i])->kind->outlives_group)
      g_cancellable_cancel(self->jobs->pdata[i]);
}

static void ply_job_group_finalize(GObject *object) {
  g_ptr_array_unref(PLY_JOB_GROUP(object)->jobs);
  G_OBJECT_CLASS(ply_job_group_parent_class)->finalize(object);
}

static void ply_job_group_class_init(PlyJobGroupClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_job_group_finalize;
  changed_signal = PLY_SIGNAL_NEW(class, "changed", 0);
}

static void ply_job_group_init(PlyJobGroup *self) {
  self->jobs = g_ptr_array_new();
}
