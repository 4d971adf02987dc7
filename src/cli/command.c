#include "cli/command.h"

#include "base/text.h"
#include "bots/watcher.h"
#include "cli/output.h"

#include <glib-unix.h>

void ply_call_add_options(PlyCall *call, const GOptionEntry *entries) {
  for (; entries->long_name; entries++)
    g_array_append_vals(call->entries, entries, 1);
}

static GOptionContext *new_context(const PlyCall *call) {
  const PlyCommand *command = call->command;
  GOptionContext *context = g_option_context_new(command->arguments);
  g_option_context_set_translation_domain(context, GETTEXT_PACKAGE);
  g_option_context_set_help_enabled(context, FALSE);
  g_option_context_set_summary(context, command->summary);
  g_option_context_add_main_entries(context, (GOptionEntry *)call->entries->data, GETTEXT_PACKAGE);
  return context;
}

static void print_help(const PlyCommand *command, GOptionContext *context) {
  g_autofree char *help = g_option_context_get_help(context, FALSE, NULL);
  g_autoptr(GString) out = g_string_new(g_strchomp(help));
  g_string_append_c(out, '\n');
  if (command->examples) {
    g_string_append_printf(out, "\n%s\n", _("Examples:"));
    ply_append_indented(out, "  ", command->examples);
  }
  ply_print("%s", out->str);
}

static gboolean refuse_unknown_option(const PlyCall *call, const char *word, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  for (guint i = 0; i < call->entries->len; i++) {
    const char *name = g_array_index(call->entries, GOptionEntry, i).long_name;
    g_autofree char *option = g_strconcat("--", name, NULL);
    if (*name)
      g_strv_builder_add(builder, option);
  }
  g_auto(GStrv) known = g_strv_builder_end(builder);
  g_autofree char *option = g_utf8_make_valid(word, (gssize)strcspn(word, "="));
  return ply_fail_unknown(error, _("there is no option “%s”"), option, (const char *const *)known);
}

/* The values point into the command's stack frame, so the call keeps its own list to free. */
static void adopt_values(PlyCall *call) {
  for (guint i = 0; i < call->entries->len; i++) {
    const GOptionEntry *entry = &g_array_index(call->entries, GOptionEntry, i);
    if (entry->arg == G_OPTION_ARG_FILENAME)
      g_ptr_array_add(call->values, *(char **)entry->arg_data);
    if (entry->arg != G_OPTION_ARG_FILENAME_ARRAY)
      continue;
    GStrv list = *(GStrv *)entry->arg_data;
    for (char **value = list; value && *value; value++)
      g_ptr_array_add(call->values, *value);
    g_ptr_array_add(call->values, list);
  }
}

/* Options that GOption does not know stay among the arguments, so that we can suggest one. */
static gboolean take_arguments(PlyCall *call, GError **error) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  gboolean past_options = FALSE;
  for (char **word = call->argv + 1; *word; word++) {
    if (!past_options && g_str_equal(*word, "--"))
      past_options = TRUE;
    else if (!past_options && (*word)[0] == '-' && (*word)[1])
      return refuse_unknown_option(call, *word, error);
    else
      g_strv_builder_add(builder, *word);
  }
  call->arguments = g_strv_builder_end(builder);
  call->n_arguments = g_strv_length(call->arguments);
  return TRUE;
}

/* In --bot python3 bot.py and --player lookahead depth=3, the last word would be read as a file. */
static gboolean check_quotes(char **words, GError **error) {
  static const char *const programs[] = {"--bot", "--with-bot", "--command", NULL};
  static const char *const settings[] = {"--player", "--with", "--rules", NULL};
  for (; words[0] && words[1] && words[2] && !g_str_equal(words[0], "--"); words++) {
    const char *stray = words[2];
    if (stray[0] == '-' || g_file_test(stray, G_FILE_TEST_IS_DIR))
      continue;
    gboolean is_setting = strchr(stray, '=') && !g_file_test(stray, G_FILE_TEST_EXISTS);
    if ((g_strv_contains(programs, words[0]) && ply_bot_is_script(stray)) ||
        (g_strv_contains(settings, words[0]) && is_setting))
      return ply_fail(error, _("%s takes one word; put its value in quotes: %s '%s %s'"), words[0],
                      words[0], words[1], stray);
  }
  return TRUE;
}

static const GOptionEntry *find_long(const PlyCall *call, const char *name) {
  gsize length = strcspn(name, "=");
  for (const GOptionEntry *entry = (GOptionEntry *)call->entries->data; entry->long_name; entry++)
    if (strlen(entry->long_name) == length && strncmp(entry->long_name, name, length) == 0)
      return entry;
  return NULL;
}

/* Whether `word` begins with an option that takes a value. */
static gboolean takes_value(const PlyCall *call, const char *word) {
  if (word[0] != '-' || word[1] == '\0')
    return FALSE;
  const GOptionEntry *found = word[1] == '-' ? find_long(call, word + 2) : NULL;
  for (const GOptionEntry *entry = (GOptionEntry *)call->entries->data; entry->long_name; entry++)
    if (entry->short_name == word[1])
      found = entry;
  return found && found->arg != G_OPTION_ARG_NONE;
}

