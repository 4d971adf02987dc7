#pragma once

void add_lookahead_tests(void);
void add_shortest_way_tests(void);
void add_cycle_tests(void);
