#include "app/files/new-game-dialog.h"

#include "app/files/files.h"
#include "app/files/seat-grid.h"
#include "app/kit/params-form.h"
#include "base/text.h"
#include "model/catalog.h"
#include "session/files/disk.h"
#include "session/playback/people.h"

struct _PlyNewGameDialog {
  PlyDialog parent;
  const PlyGame *game;
  GtkBox *games;
  GtkSpinButton *width, *height, *players;
  PlySeatGrid *seats;
  GtkWidget *rules_group;
  GtkEditable *seed;
  PlyParamsForm *rules;
};

G_DEFINE_FINAL_TYPE(PlyNewGameDialog, ply_new_game_dialog, PLY_TYPE_DIALOG)

static void on_count_changed(PlyNewGameDialog *self) {
  ply_seat_grid_set_count(self->seats, gtk_spin_button_get_value_as_int(self->players));
}

static void on_game_toggled(PlyNewGameDialog *self, GtkToggleButton *button) {
  const PlyGame *game = ply_catalog_find_game(gtk_widget_get_name(GTK_WIDGET(button)), NULL);
  if (!gtk_toggle_button_get_active(button))
    return;
  PlySetup setup = ply_setup_defaults(game);
  self->game = game;
  ply_spin_set(self->width, setup.width, game->min_side, game->max_side);
  ply_spin_set(self->height, setup.height, game->min_side, game->max_side);
  ply_spin_set(self->players, ply_seat_grid_set_game(self->seats, game), game->min_players,
               game->max_players);
  on_count_changed(self);
  gtk_widget_set_visible(GTK_WIDGET(self->players), game->min_players < game->max_players);
  gtk_widget_set_visible(self->rules_group, ply_params_count(&setup.rules) > 0);
  ply_params_form_set(self->rules, &setup.rules);
  ply_dialog_show_error(self, NULL);
}

static void on_shuffle(PlyNewGameDialog *self) {
  g_autofree char *seed = g_strdup_printf("%d", g_random_int_range(1, 1000000));
  gtk_editable_set_text(self->seed, seed);
}

static void start(PlyContext *context, gpointer scenario) {
  ply_session_open_read(context->session, ply_scenario_copy(scenario), NULL, NULL, PLY_OPEN_FILE);
  if (ply_session_is_persons_turn(context->session))
    gtk_widget_activate_action(GTK_WIDGET(context->window), "win.play-yourself", NULL);
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlyNewGameDialog *self = PLY_NEW_GAME_DIALOG(dialog);
  guint64 seed = 0;
  if (!ply_params_form_commit(self->rules) ||
      !ply_text_to_seed(gtk_editable_get_text(self->seed), &seed, error))
    return FALSE;
  PlySetup setup = {self->game, ply_spin_get(self->width), ply_spin_get(self->height),
                    ply_spin_get(self->players), *ply_params_form_get(self->rules)};
  g_autoptr(PlyScenario) scenario = ply_scenario_new_standard(&setup, seed, error);
  if (scenario == NULL || !ply_seat_grid_apply(self->seats, scenario, error))
    return FALSE;
  scenario->seat = ply_seat_to_watch(ply_scenario_end(scenario));
  gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
  ply_files_guard(ply_context_of(self), start, g_steal_pointer(&scenario),
                  (GDestroyNotify)ply_scenario_free);
  return TRUE;
}

static void ply_new_game_dialog_class_init(PlyNewGameDialogClass *class) {
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "new-game-dialog.ui", PlyNewGameDialog, games, width, height, players,
                   seats, rules_group, seed, rules);
  PLY_BIND_CALLBACKS(class, on_count_changed, on_shuffle);
}

static void ply_new_game_dialog_init(PlyNewGameDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_editable_set_text(self->seed, "1");
}

void ply_new_game_dialog_present(PlyContext *context) {
  PlyNewGameDialog *self = g_object_new(PLY_TYPE_NEW_GAME_DIALOG, NULL);
  const PlyGame *current = ply_session_get_game(context->session);
  GtkToggleButton *group = NULL;
  for (const PlyGame *const *game = ply_catalog_games(); *game != NULL; game++) {
    group = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _((*game)->label), "name", (*game)->name,
                         "group", group, NULL);
    g_signal_connect_swapped(group, "toggled", G_CALLBACK(on_game_toggled), self);
    gtk_box_append(self->games, GTK_WIDGET(group));
    gtk_toggle_button_set_active(group, *game == current);
  }
  ply_dialog_present(self, context);
}
