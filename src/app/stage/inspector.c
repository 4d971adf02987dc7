/* The decision, which stays in view, above a few short pages. A presentation has no tabs, and shows
 * the panels that it keeps one under another. */
#include "app/kit/panel.h"
#include "app/teach/fit-box.h"

#define LEAST_PAGE_HEIGHT 130

G_DECLARE_FINAL_TYPE(PlyInspector, ply_inspector, PLY, INSPECTOR, PlyPanel)

struct _PlyInspector {
  PlyPanel parent;
  GtkWidget *page; /* on show: one of the children of `pages`, each of which has a name */
  GtkWidget *top, *tabs, *frame, *pages, *hint;
  GtkScrolledWindow *scroller;
  PlyFitBox *fit;
};

G_DEFINE_FINAL_TYPE(PlyInspector, ply_inspector, PLY_TYPE_PANEL)

static gboolean has_shown_sibling(GtkWidget *widget) {
  while ((widget = gtk_widget_get_prev_sibling(widget)) != NULL)
    if (gtk_widget_get_visible(widget))
      return TRUE;
  return FALSE;
}

static void show(PlyInspector *self) {
  const PlyContext *context = ply_panel_context(self);
  gtk_widget_set_visible(self->tabs, !context->is_presenting);
  gtk_widget_set_visible(self->hint, !context->is_presenting && !has_shown_sibling(self->hint) &&
                                         !ply_session_is_concealed(context->session));
  for (GtkWidget *page = gtk_widget_get_first_child(self->pages); page != NULL;
       page = gtk_widget_get_next_sibling(page))
    gtk_widget_set_visible(page, page == self->page || context->is_presenting);
}

/* Nobody scrolls on a projector, so there it shares the height with a lesson, and both shrink. */
static void follow_mode(PlyInspector *self) {
  gboolean is_presenting = ply_panel_context(self)->is_presenting;
  ply_fit_box_set_fit(self->fit, is_presenting ? PLY_FIT_WHOLE : PLY_FIT_NOTHING);
  g_object_set(self->scroller, "min-content-height", is_presenting ? 0 : LEAST_PAGE_HEIGHT,
               "vscrollbar-policy", is_presenting ? GTK_POLICY_EXTERNAL : GTK_POLICY_AUTOMATIC,
               NULL);
  gtk_widget_set_layout_manager(GTK_WIDGET(self), is_presenting ? ply_unscrolled_layout_new(FALSE)
                                                                : gtk_bin_layout_new());
  gtk_widget_set_layout_manager(self->frame, is_presenting ? ply_unscrolled_layout_new(TRUE)
                                                           : gtk_bin_layout_new());
}

static void turn_to(PlyInspector *self, GtkWidget *page) {
  if (page == self->page)
    return;
  self->page = page;
  gtk_adjustment_set_value(gtk_scrolled_window_get_vadjustment(self->scroller), 0);
  ply_action_set_state(self, "page", g_variant_new_string(gtk_widget_get_name(page)));
  show(self);
}

static void choose_page(GSimpleAction *action, GVariant *name, gpointer self) {
  for (GtkWidget *page = gtk_widget_get_first_child(PLY_INSPECTOR(self)->pages); page != NULL;
       page = gtk_widget_get_next_sibling(page))
    if (g_str_equal(gtk_widget_get_name(page), g_variant_get_string(name, NULL)))
      turn_to(self, page);
}

static void next_page(GSimpleAction *action, GVariant *parameter, gpointer data) {
  PlyInspector *self = data;
  GtkWidget *next = gtk_widget_get_next_sibling(self->page);
  turn_to(self, next != NULL ? next : gtk_widget_get_first_child(self->pages));
}

static void on_brought_forward(PlyInspector *self, GtkWidget *widget) {
  while (widget != NULL && gtk_widget_get_parent(widget) != self->pages)
    widget = gtk_widget_get_parent(widget);
  if (widget != NULL)
    turn_to(self, widget);
}

/* A test opens on what it expects, and anything else on its player. */
static void changed(PlyPanel *panel, PlySession *session, PlyChanges changes) {
  PlyInspector *self = PLY_INSPECTOR(panel);
  if (changes & PLY_CHANGED_OPENED) {
    gboolean is_test = ply_session_get_scenario(session)->expectations->len > 0;
    turn_to(self, (is_test ? gtk_widget_get_last_child : gtk_widget_get_first_child)(self->pages));
    ply_widget_scroll_into_view(self->top);
  }
  show(self);
}

static void attached(PlyPanel *panel, PlySession *session) {
  static const GActionEntry actions[] = {{"page", choose_page, "s", "''"},
                                         {"next-page", next_page}};
  PlyInspector *self = PLY_INSPECTOR(panel);
  ply_actions_add(panel, actions, G_N_ELEMENTS(actions));
  ply_follow(self, ply_panel_context(self), "bring-forward", G_CALLBACK(on_brought_forward));
  ply_follow(self, ply_panel_context(self), "notify::presenting", G_CALLBACK(follow_mode));
  follow_mode(self);
  turn_to(self, gtk_widget_get_first_child(self->pages));
}

static void ply_inspector_class_init(PlyInspectorClass *class) {
  PLY_PANEL_CLASS(class)->attached = attached;
  PLY_PANEL_CLASS(class)->changed = changed;
  PLY_PANEL_CLASS(class)->presented_as = PLY_SHOW_ALWAYS;
  PLY_SET_TEMPLATE(class, "inspector.ui", PlyInspector, top, tabs, pages, hint, frame, scroller,
                   fit);
}

static void ply_inspector_init(PlyInspector *self) {
  gtk_widget_init_template(GTK_WIDGET(self));
}
