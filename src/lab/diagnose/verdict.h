/* Puts the outcome of an inquiry into words. */
#pragma once

#include "lab/diagnose/inquiry.h"
#include "lab/diagnose/report.h"

PlyBugReport *ply_inquiry_conclude(const PlyInquiry *inquiry, PlyConduct conduct, GError **error);
