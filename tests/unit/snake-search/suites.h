#pragma once

void add_lookahead_tests(void);
