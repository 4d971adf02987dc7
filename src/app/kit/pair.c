#include "app/kit/pair.h"

struct _PlyPair {
  GtkWidget parent;
  PlyWish wishes[2];
  graphene_rect_t rule; /* between the two */
};

G_DEFINE_FINAL_TYPE(PlyPair, ply_pair, GTK_TYPE_WIDGET)

void ply_pair_set_wish(PlyPair *self, int child, PlyWish wish) {
  PlyWish former = self->wishes[child];
  self->wishes[child] = wish;
  if (wish.width != former.width || wish.height != former.height || wish.chrome != former.chrome ||
      wish.is_elastic != former.is_elastic || wish.least_width != former.least_width)
    gtk_widget_queue_allocate(GTK_WIDGET(self));
}

static int least_size(GtkWidget *child, GtkOrientation orientation, int for_size) {
  int least = 0;
  if (gtk_widget_should_layout(child))
    gtk_widget_measure(child, orientation, for_size, &least, NULL, NULL, NULL);
  return least;
}

static gboolean fit_side_by_side(GtkWidget *widget, int width) {
  return least_size(gtk_widget_get_first_child(widget), GTK_ORIENTATION_HORIZONTAL, -1) +
             least_size(gtk_widget_get_last_child(widget), GTK_ORIENTATION_HORIZONTAL, -1) <=
         width;
}

/* It asks for the height to stack them only where it must, since its neighbours would pay. */
static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline) {
  gboolean is_height = orientation == GTK_ORIENTATION_VERTICAL;
  int first =
      least_size(gtk_widget_get_first_child(widget), orientation, is_height ? for_size : -1);
  int second =
      least_size(gtk_widget_get_last_child(widget), orientation, is_height ? for_size : -1);
  gboolean is_stacked = is_height && for_size >= 0 && !fit_side_by_side(widget, for_size);
  *minimum = *natural = is_stacked ? first + second : MAX(first, second);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static PlySplit choose(PlyPair *self, GtkWidget *const children[2], int width, int height) {
  PlyWish wishes[2] = {self->wishes[0], self->wishes[1]};
  for (int i = 0; i < 2; i++) {
    wishes[i].min_width = least_size(children[i], GTK_ORIENTATION_HORIZONTAL, -1);
    wishes[i].min_height = least_size(children[i], GTK_ORIENTATION_VERTICAL, width);
  }
  PlySplit split = ply_split_choose(wishes, width, height);
  if (!fit_side_by_side(GTK_WIDGET(self), width))
    split.is_stacked = TRUE;
  else if (split.is_stacked && wishes[0].min_height + wishes[1].min_height > height)
    split = (PlySplit){FALSE, width / 2};
  split.first =
      split.is_stacked
          ? CLAMP(split.first, (int)wishes[0].min_height, height - (int)wishes[1].min_height)
          : CLAMP(split.first, (int)wishes[0].min_width, width - (int)wishes[1].min_width);
  return split;
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline) {
  PlyPair *self = PLY_PAIR(widget);
  GtkWidget *children[] = {gtk_widget_get_first_child(widget), gtk_widget_get_last_child(widget)};
  GtkAllocation places[] = {{0, 0, width, height}, {0, 0, width, height}};
  self->rule = GRAPHENE_RECT_INIT(0, 0, 0, 0);
  if (gtk_widget_should_layout(children[0]) && gtk_widget_should_layout(children[1])) {
    PlySplit split = choose(self, children, width, height);
    if (split.is_stacked)
      places[1].height -= places[1].y = places[0].height = split.first;
    else
      places[1].width -= places[1].x = places[0].width = split.first;
    self->rule = GRAPHENE_RECT_INIT(places[1].x, places[1].y, split.is_stacked ? width : 1,
                                    split.is_stacked ? 1 : height);
  }
  for (int i = 0; i < 2; i++)
    if (gtk_widget_should_layout(children[i]))
      gtk_widget_size_allocate(children[i], &places[i], -1);
}

static void snapshot(GtkWidget *widget, GtkSnapshot *picture) {
  GTK_WIDGET_CLASS(ply_pair_parent_class)->snapshot(widget, picture);
  gtk_snapshot_append_color(picture, &(GdkRGBA){0.5F, 0.5F, 0.5F, 0.25F}, &PLY_PAIR(widget)->rule);
}

static void dispose(GObject *object) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child(GTK_WIDGET(object))) != NULL;)
    gtk_widget_unparent(child);
  G_OBJECT_CLASS(ply_pair_parent_class)->dispose(object);
}

static void ply_pair_class_init(PlyPairClass *class) {
  G_OBJECT_CLASS(class)->dispose = dispose;
  GTK_WIDGET_CLASS(class)->measure = measure;
  GTK_WIDGET_CLASS(class)->get_request_mode = get_request_mode;
  GTK_WIDGET_CLASS(class)->size_allocate = size_allocate;
  GTK_WIDGET_CLASS(class)->snapshot = snapshot;
}

static void ply_pair_init(PlyPair *self) {
  gtk_widget_set_vexpand(GTK_WIDGET(self), TRUE);
}
