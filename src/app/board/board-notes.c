/* The words that float over a board: what is on a cell, and which layers are too small to read. */
#include "app/board/board-view-private.h"
#include "render/board/map.h"
#include "render/board/readout.h"

#define LEAST_COLUMN 12 /* in type sizes: a margin that is this wide holds the readout */

/* The cell under the pointer, or else the selected one. */
static gboolean find_cell(PlyBoardView *self, const PlyScene *scene, const PlyViewport *viewport,
                          PlyPoint *cell) {
  PlySelection selection = ply_session_get_selection(ply_panel_session(self));
  *cell = ply_viewport_to_board(viewport, self->pointer.x, self->pointer.y);
  if (self->has_pointer && ply_board_view_shows(self, self->pointer.x, self->pointer.y) &&
      cell->x >= 0 && cell->y >= 0 && cell->x < scene->width && cell->y < scene->height)
    return TRUE;
  *cell = (PlyPoint){(float)selection.x, (float)selection.y};
  return selection.has_cell;
}

/* It lies beside the board if there is room. Otherwise it lies along the bottom, unless it would
 * hide there the cell that it is about. */
static void show_readout(PlyBoardView *self, const PlyScene *scene, const PlyViewport *viewport) {
  double side = viewport->x - viewport->window.x;
  gboolean is_beside = side > LEAST_COLUMN * viewport->type_size;
  PlyPoint cell = {0};
  g_autofree char *text =
      find_cell(self, scene, viewport, &cell)
          ? ply_cell_readout(scene, (int)cell.x, (int)cell.y, is_beside ? "\n" : " · ")
          : NULL;
  ply_label_show(GTK_LABEL(self->readout), text);
  if (text == NULL)
    return;
  double foot = ply_viewport_to_pixels(viewport, (PlyPoint){0, floorf(cell.y) + 1}).y;
  gboolean is_high = !is_beside && foot > viewport->height - 5 * viewport->type_size;
  gboolean is_inset = viewport->is_zoomed || gtk_widget_get_visible(self->notice);
  double end = is_beside             ? side
               : viewport->is_zoomed ? ply_map_box(scene, viewport).x
                                     : viewport->width;
  gtk_widget_set_valign(self->readout, is_high ? GTK_ALIGN_START : GTK_ALIGN_END);
  gtk_widget_set_margin_top(self->readout, is_high && is_inset ? (int)viewport->window.y : 0);
  int start = viewport->is_zoomed && !is_beside ? (int)viewport->window.x : 0;
  g_object_set(gtk_widget_get_parent(self->readout), "margin-start", start, "width-request",
               MAX((int)end - start, 1), NULL);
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
  gboolean owns_camera = ply_board_view_camera_session(self) == ply_panel_session(self);
  gtk_widget_set_visible(self->controls, viewport.is_zoomed && owns_camera);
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
  g_object_set(view->readout, "halign", GTK_ALIGN_START, "visible", FALSE, NULL);
  /* An overlay measures its children at their least width, so this one asks for all it has. */
  GtkWidget *place = g_object_new(ADW_TYPE_BIN, "child", view->readout, "halign", GTK_ALIGN_START,
                                  "can-target", FALSE, NULL);
  gtk_overlay_add_overlay(GTK_OVERLAY(view->overlay), place);
  gtk_overlay_set_clip_overlay(GTK_OVERLAY(view->overlay), place, TRUE);
}
