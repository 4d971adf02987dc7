/* The shapes in a reply. */
#pragma once

#include "bots/protocol/reader.h"

/* Adds the `draw` member of the reply, or of one of its steps, to the trace. */
void ply_reply_draw(PlyReply *reply, const PlyPart *owner);

/* Once all is drawn: the chosen move's region takes the first colour, unless the bot picks them. */
void ply_reply_colour_choice(PlyReply *reply);
