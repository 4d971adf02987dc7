#include "app/arena/lineup.h"

#include "app/players/player-picker.h"
#include "base/text.h"
#include "lab/arena/sweep.h"

typedef struct {
  int seat;
  const PlyParamSpec *spec;
} Sweepable;

struct _PlyLineupForm {
  GtkBox parent;
  const PlyGame *game;
  GArray *sweepables; /* one for each item of `parameter` */
  Sweepable offered;  /* the one whose values are in `values` */
  gboolean is_listing;

  GtkToggleButton *round_robin, *sweep;
  GtkBox *seats, *entrants; /* of PlyPlayerPicker */
  GtkGrid *sweep_grid;
  GtkDropDown *parameter;
  GtkEditable *values;
};

G_DEFINE_FINAL_TYPE(PlyLineupForm, ply_lineup_form, GTK_TYPE_BOX)

static GPtrArray *pickers_in(GtkBox *box) {
  GPtrArray *pickers = g_ptr_array_new();
  for (GtkWidget *child = gtk_widget_get_first_child(GTK_WIDGET(box)); child != NULL;
       child = gtk_widget_get_next_sibling(child))
    g_ptr_array_add(pickers, child);
  return pickers;
}

static GPtrArray *players_in(GtkBox *box) {
  GPtrArray *players = pickers_in(box);
  for (guint i = 0; i < players->len; i++)
    players->pdata[i] = ply_player_picker_get(players->pdata[i]);
  return players;
}

static void offer_values(PlyLineupForm *self) {
  guint index = gtk_drop_down_get_selected(self->parameter);
  if (self->is_listing)
    return;
  const PlyParamSpec *former = self->offered.spec;
  self->offered = index < self->sweepables->len ? g_array_index(self->sweepables, Sweepable, index)
                                                : (Sweepable){0};
  g_autofree char *values = self->offered.spec ? ply_sweep_suggest(self->offered.spec) : NULL;
  if (self->offered.spec != former)
    gtk_editable_set_text(self->values, values != NULL ? values : "");
  gtk_widget_set_sensitive(GTK_WIDGET(self->sweep_grid), values != NULL);
}

static void list_parameters(PlyLineupForm *self) {
  g_autoptr(GPtrArray) players = players_in(self->seats);
  g_autoptr(GPtrArray) labels = g_ptr_array_new_null_terminated(1, g_free, TRUE);
  guint selected = 0;
  g_array_set_size(self->sweepables, 0);
  for (guint seat = 0; seat < players->len; seat++) {
    PlyParams params = ply_player_params(players->pdata[seat]);
    for (int i = 0; i < ply_params_count(&params); i++) {
      Sweepable sweepable = {(int)seat, &params.specs[i]};
      const char *label = ply_param_spec_text(sweepable.spec, sweepable.spec->label);
      g_autofree char *values = ply_sweep_suggest(sweepable.spec);
      if (values == NULL)
        continue;
      if (sweepable.spec == self->offered.spec && sweepable.seat == self->offered.seat)
        selected = labels->len;
      g_array_append_val(self->sweepables, sweepable);
      /* TRANSLATORS: a parameter, as in "Depth of player 2". */
      g_ptr_array_add(labels, players->len > 1
                                  ? g_strdup_printf(_("%s of player %u"), label, seat + 1)
                                  : g_strdup(label));
    }
  }
  self->is_listing = TRUE;
  ply_drop_down_fill(self->parameter, (const char *const *)labels->pdata, selected);
  self->is_listing = FALSE;
  offer_values(self);
}

static void add_seat(PlyLineupForm *self, int seat, PlyPlayer *player, gboolean is_alone) {
  g_autofree char *name = g_strdup_printf(_("Player %d"), seat + 1);
  GtkWidget *label = is_alone ? NULL : ply_label_new(name, "dim-label");
  if (label != NULL)
    gtk_widget_add_css_class(label, "numeric");
  PlyPlayerPicker *picker = ply_player_picker_new(name, label);
  ply_player_picker_set(picker, self->game, player);
  g_signal_connect_swapped(picker, "changed", G_CALLBACK(list_parameters), self);
  g_signal_connect_swapped(picker, "declared", G_CALLBACK(list_parameters), self);
  gtk_box_append(self->seats, GTK_WIDGET(picker));
}

static void on_remove(PlyLineupForm *self, GtkWidget *button) {
  gtk_box_remove(self->entrants, gtk_widget_get_ancestor(button, PLY_TYPE_PLAYER_PICKER));
}

