/* A bot that is a web server: one at an address, or a program that we start on a free port. A site
 * belongs to one thread at a time. */
#pragma once

#include "bots/transport/http.h"

typedef struct {
  PlyHttp *http;
  GString *reply; /* the last one */
  gboolean is_greeted;
  /* The rest is for a program. */
  PlyChild *child;
  int port;
  gboolean has_ended;
} PlySite;

PlySite *ply_site_new(GUri *address);
PlySite *ply_site_start(const PlyChildSpec *program, GError **error);

/* A program is interrupted, and a moment later is killed with all that it started. */
void ply_site_free(PlySite *site);

/* Asks, once, for its first page, which must be a JSON object. A program has `wait_ms` to start
 * listening, or for ever if that is 0. */
gboolean ply_site_greet(PlySite *site, int wait_ms, GCancellable *cancellable, GError **error);

/* As ply_http_send(). If a connection was lost because the program ended, the error says so. */
PlyHttpResult ply_site_send(PlySite *site, const PlyHttpRequest *request, GError **error);

/* Kills any program, and cancels every request. Any thread may call it. */
void ply_site_kill(const PlySite *site);
