#include "app/kit/toast.h"

#include "app/kit/settings.h"
#include "app/kit/widgets.h"

static void on_dismissed(PlyToasts *toasts, AdwToast *toast) {
  if (toasts->shown == toast)
    toasts->shown = NULL;
}

void ply_toast_dismiss(PlyToasts *toasts) {
  if (toasts->shown != NULL)
    adw_toast_dismiss(toasts->shown);
}

/* A label of our own wraps, and takes no markup. */
void ply_toast_show(PlyToasts *toasts, const char *text, const char *button, const char *action) {
  GtkWidget *label = ply_label_new(text, NULL);
  gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
  gtk_label_set_lines(GTK_LABEL(label), 6);
  /* A toast is as tall as its natural width needs, so that width must fit the narrowest window. */
  gtk_label_set_max_width_chars(GTK_LABEL(label), button != NULL ? 44 : 56);
  AdwToast *toast = g_object_new(ADW_TYPE_TOAST, "custom-title", label, "button-label", button,
                                 "action-name", action, NULL);
  if (g_settings_get_boolean(ply_settings(), "keep-notices"))
    adw_toast_set_timeout(toast, 0);
  ply_toast_dismiss(toasts);
  toasts->shown = toast;
  g_signal_connect_swapped(toast, "dismissed", G_CALLBACK(on_dismissed), toasts);
  adw_toast_overlay_add_toast(toasts->overlay, toast);
}
