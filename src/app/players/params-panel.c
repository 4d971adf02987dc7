/* What the watched agent does, and its parameters. */
#include "app/kit/panel.h"
#include "app/kit/params-form.h"

G_DECLARE_FINAL_TYPE(PlyParamsPanel, ply_params_panel, PLY, PARAMS_PANEL, PlyPanel)

struct _PlyParamsPanel {
  PlyPanel parent;
  PlyParamsForm *form;
  GtkLabel *summary;
};

G_DEFINE_FINAL_TYPE(PlyParamsPanel, ply_params_panel, PLY_TYPE_PANEL)

static void on_edited(PlyParamsPanel *self) {
  PlySession *session = ply_panel_session(self);
  PlyParams params = *ply_params_form_get(self->form);
  g_autoptr(GError) error = NULL;
  if (!ply_params_suit(&params, ply_session_get_game(session), &error)) {
    params = ply_player_params(ply_session_get_watched_player(session));
    ply_params_form_set(self->form, &params);
    ply_params_form_show_error(self->form, error->message);
    return;
  }
  g_autoptr(PlyPlayer) player =
      ply_player_with_params(ply_session_get_watched_player(session), &params);
  ply_session_set_player(session, ply_session_get_seat(session), player);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyParamsPanel *self = PLY_PARAMS_PANEL(panel);
  const PlyPlayer *player = ply_session_get_watched_player(session);
  gboolean is_bot = player->agent->is_external; /* it declares its parameters as it decides */
  if (!(changes &
        (PLY_CHANGED_PLAYERS | PLY_CHANGED_TEACHING | (is_bot ? PLY_CHANGED_DECISION : 0))))
    return;
  gboolean is_brief = is_bot || ply_panel_context(self)->is_presenting;
  ply_label_show(self->summary, is_brief ? NULL : _(player->agent->summary));
  PlyParams params = ply_player_params(player);
  ply_params_form_set(self->form, &params);
  gtk_widget_set_visible(GTK_WIDGET(self), !is_bot || params.specs != NULL);
}

static void ply_params_panel_class_init(PlyParamsPanelClass *class) {
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_PLAYER;
  PLY_PANEL_CLASS(class)->is_spoiler_free = TRUE;
}

static void ply_params_panel_init(PlyParamsPanel *self) {
  GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 8));
  self->form = g_object_new(ply_params_form_get_type(), NULL);
  self->summary = GTK_LABEL(ply_label_new("", "dim-label"));
  ply_params_form_set_limit(self->form, 1);
  g_signal_connect_swapped(self->form, "edited", G_CALLBACK(on_edited), self);
  gtk_box_append(box, GTK_WIDGET(self->form));
  gtk_box_append(box, GTK_WIDGET(self->summary));
  adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(box));
}
