/* What is practised: a player of a game. With a seed, that gives an exercise. */
#pragma once

#include "teach/practice/practice.h"

typedef struct {
  const PlyGame *game;
  PlyPlayer *player;
} PlyTopic;

/* An empty array of PlyTopic, which owns their players; and one with all that the games offer. */
GArray *ply_topics_new(void);
GArray *ply_topics_list(void);

/* Appends "GAME AGENT name=value …". A parameter that is left out has the value that the game
 * offers for practice. */
gboolean ply_topics_parse(GArray *topics, const char *text, GError **error);

/* "Tron · Minimax". */
char *ply_topic_label(PlyTopic topic);

/* The same seed gives the same position, on any machine. */
PlyPractice *ply_topic_draw(PlyTopic topic, guint64 seed, GCancellable *cancellable,
                            GError **error);
