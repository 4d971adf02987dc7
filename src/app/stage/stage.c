#include "app/stage/stage.h"

#include "app/compare/beside-panel.h"
#include "app/kit/pair.h"
#include "app/kit/settings.h"
#include "app/stage/curve-panel.h"
#include "app/tree/tree-panel.h"
#include "session/tree/explorer.h"

/* On a narrower stage the tree makes way for the editor, and for a lesson that is not about it. */
#define ROOMY_WIDTH 1150
/* The most that the window's side columns take from it. */
#define COLUMNS_WIDTH 720
#define CAPTION_HEIGHT 28
/* How much of its usual size the board asks for, in a lesson that is about the tree. */
#define MINOR_BOARD 0.55

/* A learning curve takes the tree's place. */
typedef enum { VIEW_BOARD, VIEW_BOTH, VIEW_TREE } View;
static const char *const view_names[] = {"board", "both", "tree", NULL};

struct _PlyStage {
  PlyPanel parent;
  View view;
  const PlyAgent *tree_agent, *curve_agent; /* the last that were seen to make one */
  gboolean has_tree, has_curve, is_about_tree;
  gboolean is_shared; /* the tree has said how much room it wants */
  PlyTreeForm form;   /* that it was asked to have then */

  GtkWidget *switcher, *both, *alone, *board_side, *tree_side, *note, *frontier;
  GtkLabel *caption;
  PlyPair *pair;
  PlyBoardView *board;
  PlyBesidePanel *beside;
  PlyTreePanel *tree;
  PlyCurvePanel *curve;
};

G_DEFINE_FINAL_TYPE(PlyStage, ply_stage, PLY_TYPE_PANEL)

PlyBoardView *ply_stage_get_board(PlyStage *self) {
  return self->board;
}

/* Straight after a slide, it has no width of its own yet. */
static gboolean is_roomy(PlyStage *self) {
  int window_width = gtk_widget_get_width(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(self))));
  return MAX(gtk_widget_get_width(GTK_WIDGET(self)), window_width - COLUMNS_WIDTH) >= ROOMY_WIDTH;
}

/* Beside a tree it keeps its room, so that selecting a node does not move the board. */
static void show_caption(PlyStage *self, PlySession *session) {
  const char *caption = self->has_tree ? ply_session_get_scene(session)->caption : NULL;
  gboolean is_expected = gtk_widget_get_visible(GTK_WIDGET(self->tree)) ||
                         (self->has_tree && ply_session_get_step(session) != PLY_STEP_END);
  gtk_label_set_label(self->caption, caption != NULL ? caption : "");
  gtk_widget_set_visible(GTK_WIDGET(self->caption), caption != NULL || is_expected);
}

/* The tree and the curve also hide by themselves, as while a class predicts the move. */
static void show_board(PlyStage *self) {
  gboolean is_shared = gtk_widget_get_visible(GTK_WIDGET(self->tree)) ||
                       gtk_widget_get_visible(GTK_WIDGET(self->curve));
  gtk_widget_set_visible(self->tree_side, is_shared);
  gtk_widget_set_visible(self->board_side, self->view != VIEW_TREE ||
                                               ply_panel_context(self)->is_editing || !is_shared);
  show_caption(self, ply_panel_session(self));
}

static void name_views(PlyStage *self) {
  g_object_set(self->both, "tooltip-text",
               self->has_curve ? _("The board and the curve (2)") : _("The board and the tree (2)"),
               NULL);
  g_object_set(self->alone, "label", self->has_curve ? _("Curve") : _("Tree"), "tooltip-text",
               self->has_curve ? _("The curve alone (3)") : _("The tree alone (3)"), NULL);
}

static void arrange(PlyStage *self) {
  const PlyContext *context = ply_panel_context(self);
  gboolean is_offered =
      (self->has_tree || self->has_curve) && (!context->is_editing || is_roomy(self));
  gboolean is_shown = is_offered && self->view != VIEW_BOARD;
  gtk_widget_set_visible(GTK_WIDGET(self->tree), is_shown && self->has_tree);
  gtk_widget_set_visible(GTK_WIDGET(self->curve), is_shown && self->has_curve);
  gtk_widget_set_visible(self->switcher, is_offered && !context->is_presenting);
  /* Under two boards, nobody could tell whose it is. */
  gtk_widget_set_visible(self->frontier, !ply_beside_panel_is_comparing(self->beside));
  gtk_widget_set_visible(self->note, !context->is_editing);
  show_board(self);
}

static void set_view(PlyStage *self, View view) {
  self->view = view;
  ply_action_set_state(self, "view", g_variant_new_string(view_names[view]));
  arrange(self);
}

/* What a lesson's step shows is no choice of the user's, and is not remembered. */
static void choose(PlyStage *self, View view) {
  if (!self->has_tree && !self->has_curve) {
    ply_session_notice(ply_panel_session(self), _("This decision has no search tree"));
    return;
  }
  set_view(self, view);
  if (ply_panel_context(self)->course->lesson == NULL)
    ply_settings_store_flag("tree", view != VIEW_BOARD);
}

