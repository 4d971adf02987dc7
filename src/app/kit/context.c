#include "app/kit/context.h"

#include "app/kit/settings.h"
#include "app/kit/widgets.h"

G_DEFINE_FINAL_TYPE(PlyContext, ply_context, G_TYPE_OBJECT)

static const struct {
  const char *name, *action;
  glong offset;
} flags[] = {
    {"editing", "edit-board", offsetof(PlyContext, is_editing)},
    {"presenting", "present", offsetof(PlyContext, is_presenting)},
    {"predicting", "predict", offsetof(PlyContext, is_predicting)},
};

typedef struct {
  const PlyAction *action;
  gpointer data;
} ConditionalAction;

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
  ply_action_set_state(object, flags[id - 1].action, g_variant_new_boolean(*flag_of(object, id)));
  g_object_notify_by_pspec(object, spec);
}

/* A GPropertyAction could not be disabled. */
static void on_toggled(GSimpleAction *action, GVariant *state, gpointer self) {
  for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
    if (g_str_equal(flags[i].action, g_action_get_name(G_ACTION(action))))
      g_object_set(self, flags[i].name, g_variant_get_boolean(state), NULL);
}

static void enable_actions(PlyContext *self) {
  for (guint i = 0; i < self->conditional_actions->len && self->window != NULL; i++) {
    ConditionalAction entry = g_array_index(self->conditional_actions, ConditionalAction, i);
    gboolean (*is_enabled)(gpointer) = (gboolean(*)(gpointer))entry.action->is_enabled;
    ply_action_enable(self, entry.action->name, is_enabled(entry.data));
  }
}

static void ply_context_finalize(GObject *object) {
  g_object_unref(PLY_CONTEXT(object)->course);
  g_object_unref(PLY_CONTEXT(object)->session);
  g_array_unref(PLY_CONTEXT(object)->conditional_actions);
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
  PLY_SIGNAL_NEW(class, "bring-forward", 1, GTK_TYPE_WIDGET);
  g_signal_new("escape", PLY_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
               NULL, NULL, G_TYPE_BOOLEAN, 0);
  g_signal_new("open", PLY_TYPE_CONTEXT, G_SIGNAL_RUN_LAST, 0, g_signal_accumulator_true_handled,
               NULL, NULL, G_TYPE_BOOLEAN, 1, G_TYPE_FILE);
}

static void ply_context_init(PlyContext *self) {
  self->companions = g_ptr_array_new();
  self->conditional_actions = g_array_new(FALSE, FALSE, sizeof(ConditionalAction));
  self->keys = gtk_event_controller_key_new();
  gtk_event_controller_set_propagation_phase(self->keys, GTK_PHASE_CAPTURE);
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
  self->course = ply_course_new(session, ply_settings());
  open_contexts = g_slist_prepend(open_contexts, self);
  for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
    ply_actions_add(self, &(GActionEntry){flags[i].action, NULL, NULL, "false", on_toggled}, 1);
  g_signal_connect_object(session, "changed", G_CALLBACK(enable_actions), self,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  /* The controller added last hears first, so this one waits until the window has its others. */
  g_signal_connect(window, "realize", G_CALLBACK(gtk_widget_add_controller), self->keys);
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

gboolean ply_context_focus_is_in(PlyContext *self, GType type) {
  GtkWidget *focus = gtk_window_get_focus(self->window);
  return focus != NULL && gtk_widget_get_ancestor(focus, type) != NULL;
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

void ply_actions_add_simple(gpointer widget, const PlyAction *actions, int count, gpointer data) {
  PlyContext *self = find_open(widget);
  if (self == NULL)
    return;
  for (int i = 0; i < count; i++) {
    g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);
    g_signal_connect_swapped(action, "activate", actions[i].perform, data);
    g_action_map_add_action(G_ACTION_MAP(self->window), G_ACTION(action));
    if (actions[i].is_enabled != NULL)
      g_array_append_vals(self->conditional_actions, &(ConditionalAction){&actions[i], data}, 1);
  }
  enable_actions(self);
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
  gtk_widget_grab_focus(ply_context_key_taker(self));
}

void ply_reset_view(gpointer widget) {
  PlyContext *self = find_open(widget);
  if (self == NULL)
    return;
  g_object_set(self, "editing", FALSE, NULL);
  ply_return_to_board(self);
}

void ply_bring_forward(gpointer widget) {
  PlyContext *self = find_open(widget);
  if (self != NULL)
    g_signal_emit_by_name(self, "bring-forward", widget);
  ply_widget_scroll_into_view(widget);
}
