/* Presentation mode, and the caption that stands in for the header and the time bar. */
#pragma once

#include "app/kit/panel.h"

#define PLY_TYPE_PRESENTER (ply_presenter_get_type())
G_DECLARE_FINAL_TYPE(PlyPresenter, ply_presenter, PLY, PRESENTER, PlyPanel)
