/* What a class is asked about a decision, in a lesson or on any position. */
#pragma once

#include "model/explanation.h"

typedef enum {
  PLY_ASK_NOTHING,
  PLY_ASK_MOVE,  /* which it plays; or one of `moves`, if there are any */
  PLY_ASK_SCORE, /* of the one move in `moves`; or else of the move played */
  PLY_ASK_VALUE, /* of `name`, as conditions have it, once the decision is made */
  PLY_ASK_NUMBER,
} PlyAskKind;

typedef struct {
  PlyAskKind kind;
  PlyMoveSet moves;
  const char *name; /* interned */
  double number;
  double margin; /* how far off a right guess may be */
} PlyQuestion;

typedef struct {
  PlyMoveSet moves; /* every right one; none when a number was asked for */
  double number;    /* NAN if there is no such number here */
  double margin;
} PlyCorrectAnswer;

/* "move", "left or up", "score", "score left", "nodes", "88", "88 ± 5". */
gboolean ply_question_parse(PlyQuestion *question, const char *text, const PlyGame *game,
                            const PlyAgent *agent, GError **error);

/* Only the last two of those, which need no game. */
gboolean ply_question_parse_number(PlyQuestion *question, const char *text);

/* `explanation` may be NULL, where the player is out. */
PlyCorrectAnswer ply_question_answer(const PlyQuestion *question,
                                     const PlyExplanation *explanation);

static inline gboolean ply_answer_exists(const PlyCorrectAnswer *answer) {
  return answer->moves != 0 || !__builtin_isnan(answer->number);
}

/* How far off a guess may be and still count as exact. */
double ply_answer_rounding(const PlyCorrectAnswer *answer);

/* A guess is a move, or a number as people type it: "1,092", "1 092", "33,3". */
typedef struct {
  PlyMove move;
  double number;
} PlyGuess;

/* NAN unless all of `text` is one number. */
double ply_guess_read_number(const char *text);

gboolean ply_guess_is_made(PlyGuess guess);
gboolean ply_guess_is_right(PlyGuess guess, const PlyCorrectAnswer *answer);

/* A sentence that gives the answer, and says how a guess fared if one was made. */
char *ply_guess_verdict(PlyGuess guess, const PlyCorrectAnswer *answer);

/* Appends each number in English or French prose, as a double. */
void ply_prose_find_numbers(const char *text, GArray *numbers);
