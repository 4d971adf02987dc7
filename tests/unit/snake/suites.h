#pragma once

void add_rule_tests(void);
void add_apple_tests(void);
void add_editing_tests(void);
