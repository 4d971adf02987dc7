/* A student does one decision by hand, and each answer is checked against its trace. What the trace
 * holds decides the kind of exercise, so nothing here knows an agent. */
#pragma once

#include "model/explanation.h"
#include "render/tree/diagram.h"

/* A place is a node of the tree, or else the cell x,y as x + y × the board's width. */
#define PLY_NO_PLACE (-1)

typedef enum {
  PLY_PRACTICE_ORDER, /* pick the cells in the order in which they are expanded */
  PLY_PRACTICE_FLOOD, /* fill in the rings of each option's flood, and its score */
  PLY_PRACTICE_TREE,  /* fill in a tree's values, and cut its branches */
} PlyPracticeKind;

typedef enum {
  PLY_MARK_NONE, /* it was no answer, and counts for nothing */
  PLY_MARK_RIGHT,
  PLY_MARK_WRONG,
  PLY_MARK_SHOWN,
} PlyPracticeMark;

typedef struct {
  int place;
  double value;
  gboolean is_cut;
} PlyPracticeAnswer;

/* Only the functions below change it. */
typedef struct {
  PlyPracticeKind kind;
  PlyExplanation *explanation; /* with the ties broken as the student broke them */
  gpointer solution;           /* the kind's own */
  GArray *answers;             /* PlyPracticeAnswer: those that were right, in order */
  guint n_mistakes, n_shown;
  int cursor; /* the place that the next answer is about */
  /* Of the last answer. */
  PlyPracticeMark mark;
  int marked;    /* its place */
  char *comment; /* why it was right or wrong, or NULL */
} PlyPractice;

/* Fails if the decision holds nothing to do by hand, or with PLY_ERROR_LIMIT if it holds too much.
 */
PlyPractice *ply_practice_new(PlyExplanation *explanation, GCancellable *cancellable,
                              GError **error);
void ply_practice_free(PlyPractice *practice);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyPractice, ply_practice_free)

/* How good an exercise it makes, from 0 to 1. */
double ply_practice_interest(const PlyPractice *practice);

/* The cursor. PLY_NO_PLACE hides it. */
void ply_practice_point(PlyPractice *practice, int place);
void ply_practice_move(PlyPractice *practice, PlyMove way);

/* NAN unless `text` is a number as people type it, or an infinity. */
double ply_practice_read_number(const char *text);
/* Answers about the cursor's place. A wrong one is explained, and changes nothing. `number` is NAN
 * where the place alone is the answer, and where the student typed no number. */
PlyPracticeMark ply_practice_answer(PlyPractice *practice, double number);
/* Cuts a branch, and those to its right. */
PlyPracticeMark ply_practice_cut(PlyPractice *practice);
/* Gives the next answer, with its reason. */
void ply_practice_show(PlyPractice *practice);
void ply_practice_undo(PlyPractice *practice);

gboolean ply_practice_is_done(const PlyPractice *practice);
double ply_practice_progress(const PlyPractice *practice);
/* Whether the player is one that cuts branches. It need not cut any here. */
gboolean ply_practice_may_cut(const PlyPractice *practice);

/* What to do, on screen and on paper alike; and what is asked at the cursor. */
char *ply_practice_rule(const PlyPractice *practice);
char *ply_practice_prompt(const PlyPractice *practice);
/* The player's pseudo-code, which may be empty; and what it plays, and why. */
char *ply_practice_code(const PlyPractice *practice);
char *ply_practice_conclusion(const PlyPractice *practice);

/* Pictures of the work so far, which hold nothing that is still to be found. */

/* The board that is being worked on, with the cursor. */
PlyScene *ply_practice_describe(const PlyPractice *practice);
/* Every board that is to be filled in, each with a caption if it needs one. */
GPtrArray *ply_practice_list_boards(const PlyPractice *practice);
/* NULL unless it is a tree. It lasts until the next call. */
const PlyDiagram *ply_practice_diagram(const PlyPractice *practice);

/* For paper, once it is done: questions and their answers in turn. */
GStrv ply_practice_list_questions(const PlyPractice *practice);
