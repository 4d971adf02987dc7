/* Takes a guess, which is a move or a number, and then says how it fared. */
#pragma once

#include "app/kit/panel.h"
#include "teach/lesson/question.h"

G_DECLARE_FINAL_TYPE(PlyQuiz, ply_quiz, PLY, QUIZ, PlyPanel)

/* Forgets the last guess. The moves offered are the watched player's options. */
void ply_quiz_ask(PlyQuiz *self, gboolean wants_move);
/* Shows the verdict in place of the controls; or, for NULL, the controls again. */
void ply_quiz_judge(PlyQuiz *self, const PlyCorrectAnswer *answer);
