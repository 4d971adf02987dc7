/* What a folder of tests holds at one instant. */
#pragma once

#include "base/base.h"

typedef struct {
  GFile *folder;
  GPtrArray *paths;   /* of the tests, in order; NULL on failure */
  GPtrArray *stamps;  /* one for each: it differs once that file has changed */
  GPtrArray *folders; /* GFile: those to watch for changes, itself first */
  GError *error;
} PlySuiteListing;

PlySuiteListing *ply_suite_listing_new(GFile *folder);
/* Reads the disk, so it belongs on a worker. Both take a PlySuiteListing. */
void ply_suite_listing_take(gpointer data, GCancellable *cancellable);
void ply_suite_listing_free(gpointer data);
