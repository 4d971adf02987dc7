/* The controls of a web page, with all their words: its script has none of its own. */
#pragma once

#include "base/json.h"
#include "teach/lesson/lesson.h"

/* The template that the script copies for each replay. */
void ply_web_put_controls(GString *html);

void ply_web_put_lesson_menu(GString *html, const PlyLesson *lesson);

/* Where the script puts a question. */
void ply_web_put_quiz(GString *html, json_object *quiz);

/* What may be guessed, and what to say of each guess. data/web/page.js describes the JSON. */
json_object *ply_web_quiz_of(const PlyCorrectAnswer *answer, const PlyState *state, int seat);
json_object *ply_web_quiz_of_choices(const GArray *choices);
