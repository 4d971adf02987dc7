/* One exercise of a worksheet, with its answers. It comes from a scenario, a lesson or a seed. */
#pragma once

#include "teach/lesson/lesson.h"
#include "teach/practice/topic.h"

typedef struct {
  char *text;    /* may be NULL, where the exercise's own text asks */
  char *choices; /* boxes to tick, on one line; NULL where the answer is written */
  char *answer;
} PlyExerciseQuestion;

/* What the student's sheet has, or what the key has. Any of it may be missing. */
typedef struct {
  char *title;           /* a scenario's is for the key alone, as it gives answers away */
  GPtrArray *boards;     /* PlyScene */
  PlyPractice *practice; /* whose tree is drawn */
  const GArray *blocks;  /* PlyTextBlock */
} PlyExerciseSide;

typedef struct {
  PlyExerciseSide sheet, key;
  char *facts; /* what the board does not show: who plays, and exact numbers */
  char *rule, *code;
  GArray *questions;
  int n_lines;       /* for each answer; or 0, for as many as suit */
  char *comment;     /* for the key: what the player does, and why */
  PlyLesson *lesson; /* which owns the blocks */
} PlyExercise;

PlyExercise *ply_exercise_new(void);
void ply_exercise_free(PlyExercise *exercise);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyExercise, ply_exercise_free)

/* These are for the files that make exercises. */

/* The game's moves are offered in a fixed order, which hints at nothing. Takes `text`. */
PlyExerciseQuestion ply_exercise_ask_move(char *text, const PlyState *state, PlyMoveSet right);
/* `labels` ends with NULL. */
char *ply_exercise_list_boxes(const char *const *labels);
char *ply_exercise_list_facts(const PlyMatch *match);
PlyScene *ply_exercise_bare_board(const PlyState *state);
