/* A bot's reply, turned into the same decision and trace that a built-in agent makes. Only its move
 * can void it: whatever else is wrong is left out, with a warning. */
#pragma once

#include "bots/protocol/part.h"
#include "bots/protocol/span.h"
#include "model/agent.h"

#define PLY_MAX_LINE_MIB 64 /* of a reply as it is sent */
#define PLY_MAX_LINE_BYTES ((gsize)PLY_MAX_LINE_MIB << 20)
#define PLY_MAX_REPLY_MIB 4 /* and as it is kept */
#define PLY_MAX_REPLY_BYTES ((gsize)PLY_MAX_REPLY_MIB << 20)
#define PLY_MAX_REPLY_LAYERS 16
#define PLY_MAX_REPLY_CODE 200 /* lines */
#define PLY_MAX_REPLY_TEXT 500 /* characters shown of a note, label or name */

/* reply-line.c: the line as it is sent. */

/* PLY_NO_MOVE unless the word names one of `moves`. */
PlyMove ply_reply_find_move(PlySpan word, PlyMoveSet moves);

/* "up, down or stay", in the protocol's words. */
char *ply_reply_list_moves(PlyMoveSet moves);

/* Whether a trimmed line is meant as a reply, valid or not, rather than as log. */
gboolean ply_reply_recognises(PlySpan line, PlyMoveSet moves);

/* Where a reply begins that follows other text on its line, or NULL. */
const char *ply_reply_find_in(PlySpan line);

/* An object, or a string for a bare move. If the line had to be mended or cut down to be read,
 * `line` becomes what is left of it. */
json_object *ply_reply_parse(GString *line, PlyWarnings *warnings, GError **error);

/* reply-cut.c: the members of `line` that can be read, as far as they fit PLY_MAX_REPLY_BYTES.
 * `refusal` says why it could not be read whole. NULL if its move cannot be read. */
GString *ply_reply_cut(PlySpan line, const GError *refusal, PlyWarnings *warnings);

/* Its length; or more, if it holds so many objects that they would take more memory to read. */
gsize ply_reply_weigh(PlySpan text);

/* reply.c: what ply_reply_parse() gave. The warnings are the same with or without a trace, but for
 * those about the trace's own limits. */
gboolean ply_reply_read(json_object *root, const PlyRequest *request, PlyDecision *decision,
                        PlyWarnings *warnings, GError **error);

/* The rest is shared by the files that read the parts of a reply. */

typedef struct {
  const PlyState *state;
  int seat;
  PlyTrace *trace;
  PlyDecision *decision;
  GStringChunk *texts;
  PlyPart legends;
  GPtrArray *layers;  /* their names */
  GPtrArray *regions; /* GBytes: for each region drawn, a byte for each cell of the board */
  GArray *tinted; /* guint pairs: the first shape and the size of each region that we coloured */
  GHashTable *badges;     /* by layer and place: the one drawn last */
  gboolean picks_colours; /* the bot gave a region a role */
} PlyReply;

/* Made fit to show. NULL for an empty string too. */
const char *ply_reply_text(PlyReply *reply, PlyPart part);
PlyMove ply_reply_move(PlyReply *reply, PlyPart part);

/* A list of `count` numbers that begins with a cell, x then y, of the board or just off it. */
gboolean ply_reply_cell(PlyReply *reply, PlyPart part, guint count, double *numbers);

/* The `draw` member of the reply, or of one of its steps. */
void ply_reply_draw(PlyReply *reply, const PlyPart *owner);

/* Once all is drawn: the chosen move's region takes the first colour, unless the bot picks them. */
void ply_reply_colour_choice(PlyReply *reply);

/* The `tree` member, which is added to the trace a step at a time. G_MAXINT adds all the rest. */
typedef struct PlyReplyTree PlyReplyTree;
PlyReplyTree *ply_reply_tree_new(PlyReply *reply, const PlyPart *root);
void ply_reply_tree_grow(PlyReplyTree *tree, int step);
void ply_reply_tree_free(PlyReplyTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyReplyTree, ply_reply_tree_free)
