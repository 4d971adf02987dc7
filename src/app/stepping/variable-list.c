/* The agent's variables and its queue, as they stand at this step. */
#include "app/kit/panel.h"
#include "model/trace/queue-text.h"

#include <math.h>

#define COLUMNS 2
#define MAX_CELLS_LISTED 12

typedef struct {
  GtkWidget *box;
  GtkLabel *name, *value;
} VariableCell;

G_DECLARE_FINAL_TYPE(PlyVariableList, ply_variable_list, PLY, VARIABLE_LIST, PlyPanel)

struct _PlyVariableList {
  PlyPanel parent;
  GtkGrid *grid;
  GtkLabel *queue, *none;
  GArray *cells;
  gboolean has_queued; /* in this decision: the queue then keeps its place while it is empty */
};

G_DEFINE_FINAL_TYPE(PlyVariableList, ply_variable_list, PLY_TYPE_PANEL)

static void add_cell(PlyVariableList *self) {
  VariableCell cell = {
      gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6),
      g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                   NULL),
      GTK_LABEL(gtk_label_new(NULL)),
  };
  int index = (int)self->cells->len;
  gtk_widget_add_css_class(cell.box, "variable");
  gtk_box_append(GTK_BOX(cell.box), GTK_WIDGET(cell.name));
  gtk_box_append(GTK_BOX(cell.box), GTK_WIDGET(cell.value));
  gtk_grid_attach(self->grid, cell.box, index % COLUMNS, index / COLUMNS, 1, 1);
  g_array_append_val(self->cells, cell);
}

static void show_variable(const VariableCell *cell, PlyVariable variable) {
  g_autofree char *value = ply_variable_text(variable.value);
  g_autofree char *spoken = g_strdup_printf(variable.changed ? _("%s = %s, changed") : "%s = %s",
                                            _(variable.name), value);
  gtk_label_set_label(cell->name, _(variable.name));
  gtk_label_set_label(cell->value, value);
  ply_widget_set_name(cell->value, spoken);
  ply_widget_set_style(cell->box, "changed", variable.changed);
}

/* Those still to be set are listed from the start, so that the list holds still. */
static void show_variables(PlyVariableList *self, const PlyMoment *moment) {
  g_autoptr(PlyMoment) end = ply_moment_new(moment->trace, PLY_STEP_END);
  while (self->cells->len < end->variables->len)
    add_cell(self);
  for (guint i = 0; i < self->cells->len; i++) {
    const VariableCell *cell = &g_array_index(self->cells, VariableCell, i);
    gtk_widget_set_visible(cell->box, i < end->variables->len);
    if (i < moment->variables->len) {
      PlyVariable variable = g_array_index(moment->variables, PlyVariable, i);
      variable.changed &= moment->step != PLY_STEP_END;
      show_variable(cell, variable);
    } else if (i < end->variables->len) {
      show_variable(cell, (PlyVariable){g_array_index(end->variables, PlyVariable, i).name, NAN});
    }
  }
  gboolean is_empty = end->variables->len == 0 && !self->has_queued;
  ply_label_show(self->none, is_empty ? _("This decision sets no variables.") : NULL);
}

static char *describe_queue(const PlyMoment *moment) {
  return moment->queue->len > 0 ? ply_queue_describe(moment, MAX_CELLS_LISTED)
                                : g_strdup(_("The queue is empty."));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyVariableList *self = PLY_VARIABLE_LIST(panel);
  const PlyMoment *moment = ply_session_get_moment(session);
  if (changes & PLY_CHANGED_DECISION)
    self->has_queued = FALSE;
  if (!(changes & (PLY_CHANGED_STEP | PLY_CHANGED_DECISION)))
    return;
  gtk_widget_set_sensitive(GTK_WIDGET(self), moment != NULL);
  /* Through a wait the last values stay, so that the list holds still. */
  if (moment == NULL && !ply_session_is_settled(session))
    return;
  gtk_widget_set_visible(GTK_WIDGET(self->grid), moment != NULL);
  if (moment == NULL) {
    ply_label_show(self->queue, NULL);
    ply_label_show(self->none, _("There is no decision here."));
    return;
  }
  /* A frontier has a bar of its own, below the board. */
  self->has_queued |= moment->queue->len > 0 && !ply_trace_get_frontier_order(moment->trace);
  g_autofree char *queue = self->has_queued ? describe_queue(moment) : NULL;
  show_variables(self, moment);
  ply_label_show(self->queue, queue);
}

static void finalize(GObject *object) {
  g_array_unref(PLY_VARIABLE_LIST(object)->cells);
  G_OBJECT_CLASS(ply_variable_list_parent_class)->finalize(object);
}

static void ply_variable_list_class_init(PlyVariableListClass *class) {
  G_OBJECT_CLASS(class)->finalize = finalize;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
}

static void ply_variable_list_init(PlyVariableList *self) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
  self->cells = g_array_new(FALSE, FALSE, sizeof(VariableCell));
  self->grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 6,
                            "row-spacing", 2, NULL);
  self->queue = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->none = GTK_LABEL(ply_label_new("", "dim-label"));
  gtk_widget_add_css_class(GTK_WIDGET(self->queue), "variable");
  gtk_box_append(box, GTK_WIDGET(self->grid));
  gtk_box_append(box, GTK_WIDGET(self->queue));
  gtk_box_append(box, GTK_WIDGET(self->none));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}
