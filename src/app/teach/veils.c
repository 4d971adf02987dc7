#include "app/teach/veils.h"

#include "app/time/timeline-view.h"

static void apply_rules(PlyPanel *panel, const PlyVeiling *veiling) {
  const PlyPanelClass *class = PLY_PANEL_GET_CLASS(panel);
  gboolean distracts = veiling->is_presenting && class->presented_as != PLY_SHOW_ALWAYS &&
                       !(veiling->panels & class->presented_as);
  ply_panel_set_veiled(panel, distracts || (veiling->is_concealed && !class->is_spoiler_free));
}

/* It shares a stack with the step bar, which would take its place if it were hidden. */
static void blank_timeline(GtkWidget *timeline, gboolean is_blank) {
  gtk_widget_set_opacity(timeline, is_blank ? 0 : 1);
  gtk_widget_set_sensitive(timeline, !is_blank);
}

void ply_veils_apply(GtkWidget *window, const PlyVeiling *veiling) {
  g_autoptr(GPtrArray) pending = g_ptr_array_new();
  g_ptr_array_add(pending, window);
  while (pending->len > 0) {
    GtkWidget *widget = g_ptr_array_steal_index_fast(pending, pending->len - 1);
    if (PLY_IS_PANEL(widget))
      apply_rules(PLY_PANEL(widget), veiling);
    if (PLY_IS_TIMELINE_VIEW(widget))
      blank_timeline(widget, veiling->is_concealed && veiling->has_future);
    if (ADW_IS_HEADER_BAR(widget))
      gtk_widget_set_visible(widget, !veiling->is_presenting);
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child))
      g_ptr_array_add(pending, child);
  }
}
