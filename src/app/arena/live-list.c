#include "app/arena/live-list.h"

struct _PlyLiveList {
  GObject parent;
  guint count;
  GHashTable *bound; /* GtkListItem → its column */
  PlyCellFunc show;
  gpointer data;
};

static GType get_item_type(GListModel *model) {
  return G_TYPE_OBJECT;
}

static guint get_n_items(GListModel *model) {
  return PLY_LIVE_LIST(model)->count;
}

static gpointer get_item(GListModel *model, guint position) {
  return position < get_n_items(model) ? g_object_new(G_TYPE_OBJECT, NULL) : NULL;
}

static void init_model(GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE(PlyLiveList, ply_live_list, G_TYPE_OBJECT,
                              G_IMPLEMENT_INTERFACE(G_TYPE_LIST_MODEL, init_model))

static void show_cell(gpointer item, gpointer column, gpointer data) {
  PlyLiveList *self = data;
  guint position = gtk_list_item_get_position(item);
  if (position < self->count)
    self->show(GTK_LABEL(gtk_list_item_get_child(item)), position, GPOINTER_TO_INT(column),
               self->data);
}

static void on_set_up(GtkListItemFactory *factory, GtkListItem *item) {
  gtk_list_item_set_child(item, gtk_label_new(NULL));
}

static void on_bind(GObject *factory, GtkListItem *item, PlyLiveList *self) {
  g_hash_table_insert(self->bound, item, g_object_get_data(factory, "column"));
  show_cell(item, g_object_get_data(factory, "column"), self);
}

static void on_unbind(GObject *factory, GtkListItem *item, PlyLiveList *self) {
  g_hash_table_remove(self->bound, item);
}

GtkListItemFactory *ply_live_list_factory(PlyLiveList *self, int column) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
  g_object_set_data(G_OBJECT(factory), "column", GINT_TO_POINTER(column));
  g_signal_connect(factory, "setup", G_CALLBACK(on_set_up), NULL);
  g_signal_connect_object(factory, "bind", G_CALLBACK(on_bind), self, 0);
  g_signal_connect_object(factory, "unbind", G_CALLBACK(on_unbind), self, 0);
  return factory;
}

void ply_live_list_refresh(PlyLiveList *self, guint count) {
  guint former = self->count, common = MIN(count, former);
  self->count = count;
  if (count != former)
    g_list_model_items_changed(G_LIST_MODEL(self), common, former - common, count - common);
  g_hash_table_foreach(self->bound, show_cell, self);
}

static void ply_live_list_finalize(GObject *object) {
  g_hash_table_unref(PLY_LIVE_LIST(object)->bound);
  G_OBJECT_CLASS(ply_live_list_parent_class)->finalize(object);
}

static void ply_live_list_class_init(PlyLiveListClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_live_list_finalize;
}

static void ply_live_list_init(PlyLiveList *self) {
  self->bound = g_hash_table_new(NULL, NULL);
}

PlyLiveList *ply_live_list_new(PlyCellFunc show, gpointer data) {
  PlyLiveList *self = g_object_new(PLY_TYPE_LIVE_LIST, NULL);
  self->show = show;
  self->data = data;
  return self;
}
