#include "app/grade/class-actions.h"

#include "app/grade/grading-window.h"
#include "app/kit/choosers.h"
#include "app/kit/errand.h"
#include "app/kit/recent.h"
#include "document/format/scenario-io.h"
#include "teach/worksheet/worksheet.h"

typedef struct {
  PlyWindow *window; /* kept alive by the chooser, then by the errand */
  GFile *folder, *pdf;
  char *notices;
  GError *error;
} Order;

static void free_order(gpointer data) {
  Order *order = data;
  g_object_unref(order->folder);
  g_clear_object(&order->pdf);
  g_clear_error(&order->error);
  g_free(order->notices);
  g_free(order);
}

static void make_worksheet(gpointer data, GCancellable *cancellable) {
  Order *order = data;
  GString *notices = g_string_new(NULL);
  g_autoptr(GBytes) pdf =
      ply_worksheet_make(g_file_peek_path(order->folder), NULL, ply_paper_default(), notices,
                         cancellable, &order->error);
  order->notices = g_string_free(notices, notices->len == 0);
  if (pdf != NULL)
    ply_file_save(order->pdf, g_bytes_get_data(pdf, NULL), g_bytes_get_size(pdf), &order->error);
}

static void on_made(gpointer window, gpointer data) {
  const Order *order = data;
  g_autofree char *name = ply_file_display_name(order->pdf);
  g_autofree char *done = g_strdup_printf(_("The worksheet and its answer key are in “%s”."), name);
  g_autofree char *text = g_strjoin("\n", done, order->notices, NULL);
  if (order->error != NULL)
    ply_alert(window, _("Could Not Make the Worksheet"), order->error->message);
  else
    ply_session_notice(ply_window_get_session(window), "%s", text);
}

static void on_pdf_chosen(GFile *file, gpointer data) {
  static const PlyErrand errand = {make_worksheet, on_made, free_order};
  Order *order = data;
  if (file == NULL) {
    free_order(order);
    return;
  }
  order->pdf = g_object_ref(file);
  ply_errand_start(&errand, order->window, order, NULL);
}

static void on_folder_chosen(GFile *folder, gpointer window) {
  if (folder == NULL || g_file_peek_path(folder) == NULL)
    return;
  Order *order = g_new(Order, 1);
  *order = (Order){window, g_object_ref(folder)};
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
