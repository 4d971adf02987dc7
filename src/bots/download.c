#include "bots/download.h"

#include "base/text.h"
#include "bots/protocol/line.h"
#include "bots/transport/websocket.h"
#include "document/format/scenario-io.h"
#include "model/catalog.h"

#include <libsoup/soup.h>

static char *explain_status(const PlyHttpFault *fault) {
  if (SOUP_STATUS_IS_REDIRECTION(fault->status) && fault->location != NULL) {
    g_autofree char *shown = g_uri_escape_string(fault->location, ":/?&=%", FALSE);
    return g_strdup_printf(_("The server redirects to %.200s. Give that address, if you trust it."),
                           shown);
  }
  if (fault->status == SOUP_STATUS_NOT_FOUND)
    return g_strdup(_("The server has no such game (status 404). Check the address."));
  return g_strdup_printf(_("The server answered with status %u, and no game."), fault->status);
}

static char *explain(const PlyHttpRequest *request, PlyHttpResult result) {
  guint status = request->fault->status;
  if (result == PLY_HTTP_LATE)
    return g_strdup_printf(_("The server gave no whole answer within %g seconds. Try again later."),
                           request->timeout_ms / 1000.0);
  if (status != 0 && status != SOUP_STATUS_OK && status != SOUP_STATUS_SWITCHING_PROTOCOLS)
    return explain_status(request->fault);
  if (result == PLY_HTTP_REFUSED)
    return g_strdup_printf(_("The answer goes on past the limit of %d MiB."), PLY_MAX_LINE_MIB);
  return ply_sentence_of(request->fault->cause);
}

static void refuse(const char *url, const PlyHttpRequest *request, PlyHttpResult result,
                   GError **error) {
  if (g_cancellable_set_error_if_cancelled(request->cancellable, error))
    return;
  g_autofree char *reason = explain(request, result);
  gboolean is_missing = request->fault->status == SOUP_STATUS_NOT_FOUND;
  g_set_error(error, is_missing ? G_IO_ERROR : PLY_ERROR,
              is_missing ? G_IO_ERROR_NOT_FOUND : PLY_ERROR_INPUT, _("Could not download %s. %s"),
              url, reason);
}

static PlyHttpResult get_page(GUri *address, const PlyHttpRequest *request, GString *reply) {
  PlyHttp *http = ply_http_new(address, NULL);
  PlyHttpResult result = ply_http_send(http, request, reply, NULL);
  ply_http_free(http);
  return result;
}

/* `terms` is a request with the timeout and the cancellable. */
static char *get(const char *url, gpointer terms, GError **error) {
  g_autoptr(GUri) address = ply_address_parse(url, error);
  if (address == NULL)
    return NULL;
  PlyHttpFault fault = {0};
  PlyHttpRequest request = *(PlyHttpRequest *)terms;
  request.fault = &fault;
  g_autoptr(GString) reply = g_string_new(NULL);
  PlyHttpResult result =
      (ply_is_address(url) ? get_page : ply_websocket_listen)(address, &request, reply);
  if (result != PLY_HTTP_ANSWERED)
    refuse(url, &request, result, error);
  g_free(fault.location);
  g_free(fault.cause);
  return result == PLY_HTTP_ANSWERED ? g_utf8_make_valid(reply->str, (gssize)reply->len) : NULL;
}

static GPtrArray *list_sites(void) {
  GPtrArray *sites = g_ptr_array_new();
  for (const PlyGame *const *game = ply_catalog_games(); *game; game++)
    for (const PlyFormat *const *format = (*game)->formats; format && *format; format++)
      if ((*format)->site != NULL)
        g_ptr_array_add(sites, (gpointer)(*format)->site);
  return sites;
}

char *ply_address_examples(void) {
  g_autoptr(GPtrArray) sites = list_sites();
  g_autofree const char **examples = g_new0(const char *, sites->len + 1);
  for (guint i = 0; i < sites->len; i++)
    examples[i] = ((const PlyWebSource *)sites->pdata[i])->example;
  return ply_text_alternatives(examples);
}

char *ply_download(const char *address, int patience_ms, GCancellable *cancellable,
                   GError **error) {
  g_autoptr(GPtrArray) sites = list_sites();
  g_autoptr(GUri) uri = ply_is_address(address) && g_utf8_validate(address, -1, NULL)
                            ? ply_address_parse(address, NULL)
                            : NULL;
  PlyHttpRequest terms = {"", .timeout_ms = patience_ms, .cancellable = cancellable};
  for (guint i = 0; uri != NULL && i < sites->len; i++) {
    const PlyWebSource *site = sites->pdata[i];
    if (site->recognises(uri))
      return site->download(uri, get, &terms, error);
  }
  g_autofree char *examples = ply_address_examples();
  return ply_fail_null(error, _("This is not the address of a game. Give one such as %s."),
                       examples);
}

PlyScenario *ply_scenario_download(const char *address, GCancellable *cancellable, GError **error) {
  g_autofree char *text = ply_download(address, PLY_DOWNLOAD_PATIENCE_MS, cancellable, error);
  return text != NULL ? ply_scenario_read(text, strlen(text), address, error) : NULL;
}

PlyScenario *ply_scenario_open(const char *argument, GCancellable *cancellable, GError **error) {
  if (ply_is_address(argument))
    return ply_scenario_download(argument, cancellable, error);
  g_autoptr(GFile) file = g_file_new_for_path(argument);
  g_autofree char *name = g_utf8_make_valid(argument, -1);
  return ply_scenario_load(file, name, cancellable, error);
}
