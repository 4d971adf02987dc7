/* What a folder of tests holds at one instant. */
#pragma once

#include "core/base.h"

typedef struct {
  GFile *folder;
  GPtrArray *paths;   /* of the tests, in order; NULL on failure */
  GPtrArray *stamps;  /* one for each: it differs once that file has changed */
  GPtrArray *folders; /* the paths to watch for changes, the folder's own first */
  GError *error;
} PlySurvey;

PlySurvey *ply_survey_new(GFile *folder);
/* Reads the disk, so it belongs on a worker. Both take a PlySurvey. */
void ply_survey_take(gpointer data, GCancellable *cancellable);
void ply_survey_free(gpointer data);
