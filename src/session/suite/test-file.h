/* One file of a folder of tests, with its last result. It emits "changed". */
#pragma once

#include "lab/suite/run.h"

#define PLY_TYPE_TEST_FILE (ply_test_file_get_type())
G_DECLARE_FINAL_TYPE(PlyTestFile, ply_test_file, PLY, TEST_FILE, GObject)

struct _PlyTestFile {
  GObject parent;
  GFile *file;
  char *name;   /* its path inside the folder, for people */
  char *stamp;  /* differs once the file has changed */
  char *title;  /* its name until it is read */
  char *detail; /* why it did not pass, or NULL */
  PlyCheckStatus status;
  gboolean is_due; /* it waits for a result */
};

PlyTestFile *ply_test_file_new(GFile *file, GFile *folder);
/* Forgets its result. */
void ply_test_file_make_due(PlyTestFile *self);

/* Gives `player`, which plays `game`, the seat that a test is about; with none, the test keeps its
 * own. Returns why the test is to be skipped, or NULL. */
const char *ply_seat_tested_player(PlyScenario *test, const PlyGame *game, PlyPlayer *player);

/* A result on its way from a worker, which runs the file, to the main thread, which records it. */
typedef struct PlyTestFileResult PlyTestFileResult;

PlyTestFileResult *ply_test_file_run(PlyTestFile *self, const PlyGame *game, PlyPlayer *player,
                                     GCancellable *cancellable);
void ply_test_file_result_record(PlyTestFileResult *result);
void ply_test_file_result_free(gpointer data);
