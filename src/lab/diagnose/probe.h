/* One position, what the right algorithm may answer there, and what the bot did. */
#pragma once

#include "model/bug.h"
#include "model/match.h"

typedef struct {
  PlyMatch *match;
  int seat;
  PlyMoveSet safe;
  PlyBugAnswer reference; /* of the first right variant */
  PlyMoveSet right_moves; /* of them all */

  /* Once the bot has been asked. */
  PlyDecision decision;
  char *failure; /* NULL if it answered */
  gboolean has_timed_out;
  guint64 nodes; /* as it reported them, or else those of its tree or steps; 0 if unknown */
  GArray *steps; /* PlyPoint: the cells that it looked at, in order */
  guint64 reference_nodes; /* the agent's own count, where the bot's is at fault; otherwise 0 */
  guint misses;            /* PlyAspects in which no right variant answers so */
} PlyProbe;

/* The ways in which a reply can fit an answer. The last four are details: see model/bug.h. */
typedef enum {
  PLY_ASPECT_MOVE = 1 << 0,
  PLY_ASPECT_RISING = 1 << 1,  /* its scores are in the same order */
  PLY_ASPECT_FALLING = 1 << 2, /* or in the opposite order, as costs are */
  PLY_ASPECT_SCALE = 1 << 3,   /* its scores are the same but for one factor and one offset */
  PLY_ASPECT_SCORES = 1 << 4,
  PLY_ASPECT_NODES = 1 << 5,
  PLY_ASPECT_STEPS = 1 << 6,
  PLY_ASPECT_ORDER = PLY_ASPECT_RISING | PLY_ASPECT_FALLING,
  PLY_ASPECT_SCORING = PLY_ASPECT_RISING | PLY_ASPECT_SCALE | PLY_ASPECT_SCORES,
  PLY_ASPECT_WORK = PLY_ASPECT_NODES | PLY_ASPECT_STEPS,
  PLY_ASPECT_DETAILS = PLY_ASPECT_SCALE | PLY_ASPECT_SCORES | PLY_ASPECT_WORK,
} PlyAspects;

/* Takes `match`. NULL if the player has no safe move there, or the position does not suit. */
PlyProbe *ply_probe_new(PlyMatch *match, int seat, const PlyBugList *list, const PlyParams *params);
/* The same position, not yet asked, and with no answers. */
PlyProbe *ply_probe_repeat(const PlyProbe *probe);
void ply_probe_free(PlyProbe *probe);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyProbe, ply_probe_free)

PlyBugQuestion ply_probe_question(const PlyProbe *probe, const PlyBugList *list,
                                  const PlyParams *params);
PlyBugAnswer ply_bug_answer(const PlyBug *bug, int variant, const PlyBugQuestion *question);

/* A failure of the bot is an outcome of the probe, and no error. Only if it `is_watched` are its
 * tree and steps asked for. */
gboolean ply_probe_ask(PlyProbe *probe, PlyPlayer *bot, gboolean is_watched,
                       GCancellable *cancellable, GError **error);

/* The bot's score for a safe move, or NAN. */
double ply_probe_score(const PlyProbe *probe, PlyMove move);

static inline int ply_probe_area(const PlyProbe *probe) {
  return probe->match->state->width * probe->match->state->height;
}
