/* How a game's positions travel to other programs. */
#pragma once

#include "base/json.h"
#include "model/game.h"

/* What a request to a web server says besides the position. */
typedef struct {
  const char *game_id;
  int timeout_ms;
  /* Of each seat's last answer; 0 and NULL where there was none. */
  int latencies_ms[PLY_MAX_PLAYERS];
  const char *shouts[PLY_MAX_PLAYERS];
} PlyWebTerms;

/* A protocol in which the bot is a web server, and is sent each position as JSON. */
typedef struct {
  int timeout_ms; /* the usual one */
  /* `seat` may be out of the game, which is how it learns of its end. */
  void (*write)(const PlyState *state, int seat, const PlyWebTerms *terms, GString *json);
  /* `seat` becomes the receiver's, or PLY_NO_SEAT if that is not on the board. The terms borrow
   * their texts from `request`. */
  PlyState *(*read)(json_object *request, int *seat, PlyWebTerms *terms, GError **error);
  /* What is played for a bot that gives no valid answer in time. */
  PlyMove (*default_move)(const PlyState *state, int seat);
  /* Whether one tick of one game could go from `before` to `now`. */
  gboolean (*follows)(const PlyState *before, const PlyState *now);
} PlyWebProtocol;

/* Someone else's protocol: a few lines of text for a position, and one byte for a move. */
typedef struct PlyProtocol PlyProtocol;
struct PlyProtocol {
  const char *name;
  const char *replies; /* the byte for each PlyMove, in order */
  /* To be tried on a bot that fails at its first position, if it words that one otherwise. */
  const PlyProtocol *fallback;
  gboolean (*write)(const PlyState *state, int seat, GString *out, GError **error);
  /* Whether one game could go from `before` to `now`. Such bots play one game and remember it. */
  gboolean (*follows)(const char *before, const char *now);
  /* How many lines come after a position's first, or -1 if no position starts so. */
  int (*count_rows)(const char *first_line);
  /* The receiver is the first player. `before` is the position read last, or NULL. */
  PlyState *(*read)(const char *text, const char *source, const PlyState *before, GError **error);
  const PlyWebProtocol *web; /* if it has this, it has nothing else but its name */
};

struct PlyWire {
  /* The game's own members of a request, and of one of its players, each as `,"name":value`. */
  void (*write)(const PlyState *state, GString *json);
  void (*write_player)(const PlyState *state, int seat, GString *json); /* may be NULL */
  /* The way back: the scenario lines that those members mean. */
  gboolean (*read)(json_object *request, GString *scenario, GError **error);
  const PlyProtocol *const *protocols; /* may be NULL */
};

/* Writing takes most of a quick bot's tick, so numbers do not go through printf(). */

static inline char *ply_wire_put_digits(char *at, guint number) {
  char *end = at + 1;
  for (guint rest = number; rest >= 10; rest /= 10)
    end++;
  for (char *digit = end; digit > at; number /= 10)
    *--digit = (char)('0' + number % 10);
  return end;
}

/* `before` is the JSON that leads up to the number, such as `,"tick":`. */
void ply_wire_write_int(GString *json, const char *before, int number);
void ply_wire_write_pair(GString *json, const char *before, int first, int second);
/* `word` must need no escaping. NULL gives null. */
void ply_wire_write_word(GString *json, const char *before, const char *word);

gboolean ply_wire_get_pair(json_object *object, const char *name, int pair[2], GError **error);

/* Appends `name: N` if the request has that number. */
void ply_wire_copy_count(json_object *request, const char *name, GString *scenario);
