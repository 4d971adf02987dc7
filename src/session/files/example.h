/* What the list of examples shows of each, and how it finds one. */
#pragma once

#include "document/scenario.h"

/* The player that it is about. */
const PlyPlayer *ply_example_get_player(const PlyScenario *example);

/* Whether each word of `query` is somewhere in its title, its notes, or the name of its game or its
 * player, whatever the case and the accents. */
gboolean ply_example_matches(const PlyScenario *example, const char *query);

/* Its board, without the words and numbers that a thumbnail has no room for. */
PlyScene *ply_example_sketch(const PlyScenario *example);

/* The same under what its player draws, which takes a whole decision. NULL if there is none. */
PlyScene *ply_example_sketch_decision(const PlyScenario *example, GCancellable *cancellable);
