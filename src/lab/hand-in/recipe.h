/* The teacher's commands and builds, and the files that each needs of a submission. */
#pragma once

#include "base/base.h"

typedef struct {
  char *text;
  GStrv words;
  GPtrArray *needs;    /* paths in the submission, whose last part may hold * and ? */
  const char *program; /* the one of those that it runs, or NULL */
  gboolean is_build;
  gboolean is_built; /* it needs what a build makes */
} PlyRecipe;

/* A PlyRecipe for each build, and then for each command. `builds` may be NULL. */
GPtrArray *ply_recipes_new(const char *const *commands, const char *const *builds, GError **error);

/* Whether the folder has all that it needs. */
gboolean ply_recipe_fits(const PlyRecipe *recipe, const char *folder);

/* The first build or command that names no file, and so suits any submission; or NULL. */
const PlyRecipe *ply_recipes_find_general(const GPtrArray *recipes, gboolean is_build);

/* The command for a folder that has been built. The error is the submission's problem. */
const PlyRecipe *ply_recipes_choose_built(const GPtrArray *recipes, const char *folder,
                                          GError **error);

/* Fails, with the submission's problem, if the program that it handed in cannot be started. */
gboolean ply_recipe_check_program(const PlyRecipe *recipe, const char *folder, GError **error);

/* Fails with the first file that the folder lacks for each recipe, before a build or after it. */
gboolean ply_recipes_fail_missing(const GPtrArray *recipes, const char *folder, gboolean is_built,
                                  GError **error);
