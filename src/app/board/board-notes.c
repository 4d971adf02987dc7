#include "app/board/board-notes.h"

#include "app/board/board-view-private.h"
#include "app/board/board-zoom.h"
#include "render/board/map.h"
#include "render/board/readout.h"

/* The cell under the pointer, or else the selected one. */
static char *read_cell(PlyBoardView *self, const PlyViewport *viewport, PlyPoint *cell) {
  const PlyScene *scene = ply_session_get_scene(ply_panel_session(self));
  PlySelection selection = ply_session_get_selection(ply_panel_session(self));
  char *text = NULL;
  if (self->has_pointer && ply_board_view_shows(self, self->pointer.x, self->pointer.y)) {
    *cell = ply_viewport_to_board(viewport, self->pointer.x, self->pointer.y);
    text = ply_cell_readout(scene, (int)floorf(cell->x), (int)floorf(cell->y));
  }
  if (text != NULL || !selection.has_cell)
    return text;
  *cell = (PlyPoint){selection.x + 0.5F, selection.y + 0.5F};
  return ply_cell_readout(scene, selection.x, selection.y);
}

/* It lies along the bottom, unless it would hide the cell that it is about. */
static void show_readout(PlyBoardView *self, const PlyScene *scene, const PlyViewport *viewport) {
  PlyPoint cell = {0};
  g_autofree char *text = read_cell(self, viewport, &cell);
  ply_label_show(GTK_LABEL(self->readout), text);
  if (text == NULL)
    return;
  double foot = ply_viewport_to_pixels(viewport, (PlyPoint){0, floorf(cell.y) + 1}).y;
  gboolean is_low = foot > viewport->height - 5 * viewport->type_size;
  double map = viewport->is_zoomed ? viewport->width - ply_map_box(scene, viewport).x : 0;
  gboolean is_under_notice = is_low && gtk_widget_get_visible(self->notice);
  gtk_widget_set_valign(self->readout, is_low ? GTK_ALIGN_START : GTK_ALIGN_END);
  gtk_widget_set_margin_top(self->readout, is_under_notice ? (int)viewport->window.y : 0);
  gtk_widget_set_margin_start(self->readout, viewport->is_zoomed ? (int)viewport->window.x : 0);
  gtk_widget_set_margin_end(self->readout, (int)map);
}

static void show_notice(PlyBoardView *self, const PlyScene *scene) {
  g_autofree char *text = ply_illegible_notice(scene, self->illegible);
  gtk_widget_set_visible(self->notice, text != NULL);
  if (text == NULL || g_str_equal(text, gtk_label_get_label(self->notice_label)))
    return;
  gtk_label_set_label(self->notice_label, text);
  ply_widget_set_name(self->notice, text);
}

static gboolean refresh(GtkWidget *widget, GdkFrameClock *clock, gpointer data) {
  PlyBoardView *self = PLY_BOARD_VIEW(widget);
  const PlyScene *scene = ply_session_get_scene(ply_panel_session(self));
  PlyViewport viewport = ply_board_view_get_viewport(self);
  self->refresh = 0;
  gtk_widget_set_visible(self->controls, viewport.is_zoomed);
  show_notice(self, scene);
  show_readout(self, scene, &viewport);
  return G_SOURCE_REMOVE;
}

void ply_board_notes_refresh(PlyBoardView *view) {
  if (view->refresh == 0)
    view->refresh = gtk_widget_add_tick_callback(GTK_WIDGET(view), refresh, NULL, NULL);
}

/* The notice lies on the row of coordinates, where it hides none of the play. */
void ply_board_notes_init(PlyBoardView *view) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 5));
  view->notice_label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_box_append(
      box, g_object_new(GTK_TYPE_IMAGE, "icon-name", "zoom-in-symbolic", "pixel-size", 12, NULL));
  gtk_box_append(box, GTK_WIDGET(view->notice_label));
  view->notice = g_object_new(GTK_TYPE_BUTTON, "child", box, "halign", GTK_ALIGN_END, "valign",
                              GTK_ALIGN_START, "focus-on-click", FALSE, "visible", FALSE,
                              "tooltip-text", _("Zoom In on the Head"), NULL);
  gtk_widget_add_css_class(view->notice, "board-notice");
  g_signal_connect_swapped(view->notice, "clicked", G_CALLBACK(ply_board_zoom_close_up), view);
  gtk_overlay_add_overlay(GTK_OVERLAY(view->overlay), view->notice);

  view->readout = ply_label_new("", "board-readout");
  g_object_set(view->readout, "halign", GTK_ALIGN_START, "can-target", FALSE, "visible", FALSE,
               "ellipsize", PANGO_ELLIPSIZE_END, "lines", 4, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(view->overlay), view->readout);
}
