#include "session/bot/reloader.h"

#include "bots/watcher.h"
#include "session/playback/playback.h"

typedef struct {
  PlyBotReloader *reloader;
  PlyPlayer *player; /* NULL unless the seat has a bot with a program */
  PlyBotWatcher *watcher;
} SeatedBot;

struct PlyBotReloader {
  PlySession *session;
  SeatedBot bots[PLY_MAX_PLAYERS]; /* by seat */
  PlyExplanation *before;
};

static void ask_again(PlyBotReloader *self) {
  PlyExplanation *shown = ply_session_get_explanation(self->session);
  /* After an edit that broke the bot, the answer to set beside the next is still the last one. */
  if (shown != NULL && ply_session_is_settled(self->session)) {
    g_clear_pointer(&self->before, ply_explanation_unref);
    self->before = ply_explanation_ref(shown);
  }
  if (!ply_playback_is_busy(ply_playback_of(self->session)))
    ply_session_ask_again(self->session, TRUE);
}

static void restart(gpointer data) {
  const SeatedBot *bot = data;
  PlySession *session = bot->reloader->session;
  ply_bot_restart(bot->player);
  ply_session_excuse(session, (int)(bot - bot->reloader->bots));
  if (bot->player->data == ply_session_get_watched_player(session)->data)
    ask_again(bot->reloader);
  ply_session_emit(session, PLY_CHANGED_PROGRAM);
}

void ply_bot_reloader_restart_all(PlyBotReloader *self) {
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    if (self->bots[seat].player != NULL)
      restart(&self->bots[seat]);
}

const PlyExplanation *ply_bot_reloader_get_before(const PlyBotReloader *self) {
  return self->before;
}

/* A bot that leaves stays in the history of edits, where it needs no process. */
static void follow_seat(PlyBotReloader *self, int seat, PlyPlayer *player) {
  SeatedBot *bot = &self->bots[seat];
  if (bot->player != NULL && player != NULL && bot->player->data == player->data)
    return;
  ply_bot_dismiss(bot->player);
  g_clear_pointer(&bot->watcher, ply_bot_watcher_free);
  g_clear_pointer(&bot->player, ply_player_unref);
  if (ply_bot_get_spec(player) != NULL)
    *bot = (SeatedBot){self, ply_player_ref(player),
                       ply_bot_watcher_new(ply_bot_get_spec(player), restart, bot)};
}

/* After an edit, the bot may no longer take the values that it was given. */
static void drop_unfit_settings(PlySession *session) {
  PlyPlayer *bot = ply_session_get_watched_player(session);
  if (bot->settings == NULL || ply_bot_get_spec(bot) == NULL ||
      ply_session_get_explanation(session) == NULL || !ply_session_is_settled(session) ||
      !(ply_session_is_at_end(session) || ply_session_has_trial(session)) ||
      ply_playback_is_busy(ply_playback_of(session)))
    return;
  PlyParams params = ply_player_params(bot);
  if (ply_params_parse(&params, bot->settings, NULL))
    return;
  g_autoptr(PlyPlayer) fitted = ply_player_with_params(bot, &params);
  ply_session_notice(
      session, "%s",
      _("The bot’s parameters have changed, so the values that no longer fit were dropped."));
  ply_session_set_player(session, ply_session_get_seat(session), fitted);
}

static void follow_session(PlyBotReloader *self, PlyChanges changes) {
  const PlyMatch *match = ply_session_get_match(self->session);
  int watched = ply_session_get_seat(self->session);
  if (self->before != NULL && (changes & PLY_CHANGED_POSITION || self->before->seat != watched ||
                               self->before->match->players[watched] != match->players[watched]))
    g_clear_pointer(&self->before, ply_explanation_unref);
  for (int seat = 0; seat < PLY_MAX_PLAYERS && changes & PLY_CHANGED_PLAYERS; seat++)
    follow_seat(self, seat, match->players[seat]);
  if (changes & PLY_CHANGED_DECISION)
    drop_unfit_settings(self->session);
}

static void let_go(PlyBotReloader *self) {
  g_clear_pointer(&self->before, ply_explanation_unref);
  for (int seat = 0; seat < PLY_MAX_PLAYERS; seat++)
    follow_seat(self, seat, NULL);
}

static void free_reloader(gpointer self, GObject *session) {
  let_go(self);
  g_free(self);
}

PlyBotReloader *ply_bot_reloader_new(PlySession *session) {
  PlyBotReloader *self = g_new0(PlyBotReloader, 1);
  self->session = session;
  g_object_weak_ref(G_OBJECT(session), free_reloader, self);
  g_signal_connect_swapped(session, "closed", G_CALLBACK(let_go), self);
  g_signal_connect_swapped(session, "changed", G_CALLBACK(follow_session), self);
  follow_session(self, PLY_CHANGED_PLAYERS);
  return self;
}
