/* The popover that branches and bookmarks share: rows to pick or delete, above an entry. */
#pragma once

#include "app/kit/widgets.h"

GtkWidget *ply_list_popover_new(GtkBox *rows, const char *entry_label, GtkEditable *entry);

/* Both actions get `target`. With no `delete_action` the row cannot be deleted. */
GtkWidget *ply_list_row_new(const char *title, const char *subtitle, const char *action,
                            const char *delete_action, int target);
