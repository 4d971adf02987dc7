#include "app/files/seat-grid.h"

#include "app/kit/settings.h"
#include "app/players/bot-list.h"
#include "app/players/player-picker.h"
#include "base/variant.h"
#include "model/catalog.h"

#define KEY "new-game-players"
#define BOT_PREFIX "bot:"
#define N_COLUMNS 2

struct _PlySeatGrid {
  GtkGrid parent;
  const PlyGame *game;
  GPtrArray *ids; /* for each item: an agent's name, or a bot's after BOT_PREFIX */
  GtkDropDown *lists[PLY_MAX_PLAYERS];
  GtkWidget *marks[PLY_MAX_PLAYERS];
};

G_DEFINE_FINAL_TYPE(PlySeatGrid, ply_seat_grid, GTK_TYPE_GRID)

static GStrv recall(const PlyGame *game) {
  g_autoptr(GVariant) games = g_settings_get_value(ply_settings(), KEY);
  GStrv ids = NULL;
  return g_variant_lookup(games, game->name, "^as", &ids) ? ids : g_new0(char *, 1);
}

static void remember(const PlyGame *game, const char *const *ids) {
  g_autoptr(GVariant) games = g_settings_get_value(ply_settings(), KEY);
  g_settings_set_value(ply_settings(), KEY,
                       ply_variant_with_entry(games, game->name, g_variant_new_strv(ids, -1)));
}

/* The user, then the user's bots, then the agents. Returns their labels. */
static GStrv list_choices(PlySeatGrid *self) {
  g_autoptr(GPtrArray) labels = g_ptr_array_new();
  g_auto(GStrv) bots = ply_bot_list_names(self->game);
  g_ptr_array_set_size(self->ids, 0);
  for (char **name = bots; *name != NULL; name++) {
    g_ptr_array_add(self->ids, g_strconcat(BOT_PREFIX, *name, NULL));
    g_ptr_array_add(labels, *name);
  }
  for (const PlyAgent *const *agent = ply_catalog_agents(self->game); *agent != NULL; agent++) {
    int place = (*agent)->is_human ? 0 : -1;
    if ((*agent)->is_external)
      continue;
    g_ptr_array_insert(self->ids, place, g_strdup((*agent)->name));
    g_ptr_array_insert(labels, place, (*agent)->is_human ? _("You") : _((*agent)->label));
  }
  g_ptr_array_add(labels, NULL);
  return g_strdupv((GStrv)labels->pdata);
}

/* A bot that has since been removed gives way to the seat's usual agent. */
static guint find_choice(PlySeatGrid *self, int seat, const char *id) {
  g_autoptr(PlyPlayer) usual = ply_player_new_default(self->game, seat);
  guint index = 0;
  if (id == NULL || !g_ptr_array_find_with_equal_func(self->ids, id, g_str_equal, &index))
    g_ptr_array_find_with_equal_func(self->ids, usual->agent->name, g_str_equal, &index);
  return index;
}

int ply_seat_grid_set_game(PlySeatGrid *self, const PlyGame *game) {
  self->game = game;
  g_auto(GStrv) labels = list_choices(self);
  g_auto(GStrv) last = recall(game);
  int count = (int)g_strv_length(last);
  for (int seat = 0; seat < game->max_players; seat++)
    ply_drop_down_fill(self->lists[seat], (const char *const *)labels,
                       find_choice(self, seat, seat < count ? last[seat] : NULL));
  gtk_widget_set_visible(self->marks[0], game->max_players > 1);
  return count > 0 ? CLAMP(count, game->min_players, game->max_players) : game->default_players;
}

void ply_seat_grid_set_count(PlySeatGrid *self, int n_players) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    gtk_widget_set_visible(gtk_widget_get_parent(self->marks[seat]), seat < n_players);
}

static PlyPlayer *make_player(const PlyGame *game, const char *id, GError **error) {
  if (!g_str_has_prefix(id, BOT_PREFIX))
    return ply_player_parse(game, id, error);
  PlyPlayer *bot = ply_bot_list_make(game, id + strlen(BOT_PREFIX));
  if (bot == NULL)
    ply_fail(error, _("The bot “%s” cannot be started. Choose another player."),
             id + strlen(BOT_PREFIX));
  return bot;
}

gboolean ply_seat_grid_apply(PlySeatGrid *self, PlyScenario *scenario, GError **error) {
  const char *ids[PLY_MAX_PLAYERS + 1] = {0};
  for (int seat = 0; seat < ply_scenario_end(scenario)->state->n_players; seat++) {
    ids[seat] = self->ids->pdata[gtk_drop_down_get_selected(self->lists[seat])];
    g_autoptr(PlyPlayer) player = make_player(self->game, ids[seat], error);
    if (player == NULL)
      return FALSE;
    ply_timeline_set_player(ply_scenario_main_line(scenario), seat, player);
  }
  remember(self->game, ids);
  return TRUE;
}

static void ply_seat_grid_finalize(GObject *object) {
  g_ptr_array_unref(PLY_SEAT_GRID(object)->ids);
  G_OBJECT_CLASS(ply_seat_grid_parent_class)->finalize(object);
}

static void ply_seat_grid_class_init(PlySeatGridClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_seat_grid_finalize;
}

static void add_seat(PlySeatGrid *self, int seat) {
  g_autofree char *number = g_strdup_printf("%d", seat + 1);
  g_autofree char *name = g_strdup_printf(_("Player %d"), seat + 1);
  GtkBox *cell = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8));
  self->marks[seat] = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
  self->lists[seat] = ply_drop_down_new(name);
  gtk_widget_add_css_class(self->marks[seat], "numeric");
  gtk_box_append(GTK_BOX(self->marks[seat]), ply_swatch_new(ply_role_player(seat)));
  gtk_box_append(GTK_BOX(self->marks[seat]), gtk_label_new(number));
  gtk_box_append(cell, self->marks[seat]);
  gtk_box_append(cell, GTK_WIDGET(self->lists[seat]));
  gtk_grid_attach(GTK_GRID(self), GTK_WIDGET(cell), seat % N_COLUMNS, seat / N_COLUMNS, 1, 1);
}

static void ply_seat_grid_init(PlySeatGrid *self) {
  self->ids = g_ptr_array_new_with_free_func(g_free);
  g_object_set(self, "column-homogeneous", TRUE, "column-spacing", 16, "row-spacing", 8, NULL);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    add_seat(self, seat);
}
