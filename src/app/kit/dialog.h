/* A modal form with Cancel and one verb, which Return presses. A subclass's template sets "title",
 * "verb" and "form". */
#pragma once

#include "app/kit/context.h"
#include "app/kit/widgets.h"

#define PLY_TYPE_DIALOG (ply_dialog_get_type())
G_DECLARE_DERIVABLE_TYPE(PlyDialog, ply_dialog, PLY, DIALOG, AdwWindow)

struct _PlyDialogClass {
  AdwWindowClass parent;
  /* TRUE closes the dialog. Otherwise it stays, and shows `error` if that is set. */
  gboolean (*confirm)(PlyDialog *self, GError **error);
};

void ply_dialog_present(gpointer dialog, gpointer parent);
void ply_dialog_set_ready(gpointer dialog, gboolean ready);
/* NULL hides it. */
void ply_dialog_show_error(gpointer dialog, const char *message);
