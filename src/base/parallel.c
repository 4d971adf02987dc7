#include "base/parallel.h"

#include <sched.h>

typedef struct {
  guint n_jobs;
  PlyParallelFunc work;
  gpointer data;
  GCancellable *stop;
  int next;      /* atomic */
  GError *error; /* atomic: the first */
} Pool;

int ply_count_cores(void) {
  int cores = (int)g_get_num_processors();
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
    cores = CPU_COUNT(&allowed);
  return CLAMP(cores, 1, PLY_MAX_WORKERS);
}

/* Workers take the next job as they come free, so long jobs and short ones even out. */
static gpointer take_jobs(gpointer data) {
  Pool *pool = data;
  for (guint job; (job = (guint)g_atomic_int_add(&pool->next, 1)) < pool->n_jobs;) {
    GError *error = NULL;
    if (!g_cancellable_set_error_if_cancelled(pool->stop, &error) &&
        pool->work(job, pool->stop, pool->data, &error))
      continue;
    if (!g_atomic_pointer_compare_and_exchange(&pool->error, NULL, error))
      g_clear_error(&error);
    g_cancellable_cancel(pool->stop);
    break;
  }
  return NULL;
}

static void pass_on_cancel(GCancellable *cancellable, gpointer stop) {
  g_cancellable_cancel(stop);
}

gulong ply_cancellable_link(GCancellable *from, GCancellable *to) {
  return from ? g_cancellable_connect(from, G_CALLBACK(pass_on_cancel), to, NULL) : 0;
}

gboolean ply_parallel_for(guint n_jobs, int n_workers, PlyParallelFunc work, gpointer data,
                          GCancellable *cancellable, GError **error) {
  g_autoptr(GCancellable) stop = g_cancellable_new();
  Pool pool = {.n_jobs = n_jobs, .work = work, .data = data, .stop = stop};
  gulong link = ply_cancellable_link(cancellable, stop);
  guint wanted = MIN((guint)(n_workers > 0 ? n_workers : ply_count_cores()), n_jobs);
  g_autoptr(GPtrArray) threads = g_ptr_array_new();
  /* This thread works too, so a system that grants no more only makes it slower. */
  for (guint i = 1; i < wanted; i++) {
    GThread *thread = g_thread_try_new("worker", take_jobs, &pool, NULL);
    if (thread)
      g_ptr_array_add(threads, thread);
  }
  take_jobs(&pool);
  for (guint i = 0; i < threads->len; i++)
    g_thread_join(threads->pdata[i]);
  g_cancellable_disconnect(cancellable, link);
  return !pool.error || ply_fail_with(error, pool.error);
}
