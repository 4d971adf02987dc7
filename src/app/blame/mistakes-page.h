/* The sidebar's page of a player's costliest kinds of mistake, each of which opens its examples. It
 * is there only from the first summary until it is closed. */
#pragma once

#include "app/kit/context.h"
#include "lab/hunt/series.h"

/* Each shows the page, and starts a summary in the place of the last. */
void ply_mistakes_page_play(PlyContext *context, const PlySeries *series);
void ply_mistakes_page_read(PlyContext *context, const char *folder);
