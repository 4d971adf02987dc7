/* plyglass-cli serve: a built-in agent plays as a bot, on standard input and output or over HTTP.
 */
#include "bots/web-server.h"
#include "cli/command.h"
#include "cli/output.h"

#include <stdio.h>
#include <unistd.h>

#define DEFAULT_HOST "127.0.0.1"
#define DEFAULT_PORT 8000

/* FALSE at the end of the input, and for a line that is too long. */
static gboolean read_line(GString *line, GError **error) {
  g_string_truncate(line, 0);
  int byte;
  while ((byte = getchar_unlocked()) != EOF && byte != '\n') {
    if (line->len == (gsize)PLY_MAX_REQUEST_MIB << 20)
      return ply_fail(error, _("A line of input is longer than %d MiB, which no position needs."),
                      PLY_MAX_REQUEST_MIB);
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

static gboolean read_port(const char *option, int *port, GError **error) {
  const char *inherited = g_getenv("PORT");
  return option ? ply_option_to_int("--port", option, 0, G_MAXUINT16, port, error)
                : ply_option_to_int("$PORT", inherited && *inherited ? inherited : NULL, 0,
                                    G_MAXUINT16, port, error);
}

static void warn(const char *sentence) {
  ply_notice_once("%s", sentence);
}

/* The address stands alone on standard output, for a script that asked for any free port. */
static void listen_until_stopped(const PlyServer *server, const char *host, const char *port,
                                 GCancellable *cancellable, GError **error) {
  int number = DEFAULT_PORT;
  g_autofree char *name = ply_option_text(host ? host : DEFAULT_HOST);
  g_autoptr(PlyWebServer) web = read_port(port, &number, error)
                                    ? ply_web_server_new(server, name, number, warn, error)
                                    : NULL;
  if (!web)
    return;
  g_autofree char *address = ply_web_server_dup_address(web);
  ply_print_line(address);
  if (!ply_print_flush(NULL))
    return;
  if (isatty(STDERR_FILENO))
    ply_notice("%s", _("The agent answers at this address. Press Ctrl+C to stop it."));
  ply_web_server_run(web, cancellable);
  g_cancellable_set_error_if_cancelled(cancellable, error);
}

static gboolean serve(PlyCall *call, GError **error) {
  char *protocol = NULL, *player = NULL, *host = NULL, *port = NULL;
  const GOptionEntry entries[] = {
      PLY_OPTION("protocol", 0, &protocol, N_("json, the default, or one that “list” names"),
                 N_("NAME")),
      PLY_OPTION("player", 0, &player, N_("The agent, in place of the argument"), N_("AGENT")),
      PLY_OPTION("port", 0, &port,
                 N_("A web server’s port (default: $PORT, or 8000; 0 for any that is free)"), "N"),
      PLY_OPTION("host", 0, &host, N_("The address on which it listens (default: 127.0.0.1)"),
                 N_("ADDRESS")),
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
  if (!server)
    return FALSE;
  if (ply_server_get_web(server))
    listen_until_stopped(server, host, port, ply_call_cancellable(call), error);
  else if (host || port)
    ply_fail(error,
             _("%s is for a protocol in which the bot is a web server, and “%s” uses "
               "standard input and output. Choose another with --protocol."),
             port ? "--port" : "--host", name ? name : PLY_BOT_JSON);
  else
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
