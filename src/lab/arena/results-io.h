/* An arena's results as JSON and CSV, and the merging of shards. docs/arena.md gives the keys. */
#pragma once

#include "base/json.h"
#include "lab/arena/results.h"

/* The figures. With `as_shard`, also the record of each game that a merge needs. */
json_object *ply_results_to_json(const PlyResults *results, gboolean as_shard);

/* A line for each row and board, and one for the whole row where there are several boards. */
char *ply_results_to_csv(const PlyResults *results, char separator);

/* A line for each game. */
char *ply_results_games_to_csv(const PlyResults *results, char separator);

/* The part of that JSON which ply_merge_add() reads. */
json_object *ply_shard_to_json(const PlyResults *results);

typedef struct PlyMerge PlyMerge;

PlyMerge *ply_merge_new(void);
void ply_merge_free(PlyMerge *merge);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyMerge, ply_merge_free)

/* Refuses, and leaves out, what is not a shard, is of another arena, or was added before.
 * `notice` is as for ply_text_decode(). */
gboolean ply_merge_add(PlyMerge *merge, const void *bytes, gsize length, const char *source,
                       char **notice, GError **error);

/* The shards not added, as "2, 5", or NULL. */
char *ply_merge_missing(const PlyMerge *merge);

/* Borrowed. At least one shard must have been added. */
const PlyResults *ply_merge_results(PlyMerge *merge);
