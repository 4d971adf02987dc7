#include "app/teach/stage.h"

#include "session/tree/explorer.h"

/* The tree can be fitted only once its panel has been laid out. */
#define FRAMES_TO_LAY_OUT 3

/* In a lower window the tree starts folded, unless the step is about it. */
#define HEIGHT_FOR_TREE 850

typedef struct {
  guint32 node;
  gboolean shows_whole_tree;
  int frames;
} TreeWish;

/* Whatever the user did meanwhile may have left another tree, or none. */
static gboolean dress_tree(GtkWidget *window, GdkFrameClock *clock, gpointer data) {
  TreeWish *wish = data;
  PlySession *session = ply_context_of(window)->session;
  const PlyTree *tree = ply_session_tree(session);
  PlySelection selection = PLY_NO_SELECTION;
  if (g_object_get_data(G_OBJECT(window), "tree-wish") != wish)
    return G_SOURCE_REMOVE;
  if (!ply_session_is_settled(session) || ++wish->frames < FRAMES_TO_LAY_OUT)
    return G_SOURCE_CONTINUE;
  selection.node = wish->node;
  if (tree != NULL && wish->node < ply_tree_size(tree))
    ply_session_select(session, selection);
  if (tree != NULL && wish->shows_whole_tree)
    gtk_widget_activate_action(window, "win.tree-whole", NULL);
  return G_SOURCE_REMOVE;
}

static void wish_for_tree(PlyContext *context, const PlyStaging *staging) {
  TreeWish *wish = NULL;
  if (staging->node != PLY_NO_NODE || staging->shows_whole_tree) {
    wish = g_memdup2(&(TreeWish){staging->node, staging->shows_whole_tree}, sizeof *wish);
    gtk_widget_add_tick_callback(GTK_WIDGET(context->window), dress_tree, wish, g_free);
  }
  g_object_set_data(G_OBJECT(context->window), "tree-wish", wish);
}

static void show_beside(PlyContext *context, const PlyPlayer *player) {
  g_autofree char *text = player != NULL ? ply_player_format(player) : g_strdup("");
  gtk_widget_activate_action(GTK_WIDGET(context->window), "win.beside", "s", text);
}

static void set_layer(gpointer id, gpointer is_shown, gpointer toggles) {
  ply_layer_toggles_set(toggles, id, GPOINTER_TO_INT(is_shown));
}

static void reset(PlyContext *context, gboolean opens_tree) {
  ply_session_reset_layers(context->session);
  show_beside(context, NULL);
  g_action_group_change_action_state(G_ACTION_GROUP(context->window), "tree-open",
                                     g_variant_new_boolean(opens_tree));
}

void ply_stage_clear(PlyContext *context) {
  reset(context, TRUE);
}

void ply_stage_show(PlyContext *context, const PlyStaging *staging, const char *title) {
  PlySession *session = context->session;
  PlyScenario *scenario = ply_scenario_copy(staging->scenario);
  g_free(scenario->title);
  scenario->title = g_strdup(title);
  ply_playback_pause(ply_playback_of(session));
  /* Before the tree is set, since the editor unfolds it on leaving. */
  g_action_group_change_action_state(G_ACTION_GROUP(context->window), "edit-board",
                                     g_variant_new_boolean(FALSE));
  reset(context, (staging->panels & PLY_SHOW_TREE) || staging->node != PLY_NO_NODE ||
                     staging->shows_whole_tree ||
                     gtk_widget_get_height(GTK_WIDGET(context->window)) >= HEIGHT_FOR_TREE);
  g_hash_table_foreach(staging->layers, set_layer, ply_session_get_layers(session));
  ply_session_open(session, scenario, NULL, PLY_OPEN_EXAMPLE);
  ply_session_set_step(session, staging->step);
  if (staging->beside != NULL)
    show_beside(context, staging->beside);
  wish_for_tree(context, staging);
}
