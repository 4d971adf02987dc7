/* How a test or one expectation stands, and the mark that shows it. */
#pragma once

#include "app/kit/widgets.h"
#include "document/scenario.h"

typedef enum {
  PLY_GRADE_NONE,
  PLY_GRADE_PASSED,
  PLY_GRADE_FAILED,
  PLY_GRADE_ERROR,
  PLY_GRADE_SKIPPED,
  PLY_N_GRADES,
} PlyGrade;

/* A mark differs by shape as well as by colour, and its name is "Passed: `subject`". */
GtkWidget *ply_grade_mark_new(void);
void ply_grade_mark_show(GtkWidget *mark, PlyGrade grade, const char *subject);

/* Fails if a seat that the expectations need is a bot with no program. */
gboolean ply_grade_check_players(const PlyMatch *match, const GArray *expectations, GError **error);

/* Says who stands in for a person, or NULL if there is none. */
char *ply_grade_describe_people(const PlyMatch *match);
