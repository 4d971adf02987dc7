/* Which of the window's panels are out of sight while presenting, or while a decision is a secret.
 */
#pragma once

#include "app/kit/panel.h"
#include "teach/lesson/cue.h"

typedef struct {
  gboolean is_presenting, is_concealed;
  gboolean has_future;   /* the recording goes on, and so tells what is played */
  PlyShownPanels panels; /* that a presentation keeps */
} PlyVeiling;

void ply_veils_apply(GtkWidget *window, const PlyVeiling *veiling);
