/* A bot's reply, turned into the same decision and trace that a built-in agent makes. */
#pragma once

#include "bots/json.h"
#include "core/agent.h"

#define PLY_MAX_REPLY_MIB 4
#define PLY_MAX_REPLY_BYTES ((gsize)PLY_MAX_REPLY_MIB << 20)
#define PLY_MAX_REPLY_LAYERS 16
#define PLY_MAX_REPLY_CODE 200 /* lines */
#define PLY_MAX_REPLY_TEXT 500 /* characters shown of a note, label or name */

/* Whether a trimmed line is meant as a reply, valid or not, rather than as log. */
gboolean ply_reply_recognises(const char *line, gsize length, PlyMoveSet moves);

/* "up, down or stay", in the protocol's words. */
char *ply_reply_list_moves(PlyMoveSet moves);

/* `text` is a bare move or an object. It is checked alike whether or not there is a trace. */
gboolean ply_reply_read(const char *text, gsize length, const PlyRequest *request,
                        PlyDecision *decision, GError **error);

/* The rest is shared by the files that read the parts of a reply. */

typedef struct {
  const PlyState *state;
  int seat;
  PlyTrace *trace;
  PlyDecision *decision;
  GStringChunk *texts;
  JsonObject *legends; /* may be NULL */
  GPtrArray *layers;   /* their names */
  GPtrArray *regions;  /* GBytes: for each region drawn, a byte for each cell of the board */
  GArray *tinted; /* guint pairs: the first shape and the size of each region that we coloured */
  gboolean picks_colours; /* the bot gave a region a role */
} PlyReply;

/* Once all is drawn: the chosen move's region takes the first colour, unless the bot picks them. */
void ply_reply_colour_choice(PlyReply *reply);

/* These leave their result as it is when the member is missing. Text is made fit to show. */
gboolean ply_reply_get_text(PlyReply *reply, JsonObject *object, const char *name,
                            const char **text, GError **error);
gboolean ply_reply_get_move(PlyReply *reply, JsonObject *object, const char *name, PlyMove *move,
                            GError **error);

/* A list of `count` numbers that begins with a cell of the board, x then y. */
gboolean ply_reply_read_cell(PlyReply *reply, JsonNode *node, guint count, double *numbers,
                             GError **error);

/* The `draw` member of the reply, or of one of its steps. */
gboolean ply_reply_draw(PlyReply *reply, JsonObject *owner, GError **error);

/* The `tree` member, which is added to the trace a step at a time. */
typedef struct PlyReplyTree PlyReplyTree;
PlyReplyTree *ply_reply_tree_new(PlyReply *reply, JsonObject *root, guint n_steps, GError **error);
void ply_reply_tree_grow(PlyReplyTree *tree, int step);
void ply_reply_tree_finish(PlyReplyTree *tree);
void ply_reply_tree_free(PlyReplyTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyReplyTree, ply_reply_tree_free)
