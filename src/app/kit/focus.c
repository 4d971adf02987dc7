#include "app/kit/focus.h"

#include "app/kit/context.h"

/* A list's row may take the focus before it is scrolled into view. */
static gboolean is_shown(GtkWidget *widget) {
  GtkWidget *list = gtk_widget_get_ancestor(widget, GTK_TYPE_LIST_VIEW);
  return gtk_widget_get_mapped(list != NULL ? list : widget);
}

/* TRUE if the focus is in a popover that is open, or has gone to the button that opened it. */
static gboolean settle_at_popover(GtkWidget *focus) {
  GtkWidget *popover = gtk_widget_get_ancestor(focus, GTK_TYPE_POPOVER);
  if (popover == NULL)
    return FALSE;
  GtkWidget *opener = gtk_widget_get_parent(popover);
  return gtk_widget_get_mapped(popover) || (is_shown(opener) && gtk_widget_grab_focus(opener));
}

/* A window with no focus takes the keys itself. */
static gboolean rescue(gpointer window) {
  GtkWidget *focus = gtk_window_get_focus(window);
  if (!gtk_widget_get_mapped(window) ||
      (focus != NULL && (is_shown(focus) || settle_at_popover(focus))))
    return G_SOURCE_REMOVE;
  PlyContext *context = ply_context_of(window);
  gtk_window_set_focus(
      window, context != NULL && context->window == window ? ply_context_key_taker(context) : NULL);
  return G_SOURCE_REMOVE;
}

/* Once GTK has finished moving the focus, and before the next key. */
static void rescue_soon(GtkWidget *window) {
  if (gtk_widget_get_mapped(window))
    g_idle_add_full(G_PRIORITY_HIGH, rescue, g_object_ref(window), g_object_unref);
}

/* GTK takes the focus from a widget that becomes insensitive, so that case comes here too. */
static void on_focus_moved(GtkWidget *window) {
  GtkWidget *focus = gtk_window_get_focus(GTK_WINDOW(window));
  if (focus != NULL) {
    g_signal_handlers_disconnect_by_func(focus, rescue_soon, window);
    ply_follow(window, focus, "unmap", G_CALLBACK(rescue_soon));
  }
  rescue_soon(window);
}

static void on_windows_changed(GListModel *windows, guint position, guint removed, guint added) {
  for (guint i = position; i < position + added; i++) {
    g_autoptr(GtkWindow) window = g_list_model_get_item(windows, i);
    g_signal_connect(window, "notify::focus-widget", G_CALLBACK(on_focus_moved), NULL);
  }
}

void ply_focus_watch_windows(void) {
  g_signal_connect(gtk_window_get_toplevels(), "items-changed", G_CALLBACK(on_windows_changed),
                   NULL);
}
