#include "app/kit/context.h"

#include "app/kit/widgets.h"

G_DEFINE_FINAL_TYPE(PlyContext, ply_context, G_TYPE_OBJECT)

static const struct {
  const char *name;
  glong offset;
} flags[] = {
    {"editing", offsetof(PlyContext, is_editing)},
    {"tree-open", offsetof(PlyContext, is_tree_open)},
    {"presenting", offsetof(PlyContext, is_presenting)},
    {"predicting", offsetof(PlyContext, is_predicting)},
};

static GSList *open_contexts;

static gboolean *flag_of(GObject *object, guint id) {
  return G_STRUCT_MEMBER_P(object, flags[id - 1].offset);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec) {
  g_value_set_boolean(value, *flag_of(object, id));
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec) {
  if (*flag_of(object, id) == g_value_get_boolean(value))
    return;
  *flag_of(object, id) = g_value_get_boolean(value);
  g_object_notify_by_pspec(object, spec);
}

static void ply_context_finalize(GObject *object) {
  g_object_unref(PLY_CONTEXT(object)->session);
  g_ptr_array_unref(PLY_CONTEXT(object)->companions);
  G_OBJECT_CLASS(ply_context_parent_class)->finalize(object);
}

static void ply_context_class_init(PlyContextClass *class) {
  GObjectClass *object_class = G_OBJECT_CLASS(class);
  object_class->get_property = get_property;
  object_class->set_property = set_property;
  object_class->finalize = ply_context_finalize;
  for (guint i = 0; i < G_N_ELEMENTS(flags); i++)
    g_object_class_install_property(
        object_class, i + 1,
        g_param_spec_boolean(flags[i].name, NULL, NULL, FALSE,
                             G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY));
  g_signal_new("escape", PLY_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
               NULL, NULL, G_TYPE_BOOLEAN, 0);
  g_signal_new("open", PLY_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
               NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_FILE);
}

static void ply_context_init(PlyContext *self) {
  self->companions = g_ptr_array_new();
}

static void on_window_closed(PlyContext *self) {
  ply_session_close(self->session);
  open_contexts = g_slist_remove(open_contexts, self);
  self->window = NULL;
}

PlyContext *ply_context_new(GtkWindow *window, PlySession *session) {
  PlyContext *self = g_object_new(PLY_TYPE_CONTEXT, NULL);
  self->window = window;
  self->session = session;
  open_contexts = g_slist_prepend(open_contexts, self);
  g_signal_connect_object(window, "unrealize", G_CALLBACK(on_window_closed), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  return self;
}

PlyContext *ply_context_of(gpointer widget) {
  if (widget == NULL || PLY_IS_CONTEXT(widget))
    return widget;
  for (GtkWindow *window = (GtkWindow *)gtk_widget_get_root(widget); window != NULL;
       window = gtk_window_get_transient_for(window))
    for (GSList *link = open_contexts; link != NULL; link = link->next)
      if (PLY_CONTEXT(link->data)->window == window)
        return link->data;
  return NULL;
}

PlyContext *ply_context_of_companion(gpointer companion) {
  for (GSList *link = open_contexts; link != NULL; link = link->next)
    if (g_ptr_array_find(PLY_CONTEXT(link->data)->companions, companion, NULL))
      return link->data;
  return NULL;
}

static PlyContext *find_open(gpointer widget) {
  PlyContext *self = ply_context_of(widget);
  return self != NULL && self->window != NULL ? self : NULL;
}

void ply_context_start_job(gpointer owner, const PlyJobKind *kind, gpointer data,
                           GCancellable **slot) {
  PlyContext *self = ply_context_of(owner);
  if (self == NULL)
    self = ply_context_of_companion(gtk_widget_get_root(owner));
  if (self != NULL)
    ply_job_start(ply_session_get_jobs(self->session), kind, owner, data, slot);
  else
    kind->free_data(data);
}

void ply_actions_add(gpointer owner, const GActionEntry *entries, int count) {
  PlyContext *self = find_open(owner);
  if (self != NULL)
    g_action_map_add_action_entries(G_ACTION_MAP(self->window), entries, count, owner);
}

static GSimpleAction *find_action(gpointer widget, const char *name) {
  PlyContext *self = find_open(widget);
  return self != NULL
             ? G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(self->window), name))
             : NULL;
}

void ply_action_enable(gpointer widget, const char *name, gboolean enabled) {
  GSimpleAction *action = find_action(widget, name);
  if (action != NULL)
    g_simple_action_set_enabled(action, enabled);
}

void ply_action_set_state(gpointer widget, const char *name, GVariant *state) {
  g_autoptr(GVariant) kept = g_variant_ref_sink(state);
  GSimpleAction *action = find_action(widget, name);
  if (action != NULL)
    g_simple_action_set_state(action, kept);
}

void ply_show_sidebar(gpointer widget, const char *page) {
  PlyContext *self = find_open(widget);
  if (self == NULL)
    return;
  gtk_stack_set_visible_child_name(self->sidebar, page);
  adw_flap_set_reveal_flap(self->flap, TRUE);
}

void ply_return_to_board(gpointer widget) {
  PlyContext *self = find_open(widget);
  if (self == NULL)
    return;
  if (adw_flap_get_folded(self->flap))
    adw_flap_set_reveal_flap(self->flap, FALSE);
  gtk_widget_grab_focus(self->board_area);
}

void ply_reset_view(gpointer widget) {
  PlyContext *self = find_open(widget);
  if (self == NULL)
    return;
  g_action_group_change_action_state(G_ACTION_GROUP(self->window), "edit-board",
                                     g_variant_new_boolean(FALSE));
  ply_return_to_board(self);
  ply_widget_scroll_into_view(self->inspector);
}
