#include "app/teach/text-blocks.h"

#include "app/teach/fit-box.h"

#define MAX_INDENT 5
/* Where text and a picture share too little room, the text shrinks before the picture passes this.
 */
#define LEAST_PICTURE_HEIGHT 200
#define MAX_ENLARGEMENT 2
#define PICTURE_SIDE 1920

void ply_markup_label_set(GtkLabel *label, const char *markup) {
  g_autofree char *text = ply_markup_to_text(markup);
  gtk_label_set_markup(label, markup);
  ply_widget_set_name(label, text);
}

GtkWidget *ply_markup_label_new(const char *markup, const char *style) {
  GtkWidget *label = ply_label_new("", style);
  gtk_label_set_yalign(GTK_LABEL(label), 0);
  ply_markup_label_set(GTK_LABEL(label), markup);
  return label;
}

static GtkWidget *new_table(const PlyTextBlock *block) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "accessible-role", GTK_ACCESSIBLE_ROLE_TABLE,
                               "halign", GTK_ALIGN_START, NULL);
  int n_columns = (int)strlen(block->alignments);
  for (int i = 0; i < (int)block->cells->len; i++) {
    GtkWidget *cell =
        ply_markup_label_new(block->cells->pdata[i], i < n_columns ? "table-head" : "table-cell");
    char side = block->alignments[i % n_columns];
    g_object_set(cell, "wrap-mode", PANGO_WRAP_WORD, "yalign", 0.5, "xalign",
                 side == 'l'   ? 0.0
                 : side == 'c' ? 0.5
                               : 1.0,
                 NULL);
    gtk_label_set_justify(GTK_LABEL(cell), side == 'c' ? GTK_JUSTIFY_CENTER : GTK_JUSTIFY_LEFT);
    gtk_grid_attach(grid, cell, i % n_columns, i / n_columns, 1, 1);
  }
  return ply_fit_box_new(GTK_WIDGET(grid), PLY_FIT_WIDTH);
}

static GtkSizeRequestMode get_request_mode(GtkWidget *frame) {
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* It takes the width that the text has, and as much height as is left. */
static void measure_picture(GtkWidget *frame, GtkOrientation orientation, int for_size,
                            int *minimum, int *natural, int *minimum_baseline,
                            int *natural_baseline) {
  GtkPicture *picture = GTK_PICTURE(adw_bin_get_child(ADW_BIN(frame)));
  GdkPaintable *paintable = gtk_picture_get_paintable(picture);
  *natural =
      orientation == GTK_ORIENTATION_VERTICAL ? gdk_paintable_get_intrinsic_height(paintable) : 0;
  if (for_size >= 0)
    *natural = MIN(*natural, (int)(for_size / gdk_paintable_get_intrinsic_aspect_ratio(paintable)));
  *minimum = MIN(*natural, LEAST_PICTURE_HEIGHT);
}

static void allocate_picture(GtkWidget *frame, int width, int height, int baseline) {
  gtk_widget_allocate(adw_bin_get_child(ADW_BIN(frame)), width, height, baseline, NULL);
}

static GtkWidget *new_picture(const PlyTextBlock *block) {
  int side = MAX(block->picture->width, block->picture->height) * MAX_ENLARGEMENT;
  g_autoptr(GdkPixbuf) pixbuf = ply_text_picture_decode(block->picture, MIN(side, PICTURE_SIDE));
  if (pixbuf == NULL)
    return ply_markup_label_new(block->markup, NULL);
  g_autoptr(GdkTexture) texture = gdk_texture_new_for_pixbuf(pixbuf);
  g_autofree char *description = ply_markup_to_text(block->markup);
  GtkWidget *picture = gtk_picture_new_for_paintable(GDK_PAINTABLE(texture));
  GtkWidget *frame = g_object_new(ADW_TYPE_BIN, "child", picture, NULL);
  ply_widget_set_name(picture, *description != '\0' ? description : _("Picture"));
  gtk_widget_set_layout_manager(
      frame, gtk_custom_layout_new(get_request_mode, measure_picture, allocate_picture));
  return frame;
}

static GtkWidget *new_listing(const PlyTextBlock *block) {
  GtkWidget *label = ply_markup_label_new(block->markup, "listing");
  gtk_label_set_wrap_mode(GTK_LABEL(label), PANGO_WRAP_WORD);
  return ply_fit_box_new(label, PLY_FIT_WIDTH);
}

static GtkWidget *new_content(const PlyTextBlock *block) {
  if (block->kind == PLY_TEXT_TABLE)
    return new_table(block);
  if (block->kind == PLY_TEXT_PICTURE)
    return new_picture(block);
  if (block->kind == PLY_TEXT_CODE)
    return new_listing(block);
  if (block->kind == PLY_TEXT_RULE)
    return gtk_separator_new(GTK_ORIENTATION_HORIZONTAL);
  GtkWidget *label = ply_markup_label_new(block->markup, NULL);
  if (block->kind == PLY_TEXT_FORMULA)
    g_object_set(label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
  ply_widget_set_style(label, "formula", block->kind == PLY_TEXT_FORMULA);
  return label;
}

/* Each list that it is in takes one column, and its bullet stands in the last. */
static GtkWidget *indent(GtkWidget *content, int depth, const char *bullet) {
  if (depth <= 0)
    return content;
  GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
  for (int left = MIN(depth, MAX_INDENT); left > 0; left--) {
    GtkWidget *column = g_object_new(GTK_TYPE_LABEL, "label", left == 1 ? bullet : NULL, "xalign",
                                     1.0, "yalign", 0.0, NULL);
    gtk_widget_add_css_class(column, "bullet");
    gtk_box_append(GTK_BOX(row), column);
  }
  gtk_widget_set_hexpand(content, TRUE);
  gtk_box_append(GTK_BOX(row), content);
  gtk_widget_add_css_class(row, "item");
  return row;
}

static GtkBox *add_quotation(GtkBox *box, int depth) {
  GtkWidget *quotation =
      g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "css-classes",
                   (const char *[]){"lesson-text", "quotation", NULL}, NULL);
  gtk_box_append(box, indent(quotation, depth, NULL));
  return GTK_BOX(quotation);
}

void ply_text_blocks_show(GtkBox *box, const GArray *blocks) {
  GtkBox *parent = box;
  int depth = 0; /* of the lists that the open quotation is in */
  ply_box_remove_all(box);
  /* A hidden box would keep the size that it had. */
  gtk_widget_queue_resize(GTK_WIDGET(box));
  for (guint i = 0; i < blocks->len; i++) {
    const PlyTextBlock *block = ply_text_block(blocks, i);
    if (block->is_quoted != (parent != box)) {
      depth = block->is_quoted ? block->indent - (block->bullet != NULL) : 0;
      parent = block->is_quoted ? add_quotation(box, depth) : box;
    }
    if (block->kind != PLY_TEXT_CHOICES)
      gtk_box_append(parent, indent(new_content(block), block->indent - depth, block->bullet));
  }
  gtk_widget_set_visible(GTK_WIDGET(box),
                         blocks->len > 0 && ply_text_block(blocks, 0)->kind != PLY_TEXT_CHOICES);
}
