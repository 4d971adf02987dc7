#include "app/kit/recent.h"

#include "app/kit/settings.h"
#include "app/kit/widgets.h"

#define MAX_RECENT 10

void ply_recent_add(GFile *file) {
  g_autofree char *uri = g_file_get_uri(file);
  g_auto(GStrv) former = g_settings_get_strv(ply_settings(), "recent-files");
  const char *uris[MAX_RECENT + 1] = {uri};
  for (int from = 0, to = 1; former[from] != NULL && to < MAX_RECENT; from++)
    if (!g_str_equal(former[from], uri))
      uris[to++] = former[from];
  g_settings_set_strv(ply_settings(), "recent-files", uris);
}

static void fill(GMenu *menu) {
  g_auto(GStrv) uris = g_settings_get_strv(ply_settings(), "recent-files");
  g_menu_remove_all(menu);
  for (char **uri = uris; *uri != NULL; uri++) {
    g_autoptr(GFile) file = g_file_new_for_uri(*uri);
    g_autofree char *name = ply_file_display_name(file);
    ply_menu_append_text(menu, name, "win.open-file", g_variant_new_string(*uri));
  }
  /* No such action exists, so the item is greyed. */
  if (*uris == NULL)
    g_menu_append(menu, _("No Recent Files"), "win.nothing");
  g_autoptr(GMenu) elsewhere = g_menu_new();
  g_menu_append(elsewhere, _("_Open Address…"), "win.open-address");
  g_menu_append_section(menu, NULL, G_MENU_MODEL(elsewhere));
}

GMenuModel *ply_recent_menu(void) {
  static GMenu *menu;
  if (menu == NULL) {
    menu = g_menu_new();
    g_signal_connect_swapped(ply_settings(), "changed::recent-files", G_CALLBACK(fill), menu);
    fill(menu);
  }
  return G_MENU_MODEL(menu);
}