static void add_entrant(PlyLineupForm *self, PlyPlayer *player) {
  GtkWidget *remove = ply_icon_button_new("list-remove-symbolic", _("Remove Entrant"));
  PlyPlayerPicker *picker = ply_player_picker_new(_("Entrant"), remove);
  ply_player_picker_set(picker, self->game, player);
  g_signal_connect_swapped(remove, "clicked", G_CALLBACK(on_remove), self);
  gtk_box_append(self->entrants, GTK_WIDGET(picker));
}

static void on_add(PlyLineupForm *self) {
  g_autoptr(GPtrArray) taken = players_in(self->entrants);
  g_autoptr(PlyPlayer) player =
      ply_player_another(self->game, (PlyPlayer **)taken->pdata, taken->len);
  add_entrant(self, player);
}

void ply_lineup_form_set(PlyLineupForm *self, const PlyMatch *match) {
  self->game = match->state->game;
  gboolean is_alone = match->state->n_players == 1;
  gtk_button_set_label(GTK_BUTTON(self->round_robin), is_alone ? _("Compare") : _("Round-Robin"));
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->round_robin),
                              is_alone ? _("Each entrant plays the same seeds alone")
                                       : _("Every entrant against every other"));
  ply_box_remove_all(self->seats);
  ply_box_remove_all(self->entrants);
  for (int seat = 0; seat < match->state->n_players; seat++) {
    g_autoptr(PlyPlayer) player = ply_player_unattended(match->players[seat], self->game, seat);
    add_seat(self, seat, player, is_alone);
    if (seat == 0)
      add_entrant(self, player);
  }
  on_add(self);
  list_parameters(self);
}

void ply_lineup_form_list_bots(PlyLineupForm *self) {
  g_autoptr(GPtrArray) pickers = pickers_in(self->seats);
  g_ptr_array_extend_and_steal(pickers, pickers_in(self->entrants));
  for (guint i = 0; i < pickers->len; i++)
    ply_player_picker_set(pickers->pdata[i], self->game, ply_player_picker_get(pickers->pdata[i]));
}

gboolean ply_lineup_form_read(PlyLineupForm *self, PlyArenaPlan *plan, GError **error) {
  gboolean is_round_robin = gtk_toggle_button_get_active(self->round_robin);
  g_autoptr(GPtrArray) pickers = pickers_in(is_round_robin ? self->entrants : self->seats);
  for (guint i = 0; i < pickers->len; i++) {
    if (!ply_player_picker_commit(pickers->pdata[i]))
      return ply_fail(error, "%s", _("a player’s parameter is wrong; mend the one marked in red"));
    g_ptr_array_add(is_round_robin ? plan->entrants : plan->players,
                    ply_player_ref(ply_player_picker_get(pickers->pdata[i])));
  }
  if (is_round_robin && pickers->len < 2)
    return ply_fail(error, _("a round-robin takes from 2 to %d entrants"), PLY_ARENA_MAX_ENTRANTS);
  if (!gtk_toggle_button_get_active(self->sweep))
    return TRUE;
  if (self->offered.spec == NULL)
    return ply_fail(error, "%s", _("no player has a parameter to sweep; choose one that has"));
  plan->parameter = g_strdup(self->offered.spec->name);
  plan->values = ply_text_fold(gtk_editable_get_text(self->values));
  plan->swept_player = self->offered.seat + 1;
  return TRUE;
}

static void ply_lineup_form_dispose(GObject *object) {
  PLY_LINEUP_FORM(object)->is_listing = TRUE;
  G_OBJECT_CLASS(ply_lineup_form_parent_class)->dispose(object);
}

static void ply_lineup_form_finalize(GObject *object) {
  g_array_unref(PLY_LINEUP_FORM(object)->sweepables);
  G_OBJECT_CLASS(ply_lineup_form_parent_class)->finalize(object);
}

static void ply_lineup_form_class_init(PlyLineupFormClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_lineup_form_dispose;
  G_OBJECT_CLASS(class)->finalize = ply_lineup_form_finalize;
  PLY_SET_TEMPLATE(class, "arena-lineup.ui", PlyLineupForm, round_robin, sweep, seats, entrants,
                   sweep_grid, values);
  PLY_BIND_CALLBACKS(class, on_add);
}

static void ply_lineup_form_init(PlyLineupForm *self) {
  self->sweepables = g_array_new(FALSE, FALSE, sizeof(Sweepable));
  gtk_widget_init_template(GTK_WIDGET(self));
  self->parameter = ply_drop_down_new(_("Parameter"));
  g_signal_connect_swapped(self->parameter, "notify::selected", G_CALLBACK(offer_values), self);
  gtk_grid_attach(self->sweep_grid, GTK_WIDGET(self->parameter), 1, 0, 1, 1);
}