/* GOption reads “-j 1” but not “-j1”. A slip such as “-output” is left to be refused. */
static void detach_values(PlyCall *call) {
  g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
  char **word = call->argv;
  for (; *word && !g_str_equal(*word, "--"); word++) {
    gboolean has_value = takes_value(call, *word);
    gboolean is_joined =
        has_value && ((*word)[1] == '-' ? !!strchr(*word, '=') : (*word)[2] != '\0');
    if (is_joined && (*word)[1] != '-' && !find_long(call, *word + 1)) {
      g_strv_builder_add(builder, (char[]){'-', (*word)[1], '\0'});
      g_strv_builder_add(builder, *word + 2 + ((*word)[2] == '='));
      continue;
    }
    g_strv_builder_add(builder, *word);
    if (has_value && !is_joined && word[1])
      g_strv_builder_add(builder, *++word);
  }
  g_strv_builder_addv(builder, (const char **)word);
  g_strfreev(call->argv);
  call->argv = g_strv_builder_end(builder);
}

gboolean ply_call_parse(PlyCall *call, guint min, guint max, GError **error) {
  gboolean wants_help = FALSE;
  const GOptionEntry help[] = {
      {"help", 'h', 0, G_OPTION_ARG_NONE, &wants_help, N_("Show this help"), NULL}, {NULL}};
  ply_call_add_options(call, help);
  g_autoptr(GOptionContext) context = new_context(call);
  g_option_context_set_ignore_unknown_options(context, TRUE);
  detach_values(call);
  if (!check_quotes(call->argv, error) || !g_option_context_parse_strv(context, &call->argv, error))
    return FALSE;
  adopt_values(call);
  if (wants_help) {
    print_help(call->command, context);
    call->status = PLY_EXIT_OK;
    return FALSE;
  }
  if (!take_arguments(call, error))
    return FALSE;
  if (call->n_arguments < min)
    return ply_fail(error, _("an argument is missing; usage: plyglass-cli %s %s"),
                    call->command->name, _(call->command->arguments));
  if (call->n_arguments > max)
    return ply_fail(error,
                    _("“%s” is one argument too many; if it is part of an option’s value, put that "
                      "value in quotes"),
                    call->arguments[max]);
  return TRUE;
}

static gboolean on_signal(gpointer cancellable) {
  g_cancellable_cancel(cancellable);
  return G_SOURCE_REMOVE; /* which gives the next signal its usual effect */
}

/* A terminal that closes may hang up more than once, and nobody is left to mean anything by it. */
static gboolean on_hangup(gpointer cancellable) {
  g_cancellable_cancel(cancellable);
  return G_SOURCE_CONTINUE;
}

static void add_signal(GMainContext *context, int number, GSourceFunc handler, gpointer data) {
  g_autoptr(GSource) source = g_unix_signal_source_new(number);
  g_source_set_callback(source, handler, data, NULL);
  g_source_attach(source, context);
}

static gboolean is_ignored(int number) {
  struct sigaction action;
  return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static gpointer watch_signals(gpointer context) {
  for (;;)
    g_main_context_iteration(context, TRUE);
  return NULL;
}

/* Commands run no main loop, so signals get one of their own for the life of the program. */
GCancellable *ply_call_cancellable(PlyCall *call) {
  static GCancellable *cancellable;
  if (g_once_init_enter(&cancellable)) {
    GCancellable *made = g_cancellable_new();
    GMainContext *context = g_main_context_new();
    add_signal(context, SIGINT, on_signal, made);
    add_signal(context, SIGTERM, on_signal, made);
    if (!is_ignored(SIGHUP)) /* as under nohup */
      add_signal(context, SIGHUP, on_hangup, made);
    g_thread_unref(g_thread_new("signals", watch_signals, context));
    g_once_init_leave(&cancellable, made);
  }
  return cancellable;
}

PlyExitStatus ply_exit_of(const GError *error) {
  if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
    return PLY_EXIT_INTERRUPTED;
  return g_error_matches(error, PLY_ERROR, PLY_ERROR_AGENT) ? PLY_EXIT_FAILED : PLY_EXIT_BAD_INPUT;
}

PlyExitStatus ply_command_run(const PlyCommand *command, char **argv) {
  g_autofree char *name = g_strconcat("plyglass-cli ", command->name, NULL);
  g_set_prgname(name);
  PlyCall call = {
      .command = command,
      .status = PLY_EXIT_FAILED,
      .argv = g_strdupv(argv),
      .entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry)),
      .values = g_ptr_array_new_with_free_func(g_free),
  };
  g_autoptr(GError) error = NULL;
  PlyExitStatus status = command->run(&call, &error) ? PLY_EXIT_OK : call.status;
  ply_wipe_progress();
  if (error) {
    status = ply_exit_of(error);
    if (status == PLY_EXIT_INTERRUPTED)
      ply_notice("%s", _("Interrupted."));
    else
      ply_complain(error);
  }
  g_ptr_array_unref(call.values);
  g_array_unref(call.entries);
  g_strfreev(call.arguments);
  g_strfreev(call.argv);
  return status;
}

gboolean ply_option_refuse(const char *option, GError **error) {
  g_prefix_error(error, "%s: ", option);
  return FALSE;
}

char *ply_option_text(const char *text) {
  g_autofree char *valid = g_utf8_make_valid(text, -1);
  return ply_text_fold(valid);
}

gboolean ply_option_to_int(const char *option, const char *text, int min, int max, int *value,
                           GError **error) {
  if (!text)
    return TRUE;
  g_autofree char *folded = ply_option_text(text);
  return ply_text_to_int(folded, min, max, value, error) || ply_option_refuse(option, error);
}

gboolean ply_option_to_choice(const char *option, const char *text, const char *const *choices,
                              int *index, GError **error) {
  if (!text)
    return TRUE;
  g_autofree char *folded = ply_option_text(text);
  for (int i = 0; choices[i]; i++) {
    if (g_str_equal(choices[i], folded)) {
      *index = i;
      return TRUE;
    }
  }
  ply_fail_unknown(error, _("“%s” is not one of its values"), folded, choices);
  return ply_option_refuse(option, error);
}
