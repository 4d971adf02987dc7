#include "app/blame/blunder-row.h"

struct _PlyBlunderRow {
  GtkButton parent;
  GtkLabel *tick, *moves, *drop, *certainty;
};

G_DEFINE_FINAL_TYPE(PlyBlunderRow, ply_blunder_row, GTK_TYPE_BUTTON)

void ply_blunder_row_show(PlyBlunderRow *self, const PlyBlunder *blunder) {
  const char *certainty = ply_blunder_certainty(blunder);
  g_autofree char *tick = g_strdup_printf(_("Tick %u"), ply_blunder_tick(blunder));
  g_autofree char *better = ply_moves_phrase(
      blunder->is_proven ? ply_rulings_find_proven(blunder->judgement.rulings, PLY_SAVES)
                         : blunder->better);
  /* TRANSLATORS: as in "Left; better: up or down". */
  g_autofree char *moves =
      g_strdup_printf(_("%s; better: %s"), ply_move_label(blunder->played), better);
  g_autofree char *drop = ply_blunder_format_drop(blunder);
  g_autofree char *spoken = g_strjoin(". ", tick, moves, drop, certainty, NULL);
  gtk_label_set_label(self->tick, tick);
  gtk_label_set_label(self->moves, moves);
  gtk_label_set_label(self->drop, drop);
  gtk_label_set_label(self->certainty, certainty);
  ply_widget_set_style(self->certainty, "success", blunder->is_proven);
  ply_widget_set_style(self->certainty, "warning", !blunder->is_proven);
  ply_widget_set_name(self, spoken);
  gtk_actionable_set_action_target(GTK_ACTIONABLE(self), "i", ply_blunder_tick(blunder));
}

static void ply_blunder_row_class_init(PlyBlunderRowClass *class) {
  PLY_SET_TEMPLATE(class, "blunder-row.ui", PlyBlunderRow, tick, moves, drop, certainty);
}

static void ply_blunder_row_init(PlyBlunderRow *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
