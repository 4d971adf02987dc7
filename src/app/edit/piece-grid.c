#include "app/edit/piece-grid.h"

struct _PlyPieceGrid {
  GtkGrid parent;
  GtkEditable *names[PLY_MAX_PLAYERS]; /* NULL for a player that has no piece */
  GtkSpinButton *traits[PLY_MAX_PLAYERS][PLY_MAX_TRAITS];
};

G_DEFINE_FINAL_TYPE(PlyPieceGrid, ply_piece_grid, GTK_TYPE_GRID)

static void ply_piece_grid_class_init(PlyPieceGridClass *class) {
}

static void ply_piece_grid_init(PlyPieceGrid *self) {
  g_object_set(self, "row-spacing", 6, "column-spacing", 8, NULL);
  gtk_widget_add_css_class(GTK_WIDGET(self), "card");
  gtk_widget_add_css_class(GTK_WIDGET(self), "padded");
}

static gpointer add_field(PlyPieceGrid *self, GtkWidget *field, int seat, int column,
                          const char *label) {
  /* TRANSLATORS: as in “Health of player 2”. */
  g_autofree char *name = g_strdup_printf(_("%s of player %d"), label, seat + 1);
  ply_widget_set_name(field, name);
  gtk_grid_attach(GTK_GRID(self), field, column, seat + 1, 1, 1);
  if (gtk_grid_get_child_at(GTK_GRID(self), column, 0) == NULL)
    gtk_grid_attach(GTK_GRID(self), ply_label_new(label, "caption"), column, 0, 1, 1);
  return field;
}

static void add_row(PlyPieceGrid *self, int seat, const PlyTrait *traits, const PlyPiece *piece) {
  g_autofree char *unnamed = g_strdup_printf(_("Player %d"), seat + 1);
  GtkWidget *name = g_object_new(GTK_TYPE_ENTRY, "text", piece->name != NULL ? piece->name : "",
                                 "placeholder-text", unnamed, "hexpand", TRUE, "width-chars", 8,
                                 "activates-default", TRUE, NULL);
  gtk_grid_attach(GTK_GRID(self), ply_swatch_new(ply_role_player(seat)), 0, seat + 1, 1, 1);
  self->names[seat] = add_field(self, name, seat, 1, _("Name"));
  for (int i = 0; traits[i].label != NULL; i++) {
    GtkWidget *spin = g_object_new(GTK_TYPE_SPIN_BUTTON, "numeric", TRUE, NULL);
    self->traits[seat][i] = add_field(self, spin, seat, 2 + i, _(traits[i].label));
    ply_spin_set(self->traits[seat][i], piece->traits[i], traits[i].min,
                 MAX(traits[i].max, piece->traits[i]));
  }
}

PlyPieceGrid *ply_piece_grid_new(const PlyState *state) {
  PlyPieceGrid *self = g_object_new(PLY_TYPE_PIECE_GRID, NULL);
  const PlyEditor *editor = state->game->editor;
  PlyPiece piece;
  for (int seat = 0; seat < state->n_players; seat++)
    if (editor->get_piece(state, seat, &piece))
      add_row(self, seat, editor->traits, &piece);
  return self;
}

void ply_piece_grid_apply(PlyPieceGrid *self, PlyState *state) {
  for (int seat = 0; seat < state->n_players; seat++) {
    if (self->names[seat] == NULL)
      continue;
    PlyPiece piece = {gtk_editable_get_text(self->names[seat])};
    for (int i = 0; i < PLY_MAX_TRAITS && self->traits[seat][i] != NULL; i++)
      piece.traits[i] = ply_spin_get(self->traits[seat][i]);
    state->game->editor->set_piece(state, seat, &piece);
  }
}
