/* A finished grading as one HTML page, with no script and nothing remote. */
#pragma once

#include "lab/grade/grade.h"

char *ply_grading_to_html(const PlyGrading *grading);
