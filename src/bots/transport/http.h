/* Requests to one web server, each within a time and a size. Redirections are never followed.
 * A client belongs to one thread at a time. */
#pragma once

#include "os/child.h"

typedef struct PlyHttp PlyHttp;

typedef enum {
  PLY_HTTP_ANSWERED,
  PLY_HTTP_CANCELLED,
  PLY_HTTP_LOST, /* there was no connection, or it broke */
  PLY_HTTP_LATE,
  PLY_HTTP_REFUSED, /* for its status or its size */
} PlyHttpResult;

/* What went wrong, for a caller whose server is no bot, and which words its own errors. */
typedef struct {
  guint status;   /* 0 if none came */
  char *location; /* of a redirection, or NULL */
  char *cause;    /* of a lost connection, in the system's words */
} PlyHttpFault;

typedef struct {
  const char *endpoint; /* static; it is added to the path of the address */
  const GString *json;  /* to POST; NULL for a GET */
  int timeout_ms;       /* for the whole round trip; 0 for none */
  GCancellable *cancellable;
  PlyHttpFault *fault; /* starts as zeros, and the caller frees its texts; may be NULL */
} PlyHttpRequest;

/* Whether a bot's command is meant as an address, valid or not. */
gboolean ply_is_address(const char *command);
GUri *ply_address_parse(const char *text, GError **error);
/* No proxy is used for such an address. */
gboolean ply_address_is_local(GUri *address);

/* `child` is the server if we started it, or NULL. If it is in a sandbox, connections are made
 * inside. */
PlyHttp *ply_http_new(GUri *address, const PlyChild *child);
void ply_http_free(PlyHttp *http);

/* Replaces `reply` with the body. Any other result than an answer sets `error`, to a sentence that
 * does not give the address away. */
PlyHttpResult ply_http_send(PlyHttp *http, const PlyHttpRequest *request, GString *reply,
                            GError **error);

/* What the child has printed since the last call, as ply_log_take() gives it. */
char *ply_http_take_log(PlyHttp *http);

/* Cancels the request that is under way, and later ones until it resumes. Any thread may stop it.
 */
void ply_http_stop(PlyHttp *http);
void ply_http_resume(PlyHttp *http);
