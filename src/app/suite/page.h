/* The sidebar's page of tests. It shows the folder that the setting `tests-folder` names. */
#pragma once

#include "app/kit/panel.h"

G_DECLARE_FINAL_TYPE(PlySuitePage, ply_suite_page, PLY, SUITE_PAGE, PlyPanel)
