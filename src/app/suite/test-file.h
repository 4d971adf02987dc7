/* One file of a folder of tests, with its last result. It emits "changed". */
#pragma once

#include "app/suite/grade.h"

/* A player that takes the seat that a test is about. With no `player`, each file keeps its own. */
typedef struct {
  const PlyGame *game;
  PlyPlayer *player;
} PlyCandidate;

PlyCandidate ply_candidate_copy(PlyCandidate candidate);
void ply_candidate_clear(PlyCandidate *candidate);

#define PLY_TYPE_TEST_FILE (ply_test_file_get_type())
G_DECLARE_FINAL_TYPE(PlyTestFile, ply_test_file, PLY, TEST_FILE, GObject)

struct _PlyTestFile {
  GObject parent;
  GFile *file;
  char *name;   /* its path inside the folder, for people */
  char *stamp;  /* differs once the file has changed */
  char *title;  /* its name until it is read */
  char *detail; /* why it did not pass, or NULL */
  PlyGrade grade;
  gboolean is_due;       /* it waits to be run */
  GCancellable *running; /* while it is */
};

PlyTestFile *ply_test_file_new(GFile *file, GFile *folder);
void ply_test_file_forget_result(PlyTestFile *self);

/* Both work in the background, on behalf of `widget`. */
void ply_test_file_run(PlyTestFile *self, gpointer widget, PlyCandidate candidate);
/* In the widget's window, at the position that is judged, and with the candidate seated. */
void ply_test_file_open(PlyTestFile *self, gpointer widget, PlyCandidate candidate);
