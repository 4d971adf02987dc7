/* A search's frontier, below the board: its cells in the order of taking, each with its key. */
#include "app/kit/panel.h"
#include "base/text.h"
#include "model/trace/queue-text.h"

#define MAX_CELLS 40

G_DECLARE_FINAL_TYPE(PlyFrontierBar, ply_frontier_bar, PLY, FRONTIER_BAR, PlyPanel)

struct _PlyFrontierBar {
  PlyPanel parent;
  GtkLabel *label;
};

G_DEFINE_FINAL_TYPE(PlyFrontierBar, ply_frontier_bar, PLY_TYPE_PANEL)

static char *mark_up(const PlyMoment *moment) {
  g_autofree char *title = ply_queue_title(moment);
  g_autofree char *escaped = g_markup_escape_text(title, -1);
  GString *markup = g_string_new(escaped);
  for (guint i = 0; i < MIN(moment->queue->len, MAX_CELLS); i++) {
    const PlyQueued *queued = &g_array_index(moment->queue, PlyQueued, i);
    g_autofree char *key = ply_text_score(queued->key);
    g_string_append_printf(
        markup, "  <span background='%s' bgalpha='28%%'> (%d,%d) <b>%s</b> </span>",
        i == 0 ? "#f5c211" : "#9a9996", (int)queued->cell.x, (int)queued->cell.y, key);
  }
  return g_string_free(markup, FALSE);
}

static void show_moment(PlyFrontierBar *self, const PlyMoment *moment) {
  const PlyTrace *trace = moment->trace;
  /* A finished decision lists no queue, but its last step still does. */
  gboolean is_whole = moment->step == PLY_STEP_END;
  g_autoptr(PlyMoment) last =
      is_whole ? ply_moment_new(trace, ply_trace_count_steps(trace) - 1) : NULL;
  g_autofree char *markup =
      is_whole && ply_trace_is_cut_short(trace) ? g_strdup("") : mark_up(is_whole ? last : moment);
  gtk_label_set_markup(self->label, markup);
}

/* Through a wait it keeps its room, so that the board holds still. */
static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyFrontierBar *self = PLY_FRONTIER_BAR(panel);
  if (!(changes & (PLY_CHANGED_STEP | PLY_CHANGED_DECISION)))
    return;
  const PlyMoment *moment = ply_session_get_moment(session);
  if (moment == NULL)
    gtk_label_set_label(self->label, "");
  else if (ply_trace_get_frontier_order(moment->trace) != NULL)
    show_moment(self, moment);
  if (moment != NULL || ply_session_is_settled(session))
    gtk_widget_set_visible(GTK_WIDGET(self->label),
                           moment != NULL && ply_trace_get_frontier_order(moment->trace) != NULL);
}

static void ply_frontier_bar_class_init(PlyFrontierBarClass *class) {
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_frontier_bar_init(PlyFrontierBar *self) {
  self->label = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                             "visible", FALSE, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self->label), "frontier");
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->label));
}
