/* Puts a copy of one submission in the shape that the teacher's commands expect. */
#pragma once

#include "base/folder.h"
#include "lab/hand-in/recipe.h"

/* For all that one submission holds, with what its archives unpack to. */
#define PLY_HAND_IN_QUOTA ((PlyQuota){256, 20000, 32})
#define PLY_HAND_IN_MAX_NESTING 3 /* of archives inside archives */

typedef struct {
  const GPtrArray *recipes; /* from ply_recipes_new() */
  PlyQuota quota;
  gboolean is_as_laid_out; /* it came by no site or archive, so its layout and modes are meant */
  GPtrArray *remarks;      /* gets a sentence for each thing that is done */
} PlyTidying;

/* Works on `folder` itself, and gives the recipe for it. If that is a build, call
 * ply_recipes_choose_built() once it has run. An error is the submission's problem, in a sentence,
 * unless ply_tidy_is_our_fault(). */
const PlyRecipe *ply_tidy(const char *folder, PlyTidying *tidying, GCancellable *cancellable,
                          GError **error);

/* A cancellation, or a disk that is full. */
gboolean ply_tidy_is_our_fault(const GError *error);

/* Makes the error of a copy or of an archive into a submission's problem, and returns FALSE. */
gboolean ply_tidy_fail_unread(GError **error);

/* Adds the remark on the entries that an archive was not allowed to make, if there are any. */
void ply_tidy_remark_left_out(GPtrArray *remarks, const GPtrArray *left_out);
