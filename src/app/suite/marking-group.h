/* The rows in which a teacher gives a test its weight, and hides it from students. */
#pragma once

#include "app/kit/widgets.h"
#include "document/scenario.h"

#define PLY_TYPE_MARKING_GROUP (ply_marking_group_get_type())
G_DECLARE_FINAL_TYPE(PlyMarkingGroup, ply_marking_group, PLY, MARKING_GROUP, AdwPreferencesGroup)

void ply_marking_group_show(PlyMarkingGroup *self, const PlyScenario *test);
void ply_marking_group_apply(PlyMarkingGroup *self, PlyScenario *test);
