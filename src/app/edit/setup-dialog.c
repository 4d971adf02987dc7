#include "app/edit/setup-dialog.h"

#include "app/edit/piece-grid.h"
#include "app/kit/params-form.h"
#include "base/text.h"
#include "document/format/position-io.h"
#include "session/edit/edited-match.h"

/* A long recording knows more draws than anyone would edit. */
#define MAX_SHOWN_DRAWS 500

struct _PlySetupDialog {
  PlyDialog parent;
  char *shown_draws;
  GtkSpinButton *width, *height;
  GtkEditable *seed, *draws;
  GtkWidget *rules_group, *draws_group, *pieces_group;
  PlyPieceGrid *pieces; /* NULL in a game whose pieces have no traits */
  PlyParamsForm *rules;
};

G_DEFINE_FINAL_TYPE(PlySetupDialog, ply_setup_dialog, PLY_TYPE_DIALOG)

static gboolean has_new_draws(PlySetupDialog *self) {
  return !g_str_equal(gtk_editable_get_text(self->draws), self->shown_draws);
}

static gboolean read_draws(PlySetupDialog *self, PlyMatch *match, GError **error) {
  g_autoptr(GBytes) draws =
      ply_draws_parse(match->state, gtk_editable_get_text(self->draws), error);
  if (draws != NULL)
    ply_match_set_coming(match, draws);
  return draws != NULL;
}

static gboolean confirm(PlyDialog *dialog, GError **error) {
  PlySetupDialog *self = PLY_SETUP_DIALOG(dialog);
  PlySession *session = ply_context_of(self)->session;
  const PlyMatch *former = ply_session_get_match(session);
  const PlyState *board = former->state;
  guint64 seed = 0;
  if (!ply_params_form_commit(self->rules) ||
      !ply_text_to_seed(gtk_editable_get_text(self->seed), &seed, error))
    return FALSE;
  PlySetup setup = {board->game, ply_spin_get(self->width), ply_spin_get(self->height),
                    board->n_players, *ply_params_form_get(self->rules)};
  gboolean reshapes = setup.width != board->width || setup.height != board->height ||
                      !ply_params_equal(&setup.rules, &board->rules);
  g_autoptr(PlyState) edited = ply_state_copy(board);
  if (self->pieces != NULL)
    ply_piece_grid_apply(self->pieces, edited);
  reshapes |= !ply_position_equal(edited, board);
  if (!reshapes && seed == former->chance.seed && !has_new_draws(self))
    return TRUE;
  PlyState *state =
      reshapes ? board->game->editor->reshape(edited, &setup, error) : g_steal_pointer(&edited);
  if (state == NULL)
    return FALSE;
  g_autoptr(PlyMatch) match = ply_match_new_edited(former, state);
  match->chance.seed = seed;
  if (has_new_draws(self) && !read_draws(self, match, error))
    return FALSE;
  ply_session_restart_from(session, match, NULL);
  return TRUE;
}

static void ply_setup_dialog_finalize(GObject *object) {
  g_free(PLY_SETUP_DIALOG(object)->shown_draws);
  G_OBJECT_CLASS(ply_setup_dialog_parent_class)->finalize(object);
}

static void ply_setup_dialog_class_init(PlySetupDialogClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_setup_dialog_finalize;
  PLY_DIALOG_CLASS(class)->confirm = confirm;
  PLY_SET_TEMPLATE(class, "setup-dialog.ui", PlySetupDialog, width, height, seed, draws,
                   rules_group, draws_group, pieces_group, rules);
}

static void ply_setup_dialog_init(PlySetupDialog *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}

static void show_draws(PlySetupDialog *self, const PlyMatch *match) {
  const PlyGame *game = match->state->game;
  g_autoptr(GBytes) coming = ply_chance_coming(&match->chance);
  g_autoptr(GBytes) first = g_bytes_new_from_bytes(
      coming, 0, MIN(g_bytes_get_size(coming), MAX_SHOWN_DRAWS * sizeof(PlyDraw)));
  self->shown_draws = ply_draws_format(game->draw_syntax, first);
  gtk_editable_set_text(self->draws, self->shown_draws);
  gtk_widget_set_visible(self->draws_group, game->draws_key != NULL);
  if (game->draws_key == NULL)
    return;
  adw_preferences_group_set_title(ADW_PREFERENCES_GROUP(self->draws_group), _(game->draws_label));
  ply_widget_set_name(self->draws, _(game->draws_label));
  if (game->draw_syntax != NULL)
    adw_preferences_group_set_description(ADW_PREFERENCES_GROUP(self->draws_group),
                                          _(game->draw_syntax->help));
}

static void show_pieces(PlySetupDialog *self, const PlyState *state) {
  if (state->game->editor->traits == NULL)
    return;
  self->pieces = ply_piece_grid_new(state);
  adw_preferences_group_add(ADW_PREFERENCES_GROUP(self->pieces_group), GTK_WIDGET(self->pieces));
  gtk_widget_set_visible(self->pieces_group, TRUE);
}

void ply_setup_dialog_present(PlyContext *context) {
  PlySession *session = context->session;
  ply_playback_pause(ply_playback_of(session));
  const PlyMatch *match = ply_session_get_match(session);
  const PlyState *state = match->state;
  PlySetupDialog *self = g_object_new(PLY_TYPE_SETUP_DIALOG, NULL);
  g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, match->chance.seed);
  ply_spin_set(self->width, state->width, state->game->min_side, state->game->max_side);
  ply_spin_set(self->height, state->height, state->game->min_side, state->game->max_side);
  gtk_editable_set_text(self->seed, seed);
  gtk_widget_set_visible(self->rules_group, ply_params_count(&state->rules) > 0);
  ply_params_form_set(self->rules, &state->rules);
  show_draws(self, match);
  show_pieces(self, state);
  ply_dialog_present(self, context);
  gtk_widget_grab_focus(GTK_WIDGET(self->width));
}
