/* An image to draw on and read back, and the parts of the renderer's tests. */
#pragma once

#include "render/export/export.h"
#include "render/pen.h"
#include "support/support.h"

typedef struct {
  cairo_surface_t *surface;
  cairo_t *cr;
} Picture;

/* Blank paper. */
Picture picture_new(int width, int height, PlyTheme theme);
void picture_clear(Picture *picture);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Picture, picture_clear)

/* 0xRRGGBB. */
guint32 picture_pixel(const Picture *picture, double x, double y);
guint picture_count(const Picture *picture, PlyBox box, guint32 colour);
gboolean pictures_are_equal(const Picture *first, const Picture *second);

guint32 light_fill(PlyRole role);

/* The snake that must not eat yet. Its tree has 471 nodes. */
PlyExplanation *explain_the_trap(void);

/* Of `size` nodes, in an order that is neither by depth nor by breadth. */
PlyTree *random_tree(GRand *random, int size);

void add_board_tests(void);
void add_zoom_tests(void);
void add_chart_tests(void);
void add_diagram_tests(void);
void add_export_tests(void);
void add_form_tests(void);
void add_palette_tests(void);
void add_value_tests(void);
