#include "app/kit/table.h"

/* An item of the model: a row's number. */

G_DECLARE_FINAL_TYPE(PlyTableRow, ply_table_row, PLY, TABLE_ROW, GObject)

struct _PlyTableRow {
  GObject parent;
  guint number;
};

G_DEFINE_FINAL_TYPE(PlyTableRow, ply_table_row, G_TYPE_OBJECT)

static void ply_table_row_class_init(PlyTableRowClass *class) {
}

static void ply_table_row_init(PlyTableRow *self) {
}

/* The model. A row is made when first asked for, and kept: a selection follows the object. */

G_DECLARE_FINAL_TYPE(PlyTableModel, ply_table_model, PLY, TABLE_MODEL, GObject)

struct _PlyTableModel {
  GObject parent;
  guint n_rows;
  GHashTable *rows; /* by number */
};

static GType get_item_type(GListModel *model) {
  return ply_table_row_get_type();
}

static guint get_n_items(GListModel *model) {
  return PLY_TABLE_MODEL(model)->n_rows;
}

static gpointer get_item(GListModel *model, guint number) {
  if (number >= get_n_items(model))
    return NULL;
  PlyTableRow *row = g_hash_table_lookup(PLY_TABLE_MODEL(model)->rows, &number);
  if (row == NULL) {
    row = g_object_new(ply_table_row_get_type(), NULL);
    row->number = number;
    g_hash_table_insert(PLY_TABLE_MODEL(model)->rows, &row->number, row);
  }
  return g_object_ref(row);
}

static void init_model(GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(PlyTableModel, ply_table_model, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_model))

static void ply_table_model_finalize(GObject *object) {
  g_hash_table_unref(PLY_TABLE_MODEL(object)->rows);
  G_OBJECT_CLASS(ply_table_model_parent_class)->finalize(object);
}

static void ply_table_model_class_init(PlyTableModelClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_table_model_finalize;
}

static void ply_table_model_init(PlyTableModel *self) {
  self->rows = g_hash_table_new_full(g_int_hash, g_int_equal, NULL, g_object_unref);
}

/* The widget. */

struct _PlyTable {
  AdwBin parent;
  GtkWidget *view;
  PlyTableModel *model;          /* the view owns both */
  GtkSingleSelection *selection; /* NULL in a list */
  GHashTable *cells;             /* the GtkListItems in use, each with its TableColumn */
  PlyTableShowFunc show;
  PlyTableRankFunc rank;
  gpointer data;
};

G_DEFINE_FINAL_TYPE(PlyTable, ply_table, ADW_TYPE_BIN)

typedef struct {
  PlyTable *table;
  int number;
} TableColumn;

static guint selected_signal;

static void show_cell(gpointer cell, gpointer column, gpointer table) {
  PlyTable *self = table;
  const PlyTableRow *row = gtk_list_item_get_item(cell);
  if (row->number < self->model->n_rows)
    self->show(GTK_LABEL(gtk_list_item_get_child(cell)), row->number,
               ((TableColumn *)column)->number, self->data);
}

static void on_set_up(TableColumn *column, GtkListItem *cell) {
  gtk_list_item_set_child(cell, gtk_label_new(NULL));
}

static void on_bind(TableColumn *column, GtkListItem *cell) {
  g_hash_table_insert(column->table->cells, cell, column);
  show_cell(cell, column, column->table);
}

static void on_unbind(TableColumn *column, GtkListItem *cell) {
  g_hash_table_remove(column->table->cells, cell);
}

static void free_column(gpointer column, GClosure *closure) {
  g_free(column);
}

static GtkListItemFactory *new_factory(PlyTable *self, int number) {
  TableColumn *column = g_memdup2(&(TableColumn){self, number}, sizeof *column);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_signal_connect_swapped(factory, "bind", G_CALLBACK(on_bind), column);
  g_signal_connect_swapped(factory, "unbind", G_CALLBACK(on_unbind), column);
  g_signal_connect_data(factory, "setup", G_CALLBACK(on_set_up), column, free_column,
                        G_CONNECT_SWAPPED);
  return factory;
}

