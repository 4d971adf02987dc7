/* What a node of a reply's tree holds: its scores, its note, its named values and its drawings. */
#pragma once

#include "bots/protocol/reader.h"

#define PLY_MAX_VALUE_NAME 24 /* characters */

/* NAN if there is none. A finite number stays finite. */
float ply_reply_node_number(PlyPart part);

/* Gives `node`, which is in the trace, the `values` of `owner`. */
void ply_reply_node_values(PlyReply *reply, const PlyPart *owner, guint32 node);

/* The same for its `note`, `values` and `draw`. */
void ply_reply_node_content(PlyReply *reply, const PlyPart *owner, guint32 node);
