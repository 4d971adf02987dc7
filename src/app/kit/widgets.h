/* Small things that many widgets need. */
#pragma once

#include "app/kit/template.h"
#include "base/text.h"
#include "render/palette.h"

#include <adwaita.h>

/* How boards, trees and charts are drawn in this widget: its theme, font and scale. */
PlyLook ply_look_of(gpointer widget);

/* A drawing area that is drawn again when the theme changes. */
GtkWidget *ply_drawing_area_new(GtkAccessibleRole role, GtkDrawingAreaDrawFunc draw, gpointer data);

/* A dot in a role's colour. */
GtkWidget *ply_swatch_new(PlyRole role);

/* Flat, with `label` as its tooltip and its accessible name. A template names the class
 * PlyIconButton, and sets "icon-name" and "tooltip-text". */
GtkWidget *ply_icon_button_new(const char *icon, const char *label);

/* Set to the left, and wrapping. `style` is a CSS class, or NULL. */
GtkWidget *ply_label_new(const char *text, const char *style);

/* Hides the label when `text` is NULL or empty. */
void ply_label_show(GtkLabel *label, const char *text);

void ply_widget_set_name(gpointer widget, const char *accessible_name);
void ply_widget_set_style(gpointer widget, const char *style, gboolean on);
void ply_box_remove_all(GtkBox *box);
/* Its place among its parent's children, from 0. */
guint ply_widget_get_index(gpointer widget);

/* With what has been typed but not yet confirmed. */
int ply_spin_get(GtkSpinButton *spin);
void ply_spin_set(GtkSpinButton *spin, int value, int min, int max);

/* Takes an event controller, and gives it back for more signals. `handler` gets `owner` first. */
gpointer ply_widget_listen(gpointer widget, gpointer controller, const char *signal,
                           GCallback handler, gpointer owner);

/* A menu item whose label is the user's text, in which "_" marks no mnemonic. */
void ply_menu_append_text(GMenu *menu, const char *text, const char *action, GVariant *target);

/* A message's first and last lines: of a crash, the sentence and the exception. NULL stays NULL. */
char *ply_abridge(const char *message);

/* After the next layout, scrolls just enough to show `widget`, or its top. The last call wins. */
void ply_widget_scroll_into_view(gpointer widget);

/* A drop-down list whose button cuts a long item short rather than widen. */
GtkDropDown *ply_drop_down_new(const char *name);
/* Replaces its items. `labels` ends with NULL. */
void ply_drop_down_fill(GtkDropDown *list, const char *const *labels, guint selected);
