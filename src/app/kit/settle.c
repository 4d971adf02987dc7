/* One round handles what was pending, but may cause more: a new window, or a second layout. So the
 * rounds go on until one is quiet. */
#include "app/kit/settle.h"

#define POLL_MS 2
/* While a game plays, no round is quiet. */
#define MAX_ROUNDS 4

typedef struct {
  GSimpleAction *action;
  int number;
  int rounds;
  gint64 round_start;
  gboolean has_painted;
  guint paint_signal;
  gulong paint_hook;
} SettleRequest;

static gboolean note_paint(GSignalInvocationHint *hint, guint n_values, const GValue *values,
                           gpointer request) {
  ((SettleRequest *)request)->has_painted = TRUE;
  return TRUE;
}

/* Asks for a frame if there has been none. Events come before frames, and a popover shares the
 * clock of its window. */
static gboolean has_run_frame(GtkWidget *window, gint64 since) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock(window);
  GdkFrameTimings *last = gdk_frame_clock_get_current_timings(clock);
  if (last != NULL && gdk_frame_timings_get_frame_time(last) >= since)
    return TRUE;
  gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
  return FALSE;
}

/* A button that a key has pressed stays down for a quarter of a second before it acts. */
static gboolean is_going_down(GtkWidget *widget) {
  return widget != NULL && gtk_widget_has_css_class(widget, "keyboard-activating");
}

static gboolean is_round_over(const SettleRequest *request) {
  g_autoptr(GList) windows = gtk_window_list_toplevels();
  gboolean is_over = TRUE;
  for (GList *window = windows; window != NULL; window = window->next)
    if (gtk_widget_get_mapped(window->data))
      is_over &= has_run_frame(window->data, request->round_start) &&
                 !is_going_down(gtk_window_get_default_widget(window->data));
  return is_over;
}

static void start_round(SettleRequest *request) {
  request->rounds++;
  request->round_start = g_get_monotonic_time();
  request->has_painted = FALSE;
}

/* It polls, since a window that is hidden meanwhile never runs the frame that was asked of it. */
static gboolean poll_round(gpointer data) {
  SettleRequest *request = data;
  if (!is_round_over(request))
    return G_SOURCE_CONTINUE;
  gdk_display_sync(gdk_display_get_default());
  if ((request->has_painted || g_main_context_pending(NULL)) && request->rounds < MAX_ROUNDS) {
    start_round(request);
    return G_SOURCE_CONTINUE;
  }
  g_signal_remove_emission_hook(request->paint_signal, request->paint_hook);
  g_simple_action_set_state(request->action, g_variant_new_int32(request->number));
  return G_SOURCE_REMOVE;
}

/* At the priority of drawing, since an animation with slow frames would starve a lower one. */
static void settle(GSimpleAction *action, GVariant *number, gpointer data) {
  SettleRequest *request = g_new0(SettleRequest, 1);
  request->action = action;
  request->number = g_variant_get_int32(number);
  request->paint_signal = g_signal_lookup("paint", GDK_TYPE_FRAME_CLOCK);
  request->paint_hook =
      g_signal_add_emission_hook(request->paint_signal, 0, note_paint, request, NULL);
  gdk_display_sync(gdk_display_get_default());
  start_round(request);
  g_timeout_add_full(GDK_PRIORITY_REDRAW, POLL_MS, poll_round, request, g_free);
}

void ply_settle_add(GApplication *application) {
  static const GActionEntry action = {"settle", settle, "i", "0"};
  g_action_map_add_action_entries(G_ACTION_MAP(application), &action, 1, NULL);
}
