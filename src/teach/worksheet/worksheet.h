/* A folder of scenarios as a worksheet to print, with its answer key on pages of its own. */
#pragma once

#include "document/scenario.h"

typedef enum { PLY_PAPER_A4, PLY_PAPER_LETTER } PlyPaper;

/* The paper of the user's locale. */
PlyPaper ply_paper_default(void);

/* A PDF. `path` is a folder or one file, and `title` may be NULL. No program is run.
 * `notices` gets a line for each file that has a notice. */
GBytes *ply_worksheet_make(const char *path, const char *title, PlyPaper paper, GString *notices,
                           GCancellable *cancellable, GError **error);
