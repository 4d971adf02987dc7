#include "app/compare/side-view.h"

#include "app/board/board-view.h"
#include "app/board/layer-bar.h"
#include "render/export/storyboard.h"
#include "session/tree/explorer.h"

/* Of its name and its sentence. */
#define WORDS_HEIGHT 110

struct _PlySideView {
  PlyPanel parent;
  gboolean shows_tree;
  GtkLabel *name, *sentence;
  PlyPanel *layers, *board;
  GtkWidget *tree;
  AdwBin *tree_bin;
};

G_DEFINE_FINAL_TYPE(PlySideView, ply_side_view, PLY_TYPE_PANEL)

static void show_tree(PlySideView *self) {
  gboolean has_tree = self->shows_tree && ply_session_tree(ply_panel_session(self)) != NULL;
  gtk_widget_set_visible(GTK_WIDGET(self->tree_bin), has_tree);
  gtk_widget_set_visible(GTK_WIDGET(self->board), !has_tree);
  gtk_widget_queue_draw(self->tree);
}

static void draw_tree(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer self) {
  PlyDiagram *diagram = ply_explore(ply_panel_session(self)).diagram;
  PlyCamera camera = {width, height, ply_look_of(area)};
  if (diagram == NULL)
    return;
  ply_camera_home(&camera, diagram);
  ply_camera_show(&camera, diagram, ply_session_get_moment(ply_panel_session(self))->node);
  ply_diagram_draw(cr, diagram, &camera);
}

PlyWish ply_side_view_wish(PlySideView *self) {
  PlyLook look = ply_look_of(self);
  PlyWish wish = {600, 400, WORDS_HEIGHT * ply_look_scale(&look)};
  if (!self->shows_tree)
    ply_board_natural_size(ply_session_get_scene(ply_panel_session(self)), &look, &wish.width,
                           &wish.height);
  return wish;
}

static char *tell_decision(PlySession *session) {
  if (ply_session_get_explanation(session) != NULL)
    return ply_caption_of(ply_session_get_explanation(session), ply_session_get_moment(session));
  if (ply_session_get_error(session) != NULL) {
    char *problem = ply_sentence_of(ply_session_get_error(session)->message);
    problem[strcspn(problem, "\n")] = '\0';
    return problem;
  }
  return ply_session_is_settled(session) ? ply_state_fates(ply_session_get_match(session)->state)
                                         : g_strdup(_("Thinking…"));
}

static void attached(PlyPanel *panel, PlySession *session) {
  ply_panel_attach(PLY_SIDE_VIEW(panel)->layers, session);
  ply_panel_attach(PLY_SIDE_VIEW(panel)->board, session);
}

static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlySideView *self = PLY_SIDE_VIEW(panel);
  if (!(changes & (PLY_CHANGED_DECISION | PLY_CHANGED_STEP | PLY_CHANGED_SELECTION)))
    return;
  g_autofree char *sentence = tell_decision(session);
  gtk_label_set_label(self->sentence, sentence != NULL ? sentence : "");
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->sentence), sentence);
  show_tree(self);
}

void ply_side_view_set_name(PlySideView *self, const char *name) {
  gtk_label_set_label(self->name, name);
}

void ply_side_view_arrange(PlySideView *self, gboolean shows_tree, gboolean shows_layers) {
  self->shows_tree = shows_tree;
  show_tree(self);
  gtk_widget_set_visible(GTK_WIDGET(self->layers), shows_layers);
  gtk_widget_set_visible(GTK_WIDGET(self->name), !shows_layers);
}

static void ply_side_view_class_init(PlySideViewClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "compare-side.ui", PlySideView, name, sentence, layers, board, tree_bin);
}

static void ply_side_view_init(PlySideView *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
  self->tree = ply_drawing_area_new(GTK_ACCESSIBLE_ROLE_IMG, draw_tree, self);
  ply_widget_set_name(self->tree, _("Search Tree"));
  adw_bin_set_child(self->tree_bin, self->tree);
}
