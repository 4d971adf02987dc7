/* What each kind of exercise does, and what they share. */
#pragma once

#include "base/text.h"
#include "teach/practice/practice.h"

#include <math.h>

/* All that a student has done is the list of answers, so a kind keeps no progress of its own. */
typedef struct {
  /* NULL with no error if the trace is not of this kind. */
  gpointer (*solve)(const PlyExplanation *explanation, GCancellable *cancellable, GError **error);
  GDestroyNotify free_solution;
  double (*interest)(const PlyPractice *practice);
  PlyPracticeMark (*check)(PlyPractice *practice, PlyPracticeAnswer answer, char **comment);
  /* FALSE when nothing is left. */
  gboolean (*next)(const PlyPractice *practice, PlyPracticeAnswer *answer);
  double (*progress)(const PlyPractice *practice);
  /* Where the cursor goes after an answer. It must be no hint. */
  int (*rest)(const PlyPractice *practice);
  char *(*rule)(const PlyPractice *practice);
  char *(*prompt)(const PlyPractice *practice);
  void (*ask)(const PlyPractice *practice, GStrvBuilder *questions);
  /* These two are NULL where the board stays bare. */
  void (*describe)(const PlyPractice *practice, PlyScene *scene);
  void (*list_boards)(const PlyPractice *practice, GPtrArray *boards);
} PlyPracticeClass;

extern const PlyPracticeClass ply_order_class, ply_flood_class, ply_game_tree_class;

/* game-tree.c */
int ply_game_tree_neighbour(const PlyPractice *practice, PlyMove way);

static inline const PlyPracticeAnswer *ply_practice_answer_at(const PlyPractice *practice,
                                                              guint index) {
  return &g_array_index(practice->answers, PlyPracticeAnswer, index);
}

static inline const PlyState *ply_practice_state(const PlyPractice *practice) {
  return practice->explanation->match->state;
}

static inline PlyPoint ply_place_cell(const PlyState *state, int place) {
  return (PlyPoint){(float)(place % state->width), floorf((float)place / (float)state->width)};
}

/* PLY_NO_PLACE off the board. */
static inline int ply_place_of(const PlyState *state, PlyPoint cell) {
  int x = (int)floorf(cell.x), y = (int)floorf(cell.y);
  return x < 0 || y < 0 || x >= state->width || y >= state->height ? PLY_NO_PLACE
                                                                   : x + y * state->width;
}

int ply_place_beside(const PlyState *state, int place, PlyMove way);

/* "3,1". */
char *ply_place_name(const PlyState *state, int place);
char *ply_practice_number(double number);
/* Whether a typed number is `exact`, to a tenth if that is no whole number. */
gboolean ply_practice_is_close(double typed, double exact);

/* The position, with none of the game's aids. */
PlyScene *ply_practice_bare_board(const PlyPractice *practice);
void ply_place_tint(PlyScene *scene, const PlyState *state, int place, PlyRole role,
                    PlyStyle style);

/* Takes both texts. */
void ply_practice_add_question(GStrvBuilder *questions, char *text, char *answer);
gpointer ply_practice_too_large(GError **error);
/* Whether a trace is short enough to be read step by step, on a board that can be seen whole. */
gboolean ply_practice_is_small(const PlyExplanation *explanation);
