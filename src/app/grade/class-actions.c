#include "app/grade/class-actions.h"

#include "app/choosers.h"
#include "app/grade/grading-window.h"
#include "app/recent.h"
#include "app/status.h"
#include "core/scenario-io.h"
#include "teach/worksheet.h"

typedef struct {
  PlyWindow *window;
  GFile *folder, *pdf;
} Order;

static void free_order(Order *order) {
  g_object_unref(order->window);
  g_object_unref(order->folder);
  g_clear_object(&order->pdf);
  g_free(order);
}

static void make_in_thread(GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  const Order *order = data;
  GError *error = NULL;
  g_autoptr(GBytes) pdf =
      ply_worksheet_make(g_file_peek_path(order->folder), NULL, ply_paper_default(), NULL, &error);
  if (pdf && ply_file_save(order->pdf, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), &error))
    g_task_return_boolean(task, TRUE);
  else
    g_task_return_error(task, error);
}

static void on_made(GObject *source, GAsyncResult *result, gpointer data) {
  Order *order = data;
  g_autoptr(GError) error = NULL;
  g_autofree char *name = ply_file_display_name(order->pdf);
  if (g_task_propagate_boolean(G_TASK(result), &error))
    ply_session_notice(ply_window_get_session(order->window),
                       _("The worksheet and its answer key are in “%s”."), name);
  else if (gtk_widget_get_realized(GTK_WIDGET(order->window)))
    ply_alert(order->window, _("Could Not Make the Worksheet"), error->message);
  ply_status_release(order->window);
  free_order(order);
}

static void on_pdf_chosen(GFile *file, gpointer data) {
  Order *order = data;
  if (file == NULL) {
    free_order(order);
    return;
  }
  order->pdf = g_object_ref(file);
  g_autoptr(GTask) task = g_task_new(NULL, NULL, on_made, order);
  g_task_set_task_data(task, order, NULL);
  ply_status_hold(order->window);
  g_task_run_in_thread(task, make_in_thread);
}

static void on_folder_chosen(GFile *folder, gpointer window) {
  if (folder == NULL || g_file_peek_path(folder) == NULL)
    return;
  Order *order = g_new(Order, 1);
  *order = (Order){g_object_ref(window), g_object_ref(folder)};
  g_autofree char *stem = ply_file_display_name(folder);
  g_autofree char *name = g_strconcat(stem, ".pdf", NULL);
  g_autoptr(GFile) parent = g_file_get_parent(folder);
  ply_choose(window,
             &(PlyChoosing){PLY_CHOOSE_SAVE, _("Save the Worksheet"), name, parent, "PDF",
                            (const char *[]){"pdf", NULL}},
             on_pdf_chosen, order);
}

static void activate_worksheet(GSimpleAction *action, GVariant *parameter, gpointer window) {
  ply_choose(window, &(PlyChoosing){PLY_CHOOSE_FOLDER, _("Choose a Folder of Scenarios")},
             on_folder_chosen, window);
}

static void activate_grade(GSimpleAction *action, GVariant *parameter, gpointer window) {
  ply_grading_window_present(window);
}

void ply_class_actions_add(PlyWindow *window) {
  static const GActionEntry entries[] = {{"grade", activate_grade},
                                         {"worksheet", activate_worksheet}};
  g_action_map_add_action_entries(G_ACTION_MAP(window), entries, G_N_ELEMENTS(entries), window);
}
