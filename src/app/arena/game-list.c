#include "app/arena/game-list.h"

#include "app/kit/table.h"

struct _PlyGameList {
  GtkBox parent;
  const PlyResults *results;
  const PlySummaryLine *line;
  GPtrArray *games; /* PlyGameRecord, as listed */

  GtkLabel *heading;
  GtkCheckButton *lost_first;
  PlyTable *table;
  GtkListView *view;
};

G_DEFINE_FINAL_TYPE(PlyGameList, ply_game_list, GTK_TYPE_BOX)

static guint open_signal;

static char *tell_outcome(const PlyGameRecord *game, int side) {
  if (game->sides[side].forfeited)
    return g_strdup_printf(_("Forfeited at tick %u"), game->ticks);
  switch (game->sides[side].outcome) {
  case PLY_WON:
    return g_strdup_printf(_("Won at tick %u"), game->ticks);
  case PLY_LOST:
    return g_strdup_printf(_("Lost at tick %u"), game->ticks);
  case PLY_DRAWN:
    return g_strdup_printf(_("Drawn at tick %u"), game->ticks);
  default:
    return g_strdup_printf(_("Stalled at tick %u"), game->ticks);
  }
}

static char *tell_details(PlyGameList *self, const PlyGameRecord *game, int side) {
  GString *text = g_string_new(NULL);
  g_string_printf(text, _("Seed %llu"), (unsigned long long)game->seed);
  if (game->is_swapped)
    g_string_append_printf(text, " · %s", _("seats swapped"));
  if (game->is_repeat)
    g_string_append_printf(text, " · %s", C_("a game like an earlier one", "repeat"));
  if (self->line->row == PLY_ALL && game->n_sides == 2) {
    g_string_append_c(text, '\n');
    g_string_append_printf(text, _("Against %s"),
                           ply_results_row(self->results, game->row)->names[1 - side]);
  }
  if (self->line->board == PLY_ALL && self->results->boards->len > 1)
    g_string_append_printf(text, "\n%s", (char *)self->results->boards->pdata[game->board]);
  return g_string_free(text, FALSE);
}

static void show_game(GtkLabel *cell, guint position, int column, gpointer data) {
  PlyGameList *self = data;
  const PlyGameRecord *game = self->games->pdata[position];
  int side = ply_summary_line_side(self->results, self->line, game);
  g_autofree char *outcome = tell_outcome(game, side);
  g_autofree char *details = tell_details(self, game, side);
  g_autofree char *markup =
      g_markup_printf_escaped("%s\n<span size='small' alpha='70%%'>%s</span>", outcome, details);
  g_object_set(cell, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END, "tooltip-text", game->problem,
               NULL);
  gtk_label_set_markup(cell, markup);
  ply_widget_set_style(cell, "error", game->sides[side].outcome == PLY_LOST);
}

/* One pass for each rank, so that games keep their order within it. */
static void list_games(PlyGameList *self) {
  static const int ranks[PLY_N_OUTCOMES] = {[PLY_STALLED] = 1, [PLY_DRAWN] = 2, [PLY_WON] = 3};
  gboolean is_ranked = gtk_check_button_get_active(self->lost_first);
  g_ptr_array_set_size(self->games, 0);
  for (int rank = 0; rank <= (is_ranked ? ranks[PLY_WON] : 0); rank++) {
    for (guint i = 0; i < self->results->games->len; i++) {
      const PlyGameRecord *game = ply_results_game(self->results, i);
      int side = ply_summary_line_side(self->results, self->line, game);
      if (side != PLY_NO_SEAT && (!is_ranked || ranks[game->sides[side].outcome] == rank))
        g_ptr_array_add(self->games, (gpointer)game);
    }
  }
  ply_table_refresh(self->table, self->games->len);
}

static void scroll_to_top(PlyGameList *self) {
  gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->view)), 0);
}

static void on_order_changed(PlyGameList *self) {
  list_games(self);
  scroll_to_top(self);
}

void ply_game_list_show(PlyGameList *self, const PlyResults *results, const PlySummaryLine *line,
                        const char *heading) {
  self->results = results;
  self->line = line;
  list_games(self);
  if (!g_str_equal(heading, gtk_label_get_label(self->heading)))
    scroll_to_top(self);
  gtk_label_set_label(self->heading, heading);
}

static void on_activate(PlyGameList *self, guint position) {
  const PlyGameRecord *game = self->games->pdata[position];
  g_signal_emit(self, open_signal, 0, game->index,
                ply_game_record_seat(game, ply_summary_line_side(self->results, self->line, game)));
}

static void ply_game_list_finalize(GObject *object) {
  g_ptr_array_unref(PLY_GAME_LIST(object)->games);
  G_OBJECT_CLASS(ply_game_list_parent_class)->finalize(object);
}

static void ply_game_list_class_init(PlyGameListClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_game_list_finalize;
  open_signal = PLY_SIGNAL_NEW(class, "open", 2, G_TYPE_UINT, G_TYPE_INT);
  PLY_SET_TEMPLATE(class, "arena-games.ui", PlyGameList, heading, lost_first, table, view);
  PLY_BIND_CALLBACKS(class, on_order_changed, on_activate);
}

static void ply_game_list_init(PlyGameList *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->games = g_ptr_array_new();
  ply_table_set_source(self->table, show_game, NULL, self);
}
