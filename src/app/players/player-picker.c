#include "app/players/player-picker.h"

#include "app/kit/params-form.h"
#include "app/players/bot-list.h"
#include "base/job.h"
#include "model/catalog.h"

struct _PlyPlayerPicker {
  GtkBox parent;
  const PlyGame *game;
  GPtrArray *players; /* one for each item, with the parameters that it was last given */
  gboolean is_filling;
  GtkDropDown *list;
  PlyParamsForm *form;
  PlyJobGroup *jobs;
  GCancellable *learning;
};

G_DEFINE_FINAL_TYPE(PlyPlayerPicker, ply_player_picker, GTK_TYPE_BOX)

static guint changed_signal, declared_signal;

static gboolean needs_nobody(const PlyAgent *agent) {
  return !agent->is_human && !agent->is_external;
}

PlyPlayer *ply_player_another(const PlyGame *game, PlyPlayer *const *taken, guint n_taken) {
  for (const PlyAgent *const *agent = ply_catalog_agents(game); *agent != NULL; agent++) {
    gboolean is_free = needs_nobody(*agent);
    for (guint i = 0; i < n_taken; i++)
      is_free &= taken[i]->agent != *agent;
    if (is_free)
      return ply_player_new(*agent, NULL);
  }
  return ply_player_ref(taken[0]);
}

char *ply_player_name_beside(const PlyPlayer *player, const PlyPlayer *other) {
  GString *name = g_string_new(ply_player_label(player));
  PlyParams params = ply_player_params(player), usual = ply_player_params(other);
  if (player->agent != other->agent || params.specs != usual.specs)
    usual = ply_params_defaults(params.specs);
  if (params.specs == NULL && player->settings != NULL)
    g_string_append_printf(name, " · %s", player->settings);
  for (int i = 0; i < ply_params_count(&params); i++) {
    g_autofree char *own = ply_params_format_value(&params, i);
    g_autofree char *others = ply_params_format_value(&usual, i);
    if (!g_str_equal(own, others))
      g_string_append_printf(name, " · %s=%s", params.specs[i].name, own);
  }
  return g_string_free(name, FALSE);
}

PlyPlayer *ply_player_picker_get(PlyPlayerPicker *self) {
  return self->players->pdata[gtk_drop_down_get_selected(self->list)];
}

static void show_player(PlyPlayerPicker *self) {
  const PlyPlayer *player = ply_player_picker_get(self);
  gtk_widget_set_tooltip_text(GTK_WIDGET(self->list), _(player->agent->summary));
  PlyParams params = ply_player_params(player);
  ply_params_form_set(self->form, &params);
}

typedef struct {
  const PlyGame *game;
  PlyPlayer *bot;
} Inquiry;

/* A bot that fails shows no parameters, and says why when it is made to play. */
static void inquire(gpointer data, GCancellable *job) {
  const Inquiry *inquiry = data;
  ply_player_learn_params(inquiry->bot, inquiry->game, NULL, 0, job, NULL);
}

static void on_declared(gpointer self, gpointer data) {
  show_player(self);
  g_signal_emit(self, declared_signal, 0);
}

static void free_inquiry(gpointer data) {
  ply_player_unref(((Inquiry *)data)->bot);
  g_free(data);
}

static void ask_for_params(PlyPlayerPicker *self) {
  static const PlyJobKind kind = {inquire, on_declared, free_inquiry};
  Inquiry inquiry = {self->game, ply_player_picker_get(self)};
  if (ply_bot_get_spec(inquiry.bot) == NULL)
    return;
  ply_player_ref(inquiry.bot);
  ply_job_start(self->jobs, &kind, self, g_memdup2(&inquiry, sizeof inquiry), &self->learning);
}

static void on_selected(PlyPlayerPicker *self) {
  if (self->is_filling || gtk_drop_down_get_selected(self->list) >= self->players->len)
    return;
  show_player(self);
  ask_for_params(self);
  g_signal_emit(self, changed_signal, 0);
}

static void replace(PlyPlayerPicker *self, guint index, PlyPlayer *player) {
  ply_player_unref(self->players->pdata[index]);
  self->players->pdata[index] = player;
}

static void on_edited(PlyPlayerPicker *self) {
  PlyParams params = *ply_params_form_get(self->form);
  g_autoptr(GError) error = NULL;
  if (!ply_params_suit(&params, self->game, &error)) {
    show_player(self);
    ply_params_form_show_error(self->form, error->message);
    return;
  }
  replace(self, gtk_drop_down_get_selected(self->list),
          ply_player_with_params(ply_player_picker_get(self), &params));
  g_signal_emit(self, changed_signal, 0);
}

