/* One reply that is being read: the state and the steps that all of its parts share. */
#pragma once

#include "bots/protocol/part.h"
#include "model/agent.h"

#define PLY_MAX_REPLY_LAYERS 16

typedef struct {
  const PlyState *state;
  int seat;
  PlyTrace *trace;
  PlyDecision *decision;
  PlyPart legends;
  GStringChunk *texts;
  GPtrArray *layers;      /* their names */
  GPtrArray *regions;     /* GBytes: for each region drawn, a byte for each cell of the board */
  GArray *tinted;         /* guint pairs: the first shape and the size of each region drawn */
  GHashTable *badges;     /* by layer and place: the one drawn last */
  gboolean picks_colours; /* the bot gave a region a role */
  GPtrArray *node_layers; /* the names of those that nodes draw on */
  PlyTree *value_names;   /* its columns are those of the trace's tree, but need no trace */
} PlyReply;

/* A copy that is fit to show: one line of limited length. It lasts as long as `reply`. */
const char *ply_reply_tidy(PlyReply *reply, const char *text);
/* The same for a part. NULL for an empty string too. */
const char *ply_reply_text(PlyReply *reply, PlyPart part);

/* PLY_NO_MOVE if the game has no move of that name. `error` may be NULL. */
PlyMove ply_reply_parse_move(const PlyState *state, const char *name, GError **error);
/* The same, but it drops `part`, which gave the name. `name` may be NULL. */
PlyMove ply_reply_move(PlyReply *reply, PlyPart part, const char *name);

/* The scene's y for the top of something that the bot puts at `y`, in the game's own numbering. */
double ply_reply_top(const PlyReply *reply, double y, double height);

/* Each of these drops a part that is wrong. Numbers come as a list, or as an object with `x` and
 * `y`. A cell or a point may lie just off the board, and is given back as a scene has it. */
gboolean ply_reply_numbers(PlyPart part, guint count, double *numbers);
gboolean ply_reply_point(PlyReply *reply, PlyPart part, PlyPoint *point);
/* A list of `count` numbers that begins with a cell, x then y. */
gboolean ply_reply_cell(PlyReply *reply, PlyPart part, guint count, double *numbers);
