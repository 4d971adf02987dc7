/* plyglass-cli serve: a built-in agent plays as a bot, on standard input and output. */
#include "bots/server.h"
#include "cli/command.h"
#include "cli/output.h"

#include <stdio.h>

/* The request for the largest board, when it is full, is about a third of this. */
#define MAX_LINE_MIB 2

/* FALSE at the end of the input, and for a line that is too long. */
static gboolean read_line(GString *line, GError **error) {
  g_string_truncate(line, 0);
  int byte;
  while ((byte = getchar_unlocked()) != EOF && byte != '\n') {
    if (line->len == (gsize)MAX_LINE_MIB << 20)
      return ply_fail(error, _("A line of input is longer than %d MiB, which no position needs."),
                      MAX_LINE_MIB);
    if (byte != '\r')
      g_string_append_c(line, (char)byte);
  }
  return byte != EOF || line->len > 0;
}

static void answer_all(PlyServer *server, GError **error) {
  g_autoptr(GString) line = g_string_new(NULL);
  g_autoptr(GString) reply = g_string_new(NULL);
  while (read_line(line, error) && ply_server_feed(server, line->str, line->len, reply, error)) {
    if (reply->len == 0)
      continue;
    g_string_append_c(reply, '\n');
    ply_print_bytes(reply->str, reply->len);
    if (!ply_print_flush(NULL))
      return;
  }
  if (!*error)
    ply_server_finish(server, error);
}

static gboolean serve(PlyCall *call, GError **error) {
  char *protocol = NULL, *player = NULL;
  const GOptionEntry entries[] = {
      PLY_OPTION("protocol", 0, &protocol, N_("json, the default, or one that “list” names"),
                 N_("NAME")),
      PLY_OPTION("player", 0, &player, N_("The agent, in place of the argument"), N_("AGENT")),
      {NULL}};
  ply_call_add_options(call, entries);
  if (!ply_call_parse(call, 0, G_MAXUINT, error))
    return FALSE;
  g_autofree char *words = g_strjoinv(" ", call->arguments);
  if (player && *words)
    return ply_fail(error, "%s", _("Name the agent once: as an argument, or with --player."));
  g_autofree char *agent = g_utf8_make_valid(player ? player : words, -1);
  g_autofree char *name = protocol ? g_utf8_make_valid(protocol, -1) : NULL;
  g_autoptr(PlyServer) server = ply_server_new(*agent ? agent : NULL, name, error);
  if (server)
    answer_all(server, error);
  return !*error;
}

const PlyCommand ply_serve_command = {
    .name = "serve",
    .arguments = N_("[AGENT [NAME=VALUE…]]"),
    .summary = N_("Let a built-in agent play as a bot"),
    .examples = "plyglass-cli serve\n"
                "plyglass-cli serve random --protocol json",
    .run = serve,
};
