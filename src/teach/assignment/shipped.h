/* The files of data/assignments, from which an assignment is put together. */
#pragma once

#include "teach/assignment/test-list.h"
#include "teach/assignment/translation.h"

/* In place of a ready assignment's name: the handout and the starter for a teacher's own tests. */
#define PLY_OWN_ASSIGNMENT "own"

/* One of the files, or NULL if there is none. `folder` may be "". */
char *ply_shipped_load(const char *folder, const char *name);

/* The ready assignments, in the order of a course. */
GStrv ply_shipped_names(void);

/* The rest take one of those names. */

/* With their titles and notes translated. */
GArray *ply_shipped_tests(const char *name, const PlyTranslation *translation);
char *ply_shipped_title(const char *name, const char *language);
/* The game's rules go before the task's first section. Then comes what every handout says. */
char *ply_shipped_handout(const char *name, const PlyGame *game, const char *language);

/* Each gets a bot in Python, and its kit. */
void ply_shipped_add_bots(const char *name, const PlyGame *game, const char *language,
                          PlyFileSet *starter_files, PlyFileSet *solution_files);
