#include "app/arena/results-view.h"

#include "app/kit/table.h"
#include "lab/arena/wording.h"

#include <math.h>

#define MAX_NAME_CHARS 34

struct _PlyResultsView {
  GtkBox parent;
  PlyResults *results;
  PlyFinding *finding;
  GPtrArray *tables;
  guint shown; /* among them */
  PlyChart *chart;
  GPtrArray *columns;  /* by PlySummaryColumn; those of a cross-table are added when needed */
  gboolean is_showing; /* the controls' changes are our own */

  AdwBin *chart_bin;
  PlyGameList *games;
  GtkWidget *switcher, *area;
  GtkToggleButton *tabs[PLY_SUMMARY_MAX_TABLES];
  GtkLabel *headline, *evidence, *advice;
  PlyTable *table;
  GtkColumnView *view;
};

G_DEFINE_FINAL_TYPE(PlyResultsView, ply_results_view, GTK_TYPE_BOX)

static guint find_main_table(PlyResultsView *self) {
  guint index = 0;
  while (!((const PlySummaryTable *)self->tables->pdata[index])->is_main)
    index++;
  return index;
}

static const PlySummaryTable *shown_table(PlyResultsView *self) {
  return self->tables->pdata[self->shown];
}

static guint selected_index(PlyResultsView *self) {
  return MIN(ply_table_get_selected(self->table), shown_table(self)->lines->len - 1);
}

static void show_cell(GtkLabel *cell, guint position, int column, gpointer self) {
  const PlySummaryLine *line = ply_summary_line(shown_table(self), position);
  gboolean is_name = column == PLY_COLUMN_NAME;
  gboolean has_repeats = column == PLY_COLUMN_DISTINCT && line->tally.distinct < line->tally.games;
  g_autofree char *text = ply_summary_cell(shown_table(self), position, column);
  g_autofree char *flagged = g_strconcat(has_repeats ? "⚠ " : "", text, NULL);
  int length = (int)g_utf8_strlen(text, -1);
  g_object_set(cell, "label", flagged, "xalign", is_name ? 0.0 : 1.0, NULL);
  if (is_name)
    g_object_set(cell, "ellipsize", length > MAX_NAME_CHARS ? PANGO_ELLIPSIZE_MIDDLE : 0,
                 "width-chars", length > MAX_NAME_CHARS ? MAX_NAME_CHARS : -1, "max-width-chars",
                 MAX_NAME_CHARS, "tooltip-text", length > MAX_NAME_CHARS ? text : NULL, NULL);
  ply_widget_set_style(cell, "warning", has_repeats);
}

/* Columns that would say nothing leave room for the others. */
static gboolean is_telling(PlyResultsView *self, int column) {
  PlyTally all = ply_results_tally(self->results, PLY_ALL, PLY_ALL, self->results->swept_side);
  switch (column) {
  case PLY_COLUMN_DISTINCT:
    return all.distinct < all.games;
  case PLY_COLUMN_DRAWN:
    return all.outcomes[PLY_DRAWN] > 0;
  case PLY_COLUMN_STALLED:
    return all.outcomes[PLY_STALLED] > 0;
  default:
    return TRUE;
  }
}

static void show_selection(PlyResultsView *self) {
  if (self->is_showing)
    return;
  const PlySummaryLine *line = ply_summary_line(shown_table(self), selected_index(self));
  const char *parameter = self->results->parameter;
  g_autofree char *heading =
      g_strconcat(parameter ? parameter : "", parameter ? "=" : "", line->name, NULL);
  ply_game_list_show(self->games, self->results, line, heading);
  gtk_widget_queue_draw(self->area);
}

/* Over their numbers. A column has no property for this. */
static void align_titles(PlyResultsView *self) {
  GtkWidget *title = gtk_widget_get_first_child(gtk_widget_get_first_child(GTK_WIDGET(self->view)));
  while (title != NULL && (title = gtk_widget_get_next_sibling(title)) != NULL)
    if (gtk_widget_get_first_child(title) != NULL)
      gtk_widget_set_halign(gtk_widget_get_first_child(title), GTK_ALIGN_END);
}