static void choose_view(GSimpleAction *action, GVariant *name, gpointer self) {
  for (View view = VIEW_BOARD; view <= VIEW_TREE; view++)
    if (g_str_equal(view_names[view], g_variant_get_string(name, NULL)))
      choose(self, view);
}

static void next_view(GSimpleAction *action, GVariant *parameter, gpointer self) {
  choose(self, (PLY_STAGE(self)->view + 1) % (VIEW_TREE + 1));
}

static void open_tree(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlyStage *self = data;
  gboolean finds = g_str_equal(g_action_get_name(G_ACTION(action)), "find-nodes");
  choose(self, MAX(self->view, VIEW_BOTH));
  if (gtk_widget_get_visible(GTK_WIDGET(self->tree)))
    (finds ? ply_tree_panel_find : ply_tree_panel_enter)(self->tree);
}

static View usual_view(void) {
  return ply_settings_get_flag("tree", TRUE) ? VIEW_BOTH : VIEW_BOARD;
}

/* An agent that has built one tree keeps its place, so that the board holds still through a wait, a
 * tick with no search and the end of the game. */
static void follow_decision(PlyStage *self, PlySession *session) {
  const PlyExplanation *explanation = ply_session_get_explanation(session);
  if (explanation == NULL && !ply_session_is_settled(session))
    return;
  const PlyAgent *agent = explanation != NULL
                              ? explanation->match->players[explanation->seat]->agent
                              : ply_session_get_watched_player(session)->agent;
  if (ply_session_tree(session) != NULL)
    self->tree_agent = agent;
  else if (ply_session_curve(session) != NULL)
    self->curve_agent = agent;
  gboolean had_curve = self->has_curve;
  self->has_tree = agent == self->tree_agent;
  self->has_curve = agent == self->curve_agent && !self->has_tree;
  if (self->has_curve != had_curve)
    name_views(self);
}

/* For the same reason, a player's first tree speaks for all that follow. */
static void share_room(PlyStage *self, PlySession *session) {
  PlyWish wish = ply_beside_panel_wish(self->beside);
  wish.chrome += CAPTION_HEIGHT;
  if (self->is_about_tree) {
    wish.width *= MINOR_BOARD;
    wish.height *= MINOR_BOARD;
    wish.least_scale /= MINOR_BOARD;
  }
  ply_pair_set_wish(self->pair, 0, wish);
  if (self->has_curve) {
    ply_pair_set_wish(self->pair, 1, ply_curve_panel_wish(self->curve));
    self->is_shared = FALSE;
  }
  if (!ply_session_is_settled(session) || ply_session_tree(session) == NULL)
    return;
  PlyTreeForm form = ply_explorer_form(session);
  if (self->is_shared && form == self->form)
    return;
  self->form = form;
  self->is_shared = ply_tree_panel_wish(self->tree, &wish);
  ply_pair_set_wish(self->pair, 1, wish);
}

static void on_step_shown(PlyStage *self, const PlyStaging *staging) {
  self->is_about_tree = staging != NULL && ply_staging_is_about_tree(staging);
  gboolean is_about_curve = staging != NULL && (staging->panels & PLY_SHOW_CURVE);
  share_room(self, ply_panel_session(self));
  gboolean has_room = staging == NULL || (is_roomy(self) && staging->beside == NULL);
  set_view(self, self->is_about_tree || is_about_curve ? VIEW_BOTH
                 : has_room                            ? usual_view()
                                                       : VIEW_BOARD);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyStage *self = PLY_STAGE(panel);
  /* All bots are one agent, and the next may build no tree. */
  if ((changes & PLY_CHANGED_PLAYERS) && self->tree_agent != NULL && self->tree_agent->is_external)
    self->tree_agent = NULL;
  if (changes & (PLY_CHANGED_PLAYERS | PLY_CHANGED_TEACHING))
    self->is_shared = FALSE;
  if (changes & PLY_CHANGED_DECISION)
    follow_decision(self, session);
  if (!(changes & (PLY_CHANGED_SCENE | PLY_CHANGED_SELECTION | PLY_CHANGED_TEACHING)))
    return;
  arrange(self);
  share_room(self, session);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {{"view", choose_view, "s", "'both'"},
                                         {"next-view", next_view},
                                         {"tree", open_tree},
                                         {"find-nodes", open_tree}};
  PlyStage *self = PLY_STAGE(panel);
  PlyContext *context = ply_panel_context(self);
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  ply_follow(self, self->tree, "notify::visible", G_CALLBACK(show_board));
  ply_follow(self, self->curve, "notify::visible", G_CALLBACK(show_board));
  ply_follow(self, context, "notify::editing", G_CALLBACK(arrange));
  ply_follow(self, context->course, "step-shown", G_CALLBACK(on_step_shown));
  set_view(self, usual_view());
}

static void ply_stage_class_init(PlyStageClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "stage.ui", PlyStage, switcher, both, alone, board_side, tree_side, note,
                   caption, pair, board, beside, tree, curve, frontier);
}

static void ply_stage_init(PlyStage *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  name_views(self);
}
