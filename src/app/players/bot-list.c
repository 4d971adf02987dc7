#include "app/players/bot-list.h"

#include "app/kit/settings.h"
#include "app/kit/widgets.h"

#define KEY "bots"
#define ENTRY "(sssssi)"

/* The spec borrows from `list`. FALSE if that entry is another game's. */
static gboolean read_entry(GVariant *list, gsize index, const PlyGame *game, PlyBotSpec *spec) {
  const char *game_name = NULL;
  g_variant_get_child(list, index, "(&s&s&s&s&si)", &game_name, &spec->name, &spec->command,
                      &spec->folder, &spec->protocol, &spec->timeout_ms);
  return g_str_equal(game_name, game->name);
}

static GVariant *load(void) {
  GVariant *list = g_settings_get_value(ply_settings(), KEY);
  g_variant_get_data(list); /* in one piece, so that its strings can be borrowed */
  return list;
}

GStrv ply_bot_list_names(const PlyGame *game) {
  g_autoptr(GVariant) list = load();
  g_autoptr(GStrvBuilder) names = g_strv_builder_new();
  PlyBotSpec spec = {0};
  for (gsize i = 0; i < g_variant_n_children(list); i++)
    if (read_entry(list, i, game, &spec))
      g_strv_builder_add(names, spec.name);
  return g_strv_builder_end(names);
}

PlyPlayer *ply_bot_list_make(const PlyGame *game, const char *name) {
  g_autoptr(GVariant) list = load();
  PlyBotSpec spec = {0};
  for (gsize i = 0; i < g_variant_n_children(list); i++)
    if (read_entry(list, i, game, &spec) && g_str_equal(spec.name, name))
      return ply_bot_new(game, &spec, NULL);
  return NULL;
}

static void add_entry(GVariantBuilder *list, const PlyGame *game, const PlyBotSpec *spec) {
  if (spec != NULL)
    g_variant_builder_add(list, ENTRY, game->name, spec->name, spec->command, spec->folder,
                          spec->protocol, spec->timeout_ms);
}

void ply_bot_list_replace(const PlyGame *game, const char *former, const PlyBotSpec *spec) {
  g_autoptr(GVariant) list = load();
  GVariantBuilder changed;
  g_variant_builder_init(&changed, G_VARIANT_TYPE("a" ENTRY));
  for (gsize i = 0; i < g_variant_n_children(list); i++) {
    PlyBotSpec known = {0};
    g_autoptr(GVariant) entry = g_variant_get_child_value(list, i);
    if (read_entry(list, i, game, &known) && g_strcmp0(known.name, former) == 0)
      add_entry(&changed, game, g_steal_pointer(&spec));
    else
      g_variant_builder_add_value(&changed, entry);
  }
  add_entry(&changed, game, spec);
  g_settings_set_value(ply_settings(), KEY, g_variant_builder_end(&changed));
}

static void fill_names(GMenu *menu) {
  g_auto(GStrv) names = ply_bot_list_names(g_object_get_data(G_OBJECT(menu), "game"));
  g_menu_remove_all(menu);
  for (char **name = names; *name != NULL; name++)
    ply_menu_append_text(menu, *name, g_object_get_data(G_OBJECT(menu), "action"),
                         g_variant_new_string(*name));
}

GMenuModel *ply_bot_list_menu(const PlyGame *game, const char *action) {
  GMenu *menu = g_menu_new();
  g_object_set_data(G_OBJECT(menu), "game", (gpointer)game);
  g_object_set_data(G_OBJECT(menu), "action", (gpointer)g_intern_string(action));
  g_signal_connect_object(ply_settings(), "changed::" KEY, G_CALLBACK(fill_names), menu,
                          G_CONNECT_SWAPPED);
  fill_names(menu);
  return G_MENU_MODEL(menu);
}

void ply_bot_list_offer(GMenu *menu, const PlyGame *game) {
  g_autoptr(GMenuModel) bots = ply_bot_list_menu(game, "win.bot");
  g_autoptr(GMenu) changes = g_menu_new();
  g_autoptr(GMenuItem) edit = g_menu_item_new(_("_Edit Bot…"), "win.edit-bot");
  g_menu_item_set_attribute(edit, "hidden-when", "s", "action-disabled");
  g_menu_append(changes, _("_Add Bot…"), "win.add-bot");
  g_menu_append_item(changes, edit);
  g_menu_append_section(menu, NULL, bots);
  g_menu_append_section(menu, NULL, G_MENU_MODEL(changes));
}
