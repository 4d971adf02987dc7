#include "lab/arena/command.h"

#include "bots/bot.h"
#include "document/format/scenario-io.h"

#define PLAIN G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "=,./_-:"

typedef struct {
  GString *line;
  const char *folder; /* in which it runs, that of its first bot; or NULL */
} CommandLine;

static char *quote(const char *word) {
  return *word != '\0' && word[strspn(word, PLAIN)] == '\0' ? g_strdup(word) : g_shell_quote(word);
}

G_GNUC_PRINTF(3, 4)
static void add(CommandLine *command, const char *option, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_autofree char *value = g_strdup_vprintf(format, arguments);
  va_end(arguments);
  g_autofree char *quoted = quote(value);
  g_string_append_printf(command->line, "%s %s", option, quoted);
}

static void add_bot(CommandLine *command, const PlyPlayer *bot, int number, gboolean is_entrant) {
  const PlyBotSpec *spec = ply_bot_get_spec(bot);
  gboolean has_folder = spec->folder != NULL && *spec->folder != '\0';
  if (has_folder && command->folder == NULL)
    command->folder = spec->folder;
  if (is_entrant)
    add(command, " --entrant-bot", "%s", spec->command);
  else
    add(command, " --bot", "%d=%s", number, spec->command);
  if (has_folder && !g_str_equal(spec->folder, command->folder))
    add(command, " --bot-dir", "%d=%s", number, spec->folder);
  if (bot->settings != NULL)
    add(command, " --set", "%d=%s", number, bot->settings);
  if (spec->protocol != NULL && !g_str_equal(spec->protocol, PLY_BOT_JSON))
    add(command, " --protocol", "%d=%s", number, spec->protocol);
  if (spec->timeout_ms != ply_bot_usual_timeout(spec->protocol))
    add(command, " --timeout", "%d=%d", number, spec->timeout_ms);
  if (spec->start_ms != PLY_BOT_START_MS)
    add(command, " --start-timeout", "%d=%d", number, spec->start_ms);
}

static void add_players(CommandLine *command, PlyPlayer *const *players, int count,
                        gboolean are_entrants) {
  int n_bots = 0;
  for (int i = 0; i < count; i++) {
    g_autofree char *text = ply_player_format(players[i]);
    if (ply_bot_get_spec(players[i]) != NULL)
      add_bot(command, players[i], are_entrants ? ++n_bots : i + 1, are_entrants);
    else if (are_entrants)
      add(command, " --entrant", "%s", text);
    else
      add(command, " --player", "%d=%s", i + 1, text);
  }
}

static void add_standard_start(CommandLine *command, const PlyState *state) {
  g_autofree char *rules = ply_params_format(&state->rules, FALSE);
  add(command, " --game", "%s", state->game->name);
  add(command, " --size", "%dx%d", state->width, state->height);
  if (*rules != '\0')
    add(command, " --rules", "%s", rules);
}

static void add_games(CommandLine *command, const PlyArenaPlan *plan) {
  if (plan->parameter != NULL)
    add(command, " --sweep", "%d=%s=%s", plan->swept_player, plan->parameter, plan->values);
  add(command, " --games", "%d", plan->n_games);
  g_string_append(command->line, plan->swap ? " --swap" : "");
  if (plan->opening > 0)
    add(command, " --opening", "%d", plan->opening);
  if (ply_sprt_is_set(plan->sprt))
    add(command, " --sprt", "%.0f,%.0f", plan->sprt.elo0, plan->sprt.elo1);
  add(command, " --seed", "%" G_GUINT64_FORMAT, plan->seed);
}

char *ply_arena_plan_command(const PlyArenaPlan *plan) {
  const PlyScenario *first = ply_arena_plan_board(plan, 0)->scenario;
  gboolean has_files = plan->paths->len > 0;
  CommandLine command = {g_string_new("plyglass-cli arena")};
  const PlyMatch *match = ply_scenario_end(first);
  const PlyState *state = match->state;
  gboolean is_standard =
      first->has_standard_start && state->n_players == state->game->default_players;
  /* A board that no file holds and no option describes comes on standard input. */
  g_autofree char *text =
      !has_files && !is_standard ? ply_scenario_write(plan->start.scenario, NULL, NULL) : NULL;
  for (guint i = 0; has_files && i < plan->boards->len; i++)
    add(&command, "", "%s", ply_arena_plan_board(plan, i)->path);
  if (text != NULL)
    g_string_append(command.line, " -");
  else if (!has_files)
    add_standard_start(&command, state);
  if (plan->entrants->len > 0)
    add_players(&command, (PlyPlayer **)plan->entrants->pdata, (int)plan->entrants->len, TRUE);
  else
    add_players(&command, match->players, state->n_players, FALSE);
  add_games(&command, plan);
  if (text != NULL)
    g_string_append_printf(command.line, " <<'END'\n%sEND", text);
  g_autofree char *folder = command.folder != NULL ? quote(command.folder) : NULL;
  g_autofree char *line = g_string_free(command.line, FALSE);
  g_autofree char *whole = folder != NULL ? g_strdup_printf("cd %s && %s", folder, line) : NULL;
  return g_utf8_make_valid(whole != NULL ? whole : line, -1);
}