static void list_players(PlyPlayerPicker *self) {
  g_auto(GStrv) bots = ply_bot_list_names(self->game);
  g_ptr_array_set_size(self->players, 0);
  for (const PlyAgent *const *agent = ply_catalog_agents(self->game); *agent != NULL; agent++)
    if (needs_nobody(*agent))
      g_ptr_array_add(self->players, ply_player_new(*agent, NULL));
  for (char **name = bots; *name != NULL; name++) {
    PlyPlayer *bot = ply_bot_list_make(self->game, *name);
    if (bot != NULL)
      g_ptr_array_add(self->players, bot);
  }
}

static gboolean is_alike(gconstpointer listed, gconstpointer wanted) {
  const PlyPlayer *a = listed, *b = wanted;
  return a->agent == b->agent && g_str_equal(ply_player_label(a), ply_player_label(b));
}

/* A bot has a process of its own here, and follows any change to its entry in the list. */
static PlyPlayer *renew_bot(PlyPlayer *listed, PlyPlayer *bot) {
  const PlyBotSpec *a = ply_bot_get_spec(listed), *b = ply_bot_get_spec(bot);
  gboolean is_same = g_str_equal(a->command, b->command) && g_strcmp0(a->folder, b->folder) == 0 &&
                     g_str_equal(a->protocol, b->protocol) && a->timeout_ms == b->timeout_ms &&
                     a->start_ms == b->start_ms;
  return is_same ? ply_bot_spawn(bot, TRUE, NULL) : ply_player_with_settings(listed, bot->settings);
}

void ply_player_picker_set(PlyPlayerPicker *self, const PlyGame *game, PlyPlayer *player) {
  g_autoptr(PlyPlayer) kept = ply_player_unattended(player, game, 0);
  self->game = game;
  list_players(self);
  guint index = self->players->len;
  if (!g_ptr_array_find_with_equal_func(self->players, kept, is_alike, &index))
    g_ptr_array_add(self->players, g_steal_pointer(&kept));
  else if (kept->agent->is_external)
    replace(self, index, renew_bot(self->players->pdata[index], kept));
  else
    replace(self, index, g_steal_pointer(&kept));
  g_autofree const char **labels = g_new0(const char *, self->players->len + 1);
  for (guint i = 0; i < self->players->len; i++)
    labels[i] = ply_player_label(self->players->pdata[i]);
  self->is_filling = TRUE;
  ply_drop_down_fill(self->list, labels, index);
  self->is_filling = FALSE;
  show_player(self);
  ask_for_params(self);
}

gboolean ply_player_picker_commit(PlyPlayerPicker *self) {
  return ply_params_form_commit(self->form);
}

static void ply_player_picker_unroot(GtkWidget *widget) {
  ply_job_cancel(&PLY_PLAYER_PICKER(widget)->learning);
  GTK_WIDGET_CLASS(ply_player_picker_parent_class)->unroot(widget);
}

static void ply_player_picker_finalize(GObject *object) {
  g_object_unref(PLY_PLAYER_PICKER(object)->jobs);
  g_ptr_array_unref(PLY_PLAYER_PICKER(object)->players);
  G_OBJECT_CLASS(ply_player_picker_parent_class)->finalize(object);
}

static void ply_player_picker_class_init(PlyPlayerPickerClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_player_picker_finalize;
  GTK_WIDGET_CLASS(class)->unroot = ply_player_picker_unroot;
  changed_signal = PLY_SIGNAL_NEW(class, "changed", 0);
  declared_signal = PLY_SIGNAL_NEW(class, "declared", 0);
}

static void ply_player_picker_init(PlyPlayerPicker *self) {
  self->players = g_ptr_array_new_with_free_func((GDestroyNotify)ply_player_unref);
  self->jobs = g_object_new(PLY_TYPE_JOB_GROUP, NULL);
}

PlyPlayerPicker *ply_player_picker_new(const char *name, GtkWidget *end) {
  PlyPlayerPicker *self = g_object_new(PLY_TYPE_PLAYER_PICKER, "orientation",
                                       GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  GtkBox *top = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
  self->list = ply_drop_down_new(name);
  self->form = g_object_new(PLY_TYPE_PARAMS_FORM, NULL);
  ply_params_form_set_limit(self->form, 1);
  g_signal_connect_swapped(self->list, "notify::selected", G_CALLBACK(on_selected), self);
  g_signal_connect_swapped(self->form, "edited", G_CALLBACK(on_edited), self);
  gtk_box_append(top, GTK_WIDGET(self->list));
  if (end != NULL)
    gtk_box_append(top, end);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(top));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->form));
  return self;
}
