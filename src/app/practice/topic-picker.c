#include "app/practice/topic-picker.h"

#include "app/kit/params-form.h"
#include "app/players/bot-list.h"
#include "app/players/player-picker.h"
#include "model/catalog.h"

struct _PlyTopicPicker {
  GtkBox parent;
  GArray *topics; /* PlyTopic, one for each item */
  gboolean is_filling;
  GtkDropDown *list;
  PlyParamsForm *form;
};

G_DEFINE_FINAL_TYPE(PlyTopicPicker, ply_topic_picker, GTK_TYPE_BOX)

static guint changed_signal;

static PlyTopic *topic_at(PlyTopicPicker *self, guint index) {
  return &g_array_index(self->topics, PlyTopic, index);
}

PlyTopic ply_topic_picker_get(PlyTopicPicker *self) {
  return *topic_at(self, gtk_drop_down_get_selected(self->list));
}

static void add_bots(GArray *topics, const PlyGame *game) {
  g_auto(GStrv) names = ply_bot_list_names(game);
  for (char **name = names; game->practice != NULL && *name != NULL; name++) {
    PlyTopic topic = {game, ply_bot_list_make(game, *name)};
    if (topic.player != NULL)
      g_array_append_val(topics, topic);
  }
}

/* 0 for another game, 1 for the same game, and 2 for the same agent or bot too. */
static int likeness(PlyTopic a, PlyTopic b) {
  return a.game != b.game ? 0
                          : 1 + g_str_equal(ply_player_label(a.player), ply_player_label(b.player));
}

/* Lists the topics afresh, and gives the one that is most like `topic`. */
static guint list_topics(PlyTopicPicker *self, PlyTopic topic, gboolean lists_bots) {
  g_clear_pointer(&self->topics, g_array_unref);
  self->topics = ply_topics_list();
  for (const PlyGame *const *game = ply_catalog_games(); lists_bots && *game != NULL; game++)
    add_bots(self->topics, *game);
  guint best = 0;
  for (guint i = 1; i < self->topics->len; i++)
    if (likeness(*topic_at(self, i), topic) > likeness(*topic_at(self, best), topic))
      best = i;
  return best;
}

static void show_params(PlyTopicPicker *self) {
  ply_params_form_set(self->form, &ply_topic_picker_get(self).player->params);
}

static void fill(PlyTopicPicker *self, guint selected) {
  g_auto(GStrv) labels = g_new0(char *, self->topics->len + 1);
  for (guint i = 0; i < self->topics->len; i++)
    labels[i] = ply_topic_label(*topic_at(self, i));
  self->is_filling = TRUE;
  ply_drop_down_fill(self->list, (const char *const *)labels, selected);
  self->is_filling = FALSE;
  show_params(self);
}

static PlyTopic watched_topic(PlySession *session) {
  return (PlyTopic){ply_session_get_game(session), ply_session_get_watched_player(session)};
}

void ply_topic_picker_suggest(PlyTopicPicker *self, PlySession *session, gboolean lists_bots) {
  fill(self, list_topics(self, watched_topic(session), lists_bots));
}

void ply_topic_picker_follow(PlyTopicPicker *self, PlySession *session) {
  PlyTopic topic = watched_topic(session);
  guint index = list_topics(self, topic, TRUE);
  if (likeness(*topic_at(self, index), topic) == 2)
    g_array_remove_index(self->topics, index);
  else
    index = self->topics->len;
  ply_player_ref(topic.player);
  g_array_insert_val(self->topics, index, topic);
  fill(self, index);
}

static void on_selected(PlyTopicPicker *self) {
  if (self->is_filling || gtk_drop_down_get_selected(self->list) >= self->topics->len)
    return;
  show_params(self);
  g_signal_emit(self, changed_signal, 0);
}

static void on_edited(PlyTopicPicker *self) {
  PlyTopic *topic = topic_at(self, gtk_drop_down_get_selected(self->list));
  g_autoptr(PlyPlayer) former = topic->player;
  topic->player = ply_player_new(former->agent, ply_params_form_get(self->form));
  g_signal_emit(self, changed_signal, 0);
}

static void ply_topic_picker_finalize(GObject *object) {
  g_clear_pointer(&PLY_TOPIC_PICKER(object)->topics, g_array_unref);
  G_OBJECT_CLASS(ply_topic_picker_parent_class)->finalize(object);
}

static void ply_topic_picker_class_init(PlyTopicPickerClass *class) {
  G_OBJECT_CLASS(class)->finalize = ply_topic_picker_finalize;
  changed_signal = PLY_SIGNAL_NEW(class, "changed", 0);
}

static void ply_topic_picker_init(PlyTopicPicker *self) {
  g_object_set(self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  self->list = ply_drop_down_new(_("Algorithm"));
  self->form = g_object_new(PLY_TYPE_PARAMS_FORM, NULL);
  ply_params_form_set_limit(self->form, 1);
  g_signal_connect_swapped(self->list, "notify::selected", G_CALLBACK(on_selected), self);
  g_signal_connect_swapped(self->form, "edited", G_CALLBACK(on_edited), self);
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->list));
  gtk_box_append(GTK_BOX(self), GTK_WIDGET(self->form));
}
