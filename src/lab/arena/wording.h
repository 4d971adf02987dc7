/* An arena's answer in words. Each gives NULL if there is nothing to say. */
#pragma once

#include "lab/arena/finding.h"

/* One sentence, for a duel or a round-robin. */
char *ply_finding_headline(const PlyFinding *finding);

/* What that rests on: the games, and how any sequential test stands. */
char *ply_finding_evidence(const PlyFinding *finding);

/* What to do for a fairer or a surer answer, with the options of a command or with the window. */
char *ply_finding_advice(const PlyFinding *finding, gboolean is_for_command);

/* "+78 (+41 to +117)". */
char *ply_format_elo(PlyRate elo);

/* What a duel's first player won, drew and lost: distinct games or, in a game for one, seeds. */
typedef struct {
  guint won, drawn, lost;
} PlyDuelCounts;

PlyDuelCounts ply_finding_counts(const PlyFinding *finding);
