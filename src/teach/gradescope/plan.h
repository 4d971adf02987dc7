/* An autograder, as the window and the command line fill it in. */
#pragma once

#include "teach/gradescope/results.h"

/* Gradescope itself gives up after ten minutes, and then shows nothing. */
#define PLY_AUTOGRADER_SECONDS 540

/* Lists end with NULL, and may be NULL. A number that is 0 has its default. */
typedef struct {
  char *tests;                       /* a folder or a file */
  GStrv commands, builds, variables; /* as in PlyGradeSpec */
  char *protocol;                    /* may be NULL */
  GStrv packages;                    /* of the image's system, to install */
  int timeout_ms, memory_mib;
  int seconds; /* for the whole submission */
  PlyReveal reveal;
} PlyAutograderPlan;
