#include "app/compare/beside-panel.h"

#include "app/board/board-view.h"
#include "app/compare/counts.h"
#include "app/players/player-picker.h"

/* A small board has no use for cells of more pixels than this. */
#define AMPLE_CELL 38
#define LEAST_CELL 14
#define NAME_HEIGHT 36
#define COUNTS_HEIGHT 60

struct _PlyBesidePanel {
  PlyPanel parent;
  PlyPlayer *rival; /* NULL while the board is alone */
  const PlyGame *game;
  PlySession *mirror; /* the window's position, with the rival in the watched seat */

  GtkLabel *left_name, *right_name;
  AdwBin *left, *right;
  PlyPair *sides;
  GtkWidget *rival_side, *close;
  PlyCounts *counts;
};

G_DEFINE_FINAL_TYPE(PlyBesidePanel, ply_beside_panel, PLY_TYPE_PANEL)

static void name_side(GtkLabel *label, const PlyPlayer *player, const PlyPlayer *other) {
  g_autofree char *name = ply_player_name_beside(player, other);
  gtk_label_set_label(label, name);
}

/* While the window's own decision is concealed, the rival's would give it away. */
static void show_both(PlyBesidePanel *self) {
  PlySession *session = ply_panel_session(self);
  if (self->rival == NULL)
    return;
  const PlyPlayer *own = ply_session_get_match(session)->players[ply_session_get_seat(session)];
  gboolean has_decision = ply_session_get_explanation(session) != NULL;
  name_side(self->left_name, own, self->rival);
  name_side(self->right_name, self->rival, own);
  gtk_widget_set_visible(adw_bin_get_child(self->right), has_decision);
  ply_counts_show(self->counts, (PlySession *[]){session, has_decision ? self->mirror : session},
                  NULL);
}

static void add_mirror(PlyBesidePanel *self, PlyScenario *scenario) {
  PlyPanel *board =
      g_object_new(PLY_TYPE_BOARD_VIEW, "can-target", FALSE, "can-focus", FALSE, NULL);
  self->mirror = ply_session_new_beside(ply_panel_session(self), scenario);
  ply_panel_attach(board, self->mirror);
  ply_widget_set_name(ply_board_view_get_area(PLY_BOARD_VIEW(board)),
                      _("The Other Player’s Board"));
  adw_bin_set_child(self->right, GTK_WIDGET(board));
  g_signal_connect_swapped(self->mirror, "changed", G_CALLBACK(show_both), self);
}

static void mirror_position(PlyBesidePanel *self, PlySession *session) {
  g_autoptr(PlyMatch) match = ply_match_copy(ply_session_get_match(session));
  ply_match_set_player(match, ply_session_get_seat(session), self->rival);
  PlyScenario *scenario = ply_scenario_new(match);
  scenario->seat = ply_session_get_seat(session);
  if (self->mirror == NULL)
    add_mirror(self, scenario);
  else
    ply_session_open(self->mirror, scenario, NULL, PLY_OPEN_EXAMPLE);
}

static PlyWish wish_for_one(PlyBesidePanel *self) {
  PlyLook look = ply_look_of(self);
  const PlyScene *scene = ply_session_get_scene(ply_panel_session(self));
  PlyWish wish = {.chrome = self->rival != NULL ? NAME_HEIGHT : 0};
  ply_board_natural_size(scene, &look, &wish.width, &wish.height);
  double share = MIN(AMPLE_CELL * look.scale * (scene->width + 2) / wish.width, 1);
  wish.width *= share;
  wish.height *= share;
  wish.least_scale = scene->is_grid ? LEAST_CELL * (scene->width + 2) / wish.width : 0;
  return wish;
}

PlyWish ply_beside_panel_wish(PlyBesidePanel *self) {
  PlyWish wish = wish_for_one(self);
  if (self->rival != NULL) {
    wish.width *= 2;
    wish.chrome += COUNTS_HEIGHT;
  }
  return wish;
}

gboolean ply_beside_panel_is_comparing(PlyBesidePanel *self) {
  return self->rival != NULL;
}

