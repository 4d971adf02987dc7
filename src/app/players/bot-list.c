#include "app/players/bot-list.h"

#include "app/kit/settings.h"
#include "app/kit/widgets.h"

#define KEY "bots"
#define ENTRY "(sssssi)"
#define START_KEY "bot-start-times" /* apart, since the type of a saved key cannot change */

static char *name_key(const PlyGame *game, const char *name) {
  return g_strconcat(game->name, ":", name, NULL);
}

/* 0 for the default. */
static int load_start_time(const PlyGame *game, const char *name) {
  g_autoptr(GVariant) times = g_settings_get_value(ply_settings(), START_KEY);
  g_autofree char *key = name_key(game, name);
  int ms = 0;
  g_variant_lookup(times, key, "i", &ms);
  return ms;
}

static void save_start_time(const PlyGame *game, const char *former, const PlyBotSpec *spec) {
  g_autoptr(GVariant) times = g_settings_get_value(ply_settings(), START_KEY);
  g_autofree char *old_key = name_key(game, former != NULL ? former : "");
  g_autofree char *new_key = name_key(game, spec != NULL ? spec->name : "");
  GVariantBuilder changed;
  GVariantIter each;
  const char *key = NULL;
  int ms = 0;
  g_variant_builder_init(&changed, G_VARIANT_TYPE("a{si}"));
  for (g_variant_iter_init(&each, times); g_variant_iter_next(&each, "{&si}", &key, &ms);)
    if (!g_str_equal(key, old_key) && !g_str_equal(key, new_key))
      g_variant_builder_add(&changed, "{si}", key, ms);
  if (spec != NULL && spec->start_ms != PLY_BOT_START_MS)
    g_variant_builder_add(&changed, "{si}", new_key, spec->start_ms);
  g_settings_set_value(ply_settings(), START_KEY, g_variant_builder_end(&changed));
}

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
  PlyBotSpec spec = {.start_ms = load_start_time(game, name)};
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
  save_start_time(game, former, spec);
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

void ply_bot_list_append_to(GMenu *menu, const PlyGame *game, const char *action) {
  g_auto(GStrv) names = ply_bot_list_names(game);
  g_autoptr(GMenu) section = g_menu_new();
  for (char **name = names; *name != NULL; name++)
    ply_menu_append_text(section, *name, action, g_variant_new_string(*name));
  g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}
