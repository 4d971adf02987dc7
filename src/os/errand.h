/* Runs a program that takes no input, such as a compiler, to its end in a sandbox. */
#pragma once

#include "os/sandbox.h"

typedef struct {
  enum { PLY_ERRAND_DONE, PLY_ERRAND_FAILED, PLY_ERRAND_LATE, PLY_ERRAND_TOO_LARGE } end;
  PlyExcess excess; /* the limit that ended one that failed, if any did */
  char *output;     /* the start of all that it printed, as UTF-8 */
} PlyErrand;

/* It has the sandbox's `seconds`, and the folder must stay within `quota`. What the program does is
 * never an error. */
gboolean ply_errand_run(const PlySandbox *sandbox, const char *const *words, const char *folder,
                        PlyQuota quota, PlyErrand *errand, GCancellable *cancellable,
                        GError **error);

static inline void ply_errand_clear(PlyErrand *errand) {
  g_free(errand->output);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlyErrand, ply_errand_clear)
