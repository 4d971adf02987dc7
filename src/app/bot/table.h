/* Two decisions in one position, side by side. */
#pragma once

#include "app/kit/widgets.h"
#include "model/agent.h"

/* An empty grid, with room for every move. */
GtkWidget *ply_bot_table_new(void);

void ply_bot_table_show(GtkWidget *table, const char *left_title, const PlyDecision *left,
                        const char *right_title, const PlyDecision *right);
