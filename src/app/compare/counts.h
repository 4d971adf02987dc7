/* The two games' counts, as "left < right" under the name of each. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/compare/match-pair.h"
#include "session/session.h"

G_DECLARE_FINAL_TYPE(PlyCounts, ply_counts, PLY, COUNTS, GtkGrid)

/* Without a `pair` the two are at one position, and only their decisions are compared. */
void ply_counts_show(PlyCounts *self, PlySession *const sessions[2], const PlyMatchPair *pair);
