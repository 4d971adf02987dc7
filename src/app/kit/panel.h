/* A part of the window that shows the session. It finds the session by itself once it is in a
 * window, so a template needs only to name its class. */
#pragma once

#include "app/kit/context.h"
#include "app/kit/widgets.h"

#define PLY_SHOW_ALWAYS ((PlyShownPanels)~0U)

#define PLY_TYPE_PANEL (ply_panel_get_type())
G_DECLARE_DERIVABLE_TYPE(PlyPanel, ply_panel, PLY, PANEL, AdwBin)

struct _PlyPanelClass {
  AdwBinClass parent;
  /* Left as they are, these two hide the panel during a presentation, and while the class is to
   * predict the decision. So a new panel cannot give the answer away. */
  PlyShownPanels presented_as; /* or PLY_SHOW_ALWAYS, which is never hidden for either reason */
  gboolean is_spoiler_free;
  /* Once, before the first `changed`. May be NULL. */
  void (*attached)(PlyPanel *self, PlySession *session);
  /* First with PLY_CHANGED_ALL. */
  void (*changed)(PlyPanel *self, PlySession *session, PlyChanges changes);
};

/* `panel` is any PlyPanel. */
PlySession *ply_panel_session(gpointer panel);
/* NULL for a panel that shows another session than its window's. */
PlyContext *ply_panel_context(gpointer panel);

/* For a panel that is to show another session than its window's. Call it before it has one. */
void ply_panel_attach(PlyPanel *self, PlySession *session);
