/* The shapes in a reply. */
#pragma once

#include "bots/protocol/reader.h"

/* Adds the `draw` member of the reply, or of one of its steps, to the trace. */
void ply_reply_draw(PlyReply *reply, const PlyPart *owner);

/* The same for a node's, which leaves the decision's own regions, colours and badges alone. */
void ply_reply_draw_for(PlyReply *reply, const PlyPart *owner, guint32 node);

/* Once all is drawn: the chosen move's region takes the first colour, unless the bot picks them. */
void ply_reply_colour_choice(PlyReply *reply);
