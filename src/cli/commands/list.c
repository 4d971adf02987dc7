/* plyglass-cli list: the games, their rules and agents, and the names that conditions may use. */
#include "bots/bot.h"
#include "cli/command.h"
#include "cli/output.h"
#include "document/condition/condition.h"
#include "model/catalog.h"

static const char *translate(const char *text) {
  return text && *text ? _(text) : "";
}

static void append_params(GString *out, const char *indent, const PlyParamSpec *specs) {
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  for (const PlyParamSpec *spec = specs; spec && spec->name; spec++) {
    g_autofree char *setting = g_strdup_printf("%s%s=%s", indent, spec->name, spec->initial);
    g_autofree char *range = ply_param_spec_range(spec);
    g_autofree char *help =
        g_strdup_printf("[%s] %s", range, translate(spec->help ? spec->help : spec->label));
    ply_text_table_add(rows, setting, help, NULL);
  }
  ply_append_table(out, rows, "ll");
}

static void append_agents(GString *out, const PlyGame *game) {
  g_string_append_printf(out, "\n  %s\n", _("Agents:"));
  for (const PlyAgent *const *agent = ply_catalog_agents(game); *agent; agent++) {
    if ((*agent)->is_external)
      continue;
    g_string_append_printf(out, "    %-12s %s\n", (*agent)->name, translate((*agent)->summary));
    append_params(out, "      ", (*agent)->params);
  }
}

static void append_names(GString *out, const PlyGame *game) {
  g_autoptr(GArray) names = ply_names_list(game, NULL);
  g_autoptr(GPtrArray) rows = ply_text_table_new();
  for (guint i = 0; i < names->len; i++) {
    const PlyName *name = &g_array_index(names, PlyName, i);
    ply_text_table_add(rows, "  ", name->name, name->help ? name->help : "", NULL);
  }
  g_string_append_printf(out, "\n  %s\n", _("Names for conditions:"));
  ply_append_table(out, rows, "lll");
}

static void append_formats(GString *out, const PlyGame *game) {
  g_auto(GStrv) protocols = ply_bot_protocols(game);
  g_autofree char *joined = g_strjoinv(", ", protocols);
  g_string_append_printf(out, "\n  %s %s\n", _("Bot protocols:"), joined);
  if (game->formats && game->formats[0])
    g_string_append_printf(out, "\n  %s\n", _("Other file formats:"));
  for (const PlyFormat *const *format = game->formats; format && *format; format++)
    g_string_append_printf(out, "    %-12s %s%s%s\n", (*format)->name, translate((*format)->label),
                           (*format)->write ? "" : " ", (*format)->write ? "" : _("(read only)"));
}

static void append_game(GString *out, const PlyGame *game) {
  g_string_append_printf(out, "%s%s (%s)\n  ", out->len ? "\n" : "", game->name, _(game->label));
  g_string_append_printf(out, _("Size: %dx%d by default; each side from %d to %d."),
                         game->default_width, game->default_height, game->min_side, game->max_side);
  for (int seat = 0; seat < game->default_players; seat++) {
    g_autoptr(PlyPlayer) player = ply_player_new_default(game, seat);
    g_string_append(out, "\n  ");
    g_string_append_printf(out, _("Player %d is %s by default."), seat + 1, player->agent->name);
  }
  g_string_append_c(out, '\n');
  if (game->rules && game->rules->name)
    g_string_append_printf(out, "\n  %s\n", _("Rules:"));
  append_params(out, "    ", game->rules);
  append_agents(out, game);
  append_names(out, game);
  append_formats(out, game);
}

