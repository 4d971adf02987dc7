/* plyglass-cli new-bot: writes a starter. */
#include "bots/starter.h"
#include "cli/command.h"
#include "cli/output.h"
#include "model/catalog.h"

static void print_next_steps(const PlyStarter *starter, const char *folder) {
  g_autofree char *shown = g_filename_display_name(folder);
  g_autofree char *commands = ply_starter_test_commands(starter, "  ");
  g_autofree char *name = g_strconcat("bot.", starter->language->extension, NULL);
  g_autofree char *file = g_build_filename(shown, name, NULL);
  ply_print(_("Your bot is in %s. To run its tests:"), file);
  ply_print("\n\n");
  ply_print_cd(folder);
  ply_print_line(commands);
}

static gboolean new_bot(PlyCall *call, GError **error) {
  char *option = NULL, *kind = NULL;
  const GOptionEntry entries[] = {
      PLY_OPTION("language", 'l', &option, N_("python, the default, c or javascript"), N_("NAME")),
      PLY_OPTION("kind", 0, &kind, N_("classic, the default, or search"), N_("KIND")),
      {NULL}};
  ply_call_add_options(call, entries);
  if (!ply_call_parse(call, 2, 2, error))
    return FALSE;
  g_autofree char *game_name = g_utf8_make_valid(call->arguments[0], -1);
  g_autofree char *language_name = g_utf8_make_valid(option ? option : ply_languages[0].name, -1);
  const char *folder = *call->arguments[1] ? call->arguments[1] : ".";
  const PlyGame *game = ply_catalog_find_game(game_name, error);
  const PlyLanguage *language = game ? ply_language_find(language_name, error) : NULL;
  g_autofree char *kind_name = kind ? g_utf8_make_valid(kind, -1) : NULL;
  PlyStarter starter = {game, language, PLY_STARTER_CLASSIC};
  if (!language || (kind && !ply_starter_kind_find(kind_name, &starter.kind, error)) ||
      !ply_starter_write(&starter, folder, error))
    return FALSE;
  print_next_steps(&starter, folder);
  return TRUE;
}

const PlyCommand ply_new_bot_command = {
    .name = "new-bot",
    .arguments = N_("GAME FOLDER"),
    .summary = N_("Write a working bot to start from, with its tests"),
    .examples = "plyglass-cli new-bot GAME --language python my-bot",
    .run = new_bot,
};
