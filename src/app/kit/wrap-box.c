#include "app/kit/wrap-box.h"

#define GAP 5

struct _PlyWrapBox {
  GtkWidget parent;
};

G_DEFINE_FINAL_TYPE(PlyWrapBox, ply_wrap_box, GTK_TYPE_WIDGET)

/* Gives the size that the children take within `width`, and puts them there if `allocates`. */
static GtkRequisition flow(GtkWidget *box, int width, gboolean allocates) {
  GtkRequisition taken = {0};
  GtkAllocation place = {0};
  for (GtkWidget *child = gtk_widget_get_first_child(box); child != NULL;
       child = gtk_widget_get_next_sibling(child)) {
    GtkRequisition least;
    GtkRequisition natural;
    if (!gtk_widget_should_layout(child))
      continue;
    gtk_widget_get_preferred_size(child, &least, &natural);
    place.width = MAX(least.width, MIN(natural.width, width));
    place.height = natural.height;
    if (place.x > 0 && place.x + place.width > width) {
      place.x = 0;
      place.y = taken.height + GAP;
    }
    if (allocates)
      gtk_widget_size_allocate(child, &place, -1);
    taken.width = MAX(taken.width, place.x + place.width);
    taken.height = MAX(taken.height, place.y + place.height);
    place.x += place.width + GAP;
  }
  return taken;
}

static void measure(GtkWidget *box, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  if (orientation == GTK_ORIENTATION_HORIZONTAL) {
    *minimum = flow(box, 0, FALSE).width;
    *natural = flow(box, G_MAXINT16, FALSE).width;
  } else {
    *minimum = *natural = flow(box, for_size >= 0 ? for_size : G_MAXINT16, FALSE).height;
  }
}

static void size_allocate(GtkWidget *box, int width, int height, int baseline) {
  flow(box, width, TRUE);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *box) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

void ply_wrap_box_remove_all(PlyWrapBox *self) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(self))) != NULL;)
    gtk_widget_unparent(child);
}

static void ply_wrap_box_dispose(GObject *object) {
  ply_wrap_box_remove_all(PLY_WRAP_BOX(object));
  G_OBJECT_CLASS(ply_wrap_box_parent_class)->dispose(object);
}

static void ply_wrap_box_class_init(PlyWrapBoxClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_wrap_box_dispose;
  GTK_WIDGET_CLASS(class)->measure = measure;
  GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
  GTK_WIDGET_CLASS(class)->get_request_mode = get_request_mode;
  gtk_widget_class_set_accessible_role(GTK_WIDGET_CLASS(class), GTK_ACCESSIBLE_ROLE_GROUP);
}

static void ply_wrap_box_init(PlyWrapBox *self) {
}
