/* A copy of unsaved work: two files in the user's state folder. NAME.scenario is the work.
 * NAME.origin holds the URI of the document's own file, if any, and on a second line the stamp
 * of the version that was last read or written. It is locked while the draft is in
 * use, which is how a draft that a killed program left behind is told from a live one. */
#pragma once

#include "document/scenario.h"

typedef struct PlyDraft PlyDraft;

/* Nothing is on disk until it is written. */
PlyDraft *ply_draft_new(void);

/* The PlyDrafts that nobody has, now locked. */
GPtrArray *ply_draft_find_orphans(void);

/* Lets go of it, and leaves its files. */
void ply_draft_free(PlyDraft *draft);

gboolean ply_draft_write(PlyDraft *draft, const PlyScenario *scenario, GFile *origin,
                         const char *stamp, GError **error);
/* A draft that holds no stamp gives PLY_UNKNOWN_STAMP. */
PlyScenario *ply_draft_read(PlyDraft *draft, GFile **origin, char **stamp, GError **error);
void ply_draft_delete(PlyDraft *draft);
