#pragma once

#include "support/support.h"
#include "teach/practice/topic.h"

#include <math.h>

/* The first player's decision in a scenario. */
PlyPractice *practise(const char *scenario);
/* The same, were `reply` a bot's answer. Quotes are typed as '. */
PlyPractice *practise_bot(const char *scenario, const char *reply);
PlyPractice *draw(const char *topic, guint64 seed);

PlyPracticeMark answer_cell(PlyPractice *practice, int x, int y, double number);
void assert_mistake(const PlyPractice *practice, const char *comment);

void add_flood_tests(void);
void add_order_tests(void);
void add_topic_tests(void);
void add_tree_tests(void);
