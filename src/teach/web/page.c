#include "teach/web/page.h"

#include "base/file.h"
#include "teach/web/controls.h"
#include "teach/web/recorder.h"
#include "web-resource.h"

struct PlyWebPage {
  char *title;
  GString *body, *style;
  PlyAlbum album;
  gboolean has_replay;
};

static void append_resource(GString *text, const char *name) {
  g_autofree char *path = g_strconcat("/org/plyglass/web/", name, NULL);
  g_autoptr(GBytes) bytes = g_resource_lookup_data(ply_web_get_resource(), path, 0, NULL);
  g_string_append_len(text, g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
}

/* The page's colours are those of its pictures. */
static void append_colours(GString *css, PlyTheme theme) {
  const struct {
    const char *name;
    PlyColour colour;
  } colours[] = {
      {"paper", ply_palette_tone(theme, PLY_TONE_PAPER)},
      {"board", ply_palette_tone(theme, PLY_TONE_BOARD)},
      {"rule", ply_palette_tone(theme, PLY_TONE_RULE)},
      {"muted", ply_palette_tone(theme, PLY_TONE_MUTED)},
      {"ink", ply_palette_text(theme, PLY_ROLE_INK)},
      {"accent", ply_palette_text(theme, PLY_ROLE_CHOSEN)},
      {"right", ply_palette_text(theme, PLY_ROLE_SAFE)},
      {"wrong", ply_palette_text(theme, PLY_ROLE_DANGER)},
  };
  gboolean is_dark = theme == PLY_THEME_DARK || theme == PLY_THEME_CONTRAST_DARK;
  g_string_append_printf(css, ":root{color-scheme:%s", is_dark ? "dark" : "light");
  for (gsize i = 0; i < G_N_ELEMENTS(colours); i++)
    g_string_append_printf(css, ";--%s:#%06x", colours[i].name, ply_colour_pack(colours[i].colour));
  g_string_append(css, "}\n");
}

PlyWebPage *ply_web_page_new(const char *title, const PlyTheme *theme) {
  PlyWebPage *page = g_new(PlyWebPage, 1);
  *page = (PlyWebPage){g_strdup(title), g_string_new(NULL), g_string_new(NULL)};
  ply_album_init(&page->album, theme);
  append_colours(page->style, page->album.themes[0]);
  if (theme == NULL) {
    g_string_append(page->style, "@media (prefers-color-scheme: dark){");
    append_colours(page->style, PLY_THEME_DARK);
    g_string_append(page->style, "}\n");
  }
  append_resource(page->style, "page.css");
  return page;
}

void ply_web_page_free(PlyWebPage *page) {
  g_free(page->title);
  g_string_free(page->body, TRUE);
  g_string_free(page->style, TRUE);
  ply_album_clear(&page->album);
  g_free(page);
}

void ply_web_page_add_heading(PlyWebPage *page, int level, const char *text) {
  ply_html_put(page->body, "<h%d>%s</h%d>\n", level, text, level);
}

void ply_web_page_add_paragraph(PlyWebPage *page, const char *text) {
  ply_html_put(page->body, "<p>%s</p>\n", text);
}

GString *ply_web_page_body(PlyWebPage *page) {
  return page->body;
}

void ply_web_page_add_style(PlyWebPage *page, const char *css) {
  g_string_append(page->style, css);
}

gboolean ply_web_page_add_replay(PlyWebPage *page, const PlyWebReplay *replay,
                                 GCancellable *cancellable, GError **error) {
  guint record = 0;
  if (!ply_web_record(replay, &page->album, &record, cancellable, error))
    return FALSE;
  ply_html_put(page->body, "<div class=replay data-record=%u></div>\n", record);
  page->has_replay = TRUE;
  return TRUE;
}

static char *digest_of(const GString *text) {
  g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
  guint8 digest[32];
  gsize length = sizeof digest;
  g_checksum_update(checksum, (const guchar *)text->str, (gssize)text->len);
  g_checksum_get_digest(checksum, digest, &length);
  return g_base64_encode(digest, length);
}

/* The policy allows this script and this style, and nothing else: no other could run, and the page
 * can neither load nor send anything. */
static void put_head(GString *html, const PlyWebPage *page, const GString *script) {
  g_autofree char *script_digest = digest_of(script);
  g_autofree char *style_digest = digest_of(page->style);
  ply_html_put(html,
               "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=utf-8>\n"
               "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; "
               "script-src 'sha256-%s'; style-src 'sha256-%s'; img-src data:; "
               "base-uri 'none'; form-action 'none'\">\n"
               "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
               "<meta name=generator content=Plyglass>\n"
               "<link rel=icon href=\"data:,\">\n<title>%s</title>\n",
               ply_html_language(), script_digest, style_digest, page->title);
  g_string_append_printf(html, "<style>%s</style>\n</head>\n", page->style->str);
}

static void put_album(GString *html, PlyAlbum *album) {
  ply_web_put_controls(html);
  for (int i = 0; i < PLY_N_POOLS; i++) {
    g_autofree char *packed = ply_web_pool_finish(album->pools[i]);
    g_string_append_printf(html, "<script type=text/plain class=pool>%s</script>\n", packed);
  }
}

GBytes *ply_web_page_finish(PlyWebPage *page, GError **error) {
  g_autoptr(GString) html = g_string_new(NULL);
  g_autoptr(GString) script = g_string_new(NULL);
  append_resource(script, "page.js");
  put_head(html, page, script);
  g_string_append(html, "<body>\n<main>\n");
  if (page->has_replay)
    ply_html_put(html, "<p id=unplayable class=card>%s</p>\n",
                 _("The pictures on this page need JavaScript, and a browser from 2023 or later. "
                   "If they do not appear, download the page and open it."));
  g_string_append_printf(html, "%s</main>\n", page->body->str);
  if (page->has_replay)
    put_album(html, &page->album);
  g_string_append_printf(html, "<script>%s</script>\n</body>\n</html>\n", script->str);
  if (!ply_web_check_size(html->len, error))
    return NULL;
  return g_string_free_to_bytes(g_steal_pointer(&html));
}

gboolean ply_web_page_save(PlyWebPage *page, const char *path, GError **error) {
  g_autoptr(GBytes) bytes = ply_web_page_finish(page, error);
  g_autoptr(GFile) file = g_file_new_for_path(path);
  return bytes &&
         ply_file_save(file, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error);
}
