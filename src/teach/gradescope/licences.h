/* The licences of a list of libraries, from the Debian packages that installed them. */
#pragma once

#include "base/base.h"

/* Fills `folder` with them, with Plyglass's own, and with a README.txt that says which is whose.
 * `notices` gets a sentence if some are not found. */
gboolean ply_licences_gather(const char *folder, const GPtrArray *libraries, GPtrArray *notices,
                             GError **error);
