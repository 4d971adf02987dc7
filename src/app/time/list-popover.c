#include "app/time/list-popover.h"

GtkWidget *ply_list_popover_new(GtkBox *rows, const char *entry_label, GtkEditable *entry) {
  GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                             "width-request", 340, NULL);
  gtk_box_append(box, ply_label_new(entry_label, "heading"));
  gtk_box_append(box, GTK_WIDGET(entry));
  gtk_box_append(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", rows, "hscrollbar-policy",
                                   GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                                   "max-content-height", 360, NULL));
  ply_widget_set_name(entry, entry_label);
  return g_object_new(GTK_TYPE_POPOVER, "child", box, NULL);
}

static GtkWidget *new_line(const char *text, const char *style) {
  GtkWidget *label = ply_label_new(text, style);
  g_object_set(label, "max-width-chars", 30, "ellipsize", PANGO_ELLIPSIZE_END, "lines", 3, NULL);
  return label;
}

GtkWidget *ply_list_row_new(const char *title, const char *subtitle, const char *action,
                            const char *delete_action, int target) {
  GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
  GtkBox *lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(lines, new_line(title, NULL));
  gtk_box_append(lines, new_line(subtitle, "caption"));
  GtkWidget *pick =
      g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", lines, "hexpand", TRUE, "has-frame", FALSE,
                   "action-target", g_variant_new_int32(target), "action-name", action, NULL);
  ply_widget_set_name(pick, title);
  gtk_box_append(row, pick);
  if (delete_action == NULL)
    return GTK_WIDGET(row);
  g_autofree char *label = g_strdup_printf(_("Delete “%s”"), title);
  GtkWidget *delete = ply_icon_button_new("user-trash-symbolic", label);
  g_object_set(delete, "action-target", g_variant_new_int32(target), "action-name", delete_action,
               NULL);
  gtk_box_append(row, delete);
  return GTK_WIDGET(row);
}
