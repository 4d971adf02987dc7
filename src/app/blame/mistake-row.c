#include "app/blame/mistake-row.h"

struct _PlyMistakeRow {
  GtkBox parent;
  const PlyMistakeTally *tally;

  GtkWidget *kind;
  GtkLabel *title, *cost, *counts;
  GtkProgressBar *share;
  GtkBox *examples;
};

G_DEFINE_FINAL_TYPE(PlyMistakeRow, ply_mistake_row, GTK_TYPE_BOX)

static void on_pressed(PlyMistakeRow *self, GtkWidget *button) {
  guint index = button == self->kind ? 0 : ply_widget_get_index(button);
  g_signal_emit_by_name(self, "open", self->tally->examples->pdata[index]);
}

static void add_example(PlyMistakeRow *self, const PlyMistakeExample *example) {
  g_autofree char *place = ply_mistake_example_place(example);
  g_autofree char *cost = ply_mistake_example_cost(example);
  g_autofree char *spoken = g_strjoin(". ", place, cost, NULL);
  GtkBox *lines = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append(lines, g_object_new(GTK_TYPE_LABEL, "label", place, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 10, NULL));
  gtk_box_append(lines, ply_label_new(cost, "caption"));
  GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", lines, "has-frame", FALSE,
                                   "tooltip-text", example->reason, NULL);
  ply_widget_set_name(button, spoken);
  g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_pressed), self);
  gtk_box_append(self->examples, button);
}

static char *describe_counts(const PlyMistakeTally *tally) {
  g_autofree char *times =
      g_strdup_printf(ngettext("%u time", "%u times", tally->count), tally->count);
  /* TRANSLATORS: as in "16 times in 8 games". */
  g_autofree char *often = g_strdup_printf(
      ngettext("%s in %u game", "%s in %u games", tally->n_games), times, tally->n_games);
  g_autofree char *proven =
      g_strdup_printf(ngettext("%u proven", "%u proven", tally->n_proven), tally->n_proven);
  return g_strjoin(" · ", often, tally->n_proven > 0 ? proven : NULL, NULL);
}

GtkWidget *ply_mistake_row_new(const PlyMistakes *mistakes, guint rank) {
  PlyMistakeRow *self = g_object_new(PLY_TYPE_MISTAKE_ROW, NULL);
  const PlyMistakeTally *tally = self->tally = mistakes->tallies->pdata[rank];
  double cost = ply_mistake_tally_cost(tally),
         most = ply_mistake_tally_cost(mistakes->tallies->pdata[0]);
  g_autofree char *each = g_strdup_printf("%.2f", cost / mistakes->n_games);
  g_autofree char *counts = describe_counts(tally);
  g_autofree char *total = g_strdup_printf(_("Points lost: %.2f"), cost);
  g_autofree char *spoken = g_strjoin(". ", _(tally->kind->label), total, counts, NULL);
  gtk_label_set_label(self->title, _(tally->kind->label));
  gtk_label_set_label(self->cost, each);
  gtk_label_set_label(self->counts, counts);
  gtk_progress_bar_set_fraction(self->share, most > 0 ? cost / most : 0);
  gtk_widget_set_tooltip_text(self->kind, total);
  ply_widget_set_name(self->kind, spoken);
  for (guint i = 0; i < tally->examples->len; i++)
    add_example(self, tally->examples->pdata[i]);
  gtk_widget_set_visible(GTK_WIDGET(self->examples), rank == 0);
  return GTK_WIDGET(self);
}

void ply_mistake_row_mark(PlyMistakeRow *self, const PlyMistakeExample *current) {
  if (current != NULL)
    gtk_widget_set_visible(GTK_WIDGET(self->examples), current->kind == self->tally->kind);
  GtkWidget *button = gtk_widget_get_first_child(GTK_WIDGET(self->examples));
  for (guint i = 0; button != NULL; i++, button = gtk_widget_get_next_sibling(button))
    ply_widget_set_style(button, "current", self->tally->examples->pdata[i] == current);
}

static void ply_mistake_row_class_init(PlyMistakeRowClass *class) {
  g_signal_new("open", PLY_TYPE_MISTAKE_ROW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
               G_TYPE_POINTER);
  PLY_SET_TEMPLATE(class, "mistake-row.ui", PlyMistakeRow, kind, title, cost, counts, share,
                   examples);
  PLY_BIND_CALLBACKS(class, on_pressed);
}

static void ply_mistake_row_init(PlyMistakeRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
