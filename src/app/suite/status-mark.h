/* The mark that shows how a test or one expectation stands. */
#pragma once

#include "app/kit/widgets.h"
#include "lab/suite/run.h"

/* A mark differs by shape as well as by colour, and its name is "Passed: `subject`". */
GtkWidget *ply_status_mark_new(void);
void ply_status_mark_show(GtkWidget *mark, PlyCheckStatus status, const char *subject);
