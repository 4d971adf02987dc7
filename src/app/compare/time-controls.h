/* The buttons, slider and keys that move both games. */
#pragma once

#include "app/kit/widgets.h"
#include "session/compare/lockstep.h"

G_DECLARE_FINAL_TYPE(PlyTimeControls, ply_time_controls, PLY, TIME_CONTROLS, GtkBox)

/* Once. It borrows the lockstep. */
void ply_time_controls_attach(PlyTimeControls *self, PlyLockstep *lockstep);

void ply_time_controls_pause(PlyTimeControls *self);
void ply_time_controls_go_to_divergence(PlyTimeControls *self);

/* FALSE for a key that is not one of its own. */
gboolean ply_time_controls_take_key(PlyTimeControls *self, guint key, GdkModifierType modifiers);