static void mirror_view(PlyBesidePanel *self, PlySession *session) {
  const PlyScene *scene = ply_session_get_scene(session);
  for (guint i = 0; i < scene->layers->len; i++) {
    const PlyLayer *layer = &g_array_index(scene->layers, PlyLayer, i);
    ply_layer_toggles_set(ply_session_get_layers(self->mirror), layer->id,
                          ply_layer_is_shown(layer, ply_session_get_layers(session)));
  }
  for (int side = 0; side < 2; side++)
    ply_pair_set_wish(self->sides, side, wish_for_one(self));
  ply_session_set_step(self->mirror, ply_session_get_step(session));
  ply_session_emit(self->mirror, PLY_CHANGED_SCENE);
}

/* Takes `rival`, which may be NULL. */
static void set_rival(PlyBesidePanel *self, PlyPlayer *rival) {
  g_clear_pointer(&self->rival, ply_player_unref);
  self->rival = rival;
  gtk_widget_set_visible(self->rival_side, rival != NULL);
  if (rival == NULL && self->mirror != NULL)
    ply_session_cancel_thinking(self->mirror);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyBesidePanel *self = PLY_BESIDE_PANEL(panel);
  if (changes & PLY_CHANGED_OPENED || self->game != ply_session_get_game(session))
    set_rival(self, NULL);
  self->game = ply_session_get_game(session);
  if (self->rival != NULL && (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_PLAYERS)))
    mirror_position(self, session);
  if (self->rival != NULL && (changes & (PLY_CHANGED_POSITION | PLY_CHANGED_SCENE)))
    mirror_view(self, session);
}

/* `player` may be NULL. */
static void compare_with(PlyBesidePanel *self, PlyPlayer *player) {
  set_rival(self, player != NULL ? ply_player_unattended(player, self->game, 0) : NULL);
  changed(PLY_PANEL(self), ply_panel_session(self), PLY_CHANGED_POSITION);
  ply_session_emit(ply_panel_session(self), PLY_CHANGED_SCENE);
}

static void activate(GSimpleAction *action, GVariant *text, gpointer self) {
  g_autoptr(PlyPlayer) player =
      ply_player_parse(PLY_BESIDE_PANEL(self)->game, g_variant_get_string(text, NULL), NULL);
  compare_with(self, player);
}

static void on_step_shown(PlyBesidePanel *self, const PlyStaging *staging) {
  compare_with(self, staging != NULL ? staging->beside : NULL);
}

static void attached(PlyPanel *panel, PlySession *session) {
  g_object_bind_property(ply_panel_context(panel), "presenting", PLY_BESIDE_PANEL(panel)->close,
                         "visible", G_BINDING_INVERT_BOOLEAN);
  ply_actions_add(panel, &(GActionEntry){"beside", activate, "s"}, 1);
  ply_follow(panel, ply_panel_context(panel)->course, "step-shown", G_CALLBACK(on_step_shown));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  adw_bin_set_child(PLY_BESIDE_PANEL(object)->left, g_value_get_object(value));
}

static void ply_beside_panel_unrealize(GtkWidget *widget) {
  set_rival(PLY_BESIDE_PANEL(widget), NULL);
  GTK_WIDGET_CLASS(ply_beside_panel_parent_class)->unrealize(widget);
}

static void ply_beside_panel_dispose(GObject *object) {
  PlyBesidePanel *self = PLY_BESIDE_PANEL(object);
  if (self->mirror != NULL)
    g_signal_handlers_disconnect_by_data(self->mirror, self);
  g_clear_object(&self->mirror);
  G_OBJECT_CLASS(ply_beside_panel_parent_class)->dispose(object);
}

static void ply_beside_panel_class_init(PlyBesidePanelClass *class) {
  G_OBJECT_CLASS(class)->dispose = ply_beside_panel_dispose;
  G_OBJECT_CLASS(class)->set_property = set_property;
  GTK_WIDGET_CLASS(class)->unrealize = ply_beside_panel_unrealize;
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  g_object_class_install_property(
      G_OBJECT_CLASS(class), 1,
      g_param_spec_object("board", NULL, NULL, GTK_TYPE_WIDGET, G_PARAM_WRITABLE));
  PLY_SET_TEMPLATE(class, "compare-beside.ui", PlyBesidePanel, left_name, right_name, left, right,
                   sides, rival_side, close, counts);
}

static void ply_beside_panel_init(PlyBesidePanel *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
