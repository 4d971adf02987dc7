/* The rules and the size of a game. */
#include "base/text.h"
#include "games/battlesnake/api/api.h"

json_object *ply_api_member(json_object *object, const char *name) {
  json_object *exact = ply_json_member(object, name);
  struct json_object_iter each;
  if (exact != NULL || !json_object_is_type(object, json_type_object))
    return exact;
  json_object_object_foreachC(object, each) {
    if (g_ascii_strcasecmp(each.key, name) == 0 && each.val != NULL)
      return each.val;
  }
  return NULL;
}

gboolean ply_api_to_int(json_object *value, int *number) {
  const char *text = ply_json_text(value);
  return text != NULL ? ply_text_to_int(text, -G_MAXINT, G_MAXINT, number, NULL)
                      : ply_json_to_int(value, -G_MAXINT, G_MAXINT, number);
}

void ply_api_notice(GString *notice, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *sentence = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  if (notice != NULL && strstr(notice->str, sentence) == NULL)
    ply_append_sentence(notice, "%s", sentence);
}

PlyApiGame ply_api_game_defaults(void) {
  PlyApiGame game = {ply_setup_defaults(&ply_battlesnake_game), .timeout_ms = PLY_API_TIMEOUT_MS};
  game.setup.width = game.setup.height = 0;
  return game;
}

/* A setting stands in `settings`, in its `royale`, or in a frame's flat ruleset. */
static json_object *find_setting(json_object *ruleset, const char *name) {
  json_object *settings = ply_api_member(ruleset, "settings");
  json_object *const places[] = {settings, ply_api_member(settings, "royale"), ruleset};
  for (gsize i = 0; i < G_N_ELEMENTS(places); i++)
    if (ply_api_member(places[i], name) != NULL)
      return ply_api_member(places[i], name);
  return NULL;
}

static gboolean read_setting(json_object *ruleset, const char *name, int rule, PlyApiGame *game,
                             GError **error) {
  json_object *value = find_setting(ruleset, name);
  const PlyParamSpec *spec = &game->setup.rules.specs[rule];
  int number = 0;
  if (value == NULL || g_strcmp0(ply_json_text(value), "") == 0)
    return TRUE;
  gboolean is_number = ply_api_to_int(value, &number);
  if (is_number && number == 0 && rule == PLY_BATTLE_SHRINK_EVERY) /* sent where none shrinks */
    return TRUE;
  if (!is_number || number < spec->min || number > spec->max)
    return ply_fail(error, _("“%s” must be a whole number from %d to %d."), name, (int)spec->min,
                    (int)spec->max);
  game->setup.rules.values[rule].number = number;
  game->has_damage |= rule == PLY_BATTLE_HAZARD_DAMAGE;
  return TRUE;
}

/* The engine plays a name that it does not know as standard. */
static void read_ruleset(const char *name, PlyApiGame *game, GString *notice) {
  g_autofree char *folded = ply_text_fold(name != NULL ? name : "");
  if (*folded == '\0')
    return;
  game->has_ruleset = TRUE;
  g_autofree char *excerpt = ply_text_excerpt(name);
  if (!ply_params_set(&game->setup.rules, "ruleset", g_strdelimit(folded, "- ", '_'), NULL))
    ply_api_notice(notice, _("The ruleset “%s” is played as standard."), excerpt);
}

gboolean ply_api_read_game(json_object *object, PlyApiGame *game, GString *notice, GError **error) {
  static const struct {
    const char *name;
    int rule;
  } settings[] = {
      {"foodSpawnChance", PLY_BATTLE_FOOD_CHANCE},
      {"minimumFood", PLY_BATTLE_MINIMUM_FOOD},
      {"damagePerTurn", PLY_BATTLE_HAZARD_DAMAGE},
      {"hazardDamagePerTurn", PLY_BATTLE_HAZARD_DAMAGE},
      {"shrinkEveryNTurns", PLY_BATTLE_SHRINK_EVERY},
  };
  json_object *ruleset = ply_api_member(object, "ruleset");
  json_object *const names[] = {ply_api_member(ruleset, "name"), ruleset,
                                ply_api_member(object, "rulesetName")};
  const char *map = ply_battle_intern(ply_json_text(ply_api_member(object, "map")));
  const char *name = NULL;
  int timeout_ms = 0;
  for (gsize i = 0; i < G_N_ELEMENTS(names) && name == NULL; i++)
    name = ply_json_text(names[i]);
  read_ruleset(name, game, notice);
  game->map = map != NULL ? map : game->map;
  if (!ply_api_to_int(ply_api_member(object, "timeout"), &timeout_ms))
    ply_api_to_int(ply_api_member(object, "snakeTimeout"), &timeout_ms);
  game->timeout_ms = timeout_ms > 0 ? timeout_ms : game->timeout_ms;
  for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
    if (!read_setting(ruleset, settings[i].name, settings[i].rule, game, error))
      return FALSE;
  return TRUE;
}

gboolean ply_api_read_size(json_object *object, PlyApiGame *game, GError **error) {
  PlySetup *setup = &game->setup;
  if (!ply_api_to_int(ply_api_member(object, "width"), &setup->width) ||
      !ply_api_to_int(ply_api_member(object, "height"), &setup->height))
    return ply_fail(error, _("The board needs a “width” and a “height”, as whole numbers."));
  return ply_setup_validate(setup, error);
}

gboolean ply_api_read_turn(json_object *object, guint32 *tick, GError **error) {
  json_object *turn = ply_api_member(object, "turn");
  int number = 0;
  if (turn != NULL && (!ply_api_to_int(turn, &number) || number < 0 || number > PLY_MAX_TICKS))
    return ply_fail(error, _("“%s” must be a whole number from %d to %d."), "turn", 0,
                    PLY_MAX_TICKS);
  *tick = (guint32)number;
  return TRUE;
}
