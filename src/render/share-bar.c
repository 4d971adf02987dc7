#include "render/share-bar.h"

static double total_of(const PlyShare *shares, guint n_shares) {
  double total = 0;
  for (guint i = 0; i < n_shares; i++)
    total += shares[i].amount;
  return total;
}

static void draw_parts(const PlyPen *pen, const PlyShare *shares, guint n_shares, PlyBox bar) {
  double total = total_of(shares, n_shares), x = bar.x;
  cairo_save(pen->cr);
  ply_path_rounded(pen->cr, bar, bar.height / 4);
  cairo_clip(pen->cr);
  ply_pen_use_tone(pen, PLY_TONE_BOARD);
  cairo_paint(pen->cr);
  for (guint i = 0; total > 0 && i < n_shares; i++) {
    double width = bar.width * shares[i].amount / total;
    double gap = x > bar.x ? MIN(2 * pen->scale, width / 2) : 0;
    cairo_rectangle(pen->cr, x + gap, bar.y, width - gap, bar.height);
    if (shares[i].role == PLY_ROLE_NEUTRAL)
      ply_colour_use_faint(pen->cr, ply_palette_fill(pen->theme, PLY_ROLE_NEUTRAL), 0.4);
    else
      ply_pen_use_fill(pen, shares[i].role);
    ply_ink_fill(pen->cr);
    x += width;
  }
  cairo_restore(pen->cr);
}

static double set_label(PlyPen *pen, const PlyShare *share, PlyTextStyle type) {
  return ply_pen_set(pen, share->label, type).width + type.size;
}

/* Each label comes as near to the middle of its part as the others let it. */
static void draw_labels(PlyPen *pen, const PlyShare *shares, guint n_shares, PlyBox box,
                        PlyTextStyle type) {
  double total = MAX(total_of(shares, n_shares), 1), left = 0, right = box.width + type.size;
  for (guint i = 0; i < n_shares; i++)
    right -= set_label(pen, &shares[i], type);
  for (guint i = 0; i < n_shares; i++) {
    double width = set_label(pen, &shares[i], type);
    double middle = box.width * (total_of(shares, i) + shares[i].amount / 2) / total;
    double x = MAX(MIN(middle - (width - type.size) / 2, right), left);
    ply_pen_use_text(pen, shares[i].role);
    ply_pen_show(pen, box.x + x, box.y, 0, 0);
    left = x + width;
    right += width;
  }
}

void ply_share_bar_draw(PlyPen *pen, const PlyShare *shares, guint n_shares, PlyBox box,
                        double type_size) {
  double line = 1.5 * type_size;
  draw_labels(pen, shares, n_shares, box,
              (PlyTextStyle){type_size, TRUE, MAX(box.width / n_shares - type_size / 2, 1)});
  draw_parts(pen, shares, n_shares, (PlyBox){box.x, box.y + line, box.width, box.height - line});
}
