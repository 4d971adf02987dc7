#include "app/suite/marking-group.h"

#include "app/kit/template.h"

struct _PlyMarkingGroup {
  AdwPreferencesGroup parent;
  GtkSpinButton *weight;
  GtkSwitch *hidden;
};

G_DEFINE_FINAL_TYPE(PlyMarkingGroup, ply_marking_group, ADW_TYPE_PREFERENCES_GROUP)

/* With as many decimals as it has, so that a weight typed in a file comes back the same. */
static gboolean write_weight(GtkSpinButton *weight) {
  g_autofree char *text = g_strdup_printf("%.15g", gtk_spin_button_get_value(weight));
  gtk_editable_set_text(GTK_EDITABLE(weight), text);
  return TRUE;
}

static void ply_marking_group_class_init(PlyMarkingGroupClass *class) {
  PLY_SET_TEMPLATE(class, "marking-group.ui", PlyMarkingGroup, weight, hidden);
}

static void ply_marking_group_init(PlyMarkingGroup *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  g_signal_connect(self->weight, "output", G_CALLBACK(write_weight), NULL);
  gtk_spin_button_set_range(self->weight, 0, PLY_MAX_WEIGHT);
  gtk_spin_button_set_increments(self->weight, 1, 10);
}

void ply_marking_group_show(PlyMarkingGroup *self, const PlyScenario *test) {
  gtk_spin_button_set_value(self->weight, test->weight);
  gtk_switch_set_active(self->hidden, test->is_hidden);
}

void ply_marking_group_apply(PlyMarkingGroup *self, PlyScenario *test) {
  gtk_spin_button_update(self->weight);
  test->weight = gtk_spin_button_get_value(self->weight);
  test->is_hidden = gtk_switch_get_active(self->hidden);
}