static void add_column(PlyResultsView *self, int column) {
  g_ptr_array_set_size(self->columns, MAX((int)self->columns->len, column + 1));
  self->columns->pdata[column] = ply_table_add_column(self->table, column, "");
  gtk_column_view_column_set_expand(self->columns->pdata[column], TRUE);
  align_titles(self);
}

static void show_columns(PlyResultsView *self, const PlySummaryTable *table) {
  while ((int)self->columns->len < ply_summary_count_columns(table))
    add_column(self, (int)self->columns->len);
  for (int column = 0; column < (int)self->columns->len; column++) {
    g_autofree char *title = ply_summary_title(table, column);
    g_object_set(self->columns->pdata[column], "title", title, "visible",
                 ply_summary_has_column(table, column) && is_telling(self, column), NULL);
  }
}

static void show_table(PlyResultsView *self, guint selected) {
  const PlySummaryTable *table = shown_table(self);
  self->is_showing = TRUE;
  ply_table_refresh(self->table, table->lines->len);
  show_columns(self, table);
  ply_table_select(self->table, selected);
  self->is_showing = FALSE;
  show_selection(self);
}

static void on_switched(PlyResultsView *self, GtkToggleButton *tab) {
  if (self->is_showing || !gtk_toggle_button_get_active(tab))
    return;
  for (self->shown = 0; self->tabs[self->shown] != tab;)
    self->shown++;
  show_table(self, 0);
}

static void show_tabs(PlyResultsView *self) {
  self->is_showing = TRUE;
  gtk_toggle_button_set_active(self->tabs[self->shown], TRUE);
  for (guint i = 0; i < PLY_SUMMARY_MAX_TABLES; i++) {
    const PlySummaryTable *table = i < self->tables->len ? self->tables->pdata[i] : NULL;
    g_object_set(self->tabs[i], "label", table ? table->subject : "", "visible", table != NULL,
                 NULL);
  }
  gtk_widget_set_visible(self->switcher, self->tables->len > 1);
  self->is_showing = FALSE;
}

static void show_answer(PlyResultsView *self) {
  g_autofree char *headline = ply_finding_headline(self->finding);
  g_autofree char *evidence = ply_finding_evidence(self->finding);
  g_autofree char *advice = ply_finding_advice(self->finding, FALSE);
  ply_label_show(self->headline, headline);
  ply_label_show(self->evidence, evidence);
  ply_label_show(self->advice, advice);
  gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->headline)), headline != NULL);
  gtk_widget_set_cursor_from_name(self->area,
                                  ply_summary_charts_lines(self->results) ? "pointer" : NULL);
}

/* Standings change places as games come in, so a line is followed by its name. */
static guint find_line(const PlySummaryTable *table, const char *name) {
  for (guint i = 0; i < table->lines->len; i++)
    if (g_strcmp0(ply_summary_line(table, i)->name, name) == 0)
      return i;
  return 0;
}

void ply_results_view_show(PlyResultsView *self, PlyResults *results, PlyFinding *finding) {
  gboolean is_same = self->results && g_str_equal(self->results->signature, results->signature) &&
                     self->results->entrants->len == results->entrants->len;
  const char *name =
      is_same ? ply_summary_line(shown_table(self), selected_index(self))->name : NULL;
  G_GNUC_UNUSED g_autoptr(PlyResults) former = self->results;
  G_GNUC_UNUSED g_autoptr(GPtrArray) former_tables = self->tables;
  G_GNUC_UNUSED g_autoptr(PlyFinding) former_finding = self->finding;
  g_clear_pointer(&self->chart, ply_chart_free);
  self->results = results;
  self->finding = finding;
  self->tables = ply_summary_tables(finding);
  self->chart = ply_summary_chart(finding);
  if (!is_same)
    self->shown = find_main_table(self);
  show_answer(self);
  show_tabs(self);
  show_table(self, find_line(shown_table(self), name));
}

const PlyResults *ply_results_view_get(PlyResultsView *self) {
  return self->results;
}

PlyGameList *ply_results_view_get_games(PlyResultsView *self) {
  return self->games;
}

