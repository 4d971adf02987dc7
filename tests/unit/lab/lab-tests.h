#pragma once

#include "lab/arena/arena.h"
#include "support/support.h"

void ply_add_arena_tests(void);
void ply_add_diagnosis_tests(void);
void ply_add_plan_tests(void);
void ply_add_recording_tests(void);
void ply_add_shard_tests(void);
void ply_add_statistics_tests(void);
void ply_add_tool_tests(void);

/* `plan` on one board, given as a scenario's text. `first`, unless NULL, takes seat 1. */
PlyArena *ply_test_arena(const char *text, PlyPlayer *first, PlyArenaPlan plan, GError **error);

/* The same, run to the end. */
PlyResults *ply_test_results(const char *text, PlyArenaPlan plan);
