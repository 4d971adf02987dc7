#pragma once

#include "games/maze/maze.h"
#include "support/support.h"

void add_file_tests(void);
void add_learning_tests(void);
void add_rule_tests(void);
void add_search_tests(void);

/* The maze's picture with no blanks, its rows parted by slashes. */
char *picture_of(const PlyState *state);
