/* One HTML file that loads nothing: text, and any number of games or decisions to step through.
 * A page belongs to one thread, and several can be built at once. */
#pragma once

#include "teach/web/html.h"
#include "teach/web/replay.h"

typedef struct PlyWebPage PlyWebPage;

/* The title is the tab's: add a heading too. With no theme it follows its reader's light or dark,
 * for which every picture is drawn twice. */
PlyWebPage *ply_web_page_new(const char *title, const PlyTheme *theme);
void ply_web_page_free(PlyWebPage *page);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PlyWebPage, ply_web_page_free)

/* Plain text. `level` is from 1 to 6. */
void ply_web_page_add_heading(PlyWebPage *page, int level, const char *text);
void ply_web_page_add_paragraph(PlyWebPage *page, const char *text);

/* For anything else, append to this with ply_html_put(). data/web/page.css styles the usual
 * elements, and has the classes `prose`, `card`, `muted`, `right`, `wrong` and `number`. */
GString *ply_web_page_body(PlyWebPage *page);
/* The page's policy refuses `style` attributes, so further rules go here. */
void ply_web_page_add_style(PlyWebPage *page, const char *css);

/* After a failure the page is fit only to be freed. */
gboolean ply_web_page_add_replay(PlyWebPage *page, const PlyWebReplay *replay,
                                 GCancellable *cancellable, GError **error);

/* Either one ends the page. A file is replaced whole, or not at all. */
GBytes *ply_web_page_finish(PlyWebPage *page, GError **error);
gboolean ply_web_page_save(PlyWebPage *page, const char *path, GError **error);
