/* Opening and saving a window's document, on workers, without ever losing unsaved work. */
#pragma once

#include "app/kit/context.h"

typedef void (*PlyContextFunc)(PlyContext *context, gpointer data);

/* Also makes the window take dropped files. */
void ply_files_add_actions(PlyContext *context);

/* Calls `then` once nothing would be lost: at once, or after the user has saved or discarded.
 * `free_data`, which may be NULL, is called in any case. */
void ply_files_guard(PlyContext *context, PlyContextFunc then, gpointer data,
                     GDestroyNotify free_data);

/* A file that cannot be read leaves the document as it is. */
void ply_files_open(PlyContext *context, GFile *file);

/* Takes `scenario`, which has no file, and shows it if the guard allows. */
void ply_files_show(PlyContext *context, PlyScenario *scenario, PlyOpening opening);

/* The same for one that was read from `file`, just after ply_file_stamp() gave `stamp`. */
void ply_files_show_read(PlyContext *context, PlyScenario *scenario, GFile *file,
                         const char *stamp);

/* Takes `scenario` and writes it. A failure is told to the user, and `then` is not called. */
void ply_files_write(PlyContext *context, PlyScenario *scenario, GFile *file, PlyContextFunc then,
                     gpointer data, GDestroyNotify free_data);

/* The kind of file, for a chooser. */
#define PLY_SCENARIO_FILTER                                                                        \
  .filter = _("Scenarios"), .suffixes = (const char *[]) {                                         \
    "scenario", NULL                                                                               \
  }
