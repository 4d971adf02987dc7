/* Chooses what to practise: one of the players that the games offer, with its parameters, or one of
 * the user's bots. It emits "changed" when the user has changed either. */
#pragma once

#include "app/kit/widgets.h"
#include "session/session.h"
#include "teach/practice/topic.h"

#define PLY_TYPE_TOPIC_PICKER (ply_topic_picker_get_type())
G_DECLARE_FINAL_TYPE(PlyTopicPicker, ply_topic_picker, PLY, TOPIC_PICKER, GtkBox)

/* Chooses the topic that is most like the session's watched player. */
void ply_topic_picker_suggest(PlyTopicPicker *self, PlySession *session, gboolean lists_bots);
/* Chooses that very player, which it adds to the list if need be. */
void ply_topic_picker_follow(PlyTopicPicker *self, PlySession *session);
PlyTopic ply_topic_picker_get(PlyTopicPicker *self); /* borrowed */
