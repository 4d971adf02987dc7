#include "os/usage.h"

static guint64 read_field(const char *status, const char *name) {
  const char *line = strstr(status, name);
  return line ? g_ascii_strtoull(line + strlen(name), NULL, 10) : 0;
}

static void queue_children(const char *pid, const char *thread, GPtrArray *queue) {
  g_autofree char *path = g_build_filename("/proc", pid, "task", thread, "children", NULL);
  g_autofree char *text = NULL;
  if (!g_file_get_contents(path, &text, NULL, NULL))
    return;
  g_auto(GStrv) children = g_strsplit(g_strstrip(text), " ", -1);
  for (char **child = children; *child; child++)
    g_ptr_array_add(queue, g_strdup(*child));
}

/* The peak of memory is what counts, so that a spike between two measurements is not missed. */
static void add_process(const char *pid, PlyUsage *usage, GPtrArray *queue) {
  g_autofree char *folder = g_build_filename("/proc", pid, "task", NULL);
  g_autoptr(GDir) threads = g_dir_open(folder, 0, NULL);
  guint64 kib = 0;
  for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
    g_autofree char *path = g_build_filename(folder, thread, "status", NULL);
    g_autofree char *status = NULL;
    if (kib == 0 && g_file_get_contents(path, &status, NULL, NULL))
      kib = read_field(status, "\nVmHWM:");
    usage->n_threads++;
    queue_children(pid, thread, queue);
  }
  usage->kib += kib;
}

PlyUsage ply_usage_measure(int pid, guint64 max_threads) {
  g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
  g_ptr_array_add(queue, g_strdup_printf("%d", pid));
  PlyUsage usage = {0};
  for (guint i = 0; i < queue->len && usage.n_threads <= max_threads; i++)
    add_process(queue->pdata[i], &usage, queue);
  return usage;
}
