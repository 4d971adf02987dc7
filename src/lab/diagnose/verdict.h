/* Puts the outcome of an inquiry into words. */
#pragma once

#include "lab/diagnose/diagnosis.h"
#include "lab/diagnose/inquiry.h"

PlyDiagnosis *ply_inquiry_conclude(const PlyInquiry *inquiry, PlyConduct conduct, GError **error);
