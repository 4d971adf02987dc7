/* Which player is watched, and its agent. */
#include "app/kit/panel.h"
#include "app/players/bot-list.h"
#include "model/catalog.h"

/* More buttons than this would leave the agent no room for its name. */
#define SEATS_BESIDE_AGENT 4

G_DECLARE_FINAL_TYPE(PlyPlayerPanel, ply_player_panel, PLY, PLAYER_PANEL, PlyPanel)

struct _PlyPlayerPanel {
  PlyPanel parent;
  GtkBox *seats;
  GtkWidget *seat_buttons[PLY_MAX_PLAYERS];
  GtkMenuButton *agent;
  GtkLabel *agent_name;
  GtkWidget *trial;
};

G_DEFINE_FINAL_TYPE(PlyPlayerPanel, ply_player_panel, PLY_TYPE_PANEL)

/* It takes all that a scenario's `player` line does. */
static void choose_agent(GSimpleAction *action, GVariant *text, gpointer self) {
  PlySession *session = ply_panel_session(self);
  g_autoptr(PlyPlayer) player =
      ply_player_parse(ply_session_get_game(session), g_variant_get_string(text, NULL), NULL);
  if (player != NULL)
    ply_session_set_player(session, ply_session_get_seat(session), player);
}

static void choose_seat(GSimpleAction *action, GVariant *number, gpointer self) {
  ply_session_set_seat(ply_panel_session(self), g_variant_get_int32(number) - 1);
}

static void next_seat(GSimpleAction *action, GVariant *parameter, gpointer self) {
  PlySession *session = ply_panel_session(self);
  int n_players = ply_session_get_match(session)->state->n_players;
  ply_session_set_seat(session, (ply_session_get_seat(session) + 1) % n_players);
}

/* Each time that the menu opens, since the game and the user's bots change. */
static void list_agents(GtkMenuButton *button, gpointer self) {
  const PlyGame *game = ply_session_get_game(ply_panel_session(self));
  g_autoptr(GMenu) menu = g_menu_new();
  g_autoptr(GMenu) agents = g_menu_new();
  g_autoptr(GMenu) changes = g_menu_new();
  g_autoptr(GMenuItem) edit = g_menu_item_new(_("_Edit Bot…"), "win.edit-bot");
  for (const PlyAgent *const *agent = ply_catalog_agents(game); *agent != NULL; agent++)
    if (!(*agent)->is_external)
      ply_menu_append_text(agents, _((*agent)->label), "win.agent",
                           g_variant_new_string((*agent)->name));
  g_menu_item_set_attribute(edit, "hidden-when", "s", "action-disabled");
  g_menu_append(changes, _("_Add Bot…"), "win.add-bot");
  g_menu_append_item(changes, edit);
  g_menu_append_section(menu, NULL, G_MENU_MODEL(agents));
  ply_bot_list_append_to(menu, game, "win.bot");
  g_menu_append_section(menu, NULL, G_MENU_MODEL(changes));
  gtk_menu_button_set_menu_model(button, G_MENU_MODEL(menu));
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {
      {"agent", choose_agent, "s", "''"},
      {"seat", choose_seat, "i", "1"},
      {"next-seat", next_seat},
  };
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyPlayerPanel *self = PLY_PLAYER_PANEL(panel);
  const PlyPlayer *player = ply_session_get_watched_player(session);
  int n_players = ply_session_get_match(session)->state->n_players;
  if (!(changes & PLY_CHANGED_PLAYERS))
    return;
  gtk_widget_set_visible(GTK_WIDGET(self->seats), n_players > 1);
  gtk_orientable_set_orientation(GTK_ORIENTABLE(gtk_widget_get_parent(GTK_WIDGET(self->seats))),
                                 n_players > SEATS_BESIDE_AGENT ? GTK_ORIENTATION_VERTICAL
                                                                : GTK_ORIENTATION_HORIZONTAL);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    gtk_widget_set_visible(self->seat_buttons[seat], seat < n_players);
  ply_action_set_state(self, "seat", g_variant_new_int32(ply_session_get_seat(session) + 1));
  ply_action_set_state(self, "agent", g_variant_new_string(player->agent->name));
  gtk_label_set_label(self->agent_name, ply_player_label(player));
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->agent), _(player->agent->summary));
  gtk_widget_set_visible(self->trial, ply_session_has_trial(session));
}

static void ply_player_panel_class_init(PlyPlayerPanelClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_PLAYER;
  PLY_PANEL_CLASS(class)->is_spoiler_free = TRUE;
  PLY_SET_TEMPLATE(class, "player-panel.ui", PlyPlayerPanel, seats, agent, agent_name, trial);
}

static GtkWidget *new_seat_button(int seat) {
  g_autofree char *number = g_strdup_printf("%d", seat + 1);
  g_autofree char *name = g_strdup_printf(_("Watch Player %d"), seat + 1);
  GtkBox *content = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
  gtk_box_append(content, ply_swatch_new(ply_role_player(seat)));
  gtk_box_append(content, gtk_label_new(number));
  GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "child", content, "tooltip-text", name,
                                   "focus-on-click", FALSE, "action-target",
                                   g_variant_new_int32(seat + 1), "action-name", "win.seat", NULL);
  gtk_widget_add_css_class(button, "seat");
  ply_widget_set_name(button, name);
  return button;
}

static void ply_player_panel_init(PlyPlayerPanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  gtk_menu_button_set_create_popup_func(self->agent, list_agents, self, NULL);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++) {
    self->seat_buttons[seat] = new_seat_button(seat);
    gtk_box_append(self->seats, self->seat_buttons[seat]);
  }
}
