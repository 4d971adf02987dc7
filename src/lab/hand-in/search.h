/* Looks through a submission for the files that a recipe needs, wherever they lie and whatever
 * they have been renamed to. */
#pragma once

#include "base/folder.h"
#include "lab/hand-in/recipe.h"

typedef enum {
  PLY_LIKENESS_SAME,
  PLY_LIKENESS_ALIKE, /* but for letter case, or the number of a second copy */
  PLY_LIKENESS_KIND,  /* any source file with the same extension */
  PLY_LIKENESS_NONE,
} PlyLikeness;

/* A file that may be the first that a recipe needs, in a folder that has the others too. */
typedef struct {
  const PlyRecipe *recipe;
  guint rank; /* of the recipe */
  const char *path;
  gsize base_length; /* of the start of `path` that should be the top, with its slash */
  PlyLikeness likeness;
  gboolean is_outdone; /* by one that is as alike and further up, or beside it and more alike */
} PlyCandidate;

/* The PlyFolderEntry of the student's own files, without hidden folders and installed packages. */
GArray *ply_search_list(const char *folder, GError **error);

/* The PlyCandidate among those that are at least this alike. */
GArray *ply_search(const GArray *entries, const GPtrArray *recipes, PlyLikeness worst);

/* The one file that is most like `need`, in the candidate's folder; or NULL. */
const char *ply_search_beside(const GArray *entries, const PlyCandidate *candidate,
                              const char *need);
