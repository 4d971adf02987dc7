#include "app/kit/panel.h"

typedef struct {
  PlySession *session;
  PlyContext *context;
  gboolean must_hide; /* even if it asks to be shown */
  gboolean would_show;
} PlyPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(PlyPanel, ply_panel, ADW_TYPE_BIN)

PlySession *ply_panel_session(gpointer panel) {
  PlyPanelPrivate *priv = ply_panel_get_instance_private(panel);
  return priv->session;
}

PlyContext *ply_panel_context(gpointer panel) {
  PlyPanelPrivate *priv = ply_panel_get_instance_private(panel);
  return priv->context;
}

static gboolean must_hide(const PlyPanelClass *class, const PlyContext *context) {
  if (class->presented_as == PLY_SHOW_ALWAYS)
    return FALSE;
  gboolean distracts = context->is_presenting &&
                       !(class->presented_as & ply_course_presented_panels(context->course));
  return distracts || (ply_session_is_concealed(context->session) && !class->is_spoiler_free);
}

static void on_changed(PlyPanel *self, PlyChanges changes) {
  PlyPanelPrivate *priv = ply_panel_get_instance_private(self);
  const PlyPanelClass *class = PLY_PANEL_GET_CLASS(self);
  class->changed(self, priv->session, changes);
  if (priv->context == NULL || priv->must_hide == must_hide(class, priv->context))
    return;
  priv->must_hide = !priv->must_hide;
  if (priv->must_hide)
    priv->would_show = gtk_widget_get_visible(GTK_WIDGET(self));
  gtk_widget_set_visible(GTK_WIDGET(self), !priv->must_hide && priv->would_show);
  /* GTK does not tell when a hidden widget is hidden again, so the panel decides afresh. */
  if (!priv->must_hide)
    class->changed(self, priv->session, PLY_CHANGED_ALL);
}

void ply_panel_attach(PlyPanel *self, PlySession *session) {
  PlyPanelPrivate *priv = ply_panel_get_instance_private(self);
  priv->session = g_object_ref(session);
  if (PLY_PANEL_GET_CLASS(self)->attached != NULL)
    PLY_PANEL_GET_CLASS(self)->attached(self, session);
  g_signal_connect_swapped(session, "changed", G_CALLBACK(on_changed), self);
  on_changed(self, PLY_CHANGED_ALL);
}

static void ply_panel_root(GtkWidget *widget) {
  GTK_WIDGET_CLASS(ply_panel_parent_class)->root(widget);
  PlyContext *context = ply_context_of(widget);
  PlyPanelPrivate *priv = ply_panel_get_instance_private(PLY_PANEL(widget));
  if (priv->session != NULL || context == NULL)
    return;
  priv->context = g_object_ref(context);
  ply_panel_attach(PLY_PANEL(widget), context->session);
}

/* Out of its window, a panel is on its way to being freed, and must hear no more. */
static void ply_panel_unroot(GtkWidget *widget) {
  if (ply_panel_session(widget) != NULL)
    g_signal_handlers_disconnect_by_data(ply_panel_session(widget), widget);
  GTK_WIDGET_CLASS(ply_panel_parent_class)->unroot(widget);
}

static void ply_panel_show(GtkWidget *widget) {
  PlyPanelPrivate *priv = ply_panel_get_instance_private(PLY_PANEL(widget));
  priv->would_show = TRUE;
  if (!priv->must_hide)
    GTK_WIDGET_CLASS(ply_panel_parent_class)->show(widget);
}

static void ply_panel_finalize(GObject *object) {
  PlyPanelPrivate *priv = ply_panel_get_instance_private(PLY_PANEL(object));
  g_clear_object(&priv->session);
  g_clear_object(&priv->context);
  G_OBJECT_CLASS(ply_panel_parent_class)->finalize(object);
}

static void ply_panel_class_init(PlyPanelClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_panel_finalize;
  GTK_WIDGET_CLASS(class)->show = ply_panel_show;
  GTK_WIDGET_CLASS(class)->root = ply_panel_root;
  GTK_WIDGET_CLASS(class)->unroot = ply_panel_unroot;
}

static void ply_panel_init(PlyPanel *self) {
}
