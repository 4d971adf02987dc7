/* Goes through the ticks and steps of a replay, within the limits of a page. */
#pragma once

#include "teach/web/album.h"
#include "teach/web/replay.h"

/* Draws it into `album`, and gives its index among the records. */
gboolean ply_web_record(const PlyWebReplay *replay, PlyAlbum *album, guint *record,
                        GCancellable *cancellable, GError **error);

/* Refuses a page of so many bytes if that is past the limit. */
gboolean ply_web_check_size(gsize size, GError **error);