static void draw_chart(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  PlyResultsView *self = data;
  PlyLook look = ply_look_of(area);
  PlyChartHit marked;
  if (self->chart == NULL)
    return;
  gboolean is_marked = shown_table(self)->is_main && ply_summary_charts_lines(self->results) &&
                       ply_chart_nth_point(self->chart, selected_index(self), &marked);
  ply_chart_draw(cr, self->chart, &look, width, height, is_marked ? &marked : NULL);
}

/* A point has its column to itself, so a click at any height will do. */
static void on_chart_pressed(PlyResultsView *self, int n_presses, double x) {
  PlyLook look = ply_look_of(self);
  PlyChartHit hit;
  if (!ply_summary_charts_lines(self->results) ||
      !ply_chart_point_at(self->chart, &look, gtk_widget_get_width(self->area),
                          gtk_widget_get_height(self->area), x, NAN, &hit))
    return;
  /* A sweep is one series, and otherwise each series is one point. */
  guint line = hit.series + hit.index;
  gtk_toggle_button_set_active(self->tabs[find_main_table(self)], TRUE);
  ply_table_select(self->table, line);
  for (GtkWidget *part = gtk_widget_get_first_child(GTK_WIDGET(self->view)); part != NULL;
       part = gtk_widget_get_next_sibling(part))
    if (GTK_IS_LIST_VIEW(part))
      gtk_widget_activate_action(part, "list.scroll-to-item", "u", line);
}

static void add_chart(PlyResultsView *self) {
  GtkGesture *click = gtk_gesture_click_new();
  self->area = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_IMG, draw_chart, self);
  ply_widget_set_name(self->area, _("Chart"));
  g_signal_connect_swapped(click, "pressed", G_CALLBACK(on_chart_pressed), self);
  gtk_widget_add_controller(self->area, GTK_EVENT_CONTROLLER(click));
  adw_bin_set_child(self->chart_bin, self->area);
}

static void add_tabs(PlyResultsView *self) {
  for (int i = 0; i < PLY_SUMMARY_MAX_TABLES; i++) {
    self->tabs[i] =
        g_object_new(GTK_TYPE_TOGGLE_BUTTON, "group", i > 0 ? self->tabs[0] : NULL, NULL);
    g_signal_connect_swapped(self->tabs[i], "toggled", G_CALLBACK(on_switched), self);
    gtk_box_append(GTK_BOX(self->switcher), GTK_WIDGET(self->tabs[i]));
  }
}

/* The rates come first, since a narrow window scrolls the last columns out of sight. */
static void add_table(PlyResultsView *self) {
  static const PlySummaryColumn order[PLY_COLUMN_AGAINST] = {
      PLY_COLUMN_NAME,  PLY_COLUMN_MISS_RATE, PLY_COLUMN_ELO,      PLY_COLUMN_WIN_RATE,
      PLY_COLUMN_SCORE, PLY_COLUMN_GAMES,     PLY_COLUMN_DISTINCT, PLY_COLUMN_WON,
      PLY_COLUMN_LOST,  PLY_COLUMN_DRAWN,     PLY_COLUMN_STALLED,  PLY_COLUMN_TICKS,
      PLY_COLUMN_TIME};
  ply_table_set_source(self->table, show_cell, NULL, self);
  self->columns = g_ptr_array_new();
  for (int i = 0; i < PLY_COLUMN_AGAINST; i++)
    add_column(self, (int)order[i]);
}

static void ply_results_view_finalize(GObject *object) {
  PlyResultsView *self = PLY_RESULTS_VIEW(object);
  g_clear_pointer(&self->results, ply_results_free);
  g_clear_pointer(&self->finding, ply_finding_free);
  g_ptr_array_unref(self->columns);
  g_clear_pointer(&self->tables, g_ptr_array_unref);
  g_clear_pointer(&self->chart, ply_chart_free);
  G_OBJECT_CLASS(ply_results_view_parent_class)->finalize(object);
}

static void ply_results_view_class_init(PlyResultsViewClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_results_view_finalize;
  PLY_SET_TEMPLATE(class, "arena-results.ui", PlyResultsView, chart_bin, games, switcher, headline,
                   evidence, advice, view, table);
  PLY_BIND_CALLBACKS(class, show_selection);
}

static void ply_results_view_init(PlyResultsView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  add_chart(self);
  add_tabs(self);
  add_table(self);
}
