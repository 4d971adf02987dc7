#include "app/bot/table.h"

#include <math.h>

enum { COLUMN_MOVE, COLUMN_LEFT, COLUMN_RIGHT, N_COLUMNS };

GtkWidget *ply_bot_table_new(void) {
  GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 8,
                               "row-spacing", 2, NULL);
  for (int row = 0; row <= PLY_N_MOVES; row++) {
    for (int column = 0; column < N_COLUMNS; column++) {
      GtkWidget *label =
          g_object_new(GTK_TYPE_LABEL, "xalign", column == COLUMN_MOVE ? 0.0 : 1.0, "ellipsize",
                       PANGO_ELLIPSIZE_END, "max-width-chars", 8, "hexpand", TRUE, NULL);
      gtk_widget_add_css_class(label, row == 0 ? "caption-heading" : "numeric");
      gtk_grid_attach(grid, label, column, row, 1, 1);
    }
  }
  return GTK_WIDGET(grid);
}

static GtkLabel *label_at(GtkWidget *table, int column, int row) {
  return GTK_LABEL(gtk_grid_get_child_at(GTK_GRID(table), column, row));
}

static char *word_score(const PlyDecision *decision, const PlyOption *option, gboolean is_chosen) {
  if (option->fatal)
    return g_strdup(_("fatal"));
  return isnan(option->score) ? g_strdup(is_chosen ? "" : "–")
                              : ply_text_typeset(ply_option_score_text(decision, option));
}

static void show_option(GtkLabel *label, const PlyDecision *decision, const PlyOption *option) {
  gboolean is_chosen = option->move == decision->turn.move;
  g_autofree char *score = word_score(decision, option, is_chosen);
  g_autofree char *text = g_strchomp(g_strconcat(is_chosen ? "✓ " : "", score, NULL));
  ply_label_show(label, text);
  ply_widget_set_style(label, "heading", is_chosen);
}

void ply_bot_table_show(GtkWidget *table, const char *left_title, const PlyDecision *left,
                        const char *right_title, const PlyDecision *right) {
  ply_label_show(label_at(table, COLUMN_LEFT, 0), left_title);
  ply_label_show(label_at(table, COLUMN_RIGHT, 0), right_title);
  for (int i = 0; i < left->n_options; i++) {
    PlyMove move = left->options[i].move;
    g_autofree char *name = g_strconcat(ply_move_arrow(move), " ", ply_move_label(move), NULL);
    ply_label_show(label_at(table, COLUMN_MOVE, i + 1), name);
    show_option(label_at(table, COLUMN_LEFT, i + 1), left, &left->options[i]);
    show_option(label_at(table, COLUMN_RIGHT, i + 1), right, &right->options[i]);
  }
  for (int i = left->n_options; i < PLY_N_MOVES; i++)
    for (int column = 0; column < N_COLUMNS; column++)
      ply_label_show(label_at(table, column, i + 1), NULL);
}
