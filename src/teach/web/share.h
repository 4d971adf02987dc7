/* Share as a Web Page: the file that the window and the command line both write. */
#pragma once

#include "teach/web/lesson.h"

/* `theme` may be NULL: see ply_web_page_new(). */
gboolean ply_web_share_game(const PlyScenario *scenario, const PlyWebReplay *replay,
                            const PlyTheme *theme, const char *path, GCancellable *cancellable,
                            GError **error);

gboolean ply_web_share_lesson(const PlyLesson *lesson, guint most_steps, const PlyTheme *theme,
                              const char *path, PlyProgress progress, GCancellable *cancellable,
                              GError **error);

/* If `error` is about a limit, adds a sentence on what to leave out. Returns FALSE. */
gboolean ply_web_advise(GError **error, const char *advice);

/* Whether a file of this name is to be a web page. */
gboolean ply_web_page_is_named(const char *name);
