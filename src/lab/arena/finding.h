/* Who is stronger, by how much, and how sure that is. */
#pragma once

#include "lab/arena/pairing.h"

typedef struct {
  int entrant;
  PlyRate elo;
} PlyRanked;

typedef struct {
  const PlyResults *results; /* borrowed */
  GArray *pairings;          /* PlyPairing, counted */
  PlyLooks looks;            /* any look, while games remain to be played */
  GArray *ranking;           /* PlyRanked, best first; empty but for a round-robin */

  /* Of a duel's first player. In any other arena there are no scores, and no verdict. */
  char *names[2];
  PlyScores scores;
  GArray *history;     /* PlyScores, as they grew */
  gboolean is_by_wins; /* wins alone are counted, since they overrule the rest */
  PlySprtChoice choice;
  PlyStrength verdict;
} PlyFinding;

PlyFinding *ply_finding_new(const PlyResults *results);
void ply_finding_free(PlyFinding *finding);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyFinding, ply_finding_free)

static inline const PlyPairing *ply_finding_pairing(const PlyFinding *finding, guint index) {
  return &g_array_index(finding->pairings, PlyPairing, index);
}

static inline const PlyRanked *ply_finding_ranked(const PlyFinding *finding, guint place) {
  return &g_array_index(finding->ranking, PlyRanked, place);
}

static inline PlyRate ply_finding_elo(const PlyFinding *finding, const PlyScores *scores) {
  return ply_elo_of_rate(ply_scores_interval(scores, finding->looks));
}

/* The share of the points that one entrant took from another. NAN for itself, or with no trial. */
double ply_finding_share(const PlyFinding *finding, int entrant, int opponent);
