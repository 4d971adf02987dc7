#pragma once

#include "base/json.h"
#include "games/battlesnake/rules.h"
#include "support/support.h"

/* A file of data/, which the official engine played: see the README there. */
char *load_data(const char *name);
json_object *parse_json(const char *text);

void add_rules_tests(void);
void add_position_tests(void);
void add_import_tests(void);
void add_address_tests(void);
void add_judge_tests(void);
