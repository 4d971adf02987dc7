#include "app/suite/status-mark.h"

static const struct {
  const char *label, *icon, *style;
} looks[PLY_N_CHECK_STATUSES] = {
    [PLY_CHECK_NOT_RUN] = {NC_("test", "Not run"), "content-loading-symbolic", "dim-label"},
    [PLY_CHECK_PASSED] = {NC_("test", "Passed"), "object-select-symbolic", "success"},
    [PLY_CHECK_FAILED] = {NC_("test", "Failed"), "process-stop-symbolic", "error"},
    [PLY_CHECK_ERROR] = {NC_("test", "Error"), "dialog-warning-symbolic", "warning"},
    [PLY_CHECK_SKIPPED] = {NC_("test", "Skipped"), "list-remove-symbolic", "dim-label"},
};

static const char *label_of(PlyCheckStatus status) {
  return g_dpgettext2(NULL, "test", looks[status].label);
}

GtkWidget *ply_status_mark_new(void) {
  return g_object_new(GTK_TYPE_IMAGE, "valign", GTK_ALIGN_START, "margin-top", 2, NULL);
}

void ply_status_mark_show(GtkWidget *mark, PlyCheckStatus status, const char *subject) {
  /* TRANSLATORS: as in "Passed: Two rooms". */
  g_autofree char *name = g_strdup_printf(C_("test", "%s: %s"), label_of(status), subject);
  gtk_image_set_from_icon_name(GTK_IMAGE(mark), looks[status].icon);
  gtk_widget_set_css_classes(mark, (const char *[]){looks[status].style, NULL});
  gtk_widget_set_tooltip_text(mark, label_of(status));
  ply_widget_set_name(mark, name);
}