static void add_params(json_object *array, const PlyParamSpec *specs) {
  static const char *const kinds[] = {
      [PLY_PARAM_INT] = "integer",   [PLY_PARAM_AUTO_INT] = "integer-or-auto",
      [PLY_PARAM_CHOICE] = "choice", [PLY_PARAM_FRACTION] = "fraction",
      [PLY_PARAM_BUDGET] = "budget", [PLY_PARAM_MOVES] = "moves",
      [PLY_PARAM_REAL] = "number"};
  for (const PlyParamSpec *spec = specs; spec && spec->name; spec++) {
    json_object *object = ply_json_add_object(array);
    g_autofree char *range = ply_param_spec_range(spec);
    ply_json_set_text(object, "name", spec->name);
    ply_json_set_text(object, "kind", kinds[spec->kind]);
    ply_json_set_text(object, "default", spec->initial);
    ply_json_set_text(object, "range", range);
    ply_json_set_text(object, "help", translate(spec->help));
    if (spec->max > spec->min) {
      ply_json_set_number(object, "min", spec->min);
      ply_json_set_number(object, "max", spec->max);
    }
    json_object *choices = spec->choices ? ply_json_add_array(object, "choices") : NULL;
    for (const PlyChoice *choice = spec->choices; choice && choice->name; choice++)
      ply_json_add_text(choices, choice->name);
  }
}

static json_object *add_entry(json_object *array, const char *name, const char *help) {
  json_object *object = ply_json_add_object(array);
  ply_json_set_text(object, "name", name);
  ply_json_set_text(object, "help", help);
  return object;
}

static void add_game(json_object *games, const PlyGame *game) {
  json_object *object = add_entry(games, game->name, _(game->label));
  ply_json_set_number(object, "width", game->default_width);
  ply_json_set_number(object, "height", game->default_height);
  ply_json_set_number(object, "min_side", game->min_side);
  ply_json_set_number(object, "max_side", game->max_side);
  json_object *players = ply_json_add_array(object, "default_players");
  for (int seat = 0; seat < game->default_players; seat++) {
    g_autoptr(PlyPlayer) player = ply_player_new_default(game, seat);
    ply_json_add_text(players, player->agent->name);
  }
  add_params(ply_json_add_array(object, "rules"), game->rules);
  json_object *agents = ply_json_add_array(object, "agents");
  for (const PlyAgent *const *agent = ply_catalog_agents(game); *agent; agent++) {
    if ((*agent)->is_external)
      continue;
    json_object *entry = add_entry(agents, (*agent)->name, translate((*agent)->summary));
    add_params(ply_json_add_array(entry, "parameters"), (*agent)->params);
  }
  g_autoptr(GArray) names = ply_names_list(game, NULL);
  json_object *listed = ply_json_add_array(object, "names");
  for (guint i = 0; i < names->len; i++)
    add_entry(listed, g_array_index(names, PlyName, i).name, g_array_index(names, PlyName, i).help);
  g_auto(GStrv) protocols = ply_bot_protocols(game);
  listed = ply_json_add_array(object, "protocols");
  for (char **protocol = protocols; *protocol; protocol++)
    ply_json_add_text(listed, *protocol);
  listed = ply_json_add_array(object, "formats");
  for (const PlyFormat *const *format = game->formats; format && *format; format++)
    ply_json_set_boolean(add_entry(listed, (*format)->name, translate((*format)->label)),
                         "writable", (*format)->write != NULL);
}

static gboolean list(PlyCall *call, GError **error) {
  gboolean json = FALSE;
  const GOptionEntry options[] = {PLY_OPTION_FLAG("json", &json, N_("Print JSON")), {NULL}};
  ply_call_add_options(call, options);
  if (!ply_call_parse(call, 0, 1, error))
    return FALSE;
  g_autofree char *name = call->arguments[0] ? ply_option_text(call->arguments[0]) : NULL;
  const PlyGame *only = name ? ply_catalog_find_game(name, error) : NULL;
  if (name && !only)
    return FALSE;
  g_autoptr(GString) out = g_string_new(NULL);
  g_autoptr(json_object) root = json_object_new_object();
  json_object *games = ply_json_add_array(root, "games");
  for (const PlyGame *const *game = ply_catalog_games(); *game; game++) {
    if (only && *game != only)
      continue;
    if (json)
      add_game(games, *game);
    else
      append_game(out, *game);
  }
  if (json)
    ply_print_json(root);
  else
    ply_print("%s", out->str);
  return TRUE;
}

const PlyCommand ply_list_command = {
    .name = "list",
    .arguments = N_("[GAME]"),
    .summary = N_("List the games, rules, agents, parameters and names for conditions"),
    .run = list,
};