static int compare_rows(gconstpointer a, gconstpointer b, gpointer data) {
  const TableColumn *column = data;
  const PlyTable *self = column->table;
  return self->rank(((const PlyTableRow *)a)->number, column->number, self->data) -
         self->rank(((const PlyTableRow *)b)->number, column->number, self->data);
}

GtkColumnViewColumn *ply_table_add_column(PlyTable *self, int column, const char *title) {
  g_return_val_if_fail(GTK_IS_COLUMN_VIEW(self->view), NULL);
  g_autoptr(GtkColumnViewColumn) added =
      gtk_column_view_column_new(title, new_factory(self, column));
  if (self->rank != NULL) {
    g_autoptr(GtkCustomSorter) sorter = gtk_custom_sorter_new(
        compare_rows, g_memdup2(&(TableColumn){self, column}, sizeof(TableColumn)), g_free);
    gtk_column_view_column_set_sorter(added, GTK_SORTER(sorter));
  }
  gtk_column_view_append_column(GTK_COLUMN_VIEW(self->view), added);
  return added;
}

static void on_selected(PlyTable *self) {
  g_signal_emit(self, selected_signal, 0);
}

void ply_table_set_source(PlyTable *self, PlyTableShowFunc show, PlyTableRankFunc rank,
                          gpointer data) {
  self->view = gtk_scrolled_window_get_child(GTK_SCROLLED_WINDOW(adw_bin_get_child(ADW_BIN(self))));
  self->model = g_object_new(ply_table_model_get_type(), NULL);
  self->show = show;
  self->rank = rank;
  self->data = data;
  if (GTK_IS_LIST_VIEW(self->view)) {
    g_autoptr(GtkNoSelection) none = gtk_no_selection_new(G_LIST_MODEL(self->model));
    g_autoptr(GtkListItemFactory) factory = new_factory(self, 0);
    g_object_set(self->view, "model", none, "factory", factory, NULL);
    return;
  }
  GtkSorter *sorter = g_object_ref(gtk_column_view_get_sorter(GTK_COLUMN_VIEW(self->view)));
  g_autoptr(GtkSingleSelection) selection = gtk_single_selection_new(
      G_LIST_MODEL(gtk_sort_list_model_new(G_LIST_MODEL(self->model), sorter)));
  self->selection = selection;
  gtk_single_selection_set_autoselect(selection, FALSE);
  g_signal_connect_swapped(selection, "notify::selected-item", G_CALLBACK(on_selected), self);
  g_object_set(self->view, "model", selection, NULL);
}

void ply_table_refresh(PlyTable *self, guint n_rows) {
  guint former = self->model->n_rows, common = MIN(n_rows, former);
  self->model->n_rows = n_rows;
  if (n_rows != former)
    g_list_model_items_changed(G_LIST_MODEL(self->model), common, former - common, n_rows - common);
  g_hash_table_foreach(self->cells, show_cell, self);
}

guint ply_table_get_selected(PlyTable *self) {
  const PlyTableRow *row = gtk_single_selection_get_selected_item(self->selection);
  return row != NULL ? row->number : PLY_NO_ROW;
}

void ply_table_select(PlyTable *self, guint row) {
  g_return_if_fail(self->rank == NULL);
  gtk_single_selection_set_selected(self->selection, row);
}

/* The view may outlive the table, so it is emptied first, and nobody hears of that. */
static void ply_table_dispose(GObject *object) {
  PlyTable *self = PLY_TABLE(object);
  if (self->selection != NULL)
    g_signal_handlers_disconnect_by_data(g_steal_pointer(&self->selection), self);
  if (self->view != NULL)
    g_object_set(g_steal_pointer(&self->view), "model", NULL, NULL);
  g_clear_pointer(&self->cells, g_hash_table_unref);
  G_OBJECT_CLASS(ply_table_parent_class)->dispose(object);
}

static void ply_table_class_init(PlyTableClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_table_dispose;
  selected_signal = PLY_SIGNAL_NEW(class, "selected", 0);
}

static void ply_table_init(PlyTable *self) {
  self->cells = g_hash_table_new(NULL, NULL);
}
