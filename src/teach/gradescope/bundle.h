/* The command line with its loader, its libraries and their licences, so that it runs on any Linux
 * with the same kind of processor. They are copied from this machine. */
#pragma once

#include "base/base.h"

/* Makes `folder`, whose bin/plyglass-cli is the program. `notices` gets a sentence if a licence
 * was not found. */
gboolean ply_bundle_lay_out(const char *folder, GPtrArray *notices, GError **error);

/* The same as a tarball, with all of it under the folder "plyglass". */
gboolean ply_bundle_write(const char *path, GPtrArray *notices, GCancellable *cancellable,
                          GError **error);
