#pragma once

#include "session/playback/playback.h"
#include "support/support.h"

/* Player 1 is at 1,1 and player 2 at 4,3. */
#define OPEN_BOARD "board:\n. . . . . .\n> 1 . . . .\n. . . . . .\n. . . . 2 <\n"

/* A session on the text of a scenario, with its first decision made. */
PlySession *open_session(const char *text);
/* Until no job is running, and nothing moves. */
void settle(PlySession *session);
/* Asserts that nothing else holds the session. */
void close_session(PlySession *session);
void play_ticks(PlySession *session, int ticks);

void add_coach_tests(void);
void add_course_tests(void);
void add_edit_tests(void);
void add_example_tests(void);
void add_figure_tests(void);
void add_node_tests(void);
void add_playing_tests(void);
void add_plot_tests(void);
void add_tree_tests(void);
