/* Lays an exercise out: its boards on the left, its words on the right, and any tree below both. */
#pragma once

#include "teach/worksheet/exercise.h"
#include "teach/worksheet/printer.h"

/* It stays on one page, unless it is longer than a page. */
void ply_printer_put_exercise(PlyPrinter *printer, const PlyExercise *exercise, guint number);
