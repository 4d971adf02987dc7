/* One line of play as a scenario's text holds it: who played, what they did and what was drawn. */
#pragma once

#include "document/scenario.h"

/* Each change of player or seed costs a keyframe, so a file may ask only for so many. */
#define PLY_MAX_CHANGES 1000

#define PLY_BREAK_OFF "(off)"

static inline gboolean ply_break_is_off(const char *value) {
  return g_ascii_strncasecmp(value, PLY_BREAK_OFF, strlen(PLY_BREAK_OFF)) == 0;
}

/* The keys that the main line and each branch have for themselves, with the game's draws. */
extern const PlyKey ply_branch_keys[];

/* How many more ticks and changes the file being read may hold. */
typedef struct {
  guint ticks, changes;
} PlyFileQuota;

/* The draws that `fields` script, checked against `state`. */
GBytes *ply_branch_read_draws(PlyFields fields, const PlyState *state, GError **error);

/* Plays all else that `fields` record onto the end of the branch. */
gboolean ply_branch_read(PlyBranch *branch, PlyFields fields, PlyFileQuota *quota, GError **error);

typedef struct {
  GString *out;
  guint changes;                    /* of player and seed, written so far */
  gsize bytes_to_cut, lines_to_cut; /* from bots' output, oldest first */
} PlyBranchWriter;

/* These write how `start` differs from `base`, which is the branch's parent at the fork, or NULL
 * for the main line. The seed and players written are those at the branch's end. */
void ply_branch_write_players(PlyBranchWriter *writer, const PlyBranch *branch,
                              const PlyMatch *start, const PlyMatch *base);
gboolean ply_branch_write_play(PlyBranchWriter *writer, const PlyBranch *branch,
                               const PlyMatch *start, const PlyMatch *base, GError **error);
